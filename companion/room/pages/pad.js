// A table's scorepad. The hands stay on this phone, and the host gets their sum.

import { button, count, h, redraw, signed } from "./dom.js";
import { heading, timeIsUp } from "./evening.js";
import { line, post } from "./line.js";
import { recall, remember } from "./memory.js";
import { handIn, latest, unsent } from "./outbox.js";

const MOST = { points: 999, loners: 99, euchres: 99 };
const DOUBLE_TAP = 500; // milliseconds
let added = -Infinity;
let chosen = {}; // A round that was picked by hand holds until the host moves on.

// A draft has the hands so far, and the `form` while a final score is being typed.
const keyOf = (game) => `draft ${line.news.pad.id} ${game.round} ${game.players.length}`;
const draftOf = (game) => recall(keyOf(game), { hands: [], form: null, open: false });

function change(game, changes) {
  remember(keyOf(game), { ...draftOf(game), ...changes });
  redraw();
}

function sum(game, hands) {
  const add = (name, over) =>
    over.map((_, place) => hands.reduce((so, hand) => Math.max(game.floor, so + hand[name][place]), 0));
  return {
    points: add("points", game.sides),
    loners: add("loners", game.players),
    euchres: add("euchres", game.sides),
  };
}

function isOver({ target, margin, length }, hands, points) {
  const [first, second] = [...points].sort((one, other) => other - one);
  return (
    (target !== null && first >= target && first - second >= margin) || (length !== null && hands.length >= length)
  );
}

const inWords = (game, points) => game.sides.map(({ name }, side) => `${name} ${signed(points[side])}`).join(", ");

export function scorepad({ pad, evening }) {
  // A game that this phone is still scoring stays in front, even if the host has moved on.
  const unfinished = pad.games.find((game) => draftOf(game).open && !game.result && game.round <= pad.current);
  const picked = chosen.during === pad.current && pad.games.find(({ round }) => round === chosen.round);
  const game = picked || unfinished || pad.games.find(({ round }) => round === pad.current);
  const title = heading(evening, `Table ${pad.table}`);
  if (!game) return [title, roundPicker(pad), h("p.panel", {}, "Nobody plays at this table in this round.")];
  const draft = draftOf(game);
  const sent = latest(game.round);
  const others = unsent().filter(({ round }) => round !== game.round);
  const entering = draft.open || !(sent || game.result);
  const mayStop = timeIsUp(evening) || game.round < pad.current;
  return [
    h("div.top", {}, title, roundPicker(pad, game), entering && modes(game, draft)),
    h(
      "div",
      { role: "status" },
      receipt(game, sent),
      others.map(({ round }) => h("p.panel.warning", {}, `Round ${round + 1} is not yet sent.`)),
    ),
    !entering && button("quiet", "Change the score", () => change(game, { open: true, form: formOf(game, sent) })),
    entering && (draft.form ? finalScore(game, draft.form) : handByHand(game, draft.hands, mayStop)),
  ];
}

function formOf(game, sent) {
  const { points, loners, euchres } =
    sent?.players.length === game.players.length ? sent : (game.result ?? sum(game, []));
  return { points, loners, euchres };
}

// Without a connection the host may have moved on, so later rounds are offered too.
function roundPicker(pad, game) {
  const offered = pad.games.filter((each) => each.round <= pad.current || each === game || line.trouble);
  function onchange({ target }) {
    chosen = { round: Number(target.value), during: pad.current };
    redraw();
  }
  const options = offered.map((each) => h("option", { value: each.round, selected: each === game }, each.title));
  return h(
    "select",
    { "aria-label": "Round", onchange },
    !game && h("option", { value: -1 }, "Earlier rounds"),
    options,
  );
}

function receipt(game, sent) {
  const card = (kind, title, ...lines) =>
    h(
      `div.panel.receipt.${kind}`,
      {},
      h("h2", {}, title),
      lines.map((text) => text && h("p", {}, text)),
    );
  const ours = sent && inWords(game, sent.points);
  if (sent && !sent.answer)
    return card("warning", "Not yet sent", ours, "Keep this page open. It sends by itself once it can.");
  if (sent?.answer.taken && !game.heard.includes(sent.id)) return card("", "Sent", ours); // The news is behind.
  if (game.disputed) return card("warning", "The host is being asked", ours, game.disputed);
  if (game.result) {
    const counted = inWords(game, game.result.points);
    return card("", "The host has the score", counted, ours && ours !== counted && `This phone said ${ours}.`);
  }
  if (sent?.answer.refused) return card("warning", "Not counted", ours, sent.answer.refused);
  return sent && card("warning", "The host has taken this score out", ours);
}

