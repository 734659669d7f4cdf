"""Keeps the private sets that `grade` makes, and knows which of them students have been shown.

A set is its salt: the same package and salt give the same cases. Its folder holds the salt, a mark
once it has been shown, and the cases as made from each version of the package.
"""

from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_data_path

from checker.course.grading.journal import digest_of, package_digest
from checker.errors import InputError
from checker.package.model import Problem
from checker.report.save import prepare, save
from sokol_i18n import _


@dataclass(frozen=True)
class KeptSet:
    problem: str
    salt: str

    @property
    def was_shown(self) -> bool:
        return (self._folder / "shown").exists()

    def package(self, source: Problem) -> Path:
        """Where the set lies, or is to be made, for this version of the package."""
        return self._folder / package_digest(source)[:12] / self.problem

    def keep(self, *, shown: bool) -> None:
        """Call it before any page is written, so that an interrupted run counts as shown too."""
        prepare(self._folder / "salt.txt", ".txt")
        _sets_of(self.problem).chmod(0o700)
        if not (self._folder / "salt.txt").exists():
            save(self._folder / "salt.txt", self.salt.encode())
        if shown:
            save(self._folder / "shown", b"")

    @property
    def _folder(self) -> Path:
        return _sets_of(self.problem) / digest_of(self.salt)[:12]


def choose_set(problem: str, own_salt: str, asked_salt: str) -> KeptSet | None:
    """The set for a CSV that has `own_salt`, or "" if it is new. None if one has to be made."""
    if own_salt and asked_salt not in ("", own_salt):
        raise InputError(
            _("These grades were given on another private set. Give --csv another name.")
        )
    if own_salt:
        return KeptSet(problem, own_salt)
    if asked_salt and KeptSet(problem, asked_salt).was_shown:
        raise InputError(
            _("--reveal has shown the set with this salt to students. Choose another salt.")
        )
    if asked_salt:
        return KeptSet(problem, asked_salt)
    files = sorted(_sets_of(problem).glob("*/salt.txt"), key=lambda file: -file.stat().st_mtime)
    kept = (KeptSet(problem, file.read_text("utf-8")) for file in files)
    return next((each for each in kept if not each.was_shown), None)


def _sets_of(problem: str) -> Path:
    return user_data_path("sokol", appauthor=False) / "private-sets" / problem
