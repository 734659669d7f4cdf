"""Who a person is: whether a row of a roster, a form or a platform means someone we know.

A login, an email and a name each agree, differ or are missing. An account is recognised only where
they leave no doubt. A doubt is put to the instructor, or else the person gets an account of their
own: two people in one account would each see the other's work.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import count

from django.contrib.auth.hashers import make_password

from checker.course.rosters.directory import words_of
from checker.web.models import Membership, User

MOST_ACCOUNTS = 2  # that one person may have, as from a roster file and from a platform


@dataclass(frozen=True)
class Identity:
    """How somebody is described. Any field may be empty."""

    login: str = ""
    name: str = ""
    email: str = ""
    student_id: str = ""

    @property
    def best_login(self) -> str:
        return User.normalize_username(self.login or self.email or self.student_id)


@dataclass(frozen=True)
class Known:
    """An account that a description may mean."""

    user: User
    login: str
    name: str
    email: str
    in_course: bool
    login_suffices: bool = False  # for an outsider, when nothing else can be compared

    @classmethod
    def member(cls, member: Membership) -> "Known":
        return cls(member.user, member.login, member.name, member.email, in_course=True)

    @classmethod
    def account(cls, user: User, *, in_course: bool, login_suffices: bool = False) -> "Known":
        return cls(user, user.username, user.name, user.email, in_course, login_suffices)


@dataclass(frozen=True)
class Match:
    user: User | None = None  # certainly theirs
    doubts: Sequence[Known] = ()  # otherwise, those that may be


class Likeness(Enum):
    SAME = auto()
    DOUBT = auto()


def recognise(
    people: Sequence[Identity], known: Sequence[Known], *, by_names_too: bool = False
) -> list[Match]:
    """A match for each person. No account is certain for two of them.

    `by_names_too` is for an instructor's list: on a platform, people can choose their own names.
    """
    people = _without_shared_emails(people, known)
    index = defaultdict(list)
    for each in sorted(known, key=lambda each: not each.in_course):
        logins = (each.login, each.user.username)
        for key in _keys(logins, each.email, each.name, by_names_too and each.in_course):
            index[key].append(each)
    compared = []
    for person in people:
        keys = _keys(
            (person.best_login, person.student_id), person.email, person.name, by_names_too
        )
        near = dict.fromkeys(each for key in keys for each in index[key])
        compared.append([(each, alike) for each in near if (alike := _likeness(person, each))])
    owners: dict[int, User] = {}  # by the person's place in the list
    taken = set()
    # Those with the same login choose first.
    for by_login in (True, False):
        for place, person in enumerate(people):
            same = [
                each.user
                for each, likeness in compared[place]
                if likeness is Likeness.SAME and each.user not in taken
                if not by_login or _same_login(person, each)
            ]
            if place not in owners and same and (by_login or len(same) == 1):
                owners[place] = same[0]
                taken.add(same[0])
    return [
        Match(owners[place])
        if place in owners
        else Match(doubts=[each for each, _how in alike if each.user not in taken])
        for place, alike in enumerate(compared)
    ]


def agreement(person: Identity, known: Known) -> tuple[bool | None, bool | None]:
    """Whether the emails agree, and whether the names do. None where one of the two is missing."""
    email = person.email.lower() == known.email.lower() if person.email and known.email else None
    name = _names_agree(person.name, known.name) if person.name and known.name else None
    return email, name


def new_account(person: Identity, logins: set[str], if_no_login: str = "") -> User:
    """Unsaved, with no password, and with a login that is not among `logins`, which it joins."""
    stem = re.sub(r"[^\w.@+'-]", "_", person.best_login or if_no_login.lower())[:140]
    login = stem
    if login in logins:
        login = next(free for n in count(2) if (free := f"{stem}-{n}") not in logins)
    logins.add(login)
    return User(username=login, name=person.name, email=person.email, password=make_password(None))


def _without_shared_emails(people: Sequence[Identity], known: Sequence[Known]) -> list[Identity]:
    """An address that several have, such as the dean's office's, tells nothing."""
    listed = Counter(person.email.lower() for person in people)
    stored = Counter(each.email.lower() for each in known)
    return [
        replace(person, email="")
        if person.login
        and (listed[person.email.lower()] > 1 or stored[person.email.lower()] > MOST_ACCOUNTS)
        else person
        for person in people
    ]


def _keys(logins: Iterable[str], email: str, name: str, by_names_too: bool) -> list[str]:
    """What to look someone up by, the most telling first."""
    keys = [*logins, email]
    if by_names_too:
        keys += [email.partition("@")[0], " ".join(sorted(words_of(name)))]
    return list(dict.fromkeys(key.lower() for key in keys if key))


def _likeness(person: Identity, known: Known) -> Likeness | None:
    """None for two people, who at most have one name."""
    email, name = agreement(person, known)
    if _same_login(person, known):
        if known.in_course:  # one fact at a time may be corrected
            sure = not (email is False and name is False)
        elif email is None:
            sure = known.login_suffices if name is None else name
        else:
            sure = email
        return Likeness.SAME if sure else Likeness.DOUBT
    # An email stands in for a login that a roster did not give.
    logins_differ = bool(person.login) and known.login != known.email.lower()
    if email:
        differences = logins_differ + (name is False)
        sure = differences <= (1 if known.in_course else 0)
        return Likeness.SAME if sure else Likeness.DOUBT
    if not known.in_course or email is False or logins_differ:
        return None
    mailbox_is_login = person.best_login.partition("@")[0] == known.login.partition("@")[0]
    return Likeness.SAME if mailbox_is_login and name else Likeness.DOUBT


def _same_login(person: Identity, known: Known) -> bool:
    theirs = (person.best_login, person.student_id.lower())
    return known.login in theirs or known.user.username in theirs


def _names_agree(one: str, other: str) -> bool:
    """In any order of words, with initials, and with or without a patronymic."""
    short, long = sorted((words_of(name.replace(".", " ")) for name in (one, other)), key=len)
    if not set(short) & set(long):
        return False
    for word in sorted(short, key=len, reverse=True):
        fitting = word if word in long else next((w for w in long if _initial(word, w)), None)
        if fitting is None:
            return False
        long.remove(fitting)
    return True


def _initial(one: str, other: str) -> bool:
    return one == other[0] or other == one[0]
