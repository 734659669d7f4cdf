"""Reads a package, from its folder or its zip, into a `Problem` or its line in the catalogue."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from checker.errors import InputError
from checker.package import cases
from checker.package.archive import unpacked_package
from checker.package.cases import Reading
from checker.package.documents import read_document
from checker.package.files import entries, fault, walk
from checker.package.kit import with_helper
from checker.package.metadata import Metadata, Titles
from checker.package.model import Group, Limits, Problem, Program
from checker.package.programs import by_language, legacy_output_validator, sole_program
from checker.package.settings import SETTINGS_FILE, Settings
from sokol_i18n import _, pgettext

LEGACY = ("legacy", "legacy-icpc")
# Earlier names of 2025-09. Packages of that time may still use the legacy version's files.
DRAFTS = ("2023-07", "2023-07-draft", "2025-09-draft", "draft")


@dataclass(frozen=True)
class Header:
    """What `problem.yaml` says, whichever its version."""

    version: str
    titles: Mapping[str, str]
    kinds: tuple[str, ...]
    limits: Limits
    languages: tuple[str, ...]
    constants: Mapping[str, str] = field(default_factory=dict)
    metadata: Metadata | None = None  # the whole file, unless it is a legacy one
    # Only the legacy version has these.
    custom_validator: bool = False
    validator_flags: tuple[str, ...] = ()
    minimise: bool = False
    warnings: tuple[str, ...] = ()


def read_header(root: Path) -> Header:
    repeats: list[str] = []
    header = read_document(root, "problem.yaml", lambda keys: _header(root, keys), repeats=repeats)
    if repeats and header.version not in LEGACY:
        raise InputError(repeats[0])
    return replace(header, warnings=tuple(repeats))


def _header(root: Path, keys: dict[str, Any]) -> Header:
    # An empty file is a valid legacy one, but not beside folders that only 2025-09 has.
    if not keys and (entries(root, "output_validator") or entries(root, "statement")):
        raise ValueError(
            _("is empty. It needs at least `problem_format_version: 2025-09` and `name`.")
        )
    version = str(keys.get("problem_format_version", "legacy"))
    if version in LEGACY:
        return _legacy_header(root, keys)
    if version != "2025-09" and version not in DRAFTS:
        words = _("problem_format_version: '{version}' is not supported; 2025-09 and legacy are.")
        raise ValueError(words.format(version=version[:40]))
    stated = Metadata.model_validate(keys)
    return Header(
        version,
        _by_language(stated.name or root.name),
        stated.type,
        stated.limits.resolved(),
        stated.languages,
        stated.constant_values(),
        stated,
    )


def _legacy_header(root: Path, keys: dict[str, Any]) -> Header:
    from checker.package import legacy  # its models would cost every other check 20 ms

    stated = legacy.LegacyMetadata.model_validate(keys)
    limits = stated.limits.resolved()
    return Header(
        stated.problem_format_version,
        _by_language(stated.name or legacy.statement_titles(root) or root.name),
        stated.kinds,
        replace(limits, time_s=limits.time_s or legacy.stated_time_limit(root)),
        stated.languages,
        custom_validator=stated.validation[0] == "custom",
        validator_flags=stated.validator_flags,
        minimise=stated.minimise,
    )


def _by_language(name: Titles) -> dict[str, str]:
    return name if isinstance(name, dict) else {"en": name}


def read_problem(path: Path, *, complete: bool = True) -> Problem:
    """Raises InputError, naming the file and the key, if the package cannot be judged.

    With `complete=False` the cases and answers may be missing, as before they are generated.
    """
    root = package_root(path)
    header = read_header(root)
    scoring, is_legacy = "scoring" in header.kinds, header.version in LEGACY
    if entries(root, "static_validator"):
        raise fault(root, "static_validator", _("static validators are not supported."))
    try:
        settings, settings_fault = read_document(root, SETTINGS_FILE, Settings.model_validate), ""
    except InputError as error:
        # Without the file, points would be wrong or a refused library would work.
        if scoring or re.search(rb"(?im)^\W{0,3}librar\w*:", (root / SETTINGS_FILE).read_bytes()):
            raise
        settings, settings_fault = Settings(), str(error)

    validator = _output_validator(root, header)
    reading = Reading(root, header.constants, settings, scoring, validator is None, complete)
    groups, custom_grader = _test_data(reading, header)
    found = groups.cases
    has_secret = any(case.is_secret for case in found)
    has_hidden = any(not case.visible for case in found)
    # The legacy version's judges take a package that has only samples.
    handout = (settings.handout and not has_hidden) or (
        is_legacy and bool(found) and not has_secret
    )
    if complete and not (has_secret or handout):
        advice = _("has no cases. Add NAME.in and NAME.ans files, or run `sokol generate`.")
        raise InputError(settings_fault) if settings_fault else fault(root, "data/secret", advice)
    python_validator = sole_program(root, "python_validator", header.constants)
    knee = settings.score.log_knee if settings.score else 0.0
    return Problem(
        name=root.name,
        root=root,
        titles=header.titles,
        limits=header.limits,
        cases=found,
        groups=groups,
        settings=settings,
        settings_fault=settings_fault,
        warnings=(*header.warnings, *reading.warnings),
        scoring=scoring,
        interactive="interactive" in header.kinds,
        multi_pass="multi-pass" in header.kinds,
        legacy=is_legacy,
        allow_file_writing=bool(header.metadata and header.metadata.allow_file_writing),
        languages=None if "all" in header.languages else header.languages,
        libraries=settings.libraries,
        output_validator=validator and with_helper(validator, knee, settings.goal),
        python_validator=python_validator and with_helper(python_validator, knee, settings.goal),
        included=by_language(root, "include", header.constants),
        constants=header.constants,
        handout=handout,
        custom_grader=custom_grader,
        minimise=header.minimise,
    )


def package_root(path: Path) -> Path:
    """The package's folder. A zip is unpacked into one that lasts as long as this process."""
    if path.is_file():
        return unpacked_package(path)
    if not (path / "problem.yaml").is_file():
        words = _("{name} is not a problem package: it has no problem.yaml.")
        raise InputError(words.format(name=path))
    return path.resolve()


