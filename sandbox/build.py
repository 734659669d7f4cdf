"""Compiles a program in a slot, and says how to run it."""

import re
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path, PurePosixPath
from typing import Literal

from sandbox.cache import store_build, stored_build
from sandbox.languages import PYTHON, Language, is_source, language_of
from sandbox.languages.python import modules_of, preloaded_modules
from sandbox.languages.record import LAUNCHER, SUPPORT, Library
from sandbox.records import Files, Outcome, Run, RunLimits
from sandbox.slot import Slot

BUILD_OUTPUT_MIB = 100
_RUN_FROM_WORK = (".program", ".support/")  # a compiled program, and what an interpreter loads


@dataclass(frozen=True)
class Source:
    language: Language
    files: Files
    entry: str
    launch: Literal["", "file", "notebook"] = ""  # how support/launcher.py starts it, if it does
    included: frozenset[str] = frozenset()  # sources that others include, so none is compiled alone
    allowed: tuple[str, ...] | None = None  # the only libraries that it can import; None for all

    @cached_property
    def imports(self) -> list[str]:
        """The dotted names that are not its own files."""
        return sorted(self.language.find_imports(self.files, self.entry).modules)

    @property
    def libraries(self) -> tuple[Library, ...]:
        """Those of its language's libraries that it uses, and may use."""
        used = {name.partition(".")[0] for name in self.imports}.difference(self.refused)
        return tuple(each for each in self.language.libraries if each.name in used)

    @property
    def refused(self) -> list[str]:
        """Those of its language's libraries that it cannot import."""
        allowed = self.language.importable if self.allowed is None else self.allowed
        return [name for name in self.language.importable if name not in allowed]

    @property
    def add_ons(self) -> tuple[str, ...]:
        """The Debian packages that it needs beyond the image."""
        return self.language.add_ons(self.libraries)

    @cached_property
    def reads_real_clock(self) -> bool:
        """Whether it may keep time in a way that the fair clock does not cover."""
        return re.search(self.language.real_clock.encode(), self._code) is not None

    @cached_property
    def preloads(self) -> list[str]:
        """The modules for the runner to import once, ahead of all cases."""
        names = preloaded_modules(self.imports, self._code) if self.language is PYTHON else []
        return [name for name in names if name.partition(".")[0] not in self.refused]

    @property
    def _code(self) -> bytes:
        language = self.language
        names = (n for n in self.files if is_source(n, language) or n.endswith(language.headers))
        return b"\n".join(self.files[name] for name in names)


@dataclass(frozen=True)
class Build:
    source: Source
    outcome: Outcome  # the compiler's; its files are the sources and all that it made
    run: tuple[str, ...]  # the language's command, as the slots of its sandbox need it

    @property
    def toolchain(self) -> str:
        version = self.outcome.stdout.partition(b"\n")[0].decode(errors="replace")
        return f"{self.source.language.title} {version}".strip()

    def argv(self, folder: str = "<work>") -> tuple[str, ...]:
        """The command. `folder` is where the program's `own_files` are, if they were copied."""
        launch, entry = self.source.launch, self.source.entry
        path = f"{folder}/{LAUNCHER if launch else entry}"
        command = tuple(word.replace("<work>/<entry>", path) for word in self.run)
        return (*command, launch, entry) if launch else command

    @cached_property
    def own_files(self) -> Files:
        """What a program that may write beside itself needs a copy of: all but what runs it."""
        files = self.outcome.files
        return {name: files[name] for name in files if not name.startswith(_RUN_FROM_WORK)}

    def install(self, slot: Slot, extra: Files | None = None) -> None:
        files = {**self.outcome.files, **extra} if extra else self.outcome.files
        if files is not slot.installed:
            allowed = self.source.allowed
            modules = None if allowed is None else modules_of(allowed)
            slot.install(files, self.source.preloads, modules)


def build(
    slot: Slot, source: Source, time_s: float, memory_mib: int, toolchains: str = ""
) -> Build:
    """With the name of the slot's `toolchains`, what is compiled is kept on disk for next time."""
    language, kind = source.language, language_of(source.entry)
    compiled = sorted(source.files.keys() - source.included)
    sources = [f"./{name}" for name in compiled if language_of(name) == kind]
    scratch = {f"build/{name}": data for name, data in source.files.items()}
    for path in language.support:
        scratch[f"{SUPPORT.removeprefix('<tmp>/')}/{path}"] = _own_file(path)
    for library in source.libraries:
        if library.stand_in:
            path = f"build/{PurePosixPath(source.entry).with_name(library.name)}.py"
            scratch[path] = _own_file(library.stand_in)
    if source.launch:
        scratch[f"build/{LAUNCHER}"] = _own_file("support/launcher.py")
    commands = language.portable if slot.portable and language.portable else language
    run = Run(
        argv=(*commands.compile, source.entry, *sources),
        limits=RunLimits(time_s, memory_mib, BUILD_OUTPUT_MIB),
        cwd="<tmp>/build",
        env={**language.environment, "SOKOL_LAUNCH": source.launch},
        scratch=scratch,
        collect="build",
    )
    if not toolchains:
        return Build(source, slot.run(run), commands.run)
    outcome = stored_build(toolchains, run)
    if not outcome:
        outcome = slot.run(run)
        store_build(toolchains, run, outcome)
    return Build(source, outcome, commands.run)


@cache
def _own_file(path: str) -> bytes:
    return (Path(__file__).parent / path).read_bytes()
