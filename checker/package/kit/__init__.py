"""The helper that a scored problem's validator imports, in Python and in C.

A package does not hold these files. They join its validator when it is read, and are written
into its exports, so they need nothing but the language's standard library.
"""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from checker.goal import Goal
from checker.package.model import Program

NAME = "sokol_score"
# The lines that each helper has for the rule, which are filled in from `sokol.yaml`.
KNEE_LINES = {".py": "KNEE = {}", ".h": "#define SOKOL_KNEE {}"}
SIGN_LINES = {".py": "SIGN = {:g}", ".h": "#define SOKOL_SIGN {:g}"}
HELPERS = {".py": ".py", ".c": ".h", ".h": ".h", ".cc": ".h", ".cpp": ".h", ".hpp": ".h"}
INLINE_START = f"""import sys, types
{NAME} = sys.modules["{NAME}"] = types.ModuleType("{NAME}")
exec(r'''
""".encode()


def with_helper(validator: Program, log_knee: float, goal: Goal) -> Program:
    helpers, entry = helper_files(validator.files, log_knee, goal), validator.entrypoint
    if f"{NAME}.py" in helpers and not validator.files.keys() & {"__main__.py", "main.py"}:
        # Without this the helper could come first by name, and be taken for the entry point.
        entry = min(name for name in validator.files if name.endswith(".py"))
    return replace(validator, files={**validator.files, **helpers}, entrypoint=entry)


def helper_files(validator: Mapping[str, bytes], log_knee: float, goal: Goal) -> dict[str, bytes]:
    """The helpers that a validator's sources name and do not bring, with the rule filled in."""
    users = {
        Path(name).suffix
        for name, text in validator.items()
        if NAME.encode() in text and INLINE_START not in text
    }
    files = {}
    for suffix in {HELPERS[suffix] for suffix in users & HELPERS.keys()}:
        if NAME + suffix not in validator:
            text = Path(__file__).with_name(NAME + suffix).read_text(encoding="utf-8")
            knee, sign = KNEE_LINES[suffix], SIGN_LINES[suffix]
            text = text.replace(knee.format(0.0), knee.format(log_knee))
            files[NAME + suffix] = text.replace(sign.format(1), sign.format(goal.cost(1))).encode()
    return files


def inlined(source: bytes, helper: bytes) -> bytes:
    """A Python validator as one file, which defines the helper's module before its own imports."""
    first = re.search(rb"(?m)^(import |from (?!__future__)\S+ import )", source)
    at = first.start() if first else 0
    return source[:at] + INLINE_START + helper + f"''', vars({NAME}))\n\n".encode() + source[at:]
