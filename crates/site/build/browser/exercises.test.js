// Writing in the page: the editor, its feedback and the problems.

import assert from "node:assert/strict";
import { answerOf, chapterNumbered } from "./book.js";
import { inBrowsers, MARKUP, PHONE } from "./reader.js";

const first = chapterNumbered("01");
const ANSWER = answerOf(first);

inBrowsers(["chromium", "firefox"], (test, browser) => {
  test("a mistake is marked, and a wrong rule is drawn", async (tab) => {
    await tab.open(first.page);
    const inRust = await tab.run(ANSWER.replace("let ", "let mut "));
    assert.match(inRust, /Not yet.*line 2. Leave out `mut`/);
    assert.match((await tab.texts(".cm-lintRange-error")).join(""), /^let mut delta/);
    const uphill = await tab.run(ANSWER.replace("t - w * i", "w * i - t"));
    assert.match(uphill, /Not yet. For w = .*uphill/);
    await tab.showsYours();
    await tab.keyboard.press("Tab");
    assert.ok(await tab.$(".exercise .run:focus"), "Tab leaves the editor");
  });

  test("runaway code is stopped, and what is printed stays text", async (tab) => {
    await tab.open(first.page);
    for (const [body, sentence] of /** @type {const} */ ([
      ["loop {}", /300,000 steps/],
      ["one_trial(w, i, t, eta)", /24 calls within calls/],
      ["zeros(100000, 100000)", /at most 10,000 entries/],
      ["let a = []; a.pad(9000, zeros(100, 100)); w", /too much memory/],
      [`print("${MARKUP}"); throw "${MARKUP}"`, /<img src=x.*<img src=x/],
    ])) {
      assert.match(await tab.run(`fn one_trial(w, i, t, eta) { ${body} }`), sentence);
    }
    assert.match(await tab.run(ANSWER), /^✓ Right/);
    await tab.evaluate(() => {
      const wait = window.setTimeout.bind(window);
      /** @type {(work: TimerHandler, ms: number) => number} */
      const hurried = (work, ms) => wait(work, ms === 10_000 ? 0 : ms);
      Object.assign(window, { setTimeout: hurried });
    });
    assert.match(await tab.run(ANSWER), /stopped after 10 seconds/);
  });

  test("a verdict does not outlast its code", async (tab) => {
    await tab.open(first.page);
    for (const alter of [() => tab.write(`${ANSWER} `), () => tab.press(".exercise .reset")]) {
      assert.match(await tab.run(ANSWER), /^✓ Right/);
      await tab.showsYours();
      await alter();
      assert.deepEqual(await tab.texts(".feedback"), [""]);
      assert.ok(await tab.$(".exercise .stale figure"));
    }
  });

  test("a problem is checked, and a seed gives other numbers", async (tab) => {
    await tab.open(first.page);
    const before = await tab.texts(".problems li > p");
    await tab.set({ problem_seed: 7 });
    assert.notDeepEqual(await tab.texts(".problems li > p"), before);
    /** @param {string} answer */
    const verdict = async (answer) => {
      await tab.$eval(".problems input", (input) => input.select());
      await tab.type(".problems input", `${answer}\n`);
      await tab.waitForSelector(".problems output:not(:empty)");
      return (await tab.texts(".problems output"))[0];
    };
    assert.match(await verdict("123456"), /Not yet/);
    // The first problem is one trial, which is solved here from the numbers in its text.
    const [text] = await tab.texts(".problems li > p");
    const [w1, w2, i1, i2, t, eta] = (text.replaceAll("−", "-").match(/-?\d+(\.\d+)?/g) ?? []).map(
      Number,
    );
    assert.match(await verdict((w1 + eta * (t - w1 * i1 - w2 * i2) * i1).toPrecision(3)), /Right/);
  });

  if (browser !== "chromium") return;

  test("on a phone that stores nothing, the exercise works and says so", async (tab) => {
    await tab.setViewport(PHONE);
    await tab.evaluateOnNewDocument(() => {
      Storage.prototype.setItem = () => {
        throw new DOMException("", "QuotaExceededError");
      };
    });
    await tab.open(first.page);
    await tab.code();
    await tab.tap(".cm-line:nth-child(2)");
    await tab.keyboard.type("w + eta * (t - w * i) * i.transpose()");
    await tab.tap(".exercise .run");
    await tab.waitForFunction(() => one(".feedback").textContent.includes("Right"));
    assert.match((await tab.texts(".unstored"))[0], /will not store your work/);
  });
});
