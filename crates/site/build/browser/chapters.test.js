// What holds of every chapter. Its page and its engine load once, for all of these checks.

import assert from "node:assert/strict";
import { answerOf, CHAPTERS, nearby } from "./book.js";
import { measurePage, measurePart } from "./measures.js";
import { inBrowsers, mayRerun, rerun, stored } from "./reader.js";
import { assertSame } from "./tab.js";

/** @typedef {(tab: import("./reader.js").Tab, chapter: Chapter) => Promise<void>} Check */

/** @type {Awaited<ReturnType<typeof measurePage>>[]} */
const layouts = [];

/** @type {Check} */
async function opensOnALiveFigure(tab) {
  const found = await tab.evaluate(measurePage);
  assert.ok(found.figureEnd <= 720 && found.controls && !found.pinned, JSON.stringify(found));
  layouts.push(found);
}

/** @type {Check} */
async function fullScreenEnlargesEachFigureAndComesBack(tab, { exercise }) {
  // The editor changes the page's height as it loads.
  if (exercise) await tab.code();
  const buttons = await tab.evaluate(() =>
    all(".enlarge").flatMap((it, k) => (it.matches(".live .origin *") ? k : [])),
  );
  for (const k of buttons) {
    const at = await tab.centre(k, ".enlarge");
    const before = await tab.evaluate(measurePart, k);
    await tab.drag(at, at);
    await tab.waitForSelector(".full");
    const full = await tab.evaluate(measurePart, k);
    const said = `${k}: ${JSON.stringify([before, full])}`;
    assert.ok(full.width >= 1.1 * before.width && full.type >= 18 && full.isWhole, said);
    await tab.press(".close");
    await tab.waitForFunction(() => !document.fullscreenElement);
    await tab.evaluate(
      () => new Promise((next) => requestAnimationFrame(() => requestAnimationFrame(next))),
    );
    const { top } = await tab.evaluate(measurePart, k);
    assert.ok(Math.abs(top - before.top) < 2, `${said} came back at ${top}`);
  }
}

/** @type {Check} */
async function eachSliderWorksAtBothEnds(tab, { parameters }) {
  for (const { name, kind, start, slider, min, max } of parameters) {
    if (!["number", "count"].includes(kind) || max === undefined) continue;
    for (const end of slider ?? [min ?? 0, max]) {
      await tab.set({ [name]: end });
      assert.deepEqual(await tab.faults(), {}, `${name} = ${end}`);
      const shown = await tab.texts(".outputs :is(td, figcaption, summary)");
      assert.doesNotMatch(shown.join(), /NaN|\binf\b|✗|\d{16}/, `${name} = ${end}`);
    }
    await tab.evaluate((start) => book.set(start), { [name]: start });
  }
  await tab.faults();
}

/** A value other than the notebook's own, for each parameter that is not free text. @param {Chapter} chapter */
function otherValues({ parameters }) {
  const other = (/** @type {Parameter} */ it) =>
    it.columns === "one" ? "flipper_length_mm" : nearby(it);
  return parameters.map((it) => [it.name, other(it) ?? ""]).filter(([, value]) => value);
}

/** The page trusts this, when it marks what is out of date. @type {Check} */
async function aCellChangesOnlyWithItsInputs(tab, chapter) {
  const before = stored(chapter);
  for (const [name, value] of otherValues(chapter)) {
    for (const [k, outputs] of (await tab.computed({ [name]: value })).found.entries()) {
      if (!chapter.inputs[k].includes(name)) assert.deepEqual(outputs, before[k], name);
    }
  }
}

/** @type {Check} */
async function takesOtherValuesFromItsAddress(tab, chapter) {
  const values = await tab.evaluate(
    (search) => {
      history.replaceState(null, "", search);
      dispatchEvent(new Event("popstate"));
      return book.state.values;
    },
    `?${new URLSearchParams(otherValues(chapter))}`,
  );
  for (const [name, value] of otherValues(chapter)) assert.equal(values[name], value);
}

/** @type {Check} */
async function eachHandleAndPlayerMoves(tab) {
  const names = await tab.$$eval(".handle", (found) =>
    found.map((it) => it.ariaLabel && it.ariaValueText),
  );
  for (const [k, name] of names.entries()) {
    assert.ok(name, "a handle has a name and a value");
    const [before, [x, y]] = [await tab.changed(), await tab.centre(k)];
    await tab.drag([x, y], [x - 14, y - 14]);
    assert.notDeepEqual(await tab.changed(), before, name);
  }
  for (const button of await tab.$$('[aria-label="One step back"]')) await button.press("Enter");
}

/** @type {Check} */
async function agreesWithCargoRerunUntilReset(tab, chapter) {
  const expected = await rerun(chapter, await tab.changed());
  assert.notDeepEqual(expected, stored(chapter));
  await tab.assertShows(expected);
  if (chapter.parameters.some((it) => it.name === "problem_seed"))
    await tab.set({ problem_seed: 1 });
  await tab.press(".live-bar .reset");
  await tab.assertShows(stored(chapter));
  await tab.addressBecomes("");
  assert.ok(await tab.$(".live-bar .reset:focus"), "Reset keeps the focus");
}

inBrowsers(["chromium", "firefox", "webkit"], (test, browser) => {
  const isChromium = browser === "chromium";
  for (const each of CHAPTERS) {
    test(each.name, async (tab) => {
      // The other browsers do the longer checks on one chapter.
      const isThorough = isChromium || each.name.startsWith("07");
      await tab.open(each.page);
      const loaded = await tab.texts("script[src*='static/'][src*='-']:not([defer])");
      assert.deepEqual(loaded, [], "the engine and the editor load when they are needed");
      if (isChromium) await opensOnALiveFigure(tab, each);

      const { failure, found } = await tab.computed();
      assert.equal(failure, null);
      assertSame(JSON.stringify(found), JSON.stringify(stored(each)), "the engine's run");
      if (isChromium) await aCellChangesOnlyWithItsInputs(tab, each);
      if (isThorough) await fullScreenEnlargesEachFigureAndComesBack(tab, each);
      if (browser === "webkit") return;

      if (isChromium) await eachSliderWorksAtBothEnds(tab, each);
      await takesOtherValuesFromItsAddress(tab, each);
      if (isThorough) await eachHandleAndPlayerMoves(tab, each);
      if (mayRerun(each)) await agreesWithCargoRerunUntilReset(tab, each);
      if (!isThorough || !each.exercise) return;
      assert.match(await tab.run(answerOf(each)), /^✓ Right/);
      await tab.showsYours();
    });
  }

  if (!isChromium) return;

  test("the book shows little code, and its sliders are in view with their figures", async () => {
    const total = (/** @type {"audit" | "height"} */ part) =>
      layouts.reduce((sum, it) => sum + it[part], 0);
    const share = total("audit") / total("height");
    const sliders = layouts.flatMap((it) => it.sliders);
    const inView = sliders.filter(Boolean).length;
    assert.ok(share <= 0.12, `code and checks take ${share} of the height`);
    assert.ok(inView >= 0.9 * sliders.length, `${inView} of ${sliders.length} sliders are in view`);
  });
});
