"""A student's earlier runs, and how they differ from a result or from each other."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from difflib import unified_diff
from zlib import crc32

from click import style

from checker.history import History, PastRun
from checker.judge.points import format_points
from checker.judge.result import Result, Verdict
from checker.package.model import Problem
from checker.report.document import Feedback
from checker.report.escape import visible
from checker.report.table import table_lines
from checker.report.words import change_text, cost_text, verdict_words
from checker.submission.notebook import is_notebook
from checker.submission.text import as_text
from sokol_i18n import _


@dataclass(frozen=True)
class CaseChange:
    """Of the cost, or of the score where the package gives no cost."""

    name: str
    before: float
    after: float


@dataclass(frozen=True)
class RunDifference:
    before: PastRun
    after: PastRun
    cases: Sequence[CaseChange]  # those that both passed
    source: str  # as a unified diff


def history_text(entries: Sequence[PastRun], best: PastRun | None) -> str:
    titles = [_("run"), _("when"), _("command"), _("program"), _("verdict"), _("passed")]
    titles += [_("seeds"), _("score"), ""]
    rows = [
        [
            str(each.number),
            f"{each.created.astimezone():%Y-%m-%d %H:%M}",
            each.command,
            visible(f"{each.program} {each.options}".strip()),
            verdict_words(each.verdict),
            f"{each.passed}/{each.cases}",
            str(each.seeds) if each.seeds > 1 else "",
            format_points(each.score),
            _("★ best") if each == best else _why_not_compared(each),
        ]
        for each in entries
    ]
    return "\n".join(f"  {line}" for line in table_lines(titles, rows, left=5))


def _why_not_compared(run: PastRun) -> str:
    if run.other_cases:
        return _("on other cases")
    return _("on some cases") if run.partial else ""


def history_data(entries: Sequence[PastRun], best: PastRun | None) -> dict[str, object]:
    return {"runs": [*map(_run_data, entries)], "best": best and best.number}


def _run_data(run: PastRun) -> dict[str, object]:
    return vars(run) | {"created": run.created.isoformat(), "folder": str(run.folder)}


def run_difference(history: History, before: PastRun, after: PastRun) -> RunDifference:
    old, new = history.costs(before), history.costs(after)
    cases = []
    for name in (name for name in old if name in new):
        pairs = zip(old[name], new[name], strict=True)
        cases += [CaseChange(name, a, b) for a, b in pairs if a is not None and b is not None][:1]
    source = "\n".join(_changed_lines(history.files(before), history.files(after)))
    return RunDifference(before, after, cases, source)


def difference_data(difference: RunDifference) -> dict[str, object]:
    return {
        "before": _run_data(difference.before),
        "after": _run_data(difference.after),
        "cases": [*map(asdict, difference.cases)],
        "diff": difference.source,
    }


def difference_text(difference: RunDifference, problem: Problem) -> str:
    runs = [difference.before, difference.after]
    titles = ["", *(_("run {number}").format(number=run.number) for run in runs), _("change")]
    rows = [
        [
            visible(problem.label(c.name)),
            cost_text(c.before),
            cost_text(c.after),
            change_text(c.after - c.before),
        ]
        for c in difference.cases
    ]
    table = "\n".join(f"  {line}" for line in table_lines(titles, rows))
    colours = {"+": "green", "-": "red"}
    lines = difference.source.splitlines()
    source = "\n".join(style(visible(line), fg=colours.get(line[:1])) for line in lines)
    parts = history_text(runs, None), table, source or _("The code is the same in both runs.")
    return "\n\n".join(filter(None, parts))


def _changed_lines(old: Mapping[str, bytes], new: Mapping[str, bytes]) -> Iterator[str]:
    pairs = [(name, name) for name in sorted(old.keys() | new.keys())]
    gone, added = old.keys() - new.keys(), new.keys() - old.keys()
    if len(gone) == len(added) == 1:  # it was saved under a new name
        pairs = [(min(gone), min(added)), *(pair for pair in pairs if pair[0] not in gone | added)]
    for a, b in pairs:
        if old.get(a) != new.get(b):
            before, after = _lines(a, old.get(a, b"")), _lines(b, new.get(b, b""))
            yield from unified_diff(before, after, a, b, lineterm="")


def _lines(name: str, data: bytes) -> list[str]:
    """Of a notebook only the code, since its outputs change with every run."""
    if is_notebook(name):
        with suppress(ValueError, LookupError, TypeError):
            cells = (c["source"] for c in json.loads(data)["cells"] if c["cell_type"] == "code")
            return [line for cell in cells for line in ("# %%", *"".join(cell).splitlines())]
    text = as_text(data)
    if "\0" in text:
        return [
            _("(not text: {size} bytes, checksum {sum:08x})").format(
                size=len(data), sum=crc32(data)
            )
        ]
    return text.splitlines()


def add_changes(feedback: Feedback, result: Result, history: History, whole: bool) -> None:
    """`whole` says that all cases were chosen, so that the score can be compared too."""
    for view, case in zip(feedback.cases, result.cases, strict=True):
        now = case.score if case.objective is None else case.objective
        if now is not None and case.verdict is Verdict.AC and (earlier := history.earlier(case)):
            view.change_from_last, view.change_from_best = now - earlier.last, now - earlier.best
    if whole and result.score is not None and (earlier := history.earlier_score()):
        feedback.last_score, feedback.own_best_score = earlier.last, earlier.best
