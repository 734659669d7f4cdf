"""A package as its author sees it: the problem, its kept submissions and its generators."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from checker.errors import InputError
from checker.package.files import fault, inside
from checker.package.kept import Kept, kept_submissions
from checker.package.model import Problem, Program
from checker.package.programs import read_program
from checker.package.published import read_salt
from checker.package.read import read_problem
from checker.package.settings import SETTINGS_FILE, Settings
from sokol_i18n import _


@dataclass(frozen=True)
class AuthorPackage:
    problem: Problem
    kept: tuple[Kept, ...]
    salt: str  # of its secret cases; empty for the public ones

    @property
    def settings(self) -> Settings:
        return self.problem.settings

    @property
    def has_settings(self) -> bool:
        """If so, it is held to Sokol's conventions, beyond what the format asks."""
        return (self.problem.root / SETTINGS_FILE).is_file()

    def reference(self) -> Program:
        return self.kept_program("reference", self.settings.reference)

    def kept_program(self, key: str, name: str) -> Program:
        """The one that this key of `sokol.yaml` names."""
        for kept in self.kept:
            if kept.name == name:
                return kept.program
        words = _("{key}: there is no submissions/{name}.").format(key=key, name=name)
        raise fault(self.problem.root, SETTINGS_FILE, words)

    def generator(self, key: Literal["generator", "search"] = "generator") -> Program:
        """The program in `generators/` that this key of `sokol.yaml` names."""
        root, file = self.problem.root, getattr(self.settings, key)
        if not file:
            words = _("{key}: is not set. Name a file in generators/.")
            raise fault(root, SETTINGS_FILE, words.format(key=key))
        if not inside(root, f"generators/{file}").is_file():
            words = _("{key}: there is no file generators/{file}.")
            raise fault(root, SETTINGS_FILE, words.format(key=key, file=file))
        whole = read_program(root / "generators", f"generators/{file}", root=root)
        # A compiler takes every source that it finds, and the others are programs of their own.
        suffix = Path(file).suffix
        files = {
            name: data
            for name, data in whole.files.items()
            if name == file or suffix == ".py" or not name.endswith(suffix)
        }
        return Program(whole.name, files, entrypoint=file)


def read_package(path: Path, *, complete: bool = True) -> AuthorPackage:
    problem = read_problem(path, complete=complete)
    if problem.settings_fault:
        raise InputError(problem.settings_fault)
    return AuthorPackage(problem, kept_submissions(problem), read_salt(problem.root))
