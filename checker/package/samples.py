"""The data that students get: the samples as they are to see them, open cases and attachments."""

from dataclasses import dataclass
from pathlib import Path

from checker.errors import writing
from checker.package.files import entries, walk
from checker.package.model import Problem, clean
from checker.package.programs import case_files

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


def starter_data(problem: Problem) -> dict[str, bytes]:
    """The samples, open cases and attachments, by their paths in the student's folder."""
    files = attachments(problem)
    for sample in _samples(problem, DOWNLOADED):
        parts = {"in": sample.input, "ans": sample.output, "interaction": sample.interaction}
        files |= {f"samples/{sample.name}.{s}": clean(path) for s, path in parts.items() if path}
        for name, entry in walk(problem.root, f"data/sample/{sample.name}.files"):
            files[f"samples/{sample.name}.files/{name}"] = Path(entry).read_bytes()
    for case in problem.open_cases:
        stem = case.label
        files[f"{stem}.in"] = case.read_input()
        if isinstance(case.answer, bytes) or case.answer.is_file():  # it may be yet to generate
            files[f"{stem}.ans"] = case.read_answer()
        files |= {f"{stem}.files/{name}": data for name, data in case_files(problem, case).items()}
    return files


def attachments(problem: Problem) -> dict[str, bytes]:
    found = entries(problem.root, "attachments")
    return {entry.name: Path(entry).read_bytes() for entry in found if entry.is_file()}


def write_new(path: Path, data: bytes) -> bool:
    """Writes the file unless there is one already, and tells whether it did."""
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() or path.is_symlink():
            return False
        with path.open("xb") as file:
            file.write(data)
    return True
