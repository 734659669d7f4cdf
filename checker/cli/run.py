"""`sokol run`."""

import sys
from pathlib import Path
from typing import BinaryIO

import click

from checker.cli import options
from sokol_i18n import _


@click.command("run")
@options.problem_argument
@options.program_argument
@click.option(
    "--input", "own", type=click.File("rb"), help=_("A file of your own, or - to type it.")
)
@click.option(
    "--case",
    "case_name",
    metavar="NAME",
    help=_("One of the problem's cases.  [default: the first]"),
)
@options.seed_option
@options.set_option
@options.language_option
@options.sandbox_option
def command(
    name: str,
    program: Path,
    own: BinaryIO | None,
    case_name: str | None,
    seed: int,
    settings: tuple[str, ...],
    language_name: str | None,
    sandbox: str,
) -> None:
    """Run a solution on one input and show all that it prints.

    Its output, or its exchange with an interactive judge, goes to standard output; its error
    stream and how it ended go to standard error.
    """
    from checker.cli.programs import chosen_program, language_code, warm, with_settings
    from checker.package.catalogue import locate
    from checker.submission.read import read_path
    from sandbox.pool import open_sandbox

    if own and case_name:
        raise click.UsageError(_("Give --input or --case, not both."))
    package, submitted, language = locate(name), read_path(program), language_code(language_name)
    with open_sandbox(sandbox) as box:
        warm(box, package, 1)
        # The containers start while these are imported and the package is read.
        from checker.judge.single import find_case, run_case, run_input
        from checker.package.read import read_problem
        from checker.report.feedback import Audience, feedback
        from checker.report.text import run_text

        problem = read_problem(package)
        chosen = own.read() if own else find_case(problem, case_name)
        final = with_settings(chosen_program(problem, submitted, box, language), settings)
        if isinstance(chosen, bytes):
            result = run_input(problem, final, box, chosen, seed)
        else:
            result = run_case(problem, final, box, chosen, seed)
    for case in result.cases:
        if case.transcript:
            _show(case.transcript.exchange or case.transcript.output, err=False)
            _show(case.transcript.errors, err=True)
    unchecked = bool(own) and not problem.interactive
    click.echo(run_text(feedback(problem, result, Audience.AUTHOR), unchecked), err=True)
    sys.exit(result.verdict.exit_status)


def _show(data: bytes, err: bool) -> None:
    from checker.report.escape import visible

    if not (sys.stderr if err else sys.stdout).isatty():
        click.echo(data, nl=False, err=err)  # a file or a pipe gets the very bytes
    elif data:
        click.echo(visible(data.decode(errors="backslashreplace")).removesuffix("\n"), err=err)
