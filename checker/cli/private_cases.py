"""Chooses the cases that `sokol grade` uses, and makes a private set when one is needed."""

from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

import click

from checker.author.private import can_make_private, make_private_set, new_salt
from checker.cli.progress import progress
from checker.course.grading.private_sets import KeptSet, choose_set
from checker.package.model import Problem
from checker.package.published import has_published_cases, read_salt
from checker.package.read import read_problem
from sandbox.pool import open_sandbox
from sokol_i18n import _


def set_for(problem: Problem, own_salt: str, asked_salt: str, reveal: bool) -> KeptSet | None:
    """The private set for a CSV that has `own_salt`; None to grade on the package as it is."""
    if salt := read_salt(problem.root):  # it is a private set itself
        if reveal:
            KeptSet(problem.name, salt).keep(shown=True)
        if not asked_salt or asked_salt == salt:
            return None
    if not asked_salt and not has_published_cases(problem):
        return None
    if not asked_salt and not can_make_private(problem):
        warning = _(
            "The secret cases of {problem} are published, and this copy has no generator to make "
            "others. A table of their answers would get full marks."
        )
        click.echo(warning.format(problem=problem.name), err=True)
        return None
    kept = choose_set(problem.name, own_salt, asked_salt) or KeptSet(problem.name, new_salt())
    if kept.was_shown and not reveal:
        click.echo(_("Note that --reveal has shown these cases to students."), err=True)
    kept.keep(shown=reveal)
    return kept


def private_problem(problem: Problem, kept: KeptSet, sandbox: str, jobs: int) -> Problem:
    """Makes the set's cases if this machine does not have them yet."""
    folder = kept.package(problem)
    if not folder.exists():
        words = _("The secret cases of {problem} are published, so private ones are being made.")
        click.echo(words.format(problem=problem.name), err=True)
        _make(problem, kept.salt, folder, sandbox, jobs)
    return read_problem(folder)


def sharing_advice(problem: Problem, kept: KeptSet) -> str:
    return _(
        "Graded on private cases, kept in {folder}\n"
        "A colleague gets the same ones with --salt {salt}. Keep both from students."
    ).format(folder=click.format_filename(kept.package(problem)), salt=kept.salt)


def _make(problem: Problem, salt: str, folder: Path, sandbox: str, jobs: int) -> None:
    with open_sandbox(sandbox, reuse=True) as box, ExitStack() as stack:
        bars: list[Callable[[str], None]] = []

        def advance(_done: int, total: int, case: str) -> None:
            if not bars:  # the total is known only now
                bars.append(stack.enter_context(progress(_("Making cases"), total)))
            bars[0](case)

        make_private_set(problem.root, box, folder, salt=salt, jobs=jobs, on_progress=advance)
