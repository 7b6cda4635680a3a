// The buttons for the host's own table. The app says which there are, and a tap names one of them.

import { button, h, redraw } from "./dom.js";
import { post, RETRY, sleep } from "./line.js";
import { newId, phone } from "./memory.js";
import { scoreboard, suit } from "./score.js";

const SETTLING = 600; // milliseconds for which new buttons ignore a finger that was meant for the old ones
let alone = false;
let pending = null;
let refusal = "";
let shown = { keys: "", settled: false };

const ready = () => shown.settled && !pending;

async function tap(key, label) {
  if (!ready()) return;
  document.querySelectorAll("details").forEach((each) => (each.open = false));
  const sent = { id: newId(), phone, key };
  [pending, refusal, alone] = [{ label, late: false }, "", false];
  const slow = setTimeout(() => ((pending.late = true), redraw()), 1000);
  redraw();
  let answer;
  while (!(answer = await post("tap", sent))) await sleep(RETRY);
  clearTimeout(slow);
  [pending, refusal] = [null, answer.refused ?? ""];
  shown = { keys: null, settled: false }; // The answer may be ahead of the news.
  redraw();
}

function key(each) {
  const lone = alone && each.alone;
  const label = lone ? `${each.label}, alone` : each.label;
  const face = each.suit ? suit(each.suit) : [each.label, each.note && h("small", {}, each.note)];
  return button(each.suit ? "card" : each.style, face, () => tap(lone || each.key, label), {
    "aria-label": each.suit && label,
    "aria-disabled": !ready() && "true",
  });
}

function goingAlone() {
  function flip() {
    alone = ready() && !alone;
    redraw();
  }
  return button("", "Going alone", flip, { "aria-pressed": `${alone}`, "aria-disabled": !ready() && "true" });
}

export function remote({ game, buttons }) {
  const keys = buttons.flatMap((group) => group.buttons.map((each) => each.key)).join();
  if (keys !== shown.keys) {
    const fresh = { keys, settled: false };
    [shown, alone] = [fresh, false];
    setTimeout(() => ((fresh.settled = true), redraw()), SETTLING);
  }
  const group = ({ title, detail, color, buttons, more }) =>
    h(
      `div.group.${color}.${buttons[0]?.suit ? "calls" : ""}`,
      { role: "group", "aria-label": title || "More" },
      title && h("h2.name", {}, title),
      detail && h("p.faint", {}, detail),
      h("div.keys", {}, buttons.map(key)),
      more.length > 0 && h("details", {}, h("summary", {}, "Something else"), h("div.keys", {}, more.map(key))),
    );
  const mayGoAlone = (each) => each.buttons.some((one) => one.alone);
  const firstCall = buttons.find(mayGoAlone);
  return h(
    "div.remote",
    {},
    scoreboard(game),
    h(
      "section.taps",
      {},
      h("p.warning.message", { role: "alert" }, pending?.late ? `Not yet sent: ${pending.label}` : refusal),
      buttons.map((each) => [each === firstCall && goingAlone(), group(each)]),
    ),
  );
}
