"""Looks for good values of the parameters, with Optuna.

Its TPE sampler proposes settings near those that did well. Its successive halving drops a trial
that is not in the best third after one run, and again after three, so most of the time goes to
settings that have a chance. Now and then the ranges move to where the best trials are: they narrow
around them, and widen where the best is at an edge.
"""

import math
import random
import threading
import warnings
from collections.abc import Callable, Sequence
from statistics import fmean

import numpy as np
import optuna
from numpy.typing import NDArray
from optuna.trial import TrialState

from checker.tuning.named_values import Value
from checker.tuning.parameters import Values
from checker.tuning.ranges import Choice, Domain, Range
from checker.tuning.scoring import FAILED_MERIT
from checker.tuning.survey import Survey
from checker.tuning.trials import NEAR_ENOUGH, Bench, Run, Trial, Turn

KEEP_ONE_IN = 3
MOST_REPEATS = 100  # of settings that were tried before, in a row
MOVES_AT = (0.4, 0.6, 0.8)  # shares of the search's time
AT_AN_EDGE = 0.1  # of a range
REACH = 0.3  # of a range: settings this close to each other do alike
NOISE = 0.2  # the variance of one run, as a share of the variance among settings
MIXED_TRIALS, CANDIDATES = 6, 300  # each candidate is a weighted mean of the best few trials
MOST_SMOOTHED = 500  # the latest trials, since the fit's time grows as the cube


