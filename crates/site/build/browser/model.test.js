// The page as a model. After a seeded sequence of acts, most of which interrupt the last, it must
// equal a fresh page with the same values. Each frame that shows in hand must be whole.

import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import { CHAPTERS, nearby } from "./book.js";
import { inBrowsers } from "./reader.js";
import { assertSame, newTab } from "./tab.js";

/** @typedef {import("./reader.js").Tab} Tab */

const [SEED, ROUNDS, ACTS] = [Number(process.env.DELTALAB_SEED ?? 1), 2, 7];
const MATRICES = ["4 1\n1 3", "1\t0\t0\n0\t2\t1\n0\t1\t5", "1 2\n2 1", "0,5\n1,5"];
const TABLES = [
  "x,y\n1,2\n2,5\n4,7\n3,8\n",
  "a,b\n1,2\n2,x\n4,7\n3,8\n",
  "s\n5\n11\n16\n23\n9\n",
  "",
];

/** Runs in the page, and gives all that it shows. Of what is out of date, only the mark counts. */
function appearance() {
  const inputs = /** @type {HTMLInputElement[]} */ (
    all(".parameter :is(input, select):not(.player *)")
  );
  const outputs = all(".cell .outputs").map((it) => {
    const pictures = all("img, .handle", it).map(
      (part) => part.getAttribute("src") ?? part.style.cssText,
    );
    const copy = /** @type {HTMLElement} */ (it.cloneNode(true));
    for (const passing of all(".reason", copy)) passing.remove();
    return it.matches(".stale")
      ? "out of date"
      : [copy.textContent, it.style.minHeight, ...pictures];
  });
  return [
    inputs.map(({ value, checked }) => [
      value && Number.isFinite(+value) ? +value : value,
      checked,
    ]),
    all(".fault, .play, .changed legend").map((it) => it.textContent),
    outputs,
  ]
    .flat(2)
    .join("\n");
}

/** Runs in the page, and gives the faults of the figure in hand. */
function inspectFrame() {
  const image = book.state.hand?.outputs.element.querySelector("img");
  if (!image) return [];
  const [box, room] = [image, image.closest(".outputs") ?? image].map((it) =>
    it.getBoundingClientRect(),
  );
  const isWhole =
    box.bottom <= room.bottom + 1 &&
    Math.abs(box.height / box.width - image.naturalHeight / image.naturalWidth) < 0.01;
  const bytes = Uint8Array.from(atob(image.src.split(",")[1]), (it) => it.charCodeAt(0));
  const holder = document.body.appendChild(
    make("div", { innerHTML: new TextDecoder().decode(bytes) }),
  );
  const edge = one("svg", holder).getBoundingClientRect();
  // The title and the caption lie wholly outside of the picture.
  const labels = all("text", holder)
    .map((it) => ({ text: it.textContent, at: it.getBoundingClientRect() }))
    .filter(({ at }) => at.bottom - 4 > edge.top && at.top + 4 < edge.bottom);
  holder.remove();
  const faults = labels.flatMap(({ text, at }, k) => {
    const meets = (/** @type {{at: DOMRect}} */ { at: other }) =>
      Math.min(at.right, other.right) - Math.max(at.left, other.left) > 3 &&
      Math.min(at.bottom, other.bottom) - Math.max(at.top, other.top) > 6;
    if (text.startsWith("No value lies")) return "a chart is empty";
    if (at.left < edge.left - 2 || at.right > edge.right + 2 || at.bottom > edge.bottom + 4)
      return `${text} is cut`;
    return labels
      .slice(k + 1)
      .filter(meets)
      .map((other) => `${text} is printed over ${other.text}`);
  });
  return [...faults, ...(isWhole ? [] : ["the picture is cut"])].map(
    (it) => `${it}, at ${book.settings().join(" ")}`,
  );
}

