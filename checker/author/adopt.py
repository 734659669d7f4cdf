"""Makes a better solution of a scored case its best known one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from checker.author import staging
from checker.author.package import read_package
from checker.author.solutions import CostOf, open_costs, require_compiled
from checker.errors import InputError
from checker.judge.judge import open_program, timed
from checker.judge.result import JudgeError, Verdict
from checker.judge.single import find_case
from checker.package.model import Case, Problem, Program, clean
from checker.report.words import verdict_words
from checker.submission.choose import read_submission
from checker.submission.read import may_hold_code
from sandbox.pool import Sandbox
from sokol_i18n import _

LONGEST_RUN_S = 600


@dataclass(frozen=True)
class Offer:
    case: str
    best: float | None = None  # the cost of the answer that the case had
    cost: float | None = None
    refusal: str = ""  # why it is no solution

    @property
    def adopted(self) -> bool:
        return self.cost is not None and self.best is not None and self.cost < self.best


def adopt(
    path: Path, box: Sandbox, file: Path, case_name: str | None = None, jobs: int | None = None
) -> list[Offer]:
    """`file` is a program, which need not keep to the time limit, or one case's solution."""
    package = read_package(path)
    problem = package.problem
    if not problem.scoring:
        words = _("{name} is not scored, so it has no best known solutions.")
        raise InputError(words.format(name=problem.name))
    if path.is_file():
        raise InputError(
            _("{name} is a zip. Unpack it, and name the folder.").format(name=path.name)
        )
    cases = [find_case(problem, case_name)] if case_name else problem.cases
    if may_hold_code(file.name) or not file.is_file():
        solutions = dict(_solutions(problem, box, read_submission(file), cases, jobs))
    elif case_name:
        solutions = {cases[0].name: clean(file)}
    else:
        words = _("{file} is not a program. If it is a solution, name its case with --case.")
        raise InputError(words.format(file=file))
    offers = []
    with staging.staged(problem.root) as copy, open_costs(package, box) as cost_of:
        for case in cases:
            solution = solutions[case.name]
            offer = solution if isinstance(solution, Offer) else _weigh(cost_of, case, solution)
            offers.append(offer)
            if offer.adopted and isinstance(solution, bytes):
                staging.put(copy, f"data/{case.name}.ans", solution.removesuffix(b"\n") + b"\n")
        staging.apply(copy, problem.root, [f"data/{o.case}.ans" for o in offers if o.adopted])
    return offers


def _solutions(
    problem: Problem, box: Sandbox, program: Program, cases: Sequence[Case], jobs: int | None
) -> Iterator[tuple[str, bytes | Offer]]:
    """By case: the program's solution, or an Offer if the run failed or was no better."""
    with open_program(timed(problem, LONGEST_RUN_S), program, box, jobs=jobs) as built:
        require_compiled(built)
        for run in built.run_all(cases):
            if run.verdict is not Verdict.AC or not run.transcript:
                cause = f"{verdict_words(run.verdict)}: {run.message}".strip(": ")
                yield run.name, Offer(run.name, refusal=cause)
            elif run.objective is not None and run.best is not None and run.objective >= run.best:
                yield run.name, Offer(run.name, run.best, run.objective)
            elif problem.interactive:
                yield run.name, run.transcript.feedback.get("solution.txt", b"")
            else:
                yield run.name, clean(run.transcript.output)


def _weigh(cost_of: CostOf, case: Case, solution: bytes) -> Offer:
    """The solution is costed as the answer file that it would become."""
    try:
        best = cost_of(case, case.read_answer())
    except JudgeError as error:
        words = _("data/{case}.ans is not a valid solution: {cause}")
        raise InputError(words.format(case=case.name, cause=error)) from None
    if best is None:
        raise InputError(_("The output validator writes no objective.txt, so costs are unknown."))
    try:
        return Offer(case.name, best, cost_of(case, solution))
    except JudgeError as error:
        return Offer(case.name, best, refusal=str(error))
