"""Names a submission's mistake when it fails just as one of the package's kept solutions does.

The kept solutions run on the submission's cases. Every doubt counts against a match.
"""

import re
import threading
import time
from collections.abc import Callable, Collection, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, replace
from itertools import groupby, islice, zip_longest
from pathlib import PurePosixPath

from checker.errors import InputError
from checker.hints.evidence import Evidence
from checker.judge.compare import TOKEN, compare, same_token
from checker.judge.failures import exception
from checker.judge.judge import few_jobs, open_program, timed, without_large_transcript
from checker.judge.result import CaseResult, Result, Verdict
from checker.message import Message
from checker.package.comparison import number, parse_comparison
from checker.package.kept import Kept, kept_submissions
from checker.package.libraries import as_packaged
from checker.package.model import Case, Problem, input_size
from checker.submission.source import submission_source
from sandbox.pool import Sandbox
from sokol_i18n import N_, _

MOST_CASES = 20  # of each verdict
SMALL_INPUT_BYTES = 100_000
FEWEST_FAILURES = 3  # with fewer small failed cases than this, large ones make up the number
FINISHED = (Verdict.AC, Verdict.WA)
TOKENS_WEIGHED = 2000  # of each output
# How much two programs must have in common, in digits or words that the answers lack.
ENOUGH_FROM_SEVERAL_CASES, ENOUGH_FROM_ONE_CASE = 3, 6
CHOICES_FOR_A_DIGIT = 4  # between two values, as in a row of 0s and 1s
# For a submission that has a second mistake: the kept solution's wrong values that it shares.
SHARED_FOR_EACH_MISSED, ENOUGH_DIGITS = 2, 20


@dataclass(frozen=True)
class Pair:
    case: Case
    own: CaseResult  # the submission's
    kept: CaseResult


Differ = Callable[[Pair], bool]
Agree = Callable[[Sequence[Pair]], bool]


@dataclass(frozen=True)
class Comparing:
    """A submission's results that kept solutions are compared with, and where those run."""

    cases: Sequence[tuple[Case, CaseResult]]
    box: Sandbox
    time_limit_s: float
    deadline: float  # by time.monotonic(); a run that would start later raises TimeoutError


class KeptRuns:
    """A kept wrong solution and its results so far. It runs on each case at most once."""

    def __init__(self, problem: Problem, kept: Kept, results: Mapping[str, CaseResult]) -> None:
        self.kept, self._problem = kept, problem
        self._lock = threading.Lock()
        self._results = dict(results)

    def may_get(self, verdict: Verdict) -> bool:
        try:
            submission_source(self._problem, self.kept.program)
        except InputError:  # in a language that Sokol lacks
            return False
        return all(verdict in e.permitted for e in self.kept.expectations if e.cases is None)

    def pairs(self, comparing: Comparing, differ: Callable[[Pair], bool]) -> list[Pair]:
        """Its results beside the submission's; none if they differ on any case."""
        pairs: list[Pair] = []
        with self._lock, ExitStack() as stack:
            built = None
            for case, own in comparing.cases:
                if case.name not in self._results:
                    if time.monotonic() > comparing.deadline:
                        raise TimeoutError
                    problem = timed(as_packaged(self._problem), comparing.time_limit_s)
                    built = built or stack.enter_context(
                        open_program(
                            problem, self.kept.program, comparing.box, jobs=1, trusted=True
                        )
                    )
                    result = without_large_transcript(built.run(case), len(problem.cases))
                    self._results[case.name] = result
                if self._results[case.name].verdict is Verdict.TLE:
                    break  # a time-out shows no mistake, and larger cases would time out too
                pairs.append(Pair(case, own, self._results[case.name]))
                if differ(pairs[-1]):
                    return []
        return pairs


