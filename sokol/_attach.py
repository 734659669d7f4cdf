"""Joins the running program's standard input and output to one case of a problem.

The judge is another process, `_attach_judge.py`. The program stays in this one, for a debugger.
"""

import atexit
import io
import json
import os
import random
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import wraps
from pathlib import Path
from typing import Any

from sokol._process import SokolError, module_call
from sokol_i18n import _

# Processes that the program starts may run its first lines again, as multiprocessing's do.
ATTACHED = "SOKOL_ATTACHED"


def attach(problem: str | os.PathLike[str], case: str | None = None) -> None:
    """Make this program read a case, or talk to its judge, and print the result at the end.

    Call it before the program reads or prints. `case` is any part of the name of an open case or
    a sample; by default it is the first open case. When Sokol runs the program, it does nothing.
    """
    if ATTACHED in os.environ:
        return
    if "ipykernel" in sys.modules:
        raise SokolError(
            _(
                "sokol.attach is for a program that is run as `python main.py`. "
                "In a notebook, use sokol.case_input and sokol.evaluate, or %%sokol."
            )
        )
    sys.stdout.flush()
    terminal = os.dup(0), os.dup(1)
    command, env = module_call("sokol._attach_judge", os.fspath(problem), str(case or ""))
    judge = subprocess.Popen(
        command,
        bufsize=0,  # or more than the first line would be read below
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=terminal[1],
        env=env,
        # Ctrl-C is for the debugger.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
    assert judge.stdin and judge.stdout
    start = json.loads(judge.stdout.readline() or "{}")
    if "seed" not in start:
        judge.communicate()
        sys.exit(start.get("error", 1))
    # The judge learns that the program has ended when these are closed.
    with judge.stdin, judge.stdout:
        given = os.open(start["input"], os.O_RDONLY) if start["input"] else None
        ends = given or os.dup(judge.stdout.fileno()), os.dup(judge.stdin.fileno())
    os.environ.update({ATTACHED: "1", "SOKOL_SEED": str(start["seed"])})
    random.seed(start["seed"])
    streams = _Streams(ends, terminal)
    streams.keep_pdb_on_the_terminal()

    @atexit.register
    def finish() -> None:
        if hasattr(sys, "last_value"):  # the exception that ended the program
            Path(start["crash_mark"]).touch()
        streams.close()
        judge.wait()


class _Streams:
    """Descriptors 0 and 1, which lead to the judge except while a debugger has them."""

    def __init__(self, judge: tuple[int, int], terminal: tuple[int, int]) -> None:
        self._judge, self._terminal = judge, terminal
        # A debugger must not read what the program's own stream has buffered.
        self._keyboard = open(0, closefd=False)  # noqa: SIM115
        self._on_terminal = False
        if sys.platform == "win32":  # its console's streams cannot follow their descriptors
            self._lead_to(judge)
            sys.stdin, sys.stdout = open(0, closefd=False), open(1, "w", closefd=False)  # noqa: SIM115
        else:  # the same objects, for those who have imported them by name
            sys.stdin, sys.stdout = sys.__stdin__, sys.__stdout__
        assert isinstance(sys.stdin, io.TextIOWrapper) and isinstance(sys.stdout, io.TextIOWrapper)
        sys.stdin.reconfigure(encoding="utf-8")
        sys.stdout.reconfigure(encoding="utf-8", newline="\n", line_buffering=True)
        self._lead_to(judge)  # only now: a stream that began on a file seeks when it is changed

    def close(self) -> None:
        self._lead_to(self._terminal)
        self._on_terminal = True
        given, printed = self._judge
        os.close(printed)
        with open(given, "rb") as rest:  # the judge may still be writing
            rest.read()

    def keep_pdb_on_the_terminal(self) -> None:
        """pdb reads and prints as the program does. The debuggers of editors have sockets."""

        def adapt() -> None:
            pdb = sys.modules["pdb"]
            if "print" not in vars(pdb):
                vars(pdb)["print"] = self._with_terminal(print)
                pdb.Pdb.interaction = self._with_terminal(pdb.Pdb.interaction)

        # Importing pdb here would also import a file of the student's named code.py or cmd.py.
        sys.addaudithook(lambda event, _arguments: adapt() if event == "pdb.Pdb" else None)
        if "pdb" in sys.modules:
            adapt()

    def _with_terminal(self, function: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(function)
        def wrapped(*arguments: object, **options: object) -> Any:
            if self._on_terminal:
                return function(*arguments, **options)
            with self._terminal_lent():
                return function(*arguments, **options)

        return wrapped

    @contextmanager
    def _terminal_lent(self) -> Iterator[None]:
        self._lead_to(self._terminal)
        own, sys.stdin, self._on_terminal = sys.stdin, self._keyboard, True
        try:
            yield
        finally:
            sys.stdin, self._on_terminal = own, False
            self._lead_to(self._judge)

    @staticmethod
    def _lead_to(ends: tuple[int, int]) -> None:
        with suppress(ValueError, OSError):  # the program may have closed it
            sys.stdout.flush()
        for standard, end in enumerate(ends):
            os.dup2(end, standard)
