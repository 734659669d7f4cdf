"""Listing the members of a course, and changing their roles and groups."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from django.db.models import QuerySet

from checker.errors import InputError
from checker.web.grades.changes import changing_grades
from checker.web.models import Change, Course, Group, Membership, Role, User
from sokol_i18n import _

# Russian's letters, with Kazakh's in their places among them.
ALPHABET = "аәбвгғдеёжзийкқлмнңоөпрстуұүфхһцчшщъыіьэюя"
_PLACES = {ord(letter): 0xE000 + place for place, letter in enumerate(ALPHABET)}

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


@dataclass(frozen=True)
class MemberState:
    """Someone's place in a course. None keeps what they have; for a newcomer, it is the usual."""

    user: User
    role: str | None = None
    groups: Sequence[str] | None = None
    active: bool | None = None


def enrol(course: Course, actor: User | None, places: Sequence[MemberState]) -> set[int]:
    """Add or change members, and record it. Returns the ids of the users for whom anything changed.

    `actor` is None for the server's operator and for a learning platform.
    """
    users = [place.user.pk for place in places]
    with changing_grades(course, actor, Change.Kind.GROUPS, students=users):
        known = {m.user_id: m for m in listed(course.members.filter(user__in=users))}
        changes, newcomers, regrouped = [], [], {}
        for place in places:
            member = known.get(place.user.pk)
            if member is None:
                member = known[place.user.pk] = Membership(course=course, user=place.user, role="")
                member.group_names = []
                newcomers.append(member)
            news = _take_place(member, place)
            if member.pk and news.keys() - {Change.Kind.GROUPS}:
                member.save()
            if Change.Kind.GROUPS in news:
                regrouped[place.user.pk] = member
            changes += [
                Change(course=course, actor=actor, kind=kind, person=place.user, **values)
                for kind, values in news.items()
            ]
        Membership.objects.bulk_create(newcomers, batch_size=500)
        _store_groups(course, list(regrouped.values()))
        Change.objects.bulk_create(changes, batch_size=500)
        _keep_an_instructor(course, changes)
    return {change.person_id for change in changes if change.person_id}


def _take_place(member: Membership, place: MemberState) -> Mapping[str, dict[str, object]]:
    """Changes the member in memory, and says what differs."""

    def state() -> dict[str, object]:
        return {
            Change.Kind.ROLE: member.role,
            Change.Kind.GROUPS: ", ".join(member.group_names),
            Change.Kind.ACTIVE: member.active,
        }

    before = state()
    member.role = place.role or member.role or Role.STUDENT
    if place.groups is not None:
        member.group_names = sorted({name[:100] for name in place.groups})
    if place.active is not None:
        member.active = place.active
    return {k: {"before": before[k], "after": v} for k, v in state().items() if v != before[k]}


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


def _keep_an_instructor(course: Course, changes: Iterable[Change]) -> None:
    instructors = course.members.filter(role=Role.INSTRUCTOR)
    lost_one = instructors.exists() or any(change.before == Role.INSTRUCTOR for change in changes)
    if lost_one and not instructors.filter(active=True).exists():
        raise InputError(_("A course needs an instructor. Make someone else one first."))
