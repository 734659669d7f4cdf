"""Finds the answer of a new scored case, and never loses that of an old one."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from checker.author import staging
from checker.author.package import Package, input_size
from checker.author.run_generators import (
    SEARCH_LIMITS,
    Announce,
    case_seed,
    cost_of,
    output_of,
    reference_outputs,
)
from checker.author.tasks import run_all
from checker.errors import InputError
from checker.judge.package_program import open_tool
from checker.judge.result import JudgeError
from checker.package.files import inside
from checker.package.model import Case, clean
from sandbox.pool import Sandbox

# A best known solution may have taken days to find, so it outlives its input here.
RETIRED = "data/.retired"


def find_best(
    package: Package, old: Path, box: Sandbox, cases: Sequence[Case], jobs: int, announce: Announce
) -> None:
    problem = package.problem
    # Without a search the reference's output is the best known, but an exchange is no answer.
    searches = package.settings.search or (problem.interactive and problem.scoring)

    def find(case: Case) -> None:
        announce(f"searching on {case.name}")
        if searches:
            with open_tool(problem, package.helper("search"), box) as tool:
                seed = str(case_seed(case.name, package.salt))
                best = output_of(tool, (seed,), SEARCH_LIMITS, case.read_input())
        else:
            (best,) = reference_outputs(package, box, [case], 1)
        try:
            least = cost_of(package, box, case, best)
        except JudgeError as error:
            raise InputError(f"The solution found for {case.name} is invalid: {error}") from None
        for earlier in _earlier_answers(old, case):
            with suppress(JudgeError):
                cost = cost_of(package, box, case, earlier)
                if cost is not None and least is not None and cost <= least:
                    best, least = earlier, cost
        staging.put(problem.root, f"data/{case.name}.ans", best)

    run_all((partial(find, case) for case in sorted(cases, key=input_size, reverse=True)), jobs)


def _earlier_answers(root: Path, case: Case) -> list[bytes]:
    """Those that may be for this very input: one retired with it, or one that lost its input."""
    found = [stored(root, _retired_name(case.read_input()))]
    if stored(root, f"data/{case.name}.in") is None:
        found.append(stored(root, f"data/{case.name}.ans"))
    return [answer for answer in found if answer is not None]


def retire(root: Path, copy: Path, replaced: Sequence[Case]) -> list[str]:
    files: dict[str, bytes] = {}
    for case in replaced:
        given, answer = (stored(root, f"data/{case.name}.{suffix}") for suffix in ("in", "ans"))
        if given is not None and answer is not None:
            files |= {_retired_name(given): answer, f"{RETIRED}/.gitignore": b"*\n"}
    for name, data in files.items():
        staging.put(copy, name, data)
    return list(files)


def _retired_name(given: bytes) -> str:
    return f"{RETIRED}/{hashlib.sha256(given).hexdigest()[:32]}.ans"


def stored(root: Path, name: str) -> bytes | None:
    return clean(root / name) if inside(root, name).is_file() else None
