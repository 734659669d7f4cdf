"""Gives a platform's people their accounts here, and their places in the course."""

import re
import secrets
from collections.abc import Sequence

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone

from checker.web.courses.changes import lock
from checker.web.courses.members import MemberState, enrol
from checker.web.lti.messages import PlatformPerson
from checker.web.lti.models import Account, Connection, Enrolment
from checker.web.models import Membership, Role, User


def admit(
    connection: Connection, people: Sequence[PlatformPerson], whole: bool = False
) -> dict[str, User]:
    """Their users, by the platform's id. If this is the `whole` roster, all others have left.

    Someone who has the login or email of one of the staff gets no user from here, since a
    platform's word is not enough for that. They confirm it once, by signing in.
    """
    with transaction.atomic():
        course = lock(connection.course_id)
        if course.archived:
            subjects = [person.subject for person in people]
            known = Account.objects.filter(platform=connection.platform_id, subject__in=subjects)
            return {account.subject: account.user for account in known.select_related("user")}
        accounts = _accounts(connection, people)
        roles = {accounts[p.subject].pk: p.role for p in people if p.subject in accounts}
        before = dict(connection.enrolments.values_list("account", "role"))
        roles = (dict.fromkeys(before, "") if whole else {}) | roles
        changed = {pk: role for pk, role in roles.items() if role != before.get(pk, "")}
        if changed:
            _change_roles(connection, changed, before)
    return {
        person.subject: accounts[person.subject].user
        for person in people
        if person.subject in accounts
    }


def _accounts(connection: Connection, people: Sequence[PlatformPerson]) -> dict[str, Account]:
    known = Account.objects.filter(platform=connection.platform_id).select_related("user")
    accounts = {a.subject: a for a in known.filter(subject__in=[p.subject for p in people])}
    strangers = {p.subject: p for p in people if p.role and p.subject not in accounts}
    if not strangers:
        return accounts
    members = User.objects.filter(memberships__course=connection.course_id)
    unclaimed = list(members.exclude(platform_accounts__platform=connection.platform_id))
    by_name = {name: user for user in unclaimed for name in (user.email.lower(), user.username)}
    elsewhere = Membership.objects.filter(user__in=unclaimed).exclude(role=Role.STUDENT)
    staff = {*elsewhere.values_list("user", flat=True), *(u.pk for u in unclaimed if u.is_staff)}
    logins, claimed = set(User.objects.values_list("username", flat=True)), set()
    new: list[Account] = []
    for person in strangers.values():
        names = filter(None, (person.login.lower(), person.email.lower()))
        user = next((by_name[name] for name in names if name in by_name), None)
        if user and user.pk in staff:
            continue
        if user is None or user.pk in claimed:
            user = _new_user(person, logins)
        claimed.add(user.pk)
        new.append(Account(platform_id=connection.platform_id, subject=person.subject, user=user))
    User.objects.bulk_create([each.user for each in new if not each.user.pk], batch_size=500)
    return accounts | {each.subject: each for each in Account.objects.bulk_create(new, 500)}


def _new_user(person: PlatformPerson, logins: set[str]) -> User:
    """With no password, and the platform's login if that is free. The login joins `logins`."""
    wanted = User.normalize_username(person.login or person.email or f"user{person.subject}")
    login = stem = re.sub(r"[^\w.@+'-]", "_", wanted)[:140]
    while login in logins:
        login = f"{stem}-{secrets.token_hex(2)}"
    logins.add(login)
    email = person.email[:254]
    return User(username=login, name=person.name, email=email, password=make_password(None))


def _change_roles(connection: Connection, roles: dict[int, str], before: dict[int, str]) -> None:
    Enrolment.objects.bulk_create(
        [Enrolment(connection=connection, account_id=pk, role=role) for pk, role in roles.items()],
        batch_size=500,
        update_conflicts=True,
        unique_fields=["connection", "account"],
        update_fields=["role"],
    )
    course = connection.course
    there = Enrolment.objects.filter(connection__course=course).exclude(role="")
    staying = set(there.values_list("account__user", flat=True))
    staff = dict(course.members.exclude(role=Role.STUDENT).values_list("user", "role"))
    instructors = {user for user, role in staff.items() if role == Role.INSTRUCTOR}
    places = []
    for account in Account.objects.filter(pk__in=roles).select_related("user"):
        role, user = roles[account.pk], account.user
        if role != Role.INSTRUCTOR and instructors == {user.pk}:
            continue  # a course keeps its last instructor
        if role:
            # Moodle calls a non-editing teacher a learner, so staff keep the role given here.
            keeps = user.pk in staff and account.pk not in before
            places.append(MemberState(user, None if keeps else role, active=True))
        elif user.pk not in staying:
            places.append(MemberState(user, active=False))
        if role != Role.INSTRUCTOR and account.pk in before:
            instructors.discard(user.pk)
    enrol(course, None, places)
    connection.columns.update(due=timezone.now())  # a newcomer may have grades already
