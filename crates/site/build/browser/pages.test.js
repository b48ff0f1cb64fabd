// Every page of the site, on a phone and at a desk, and with scripts off.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, extname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { CHAPTERS, chapterNumbered, SITE } from "./book.js";
import { homeOf, inBrowsers, scratch } from "./reader.js";

/** Runs in the page at the width of a phone, and gives its faults. */
async function inspect() {
  await document.fonts.ready;
  const box = (/** @type {Element} */ element) => element.getBoundingClientRect();
  const faults = all(".stage:has(.outputs):has(.parameters)")
    .map((stage) => box(one(".parameters", stage)).top - box(one(".outputs", stage)).bottom)
    .filter((gap) => gap < 0 || gap >= 60)
    .map((gap) => `some controls lie ${gap} px under their figure`);
  for (const fold of all("details")) fold.setAttribute("open", "");
  await document.fonts.ready;
  const cells = /(ledger|equations).html/.test(location.pathname) ? all("main td") : [];
  if (cells.some((cell) => box(cell).right > innerWidth)) faults.push("a cell is off the screen");
  const copy = /** @type {HTMLElement} */ (document.body.cloneNode(true));
  const raw = [
    ...all("merror"),
    ...all("td code").filter((it) => it.textContent.includes("\\|")),
  ].map((it) => it.textContent);
  for (const part of all("pre, code, math, script", copy)) part.remove();
  raw.push(...(copy.textContent.match(/(\$|\\[a-zA-Z([]|\b[A-Z]_[A-Z]+\b).{0,30}/g) ?? []));
  faults.push(...raw.map((text) => `untypeset mathematics: ${text}`));
  for (const image of document.images) {
    await image.decode().catch(() => faults.push(`broken image: ${image.src.slice(0, 90)}`));
    if (!image.closest(".deltalab-figure")) continue;
    const holder = make("div", { innerHTML: atob(image.currentSrc.split(",")[1]) });
    const scale = image.width / box(one("svg", document.body.appendChild(holder))).width;
    const sizes = [...holder.querySelectorAll("text")].map((text) => {
      const { a = 0, b = 0 } = text.getScreenCTM() ?? {};
      return parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b) * scale;
    });
    holder.remove();
    // Subscripts may be smaller.
    const size = sizes.sort((a, b) => a - b)[sizes.length >> 2];
    if (size < 10) faults.push(`on a phone, ${image.alt} has text of ${size} px`);
  }
  return faults;
}

/** Runs in the page, and gives the faults that show with scripts off. */
function inspectUnscripted() {
  const shows = (/** @type {string} */ selector) =>
    [...document.querySelectorAll(selector)].some((it) => it.checkVisibility());
  return [
    shows("input, button, select") && "without scripts, there is a dead control",
    shows(".stage:not(:has(.values summary))") && "without scripts, a cell's parameters are hidden",
  ].filter(Boolean);
}

/** @type {(html: string, pattern: RegExp) => string[]} */
const attributes = (html, pattern) =>
  [...html.matchAll(pattern)].map((it) => it[1].replaceAll("&amp;", "&").replaceAll("&#39;", "'"));

/** The ids that a page has twice, and its broken links. `files` has each page's HTML. @param {Map<string, string>} files */
function* faultsInFiles(files) {
  const idsOf = (/** @type {string} */ html) => attributes(html, /<\w[^<>]* id="([^"]*)"/g);
  const ids = new Map([...files].map(([url, html]) => [url, idsOf(html)]));
  for (const [url, html] of files) {
    const twice = ids.get(url)?.filter((id, k, all) => all.indexOf(id) < k) ?? [];
    yield* twice.map((id) => `${url}: two elements are ${id}`);
    for (const link of attributes(html, /<\w[^<>]* (?:href|src)="([^"]*)"/g)) {
      const { protocol, pathname, hash } = new URL(link, url);
      const there = ids.get(`file://${pathname}`);
      const isThere = hash ? there?.includes(decodeURIComponent(hash.slice(1))) : there;
      if (protocol === "file:" && !isThere) yield `${url}: broken link: ${link}`;
    }
  }
}

