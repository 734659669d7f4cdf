"""A platform's people: their accounts, and the roles and groups that it has proved of them.

The roster proves a role. A launch proves less: Moodle's calls a non-editing teacher an Instructor,
and after "Switch role to Student" it calls an instructor a Learner. So a launch never lowers a
role, never makes an instructor, and makes a student an assistant only where there is no roster.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from checker.web.accounts.identity import Identity, Known, new_account, recognise
from checker.web.courses.changes import lock
from checker.web.courses.members import MemberState, enrol, forget_sources
from checker.web.lti.messages import PlatformPerson
from checker.web.lti.models import Account, Connection, Enrolment, PlatformGroup, is_moodle
from checker.web.lti.services import Services
from checker.web.models import Course, Membership, Role, Source, User

FEWEST_IN_A_RESET = 3


def admit(
    connection: Connection, people: Sequence[PlatformPerson], whole: bool = False
) -> dict[str, User]:
    """Their users, by the platform's id. If this is the `whole` roster, all others have left.

    Someone whose account takes more than a platform's word gets no user from here. They confirm
    it once, by signing in.
    """
    with transaction.atomic():
        archived = lock(connection.course_id).archived
        known = Account.objects.filter(platform=connection.platform_id).select_related("user")
        accounts = {a.subject: a for a in known.filter(subject__in=[p.subject for p in people])}
        if not archived:
            strangers = {p.subject: p for p in people if p.role and p.subject not in accounts}
            accounts |= _new_accounts(connection, list(strangers.values()))
            said = {accounts[p.subject]: p for p in people if p.subject in accounts}
            _state(connection.course, _note(connection, said, whole), said)
    return {subject: account.user for subject, account in accounts.items()}


def set_groups(connection: Connection, groups: Mapping[str, Sequence[str]]) -> None:
    """The names of people's groups in the platform's course, by the platform's id."""
    with transaction.atomic():
        lock(connection.course_id)
        theirs = connection.enrolments.filter(account__subject__in=groups)
        enrolments = list(theirs.select_related("account"))
        for enrolment in enrolments:
            enrolment.groups = list(groups[enrolment.account.subject])
        Enrolment.objects.bulk_update(enrolments, ["groups"], batch_size=500)
        _state(connection.course, [enrolment.account_id for enrolment in enrolments], {})


@transaction.atomic
def follow_the_platform(member: Membership) -> None:
    """Their role, groups and presence follow at once; their name and email, with the roster."""
    lock(member.course_id)
    forget_sources(member)
    member.course.connections.update(due=timezone.now())
    _state(member.course, member.user.platform_accounts.values_list("pk", flat=True), {})


def unproved_teachers(course: Course) -> QuerySet[Membership]:
    """Students here whom their launches call teachers. An instructor can give them a role."""
    teaching = Enrolment.objects.filter(connection__course=course, launched_as_teacher=True)
    students = course.students.filter(active=True, user__in=teaching.values("account__user"))
    return students.select_related("user")


def has_login_of(person: PlatformPerson, user: User) -> bool:
    """No instructor can change the login of an account that is in use, or in two courses."""
    return user.username in (_identity(person).best_login, person.email.lower())


def _new_accounts(connection: Connection, people: Sequence[PlatformPerson]) -> dict[str, Account]:
    """Nobody can be asked here, so a person in doubt gets an account of their own."""
    if not people:
        return {}
    unclaimed = connection.course.members.select_related("user").exclude(
        user__platform_accounts__platform=connection.platform_id
    )
    places = Membership.objects.filter(user__in=unclaimed.values("user"))
    staff = set(places.exclude(role=Role.STUDENT).values_list("user", flat=True))
    staff |= {member.user_id for member in unclaimed if member.user.is_staff}
    # This course's instructor writes its names, so they must not open what lies beyond it.
    beyond = staff | set(places.exclude(course=connection.course_id).values_list("user", flat=True))
    known = [
        Known.account(member.user, in_course=True)
        if member.user_id in beyond
        else Known.member(member)
        for member in unclaimed
    ]
    identities = [_identity(person) for person in people]
    logins = set(User.objects.values_list("username", flat=True))
    in_doubt = set(Account.objects.filter(unproved=True).values_list("user", flat=True))
    new = []
    for person, identity, match in zip(
        people, identities, recognise(identities, known), strict=True
    ):
        user = match.user or new_account(identity, logins, f"user{person.subject}")
        unproved = bool(match.user) and not has_login_of(person, user)
        if not (user.pk in staff or user.pk in in_doubt or (unproved and user.in_use)):
            platform, subject = connection.platform_id, person.subject
            new.append(Account(platform_id=platform, subject=subject, user=user, unproved=unproved))
    User.objects.bulk_create([each.user for each in new if not each.user.pk], batch_size=500)
    return {each.subject: each for each in Account.objects.bulk_create(new, batch_size=500)}


def _identity(person: PlatformPerson) -> Identity:
    return Identity(person.login, person.name, person.email[:254])


