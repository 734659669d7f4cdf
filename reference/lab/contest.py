"""Annealing against descent with restarts at equal budgets, on any model."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import TypeAlias

from reference.lab.experiment import Chart, Cores, with_spread
from reference.lab.stats import median
from reference.model import Model, Progress, finish
from reference.search import anneal, geometric, restarts
from reference.splitmix import SplitMix
from sokol_i18n import N_, _

METHODS = (N_("annealing"), N_("restarts"))
Results: TypeAlias = Mapping[tuple[str, int], Sequence[Progress]]


def budgets_up_to(usual: Iterable[int], top: int) -> list[int]:
    """The article's budgets below `top`, and `top` itself."""
    return [budget for budget in usual if budget < top] + [top]


def trial(
    load: Callable[[], Model], hot: float, cold: float, case: tuple[str, int], rng: SplitMix
) -> Progress:
    method, budget = case
    if method == "annealing":
        return finish(anneal(load(), rng, budget, geometric(hot, cold)))
    return finish(restarts(load(), rng, budget))


def contest(
    load: Callable[[], Model],
    temperatures: tuple[float, float],
    budgets: Sequence[int],
    runs: int,
    seed: int,
    cores: Cores,
) -> Results:
    cases = [(method, budget) for budget in budgets for method in METHODS]
    return cores.repeat(partial(trial, load, *temperatures), cases, runs, seed)


def budget_chart(title: str, y: str, samples: Mapping[tuple[str, int], Sequence[float]]) -> Chart:
    budgets = sorted({budget for method, budget in samples})
    series = [
        with_spread(_(method), budgets, [median(samples[method, b]) for b in budgets], colour)
        for colour, method in enumerate(METHODS)
    ]
    return Chart(title, _("checks"), y, series, log="x")
