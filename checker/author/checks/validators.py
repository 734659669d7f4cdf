"""Checks the test data with the package's validators, and the validators themselves."""

import random
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path

from checker.author.attempt import Attempt, printed
from checker.author.checks import about_all
from checker.author.package import AuthorPackage
from checker.author.running import open_input_validators, refusal, rejection, runnable
from checker.judge.compare import compare
from checker.judge.judge import open_program, timed
from checker.judge.package_program import PackageProgram, open_package_program
from checker.judge.result import JudgeError, Verdict
from checker.judge.validation import run_on_case, validate, validation_of
from checker.package.cases import validation_cases
from checker.package.model import Case, Problem, Program, clean, input_size
from checker.package.programs import input_validators
from checker.report.verification import Remark, Severity
from sandbox.pool import Sandbox, in_parallel
from sokol_i18n import N_, _

JUNK = {
    N_("random bytes"): random.Random(1).randbytes(300),
    N_("a line of punctuation"): b"}{ ?! ~@# ;; <&>\n",
    N_("some lines of prose"): b"this is no answer\nto any problem\nat all\n",
}
# Any of these may be right for some problem, but none may crash a validator.
ODDITIES = {
    N_("an empty output"): b"",
    N_("a negative number"): b"-1\n",
    N_("nan and inf"): b"nan inf\n" * 4,
    N_("a number of 5000 digits"): b"9" * 5000 + b"\n",
}
PRINTER = Program(
    "junk.py", {"junk.py": b"import sys\nsys.stdout.buffer.write(bytes.fromhex(sys.argv[1]))\n"}
)
CASES_FOR_JUNK = 3
TOLERANCE = ("float_tolerance", "1e-7")
NUMBERS = ("objective.txt", "score.txt", "score_multiplier.txt")


def inputs(package: AuthorPackage, box: Sandbox, jobs: int) -> Iterator[Remark]:
    problem = package.problem
    for program in input_validators(problem):
        if not runnable(program):
            yield Remark(program.name, _("in a language that Sokol lacks."), "skipped")
    extra = (
        *validation_cases(problem, "invalid_output"),
        *validation_cases(problem, "valid_output"),
    )
    with open_input_validators(problem, box, jobs) as validators:

        def refused(case: Case) -> tuple[str, str | None]:
            return f"data/{case.name}.in", refusal(problem, validators, case, case.read_input())

        found = in_parallel((partial(refused, case) for case in (*problem.cases, *extra)), jobs)
        yield from _grouped({file: words for file, words in found if words})
        # One that is not run may be the one that refuses bad input.
        if not validators or len(validators) < len(input_validators(problem)):
            return
        for case in validation_cases(problem, "invalid_input"):
            assert isinstance(case.input, Path)
            if not refusal(problem, validators, case, case.input.read_bytes()):
                yield Remark(
                    f"data/{case.name}.in", _("is invalid, but no input validator says so.")
                )
        case = problem.cases[-1]
        taken = [
            name for name, junk in JUNK.items() if not refusal(problem, validators, case, junk)
        ]
        yield from _lenient(
            validators[0].name,
            taken,
            _("accepts any input, even {junk}."),
            _("accepts as input: {junk}."),
        )


def outputs(package: AuthorPackage, box: Sandbox, jobs: int) -> Iterator[Remark]:
    """Answers and `valid_output` must be accepted, and `invalid_output` must not."""
    problem = package.problem
    if problem.interactive or problem.multi_pass:
        return
    program = problem.output_validator
    opening = program and open_package_program(problem, program, box, jobs)
    with opening or nullcontext() as validator:
        refused: dict[Severity, dict[str, str]] = {"fault": {}, "warning": {}}
        valid = list(_valid_outputs(package))
        tasks = (partial(_rejection, validator, case, problem.root / f) for case, f, _s in valid)
        for (_case, file, severity), words in zip(valid, in_parallel(tasks, jobs), strict=True):
            if words:
                refused[severity][file] = _("is not accepted as an output: {cause}").format(
                    cause=words
                )
        for severity, files in refused.items():
            yield from _grouped(files, severity)
        for case in validation_cases(problem, "invalid_output"):
            file = f"data/{case.name}.out"
            try:
                if validate(validator, case, (problem.root / file).read_bytes()).accepted:
                    yield Remark(file, _("is invalid, but the output validator accepts it."))
            except FileNotFoundError:
                yield Remark(file, _("is missing. It is the output to be refused."))
            except JudgeError as error:
                yield Remark(file, str(error))


