"""Judges many students' programs side by side, each in a container that nothing else has used."""

import math
import threading
from collections.abc import Generator, Mapping
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, replace

from checker.course.journal import Judged
from checker.errors import InputError
from checker.judge.hints.explain import Hints
from checker.judge.judge import judge
from checker.judge.pictures import pictures
from checker.judge.result import Result, Verdict
from checker.package.model import Problem, Program
from checker.report.feedback import Audience, shown_cases
from sandbox.errors import SandboxError
from sandbox.pool import Sandbox


@dataclass(frozen=True)
class Rules:
    partial: bool = False  # points for the share of secret cases passed
    language: str = "en"  # of hints
    reveal: bool = False  # feedback pages show secret cases too

    @property
    def audience(self) -> Audience:
        return Audience.STAFF if self.reveal else Audience.STUDENT


def judge_all(
    problem: Problem, programs: Mapping[int, Program], box: Sandbox, rules: Rules, jobs: int
) -> Generator[tuple[int, Judged], None, None]:
    """Yields each with its number as it ends. SandboxError only if the sandbox itself is down."""
    assert not box.reuse, "one student's program could leave something for the next"
    hints = Hints(problem, patience_s=math.inf)
    lock, waiting = threading.Lock(), len(programs)

    def work(number: int, program: Program) -> tuple[int, Judged]:
        nonlocal waiting
        with lock:
            # The next ones' containers start while this one runs.
            box.warm(min(waiting, jobs + 1), pairs=problem.interactive)
            waiting -= 1
        result = _judge(problem, program, box, rules, max(1, jobs // len(programs)))
        result = hints.explain(result, program, box, use_secret_cases=rules.reveal)
        shown = shown_cases(problem, result, rules.audience)
        drawn = pictures(problem, program, shown, box)
        cases = (c if c in shown else replace(c, transcript=None) for c in result.cases)
        return number, Judged(replace(result, cases=tuple(cases)), drawn)

    threads = ThreadPoolExecutor(jobs, "sokol-student")
    try:
        for done in as_completed(threads.submit(work, *each) for each in programs.items()):
            yield done.result()
    finally:
        # Those that are running end when the caller closes the sandbox.
        threads.shutdown(wait=False, cancel_futures=True)


def _judge(problem: Problem, program: Program, box: Sandbox, rules: Rules, jobs: int) -> Result:
    failed = Result(problem.name, program.name, "", box.name, Verdict.JE)
    for _ in range(2):
        try:
            return judge(problem, program, box, jobs=jobs, give_up=not rules.partial)
        except InputError as error:
            return replace(failed, message=str(error))
        except SandboxError as error:
            failed = replace(failed, message=str(error))
            with box.slot() as slot:
                slot.wait()  # raises if the fault is not this one run's
    return failed
