"""The helper that a scored problem's validator imports, in Python and in C.

A package does not hold these files. They join its validator when it is read, and are written
into its exports, so they need nothing but the language's standard library.
"""

from collections.abc import Mapping
from pathlib import Path

NAME = "sokol_score"
# The line that each helper has for the rule, which is filled in from `sokol.yaml`.
RULE_LINES = {".py": "KNEE = {}", ".h": "#define SOKOL_KNEE {}"}
HELPERS = {".py": ".py", ".c": ".h", ".h": ".h", ".cc": ".h", ".cpp": ".h", ".hpp": ".h"}


def helper_files(validator: Mapping[str, bytes], log_knee: float) -> dict[str, bytes]:
    """The helpers that a validator's sources name and do not bring, with the rule filled in."""
    users = {Path(name).suffix for name, text in validator.items() if NAME.encode() in text}
    files = {}
    for suffix in {HELPERS[suffix] for suffix in users & HELPERS.keys()}:
        if NAME + suffix not in validator:
            text = Path(__file__).with_name(NAME + suffix).read_text(encoding="utf-8")
            line = RULE_LINES[suffix]
            files[NAME + suffix] = text.replace(line.format(0.0), line.format(log_knee)).encode()
    return files
