"""The judge of a program that has called `sokol.attach`. It runs in a process of its own.

Its standard input and output are the program's output and input, and its error stream is the
terminal. Its first line is JSON: an `error`, or what the program needs to start.
"""

import json
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from click import echo

from checker.errors import InputError
from checker.judge.case import run_seed
from checker.judge.package_program import open_package_program
from checker.judge.result import CaseResult, JudgeError, Verdict
from checker.judge.single import visible_case
from checker.judge.validation import Validation, validate, validation_of
from checker.package.catalogue import BUNDLED, locate
from checker.package.model import Case, Problem
from checker.package.read import read_problem
from checker.report.escape import visible
from checker.report.feedback import case_view
from checker.report.text import case_lines
from checker.report.words import verdict_words
from sandbox.errors import SandboxError, Unavailable
from sandbox.pool import Sandbox, chosen_sandbox, open_sandbox
from sandbox.records import Outcome
from sokol_i18n import _


class Attached:
    """The program at the other end of the standard streams."""

    def __init__(self, case: Case, folder: Path) -> None:
        self.case, self.folder, self.started = case, folder, False
        self.seed = run_seed(case.name, 0)  # as in `check`
        self._crash_mark = folder / "crashed"

    def start(self, given: Path | None) -> None:
        """Without a file to read, it reads this process's output."""
        start = {"seed": self.seed, "input": given and str(given)}
        print(json.dumps(start | {"crash_mark": str(self._crash_mark)}), flush=True)
        self.started = True

    @property
    def crashed(self) -> bool:
        return self._crash_mark.exists()


def judge_output(problem: Problem, program: Attached) -> Validation:
    """The output is also shown, as it would be with no judge."""
    (given := program.folder / "input").write_bytes(program.case.read_input())
    program.start(given)
    output = bytearray()
    while chunk := os.read(0, 1 << 16):
        output += chunk
        echo(chunk, err=True, nl=False)
    if program.crashed:
        return Validation(True)
    if not problem.output_validator:
        return validate(None, program.case, bytes(output))
    with (
        _any_sandbox(problem) as box,
        open_package_program(problem, problem.output_validator, box) as validator,
    ):
        return validate(validator, program.case, bytes(output))


def judge_exchange(problem: Problem, program: Attached) -> Validation:
    """No sandbox can pass a pipe to a process outside it, so the validator runs on this machine."""
    assert problem.output_validator
    case, folder = program.case, program.folder
    (folder / "input").write_bytes(case.read_input())
    (folder / "answer").write_bytes(case.read_answer())
    (feedback := folder / "feedback").mkdir()
    paths = (str(folder / "input"), str(folder / "answer"), f"{feedback}{os.sep}")
    with (
        _no_sandbox(problem) as box,
        open_package_program(problem, problem.output_validator, box) as validator,
        box.slot() as slot,
    ):
        first, *rest = map(slot.places.fill, validator.install(slot))
        command = [sys.executable if first == "python3" else first, *rest]
        program.start(None)
        done = subprocess.run(
            [*command, *paths, *case.output_validator_args],
            stderr=subprocess.PIPE,
            cwd=folder,
            env={**os.environ, "SOKOL_SEED": str(program.seed)},
            check=False,
        )
    # The program gets the end of its input, and the result waits until it has ended too.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    while os.read(0, 1 << 16):
        pass
    files = {file.name: file.read_bytes() for file in feedback.iterdir() if file.is_file()}
    outcome = Outcome(done.returncode, "", 0, 0, 0, b"", done.stderr, files, 0, False)
    return validation_of(validator, outcome)


def _any_sandbox(problem: Problem) -> Sandbox:
    try:
        return open_sandbox(chosen_sandbox())
    except Unavailable:
        return _no_sandbox(problem)


def _no_sandbox(problem: Problem) -> Sandbox:
    if problem.root.parent != BUNDLED:
        words = _("The judge of {name} runs on this machine with no sandbox, as your program does.")
        echo(visible(words.format(name=problem.name)), err=True)
    return open_sandbox("none")


def result_lines(problem: Problem, program: Attached, validation: Validation) -> list[str]:
    """An interactive judge's complaint comes first, since it often is what caused the crash."""
    verdict = Verdict.AC if validation.accepted else Verdict.WA
    if program.crashed and validation.accepted:
        return [f"  {program.case.label}   {verdict_words(Verdict.RTE)}"]
    cost, baseline, best = validation.objective()
    own = CaseResult(program.case.name, verdict, message=validation.message, goal=problem.goal)
    own = replace(own, objective=cost, baseline=baseline, best=best, is_open=program.case.is_open)
    view = case_view(replace(own, judge_message=validation.judge_message))
    view.cpu_s = None  # under a debugger it would mean nothing
    return list(case_lines(view))


def main(name: str, case: str) -> None:
    program = None
    try:
        problem = read_problem(locate(name))
        if problem.multi_pass:
            words = _("{name} runs a program several times on a case, so use `sokol run`.")
            raise InputError(words.format(name=problem.name))
        with TemporaryDirectory(prefix="sokol-", ignore_cleanup_errors=True) as folder:
            program = Attached(visible_case(problem, case), Path(folder))
            judge = judge_exchange if problem.interactive else judge_output
            lines = result_lines(problem, program, judge(problem, program))
        echo("\n".join(["", *lines]), err=True)
    except (InputError, JudgeError, SandboxError, OSError) as error:
        if program and program.started:
            sys.exit(visible(str(error)))
        print(json.dumps({"error": visible(str(error))}))


if __name__ == "__main__":
    main(*sys.argv[1:])