/** @type {(tab: Tab, chapter: Chapter, pick: <Item>(items: Item[]) => Item) => Record<string, () => Promise<unknown>>} */
function actsOf(tab, { parameters }, pick) {
  /** The number of one of the elements that show. @param {string} selector */
  const choose = async (selector) => {
    const shown = await tab.evaluate(
      (it) => all(it).flatMap((part, k) => (part.offsetParent ? k : [])),
      selector,
    );
    return pick(shown);
  };
  const click = async (/** @type {string} */ selector) =>
    tab.evaluate((it, k) => all(it)[k]?.click(), selector, await choose(selector));
  const checkFrame = async () => assert.deepEqual(await tab.evaluate(inspectFrame), []);
  const pull = async (/** @type {string} */ selector) => {
    const k = await choose(selector);
    if (k === undefined) return;
    const [x, y] = await tab.centre(k, selector);
    const by = () => pick([-90, -35, -8, 12, 40, 70]);
    await tab.drag([x, y], [x + by(), y + by()], checkFrame);
  };
  const grids = parameters.filter(({ kind, fixed }) => kind === "matrix" && !fixed);
  return {
    edit() {
      const parameter = pick(
        parameters.filter(({ kind }) => kind === "number" || kind === "count"),
      );
      const text = pick(
        [1, 2, 9, 20].map((turn) => nearby(parameter, turn)).concat("x", `${parameter.min}`),
      );
      return tab.fill(`[name=${parameter.name}]`, `${text}`);
    },
    handle: () => pull(".handle"),
    slider: () => pull("[type=range]"),
    play: () =>
      click(".play")
        .then(() => setTimeout(150))
        .then(checkFrame),
    button: () => click(".sizes button, .parameters .reset, .columns input"),
    paste: async () => grids.length && tab.paste(pick(grids).name, pick(MATRICES)),
    file: async () =>
      parameters.some((it) => it.text) && tab.upload(".own-table input", [["t.csv", pick(TABLES)]]),
    screen: () => click(".enlarge, .lecture .close"),
    link: () => click("h2 .own"),
    async back() {
      const hash = await tab.evaluate(() => location.hash);
      if (!hash) return;
      await tab.evaluate(() => history.back());
      // After a reload, Firefox loads the earlier entry as a new page.
      const hasArrived = (/** @type {string} */ from) =>
        location.hash !== from && document.readyState === "complete";
      await tab.waitForFunction(hasArrived, {}, hash);
    },
    reload: () => tab.reload(),
  };
}

inBrowsers(["chromium", "firefox"], (test, browser) => {
  for (const [k, each] of CHAPTERS.entries()) {
    test(`${each.name}: at rest, the page equals a fresh one`, async (tab) => {
      await tab.open(each.page);
      // The generator of Park and Miller.
      let draw = 1000 * SEED + 20 * k + browser.length;
      const pick = (/** @type {any[]} */ items) => {
        draw = (draw * 48271) % 2147483647;
        return items[draw % items.length];
      };
      const [acts, done] = [actsOf(tab, each, pick), /** @type {string[]} */ ([])];
      for (let round = 0; round < ROUNDS; round++) {
        for (let act = 0; act < ACTS; act++) {
          done.push(pick(["edit", "handle", "slider", "file", ...Object.keys(acts)]));
          await acts[done[done.length - 1]]();
        }
        await tab.evaluate(
          () => [book.state.hand?.plays, book.state.refusedPaste].some(Boolean) && book.set({}),
        );
        if (await tab.$(".full")) await tab.press(".close");
        await tab.faults();
        await tab.waitForFunction(
          () => `${[...new URLSearchParams(location.search)]}` === `${book.settings()}`,
        );
        const found = await tab.evaluate(appearance);
        const values = await tab.evaluate(() => book.state.values);

        const fresh = await newTab(tab.browser());
        await fresh.goto(await tab.evaluate(() => location.href));
        // The reader's own table is never in the address.
        if (values.pasted) await fresh.evaluate((values) => book.set(values), values);
        await fresh.faults();
        assertSame(found, await fresh.evaluate(appearance), `after ${done}, ${fresh.url()}`);
        await fresh.close();
      }
    });
  }
});
