"""`sokol compare`."""

import sys
from pathlib import Path

import click

from checker.cli import options
from sokol_i18n import _


@click.command("compare")
@options.problem_argument
@click.argument(
    "paths",
    metavar="PROGRAM...",
    nargs=-1,
    required=True,
    type=click.Path(path_type=Path, readable=False),
)
@click.option(
    "--runs",
    type=click.IntRange(1, 1000),
    metavar="N",
    help=_("How many seeds to use at most.  [default: 20; 10 for one program; fewer if slow]"),
)
@options.cases_option
@click.option(
    "--set",
    "settings",
    metavar="NAME=VALUE",
    multiple=True,
    help=_("Also run a copy of the first program, with this number changed. May be repeated."),
)
@options.experiment_options
def command(
    name: str,
    paths: tuple[Path, ...],
    runs: int | None,
    case_names: tuple[str, ...],
    settings: tuple[str, ...],
    language_name: str | None,
    report: Path | None,
    as_json: bool,
    jobs: int | None,
    sandbox: str,
) -> None:
    """Tell a real gain from luck.

    Runs each PROGRAM on the same cases with the same seeds, and stops once it is clear which is
    better. Of one program it shows how much the score varies.
    """
    from checker.cli import programs
    from checker.package.catalogue import locate
    from checker.submission.read import read_path
    from sandbox.pool import default_jobs

    package, submitted = locate(name), [read_path(path) for path in paths]
    language, jobs = programs.language_code(language_name), jobs or default_jobs()
    programs.prepare_report(report)
    with programs.open_scored(package, sandbox, jobs) as (problem, box):
        import json
        from dataclasses import replace

        from checker.cli.progress import countdown
        from checker.report import comparison as show
        from checker.report.findings import findings_page, findings_text
        from checker.tuning.compare import compare

        cases = programs.chosen_cases(problem, case_names)
        entrants = [
            replace(programs.chosen_program(problem, files, box, language), name=label)
            for files, label in zip(submitted, _labels(paths), strict=True)
        ]
        if settings:
            changed = programs.with_settings(entrants[0], settings)
            entrants.append(replace(changed, name=" ".join([changed.name, *settings])))
        with countdown(_("Comparing"), at_most=len(entrants) > 1) as advance:
            comparison = compare(
                problem,
                entrants,
                box,
                cases=cases,
                runs=runs,
                jobs=jobs,
                on_progress=lambda done, most: advance(done / most, f"{done}/{most}"),
            )
    findings = show.comparison_findings(comparison)
    click.echo(json.dumps(show.comparison_data(comparison)) if as_json else findings_text(findings))
    if report:
        programs.save_report(report, findings_page(findings, show.comparison_charts(comparison)))
    sys.exit(130 if comparison.interrupted else 0)


def _labels(paths: tuple[Path, ...]) -> list[str]:
    """Each file's name; its path where another has the same name."""
    names = [path.name or path.resolve().name for path in paths]
    return [
        click.format_filename(name if names.count(name) == 1 else path)
        for name, path in zip(names, paths, strict=True)
    ]