class Search:
    """Every trial takes the same turns. The first is of the program's own values."""

    def __init__(self, bench: Bench, survey: Survey, turns: Sequence[Turn]) -> None:
        self._bench, self._survey, self._turns = bench, survey, turns
        self._progress, self._lock, self._dice = bench.progress, threading.Lock(), random.Random(0)
        self._progress.domains = self._progress.domains or list(survey.domains)
        self._random_trials = 4 + 3 * len(survey.domains)
        self._tried = {self._key(trial.values) for trial in self.trials}
        self._study: optuna.Study
        if not self.trials:
            self.try_whole(survey.start)

    @property
    def trials(self) -> list[Trial]:
        return self._progress.trials

    @property
    def leaders(self) -> list[Trial]:
        """The complete trials, best first."""
        return sorted((each for each in self.trials if each.complete), key=lambda t: -t.merit)

    def run(self, deadline: float) -> None:
        """Until the bench's clock passes the deadline, or small ranges have nothing new to try."""
        started = self._bench.elapsed
        for share in (*MOVES_AT, 1.0) if self._progress.domains else ():
            self._run_until(started + share * (deadline - started))
            if share < 1 and len(self.trials) >= 2 * self._random_trials:
                self._progress.domains = moved(self._progress.domains, self.trials)

    def favourite(self) -> Trial | None:
        """The best setting by all trials together, if there were enough to tell."""
        if len(self.trials) < self._random_trials or not self._progress.domains:
            return None
        values = smoothed_best(self._progress.domains, self.trials)
        known = (each for each in self.leaders if self._key(each.values) == self._key(values))
        return next(known, None) or self.try_whole(self.shortened(self._survey.start | values))

    def try_whole(self, values: Values) -> Trial:
        """A trial that is not dropped, on all of the jobs."""
        trial = Trial(dict(values), tuple(self._bench.runs(values, self._turns)), True)
        self.trials[:] = [
            *(t for t in self.trials if self._key(t.values) != self._key(values)),
            trial,
        ]
        self._tried.add(self._key(values))
        return trial

    def shortened(self, values: Values) -> dict[str, Value]:
        """At the length of a short run, so that no setting wins just by taking longer."""
        length, values = self._survey.length, dict(values)
        if not length:
            return values
        # The nearest setting that has been tried tells where to begin.
        done = [each for each in self.trials if each.runs[0].merit > FAILED_MERIT]
        if done and (domains := self._progress.domains):
            away = _positions(domains, [each.values for each in done]) - _positions(
                domains, [values]
            )
            nearest = done[int(np.argmin(np.linalg.norm(away, axis=1)))]
            values[length.range.name] = nearest.values[length.range.name]
        return length.lasting(self._bench, values, self._turns[0], self._survey.short_s)

    def _run_until(self, deadline: float) -> None:
        if self._bench.elapsed >= deadline:
            return
        self._open_study()
        stop = threading.Event()

        def is_over() -> bool:
            return stop.is_set() or self._bench.elapsed >= deadline

        def work(_job: int) -> None:
            while not is_over() and (proposal := self._propose()):
                self._try(*proposal, is_over)

        try:
            self._bench.side_by_side(work, range(self._bench.jobs))
        finally:
            stop.set()

    def _open_study(self) -> None:
        """A study of today's ranges, which is told of the trials that lie in them."""
        optuna.logging.set_verbosity(optuna.logging.ERROR)
        with warnings.catch_warnings(action="ignore"):  # that `multivariate` is experimental
            sampler = optuna.samplers.TPESampler(
                n_startup_trials=self._random_trials, multivariate=True, seed=len(self.trials)
            )
        pruner = optuna.pruners.SuccessiveHalvingPruner(1, KEEP_ONE_IN)
        self._study = optuna.create_study(direction="maximize", sampler=sampler, pruner=pruner)
        for old in self.trials[-MOST_SMOOTHED:]:
            if all(holds(each, old.values[each.name]) for each in self._progress.domains):
                self._enqueue(old.values)
                trial, _values = self._ask()
                for count in range(1, len(old.runs) + 1):
                    _is_poor(trial, old.runs[:count])
                self._tell(trial, old)

    def _enqueue(self, values: Values) -> None:
        self._study.enqueue_trial(
            {
                d.name: d.position(values[d.name]) if isinstance(d, Range) else values[d.name]
                for d in self._progress.domains
            }
        )

    def _ask(self) -> tuple[optuna.Trial, dict[str, Value]]:
        trial, values = self._study.ask(), dict(self._survey.start)
        for each in self._progress.domains:
            if isinstance(each, Range):
                values[each.name] = each.value_at(trial.suggest_float(each.name, 0, 1))
            else:
                values[each.name] = trial.suggest_categorical(each.name, each.options)  # type: ignore[assignment]
        return trial, values

    def _tell(self, trial: optuna.Trial, outcome: Trial) -> None:
        if outcome.complete:
            self._study.tell(trial, outcome.merit)
        else:
            self._study.tell(trial, state=TrialState.PRUNED)

    def _propose(self) -> tuple[optuna.Trial, Values] | None:
        """A setting that has not been tried; None if there seems to be none left."""
        with self._lock:
            for _attempt in range(MOST_REPEATS):
                trial, values = self._ask()
                if (key := self._key(values)) not in self._tried:
                    self._tried.add(key)
                    return trial, values
                # The sampler does not know that values are rounded, and would offer it again.
                self._study.tell(trial, state=TrialState.FAIL)
                self._enqueue({each.name: self._any(each) for each in self._progress.domains})
        return None

    def _any(self, domain: Domain) -> Value:
        if isinstance(domain, Choice):
            return self._dice.choice(domain.options)
        return domain.value_at(self._dice.random())

    def _try(self, trial: optuna.Trial, values: Values, is_over: Callable[[], bool]) -> None:
        values, leader, runs = self.shortened(values), self.leaders[0], list[Run]()
        for turn, usual in zip(self._turns, leader.runs, strict=True):
            limit_s = 2 * NEAR_ENOUGH * max(usual.cpu_s, self._survey.short_s)
            runs.append(self._bench.run(values, turn, limit_s if self._survey.length else 0))
            # Time-outs are dear, and a setting that fails is not one to recommend.
            fails = runs[-1].merit == FAILED_MERIT != usual.merit
            if _is_poor(trial, runs) or fails or is_over():
                break
        outcome = Trial(values, tuple(runs), complete=len(runs) == len(self._turns))
        self.trials.append(outcome)
        self._tell(trial, outcome)

    def _key(self, values: Values) -> tuple[Value, ...]:
        return tuple(values[each.name] for each in self._survey.domains)


