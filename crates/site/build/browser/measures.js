// The argument comes first: where the figures, the controls and the code stand on the page.

/** Runs in the page, and measures it in pixels. */
export async function measurePage() {
  await document.fonts.ready;
  const box = (/** @type {Element} */ element) => element.getBoundingClientRect();
  const audit = ".highlight, .output .claim, .deltalab-check, details.code";
  const outermost = all(audit, one("main")).filter(
    (it) => !it.parentElement?.closest(audit) && it.checkVisibility(),
  );
  const sliders = all("main [type=range]").map((slider) => {
    const stage = slider.closest(".stage");
    const shown = stage?.querySelector("picture") ?? stage?.querySelector(".output");
    const [a, b] = [slider, shown ?? slider].map(box);
    return Boolean(shown) && Math.max(a.bottom, b.bottom) - Math.min(a.top, b.top) <= innerHeight;
  });
  const figure = one("main figure");
  const picture = box(one("picture", figure));
  // A figure with handles says where its first chart ends. Close-ups may follow that.
  const chartEnd = Number(figure.dataset.frames?.split(" ")[4]) - Number(figure.dataset.top) + 50;
  return {
    height: box(one("main")).height,
    audit: outermost.reduce((sum, it) => sum + box(it).height, 0),
    sliders,
    figureEnd: picture.top + Math.min(picture.height, chartEnd || Infinity),
    controls: figure.closest(".stage")?.querySelectorAll(".handle, [type=range]").length,
    pinned: all("main *").filter((it) => /sticky|fixed/.test(getComputedStyle(it).position)).length,
  };
}

/** Runs in the page, and measures the part whose button this is. @param {number} k */
export function measurePart(k) {
  const part = all(".enlarge")[k].closest("main > *") ?? document.body;
  const [picture, plate] = [".plate img", ".plate"].map((it) =>
    one(it, part).getBoundingClientRect(),
  );
  const type = all("figcaption, legend", part).map((it) =>
    parseFloat(getComputedStyle(it).fontSize),
  );
  const isWhole = picture.bottom <= plate.bottom + 1 && picture.right <= innerWidth;
  return {
    top: part.getBoundingClientRect().top,
    width: picture.width,
    type: Math.min(...type),
    isWhole,
  };
}
