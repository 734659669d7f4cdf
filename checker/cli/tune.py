"""`sokol tune`."""

import json
import sys
from collections.abc import Sequence

import click

from checker.cli import programs
from checker.cli.compare import ending_if_nothing_can_run
from checker.cli.progress import countdown
from checker.cli.shell import command_line
from checker.cli.startup import Session
from checker.package.read import read_problem
from checker.report import tuning as show
from checker.report.escape import visible
from checker.report.experiment import writeup_page, writeup_text
from checker.tuning.parameters import Values, files_to_change, files_with_values, values_text
from checker.tuning.scoring import require_scored
from checker.tuning.search import TriedValues, read_ranges
from checker.tuning.tune import Tuning, tune
from sokol_i18n import _, ngettext


def main(
    session: Session,
    params: tuple[str, ...],
    seconds: float,
    case_names: tuple[str, ...],
    write: bool,
    as_json: bool,
) -> None:
    program, submitted, ranges = session.paths[0], session.submitted[0], read_ranges(params)
    require_scored(problem := read_problem(session.package))
    cases, report = programs.chosen_cases(problem, case_names), session.report
    chosen = programs.chosen_program(session, problem, submitted)
    if write:
        names = [each.name for each in ranges]
        programs.prepare_files(files_to_change(program, submitted, chosen, names))
    with ending_if_nothing_can_run(), countdown(_("Tuning")) as advance:
        tuning = tune(
            problem,
            chosen,
            ranges,
            session.box,
            seconds=seconds,
            cases=cases,
            jobs=session.jobs,
            on_progress=lambda share, trials, best: advance(share, _so_far(trials, best)),
        )
    writeup, written = show.tuning_writeup(tuning), []
    try:
        if write and tuning.improved:
            written = programs.save_files(
                files_with_values(program, submitted, chosen, tuning.best)
            )
    finally:  # what took minutes to find is shown even if it cannot be written
        data = show.tuning_data(tuning, bool(written))
        click.echo(json.dumps(data) if as_json else writeup_text(writeup))
    if written:
        programs.say_written(written)
    if tuning.improved and not as_json:
        same = [word for case in case_names for word in ("--case", case)]
        same += ["--language", session.language] if session.language else []
        again = ["sokol", "compare", session.name, program, *same]
        click.echo(_next_step(tuning, bool(written), again))
    if report:
        programs.save_report(report, writeup_page(writeup, show.tuning_charts(tuning)))
    sys.exit(130 if tuning.interrupted else 0)


def _next_step(tuning: Tuning, written: bool, compare: list[object]) -> str:

    other = tuning.original if written else tuning.best
    sets = [word for name, value in other.items() for word in ("--set", f"{name}={value}")]
    if written:
        words = _("To compare with the old values: {command}")
    else:
        words = _("To confirm it: {command}")
    return visible(words.format(command=command_line(*compare, *sets)))


def _so_far(trials: Sequence[TriedValues], best: Values) -> str:

    words = ngettext("{n} setting, best {values}", "{n} settings, best {values}", len(trials))
    return words.format(n=len(trials), values=values_text(best)) if trials else ""
