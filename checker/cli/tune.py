"""`sokol tune`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from checker.cli import options
from sokol_i18n import _, ngettext

if TYPE_CHECKING:
    from collections.abc import Sequence

    from checker.tuning.outcome import Tuning
    from checker.tuning.parameters import Values
    from checker.tuning.search import TriedValues


@click.command("tune")
@options.problem_argument
@options.program_argument
@click.option(
    "--param",
    "params",
    metavar="NAME=LOW..HIGH",
    multiple=True,
    help=_("A named number of the program, and the range to try. May be repeated."),
)
@click.option(
    "--seconds",
    type=options.Seconds(1, 7 * 24 * 3600),
    metavar="S",
    default=120,
    help=_("How long to take in all.  [default: 120]"),
)
@options.cases_option
@click.option("--write", is_flag=True, help=_("Put the best values into the program's file."))
@options.experiment_options
def command(
    name: str,
    program: Path,
    params: tuple[str, ...],
    seconds: float,
    case_names: tuple[str, ...],
    write: bool,
    language_name: str | None,
    report: Path | None,
    as_json: bool,
    jobs: int | None,
    sandbox: str,
) -> None:
    """Find good values for a program's numbers.

    A parameter is a number that the source gives a name, as in T0 = 20 or const T0 = 20.0. The
    values are tried in copies. Ctrl-C stops early and keeps the best so far.
    """
    from checker.cli import programs
    from checker.package.catalogue import locate
    from checker.submission.read import read_path
    from checker.tuning.ranges import read_ranges
    from sandbox.pool import default_jobs

    package, submitted, ranges = locate(name), read_path(program), read_ranges(params)
    language, jobs = programs.language_code(language_name), jobs or default_jobs()
    programs.prepare_report(report)
    with programs.open_scored(package, sandbox, jobs) as (problem, box):
        import json

        from checker.cli.progress import countdown
        from checker.report import tuning as show
        from checker.report.findings import findings_page, findings_text
        from checker.tuning.tune import tune
        from checker.tuning.write import files_to_change, files_with_values

        cases = programs.chosen_cases(problem, case_names)
        chosen = programs.chosen_program(problem, submitted, box, language)
        if write:
            names = [each.name for each in ranges]
            programs.prepare_files(files_to_change(program, submitted, chosen, names))
        with countdown(_("Tuning")) as advance:
            tuning = tune(
                problem,
                chosen,
                ranges,
                box,
                seconds=seconds,
                cases=cases,
                jobs=jobs,
                on_progress=lambda share, trials, best: advance(share, _so_far(trials, best)),
            )
    findings, written = show.tuning_findings(tuning), []
    try:
        if write and tuning.improved:
            written = programs.save_files(
                files_with_values(program, submitted, chosen, tuning.best)
            )
    finally:  # what took minutes to find is shown even if it cannot be written
        data = show.tuning_data(tuning, bool(written))
        click.echo(json.dumps(data) if as_json else findings_text(findings))
    if written:
        programs.say_written(written)
    if tuning.improved and not as_json:
        same = [word for case in case_names for word in ("--case", case)]
        same += ["--language", language] if language else []
        click.echo(_next_step(tuning, bool(written), ["sokol", "compare", name, program, *same]))
    if report:
        programs.save_report(report, findings_page(findings, show.tuning_charts(tuning)))
    sys.exit(130 if tuning.interrupted else 0)


def _next_step(tuning: "Tuning", written: bool, compare: list[object]) -> str:
    from checker.cli.shell import command_line
    from checker.report.escape import visible

    other = tuning.original if written else tuning.best
    sets = [word for name, value in other.items() for word in ("--set", f"{name}={value}")]
    if written:
        words = _("To compare with the old values: {command}")
    else:
        words = _("To confirm it: {command}")
    return visible(words.format(command=command_line(*compare, *sets)))


def _so_far(trials: "Sequence[TriedValues]", best: "Values") -> str:
    from checker.tuning.parameters import values_text

    words = ngettext("{n} setting, best {values}", "{n} settings, best {values}", len(trials))
    return words.format(n=len(trials), values=values_text(best)) if trials else ""