/** @type {(tab: import("./reader.js").Tab, folder: string) => Promise<string[]>} */
async function faultsOf(tab, folder) {
  const files = new Map();
  for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" })) {
    const path = join(folder, name);
    files.set(`${pathToFileURL(path)}`, name.endsWith(".html") ? readFileSync(path, "utf8") : "");
  }
  const faults = [...faultsInFiles(files)];
  const note = (/** @type {unknown} */ fault) => faults.push(`${tab.url()}: ${fault}`);
  tab.on("console", (it) => it.type() === "error" && note(`console error: ${it.text()}`));

  const pages = [...files.keys()].filter((url) => url.endsWith(".html"));
  const texts = pages.filter((url) => !url.includes("/source/"));
  // Listings differ only in their text, so the one with the longest name stands for each language.
  const listings = pages.filter((url) => !texts.includes(url)).sort((a, b) => a.length - b.length);
  const samples = new Map(listings.map((url) => [extname(basename(url, ".html")), url]));
  for (const url of [...texts, ...samples.values()]) {
    for (const width of [360, 1280]) {
      await tab.setViewport({ width, height: 800, hasTouch: true });
      if (width === 360) (await tab.goto(url).then(() => tab.evaluate(inspect))).forEach(note);
      const excess = await tab.$eval("html", (it) => it.scrollWidth - it.clientWidth);
      if (excess > 0) note(`${excess} px wider than a screen of ${width} px`);
    }
  }
  await tab.setJavaScriptEnabled(false);
  for (const url of texts) {
    await tab.goto(url);
    (await tab.evaluate(inspectUnscripted)).forEach(note);
  }
  return faults.map((fault) => fault.replaceAll(`${pathToFileURL(folder)}/`, ""));
}

const SMALL = btoa(
  '<svg xmlns="http://www.w3.org/2000/svg" width="300"><text font-size="6">d</text></svg>',
);
const FAULTY = `<!doctype html><script>console.error("oops")</script><a href="gone.html">a</a>
<a href="#nowhere">b</a><p class="stage" style="width:2000px">$x^2$</p><img src="data:,"><button id="twice">c</button>
<figure class="deltalab-figure" id="twice"><img src="data:image/svg+xml;base64,${SMALL}"></figure>`;
const SIGNS = [
  "oops",
  "gone.html",
  "#nowhere",
  "untypeset",
  "broken image",
  "wider",
  "text of 6",
  "two elements",
  "dead",
  "hidden",
];

inBrowsers(["chromium"], (test) => {
  test("each fault is found in a page made to have it", async (tab) => {
    writeFileSync(join(scratch, "index.html"), FAULTY);
    const report = (await faultsOf(tab, scratch)).join("\n");
    for (const sign of SIGNS) assert.ok(report.includes(sign), `${sign}: ${report}`);
  });
  test("no page has any", async (tab) => {
    assert.deepEqual(await faultsOf(tab, SITE), []);
  });

  const seven = chapterNumbered("07");
  test("a link opens its fold, and one switch shows all the code", async (tab) => {
    await tab.open(`${seven.page}#bakker.eq17`);
    await tab.waitForSelector('[id="bakker.eq17"] details[open]');
    const hidden = () =>
      tab.$$eval(
        "main .highlight:not(.answer *)",
        (found) => found.filter((it) => !it.checkVisibility()).length,
      );
    assert.ok((await hidden()) > 10);
    await tab.click("header > nav .all-code");
    assert.equal(await hidden(), 0);
  });

  test("with scripts off, a fold still opens", async (tab) => {
    await tab.setJavaScriptEnabled(false);
    await tab.open(seven.page);
    for (const fold of [".figure > details.code", ".deltalab-check"]) {
      await tab.click(`${fold} > summary`, { offset: { x: 5, y: 8 } });
      assert.ok(await tab.$(`${fold}[open]`));
    }
  });
});

inBrowsers(["webkit"], (test) => {
  test("no equation is cut on a phone", async (tab) => {
    await tab.open("search.html");
    for (const { page } of CHAPTERS) {
      // The window cannot be made as narrow as a phone, but a frame can.
      const cut = await tab.evaluate(async (src) => {
        const frame = make("iframe", { src, width: "390" });
        await new Promise((onload) =>
          document.body.replaceChildren(Object.assign(frame, { onload })),
        );
        const page = /** @type {Document} */ (frame.contentDocument);
        await page.fonts.ready;
        const isCut = (/** @type {HTMLElement} */ math) => {
          const edges = [...math.children]
            .map((it) => it.getBoundingClientRect())
            .flatMap((it) => [it.left, it.right]);
          const [left, right] = [Math.min(...edges), Math.max(...edges)];
          const room = /** @type {Element} */ (math.parentElement).getBoundingClientRect();
          return left < room.left - 1 || (right - left <= room.width && right > room.right + 1);
        };
        return all("math[display=block]", page)
          .filter(isCut)
          .map((it) => it.textContent);
      }, homeOf("webkit") + page);
      assert.deepEqual(cut, [], page);
    }
  });
});
