"""`sokol grade`."""

import math
import sys
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

import click

from checker.author.generate import can_make_private, make_private_set, new_salt
from checker.cli.progress import progress
from checker.course.exports.handins import read_handins
from checker.course.exports.matching import with_roster
from checker.course.grading.outputs import Outputs
from checker.course.grading.private_sets import KeptSet, choose_set
from checker.course.grading.returning import write_uploads
from checker.course.grading.run import grade_class
from checker.course.grading.summary import grades_csv, summarise, summary_page, summary_text
from checker.course.grading.typed import has_remarks, typed_scores
from checker.course.outcome import Judging
from checker.course.rosters.roster import Roster, read_roster
from checker.course.rosters.upload import Upload, grades_upload, takes_grades
from checker.course.similarity.groups import starter_programs
from checker.errors import InputError
from checker.hints.explain import Hints
from checker.judge.judge import with_time_limit
from checker.judge.result import Verdict
from checker.package.catalogue import locate
from checker.package.libraries import library_list, narrowed
from checker.package.model import Problem, Program
from checker.package.published import has_published_cases, read_salt
from checker.package.read import read_problem
from checker.report.escape import visible
from checker.report.feedback import Audience
from checker.report.save import prepare, save
from checker.report.words import unprotected_note
from checker.submission.read import read_path
from checker.submission.tree import Kind, on_disk
from sandbox.pool import open_sandbox
from sokol_i18n import _


def main(
    name: str,
    source: Path,
    csv: Path,
    partial: bool,
    roster_file: Path | None,
    column: str,
    wanted: str,
    libraries: str | None,
    starter: tuple[Path, ...],
    public_cases: bool,
    salt: str,
    semicolons: bool,
    reveal: bool,
    fresh: bool,
    jobs: int | None,
    sandbox: str,
) -> None:
    if public_cases and salt:
        raise click.UsageError(_("Give --public-cases or --salt, not both."))
    package, out = read_problem(locate(name)), Outputs(csv)
    if package.handout:
        message = _("{name} is a handout, with no secret cases. Name the whole package.")
        raise InputError(message.format(name=name))
    allowed = None if libraries is None else _libraries(package, libraries)
    roster = _read_roster(roster_file, out, package.name, column) if roster_file else None
    record = out.read_record(package.name)
    before = out.read_csv()
    typed = typed_scores(before, record.rows, out)
    handed_out = [Program(path.name, read_path(path).files) for path in starter]
    starters = [*starter_programs(package), *handed_out]
    handins = read_handins(source, package.name, [*out.paths, *starter, roster_file or csv])
    if roster:
        handins = with_roster(handins, roster)

    kept = None if public_cases else set_for(package, record.salt, salt, reveal)
    record = record.model_copy(update={"salt": kept.salt if kept else record.salt})
    out.write_record(record)
    problem = private_problem(package, kept, sandbox, jobs) if kept else package
    with open_sandbox(sandbox) as box, progress(_("Grading"), len(handins)) as advance:
        out.clear()
        problem = with_time_limit(narrowed(problem, allowed), box)
        judging = Judging(
            problem,
            box,
            Hints(problem, patience_s=math.inf),
            every_case=partial,
            audience=Audience.STAFF if reveal else Audience.STUDENT,
            wanted=wanted,
            starters=[file for each in starters for file in each.files.values()],
        )
        grades = grade_class(
            judging,
            handins,
            typed,
            out,
            jobs=jobs or box.capacity.jobs(problem.limits.memory_mib),
            fresh=fresh,
            on_grade=lambda grade: advance(f"{grade.handin.student} {grade.verdict}"),
        )
        summary = summarise(problem, grades, starters, box)
    if out.read_csv() != before:
        message = _("{path} was saved while the class was graded. Run this again to take it in.")
        raise InputError(message.format(path=csv))
    rows = tuple(grade.row for grade in grades)
    copy = out.keep_copy(before) if has_remarks(before, record.text, out) else None
    worksheet = roster if roster and takes_grades(roster) else None
    outdated = None if worksheet else out.retire_upload()
    save(out.csv, data := grades_csv(summary, semicolons))
    written = {"finished": True, "rows": rows, "text": data.decode()}
    out.write_record(record.model_copy(update=written))
    save(out.summary, summary_page(summary, out).encode())
    upload = write_uploads(worksheet, grades, out, package.name, column) if worksheet else None
    click.echo(f"{summary_text(summary)}\n\n{_written(out, upload)}")
    if copy:
        words = _("Only scores are read back from {path}. The rest of your edits are in {copy}.")
        click.echo(f"\n{visible(words.format(path=csv, copy=copy))}")
    if outdated:
        words = _(
            "{path} held earlier grades, so it was renamed {copy}. For a new one, give --roster "
            "the file from Moodle or Canvas."
        )
        click.echo(f"\n{visible(words.format(path=out.upload, copy=outdated))}")
    if box.name == "none":
        click.echo(f"\n{unprotected_note()}")
    if kept:
        click.echo(f"\n{sharing_advice(package, kept)}")
    failed = any(grade.verdict == Verdict.JE and not grade.typed for grade in grades)
    sys.exit(Verdict.JE.exit_status if failed else 0)