function modes(game, { hands, form }) {
  const mode = (label, on, onclick) => button("", label, onclick, { "aria-pressed": `${on}` });
  return h(
    "div.switch",
    {},
    mode("Hand by hand", !form, () => change(game, { form: null })),
    mode("Final score", Boolean(form), () => form || change(game, { form: sum(game, hands) })),
  );
}

function send(game, score) {
  handIn({ round: game.round, players: game.players.map(({ id }) => id), ...score });
  change(game, { open: false, form: null });
  scrollTo(0, 0);
}

function handByHand(game, hands, mayStop) {
  const total = sum(game, hands);
  const over = isOver(game, hands, total.points);
  function score(now) {
    change(game, { hands: now, open: true });
    post("tally", { round: game.round, points: sum(game, now).points });
  }
  function add(hand) {
    const again = JSON.stringify(hand) === JSON.stringify(hands[hands.length - 1]);
    if (again && performance.now() - added < DOUBLE_TAP) return;
    added = performance.now();
    score([...hands, hand]);
  }
  const key = (hand) =>
    button("", [hand.label, h("small", {}, hand.note)], () => add(hand), {
      "aria-label": `${game.sides[hand.side].name}: ${hand.label}, ${hand.note}`,
    });
  const column =
    (rare) =>
    ({ name, color }, side) =>
      h(
        `div.column.${color}`,
        {},
        h("h2.name", {}, name),
        !rare && h("p.points", {}, signed(total.points[side])),
        !over && game.hands.filter((hand) => hand.side === side && hand.rare === rare).map(key),
      );
  const last = hands[hands.length - 1];
  return [
    h("div.columns", {}, game.sides.map(column(false))),
    (over || (mayStop && last)) && button("main", "Send to the host", () => send(game, total)),
    h(
      "p.faint",
      { role: "status" },
      last
        ? `${count(hands.length, "hand")} played. Last: ${game.sides[last.side].name}, ${last.label}.`
        : "After each hand, tap what happened.",
    ),
    button("quiet", "Undo", () => score(hands.slice(0, -1)), { disabled: !last }),
    !over &&
      h("details", {}, h("summary", {}, "Reneges and rarer hands"), h("div.columns", {}, game.sides.map(column(true)))),
  ];
}

function finalScore(game, form) {
  function stepper(label, whose, name, place) {
    const value = form[name][place];
    const set = (to) =>
      change(game, { open: true, form: { ...form, [name]: form[name].map((old, at) => (at === place ? to : old)) } });
    const named = `${whose}: ${name}`;
    const least = name === "points" ? Math.max(game.floor, -MOST.points) : 0;
    const oninput = ({ target }) => set(Math.min(MOST[name], Number(target.value.replace(/\D/g, ""))));
    return h(
      `div.stepper.of-${name}`,
      {},
      h("span", { "aria-hidden": "true" }, label),
      h(
        "div",
        {},
        button("", "−", () => set(value - 1), { "aria-label": `${named}, one less`, disabled: value <= least }),
        h("input", {
          value,
          inputmode: "numeric",
          "aria-label": named,
          oninput,
          onfocus: ({ target }) => target.select(),
        }),
        button("", "+", () => set(value + 1), { "aria-label": `${named}, one more`, disabled: value >= MOST[name] }),
      ),
    );
  }
  const counts = ({ name, color, seats }, side) =>
    h(
      `div.panel.${color}`,
      {},
      h("h2.name", {}, name),
      stepper("Euchres", name, "euchres", side),
      seats.length > 1 &&
        seats.map((seat) => stepper(`Loners by ${game.players[seat].name}`, game.players[seat].name, "loners", seat)),
    );
  const points = ({ name, color }, side) =>
    h(`div.panel.${color}`, {}, stepper(h("b.name", {}, name), name, "points", side));
  return [
    h("div.form", {}, game.sides.map(points)),
    button("main", "Send to the host", () => send(game, form), { disabled: !form.points.some(Boolean) }),
    h("details", {}, h("summary", {}, "Loners and euchres"), h("div.form", {}, game.sides.map(counts))),
  ];
}
