"""A package as its author sees it: the problem, our settings and the kept submissions."""

from dataclasses import dataclass, replace
from pathlib import Path

from checker.package.files import fault, inside
from checker.package.kept import Kept, kept_submissions
from checker.package.model import Case, Problem, Program, clean
from checker.package.programs import read_program
from checker.package.read import read_problem
from checker.package.settings import Settings, read_settings

SETTINGS = "sokol.yaml"
# Hidden, so that other judges ignore it and no export carries it.
SALT = "data/secret/.salt"


@dataclass(frozen=True)
class Package:
    problem: Problem
    settings: Settings
    kept: tuple[Kept, ...]
    salt: str  # of its secret cases; empty for the public ones

    @property
    def ours(self) -> bool:
        """Whether it is held to Sokol's conventions, beyond what the format asks."""
        return (self.problem.root / SETTINGS).is_file()

    def reference(self) -> Program:
        name = self.settings.reference
        for kept in self.kept:
            if kept.name == name:
                return kept.program
        raise fault(self.problem.root, SETTINGS, f"reference: there is no submissions/{name}.")

    def helper(self, key: str) -> Program:
        """The program that the setting `generator` or `search` names."""
        root, file = self.problem.root, getattr(self.settings, key)
        if not file:
            raise fault(root, SETTINGS, f"{key}: is not set. Name a file in generators/.")
        if not inside(root, f"generators/{file}").is_file():
            raise fault(root, SETTINGS, f"{key}: there is no file generators/{file}.")
        whole = read_program(root / "generators", f"generators/{file}", root=root)
        # A compiler takes every source that it finds, and the others are programs of their own.
        suffix = Path(file).suffix
        files = {
            name: data
            for name, data in whole.files.items()
            if name == file or suffix == ".py" or not name.endswith(suffix)
        }
        return Program(whole.name, files, entrypoint=file)


def read_package(path: Path, *, complete: bool = True) -> Package:
    problem = read_problem(path, complete=complete)
    salt = inside(problem.root, SALT)
    return Package(
        problem,
        read_settings(problem),
        kept_submissions(problem),
        clean(salt).decode(errors="replace").removesuffix("\n") if salt.is_file() else "",
    )


def timed(problem: Problem, seconds: float) -> Problem:
    return replace(problem, limits=replace(problem.limits, time_s=seconds))


def input_size(case: Case) -> int:
    return len(case.input) if isinstance(case.input, bytes) else case.input.stat().st_size
