"""What `tune` found: in words, as JSON and as charts."""

import math
from collections.abc import Iterator

from checker.judge.pictures import Picture
from checker.judge.points import format_points
from checker.report.charts import chart_png
from checker.report.experiment import (
    Table,
    Writeup,
    cases_table,
    failure_notes,
    hidden_failure_note,
    repeats_note,
    scores_table,
    summary_data,
)
from checker.report.replay import replays
from checker.report.words import unprotected_note
from checker.tuning.named_values import is_temperature
from checker.tuning.parameters import values_text
from checker.tuning.ranges import Choice, Domain, Range
from checker.tuning.search import leads
from checker.tuning.tune import Tuning
from reference.lab.experiment import Chart, Series
from sokol_i18n import _, ngettext

FEW_TRIALS = 8  # for each parameter
NEAR_AN_END = 0.03  # of a range


def tuning_writeup(tuning: Tuning) -> Writeup:
    tables = [_changes_table(tuning)] if tuning.improved else []
    if tuning.improved and tuning.before and tuning.after:
        measured = [tuning.before, tuning.after]
        tables = [cases_table(measured), scores_table(measured), *tables]
    return Writeup(
        " · ".join([tuning.problem, tuning.program, tuning.sandbox]),
        tables,
        _conclusion(tuning),
        tuning.improved and not tuning.interrupted,
        [*_explanations(tuning), _effort(tuning), *_warnings(tuning)],
    )


def tuning_data(tuning: Tuning, written: bool) -> dict[str, object]:
    kept = tuning.after if tuning.improved else tuning.before
    worth = {name: each.mean for name, each in tuning.worth.items()}
    return {
        "problem": tuning.problem,
        "program": tuning.program,
        "sandbox": tuning.sandbox,
        "best": tuning.best,
        "original": tuning.original,
        "changes": [
            {"name": name, "from": tuning.original[name], "to": value, "worth": worth.get(name)}
            for name, value in tuning.changes.items()
        ],
        "kept": list(tuning.kept),
        "without_effect": list(tuning.without_effect),
        "before": tuning.before and tuning.before.mean,
        "after": kept and kept.mean,
        "improved": tuning.improved,
        "clear": tuning.improved and not tuning.interrupted,
        "written": written,
        "interrupted": tuning.interrupted,
        "trials": len(tuning.trials),
        "dropped": sum(not trial.complete for trial in tuning.trials),
        "seconds": round(tuning.seconds, 1),
        "measured": [summary_data(each) for each in (tuning.before, tuning.after) if each],
        "notes": list(_warnings(tuning)),
    }


def tuning_charts(tuning: Tuning) -> list[Picture]:
    sides = (tuning.before, tuning.after if tuning.improved else None)
    traces = replays({each.name: each.traced for each in sides if each})
    ranges = [each for each in tuning.domains if isinstance(each, Range)]
    if not (ranges and tuning.trials):
        return list(traces)
    scored = list(zip(tuning.trials, leads(tuning.trials), strict=True))
    panels = []
    for each in ranges:
        series = []
        for label, complete, colour in ((_("dropped early"), False, None), (_("tried"), True, 0)):
            if own := [(t, lead) for t, lead in scored if t.complete == complete]:
                x, y = [float(t.values[each.name]) for t, _lead in own], [lead for _t, lead in own]
                series.append(Series(label, x, y, "dots", colour, faint=not complete))
        y_title = _("points against the usual")
        panels.append(Chart(each.name, "", y_title, series, "x" if each.scale == "log" else ""))
    return [Picture("", "trials.png", chart_png(panels)), *traces]


def _changes_table(tuning: Tuning) -> Table:
    domains = {each.name: _domain_words(each) for each in tuning.domains if not tuning.by_itself}
    rows = []
    for name, value in tuning.changes.items():
        worth = tuning.worth.get(name)
        points = f"{worth.mean:+.1f} ± {worth.interval()[1] - worth.mean:.1f}" if worth else ""
        rows.append([name, str(tuning.original[name]), str(value), points, domains.get(name, "")])
    return Table(["", _("before"), _("best found"), _("worth, in points"), _("range")], rows)


def _domain_words(each: Domain) -> str:
    if isinstance(each, Choice):
        return ", ".join(map(str, each.options))
    span = f"{each.low}..{each.high}"
    if each.scale == "linear":
        return _("{range}, whole").format(range=span) if each.whole else span
    words = _("{range}, whole, log scale") if each.whole else _("{range}, log scale")
    return words.format(range=span)


