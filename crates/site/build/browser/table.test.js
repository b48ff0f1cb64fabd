// Chapter 8 does what `deltalab diagnose` does, on each kind of file that a browser can read.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { gzipSync } from "node:zlib";
import { chapterNumbered, ROOT } from "./book.js";
import { inBrowsers, MARKUP, scratch } from "./reader.js";

/** @typedef {import("./reader.js").Tab} Tab */

const { page } = chapterNumbered("08");

const BUILD = "build --profile=reproduce --package=deltalab --no-default-features --features=light";
// These tables are tiny, so optimising would only lengthen the build.
const QUICK = ["table", "diagnose", "numerics", "simulate", "statlearn"].map(
  (name) => `--config=profile.reproduce.package.deltalab-${name}.opt-level=0`,
);
// Reading a damaged workbook recovers from a panic.
const UNWIND = '--config=profile.reproduce.panic="unwind"';
execFileSync(process.env.CARGO ?? "cargo", [...BUILD.split(" "), ...QUICK, UNWIND], { cwd: ROOT });
copyFileSync(join(ROOT, "target/reproduce/deltalab"), join(scratch, "deltalab"));

const BODY = "1.5,2,8\n2,1,7\n3,5,22\n4,3,17\n6,4,24\n5,7,30\n";
const PLAIN = `a,b,c\n${BODY}`;
const LEVELS = "dose,x,y\nNone,1,2\nLow,2,5\nHigh,3,9\nNone,4,4\nLow,5,9\nHigh,7,12\nLow,1,3\n";
const SERIES = "y\n5\n11\n16\n23\n36\n58\n29\n20\n10\n8\n3\n";

/**
 * Each file's name and contents, the command's flags with the file's true names, and what the reader chooses.
 * @type {[string, string, string, Values?][]}
 */
const READ = [
  ["plain.csv", PLAIN, "--target c"],
  ["excel.csv", `\ufeff${PLAIN.replaceAll("\n", "\r\n")}`, "--target c"],
  ["european.csv", PLAIN.replaceAll(",", ";").replace(".", ","), "--target c"],
  ["tabs.tsv", PLAIN.replaceAll(",", "\t"), "--target c"],
  ["pipes.txt", PLAIN.replaceAll(",", " | "), "--target c"],
  ["spaces.dat", PLAIN.replaceAll(",", "   ").replace("1.5", "1.5D+00"), "--target c"],
  ["titled.csv", `Field notes\n\n# by day\n${PLAIN}\n\n`, "--target c"],
  ["no header.csv", BODY, "--target 3"],
  ["numbered.csv", `2019,2020,2021\n${BODY}`, "--target 2021 --header", { header: "yes" }],
  ["years.csv", "country,2019,2020\nA,1,2\nB,2,5\nC,4,7\nD,3,8\n", "--target 2020"],
  ["r.txt", '"a" "b"\n"1" 1 2\n"2" 2 5\n"3" 4 7\n"4" 3 8\n', "--target b"],
  ["numpy.txt", `# ${PLAIN.replaceAll(",", " ")}`, "--target c"],
  [
    "umsatz.csv",
    "Umsatz\n10,00\n9,84\n11,25\n10,50\n9,10\n12,75\n",
    "--target Umsatz --lags 1",
    { lags: "1" },
  ],
  [
    "-it's $HOME.csv",
    `"Price, USD",it's,${MARKUP}\n${BODY}`,
    "--target 'Price, USD'",
    { target: '"Price, USD"' },
  ],
  ["pandas.csv", ",a,b\n0,1,2\n1,2,5\n2,4,9\n3,3,8\n4,7,13\n", "--target b"],
  ["levels.csv", LEVELS, "--target y --encode", { categories: "true" }],
  ["classes.csv", LEVELS, "--target dose --encode", { categories: "true", target: "dose" }],
  ["series.csv", SERIES, "--target y --lags 2", { lags: "2" }],
  ["gap.csv", "x,y\n1,1\n0,2\n1,3\n,\n0,5\n1,6\n0,7\n", "--target y --lags 1", { lags: "1" }],
  [
    "missing.csv",
    `${PLAIN}7,NA,3\n8,2,-999\n`,
    "--target c --missing=NA,-999",
    { missing: "NA,-999" },
  ],
  ["scaled.csv", PLAIN, "--target c --scale standardize", { scale: "standardize" }],
  ["no bias.csv", PLAIN, "--target c --no-bias", { bias: "false" }],
];
/** @type {[string, string | Buffer][]} */
const REFUSED = [
  ["latin.csv", Buffer.from(`é${PLAIN}`, "latin1")],
  ["wide.csv", Buffer.from(`\ufeff${PLAIN}`, "utf16le")],
  ["packed.csv.gz", gzipSync(PLAIN)],
  ["ragged.csv", `${PLAIN}1,2,3,4\n`],
  ["empty.csv", ""],
  ["damaged.xlsx", "PK\x03\x04 and no more"],
];
const WORKBOOKS = ["cli", "table"].flatMap((crate) => {
  const folder = join(ROOT, "crates", crate, "tests");
  const paths = readdirSync(folder, { recursive: true }).map((path) => join(folder, `${path}`));
  return paths.filter((path) => /\.(xlsx?|xlsb|ods)$/.test(path));
});

