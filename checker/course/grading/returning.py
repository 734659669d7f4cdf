"""Writes the files that take a run's grades and pages back to Moodle or Canvas."""

import io
from collections import Counter
from collections.abc import Mapping, Sequence

from checker.course.grading.outputs import Outputs
from checker.course.grading.run import HandInGrade
from checker.course.rosters.roster import Person, Roster
from checker.course.rosters.table import Platform
from checker.course.rosters.upload import Upload, grades_upload, has_teams, write_feedback_zip
from checker.report.save import save


def write_uploads(
    roster: Roster, grades: Sequence[HandInGrade], out: Outputs, problem: str, column: str
) -> Upload:
    """A student whom two hand-ins fit gets no grade and no page, since one may be another's.

    A score typed for one of the two settles it.
    """
    settled = {grade.handin.person for grade in grades if grade.typed}
    grades = [grade for grade in grades if grade.typed or grade.handin.person not in settled]
    claims = Counter(grade.handin.person for grade in grades)
    own = {p: grade for grade in grades if (p := grade.handin.person) and claims[p] == 1}
    points = {person: grade.points for person, grade in own.items()}
    upload = grades_upload(roster, points, problem, column)
    save(out.upload, upload.data)
    if roster.platform is Platform.MOODLE and (readers := _readers(roster, own)):
        pages = (
            (name, number, (out.pages / page).read_bytes())
            for number, (name, page) in readers.items()
        )
        write_feedback_zip(packed := io.BytesIO(), pages, problem)
        save(out.pages_zip, packed.getvalue())
    return upload


def _readers(roster: Roster, own: Mapping[Person, HandInGrade]) -> dict[str, tuple[str, str]]:
    """A name and a page for each of Moodle's numbers. A team's is only on its hand-in's folder."""
    members = [grade for grade in own.values() if grade.handin.team_id]
    if members or has_teams(roster):
        scores = Counter(team for team, _points in {(g.handin.team_id, g.points) for g in members})
        # A score that was typed for one member is not the team's to see.
        shared = (g for g in members if not g.typed or scores[g.handin.team_id] == 1)
        return {grade.handin.team_id: (grade.handin.team, grade.page) for grade in shared}
    return {person.platform_id: (person.name, grade.page) for person, grade in own.items()}
