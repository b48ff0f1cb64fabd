// A caption says what theory says of the present values.

import assert from "node:assert/strict";
import { chapterNumbered } from "./book.js";
import { inBrowsers } from "./reader.js";

/** @typedef {import("./reader.js").Tab} Tab */

/**
 * The words of one cell's outputs, with those inside its pictures, at these values.
 * @type {(tab: Tab, id: string, given: Record<string, string | number>) => Promise<string>}
 */
const words = async (tab, id, given) => {
  const cell = await tab.$eval(`.outputs:has(#${id})`, (it) =>
    Number(it.getAttribute("data-cell")),
  );
  const { failure, found } = await tab.computed(given, cell);
  const html = found.at(-1)?.[0]?.[1] ?? "";
  const pictures = html.replace(/<img[^>]*base64,([^"]*)"[^>]*>/g, (_, code) => atob(code));
  return failure?.sentence ?? pictures.replace(/<[^>]*>/g, " ");
};

inBrowsers(["chromium"], (test) => {
  test("the zigzag converges below a rate of 2, circles at 2, and diverges above", async (tab) => {
    await tab.open(chapterNumbered("01").page);
    for (const overlap of [-0.99, -0.5, 0, 0.7, 0.99]) {
      for (const eta of [0.05, 0.5, 1.05, 1.9, 2, 2.05, 2.2]) {
        const fate =
          eta < 2
            ? /on its way|finds the weights/
            : eta > 2
              ? /too high a rate/
              : /circles for ever/;
        const said = await words(tab, "error-correction", { overlap, zigzag_eta: eta });
        assert.match(said, fate, `${overlap}, ${eta}`);
        assert.equal(said.includes("product rule does not fit"), overlap !== 0);
      }
    }
    for (const eta of [0.05, 1, 1.9, 2.5]) {
      assert.equal(/diverged/.test(await words(tab, "hebb-crosstalk", { eta })), eta > 2);
    }
    const said = await words(tab, "hebb-crosstalk", { keys: "1,0,0;0,1,0;0,0,1" });
    assert.doesNotMatch(said, /overlapping keys/i);
  });

  test("Figure 3 blames the rate only above 2", async (tab) => {
    await tab.open(chapterNumbered("02").page);
    for (const eta of [0.05, 1.2, 1.9, 2.5]) {
      for (const id of ["stone-3", "pair-errors"]) {
        const said = await words(tab, id, { eta });
        assert.equal(/rate is too high/.test(said), eta > 2, `${id}, ${eta}`);
      }
    }
  });

  test("the mean has settled only once its slowest mode has", async (tab) => {
    await tab.open(chapterNumbered("04").page);
    for (const eta of [0.005, 0.02, 0.2, 1]) {
      const left = Math.abs(1 - 0.5 * eta) ** 100;
      const said = await words(tab, "expected-path", { eta });
      assert.equal(/not settled yet/.test(said), left > 0.1, `${eta}`);
    }
    const said = await words(tab, "expected-path", { size_pitch: 0, fur_pitch: 0 });
    assert.doesNotMatch(said, /stray/);
  });

  test("a run that is far from regression is said to be", async (tab) => {
    await tab.open(chapterNumbered("05").page);
    const said = await words(tab, "regression-approach", { eta: 0.0001, trials: 1000 });
    assert.match(said, /by [\d,]{3,}%/);
  });

  test("steepest descent leaves the bowl just where Eq. B9 says", async (tab) => {
    await tab.open(chapterNumbered("06").page);
    for (const correlation of [-0.98, 0, 0.7, 0.98]) {
      for (const eta of [0.01, 0.5, 0.95, 1.3, 1.9]) {
        const said = await words(tab, "error-bowl", { correlation, eta });
        const leaves = /(Each path|Steepest descent) has (diverged|moved away)/.test(said);
        assert.equal(leaves, eta > 2 / (1 + Math.abs(correlation)), `${correlation}, ${eta}`);
      }
    }
  });

  test("a filter that explodes is not called slow", async (tab) => {
    await tab.open(chapterNumbered("09").page);
    assert.match(await words(tab, "echo-canceller", { eta: 0.04 }), /weights explode/);
    assert.match(await words(tab, "two-cures", { loudness: 3 }), /plain\s*explodes/);
    const said = await words(tab, "sunspots", { years: 20, step: 1 });
    assert.match(said, /LMS explodes|off the chart/);
  });
});
