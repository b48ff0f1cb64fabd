// What the tests and the benchmark share: the built site, browsers to open it in, and values to try.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { launch } from "puppeteer-core";
import { startWebKit } from "./webkit.js";

export const ROOT = fileURLToPath(new URL("../../../..", import.meta.url));
export const SITE = process.env.DELTALAB_SITE ?? join(ROOT, "target/site");
export const projectFile = (/** @type {string} */ path) => readFileSync(join(ROOT, path), "utf8");

/** The chapters that have parameters, with their pages. @type {(Chapter & {page: string})[]} */
export const CHAPTERS = readdirSync(SITE)
  .filter((page) => page.endsWith(".html"))
  .flatMap((page) => {
    const json = /id="chapter">(.*?)<\/script>/s.exec(readFileSync(join(SITE, page), "utf8"));
    return json ? [{ ...JSON.parse(json[1]), page }] : [];
  });

/** @param {string} number */
export function chapterNumbered(number) {
  const found = CHAPTERS.find(({ name }) => name.startsWith(number));
  if (!found) throw new Error(`chapter ${number} is not live`);
  return found;
}

/** The answer in Rhai that a chapter prints. @param {Chapter} chapter */
export function answerOf({ name }) {
  const { cells } = JSON.parse(projectFile(`notebooks/${name}`));
  const text = cells.map((/** @type {{source: string[]}} */ it) => it.source.join("")).join("");
  return /```rhai\n(.*?)\n```/s.exec(text)?.[1] ?? "";
}

const PROGRAMS = {
  chromium: ["chromium", "chromium-browser", "google-chrome"],
  firefox: ["firefox-esr", "firefox"],
};

/** @typedef {"chromium" | "firefox" | "webkit"} BrowserName */

/** @type {(name: BrowserName) => Promise<import("puppeteer-core").Browser>} */
export function start(name) {
  if (name === "webkit") return startWebKit();
  const chosen = process.env[name.toUpperCase()];
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const executablePath = (chosen ? [chosen] : PROGRAMS[name])
    .flatMap((program) => folders.map((folder) => resolve(folder, program)))
    .find(existsSync);
  if (!executablePath) {
    throw new Error(`This needs ${name}: install it, or set ${name.toUpperCase()} to its path.`);
  }
  const defaultViewport = { width: 1280, height: 720 };
  if (name === "firefox") return launch({ browser: name, executablePath, defaultViewport });
  const args = ["--disable-component-update", "--disable-quic"];
  // Nobody sees the address bar, whose menus take over a second to load.
  args.push("--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup");
  // Chromium refuses to start as root with its sandbox.
  if (process.getuid?.() === 0) args.push("--no-sandbox");
  return launch({ executablePath, args, defaultViewport });
}

/**
 * A value near the notebook's own, or nothing for free text. Each `turn` from 1 gives another.
 * @param {Parameter} parameter
 */
export function nearby({ kind, start, choices, min = -Infinity, max = Infinity }, turn = 1) {
  if (choices) return choices[(choices.indexOf(start) + turn) % choices.length];
  if (kind === "text") return undefined;
  return start.replace(/[^,;]+/g, (entry) => {
    const x = Number(entry);
    const change =
      kind === "count" ? Math.ceil(x / 50 || 1) : x / 50 || (kind === "number" ? 0.01 : 0);
    const isInside = (/** @type {number} */ y) => min <= y && y <= max;
    const moved = [x - turn * change, x + turn * change].find(isInside) ?? x;
    return `${Number(moved.toPrecision(10))}`;
  });
}
