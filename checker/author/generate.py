"""Rebuilds a package's inputs and answers from its seeded generator."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from checker.author import staging
from checker.author.best_known import find_best, retire, stored
from checker.author.inputs import open_input_validators, refusal
from checker.author.package import SALT, SETTINGS, Package, read_package
from checker.author.run_generators import (
    GENERATOR_LIMITS,
    Announce,
    case_seed,
    output_of,
    reference_outputs,
)
from checker.author.tasks import run_all
from checker.errors import InputError
from checker.judge.package_program import open_tool
from checker.judge.result import JudgeError
from checker.package.catalogue import BUNDLED
from checker.package.files import NAME, fault
from checker.package.model import Case
from sandbox.pool import Sandbox, default_jobs

CASE_NAME = re.compile(rf"(sample|secret)(/{NAME.pattern})+")
ANSWERS_AT_ONCE = 16  # their outputs are held in memory


@dataclass(frozen=True)
class Generated:
    root: Path  # where the result is
    cases: int  # that the generator makes
    changed: tuple[str, ...]  # inputs and answers that differ from what the package had
    salted: bool
    public: tuple[str, ...] = ()  # secret cases that a new salt left as they were


def generate(
    path: Path,
    box: Sandbox,
    *,
    salt: str | None = None,
    out: Path | None = None,
    check: bool = False,
    jobs: int | None = None,
    on_step: Announce | None = None,
) -> Generated:
    """Rebuild the package in place, or as a whole copy in the new folder `out`.

    `salt` changes the seeds of the secret cases; None keeps the package's own. With `check`
    nothing is written and no search runs. On InputError or SandboxError nothing has changed.
    """
    source = read_package(path, complete=False)
    root, jobs, announce = source.problem.root, jobs or default_jobs(), on_step or (lambda _: None)
    salt = source.salt if salt is None else salt
    _refuse_misuse(source, path, salt, out, check)
    with staging.staged(root) as copy:
        if salt:
            staging.put(copy, SALT, f"{salt}\n".encode())
        _make_inputs(source, box, copy, salt, jobs, announce)
        package = read_package(copy, complete=False)
        cases = package.problem.cases
        new = [case for case in cases if case.read_input() != stored(root, f"data/{case.name}.in")]
        _validate(package, box, new)
        # Answers come first: if it stops between the two, the input is still seen to be new.
        files = [f"data/{case.name}.{suffix}" for suffix in ("ans", "in") for case in cases]
        due = _answers_due(package, new)
        if not _searched(package):
            _write_answers(package, box, due, jobs, announce)
        elif check:
            for case in due:
                staging.put(copy, f"data/{case.name}.ans", b"to be searched for")
        else:
            find_best(package, root, box, due, jobs, announce)
            files = [*retire(root, copy, [] if out else new), *files]
        changed = [name for name in (*files, SALT) if staging.differs(copy, root, name)]
        if out:
            staging.publish(copy, out)
        elif not check:
            staging.apply(copy, root, changed)
    renewed = {case.name for case in new}
    public = (c.name for c in cases if c.name.startswith("secret/") and c.name not in renewed)
    return Generated(
        root=out or root,
        cases=len(source.settings.cases),
        changed=tuple(sorted(name for name in changed if "/." not in name)),
        salted=bool(salt),
        public=tuple(public) if salt and salt != source.salt else (),
    )


def _refuse_misuse(source: Package, path: Path, salt: str, out: Path | None, check: bool) -> None:
    root, name = source.problem.root, source.problem.name
    if source.settings.handout:
        raise InputError(f"{name} is a student's handout, and has no generator.")
    for case in source.settings.cases:
        if not CASE_NAME.fullmatch(case):
            message = f"cases: '{case}' must be like secret/01-small, in a-z, 0-9, `_`, `.`, `-`."
            raise fault(root, SETTINGS, message)
    if not salt.isprintable():
        raise InputError("The salt must be one line of printable text.")
    if salt and not any(case.startswith("secret/") for case in source.settings.cases):
        raise fault(root, SETTINGS, "cases: lists no secret case, so a salt would change nothing.")
    if out:
        staging.require_free(out)
    elif not check and (path.is_file() or (salt and root.parent == BUNDLED)):
        what = "a zip" if path.is_file() else "bundled with Sokol"
        raise InputError(
            f"{name} is {what}, so the result needs a folder of its own. Add --out private/{name}"
        )


def _make_inputs(
    source: Package, box: Sandbox, copy: Path, salt: str, jobs: int, announce: Announce
) -> None:
    if not (cases := source.settings.cases):
        return
    with open_tool(source.problem, source.helper("generator"), box, min(jobs, len(cases))) as tool:

        def make(name: str) -> None:
            announce(name)
            seed = case_seed(name, salt if name.startswith("secret/") else "")
            data = output_of(tool, (str(seed), *cases[name]), GENERATOR_LIMITS)
            staging.put(copy, f"data/{name}.in", data)

        run_all((partial(make, name) for name in reversed(cases)), jobs)  # the largest come last


def _validate(package: Package, box: Sandbox, cases: Sequence[Case]) -> None:
    if not cases:
        return
    with open_input_validators(package.problem, box) as validators:
        for case in cases:
            try:
                words = refusal(package.problem, validators, case, case.read_input())
            except JudgeError as error:
                raise InputError(str(error)) from None
            if words:
                raise InputError(f"The generator's input for {case.name} is invalid. {words}")


def _searched(package: Package) -> bool:
    """Whether an answer is the best that anyone has found, and not simply the right one."""
    return package.problem.scoring or bool(package.settings.search)


def _answers_due(package: Package, new: Sequence[Case]) -> list[Case]:
    problem = package.problem
    lasting = _searched(package) or problem.interactive or problem.multi_pass
    redone = {case.name for case in new} if lasting else package.settings.cases.keys()
    return [
        case
        for case in problem.cases
        if case.name in redone or not (problem.root / f"data/{case.name}.ans").is_file()
    ]


def _write_answers(
    package: Package, box: Sandbox, cases: Sequence[Case], jobs: int, announce: Announce
) -> None:
    problem = package.problem
    announce("answers")
    for start in range(0, len(cases), ANSWERS_AT_ONCE):
        batch = cases[start : start + ANSWERS_AT_ONCE]
        outputs = [b""] * len(batch)  # an interactive validator knows from the input alone
        if not (problem.interactive or problem.multi_pass):
            outputs = reference_outputs(package, box, batch, jobs)
        for case, output in zip(batch, outputs, strict=True):
            staging.put(problem.root, f"data/{case.name}.ans", output)
