"""Packs what a student submitted into one file, to send or to store. `read_upload` reads it back.

One source file is packed as itself. Anything more is a plain zip, whose comment names the entry
point if that is known. The server stores these, so the form must stay readable.
"""

import io
import posixpath
import re
import zipfile
from collections.abc import Mapping

from checker.submission.notebook import SCRIPT_SUFFIX
from checker.submission.submitted import Submitted

LONGEST_STEM = 50
_ENTRY_MARK = b"sokol entry point: "


def pack(submitted: Submitted) -> tuple[str, bytes]:
    """A plain file name and the contents. The same files always give the same bytes."""
    if len(submitted.files) == 1:
        [(name, data)] = submitted.files.items()
        return _plain_name(posixpath.basename(name)), data
    name = _plain_name(posixpath.splitext(submitted.name)[0] + ".zip")
    return name, zipped(submitted.files, submitted.entry)


def zipped(files: Mapping[str, bytes], entry: str | None) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
        if entry:
            archive.comment = _ENTRY_MARK + entry.encode()
    return packed.getvalue()


def packed_entry(comment: bytes) -> str | None:
    _, marked, entry = comment.partition(_ENTRY_MARK)
    return entry.decode(errors="replace") if marked else None


def _plain_name(name: str) -> str:
    suffix = SCRIPT_SUFFIX if name.endswith(SCRIPT_SUFFIX) else posixpath.splitext(name)[1]
    stem = re.sub(r"[^\w-]+", "_", name.removesuffix(suffix)).strip("_-")
    return (stem[:LONGEST_STEM] or "main") + re.sub(r"[^\w.+]", "", suffix)[:10]
