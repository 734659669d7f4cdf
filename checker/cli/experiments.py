"""Steps that `compare` and `tune` share."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import click

from checker.cli.programs import history_or_warning, options_for
from checker.cli.startup import Session
from checker.history import Measurement, Version, open_history, with_edits
from checker.judge.frames import with_frames
from checker.judge.result import JudgeError, Verdict
from checker.package.model import Problem, Program
from checker.report.escape import visible
from checker.report.traces import traces_data
from checker.tuning.parameters import Values, with_values
from checker.tuning.runs import CompileFailure
from checker.tuning.summary import ProgramSummary
from sokol_i18n import _


@dataclass(frozen=True)
class Entrant:
    """A student's program, and the values that it is run with."""

    original: Program
    version: Version  # read before the runs, since the student may go on editing
    values: Values

    @property
    def program(self) -> Program:
        return with_values(self.original, self.values) if self.values else self.original


@contextmanager
def ending_if_nothing_can_run() -> Iterator[None]:
    """These commands have no verdict in which to show that."""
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


def keep_in_history(
    session: Session,
    problem: Problem,
    command: str,
    measured: Iterable[tuple[Entrant, ProgramSummary]],
) -> None:
    with history_or_warning(), open_history(problem) as history:
        for entrant, summary in measured:
            settings = [f"{name}={value}" for name, value in entrant.values.items()]
            measurement = Measurement(
                command,
                entrant.original.name,
                " ".join(options_for(session, settings)),
                summary.first_failure.verdict if summary.first_failure else Verdict.AC,
                passed=sum(not case.failed for case in summary.cases),
                cases=len(summary.cases),
                score=summary.mean,
                partial=summary.partial,
                seeds=len(summary.scores),
            )
            version = with_edits(entrant.version, entrant.original, entrant.program)
            history.add(measurement, version, {c.name: (c.cost, None) for c in summary.cases})


def first_traces(
    session: Session, problem: Problem, entrant: Entrant, summary: ProgramSummary
) -> list[dict[str, object]]:
    """Of the first seed. Their states become frames only here, since that takes time."""
    runs = tuple(run for run in summary.traced if run.seed == summary.traced[0].seed)
    names = [run.name for run in runs]
    return traces_data(with_frames(problem, entrant.program, runs, session.box, names))
