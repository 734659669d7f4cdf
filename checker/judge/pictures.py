"""Pictures of a submission's outputs, by the package's output visualiser or its validator."""

import re
from collections.abc import Generator, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass

from checker.errors import InputError
from checker.judge.package_program import open_package_program
from checker.judge.result import CaseResult, JudgeError, Verdict
from checker.judge.validation import run_on_case
from checker.package.model import Case, Problem, Program
from checker.package.programs import output_visualizer
from sandbox.errors import SandboxError
from sandbox.pool import Sandbox
from sandbox.records import Files
from sokol_i18n import N_, language

MOST_CASES = 12
MOST_FOR_A_CASE = 4
MOST_BYTES = 2 << 20  # in all, so that a report with its replay stays under 5 MB
MEDIA_TYPES = {
    "svg": "image/svg+xml",
    "png": "image/png",
    "jpg": "image/jpeg",
    "gz": "application/gzip",
}
REPLAY_NAME = "replay.json.gz"  # see checker/report/replay.py
# Stored copies of the bundled packages draw these titles, so the catalogue must keep them.
_EARLIER_TITLES = (
    N_("Your labels: energy {energy}"),
    N_("Your layout: cost {cost}"),
    N_("Your tour: length {length}"),
)
# A judgeimage is not for students.
_NAME = re.compile(r"teamimage(-[^/]+)?\.(svg|png|jpe?g)")


@dataclass(frozen=True)
class Picture:
    """As secret as its case. An SVG may hold scripts, so show it only through <img>."""

    case: str
    name: str
    data: bytes

    @property
    def media_type(self) -> str:
        return MEDIA_TYPES[self.name.rpartition(".")[2].replace("jpeg", "jpg")]


def prepare_to_draw(problem: Problem, box: Sandbox, jobs: int) -> None:
    """Starting the visualiser takes as long as ten pictures, and needs no result."""
    with suppress(JudgeError, InputError, SandboxError):  # drawing will meet them again
        if source := output_visualizer(problem):
            with open_package_program(problem, source, box, jobs) as visualizer:
                visualizer.get_ready()


def pictures(
    problem: Problem, program: Program, results: Iterable[CaseResult], box: Sandbox
) -> tuple[Picture, ...]:
    """In the reader's language, for the first few of these cases, wrong answers first.

    A visualiser that fails draws nothing, which is no judge error.
    """
    drawable = [r for r in results if r.transcript and r.verdict in (Verdict.AC, Verdict.WA)]
    cases = {case.name: case for case in problem.cases}
    # Samples are too small to make interesting pictures, so they come last.
    drawable.sort(key=lambda r: (r.verdict is Verdict.AC, cases[r.name].is_sample))
    found: list[Picture] = []
    room, env = MOST_BYTES, {"SOKOL_LANG": language()}
    with ExitStack() as stack, suppress(JudgeError, InputError):
        source = output_visualizer(problem) if drawable else None
        visualizer = (
            stack.enter_context(open_package_program(problem, source, box)) if source else None
        )
        for result in drawable[:MOST_CASES]:
            assert result.transcript
            case, files = cases[result.name], result.transcript.feedback
            if visualizer:
                args, output = case.output_visualizer_args, result.transcript.output
                outcome = run_on_case(visualizer, case, args, output, files, program.files, env)
                if outcome.stopped in ("cpu", "idle"):
                    break  # the other cases could take as long
                files = files if outcome.stopped else outcome.files
            for picture in _pictures_among(files, case)[-MOST_FOR_A_CASE:]:
                if len(picture.data) <= room:
                    room -= len(picture.data)
                    found.append(picture)
    return tuple(found)


def state_pictures(
    problem: Problem, program: Program, case: Case, states: Sequence[str], box: Sandbox, jobs: int
) -> Generator[Picture | None, None, None]:
    """One for each state in turn, or None. Close it to draw no more.

    A state is drawn as an output is: the validator runs first, since it may draw, or leave files
    for the visualiser. An interactive validator cannot, so there the visualiser gets no files.
    """
    talks, env = problem.interactive or problem.multi_pass, {"SOKOL_LANG": language()}

    def draw(state: str) -> Picture | None:
        files: Files = {}
        for called, args in steps:
            files = run_on_case(called, case, args, state.encode(), files, program.files, env).files
        return next((p for p in _pictures_among(files, case) if len(p.data) <= MOST_BYTES), None)

    with ExitStack() as stack, suppress(JudgeError, InputError):
        few = (jobs + 1) // 2  # as many as judging has left warm
        sources = [
            (None if talks else problem.output_validator, case.output_validator_args, few),
            (output_visualizer(problem), case.output_visualizer_args, jobs),
        ]
        steps = [
            (stack.enter_context(open_package_program(problem, source, box, slots)), args)
            for source, args, slots in sources
            if source
        ]
        threads = ThreadPoolExecutor(jobs, "sokol-pictures")
        stack.callback(threads.shutdown, cancel_futures=True)
        yield from threads.map(draw, states)


def _pictures_among(files: Files, case: Case) -> list[Picture]:
    names = sorted(filter(_NAME.fullmatch, files))
    return [Picture(case.name, name, files[name]) for name in names if files[name]]
