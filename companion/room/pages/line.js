// The line to the table: the news that comes from it, and what is posted to it.

import { redraw } from "./dom.js";

const PATIENCE = 5000; // milliseconds to wait for an answer
const HOLD = 10000; // and for how much longer the table may hold a request for news
export const RETRY = 1500;

export const root = `/${location.pathname.split("/")[1]}`;
export const line = { news: null, trouble: "", ahead: 0 };
export const sleep = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

// The time on the table's clock, in seconds.
export const now = () => Date.now() / 1000 + line.ahead;

// A lost network gives the status 0.
async function ask(name, patience, options, giveUp = new AbortController()) {
  const timer = setTimeout(() => giveUp.abort(), patience);
  try {
    const response = await fetch(`${root}/${name}`, { ...options, signal: giveUp.signal });
    const text = await response.text();
    return { status: response.status, headers: response.headers, data: response.ok && text && JSON.parse(text) };
  } catch {
    return { status: 0 };
  } finally {
    clearTimeout(timer);
  }
}

// Gives the table's answer, or null if there is none yet and this should be sent again.
export async function post(name, data) {
  const answer = await ask(name, PATIENCE, { method: "POST", body: JSON.stringify(data) });
  if (answer.status === 400) return { refused: "The table could not read that." };
  return answer.data || null;
}

export async function listen(heard) {
  let version = "";
  let asking;
  // A phone that has slept may be waiting on a connection that is long gone.
  document.addEventListener("visibilitychange", () => document.hidden || asking.abort("woken"));
  for (;;) {
    asking = new AbortController();
    const answer = await ask(`news?after=${version}`, PATIENCE + (version ? HOLD : 0), {}, asking);
    version = answer.headers?.get("Version") ?? "";
    if (asking.signal.reason === "woken") continue;
    line.trouble = answer.status === 200 ? "" : troubleOf(answer.status);
    if (!line.trouble) {
      line.ahead = answer.headers.get("Now") - Date.now() / 1000;
      line.news = { ...line.news, ...answer.data };
      heard();
    }
    redraw();
    if (line.trouble) await sleep(RETRY);
  }
}

function troubleOf(status) {
  if (status === 404) return "This code no longer works. Scan the new one.";
  return "Not connected. This may be out of date.";
}
