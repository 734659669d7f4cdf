"""Enrols the students of a class list, and makes accounts for those who have none."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.db import transaction

from checker.course.rosters.directory import words_of
from checker.course.rosters.roster import Person, read_roster
from checker.errors import InputError
from checker.web.accounts.links import protected_accounts
from checker.web.courses.members import MemberState, enrol
from checker.web.models import Membership, Role, User
from sokol_i18n import _


@dataclass(frozen=True)
class RosterImport:
    added: int
    updated: int
    left_alone: list[str]  # the logins of staff, and of those who left


def import_roster(by: Membership, data: bytes) -> RosterImport:
    """Add who is new and refresh who is known. Nobody is removed, and no password changes."""
    people = read_roster(data, need_logins=True).people
    drafts = [_account(person) for person in people]
    with transaction.atomic():
        members = {member.user_id: member for member in by.course.members.all()}
        protected = protected_accounts(by.user)
        places, new, edited, left_alone = [], [], set(), []
        for person, draft, user in zip(
            people, drafts, _known(people, drafts, members), strict=True
        ):
            member = members.get(user.pk) if user else None
            if user and member and (member.role != Role.STUDENT or not member.active):
                left_alone.append(user.username)
                continue
            if user is None:
                new.append(user := draft)
            elif user.pk not in protected and _refresh(user, draft, person):
                edited.add(user.pk)
            places.append(MemberState(user, groups=person.groups or None))
        User.objects.bulk_create(new, batch_size=500)
        changed = enrol(by.course, by.user, places) | edited
    added = sum(place.user.pk not in members for place in places)
    return RosterImport(added, len(changed & members.keys()), left_alone)


def _account(person: Person) -> User:
    login = User.normalize_username(person.best_login)
    user = User(username=login, name=person.name, email=person.email, password=make_password(None))
    try:
        user.clean_fields()
    except ValidationError as error:
        message = _("Row {row} ({login}): {cause}")
        cause = " ".join(error.messages)
        raise InputError(message.format(row=person.row, login=login[:60], cause=cause)) from None
    return user


def _known(
    people: Sequence[Person], drafts: Sequence[User], members: dict[int, Membership]
) -> Iterator[User | None]:
    """Each person's account, also if an earlier roster knew them by email and this one by login."""
    by_login = {user.username: user for user in User.objects.all()}
    named_here = {draft.username for draft in drafts}
    if len(named_here) < len(drafts):
        raise InputError(_("Two rows of the roster have the same login."))
    others = defaultdict(list)
    for user in by_login.values():
        if user.username not in named_here:
            for key in _keys(user, user.pk in members):
                others[key].append(user)
    taken = set()
    for person, draft in zip(people, drafts, strict=True):
        found = by_login.get(draft.username)
        for key in () if found else (person.student_id.lower(), *_keys(draft, True)):
            fitting = [user for user in others[key] if user not in taken and _may_be(user, person)]
            if len(fitting) == 1:
                taken.add(found := fitting[0])
                break
        yield found


def _keys(user: User, in_course: bool) -> list[str]:
    """The most telling first. Only an email is enough to recognise someone outside the course."""
    email, name = user.email.lower(), " ".join(sorted(words_of(user.name)))
    keys = [email, user.username, email.partition("@")[0], name] if in_course else [email]
    return list(dict.fromkeys(filter(None, keys)))


def _may_be(user: User, person: Person) -> bool:
    """Two different emails, or two different logins, mean two people, whatever their names."""
    emails_differ = user.email and person.email and user.email.lower() != person.email.lower()
    has_own_login = user.username not in (user.email.lower(), person.student_id.lower())
    return not (emails_differ or (has_own_login and (person.login or not person.email)))


def _refresh(user: User, draft: User, person: Person) -> bool:
    """A real login replaces an email that stood in for it, unless its owner is already using it."""
    news = {"name": draft.name, "email": draft.email}
    if person.login and not (user.has_usable_password() or user.last_login):
        news["username"] = draft.username
    news = {
        field: value for field, value in news.items() if value and getattr(user, field) != value
    }
    if news:
        User.objects.filter(pk=user.pk).update(**news)
    return bool(news)
