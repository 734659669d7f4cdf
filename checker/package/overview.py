"""A problem's line in the catalogue, read without its test data or programs."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from pydantic_core import SchemaValidator
from pydantic_core import core_schema as cs

from checker.package.documents import read_document
from checker.package.read import package_root, read_metadata
from checker.package.schemas import TEXT

SUMMARY = SchemaValidator(
    cs.typed_dict_schema(
        {"summary": cs.typed_dict_field(cs.dict_schema(TEXT, TEXT), required=False)},
        extra_behavior="ignore",
    )
)


@dataclass(frozen=True)
class Overview:
    title: str
    kind: str  # "exact" or "scored", then "interactive" or "multi-pass" if it is
    summary: str


def read_overview(path: Path, language: str = "en") -> Overview:
    root = package_root(path)
    metadata = read_metadata(root)
    types = metadata.get("type", ())
    kinds = ["scored" if "scoring" in types else "exact"]
    kinds += [kind for kind in ("interactive", "multi-pass") if kind in types]
    summary = read_document(root, "sokol.yaml", SUMMARY.validate_python).get("summary", {})
    title = translated(metadata["name"], language)
    return Overview(title, ", ".join(kinds), translated(summary, language))


def translated(texts: Mapping[str, str], language: str) -> str:
    """The text in this language, or else in English, or else in any."""
    return texts.get(language) or texts.get("en") or next(iter(texts.values()), "")
