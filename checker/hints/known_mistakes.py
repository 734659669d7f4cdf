"""Names a submission's mistake when it fails just as one of the package's kept solutions does."""

import time
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import PurePosixPath

from checker.hints import partial_match, same_failure
from checker.hints.kept_runs import Comparing, KeptRuns
from checker.hints.same_failure import Pair
from checker.judge.result import CaseResult, Result, Verdict
from checker.message import Message
from checker.package.kept import Kept, kept_submissions
from checker.package.model import Case, Problem, input_size
from sandbox.pool import Sandbox, default_jobs
from sokol_i18n import N_, _

MOST_CASES = 20  # of each verdict
SMALL_INPUT_BYTES = 100_000
FEWEST_FAILURES = 3  # with fewer small failed cases than this, large ones make up the number

Differ = Callable[[Pair], bool]
Agree = Callable[[Sequence[Pair]], bool]


class KnownMistakes:
    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._kept = [
            KeptRuns(problem, kept)
            for kept in kept_submissions(problem)
            if kept.folder not in ("accepted", "time_limit_exceeded")
        ]

    def find(
        self, result: Result, verdicts: Collection[Verdict], box: Sandbox, patience_s: float
    ) -> dict[Verdict, str]:
        """The mistake behind the wrong answers and the one behind the crashes, where known.

        Raises TimeoutError after `patience_s`, since a solution not yet tried might fit as well.
        """
        problem, cases = self._problem, _cases_to_compare(self._problem, result)
        comparing = Comparing(cases, box, result.time_limit_s or 1, time.monotonic() + patience_s)
        tests: list[tuple[Differ, Agree]]
        if problem.interactive:
            tests = [(same_failure.complaints_differ, same_failure.complaints_agree)]
        else:
            tests = [(same_failure.outputs_differ, same_failure.outputs_agree)]
        if not problem.output_validator:
            tests.append((partial_match.mostly_differ, partial_match.mostly_agree))
        outputs_differ = tests[0][0]
        found: dict[Verdict, str] = {}
        for differ, agree in tests if Verdict.WA in verdicts else ():
            if mistakes := self._mistakes(Verdict.WA, comparing, differ, agree):
                found |= {Verdict.WA: mistakes[0]} if len(mistakes) == 1 else {}
                break

        def crashes_differ(pair: Pair) -> bool:
            # Wrong outputs beside the crashes must come from the same mistake, or be explained.
            return same_failure.crashes_differ(pair) or (not found and outputs_differ(pair))

        if Verdict.RTE in verdicts:
            agree = same_failure.crashes_agree
            mistakes = self._mistakes(Verdict.RTE, comparing, crashes_differ, agree)
            found |= {Verdict.RTE: mistakes[0]} if len(mistakes) == 1 else {}
        return found

    def _mistakes(
        self, verdict: Verdict, comparing: Comparing, differ: Differ, agree: Agree
    ) -> list[str]:
        """The mistakes of the kept solutions that fail alike, if one is alike beyond chance."""
        # If even an exact copy of the submission would be too little evidence, nothing need run.
        if not agree([Pair(case, own, own) for case, own in comparing.cases]):
            return []
        candidates = [each for each in self._kept if each.may_get(verdict)]
        # Most are ruled out by the first case that has this verdict.
        cases = sorted(comparing.cases, key=lambda each: each[1].verdict is not verdict)
        comparing = replace(comparing, cases=cases)
        with ThreadPoolExecutor(default_jobs(), "sokol-hint") as threads:
            compared = list(threads.map(lambda each: each.pairs(comparing, differ), candidates))
        alike = [(c.kept, pairs) for c, pairs in zip(candidates, compared, strict=True) if pairs]
        if not any(agree(pairs) for _kept, pairs in alike):
            return []
        if agree is partial_match.mostly_agree:  # solutions that are seldom wrong never differ here
            alike = [(kept, pairs) for kept, pairs in alike if agree(pairs)]
        return list(dict.fromkeys(self._text(kept) for kept, _pairs in alike))

    def _text(self, kept: Kept) -> str:
        text = N_("the one that the problem's author keeps as “{name}”.")
        written = Message(self._problem.settings.hints.get(kept.name, {}))
        return written or Message.of(lambda: _(text).format(name=PurePosixPath(kept.name).stem))


def _cases_to_compare(problem: Problem, result: Result) -> list[tuple[Case, CaseResult]]:
    """Failed cases and then passed ones, each smallest first."""
    cases = {case.name: case for case in problem.cases}
    ran = [(cases[own.name], own) for own in result.cases if own.name in cases]
    sizes = {case.name: input_size(case) for case, _own in ran}
    ran.sort(key=lambda each: sizes[each[0].name])
    chosen = []
    for verdict in (Verdict.WA, Verdict.RTE, Verdict.AC):
        found = [each for each in ran if each[1].verdict is verdict]
        small = sum(sizes[case.name] <= SMALL_INPUT_BYTES for case, _own in found)
        wanted = small if verdict is Verdict.AC else max(small, FEWEST_FAILURES)
        chosen += found[: min(wanted, MOST_CASES)]
    return chosen
