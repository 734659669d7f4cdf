"""Enrols the people whom an instructor lists in a file or a form, and asks when in doubt."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from django.core.exceptions import ValidationError
from django.db import transaction

from checker.course.rosters.roster import read_roster
from checker.errors import InputError
from checker.web.accounts.identity import Identity, Known, agreement, new_account, recognise
from checker.web.accounts.links import accounts_in_care_of, taught_by
from checker.web.courses.changes import lock
from checker.web.courses.members import MemberState, enrol
from checker.web.models import Membership, Role, Source, User
from sokol_i18n import _

SOMEONE_ELSE = "new"  # an answer to a question; the others are ids of accounts

Answers = Mapping[str, str]  # by Question.field


@dataclass(frozen=True)
class Question:
    """Is this person the owner of one of these accounts?"""

    place: int  # in the instructor's list
    person: Identity
    accounts: Sequence[Known]

    @property
    def field(self) -> str:
        return f"who-{self.place}"

    @property
    def is_likely(self) -> bool:
        """Nothing speaks against it, so the page suggests "the same person"."""
        return len(self.accounts) == 1 and False not in agreement(self.person, self.accounts[0])


class InDoubtError(Exception):
    """Nothing has changed. Call again with the answers."""

    def __init__(self, questions: Sequence[Question]) -> None:
        self.questions = questions


@dataclass(frozen=True)
class Row:
    person: Identity
    groups: Sequence[str]


@dataclass(frozen=True)
class RosterImport:
    added: int
    updated: int
    left_alone: list[str]  # the logins of staff, and of those who left
    other_logins: dict[str, str]  # for those whose login was taken


def rows_of(data: bytes) -> list[Row]:
    rows, logins = [], set()
    for listed in read_roster(data, need_logins=True).people:
        login = User.normalize_username(listed.login)
        person = Identity(login, listed.name, listed.email, listed.student_id)
        try:
            account = User(username=person.best_login, name=person.name, email=person.email)
            account.clean_fields(exclude=["password"])
        except ValidationError as error:
            message = _("Row {row} ({login}): {cause}")
            cause, login = " ".join(error.messages), person.best_login[:60]
            raise InputError(message.format(row=listed.row, login=login, cause=cause)) from None
        if person.best_login in logins:
            raise InputError(_("Two rows of the roster have the same login."))
        logins.add(person.best_login)
        rows.append(Row(person, listed.groups))
    return rows


@transaction.atomic
def import_roster(by: Membership, rows: Sequence[Row], answers: Answers) -> RosterImport:
    """Add who is new and refresh who is known. Nobody is removed, and no role changes."""
    lock(by.course_id)
    members = {member.user_id: member for member in by.course.members.all()}
    users = _accounts(by, [row.person for row in rows], answers, Source.FILE)
    states, left_alone, other_logins = [], [], {}
    for row, user in zip(rows, users, strict=True):
        member = members.get(user.pk)
        if member and (member.role != Role.STUDENT or not member.active):
            left_alone.append(user.username)
            continue
        state, login = _described(user, row), row.person.best_login
        if not member and user.username != login:
            state, other_logins[login] = replace(state, roster_login=login), user.username
        states.append(state)
    changed = change_members(by, states, Source.FILE)
    added = sum(state.user.pk not in members for state in states)
    return RosterImport(added, len(changed & members.keys()), left_alone, other_logins)


@transaction.atomic
def add_member(by: Membership, row: Row, role: str, answers: Answers) -> User:
    lock(by.course_id)
    [user] = _accounts(by, [row.person], answers, Source.HAND)
    state = replace(_described(user, row), role=role, active=True)
    change_members(by, [state], Source.HAND)
    return user


@transaction.atomic
def change_members(by: Membership, states: Sequence[MemberState], source: Source) -> set[int]:
    """As `enrol`. An account that is in this instructor's care takes the new name and email too.

    Platforms recognise it by that email, so it keeps the old one if others teach its owner.
    """
    in_care = set(accounts_in_care_of(by.user).values_list("pk", flat=True))
    elsewhere = set(Membership.objects.exclude(course=by.course_id).values_list("user", flat=True))
    beyond = Membership.objects.exclude(course__in=taught_by(by.user_id))
    taught_by_others = set(beyond.values_list("user", flat=True)) - {by.user_id}
    logins = set(User.objects.values_list("username", flat=True))
    listed = {member.login: member.user_id for member in by.course.members.select_related("user")}
    for state in (state for state in states if state.user.pk in in_care):
        user, news = state.user, {"name": state.name}
        if user.pk not in taught_by_others:
            news["email"] = state.email
        if not (user.in_use or user.pk in elsewhere) and state.roster_login not in logins:
            news["username"] = state.roster_login  # in place of an email that stood in for it
        news = {key: new for key, new in news.items() if new not in (None, getattr(user, key))}
        if state.active and not user.is_active:  # release 0.1.0 closed accounts
            User.objects.filter(pk=user.pk).update(is_active=True)
        if news:
            User.objects.filter(pk=user.pk).update(**news)
    states = [  # a course lists a login once
        state
        if listed.get(state.roster_login or "", state.user.pk) == state.user.pk
        else replace(state, roster_login=None)
        for state in states
    ]
    return enrol(by.course, by.user, states, source)


def _described(user: User, row: Row) -> MemberState:
    """An empty cell states nothing."""
    return MemberState(
        user,
        groups=row.groups or None,
        name=row.person.name or None,
        email=row.person.email or None,
        roster_login=row.person.login or None,
    )


def _accounts(
    by: Membership, people: Sequence[Identity], answers: Answers, source: Source
) -> list[User]:
    """Each person's, made if they have none. Raises InDoubtError while a question has no answer."""
    members = [Known.member(member) for member in by.course.members.select_related("user")]
    taught = by.user.memberships.filter(role=Role.INSTRUCTOR, active=True).values("course")
    familiar = set(Membership.objects.filter(course__in=taught).values_list("user", flat=True))
    outsiders = [
        # Who types a bare login means that account, and sees whose it is on the next page.
        Known.account(
            user, in_course=False, login_suffices=source == Source.HAND or user.pk in familiar
        )
        for user in User.objects.exclude(memberships__course=by.course_id)
    ]
    logins = {known.user.username for known in (*members, *outsiders)}
    users, questions, chosen = [], [], set()
    matches = recognise(people, [*members, *outsiders], by_names_too=True)
    for place, (person, match) in enumerate(zip(people, matches, strict=True)):
        question = Question(place, person, [k for k in match.doubts if k.user not in chosen])
        answer = answers.get(question.field)
        user = match.user or next(
            (k.user for k in question.accounts if str(k.user.pk) == answer), None
        )
        if user:
            chosen.add(user)
        elif question.accounts and answer != SOMEONE_ELSE:
            questions.append(question)
        else:
            user = new_account(person, logins)
        users += [user] if user else []
    if questions:
        raise InDoubtError(questions)
    User.objects.bulk_create([user for user in users if not user.pk], batch_size=500)
    return users
