"""Read a built site in headless Chromium and report each fault: `browse SITE`."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote, urldefrag

from playwright.sync_api import Browser, Locator, Page, Request, sync_playwright

SLIDER = "figure.deltalab-slider"
LEAST_SLIDERS = 3
PHONE_WIDTH, DESK_WIDTH, HEIGHT = 360, 1280, 800
BROWSERS = ("chromium", "chromium-browser", "google-chrome")

UNTYPESET = r"""() => {
  const copy = document.body.cloneNode(true);
  const failed = [...copy.querySelectorAll('merror')].map(e => e.textContent);
  copy.querySelectorAll('pre, code, math, script').forEach(e => e.remove());
  return failed.concat(copy.textContent.match(/(\$|\\[a-zA-Z(\[]).{0,30}/g) ?? []);
}"""
LOADS = "image => image.decode().then(() => true, () => false)"
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"

# One page with every fault, and a word from the report that each must draw.
FAULTY_PAGE = """<!doctype html><script>console.error('oops'); missing()</script>
<a href="gone.html">a</a> <a href="#nowhere">b</a> <p style="width:2000px">$x^2$</p>
<img src="../outside.svg"><figure class="deltalab-slider"><output>0</output>
<input type="range" max="2" value="0"><img></figure>"""
FAULTS = (
    "console error: oops",
    "script error",
    "broken link: gone.html",
    "broken link: index.html#nowhere",
    "untypeset",
    "request beyond the site",
    "broken image",
    "wider than",
    "arrow key",
    "same frame",
    "no still frame",
    "dead control",
)


class Reader:
    """Opens every page of the site in `folder`, offline."""

    def __init__(self, browser: Browser, folder: Path) -> None:
        self.home = folder.resolve().as_uri() + "/"
        self.files = {path.as_uri() for path in folder.resolve().rglob("*")}
        self.pages = sorted(url for url in self.files if url.endswith(".html"))
        self.anchors: dict[str, set[str]] = {}
        self.links: dict[str, set[str]] = {}
        self.sliders = 0
        self.events: list[str] = []
        self.scriptless = browser.new_page(offline=True, java_script_enabled=False)
        self.tab = browser.new_page(offline=True)
        self.tab.on("request", self.note_request)
        self.tab.on("pageerror", lambda e: self.events.append(f"script error: {e}"))
        self.tab.on(
            "console",
            lambda m: self.events.extend(
                [f"console error: {m.text}"] if m.type == "error" else []
            ),
        )

    def note_request(self, request: Request) -> None:
        if not request.url.startswith((self.home, "data:")):
            self.events.append(f"request beyond the site: {request.url}")

    def faults(self) -> list[str]:
        found = [(url, fault) for url in self.pages for fault in self.read(url)]
        found += [(url, fault) for url in self.pages for fault in self.follow(url)]
        return [f"{url}: {fault}".replace(self.home, "") for url, fault in found]

    def read(self, url: str) -> Iterator[str]:
        tab = self.tab
        tab.goto(url)
        tab.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
        tab.evaluate("document.fonts.ready.then(() => null)")
        self.anchors[url] = set(each(tab, "[id]", "e => e.id"))
        self.links[url] = set(each(tab, "a[href]", "a => a.href"))
        for text in tab.evaluate(UNTYPESET):
            yield f"untypeset mathematics: {text}"
        for image in tab.locator("img").all():
            if not image.evaluate(LOADS):
                yield f"broken image: {str(image.get_attribute('src'))[:60]}"
        for width in (PHONE_WIDTH, DESK_WIDTH):
            tab.set_viewport_size({"width": width, "height": HEIGHT})
            if (excess := tab.evaluate(OVERFLOW)) > 0:
                yield f"{excess} px wider than a screen of {width} px"
        if sliders := tab.locator(SLIDER).all():
            self.sliders += len(sliders)
            for slider in sliders:
                yield from slide(slider)
            yield from self.read_without_scripts(url)
        yield from self.events
        self.events.clear()

    def read_without_scripts(self, url: str) -> Iterator[str]:
        self.scriptless.goto(url)
        for slider in self.scriptless.locator(f"{SLIDER}:not(details *)").all():
            box = slider.locator("img").bounding_box()
            if box is None or box["height"] < 100:
                yield "without scripts, a slider shows no still frame"
            if slider.locator("input").is_visible():
                yield "without scripts, a slider shows a dead control"

    def follow(self, url: str) -> Iterator[str]:
        for link in sorted(self.links[url]):
            target, anchor = urldefrag(link)
            if not target.startswith("file:"):
                continue
            anchors = self.anchors.get(target, set())
            if target not in self.files or (anchor and unquote(anchor) not in anchors):
                yield f"broken link: {link}"


def each(tab: Page, selector: str, function: str) -> list[str]:
    values: list[str] = tab.eval_on_selector_all(selector, f"es => es.map({function})")
    return values


def slide(slider: Locator) -> Iterator[str]:
    """Move through every frame by keyboard."""
    control, image = slider.locator("input"), slider.locator("img")
    if not control.is_visible():
        yield "a slider's control is hidden"
        return
    frames, labels = [], []
    for frame in range(int(control.get_attribute("max") or 0) + 1):
        control.press("ArrowRight" if frame else "Home")
        if not image.evaluate(LOADS):
            yield f"frame {frame} of a slider is a broken image"
        frames.append(image.get_attribute("src"))
        labels.append(slider.locator("output").inner_text())
    if len(set(labels)) < max(len(labels), 2):
        yield f"an arrow key did not change a slider's label: {labels}"
    # Some frames may be alike, as when learning has converged.
    if 2 * len(set(frames)) <= len(frames):
        yield "a slider mostly shows the same frame"


def prove_reader(browser: Browser) -> None:
    """Make sure that each fault would be seen."""
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "index.html").write_text(FAULTY_PAGE)
        report = "\n".join(Reader(browser, Path(folder)).faults())
    if missed := [fault for fault in FAULTS if fault not in report]:
        sys.exit(f"The test is blind to {missed}. It saw only:\n{report}")


def find_chromium() -> str:
    names = [os.environ["CHROMIUM"]] if "CHROMIUM" in os.environ else BROWSERS
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    sys.exit("This needs Chromium or Chrome: install it, or set CHROMIUM to its path.")


def main(site: Path) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        prove_reader(browser)
        reader = Reader(browser, site)
        faults = reader.faults()
    if reader.sliders < LEAST_SLIDERS:
        faults.append(f"there are {reader.sliders} sliders, not {LEAST_SLIDERS}")
    if faults:
        sys.exit("\n".join(faults))
    print(f"ok   {len(reader.pages)} pages and {reader.sliders} sliders in Chromium")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
