"""The bias from unequal numbers of neighbours, and Hastings's repair."""

from dataclasses import dataclass
from functools import partial
from itertools import combinations, islice

import numpy as np

from reference.arrays import Floats
from reference.chains import Graph, stationary, wander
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
from reference.lab.stats import lower, median, verdict
from reference.splitmix import SplitMix
from sokol_i18n import N_, _

RULES = (N_("Metropolis"), N_("Hastings"))


@dataclass(frozen=True)
class Settings(Options):
    states: int = option(10, 3, 200, N_("States in the graph."))
    temperature: float = option(1.0, 0.01, 100.0, N_("Energies run from 0 to 2."))
    steps: int = option(200_000, 100, 10**7, N_("Steps in a walk."))
    runs: int = option(15, 2, 10_000, N_("Walks under each rule."))


def lopsided(n: int) -> Graph:
    """The worse a state, the more neighbours: the best has one, and the worst has all."""
    edges = [(i, j) for i, j in combinations(range(n), 2) if i + j >= n - 1]
    return Graph(np.linspace(0, 2, n), edges)


def checkpoints(steps: int) -> list[int]:
    return sorted({round(k) for k in np.geomspace(10, steps, 20)})


def trial(settings: Settings, rule: str, rng: SplitMix) -> Floats:
    """The percentage of the time spent in each state (columns) by each checkpoint (rows)."""
    n = settings.states
    walk = wander(lopsided(n), settings.temperature, 0, rng, hastings=rule == "Hastings")
    visits, rows = np.zeros(n), []
    for steps in checkpoints(settings.steps):
        stretch = np.fromiter(islice(walk, steps - int(visits.sum())), np.int16)
        visits += np.bincount(stretch, minlength=n)
        rows.append(100 * visits / steps)
    return np.array(rows)


def run(settings: Settings, cores: Cores) -> Report:
    graph, t = lopsided(settings.states), settings.temperature
    walks = cores.repeat(partial(trial, settings), RULES, settings.runs, settings.seed)
    boltzmann = np.exp(-graph.energies / t)
    boltzmann *= 100 / boltzmann.sum()
    exact = {rule: 100 * stationary(graph, t, hastings=rule == "Hastings") for rule in RULES}

    figures, misplaced, errors = [], {}, []
    shares = [Series(_("Boltzmann"), graph.energies, boltzmann, "dashed")]
    for colour, rule in enumerate(RULES):
        runs = np.array(walks[rule])
        final, away = runs[:, -1], np.abs(runs - boltzmann).sum(axis=2) / 2
        misplaced[rule], bias = away[:, -1], np.abs(exact[rule] - boltzmann).sum() / 2
        figures += [
            Figure(
                _("{rule}: % in the best state").format(rule=_(rule)),
                median(final[:, 0]),
                exact[rule][0],
                digits=2,
            ),
            Figure(
                _("{rule}: % in the worst").format(rule=_(rule)),
                median(final[:, -1]),
                exact[rule][-1],
                digits=2,
            ),
            Figure(
                _("{rule}: % of time misplaced").format(rule=_(rule)),
                median(misplaced[rule]),
                bias,
                digits=2,
            ),
        ]
        shares.append(with_spread(_(rule), graph.energies, [*map(median, final.T)], colour, "dots"))
        errors.append(
            with_spread(_(rule), checkpoints(settings.steps), [*map(median, away.T)], colour)
        )
    shares.append(Series(_("Boltzmann × degree"), graph.energies, exact["Metropolis"], colour=0))
    claims = [
        Claim(
            _("The plain rule gives the state with most neighbours more than Boltzmann's share."),
            verdict(exact["Metropolis"][-1] > boltzmann[-1]),
        ),
        Claim(
            _("Hastings's rule brings the walk closer to Boltzmann."),
            lower(misplaced["Hastings"], misplaced["Metropolis"]),
        ),
    ]
    charts = [
        Chart(
            _("Time in each state"),
            _("energy (neighbours grow with it)"),
            _("% of the time"),
            shares,
        ),
        Chart(
            _("Distance from Boltzmann"), _("steps"), _("% of the time misplaced"), errors, log="xy"
        ),
    ]
    return Report(figures, claims, charts)
