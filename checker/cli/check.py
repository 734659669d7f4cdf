"""`sokol check`."""

import sys
from functools import cache
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import click

from checker.cli import options
from checker.errors import InputError
from sokol_i18n import language

if TYPE_CHECKING:
    from checker.judge.hints.explain import Hints
    from checker.judge.result import Result
    from checker.package.model import Problem, Program
    from sandbox.pool import Sandbox


@click.command("check")
@options.problem_argument
@options.file_argument
@click.option("--samples", is_flag=True, help="Run only the samples.")
@click.option("--all", "run_all", is_flag=True, help="Go on after three time-outs.")
@click.option("--watch", is_flag=True, help="Judge again each time the file is saved.")
@click.option(
    "--report",
    metavar="OUT.html",
    type=click.Path(path_type=Path, readable=False),
    help="Also write a web page, with pictures of your output.",
)
@options.json_option
@options.jobs_option
@options.sandbox_option
def command(
    name: str,
    file: Path,
    samples: bool,
    run_all: bool,
    watch: bool,
    report: Path | None,
    as_json: bool,
    jobs: int | None,
    sandbox: str,
) -> None:
    """Judge a solution.

    PROBLEM is a name from `sokol list`, a folder or a zip. FILE is Python, Go, C or C++.
    """
    from checker.package.catalogue import locate
    from checker.submission.read import read_submission
    from checker.submission.source import language_for
    from sandbox.pool import default_jobs, open_sandbox

    path, program = locate(name), read_submission(file)
    language_for(program)
    if report:
        from checker.report.save import prepare

        prepare(report, ".html", ".htm")
    jobs, lang = jobs or default_jobs(), language()
    with open_sandbox(sandbox) as box:
        _warm(box, path, 1 if samples else jobs)
        # The containers start while these are imported and the package is read.
        from checker.package.read import read_problem

        problem = read_problem(path)
        if samples and not problem.samples:
            raise InputError(f"{problem.name} has no samples. Leave --samples out.")

        @cache
        def hints() -> "Hints":
            from checker.judge.hints.explain import Hints

            return Hints(problem)

        def check(program: "Program") -> "Result":
            result = _judge(problem, program, box, samples, run_all, jobs)
            if any(case.verdict in ("WA", "RTE", "TLE") for case in result.cases):
                result = hints().explain(result, program, box, use_secret_cases=True)
            _show(problem, result, as_json, name, file, lang)
            if report:
                _report(problem, program, result, box, lang, report)
            return result

        if not watch:
            sys.exit({"AC": 0, "JE": 3}.get(check(program).verdict, 1))
        from checker.cli.watching import saves

        for _ in saves(file):
            try:
                check(read_submission(file))
            except InputError as error:
                click.echo(f"Error: {error}", err=True)
            _warm(box, path, 1 if samples else jobs)


def _warm(box: "Sandbox", package: Path, jobs: int) -> None:
    """Start containers after only a glance at the package. A wrong guess costs only time."""
    jobs = len(list(islice(package.glob("data/**/*.in"), jobs))) or jobs
    if not any(package.glob("output_validator*")):
        box.warm(jobs)
    elif b"interactive" in (package / "problem.yaml").read_bytes():
        box.warm(jobs, pairs=True)
    else:
        box.warm(jobs + (jobs + 1) // 2)


def _judge(
    problem: "Problem", program: "Program", box: "Sandbox", samples: bool, run_all: bool, jobs: int
) -> "Result":
    from checker.cli.progress import progress
    from checker.judge.judge import judge

    cases = problem.samples if samples else problem.cases
    with progress("Judging", len(cases)) as advance:
        return judge(
            problem,
            program,
            box,
            cases=cases,
            jobs=jobs,
            give_up=not run_all,
            on_case=lambda case: advance(f"{case.name} {case.verdict}"),
        )


def _show(
    problem: "Problem", result: "Result", as_json: bool, name: str, file: Path, lang: str
) -> None:
    from checker.report.feedback import Audience, feedback
    from checker.report.text import feedback_text

    document = feedback(problem, result, Audience.AUTHOR)
    if as_json:
        click.echo(document.model_dump_json())
    else:
        click.echo(feedback_text(document, _advice(problem, result, name, file)))


def _report(
    problem: "Problem", program: "Program", result: "Result", box: "Sandbox", lang: str, out: Path
) -> None:
    from checker.judge.pictures import pictures
    from checker.report.feedback import Audience, feedback
    from checker.report.html import feedback_page, picture_views
    from checker.report.save import save

    drawn = pictures(problem, program, result.cases, box)
    document = feedback(problem, result, Audience.AUTHOR, pictures=picture_views(drawn))
    save(out, feedback_page(document, drawn).encode())
    click.echo(f"Wrote {click.format_filename(out)}", err=True)


def _advice(problem: "Problem", result: "Result", name: str, file: Path) -> str:
    failed = next((case for case in result.cases if case.verdict != "AC"), None)
    if not failed or failed.verdict not in ("WA", "RTE"):
        return ""
    import shlex
    from contextlib import suppress

    from checker.package.settings import read_settings

    target = shlex.join([name, str(file)])
    with suppress(InputError):  # a slip in sokol.yaml must not cost the student the verdict
        if failed.name.startswith("secret/") and read_settings(problem).stress:
            return f"For a small failing input: sokol stress {target}"
    return f"To see all that it printed: sokol run {target} --case {failed.name}"
