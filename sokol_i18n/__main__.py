"""Brings the catalogues up to date with the code: `python -m sokol_i18n [SUBJECT]`.

New messages go into `locale/ru/SUBJECT.po`, to be translated, and unused ones leave it.
With no subject, this only compiles the catalogues.
"""

import sys

from babel.messages import Catalog
from babel.messages.pofile import write_po

from sokol_i18n import FOLDER, LANGUAGES
from sokol_i18n.catalogues import compile_catalogues, read_catalogues
from sokol_i18n.extract import Key, messages_in, source_files

HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n'


def update(code: str, subject: str) -> None:
    target = FOLDER / code / f"{subject}.po"
    catalogues = read_catalogues(code)
    own = {Key(m.id, m.context): m.string for m in catalogues.pop(target, ())}  # type: ignore[arg-type]
    others = {Key(m.id, m.context) for each in catalogues.values() for m in each}  # type: ignore[arg-type]
    updated = Catalog(code)
    for key in dict.fromkeys(key for path in source_files() for key in messages_in(path)):
        if key in own or key not in others:
            message = updated.add(key.text, own.get(key), context=key.context)
            message.flags.clear()
            if key not in own:
                print(f"To translate in {target.name}: {key.text!r}")
    with target.open("wb") as file:
        file.write(HEADER.encode())
        write_po(file, updated, width=100, omit_header=True)


if __name__ == "__main__":
    for code in LANGUAGES[1:]:
        for subject in sys.argv[1:]:
            update(code, subject)
    compile_catalogues()
