"""`sokol check`: judges the program, shows the result and keeps it in the history."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any

import click

from checker.cli import programs
from checker.cli.progress import progress
from checker.cli.shell import command_line
from checker.cli.startup import Session
from checker.errors import InputError
from checker.history import HistoryError, edited, open_history, read_version
from checker.judge.judge import judge_cases, open_program
from checker.judge.points import points
from checker.judge.result import Result, Verdict
from checker.package.model import Program
from checker.package.read import read_problem
from checker.report.document import Feedback
from checker.report.escape import visible
from checker.report.feedback import Audience, feedback
from checker.report.history import add_changes
from checker.report.text import feedback_text
from checker.submission.submitted import Submitted
from sokol_i18n import _

if TYPE_CHECKING:
    from checker.hints.explain import Hints


def main(session: Session, **arguments: Any) -> None:
    sys.exit(Checker(session, **arguments).check(session.submitted[0]).exit_status)


class Checker:
    """Judges one version of the program, or under `--watch` each in turn."""

    def __init__(
        self,
        session: Session,
        samples: bool,
        case_names: Sequence[str],
        seed: int,
        settings: Sequence[str],
        run_all: bool,
        as_json: bool,
    ) -> None:
        self._session, self._box, self._seed, self._settings = session, session.box, seed, settings
        self._run_all, self._as_json = run_all, as_json
        self._problem = problem = read_problem(session.package)
        for warning in problem.warnings:
            click.echo(visible(str(warning)), err=True)
        if samples and not problem.samples:
            words = _("{problem} has no samples. Leave --samples out.")
            raise InputError(words.format(problem=problem.name))
        names = [*case_names, *(case.name for case in problem.samples if samples)]
        self._cases = programs.chosen_cases(problem, names) or problem.cases
        self._whole = len(self._cases) == len(problem.cases)
        self._jobs = max(1, min(session.jobs, len(self._cases)))
        # Those with which another command runs the very same program.
        self._options = [word for text in settings for word in ("--set", text)]
        self._options += ["--seed", str(seed)] if seed else []
        self._options += ["--language", session.language] if session.language else []

    def check(self, submitted: Submitted) -> Verdict:
        problem, session = self._problem, self._session
        version = read_version(session.paths[0], submitted)
        original = programs.chosen_program(session, problem, submitted)
        program = programs.with_settings(original, self._settings)
        result = self._judge(program)
        earned = points(problem, result) if self._whole and result.score is not None else None
        document = feedback(problem, result, Audience.AUTHOR, points=earned)
        with _history_or_warning(), open_history(problem) as history:
            add_changes(document, result, history, self._whole)
            with suppress(InputError):  # a zip cannot take the values; the options record them
                version = edited(version, original, program)
            history.add(result, version, " ".join(self._options), self._whole)
        if self._as_json:
            click.echo(document.model_dump_json())
        else:
            click.echo(feedback_text(document, self._next_step(result)))
        if session.report:
            programs.save_report(session.report, self._page(program, result, document))
        return result.verdict

    def _judge(self, program: Program) -> Result:
        with (
            progress(_("Judging"), len(self._cases)) as advance,
            open_program(self._problem, program, self._box, jobs=self._jobs) as built,
        ):
            result = judge_cases(
                built,
                self._cases,
                seed=self._seed,
                give_up=not self._run_all,
                on_case=lambda case: advance(f"{case.name} {case.verdict}"),
            )
        if result.verdict is Verdict.AC and not self._problem.scoring:
            return result
        return self._hints.explain(result, program, self._box, use_secret_cases=True)

    # What follows is slow to import, and most checks need none of it.

    @cached_property
    def _hints(self) -> "Hints":
        from checker.hints.explain import Hints

        return Hints(self._problem)

    def _page(self, program: Program, result: Result, document: Feedback) -> str:
        from checker.judge.pictures import pictures
        from checker.report.charts import trace_charts
        from checker.report.html import feedback_page, picture_views

        drawn = trace_charts({"": result.cases}) + pictures(
            self._problem, program, result.cases, self._box
        )
        return feedback_page(document.model_copy(update={"pictures": picture_views(drawn)}), drawn)

    def _next_step(self, result: Result) -> str:
        failed = next((case for case in result.cases if case.verdict is not Verdict.AC), None)
        typed = self._session.name, self._session.paths[0]
        if not failed or failed.verdict not in (Verdict.WA, Verdict.RTE):
            return _("To run them too, add --all.") if result.skipped and result.cases else ""
        is_sample = any(case.name == failed.name for case in self._problem.samples)
        if self._problem.settings.stress and not (is_sample or self._options):
            stress = command_line("sokol", "stress", *typed)
            return _("For a small failing input: {command}").format(command=stress)
        words = ("run", *typed, "--case", failed.name, *self._options)
        return _("To see all that it printed: {command}").format(
            command=command_line("sokol", *words)
        )


@contextmanager
def _history_or_warning() -> Iterator[None]:
    """A history that cannot be kept must not cost the student the verdict."""
    try:
        yield
    except HistoryError as error:
        click.echo(visible(str(error)), err=True)
