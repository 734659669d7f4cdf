"""Tunes a program's parameters within a time budget, and finds out whether that gained anything.

The steps are the methods of `_Tuner.run`. Each has seeds of its own, since a setting that was
chosen for doing well on a seed looks better on that seed than it is.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean
from typing import NamedTuple

from checker.errors import InputError
from checker.judge.result import CaseResult, Verdict
from checker.package.model import Case, Problem, input_size
from checker.tuning.named_values import Value
from checker.tuning.parameters import Parameters, Values, values_text
from checker.tuning.ranges import Choice, Domain
from checker.tuning.runs import CompileFailure, SharedSlots, open_runner
from checker.tuning.scoring import FAILED_MERIT, Scoring
from checker.tuning.search import Search, holds
from checker.tuning.significance import FEWEST_VALUES, MeanInterval, estimate, shows_gain
from checker.tuning.summary import ProgramSummary, lean, summarise
from checker.tuning.survey import Survey, proposed, survey
from checker.tuning.trials import Bench, Length, Progress, Run, Trial, Turn, turns
from sandbox.pool import Sandbox
from sokol_i18n import N_, _

# Shares of the time. The check gets the second in order to run every case once.
FINAL_SHARE, WORTH_SHARE, CHECK_SHARE, LARGEST_CHECK_SHARE = 0.07, 0.09, 0.2, 0.4
LARGEST_RESERVE = 0.6  # for all the steps after the search
SHORT_RUNS = 1000  # that would fill the whole time
FEWEST_TURNS, MOST_TURNS = 6, 12  # of a complete trial; with few cases, each gets several seeds
FINALISTS, MOST_EXTRA_TURNS, MOST_CHECK_ROUNDS = 3, 24, 10
FILLED_SHARE_OF_LIMIT = 0.7  # leaves room for a slower machine, and for private cases
NEGLIGIBLE_POINTS = 0.2
# `compare` uses the seeds from 1 to at most 1000, so it too is a fair check of the result.
SEARCH_SEED, FINAL_SEED, WORTH_SEED, CHECK_SEED = 10_000, 20_000, 25_000, 30_000
Rounds = list[list[CaseResult]]


@dataclass(frozen=True)
class Tuning:
    problem: str
    program: str
    sandbox: str
    original: Values
    best: Values  # the original values, unless it has `improved`
    domains: Sequence[Domain] = ()  # as they were given; if none were, as they came to be
    by_itself: bool = False  # it was given no parameters
    trials: Sequence[Trial] = ()
    seconds: float = 0
    interrupted: bool = False
    improved: bool = False  # by more than luck, on fresh seeds; after Ctrl-C, in the search
    before: ProgramSummary | None = None
    after: ProgramSummary | None = None  # of the setting that was checked, improved or not
    length: str | None = None  # the parameter with which the time limit was filled
    # The points that are lost when one change alone is undone.
    worth: Mapping[str, MeanInterval] = field(default_factory=dict)
    kept: Sequence[str] = ()  # searched, but no other value did better
    without_effect: Sequence[str] = ()  # other values gave the same output
    fixed: Sequence[str] = ()  # other values break the program

    @property
    def changes(self) -> dict[str, Value]:
        return {name: value for name, value in self.best.items() if value != self.original[name]}


class _Pair(NamedTuple):
    """Two runs of the check, with one seed."""

    case: Case
    before: CaseResult
    after: CaseResult


def tune(
    problem: Problem,
    parameters: Parameters,
    domains: Sequence[Domain],
    box: Sandbox,
    *,
    seconds: float,
    cases: Sequence[Case] = (),
    jobs: int | None = None,
    progress: Progress | None = None,
    on_progress: Callable[[str, Progress], None] = lambda step, progress: None,
) -> Tuning:
    """With no `domains` it finds its own. Raises InputError, CompileFailure and JudgeError.

    `on_progress` is told, in words, what is being done. Given its `progress` again, a later call
    goes on from there. Ctrl-C gives what is known so far.
    """
    with open_runner(problem, box, jobs or box.capacity.jobs(problem.limits.memory_mib)) as runner:
        tuner = _Tuner(runner, box, parameters, cases, seconds, progress or Progress(), on_progress)
        try:
            return tuner.run(domains)
        except KeyboardInterrupt:
            return tuner.so_far()


class _Tuner:
    def __init__(
        self,
        runner: SharedSlots,
        box: Sandbox,
        parameters: Parameters,
        cases: Sequence[Case],
        seconds: float,
        progress: Progress,
        on_progress: Callable[[str, Progress], None],
    ) -> None:
        self._runner, self._box, self._seconds = runner, box, seconds
        scoring, self._step = Scoring(runner.problem, box, cases), ""
        self._bench = Bench(
            scoring, runner, parameters, progress, lambda: on_progress(_(self._step), progress)
        )
        self._cases = list(scoring.cases)  # those that the search may use
        self._repeats = False  # the program ignores the seed
        self._own_s = 0.0  # that a run of the program as it is takes
        self._survey = Survey({}, ())
        self._search: Search | None = None
        self._facts = Tuning(runner.problem.name, parameters.program.name, box.name, {}, {})

    def run(self, domains: Sequence[Domain]) -> Tuning:
        self._step = N_("finding the settings")
        self._find_settings(domains)
        self._step = N_("searching")
        turns = self._turns(SEARCH_SEED, min(max(len(self._cases), FEWEST_TURNS), MOST_TURNS))
        self._search = search = Search(self._bench, self._survey, turns)
        search.run(self._seconds - self._reserve_s(search.trials[0]))
        self._step = N_("weighing the changes")
        winner = self._hold_final(search)
        values, worth = self._weigh(search, winner)
        self._step = N_("filling the time limit")
        values, length = self._fill(values, turns)
        self._step = N_("checking the gain")
        return self._check(values, length, worth)

    def so_far(self) -> Tuning:
        """A setting for short runs is not one to offer."""
        facts, search = replace(self._with_search(), interrupted=True), self._search
        if not search or self._survey.length:
            return facts
        own = next((each for each in search.leaders if each.values == self._survey.start), None)
        if own and search.leaders[0].merit > own.merit:
            return replace(facts, best=search.leaders[0].values, improved=True)
        return facts

    def _with_search(self) -> Tuning:
        progress, facts = self._bench.progress, self._facts
        return replace(
            facts,
            domains=progress.domains if facts.by_itself else facts.domains,
            trials=tuple(progress.trials),
            seconds=self._bench.elapsed,
        )

    def _turns(self, first_seed: int, count: int) -> list[Turn]:
        return turns(
            self._cases, first_seed, min(count, len(self._cases)) if self._repeats else count
        )

    def _find_settings(self, domains: Sequence[Domain]) -> None:
        bench, parameters = self._bench, self._bench.parameters
        named = ((each, parameters.find(each.name, _any_value(each)).value) for each in domains)
        own = {each: value for each, value in named if value is not None}
        self._facts = replace(self._facts, domains=domains, by_itself=not domains)
        self._set_original(own)
        self._runner.build(parameters.program)
        self._require_other_values_compile(domains)
        first = self._run_as_it_is(domains)
        if domains:
            self._survey = Survey(dict(self._facts.original), domains)
            return
        self._set_original(own := proposed(parameters, self._runner.problem, first.gap))
        if not own:
            words = _(
                "{program} has no number that looks like a setting. Give each a name, as in "
                "T0 = 20, or choose one with --param."
            )
            raise InputError(words.format(program=parameters.program.name))
        short_s = self._seconds * bench.jobs / SHORT_RUNS
        self._survey = found = survey(bench, own, self._turns(SEARCH_SEED, 1)[0], short_s)
        self._facts = replace(self._facts, without_effect=found.without_effect, fixed=found.fixed)

    def _set_original(self, own: Mapping[Domain, Value]) -> None:
        original = {domain.name: value for domain, value in own.items()}
        self._facts = replace(self._facts, original=original, best=original)

    def _require_other_values_compile(self, domains: Sequence[Domain]) -> None:
        """Real numbers can break a build in Go."""
        other = {each.name: _any_value(each) for each in domains}
        try:
            self._runner.build(self._bench.parameters.with_values(other))
        except CompileFailure as failure:
            words = _(
                "With {values} the program does not compile. For a whole number, give a range "
                "with whole ends; for a real one, write it with a point in the source, as in 20.0"
            )
            lead = words.format(values=values_text(other))
            raise InputError(f"{lead}\n{failure.message}") from None

    def _run_as_it_is(self, domains: Sequence[Domain]) -> Run:
        """Finds out whether it works, how long it takes, and whether the seed matters to it."""
        bench = self._bench
        case, seed = first = self._turns(SEARCH_SEED, 1)[0]
        run, again = bench.runs({}, [first, (case, seed + 1)])
        other = {each.name: _any_value(each) for each in domains}
        if run.is_broken and again.is_broken:
            working = bench.runs({}, self._turns(SEARCH_SEED, len(self._cases)))
            if all(each.is_broken for each in (*working, bench.run(other, first))):
                words = _("{program} fails every case, so there is nothing to tune yet. On {case}:")
                lead = words.format(program=self._facts.program, case=case.label)
                result = bench.judge({}, first)
                raise InputError(f"{lead}\n{result.message or result.judge_message}")
            # The first case is where settings are tried, so it must be one that can be solved.
            failing = [
                c
                for (c, _seed), r in zip(self._turns(0, len(working)), working, strict=True)
                if r.is_broken
            ]
            self._cases = [each for each in self._cases if each not in failing] or self._cases
        self._own_s = max(run.cpu_s, again.cpu_s)
        if run.verdict is Verdict.AC:  # it may fill the limit by its own clock
            bench.safe_s = max(bench.safe_s, 1.03 * self._own_s)
            self._repeats = run.output == again.output
        if self._repeats and len(self._cases) >= 2 * FEWEST_VALUES:
            # No seed is fresh to it, so half of the cases are kept for the check.
            self._cases = sorted(self._cases, key=input_size)[::2]
        return run

    @property
    def _filled_s(self) -> float:
        own_s = self._own_s if self._own_s < self._bench.limit_s else 0
        return max(FILLED_SHARE_OF_LIMIT * self._bench.limit_s, own_s)

    def _reserve_s(self, start: Trial) -> float:
        """The time that the steps after the search need."""
        bench, fills = self._bench, bool(self._survey.length)
        after_s = self._filled_s if fills else fmean(run.cpu_s for run in start.runs)
        round_s = bench.wall_s(self._own_s + after_s, len(bench.scoring.cases))
        check_s = min(
            max(round_s, CHECK_SHARE * self._seconds), LARGEST_CHECK_SHARE * self._seconds
        )
        fill_s = bench.wall_s(after_s, 2 * bench.jobs + 2 * bool(self._survey.cooling)) * fills
        weighs = len(self._survey.domains) > 1 or fills
        reserve_s = (FINAL_SHARE + WORTH_SHARE * weighs) * self._seconds + fill_s + check_s
        return min(reserve_s, LARGEST_RESERVE * self._seconds)

    def _affordable(self, share: float, settings: int, like: Trial, first_seed: int) -> list[Turn]:
        """The turns that each of so many settings can take in a share of the time."""
        one_s = self._bench.wall_s(fmean(run.cpu_s for run in like.runs), settings)
        count = min(int(share * self._seconds / one_s), MOST_EXTRA_TURNS)
        return self._turns(SEARCH_SEED if self._repeats else first_seed, count)

    def _hold_final(self, search: Search) -> Trial:
        """The search's leader owes part of its lead to luck, so the best few get fresh seeds.

        The smoothed setting rests on all the trials, so it wins unless another is clearly ahead.
        """
        favourite = search.favourite() or search.leaders[0]
        others = [each for each in search.leaders[:FINALISTS] if each != favourite]
        finalists = [favourite, *others[: FINALISTS - 1]]
        extra = self._affordable(FINAL_SHARE, len(finalists), favourite, FINAL_SEED)
        merits = [
            [run.merit for run in (*each.runs, *self._bench.runs(each.values, extra))]
            for each in finalists
        ]
        best, own = max(merits, key=fmean), merits[0]
        lead = estimate([a - b for a, b in zip(best, own, strict=True)])
        fails_more = own.count(FAILED_MERIT) > best.count(FAILED_MERIT)
        return finalists[merits.index(best)] if fails_more or lead.mean >= lead.error else favourite

    def _weigh(self, search: Search, winner: Trial) -> tuple[Values, dict[str, MeanInterval]]:
        """Undoes each change in turn. One that is not missed stays undone."""
        values, start, worth = winner.values, self._survey.start, dict[str, MeanInterval]()
        changed = [each for each in self._survey.domains if values[each.name] != start[each.name]]
        if len(changed) < 2 and not self._survey.length:
            return values, worth  # the check will tell
        taken = self._affordable(WORTH_SHARE, len(changed) + 1, winner, WORTH_SEED)
        if len(taken) < FEWEST_VALUES:
            return values, worth
        for each in changed:
            without = search.shortened(values | {each.name: start[each.name]})
            pairs = list(zip(*(self._bench.runs(v, taken) for v in (values, without)), strict=True))
            loss = estimate([a.merit - b.merit for a, b in pairs])
            may_stay = self._facts.by_itself or holds(each, start[each.name])
            if may_stay and loss.mean < max(loss.error / 2, NEGLIGIBLE_POINTS):
                values = without
            else:
                worth[each.name] = estimate([a.score - b.score for a, b in pairs])
        return values, worth

    def _fill(self, values: Values, taken: Sequence[Turn]) -> tuple[Values, Length | None]:
        """Lengthens a short run until the slowest case takes most of the time limit."""
        bench, length = self._bench, self._survey.length
        if not length:
            return values, None
        if cooling := self._survey.cooling:  # more steps usually need slower cooling too
            lengths = replace(length, cooling=cooling), length
            times = min(4, self._filled_s / 2 / self._survey.short_s)
            tasks = [
                (each.stretched(values, times), turn) for each in lengths for turn in taken[:2]
            ]
            runs = bench.side_by_side(
                lambda t: bench.run(*t, 2 * times * self._survey.short_s + 1), tasks
            )
            together, alone = runs[: len(runs) // 2], runs[len(runs) // 2 :]
            length = lengths[sum(r.merit for r in together) < sum(r.merit for r in alone)]
        largest = max(bench.scoring.cases, key=input_size), SEARCH_SEED
        taken = [*taken, largest] if largest not in taken else taken
        by_time = sorted(
            zip(taken, bench.runs(values, taken), strict=True), key=lambda t: t[1].cpu_s
        )
        slowest = [turn for turn, run in by_time if not run.is_broken][-2:]
        return length.filling(bench, values, slowest, self._filled_s) if slowest else values, length

    def _check(
        self, values: Values, length: Length | None, worth: dict[str, MeanInterval]
    ) -> Tuning:
        """Runs the program as it was and as it would be, on the same cases and fresh seeds."""
        bench, original = self._bench, self._facts.original
        after_s = self._filled_s if length else self._own_s
        cases, most = self._plan_check(self._own_s + after_s)
        scoring = Scoring(self._runner.problem, self._box, cases)
        before, after = self._rounds(values, cases, most)
        slowest = max((run for each in after for run in each), key=lambda run: run.cpu_s)
        if length and slowest.cpu_s > bench.safe_s:
            values = length.stretched(values, 0.9 * self._filled_s / slowest.cpu_s)
            before, after = self._rounds(values, cases, 1, before)
        pairs = [
            _Pair(*each)
            for olds, news in zip(before, after, strict=False)
            for each in zip(cases, olds, news, strict=True)
        ]
        old, new = (
            summarise(name, scoring, list(map(scoring.round, side)), side, self._repeats)
            for name, side in ((_("before"), before[: len(after)]), (_("after"), after))
        )
        facts = replace(self._with_search(), before=old, after=new)
        if not self._is_gain(pairs) or (new.mean < old.mean and not scoring.problem.minimise):
            return facts
        filled_with = length.range.name if length else None
        facts = replace(facts, best=values, improved=True, length=filled_with)
        if len(facts.changes) == 1:
            score = scoring.case_score
            gains = [score(p.case, p.after) - score(p.case, p.before) for p in pairs]
            worth = dict.fromkeys(facts.changes, estimate(gains))
        elif length and filled_with in facts.changes:
            worth |= self._worth_of_length(values, length, pairs[:FEWEST_TURNS])
        searched = (each.name for each in self._survey.domains)
        kept = [name for name in searched if values[name] == original[name]]
        return replace(facts, worth=worth, kept=kept, seconds=bench.elapsed)

    def _is_gain(self, pairs: Sequence[_Pair]) -> bool:
        """More than luck, and with no more runs near the time limit than before."""
        merit, safe_s = self._bench.merit, self._bench.safe_s
        if sum(p.after.cpu_s > safe_s for p in pairs) > sum(p.before.cpu_s > safe_s for p in pairs):
            return False
        unseen = [each for each in pairs if not self._repeats or each.case not in self._cases]
        gains = [merit(p.case, p.after) - merit(p.case, p.before) for p in unseen or pairs]
        if self._repeats and len(gains) < FEWEST_VALUES:  # then these are all that there is to know
            return min(gains) > 0
        return shows_gain(gains)

    def _plan_check(self, pair_s: float) -> tuple[list[Case], int]:
        """All of the cases and as many seeds as fit in the time; or else a fair part of them."""
        bench, cases = self._bench, self._bench.scoring.cases
        count = max(int((self._seconds - bench.elapsed) / bench.wall_s(pair_s, 1)), FEWEST_TURNS)
        if count >= 0.7 * len(cases) or self._repeats:
            rounds = max(count // len(cases), math.ceil(FEWEST_TURNS / len(cases)))
            most = max(MOST_CHECK_ROUNDS, math.ceil(MOST_EXTRA_TURNS / len(cases)))
            return list(cases), 1 if self._repeats else min(rounds, most)
        part = {case.name for case, _seed in turns(cases, 0, count - 1)}
        part.add(max(cases, key=input_size).name)  # the likeliest to run out of time
        return [case for case in cases if case.name in part], 1

    def _rounds(
        self, values: Values, cases: Sequence[Case], most: int, before: Rounds | None = None
    ) -> tuple[Rounds, Rounds]:
        """Before and after, for each seed. It stops early if the time runs out."""
        bench, before, after = self._bench, before or [], list[list[CaseResult]]()
        changed = values != self._facts.original
        for number in range(most):
            sides = [values] * changed + [{}] * (number == len(before))
            tasks = [(own, (case, CHECK_SEED + number)) for own in sides for case in cases]
            done = lean(bench.side_by_side(lambda task: bench.judge(*task), tasks), number)
            before += [done[-len(cases) :]] * (number == len(before))
            after.append(done[: len(cases)])
            too_slow = any(run.cpu_s > bench.safe_s for run in after[-1]) and self._survey.length
            if too_slow or (
                bench.elapsed > self._seconds and len(after) * len(cases) >= FEWEST_TURNS
            ):
                break
        return before, after

    def _worth_of_length(
        self, values: Values, length: Length, pairs: Sequence[_Pair]
    ) -> dict[str, MeanInterval]:
        """Against the new settings in as much time as the program took before."""
        times = sum(p.before.cpu_s for p in pairs) / sum(p.after.cpu_s for p in pairs)
        if times > 0.5:
            return {}
        shorter = length.stretched(values, max(times, 1e-4))
        runs = self._bench.runs(shorter, [(p.case, p.after.seed) for p in pairs])
        scores = (self._bench.scoring.case_score(p.case, p.after) for p in pairs)
        losses = [score - run.score for score, run in zip(scores, runs, strict=True)]
        return {length.range.name: estimate(losses)}


def _any_value(domain: Domain) -> Value:
    return domain.options[-1] if isinstance(domain, Choice) else domain.value_at(0.45)
