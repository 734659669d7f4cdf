"""Runs `tune` in simulated time, so that a test takes moments and a busy machine changes nothing.

A model is a program that sets `cost`, and `seconds` if it takes other than 0.05. It sees `random`,
and the case's `size`. The baseline costs 200 and the best known 100.
"""

import math
import random
from types import SimpleNamespace
from unittest.mock import patch

from checker.judge.result import CaseResult, Verdict
from checker.package.model import Program
from checker.tuning import trials
from checker.tuning.parameters import Parameters
from checker.tuning.ranges import read_domains
from checker.tuning.runs import SharedSlots
from checker.tuning.tune import tune


def tuned(problem, model, *params, luck=0, **options):
    spent = [0.0]

    def run(runner, program, case, seed, limit_s=0):
        [source] = program.files.values()
        chance = random.Random(f"{luck} {case.name} {seed} {source}")
        names = {"math": math, "random": chance, "size": int(case.read_input()), "seconds": 0.05}
        try:
            exec(source, names)
        except (AssertionError, ArithmeticError, ValueError) as error:
            return CaseResult(case.name, Verdict.RTE, message=repr(error), seed=seed)
        limit_s, cost = limit_s or problem.limits.time_s, names["cost"]
        spent[0] += min(names["seconds"], limit_s) + 0.02
        if names["seconds"] > limit_s:
            return CaseResult(case.name, Verdict.TLE, limit_s + 0.01, score=0, seed=seed)
        score = case.max_score * min(1, max(0, (200 - cost) / 100))
        costs = {"objective": cost, "baseline": 200, "best": 100}
        return CaseResult(case.name, Verdict.AC, names["seconds"], score=score, seed=seed, **costs)

    parameters = Parameters(Program("a.py", {"a.py": model.encode()}))
    with (
        patch.multiple(SharedSlots, run=run, build=lambda runner, program: None),
        patch.object(trials, "time", SimpleNamespace(monotonic=lambda: spent[0])),
    ):
        domains, box = (
            read_domains(params, parameters),
            SimpleNamespace(name="simulated", reuse=False),
        )
        return tune(problem, parameters, domains, box, **{"seconds": 12, "jobs": 1} | options)
