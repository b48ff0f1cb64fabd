// A browser's tab, with a reader's ways to use a page.

import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { all, make, one } from "../scripts/dom.js";
import { SITE } from "./book.js";

/** @typedef {import("puppeteer-core").KeyInput} Key */

/** Quotes only the first difference, since a picture is long. @type {(...texts: string[]) => void} */
export function assertSame(found, wanted, place) {
  const decoded = (/** @type {string} */ text) =>
    text.replace(/(?<=base64,)[\w+/=]+/g, (code) => Buffer.from(code, "base64").toString());
  const [a, b] = [found, wanted].map(decoded);
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const [near, nearWanted] = [a, b].map((text) => text.slice(Math.max(at - 80, 0), at + 80));
  assert.ok(a === b, `${place} has\n  ${near}\nin place of\n  ${nearWanted}`);
}

/** Runs in the page, and gives the words and pictures of each cell, and those expected. @param {Output[][]} expected */
function compareCells(expected) {
  const contents = (/** @type {Node[]} */ parts) => {
    const element = make("div", {}, ...parts);
    for (const added of all(".origin, .reason, form", element)) added.remove();
    const pictures = all("img", element).map((image) => image.getAttribute("src"));
    return [element.textContent.replace(/\s+/g, ""), ...pictures].join("\n");
  };
  return book.chapter.cells.map((cell, i) => {
    const shown = all(`[data-cell="${cell}"]:not(.stale)`).map((it) => it.cloneNode(true));
    const wanted = expected[i].map(([type, content]) =>
      make("div", type === "text/html" ? { innerHTML: content } : { textContent: content }),
    );
    return [contents(shown), contents(wanted), `cell ${cell}`];
  });
}

const asTexts = (/** @type {object} */ values) =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [name, `${value}`]));

