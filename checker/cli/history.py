"""`sokol history`."""

from pathlib import Path

import click

from checker.cli import options
from checker.errors import InputError
from sokol_i18n import _

RUNS_SHOWN = 20


@click.command("history")
@options.problem_argument
@click.option("--all", "every", is_flag=True, help=_("List all runs, not only the latest."))
@click.option(
    "--restore", metavar="RUN", help=_("Bring back the files of a run: its number, or best.")
)
@click.option(
    "--to",
    "folder",
    metavar="FOLDER",
    type=click.Path(path_type=Path, file_okay=False),
    help=_("Restore into this folder.  [default: where the files were]"),
)
@options.json_option
def command(
    name: str, every: bool, restore: str | None, folder: Path | None, as_json: bool
) -> None:
    """List your earlier checks, or bring a version back.

    A file that has changed since it was last checked is never overwritten.
    """
    import json

    from checker.cli.programs import save_files
    from checker.cli.shell import command_line
    from checker.package.catalogue import locate
    from checker.package.read import read_problem
    from checker.report.escape import visible
    from checker.report.history import history_data, history_text
    from checker.tuning.history import open_history

    if folder and restore is None:
        raise click.UsageError(_("--to needs --restore."))
    problem = read_problem(locate(name))
    with open_history(problem.name, problem.minimise) as history:
        entries, best = history.entries(), history.best_entry()
        if restore is not None:
            by_name = {str(each.number): each for each in entries} | {"best": best}
            if not (entry := by_name.get(restore.strip().lower())):
                words = _("There is no run {run}. `{command}` lists those that there are.")
                raise InputError(
                    words.format(run=restore, command=command_line("sokol", "history", name))
                )
            written = [*map(click.format_filename, save_files(history.to_restore(entry, folder)))]
            same = _("The files are already as in run {run}.").format(run=entry.number)
            words = _("Wrote {files}").format(files=", ".join(written)) if written else same
            click.echo(
                json.dumps({"run": entry.number, "written": written}) if as_json else visible(words)
            )
            return
    if as_json:
        click.echo(json.dumps(history_data(entries, best)))
    elif not entries:
        words = _("You have not checked a solution of {problem} on this computer yet.")
        click.echo(visible(words.format(problem=problem.name)))
    else:
        latest = entries if every else entries[-RUNS_SHOWN:]
        click.echo(history_text([best, *latest] if best and best not in latest else latest, best))
        again = command_line("sokol", "history", name, "--restore", (best or entries[-1]).number)
        click.echo("\n" + visible(_("To bring a version back: {command}").format(command=again)))
