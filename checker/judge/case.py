"""Runs a built program on one case, and gives that case's verdict."""

import hashlib
from dataclasses import dataclass, replace

from checker.judge.failures import errors_in_own_names, run_failure, with_survived_crash
from checker.judge.package_program import PackageProgram
from checker.judge.result import CaseResult, JudgeError, Transcript, Verdict
from checker.judge.score import case_score
from checker.judge.validation import EXCHANGE, Validation, interactive_run, validate, validation_of
from checker.package.model import Case, Problem, Program
from checker.package.programs import case_files
from checker.search.trace import read_trace, with_short_states, without_trace
from sandbox.build import Build
from sandbox.records import MIB, Files, Outcome, Run, RunLimits
from sandbox.slot import Slot
from sokol_i18n import N_

NEXT_PASS = "nextpass.in"


@dataclass(frozen=True)
class Slots:
    """Where one case runs. An interactive problem's validator runs beside the program."""

    program: Slot
    validator: Slot | None = None


@dataclass(frozen=True)
class Setup:
    """How a built program is run and checked, whatever the case."""

    problem: Problem
    program: Program
    build: Build
    validator: PackageProgram | None
    check_output: bool
    time_limit_s: float
    seed: int = 0
    record_exchange: bool = False


@dataclass(frozen=True)
class _Pass:
    """One run of the program. Only a multi-pass problem has several for a case."""

    outcome: Outcome
    verdict: Verdict
    kind: str
    message: str
    validation: Validation


def run_seed(case_name: str, seed: int) -> int:
    """The run's SOKOL_SEED. It tells nothing of the case's data, and fits a signed 32-bit int."""
    return int.from_bytes(hashlib.sha256(f"run {seed} {case_name}".encode()).digest()[:4]) >> 1


def judge_case(setup: Setup, slots: Slots, case: Case) -> CaseResult:
    try:
        return _result(setup, case, _passes(setup, slots, case))
    except JudgeError as error:
        return CaseResult(case.name, Verdict.JE, message=error.message, seed=setup.seed)


def _passes(setup: Setup, slots: Slots, case: Case) -> list[_Pass]:
    passes: list[_Pass] = []
    feedback: dict[str, bytes] = {}
    while True:
        passes.append(last := _one_pass(setup, slots, case, feedback))
        feedback = dict(last.validation.feedback)
        if not setup.problem.multi_pass or NEXT_PASS not in feedback:
            return passes
        if not last.validation.accepted:
            raise JudgeError.saying(
                N_("the output validator rejected a pass but wrote nextpass.in")
            )
        if last.verdict is not Verdict.AC:
            return passes
        if len(passes) == setup.problem.limits.validation_passes:
            raise JudgeError.saying(
                N_("the output validator wants more passes than validation_passes allows")
            )
        case = replace(case, input=feedback.pop(NEXT_PASS))
        if EXCHANGE in feedback:
            feedback[EXCHANGE] += b"---\n"


def _one_pass(setup: Setup, slots: Slots, case: Case, feedback: Files) -> _Pass:
    run, submitted = _prepare(setup, slots.program, case), setup.build.source.files
    validation, rejected_first = None, False
    if setup.validator and (other := slots.validator):
        check = interactive_run(
            setup.validator, other, case, feedback, submitted, setup.record_exchange
        )
        other.start(check := replace(check, seed=run.seed))
        outcome, checked = slots.program.run(run), other.finish(check)
        validation = validation_of(setup.validator, checked)
        rejected_first = not validation.accepted and not checked.program_ended_first
    else:
        outcome = slots.program.run(run)
        run = replace(run, stdin=b"")  # a large input need not stay in memory beside the answer
    if setup.problem.allow_file_writing:
        printed = len(outcome.stdout) + len(without_trace(outcome.stderr))
        if printed + outcome.written > run.limits.output_mib * MIB:
            outcome = replace(outcome, stopped="output")
    if failure := run_failure(outcome, run, setup.build, setup.program):
        if validation and rejected_first:  # so the program's failure came later
            return _Pass(outcome, Verdict.WA, validation.kind, validation.message, validation)
        return _Pass(outcome, *failure, validation or Validation(False))
    if not validation and setup.check_output:
        validation = validate(setup.validator, case, outcome.stdout, feedback, submitted)
    validation = validation or Validation(True)
    if validation.accepted:
        return _Pass(outcome, Verdict.AC, "", validation.message, validation)
    message = with_survived_crash(validation.message, outcome, setup.build, setup.program)
    return _Pass(outcome, Verdict.WA, validation.kind, message, validation)


def _prepare(setup: Setup, slot: Slot, case: Case) -> Run:
    build, problem, extra = setup.build, setup.problem, case_files(setup.problem, case)
    folder, scratch = "<work>", {}
    if problem.allow_file_writing:
        folder = "<tmp>/work"
        scratch = {f"work/{name}": data for name, data in {**build.own_files, **extra}.items()}
    build.install(slot, extra)
    return Run(
        argv=(*build.argv(folder), *case.args),
        limits=RunLimits(setup.time_limit_s, problem.limits.memory_mib, problem.limits.output_mib),
        stdin=b"" if problem.interactive else case.read_input(),
        cwd=folder,
        seed=run_seed(case.name, setup.seed),
        scratch=scratch,
        linked=problem.interactive,
        reads_real_clock=build.source.reads_real_clock,
    )


def _result(setup: Setup, case: Case, passes: list[_Pass]) -> CaseResult:
    last = passes[-1]
    accepted, validation, outcome = last.verdict is Verdict.AC, last.validation, last.outcome
    # If the program crashed after the validator had scored it, that score is ignored.
    scored = validation.feedback if last.verdict in (Verdict.AC, Verdict.WA) else {}
    objective, baseline, best = validation.objective() if accepted else (None, None, None)
    goal, seen = setup.problem.goal, validation.trace if setup.problem.interactive else None
    feedback = dict(validation.feedback)
    exchange = feedback.pop(EXCHANGE, b"")
    errors = with_short_states(outcome.stderr)
    errors = errors and errors_in_own_names(errors, setup.build, setup.program)
    return CaseResult(
        name=case.name,
        is_open=case.is_open,
        verdict=last.verdict,
        cpu_s=max(each.outcome.cpu_s for each in passes),
        wall_s=max(each.outcome.wall_s for each in passes),
        memory_mib=max(each.outcome.memory_mib for each in passes),
        score=case_score(setup.problem, case, accepted, scored),
        objective=objective,
        baseline=baseline,
        best=best,
        message=last.message,
        kind=last.kind,
        judge_message=validation.judge_message,
        output_sha256=hashlib.sha256(outcome.stdout).hexdigest(),
        transcript=Transcript(outcome.stdout, errors, feedback, exchange),
        trace=read_trace(outcome.stderr, goal),
        validator_trace=seen and replace(seen, goal=goal),
        seed=setup.seed,
        starved=any(each.outcome.short_of_processor for each in passes),
        goal=goal,
    )
