"""The book and the article as PDFs: their pages joined, and printed by Chromium."""

import posixpath
import tomllib
from copy import copy
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup
from playwright.sync_api import Page as Tab
from playwright.sync_api import sync_playwright
from pypdf import PdfReader

from .chromium import find_chromium
from .content import JINJA, parse
from .page import Page
from .prose import BookError
from .site import Site

LEFT_OUT = ".code, .origin, .own, .scripted, .on-site, button"
MOST_ARTICLE_PAGES = 10


def on_paper(page: Page) -> Page:
    """A copy of a page, without what only a screen can do."""
    body = copy(page.body)
    for panel in body.select(".parameters"):
        fields = (it for it in panel.select(".parameter") if it["data-start"])
        values = (f"{it.select('legend')[0].text}: {it['data-start']}" for it in fields)
        line = body.new_tag("p", string=" · ".join(values), attrs={"class": "start"})
        panel.replace_with(line)
    for area in body.select(".exercise textarea"):
        stub = body.new_tag("pre", string=area.get_text())
        area.find_parents(class_="exercise")[0].insert(0, stub)
    for element in body.select(f"{LEFT_OUT}, #as-json, #as-json ~ *"):
        element.extract()
    # A chapter gives only a claim's verdict, and the ledger its evidence.
    for fold in body.select("details:not(.deltalab-check)"):
        fold["open"] = ""
    return replace(page, body=body)


def answers(chapters: list[Page], root: Path) -> Page:
    """Take the answers out of the chapters, and into a page of their own."""
    body = parse("<h1>Answers to the exercises</h1>")
    for page in chapters:
        for heading in page.body.select("h2#Answers"):
            heading.string, heading["id"] = f"{page.number}. {page.title}", page.address
            body.append(heading)
        for link in page.body.select("a[href='#Answers']"):
            link["href"] = f"answers.html#{page.address}"
        for link in page.body.select(".answer a[href^='#']"):
            link["href"] = f"{page.address}{link['href']}"
        body.extend(page.body.select("details.answer"))
    return Page(root / "answers", "answers.html", body)


def linked(page: Page, anchors: dict[str, str]) -> BeautifulSoup:
    """A page's body, whose links lead within the PDF. `anchors` has the id of each address."""
    body = page.body
    for element in body.select("[id]"):
        element["id"] = anchors[f"{page.address}#{element['id']}"]
    for link in body.select("a[href]"):
        url = urlsplit(str(link["href"]))
        if url.scheme:
            continue
        path = posixpath.join(posixpath.dirname(page.address), unquote(url.path))
        path = posixpath.normpath(path) if url.path else page.address
        if anchor := anchors.get(f"{path}#{unquote(url.fragment)}"):
            link["href"] = f"#{anchor}"
        else:
            # A chapter says which of the project's documents it means.
            if page.number is not None and not path.startswith("source/"):
                link.append(f" [{path.replace('.html', '.md')}]")
            link.unwrap()
    return body


def print_pages(tab: Tab, pages: list[Page], result: Path, root: Path) -> int:
    """Print the pages as one PDF, with contents if they are several, and return its length."""
    addresses = [
        f"{page.address}#{anchor}"
        for page in pages
        for anchor in ["", *(element["id"] for element in page.body.select("[id]"))]
    ]
    anchors = {address: f"place-{number}" for number, address in enumerate(addresses)}
    parts = [
        (page, anchors[f"{page.address}#"], linked(page, anchors)) for page in pages
    ]
    package = tomllib.loads((root / "Cargo.toml").read_text())["workspace"]["package"]
    template = JINJA.get_template("paper.html.j2")
    source = result.with_name("paper.html")
    numbers: dict[str, int] = {}
    # The first printing finds the page numbers for the contents of the second.
    for _ in range(2):
        source.write_text(
            template.render(parts=parts, numbers=numbers, package=package)
        )
        tab.goto(source.as_uri())
        tab.evaluate("document.fonts.ready.then(() => null)")
        tab.pdf(
            path=result,
            prefer_css_page_size=True,
            print_background=True,
            outline=True,
            tagged=True,
        )
        printed, numbers = numbers, page_numbers(result)
    source.unlink()
    if printed != numbers:
        raise BookError("the PDF's pages moved once its contents were numbered")
    length = len(PdfReader(result).pages)
    print(f"Wrote {result.name}: {length} pages.")
    return length


def write(site: Site) -> None:
    chapters = [on_paper(page) for page in site.chapters]
    reference = {page.source.stem: on_paper(page) for page in site.reference}
    del reference["rhai"]
    article = reference.pop("article")
    data = on_paper(site.page(site.root / "data/README.md"))
    book = [*chapters, answers(chapters, site.root), *reference.values(), data]
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=find_chromium()).new_page()
        print_pages(tab, book, site.out / "deltalab.pdf", site.root)
        length = print_pages(tab, [article], site.out / "article.pdf", site.root)
    if length > MOST_ARTICLE_PAGES:
        raise BookError(f"the article has {length} pages, over {MOST_ARTICLE_PAGES}")


def page_numbers(path: Path) -> dict[str, int]:
    reader = PdfReader(path)
    return {
        name.lstrip("/"): 1 + (reader.get_destination_page_number(place) or 0)
        for name, place in reader.named_destinations.items()
    }
