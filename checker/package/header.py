"""Reads `problem.yaml` of either format version, and gives what the two have in common."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from checker.errors import InputError
from checker.package.documents import read_document
from checker.package.model import Limits
from checker.package.schemas.metadata import Metadata, Titles
from sokol_i18n import _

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
    from checker.package import legacy
    from checker.package.schemas.legacy import LegacyMetadata

    stated = LegacyMetadata.model_validate(keys)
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
