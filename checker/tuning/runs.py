"""Runs several programs on cases and seeds, all in the same few containers."""

from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import copy_context
from dataclasses import replace
from functools import partial
from itertools import product

from checker.judge.judge import open_program, timed, with_time_limit
from checker.judge.result import CaseResult, JudgeError, Verdict
from checker.package.model import Case, Problem, Program
from sandbox.pool import Sandbox


class CompileFailure(Exception):
    def __init__(self, program: str, message: str) -> None:
        super().__init__(f"{program}\n{message}")
        self.program, self.message = program, message


class SharedSlots:
    """Made by `open_runner`. Several threads may call `run` at once."""

    def __init__(self, problem: Problem, box: Sandbox, jobs: int) -> None:
        self.problem, self.jobs, self._box = with_time_limit(problem, box), jobs, box
        self.threads = ThreadPoolExecutor(jobs, "sokol-run")

    def build(self, program: Program) -> None:
        """Raises CompileFailure. The sandbox keeps the build for the runs that follow."""
        with open_program(self.problem, program, self._box, jobs=1, trusted=True) as built:
            if built.compile_error:
                raise CompileFailure(program.name, built.compile_error)

    def run(self, program: Program, case: Case, seed: int, limit_s: float = 0) -> CaseResult:
        """Raises JudgeError, since no comparison can be trusted once the validator has failed.

        `limit_s` stops it sooner than the problem would.
        """
        problem = timed(self.problem, limit_s) if limit_s else self.problem
        # One student's programs have nothing to hide from each other, so they share containers.
        with open_program(problem, program, self._box, jobs=1, trusted=True) as built:
            result = built.run(case, seed)
        if result.verdict is Verdict.JE:
            raise JudgeError(result.message)
        return replace(result, transcript=None)

    def rounds(
        self,
        programs: Sequence[Program],
        cases: Sequence[Case],
        seeds: Sequence[int],
        wanted: Callable[[int], bool] = lambda number: True,
        on_run: Callable[[], None] = lambda: None,
    ) -> Generator[dict[int, list[CaseResult]], None, None]:
        """For each seed in turn, the results of the programs that are still wanted, by number.

        Runs of the next seed start as soon as a core is free. The caller may stop at any time.
        """

        def run_if_wanted(seed: int, number: int, case: Case) -> CaseResult | None:
            return self.run(programs[number], case, seed) if wanted(number) else None

        numbers = range(len(programs))
        futures = [
            # The copy carries the reader's language into the thread.
            self.threads.submit(copy_context().run, partial(run_if_wanted, *each))
            for each in product(seeds, numbers, cases)
        ][::-1]
        try:
            while futures:
                done: dict[int, list[CaseResult]] = {}
                for number, _case in product(numbers, cases):
                    if (result := futures.pop().result()) and wanted(number):
                        done.setdefault(number, []).append(result)
                        on_run()
                yield done
        finally:
            for future in futures:
                future.cancel()


@contextmanager
def open_runner(problem: Problem, box: Sandbox, jobs: int) -> Iterator[SharedSlots]:
    """Runs that are still going when it is left end when the sandbox is closed.

    A sandbox that is reused stays open, so they are waited for: they would slow the next command.
    """
    runner = SharedSlots(problem, box, jobs)
    try:
        yield runner
    finally:
        runner.threads.shutdown(wait=box.reuse, cancel_futures=True)
