"""Runs programs on the same cases and seeds until it is clear which is better."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from itertools import count
from statistics import fmean

from checker.judge.result import CaseResult
from checker.package.model import Case, Problem, Program
from checker.tuning.runs import open_runner
from checker.tuning.scoring import Scoring
from checker.tuning.significance import Contest, case_leads
from checker.tuning.summary import TRACED_ROUNDS, ProgramSummary, lean, summarise
from sandbox.pool import Sandbox

# Unless a number of runs is given. Slow programs get as many as fit in the time, but at least six.
RUNS_OF_ONE, MOST_RUNS_OF_SEVERAL = 10, 20
DEFAULT_SECONDS, FEWEST_DEFAULT_RUNS = 180, 6
NEGLIGIBLE_POINTS = 0.25
MOST_OVERLAID = 6  # programs whose traces fit in one chart


@dataclass(frozen=True)
class Difference:
    ahead: str
    behind: str
    clear: bool  # more than chance
    lead: float  # in mean score
    by_cost: bool  # the scores are flat, or lower ones are better, so raw costs were compared
    cases: dict[str, float]  # each case's part of the lead, in percent; negative if it went back


@dataclass(frozen=True)
class ProgramComparison:
    problem: str
    sandbox: str
    programs: tuple[ProgramSummary, ...]  # in the order given
    winner: str | None
    differences: tuple[Difference, ...]
    runs: int  # how many seeds were used
    most_runs: int
    interrupted: bool
    minimise: bool  # a lower score is better


def compare(
    problem: Problem,
    programs: Sequence[Program],
    box: Sandbox,
    *,
    cases: Sequence[Case] = (),
    runs: int | None = None,
    jobs: int | None = None,
    stop_early: bool = True,
    on_progress: Callable[[int, int], None] = lambda done, most: None,
) -> ProgramComparison:
    """Each program runs on every case with the seeds 1 to `runs`, or fewer if that is enough.

    Seed 0 is left out: `check` uses it, so the student has kept what was lucky with it.
    `on_progress` is told how many runs of a case are done, and how many there can be at most.
    Ctrl-C gives what the whole rounds so far show.

    Raises CompileFailure and JudgeError.
    """
    scoring, jobs = (
        Scoring(problem, box, cases),
        jobs or box.capacity.jobs(problem.limits.memory_mib),
    )
    most = runs or (RUNS_OF_ONE if len(programs) == 1 else MOST_RUNS_OF_SEVERAL)
    negligible = NEGLIGIBLE_POINTS if scoring.out_of_100 else 0
    contest = Contest(len(programs), most, negligible, problem.minimise, stop_early)
    traced_rounds = TRACED_ROUNDS if len(programs) <= MOST_OVERLAID else 1
    results: list[list[list[CaseResult]]] = [[] for _program in programs]
    done, in_whole_rounds, interrupted = count(1), 0, False

    def report_run() -> None:
        rounds_left = contest.most_rounds - contest.played
        left = sum(map(contest.wanted, range(len(programs)))) * rounds_left * len(scoring.cases)
        on_progress(next(done), in_whole_rounds + left)

    with open_runner(problem, box, jobs) as runner:
        list(runner.threads.map(runner.build, programs))
        # The intervals need it, and at the end every core but one would wait for it.
        runner.threads.submit(import_module, "scipy.special")
        rounds = runner.rounds(
            programs, scoring.cases, range(1, most + 1), contest.wanted, report_run
        )
        try:
            while not contest.finished:
                latest = next(rounds)
                if not (runs or contest.played):
                    contest.most_rounds = min(most, _affordable_runs(latest, jobs))
                for number, own in latest.items():
                    results[number].append(lean(own, contest.played, traced_rounds))
                    in_whole_rounds += len(own)
                contest.add({number: scoring.round(own) for number, own in latest.items()})
        except KeyboardInterrupt:
            if not all(contest.rounds):
                raise
            interrupted = True
            contest.finish()
        finally:
            rounds.close()
    summaries = tuple(
        summarise(name, scoring, contest.rounds[number], results[number], contest.repeats(number))
        for number, name in enumerate(_distinct_names(programs))
    )
    return ProgramComparison(
        problem.name,
        box.name,
        summaries,
        winner=None if contest.winner is None else summaries[contest.winner].name,
        differences=_differences(contest, summaries),
        runs=contest.played,
        most_runs=contest.most_rounds,
        interrupted=interrupted,
        minimise=problem.minimise,
    )


def _affordable_runs(first_round: Mapping[int, Sequence[CaseResult]], jobs: int) -> int:
    seconds = sum(run.cpu_s for own in first_round.values() for run in own) / jobs
    return max(FEWEST_DEFAULT_RUNS, int(DEFAULT_SECONDS / max(seconds, 1)))


def _distinct_names(programs: Sequence[Program]) -> list[str]:
    names = [program.name for program in programs]
    copies = (names[:place].count(name) + 1 for place, name in enumerate(names))
    return [name if n == 1 else f"{name} ({n})" for name, n in zip(names, copies, strict=True)]


def _differences(contest: Contest, summaries: Sequence[ProgramSummary]) -> tuple[Difference, ...]:
    """The leader against each unbeaten program, and each beaten one against what beat it."""

    def rank(number: int) -> tuple[float, float]:
        score = 0 if contest.by_merit_only else summaries[number].mean
        return score, fmean(each.merit for each in contest.rounds[number])

    leader = max(contest.unbeaten, key=rank)
    pairs = [(leader, other) for other in contest.unbeaten if other != leader]
    pairs += [(better, worse) for worse, better in contest.beaten_by.items()]
    return tuple(_difference(contest, summaries, *pair) for pair in pairs)


def _difference(
    contest: Contest, summaries: Sequence[ProgramSummary], ahead: int, behind: int
) -> Difference:
    by_merit = contest.by_merit(ahead, behind)
    leads = case_leads(contest.rounds[ahead], contest.rounds[behind], by_merit)
    names = [case.name for case in summaries[ahead].cases]
    whole = sum(leads)
    parts = sorted(zip(names, leads, strict=True), key=lambda each: -each[1]) if whole > 0 else []
    return Difference(
        summaries[ahead].name,
        summaries[behind].name,
        clear=behind in contest.beaten_by,
        lead=abs(summaries[ahead].mean - summaries[behind].mean),
        by_cost=by_merit,
        cases={name: 100 * lead / whole for name, lead in parts},
    )
