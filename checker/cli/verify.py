"""`sokol verify`."""

import sys
from pathlib import Path
from shutil import get_terminal_size

import click

from checker.author.verify import verify
from checker.cli.progress import status
from checker.cli.startup import language_code
from checker.package.catalogue import catalogue, locate
from checker.report.escape import visible
from checker.report.save import prepare, save
from checker.report.verification import junit_xml, verification_text
from checker.report.words import unprotected_note
from sandbox.cores import FEW_JOBS
from sandbox.pool import open_sandbox
from sokol_i18n import _


def main(
    names: tuple[str, ...],
    junit: Path | None,
    language_name: str | None,
    jobs: int | None,
    sandbox: str,
) -> None:

    paths = [locate(name) for name in names] or list(catalogue().values())
    language = language_code(language_name)
    if junit:
        prepare(junit, ".xml")
        save(junit, b"")  # so that no stale report is left
    with open_sandbox(sandbox, reuse=True) as box:
        box.warm(min(jobs or box.capacity.cores, FEW_JOBS) + 1)

        done = []
        for path in paths:
            with status(_("Verifying {name}").format(name=path.name)) as show:
                done.append(verify(path, box, jobs=jobs, language=language, on_step=show))
            gap = "\n" * (len(paths) > 1)
            click.echo(verification_text(done[-1], get_terminal_size((120, 0)).columns) + gap)
    if box.name == "none":
        click.echo(unprotected_note(), err=True)
    if junit:
        save(junit, junit_xml(done))
    failed = [each.problem for each in done if not each.passed]
    if len(done) > 1:
        words = _("Verified {passed} of {total} packages.")
        lines = [words.format(passed=len(done) - len(failed), total=len(done))]
        lines += [_("Failed: {names}.").format(names=", ".join(failed))] if failed else []
        click.echo(visible(" ".join(lines)))
    sys.exit(1 if failed else 0)
