"""Brings the catalogue up to date with the code, and compiles it: `python -m sokol_i18n`.

New messages go into `locale/ru/sokol.po` to be translated, and unused ones leave it.
"""

from babel.messages import Catalog
from babel.messages.pofile import write_po

from sokol_i18n import FOLDER, LANGUAGES
from sokol_i18n.catalogues import compile_catalogues, read_catalogues
from sokol_i18n.extract import ROOT, Key, messages_in, source_files

HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n'


def update(code: str) -> None:
    target = FOLDER / code / "sokol.po"
    old, updated = read_catalogues(code)[target], Catalog(code)
    first_use: dict[Key, str] = {}
    for path in source_files():
        for key in messages_in(path):
            first_use.setdefault(key, path.relative_to(ROOT).as_posix())
    for key, file in first_use.items():
        known = old.get(key.text, key.context)
        if not (known and known.string and all(known.string)):
            print(f"To translate, from {file}: {key.text!r}")
        message = updated.add(key.text, known.string if known else None, context=key.context)
        message.locations, message.flags = [(file, 0)], set()
    with target.open("wb") as stream:
        stream.write(HEADER.encode())
        write_po(stream, updated, width=100, omit_header=True)


if __name__ == "__main__":
    for code in LANGUAGES[1:]:
        update(code)
    compile_catalogues()
