"""`sokol doctor`."""

import sys

import click

from checker.cli import options


@click.command("doctor")
@options.sandbox_option
def command(sandbox: str) -> None:
    """Check the sandbox, each language and each limit."""
    from checker.judge.doctor import examine
    from checker.report.escape import visible
    from checker.report.text import FAILED, PASSED
    from sandbox.pool import open_sandbox

    well = True
    with open_sandbox(sandbox, reuse=True) as box:
        for reason in box.passed_over:
            click.echo(f"- {reason}")
        for finding in examine(box):
            well &= finding.well
            detail = visible(finding.detail).replace("\n", "\n" + " " * 19)
            click.echo(f"{PASSED if finding.well else FAILED} {finding.name:<16} {detail}".rstrip())
    click.echo("All is well." if well else "Some checks failed; the fixes are above.")
    sys.exit(0 if well else 1)
