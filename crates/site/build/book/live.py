"""What a page needs to run its cells: the engine as a script, and the chapter's parameters."""

import gzip
import json
import zlib
from base64 import b64encode
from pathlib import Path
from typing import Any

from .prose import BookError

MOST_BYTES = {("engine",): 1_500_000, ("interpreter", "editor"): 700_000}


def without_custom_sections(module: bytes) -> bytes:
    """plotters brings in wasm-bindgen, whose notes to its own tool outlast the linker."""
    kept, start = module[:8], 8
    while start < len(module):
        # A section is its id, its length in LEB128, and its contents.
        length = 0
        for place, byte in enumerate(module[start + 1 : start + 6]):
            length |= (byte & 0x7F) << 7 * place
            if byte < 0x80:
                break
        end = start + 2 + place + length
        if module[start] != 0:
            kept += module[start:end]
        start = end
    return kept


def as_script(text: str) -> str:
    """What `load` in dom.js takes, since a page opened from a folder cannot fetch a file."""
    return f"document.currentScript.loaded = {json.dumps(text)};\n"


def data_url(content: bytes) -> str:
    return f"data:;base64,{b64encode(content).decode()}"


def packed(module: Path) -> str:
    content = without_custom_sections(module.read_bytes())
    return as_script(data_url(gzip.compress(content, mtime=0)))


class Engine:
    """The modules, the scripts and the list of chapters that have been built in `folder`."""

    def __init__(self, folder: Path) -> None:
        scripts = {path.stem: packed(path) for path in folder.glob("*.wasm")}
        scripts["editor"] = (folder / "editor.js").read_text()
        self.sizes: dict[str, int] = {}
        self.addresses: dict[str, str] = {}
        for name, script in sorted(scripts.items()):
            self.sizes[name] = len(gzip.compress(script.encode(), compresslevel=6))
            # A cache must not pair an old script with a new page.
            self.addresses[name] = f"static/{name}-{zlib.crc32(script.encode()):08x}.js"
        for names, most in MOST_BYTES.items():
            if (size := sum(self.sizes[name] for name in names)) > most:
                which = " and ".join(names)
                raise BookError(f"{which}: {size:,} bytes gzipped, over {most:,}")
        self.files = {self.addresses[name]: script for name, script in scripts.items()}
        for path in folder.glob("*.js"):
            if path.stem not in scripts:
                self.files[f"static/scripts/{path.name}"] = path.read_text()
        self.chapters = json.loads((folder / "chapters.json").read_text())

    def chapter(self, notebook: Path) -> dict[str, Any]:
        """The `Chapter` of types.d.ts, which is empty unless the notebook has parameters."""
        if not (chapter := self.chapters.get(notebook.name)):
            return {}
        named = {it["name"]: it for it in chapter["parameters"]}
        # The engine has no files, so the page carries the table that a chapter starts with.
        for path in [it for it in named.values() if "text" in it]:
            table = (notebook.parent / path["start"]).read_bytes()
            named[path["text"]]["file"] = data_url(table)
        return {**chapter, "scripts": self.addresses}
