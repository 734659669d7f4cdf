"""Rebuilds a package's inputs and answers from its generator: with a salt, as a private set."""

import re
import secrets
import shutil
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import count, islice
from pathlib import Path

from checker.author import answers, staging
from checker.author.levels import update_levels
from checker.author.package import AuthorPackage, read_package
from checker.author.running import (
    GENERATOR_LIMITS,
    case_seed,
    open_input_validators,
    output_of,
    refusal,
)
from checker.author.toy import toy_files
from checker.errors import InputError
from checker.judge.package_program import open_package_program
from checker.judge.result import JudgeError
from checker.package.catalogue import BUNDLED
from checker.package.files import NAME, fault
from checker.package.model import Case, Group, Problem
from checker.package.published import SALT_FILE, is_published, read_salt, recognisable_cases
from checker.package.read import read_problem
from checker.package.settings import SETTINGS_FILE
from sandbox.errors import MissingToolchain
from sandbox.pool import Sandbox, in_parallel
from sokol_i18n import _

CASE_NAME = re.compile(rf"(sample|secret)(/{NAME.pattern})+")

# Hears, from any thread, how many steps are done, how many there are, and the case at hand.
OnProgress = Callable[[int, int, str], None]
Arguments = Mapping[str, tuple[str, ...]]  # for the generator, by case name
MakeInput = Callable[[str, tuple[str, ...], str], bytes]  # from a name, arguments and a salt


@dataclass(frozen=True)
class Generated:
    root: Path  # where the result is
    cases: int  # that the generator makes
    changed: tuple[str, ...]  # files that differ from what the package had
    salted: bool
    graded: tuple[str, ...]
    unscored: tuple[str, ...]  # hidden cases that carry no points, since a salt left them known
    leftovers: tuple[str, ...]  # files of the toy from `sokol new`, which has been replaced


def generate(
    path: Path,
    box: Sandbox,
    *,
    salt: str | None = None,
    copies: int = 1,
    out: Path | None = None,
    check: bool = False,
    only_new_cases: bool = False,
    jobs: int | None = None,
    on_progress: OnProgress | None = None,
) -> Generated:
    """Rebuild the package in place, or as a whole copy in the new folder `out`.

    `salt` changes the seeds of the graded cases; None keeps the package's own. A new salt makes
    each of them `copies` times. With `check` nothing is written and no search runs. With
    `only_new_cases` the levels stay, and a new search is not tried on old cases. If anything is
    raised, nothing has changed.
    """
    source = read_package(path, complete=False)
    root, jobs = source.problem.root, jobs or box.capacity.jobs(source.problem.limits.memory_mib)
    salt = source.salt if salt is None else salt
    _refuse_misuse(source, path, salt, out, check)
    progress = _Progress(len(source.settings.cases) * copies, on_progress)
    with staging.staged(root) as copy:
        if salt:
            staging.put(copy, SALT_FILE, f"{salt}\n".encode())
        make_inputs(source, box, copy, salt=salt, copies=copies, jobs=jobs, on_case=progress.at)
        package = read_package(copy, complete=False)
        cases = package.problem.cases
        if salt and salt != source.salt:
            _require_graded_cases(package.problem)
        new = [c for c in cases if c.read_input() != staging.stored(root, f"data/{c.name}.in")]
        _validate(package, box, new, jobs)
        # Answers are written before inputs. After a crash between the two, the old input is still
        # there, so the next run makes the case again.
        files = [f"data/{case.name}.{suffix}" for suffix in ("ans", "in") for case in cases]
        searched, search = staging.stored(root, answers.SEARCHED), answers.search_digest(package)
        # With no record the search may have run or not, so `check` does not call it a change.
        untried = package.settings.search and searched != search and bool(searched or not check)
        due = answers.answers_due(package, cases if untried and not only_new_cases else new)
        progress.set_remaining(len(due))
        if not answers.is_searched(package):
            answers.write_answers(package, box, due, jobs, progress.advance)
        elif check:
            for case in due:
                staging.put(copy, f"data/{case.name}.ans", b"to be searched for")
        else:
            answers.find_best(package, root, box, due, jobs, progress.advance)
            files = [*answers.retire(root, copy, [] if out else new), *files]
        changed = [name for name in files if staging.differs(copy, root, name)]
        if not (only_new_cases or (check and changed)):
            update_levels(
                read_package(copy, complete=False), box, jobs, cases_changed=bool(changed)
            )
        records = [SETTINGS_FILE, SALT_FILE]
        if answers.is_searched(package) and not only_new_cases:
            staging.put(copy, answers.SEARCHED, search)
            records.append(answers.SEARCHED)
        changed += [name for name in records if staging.differs(copy, root, name)]
        leftovers = toy_files(package)
        if out:
            staging.publish(copy, out)
        elif not check:
            staging.apply(copy, root, changed)
    return Generated(
        root=out or root,
        cases=len(package.settings.cases),
        changed=tuple(sorted(name for name in changed if "/." not in name)),
        salted=bool(salt),
        graded=tuple(case.name for case in cases if case.graded),
        unscored=tuple(case.name for case in cases if case.unscored),
        leftovers=leftovers,
    )


