"""`sokol run`."""

import sys
from typing import BinaryIO

import click

from checker.cli.programs import chosen_program, with_settings
from checker.cli.startup import Session
from checker.judge.single import find_case, run_case, run_input
from checker.package.read import read_problem
from checker.report.escape import visible
from checker.report.feedback import Audience, feedback
from checker.report.text import run_text


def main(
    session: Session,
    own: BinaryIO | None,
    case_name: str | None,
    seed: int,
    settings: tuple[str, ...],
) -> None:
    problem = read_problem(session.package)
    chosen = own.read() if own else find_case(problem, case_name)
    program = with_settings(chosen_program(session, problem, session.submitted[0]), settings)
    if isinstance(chosen, bytes):
        result = run_input(problem, program, session.box, chosen, seed)
    else:
        result = run_case(problem, program, session.box, chosen, seed)
    for case in result.cases:
        if case.transcript:
            _show(case.transcript.exchange or case.transcript.output, err=False)
            _show(case.transcript.errors, err=True)
    unchecked = bool(own) and not problem.interactive
    click.echo(run_text(feedback(problem, result, Audience.AUTHOR), unchecked), err=True)
    sys.exit(result.verdict.exit_status)


def _show(data: bytes, err: bool) -> None:

    if not (sys.stderr if err else sys.stdout).isatty():
        click.echo(data, nl=False, err=err)  # a file or a pipe gets the very bytes
    elif data:
        click.echo(visible(data.decode(errors="backslashreplace")).removesuffix("\n"), err=err)
