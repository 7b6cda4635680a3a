// A table's scores on their way to the host.
//
// Each has an id, which the host counts once, and stays in this phone's storage until the host has stored it.
// A round's scores go strictly in order, so that a late copy of an old one can never replace a correction.

import { redraw } from "./dom.js";
import { line, post } from "./line.js";
import { newId, phone, recall, remember } from "./memory.js";

const key = () => `outbox ${line.news.pad.id}`;
const all = () => recall(key(), []);
const waiting = (score) => !score.answer;
let sending = false;

export const latest = (round) =>
  all()
    .filter((score) => score.round === round)
    .pop();
export const unsent = () => (line.news?.pad ? all().filter(waiting) : []);

export function handIn(score) {
  const kept = all().filter((each) => waiting(each) || each.round !== score.round);
  remember(key(), [...kept, { ...score, id: newId(), phone }]);
  flush();
}

export async function flush() {
  if (sending || !line.news?.pad) return;
  sending = true;
  const [box, stuck] = [key(), new Set()];
  for (let score; (score = recall(box, []).find((each) => waiting(each) && !stuck.has(each.round)));) {
    const answer = await post("score", score);
    if (answer)
      remember(
        box,
        recall(box, []).map((each) => (each.id === score.id ? { ...each, answer } : each)),
      );
    else stuck.add(score.round);
    redraw();
  }
  sending = false;
}
