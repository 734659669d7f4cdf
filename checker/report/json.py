"""A result as plain data, for `--json` and the server's API."""

from checker.judge.result import CaseResult, Result


def result_data(result: Result) -> dict[str, object]:
    return {
        "problem": result.problem,
        "submission": result.submission,
        "language": result.language,
        "sandbox": result.sandbox,
        "verdict": result.verdict.value,
        "score": result.score,
        "max_score": result.max_score,
        "group_scores": dict(result.group_scores),
        "time_limit_s": result.time_limit_s,
        "message": result.message,
        "hints": list(result.hints),
        "time_advice": result.time_advice,
        "skipped": result.skipped,
        "cases": [case_data(case) for case in result.cases],
    }


def case_data(case: CaseResult) -> dict[str, object]:
    return {
        "name": case.name,
        "verdict": case.verdict.value,
        "cpu_s": round(case.cpu_s, 4),
        "wall_s": round(case.wall_s, 4),
        "memory_mib": round(case.memory_mib, 1),
        "score": case.score,
        "objective": _plain(case.objective),
        "baseline": _plain(case.baseline),
        "best": _plain(case.best),
        "message": case.message or case.judge_message,
    }


def _plain(cost: float | None) -> float | int | None:
    return int(cost) if cost is not None and cost == int(cost) else cost
