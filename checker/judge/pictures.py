"""Pictures of a submission's outputs, by the package's output visualiser or its validator."""

import re
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from dataclasses import dataclass

from checker.errors import InputError
from checker.judge.package_program import open_package_program
from checker.judge.result import CaseResult, JudgeError, Verdict
from checker.judge.validation import run_on_case
from checker.package.model import Problem, Program
from checker.package.programs import output_visualizer
from sandbox.pool import Sandbox
from sokol_i18n import language

MOST_CASES = 12
MOST_FOR_A_CASE = 4
MOST_BYTES = 16 << 20  # in all
MEDIA_TYPES = {"svg": "image/svg+xml", "png": "image/png", "jpg": "image/jpeg"}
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
            for name in sorted(filter(_NAME.fullmatch, files))[-MOST_FOR_A_CASE:]:
                if 0 < len(files[name]) <= room:
                    room -= len(files[name])
                    found.append(Picture(case.name, name, files[name]))
    return tuple(found)
