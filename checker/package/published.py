"""Tells which secret cases anyone can know, because Sokol's repository has them or once had."""

import hashlib
from collections import Counter
from functools import cache
from pathlib import Path

import yaml

from checker.package.catalogue import BUNDLED
from checker.package.files import inside
from checker.package.model import Case, Problem, clean

# Hidden, so that other judges ignore it and no export carries it.
SALT_FILE = "data/secret/.salt"
# Release 0.1.0 made these cases, with these arguments for the generator. A salt changes their
# bytes, but only turns the same circuit or touches up the same keyboard, so a published answer
# still fits them.
RECOGNISABLE = {
    "secret/01-sokol": "sokol racer 8000",
    "secret/02-sokol-shifted": "sokol racer 3000 --shift",
    "secret/03-sokol-mirrored": "sokol formula 3000 --mirror --shift",
    "secret/04-sokol-reversed": "sokol truck 3000 --reverse --shift",
    "secret/02-two-keys": "scrambled latin 2 50",
    "secret/04-one-hand": "one-hand novel 24",
    "secret/05-two-thumbs": "thumbs novel 32",
}


def read_salt(root: Path) -> str:
    """The salt of a private set; empty for any other package."""
    file = inside(root, SALT_FILE)
    return clean(file).decode(errors="replace").removesuffix("\n") if file.is_file() else ""


def has_published_cases(problem: Problem) -> bool:
    """Whether it is a bundled problem, or a copy or export of one, under whatever names.

    That is so when half of its graded cases are published, or when it has half of the cases of
    a published problem. An author's own package that borrows a case or two is neither.
    """
    graded = [case for case in problem.cases if case.graded]
    if not graded or read_salt(problem.root):
        return False
    shared = Counter(name for case in graded for name in _publishers(case.read_input()))
    sizes = {name: len(inputs) for name, inputs in (_released() | _bundled()).items()}
    return any(2 * count >= min(len(graded), sizes[name]) for name, count in shared.items())


def published_cases(problem: Problem) -> list[Case]:
    """The secret cases whose answers can be had from Sokol's repository."""
    fitting = recognisable_cases(problem)
    secret = (case for case in problem.cases if case.is_secret)
    return [case for case in secret if case.name in fitting or is_published(case.read_input())]


def is_published(data: bytes) -> bool:
    return bool(_publishers(data))


def recognisable_cases(problem: Problem) -> set[str]:
    """The generated cases that a published answer fits, whatever the salt."""
    cases = problem.settings.cases
    return {name for name, args in cases.items() if RECOGNISABLE.get(name) == " ".join(args)}


def _publishers(data: bytes) -> set[str]:
    """The problems, of this release or an earlier one, that have this secret input."""
    digest = hashlib.sha256(data).hexdigest()[:16]
    earlier = {name for name, digests in _released().items() if digest in digests}
    return earlier | {
        name
        for name, sizes in _bundled().items()
        if any(size == len(data) and path.read_bytes() == data for path, size in sizes.items())
    }


@cache
def _bundled() -> dict[str, dict[Path, int]]:
    return {
        folder.parents[1].name: {path: path.stat().st_size for path in folder.rglob("*.in")}
        for folder in BUNDLED.glob("*/data/secret")
    }


@cache
def _released() -> dict[str, set[str]]:
    listed = yaml.safe_load(Path(__file__).with_name("released_inputs.yaml").read_bytes())
    return {name: set(digests.split()) for name, digests in listed.items()}
