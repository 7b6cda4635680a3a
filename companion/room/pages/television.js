// The whole room on one screen, with nothing to touch. Lists that are too long take turns.

import { h } from "./dom.js";
import { heading, prizeList, ranks, seating } from "./evening.js";
import { root } from "./line.js";
import { scoreboard } from "./score.js";

const TURN = 8000; // milliseconds
const TABLES_DOWN = 3;
const SHORT = 18; // letters in a team's name, if two tables are to fit side by side
const PLAYERS = 16;

function inTurn(items, most) {
  const pages = Math.ceil(items.length / most) || 1;
  const each = Math.ceil(items.length / pages);
  const page = Math.floor(Date.now() / TURN) % pages;
  return items.slice(page * each, (page + 1) * each);
}

export function television({ game, evening, scores, standings, address }) {
  const round = evening && !evening.over && evening.rounds[0];
  const code = h(
    "aside.join",
    {},
    h("img", { src: `${root}/code.png?${encodeURIComponent(address)}`, alt: "The code to scan" }),
    h(
      "div",
      {},
      round?.out && h("p.out", {}, `Sitting out: ${round.out}`),
      h("p.faint", {}, "Scan to follow on your phone"),
    ),
  );
  if (!evening) return h("main.television.one-game", {}, scoreboard(game), code);
  return h(
    "main.television.club",
    {},
    heading(evening, round ? evening.title : standings.title),
    h("section.left", {}, round ? tables(round, scores, game) : honors(standings)),
    h(
      "section.panel.right",
      { "aria-label": "Standings" },
      ranks({ ...standings, rows: inTurn(standings.rows, PLAYERS) }),
    ),
    code,
  );
}

function tables({ tables }, scores, game) {
  if (game && tables.length === 1) return scoreboard(game);
  const short = tables.every(({ seats, sides }) => seats.length < 4 || sides.every(({ name }) => name.length <= SHORT));
  const twoAcross = short && tables.length > TABLES_DOWN;
  const shown = inTurn(tables, twoAcross ? 2 * TABLES_DOWN : TABLES_DOWN);
  return h(twoAcross ? "div.two-across" : "div", {}, seating({ tables: shown }, scores));
}

const honors = ({ verdict, prizes }) => [h("p.big.accent", {}, verdict), prizes.length > 0 && prizeList(prizes)];
