"""Wraps a validator that writes `score_multiplier.txt`, which the legacy version does not know."""

from checker.judge.package_program import package_source
from checker.package.model import Program
from sandbox.languages import CPP, PYTHON, C, language_of

WRAPPER = '''#!/usr/bin/env python3
"""Runs the validator, and turns its score multiplier into points.

The first argument after the feedback folder is what the case is worth.
"""

import hashlib
import subprocess
import sys
from pathlib import Path

UNSCORED = {unscored}  # the SHA-256 of each input that carries no points

points = float(sys.argv.pop(4))
if hashlib.sha256(Path(sys.argv[1]).read_bytes()).hexdigest() in UNSCORED:
    points = 0.0
validator = Path(__file__).with_name("{name}")
python = [sys.executable] if validator.suffix == ".py" else []
status = subprocess.call([*python, validator, *sys.argv[1:]])
score, multiplier = (Path(sys.argv[3], name) for name in ("score.txt", "score_multiplier.txt"))
if status == 42 and not score.exists():
    share = float(multiplier.read_text()) if multiplier.exists() else 1.0
    score.write_text(repr(points * share))
multiplier.unlink(missing_ok=True)
sys.exit(status)
'''
COMPILERS = {C.code: "cc -O2 -o unscaled {} -lm", CPP.code: "c++ -O2 -o unscaled {}"}


def with_points(validator: Program, unscored: list[str]) -> dict[str, bytes]:
    """The files of a validator that takes the case's worth first, and writes `score.txt`."""
    files, language = dict(validator.files), package_source(validator).language
    if language is PYTHON:
        entry = package_source(validator).entry if len(files) > 1 else next(iter(files))
        files["unscaled.py"] = files.pop(entry)
        files.pop("__main__.py", None)
        return files | {"main.py": WRAPPER.format(name="unscaled.py", unscored=unscored).encode()}
    sources = " ".join(name for name in sorted(files) if language_of(name) is language)
    if sources:
        steps = [COMPILERS.get(language.code, "go build -o unscaled {}").format(sources)]
    else:
        steps = ["mv run unscaled", "chmod +x unscaled"]
        if "build" in files:
            files["build-unscaled"] = files.pop("build")
            steps = ["chmod +x build-unscaled", "./build-unscaled", *steps]
    script = "\n".join(["#!/bin/sh", "set -e", *steps, "cp points run", "chmod +x run", ""])
    return files | {
        "build": script.encode(),
        "points": WRAPPER.format(name="unscaled", unscored=unscored).encode(),
    }