def _libraries(package: Problem, names: str) -> tuple[str, ...]:
    try:
        wanted = library_list(names)
    except ValueError as error:
        raise InputError(f"--libraries: {error}") from None
    own = package.libraries
    if more := [name for name in wanted if own is not None and name not in own]:
        message = _("{problem} does not allow {names}, and --libraries can only narrow its list.")
        raise InputError(message.format(problem=package.name, names=", ".join(more)))
    return wanted


def _read_roster(path: Path, out: Outputs, problem: str, column: str) -> Roster:
    """Whatever is wrong with it is found now, and not after the class has been judged."""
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


def _written(out: Outputs, upload: Upload | None) -> str:
    files = {_("Grades:"): str(out.csv), _("Summary:"): str(out.summary)}
    files[_("Feedback:")] = ", ".join(str(p) for p in (out.pages, out.pages_zip) if p.exists())
    if upload:
        words = _("{path} (the column “{column}”, out of {most})")
        files[_("To upload:")] = words.format(
            path=out.upload, column=upload.column, most=upload.out_of
        )
    width = max(map(len, files))
    lines = [f"{label:{width}} {text}" for label, text in files.items()]
    if upload and upload.advice:
        lines += ["", upload.advice]
    return visible("\n".join(lines))


def set_for(problem: Problem, own_salt: str, asked_salt: str, reveal: bool) -> KeptSet | None:
    """The private set for a CSV that has `own_salt`; None to grade on the package as it is."""
    any_salt = asked_salt or own_salt
    if salt := read_salt(problem.root):  # it is a private set itself
        if reveal:
            KeptSet(problem.name, salt).keep(shown=True)
        if {own_salt, asked_salt} <= {"", salt}:
            return None
    if not any_salt and not has_published_cases(problem):
        return None
    if not (any_salt or problem.settings_fault or can_make_private(problem)):
        warning = _(
            "The secret cases of {problem} are published, and this copy has no generator to make "
            "others. A table of their answers would get full marks."
        )
        click.echo(warning.format(problem=problem.name), err=True)
        return None
    kept = choose_set(problem.name, own_salt, asked_salt) or KeptSet(problem.name, new_salt())
    if kept.was_shown and not reveal:
        click.echo(_("Note that --reveal has shown these cases to students."), err=True)
    kept.keep(shown=reveal)
    return kept


def private_problem(problem: Problem, kept: KeptSet, sandbox: str, jobs: int | None) -> Problem:
    """Makes the set's cases if this machine does not have them yet."""
    folder = kept.package(problem)
    if not folder.exists():
        words = _("The secret cases of {problem} are published, so private ones are being made.")
        click.echo(words.format(problem=problem.name), err=True)
        _make(problem, kept.salt, folder, sandbox, jobs)
    return read_problem(folder)


def sharing_advice(problem: Problem, kept: KeptSet) -> str:
    return _(
        "Graded on private cases, kept in {folder}\n"
        "A colleague gets the same ones with --salt {salt}. Keep both from students."
    ).format(folder=click.format_filename(kept.package(problem)), salt=kept.salt)


def _make(problem: Problem, salt: str, folder: Path, sandbox: str, jobs: int | None) -> None:
    with open_sandbox(sandbox, reuse=True) as box, ExitStack() as stack:
        bars: list[Callable[[str], None]] = []

        def advance(_done: int, total: int, case: str) -> None:
            if not bars:  # the total is known only now
                bars.append(stack.enter_context(progress(_("Making cases"), total)))
            bars[0](case)

        make_private_set(problem.root, box, folder, salt=salt, jobs=jobs, on_progress=advance)
