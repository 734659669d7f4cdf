"""The programs that anyone can read: those that come with the package, and with Sokol."""

from collections.abc import Iterator
from pathlib import Path

import reference
from checker.course.similarity.model import Entry, Origin
from checker.package.catalogue import BUNDLED
from checker.package.kept import kept_submissions
from checker.package.model import Problem, Program
from checker.package.programs import templates
from sandbox.languages import language_of


def published_entries(problem: Problem) -> list[Entry]:
    """The package's own come first, so that they are named when two files are the same."""
    programs = [kept.program for kept in kept_submissions(problem)]
    programs += _files(problem.root, "generators/*")
    programs += _files(BUNDLED, "*/submissions/*/*", "*/generators/search.*")
    programs += _files(Path(reference.__file__).parents[1], "reference/*.py")
    distinct: dict[tuple[bytes, ...], Program] = {}
    for program in programs:
        distinct.setdefault(tuple(program.files.values()), program)
    return [
        Entry(program.name, program, Origin.PUBLISHED, key=number)
        for number, program in enumerate(distinct.values())
    ]


def starter_programs(problem: Problem) -> list[Program]:
    """The code that students are given, which is nobody's own."""
    given = (*templates(problem).items(), *problem.included.items())
    return [Program(code, files) for code, files in given]


def _files(root: Path, *patterns: str) -> Iterator[Program]:
    for path in sorted(path for pattern in patterns for path in root.glob(pattern)):
        if language_of(path.name) and path.is_file() and not path.is_symlink():
            name = path.relative_to(root).as_posix().replace("/submissions/", "/")
            yield Program(name, {path.name: path.read_bytes()})
