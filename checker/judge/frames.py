"""Has the package's validator cost the states in a trace, which makes them frames."""

import math
from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from checker.judge.judge import few_jobs
from checker.judge.package_program import PackageProgram, open_package_program
from checker.judge.result import CaseResult, JudgeError, Verdict
from checker.judge.validation import run_on_case, validation_of
from checker.message import Message, Text
from checker.package.comparison import number
from checker.package.model import Case, Problem, Program
from checker.search.trace import BEST, COST, Frame, State, spaced
from sandbox.pool import Sandbox
from sandbox.records import Files
from sandbox.runner.wire import FEWEST_STATES, LONGEST_STATE_LINE
from sokol_i18n import N_, _

SHARED_FRAMES = 400  # among a result's cases, since each frame takes a run of the validator
VALIDATOR_S = 30.0  # of processor time, for the states of one case

_UNREADABLE = N_(
    "On {case}, states were skipped: {count}, the first at step {step}. A state must be UTF-8 "
    "text on a line of under {size} KiB, and not empty."
)
_NOT_COSTED = N_(
    "On {case}, states were skipped: {count}, the first at step {step}. The validator failed on "
    "them, gave no cost, or took too long."
)
_ALL_INVALID = N_(
    "On {case} the output is valid, but none of the states is: {reason}. After `state=`, print a "
    "solution just as in the output."
)
_NO_VALIDATOR = N_("The states in the trace were skipped: this problem's judge cannot cost them.")


def with_frames(
    problem: Problem,
    program: Program,
    runs: Sequence[CaseResult],
    box: Sandbox,
    names: Collection[str],
) -> tuple[CaseResult, ...]:
    """With frames for the cases of these names. It runs nothing unless they have states."""
    if not problem.scoring:
        return tuple(runs)
    chosen = [own for own in runs if own.name in names and own.verdict is not Verdict.JE]
    stated = [own for own in chosen if own.trace and own.trace.states]
    if problem.interactive or problem.multi_pass or not problem.output_validator:
        framed = [_as_the_validator_saw_it(own, own in stated) for own in chosen]
    elif stated:
        cases = {case.name: case for case in problem.cases}
        jobs = min(few_jobs(problem, box), len(stated))
        most = max(FEWEST_STATES, SHARED_FRAMES // len(stated))
        with (
            open_package_program(problem, problem.output_validator, box, jobs) as validator,
            ThreadPoolExecutor(jobs, "sokol-frames") as threads,
        ):
            framed = list(
                threads.map(
                    lambda own: _costed(validator, cases[own.name], own, program.files, most),
                    stated,
                )
            )
    else:
        return tuple(runs)
    by_name = {own.name: own for own in framed}
    return tuple(by_name.get(own.name, own) for own in runs)


def _as_the_validator_saw_it(own: CaseResult, has_own_states: bool) -> CaseResult:
    """An interactive validator has costed its states already."""
    states = own.validator_trace.states if own.validator_trace else ()
    frames = tuple(Frame(s.step, s.row.get(COST), state=s.text) for s in states if s.text)
    note = Message.of(lambda: _(_NO_VALIDATOR)) if has_own_states and not frames else ""
    return replace(own, frames=frames, frames_note=note)


def _costed(
    validator: PackageProgram, case: Case, own: CaseResult, submitted: Files, most: int
) -> CaseResult:
    states = own.trace.states if own.trace else ()
    readable = [state for state in states if state.text]
    # The state that the program thinks best is the one to show that the output is not.
    claiming = (state for state in readable if COST in state.row)
    cheapest = sorted(claiming, key=lambda state: own.goal.cost(state.row[COST]))[:1]
    wanted = {id(state) for state in (*spaced(readable, most), *cheapest)}
    judged: dict[str, Frame | None] = {}
    frames, failed, spent_s = [], [], 0.0
    for state in (state for state in readable if id(state) in wanted):
        text = state.text or ""
        if text not in judged and spent_s < VALIDATOR_S:
            judged[text], used_s = _judge(validator, case, text, submitted)
            spent_s += used_s
        if not (frame := judged.get(text)):
            failed.append(state)
            continue
        claimed, best = state.row.get(COST), state.row.get(BEST)
        frames.append(replace(frame, step=state.step, claimed=claimed, claimed_best=best))
    unreadable = [state for state in states if not state.text]
    note = _skipped(_UNREADABLE, case, unreadable) or _skipped(_NOT_COSTED, case, failed)
    if own.verdict is Verdict.AC and frames and all(frame.cost is None for frame in frames):
        reason = frames[-1].message
        note = Message.of(
            lambda: _(_ALL_INVALID).format(case=case.label, reason=str(reason).rstrip(".\n"))
        )
    return replace(own, frames=tuple(frames), frames_note=note)


def _judge(
    validator: PackageProgram, case: Case, state: str, submitted: Files
) -> tuple[Frame | None, float]:
    """The validator's word on the state, if it gave one, and the time that it took."""
    args = case.output_validator_args
    outcome = run_on_case(validator, case, args, state.encode(), {}, submitted)
    used_s = VALIDATOR_S if outcome.stopped else outcome.cpu_s
    try:
        validation = validation_of(validator, outcome)
        cost = validation.objective()[0]
    except JudgeError:
        return None, used_s
    if not validation.accepted:
        return Frame(0, None, state=state, message=validation.message), used_s
    # A package that gives no cost still gives a score.
    share = number(validation.feedback.get("score_multiplier.txt", b"").strip())
    known = [each for each in (cost, validation.raw_score(), share) if each is not None]
    if not known or not math.isfinite(known[0]):
        return None, used_s
    return Frame(0, known[0], state=state, is_score=cost is None), used_s


def _skipped(words: str, case: Case, states: Sequence[State]) -> Text:
    if not states:
        return ""
    fields = {"case": case.label, "count": len(states), "size": LONGEST_STATE_LINE >> 10}
    return Message.of(lambda: _(words).format(step=f"{states[0].step:.15g}", **fields))
