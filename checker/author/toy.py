"""The small working problem that `sokol new` starts from, and what is left of it once replaced."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from uuid import uuid4

from checker.author import answers, staging
from checker.author.package import AuthorPackage, read_package
from checker.author.running import open_input_validators, refusal
from checker.author.staging import stored
from checker.errors import InputError
from checker.package.catalogue import spelling
from checker.package.files import walk
from checker.report.verification import Check, Remark
from sandbox.pool import Sandbox
from sokol_i18n import _

TEMPLATES = Path(__file__).resolve().with_name("templates")
NAME = re.compile("[a-z0-9]{1,64}")
# While either of these is the toy's own, the toy has not been replaced.
CORE = ("generators/generate.py", "submissions/accepted/reference.py")


def new_package(folder: Path, kind: str, *, empty: bool = False) -> None:
    """`kind` is "exact", "scored" or "interactive". The folder's name is the problem's.

    An `empty` package has only `problem.yaml` and the folders to fill.
    """
    if not NAME.fullmatch(folder.name):
        simpler = spelling(folder.name)
        words = _("A problem's name is 1 to 64 of a-z and 0-9, not '{name}'.")
        advice = " " + _("Try {name}.").format(name=simpler) if NAME.fullmatch(simpler) else ""
        raise InputError(words.format(name=folder.name) + advice)
    with staging.staged(TEMPLATES / kind) as copy:
        staging.edit(copy, "problem.yaml", {"name": folder.name.title(), "uuid": str(uuid4())})
        if empty:
            for file in [path for path in copy.rglob("*") if path.is_file()]:
                if file.name != "problem.yaml":
                    file.unlink()
            for name in ("output_validator", "data/invalid_input", "submissions/wrong_answer"):
                (copy / name).mkdir(exist_ok=True)
        elif answers.is_searched(package := read_package(copy)):
            staging.put(copy, answers.SEARCHED, answers.search_digest(package))
        staging.publish(copy, folder)


def toy_files(package: AuthorPackage) -> tuple[str, ...]:
    """The inputs and submissions that are still the toy's, except cases that are generated."""
    root, generated = package.problem.root, {f"data/{name}.in" for name in package.settings.cases}
    same = {
        name
        for toy in TEMPLATES.iterdir()
        for name, entry in walk(toy, "")
        if name.endswith((".in", ".py", ".go")) and stored(root, name) == Path(entry).read_bytes()
    }
    if not package.has_settings or same.intersection(CORE):
        return ()
    return tuple(sorted(n for n in same - generated if n.startswith(("data/", "submissions/"))))


def leftover_cases(package: AuthorPackage, box: Sandbox, toy: Collection[str]) -> set[str]:
    """The toy's inputs that are no longer generated, or no longer valid."""
    problem = package.problem
    cases = {file: case for case in problem.cases if (file := f"data/{case.name}.in") in toy}
    if not cases:
        return set()
    with open_input_validators(problem, box) as validators:
        return {
            file
            for file, case in cases.items()
            if case.is_secret or refusal(problem, validators, case, case.read_input())
        }


def without_cases(package: AuthorPackage, files: Collection[str]) -> AuthorPackage:
    cases = tuple(case for case in package.problem.cases if f"data/{case.name}.in" not in files)
    return replace(package, problem=replace(package.problem, cases=cases))


def name_leftovers(checks: Sequence[Check], toy: Collection[str], known: set[str]) -> list[Check]:
    """The checks, with one remark instead of all the faults in the toy's files."""

    def source(remark: Remark) -> str:
        return remark.file.replace(".out", ".in")

    left = known | {source(f) for check in checks for f in check.of("fault") if source(f) in toy}
    if not left:
        return list(checks)
    message = _("These are leftovers of the toy problem from `sokol new`. Delete or replace them:")
    # A case is its input with the answer and the output beside it.
    names = (file.removesuffix(".in") + ".*" if file.endswith(".in") else file for file in left)
    named = Check("leftovers", (Remark("", "\n".join([message, *sorted(names)])),))
    rest = (Check(c.name, tuple(f for f in c.remarks if source(f) not in left)) for c in checks)
    return [named, *rest]
