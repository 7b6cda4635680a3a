// Posts the back camera's newest frame to the table, one at a time, for as long as the page is open.
"use strict";

const WANTED = { facingMode: "environment", width: 1280, height: 720, frameRate: 20 };
const LONGEST_SIDE = 1920;
const QUALITY = 0.85;
const PATIENCE = 5000; // milliseconds to wait for the table's answer
const HUNG = 10000; // and for a frame, before the camera is opened again
const PLACING = 90000; // Advice costs the table time, so it is asked for only this long after a touch.
// Safari, and so every browser on an iPhone, keeps the screen awake for as long as a page has the camera.
const AWAKE_WHILE_FILMING = navigator.vendor.startsWith("Apple");

const CAMERA_TROUBLE = {
  NotAllowedError: ["This page may not use the camera", "Allow it in the browser's settings for this page, then reload."],
  NotFoundError: ["This device has no camera", "Scan the code with a phone."],
};

const token = location.pathname.split("/")[1];
const video = document.querySelector("video");
const canvas = document.createElement("canvas");
const phone = (sessionStorage.phone ||= crypto.getRandomValues(new Uint32Array(2)).join("-"));
let track, awake, nextFrame;
let touched = performance.now();

const sleep = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

function say(message, remedy, well = false) {
  for (const [id, text] of Object.entries({ message, remedy })) {
    const line = document.getElementById(id);
    if (line.textContent !== text) line.textContent = text;
  }
  document.getElementById("status").className = well ? "well" : "";
}

// The browser lets go of the wake lock each time that the page is hidden.
async function stayAwake() {
  if (document.hidden || (awake && !awake.released)) return;
  awake = await navigator.wakeLock?.request("screen").catch(() => null);
  document.getElementById("sleepy").hidden = Boolean(awake) || AWAKE_WHILE_FILMING;
}

function closeCamera() {
  if (!track) return;
  track.stop();
  track.onended(); // which stopping does not call
  track = null;
  say("Opening the camera", "Allow it if the phone asks again."); // Safari does, after a minute without it.
}

// Focus and exposure stay automatic. Chromium's "manual" does not hold them: it jumps to other values.
async function openCamera() {
  closeCamera();
  video.srcObject = await navigator.mediaDevices.getUserMedia({ video: WANTED });
  [track] = video.srcObject.getVideoTracks();
  expectFrame();
  await video.play();
}

function expectFrame() {
  nextFrame = new Promise((done) => {
    const arrived = () => done(true);
    if (video.requestVideoFrameCallback) video.requestVideoFrameCallback(arrived);
    else setTimeout(arrived, 1000 / WANTED.frameRate);
    track.onended = () => done(false);
    setTimeout(done, HUNG, false);
  });
}

// The canvas takes each frame's own shape, which changes when the phone is turned.
function snapshot() {
  const scale = Math.min(1, LONGEST_SIDE / Math.max(video.videoWidth, video.videoHeight));
  const [width, height] = [video.videoWidth, video.videoHeight].map((side) => Math.round(side * scale));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext("2d", { alpha: false }).drawImage(video, 0, 0, width, height);
  return new Promise((done) => canvas.toBlob(done, "image/jpeg", QUALITY));
}

async function post(jpeg, placing) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE);
  try {
    const address = `/${token}/frame?phone=${phone}${placing ? "&placing=1" : ""}`;
    const response = await fetch(address, { method: "POST", body: jpeg, signal: giveUp.signal });
    const text = await response.text();
    return { status: response.status, ...(response.ok && JSON.parse(text)) };
  } catch {
    return { status: 0 };
  } finally {
    clearTimeout(timer);
  }
}

// Sends one frame, and gives how long to rest before the next.
async function send() {
  const placing = performance.now() - touched < PLACING;
  const answer = await post(await snapshot(), placing);
  if (!track) return 0; // The camera closed while this frame was on its way.
  if (answer.status === 200) {
    if (answer.advice.length) say(...answer.advice[0]);
    else say("Watching the table", placing ? "Lay a few cards face up to check the picture." : "Tap here to check the placing.", true);
    return 0;
  }
  if (answer.status === 409) say("Another phone is the camera", "Close this page on that phone, and this one takes over.");
  else if (answer.status === 404) say("This address no longer works", "Scan the code on the tablet again.");
  else say("Looking for the table", "Keep the app open, on the same Wi-Fi as this phone. If this lasts, scan its code again.");
  return answer.status ? 1000 : 250;
}

async function step() {
  if (document.hidden) return 250;
  if (track?.readyState !== "live" || video.paused) await openCamera();
  if (!(await nextFrame)) {
    closeCamera();
    return 0;
  }
  expectFrame(); // One that comes while this is on its way is then taken at once.
  return send();
}

async function run() {
  for (;;) {
    const rest = await step().catch((error) => {
      say(...(CAMERA_TROUBLE[error.name] ?? ["The camera cannot be opened", "Close other apps that use it."]));
      return error.name === "NotAllowedError" ? 10000 : 1000;
    });
    if (rest) await sleep(rest);
  }
}

// A locked phone's camera may come back ended, paused or black, so it is closed and opened afresh.
document.addEventListener("visibilitychange", () => (document.hidden ? closeCamera() : stayAwake()));
function onTouch() {
  touched = performance.now();
  stayAwake();
}
addEventListener("orientationchange", onTouch);
// An iPhone makes a click of a tap only on an element that listens for one.
for (const element of document.querySelectorAll("video, main")) element.addEventListener("click", onTouch);
stayAwake();
run();
