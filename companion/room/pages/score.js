// The game at the tablet's table.

import { count, h, signed } from "./dom.js";

export const suit = (letter, label) =>
  h(`span.suit.suit-${letter}`, label ? { role: "img", "aria-label": label } : {}, letter === "NT" && "NT");

export function scoreboard(game) {
  if (!game)
    return h(
      "section.waiting",
      {},
      h("h1", {}, "No game yet"),
      h("p", {}, "The score shows here once the cards are dealt."),
    );
  return h(
    `section.scoreboard.of-${game.sides.length}`,
    {},
    h("h1.over", {}, game.title),
    h("ul.sides", {}, game.sides.map(side)),
    h(
      "div.contract",
      {},
      game.trump && trump(game.trump),
      h(
        "div",
        {},
        h("p.headline", {}, game.headline),
        game.notes.map((note) => h("p.faint", {}, note)),
      ),
    ),
  );
}

function side({ name, color, points, unsure, tricks, won }) {
  return h(
    `li.side.${color}.${won ? "won" : ""}`,
    {},
    h("h2.name", {}, name),
    h(
      `p.points.${signed(points).length > 2 ? "long" : ""}`,
      {},
      signed(points),
      unsure && h("sup", { "aria-hidden": "true" }, "?"),
      h("span.unseen", {}, unsure ? " points, not yet confirmed" : " points"),
    ),
    tricks !== null &&
      h(
        "p.tricks",
        {},
        h(
          "span.piles",
          { "aria-hidden": "true" },
          [0, 1, 2, 3, 4].map((pile) => h(pile < tricks ? "i.taken" : "i")),
        ),
        h("span", {}, count(tricks, "trick")),
      ),
  );
}

function trump({ letter, words, inferred }) {
  return h(
    `p.die.${inferred ? "inferred" : ""}`,
    {},
    suit(letter, words),
    inferred && h("sup", { "aria-hidden": "true" }, "?"),
  );
}

// What a screen reader says when it changes. Tricks are left out, or it would talk through the whole hand.
export function spoken(game) {
  const points = game?.sides.map((each) => `${each.name} ${each.points}${each.unsure ? ", not yet confirmed" : ""}`);
  return game ? [...points, game.headline].join(". ") : "";
}
