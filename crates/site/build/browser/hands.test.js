// Handles and players, by real pointer, touch and key events.

import assert from "node:assert/strict";
import { chapterNumbered } from "./book.js";
import { inBrowsers, PHONE, rerun, stored } from "./reader.js";

/** @typedef {import("./reader.js").Tab} Tab */

const [first, two, seven] = ["01", "02", "07"].map(chapterNumbered);

/** Where a point of the first chart is in the window, given its coordinates. @type {(tab: Tab, x: number, y: number) => Promise<number[]>} */
const placeOf = (tab, x, y) =>
  tab.evaluate(
    (x, y) => {
      const isNarrow = innerWidth <= 600;
      const { frames = "", top = "0" } = one("figure").dataset;
      const [left, up, right, down, , x0, x1, , y0, y1] = frames
        .split(",")
        [Number(isNarrow)].split(" ")
        .slice(1)
        .map(Number);
      const box = one("figure img").getBoundingClientRect();
      const scale =
        box.width / Number(one(isNarrow ? "figure source" : "figure img").getAttribute("width"));
      const across = left + ((x - x0) / (x1 - x0)) * (right - left);
      const below = down - ((y - y0) / (y1 - y0)) * (down - up) - (isNarrow ? 0 : Number(top));
      return [box.x + scale * across, box.y + scale * below];
    },
    x,
    y,
  );

/** The first chart's scales. @param {Tab} tab */
const frame = (tab) => tab.evaluate(() => one("figure").dataset.frames?.split(/[ ,]/).slice(5, 11));

inBrowsers(["chromium", "firefox", "webkit"], (test, browser) => {
  test("a first drag, made while the engine loads, ends where the pointer does", async (tab) => {
    await tab.open(first.page);
    const before = await frame(tab);
    await tab.drag(await tab.centre(1), await placeOf(tab, 1.5, -1), async () => {
      assert.deepEqual(await frame(tab), before);
    });
    await tab.addressBecomes("?start=1.5,-1");
    await tab.drag(await tab.centre(0), await placeOf(tab, 0, 1));
    await tab.assertShows(await rerun(first, { start: "1.5,-1", overlap: "0" }));
    await tab.press(".stage .reset");
    await tab.assertShows(stored(first));
  });

  if (browser === "webkit") return;

  test("the keyboard moves a handle, which stops at the edge and says why", async (tab) => {
    await tab.open(first.page);
    await tab.press(".handle", "ArrowLeft");
    await tab.assertShows(await rerun(first, { overlap: "0.79" }));
    assert.equal(await tab.$eval(".handle", (it) => it.ariaValueText), "overlap = 0.79");
    await tab.press(".handle", "End");
    assert.match((await tab.texts(".reason"))[0], /keys would be parallel/);
    assert.deepEqual(await tab.changed(), { overlap: "0.99" });
  });

  test("a pattern cannot be dropped on the other's line", async (tab) => {
    await tab.open(two.page);
    await tab.drag(await tab.centre(1), await placeOf(tab, -1, -1), async () => {
      await tab.waitForSelector(".reason:not(:empty)");
    });
    assert.deepEqual(await tab.faults(), {});
  });

  test("Figure 3 plays, and stops at each sweep that the paper prints", async (tab) => {
    await tab.open(two.page);
    await tab.click("#parameter-trials [type=checkbox]");
    for (const stop of ["4", "16", "32"]) {
      await tab.press("#parameter-trials .play");
      await tab.waitForFunction(() => one("#parameter-trials .play").textContent === "Play");
      assert.deepEqual(await tab.changed(), { trials: stop });
    }
    await tab.assertShows(await rerun(two, { trials: "32" }));
  });

  test("a figure does not shrink while its slider is dragged", async (tab) => {
    await tab.open(seven.page);
    const height = () =>
      tab.$eval(".stage:has(#parameter-variance)", (it) => it.getBoundingClientRect().height);
    const box = await (await tab.$("#parameter-variance [type=range]"))?.boundingBox();
    const [before, y] = [await height(), (box?.y ?? 0) + 14];
    await tab.drag([(box?.x ?? 0) + 60, y], [(box?.x ?? 0) + 200, y], async () =>
      assert.ok((await height()) >= before),
    );
    assert.deepEqual(await tab.changed(), { variance: "1000" });
  });

  if (browser !== "chromium") return;

  test("a finger drags a handle, and elsewhere scrolls the page", async (tab) => {
    await tab.setViewport(PHONE);
    await tab.open(first.page);
    /** @type {(from: number[], to: number[]) => Promise<void>} */
    const swipe = async ([x, y], [toX, toY]) => {
      const touch = await tab.touchscreen.touchStart(x, y);
      for (const share of [0.3, 0.6, 1])
        await touch.move(x + share * (toX - x), y + share * (toY - y));
      await touch.end();
    };
    const from = await tab.centre(1);
    const top = await tab.evaluate(() => scrollY);
    await swipe(from, await placeOf(tab, 1.5, -1));
    await tab.assertShows(await rerun(first, { start: "1.5,-1" }));
    assert.equal(await tab.evaluate(() => scrollY), top);
    assert.equal(await tab.$eval(".handle", (it) => it.getBoundingClientRect().width), 44);
    const [x, y] = await placeOf(tab, -1.5, -1.5);
    await swipe([x, y], [x, y - 150]);
    await tab.waitForFunction((top) => scrollY > top, {}, top);
  });

  test("with reduced motion a player is slow", async (tab) => {
    await tab.emulateMediaFeatures([{ name: "prefers-reduced-motion", value: "reduce" }]);
    await tab.open(chapterNumbered("06").page);
    assert.ok(await tab.$(".player :checked"));
  });
});
