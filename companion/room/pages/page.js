// One page serves every code. The news says which job this one has, and so which tabs it shows.

import { button, h, patch, redraw, say } from "./dom.js";
import { downloads, seats, standings } from "./evening.js";
import { line, listen, RETRY, root } from "./line.js";
import { flush, unsent } from "./outbox.js";
import { scorepad } from "./pad.js";
import { remote } from "./remote.js";
import { scoreboard, spoken } from "./score.js";
import { television } from "./television.js";

const onTelevision = location.pathname === `${root}/tv`;

function tabsOf(news) {
  const { game, evening, pad, buttons, files = [] } = news;
  const oneTable = evening?.rounds[0].tables.length === 1 && !evening.over;
  const score = !buttons && !pad && (game || !evening) && ["score", "Score", () => scoreboard(game)];
  const scoresToCome = pad && (!evening.over || unsent().length || pad.games.some((each) => !each.result));
  const tabs = [
    scoresToCome && ["pad", "Scorepad", () => scorepad(news)],
    buttons && ["taps", "Our table", () => remote(news)],
    oneTable && score,
    evening && !evening.over && ["seats", "Seats", () => seats(news)],
    evening && ["standings", "Standings", () => standings(news)],
    !oneTable && score,
    files.length && ["files", "Files", () => downloads(news)],
  ];
  return tabs.filter(Boolean).map(([id, label, draw]) => ({ id, label, draw }));
}

function phone(news) {
  const tabs = tabsOf(news);
  const front = tabs.find(({ id }) => location.hash === `#${id}`) ?? tabs[0];
  const open = (id) => () => {
    history.replaceState(null, "", `#${id}`);
    redraw();
    scrollTo(0, 0);
  };
  const keys = tabs.map((tab) => button("", tab.label, open(tab.id), { "aria-current": tab === front && "page" }));
  say("spoken", ["score", "taps"].includes(front.id) ? spoken(news.game) : (news.evening?.title ?? ""));
  return [h(`main.${front.id}-tab`, {}, front.draw()), tabs.length > 1 && h("nav", {}, keys)];
}

function draw() {
  say("trouble", line.trouble);
  if (!line.news) return;
  const looks = [...(line.news.looks ?? []), onTelevision ? "on-television" : ""];
  document.documentElement.className = looks.join(" ");
  patch(document.getElementById("page"), h("div", {}, onTelevision ? television(line.news) : phone(line.news)));
}

addEventListener("redraw", draw);
addEventListener("storage", draw);
addEventListener("hashchange", draw);
setInterval(() => (onTelevision || line.news?.evening?.ends) && draw(), 1000);
setInterval(flush, RETRY);
listen(flush);
