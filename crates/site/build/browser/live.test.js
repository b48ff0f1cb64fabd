// Fields, grids and the address: what the page then shows must be what `cargo rerun --set` gives.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { chapterNumbered, projectFile, SITE } from "./book.js";
import { inBrowsers, MARKUP, rerun } from "./reader.js";

/** A module whose `step` never returns: (func $begin) (func $step (loop br 0)) (memory 1). */
const ENDLESS = [
  ...[0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 3, 2, 0, 0, 5, 3, 1, 0, 1, 7, 25, 3],
  ...Buffer.from("\x06memory\x02\x00\x05begin\x00\x00\x04step\x00\x01"),
  ...[10, 12, 2, 2, 0, 11, 7, 0, 3, 64, 12, 0, 11, 11],
];
const [two, seven] = ["02", "07"].map(chapterNumbered);
const SMALLER = { r: "5,-1.5;-1.5,10", u: "1,2", variance: "7" };

inBrowsers(["chromium", "firefox"], (test) => {
  test("edits by keyboard reach the outputs, the address and a saved figure", async (tab) => {
    await tab.open(seven.page);
    await tab.press('[aria-label="Fewer features"]');
    await tab.retype("r, row 1, column 2", "-1.5");
    await tab.retype("variance", "7");
    await tab.assertShows(await rerun(seven, SMALLER));
    await tab.addressBecomes("?variance=7&u=1,2&r=5,-1.5;-1.5,10");
    const [, file] = await tab.saved("#bakker-1 a[download]");
    assert.match(file, /^<svg [^\n]*id="bakker-1".*Drawn with .*variance = 7.*<\/svg>\n$/s);
    const [, csv] = await tab.saved("#bakker-1 [data-type='text/csv']");
    // The lesser eigenvalue of R is 7.5 − √8.5.
    assert.match(csv, /,4\.58452405/);
    await tab.fill("#bakker-1 .width", "120");
    const [name, print] = await tab.saved("#bakker-1 .for-print");
    assert.equal(name, "bakker-1-120mm.svg");
    assert.match(print, /^<svg [^\n]*width="120mm".*variance=7/s);
    assert.match((await tab.texts(".live-bar .names"))[0], /^The new feature's mean square/);

    await tab.press("#parameter-variance [type=range]", "ArrowRight");
    assert.ok(Number(await tab.$eval("input[name=variance]", (input) => input.value)) > 7);
  });

  test("the notebook and an unchanged figure are saved as they are", async (tab) => {
    await tab.open(seven.page);
    const notebook = [seven.name, projectFile(`notebooks/${seven.name}`)];
    assert.deepEqual(await tab.saved("footer a[download]"), notebook);
    const figure = ["bakker-1.svg", projectFile("figures/bakker-1.svg")];
    assert.deepEqual(await tab.saved("#bakker-1 a[download]"), figure);
  });

  test("a sentence stays with its cause, and other figures go on", async (tab) => {
    await tab.open(`${seven.page}?variance=7`);
    for (const [field, text, sentence] of /** @type {const} */ ([
      ["variance", MARKUP, /must be a number such as 0.5, not “<img src=x/],
      ["variance", "1e99", /must be at most/],
      ["variance", "0.5", /raise σ²/],
      ["u, entry 2", "0,5", /Entry 2 must be a number/],
    ])) {
      await tab.fill(`[aria-label="${field}"]`, text);
      assert.match((await tab.faults())[field.split(",")[0]], sentence);
      assert.ok(await tab.$(".stale #bakker-1"));
    }
    await tab.fill("[name=rho]", "0.3");
    assert.deepEqual(Object.keys(await tab.faults()), ["u"]);
    await tab.set({ problem_seed: 2 });
    assert.ok(await tab.$(".stale #growing-correlation"));
    assert.ok(await tab.$(".outputs:not(.stale) .problems"));
    await tab.retype("u, entry 2", "2");
    await tab.retype("variance", "7");
    await tab.assertShows(await rerun(seven, { variance: "7", rho: "0.3", problem_seed: "2" }));
  });

  const bad = new URLSearchParams({
    r: "1,2;3,4",
    u: Array(13).fill(1).join(),
    variance: "",
    [MARKUP]: "1",
  });
  test("a bad address is explained", async (tab) => {
    await tab.open(`${seven.page}?${bad}`);
    const { r, u, variance } = await tab.faults();
    assert.match(r, /Row 2, column 1 must equal row 1, column 2/);
    assert.match(u, /at most 12 entries/);
    assert.match(variance, /needs a number/);
    assert.match((await tab.texts("#notice"))[0], /sets “<img .* only variance, u, r/);
  });

  test("after Back, the address and the page agree", async (tab) => {
    await tab.open(seven.page);
    await tab.set({ variance: 7 });
    await tab.addressBecomes("?variance=7");
    await tab.press("#Interlacing .own");
    await tab.set({ variance: 9 });
    await tab.addressBecomes("?variance=9");
    await tab.evaluate(() => history.back());
    await tab.waitForFunction(() => book.state.values.variance === "7");
    await tab.assertShows(await rerun(seven, { variance: "7" }));
  });

  test("an endless cell is stopped, or replaced by a newer edit", async (tab) => {
    await tab.open(seven.page);
    await tab.evaluate((bytes) => {
      book.compiled.engine = WebAssembly.compile(new Uint8Array(bytes));
    }, ENDLESS);
    await tab.retype("variance", "8");
    await tab.press(".live-bar .stop");
    assert.match((await tab.faults()).variance, /You stopped/);
    await tab.retype("variance", "9");
    await tab.evaluate(() => delete book.compiled.engine);
    await tab.retype("variance", "7");
    await tab.assertShows(await rerun(seven, { variance: "7" }));
  });

  test("a paste is read as the commands would read it, or refused", async (tab) => {
    await tab.open(two.page);
    for (const [text, rows] of [
      ["0,5\t1,5\n2,5\t0,25", "0.5,1.5;2.5,0.25"],
      ["1;0;1\n0;1;1", "1,0,1;0,1,1"],
      ["[[1.  0.5]\n [0.5 2. ]]", "1,0.5;0.5,2"],
      ["[1 2; 3 4]", "1,2;3,4"],
      ["1\t0.6\t0\r\n0\t0.8\t0\r\n", "1,0.6,0;0,0.8,0"],
    ]) {
      assert.equal(await tab.paste("keys", text), rows);
    }
    for (const text of ["0,5\n1,5\n0,25", "1\n\n2\n3", "0,5", "1\t2\t\n3\t4\t5"]) {
      assert.equal(await tab.paste("keys", text), "1,0.6,0;0,0.8,0", text);
      assert.match((await tab.faults()).keys, /The paste was not taken/);
    }
  });

  test("a smaller R shrinks U", async (tab) => {
    await tab.open(`${seven.page}?variance=7`);
    assert.equal(await tab.paste("r", SMALLER.r), SMALLER.r);
    await tab.assertShows(await rerun(seven, SMALLER));
  });

  test("a short paste cuts nothing from another grid, and rounding is forgiven", async (tab) => {
    await tab.open(two.page);
    await tab.paste("probe", "1\t0");
    await tab.paste("targets", "1\t0\n0\t1");
    assert.equal((await tab.changed()).keys, undefined);
    await tab.paste("c", "1\t0.3\n0.30000000000000004\t1");
    assert.equal((await tab.faults()).c, undefined);
  });

  test("search finds an equation, a claim and other authors' words", async (tab) => {
    await tab.open("search.html?q=S7");
    assert.match(await tab.$eval("#results a", (link) => link.href), /02-pattern-basis.html#S7$/);
    /** @param {string} words */
    const find = async (words) => {
      await tab.fill("main input", words);
      return (await tab.$$eval("#results a", (links) => links.map(({ href }) => href))).join(" ");
    };
    const ledger = readFileSync(join(SITE, "docs/ledger.html"), "utf8");
    for (const [, id] of ledger.matchAll(/ id="((?:stone|bakker|book)\.\w+)"/g)) {
      assert.ok((await find(id)).split(" ")[0].endsWith(`ledger.html#${id}`), id);
    }
    assert.equal(await find('"pseudo-inverse"'), await find("pseudo-inverse"));
    const spaced = (await find('"least squares"')).split(" ")[0];
    assert.ok(spaced && (await find("least-squares")).includes(spaced));
    assert.match(await find("equation 17"), /07-adding-a-feature.html#B17/);
    assert.equal(await find("pseudoinverse"), await find("pseudo-inverse"));
    for (const word of ["NLMS", "epoch", "Wiener solution", "misadjustment"])
      assert.match(await find(word), /glossary.html#/);
    assert.equal(await find(MARKUP), "");
  });

  test("the ledger is filtered, and keeps the claim that the address names", async (tab) => {
    await tab.open("docs/ledger.html?paper=bakker#stone.eq4");
    await tab.select("[name=verdict]", "erratum");
    await tab.addressBecomes("?paper=bakker&verdict=erratum");
    const ids = (/** @type {string} */ selector) =>
      tab.$$eval(selector, (found) => found.map(({ id }) => id));
    const shown = await ids(".claim:not([hidden])");
    assert.ok(shown.includes("bakker.only_when"));
    assert.deepEqual(shown, await ids('.claim[id^="bakker."][data-verdict="erratum"]'));
    await tab.goto(`${tab.url()}#stone.eq4`);
    await tab.waitForSelector('[id="stone.eq4"]:not([hidden]) details[open]');
  });
});
