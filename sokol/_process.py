"""Keeps Sokol running in a process of its own, which `_backend.py` is the other end of.

Its packages are named `checker`, `reference` and `sandbox`, as a student's own files may be. A
notebook can hold only one module of each name, so Sokol's are never imported into it.

The process ends when its input does, so it cannot outlive this one, however this one ends.
"""

import atexit
import json
import os
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any

from sokol_i18n import _

HOME = Path(__file__).parents[1]  # the folder that holds Sokol's packages
WAKE_S = 0.2  # on Windows, nothing interrupts a wait
PATIENCE_S = 5  # for the process to end


class SokolError(Exception):
    """The request is wrong, or the sandbox failed. The message names the cause and the fix."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback through Sokol's own code."""
        return [str(self)]


def module_call(module: str, *args: str) -> tuple[list[str], dict[str, str]]:
    """The command and the environment that run one of Sokol's modules."""
    # -P keeps the working folder off the import path, and an IDE may put it in PYTHONPATH too.
    path = os.pathsep.join(filter(None, [str(HOME), os.environ.get("PYTHONPATH")]))
    command = [sys.executable, "-P", "-X", "utf8", "-m", module, *args]
    return command, {**os.environ, "PYTHONPATH": path}


class _Process:
    """Takes a request as a line of JSON. Sends what it has to say, and then the answer."""

    def __init__(self) -> None:
        self._environment = dict(os.environ)
        self._last_words = TemporaryFile()  # noqa: SIM115
        self._messages: SimpleQueue[bytes] = SimpleQueue()
        command, env = module_call("sokol._backend")
        self._child = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._last_words,
            env=env,
            # These keep from it the Ctrl-C that is meant for some other cell.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert self._child.stdin
        self.input = self._child.stdin
        threading.Thread(target=self._listen, name="sokol", daemon=True).start()

    @property
    def usable(self) -> bool:
        """Much of the environment is read only once, so a change in it takes a new process."""
        return self._child.poll() is None and self._environment == dict(os.environ)

    def ask(self, request: bytes, unsaid: str) -> tuple[Any, str]:
        """The answer, or None and the reason. Words that hold `unsaid` are not passed on."""
        with suppress(OSError):  # its last words will tell why it has gone
            self.input.write(request + b"\n")
            self.input.flush()
        said: list[str] = []
        shown = 0
        while True:
            try:
                line = self._messages.get(timeout=WAKE_S)
            except Empty:  # it works on, so those words were no refusal
                sys.stderr.writelines(said[shown:])
                shown = len(said)
                continue
            if not line:
                self._last_words.seek(0)
                cause = self._last_words.read().decode(errors="replace").strip()
                raise SokolError(cause or _("Sokol's process was killed. Run the cell again."))
            if "said" in (message := json.loads(line)):
                said += [] if unsaid and unsaid in message["said"] else [message["said"]]
            elif message["answer"] is None:
                return None, "".join(said[shown:] or said[-1:]).strip()
            else:
                sys.stderr.writelines(said[shown:])
                return message["answer"], ""

    def close(self) -> None:
        with suppress(OSError):
            self.input.close()
        try:
            self._child.wait(PATIENCE_S)
        except subprocess.TimeoutExpired:
            self._child.kill()
        self._last_words.close()

    def _listen(self) -> None:
        """Reads past the file's buffer, whose lock a fork of this process would inherit, held."""
        assert self._child.stdout
        line = b""
        with self._child.stdout as output:
            while data := os.read(output.fileno(), 1 << 20):
                *whole, rest = data.split(b"\n")
                for end in whole:
                    self._messages.put(line + end)
                    line = b""
                line += rest
        self._messages.put(b"")


_kept: _Process | None = None
_turn = threading.Lock()


def ask(function: str, *, unsaid: str = "", **arguments: object) -> dict[str, Any]:
    """What this function of `_backend.py` returns, when it runs in our working folder."""
    global _kept
    request = json.dumps({"function": function, "folder": os.getcwd(), "arguments": arguments})
    with _turn:
        if _kept and not _kept.usable:
            _end()
        _kept = _kept or _Process()
        try:
            answer, refusal = _kept.ask(request.encode(), unsaid)
        except BaseException:  # such as an interrupted cell, whose work must stop
            _end()
            raise
    if answer is None:
        raise SokolError(refusal)
    return dict(answer)


def run_command(name: str, args: Sequence[str], draw: bool) -> tuple[dict[str, Any], str]:
    """What `sokol NAME` gives with --json, and the page from its --report if it is to be drawn."""
    with TemporaryDirectory(prefix="sokol-") as folder:
        page = Path(folder, "report.html")
        report = ["--report", str(page)] if draw else []
        data = ask("command", unsaid=folder, args=[name, "--json", "--traces", *report, *args])
        return data, page.read_text(encoding="utf-8") if page.exists() else ""


@atexit.register
def _end() -> None:
    global _kept
    ending, _kept = _kept, None
    if ending:
        ending.close()


def _leave_to_parent() -> None:
    """A fork, as `multiprocessing` makes, must neither talk to the process nor keep it alive."""
    global _kept, _turn
    if _kept:
        _kept.input.close()
    _kept, _turn = None, threading.Lock()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_leave_to_parent)
