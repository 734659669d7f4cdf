"""Makes a package's inputs, and under a new salt takes the points off those that stay known."""

import re
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count, islice
from pathlib import Path

import yaml

from checker.author import staging
from checker.author.package import AuthorPackage
from checker.author.run_generators import GENERATOR_LIMITS, case_seed, output_of
from checker.author.tasks import run_all
from checker.judge.package_program import open_package_program
from checker.package.documents import dump
from checker.package.published import is_published, recognisable_cases
from checker.package.settings import SETTINGS_FILE
from sandbox.pool import Sandbox

Arguments = Mapping[str, tuple[str, ...]]  # for the generator, by case name
MakeInput = Callable[[str, tuple[str, ...], str], bytes]  # from a name, arguments and a salt


def make_inputs(
    source: AuthorPackage,
    box: Sandbox,
    copy: Path,
    *,
    salt: str,
    copies: int,
    jobs: int,
    on_case: Callable[[str], None],
) -> None:
    """Writes the inputs into the staged `copy`, and brings its `sokol.yaml` up to date."""
    settings, renewed = source.settings, bool(salt) and salt != source.salt
    unscored = set(settings.unscored)
    unscored |= recognisable_cases(source.problem) if renewed else set()
    unsalted = unscored | set(settings.open)

    def make(name: str, args: tuple[str, ...]) -> bool:
        """Tells whether the input is a new one, which nobody could have an answer for."""
        on_case(name)
        salted = name.startswith("secret/") and name not in unsalted
        data = generator(name, args, salt if salted else "")
        staging.put(copy, f"data/{name}.in", data)
        if not (salted and renewed) or is_published(data):
            return False
        before = staging.stored(source.problem.root, f"data/{name}.in")
        return data != (generator(name, args, source.salt) if before is None else before)

    def make_all(cases: Arguments) -> list[str]:
        names = list(reversed(list(cases)))  # the largest usually come last, and should start first
        fresh = run_all((partial(make, name, cases[name]) for name in names), jobs)
        return sorted(name for name, is_fresh in zip(names, fresh, strict=True) if is_fresh)

    if not settings.cases:
        return
    with _open_generator(source, box, min(jobs, len(settings.cases))) as generator:
        fresh = make_all(settings.cases)
        added = _add_copies(source, copy, fresh, copies)
        fresh += make_all(added)
    if renewed:
        names = {case.name for case in source.problem.cases}.union(settings.cases, added)
        unscored = {name for name in names if name.startswith("secret/")}
        unscored.difference_update(fresh, settings.open)
    if added:
        _set_key(
            copy, "cases", {name: list(args) for name, args in (settings.cases | added).items()}
        )
    if unscored != set(settings.unscored):
        _set_key(copy, "unscored", sorted(unscored))


@contextmanager
def _open_generator(source: AuthorPackage, box: Sandbox, jobs: int) -> Iterator[MakeInput]:
    with open_package_program(source.problem, source.generator(), box, jobs) as program:
        yield lambda name, args, salt: output_of(
            program, (str(case_seed(name, salt)), *args), GENERATOR_LIMITS
        )


def _add_copies(
    source: AuthorPackage, copy: Path, names: list[str], copies: int
) -> dict[str, tuple[str, ...]]:
    """Names more cases like each of these, NAME-2 and so on, and copies their own settings."""
    taken = {case.name for case in source.problem.cases} | source.settings.cases.keys()
    added = {}
    for name in names:
        free = (new for number in count(2) if (new := f"{name}-{number}") not in taken)
        for new in islice(free, copies - 1):
            added[new] = source.settings.cases[name]
            taken.add(new)
            for suffix, duplicate in ((".yaml", shutil.copy), (".files", shutil.copytree)):
                with suppress(FileNotFoundError):
                    duplicate(copy / f"data/{name}{suffix}", copy / f"data/{new}{suffix}")
    return added


def _set_key(copy: Path, key: str, value: object) -> None:
    """Sets one key of `sokol.yaml`. The author's comments stay."""
    text = (copy / SETTINGS_FILE).read_bytes()
    document = yaml.safe_load(text) | {key: value}
    text = re.sub(rb"(?m)^%b:.*\n?(?:[ -].*\n?)*" % key.encode(), b"", text).rstrip() + b"\n"
    text += dump({key: value})
    with suppress(yaml.YAMLError):
        if yaml.safe_load(text) == document:
            return staging.put(copy, SETTINGS_FILE, text)
    # The file is not laid out a key to a line, so it is written anew.
    staging.put(copy, SETTINGS_FILE, dump(document))
