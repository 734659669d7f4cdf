"""`sokol compare`."""

import json
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click

from checker.cli import programs
from checker.cli.experiments import (
    Entrant,
    ending_if_nothing_can_run,
    first_traces,
    keep_in_history,
)
from checker.cli.progress import countdown
from checker.cli.startup import Session
from checker.course.spreadsheet import spreadsheet
from checker.history import read_version
from checker.package.read import read_problem
from checker.report import comparison as show
from checker.report.experiment import writeup_page, writeup_text
from checker.report.replay import Studio
from checker.report.save import prepare, save
from checker.report.sweep import spreadsheet_rows
from checker.tuning.compare import compare
from checker.tuning.parameters import Parameters, values_text
from checker.tuning.scoring import require_scored
from checker.tuning.sweep import Sweep, read_sweep
from sokol_i18n import _


def main(
    session: Session,
    runs: int | None,
    case_names: tuple[str, ...],
    settings: tuple[str, ...],
    csv: Path | None,
    semicolons: bool,
    as_json: bool,
    traces: bool,
) -> None:
    require_scored(problem := read_problem(session.package))
    cases, report = programs.chosen_cases(problem, case_names), session.report
    if csv:
        prepare(csv, ".csv")
    entrants = []
    for path, files, label in zip(
        session.paths, session.submitted, _labels(session.paths), strict=True
    ):
        program = replace(programs.chosen_program(session, problem, files), name=label)
        entrants.append(Entrant(program, read_version(path, files), {}))
    sweep = read_sweep(Parameters(entrants[0].original), settings) if settings else Sweep()
    entrants += [replace(entrants[0], values=values) for values in sweep.combinations]
    named = [
        replace(each.program, name=f"{each.original.name} {values_text(each.values)}".strip())
        for each in entrants
    ]
    # In a sweep the worse combinations are results too, so all get the same runs.
    stop_early = len(entrants) > 1 and not sweep.swept
    with ending_if_nothing_can_run(), countdown(_("Comparing"), at_most=stop_early) as advance:
        comparison = compare(
            problem,
            named,
            session.box,
            cases=cases,
            runs=runs,
            jobs=session.jobs,
            stop_early=stop_early,
            on_progress=lambda done, most: advance(done / most, f"{done}/{most}"),
        )
    measured = list(zip(entrants, comparison.programs, strict=True))
    keep_in_history(session, problem, "compare", measured)
    writeup = show.comparison_writeup(comparison, sweep)
    if as_json:
        data = show.comparison_data(comparison, sweep)
        for own, pair in zip(data["programs"], measured if traces else (), strict=False):
            own["traces"] = first_traces(session, problem, *pair)
        click.echo(json.dumps(data))
    else:
        click.echo(writeup_text(writeup))
    if csv:
        save(csv, spreadsheet(*spreadsheet_rows(comparison, sweep), semicolons=semicolons))
        programs.say_written([csv])
    if report:
        charts = show.comparison_charts(
            comparison, sweep, Studio(problem, session.box, jobs=session.jobs)
        )
        programs.save_report(report, writeup_page(writeup, charts, problem))
    elif sweep.swept and not as_json:
        click.echo(_("For a chart, add --report sweep.html"))
    sys.exit(130 if comparison.interrupted else 0)


def _labels(paths: Sequence[Path]) -> list[str]:
    """Each file's name; its path where another has the same name."""
    names = [path.name or path.resolve().name for path in paths]
    return [
        click.format_filename(name if names.count(name) == 1 else path)
        for name, path in zip(names, paths, strict=True)
    ]
