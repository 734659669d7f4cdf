"""Reads the `.po` files that translators edit, and compiles them into what gettext loads."""

import os
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from sokol_i18n import DOMAIN, FOLDER, LANGUAGES


def read_catalogues(code: str) -> dict[Path, Catalog]:
    """`sokol.po` has our own messages, and `click.po` those of the command-line library."""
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
        draft = target.with_suffix(f".{os.getpid()}.part")  # a running Sokol may read the target
        with draft.open("wb") as file:
            write_mo(file, merged)
        draft.replace(target)
