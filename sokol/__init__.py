"""Sokol for notebooks and scripts: judge, compare and tune programs, and look at an output.

Importing it in a notebook also adds the cell magic `%%sokol PROBLEM`.
"""

import sys

from sokol._attach import attach
from sokol._calls import case_input, check, compare, evaluate, tune
from sokol._magic import load_ipython_extension
from sokol._process import SokolError
from sokol._results import (
    CheckedCase,
    CheckResult,
    CompareResult,
    Evaluation,
    Finding,
    Frame,
    ProgramScore,
    Trace,
    TuneResult,
)

__all__ = [
    "CheckResult",
    "CheckedCase",
    "CompareResult",
    "Evaluation",
    "Finding",
    "Frame",
    "ProgramScore",
    "SokolError",
    "Trace",
    "TuneResult",
    "attach",
    "case_input",
    "check",
    "compare",
    "evaluate",
    "load_ipython_extension",
    "tune",
]

if "IPython" in sys.modules and (_shell := sys.modules["IPython"].get_ipython()):
    load_ipython_extension(_shell)
