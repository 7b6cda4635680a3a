// A club night: where to sit, the clock and the standings.

import { button, h, redraw, signed } from "./dom.js";
import { now, root } from "./line.js";
import { recall, remember } from "./memory.js";

const SEATS = ["North", "East", "South", "West"];

const me = ({ players }) => players.find((player) => player.id === recall("me"));

function choose(id) {
  remember("me", id);
  redraw();
  scrollTo(0, 0);
}

export const timeIsUp = ({ ends }) => ends !== null && ends <= now();

function clock({ ends, minutes }) {
  if (!minutes) return null;
  if (ends === null) return h("p.clock.faint", {}, `${minutes} minutes`);
  if (timeIsUp({ ends })) return h("p.clock.warning", { role: "alert" }, "Time is up");
  const left = Math.ceil(ends - now());
  const shown = `${Math.floor(left / 60)}:${`${left % 60}`.padStart(2, "0")}`;
  return h("p.clock", { role: "timer" }, shown, h("small", {}, " left"));
}

export const heading = (evening, title = evening.title) => h("header", {}, h("h1", {}, title), clock(evening));

export function seats({ evening, scores, standings }) {
  const player = me(standings);
  return [
    heading(evening),
    player ? mine(evening, player) : whoAreYou(standings),
    evening.rounds.map((round, next) => [h("h2", {}, round.title), seating(round, next ? [] : scores, player)]),
  ];
}

function whoAreYou({ players }) {
  const names = players.map(({ id, name }) => button("", name, () => choose(id)));
  return h("section.panel", {}, h("h2", {}, "Which one are you?"), h("div.names", {}, names));
}

function mine({ rounds, later }, player) {
  return h(
    "section.mine",
    {},
    rounds.map((round, next) => place(round, player, next ? "Next" : `Now, ${player.name}`)),
    later && h("div.panel", {}, h("h2.over", {}, "Next"), h("p", {}, later)),
    button("quiet", `I am not ${player.name}`, () => choose(null)),
  );
}

function place(round, player, title) {
  const table = round.tables.find((each) => each.seats.some(({ id }) => id === player.id));
  const over = h("h2.over", {}, title);
  if (!table) return h("div.panel", {}, over, h("p.big", {}, "You sit out"));
  const seat = table.seats.findIndex(({ id }) => id === player.id);
  const nameAt = (turn) => h("strong", {}, table.seats[(seat + turn) % table.seats.length].name);
  return h(
    "div.panel",
    {},
    over,
    h("p.big", {}, `Table ${table.number}`),
    table.seats.length === 4
      ? h("p.headline", {}, "With ", nameAt(2))
      : h("p.headline", {}, "Three play, with no partners"),
    h(
      "p.faint",
      {},
      `${SEATS[seat]} seat, with `,
      nameAt(1),
      " on your left and ",
      nameAt(table.seats.length - 1),
      " on your right",
    ),
  );
}

// The scores are by table, and change far more often than the seating.
export function seating({ tables, out }, scores, player) {
  function card({ number, seats, sides }) {
    const { note, points = [] } = scores[number - 1] ?? {};
    const side = ({ name, color }, place) =>
      h(`p.line.${color}`, {}, h("span.name", {}, name), " ", place in points && h("b", {}, signed(points[place])));
    const own = seats.some(({ id }) => id === player?.id);
    return h(
      `li.panel.table.${own ? "own" : ""}`,
      {},
      h("h3", {}, `Table ${number} `, h("small", {}, note)),
      sides.map(side),
    );
  }
  return [h("ul.tables", {}, tables.map(card)), out && h("p.out", {}, `Sitting out: ${out}`)];
}

export function standings({ evening, standings }) {
  const { title, verdict, prizes, note } = standings;
  return [
    heading(evening, title),
    h("p.headline.accent", {}, verdict),
    h("div.panel.scrolls", { tabindex: 0, role: "region", "aria-label": "Standings" }, ranks(standings, me(standings))),
    prizes.length > 0 && prizeList(prizes),
    h("p.faint.small", {}, note),
  ];
}

export const prizeList = (prizes) =>
  h(
    "dl.panel.prizes",
    {},
    prizes.map(([prize, who]) => h("div", {}, h("dt", {}, prize), h("dd", {}, who))),
  );

// The last figure is what players are ranked by, and a narrow screen drops the first ones.
export function ranks({ columns, rows }, player) {
  const head = (label, name = "") => h(`th.${name}`, { scope: "col" }, label);
  const row = ({ id, rank, name, figures }) =>
    h(
      "tr",
      { "aria-current": id === player?.id && "true" },
      h("td.rank", {}, rank),
      h("th.name", { scope: "row" }, name),
      figures.map((figure) => h("td.figure", {}, figure)),
    );
  return h(
    "table",
    {},
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        head(h("span.unseen", {}, "Place")),
        head("Player", "name"),
        columns.map((label) => head(label, "figure")),
      ),
    ),
    h("tbody", {}, rows.map(row)),
  );
}

export function downloads({ files, evening }) {
  const link = ({ name, label }) =>
    h(
      "a.button",
      { href: `${root}/file?name=${encodeURIComponent(name)}`, download: name },
      label,
      h("small", {}, name),
    );
  return [
    h("header", {}, h("h1", {}, "Take it home")),
    evening && !evening.over && h("p.faint", {}, "These have the scores so far."),
    h("div.keys.wide", {}, files.map(link)),
  ];
}
