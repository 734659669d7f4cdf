"""Comments in the code that students start from. The files hold English, as other judges get them.

Each line of a comment or a docstring is a message of its own. One that the catalogue lacks, as
most do in a package that is not bundled, stays as it is.
"""

import re
from collections.abc import Iterator

from sokol_i18n import pgettext

CONTEXT = "comment"
_PYTHON = re.compile(r'(?<=# ).+|"""(?s:.*?)"""')
_OTHERS = re.compile(r"(?<=// ).+")
_WORDS = re.compile(r'[^\s"](?:.*[^\s"])?')  # a line, without its indent and a docstring's quotes


def lines(source: str, is_python: bool) -> Iterator[re.Match[str]]:
    for comment in (_PYTHON if is_python else _OTHERS).finditer(source):
        yield from _WORDS.finditer(source, *comment.span())


def in_readers_language(name: str, source: bytes) -> bytes:
    text = source.decode(errors="surrogateescape")
    parts, end = [], 0
    for line in lines(text, name.endswith(".py")):
        parts += [text[end : line.start()], pgettext(CONTEXT, line[0])]
        end = line.end()
    return "".join([*parts, text[end:]]).encode(errors="surrogateescape")
