"""Geometric cooling against Hajek's logarithmic schedule, on 720 layouts."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from reference.arrays import Floats
from reference.lab.contest import ladder
from reference.lab.cores import Cores
from reference.lab.layouts import layouts
from reference.lab.options import Options, option
from reference.lab.report import Chart, Claim, Figure, Report, Series, with_spread
from reference.lab.stats import percent, verdict
from reference.model import finish
from reference.search import Schedule, anneal, geometric, logarithmic
from reference.splitmix import SplitMix
from reference.traps import after_cooling

SCHEDULES = ("geometric", "logarithmic")
LENGTHS = (100, 1000, 10_000, 100_000)
ARTICLE = {("geometric", 100_000): ("97.3", "2.7"), ("logarithmic", 100_000): ("81.3", "13.3")}


@dataclass(frozen=True)
class Settings(Options):
    steps: int = option(100_000, 10, 10**7, "Steps in the longest runs.")
    runs: int = option(150, 2, 100_000, "Runs of each schedule and length.")
    hot: float = option(1.0, 1e-6, 100.0, "The geometric schedule's first temperature.")
    cold: float = option(0.001, 1e-6, 100.0, "Its last temperature.")
    c: float = option(0.454, 0.001, 100.0, "The logarithmic schedule is c / ln(k + 2).")

    def check(self) -> None:
        self.ordered("cold", "hot")

    def schedule(self, name: str) -> Schedule:
        return geometric(self.hot, self.cold) if name == "geometric" else logarithmic(self.c)


def trial(settings: Settings, case: tuple[str, int], rng: SplitMix) -> int:
    """The layout in which the run ends, which may not be the best that it saw."""
    name, steps = case
    return finish(anneal(layouts(), rng, steps, settings.schedule(name))).state[0]


def exact(settings: Settings, name: str, steps: int) -> Floats:
    temperatures = settings.schedule(name)(np.arange(steps, dtype=np.float64), steps)
    return 100 * after_cooling(layouts().graph, temperatures)


def run(settings: Settings, cores: Cores) -> Report:
    space, lengths = layouts(), ladder(LENGTHS, settings.steps)
    cases = [(name, steps) for steps in lengths for name in SCHEDULES]
    ends = cores.repeat(partial(trial, settings), cases, settings.runs, settings.seed)
    solved = cores.gather([partial(exact, settings, *case) for case in cases])
    chances = dict(zip(cases, solved, strict=True))
    good = space.valleys == space.best
    measured = {case: percent(good[ends[case]].tolist()) for case in cases}
    expected = {case: float(chances[case][good].sum()) for case in cases}

    figures, top = [], lengths[-1]
    for case in cases:
        in_valley, in_trap = ARTICLE.get(case, ("", ""))
        name = f"{case[1]:,} steps, {case[0]}: %"
        figures.append(Figure(f"{name} in valley", measured[case], expected[case], in_valley))
        if case[1] == top:
            trapped = percent([end == space.trap for end in ends[case]])
            figures.append(Figure(f"{name} in trap", trapped, chances[case][space.trap], in_trap))
    claim = Claim(
        f"After {top:,} steps geometric cooling ends in the best layout's valley more often.",
        verdict(expected["geometric", top] > expected["logarithmic", top]),
    )
    series = []
    for colour, name in enumerate(SCHEDULES):
        series += [
            Series(f"{name}, exact", lengths, [expected[name, n] for n in lengths], colour=colour),
            with_spread("measured", lengths, [measured[name, n] for n in lengths], colour, "dots"),
        ]
    k = np.geomspace(1, top, 100)
    heat = [
        Series(n, k, settings.schedule(n)(k - 1, top), colour=i) for i, n in enumerate(SCHEDULES)
    ]
    charts = [
        Chart("Runs that end in the best layout's valley", "steps in a run", "%", series, log="x"),
        Chart("The two schedules", "step", "temperature", heat, log="xy"),
    ]
    return Report(figures, [claim], charts)
