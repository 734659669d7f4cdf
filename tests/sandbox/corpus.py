"""The programs in `programs/VERDICT/`, and the problem that each is judged on: 1 + 2.

Comments at the top of a program can change that:

    says: TEXT        the message must hold this
    answer: TEXT      in place of 3
    input: large      megabytes follow the two numbers
    compiler: short   low limits for compiling
    validator: CODE   an output validator in Python
"""

import re
from dataclasses import dataclass
from pathlib import Path

from checker.judge.judge import judge
from checker.package.model import Case, Group, Limits, Problem, Program

FOLDER = Path(__file__).with_name("programs")
# The last is bubblewrap as an ordinary user has it: no second user, and no cgroup.
KINDS = ("docker", "bubblewrap", "unprivileged")
TOLERANCE = ("float_tolerance", "1e-6")


def problem_of(*inputs, answer=b"3\n", validator=None, **limits):
    cases = tuple(
        Case(f"secret/{number}", given, answer, output_validator_args=TOLERANCE)
        for number, given in enumerate(inputs or [b"1 2\n"], 1)
    )
    return Problem(
        "sum",
        FOLDER,
        {},
        Limits(**{"time_s": 10, "memory_mib": 64, "output_mib": 1, **limits}),
        cases,
        Group("", cases),
        output_validator=validator and Program(validator, {"validator.py": validator.encode()}),
    )


def run(box, source, problem=None, name="main.py"):
    """Judges the source, with all cases in one runner, and keeps its output."""
    program = Program(name, {name: source.encode()})
    return judge(problem or problem_of(), program, box, jobs=1)


@dataclass(frozen=True)
class Specimen:
    name: str
    verdict: str
    says: str
    program: Program
    problem: Problem

    def judged_wrongly(self, box):
        """Nothing if it gets its verdict and message, and otherwise what it got."""
        result = judge(self.problem, self.program, box)
        message = result.message or result.cases[0].message
        if result.verdict == self.verdict and self.says in message and len(message) < 5000:
            return None
        return f"{self.name}: {result.verdict} {message} {result.cases}"


def specimen(path):
    source, verdict = path.read_bytes(), path.parent.name
    notes = dict(re.findall(r"^(?:#|//) (\w+): (.*)", source.decode(), re.M))
    # Only a time-out is hurried, so that no other verdict depends on the machine's speed.
    limits = {"time_s": 0.2} if verdict == "TLE" else {}
    if "compiler" in notes:
        limits |= {"compilation_time_s": 1, "compilation_memory_mib": 256}
    problem = problem_of(
        b"1 2\n" + (b"0\n" * 2_000_000 if "input" in notes else b""),
        answer=notes.get("answer", "3").encode() + b"\n",
        validator=notes.get("validator"),
        **limits,
    )
    program = Program(path.name, {path.name: source})
    return Specimen(f"{verdict}/{path.name}", verdict, notes.get("says", ""), program, problem)


CORPUS = [specimen(path) for path in sorted(FOLDER.glob("*/*.*"))]
