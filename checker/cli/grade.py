"""`sokol grade`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from checker.cli import options
from checker.errors import InputError
from sokol_i18n import _

if TYPE_CHECKING:
    from checker.course.grading.outputs import Outputs
    from checker.course.rosters.roster import Roster
    from checker.course.rosters.upload import Upload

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
    help=_("The grades. The summary and the feedback pages go beside it."),
)
@click.option(
    "--partial", is_flag=True, help=_("Give points for the share of secret cases passed.")
)
@click.option(
    "--roster",
    "roster_file",
    type=PATH,
    help=_("A class list. Moodle's worksheet or Canvas's gradebook comes back filled in."),
)
@click.option("--column", metavar="NAME", default="", help=_("Which Canvas assignment to fill in."))
@click.option(
    "--file", "wanted", metavar="GLOB", default="", help=_("Which of a student's files to judge.")
)
@click.option("--starter", type=PATH, multiple=True, help=_("More code that you handed out."))
@click.option("--public-cases", is_flag=True, help=_("Grade on the published secret cases."))
@click.option("--salt", default="", help=_("Grade on the private cases that a colleague uses."))
@click.option("--semicolons", is_flag=True, help=_("For an Excel that writes decimal commas."))
@click.option("--reveal", is_flag=True, help=_("Show secret cases on the feedback pages."))
@click.option("--fresh", is_flag=True, help=_("Judge again what an earlier run has judged."))
@options.jobs_option
@options.typed_sandbox_option
def command(
    name: str,
    source: Path,
    csv: Path,
    partial: bool,
    roster_file: Path | None,
    column: str,
    wanted: str,
    starter: tuple[Path, ...],
    public_cases: bool,
    salt: str,
    semicolons: bool,
    reveal: bool,
    fresh: bool,
    jobs: int | None,
    sandbox: str,
) -> None:
    """Grade a class's hand-ins.

    DIR_OR_ZIP is an export from Moodle, Canvas, Blackboard, Gradescope, GitHub Classroom or
    Sokol's server, or has a file or a folder named after each student. After an interruption,
    run the same command again.
    """
    from checker.cli.private_cases import private_problem, set_for, sharing_advice
    from checker.cli.progress import progress
    from checker.course.exports.handins import read_handins
    from checker.course.exports.matching import with_roster
    from checker.course.grading.judging import Rules
    from checker.course.grading.outputs import Outputs, Record
    from checker.course.grading.returning import write_uploads
    from checker.course.grading.run import grade_class
    from checker.course.grading.summary import grades_csv, summarise, summary_page, summary_text
    from checker.course.rosters.upload import takes_grades
    from checker.course.similarity.published import starter_programs
    from checker.judge.judge import with_time_limit
    from checker.judge.result import Verdict
    from checker.package.catalogue import locate
    from checker.package.model import Program
    from checker.package.read import read_problem
    from checker.report.save import save
    from checker.report.words import unprotected_note
    from checker.submission.read import read_path
    from sandbox.pool import default_jobs, open_sandbox

    if public_cases and salt:
        raise click.UsageError(_("Give --public-cases or --salt, not both."))
    package, out, jobs = read_problem(locate(name)), Outputs(csv), jobs or default_jobs()
    if package.handout:
        message = _("{name} is a handout, with no secret cases. Name the whole package.")
        raise InputError(message.format(name=name))
    roster = _read_roster(roster_file, out, package.name, column) if roster_file else None
    record = out.read_record(package.name)
    handed_out = [Program(path.name, read_path(path).files) for path in starter]
    starters = [*starter_programs(package), *handed_out]
    rules = Rules(partial, reveal, wanted, [f for each in starters for f in each.files.values()])
    handins = read_handins(source, package.name, [*out.paths, *starter, roster_file or csv])
    if roster:
        handins = with_roster(handins, roster)

    kept = None if public_cases else set_for(package, record.salt, salt, reveal)
    salt = kept.salt if kept else record.salt
    out.write_record(Record(problem=package.name, salt=salt, finished=record.finished))
    problem = private_problem(package, kept, sandbox, jobs) if kept else package
    with open_sandbox(sandbox) as box, progress(_("Grading"), len(handins)) as advance:
        out.clear()
        problem = with_time_limit(problem, box)
        grades = grade_class(
            problem,
            handins,
            box,
            rules,
            out,
            jobs=jobs,
            fresh=fresh,
            on_grade=lambda grade: advance(f"{grade.handin.student} {grade.verdict}"),
        )
        summary = summarise(problem, grades, starters, box)
    save(out.csv, grades_csv(summary, semicolons))
    out.write_record(Record(problem=package.name, salt=salt, finished=True))
    save(out.summary, summary_page(summary, out).encode())
    upload = None
    if roster and takes_grades(roster):
        upload = write_uploads(roster, grades, out, package.name, column)
    click.echo(f"{summary_text(summary)}\n\n{_written(out, upload)}")
    if box.name == "none":
        click.echo(f"\n{unprotected_note()}")
    if kept:
        click.echo(f"\n{sharing_advice(package, kept)}")
    failed = any(grade.verdict == Verdict.JE for grade in grades)
    sys.exit(Verdict.JE.exit_status if failed else 0)


def _read_roster(path: Path, out: "Outputs", problem: str, column: str) -> "Roster":
    """Whatever is wrong with it is found now, and not after the class has been judged."""
    from checker.course.rosters.roster import read_roster
    from checker.course.rosters.upload import grades_upload, takes_grades
    from checker.report.save import prepare
    from checker.submission.tree import Kind, on_disk

    if path.resolve() in (out.csv.resolve(), out.upload.resolve()):
        message = _("The grades would replace the roster, {path}. Give --csv another name.")
        raise InputError(message.format(path=path))
    if (file := on_disk(path)).kind is not Kind.FILE:
        raise InputError(_("The roster {path} is not a file.").format(path=path))
    try:
        roster = read_roster(file.read())
        if takes_grades(roster) or column:
            grades_upload(roster, {}, problem, column)
            prepare(out.upload, ".csv")
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return roster


def _written(out: "Outputs", upload: "Upload | None") -> str:
    from checker.report.escape import visible

    files = {_("Grades:"): str(out.csv), _("Summary:"): str(out.summary)}
    files[_("Feedback:")] = ", ".join(str(p) for p in (out.pages, out.pages_zip) if p.exists())
    if upload:
        words = _("{path} (the column “{column}”, out of {most})")
        files[_("To upload:")] = words.format(
            path=out.upload, column=upload.column, most=upload.out_of
        )
    width = max(map(len, files))
    return visible("\n".join(f"{label:{width}} {text}" for label, text in files.items()))
