"""What `tune` found, as writeup, JSON and charts."""

from collections.abc import Iterator
from statistics import fmean

from checker.judge.pictures import Picture
from checker.judge.points import format_points
from checker.report.charts import chart_png, trace_charts
from checker.report.experiment import (
    Table,
    Writeup,
    cases_table,
    failure_notes,
    repeats_note,
    scores_table,
    summary_data,
)
from checker.report.words import unprotected_note
from checker.tuning.parameters import values_text
from checker.tuning.search import Range, TriedValues
from checker.tuning.tune import Tuning
from sokol_i18n import _, ngettext

FEW_TRIALS = 8  # for each parameter


def tuning_writeup(tuning: Tuning) -> Writeup:
    titles = ["", _("before"), _("best found"), _("range")]
    rows = [
        [r.name, str(tuning.original[r.name]), str(tuning.best[r.name]), _range_words(r)]
        for r in tuning.ranges
    ]
    tables = [Table(titles, rows)]
    if tuning.before and tuning.after:
        measured = [tuning.before, tuning.after]
        tables = [cases_table(measured), *tables, scores_table(measured)]
    return Writeup(
        " · ".join([tuning.problem, tuning.program, tuning.sandbox]),
        tables,
        _conclusion(tuning),
        tuning.clear,
        [_effort(tuning), *_warnings(tuning)],
    )


def tuning_data(tuning: Tuning, written: bool) -> dict[str, object]:
    return {
        "problem": tuning.problem,
        "program": tuning.program,
        "sandbox": tuning.sandbox,
        "best": tuning.best,
        "original": tuning.original,
        "before": tuning.before and tuning.before.mean,
        "after": tuning.after and tuning.after.mean,
        "improved": tuning.improved,
        "clear": tuning.clear,
        "written": written,
        "interrupted": tuning.interrupted,
        "trials": len(tuning.trials),
        "dropped": sum(not trial.complete for trial in tuning.trials),
        "seconds": round(tuning.seconds, 1),
        "measured": [summary_data(each) for each in (tuning.before, tuning.after) if each],
        "notes": list(_warnings(tuning)),
    }


def tuning_charts(tuning: Tuning) -> list[Picture]:
    from reference.lab.experiment import Chart, Series

    complete = [trial for trial in tuning.trials if trial.complete]
    dropped = [trial for trial in tuning.trials if not trial.complete]
    chosen = [trial for trial in complete if trial.values == tuning.best]
    kinds = (
        (_("dropped early"), dropped, None),
        (_("tried"), complete, 0),
        (_("best found"), chosen, 1),
    )
    panels = []
    for each in tuning.ranges:
        series = [
            Series(
                label,
                [t.values[each.name] for t in own],
                [_expected_merit(t, (chosen or complete)[0]) for t in own],
                "dots",
                colour,
                faint=colour is None,
            )
            for label, own, colour in kinds
            if own and complete
        ]
        y = _("score; below 0 is worse than the baseline")
        panels.append(Chart(each.name, "", y, series, "x" if each.scale == "log" else ""))
    traces = trace_charts(
        {each.name: each.traced for each in (tuning.before, tuning.after) if each}
    )
    return [Picture("", "trials.png", chart_png(panels)), *traces]


def _expected_merit(trial: TriedValues, complete: TriedValues) -> float:
    """A dropped trial ran on only some cases, which may be the easy ones or the hard ones."""
    return trial.merit + complete.merit - fmean(complete.merits[: len(trial.merits)])


def _range_words(each: Range) -> str:
    span = f"{each.low}..{each.high}"
    if each.scale == "linear":
        return _("{range}, whole").format(range=span) if each.whole else span
    words = _("{range}, whole, log scale") if each.whole else _("{range}, log scale")
    return words.format(range=span)


def _conclusion(tuning: Tuning) -> str:
    values = values_text(tuning.best)
    if not (tuning.before and tuning.after):
        if not tuning.improved:
            return _("Interrupted before anything better was found.")
        return _(
            "Interrupted. The best so far is {values}; it was not checked on fresh seeds."
        ).format(values=values)
    before, after = format_points(tuning.before.mean), format_points(tuning.after.mean)
    if not tuning.improved:
        words = _("Nothing better than your own values was found.")
    elif before == after:
        words = _("With {values} the raw costs are lower, but the score is still {after}.")
    elif tuning.clear:
        words = _("With {values} the score goes from {before} to {after}.")
    else:
        words = _("With {values} the score goes from {before} to {after}, which may be luck.")
    return words.format(values=values, before=before, after=after)


def _effort(tuning: Tuning) -> str:
    words = ngettext(
        "Tried {n} setting in {seconds:.0f} s, and dropped {dropped} early.",
        "Tried {n} settings in {seconds:.0f} s, and dropped {dropped} early.",
        len(tuning.trials),
    )
    dropped = sum(not trial.complete for trial in tuning.trials)
    effort = words.format(n=len(tuning.trials), seconds=tuning.seconds, dropped=dropped)
    fresh = _("The scores come from seeds that the search did not use.")
    return f"{effort} {fresh}" if tuning.after and not tuning.after.repeats else effort


def _warnings(tuning: Tuning) -> Iterator[str]:
    yield from failure_notes([each for each in (tuning.before, tuning.after) if each])
    if tuning.had_no_effect:
        yield _("Every setting gave the same output. Does the program use these numbers?")
    elif tuning.before and tuning.before.repeats:
        yield repeats_note([tuning.program])
    for name in tuning.at_an_end:
        yield _("The best {name} is at an end of its range; a wider one may do better.").format(
            name=name
        )
    if len(tuning.trials) < FEW_TRIALS * len(tuning.ranges) and not (
        tuning.interrupted or tuning.exhausted
    ):
        yield _("That is few settings. Give more --seconds, or choose a few cases with --case.")
    if tuning.sandbox == "none":
        yield unprotected_note()
