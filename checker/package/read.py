"""Reads a package, from its folder or its zip, into a `Problem`."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from checker.errors import InputError
from checker.package import cases, legacy, schemas
from checker.package.documents import read_document
from checker.package.files import entries, fault, walk
from checker.package.kit import helper_files
from checker.package.model import Limits, Problem, Program
from checker.package.programs import by_language, legacy_output_validator, sole_program
from checker.package.score_rule import ScoreRule
from checker.package.settings import Settings

LEGACY = ("legacy", "legacy-icpc")
# Earlier names of 2025-09. Packages of that time may still use the legacy version's files.
DRAFTS = ("2023-07", "2023-07-draft", "2025-09-draft", "draft")
LIMITS = {
    "time_limit": "time_s",
    "time_resolution": "time_resolution_s",
    "memory": "memory_mib",
    "output": "output_mib",
    "code": "code_kib",
    "compilation_time": "compilation_time_s",
    "compilation_memory": "compilation_memory_mib",
    "validation_time": "validation_time_s",
    "validation_memory": "validation_memory_mib",
    "validation_output": "validation_output_mib",
}


def read_problem(path: Path, *, complete: bool = True) -> Problem:
    """Raises InputError, naming the file and the key, if the package cannot be judged.

    With `complete=False` the cases and answers may be missing, as before they are generated.
    """
    root = package_root(path)
    metadata = read_metadata(root)
    kinds, constants = metadata.get("type", ()), _constants(root, metadata.get("constants", {}))
    if "submit-answer" in kinds:
        raise fault(root, "problem.yaml", "type: submit-answer problems are not supported.")
    if "scoring" in kinds and "pass-fail" in kinds:
        raise fault(root, "problem.yaml", "type: cannot be both pass-fail and scoring.")
    if entries(root, "static_validator"):
        raise fault(root, "static_validator", "static validators are not supported.")

    version = metadata["problem_format_version"]
    validator = _output_validator(root, metadata, constants)
    try:
        settings, slip = read_document(root, "sokol.yaml", Settings.model_validate), ""
    except InputError as error:
        if "scoring" in kinds:
            raise
        settings, slip = Settings(), str(error)
    validator = _with_helper(validator, settings)
    python_validator = _with_helper(sole_program(root, "python_validator", constants), settings)
    scoring, default = "scoring" in kinds, validator is None
    reading = cases.Reading(
        root, constants, scoring, default, complete, settings.open, settings.unscored
    )
    graded = version in LEGACY or (
        version in DRAFTS and any(e.name == legacy.SETTINGS for _, e in walk(root, "data"))
    )
    if graded:
        groups = legacy.read_groups(reading, metadata.get("flags", ()))
    else:
        groups = cases.read_groups(reading)
    found = groups.cases
    limits = dict(metadata.get("limits", {}))
    limits |= limits.pop("time_multipliers", {})
    languages = metadata.get("languages", ("all",))
    secret = bool(found) and found[-1].name.startswith("secret/")
    # The legacy version's judges take a package that has only samples.
    handout = not secret and ((version in LEGACY and bool(found)) or settings.handout)
    if complete and not (secret or handout):
        advice = "has no cases. Add NAME.in and NAME.ans files, or run `sokol generate`."
        raise fault(root, "data/secret", advice)
    return Problem(
        name=root.name,
        root=root,
        titles=metadata["name"],
        limits=Limits(**{LIMITS.get(key, key): value for key, value in limits.items()}),
        cases=found,
        groups=groups,
        settings=settings,
        settings_fault=slip,
        python_validator=python_validator,
        scoring="scoring" in kinds,
        interactive="interactive" in kinds,
        multi_pass="multi-pass" in kinds,
        legacy=version in LEGACY,
        allow_file_writing=metadata.get("allow_file_writing", False),
        languages=None if "all" in languages else languages,
        output_validator=validator,
        included=by_language(root, "include", constants),
        constants=constants,
        handout=handout,
        custom_grader=legacy.custom_grader(root, groups) if graded else None,
        minimise=metadata.get("minimise", False),
    )


def package_root(path: Path) -> Path:
    """The package's folder. A zip is unpacked into one that lasts as long as this process."""
    if path.is_file():
        from checker.package.archive import unpacked_package

        return unpacked_package(path)
    if not (path / "problem.yaml").is_file():
        raise InputError(f"{path} is not a problem package: it has no problem.yaml.")
    return path.resolve()


def read_metadata(root: Path) -> dict[str, Any]:
    """`problem.yaml` in the keys of 2025-09, with `name` by language."""
    return read_document(root, "problem.yaml", partial(_metadata, root))


def _metadata(root: Path, document: dict[str, Any]) -> dict[str, Any]:
    version = str(document.get("problem_format_version", "legacy"))
    metadata: dict[str, Any]
    if version in LEGACY:
        metadata = legacy.upgrade(root, document)
    elif version == "2025-09" or version in DRAFTS:
        metadata = schemas.PROBLEM.validate_python(document)
    else:
        raise ValueError(
            f"problem_format_version: '{version:.40}' is not supported; 2025-09 and legacy are."
        )
    name = metadata["name"] or root.name
    titles = name if isinstance(name, dict) else {"en": name}
    return metadata | {"problem_format_version": version, "name": titles}


def _constants(root: Path, declared: Mapping[str, str | dict[str, str]]) -> dict[str, str]:
    constants = {}
    for name, value in declared.items():
        variants = value if isinstance(value, dict) else {"value": value}
        if "value" not in variants:
            raise fault(root, "problem.yaml", f"constants.{name}.value: this key is required")
        constants[name] = variants["value"]
        constants |= {f"{name}.{variant}": text for variant, text in variants.items()}
    return constants


def _output_validator(
    root: Path, metadata: dict[str, Any], constants: Mapping[str, str]
) -> Program | None:
    version = metadata["problem_format_version"]
    if version in LEGACY and not metadata["custom"]:
        if entries(root, "output_validator"):
            advice = "needs `problem_format_version: 2025-09` in problem.yaml."
            raise fault(root, "output_validator", advice)
        return None
    validator = sole_program(root, "output_validator", constants)
    if validator is None and version != "2025-09":
        validator = legacy_output_validator(root)
    elif validator is None and entries(root, "output_validators"):
        advice = "belongs to the legacy version. Version 2025-09 has output_validator instead."
        raise fault(root, "output_validators", advice)
    needed = version in LEGACY or {"interactive", "multi-pass"} & set(metadata.get("type", ()))
    if validator is None and needed:
        folder = "output_validators" if version in LEGACY else "output_validator"
        raise fault(root, folder, "is missing, but problem.yaml calls for a custom validator.")
    return validator


def _with_helper(validator: Program | None, settings: Settings) -> Program | None:
    if validator is None:
        return None
    helpers = helper_files(validator.files, (settings.score or ScoreRule()).log_knee)
    return replace(validator, files={**validator.files, **helpers})
