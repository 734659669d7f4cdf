"""The genetic algorithm against hill climbing, and hitch-hiking."""

from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

import numpy as np

from reference.arrays import Floats
from reference.genetic import Breeding, evolve, generations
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
from reference.lab.stats import lower, mean, median, percent
from reference.royalroad import RoyalRoad
from reference.search import anneal, constant
from reference.splitmix import SplitMix
from sokol_i18n import N_, _

ARTICLE = {
    N_("genetic"): N_("32,175 (paper: 61,334)"),
    N_("hill climbing"): N_("7134 (paper: 6179)"),
}
PRESSURES = (N_("tournaments"), N_("random parents"))
WATCHED, EARLY = 40, 10


@dataclass(frozen=True)
class Settings(Options):
    runs: int = option(100, 2, 10_000, N_("Runs of each method."))
    blocks: int = option(8, 2, 32, N_("Blocks in a string."))
    bits: int = option(8, 2, 12, N_("Bits in a block."))
    population: int = option(40, 4, 1000, N_("Strings in a generation."))
    crossover: float = option(0.9, 0.0, 1.0, N_("The chance that a child has two parents."))
    mutations: float = option(2.0, 0.0, 64.0, N_("Bits that flip in a child, on average."))
    budget: int = option(1_000_000, 1000, 10**8, N_("Evaluations after which a run gives up."))

    @property
    def road(self) -> RoyalRoad:
        return RoyalRoad(self.blocks, self.bits)

    @property
    def breeding(self) -> Breeding:
        return Breeding(self.population, crossover=self.crossover, mutations=self.mutations)


def trial(settings: Settings, method: str, rng: SplitMix) -> int:
    """The evaluations until the string of all ones, or the whole budget."""
    if method == "genetic":
        search = evolve(settings.road, rng, settings.budget, settings.breeding)
    else:
        search = anneal(settings.road, rng, settings.budget, constant(0), every=1000)
    return next((p.found_at for p in search if p.best_energy == 0), settings.budget)


def hitch_hikers(settings: Settings, pressure: str, rng: SplitMix) -> Floats:
    """In each generation, the percentage of positions at which nine strings in ten have a zero.

    No zero earns anything, so those beyond what drift alone spreads rode in with a block.
    """
    breeding = settings.breeding
    if pressure == "random parents":
        breeding = replace(breeding, tournament=1, elite=0)
    history = islice(generations(settings.road, rng, 10**9, breeding), WATCHED + 1)
    return np.array([100 * (strings.mean(axis=0) <= 0.1).mean() for _, strings, _ in history])


def run(settings: Settings, cores: Cores) -> Report:
    spent = cores.repeat(partial(trial, settings), list(ARTICLE), settings.runs, settings.seed)
    zeros = cores.repeat(partial(hitch_hikers, settings), PRESSURES, settings.runs, settings.seed)
    early = {pressure: [shares[EARLY] for shares in zeros[pressure]] for pressure in PRESSURES}

    figures = []
    for method, sample in spent.items():
        figures += [
            Figure(
                _("{method}: mean evaluations").format(method=_(method)),
                mean(sample),
                None,
                _(ARTICLE[method]),
                0,
            ),
            Figure(_("{method}: median").format(method=_(method)), median(sample), digits=0),
        ]
        if any(gave_up := [n == settings.budget for n in sample]):
            figures.append(
                Figure(
                    _("{method}: % cut off at the budget").format(method=_(method)),
                    percent(gave_up),
                    digits=0,
                )
            )
    figures += [
        Figure(_("% of bits stuck at 0: {parents}").format(parents=_(p)), median(early[p]))
        for p in PRESSURES
    ]
    claims = [
        Claim(
            _("Hill climbing needs fewer evaluations than the genetic algorithm."),
            lower(spent["hill climbing"], spent["genetic"]),
        ),
        Claim(
            _(
                "Zeros hitch-hike: by generation {n} selection has fixed more than drift would."
            ).format(n=EARLY),
            lower(early["random parents"], early["tournaments"]),
        ),
    ]
    done = 100 * np.arange(1, settings.runs + 1) / settings.runs
    finished = []
    for colour, (method, sample) in enumerate(spent.items()):
        arrived = sorted(n for n in sample if n < settings.budget)
        finished.append(Series(_(method), arrived, done[: len(arrived)], colour=colour))
    stuck = [
        with_spread(_(p), range(WATCHED + 1), [*map(median, np.transpose(zeros[p]))], 2 * i)
        for i, p in enumerate(PRESSURES)
    ]
    charts = [
        Chart(_("Runs that have found all ones"), _("evaluations"), "%", finished, log="x"),
        Chart(
            _("Bits at which 9 strings in 10 have a zero"), _("generation"), _("% of bits"), stuck
        ),
    ]
    return Report(figures, claims, charts)
