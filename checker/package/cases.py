"""Reads the test data of a 2025-09 package: cases, their groups and what they are worth."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic_core import SchemaValidator

from checker.package import schemas
from checker.package.comparison import parse_comparison
from checker.package.documents import read_document
from checker.package.files import entries, fault, walk
from checker.package.model import Aggregation, Case, Group, Problem

SETTINGS = "test_group.yaml"
OUTDATED = f"belongs to the legacy version. Version 2025-09 has {SETTINGS} instead."
SCORING_KEYS = ("max_score", "score_aggregation", "require_pass")


@dataclass(frozen=True)
class Reading:
    """What reading the data needs to know of its package."""

    root: Path
    constants: Mapping[str, str]
    scoring: bool
    default_validator: bool
    complete: bool  # every input must have its answer
    open: tuple[str, ...] = ()
    unscored: tuple[str, ...] = ()

    def check_comparison(self, file: str, key: str, args: tuple[str, ...]) -> None:
        try:
            if self.default_validator:
                parse_comparison(args)
        except ValueError as error:
            raise fault(self.root, file, f"{key}: {error}") from None

    def check_answer(self, name: str, present: bool) -> None:
        if self.complete and not present:
            advice = "is missing. Every input needs an answer file; `sokol generate` writes them."
            raise fault(self.root, f"data/{name}.ans", advice)


def read_groups(reading: Reading) -> Group:
    shared = _inherited(_settings(reading, f"data/{SETTINGS}", schemas.GROUP))
    own = _settings(reading, f"data/sample/{SETTINGS}", schemas.GROUP)
    for key in SCORING_KEYS:
        if key in own:
            raise fault(reading.root, f"data/sample/{SETTINGS}", f"{key}: samples have no score.")
    samples = _cases(reading, "sample", shared | {"full_feedback": True} | _inherited(own))
    top = Group("", (Group("sample", samples), _group(reading, "secret", shared)))
    _check_scoring(reading, top)
    return top


def validation_cases(problem: Problem, folder: str) -> tuple[Case, ...]:
    """The cases of `invalid_input`, `invalid_output` or `valid_output`.

    The first have no answer file. The others have their output beside it, with the suffix `.out`.
    """
    if problem.groups.grader:
        return ()  # the legacy version has no such cases
    default = problem.output_validator is None
    reading = Reading(problem.root, problem.constants, False, default, folder.endswith("output"))
    shared = _inherited(_settings(reading, f"data/{SETTINGS}", schemas.GROUP))
    own = _settings(reading, f"data/{folder}/{SETTINGS}", schemas.GROUP)
    return _cases(reading, folder, shared | _inherited(own))


def _group(reading: Reading, name: str, inherited: dict[str, Any]) -> Group:
    file = f"data/{name}/{SETTINGS}"
    own = _settings(reading, file, schemas.GROUP)
    inherited = inherited | _inherited(own)
    top = name == "secret"
    aggregation: Aggregation = "pass-fail"
    max_score = None
    if reading.scoring:
        aggregation = own.get("score_aggregation", "sum" if top else "pass-fail")
        max_score = own.get("max_score", 100.0 if top else "unbounded")
        max_score = None if max_score == "unbounded" else max_score
    elif key := next((key for key in SCORING_KEYS if key in own), None):
        raise fault(reading.root, file, f"{key}: only for a problem with `type: scoring`.")

    found = entries(reading.root, f"data/{name}") if top else []
    groups = [e for e in found if e.is_dir() and os.path.isfile(os.path.join(e, SETTINGS))]
    strays = [e for e in found if e.name.endswith(".in") or (e.is_dir() and e not in groups)]
    if groups and strays and reading.scoring:
        advice = f"is outside every group. Move it into a folder with a {SETTINGS}."
        raise fault(reading.root, strays[0].path, advice)
    members: tuple[Group | Case, ...]
    if groups and not strays:
        members = tuple(_group(reading, f"{name}/{entry.name}", inherited) for entry in groups)
    else:
        members = _cases(reading, name, inherited, aggregation, max_score)
        if not members and not top and reading.complete:
            raise fault(reading.root, f"data/{name}", "is a group with no cases.")
    return Group(name, members, aggregation, max_score, own.get("require_pass", ()))


def _cases(
    reading: Reading,
    group: str,
    inherited: dict[str, Any],
    aggregation: Aggregation | None = None,
    max_score: float | None = None,
) -> tuple[Case, ...]:
    folder = reading.root / "data" / group
    files = dict(walk(reading.root, folder))
    attached = {name.partition(".files/")[0] for name in files if ".files/" in name}
    names = [name for name in files if ".files/" not in name]
    # Where no points depend on the groups, any folder may set arguments for what is under it.
    nested: dict[str, dict[str, Any]] = {}
    for name in sorted(names, key=len):
        if name.endswith(f"/{SETTINGS}"):
            if reading.scoring:
                advice = "is too deep. Groups are the folders directly in data/secret."
                raise fault(reading.root, folder / name, advice)
            own = _settings(reading, f"data/{group}/{name}", schemas.GROUP)
            nested[name.removesuffix(SETTINGS)] = _inherited(own)
        if name.endswith("/testdata.yaml"):
            raise fault(reading.root, folder / name, OUTDATED)
    stems = sorted(name[:-3] for name in names if name.endswith(".in"))
    graded = {s for s in stems if f"{group}/{s}" not in (*reading.open, *reading.unscored)}
    if aggregation == "pass-fail":
        max_score = None
    elif aggregation == "sum" and max_score is not None and graded:
        max_score /= len(graded)

    def case(stem: str) -> Case:
        name = f"{group}/{stem}"
        reading.check_answer(name, f"{stem}.ans" in files)
        settings = inherited
        for prefix, own in nested.items():
            settings = settings | own if stem.startswith(prefix) else settings
        if f"{stem}.yaml" in files:
            settings = settings | _settings(reading, f"data/{name}.yaml", schemas.CASE)
        return Case(
            name,
            folder / f"{stem}.in",
            folder / f"{stem}.ans",
            files=folder / f"{stem}.files" if stem in attached else None,
            aggregation=aggregation if stem in graded else None,
            max_score=max_score if stem in graded else None,
            is_open=name in reading.open,
            unscored=name in reading.unscored,
            **settings,
        )

    return tuple(map(case, stems))


def _settings(reading: Reading, file: str, schema: SchemaValidator) -> dict[str, Any]:
    if (outdated := (reading.root / file).with_name("testdata.yaml")).exists():
        raise fault(reading.root, outdated, OUTDATED)
    own: dict[str, Any] = read_document(
        reading.root, file, schema.validate_python, reading.constants
    )
    if "static_validation_score" in own:
        advice = "static_validation_score: static validators are not supported."
        raise fault(reading.root, file, advice)
    reading.check_comparison(file, "output_validator_args", own.get("output_validator_args", ()))
    own.pop("input_visualizer_args", None)  # judges do not run that program
    return own


def _inherited(settings: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in settings.items() if key in schemas.INHERITED}


def _check_scoring(reading: Reading, top: Group) -> None:
    if not reading.scoring:
        return
    sample, secret, *others = (g for g in top.walk() if isinstance(g, Group) and g.name)
    earlier = [sample.name]
    for group in (secret, *others):
        file = f"data/{group.name}/{SETTINGS}"
        bounded = group.aggregation == "pass-fail" or secret.max_score is not None
        if bounded and group.max_score is None:
            raise fault(reading.root, file, "max_score: this group needs a number of points.")
        if secret.aggregation == "pass-fail" != group.aggregation:
            raise fault(reading.root, file, "score_aggregation: must be pass-fail, as secret's is.")
        for name in group.require_pass:
            if name not in earlier:
                advice = f"'{name}' is not an earlier pass-fail group ({', '.join(earlier)})."
                raise fault(reading.root, file, f"require_pass: {advice}")
        if group.aggregation == "pass-fail" and group is not secret:
            earlier.append(group.name)
