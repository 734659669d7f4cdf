"""Steps that `check`, `run`, `compare` and `tune` share, from their arguments to a program."""

import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import click

from checker.errors import InputError
from checker.report.escape import visible
from sokol_i18n import _

if TYPE_CHECKING:
    from checker.package.model import Case, Problem, Program
    from checker.submission.submitted import Submitted
    from sandbox.pool import Sandbox


def warm(
    box: "Sandbox", package: Path, jobs: int, folder: str = "data", each: bool = False
) -> None:
    """Start containers after only a glance at the package. A wrong guess costs only time.

    `folder` holds the cases that will run. With `each`, every job has a validator of its own.
    """
    jobs = len(list(islice(package.glob(f"{folder}/**/*.in"), jobs))) or jobs
    settings = b"".join(path.read_bytes() for path in package.glob("problem.yaml"))
    if memory := re.search(rb"\bmemory: *(\d{2,5})\b", settings):
        box.expect_memory(int(memory[1]))
    if not any(package.glob("output_validator*")):
        box.warm(jobs)
    elif b"interactive" in settings:
        box.warm(jobs, pairs=True)
    else:
        box.warm(jobs + (jobs if each else (jobs + 1) // 2))


def language_code(name: str | None) -> str | None:
    """Of the language that `--language` names."""
    from sandbox.languages import LANGUAGES, language_named

    if name is None:
        return None
    if language := language_named(name):
        return language.code
    words = _("There is no language {name}. Choose from: {names}. For messages, use --lang.")
    raise InputError(words.format(name=name, names=", ".join(each.names[0] for each in LANGUAGES)))


def chosen_program(
    problem: "Problem", submitted: "Submitted", box: "Sandbox", language: str | None
) -> "Program":
    """Says which file was taken and what was left out, if there is anything to say."""
    from checker.judge.choose import choose_program

    choice = choose_program(problem, submitted, box)
    program = choice.required()
    for note in filter(None, (choice.note, *submitted.unread)):
        click.echo(visible(note), err=True)
    return replace(program, language=language) if language else program


def with_settings(program: "Program", settings: Sequence[str]) -> "Program":
    """The program with the values of `--set`. Without any, no parser is loaded."""
    if not settings:
        return program
    from checker.tuning.parameters import read_values, with_values

    return with_values(program, read_values(settings))


def chosen_cases(problem: "Problem", names: Sequence[str]) -> tuple["Case", ...]:
    """Those that `--case` names, in the package's order."""
    if not names:
        return ()
    from checker.judge.single import find_case

    chosen = {find_case(problem, name).name for name in names}
    return tuple(case for case in problem.cases if case.name in chosen)


def prepare_report(report: Path | None) -> None:
    if report:
        from checker.report.save import prepare

        prepare(report, ".html", ".htm")


def save_report(report: Path, page: str) -> None:
    from checker.report.save import save

    save(report, page.encode())
    say_written([report])


def prepare_files(paths: Iterable[Path]) -> None:
    from checker.report.save import prepare

    for path in paths:
        prepare(path, path.suffix.lower())


def save_files(files: Mapping[Path, bytes]) -> list[Path]:
    """None is written unless all of them can be."""
    from checker.report.save import save

    prepare_files(files)
    for path, data in files.items():
        save(path, data)
    return list(files)


def say_written(paths: Sequence[Path]) -> None:
    files = visible(", ".join(map(click.format_filename, paths)))
    click.echo(_("Wrote {files}").format(files=files), err=True)


@contextmanager
def open_scored(package: Path, sandbox: str, jobs: int) -> Iterator[tuple["Problem", "Sandbox"]]:
    """For `compare` and `tune`, which have no verdict in which to show that nothing could run."""
    from sandbox.pool import open_sandbox

    with open_sandbox(sandbox) as box:
        warm(box, package, jobs, each=True)
        from checker.judge.result import JudgeError, Verdict
        from checker.package.read import read_problem
        from checker.tuning.runs import CompileFailure
        from checker.tuning.scoring import require_scored

        require_scored(problem := read_problem(package))
        try:
            yield problem, box
        except CompileFailure as failure:
            lead = _("{name} does not compile:").format(name=failure.program)
            click.echo(visible(f"{lead}\n{failure.message}"), err=True)
            sys.exit(Verdict.CE.exit_status)
        except JudgeError as error:
            lead = _("The fault is in the problem's package, not in your program.")
            click.echo(visible(f"{lead}\n{error}"), err=True)
            sys.exit(Verdict.JE.exit_status)
