"""Reads the `.po` files that translators edit, and compiles them into what gettext loads."""

from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from sokol_i18n import DOMAIN, FOLDER, LANGUAGES


def read_catalogues(code: str) -> dict[Path, Catalog]:
    """A language has one file for each subject."""
    found = {}
    for path in sorted((FOLDER / code).glob("*.po")):
        with path.open("rb") as file:
            found[path] = read_po(file, code, abort_invalid=True)
    return found


def compile_catalogues() -> None:
    for code in LANGUAGES[1:]:
        merged = Catalog(code, fuzzy=False)
        for catalogue in read_catalogues(code).values():
            for message in catalogue:
                if message.id:
                    merged.add(message.id, message.string, context=message.context)
        target = FOLDER / code / "LC_MESSAGES" / f"{DOMAIN}.mo"
        target.parent.mkdir(exist_ok=True)
        with target.with_suffix(".part").open("wb") as file:
            write_mo(file, merged)
        target.with_suffix(".part").replace(target)
