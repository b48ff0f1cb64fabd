"""Run a notebook on the Rust kernel: `execute NOTEBOOK EXECUTED`.

The same code gives the same file. That takes a client of our own, since the kernel
may send a cell's last printed line after its reply, where nbclient would drop it.
"""

import re
import sys
import time
from collections import defaultdict
from pathlib import Path
from queue import Empty
from typing import Any

import nbformat
from jupyter_client.manager import KernelManager
from nbformat import NotebookNode
from nbformat.v4 import new_output

Message = dict[str, Any]

START_SECONDS = 600
# Long enough to build polars on a slow machine.
SILENT_SECONDS = 1800
LATE_OUTPUT_SECONDS = 0.05
CARGO_PROGRESS = re.compile(r" +Compiling \S+ v\d")
COLOUR = re.compile(r"\x1b\[[\d;]*m")
KERNELSPEC = {"display_name": "Rust", "language": "rust", "name": "rust"}


class CellError(Exception):
    """A cell did not run to its end."""


def show_progress(text: str) -> None:
    """Overwrite the last report on a terminal; add a line in a log."""
    end = "\x1b[K\r" if sys.stderr.isatty() else "\n"
    print(f"      {text}", end=end, file=sys.stderr, flush=True)


class Kernel:
    """A running kernel, and what it has sent in answer to each request."""

    def __init__(self, manager: KernelManager) -> None:
        self.manager = manager
        self.client = manager.blocking_client()
        self.answers: defaultdict[str, list[Message]] = defaultdict(list)
        self.client.start_channels()
        try:
            self.client.wait_for_ready(timeout=START_SECONDS)
        except RuntimeError as error:
            sys.exit(f"The kernel did not start: {error}")
        self.language = self.reply_to(self.client.kernel_info())["language_info"]
        (result,) = outputs(self.run(":last_compile_dir"), 0)
        self.compiled = Path(result.data["text/plain"].strip()) / "src/lib.rs"

    def run(self, code: str) -> list[Message]:
        """Run `code`. The list grows if more of its output comes late."""
        request = self.client.execute(code, allow_stdin=False)
        messages = self.answers[request]
        heard = time.monotonic()
        while not any(m["content"].get("execution_state") == "idle" for m in messages):
            if self.listen(1):
                heard = time.monotonic()
            elif not self.manager.is_alive():
                raise CellError("the kernel died")
            elif time.monotonic() - heard > SILENT_SECONDS:
                raise CellError(f"nothing came of it in {SILENT_SECONDS} s")
        while self.listen(LATE_OUTPUT_SECONDS):
            pass
        if self.reply_to(request)["status"] != "ok":
            raise CellError(complaints(messages))
        return messages

    def reply_to(self, request: str) -> Message:
        """Skip the replies left over from waiting for the kernel to start."""
        while True:
            reply = self.client.get_shell_msg(timeout=60)
            if reply["parent_header"]["msg_id"] == request:
                content: Message = reply["content"]
                return content

    def listen(self, seconds: float) -> bool:
        """Take in one message, if any comes in time."""
        try:
            message = self.client.get_iopub_msg(timeout=seconds)
        except Empty:
            return False
        content = message["content"]
        if content.get("name") == "stderr" and CARGO_PROGRESS.match(content["text"]):
            show_progress(content["text"].strip())
        else:
            self.answers[message["parent_header"].get("msg_id")].append(message)
        return True

    def refuse_question_mark(self) -> None:
        """The kernel reports success for a failed `?`, so allow none at all."""
        if "struct EvcxrUserCodeError" in self.compiled.read_text():
            raise CellError("it uses `?` at the top level: use `expect` or `unwrap`")


def printed(messages: list[Message], stream: str) -> str:
    contents = (message["content"] for message in messages)
    return "".join(c["text"] for c in contents if c.get("name") == stream)


def complaints(messages: list[Message]) -> str:
    lines = [line for m in messages for line in m["content"].get("traceback", [])]
    return COLOUR.sub("", printed(messages, "stderr") + "\n".join(lines))


def outputs(messages: list[Message], count: int) -> list[NotebookNode]:
    """A cell's outputs in a fixed order, whichever way its streams interleaved."""
    streams = [
        new_output("stream", name=stream, text=text)
        for stream in ("stdout", "stderr")
        if (text := printed(messages, stream))
    ]
    return streams + [
        new_output("execute_result", m["content"]["data"], execution_count=count)
        for m in messages
        if m["msg_type"] == "execute_result"
    ]


def run_cells(kernel: Kernel, cells: list[NotebookNode]) -> None:
    answers = []
    for count, cell in enumerate(cells, 1):
        start = time.monotonic()
        try:
            answers.append(kernel.run(cell.source))
            kernel.refuse_question_mark()
        except CellError as error:
            sys.exit(f"\nCode cell {count} failed:\n\n{cell.source}\n\n{error}")
        show_progress(f"cell {count}/{len(cells)}: {time.monotonic() - start:.1f} s")
    while kernel.listen(10 * LATE_OUTPUT_SECONDS):
        pass
    for count, (cell, messages) in enumerate(zip(cells, answers, strict=True), 1):
        cell.execution_count = count
        cell.outputs = outputs(messages, count)
        cell.metadata.pop("execution", None)


def main(path: Path, executed: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    show_progress("starting the kernel")
    manager = KernelManager(kernel_name="rust")
    manager.start_kernel(cwd=str(path.parent))
    try:
        kernel = Kernel(manager)
        run_cells(kernel, [c for c in notebook.cells if c.cell_type == "code"])
    except KeyboardInterrupt:
        sys.exit("Interrupted.")
    finally:
        manager.shutdown_kernel(now=True)
    # What JupyterLab would store, so that opening a notebook does not change it.
    notebook.metadata.update(kernelspec=KERNELSPEC, language_info=kernel.language)
    executed.write_text(nbformat.writes(notebook) + "\n", newline="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