/** @param {string} line */
function run(line) {
  const env = { ...process.env, PATH: scratch + delimiter + process.env.PATH };
  return spawnSync("sh", ["-c", line], { cwd: scratch, env, encoding: "utf8" });
}

/** @type {(tab: Tab, name: string, contents: string | Buffer) => ReturnType<Tab["faults"]>} */
async function give(tab, name, contents) {
  writeFileSync(join(scratch, name), contents);
  await tab.upload(".own-table input", [[name, contents]]);
  return tab.faults();
}

/** @type {(tab: Tab, name: string, value: string) => ReturnType<Tab["faults"]>} */
async function choose(tab, name, value) {
  if (["target", "features"].includes(name))
    await tab.press(`[name=${name}][value='${value}']`, "Space");
  else await tab.fill(`[name=${name}]`, value);
  return tab.faults();
}

/** @param {Tab} tab */
const command = async (tab) => (await tab.texts("[data-table] pre")).join();
/** @param {string} text */
const squeezed = (text) => text.replace(/\s+/g, "");

/** Finds on the page all that this command says, and the page's own must say the same. @type {(tab: Tab, truth?: string) => Promise<void>} */
async function assertAgrees(tab, truth) {
  assert.deepEqual(await tab.faults(), {});
  const line = await command(tab);
  const own = run(`${line} --json`);
  const { stdout, stderr, status } = truth ? run(`${truth} --json`) : own;
  assert.equal(status, 0, `${line}: ${stderr}`);
  const { recommendation, answers } = JSON.parse(stdout);
  assert.deepEqual(JSON.parse(own.stdout).answers, answers, line);
  const notes = [...stderr.matchAll(/^note: (?!.*--)(.*)/gm)].map((note) => note[1]);
  const shown = (await tab.texts(".outputs")).join();
  for (const sentence of [recommendation, ...Object.values(answers), ...notes]) {
    // Where the command names a flag, the page has words.
    if (/ --[a-z]/.test(sentence)) continue;
    assert.ok(squeezed(shown).includes(squeezed(sentence)), `${line}: the page lacks ${sentence}`);
  }
  assert.doesNotMatch(shown.replace(line, ""), / --[a-z]/);
}

