"""`sokol tune`."""

import json
import sys
from contextlib import suppress
from dataclasses import replace

import click
from pydantic import TypeAdapter, ValidationError

from checker.cli import programs
from checker.cli.experiments import (
    Entrant,
    ending_if_nothing_can_run,
    first_traces,
    keep_in_history,
)
from checker.cli.progress import countdown
from checker.cli.shell import command_line
from checker.cli.startup import Session
from checker.history import HistoryError, open_history, read_version
from checker.package.model import Problem
from checker.package.read import read_problem
from checker.report import tuning as show
from checker.report.escape import visible
from checker.report.experiment import writeup_page, writeup_text
from checker.tuning.parameters import (
    Parameters,
    files_to_change,
    files_with_values,
)
from checker.tuning.ranges import read_domains
from checker.tuning.scoring import require_scored
from checker.tuning.trials import Progress
from checker.tuning.tune import Tuning, tune
from sokol_i18n import _, ngettext

KEEP_EVERY_S = 1
_PROGRESS = TypeAdapter(Progress)


def main(
    session: Session,
    params: tuple[str, ...],
    seconds: float,
    case_names: tuple[str, ...],
    write: bool,
    as_json: bool,
    traces: bool,
) -> None:
    program, submitted = session.paths[0], session.submitted[0]
    require_scored(problem := read_problem(session.package))
    cases, report = programs.chosen_cases(problem, case_names), session.report
    chosen = programs.chosen_program(session, problem, submitted)
    as_it_is = Entrant(chosen, read_version(program, submitted), {})
    domains = read_domains(params, parameters := Parameters(chosen))
    if write:
        programs.prepare_files(files_to_change(program, submitted, chosen))
    unfinished = _Unfinished(problem, (chosen, domains, [case.name for case in cases]))
    with ending_if_nothing_can_run(), countdown(_("Tuning")) as advance:

        def on_progress(step: str, progress: Progress) -> None:
            unfinished.keep(progress)
            count = len(progress.trials)
            tried = ngettext("{n} setting tried", "{n} settings tried", count).format(n=count)
            advance(progress.seconds / seconds, f"{step}; {tried}")

        tuning = tune(
            problem,
            parameters,
            domains,
            session.box,
            seconds=seconds,
            cases=cases,
            jobs=session.jobs,
            progress=unfinished.read(),
            on_progress=on_progress,
        )
    if not tuning.interrupted:
        unfinished.forget()
    measured = [(as_it_is, tuning.before)] if tuning.before else []
    if tuning.improved and tuning.after:
        measured.append((replace(as_it_is, values=tuning.changes), tuning.after))
    keep_in_history(session, problem, "tune", measured)
    writeup, written = show.tuning_writeup(tuning), []
    try:
        if write and tuning.improved:
            written = programs.save_files(
                files_with_values(program, submitted, chosen, tuning.changes)
            )
    finally:  # what took minutes to find is shown even if it cannot be written
        data = show.tuning_data(tuning, bool(written))
        if as_json and traces:
            found = [first_traces(session, problem, *pair) for pair in measured]
            data["traces"] = dict(zip(("before", "after"), found, strict=False))
        click.echo(json.dumps(data) if as_json else writeup_text(writeup))
    if written:
        programs.say_written(written)
    if tuning.improved and not as_json:
        same = [word for case in case_names for word in ("--case", case)]
        again = ["sokol", "compare", session.name, program, *same]
        again += programs.options_for(session, ())
        click.echo(_next_step(tuning, bool(written), again))
    if report:
        programs.save_report(report, writeup_page(writeup, show.tuning_charts(tuning), problem))
    sys.exit(130 if tuning.interrupted else 0)


def _next_step(tuning: Tuning, written: bool, compare: list[object]) -> str:
    other = {n: tuning.original[n] if written else value for n, value in tuning.changes.items()}
    sets = [word for name, value in other.items() for word in ("--set", f"{name}={value}")]
    if written:
        words = _("To compare with the old values: {command}")
    else:
        words = _("To confirm it: {command}")
    return visible(words.format(command=command_line(*compare, *sets)))


class _Unfinished:
    """The progress of one and the same request, kept in the history until it has run to its end.

    A history that cannot be used costs only that.
    """

    def __init__(self, problem: Problem, request: object) -> None:
        self._problem, self._request, self._kept_at = problem, repr(request), 0.0

    def read(self) -> Progress | None:
        with suppress(HistoryError, ValidationError), open_history(self._problem) as history:
            if data := history.unfinished(self._request):
                progress = _PROGRESS.validate_json(data)
                words = _("Going on from where it stopped, after {seconds:.0f} s.")
                click.echo(words.format(seconds=progress.seconds), err=True)
                return progress
        return None

    def keep(self, progress: Progress) -> None:
        if progress.seconds >= self._kept_at + KEEP_EVERY_S:
            self._kept_at = progress.seconds
            # Other threads are adding to these.
            now = replace(progress, runs=dict(progress.runs), trials=list(progress.trials))
            self._write(_PROGRESS.dump_json(now))

    def forget(self) -> None:
        self._write(None)

    def _write(self, data: bytes | None) -> None:
        with suppress(HistoryError), open_history(self._problem) as history:
            history.keep_unfinished(self._request, data)
