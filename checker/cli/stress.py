"""`sokol stress`."""

import json
import sys
from pathlib import Path

import click

from checker.author.package import read_package
from checker.author.stress import open_random_cases, save, stress
from checker.cli.programs import chosen_program
from checker.cli.progress import status
from checker.cli.shell import command_line
from checker.cli.startup import Session
from checker.report.counterexample import stress_data, stress_text
from checker.report.escape import visible
from checker.report.words import unprotected_note
from sokol_i18n import _


def main(session: Session, seconds: float, seed: int, out: Path, as_json: bool) -> None:
    package, box = read_package(session.package), session.box
    chosen = chosen_program(session, package.problem, session.submitted[0])
    with (
        open_random_cases(package, box, jobs=session.jobs, seed=seed) as cases,
        status("stress") as show,
    ):
        show(_("trying small inputs for up to {seconds:g} s").format(seconds=seconds))
        outcome = stress(cases, chosen, seconds)

    problem, saved = package.problem, None
    try:
        if outcome.found:
            saved = str(save(outcome.found, out, problem.name, with_answer=not problem.interactive))
    except OSError as error:  # it is still worth showing
        words = _("The input cannot be saved in {folder} ({cause}).")
        click.echo(visible(words.format(folder=out, cause=error.strerror)), err=True)
    if as_json:
        click.echo(json.dumps(stress_data(outcome, saved)))
    else:
        unique = problem.output_validator is None
        click.echo(stress_text(outcome, interactive=problem.interactive, unique=unique))
        if saved:
            option = ("--language", session.language) if session.language else ()
            run = ("sokol", "run", session.name, session.paths[0])
            again = command_line(*run, *option, "--input", saved)
            words = _("Saved as {file}. To run it again: {command}")
            click.echo(visible("\n" + words.format(file=saved, command=again)))
    if box.name == "none":
        click.echo(unprotected_note(), err=True)
    sys.exit(outcome.verdict.exit_status)
