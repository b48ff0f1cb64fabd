// Times drags, playing, edits and exercises in each chapter, from the event until the page is painted.

import { answerOf, CHAPTERS, nearby, start } from "./book.js";
import { newTab } from "./tab.js";

/** @typedef {import("./reader.js").Tab} Tab */

const MOVES = 21;

/** @param {number[]} times */
const median = (times) => Math.round(times.toSorted((a, b) => a - b)[times.length >> 1]);

/** Runs in the page. It notes the time from each move of the pointer until its figure is painted. */
function watchMoves() {
  let moved = 0;
  addEventListener("pointermove", ({ timeStamp }) => (moved = timeStamp), true);
  new MutationObserver(() => {
    // A timer that is set in a frame's callback runs once that frame is painted.
    requestAnimationFrame(() =>
      setTimeout(() => (document.body.dataset.ms = `${performance.now() - moved}`)),
    );
  }).observe(one(".stage .plate"), { childList: true });
}

/** The median for the slowest handle of the first figure, or for its first slider. @param {Tab} tab */
async function timeDrags(tab) {
  await tab.evaluate(watchMoves);
  const handles = await tab.$$(".handle");
  const controls = handles.length ? handles : (await tab.$$(".stage [type=range]")).slice(0, 1);
  const medians = [];
  for (const control of controls) {
    const { x = 0, y = 0, width = 0, height = 0 } = (await control.boundingBox()) ?? {};
    const [across, down] = [x + width / 2, y + height / 2];
    await tab.mouse.move(across, down);
    await tab.mouse.down();
    await tab.evaluate(() => book.drawing);
    const times = [];
    for (let move = 0; move < MOVES; move++) {
      await tab.evaluate(() =>
        new Promise((resume) => setTimeout(resume, 40)).then(() => delete document.body.dataset.ms),
      );
      const by = move % 2 ? -4 : -34;
      await tab.mouse.move(across + by, down + (handles.length ? by : 0));
      await tab.waitForFunction(() => document.body.dataset.ms, { polling: 50, timeout: 5000 });
      times.push(await tab.evaluate(() => Number(document.body.dataset.ms)));
    }
    await tab.mouse.up();
    await tab.evaluate(() => one(".stage .reset").click());
    await tab.faults();
    medians.push(median(times));
  }
  return Math.max(...medians);
}

/** The frames a second of the slowest player. @param {Tab} tab */
async function timePlaying(tab) {
  const rates = [];
  for (const player of await tab.$$(".parameter:has(.player)")) {
    await tab.set({ [await player.evaluate((it) => it.getAttribute("data-name") ?? "")]: 4 });
    const frames = await player.evaluate(async (player) => {
      /** @type {number[]} */
      const frames = [];
      const plate = one(".plate", player.closest(".stage") ?? player);
      plate.scrollIntoView();
      const note = () => book.state.hand && frames.push(performance.now());
      new MutationObserver(note).observe(plate, { childList: true });
      Object.assign(one("[type=checkbox]", player), { checked: false });
      await one(".play", player).onclick?.(new PointerEvent("click"));
      return frames;
    });
    rates.push((1000 * (frames.length - 1)) / (frames[frames.length - 1] - frames[0]));
  }
  return Math.round(Math.min(...rates));
}

/** Runs in the page, and gives the time until all outputs have followed an edit. @param {Values} values */
async function timeEdit(values) {
  const began = performance.now();
  book.set(values);
  do await new Promise(requestAnimationFrame);
  while (book.state.isRunning);
  return performance.now() - began;
}

/** Runs in the page, and gives the times until feedback, each once the last figure is drawn. */
async function timeFeedback() {
  const times = [];
  for (let turn = 0; turn < 6; turn++) {
    const began = performance.now();
    const ended = one(".exercise .run").onclick?.(new PointerEvent("click"));
    do await new Promise(requestAnimationFrame);
    while (one(".feedback").ariaBusy === "true");
    times.push(performance.now() - began);
    await ended;
  }
  if (!one(".feedback").textContent.includes("Right")) throw new Error("the answer was not run");
  return times.slice(1);
}

for (const name of /** @type {const} */ (["chromium", "firefox"])) {
  const browser = await start(name);
  console.log(`\n${await browser.version()}\n`);
  console.log(
    "| Chapter | First edit, ms | All outputs, ms | Drag, ms | Frames a second | Feedback, ms |",
  );
  console.log("|---|--:|--:|--:|--:|--:|");
  for (const each of CHAPTERS) {
    const tab = await newTab(browser);
    await tab.open(each.page);
    const parameter = each.parameters.find((it) => it.kind !== "text") ?? each.parameters[0];
    const edits = [];
    for (const turn of [1, 2, 3, 4, 5, 0]) {
      edits.push(await tab.evaluate(timeEdit, { [parameter.name]: nearby(parameter, turn) ?? "" }));
    }
    const row = [Math.round(edits[0]), median(edits.slice(1))];
    row.push(await timeDrags(tab), await timePlaying(tab));
    if (each.exercise) await tab.write(answerOf(each));
    row.push(each.exercise ? median(await tab.evaluate(timeFeedback)) : 0);
    const cells = row.map((it) => (it && Number.isFinite(it) ? it : "–"));
    console.log(`| ${each.name.slice(0, 2)} | ${cells.join(" | ")} |`);
    await tab.close();
  }
  await browser.close();
}
