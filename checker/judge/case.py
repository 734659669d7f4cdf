"""Runs a built submission on one case, and gives that case's verdict."""

import hashlib
from dataclasses import dataclass, replace

from checker.judge.failures import errors_in_own_names, run_failure
from checker.judge.package_program import Tool
from checker.judge.result import CaseResult, JudgeError, Transcript, Verdict
from checker.judge.score import case_score
from checker.judge.validation import EXCHANGE, Judgement, interactive_run, judgement_of, validate
from checker.package.model import Case, Problem, Program
from checker.package.programs import case_files
from sandbox.build import Build
from sandbox.records import MIB, Files, Limits, Outcome, Run
from sandbox.slot import Slot

NEXT_PASS = "nextpass.in"


@dataclass(frozen=True)
class Bench:
    """One of the places where cases run side by side."""

    slot: Slot
    validator_slot: Slot | None = None  # for an interactive problem


@dataclass(frozen=True)
class Trial:
    """All that stays the same from one case to the next."""

    problem: Problem
    program: Program
    build: Build
    limits: Limits
    validator: Tool | None
    largest_trace: float  # in bytes; a larger one is dropped
    record_exchange: bool = False
    check_output: bool = True


@dataclass(frozen=True)
class _Pass:
    outcome: Outcome
    verdict: Verdict
    message: str
    judgement: Judgement


def judge_case(trial: Trial, bench: Bench, case: Case) -> CaseResult:
    try:
        return _result(trial, case, _passes(trial, bench, case))
    except JudgeError as error:
        return CaseResult(case.name, Verdict.JE, message=str(error))


def _passes(trial: Trial, bench: Bench, case: Case) -> list[_Pass]:
    passes: list[_Pass] = []
    feedback: dict[str, bytes] = {}
    while True:
        passes.append(last := _one_pass(trial, bench, case, feedback))
        feedback = dict(last.judgement.feedback)
        if not trial.problem.multi_pass or NEXT_PASS not in feedback:
            return passes
        if not last.judgement.accepted:
            raise JudgeError(f"the output validator rejected a pass but wrote {NEXT_PASS}")
        if last.verdict is not Verdict.AC:
            return passes
        if len(passes) == trial.problem.limits.validation_passes:
            raise JudgeError("the output validator wants more passes than validation_passes allows")
        case = replace(case, input=feedback.pop(NEXT_PASS))
        if EXCHANGE in feedback:
            feedback[EXCHANGE] += b"---\n"


def _one_pass(trial: Trial, bench: Bench, case: Case, feedback: Files) -> _Pass:
    run, submitted = _prepare(trial, bench.slot, case), trial.build.source.files
    judgement = None
    if trial.validator and (other := bench.validator_slot):
        check = interactive_run(
            trial.validator, other, case, feedback, submitted, trial.record_exchange
        )
        other.start(check)
        outcome, checked = bench.slot.run(run), other.finish(check)
        judgement = judgement_of(checked)
        # It rejected what it had been sent, so whatever befell the program came afterwards.
        if not judgement.accepted and not checked.starved:
            return _Pass(outcome, Verdict.WA, judgement.message, judgement)
    else:
        outcome = bench.slot.run(run)
        run = replace(run, stdin=b"")  # a large input need not stay in memory beside the answer
    printed = len(outcome.stdout) + len(outcome.stderr)
    if trial.problem.allow_file_writing and printed + outcome.written > run.limits.output_mib * MIB:
        outcome = replace(outcome, stopped="output")
    if failure := run_failure(outcome, run.limits, trial.build, trial.program, run.linked):
        return _Pass(outcome, *failure, judgement or Judgement(False))
    if not judgement and trial.check_output:
        judgement = validate(trial.validator, case, outcome.stdout, feedback, submitted)
    judgement = judgement or Judgement(True)
    return _Pass(
        outcome, Verdict.AC if judgement.accepted else Verdict.WA, judgement.message, judgement
    )


def _prepare(trial: Trial, slot: Slot, case: Case) -> Run:
    build, problem, extra = trial.build, trial.problem, case_files(trial.problem, case)
    folder, scratch = "<work>", {}
    if problem.allow_file_writing:
        folder = "<tmp>/work"
        scratch = {f"work/{name}": data for name, data in {**build.outcome.files, **extra}.items()}
    build.install(slot, extra)
    return Run(
        argv=(*build.argv(folder), *case.args),
        limits=trial.limits,
        stdin=b"" if problem.interactive else case.read_input(),
        cwd=folder,
        scratch=scratch,
        linked=problem.interactive,
    )


def _result(trial: Trial, case: Case, passes: list[_Pass]) -> CaseResult:
    last = passes[-1]
    accepted, judgement, outcome = last.verdict is Verdict.AC, last.judgement, last.outcome
    # A validator's score for a program that then crashed is no fault of the validator's.
    scored = judgement.feedback if last.verdict in (Verdict.AC, Verdict.WA) else {}
    objective, baseline, best = judgement.objective() if accepted else (None, None, None)
    feedback = dict(judgement.feedback)
    exchange = feedback.pop(EXCHANGE, b"")
    errors = outcome.stderr
    size = sum(map(len, (outcome.stdout, errors, *judgement.feedback.values())))
    keep = size <= trial.largest_trace
    if keep and errors:
        errors = errors_in_own_names(errors, trial.build, trial.program)
    return CaseResult(
        name=case.name,
        verdict=last.verdict,
        cpu_s=max(each.outcome.cpu_s for each in passes),
        wall_s=max(each.outcome.wall_s for each in passes),
        memory_mib=max(each.outcome.memory_mib for each in passes),
        score=case_score(trial.problem, case, accepted, scored),
        objective=objective,
        baseline=baseline,
        best=best,
        message=last.message,
        judge_message=judgement.text("judgemessage.txt"),
        output_sha256=hashlib.sha256(outcome.stdout).hexdigest(),
        transcript=Transcript(outcome.stdout, errors, feedback, exchange) if keep else None,
    )
