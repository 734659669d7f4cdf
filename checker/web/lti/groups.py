"""Puts people into the groups that their launches tell of."""

from collections.abc import Collection, Mapping

from django.db import transaction
from django.db.models import QuerySet

from checker.web.courses.changes import lock
from checker.web.lti.models import Account, Connection, PlatformGroup, is_moodle
from checker.web.lti.people import set_groups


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
            first = {"name": _first_name(connection, key)}
            own.add(connection.groups.get_or_create(key=key, defaults=first)[0])
        _apply(connection, account)


def rename_groups(connection: Connection, names: Mapping[PlatformGroup, str]) -> None:
    """A name that the course already has puts the people into that group."""
    with transaction.atomic():
        ours = lock(connection.course_id).groups
        for group, typed in names.items():
            name = " ".join(typed.replace("\0", "").split())[:100]
            taken = {each.name.casefold() for each in ours.all()}
            is_first = group.name == _first_name(connection, group.key)
            if name and is_first and name.casefold() not in taken:
                ours.filter(name=group.name).update(name=name)  # so that it keeps its deadlines
            group.name = name
            group.save()
        _apply(connection, Account.objects.filter(groups__connection=connection))


def _first_name(connection: Connection, key: str) -> str:
    return f"Moodle {key}"[:100] if is_moodle(connection.platform) else key


def _apply(connection: Connection, accounts: QuerySet[Account]) -> None:
    names: dict[str, list[str]] = {account.subject: [] for account in accounts}
    named = connection.groups.filter(accounts__in=accounts).exclude(name="")
    for subject, name in named.values_list("accounts__subject", "name"):
        names[subject].append(name)
    set_groups(connection, names)
