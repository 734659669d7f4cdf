"""`sokol history`."""

import json
from pathlib import Path

import click

from checker.cli.programs import save_files
from checker.cli.shell import command_line
from checker.errors import InputError
from checker.history import History, PastRun, open_history
from checker.package.catalogue import locate
from checker.package.read import read_problem
from checker.report.escape import visible
from checker.report.history import (
    difference_data,
    difference_text,
    history_data,
    history_text,
    run_difference,
)
from sokol_i18n import _

RUNS_SHOWN = 20


def main(
    name: str,
    every: bool,
    between: tuple[str, str] | None,
    restore: str | None,
    folder: Path | None,
    as_json: bool,
) -> None:
    if folder and restore is None:
        raise click.UsageError(_("--to needs --restore."))
    if between and restore is not None:
        raise click.UsageError(_("Give --diff or --restore, not both."))
    problem = read_problem(locate(name))
    with open_history(problem) as history:
        if restore is not None:
            data, text = _restore(history, _find(history, name, restore), folder)
        elif between:
            difference = run_difference(history, *(_find(history, name, run) for run in between))
            data, text = difference_data(difference), difference_text(difference, problem)
        else:
            data, text = _listing(history, name, every)
    click.echo(json.dumps(data) if as_json else text)


def _listing(history: History, problem: str, every: bool) -> tuple[object, str]:
    entries, best = history.entries(), history.best_entry()
    if not entries:
        words = _("You have not checked a solution of {problem} on this computer yet.")
        return history_data([], None), visible(words.format(problem=problem))
    shown = entries if every else entries[-RUNS_SHOWN:]
    if best and best not in shown:
        shown = [best, *shown]
    again = command_line("sokol", "history", problem, "--restore", (best or entries[-1]).number)
    advice = visible(_("To bring a version back: {command}").format(command=again))
    if shown[1:]:
        diff = command_line("sokol", "history", problem, "--diff", *(r.number for r in shown[-2:]))
        advice += "\n" + visible(_("To see what changed: {command}").format(command=diff))
    return history_data(entries, best), f"{history_text(shown, best)}\n\n{advice}"


def _find(history: History, problem: str, run: str) -> PastRun:
    by_name = {str(each.number): each for each in history.entries()}
    entry = history.best_entry() if run.lower() == "best" else by_name.get(run.strip())
    if not entry:
        words = (
            _("No run has a score on all of the cases. Choose one by its number from `{command}`.")
            if run.lower() == "best"
            else _("There is no run {run}. `{command}` lists those that there are.")
        )
        raise InputError(words.format(run=run, command=command_line("sokol", "history", problem)))
    return entry


def _restore(history: History, entry: PastRun, folder: Path | None) -> tuple[object, str]:
    written = [click.format_filename(p) for p in save_files(history.to_restore(entry, folder))]
    if written:
        text = _("Wrote {files}").format(files=", ".join(written))
    else:
        text = _("The files are already as in run {run}.").format(run=entry.number)
    return {"run": entry.number, "written": written}, visible(text)
