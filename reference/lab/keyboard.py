"""Annealing against descent with restarts on a keyboard for War and Peace."""

from dataclasses import dataclass

from reference.lab.animation import FRAMES
from reference.lab.contest import budget_chart, budgets_up_to, contest
from reference.lab.data import war_and_peace
from reference.lab.experiment import Claim, Cores, Figure, Options, Report, option
from reference.lab.scenes import letters_finding_keys
from reference.lab.stats import Conclusion, lower, median, percent, verdict
from reference.model import State
from reference.search import anneal, geometric
from reference.splitmix import SplitMix
from sokol_i18n import N_, _, grouped

BUDGETS = (3000, 10_000, 30_000, 100_000, 300_000)
BEST_KNOWN = 31_608_085
VOWELS = "аеиоуыэюя"
ARTICLE = {("annealing", 300_000): "0.25", ("restarts", 300_000): "0.11"}
HABITS = {
    "home_row": (N_("home row"), "43", "66"),
    "same_finger": (N_("same finger"), "19.9", "1.1"),
    "alternation": (N_("hands alternate"), "56", "78"),
}


@dataclass(frozen=True)
class Settings(Options):
    budget: int = option(300_000, 1000, 10**8, N_("The largest budget of checks."))
    runs: int = option(15, 2, 1000, N_("Runs of each method at each budget."))
    hot: float = option(0.3, 1e-6, 100.0, N_("The first temperature, in cost a letter."))
    cold: float = option(0.001, 1e-6, 100.0, N_("The last temperature."))

    def check(self) -> None:
        self.ordered("cold", "hot")


def vowels_share_a_hand(state: State) -> bool:
    keyboard = war_and_peace()
    typed = zip(keyboard.keys, state, strict=True)
    return len({key.hand for key, letter in typed if keyboard.letters[letter] in VOWELS}) == 1


def run(settings: Settings, cores: Cores) -> Report:
    keyboard, budgets = war_and_peace(), budgets_up_to(BUDGETS, settings.budget)
    letters, start, top = int(keyboard.counts.sum()), range(len(keyboard.keys)), budgets[-1]
    temperatures = (settings.hot * letters, settings.cold * letters)
    results = contest(war_and_peace, temperatures, budgets, settings.runs, settings.seed, cores)
    cost = {case: [p.best_energy / letters for p in runs] for case, runs in results.items()}
    excess = {
        case: [100 * (p.best_energy / BEST_KNOWN - 1) for p in runs]
        for case, runs in results.items()
    }
    annealed = [p.best for p in results["annealing", top]]
    one_hand = [vowels_share_a_hand(state) for state in annealed]

    figures = [
        Figure(_("cost a letter: ЙЦУКЕН"), None, keyboard.energy(start) / letters, "18.80", 3),
        Figure(
            _("cost a letter: annealing"), median(cost["annealing", top]), None, "14.08–14.12", 3
        ),
        Figure(_("cost a letter: restarts"), median(cost["restarts", top]), digits=3),
    ]
    figures += [
        Figure(
            _("% over best at {n}: {method}").format(n=grouped(b), method=_(m)),
            median(sample),
            None,
            ARTICLE.get((m, b), ""),
            2,
        )
        for (m, b), sample in excess.items()
    ]
    for habit, (name, before, after) in HABITS.items():
        first, *found = (100 * getattr(keyboard.habits(s), habit) for s in (start, *annealed))
        figures += [
            Figure(f"{_(name)}, %: ЙЦУКЕН", exact=first, article=before),
            Figure(f"{_(name)}, %: " + _("annealing"), median(found), article=after),
        ]
    figures.append(Figure(_("vowels under one hand, % of runs"), percent(one_hand), None, "100", 0))
    ahead = {b: lower(cost["restarts", b], cost["annealing", b]) for b in budgets}
    keep_up = verdict(Conclusion.FAILS not in ahead.values())
    claims = [
        Claim(_("Restarts are no worse: at no budget is annealing clearly ahead."), keep_up),
        Claim(_("Restarts are ahead at {n} checks.").format(n=grouped(top)), ahead[top]),
        Claim(_("Annealing puts all the vowels under one hand."), verdict(all(one_hand))),
    ]
    chart = budget_chart(_("Cost over the best known layout"), "%", excess)

    steps, schedule = min(30_000, settings.budget), geometric(*temperatures)
    film = list(anneal(keyboard, SplitMix(settings.seed), steps, schedule, every=steps // FRAMES))
    return Report(figures, claims, [chart], letters_finding_keys(keyboard, film, schedule))