class _Progress:
    """Counts answers, which take nearly all of the time. The total is fixed before it starts."""

    def __init__(self, total: int, listener: OnProgress | None):
        self._total, self._done, self._lock = total, 0, threading.Lock()
        self._listener = listener or (lambda done, total, name: None)

    def at(self, name: str) -> None:
        self._listener(max(self._done, 0), self._total, name)

    def set_remaining(self, steps: int) -> None:
        self._done = self._total - steps

    def advance(self, name: str) -> None:
        with self._lock:
            self._done += 1
            self.at(name)


def _refuse_misuse(
    source: AuthorPackage, path: Path, salt: str, out: Path | None, check: bool
) -> None:
    root, name = source.problem.root, source.problem.name
    if source.settings.handout:
        raise InputError(
            _("{name} is a student's handout, and has no generator.").format(name=name)
        )
    for case in source.settings.cases:
        if not CASE_NAME.fullmatch(case):
            words = _("cases: '{case}' must be like secret/01-small, in a-z, 0-9, `_`, `.`, `-`.")
            raise fault(root, SETTINGS_FILE, words.format(case=case))
    if not salt.isprintable():
        raise InputError(_("The salt must be one line of printable text."))
    if salt and not any(case.startswith("secret/") for case in source.settings.cases):
        words = _("cases: lists no secret case, so a salt would change nothing.")
        raise fault(root, SETTINGS_FILE, words)
    if out:
        staging.require_free(out)
    elif not check and (path.is_file() or (salt and root.parent == BUNDLED)):
        words = _(
            "{name} is a zip or is bundled with Sokol, so the result needs a folder of its own. "
            "Add --out private/{name}"
        )
        raise InputError(words.format(name=name))


def _require_graded_cases(problem: Problem) -> None:
    """Without them, a scored group's points could not be earned."""
    for group in problem.groups.walk():
        counts = group.name == "secret" or (problem.scoring and group.name.startswith("secret/"))
        if isinstance(group, Group) and counts and not any(case.graded for case in group.cases):
            words = _(
                "A salt changes no case in {name}/data/{group}, so that group cannot be private. "
                "List a case for it in sokol.yaml, and have the generator use its seed."
            )
            raise InputError(words.format(name=problem.name, group=group.name))


def _validate(package: AuthorPackage, box: Sandbox, cases: Sequence[Case], jobs: int) -> None:
    def validate(case: Case) -> None:
        try:
            cause = refusal(package.problem, validators, case, case.read_input())
        except JudgeError as error:
            raise InputError(str(error)) from None
        if cause:
            words = _("The generator's input for {case} is invalid. {cause}")
            raise InputError(words.format(case=case.name, cause=cause))

    if cases:
        with open_input_validators(package.problem, box, min(jobs, len(cases))) as validators:
            in_parallel((partial(validate, case) for case in cases), jobs)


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
        fresh = in_parallel((partial(make, name, cases[name]) for name in names), jobs)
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
        staging.edit(copy, SETTINGS_FILE, {"cases": {n: list(args) for n, args in added.items()}})
    if unscored != set(settings.unscored):
        staging.edit(copy, SETTINGS_FILE, {"unscored": sorted(unscored)})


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
) -> Generated:
    """Writes a copy whose graded cases nobody has seen into the new folder `out`.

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
        return generate(
            path,
            box,
            salt=salt,
            copies=copies,
            out=out,
            only_new_cases=True,
            jobs=jobs,
            on_progress=on_progress,
        )
    except MissingToolchain as error:
        words = _(
            "No private set of {name} can be made here: its new cases and their best known "
            "answers come from the package's own programs, whatever language students write in."
        )
        raise MissingToolchain(f"{words.format(name=problem.name)}\n{error}") from error
