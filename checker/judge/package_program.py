"""Runs a package's own programs (validators, generators, visualisers), built once and kept warm."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from queue import SimpleQueue

import sokol_i18n
from checker.judge.failures import compile_failure, errors_in_own_names, excerpt, how_it_ended
from checker.judge.result import JudgeError
from checker.message import Message
from checker.package.model import Problem, Program
from checker.submission.source import language_for, program_source
from sandbox.build import Build, Source
from sandbox.errors import MissingToolchain
from sandbox.languages import PYTHON, SCRIPTS
from sandbox.languages.python_imports import folder_listing, follow_imports
from sandbox.pool import Sandbox
from sandbox.records import Files, Outcome, Run, RunLimits
from sandbox.slot import Slot
from sokol_i18n import N_

# checktestdata ends with 0 for a valid input, where the format wants 42.
_CHECKTESTDATA = b"""import os, sys
from checktestdata.pyctd import main
sys.argv = ["checktestdata", os.path.dirname(__file__) + "/grammar.ctd"]
try:
    main()
except SystemExit as end:
    sys.exit(43 if end.code else 42)
sys.exit(42)
"""


def package_source(program: Program) -> Source:
    return _source(program.name, tuple(program.files.items()), program.language, program.entrypoint)


@lru_cache(maxsize=32)  # `compare`, `tune` and `grade` open a validator again for each program run
def _source(
    name: str, listing: tuple[tuple[str, bytes], ...], code: str | None, entry: str | None
) -> Source:
    program = Program(name, files := dict(listing), code, entry)
    if "build" in files or "run" in files:
        return Source(SCRIPTS, files, "run")
    if len(files) == 1 and next(iter(files)).endswith(".ctd"):
        own = {"main.py": _CHECKTESTDATA, "grammar.ctd": next(iter(files.values()))}
        return Source(PYTHON, own | library_files("checktestdata"), "main.py")
    language = language_for(program)
    has_own = any(name.partition("/")[0] in ("reference", "reference.py") for name in files)
    if language.grammar != PYTHON.grammar or has_own:
        return program_source(program, language, {})
    library = imported_library(files)
    return program_source(program, language, library)


class PackageProgram:
    """It is built on first use. Safe to share between threads: each run waits for a free slot."""

    def __init__(self, problem: Problem, program: Program, box: Sandbox, slots: Sequence[Slot]):
        self.name, self.program = program.name, program
        self._problem, self._box = problem, box
        self._source = package_source(program)
        self._lock = threading.Lock()
        self._build: Build | None = None
        self._free: SimpleQueue[Slot] = SimpleQueue()
        for slot in slots:
            self._free.put(slot)
        limits = problem.limits
        self.limits = RunLimits(
            limits.validation_time_s, limits.validation_memory_mib, limits.validation_output_mib
        )

    def install(self, slot: Slot, extra: Files | None = None) -> tuple[str, ...]:
        """Make the slot ready, and return the command. JudgeError if it does not compile."""
        limits = self._problem.limits
        with self._lock:
            if not self._build:
                self._build = self._own_or_python_build(slot)
        if not self._build.outcome.succeeded:
            words = compile_failure(self._build, self.program, limits)
            text = N_("{program} does not compile:\n{errors}")
            raise JudgeError.saying(text, program=self.name, errors=words)
        self._build.install(slot, extra)
        return self._build.argv()

    def get_ready(self) -> None:
        """Install it in every slot ahead of need. Nothing may be running it."""
        for _slot in range(self._free.qsize()):
            self._free.put(slot := self._free.get())
            self.install(slot)

    def _own_or_python_build(self, slot: Slot) -> Build:
        """Where this machine cannot compile the output validator, its Python twin judges."""
        problem = self._problem
        twin = problem.python_validator if self.program is problem.output_validator else None
        if not twin:
            return self._compile(slot, self._source)
        with suppress(MissingToolchain):
            build = self._compile(slot, self._source)
            # In a sandbox the compiler is known to be good, so a failure there is the package's.
            if build.outcome.succeeded or not slot.portable:
                return build
        self.name, self.program = twin.name, twin
        return self._compile(slot, package_source(twin))

    def _compile(self, slot: Slot, source: Source) -> Build:
        time_s = self._problem.limits.compilation_time_s
        memory_mib = self._problem.limits.compilation_memory_mib
        return self._box.build(slot, source, time_s, memory_mib, keep=True, store=True)

    def run(
        self,
        args: Sequence[str] = (),
        *,
        stdin: bytes = b"",
        files: Mapping[str, bytes] | None = None,
        scratch: Mapping[str, bytes] | None = None,
        collect: str | None = None,
        cwd: str = "<work>",
        beside: Mapping[str, bytes] | None = None,
        limits: RunLimits | None = None,
        env: Mapping[str, str] | None = None,
    ) -> Outcome:
        """Run it once.

        `files` are read-only in the folder that `args` can name as <case>; `scratch` are writable
        in <tmp>; `beside` join the program's own files in <work>. `collect` is a folder in <tmp>,
        made empty if need be, whose files come back.
        """
        slot = self._free.get()
        try:
            folders = {f"{collect}/": b""} if collect else {}
            outcome = slot.run(
                Run(
                    argv=(*self.install(slot, beside), *args),
                    limits=limits or self.limits,
                    stdin=stdin,
                    cwd=cwd,
                    env=env or {},
                    files=files or {},
                    scratch={**folders, **(scratch or {})},
                    collect=collect,
                )
            )
        finally:
            self._free.put(slot)
        if not (outcome.stderr and self._build):
            return outcome
        errors = errors_in_own_names(outcome.stderr, self._build, self.program)
        return replace(outcome, stderr=errors)


@contextmanager
def open_package_program(
    problem: Problem, program: Program, box: Sandbox, jobs: int = 1
) -> Iterator[PackageProgram]:
    # Its containers stay warm in the sandbox, for this package's programs alone.
    with ExitStack() as stack:
        slots = [stack.enter_context(box.slot((problem.root, program.name))) for _ in range(jobs)]
        yield PackageProgram(problem, program, box, slots)


def run_grader(problem: Problem, box: Sandbox, args: Sequence[str], grades: bytes) -> bytes:
    """What a legacy package's own grader prints for one group."""
    assert problem.custom_grader
    with open_package_program(problem, problem.custom_grader, box) as grader:
        outcome = grader.run(args, stdin=grades)
    if not outcome.succeeded:
        raise JudgeError.saying(
            N_("the grader {ending}\n{errors}"),
            ending=Message.of(lambda: how_it_ended(outcome)),
            errors=excerpt(outcome.stderr),
        )
    return outcome.stdout


@cache
def library_files(package: str) -> dict[str, bytes]:
    """The top-level modules of an installed package, by their paths from its parent folder."""
    spec = find_spec(package)
    assert spec and spec.origin
    return {
        f"{package}/{path.name}": path.read_bytes()
        for path in Path(spec.origin).parent.glob("*.py")
    }


def imported_library(files: Files) -> dict[str, bytes]:
    """What these files import from `reference` and `sokol_i18n`, directly or not."""
    library = library_files("reference") | library_files("sokol_i18n")
    together = {**library, **files}
    entries, names_in = (name for name in files if name.endswith(".py")), folder_listing(together)
    needed = {
        path for entry in entries for path in follow_imports(entry, together.get, names_in).files
    }
    found = {name: library[name] for name in sorted(needed & library.keys())}
    if "sokol_i18n/__init__.py" in found:
        root = sokol_i18n.FOLDER.parents[1]
        for catalogue in sokol_i18n.FOLDER.rglob("*.mo"):
            found[catalogue.relative_to(root).as_posix()] = catalogue.read_bytes()
    return found
