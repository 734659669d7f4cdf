"""Boltzmann's distribution on 720 layouts against a walk from the trap."""

from dataclasses import dataclass
from functools import partial
from itertools import islice

import numpy as np

from reference.arrays import Floats
from reference.chains import stationary, wander
from reference.lab.data import layouts
from reference.lab.experiment import Chart, Claim, Cores, Figure, Options, Report, Series, option
from reference.lab.stats import median, verdict
from reference.splitmix import SplitMix
from reference.traps import time_shares
from sokol_i18n import N_, _

ARTICLE = {0.3: ("3.0", "2.8", ""), 0.1: ("19.9", "19.3", ""), 0.05: ("27", "0", "50")}


@dataclass(frozen=True)
class Settings(Options):
    steps: int = option(40_000, 100, 10**7, N_("Steps in a walk."))
    runs: int = option(41, 2, 10_000, N_("Walks at each temperature."))
    hot: float = option(0.3, 0.01, 100.0, N_("The highest of three temperatures."))
    warm: float = option(0.1, 0.01, 100.0, N_("The middle one."))
    cold: float = option(0.05, 0.01, 100.0, N_("The lowest."))

    def check(self) -> None:
        self.ordered("cold", "warm")
        self.ordered("warm", "hot")


def trial(steps: int, temperature: float, rng: SplitMix) -> Floats:
    """The percentage of the walk spent in each layout."""
    space = layouts()
    path = np.fromiter(islice(wander(space.graph, temperature, space.trap, rng), steps), np.int16)
    return 100 / steps * np.bincount(path, minlength=len(space.energies)).astype(np.float64)


def run(settings: Settings, cores: Cores) -> Report:
    space, temperatures = layouts(), [settings.hot, settings.warm, settings.cold]
    graph, best, trap = space.graph, space.best, space.trap
    walks = cores.repeat(partial(trial, settings.steps), temperatures, settings.runs, settings.seed)

    figures = [
        Figure(_("cost a letter: the best layout"), None, space.energies[best], "18.049", 3),
        Figure(_("cost a letter: the trap"), None, space.energies[trap], "18.334", 3),
        Figure(_("cost a letter: the pass"), None, space.pass_height, "18.788", 3),
        Figure(_("depth of the trap"), None, space.depth, "0.454", 3),
    ]
    claims, charts = [], []
    for t, runs in walks.items():
        shares, boltzmann = np.array(runs), 100 * stationary(graph, t)
        expected = 100 * time_shares(graph, t, trap, settings.steps)
        in_theory, in_best, in_trap = ARTICLE.get(t, ("", "", ""))
        figures += [
            Figure(
                _("T = {t}: Boltzmann, % in best").format(t=t), None, boltzmann[best], in_theory, 2
            ),
            Figure(
                _("T = {t}: walk, % in best").format(t=t),
                median(shares[:, best]),
                expected[best],
                in_best,
                2,
            ),
            Figure(
                _("T = {t}: walk, % in trap").format(t=t),
                median(shares[:, trap]),
                expected[trap],
                in_trap,
                2,
            ),
        ]
        misplaced = np.abs(expected - boltzmann).sum() / 2
        settles = t > settings.cold
        figures.append(
            Figure(_("T = {t}: walk, % misplaced").format(t=t), exact=misplaced, digits=2)
        )
        text = (
            _("At T = {t} the walk comes within 5% of Boltzmann.")
            if settles
            else _("At T = {t} the walk fails to come within 5% of Boltzmann.")
        )
        claims.append(Claim(text.format(t=t), verdict((misplaced <= 5) == settles)))

        shown = np.argsort(graph.energies)[:100]
        average, x = shares.mean(axis=0)[shown], graph.energies[shown]
        series = [
            Series(_("walks from the trap, mean"), x[average > 0], average[average > 0], "dots", 0),
            Series(_("Boltzmann"), x, boltzmann[shown], "dashed"),
        ]
        title = _("The 100 cheapest layouts at T = {t}").format(t=t)
        charts.append(Chart(title, _("cost a letter"), _("% of the time"), series, log="y"))
    return Report(figures, claims, charts)
