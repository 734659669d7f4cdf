"""The one owner of a course's members: their names, roles and groups, and who said so.

Forms, roster files and learning platforms all state facts to `enrol`. It keeps the source of each,
and a platform never overwrites a fact that was stated in Sokol.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from checker.errors import InputError
from checker.web.courses.changes import lock, refuse_if_archived
from checker.web.grades.changes import changing_grades
from checker.web.models import Change, Course, Group, Membership, Role, Source, User
from sokol_i18n import _

# Russian's letters, with Kazakh's in their places among them.
ALPHABET = "аәбвгғдеёжзийкқлмнңоөпрстуұүфхһцчшщъыіьэюя"
_PLACES = {ord(letter): 0xE000 + place for place, letter in enumerate(ALPHABET)}
_LATIN_LOOK_ALIKES = str.maketrans("АВЕКМНОРСТУХІ", "ABEKMHOPCTYXI")

# Each is a field of MemberState, a key of Membership.sources and a Change.Kind.
FACTS = ("role", "groups", "active", "name", "email", "roster_login")

InGroup = Membership.groups.through


def alphabetical(name: str) -> str:
    return name.casefold().translate(_PLACES)


def listed(members: QuerySet[Membership]) -> list[Membership]:
    """In the order of their names, with their accounts and groups, in two queries."""
    names = defaultdict(list)
    pairs = InGroup.objects.filter(membership__in=members).order_by("group__name")
    for member_id, name in pairs.values_list("membership_id", "group__name"):
        names[member_id].append(name)
    found = list(members.select_related("user"))
    for member in found:
        member.group_names = names[member.pk]
    return sorted(found, key=lambda member: (alphabetical(str(member)), member.user.username))


class GroupNames:
    """Names that differ only in case, in dashes or in look-alike letters mean one group."""

    def __init__(self, course: Course) -> None:
        self.existing = list(course.groups.values_list("name", flat=True))
        self._exact = set(self.existing)  # a stored course may have two spellings as two groups
        self._by_look = {self._look(name): name for name in self.existing}

    def spelled(self, names: Iterable[str]) -> list[str]:
        """As the course spells them. The first spelling of a new group becomes its name."""
        return sorted({self._spelling(" ".join(name.split())[:100]) for name in names} - {""})

    def _spelling(self, name: str) -> str:
        return name if name in self._exact else self._by_look.setdefault(self._look(name), name)

    @staticmethod
    def _look(name: str) -> str:
        capitals = unicodedata.normalize("NFKC", name).upper().translate(_LATIN_LOOK_ALIKES)
        return re.sub(r"[\s_\-\u2010-\u2015\u2212]+", "-", capitals)


@dataclass(frozen=True)
class MemberState:
    """What one source states about a person. None states nothing.

    A newcomer starts as a student with the name and email of their account.
    """

    user: User
    role: str | None = None
    groups: Sequence[str] | None = None
    active: bool | None = None
    name: str | None = None
    email: str | None = None
    roster_login: str | None = None


def enrol(
    course: Course, actor: User | None, states: Sequence[MemberState], source: Source = Source.HAND
) -> set[int]:
    """Add or change members, and record it. Returns the ids of the users for whom anything changed.

    `actor` is None for the server's operator and for a learning platform.
    """
    with transaction.atomic():
        refuse_if_archived(lock(course.pk))
        users = [state.user.pk for state in states]
        members = {m.user_id: m for m in listed(course.members.filter(user__in=users))}
        states = [_heeded(state, members.get(state.user.pk), source) for state in states]
        states = _keeping_an_instructor(course, states, source)
        groups, touched, changes = GroupNames(course), [], []
        for state in states:
            member = members.get(state.user.pk) or _newcomer(course, state)
            before, sources_before = facts_of(member), dict(member.sources)
            _apply(member, state, source, groups)
            news = {fact: now for fact, now in facts_of(member).items() if now != before[fact]}
            if news or member.sources != sources_before:
                touched.append(member)
            changes += [
                Change(
                    course=course,
                    actor=actor,
                    kind=fact,
                    person=state.user,
                    before=before[fact],
                    after=now,
                )
                for fact, now in news.items()
            ]
        changed = {change.person_id for change in changes if change.person_id}
        if touched:
            regrouped = {c.person_id for c in changes if c.kind == Change.Kind.GROUPS}
            with changing_grades(course, actor, Change.Kind.GROUPS, students=changed):
                _store(touched)
                _store_groups(course, [m for m in touched if m.user_id in regrouped])
                Change.objects.bulk_create(changes, batch_size=500)
            _limit_passwords(course, actor, changes)
    return changed


def _limit_passwords(course: Course, actor: User | None, changes: Sequence[Change]) -> None:
    """Whoever made a link may have chosen the password, which must give them nothing more.

    So it opens no new place or role in a course that they do not teach. When they stop teaching,
    it goes on only for students with no other way in, who would have missed a stolen password.
    """
    ranks = ["", *Role.values]
    roles = [change for change in changes if change.kind == Change.Kind.ROLE]
    raised = [c.person_id for c in roles if ranks.index(str(c.after)) > ranks.index(str(c.before))]
    gone = [c.person_id for c in roles if c.before == Role.INSTRUCTOR]
    gone += [c.person_id for c in changes if c.kind == Change.Kind.ACTIVE and not c.after]
    launches = Q(user__platform_accounts__enrolments__connection__course=course)
    instructors = course.members.filter(role=Role.INSTRUCTOR, active=True, needs_link=False)
    exposed = (
        course.members.filter(
            Q(user__in=raised) | Q(user__link_maker__in=gone) & (~Q(role=Role.STUDENT) | launches),
            user__link_maker__isnull=False,
        )
        .exclude(user__link_maker__in=instructors.values("user"))
        .exclude(user=actor)
    )
    if not instructors.exclude(pk__in=exposed).exists():  # somebody must be left to make links
        exposed = exposed.exclude(role=Role.INSTRUCTOR)
    exposed.update(needs_link=True)


def forget_sources(member: Membership) -> None:
    """Of what was stated in Sokol, so that a platform may overwrite it."""
    from_platform = {fact: by for fact, by in member.sources.items() if by == Source.PLATFORM}
    Membership.objects.filter(pk=member.pk).update(sources=from_platform)


def facts_of(member: Membership) -> dict[str, Any]:
    """As the record of changes holds them."""
    return {
        "role": member.role,
        "groups": ", ".join(sorted(member.group_names)),
        "active": member.active,
        "name": member.name,
        "email": member.email,
        "roster_login": member.login,
    }


def _heeded(state: MemberState, member: Membership | None, source: Source) -> MemberState:
    """Without what a platform says against a fact that was stated in Sokol."""
    if member is None or source != Source.PLATFORM:
        return state
    ours = (fact for fact, by in member.sources.items() if by != Source.PLATFORM)
    unsaid: dict[str, Any] = dict.fromkeys(ours)
    return replace(state, **unsaid)


def _keeping_an_instructor(
    course: Course, states: Sequence[MemberState], source: Source
) -> Sequence[MemberState]:
    """Removing the last one is refused. A platform would not hear a refusal, so it is ignored."""
    instructors = course.members.filter(role=Role.INSTRUCTOR, active=True)
    before = set(instructors.values_list("user", flat=True))
    lost = {s.user.pk for s in states if s.active is False or s.role not in (None, Role.INSTRUCTOR)}
    gained = any(s.role == Role.INSTRUCTOR and s.active for s in states)
    if not before or before - lost or gained:
        return states
    if source != Source.PLATFORM:
        raise InputError(_("A course needs an instructor. Make someone else one first."))
    return [replace(s, role=None, active=None) if s.user.pk in before else s for s in states]


def _newcomer(course: Course, state: MemberState) -> Membership:
    member = Membership(
        course=course,
        user=state.user,
        role="",
        name=state.name or state.user.name,
        email=state.email or state.user.email,
        roster_login=state.roster_login or "",
    )
    member.group_names = []
    return member


def _apply(member: Membership, state: MemberState, source: Source, groups: GroupNames) -> None:
    member.role = member.role or Role.STUDENT
    for fact in FACTS:
        if (value := getattr(state, fact)) is None:
            continue
        member.sources[fact] = source
        if fact == "groups":
            member.group_names = groups.spelled(value)
        else:
            setattr(member, fact, value)


def _store(members: Sequence[Membership]) -> None:
    known, new = [m for m in members if m.pk], [m for m in members if not m.pk]
    columns = ["sources", *(fact for fact in FACTS if fact != "groups")]
    for member in known:
        member.save(update_fields=columns)
    Membership.objects.bulk_create(new, batch_size=500)


def _store_groups(course: Course, members: Sequence[Membership]) -> None:
    if not members:
        return
    names = {name for member in members for name in member.group_names}
    Group.objects.bulk_create((Group(course=course, name=n) for n in names), ignore_conflicts=True)
    groups = dict(course.groups.values_list("name", "pk"))
    InGroup.objects.filter(membership__in=members).delete()
    InGroup.objects.bulk_create(
        InGroup(membership_id=member.pk, group_id=groups[name])
        for member in members
        for name in member.group_names
    )
    course.groups.filter(members=None, deadlines=None).delete()
