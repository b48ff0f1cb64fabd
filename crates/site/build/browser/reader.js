// What the tests share: browsers to declare them in, and the outputs that a page should show.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { after, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { projectFile, ROOT, SITE, start } from "./book.js";
import { newTab } from "./tab.js";

/** @typedef {Awaited<ReturnType<typeof newTab>>} Tab */

export const MARKUP = "<img src=x onerror=alert(1)>";
export const PHONE = { width: 390, height: 800, isMobile: true, hasTouch: true };

export const scratch = mkdtempSync(join(tmpdir(), "deltalab-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

const TYPES = new Map([
  [".html", "text/html"],
  [".css", "text/css"],
  [".js", "text/javascript"],
  [".svg", "image/svg+xml"],
]);
const server = createServer(async (request, response) => {
  const path = join(SITE, new URL(request.url ?? "", "http://localhost").pathname);
  const body = await readFile(path).catch(() => undefined);
  const type = TYPES.get(extname(path)) ?? "application/octet-stream";
  response.writeHead(body ? 200 : 404, { "content-type": type }).end(body);
});
await once(server.listen(0, "127.0.0.1").unref(), "listening");
const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
/** Chromium reads the site from a folder, and the others from a server. @param {string} browser */
export const homeOf = (browser) =>
  browser === "chromium" ? `${pathToFileURL(SITE)}/` : `http://127.0.0.1:${port}/`;
const WANTED = process.env.DELTALAB_BROWSERS?.split(",") ?? ["chromium"];

/**
 * Uses a new tab, and also fails on a script's error, a dialog or a stray request.
 * @type {(browser: import("puppeteer-core").Browser, name: string, use: (tab: Tab) => Promise<void>) => Promise<void>}
 */
async function watched(browser, name, use) {
  const tab = await newTab(browser, homeOf(name));
  const ours = [homeOf(name), `${pathToFileURL(scratch)}`, "data:", "blob:"];
  /** @type {string[]} */
  const mishaps = [];
  tab.on("pageerror", (error) => {
    // Firefox says this if it draws a page while a formula has only half arrived.
    if (!`${error}`.includes("Incorrect number of children")) mishaps.push(`${error}`);
  });
  tab.on("dialog", (dialog) => dialog.dismiss().then(() => mishaps.push("a dialog")));
  tab.on("request", (request) => {
    const isOurs = ours.some((it) => request.url().startsWith(it));
    if (!isOurs || request.method() !== "GET") mishaps.push(request.url());
  });
  try {
    await use(tab);
    assert.deepEqual(mishaps, []);
  } finally {
    await tab.evaluate(() => localStorage.clear()).catch(() => {});
    await tab.close();
  }
}

/**
 * Declares tests in those of these browsers that are wanted.
 * @param {import("./book.js").BrowserName[]} names
 * @param {(test: (title: string, use: (tab: Tab) => Promise<void>) => void, name: string) => void} declare
 */
export function inBrowsers(names, declare) {
  for (const name of names.filter((it) => WANTED.includes(it))) {
    describe(name, () => {
      /** @type {import("puppeteer-core").Browser} */
      let browser;
      before(async () => {
        browser = await start(name);
      });
      after(() => browser.close());
      declare((title, use) => test(`${name}: ${title}`, () => watched(browser, name, use)), name);
    });
  }
}

/**
 * The outputs that a notebook's file holds for the cells that the engine runs.
 * @param {Chapter} chapter
 * @returns {Output[][]}
 */
export function stored({ name, cells }, folder = join(ROOT, "notebooks")) {
  const notebook = JSON.parse(readFileSync(join(folder, name), "utf8"));
  /** @type {(output: {name: string, text: string[], data?: Record<string, string[]>}) => Output} */
  const read = ({ name, text, data }) => {
    const type = data ? (data["text/html"] ? "text/html" : "text/plain") : name;
    return [type, (data?.[type] ?? text).join("")];
  };
  return cells.map((cell) => notebook.cells[cell].outputs.map(read));
}

/** Polars takes minutes to build, so only the slow check reruns a chapter that uses it. @param {Chapter} chapter */
export const mayRerun = ({ name }) =>
  WANTED.includes("webkit") || !projectFile(`notebooks/${name}`).includes("polars::");

/** @type {Map<string, Output[][]>} */
const reruns = new Map();

/**
 * The outputs of `cargo rerun --set`, which runs once for all browsers.
 * @param {Chapter} chapter
 * @param {Record<string, string>} values
 */
export async function rerun(chapter, values) {
  const settings = Object.entries(values).map(([name, value]) => `--set=${name}=${value}`);
  const key = [chapter.name, ...settings].join();
  if (!reruns.has(key)) {
    const args = ["rerun", chapter.name, "--force", "--out", scratch, ...settings];
    await promisify(execFile)(process.env.CARGO ?? "cargo", args, { cwd: ROOT });
    reruns.set(key, stored(chapter, scratch));
  }
  return reruns.get(key) ?? [];
}
