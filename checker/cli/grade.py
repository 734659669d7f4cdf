"""`sokol grade`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from checker.cli import options
from checker.errors import InputError
from sokol_i18n import language

if TYPE_CHECKING:
    from checker.package.model import Problem, Program

PATH = click.Path(path_type=Path, readable=False)


@click.command("grade")
@options.problem_argument
@click.argument("source", metavar="DIR_OR_ZIP", type=PATH)
@click.option(
    "--csv",
    metavar="OUT",
    type=PATH,
    default="grades.csv",
    show_default=True,
    help="The grades. The summary and the feedback pages go beside it.",
)
@click.option("--partial", is_flag=True, help="Give points for the share of secret cases passed.")
@click.option("--roster", type=PATH, help="A class list, so that who handed in nothing has a row.")
@click.option("--file", "wanted", metavar="GLOB", help="Which of a student's files to judge.")
@click.option("--starter", type=PATH, multiple=True, help="More code that you handed out.")
@click.option("--semicolons", is_flag=True, help="For an Excel that writes decimal commas.")
@click.option("--reveal", is_flag=True, help="Show secret cases on the feedback pages.")
@click.option("--fresh", is_flag=True, help="Judge again what an earlier run has judged.")
@options.jobs_option
@options.sandbox_option
def command(
    name: str,
    source: Path,
    csv: Path,
    partial: bool,
    roster: Path | None,
    wanted: str | None,
    starter: tuple[Path, ...],
    semicolons: bool,
    reveal: bool,
    fresh: bool,
    jobs: int | None,
    sandbox: str,
) -> None:
    """Grade a class's hand-ins.

    DIR_OR_ZIP is an export from Moodle, Canvas or GitHub Classroom, or has a file or a folder
    named after each student. After an interruption, run the same command again.
    """
    from checker.cli.progress import progress
    from checker.course.grades import Outputs, grade_class
    from checker.course.handins import read_handins
    from checker.course.judging import Rules
    from checker.course.roster import with_roster
    from checker.course.summary import grades_csv, summarise, summary_page, summary_text
    from checker.judge.judge import with_time_limit
    from checker.package.catalogue import locate
    from checker.package.read import read_problem
    from checker.report.save import prepare, save
    from sandbox.pool import default_jobs, open_sandbox

    problem, out = read_problem(locate(name)), Outputs(csv)
    if problem.handout:
        raise InputError(f"{name} is a handout, with no secret cases. Name the whole package.")
    if roster and roster.resolve() == csv.resolve():
        raise InputError(f"The grades would replace the roster, {csv}. Give --csv another name.")
    starters = _starters(problem, starter)
    given = [text for program in starters for text in program.files.values()]
    prepare(csv, ".csv")
    ignored = [*out.paths, *starter, *filter(None, [roster])]
    handins = read_handins(source, problem, given, wanted or "", ignored)
    if roster:
        handins = with_roster(handins, roster)
    prepare(out.pages / "page.html", ".html")
    with open_sandbox(sandbox) as box, progress("Grading", len(handins)) as advance:
        grades = grade_class(
            with_time_limit(problem, box),
            handins,
            box,
            Rules(partial, language(), reveal),
            out,
            jobs=jobs or default_jobs(),
            fresh=fresh,
            on_grade=lambda grade: advance(f"{grade.handin.student} {grade.verdict}"),
        )
        summary = summarise(problem, grades, starters, box)
    save(out.csv, grades_csv(summary, semicolons))
    save(out.summary, summary_page(summary, out).encode())
    click.echo(summary_text(summary, out))
    sys.exit(3 if any(grade.verdict == "JE" for grade in grades) else 0)


def _starters(problem: "Problem", own: tuple[Path, ...]) -> list["Program"]:
    from checker.course.similarity.published import starter_programs
    from checker.submission.read import read_submission

    return [*starter_programs(problem), *map(read_submission, own)]