class KnownMistakes:
    def __init__(self, problem: Problem, results: Mapping[str, Mapping[str, CaseResult]]):
        self._problem = problem
        self._kept = [
            KeptRuns(problem, kept, results.get(kept.name, {}))
            for kept in kept_submissions(problem)
            if kept.folder not in ("accepted", "time_limit_exceeded")
        ]

    def find(self, evidence: Evidence, verdicts: Collection[Verdict]) -> dict[Verdict, str]:
        """The mistake behind the wrong answers and the one behind the crashes, where known.

        Raises TimeoutError at the deadline, since a solution not yet tried might fit as well.
        """
        problem, cases = self._problem, _cases_to_compare(self._problem, evidence.result)
        comparing = Comparing(cases, evidence.box, evidence.time_limit_s, evidence.deadline)
        tests: list[tuple[Differ, Agree]]
        if problem.interactive:
            tests = [(_complaints_differ, _complaints_agree)]
        else:
            tests = [(_outputs_differ, _outputs_agree)]
        if not problem.output_validator:
            tests.append((_mostly_differ, _mostly_agree))
        outputs_differ = tests[0][0]
        found: dict[Verdict, str] = {}
        for differ, agree in tests if Verdict.WA in verdicts else ():
            if mistakes := self._mistakes(Verdict.WA, comparing, differ, agree):
                found |= {Verdict.WA: mistakes[0]} if len(mistakes) == 1 else {}
                break

        def crashes_differ(pair: Pair) -> bool:
            # Wrong outputs beside the crashes must come from the same mistake, or be explained.
            return _crashes_differ(pair) or (not found and outputs_differ(pair))

        if Verdict.RTE in verdicts:
            agree = _crashes_agree
            mistakes = self._mistakes(Verdict.RTE, comparing, crashes_differ, agree)
            found |= {Verdict.RTE: mistakes[0]} if len(mistakes) == 1 else {}
        return found

    def find_by_complaint(self, evidence: Evidence) -> list[str]:
        """Two searches with one mistake print different outputs, but are rejected alike."""
        named = self._problem.settings.hints_by_complaint
        cases = _cases_to_compare(self._problem, evidence.result)
        rejected = [each for each in cases if each[1].verdict is Verdict.WA]
        comparing = Comparing(rejected, evidence.box, evidence.time_limit_s, evidence.deadline)
        mistakes = {
            self._text(each.kept)
            for each in self._kept
            if each.kept.name in named
            if any(p.kept.verdict is Verdict.WA for p in each.pairs(comparing, _rejected_otherwise))
        }
        return [*mistakes] if len(mistakes) == 1 else []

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
        with ThreadPoolExecutor(few_jobs(self._problem, comparing.box), "sokol-hint") as threads:
            compared = list(threads.map(lambda each: each.pairs(comparing, differ), candidates))
        alike = [(c.kept, pairs) for c, pairs in zip(candidates, compared, strict=True) if pairs]
        if not any(agree(pairs) for _kept, pairs in alike):
            return []
        if agree is _mostly_agree:  # solutions that are seldom wrong never differ here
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


def _outputs_differ(pair: Pair) -> bool:
    """A case on which the submission did not finish shows no difference."""
    own, kept = pair.own, pair.kept
    if own.verdict not in FINISHED:
        return False
    return not (own.verdict is kept.verdict is Verdict.AC or _same_output(pair))


def _complaints_differ(pair: Pair) -> bool:
    """For an interactive problem, where each program has its own strategy and so its own output."""
    own, kept = pair.own, pair.kept
    rejected = own.verdict is Verdict.WA
    return own.verdict in FINISHED and (
        own.verdict is not kept.verdict or (rejected and own.message != kept.message)
    )


def _rejected_otherwise(pair: Pair) -> bool:
    return pair.kept.verdict is Verdict.WA and pair.kept.kind != pair.own.kind


def _crashes_differ(pair: Pair) -> bool:
    if Verdict.RTE not in (pair.own.verdict, pair.kept.verdict):
        return False
    return not exception(pair.own) or exception(pair.own) != exception(pair.kept)


def _outputs_agree(pairs: Sequence[Pair]) -> bool:
    """Whether wrong outputs that agree are too particular to agree by chance."""
    wrong = [pair for pair in pairs if pair.own.verdict is Verdict.WA]
    weights: dict[tuple[bytes, ...], int] = {}
    for pair in wrong:
        if tokens := _tokens(pair.own.transcript.output if pair.own.transcript else b""):
            due = _tokens(pair.case.read_answer())
            novel = {got for got, token in zip(tokens, due, strict=False) if _far(got, token)}
            # Each change of value is a choice. A constant counts as one output, however long.
            values = tuple(token for token, _repeats in groupby(tokens))
            choices = (len(values) - len(set(values))) // CHOICES_FOR_A_DIGIT
            digits = sum(map(_significant_digits, novel))
            weights[values] = max(1, digits, choices if len(novel) > 1 else 0)
    if len(wrong) == 1 and len(pairs) > 1:
        return sum(weights.values()) >= ENOUGH_FROM_ONE_CASE
    return len(weights) > 1 and sum(weights.values()) >= ENOUGH_FROM_SEVERAL_CASES


