"""A problem's line in the catalogue, read without its test data or programs."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from checker.package.documents import read_document
from checker.package.header import read_header
from checker.package.read import package_root
from checker.package.settings import SETTINGS_FILE, Settings
from sokol_i18n import pgettext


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
