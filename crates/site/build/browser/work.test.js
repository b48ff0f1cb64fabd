// The reader's work: keeping it, handing it in, and a teacher's view of it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { answerOf, chapterNumbered } from "./book.js";
import { homeOf, inBrowsers, MARKUP } from "./reader.js";
import { newTab } from "./tab.js";

/** @typedef {import("./reader.js").Tab} Tab */

const first = chapterNumbered("01");
const ANSWER = answerOf(first);
const KEY = `deltalab:${first.name}`;
/** Release 0.1.0 saved this file, and stored the same. Every later edition must open it. */
const VERSION_1 = readFileSync(new URL("work-version-1.json", import.meta.url), "utf8");
const OLD = JSON.parse(VERSION_1);
const FIRST = ".problems li:first-child";

/** The seed and the answers that show. @param {Tab} tab */
async function answers(tab) {
  await tab.faults();
  return tab.evaluate(() =>
    all(".problems input, [name=problem_seed]").map((it) => Reflect.get(it, "value")),
  );
}
const storedWork = (/** @type {Tab} */ tab) =>
  tab.evaluate((key) => localStorage.getItem(key), KEY);
/** @type {(tab: Tab, text: string) => Promise<unknown>} */
const store = (tab, text) =>
  tab.evaluate((key, text) => localStorage.setItem(key, text), KEY, text).then(() => tab.reload());

inBrowsers(["chromium", "firefox", "webkit"], (test, browser) => {
  const page = homeOf(browser) + first.page;

  test("work of version 1 opens whole, and that of a later version is left alone", async (tab) => {
    await tab.open(first.page);
    await store(tab, VERSION_1);
    assert.equal(await tab.code(), OLD.code);
    assert.equal((await answers(tab)).at(-1), "12");
    for (const [key, answer] of Object.entries(OLD.answers)) {
      const [seed, number] = key.split(":").map(Number);
      await tab.set({ problem_seed: seed });
      assert.equal((await answers(tab))[number - 1], answer, key);
    }
    const later = JSON.stringify({ ...OLD, version: 2 });
    await store(tab, later);
    await tab.write(ANSWER);
    assert.match((await tab.texts(".unstored"))[0], /left as it is/);
    assert.equal(await storedWork(tab), later);
  });

  test("a teacher sees each student's work, judged afresh, and nothing mixes", async (tab) => {
    await tab.open(first.page);
    await tab.set({ problem_seed: "007" });
    await tab.fill(`${FIRST} input`, "123456");
    await tab.fill(".work .name", MARKUP);
    assert.match(await tab.run("fn one_trial(w, i, t, eta) { w }"), /Not yet/);
    const [wording] = await tab.texts(`${FIRST} p`);
    const [, file] = await tab.saved(".stage .keep");
    const [, link] = await tab.saved(".stage .share");
    assert.equal(link.split("#")[0], page);

    const teachers = { ...OLD, code: "// the teacher's", answers: { "3:2": "5" }, seed: "3" };
    await store(tab, JSON.stringify(teachers));
    await tab.goto(page);
    const [own, ownAnswers] = [await storedWork(tab), await answers(tab)];
    await tab.upload(".work [type=file]", [
      ["a.json", VERSION_1],
      ["b.json", file],
      ["c.json", "{"],
    ]);
    await tab.waitForFunction(
      () =>
        one(".feedback").textContent.startsWith("✓") &&
        !one(".handed-in").textContent.includes("…"),
    );
    const [, a, b, c] = await tab.texts(".handed-in tr");
    assert.ok(a.startsWith(`a.json12✓ ✓ ${OLD.answers["12:1"]}✗ `), a);
    assert.ok(b.startsWith(`${MARKUP} (b.json)7✗ ✗ 123456–`), b);
    assert.match(c, /not work that the book has saved/);

    for (const look of [
      () => tab.press(".handed-in tr:nth-child(2) button"),
      () => tab.goto(link).then(() => tab.reload()),
    ]) {
      await look();
      await tab.waitForFunction(() =>
        [".feedback", ".problems output"].every((it) => one(it).textContent.startsWith("✗")),
      );
      assert.deepEqual((await answers(tab)).filter(Boolean), ["123456", "7"]);
      assert.deepEqual(await tab.texts(`${FIRST} p`), [wording]);
      await tab.write("// not the student's");
      assert.match(await tab.code(), /\{ w \}/);
      assert.equal(await storedWork(tab), own);
    }
    await tab.press(".guest-bar .leave");
    await tab.press(".exercise .undo");
    assert.deepEqual([await tab.code(), await answers(tab)], ["// the teacher's", ownAnswers]);
    assert.deepEqual(await tab.texts(".feedback:not(:empty), .problems output:not(:empty)"), []);

    // Taking a file as one's own replaces the work whole, and keeps what it replaces.
    await tab.upload(".work [type=file]", [["b.json", file]]);
    await tab.press(".guest-bar .take");
    const taken = JSON.parse(`${await storedWork(tab)}`);
    assert.deepEqual(taken.answers, { "7:1": "123456" });
    assert.deepEqual(JSON.parse(taken.earlier.at(-1)), JSON.parse(`${own}`));
  });

  test("the seed and the code outlive Reset and a reload", async (tab) => {
    await tab.open(`${first.page}?problem_seed=12&overlap=0.5`);
    await tab.write(ANSWER);
    await tab.press(".live-bar .reset");
    await tab.press(".exercise .reset");
    await tab.goto(page);
    assert.equal((await answers(tab)).at(-1), "12");
    assert.notEqual(await tab.code(), ANSWER);
    await tab.press(".exercise .undo");
    assert.equal(await tab.code(), ANSWER);
  });

  if (browser === "webkit") return;

  test("a second tab loses nothing of the first's", async (tab) => {
    await tab.open(first.page);
    const other = await newTab(tab.browser());
    await other.goto(page);
    await other.write("// other");
    await other.fill(`${FIRST} input`, "4");
    await other.close();
    await tab.waitForFunction(() => book.state.own.answers["1:1"]);
    assert.equal(await tab.code(), "// other");
    await tab.write("// first");
    const { code: now, earlier, answers } = JSON.parse(`${await storedWork(tab)}`);
    assert.deepEqual([now, JSON.parse(earlier[0]).code], ["// first", "// other"]);
    assert.deepEqual(answers, { "1:1": "4" });
  });
});
