"""`sokol check`."""

import sys
from pathlib import Path

import click

from checker.cli import options
from checker.errors import InputError
from sokol_i18n import _


@click.command("check")
@options.problem_argument
@options.program_argument
@click.option("--samples", is_flag=True, help=_("Run only the samples."))
@options.cases_option
@options.seed_option
@options.set_option
@options.language_option
@click.option("--all", "run_all", is_flag=True, help=_("Go on after three time-outs."))
@click.option("--watch", is_flag=True, help=_("Judge again each time a file is saved."))
@options.report_option
@options.json_option
@options.jobs_option
@options.sandbox_option
def command(
    name: str,
    program: Path,
    samples: bool,
    case_names: tuple[str, ...],
    seed: int,
    settings: tuple[str, ...],
    language_name: str | None,
    run_all: bool,
    watch: bool,
    report: Path | None,
    as_json: bool,
    jobs: int | None,
    sandbox: str,
) -> None:
    """Judge a solution.

    PROBLEM is a name from `sokol list`, a folder or a zip. PROGRAM is a file of Python, Go, C or
    C++, a notebook, a folder or a zip.
    """
    from checker.cli.programs import language_code, prepare_report, warm
    from checker.package.catalogue import locate
    from checker.submission.read import read_path
    from sandbox.pool import default_jobs, open_sandbox

    package, submitted, language = locate(name), read_path(program), language_code(language_name)
    prepare_report(report)
    jobs = jobs or default_jobs()
    # The versions of one program have nothing to hide from each other, so under --watch they
    # share containers, and a save need not wait for any to start.
    with open_sandbox(sandbox, reuse=watch) as box:
        few = min(jobs, len(case_names)) if case_names and not samples else jobs
        warm(box, package, few, "data/sample" if samples and not case_names else "data")
        # The containers start while these are imported and the package is read.
        from checker.cli.checking import CheckArguments, Checker
        from checker.package.read import read_problem

        request = CheckArguments(
            name, program, samples, case_names, seed, settings, language, run_all, report, as_json
        )
        checker = Checker(read_problem(package), box, jobs, request)
        if not watch:
            sys.exit(checker.check(submitted).exit_status)
        from checker.cli.watching import saves
        from checker.report.escape import visible

        for saved in saves(program):
            try:
                if isinstance(saved, InputError):
                    raise saved
                checker.check(saved)
            except (InputError, FileNotFoundError) as error:  # an editor may be in mid-save
                click.echo(_("Error: {message}").format(message=visible(str(error))), err=True)
