"""Writes cases' answers and adopts better ones, and never loses a best known solution."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from checker.author import staging
from checker.author.levels import update_levels
from checker.author.package import AuthorPackage, read_package
from checker.author.running import (
    SEARCH_LIMITS,
    CostOf,
    case_seed,
    open_costs,
    open_reference,
    output_of,
    reference_output,
    require_compiled,
)
from checker.errors import InputError
from checker.goal import Goal
from checker.judge.judge import open_program, timed
from checker.judge.package_program import open_package_program
from checker.judge.result import JudgeError, Verdict
from checker.judge.single import find_case
from checker.package.model import Case, Problem, Program, clean, input_size
from checker.package.settings import SETTINGS_FILE
from checker.report.words import verdict_words
from checker.submission.choose import read_submission
from checker.submission.read import may_hold_code
from sandbox.pool import Sandbox, in_parallel
from sokol_i18n import _

# A best known solution may have taken days to find, so it outlives its input here.
RETIRED = "data/.retired"
SEARCHED = "data/.searched"  # holds the `search_digest` of when the answers were last made

OnCase = Callable[[str], None]  # hears the name of each case that has its answer
LONGEST_RUN_S = 600


def is_searched(package: AuthorPackage) -> bool:
    """Whether an answer is the best that anyone has found, and not simply the right one."""
    return package.problem.scoring or bool(package.settings.search)


def search_digest(package: AuthorPackage) -> bytes:
    search = package.generator("search") if package.settings.search else None
    source = search.files[str(search.entrypoint)] if search else b""
    return hashlib.sha256(source).hexdigest().encode() + b"\n"


def answers_due(package: AuthorPackage, new: Sequence[Case]) -> list[Case]:
    problem = package.problem
    lasting = is_searched(package) or problem.interactive or problem.multi_pass
    redone = {case.name for case in new} if lasting else package.settings.cases.keys()
    return [
        case
        for case in problem.cases
        if case.name in redone or not (problem.root / f"data/{case.name}.ans").is_file()
    ]


def write_answers(
    package: AuthorPackage, box: Sandbox, cases: Sequence[Case], jobs: int, on_case: OnCase
) -> None:
    """Each is what the reference prints. An interactive validator needs none, so it is empty."""
    problem = package.problem

    def write(name: str, answer: bytes) -> None:
        staging.put(problem.root, f"data/{name}.ans", answer)
        on_case(name)

    if problem.interactive or problem.multi_pass:
        for case in cases:
            write(case.name, b"")
    elif cases:
        with open_reference(package, box, min(jobs, len(cases))) as reference:
            for result in reference.run_all(cases):
                write(result.name, reference_output(reference, result))


def find_best(
    package: AuthorPackage,
    original: Path,
    box: Sandbox,
    cases: Sequence[Case],
    jobs: int,
    on_case: OnCase,
) -> None:
    """Each is what the search finds, unless the `original` package had a better one for it."""
    problem, jobs = package.problem, min(jobs, len(cases))
    if not cases:
        return

    def find(case: Case) -> None:
        if search:
            seed = str(case_seed(case.name, package.salt))
            found = output_of(search, (seed,), SEARCH_LIMITS, case.read_input())
        else:
            found = reference_output(reference, reference.run(case))
        best = _best_of(problem.goal, cost_of, case, found, _earlier_answers(original, case))
        staging.put(problem.root, f"data/{case.name}.ans", best)
        on_case(case.name)

    with ExitStack() as stack:
        search = None
        # With no search, the reference's output is the answer. An interactive problem has no such
        # output, so it needs a search.
        if package.settings.search or problem.interactive:
            search = stack.enter_context(
                open_package_program(problem, package.generator("search"), box, jobs)
            )
        else:
            reference = stack.enter_context(open_reference(package, box, jobs))
        cost_of = stack.enter_context(open_costs(package, box, jobs))
        in_parallel(
            (partial(find, case) for case in sorted(cases, key=input_size, reverse=True)), jobs
        )


def _best_of(
    goal: Goal, cost_of: CostOf, case: Case, best: bytes, earlier: Sequence[bytes]
) -> bytes:
    try:
        record = cost_of(case, best)
    except JudgeError as error:
        words = _("The solution found for {case} is invalid: {cause}")
        raise InputError(words.format(case=case.name, cause=error)) from None
    for answer in earlier:
        with suppress(JudgeError):
            cost = cost_of(case, answer)
            if cost is None or record is None or not goal.beats(record, cost):
                best, record = answer, cost
    return best


def _earlier_answers(root: Path, case: Case) -> list[bytes]:
    """Those that may be for this very input: one retired with it, or the case's own."""
    found = [staging.stored(root, _retired_name(case.read_input()))]
    if staging.stored(root, f"data/{case.name}.in") in (None, case.read_input()):
        found.append(staging.stored(root, f"data/{case.name}.ans"))
    return [answer for answer in found if answer is not None]


