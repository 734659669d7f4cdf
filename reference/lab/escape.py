"""The time to leave the trap against Arrhenius's e^(d/T)."""

from dataclasses import dataclass
from functools import cache
from operator import indexOf

import numpy as np

from reference.chains import wander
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
from reference.lab.stats import mean, median, verdict
from reference.splitmix import SplitMix
from reference.traps import hitting_times
from sokol_i18n import N_, _

ARTICLE = {0.2: ("209", "10"), 0.1: ("764", "93"), 0.07: ("6196", "651")}


@dataclass(frozen=True)
class Settings(Options):
    runs: int = option(400, 2, 100_000, N_("Escapes at each temperature."))
    # One escape takes seconds at 0.035 and hours at 0.02.
    hot: float = option(0.2, 0.035, 10.0, N_("The highest of three temperatures."))
    warm: float = option(0.1, 0.035, 10.0, N_("The middle one."))
    cold: float = option(0.07, 0.035, 10.0, N_("The lowest."))

    def check(self) -> None:
        self.ordered("cold", "warm")
        self.ordered("warm", "hot")


def trial(temperature: float, rng: SplitMix) -> int:
    """The steps from the trap until the walk first stands in the best layout."""
    space = layouts()
    return 1 + indexOf(wander(space.graph, temperature, space.trap, rng), space.best)


@cache
def exact(temperature: float) -> float:
    space = layouts()
    goal = np.arange(len(space.energies)) == space.best
    return float(hitting_times(space.graph, temperature, goal)[space.trap])


def run(settings: Settings, cores: Cores) -> Report:
    depth, temperatures = layouts().depth, [settings.hot, settings.warm, settings.cold]
    times = cores.repeat(trial, temperatures, settings.runs, settings.seed)

    figures = []
    for t, sample in times.items():
        steps, factor = ARTICLE.get(t, ("", ""))
        figures += [
            Figure(_("T = {t}: steps, mean").format(t=t), mean(sample), exact(t), steps, 0),
            Figure(_("T = {t}: steps, median").format(t=t), median(sample), digits=0),
            Figure(f"T = {t}: e^(d/T)", None, np.exp(depth / t), factor, 0),
        ]
    # If the time is C·e^(d/T), the slope of its logarithm against 1/T is d.
    claims = []
    for t in times:
        slope = float(np.log(exact(1 / (1 / t + 0.1)) / exact(t))) / 0.1
        figures.append(
            Figure(_("T = {t}: slope of ln(steps) in 1/T").format(t=t), None, slope, "0.454", 3)
        )
        text = _("Near T = {t} the time grows as e^(d/T): its slope is within 20% of d.")
        claims.append(Claim(text.format(t=t), verdict(abs(slope / depth - 1) <= 0.2)))

    coldness = np.linspace(0.8 / settings.hot, 1.2 / settings.cold, 12)
    curve = [exact(1 / x) for x in coldness]
    arrhenius = curve[-1] * np.exp(depth * (coldness - coldness[-1]))
    means = [mean(sample) for sample in times.values()]
    series = [
        Series(_("exact value"), coldness, curve, colour=1),
        Series(_("a multiple of e^(d/T)"), coldness, arrhenius, "dashed"),
        with_spread(_("measured mean"), [1 / t for t in times], means, 0, "dots"),
    ]
    chart = Chart(_("From the trap to the best layout"), "1 / T", _("steps"), series, log="y")
    return Report(figures, claims, [chart])
