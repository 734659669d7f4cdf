"""Makes a private set: a copy of a package whose graded cases nobody has seen."""

import secrets
from dataclasses import dataclass
from pathlib import Path

from checker.author.generate import OnProgress, generate
from checker.errors import InputError
from checker.package.model import Problem
from checker.package.published import read_salt
from checker.package.read import read_problem
from sandbox.errors import MissingToolchain
from sandbox.pool import Sandbox
from sokol_i18n import _


@dataclass(frozen=True)
class PrivateSet:
    root: Path
    graded: tuple[str, ...]
    unscored: tuple[str, ...]  # still run, but their answers are known, so they carry no points


def new_salt() -> str:
    return secrets.token_hex(16)


def can_make_private(problem: Problem) -> bool:
    settings = problem.settings
    generated = (name for name in settings.cases if name not in settings.open)
    return bool(settings.generator) and any(name.startswith("secret/") for name in generated)


def make_private_set(
    path: Path,
    box: Sandbox,
    out: Path,
    *,
    salt: str,
    copies: int = 1,
    jobs: int | None = None,
    on_progress: OnProgress | None = None,
) -> PrivateSet:
    """Writes the set into the new folder `out`, which appears whole or not at all.

    One package and one salt always give the same set. Each case that the salt changes is made
    `copies` times, with different seeds. Raises InputError if the package cannot make such cases.
    """
    problem = read_problem(path, complete=False)
    if not can_make_private(problem):
        words = _(
            "{name} has no generator of secret cases, so no private set can be made from it. "
            "Use the package that it was exported from, or list its cases in sokol.yaml."
        )
        raise InputError(problem.settings_fault or words.format(name=problem.name))
    if salt in ("", read_salt(problem.root)):
        raise InputError(_("A private set needs a salt that the package does not have already."))
    try:
        made = generate(
            path, box, salt=salt, copies=copies, out=out, jobs=jobs, on_progress=on_progress
        )
    except MissingToolchain as error:
        words = _(
            "No private set of {name} can be made here: its new cases and their best known "
            "answers come from the package's own programs, whatever language students write in."
        )
        raise MissingToolchain(f"{words.format(name=problem.name)}\n{error}") from error
    return PrivateSet(made.root, made.graded, made.unscored)
