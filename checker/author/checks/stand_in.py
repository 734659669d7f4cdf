"""Holds a package's `python_validator/` to the output validator that it stands in for."""

from collections.abc import Iterator, Sequence

from checker.author.attempt import Attempt, printed
from checker.author.package import AuthorPackage
from checker.judge.compare import compare
from checker.judge.judge import open_program
from checker.judge.package_program import open_package_program
from checker.judge.result import Verdict
from checker.judge.validation import run_on_case, validation_of
from checker.package.model import Case, Problem, Program, input_size
from checker.report.verification import Finding
from sandbox.pool import Sandbox
from sokol_i18n import _

TOLERANCE = ("float_tolerance", "1e-7")
NUMBERS = ("objective.txt", "score.txt", "score_multiplier.txt")


def same_judgement(
    package: AuthorPackage, box: Sandbox, attempts: Sequence[Attempt]
) -> Iterator[Finding]:
    """Both are given the same output. They must agree on the verdict, the replies and the score."""
    problem = package.problem
    if not problem.python_validator or not problem.output_validator:
        return
    for attempt, case in _trials(problem, attempts):
        with open_program(problem, attempt.program(box), box, jobs=1) as built:
            transcript = built.run(case, record_exchange=problem.interactive).transcript
        output = printed(problem, transcript) if transcript else b""
        due = _judgement(problem, problem.output_validator, box, case, output)
        got = _judgement(problem, problem.python_validator, box, case, output)
        for part in due:
            if difference := compare(got[part], due[part], TOLERANCE):
                message = _("differs from the output validator on {case}, for {solution}.")
                message = message.format(case=case.name, solution=attempt.kept.name)
                yield Finding(problem.python_validator.name, f"{message}\n{part}: {difference}")
                return


def _trials(problem: Problem, attempts: Sequence[Attempt]) -> Iterator[tuple[Attempt, Case]]:
    """Each solution on the smallest case, and the best one on the largest: the stand-in is slow."""
    smallest, *_others, largest = sorted(problem.cases * 2, key=input_size)
    plain = [attempt for attempt in attempts if not attempt.fused]
    for attempt in plain:
        result = attempt.results.get(smallest.name)
        if result and result.verdict in (Verdict.AC, Verdict.WA):
            yield attempt, smallest
    ran = [(r, a) for a in plain if (r := a.results.get(largest.name)) and r.verdict is Verdict.AC]
    if ran and largest is not smallest:
        yield min(ran, key=lambda each: (each[0].objective or 0, each[0].cpu_s))[1], largest


def _judgement(
    problem: Problem, validator: Program, box: Sandbox, case: Case, output: bytes
) -> dict[str, bytes]:
    with open_package_program(problem, validator, box) as program:
        outcome = run_on_case(program, case, case.output_validator_args, output, {}, {})
    validation = validation_of(program, outcome)
    return {
        _("exit status"): b"%d" % outcome.status,
        # One that rejects need not send the replies that it had ready.
        _("replies"): outcome.stdout if problem.interactive and validation.accepted else b"",
        **{name: validation.feedback.get(name, b"") for name in NUMBERS},
    }
