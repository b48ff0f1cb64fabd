"""The site: the notebooks, the docs, and every file that they link to."""

import json
import os
import shutil
from pathlib import Path
from urllib.parse import unquote, urlsplit

from bs4 import Tag

from . import anchors, figures, live, search
from .content import JINJA, content, fragment
from .page import Page
from .prose import BookError, github_anchor

REFERENCE = ["article", "glossary", "notation", "rhai", "ledger", "equations"]
REFERENCE += ["bibliography", "citing"]
COPIED = {".svg", ".gif", ".png", ".parquet", ".woff2", ".xlsx"}


def repository() -> str | None:
    """The project's public address, which GitHub's workflows know."""
    parts = [os.environ.get(f"GITHUB_{it}", "") for it in ("SERVER_URL", "REPOSITORY")]
    return "/".join(parts) if all(parts) else None


class Site:
    def __init__(self, root: Path, engine: Path, out: Path, *, has_pdf: bool) -> None:
        self.root, self.out, self.has_pdf = root, out, has_pdf
        self.engine = live.Engine(engine)
        notebooks = sorted(root.glob("notebooks/*.ipynb"))
        if not notebooks:
            raise BookError("there are no notebooks")
        self.front = notebooks[0]
        self.pages: dict[Path, Page] = {}
        self.chapters = [self.page(path) for path in notebooks]
        docs = sorted(root.glob("docs/**/*.md"), key=lambda doc: (len(doc.parts), doc))
        reference = [doc for name in REFERENCE for doc in docs if doc.stem == name]
        manual = [root / "README.md", *(doc for doc in docs if doc not in reference)]
        self.reference = [self.page(path) for path in reference]
        self.manual = [self.page(path) for path in manual]
        self.listed = self.chapters + self.reference + self.manual
        self.figures = figures.gather(self.chapters, root)
        for page in self.pages.values():
            figures.adopt(page, self.figures)
        self.equations = anchors.equations(self.chapters)

    def write(self) -> None:
        self.write_files()
        written: set[Path] = set()
        faults = []
        # Writing a page finds the further pages that it links to.
        while waiting := self.pages.keys() - written:
            for path in sorted(waiting):
                try:
                    self.write_page(self.pages[path])
                except BookError as error:
                    faults.append(f"{path.relative_to(self.root)}: {error}")
            written |= waiting
        if faults:
            raise BookError("\n".join(faults))
        self.write_search()
        sizes = (f"{name} {size:,}" for name, size in self.engine.sizes.items())
        print(f"Bytes, gzipped: {', '.join(sizes)}.")

    def write_files(self) -> None:
        shutil.copytree(Path(__file__).parent / "static", self.out / "static")
        style = self.root / "crates/report/src/style.css"
        shutil.copyfile(style, self.file("static/report.css"))
        for address, script in self.engine.files.items():
            self.file(address).write_text(script)
        for page in self.chapters:
            name = page.source.name
            shutil.copyfile(page.source, self.file(f"notebooks/{name}"))
            script = live.as_script(page.source.read_text())
            self.file(f"static/notebooks/{name}.js").write_text(script)
        for figure in self.figures.values():
            self.file(figure.address.lstrip("/")).write_bytes(figure.svg)

    def write_search(self) -> None:
        sections = [it for page in self.listed for it in search.sections(page)]
        script = f"const SECTIONS = {json.dumps(sections, ensure_ascii=False)};\n"
        self.file("static/scripts/sections.js").write_text(script)
        address, scripts = "search.html", ["sections", "search"]
        self.write_page(Page(self.root / address, address, fragment("search"), scripts))

    def page(self, path: Path) -> Page:
        if path not in self.pages:
            try:
                body = content(path, self.root, self.engine)
            except BookError as error:
                raise BookError(f"{path.relative_to(self.root)}: {error}") from error
            self.pages[path] = Page(path, self.address(path), body)
        return self.pages[path]

    def address(self, path: Path) -> str:
        name = path.relative_to(self.root)
        if path == self.front:
            return "index.html"
        if path.suffix == ".ipynb":
            return f"{path.stem}.html"
        if path.suffix == ".md":
            return name.with_suffix(".html").as_posix()
        # Publishing drops a folder whose name starts with a dot.
        return f"source/{name.as_posix()}.html".replace("/.", "/dot-")

    def write_page(self, page: Page) -> None:
        body = page.body
        for table in body.select("table:not(.output table)"):
            anchors.label_cells(table)
            table.wrap(body.new_tag("div", attrs={"class": "table deltalab-scroll"}))
        if page.source.suffix == ".md":
            anchors.arrange_ledger(page)
        if page.source.stem == "glossary":
            for row in body.select("tbody tr"):
                row["id"] = github_anchor(row.select("td")[0].get_text())
        anchors.name_folds(page)
        if page.source.suffix in (".md", ".ipynb"):
            anchors.link_equations(page, self.equations)
        anchors.add_own_links(page)
        for attribute in ("href", "src"):
            for element in body.select(f"[{attribute}]"):
                element[attribute] = self.follow(element, attribute, page)
        if chapter := self.engine.chapter(page.source):
            page.scripts.append("chapter")

        place = self.listed.index(page) if page in self.listed else None
        html = JINJA.get_template("page.html.j2").render(
            page=page,
            live=chapter,
            chapters=self.chapters,
            reference=self.reference,
            manual=self.manual,
            repository=repository(),
            has_pdf=self.has_pdf,
            previous=self.listed[place - 1] if place else None,
            following=self.listed[place + 1 : place + 2] if place is not None else [],
        )
        self.file(page.address).write_text(html, newline="\n")

    def follow(self, element: Tag, attribute: str, page: Page) -> str:
        """Bring a link's target into the site, and return the link to it there."""
        link = str(element[attribute])
        url = urlsplit(link)
        if url.scheme or url.netloc or not url.path:
            return link
        if element.has_attr("download"):
            return page.link_to(link.lstrip("/"))
        path = self.resolve(url.path, page)
        if path.suffix in COPIED:
            address = path.relative_to(self.root).as_posix()
            shutil.copyfile(path, self.file(address))
        else:
            address = self.page(path).address
        if path.suffix == ".md" and page.source.suffix == ".ipynb":
            # JupyterLab keeps a heading's capitals and stops in its anchor, and GitHub drops them.
            anchor = unquote(url.fragment)
            if anchor != anchor.lower():
                url = url._replace(fragment=github_anchor(anchor))
        if path.suffix == ".rs" and not url.fragment:
            url = url._replace(fragment=anchors.line_meant(element, path))
        # A link within a page must not load it afresh, which would lose the reader's values.
        is_within = address == page.address and url.fragment and not url.query
        return url._replace(path="" if is_within else page.link_to(address)).geturl()

    def resolve(self, link: str, page: Page) -> Path:
        folder = page.source if page.source.is_dir() else page.source.parent
        start = self.root if link.startswith("/") else folder
        path = (start / unquote(link).lstrip("/")).resolve()
        if not (path.exists() and self.root in path.parents):
            raise BookError(f"it links to {link}, which is not in the project")
        return path

    def file(self, address: str) -> Path:
        path = self.out / address
        path.parent.mkdir(parents=True, exist_ok=True)
        return path
