"""The HTML of a notebook, a document, a source file or a folder, without its frame."""

from pathlib import Path
from urllib.parse import quote

import nbformat
from bs4 import BeautifulSoup
from bs4.element import PreformattedString
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import RustLexer, TextLexer, find_lexer_class_for_filename

from .live import Engine
from .prose import BookError, Prose, github_anchor, jupyter_anchor

JINJA = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
)


def parse(html: str) -> BeautifulSoup:
    return BeautifulSoup(html, "html.parser")


def fragment(template: str, **values: object) -> BeautifulSoup:
    return parse(JINJA.get_template(f"{template}.html.j2").render(**values))


def content(path: Path, root: Path, engine: Engine) -> BeautifulSoup:
    if path.suffix == ".ipynb":
        return notebook(path, engine)
    if path.suffix == ".md":
        return parse(Prose(github_anchor).html(path.read_text()))
    title = f"<h1>{escape(path.relative_to(root).as_posix())}</h1>"
    if path.is_dir():
        return parse(title + folder(path))
    # A listing has no links to follow, and parsing its spans would be most of the build.
    body = parse(title)
    body.append(PreformattedString(source(path)))
    return body


def notebook(path: Path, engine: Engine) -> BeautifulSoup:
    cells = nbformat.read(path, as_version=4).cells
    if any(cell.get("execution_count", 0) is None for cell in cells):
        raise BookError("a cell has not been run: use `cargo rerun`")
    chapter = engine.chapter(path)
    parameters = chapter.get("parameters", [])
    for index, cell in enumerate(cells):
        cell["index"], cell["tags"] = index, cell.metadata.get("tags", [])
        cell["own"] = [it for it in parameters if it["cell"] == index]
    # Controls stand beside the next figure. The set-up waits under the first, to leave it the top.
    for cell in cells:
        later = (it for it in cells[cell.index :] if "figure" in it.tags)
        is_table = any("text" in parameter for parameter in cell.own)
        moves = (cell.own and not is_table) or "set-up" in cell.tags
        cell["host"] = next(later, cell).index if moves else cell.index
    prose = Prose(jupyter_anchor)
    return fragment(
        "notebook",
        cells=cells,
        exercise=chapter.get("exercise"),
        prose=lambda text: Markup(prose.html(text)),
        rust=lambda code: Markup(highlight(code, RustLexer(), HtmlFormatter())),
    )


def source(path: Path) -> str:
    lexer = find_lexer_class_for_filename(path.name) or TextLexer
    formatter = HtmlFormatter(linespans="L", cssclass="highlight listing")
    html = highlight(path.read_text(), lexer(stripnl=False), formatter)
    # As on GitHub, so that one link to a line serves in both places.
    return html.replace('<span id="L-', '<span id="L')


def folder(path: Path) -> str:
    names = sorted(child.name for child in path.iterdir())
    items = (
        f'<li><a href="{quote(name)}"><code>{escape(name)}</code></a></li>'
        for name in names
        if not name.startswith((".", "__pycache__", "node_modules"))
    )
    return f"<ul>{''.join(items)}</ul>"
