// The whole room on one screen, with nothing to touch. Lists that are too long take turns.

import { h } from "./dom.js";
import { heading, prizeList, ranks, seating } from "./evening.js";
import { root } from "./line.js";
import { scoreboard } from "./score.js";

const TURN = 8000; // milliseconds
const TABLES = 6;
const PLAYERS = 16;

function inTurn(items, most) {
  const pages = Math.ceil(items.length / most) || 1;
  const each = Math.ceil(items.length / pages);
  const page = Math.floor(Date.now() / TURN) % pages;
  return items.slice(page * each, (page + 1) * each);
}

export function television({ game, evening, invitation }) {
  const code = h("aside.join", {}, h("img", { src: `${root}/code.png?${invitation}`, alt: "The code to scan" }), h("p", {}, "Scan to follow on your phone"));
  if (!evening) return h("main.television.one-game", {}, scoreboard(game), code);
  const { standings, rounds } = evening;
  const round = rounds[0];
  return h(
    "main.television.club",
    {},
    heading(evening, evening.over ? standings.title : evening.title),
    evening.over
      ? h("section.left", {}, h("p.big.accent", {}, standings.verdict), standings.prizes.length > 0 && prizeList(standings.prizes))
      : h(`section.left.${round.tables.length > 3 ? "many" : ""}`, {}, seating({ ...round, tables: inTurn(round.tables, TABLES) })),
    h("section.panel.right", { "aria-label": "Standings" }, ranks({ ...standings, rows: inTurn(standings.rows, PLAYERS) })),
    code,
  );
}