def _test_data(reading: Reading, header: Header) -> tuple[Group, Program | None]:
    """The groups, and the grader that a legacy package may have for them."""
    files = (entry.name for __, entry in walk(reading.root, "data"))
    if header.version in LEGACY or (header.version in DRAFTS and "testdata.yaml" in files):
        from checker.package import legacy

        groups = legacy.read_groups(reading, header.validator_flags)
        return groups, legacy.custom_grader(reading.root, groups)
    return cases.read_groups(reading), None


def _output_validator(root: Path, header: Header) -> Program | None:
    is_legacy = header.version in LEGACY
    if is_legacy and not header.custom_validator:
        if entries(root, "output_validator"):
            advice = _("needs `problem_format_version: 2025-09` in problem.yaml.")
            raise fault(root, "output_validator", advice)
        return None
    validator = sole_program(root, "output_validator", header.constants)
    if validator is None and header.version != "2025-09":
        validator = legacy_output_validator(root)
    elif validator is None and entries(root, "output_validators"):
        raise fault(root, "output_validators", _(cases.OUTDATED).format(name="output_validator"))
    if validator is None and (is_legacy or {"interactive", "multi-pass"} & set(header.kinds)):
        folder = "output_validators" if is_legacy else "output_validator"
        raise fault(root, folder, _("is missing, but problem.yaml calls for a custom validator."))
    return validator


@dataclass(frozen=True)
class Overview:
    title: str
    kind: str  # "exact" or "scored", then "interactive" or "multi-pass" if it is; translated
    summary: str


def read_overview(path: Path, language: str = "en") -> Overview:
    root = package_root(path)
    header = read_header(root)
    words = {
        "scoring": pgettext("kind of problem", "scored"),
        "interactive": pgettext("kind of problem", "interactive"),
        "multi-pass": pgettext("kind of problem", "multi-pass"),
    }
    kinds = [] if "scoring" in header.kinds else [pgettext("kind of problem", "exact")]
    kinds += [word for kind, word in words.items() if kind in header.kinds]
    # A slip in another key must not take the problem off the list.
    summary = read_document(
        root, SETTINGS_FILE, lambda keys: Settings(summary=keys.get("summary")).summary
    )
    title = translated(header.titles, language)
    return Overview(title, ", ".join(kinds), translated(summary, language))


def translated(texts: Mapping[str, str], language: str) -> str:
    """The text in this language, or else in English, or else in any."""
    return texts.get(language) or texts.get("en") or next(iter(texts.values()), "")