def _conclusion(tuning: Tuning) -> str:
    values = values_text(tuning.changes)
    if not (tuning.before and tuning.after):
        if not tuning.improved:
            return _("Interrupted before anything better was found.")
        return _(
            "Interrupted. The best so far is {values}; it was not checked on fresh seeds."
        ).format(values=values)
    before, after = format_points(tuning.before.mean), format_points(tuning.after.mean)
    if not tuning.improved:
        words = _("No gain shown. Keep your own values, which score {before}.")
    elif before == after:
        words = _("With {values} the solutions are better, but the score is still {after}.")
    else:
        words = _("With {values} the score goes from {before} to {after}.")
    return words.format(values=values, before=before, after=after)


def _explanations(tuning: Tuning) -> Iterator[str]:
    if tuning.length in tuning.changes and tuning.after:
        words = _("{name} is set so that the slowest case takes {seconds:.1f} s here.")
        yield words.format(name=tuning.length, seconds=tuning.after.slowest_s)
    if len(tuning.worth) > 1:
        yield _("A change is worth what is lost when it alone is undone, so these do not add up.")
    if tuning.kept:
        yield _("No other value did better for: {names}.").format(names=", ".join(tuning.kept))
    if tuning.without_effect:
        yield _("Made no difference: {names}.").format(names=", ".join(tuning.without_effect))
    if tuning.fixed:
        words = _("Left alone, since other values break the program: {names}.")
        yield words.format(names=", ".join(tuning.fixed))


def _effort(tuning: Tuning) -> str:
    words = ngettext(
        "Tried {n} setting in {seconds:.0f} s, and dropped {dropped} early.",
        "Tried {n} settings in {seconds:.0f} s, and dropped {dropped} early.",
        len(tuning.trials),
    )
    dropped = sum(not trial.complete for trial in tuning.trials)
    effort = words.format(n=len(tuning.trials), seconds=tuning.seconds, dropped=dropped)
    if tuning.interrupted:
        return f"{effort} " + _("The same command goes on from here.")
    if not tuning.after or tuning.after.repeats:
        return effort
    runs = len(tuning.after.scores) * len(tuning.after.cases)
    checked = ngettext(
        "Before and after had {n} run each, with seeds that the search did not use.",
        "Before and after had {n} runs each, with seeds that the search did not use.",
        runs,
    )
    return f"{effort} {checked.format(n=runs)}"


def _warnings(tuning: Tuning) -> Iterator[str]:
    before, after = tuning.before, tuning.after if tuning.improved else None
    yield from failure_notes([each for each in (before, after) if each])
    if before and after and (note := hidden_failure_note(after, before)):
        yield note
    if _had_no_effect(tuning):
        yield _("Every setting gave the same output. Does the program use these numbers?")
    elif before and before.repeats:
        yield repeats_note([tuning.program])
    for each in tuning.domains if tuning.improved and not tuning.by_itself else ():
        if isinstance(each, Range) and _could_be_wider(each, each.position(tuning.best[each.name])):
            words = _("The best {name} is at an end of its range; a wider one may do better.")
            yield words.format(name=each.name)
    settings = math.prod(map(_size, tuning.domains))
    if len(tuning.trials) < min(FEW_TRIALS * len(tuning.domains), settings) and before:
        yield _("That is few settings. Give more --seconds, or choose a few cases with --case.")
    if tuning.sandbox == "none":
        yield unprotected_note()


def _had_no_effect(tuning: Tuning) -> bool:
    """Whether every setting gave the same outputs, as when the parameters are not used."""
    outputs = [[run.output for run in trial.runs] for trial in tuning.trials]
    whole = max(outputs, key=len, default=[])
    return len(outputs) > 2 and all(own == whole[: len(own)] for own in outputs)


def _could_be_wider(each: Range, position: float) -> bool:
    """Nothing is below 0, and a share is never above 1."""
    if position < NEAR_AN_END:
        return each.low != 0
    is_share = each.low >= 0 and each.high == 1 and not is_temperature(each.name)
    return position > 1 - NEAR_AN_END and not is_share


def _size(each: Domain) -> float:
    if isinstance(each, Choice):
        return len(each.options)
    return each.high - each.low + 1 if each.whole else math.inf
