"""What a student starts from: a starter file, the samples and the attachments."""

from collections.abc import Mapping
from pathlib import Path

from checker.errors import InputError
from checker.package.files import entries, walk
from checker.package.model import Problem, clean
from checker.package.programs import templates
from checker.package.samples import downloaded_samples

ADVICE = b"Read the standard input and print the answer."
C_MAIN = b"int main() {\n    // " + ADVICE + b"\n    return 0;\n}\n"
# For a package that has no template in the language.
BLANK = {
    "python3": {"main.py": b"# " + ADVICE + b"\n"},
    "go": {"main.go": b"package main\n\nfunc main() {\n\t// " + ADVICE + b"\n}\n"},
    "c": {"main.c": b"#include <stdio.h>\n\n" + C_MAIN},
    "cpp": {"main.cpp": b"#include <iostream>\n\n" + C_MAIN},
}


def starter_code(problem: Problem, language: str) -> Mapping[str, bytes]:
    """By file name. `language` is the format's code for it."""
    if problem.languages and not any(code.startswith(language) for code in problem.languages):
        raise InputError(f"{problem.name} takes only {', '.join(problem.languages)}. Use --lang.")
    given = templates(problem)
    # A legacy package can have a template only as an attachment.
    attached = _attachments(problem)
    plain = {name: attached.get(name, text) for name, text in BLANK[language].items()}
    return given.get(language) or given.get("default") or plain


def starter_data(problem: Problem) -> dict[str, bytes]:
    """The samples and attachments, by the path that each gets in the student's folder."""
    files = _attachments(problem)
    for sample in downloaded_samples(problem):
        parts = {"in": sample.input, "ans": sample.output, "interaction": sample.interaction}
        files |= {f"samples/{sample.name}.{s}": clean(path) for s, path in parts.items() if path}
        for name, entry in walk(problem.root, f"data/sample/{sample.name}.files"):
            files[f"samples/{sample.name}.files/{name}"] = Path(entry).read_bytes()
    return files


def _attachments(problem: Problem) -> dict[str, bytes]:
    found = entries(problem.root, "attachments")
    return {entry.name: Path(entry).read_bytes() for entry in found if entry.is_file()}


def write_new(path: Path, data: bytes) -> bool:
    """Writes the file unless there is one already, and tells whether it did."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() or path.is_symlink():
            return False
        with path.open("xb") as file:
            file.write(data)
    except OSError as error:
        advice = "Choose another folder with --out."
        raise InputError(f"Cannot write {path}: {error.strerror}. {advice}") from None
    return True