inBrowsers(["chromium"], (test) => {
  test("the page and its command agree on text files", async (tab) => {
    await tab.open(page);
    for (const [name, contents, flags, choices = {}] of READ) {
      await give(tab, name, contents);
      for (const [control, value] of Object.entries(choices)) await choose(tab, control, value);
      await assertAgrees(tab, `deltalab diagnose "./${name.replace("$", "\\$")}" ${flags}`);
      assert.ok((await command(tab)).includes(name.slice(-8)), name);
      assert.equal(await tab.evaluate(() => location.search), "");
    }
  });

  test("they agree on each sheet of each workbook", async (tab) => {
    await tab.open(page);
    let read = 0;
    for (const path of WORKBOOKS) {
      await give(tab, basename(path), readFileSync(path));
      for (const sheet of (await tab.texts("[name=sheet] option")).slice(1)) {
        const [fault] = Object.values(await choose(tab, "sheet", sheet));
        if (await tab.$(".stale + .save")) {
          const [target = "1"] = await tab.$$eval("input[name=target]:checked", (found) =>
            found.map((it) => it.value),
          );
          const args = ["diagnose", path, `--sheet=${sheet}`, `--target=${target}`];
          assert.equal(spawnSync(join(scratch, "deltalab"), args).status, 2, `${path}: ${fault}`);
        } else if (!fault) {
          await assertAgrees(tab);
          read++;
        }
      }
    }
    assert.ok(read >= 3, `only ${read} sheets were read`);
  });

  test("they refuse the same files, and another table's advice is marked and never saved", async (tab) => {
    await tab.open(page);
    await give(tab, "plain.csv", PLAIN);
    for (const [name, contents] of REFUSED) {
      const { path } = await give(tab, name, contents);
      const { stderr } = run(`deltalab diagnose ${name} --target a`);
      assert.ok(path && stderr.includes(path), `${name}: ${path} against ${stderr}`);
      assert.ok(await tab.$(".stale + .save"), name);
    }
    await tab.press(".save");
    await tab.waitForFunction(() => /damaged|workbook/.test(one(".save + .saving").textContent));
    assert.match((await give(tab, "large.csv", PLAIN.repeat(50_000))).path, /at most 2 MB/);
  });

  test("a refusal names its control, and a feature goes with one click", async (tab) => {
    await tab.open(page);
    assert.match((await give(tab, "series.csv", SERIES)).lags, /“Lags”/);
    await give(tab, "levels.csv", LEVELS);
    assert.match((await choose(tab, "target", "dose")).categories, /“Categories”/);
    await give(tab, "levels.csv", LEVELS);
    await choose(tab, "categories", "true");
    await choose(tab, "features", "x");
    await choose(tab, "features", "x");
    await choose(tab, "categories", "false");
    await assertAgrees(tab, "deltalab diagnose levels.csv --target y --features x");
    const several = join(ROOT, "crates/table/tests/files/several.xlsx");
    assert.match((await give(tab, "several.xlsx", readFileSync(several))).sheet, /“Sheet”/);

    const names = Array.from({ length: 24 }, (_, k) => `${"long name ".repeat(10)}${k}`);
    const rows = Array.from({ length: 60 }, (_, n) =>
      names.map((_, k) => Math.sin((n + 1) * (k + 1) ** 2)),
    );
    await give(tab, "long.csv", [names, ...rows].join("\n"));
    await tab.press("input[name=features]", "Space");
    await assertAgrees(tab);
    assert.equal(JSON.parse(run(`${await command(tab)} --json`).stdout).features.length, 22);
  });
});

inBrowsers(["chromium", "firefox"], (test) => {
  test("a pasted table is called so, and Reset and Back leave none of it", async (tab) => {
    await tab.open(page);
    const boxes = () =>
      tab.$$eval(".columns input", (all) => all.map((it) => it.value + it.checked));
    const start = await boxes();
    await tab.fill(".own-table textarea", SERIES);
    await choose(tab, "lags", "2");
    await tab.fill(".own-table textarea", PLAIN);
    writeFileSync(join(scratch, "table.csv"), PLAIN);
    await assertAgrees(tab, "deltalab diagnose table.csv --target c");
    const [, report] = await tab.saved(".save");
    assert.ok(report.includes("pasted text") && !report.includes("penguins"));
    await tab.set({ seed: 2 });
    await tab.waitForFunction(() => location.search === "?seed=2");

    await tab.goto(new URL("index.html", tab.url()).href);
    await tab.evaluate(() => history.back());
    await tab.waitForSelector(".own-table textarea");
    await tab.faults();
    const isPasted = await tab.$eval(".own-table textarea", (area) => Boolean(area.value));
    assert.equal((await command(tab)).includes("table.csv"), isPasted);

    await tab.press(".live-bar .reset");
    await tab.faults();
    assert.deepEqual(await boxes(), start);
    assert.match(await command(tab), /penguins\.csv/);
  });
});