/** Its pages have the functions of globals.d.ts. @param {import("puppeteer-core").Browser} browser */
export async function newTab(browser, home = `${pathToFileURL(SITE)}/`) {
  const tab = await browser.newPage();
  // No test measures time, so none should fail on a busy machine.
  tab.setDefaultTimeout(120_000);
  await tab.evaluateOnNewDocument(
    `Object.assign(window, { all: ${all}, one: ${one}, make: ${make} })`,
  );

  /** @type {<Given, Found>(given: Given, work: (given: Given) => Found) => Promise<Awaited<Found>>} */
  const inPage = (given, work) => tab.evaluate(/** @type {never} */ (work), given);

  /** @param {Key} key */
  async function withControl(key) {
    await tab.keyboard.down("Control");
    await tab.keyboard.press(key);
    await tab.keyboard.up("Control");
  }

  const reader = {
    open: (/** @type {string} */ address) => tab.goto(home + address),

    /** Waits for the page to catch up, and gives the sentence beside each field. */
    async faults() {
      await tab.waitForSelector('.live-bar[aria-busy="false"]');
      return tab.evaluate(() => {
        const said = all(".fault:not(:empty)");
        return Object.fromEntries(said.map((it) => [it.id.replace("fault-", ""), it.textContent]));
      });
    },

    /** Waits for the page to catch up, and gives the values that have changed. */
    async changed() {
      await reader.faults();
      return Object.fromEntries(await tab.evaluate(() => book.settings()));
    },

    /** Waits for the page to catch up, and fails unless it shows these words and pictures. @param {Output[][]} expected */
    async assertShows(expected) {
      assert.deepEqual(await reader.faults(), {});
      for (const cell of await tab.evaluate(compareCells, expected)) assertSame(...cell);
    },

    /** Replaces a field's text by keyboard. @param {string} label @param {string} text */
    async retype(label, text) {
      await tab.focus(`input[aria-label="${label}"]`);
      await tab.$eval("input:focus", (input) => input.select());
      await tab.keyboard.type(text);
    },

    /** @param {string} selector @param {Key} key */
    async press(selector, key = "Enter") {
      await tab.focus(selector);
      await tab.keyboard.press(key);
    },

    texts: (/** @type {string} */ selector) =>
      tab.evaluate((selector) => all(selector).map((it) => it.textContent), selector),

    /** Fills a field all at once, so that no other value comes between. @param {string} selector @param {string} value */
    fill: (selector, value) =>
      inPage({ selector, value }, ({ selector, value }) => {
        const field = Object.assign(one(selector), { value });
        field.dispatchEvent(new Event("input", { bubbles: true }));
      }),

    /** Chooses files, each given as its name and its contents. @param {string} selector @param {[string, string | Buffer][]} given */
    upload(selector, given) {
      const files = given.map(([name, it]) => [name, Buffer.from(it).toString("base64")]);
      return inPage({ selector, files }, async ({ selector, files }) => {
        const picker = /** @type {HTMLInputElement} */ (one(selector));
        const transfer = new DataTransfer();
        for (const [name, code] of files) {
          const bytes = Uint8Array.from(atob(code), (it) => it.charCodeAt(0));
          transfer.items.add(new File([bytes], name));
        }
        Object.assign(picker, { files: transfer.files }).dispatchEvent(new Event("change"));
        while (picker.value) await new Promise((resume) => setTimeout(resume, 5));
      });
    },

    /** Pastes into a grid, and gives the value that it then holds. @param {string} name @param {string} text */
    paste: (name, text) =>
      inPage({ name, text }, async ({ name, text }) => {
        const event = Object.assign(new Event("paste"), { clipboardData: { getData: () => text } });
        await one(`#parameter-${name} .grid`).onpaste?.(/** @type {never} */ (event));
        return book.state.values[name];
      }),

    /** The centre of an element, once it is in the window. @param {number} k */
    centre: (k, selector = ".handle") =>
      inPage({ k, selector }, ({ k, selector }) => {
        all(selector)[k].scrollIntoView({ block: "center", behavior: "instant" });
        const { x, y, width, height } = all(selector)[k].getBoundingClientRect();
        return [x + width / 2, y + height / 2];
      }),

    /** @param {number[]} from @param {number[]} to @param {() => Promise<unknown>} [meanwhile] */
    async drag([x, y], [toX, toY], meanwhile) {
      await tab.mouse.move(x, y);
      await tab.mouse.down();
      await tab.mouse.move(toX, toY, { steps: 3 });
      await tab.evaluate(async () => (await book.drawing) ?? book.state.hand?.shown);
      await meanwhile?.();
      await tab.mouse.up();
    },

    addressBecomes: (/** @type {string} */ search) =>
      tab.waitForFunction((it) => location.search === it, {}, search),

    /** Sets parameters as their fields would, and waits for the page. @param {Record<string, string | number>} given */
    set: (given) =>
      inPage(asTexts(given), async (values) => {
        book.set(values);
        do await new Promise((resume) => setTimeout(resume));
        while (book.state.isRunning);
      }),

    /** What the engine gives for each cell as far as `end`, with these values changed. */
    computed: (given = {}, end = 1e9) =>
      inPage({ values: asTexts(given), end }, async ({ values, end }) => {
        /** @type {Output[][]} */
        const found = [];
        const task = book.taskOf({ ...book.state.values, ...values }, end);
        return { failure: await book.engine.run(task, (_, outputs) => found.push(outputs)), found };
      }),

    /** Presses a button or a link, and gives the name and text of the file that it saves, or the link that it copies. @param {string} selector */
    async saved(selector) {
      await tab.evaluate(() => {
        document.querySelector("#saved")?.remove();
        // The file goes into the page, since the browsers differ in where they save.
        const keep = async (/** @type {string} */ text, title = "") =>
          document.body.append(make("pre", { id: "saved", title }, text));
        HTMLAnchorElement.prototype.click = async function () {
          keep(await (await fetch(this.href)).text(), this.download);
        };
        const value = { writeText: keep };
        Object.defineProperty(navigator, "clipboard", { value, configurable: true });
      });
      await reader.press(selector);
      await tab.waitForSelector("#saved");
      return tab.evaluate(() => [one("#saved").title, one("#saved").textContent]);
    },

    /** Brings the editor in, and gives its code. */
    async code() {
      await tab.evaluate(() => one(".exercise").scrollIntoView());
      await tab.waitForSelector(".cm-content");
      return (await reader.texts(".cm-line")).join("\n");
    },

    /** Pastes over the editor's code. @param {string} text */
    async write(text) {
      await reader.code();
      await tab.focus(".cm-content");
      await withControl("a");
      await inPage(text, (text) => {
        const clipboardData = { getData: () => text };
        const event = Object.assign(new Event("paste", { bubbles: true }), { clipboardData });
        one(".cm-content").dispatchEvent(event);
      });
    },

    /** Writes code, runs it by Ctrl+Enter, and gives the feedback. @param {string} text */
    async run(text) {
      await reader.write(text);
      await withControl("Enter");
      await tab.waitForSelector('.feedback[aria-busy="false"]');
      return (await reader.texts(".feedback"))[0];
    },

    /** Waits until the exercise's figure has the reader's own curve. */
    showsYours: () =>
      tab.waitForFunction(() =>
        /\byour/i.test(atob(one(".exercise img").getAttribute("src")?.split(",")[1] ?? "")),
      ),
  };
  return Object.assign(tab, reader);
}
