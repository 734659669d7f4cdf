"""Slots that are temporary folders, whose programs are ordinary child processes."""

import itertools
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import psutil

from sandbox.cores import Capacity, own_capacity
from sandbox.engines.runner_slot import PROGRAM_SETTINGS
from sandbox.engines.unprotected.janitor import MARK
from sandbox.engines.unprotected.process_tree import WITHOUT_CONSOLE, ProcessTree
from sandbox.engines.unprotected.watch import ErrorFile, Exchange, PairPipes, Watch
from sandbox.errors import MissingToolchain, SandboxError
from sandbox.languages import PYTHON, Language
from sandbox.records import MIB, Files, Outcome, Places, Run
from sandbox.runner.seeds import MODULES
from sandbox.slot import Slot
from sokol_i18n import _

MOST_COLLECTED_FILES = 10_000
_SLASH = rb"[\\/]+"
_FOLDER = Path(__file__).parent
_PYTHONS = ("python3", "pypy3")
# These say where Python's packages are. Its other variables would change how a program behaves.
_KEPT = ("PYTHONPATH", "PYTHONHOME", "PYTHONUSERBASE", "PYTHONNOUSERSITE")

if sys.platform == "win32":
    # A virtual environment's python.exe only starts this one, as a second process to measure.
    _PYTHON = getattr(sys, "_base_executable", sys.executable)
    _VIRTUAL = {"__PYVENV_LAUNCHER__": sys.executable} if sys.executable != _PYTHON else {}
else:
    _PYTHON = sys.executable
    _VIRTUAL: dict[str, str] = {}


class UnprotectedEngine:
    name, toolchains = "none", ""

    def __init__(self) -> None:
        self._folder = Path(tempfile.mkdtemp(prefix="sokol-")).resolve()
        self._numbers = itertools.count()
        self._janitor = subprocess.Popen(
            [_PYTHON, _FOLDER / "janitor.py", self._folder],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env=_environment(),
            start_new_session=True,
            creationflags=WITHOUT_CONSOLE,
        )

    def single(self, memory_mib: int) -> Slot:
        return self._slot()

    def pair(self, memory_mib: int) -> tuple[Slot, Slot]:
        link = PairPipes()
        return self._slot(link, leads=True), self._slot(link)

    def _slot(self, link: PairPipes | None = None, leads: bool = False) -> Slot:
        return FolderSlot(self._folder / str(next(self._numbers)), link, leads)

    def provide(self, language: Language) -> None:
        if language is not PYTHON and not _is_installed(language.tool):
            words = _(
                "{language} is not installed: there is no `{tool}` on the PATH, and --sandbox none "
                "uses this machine's own. Install it, or start Docker and leave that option out."
            )
            raise MissingToolchain(words.format(language=language.title, tool=language.tool))

    def provide_add_on(self, package: str, slot: Slot) -> None:
        """Programs get the packages of the Python that runs Sokol."""

    def capacity(self) -> Capacity:
        return own_capacity(psutil.virtual_memory().total)

    def describe(self) -> str:
        return _("no sandbox, on {system}").format(system=platform.system())

    def close(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)
        self._janitor.communicate()


def _is_installed(tool: str) -> bool:
    path = shutil.which(tool)
    # Without Apple's developer tools, the compilers in /usr/bin only offer to install them.
    if sys.platform == "darwin" and path and os.path.dirname(path) == "/usr/bin":
        return not subprocess.run(["xcode-select", "-p"], capture_output=True).returncode
    return bool(path)


