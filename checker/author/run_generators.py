"""Runs a package's generator and its search."""

import hashlib
from collections.abc import Sequence

from checker.errors import InputError
from checker.judge.failures import excerpt, how_it_ended
from checker.judge.package_program import PackageProgram
from checker.judge.result import JudgeError
from sandbox.records import RunLimits

GENERATOR_LIMITS = RunLimits(cpu_s=120, memory_mib=2048, output_mib=100)
SEARCH_LIMITS = RunLimits(cpu_s=3600, memory_mib=2048, output_mib=100)


def case_seed(name: str, salt: str = "") -> int:
    return int.from_bytes(hashlib.sha256(f"{salt}:{name}".encode()).digest()[:8], "big") >> 1


def output_of(
    program: PackageProgram, args: Sequence[str], limits: RunLimits, stdin: bytes = b""
) -> bytes:
    """What a generator or a search prints. InputError if it fails."""
    try:
        outcome = program.run(args, stdin=stdin, limits=limits)
    except JudgeError as error:
        raise InputError(str(error)) from None
    if not outcome.succeeded:
        call = " ".join([program.name, *args])
        raise InputError(f"`{call}` {how_it_ended(outcome)}.\n{excerpt(outcome.stderr)}".strip())
    return outcome.stdout
