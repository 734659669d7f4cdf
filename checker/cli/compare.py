"""`sokol compare`."""

import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import click

from checker.cli import programs
from checker.cli.progress import countdown
from checker.cli.startup import Session
from checker.judge.result import JudgeError, Verdict
from checker.package.read import read_problem
from checker.report import comparison as show
from checker.report.escape import visible
from checker.report.experiment import writeup_page, writeup_text
from checker.tuning.compare import compare
from checker.tuning.runs import CompileFailure
from checker.tuning.scoring import require_scored
from sokol_i18n import _


def main(
    session: Session,
    runs: int | None,
    case_names: tuple[str, ...],
    settings: tuple[str, ...],
    as_json: bool,
) -> None:
    require_scored(problem := read_problem(session.package))
    cases, report = programs.chosen_cases(problem, case_names), session.report
    entrants = [
        replace(programs.chosen_program(session, problem, files), name=label)
        for files, label in zip(session.submitted, _labels(session.paths), strict=True)
    ]
    if settings:
        changed = programs.with_settings(entrants[0], settings)
        entrants.append(replace(changed, name=" ".join([changed.name, *settings])))
    with (
        ending_if_nothing_can_run(),
        countdown(_("Comparing"), at_most=len(entrants) > 1) as advance,
    ):
        comparison = compare(
            problem,
            entrants,
            session.box,
            cases=cases,
            runs=runs,
            jobs=session.jobs,
            on_progress=lambda done, most: advance(done / most, f"{done}/{most}"),
        )
    writeup = show.comparison_writeup(comparison)
    click.echo(json.dumps(show.comparison_data(comparison)) if as_json else writeup_text(writeup))
    if report:
        programs.save_report(report, writeup_page(writeup, show.comparison_charts(comparison)))
    sys.exit(130 if comparison.interrupted else 0)


@contextmanager
def ending_if_nothing_can_run() -> Iterator[None]:
    """For `compare` and `tune`, which have no verdict in which to show that."""
    try:
        yield
    except CompileFailure as failure:
        lead = _("{name} does not compile:").format(name=failure.program)
        click.echo(visible(f"{lead}\n{failure.message}"), err=True)
        sys.exit(Verdict.CE.exit_status)
    except JudgeError as error:
        lead = _("The fault is in the problem's package, not in your program.")
        click.echo(visible(f"{lead}\n{error}"), err=True)
        sys.exit(Verdict.JE.exit_status)


def _labels(paths: Sequence[Path]) -> list[str]:
    """Each file's name; its path where another has the same name."""
    names = [path.name or path.resolve().name for path in paths]
    return [
        click.format_filename(name if names.count(name) == 1 else path)
        for name, path in zip(names, paths, strict=True)
    ]