def _is_poor(trial: optuna.Trial, runs: Sequence[Run]) -> bool:
    trial.report(fmean(run.merit for run in runs), len(runs))
    return trial.should_prune()


def holds(domain: Domain, value: Value) -> bool:
    if isinstance(domain, Choice):
        return value in domain.options
    return domain.low <= float(value) <= domain.high


def moved(domains: Sequence[Domain], trials: Sequence[Trial]) -> list[Domain]:
    """The ranges around the best trials, with room on either side."""
    ranked = sorted(trials, key=lambda trial: (-len(trial.runs), -trial.merit))
    best = ranked[: max(6, math.ceil(0.15 * len(trials)))]

    def around(each: Range) -> Range:
        spots = [min(max(each.position(trial.values[each.name]), 0), 1) for trial in best]
        room = max((max(spots) - min(spots)) / 4, AT_AN_EDGE)
        first = -0.5 if min(spots[:2]) < AT_AN_EDGE else max(min(spots) - room, 0)
        last = 1.5 if max(spots[:2]) > 1 - AT_AN_EDGE else min(max(spots) + room, 1)
        return each.between(first, last)

    return [around(each) if isinstance(each, Range) else each for each in domains]


def _positions(domains: Sequence[Domain], settings: Sequence[Values]) -> NDArray[np.float64]:
    """A row for each setting. A choice has a column for each of its options."""
    columns: list[list[float]] = []
    for each in domains:
        values = [setting[each.name] for setting in settings]
        if isinstance(each, Range):
            columns.append([each.position(value) for value in values])
        else:
            columns += ([REACH * (value == own) for value in values] for own in each.options)
    return np.array(columns).T


def leads(trials: Sequence[Trial]) -> list[float]:
    """Each one's merit against what is usual on its own runs, which may be easy or hard ones."""
    usual = np.mean([[run.merit for run in t.runs] for t in trials if t.complete], axis=0)
    return [float(trial.merit - usual[: len(trial.runs)].mean()) for trial in trials]


def smoothed_best(domains: Sequence[Domain], trials: Sequence[Trial]) -> dict[str, Value]:
    """The best setting by all trials together, dropped ones too. One must be complete.

    One trial's merit is largely luck, but neighbouring settings do alike. So a smooth surface is
    fitted to the trials, by kernel ridge regression, and its top is sought among the best of them.
    """
    merits = np.array(leads(trials))[-MOST_SMOOTHED:]
    merits = np.maximum(merits, np.quantile(merits, 0.25))  # a cliff would push the top away
    trials = trials[-MOST_SMOOTHED:]
    tried = _positions(domains, [trial.values for trial in trials])
    runs = np.array([len(trial.runs) for trial in trials])

    def nearness(points: NDArray[np.float64]) -> NDArray[np.float64]:
        distances = np.linalg.norm(points[:, None] - tried, axis=2)
        return np.asarray(np.exp(-((distances / REACH) ** 2) / 2))

    weights = np.linalg.solve(nearness(tried) + np.diag(NOISE / runs), merits - merits.mean())
    best: list[Values] = [
        trials[n].values for n in np.argsort(-nearness(tried) @ weights)[:MIXED_TRIALS]
    ]

    def mixed(each: Domain, shares: NDArray[np.float64]) -> Value:
        if isinstance(each, Choice):
            return best[0][each.name]
        spot = shares @ [each.position(values[each.name]) for values in best]
        return each.value_at(float(np.clip(spot, 0, 1)))

    mixtures = np.random.default_rng(0).dirichlet([0.4] * len(best), CANDIDATES)
    candidates = [{each.name: mixed(each, shares) for each in domains} for shares in mixtures]
    return candidates[int(np.argmax(nearness(_positions(domains, candidates)) @ weights))]