def _note(
    connection: Connection, said: Mapping[Account, PlatformPerson], whole: bool
) -> Iterable[int]:
    """Stores what is now proved. Returns the ids of the accounts that it is about."""
    stored = (
        connection.enrolments.all() if whole else connection.enrolments.filter(account__in=said)
    )
    before = dict(stored.values_list("account", "role"))
    same = Connection.objects.filter(pk=connection.pk)
    has_roster = same.exclude(members_url="").exists()
    now = dict.fromkeys(before, "")
    for account, person in said.items():
        old = before.get(account.pk, "")
        role = person.role if whole else _after_launch(old, person.role, has_roster)
        if has_roster and not whole and person.role != old:
            same.update(due=timezone.now())  # the roster will settle it
        if role or account.pk in before:
            now[account.pk] = role
    news = [
        Enrolment(connection=connection, account_id=pk, role=role)
        for pk, role in now.items()
        if role != before.get(pk)
    ]
    if news:
        Enrolment.objects.bulk_create(
            news,
            batch_size=500,
            update_conflicts=True,
            unique_fields=["connection", "account"],
            update_fields=["role"],
        )
        connection.columns.update(due=timezone.now())  # a newcomer may have grades already
    return now.keys()


def _after_launch(proved: str, claimed: str, has_roster: bool) -> str:
    believed = Role.STUDENT if claimed == Role.INSTRUCTOR else claimed
    return (proved or believed) if has_roster else _highest([proved, believed])


def _highest(roles: Iterable[str]) -> str:
    return max(filter(None, roles), key=Role.values.index, default="")


def _state(course: Course, accounts: Iterable[int], said: Mapping[Account, PlatformPerson]) -> None:
    """Someone in several of the platform's courses has the highest role and all the groups."""
    users = User.objects.filter(platform_accounts__in=list(accounts))
    there = Enrolment.objects.filter(connection__course=course, account__user__in=users)
    places = defaultdict(list)
    for enrolment in there.select_related("account__user").order_by("pk"):
        places[enrolment.account.user].append(enrolment)
    identities = {account.user_id: _identity(person) for account, person in said.items()}
    states = []
    for user, enrolments in places.items():
        role = _highest(each.role for each in enrolments)
        groups = [each.groups for each in enrolments if each.role and each.groups is not None]
        identity = identities.get(user.pk, Identity())
        states.append(
            MemberState(
                user,
                role=role or None,
                groups=[name for names in groups for name in names] if groups else None,
                active=bool(role),
                name=identity.name or None,
                email=identity.email or None,
            )
        )
    enrol(course, None, states, Source.PLATFORM)


def read_roster(connection: Connection, services: Services, same_term: bool = False) -> None:
    """Pauses the connection if most students have gone at once, unless it is the `same_term`.

    A reset keeps the course's id, and LTI has no word of it. To go on would enrol the new class in
    the old term, and give those who take the course again their old grades.
    """
    # An empty roster is the platform's fault: at least its instructor is in the course.
    if not (people := connection.members_url and services.roster()):
        return
    enrolled = connection.enrolments.filter(role=Role.STUDENT)
    students = set(enrolled.values_list("account__subject", flat=True))
    gone = len(students - {person.subject for person in people if person.role})
    paused = not same_term and gone >= FEWEST_IN_A_RESET and 2 * gone > len(students)
    if not paused:
        admit(connection, people, whole=True)
    connection.paused, connection.synced = paused, timezone.now()
    Connection.objects.filter(pk=connection.pk).update(paused=paused, synced=connection.synced)


def note_groups(connection: Connection, subject: str, keys: Collection[str]) -> None:
    """`keys` are all of this person's groups in the platform's course."""
    account = Account.objects.filter(platform=connection.platform_id, subject=subject)
    before = connection.groups.filter(accounts__in=account)
    if {group.key for group in before} == set(keys):
        return
    with transaction.atomic():
        lock(connection.course_id)
        own = account.get().groups
        own.remove(*before)
        for key in keys:
            first = {"name": _default_group_name(connection, key)}
            own.add(connection.groups.get_or_create(key=key, defaults=first)[0])
        _state_groups(connection, account)


def rename_groups(connection: Connection, names: Mapping[PlatformGroup, str]) -> None:
    """A name that the course already has puts the people into that group."""
    with transaction.atomic():
        ours = lock(connection.course_id).groups
        for group, typed in names.items():
            name = " ".join(typed.replace("\0", "").split())[:100]
            taken = {each.name.casefold() for each in ours.all()}
            is_default = group.name == _default_group_name(connection, group.key)
            inside = connection.course.students.filter(groups__name=group.name)
            has_others = inside.exclude(user__platform_accounts__groups=group).exists()
            if name and (is_default or not has_others) and name.casefold() not in taken:
                ours.filter(name=group.name).update(name=name)  # so that it keeps its deadlines
            group.name = name
            group.save()
        _state_groups(connection, Account.objects.filter(groups__connection=connection))


def _default_group_name(connection: Connection, key: str) -> str:
    return f"Moodle {key}"[:100] if is_moodle(connection.platform) else key


def _state_groups(connection: Connection, accounts: QuerySet[Account]) -> None:
    names: dict[str, list[str]] = {account.subject: [] for account in accounts}
    named = connection.groups.filter(accounts__in=accounts).exclude(name="")
    for subject, name in named.values_list("accounts__subject", "name"):
        names[subject].append(name)
    set_groups(connection, names)
