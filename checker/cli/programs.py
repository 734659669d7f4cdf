"""Steps that `check`, `run`, `stress`, `compare` and `tune` share."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import click

from checker.cli.startup import Session
from checker.history import HistoryError
from checker.judge.choose import choose_program
from checker.judge.single import find_case
from checker.package.model import Case, Problem, Program
from checker.report.escape import visible
from checker.report.save import prepare, save
from checker.submission.submitted import Submitted
from sokol_i18n import _


def chosen_program(session: Session, problem: Problem, submitted: Submitted) -> Program:
    """Says which file was taken and what was left out, if there is anything to say."""
    choice = choose_program(problem, submitted, session.box)
    program = choice.required()
    for note in filter(None, (choice.note, *submitted.unread)):
        click.echo(visible(note), err=True)
    return replace(program, language=session.language or program.language)


def with_settings(program: Program, settings: Sequence[str]) -> Program:
    """The program with the values of `--set`."""
    if not settings:
        return program
    from checker.tuning.parameters import read_values, with_values  # loads parsers

    return with_values(program, read_values(settings))


def options_for(session: Session, settings: Sequence[str], seed: int = 0) -> list[str]:
    """Those with which another command runs the very same program."""
    options = [word for text in settings for word in ("--set", text)]
    options += ["--seed", str(seed)] if seed else []
    return options + (["--language", session.language] if session.language else [])


@contextmanager
def history_or_warning() -> Iterator[None]:
    """A history that cannot be kept must not cost the student the result."""
    try:
        yield
    except HistoryError as error:
        click.echo(visible(str(error)), err=True)


def chosen_cases(problem: Problem, names: Sequence[str]) -> tuple[Case, ...]:
    """Those that `--case` names, in the package's order."""
    chosen = {find_case(problem, name).name for name in names}
    return tuple(case for case in problem.cases if case.name in chosen)


def save_report(report: Path, page: str) -> None:
    save(report, page.encode())
    say_written([report])


def prepare_files(paths: Iterable[Path]) -> None:
    for path in paths:
        prepare(path, path.suffix.lower())


def save_files(files: Mapping[Path, bytes]) -> list[Path]:
    """None is written unless all of them can be."""
    prepare_files(files)
    for path, data in files.items():
        save(path, data)
    return list(files)


def say_written(paths: Sequence[Path]) -> None:
    files = visible(", ".join(map(click.format_filename, paths)))
    click.echo(_("Wrote {files}").format(files=files), err=True)
