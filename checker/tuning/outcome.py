"""What `tune` found, and whether it is better than what the student had."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from checker.judge.result import CaseResult
from checker.tuning.parameters import Values
from checker.tuning.ranges import Range
from checker.tuning.scoring import Round, Scoring
from checker.tuning.search import TriedValues
from checker.tuning.significance import Contest, repeats_itself
from checker.tuning.summary import ProgramSummary, summarise
from sokol_i18n import _

NEAR_AN_END = 0.03  # of a range


@dataclass(frozen=True)
class Tuning:
    problem: str
    program: str
    sandbox: str
    ranges: tuple[Range, ...]
    original: Values
    best: Values
    trials: tuple[TriedValues, ...]
    seconds: float
    interrupted: bool
    before: ProgramSummary | None = None  # None if Ctrl-C came before it was measured
    after: ProgramSummary | None = None
    improved: bool = False  # on the fresh seeds; after Ctrl-C, in the search
    clear: bool = False  # the gain is more than chance

    @property
    def at_an_end(self) -> list[str]:
        """The parameters whose best value may lie outside their range."""
        return [
            each.name
            for each in self.ranges
            if self.improved and abs(each.position(self.best[each.name]) - 0.5) > 0.5 - NEAR_AN_END
        ]

    @property
    def exhausted(self) -> bool:
        """Whether the ranges are of so few whole numbers that every setting was tried."""
        sizes = (r.high - r.low + 1 if r.whole else math.inf for r in self.ranges)
        return len(self.trials) >= math.prod(sizes)

    @property
    def had_no_effect(self) -> bool:
        """Whether every setting gave the same outputs, as when the parameters are not used."""
        complete = [trial.outputs for trial in self.trials if trial.complete]
        return len(self.trials) > 2 and all(
            complete and trial.outputs == complete[0][: len(trial.outputs)] for trial in self.trials
        )


def outcome(
    tuning: Tuning,
    scoring: Scoring,
    before: Sequence[Sequence[CaseResult]],
    after: Sequence[Sequence[CaseResult]],
) -> Tuning:
    """Adds the scores of the old and new values. Both ran on the same seeds, a list for each."""
    old, new = (list(map(scoring.round, results)) for results in (before, after))
    changed = tuning.best != tuning.original
    if old:
        tuning = replace(tuning, before=_summary(_("before"), scoring, old, before))
    if not new:
        return replace(tuning, improved=changed)
    contest = Contest(2, len(new), by_merit_only=scoring.problem.minimise)
    for pair in zip(old, new, strict=False):
        if not contest.finished:
            contest.add({n: each for n, each in enumerate(pair) if contest.wanted(n)})
    by_merit = contest.by_merit(0, 1)
    was, became = (fmean(r.merit if by_merit else r.score for r in side) for side in (old, new))
    return replace(
        tuning,
        after=_summary(_("after"), scoring, new, after),
        improved=changed and became > was,
        clear=contest.winner == 1,
    )


def _summary(
    name: str, scoring: Scoring, rounds: Sequence[Round], results: Sequence[Sequence[CaseResult]]
) -> ProgramSummary:
    repeats = repeats_itself(rounds)
    return summarise(name, scoring, rounds[:1] if repeats else rounds, results, repeats)
