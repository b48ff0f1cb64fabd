"""The site: the notebooks, the docs, and every file that they link to."""

import posixpath
import shutil
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from bs4 import BeautifulSoup, Tag
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from .content import TEMPLATES, content
from .figures import Origins
from .prose import BookError

FIRST_DOCS = {"ledger", "equations"}
COPIED = {".svg", ".png", ".parquet", ".woff2"}
JINJA = Environment(
    loader=FileSystemLoader(TEMPLATES), autoescape=True, undefined=StrictUndefined
)


@dataclass(frozen=True)
class Page:
    source: Path
    address: str
    body: BeautifulSoup

    @property
    def title(self) -> str:
        return self.body.h1.get_text() if self.body.h1 else self.source.stem

    @property
    def number(self) -> int | None:
        """A notebook's place in the reading order, from its name."""
        digits = self.source.name[:2]
        return int(digits) if digits.isdigit() else None

    def link_to(self, address: str) -> str:
        folder = posixpath.dirname("/" + self.address)
        return quote(posixpath.relpath("/" + address, folder))


class Site:
    def __init__(self, root: Path, out: Path) -> None:
        self.root, self.out = root, out
        notebooks = sorted(root.glob("notebooks/*.ipynb"))
        if not notebooks:
            raise BookError("there are no notebooks")
        self.front = notebooks[0]
        self.origins = Origins(root, notebooks)
        self.pages: dict[Path, Page] = {}
        self.chapters = [self.page(path) for path in notebooks]
        docs = sorted(
            root.glob("docs/**/*.md"),
            key=lambda path: (path.stem not in FIRST_DOCS, len(path.parts), path),
        )
        self.docs = [self.page(path) for path in docs]

    def write(self) -> None:
        shutil.copytree(Path(__file__).parent / "static", self.out / "static")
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

    def page(self, path: Path) -> Page:
        if path not in self.pages:
            try:
                body = BeautifulSoup(content(path, self.root), "html.parser")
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
        return f"source/{name.as_posix()}.html"

    def write_page(self, page: Page) -> None:
        for image in page.body.select("img[src$='.svg']"):
            self.frame_figure(image, page)
        for table in page.body.select("table:not(.output table)"):
            table.wrap(page.body.new_tag("div", attrs={"class": "table"}))
        for attribute in ("href", "src"):
            for element in page.body.select(f"[{attribute}]"):
                element[attribute] = self.follow(str(element[attribute]), page)
        series = self.chapters if page in self.chapters else self.docs
        place = series.index(page) if page in series else None
        html = JINJA.get_template("page.html.j2").render(
            page=page,
            chapters=self.chapters,
            docs=self.docs,
            previous=series[place - 1] if place else None,
            following=series[place + 1 : place + 2] if place is not None else [],
        )
        self.file(page.address).write_text(html, newline="\n")

    def frame_figure(self, image: Tag, page: Page) -> None:
        """Put a published figure in a frame that says where it is made."""
        path = self.resolve(str(image["src"]), page)
        if path.parent != self.root / "figures":
            return
        html = JINJA.get_template("figure.html.j2").render(
            image=image, name=path.stem, origin=self.origins.of(path.stem)
        )
        link = image.find_parent("a")
        (link or image).replace_with(BeautifulSoup(html, "html.parser"))

    def follow(self, link: str, page: Page) -> str:
        """Bring a link's target into the site, and return the link to it there."""
        url = urlsplit(link)
        if url.scheme or url.netloc or not url.path:
            return link
        path = self.resolve(url.path, page)
        if path.suffix in COPIED:
            address = path.relative_to(self.root).as_posix()
            shutil.copyfile(path, self.file(address))
        else:
            address = self.page(path).address
        return url._replace(path=page.link_to(address)).geturl()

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
