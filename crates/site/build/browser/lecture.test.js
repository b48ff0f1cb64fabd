// Playing in Full screen, and printing.

import assert from "node:assert/strict";
import { chapterNumbered } from "./book.js";
import { measurePart } from "./measures.js";
import { inBrowsers } from "./reader.js";

inBrowsers(["chromium", "firefox", "webkit"], (test, browser) => {
  test("a figure that plays is whole in Full screen, where its handle works", async (tab) => {
    await tab.open(chapterNumbered("06").page);
    await tab.press(".play");
    await tab.press(".parameters .enlarge");
    await tab.waitForFunction(() => book.state.hand?.shown !== undefined || !book.state.hand);
    assert.ok((await tab.evaluate(measurePart, 0)).isWhole);
    const [x, y] = await tab.centre(0);
    await tab.drag([x, y], [x + 40, y + 40]);
    await tab.faults();
    assert.ok(await tab.evaluate(() => book.settings().some(([name]) => name === "start")));
    await tab.press(".close");
  });

  test("in print a 12 × 12 is whole, and what is out of date says so", async (tab) => {
    if (browser === "chromium") await tab.emulateMediaType("print");
    await tab.open(chapterNumbered("07").page);
    const row = (/** @type {number} */ i) =>
      Array.from({ length: 12 }, (_, j) => (i === j ? 20 + i : -0.123456789));
    await tab.set({
      r: Array.from({ length: 12 }, (_, i) => row(i)).join(";"),
      u: `${row(-1)}`,
      rho: "x",
    });
    const found = await tab.evaluate(() => {
      // Only Chromium can be told to lay a page out for print, and a folder's sheets cannot be edited.
      for (const sheet of location.protocol === "file:" ? [] : document.styleSheets) {
        for (const { media } of [...sheet.cssRules].filter((it) => it instanceof CSSMediaRule)) {
          if (/print|screen/.test(media.mediaText))
            media.mediaText = media.mediaText === "print" ? "all" : "not all";
        }
      }
      document.body.style.width = "172mm";
      dispatchEvent(new Event("beforeprint"));
      const shown = (/** @type {string} */ selector) =>
        all(selector).filter((it) => it.getClientRects().length);
      return {
        cut: all(".grid, .grid input").filter((it) => it.scrollWidth > it.clientWidth + 1).length,
        controls: shown("button, [type=range], .handle, .on-site, .work").length,
        split: all("figure").filter((it) => getComputedStyle(it).breakInside !== "avoid").length,
        mark: getComputedStyle(one(".stale:has(figure)"), "::before").content,
      };
    });
    assert.deepEqual(found, { cut: 0, controls: 0, split: 0, mark: '"Out of date"' });
  });
});
