"""`sokol stress`."""

import sys
from pathlib import Path

import click

from checker.cli import options
from checker.cli.shell import command_line
from sokol_i18n import _


@click.command("stress")
@options.problem_argument
@options.program_argument
@click.option(
    "--seconds",
    type=options.Seconds(0, 86_400),
    default=8,
    show_default=True,
    metavar="S",
    help=_("How long to go on looking."),
)
@click.option("--seed", type=int, default=0, help=_("Try other random inputs."))
@click.option(
    "--out",
    "-o",
    metavar="FOLDER",
    type=click.Path(file_okay=False, path_type=Path),
    default=".",
    help=_("Where to save the input.  [default: here]"),
)
@options.language_option
@options.json_option
@options.jobs_option
@options.sandbox_option
def command(
    name: str,
    program: Path,
    seconds: float,
    seed: int,
    out: Path,
    language_name: str | None,
    as_json: bool,
    jobs: int | None,
    sandbox: str,
) -> None:
    """Find a small input on which a solution fails.

    It tries random inputs, smallest first, then shows and saves the one that fails. A valid but
    costly output of a scored problem is no failure. The exit status is 1 if one is found.
    """
    from checker.cli.programs import chosen_program, language_code
    from checker.package.catalogue import locate
    from checker.submission.read import read_path
    from sandbox.pool import default_jobs, open_sandbox

    path, submitted, language = locate(name), read_path(program), language_code(language_name)
    jobs = jobs or default_jobs()
    with open_sandbox(sandbox, reuse=True) as box:
        box.warm(2 * jobs)
        # The containers start while these are imported.
        import json

        from checker.author.package import read_package
        from checker.author.random_cases import open_random_cases
        from checker.author.stress import save, stress
        from checker.cli.status import status
        from checker.report.counterexample import stress_data, stress_text
        from checker.report.escape import visible
        from checker.report.words import unprotected_note

        package = read_package(path)
        chosen = chosen_program(package.problem, submitted, box, language)
        with (
            open_random_cases(package, box, jobs=jobs, seed=seed) as cases,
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
            option = ("--language", language_name) if language_name else ()
            again = command_line("sokol", "run", name, program, *option, "--input", saved)
            words = _("Saved as {file}. To run it again: {command}")
            click.echo(visible("\n" + words.format(file=saved, command=again)))
    if box.name == "none":
        click.echo(unprotected_note(), err=True)
    sys.exit(outcome.verdict.exit_status)
