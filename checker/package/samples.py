"""The samples as solvers are to see them, which may differ from the files that are judged."""

from dataclasses import dataclass
from pathlib import Path

from checker.package.files import walk
from checker.package.model import Problem

SHOWN = {
    "input": (".in.statement", ".in"),
    "output": (".ans.statement", ".out", ".ans"),
}
DOWNLOADED = {
    "input": (".in.download", ".in"),
    "output": (".ans.download", ".out", ".ans"),
}


@dataclass(frozen=True)
class Sample:
    name: str  # within `data/sample`
    input: Path | None = None
    output: Path | None = None
    interaction: Path | None = None


def shown_samples(problem: Problem) -> list[Sample]:
    """For the statement. An interaction stands in for both the input and the output."""
    return [
        Sample(s.name, interaction=s.interaction) if s.interaction else s
        for s in _samples(problem, SHOWN)
    ]


def downloaded_samples(problem: Problem) -> list[Sample]:
    return _samples(problem, DOWNLOADED)


def _samples(problem: Problem, suffixes: dict[str, tuple[str, ...]]) -> list[Sample]:
    files = {name: Path(entry) for name, entry in walk(problem.root, "data/sample")}
    names = {case.name.removeprefix("sample/") for case in problem.samples}
    for suffix in (".interaction", suffixes["input"][0]):
        names |= {name.removesuffix(suffix) for name in files if name.endswith(suffix)}
    if problem.interactive and problem.legacy:
        suffixes = {}  # that version forbids showing an interactive problem's files

    def first(name: str, choices: tuple[str, ...]) -> Path | None:
        return next((files[name + suffix] for suffix in choices if name + suffix in files), None)

    kinds = suffixes | {"interaction": (".interaction",)}
    found = (Sample(n, **{k: first(n, c) for k, c in kinds.items()}) for n in sorted(names))
    return [sample for sample in found if sample.input or sample.interaction]
