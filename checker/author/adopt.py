"""Makes a better solution of a scored case its best known one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from checker.author import staging
from checker.author.package import Package, read_package, timed
from checker.author.run_generators import cost_of
from checker.errors import InputError
from checker.judge.judge import judge
from checker.judge.result import JudgeError, Verdict
from checker.judge.single import find_case
from checker.package.model import Case, Program, clean
from checker.report.text import WORDS
from checker.submission.read import read_submission
from sandbox.languages import language_of
from sandbox.pool import Sandbox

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
    problem, given = package.problem, read_submission(file)
    if not problem.scoring:
        raise InputError(f"{problem.name} is not scored, so it has no best known solutions.")
    if path.is_file():
        raise InputError(f"{path.name} is a zip. Unpack it, and name the folder.")
    cases = [find_case(problem, case_name)] if case_name else problem.cases
    if language_of(file.name):
        solutions = _solutions(package, box, given, cases, jobs)
    elif case_name:
        solutions = iter([(cases[0], clean(given.files[file.name]))])
    else:
        raise InputError(
            f"{file} is not a program. If it is a solution, name its case with --case."
        )
    offers = []
    with staging.staged(problem.root) as copy:
        for case, solution in solutions:
            offers.append(offer := _weigh(package, box, case, solution))
            if offer.adopted and isinstance(solution, bytes):
                ended = solution.removesuffix(b"\n") + b"\n"
                staging.put(copy, f"data/{case.name}.ans", ended)
        staging.apply(copy, problem.root, [f"data/{o.case}.ans" for o in offers if o.adopted])
    return offers


def _solutions(
    package: Package, box: Sandbox, program: Program, cases: Sequence[Case], jobs: int | None
) -> Iterator[tuple[Case, bytes | Offer]]:
    problem = timed(package.problem, LONGEST_RUN_S)
    result = judge(problem, program, box, cases=cases, jobs=jobs, keep_traces=True)
    if result.verdict is Verdict.CE:
        raise InputError(f"{program.name} does not compile:\n{result.message}")
    for case, run in zip(cases, result.cases, strict=True):
        if run.verdict is not Verdict.AC or not run.transcript:
            yield case, Offer(case.name, refusal=f"{WORDS[run.verdict]}: {run.message}".strip(": "))
        elif run.objective is not None and run.best is not None and run.objective >= run.best:
            yield case, Offer(case.name, run.best, run.objective)
        elif problem.interactive:
            yield case, run.transcript.feedback.get("solution.txt", b"")
        else:
            yield case, clean(run.transcript.output)


def _weigh(package: Package, box: Sandbox, case: Case, solution: bytes | Offer) -> Offer:
    """The solution is costed as the answer file that it would become."""
    if isinstance(solution, Offer):
        return solution
    try:
        best = cost_of(package, box, case, case.read_answer())
    except JudgeError as error:
        raise InputError(f"data/{case.name}.ans is not a valid solution: {error}") from None
    if best is None:
        raise InputError("The output validator writes no objective.txt, so costs are unknown.")
    try:
        return Offer(case.name, best, cost_of(package, box, case, solution))
    except JudgeError as error:
        return Offer(case.name, best, refusal=str(error))
