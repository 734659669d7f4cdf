"""Annealing against descent with restarts on the Almaty map."""

from dataclasses import dataclass
from functools import partial

from reference.lab.animation import FRAMES
from reference.lab.contest import budget_chart, budgets_up_to, contest
from reference.lab.data import almaty
from reference.lab.experiment import (
    Chart,
    Claim,
    Cores,
    Figure,
    Options,
    Report,
    option,
    with_spread,
)
from reference.lab.scenes import settling_labels
from reference.lab.stats import lower, median, verdict
from reference.labels import HIDDEN
from reference.model import Progress
from reference.search import anneal, geometric
from reference.splitmix import SplitMix
from sokol_i18n import N_, _, grouped

BUDGETS = (3000, 10_000, 30_000, 60_000, 100_000, 300_000, 1_000_000)
ARTICLE = {
    ("restarts", 3000): "38.5",
    ("annealing", 60_000): "28",
    ("restarts", 60_000): "35–36",
    ("annealing", 1_000_000): "25",
    ("restarts", 1_000_000): "33",
}
OPTIMUM = 355


@dataclass(frozen=True)
class Settings(Options):
    budget: int = option(1_000_000, 1000, 10**8, N_("The largest budget of checks."))
    runs: int = option(9, 2, 1000, N_("Runs of each method at each budget."))
    hot: float = option(20.0, 0.001, 1000.0, N_("The first temperature."))
    cold: float = option(0.5, 0.001, 1000.0, N_("The last temperature."))

    def check(self) -> None:
        self.ordered("cold", "hot")


def watched(settings: Settings, steps: int, rng: SplitMix) -> list[Progress]:
    schedule = geometric(settings.hot, settings.cold)
    return list(anneal(almaty(), rng, steps, schedule, every=steps // FRAMES))


def run(settings: Settings, cores: Cores) -> Report:
    budgets, temperatures = budgets_up_to(BUDGETS, settings.budget), (settings.hot, settings.cold)
    results = contest(almaty, temperatures, budgets, settings.runs, settings.seed, cores)
    hidden = {case: [p.best.count(HIDDEN) for p in runs] for case, runs in results.items()}
    energy = {case: [p.best_energy for p in runs] for case, runs in results.items()}

    steps = min(60_000, settings.budget)
    films = cores.repeat(partial(watched, settings), [steps], settings.runs, settings.seed)[steps]
    uphill = [median([100 * p.uphill_share for p in moment]) for moment in zip(*films, strict=True)]

    figures = [
        Figure(
            _("hidden at {n}: {method}").format(n=grouped(b), method=_(m)),
            median(sample),
            article=ARTICLE.get((m, b), ""),
        )
        for (m, b), sample in hidden.items()
    ]
    figures += [
        Figure(
            _("energy at {n}: {method}").format(n=grouped(b), method=_(m)), median(sample), digits=0
        )
        for (m, b), sample in energy.items()
        if b in (budgets[0], steps, budgets[-1])
    ]
    figures += [
        Figure(_("energy: proved optimum"), exact=OPTIMUM, digits=0),
        Figure(_("uphill accepted at first, %"), uphill[0], article="33–50"),
        Figure(_("uphill accepted at last, %"), uphill[-1], article=_("almost 0")),
    ]
    claims = [
        Claim(
            _("Annealing reaches a lower energy than restarts at {n} checks.").format(n=grouped(b)),
            lower(energy["annealing", b], energy["restarts", b]),
        )
        for b in budgets
    ]
    cools = verdict(uphill[0].value >= 100 / 3 and uphill[-1].value < 5)
    claims.append(
        Claim(_("A third or more of uphill moves pass at first, under 5% at last."), cools)
    )
    accepted = with_spread(_("annealing"), [p.evaluations for p in films[0]], uphill, 0)
    charts = [
        budget_chart(_("Labels hidden"), _("labels"), hidden),
        budget_chart(
            _("Energy (the optimum is {optimum})").format(optimum=OPTIMUM), _("energy"), energy
        ),
        Chart(_("Uphill moves accepted"), _("step"), "%", [accepted]),
    ]
    animation = settling_labels(almaty(), films[0], geometric(*temperatures))
    return Report(figures, claims, charts, animation)
