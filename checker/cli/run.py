"""`sokol run`."""

import sys
from pathlib import Path
from typing import BinaryIO

import click

from checker.cli import options


@click.command("run")
@options.problem_argument
@options.file_argument
@click.option("--input", "own", type=click.File("rb"), help="A file of your own, or - to type it.")
@click.option("--case", "case_name", help="One of the problem's cases.  [default: the first]")
@options.sandbox_option
def command(
    name: str, file: Path, own: BinaryIO | None, case_name: str | None, sandbox: str
) -> None:
    """Run a solution on one input and show all that it prints.

    Its output, or its exchange with an interactive judge, goes to standard output; its error
    stream and how it ended go to standard error.
    """
    from checker.judge.single import find_case, run_case, run_input
    from checker.package.catalogue import locate
    from checker.package.read import read_problem
    from checker.report.escape import visible
    from checker.report.feedback import case_view
    from checker.report.text import case_lines, usage
    from checker.submission.read import read_submission
    from sandbox.pool import open_sandbox

    if own and case_name:
        raise click.UsageError("Give --input or --case, not both.")
    problem, program = read_problem(locate(name)), read_submission(file)
    chosen = own.read() if own else find_case(problem, case_name)
    with open_sandbox(sandbox) as box:
        if isinstance(chosen, bytes):
            result = run_input(problem, program, box, chosen)
        else:
            result = run_case(problem, program, box, chosen)

    def show(data: bytes, err: bool = False) -> None:
        if not (sys.stderr if err else sys.stdout).isatty():
            click.echo(data, nl=False, err=err)  # a file or a pipe gets the very bytes
        elif data:
            click.echo(visible(data.decode(errors="backslashreplace")).removesuffix("\n"), err=err)

    if not result.cases:
        click.echo(f"Compile error:\n{visible(result.message)}", err=True)
    for case in result.cases:
        if case.transcript:
            show(case.transcript.exchange or case.transcript.output)
            show(case.transcript.errors, err=True)
        if own and case.verdict == "AC" and not problem.interactive:
            click.echo(
                f"  finished   {usage(case_view(case))}   (the output was not checked)", err=True
            )
        else:
            click.echo("\n".join(case_lines(case_view(case), brief=True)), err=True)
    sys.exit({"AC": 0, "JE": 3}.get(result.verdict, 1))
