"""Makes accounts from the rows of a class list."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.db import transaction

from checker.course.class_list import class_rows, full_name
from checker.errors import InputError
from checker.web import limits
from checker.web.models import User


@dataclass(frozen=True)
class Entry:
    username: str
    name: str
    email: str
    group: str


@dataclass(frozen=True)
class Enrolment:
    added: int
    updated: int
    left_alone: list[str]  # instructors and closed accounts


def read_roster(data: bytes) -> list[Entry]:
    entries: dict[str, Entry] = {}
    for number, cells in class_rows(data):
        entry = _entry(cells, number)
        if entries.setdefault(entry.username, entry) != entry:
            raise InputError(f"Row {number} gives the login {entry.username} to a second person.")
        if len(entries) > limits.ROSTER_ROWS:
            raise InputError(f"A roster has at most {limits.ROSTER_ROWS} students. Split it.")
    if not entries:
        raise InputError("The roster has a header but no students under it.")
    return list(entries.values())


def _entry(cells: dict[str, str], number: int) -> Entry:
    login = cells.get("login") or cells.get("email") or cells.get("id")
    if not login:
        raise InputError(f"Row {number} has no login, email or ID. Fill one in, or delete the row.")
    if re.fullmatch(r"\d[.,]\d+E\+\d+", login):
        raise InputError(f"Row {number}: Excel has rounded the ID to {login}. Format it as text.")
    name = full_name(cells)
    entry = Entry(
        User.normalize_username(login), name, cells.get("email", ""), cells.get("group", "")
    )
    if "\0" in name + entry.group:
        raise InputError(f"Row {number} holds a NUL character. Save the roster as “CSV UTF-8”.")
    try:
        User(**vars(entry)).clean_fields(exclude=["password"])
    except ValidationError as error:
        raise InputError(f"Row {number} ({login[:60]}): {' '.join(error.messages)}") from None
    return entry


@transaction.atomic
def enrol(entries: Sequence[Entry]) -> Enrolment:
    """Add who is new and refresh who is known. Nobody is removed, and no password changes."""
    known = {user.username: user for user in User.objects.all()}
    new, changed, left_alone = [], [], []
    for entry in entries:
        user = known.get(entry.username)
        if user is None:
            new.append(User(**vars(entry), password=make_password(None)))
        elif user.is_staff or not user.is_active:
            left_alone.append(user.username)
        elif news := {k: v for k, v in vars(entry).items() if v and getattr(user, k) != v}:
            vars(user).update(news)
            changed.append(user)
    User.objects.bulk_create(new)
    User.objects.bulk_update(changed, ["name", "email", "group"], batch_size=200)
    return Enrolment(len(new), len(changed), left_alone)
