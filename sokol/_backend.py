"""The process that `_process.py` keeps. It runs the commands, and answers what no command does."""

import _thread
import io
import json
import os
import signal
import sys
import threading
from base64 import b64encode
from collections.abc import Callable
from contextlib import closing, redirect_stderr, redirect_stdout, suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from queue import SimpleQueue
from typing import Any, BinaryIO

from markupsafe import Markup

from checker import cli
from checker.cli.startup import KeptSandboxes
from checker.errors import InputError
from checker.judge.pictures import pictures
from checker.judge.result import CaseResult, Verdict
from checker.judge.single import PRINTER, judge_output, visible_case
from checker.package.catalogue import locate
from checker.package.model import Case, Problem
from checker.package.read import read_problem
from checker.report.escape import visible
from checker.report.feedback import case_view
from checker.report.html import data_url
from checker.report.text import cost_words
from checker.report.words import case_words
from sandbox.errors import SandboxError
from sandbox.pool import Sandbox, chosen_sandbox
from sokol_i18n import _, language, set_language

Answer = dict[str, Any] | None  # None: the reason has gone to the error stream
JUDGE_FAILED = Verdict.JE.exit_status


def command(kept: KeptSandboxes, args: list[str]) -> Answer:
    with redirect_stdout(io.StringIO()) as printed:
        try:
            cli.main.main(args, "sokol", obj=kept)
        except SystemExit as end:
            if end.code == JUDGE_FAILED:  # the next call looks for a sandbox anew
                kept.close()
    try:
        return dict(json.loads(printed.getvalue()))
    except ValueError:  # nothing, or the text of --help
        sys.stderr.write(printed.getvalue())
        return None


def case_input(kept: KeptSandboxes, problem: str, case: str | None) -> Answer:
    chosen = visible_case(_problem_in(locate(problem)), case)
    return {"input": chosen.read_input().decode(errors="replace")}


def evaluate(
    kept: KeptSandboxes,
    problem: str,
    case: str | None,
    output: str,
    own_input: str | None,
    draw: bool = False,
) -> Answer:
    """`package` lets the picture be asked for later, from any folder."""
    read = _problem_in(package := locate(problem))
    if own_input is not None and not read.scoring:
        words = _("{name} is not scored, so an output is judged only on one of its cases.")
        raise InputError(words.format(name=read.name))
    given = visible_case(read, case) if own_input is None else own_input.encode()
    printed = output.removesuffix("\n").encode(errors="replace") + b"\n"
    box = kept.open(chosen_sandbox())
    result = judge_output(read, box, given, printed)
    if result.verdict is Verdict.JE:
        raise InputError(result.message)
    if isinstance(given, bytes):
        if result.verdict is Verdict.AC and result.objective is None and result.message:
            raise InputError(result.message)  # the validator could not read the input
        given = Case(result.name, given, b"" if read.interactive else printed)
    if draw:
        return _drawing(replace(read, cases=(given,)), box, result)
    view = case_view(result)
    return {
        "valid": result.verdict is Verdict.AC,
        "cost": view.objective,
        "baseline": view.baseline,
        "best": view.best,
        "message": view.message,
        "package": str(package),
    }


def _drawing(problem: Problem, box: Sandbox, result: CaseResult) -> Answer:
    view, drawn = case_view(result), pictures(problem, PRINTER, [result], box)
    headline = case_words(view) if view.objective is None else cost_words(view)
    html = Markup("<p><b>{}</b>: {}</p>").format(view.label, headline)
    html += Markup("<pre>{}</pre>").format(visible(view.message)) if view.message else ""
    for picture in drawn:
        html += Markup('<img style="max-width: 100%" src="{}">').format(data_url(picture))
    return {"picture": b64encode(drawn[0].data).decode() if drawn else None, "html": html}


def _problem_in(package: Path) -> Problem:
    """Read again only if one of its files has changed, since that is a fifth of an `evaluate`."""
    paths = [str(package)]
    for top, folders, names in os.walk(package):
        folders[:] = [name for name in folders if not name.startswith(".")]  # such as .git
        paths += [os.path.join(top, name) for name in names]
    marks = ((s.st_ino, s.st_size, s.st_mtime_ns, s.st_ctime_ns) for s in map(os.lstat, paths))
    return _read_version(package, (*paths, *marks))


@lru_cache(maxsize=8)
def _read_version(package: Path, _version: object) -> Problem:
    return read_problem(package)


FUNCTIONS: dict[str, Callable[..., Answer]] = {
    each.__name__: each for each in (command, case_input, evaluate)
}


class _Notebook(io.TextIOBase):
    """As a text stream, it stands for the error stream."""

    def __init__(self, replies: BinaryIO) -> None:
        self._replies = replies

    def send(self, **message: object) -> None:
        self._replies.write(json.dumps(message).encode() + b"\n")
        self._replies.flush()

    def write(self, text: str) -> int:
        if "" + text:  # click tells a stream of text by its refusing bytes
            self.send(said=text)
        return len(text)


def _answer(kept: KeptSandboxes, request: dict[str, Any]) -> Answer:
    try:
        os.chdir(request["folder"])
        return FUNCTIONS[request["function"]](kept, **request["arguments"])
    except (InputError, SandboxError, OSError) as error:
        if isinstance(error, SandboxError):
            kept.close()
        sys.stderr.write(visible(str(error)))
        return None
    finally:
        os.chdir(sys.prefix)  # Windows cannot remove a folder that a process stands in


def _listen(source: BinaryIO, requests: SimpleQueue[bytes], kept: KeptSandboxes) -> None:
    """The end of the input stops whatever is being done, as Ctrl-C would."""
    for line in source:
        requests.put(line)
    _thread.interrupt_main()
    requests.put(b"")
    kept.close()  # which wakes a command that waits for a run


def main() -> None:
    # No library or child process may read the requests, or print among the replies.
    source, notebook = os.fdopen(os.dup(0), "rb"), _Notebook(os.fdopen(os.dup(1), "wb"))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job would ignore it
    requests, usual_language = SimpleQueue[bytes](), language()
    with closing(KeptSandboxes()) as kept, suppress(KeyboardInterrupt, OSError):
        threading.Thread(target=_listen, args=(source, requests, kept), daemon=True).start()
        for line in iter(requests.get, b""):
            set_language(usual_language)  # the last command may have had --lang
            with redirect_stderr(notebook):
                notebook.send(answer=_answer(kept, json.loads(line)))


if __name__ == "__main__":
    main()
