"""Reads the test data of a 2025-09 package: cases, their groups and what they are worth."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Literal, Self, TypeVar

from pydantic import Field

from checker.package.comparison import parse_comparison
from checker.package.documents import read_document
from checker.package.fields import ONE_OR_MANY, Keys, Number, Words, expecting
from checker.package.files import entries, fault, walk
from checker.package.model import Aggregation, Case, Group, Problem
from checker.package.settings import Settings
from sokol_i18n import N_, _

SCORING_KEYS = ("max_score", "score_aggregation", "require_pass")
GROUP_FILE = "test_group.yaml"
OUTDATED = N_("belongs to the legacy version. Version 2025-09 has {name} instead.")


class CaseOptions(Keys):
    """What a case takes from the groups above it, unless it says otherwise."""

    args: Words = ()
    input_validator_args: Annotated[
        Words | dict[str, Words], expecting(N_("a list of strings, or such lists by validator"))
    ] = ()
    output_validator_args: Words = ()
    input_visualizer_args: Words = ()  # judges do not run that program
    output_visualizer_args: Words = ()
    full_feedback: bool = False

    def overridden(self, inner: "CaseOptions") -> Self:
        inherited = inner.model_fields_set & CaseOptions.model_fields.keys()
        return self.model_copy(update={key: getattr(inner, key) for key in inherited})


class CaseFile(CaseOptions):
    hint: str = ""
    description: str = ""


class GroupFile(CaseOptions):
    max_score: Annotated[
        Annotated[Number, Field(ge=0)] | Literal["unbounded"] | None,
        expecting(N_("a number from 0 up, or `unbounded`")),
    ] = None
    score_aggregation: Aggregation | None = None
    require_pass: Annotated[Words, ONE_OR_MANY] = ()
    static_validation_score: object = None
    static_validator_args: object = None
    description: str = ""

    @property
    def scoring_key(self) -> str | None:
        """The first key that it sets and that only a scored group may have."""
        return next((key for key in SCORING_KEYS if key in self.model_fields_set), None)


@dataclass(frozen=True)
class Reading:
    root: Path
    constants: Mapping[str, str]
    settings: Settings
    scoring: bool
    default_validator: bool
    complete: bool  # every input must have its answer
    warnings: list[str] = field(default_factory=list)  # the readers add to it

    def is_graded(self, case: str) -> bool:
        return case not in self.settings.open and case not in self.settings.unscored

    def check_comparison(self, file: str, key: str, args: tuple[str, ...]) -> None:
        try:
            if self.default_validator:
                parse_comparison(args)
        except ValueError as error:
            raise fault(self.root, file, f"{key}: {error}") from None

    def check_answer(self, name: str, present: bool) -> None:
        if self.complete and not present:
            advice = _(
                "is missing. Every input needs an answer file; `sokol generate` writes them."
            )
            raise fault(self.root, f"data/{name}.ans", advice)


File = TypeVar("File", CaseFile, GroupFile)


def read_groups(reading: Reading) -> Group:
    shared, own = _group_file(reading, "data"), _group_file(reading, "data/sample")
    if own.scoring_key:
        advice = _("{key}: samples have no score.").format(key=own.scoring_key)
        raise fault(reading.root, f"data/sample/{GROUP_FILE}", advice)
    shown = shared.model_copy(update={"full_feedback": True})
    samples = _cases(reading, "sample", shown.overridden(own))
    top = Group("", (Group("sample", samples), _group(reading, "secret", shared)))
    if reading.scoring:
        _check_scoring(reading, top)
    return top


def validation_cases(problem: Problem, folder: str) -> tuple[Case, ...]:
    """The cases of `invalid_input`, `invalid_output` or `valid_output`.

    The first have no answer file. The others have their output beside it, with the suffix `.out`.
    """
    if problem.groups.grader:
        return ()  # the legacy version has no such cases
    reading = Reading(
        problem.root,
        problem.constants,
        problem.settings,
        scoring=False,
        default_validator=problem.output_validator is None,
        complete=folder.endswith("output"),
    )
    options = _group_file(reading, "data").overridden(_group_file(reading, f"data/{folder}"))
    return _cases(reading, folder, options)


def _group(reading: Reading, name: str, inherited: CaseOptions) -> Group:
    own, top = _group_file(reading, f"data/{name}"), name == "secret"
    options = inherited.overridden(own)
    aggregation: Aggregation = "pass-fail"
    max_score = None
    if reading.scoring:
        aggregation = own.score_aggregation or ("sum" if top else "pass-fail")
        stated = 100.0 if top and own.max_score is None else own.max_score
        max_score = None if stated == "unbounded" else stated
    elif own.scoring_key:
        advice = _("{key}: only for a problem with `type: scoring`.").format(key=own.scoring_key)
        raise fault(reading.root, f"data/{name}/{GROUP_FILE}", advice)

    found = entries(reading.root, f"data/{name}") if top else []
    groups = [e for e in found if e.is_dir() and os.path.isfile(os.path.join(e, GROUP_FILE))]
    strays = [e for e in found if e.name.endswith(".in") or (e.is_dir() and e not in groups)]
    if groups and strays and reading.scoring:
        advice = _("is outside every group. Move it into a folder with a test_group.yaml.")
        raise fault(reading.root, strays[0].path, advice)
    members: tuple[Group | Case, ...]
    if groups and not strays:
        members = tuple(_group(reading, f"{name}/{entry.name}", options) for entry in groups)
    else:
        members = _cases(reading, name, options, aggregation, max_score)
        if not members and not top and reading.complete:
            raise fault(reading.root, f"data/{name}", _("is a group with no cases."))
    return Group(name, members, aggregation, max_score, own.require_pass)


def _cases(
    reading: Reading,
    group: str,
    inherited: CaseOptions,
    aggregation: Aggregation | None = None,
    max_score: float | None = None,
) -> tuple[Case, ...]:
    folder = reading.root / "data" / group
    files = dict(walk(reading.root, folder))
    attached = {name.partition(".files/")[0] for name in files if ".files/" in name}
    names = [name for name in files if ".files/" not in name]
    nested = _nested_files(reading, group, names)
    stems = sorted(name[:-3] for name in names if name.endswith(".in"))
    graded = {stem for stem in stems if reading.is_graded(f"{group}/{stem}")}
    if aggregation == "pass-fail":
        max_score = None
    elif aggregation == "sum" and max_score is not None and graded:
        max_score /= len(graded)

    def case(stem: str) -> Case:
        name, options, own = f"{group}/{stem}", inherited, None
        reading.check_answer(name, f"{stem}.ans" in files)
        for prefix, inner in nested.items():
            options = options.overridden(inner) if stem.startswith(prefix) else options
        if f"{stem}.yaml" in files:
            own = _read(reading, f"data/{name}.yaml", CaseFile)
            options = options.overridden(own)
        return Case(
            name,
            folder / f"{stem}.in",
            folder / f"{stem}.ans",
            args=options.args,
            output_validator_args=options.output_validator_args,
            output_visualizer_args=options.output_visualizer_args,
            input_validator_args=options.input_validator_args,
            files=folder / f"{stem}.files" if stem in attached else None,
            full_feedback=options.full_feedback,
            hint=own.hint if own else "",
            description=own.description if own else "",
            aggregation=aggregation if stem in graded else None,
            max_score=max_score if stem in graded else None,
            is_open=name in reading.settings.open,
            unscored=name in reading.settings.unscored,
        )

    return tuple(map(case, stems))


def _nested_files(reading: Reading, group: str, names: list[str]) -> dict[str, GroupFile]:
    """Where no points depend on the groups, any folder may set options for what is under it."""
    nested = {}
    for name in sorted(names, key=len):
        folder, __, file = name.rpartition("/")
        if folder and file in (GROUP_FILE, "testdata.yaml"):
            nested[f"{folder}/"] = _group_file(reading, f"data/{group}/{folder}")
            if reading.scoring:
                advice = _("is too deep. Groups are the folders directly in data/secret.")
                raise fault(reading.root, f"data/{group}/{name}", advice)
    return nested


def _group_file(reading: Reading, folder: str) -> GroupFile:
    if (outdated := reading.root / folder / "testdata.yaml").exists():
        raise fault(reading.root, outdated, _(OUTDATED).format(name=GROUP_FILE))
    file = f"{folder}/{GROUP_FILE}"
    if not os.path.lexists(reading.root / file):
        return GroupFile.model_construct()  # most packages have none, and skip building the model
    own = _read(reading, file, GroupFile)
    if own.static_validation_score is not None:
        advice = _("static validators are not supported.")
        raise fault(reading.root, file, f"static_validation_score: {advice}")
    return own


def _read(reading: Reading, file: str, model: type[File]) -> File:
    own = read_document(reading.root, file, model.model_validate, reading.constants)
    reading.check_comparison(file, "output_validator_args", own.output_validator_args)
    return own


def _check_scoring(reading: Reading, top: Group) -> None:
    sample, secret, *others = (g for g in top.walk() if isinstance(g, Group) and g.name)
    earlier = [sample.name]
    for group in (secret, *others):
        file = f"data/{group.name}/{GROUP_FILE}"
        bounded = group.aggregation == "pass-fail" or secret.max_score is not None
        if bounded and group.max_score is None:
            raise fault(reading.root, file, _("max_score: this group needs a number of points."))
        if secret.aggregation == "pass-fail" != group.aggregation:
            advice = _("score_aggregation: must be pass-fail, as secret's is.")
            raise fault(reading.root, file, advice)
        for name in group.require_pass:
            if name not in earlier:
                advice = _("require_pass: '{name}' is not an earlier pass-fail group ({groups}).")
                raise fault(reading.root, file, advice.format(name=name, groups=", ".join(earlier)))
        if group.aggregation == "pass-fail" and group is not secret:
            earlier.append(group.name)
