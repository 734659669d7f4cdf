"""Geometric cooling against Hajek's logarithmic schedule, on 720 layouts."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from reference.arrays import Floats
from reference.lab.contest import budgets_up_to
from reference.lab.data import layouts
from reference.lab.experiment import (
    Chart,
    Claim,
    Cores,
    Figure,
    Options,
    Report,
    Series,
    option,
    with_spread,
)
from reference.lab.stats import percent, verdict
from reference.model import finish
from reference.search import Schedule, anneal, geometric, logarithmic
from reference.splitmix import SplitMix
from reference.traps import after_cooling
from sokol_i18n import N_, _, grouped, ngettext

SCHEDULES = (N_("geometric"), N_("logarithmic"))
LENGTHS = (100, 1000, 10_000, 100_000)
ARTICLE = {("geometric", 100_000): ("97.3", "2.7"), ("logarithmic", 100_000): ("81.3", "13.3")}


@dataclass(frozen=True)
class Settings(Options):
    steps: int = option(100_000, 10, 10**7, N_("Steps in the longest runs."))
    runs: int = option(150, 2, 100_000, N_("Runs of each schedule and length."))
    hot: float = option(1.0, 1e-6, 100.0, N_("The geometric schedule's first temperature."))
    cold: float = option(0.001, 1e-6, 100.0, N_("Its last temperature."))
    c: float = option(0.454, 0.001, 100.0, N_("The logarithmic schedule is c / ln(k + 2)."))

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
    space, lengths = layouts(), budgets_up_to(LENGTHS, settings.steps)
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
        schedule, steps = case
        name = ngettext(
            "{n} step, {schedule}: % in valley", "{n} steps, {schedule}: % in valley", steps
        )
        fields = {"n": grouped(steps), "schedule": _(schedule)}
        figures.append(Figure(name.format(**fields), measured[case], expected[case], in_valley))
        if steps == top:
            name = ngettext(
                "{n} step, {schedule}: % in trap", "{n} steps, {schedule}: % in trap", steps
            )
            trapped = percent([end == space.trap for end in ends[case]])
            figures.append(
                Figure(name.format(**fields), trapped, chances[case][space.trap], in_trap)
            )
    claim = Claim(
        ngettext(
            "After {n} step geometric cooling ends in the best layout's valley more often.",
            "After {n} steps geometric cooling ends in the best layout's valley more often.",
            top,
        ).format(n=grouped(top)),
        verdict(expected["geometric", top] > expected["logarithmic", top]),
    )
    series = []
    for colour, name in enumerate(SCHEDULES):
        series += [
            Series(
                _("{schedule}, exact").format(schedule=_(name)),
                lengths,
                [expected[name, n] for n in lengths],
                colour=colour,
            ),
            with_spread(
                _("measured"), lengths, [measured[name, n] for n in lengths], colour, "dots"
            ),
        ]
    k = np.geomspace(1, top, 100)
    heat = [
        Series(_(n), k, settings.schedule(n)(k - 1, top), colour=i) for i, n in enumerate(SCHEDULES)
    ]
    charts = [
        Chart(
            _("Runs that end in the best layout's valley"),
            _("steps in a run"),
            "%",
            series,
            log="x",
        ),
        Chart(_("The two schedules"), _("step"), _("temperature"), heat, log="xy"),
    ]
    return Report(figures, [claim], charts)