def retire(root: Path, copy: Path, replaced: Sequence[Case]) -> list[str]:
    """Puts the old answers of these cases aside in the copy, and gives the files' names."""
    files: dict[str, bytes] = {}
    for case in replaced:
        given, answer = (staging.stored(root, f"data/{case.name}.{end}") for end in ("in", "ans"))
        if given is not None and answer is not None:
            files |= {_retired_name(given): answer, f"{RETIRED}/.gitignore": b"*\n"}
    for name, data in files.items():
        staging.put(copy, name, data)
    return list(files)


def _retired_name(given: bytes) -> str:
    return f"{RETIRED}/{hashlib.sha256(given).hexdigest()[:32]}.ans"


@dataclass(frozen=True)
class Offer:
    case: str
    best: float | None = None  # the cost of the answer that the case had
    cost: float | None = None
    refusal: str = ""  # why it is no solution
    adopted: bool = False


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
            if isinstance(solution, Offer):
                offers.append(solution)
                continue
            offers.append(offer := _weigh(problem.goal, cost_of, case, solution))
            if offer.adopted:
                staging.put(copy, f"data/{case.name}.ans", solution.removesuffix(b"\n") + b"\n")
        if adopted := [f"data/{offer.case}.ans" for offer in offers if offer.adopted]:
            update_levels(read_package(copy), box, jobs, cases_changed=True)
            levels = [SETTINGS_FILE] * staging.differs(copy, problem.root, SETTINGS_FILE)
            staging.apply(copy, problem.root, adopted + levels)
    return offers


def _solutions(
    problem: Problem, box: Sandbox, program: Program, cases: Sequence[Case], jobs: int | None
) -> Iterator[tuple[str, bytes | Offer]]:
    """By case: the program's solution, or an Offer if the run failed or was no better."""
    jobs = min(jobs or box.capacity.jobs(problem.limits.memory_mib), len(cases))
    unlimited = replace(timed(problem, LONGEST_RUN_S), libraries=None)  # it is no submission
    with open_program(unlimited, program, box, jobs=jobs) as built:
        require_compiled(built)
        for run in built.run_all(cases):
            if run.verdict is not Verdict.AC or not run.transcript:
                cause = f"{verdict_words(run.verdict)}: {run.message}".strip(": ")
                yield run.name, Offer(run.name, refusal=cause)
            elif run.objective is not None and run.best is not None and not run.beats_best:
                yield run.name, Offer(run.name, run.best, run.objective)
            elif problem.interactive:
                yield run.name, run.transcript.feedback.get("solution.txt", b"")
            else:
                yield run.name, clean(run.transcript.output)


def _weigh(goal: Goal, cost_of: CostOf, case: Case, solution: bytes) -> Offer:
    """The solution is costed as the answer file that it would become."""
    try:
        best = cost_of(case, case.read_answer())
    except JudgeError as error:
        words = _("data/{case}.ans is not a valid solution: {cause}")
        raise InputError(words.format(case=case.name, cause=error)) from None
    if best is None:
        raise InputError(_("The output validator writes no objective.txt, so costs are unknown."))
    try:
        cost = cost_of(case, solution)
    except JudgeError as error:
        return Offer(case.name, best, refusal=str(error))
    return Offer(case.name, best, cost, adopted=cost is not None and goal.beats(cost, best))
