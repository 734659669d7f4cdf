"""The data that a student starts from: the samples, the open cases and the attachments."""

from pathlib import Path

from checker.errors import writing
from checker.package.files import entries, walk
from checker.package.model import Problem, clean
from checker.package.programs import case_files
from checker.package.samples import downloaded_samples


def starter_data(problem: Problem) -> dict[str, bytes]:
    """The samples, open cases and attachments, by their paths in the student's folder."""
    files = attachments(problem)
    for sample in downloaded_samples(problem):
        parts = {"in": sample.input, "ans": sample.output, "interaction": sample.interaction}
        files |= {f"samples/{sample.name}.{s}": clean(path) for s, path in parts.items() if path}
        for name, entry in walk(problem.root, f"data/sample/{sample.name}.files"):
            files[f"samples/{sample.name}.files/{name}"] = Path(entry).read_bytes()
    for case in problem.open_cases:
        stem = f"open/{case.name.removeprefix('secret/')}"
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
