"""Looks people up in a roster by whatever a hand-in or an account is called."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from itertools import permutations

from checker.course.rosters.roster import Person, Roster
from checker.course.rosters.table import Platform


class Directory:
    def __init__(self, roster: Roster) -> None:
        self.by_platform_id = {p.platform_id: p for p in roster.people if p.platform_id}
        self._by_login: defaultdict[str, list[Person]] = defaultdict(list)
        self._by_name: defaultdict[str, list[Person]] = defaultdict(list)
        self._by_word: defaultdict[str, list[Person]] = defaultdict(list)
        self._by_team: defaultdict[str, list[Person]] = defaultdict(list)
        grade = roster.table.columns.get("grade", 0) if roster.platform is Platform.MOODLE else 0
        for person in roster.people:
            logins = (person.login, person.email, person.email.partition("@")[0], person.student_id)
            # In Moodle's worksheet the team is one of the two cells before the grade.
            teams = roster.table.rows[person.row][max(2, grade - 2) : grade]
            _add_to(self._by_login, map(plain, logins), person)
            _add_to(self._by_name, _spellings(person.name), person)
            _add_to(self._by_word, words_of(person.name), person)
            _add_to(self._by_team, map(plain, (*person.groups, *teams)), person)

    def find(self, *, login: str = "", email: str = "", name: str = "") -> Person | None:
        """The one person whom the first telling one of these fits; None if there is a doubt."""
        alike = {key.casefold(): self._by_login.get(plain(key), []) for key in (login, email)}
        exact = [
            [p for p in people if key in (p.login.casefold(), p.email.casefold())]
            for key, people in alike.items()
        ]
        for found in (*exact, *alike.values()):
            if len(found) == 1:
                return found[0]
        named = self._by_name.get(plain(name), [])
        # A namesake with another email is someone else.
        is_other = len(named) == 1 and email and named[0].email
        return named[0] if len(named) == 1 and not is_other else None

    def named(self, name: str) -> list[Person]:
        """All whom this could mean: a login, or a name with its words in any order."""
        key = plain(name)
        return list(dict.fromkeys(self._by_login.get(key, []) + self._by_name.get(key, [])))

    def mentioned(self, name: str) -> list[Person]:
        """All who have each word of this in their name, as for a file named after a surname."""
        words = [word for word in words_of(name) if len(word) > 2] or words_of(name)
        # Beside a longer word, two letters are initials. Written as Li or Zh, they begin a name.
        short = re.findall(r"(?<![^\s,_])[^\W\d_]{2}(?![^\s,_])", name)
        starts = {plain(word) for word in short if word.istitle()}
        found = self._by_word.get(words[0], []) if words and len(words[0]) > 1 else []
        return [
            person
            for person in found
            if set(words) <= set(own := words_of(person.name)) and starts <= {w[:2] for w in own}
        ]

    def resembling(self, name: str) -> list[Person]:
        """All who have any word of this as a name or a login, as in ivanov-lab1."""
        words = map(plain, re.findall(r"[^\W\d_]+", name) + re.findall(r"[^\W_]+", name))
        return [
            person
            for word in words
            if len(word) > 1
            for person in self._by_word.get(word, []) + self.named(word)
        ]

    def team(self, name: str) -> list[Person]:
        return self._by_team.get(plain(name), [])


def plain(name: str) -> str:
    """Without case, accents, spaces or signs."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", name)).casefold()


def words_of(name: str) -> list[str]:
    return list(filter(None, map(plain, re.split(r"[\s,_]+", name))))


def _spellings(name: str) -> list[str]:
    words = words_of(name)
    orders = [words, *(permutations(words) if len(words) <= 4 else ())]
    if len(words) == 3:  # without the patronymic or the middle name
        orders += permutations(words, 2)
    return [*map("".join, orders), plain("".join(reversed(name.split(","))))]


def _add_to(index: dict[str, list[Person]], keys: Iterable[str], person: Person) -> None:
    for key in set(keys) - {""}:
        index[key].append(person)
