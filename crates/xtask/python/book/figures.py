"""Each published figure, and the cell and the function that make it."""

import re
from base64 import b64encode
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

import nbformat

from .prose import BookError

SVG = "image/svg+xml"
SOURCES = ("crates/papers/src", "crates/diagnose/src")
# rustfmt closes a function at the indentation at which it opens.
FUNCTION = re.compile(r"^( *)pub fn (\w+).*?^\1}", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Picture:
    """What an `img` element needs to show an SVG document."""

    name: str | None
    source: str
    alt: str
    width: str | None
    height: str | None

    @classmethod
    def of(cls, svg: str) -> "Picture":
        root = ElementTree.fromstring(svg)
        name = root.get("id")
        inline = f"data:{SVG};base64,{b64encode(svg.encode()).decode()}"
        source = f"/figures/{name}.svg" if name else inline
        words = (root.findtext(f"{{*}}{part}") for part in ("title", "desc"))
        alt = ". ".join(filter(None, words))
        return cls(name, source, alt, root.get("width"), root.get("height"))


@dataclass(frozen=True)
class Origin:
    """Links from the project's root."""

    cell: str
    function: str
    function_name: str


class Origins:
    def __init__(self, root: Path, notebooks: list[Path]) -> None:
        self.root = root
        self.cells: dict[str, str] = {}
        for path in notebooks:
            for cell in nbformat.read(path, as_version=4).cells:
                for output in cell.get("outputs", []):
                    svg = output.get("data", {}).get(SVG)
                    if svg and (name := Picture.of(svg).name):
                        link = f"{self.link(path)}#cell-{cell.execution_count}"
                        self.cells.setdefault(name, link)

    def of(self, name: str) -> Origin:
        if name not in self.cells:
            raise BookError(f"no notebook makes the figure {name}")
        for folder in SOURCES:
            for path in sorted((self.root / folder).rglob("*.rs")):
                code = path.read_text()
                for function in FUNCTION.finditer(code):
                    if f'"{name}"' in function[0]:
                        line = code.count("\n", 0, function.start()) + 1
                        link = f"{self.link(path)}#L{line}"
                        return Origin(self.cells[name], link, function[2])
        raise BookError(f'no `pub fn` in {" or ".join(SOURCES)} holds "{name}"')

    def link(self, path: Path) -> str:
        return "/" + path.relative_to(self.root).as_posix()