def junk_outputs(package: AuthorPackage, box: Sandbox, jobs: int) -> Iterator[Remark]:
    """The junk comes from a program, so that an interactive validator meets it too."""
    problem = replace(timed(package.problem, 5), languages=None, included={})
    if not problem.output_validator:
        return
    by_size = sorted(problem.cases, key=input_size)
    # On a degenerate case anything may be right, so junk must pass on all of these to count.
    chosen = {by_size[i * len(by_size) // CASES_FOR_JUNK].name for i in range(CASES_FOR_JUNK)}
    name, taken = problem.output_validator.name, []
    with open_program(problem, PRINTER, box, jobs=1) as printer:
        for kind, data in (JUNK | ODDITIES).items():
            for case in [c for c in by_size if c.name in chosen] if kind in JUNK else by_size[:1]:
                result = printer.run(replace(case, args=(data.hex(),)))
                if result.verdict is Verdict.JE:
                    message = _("fails on {junk} for {case}: {cause}")
                    yield Remark(
                        name, message.format(junk=_(kind), case=case.name, cause=result.message)
                    )
                    return
                if result.verdict is not Verdict.AC:
                    break
            else:
                taken += [kind] * (kind in JUNK)
    yield from _lenient(
        name, taken, _("accepts any output, even {junk}."), _("accepts as output: {junk}.")
    )


def _valid_outputs(package: AuthorPackage) -> Iterator[tuple[Case, str, Severity]]:
    problem = package.problem
    for case in (*problem.cases, *validation_cases(problem, "valid_output")):
        stem = f"data/{case.name}"
        if _has(problem, f"{stem}.out"):
            yield case, f"{stem}.out", "fault"
        elif case.name.startswith("valid_output/"):
            raise JudgeError(f"{stem}.out: " + _("is missing. It is the output to be accepted."))
        elif problem.output_validator and not _has(problem, f"{stem}.ans.statement"):
            # The format lets a secret answer file be any note to the validator.
            strict = package.has_settings or case.is_sample
            yield case, f"{stem}.ans", "fault" if strict else "warning"


def _has(problem: Problem, file: str) -> bool:
    return (problem.root / file).is_file()


def _rejection(validator: PackageProgram | None, case: Case, output: Path) -> str | None:
    try:
        validation = validate(validator, case, clean(output))
    except JudgeError as error:
        return str(error)
    return None if validation.accepted else rejection(validation)


def _lenient(validator: str, taken: list[str], of_all: str, of_some: str) -> Iterator[Remark]:
    """`taken` is the junk that it accepts, and the messages are for all of it and for some."""
    if len(taken) == len(JUNK):
        yield Remark(validator, of_all.format(junk=_(taken[0])))
    elif taken:
        yield Remark(validator, of_some.format(junk=", ".join(map(_, taken))), "warning")


def _grouped(messages: dict[str, str], severity: Severity = "fault") -> Iterator[Remark]:
    """One remark for all the files that have the same thing said of them."""
    files: dict[str, list[str]] = {}
    for file, message in messages.items():
        files.setdefault(message, []).append(file)
    for message, names in files.items():
        yield about_all(names, message, severity)


def same_judgement(
    package: AuthorPackage, box: Sandbox, attempts: Sequence[Attempt], jobs: int
) -> Iterator[Remark]:
    """Both are given the same output. They must agree on the verdict, the replies and the score."""
    problem = package.problem
    own, twin = problem.output_validator, problem.python_validator
    if not (own and twin):
        return

    def disagreement(attempt: Attempt, case: Case) -> Remark | None:
        with open_program(problem, attempt.program(box), box, jobs=1) as built:
            transcript = built.run(case, record_exchange=problem.interactive).transcript
        output = printed(problem, transcript) if transcript else b""
        due, got = (_judgement(problem, each, box, case, output) for each in (own, twin))
        for part in due:
            if difference := compare(got[part], due[part], TOLERANCE):
                message = _("differs from the output validator on {case}, for {solution}.")
                message = message.format(case=case.name, solution=attempt.kept.name)
                return Remark(twin.name, f"{message}\n{part}: {difference}")
        return None

    found = in_parallel((partial(disagreement, *each) for each in _trials(problem, attempts)), jobs)
    yield from [remark for remark in found if remark][:1]


def _trials(problem: Problem, attempts: Sequence[Attempt]) -> Iterator[tuple[Attempt, Case]]:
    """Each solution on the smallest case, and the best one on the largest: Python is slow."""
    smallest, *_others, largest = sorted(problem.cases * 2, key=input_size)
    plain = [attempt for attempt in attempts if not attempt.fused]
    for attempt in plain:
        result = attempt.results.get(smallest.name)
        if result and result.verdict in (Verdict.AC, Verdict.WA):
            yield attempt, smallest
    ran = [(r, a) for a in plain if (r := a.results.get(largest.name)) and r.verdict is Verdict.AC]
    if ran and largest is not smallest:
        best = min(ran, key=lambda each: (each[0].as_costs().objective or 0, each[0].cpu_s))
        yield best[1], largest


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
