"""Holds the hand-ins against a roster, since no export mentions who handed in nothing."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from checker.course.exports.handins import HandIn, Trouble
from checker.course.rosters.directory import Directory, plain, words_of
from checker.course.rosters.roster import Person, Roster
from checker.course.rosters.table import Platform
from checker.errors import InputError
from checker.report.escape import visible
from checker.submission.submitted import listed
from sokol_i18n import _

# In any language, Moodle's status goes on with how late it was: "Submitted - 2 hours 5 mins late".
# The date of an extension has a year in it.
_LATE_BY = re.compile(r"[^\d]+? - (?!-)(?:(?! - )\D)*\d{1,3} \w(?:(?! - |\d{4}).)*( - .*)?")


def with_roster(handins: Sequence[HandIn], roster: Roster) -> list[HandIn]:
    """With one for each member of a team, and a MISSING one for each student who has none.

    No hand-in is dropped. Raises InputError if the roster is another class's.
    """
    directory = Directory(roster)
    rows: list[HandIn] = []
    by_name: list[HandIn] = []
    for handin in handins:
        if person := _by_id(handin, roster, directory):
            rows.append(_as_person(handin, person, roster))
        elif members := _team(handin, roster, directory):
            rows += [_as_member(handin, member, roster) for member in members]
        else:
            by_name.append(handin)
    taken = {row.person for row in rows}
    claims = Counter(plain(handin.student) for handin in by_name)
    perhaps: set[Person] = set()
    doubts: dict[Person, str] = {}  # why it is not sure that they handed in nothing
    for handin in by_name:
        named = directory.named(handin.student) or directory.mentioned(handin.student)
        free = [person for person in named if person not in taken] or named
        if len(free) == 1:
            rows.append(_as_person(handin, free[0], roster))
        elif free:
            rows.append(handin.noting(_("Several students in the roster have this name.")))
        else:
            rows.append(handin.noting(_("This name is not in the roster.")))
            note = _("The hand-in {name} matches nobody in the roster, and may be this student's.")
            owners = _possible_owners(handin, roster, directory)
            doubts |= dict.fromkeys(owners, note.format(name=handin.student))
        if len(free) > claims[plain(handin.student)]:
            perhaps.update(free)
        else:
            taken.update(free)
    if taken <= {None} and not perhaps:
        message = _(
            "The roster matches none of the hand-ins: it has {listed}, and they are {found}."
        )
        names = [person.name or person.best_login for person in roster.people]
        found = [handin.student for handin in handins]
        raise InputError(message.format(listed=listed(names), found=listed(found)))
    note = _("There are fewer hand-ins with this name than students. See whose they are.")
    doubts |= dict.fromkeys(perhaps, note)
    rows = [replace(row, late=True) if _is_late(row.person, roster) else row for row in rows]
    counts = Counter(row.person for row in rows)
    twice = _("Another hand-in is this student's too. The one with a typed score counts.")
    rows = [row.noting(twice) if row.person and counts[row.person] > 1 else row for row in rows]
    rows += [_missing(p, roster, doubts.get(p, "")) for p in roster.people if p not in taken]
    return sorted(rows, key=lambda handin: (handin.student.casefold(), handin.id))


def _possible_owners(handin: HandIn, roster: Roster, directory: Directory) -> list[Person]:
    """Of a hand-in that matches nobody."""
    if handin.platform and handin.platform is roster.platform:  # its number would have matched
        return []
    # A folder may be a whole group's, with a file for each student.
    paths = [handin.student, *(handin.submitted.files if handin.submitted else ())]
    is_classroom = roster.platform is Platform.CLASSROOM
    unlinked = [person for person in roster.people if is_classroom and not person.login]
    return directory.resembling(" ".join(paths)) + unlinked


def _is_late(person: Person | None, roster: Roster) -> bool:
    """By Moodle's worksheet, where the status stands somewhere before the grade."""
    if not person or roster.platform is not Platform.MOODLE:
        return False
    columns, cells = roster.table.columns, roster.table.rows[person.row]
    cells = [cells[columns["status"]]] if "status" in columns else cells[: columns.get("grade")]
    return any(_LATE_BY.fullmatch(" ".join(cell.split())) for cell in cells)


def _by_id(handin: HandIn, roster: Roster, directory: Directory) -> Person | None:
    if handin.platform not in (Platform.MOODLE, Platform.CANVAS):
        return directory.find(login=handin.id, email=handin.email)
    person = directory.by_platform_id.get(handin.id)
    if not person or (handin.platform is roster.platform is Platform.CANVAS):
        return person
    if person in directory.named(handin.student):
        return person
    # A team's number, or an ID of the instructor's own, can equal someone's Moodle number.
    if roster.platform is not Platform.MOODLE or directory.team(handin.student):
        return None
    is_blind = not person.name
    return (
        person if is_blind or set(words_of(person.name)) & set(words_of(handin.student)) else None
    )


def _team(handin: HandIn, roster: Roster, directory: Directory) -> list[Person]:
    """Moodle and GitHub Classroom name a team's hand-in after the team."""
    has_teams = handin.platform is Platform.MOODLE or roster.platform is Platform.CLASSROOM
    return (
        directory.team(handin.student) if has_teams and not directory.named(handin.student) else []
    )


def _as_person(handin: HandIn, person: Person, roster: Roster) -> HandIn:
    """Canvas runs a name together, as kimoleg, and a repository is named after a login."""
    handin, name = replace(handin, person=person), visible(person.name) or handin.student
    if roster.platform is Platform.CLASSROOM and not handin.id:
        return replace(handin, student=name, id=visible(person.login))
    team = handin.student.removesuffix(f"-{name}")
    if handin.platform is Platform.MOODLE and team != handin.student:
        # Older Moodles write TEAM-NAME for each member.
        return replace(handin, student=name, team=team, team_id=handin.id)
    if handin.platform is Platform.CANVAS or handin.student == handin.id:
        return replace(handin, student=name)
    return handin


def _as_member(handin: HandIn, member: Person, roster: Roster) -> HandIn:
    note = _("It was handed in by the team {name}.").format(name=handin.student)
    name, own_id = _name_and_id(member, roster)
    handin = replace(handin, team=handin.student, team_id=handin.id)
    return replace(handin, student=name, id=own_id, person=member).noting(note)


def _missing(person: Person, roster: Roster, doubt: str) -> HandIn:
    name, own_id = _name_and_id(person, roster)
    handin = HandIn(name, own_id, trouble=Trouble.MISSING, person=person, in_doubt=bool(doubt))
    return handin.noting(doubt or _("Nothing was handed in."))


def _name_and_id(person: Person, roster: Roster) -> tuple[str, str]:
    name = person.name or person.best_login or roster.table.cell(person.row, "platform")
    if roster.platform is Platform.CLASSROOM:
        return visible(name), visible(person.login)
    return visible(name), person.platform_id or visible(person.best_login)
