"""Compiles a program in a slot, and says how to run it."""

import re
from dataclasses import dataclass

from sandbox.languages import PYTHON, Language, language_of
from sandbox.records import Files, Outcome, Run, RunLimits
from sandbox.slot import Slot

BUILD_OUTPUT_MIB = 100

# Imported once, ahead of all cases, if the program names them. Each imports without side effects
# and keeps no hold on the standard streams.
PRELOADABLE = frozenset(
    """array bisect cmath collections copy dataclasses decimal enum fractions functools heapq
    itertools json math operator pathlib random re statistics string struct threading typing
    numpy""".split()  # noqa: SIM905
)
_IMPORT = re.compile(
    rb"(?:^(?:\xef\xbb\xbf)?|[;:])[ \t]*(?:from[ \t]+(\w+)|import[ \t]+([\w., \t]+))", re.M
)


@dataclass(frozen=True)
class Source:
    language: Language
    files: Files
    entry: str


@dataclass(frozen=True)
class Build:
    source: Source
    outcome: Outcome  # the compiler's; its files are the sources and all that it made

    @property
    def toolchain(self) -> str:
        version = self.outcome.stdout.partition(b"\n")[0].decode(errors="replace")
        return f"{self.source.language.title} {version}".strip()

    def argv(self, folder: str = "<work>") -> tuple[str, ...]:
        words = (word.replace("<work>", folder) for word in self.source.language.run)
        return tuple(word.replace("<entry>", self.source.entry) for word in words)

    def install(self, slot: Slot, extra: Files | None = None) -> None:
        files = {**self.outcome.files, **extra} if extra else self.outcome.files
        if files is not slot.installed:
            slot.install(files, preloads(self.source))


def build(slot: Slot, source: Source, time_s: float, memory_mib: int) -> Build:
    language = source.language
    sources = [
        f"./{name}"
        for name in sorted(source.files)
        if language_of(name) == language_of(source.entry)
    ]
    run = Run(
        argv=(*language.compile, source.entry, *sources),
        limits=RunLimits(time_s, memory_mib, BUILD_OUTPUT_MIB),
        cwd="<tmp>/build",
        env=language.environment,
        scratch={f"build/{name}": data for name, data in source.files.items()},
        collect="build",
    )
    return Build(source, slot.run(run))


def preloads(source: Source) -> list[str]:
    if source.language is not PYTHON:
        return []
    text = b"\n".join(data for name, data in source.files.items() if language_of(name) is PYTHON)
    imports = b" ".join(b" ".join(groups) for groups in _IMPORT.findall(text)).decode()
    own = {name.partition("/")[0].removesuffix(".py") for name in source.files}
    names = sorted(PRELOADABLE.intersection(re.findall(r"\w+", imports)) - own)
    return [*names, "numpy.random"] if "numpy" in names and b"random" in text else names
