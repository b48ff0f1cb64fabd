"""Run a notebook on the Rust kernel, and print its cells' outputs as JSON.

The same code gives the same outputs. That takes a client of our own, since the kernel
may send a cell's last printed line after its reply, where nbclient would drop it.
"""

import json
import re
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path
from queue import Empty
from typing import Any

from jupyter_client.manager import KernelManager

Message = dict[str, Any]

START_SECONDS = 600
# Long enough to build polars on a slow machine.
SILENT_SECONDS = 1800
LATE_OUTPUT_SECONDS = 0.05
CARGO_PROGRESS = re.compile(r" +Compiling \S+ v\d")
COLOUR = re.compile(r"\x1b\[[\d;]*m")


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
        # Otherwise the kernel reports success for a cell that panicked.
        self.run(":preserve_vars_on_panic 0")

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


def printed(messages: list[Message], stream: str) -> str:
    contents = (message["content"] for message in messages)
    return "".join(c["text"] for c in contents if c.get("name") == stream)


def complaints(messages: list[Message]) -> str:
    lines = [line for m in messages for line in m["content"].get("traceback", [])]
    return COLOUR.sub("", printed(messages, "stderr") + "\n".join(lines))


def shown(messages: list[Message]) -> Message:
    """What a cell displays, by MIME type."""
    results = (m["content"] for m in messages if m["msg_type"] == "execute_result")
    data: Message = next(results, {"data": {}})["data"]
    return data


def run_cells(kernel: Kernel, cells: list[str]) -> list[tuple[str, str, Message]]:
    answers = []
    for count, cell in enumerate(cells, 1):
        start = time.monotonic()
        try:
            answers.append(kernel.run(cell))
        except CellError as error:
            sys.exit(f"\nCode cell {count} failed:\n\n{cell}\n\n{error}")
        show_progress(f"cell {count}/{len(cells)}: {time.monotonic() - start:.1f} s")
    while kernel.listen(10 * LATE_OUTPUT_SECONDS):
        pass
    return [
        (printed(messages, "stdout"), printed(messages, "stderr"), shown(messages))
        for messages in answers
    ]


def main(path: Path) -> None:
    cells = json.loads(path.read_text())["cells"]
    code = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    show_progress("starting the kernel")
    manager = KernelManager(kernel_name="rust")
    manager.start_kernel(cwd=str(path.parent), stdout=subprocess.DEVNULL)
    try:
        json.dump(run_cells(Kernel(manager), code), sys.stdout)
    except KeyboardInterrupt:
        sys.exit("Interrupted.")
    finally:
        manager.shutdown_kernel()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
