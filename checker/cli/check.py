"""`sokol check`: judges the program, shows the result and keeps it in the history."""

import json
import sys
import threading
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import click

from checker.cli import programs
from checker.cli.progress import progress
from checker.cli.shell import command_line
from checker.cli.startup import Session
from checker.errors import InputError
from checker.history import Measurement, Version, open_history, read_version, with_edits
from checker.judge.judge import judge_cases, open_program
from checker.judge.points import FULL, points
from checker.judge.result import Result, Verdict
from checker.package.model import Program
from checker.package.read import read_problem
from checker.report.document import Feedback
from checker.report.escape import visible
from checker.report.feedback import Audience, feedback
from checker.report.history import add_changes
from checker.report.text import feedback_text
from checker.report.traces import traces_data
from checker.submission.submitted import Submitted
from checker.tuning.scoring import Scoring
from sokol_i18n import _

if TYPE_CHECKING:
    from checker.hints.explain import Hints


def main(session: Session, **arguments: Any) -> None:
    sys.exit(Checker(session, **arguments).check(session.submitted[0]).exit_status)


class Checker:
    """Judges one version of the program, or under `--watch` each in turn."""

    is_watched = False

    def __init__(
        self,
        session: Session,
        samples: bool,
        case_names: Sequence[str],
        seed: int,
        settings: Sequence[str],
        run_all: bool,
        as_json: bool,
        traces: bool,
    ) -> None:
        self._session, self._box, self._seed, self._settings = session, session.box, seed, settings
        self._run_all, self._as_json, self._traces = run_all, as_json, traces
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
        self._options = programs.options_for(session, settings, seed)

    def check(self, submitted: Submitted) -> Verdict:
        problem, session = self._problem, self._session
        version = read_version(session.paths[0], submitted)
        original = programs.chosen_program(session, problem, submitted)
        program = programs.with_settings(original, self._settings)
        preparing = threading.Thread(target=self._prepare_page, args=[program], daemon=True)
        result = self._judge(program, preparing.start if session.report else lambda: None)
        earned = points(problem, result) if self._whole and result.score is not None else None
        document = feedback(problem, result, Audience.AUTHOR, points=earned)
        scoring = Scoring(problem, self._box, () if self._whole else self._cases)
        score = result.score
        if scoring.partial or score is None:
            document.chosen_score = score = scoring.score_of(result)
            document.chosen_max_score = FULL if scoring.out_of_100 and score is not None else None
        with programs.history_or_warning():
            self._keep(
                result, document, with_edits(version, original, program), score, scoring.partial
            )
        if self._as_json and self._traces:
            data = document.model_dump(mode="json")
            click.echo(json.dumps(data | {"traces": traces_data(result.cases)}))
        elif self._as_json:
            click.echo(document.model_dump_json())
        else:
            click.echo(feedback_text(document, self._next_step(result)))
        if session.report:
            preparing.join()
            programs.save_report(session.report, self._page(program, result, document))
        return result.verdict

    def _keep(
        self,
        result: Result,
        document: Feedback,
        version: Version,
        score: float | None,
        partial: bool,
    ) -> None:
        """Adds the run to the history, and to the document how it differs from earlier ones."""
        passed = {c.name: (c.objective, c.score) for c in result.cases if c.verdict is Verdict.AC}
        facts = result.submission, " ".join(self._options), result.verdict, len(passed)
        run = Measurement("check", *facts, document.case_count, score, partial)
        with open_history(self._problem) as history:
            add_changes(document, result, history, not partial)
            history.add(run, version, passed)

    def _judge(self, program: Program, on_start: Callable[[], None]) -> Result:
        with (
            progress(_("Judging"), len(self._cases)) as advance,
            open_program(self._problem, program, self._box, jobs=self._jobs) as built,
        ):
            on_start()  # only now, or it would take the containers that were started for these
            result = judge_cases(
                built,
                self._cases,
                seed=self._seed,
                give_up=not self._run_all,
                on_case=lambda case: advance(f"{case.label} {case.verdict}"),
            )
        if result.verdict is Verdict.AC and not self._problem.scoring:
            return result
        tune = command_line("sokol", "tune", self._session.name, self._session.paths[0])
        return self._hints.explain(
            result, program, self._box, use_secret_cases=True, tune_command=tune
        )

    # What follows is slow to import, and most checks need none of it.

    @cached_property
    def _hints(self) -> "Hints":
        from checker.hints.explain import Hints

        return Hints(self._problem)

    def _prepare_page(self, program: Program) -> None:
        """Runs beside the cases, while this process would only wait."""
        from checker.judge.pictures import prepare_to_draw
        from checker.report.html import prepare_feedback_page
        from checker.report.replay import MOST_JOBS

        may_replay = any(b"state=" in text for text in program.files.values())
        jobs = min(self._session.jobs, MOST_JOBS) if may_replay else 1
        prepare_to_draw(self._problem, self._box, jobs)
        prepare_feedback_page()

    def _page(self, program: Program, result: Result, document: Feedback) -> str:
        from checker.judge.pictures import pictures
        from checker.report.html import feedback_page, picture_views
        from checker.report.replay import Studio, replays

        studio = Studio(self._problem, self._box, program, self._session.jobs)
        drawn = replays({"": result.cases}, studio)
        drawn += pictures(self._problem, program, result.cases, self._box)
        document = document.model_copy(update={"pictures": picture_views(drawn)})
        return feedback_page(document, drawn, live=self.is_watched)

    def _next_step(self, result: Result) -> str:
        failed = next((case for case in result.cases if case.verdict is not Verdict.AC), None)
        typed = self._session.name, self._session.paths[0]
        if not failed or failed.verdict not in (Verdict.WA, Verdict.RTE):
            return _("To run them too, add --all.") if result.skipped and result.cases else ""
        is_sample = any(case.name == failed.name for case in self._problem.samples)
        if self._problem.settings.stress and not (is_sample or self._options):
            stress = command_line("sokol", "stress", *typed)
            return _("For a small failing input: {command}").format(command=stress)
        words = ("run", *typed, "--case", failed.label, *self._options)
        return _("To see all that it printed: {command}").format(
            command=command_line("sokol", *words)
        )
