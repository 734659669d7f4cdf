"""A search's traces and frames as plain data, for `--json --traces`."""

from collections.abc import Iterable

from checker.judge.result import CaseResult


def traces_data(runs: Iterable[CaseResult]) -> list[dict[str, object]]:
    """A program that prints no trace may still have an interactive validator's."""
    return [
        {
            "case": run.name,
            "seed": run.seed,
            "columns": dict(trace.columns),
            "frames": [
                {"step": f.step, "cost": f.cost, "claimed": f.claimed, "state": f.state}
                for f in run.frames
            ],
        }
        for run in runs
        if (trace := run.trace or run.validator_trace)
    ]