def _complaints_agree(pairs: Sequence[Pair]) -> bool:
    """Many mistakes get one complaint, so it takes several complaints and some passed cases."""
    complaints = {pair.own.message for pair in pairs if pair.own.verdict is Verdict.WA}
    return len(complaints) > 1 and sum(pair.own.verdict is Verdict.AC for pair in pairs) >= 2


def _crashes_agree(pairs: Sequence[Pair]) -> bool:
    """Any slip can crash on every case, so there must be cases that both programs finish."""
    crashed = any(exception(pair.own) for pair in pairs)
    finished = sum(p.own.verdict in FINISHED and p.kept.verdict in FINISHED for p in pairs)
    return crashed and finished >= 2


def _same_output(pair: Pair) -> bool:
    own, kept = pair.own, pair.kept
    if kept.verdict not in FINISHED:
        return False
    if not (own.transcript and kept.transcript):
        return own.output_sha256 == kept.output_sha256
    args = pair.case.output_validator_args
    try:
        parse_comparison(args)
    except ValueError:  # they are for the package's own validator
        args = ()
    return compare(own.transcript.output, kept.transcript.output, args) is None


def _tokens(text: bytes) -> list[bytes]:
    return [match[0].lower() for match in islice(TOKEN.finditer(text), TOKENS_WEIGHED)]


def _far(got: bytes, due: bytes) -> bool:
    """Whether it is another value, and not just the right one spelled another way."""
    value, wanted = number(got), number(due)
    if value is None or wanted is None or got.isdigit():
        return got != due
    return abs(value - wanted) > 1e-9 * abs(wanted)


def _significant_digits(token: bytes) -> int:
    """A number's significant digits. A word, such as nan or impossible, counts as one."""
    if number(token) is None:
        return 1
    return len(re.sub(rb"e.*|\D", b"", token).strip(b"0"))


def _mostly_differ(pair: Pair) -> bool:
    """For an output that may have another mistake too, somewhere else."""
    if not _outputs_differ(pair):
        return False
    if not (pair.own.transcript and pair.kept.transcript):
        return False  # too large to have been kept, so it shows nothing either way
    if pair.kept.verdict not in FINISHED or pair.case.read_answer().strip().count(b"\n") == 0:
        return True
    shared, missed = _wrong_values(pair)
    # On a small case, the one line that is written another way may hold most of the wrong values.
    return len(set(missed)) > 1 and len(shared) < SHARED_FOR_EACH_MISSED * len(missed)


def _mostly_agree(pairs: Sequence[Pair]) -> bool:
    found = [_wrong_values(pair) for pair in pairs if pair.own.verdict in FINISHED]
    shared = [token for tokens, _missed in found for token in tokens]
    return (
        sum(bool(tokens) for tokens, _missed in found) > 1
        and len(shared) >= SHARED_FOR_EACH_MISSED * sum(len(missed) for _tokens, missed in found)
        and sum(map(_significant_digits, set(shared))) >= ENOUGH_DIGITS
    )


def _wrong_values(pair: Pair) -> tuple[list[bytes], list[int]]:
    """The kept solution's wrong values that the submission shares, and the lines of the others."""
    if not (pair.own.transcript and pair.kept.transcript):
        return [], []
    texts = (pair.case.read_answer(), pair.kept.transcript.output, pair.own.transcript.output)
    args = pair.case.output_validator_args
    shared: list[bytes] = []
    missed: list[int] = []
    seen = 0
    for line, lines in enumerate(zip_longest(*map(bytes.splitlines, texts), fillvalue=b"")):
        for due, kept, own in zip_longest(*map(bytes.split, lines), fillvalue=b""):
            if (seen := seen + 1) > TOKENS_WEIGHED:
                return shared, missed
            if kept and not _same(kept, due, args):
                if _same(own, kept, args):
                    shared.append(kept)
                else:
                    missed.append(line)
    return shared, missed


def _same(got: bytes, due: bytes, args: tuple[str, ...]) -> bool:
    return got == due or same_token(got, due, parse_comparison(args))