class FolderSlot(Slot):
    portable = True

    def __init__(self, top: Path, link: PairPipes | None, leads: bool) -> None:
        self.places = Places(box=(top / "box").as_posix(), tmp=(top / "tmp").as_posix())
        self._top, self._link, self._leads = top, link, leads
        self._preload: Sequence[str] = ()
        self._variables: dict[str, str] = {}
        self._closed = threading.Event()
        self._thread = ThreadPoolExecutor(1, "sokol-watch")
        self._outcome: Future[Outcome] = Future()
        _fill(Path(self.places.work), {})

    def wait(self) -> None:
        """A folder needs no start."""

    def alive(self) -> bool:
        return not self._closed.is_set()

    def close(self) -> None:
        self.busy = True
        self._closed.set()
        self._thread.shutdown()
        shutil.rmtree(self._top, ignore_errors=True)

    def install(self, files: Files, preload: list[str], modules: list[str] | None) -> None:
        _fill(Path(self.places.work), files)
        self.installed, self._preload = files, preload
        self._variables = {} if modules is None else {MODULES: " ".join(modules)}

    def start(self, run: Run) -> None:
        if self._closed.is_set():
            raise SandboxError(_("The sandbox was closed."))
        self.busy, exchange = True, None
        if run.linked and self._link:
            if self._leads:
                self._link.exchange = Exchange()
            exchange = self._link.exchange
        self._outcome = self._thread.submit(self._run, run, exchange)

    def finish(self, run: Run) -> Outcome:
        try:
            outcome = self._outcome.result()
        except OSError as error:
            words = _("A program could not be run in {folder}: {cause}. Nothing was judged.")
            raise SandboxError(words.format(folder=self._top.parent, cause=error)) from error
        if self._closed.is_set():
            raise SandboxError(_("The sandbox was closed."))
        if shutil.disk_usage(self._top).free < MIB:
            words = _("The disk that holds {folder} is full. Nothing was judged.")
            raise SandboxError(words.format(folder=self._top.parent))
        self.busy = False
        return outcome

    def _run(self, run: Run, exchange: Exchange | None) -> Outcome:
        tmp, streams = Path(self.places.tmp), self._top / "streams"
        _fill(Path(self.places.case), run.files)
        _fill(tmp, run.scratch)
        _fill(streams, {"input": run.stdin, "output": b"", "errors": b""})
        room, ready = run.limits.output_mib * MIB, streams / "ready"
        with open(streams / "output", "rb") as output, open(streams / "errors", "rb") as file:
            errors = ErrorFile(file)

            def output_size() -> int:
                errors.read_on(room)
                return os.fstat(output.fileno()).st_size + errors.counted_size

            tree = self._launch(run, streams, exchange)
            launched = ready if _is_python_file(run.argv) else None
            watch = Watch(tree, run.limits, output_size, launched, exchange, self._leads)
            stopped, unread = watch.until_end(self._closed.is_set), False
            if exchange and self._leads:
                exchange.end_validator(tree.status)
            elif exchange:
                unread = exchange.end_program(not (tree.status or stopped), stopped == "idle")
            files = _collect(tmp / run.collect, room - output_size()) if run.collect else {}
            return Outcome(
                status=tree.status,
                stopped=stopped or ("output" if files is None else ""),
                cpu_s=watch.cpu_s,
                wall_s=watch.wall_s,
                memory_mib=tree.peak / MIB,
                stdout=output.read(room + 1),
                stderr=_as_in_the_sandbox(errors.text(), self._top.parent),
                files=files or {},
                written=sum(_sizes(tmp).values()) - sum(map(len, run.scratch.values())),
                program_ended_first=bool(exchange and self._leads and exchange.program_ended_first),
                unread_input=unread,
            )

    def _launch(self, run: Run, streams: Path, exchange: Exchange | None) -> ProcessTree:
        fill = self.places.fill
        env = _environment() | {name: fill(text) for name, text in run.variables.items()}
        env |= {MARK: str(self._top), **dict.fromkeys(("TMPDIR", "TEMP", "TMP"), self.places.tmp)}
        env |= self._variables
        command = _command([fill(w) for w in run.argv], self._preload, streams / "ready")
        with ExitStack() as ours:  # the program gets copies of these

            def opened(name: str, mode: str) -> int:
                return ours.enter_context(open(streams / name, mode)).fileno()

            if exchange:
                for end in (ends := exchange.take_ends(self._leads)):
                    ours.callback(os.close, end)
            else:
                ends = opened("input", "rb"), opened("output", "wb")
            tree = ProcessTree(command, fill(run.cwd), env, [*ends, opened("errors", "ab")])
        tree.allow_stack(run.limits.memory_mib * MIB)
        return tree


def _environment() -> dict[str, str]:
    inherited = {
        name: value
        for name, value in os.environ.items()
        if name in _KEPT or not name.startswith(("PYTHON", "SOKOL_"))
    }
    # A script that calls python3 gets the one that has numpy.
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ.get("PATH", os.defpath)])
    return {**inherited, **PROGRAM_SETTINGS, **_VIRTUAL, "PATH": path, "PYTHONUTF8": "1"}


def _is_python_file(argv: Sequence[str]) -> bool:
    return argv[0] in _PYTHONS and not argv[1].startswith("-")


def _command(argv: Sequence[str], preload: Sequence[str], ready: Path) -> list[str]:
    """A Python file goes through the launcher, which writes to `ready` as the program begins."""
    program, *arguments = argv
    if _is_python_file(argv):
        arguments = [str(_FOLDER / "launcher.py"), str(ready), ",".join(preload), *arguments]
    if program == "python3":
        program = _PYTHON
    elif not os.path.exists(program):  # /bin/sh, say, which Windows may have on its PATH
        program = shutil.which(os.path.basename(program)) or program
    return [program, *arguments]


def _fill(folder: Path, files: Files) -> None:
    """Make these the folder's only files. A name that ends in "/" is a folder."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        path = folder / name
        (path if name.endswith("/") else path.parent).mkdir(parents=True, exist_ok=True)
        if not name.endswith("/"):
            path.write_bytes(data)
            path.chmod(0o755)


def _sizes(folder: Path) -> dict[str, int]:
    """The regular files under the folder, by their POSIX paths from it."""
    paths = (Path(parent, name) for parent, _, names in os.walk(folder) for name in names)
    return {
        path.relative_to(folder).as_posix(): path.stat().st_size
        for path in paths
        if path.is_file() and not path.is_symlink()
    }


def _collect(folder: Path, most_bytes: int) -> dict[str, bytes] | None:
    """None if the files are too many or too large."""
    found = _sizes(folder)
    if len(found) > MOST_COLLECTED_FILES or sum(found.values()) > most_bytes:
        return None
    return {name: (folder / name).read_bytes() for name in found}


def _as_in_the_sandbox(errors: bytes, slots: Path) -> bytes:
    """An error stream with the paths that it would have in the sandbox, where a slot is the root.

    `slots` holds them all: a program names the one that it was compiled in.
    """
    parts = (re.escape(os.fsencode(part)) for part in slots.as_posix().split("/"))
    path = _SLASH.join([*parts, rb"\d+"]) + rb"((?:[\\/]+[^\\/\s\"':]+)+)"
    return re.sub(path, lambda found: re.sub(_SLASH, b"/", found[1]), errors)
