"""Four searches for the racing line on Sokol, at equal numbers of evaluations."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from reference.genetic import Breeding, evolve
from reference.lab.contest import budgets_up_to
from reference.lab.data import sokol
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
from reference.lab.scenes import smoothing_line
from reference.lab.stats import lower, median
from reference.model import Progress
from reference.racing import CENTRE
from reference.search import anneal, geometric, random_search
from reference.splitmix import SplitMix
from sokol_i18n import N_, _, grouped

METHODS = (N_("genetic"), N_("no crossover"), N_("annealing"), N_("random"))
ARTICLE = {
    ("genetic", 1000): "100.3",
    ("no crossover", 1000): "102.9",
    ("genetic", 8000): "98.28",
    ("no crossover", 8000): "98.57",
    ("annealing", 8000): "98.21",
    ("random", 8000): "104.4",
}


@dataclass(frozen=True)
class Settings(Options):
    budget: int = option(8000, 200, 200_000, N_("Evaluations of the lap time in a run."))
    runs: int = option(15, 2, 1000, N_("Runs of each method."))
    population: int = option(40, 4, 1000, N_("Lines in a generation."))
    crossover: float = option(0.9, 0.0, 1.0, N_("The chance that a child has two parents."))
    mutations: float = option(2.0, 0.0, 74.0, N_("Genes that mutate in a child, on average."))
    hot: float = option(0.1, 1e-6, 100.0, N_("Annealing's first temperature, in seconds."))
    cold: float = option(0.001, 1e-6, 100.0, N_("Its last temperature."))

    def check(self) -> None:
        self.ordered("cold", "hot")
        self.ordered("population", "budget")


def search(settings: Settings, method: str, rng: SplitMix) -> Iterator[Progress]:
    if method == "annealing":
        schedule = geometric(settings.hot, settings.cold)
        return anneal(sokol(), rng, settings.budget, schedule, every=50)
    if method == "random":
        return random_search(sokol(), rng, settings.budget, every=50)
    crossover = settings.crossover if method == "genetic" else 0.0
    breeding = Breeding(settings.population, crossover=crossover, mutations=settings.mutations)
    return evolve(sokol(), rng, settings.budget, breeding)


def checkpoints(settings: Settings) -> list[int]:
    usual = [*range(200, 1000, 100), *(k * 10**e for e in (3, 4, 5) for k in range(1, 10))]
    return [n for n in budgets_up_to(usual, settings.budget) if n >= settings.population]


def trial(settings: Settings, method: str, rng: SplitMix) -> dict[int, float]:
    """The best lap so far at each checkpoint."""
    history = [(p.found_at, p.best_energy) for p in search(settings, method, rng)]
    return {n: min(lap for at, lap in history if at <= n) for n in checkpoints(settings)}


def run(settings: Settings, cores: Cores) -> Report:
    results = cores.repeat(partial(trial, settings), METHODS, settings.runs, settings.seed)
    marks, top = checkpoints(settings), settings.budget
    laps = {(m, n): [best[n] for best in results[m]] for m in METHODS for n in marks}
    centre, early = sokol().energy([CENTRE] * sokol().genes), min(1000, top)

    figures = [Figure(_("lap, s: the centre line"), None, centre, "100.4", 2)]
    figures += [
        Figure(
            _("after {n}: {method}").format(n=grouped(n), method=_(m)),
            median(laps[m, n]),
            None,
            ARTICLE.get((m, n), ""),
            2,
        )
        for n in sorted({early, top})
        for m in METHODS
    ]
    duels = [
        (_("Crossover helps after {n} evaluations."), "genetic", "no crossover", early),
        (
            _("The genetic algorithm is ahead of annealing after {n} evaluations."),
            "genetic",
            "annealing",
            early,
        ),
        (_("Crossover helps after {n} evaluations."), "genetic", "no crossover", top),
        (
            _("Annealing is ahead of the genetic algorithm after {n} evaluations."),
            "annealing",
            "genetic",
            top,
        ),
    ]
    claims = [
        Claim(text.format(n=grouped(n)), lower(laps[a, n], laps[b, n]))
        for text, a, b, n in dict.fromkeys(duels)
    ]
    hopeless = lower([centre] * settings.runs, laps["random", top])
    claims.append(Claim(_("The best random line is slower than the centre line."), hopeless))

    def curves(methods: tuple[str, ...], x: list[int]) -> list[Series]:
        return [
            with_spread(_(m), x, [median(laps[m, n]) for n in x], i) for i, m in enumerate(methods)
        ]

    level = Series(_("centre line"), [marks[0], top], [centre, centre], "dashed")
    late = [n for n in marks if n >= top / 3]
    charts = [
        Chart(
            _("Best lap so far"),
            _("evaluations"),
            _("seconds"),
            [*curves(METHODS, marks), level],
            log="x",
        ),
        Chart(_("The finish"), _("evaluations"), _("seconds"), curves(METHODS[:3], late)),
    ]
    film = list(search(settings, "genetic", SplitMix(settings.seed)))
    return Report(figures, claims, charts, smoothing_line(sokol(), film))
