"""The HTML of a notebook, a document, a source file or a folder, without its frame."""

from itertools import groupby
from pathlib import Path
from urllib.parse import quote

import nbformat
from markupsafe import escape
from nbconvert import TemplateExporter
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import RustLexer, TextLexer, find_lexer_class_for_filename

from .figures import Picture
from .prose import BookError, Prose, github_anchor, jupyter_anchor

TEMPLATES = Path(__file__).parent / "templates"


def content(path: Path, root: Path) -> str:
    if path.suffix == ".ipynb":
        return notebook(path)
    if path.suffix == ".md":
        return Prose(github_anchor).html(path.read_text())
    title = f"<h1>{escape(path.relative_to(root).as_posix())}</h1>"
    return title + (folder(path) if path.is_dir() else source(path))


def notebook(path: Path) -> str:
    node = nbformat.read(path, as_version=4)
    if any(cell.get("execution_count", 0) is None for cell in node.cells):
        raise BookError("a cell has not been run: use `cargo xtask notebooks`")
    for is_answer, run in groupby(
        node.cells, lambda cell: "answer" in cell.metadata.get("tags", [])
    ):
        if is_answer:
            cells = list(run)
            cells[0].metadata.opens_answer = True
            cells[-1].metadata.closes_answer = True
    exporter = TemplateExporter(
        template_file=str(TEMPLATES / "notebook.html.j2"),
        filters={
            "prose": Prose(jupyter_anchor).html,
            "rust": lambda code: highlight(code, RustLexer(), HtmlFormatter()),
            "picture": Picture.of,
        },
    )
    html, _resources = exporter.from_notebook_node(node)
    return html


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
        if not name.startswith((".", "__pycache__"))
    )
    return f"<ul>{''.join(items)}</ul>"
