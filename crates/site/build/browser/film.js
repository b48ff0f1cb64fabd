// Photographs a drag in chapter 1, for the README's animation: `node film.js FOLDER`.

import { chapterNumbered, start } from "./book.js";
import { newTab } from "./tab.js";

/** The handle goes from the key's tip to the top of its circle, by these pixels. */
const [FRAMES, RIGHT, DOWN] = [14, -52, -26];

const browser = await start("chromium");
const tab = await newTab(browser);
await tab.open(chapterNumbered("01").page);
// A photograph has no pointer, so the handle in hand shows its ring.
const content = ".live-bar, .origin, .code { display: none } .handle:focus::before { inset: 6px }";
await tab.addStyleTag({ content });
const [[x, y], stage] = [await tab.centre(0), await tab.$(".stage")];
await tab.mouse.move(x, y);
await tab.mouse.down();
for (let frame = 0; frame <= FRAMES; frame++) {
  await tab.mouse.move(x + (RIGHT * frame) / FRAMES, y + (DOWN * frame) / FRAMES);
  await tab.evaluate(async () => (await book.drawing) ?? book.state.hand?.shown);
  await stage?.screenshot({
    path: `${process.argv[2]}/${100 + frame}.png`,
    captureBeyondViewport: false,
  });
}
await browser.close();
