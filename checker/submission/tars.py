"""Repacks a tar archive as a zip, so that the same limits and refusals apply to both."""

import gzip
import io
import stat
import tarfile
import warnings
import zipfile
import zlib
from itertools import islice

from checker.errors import InputError
from sokol_i18n import _

MOST_BYTES = 128 << 20
MOST_MEMBERS = 20_000
_GZIP = b"\x1f\x8b"


def tar_as_zip(name: str, data: bytes) -> bytes:
    """Takes a plain or a gzipped tar. Raises InputError if it is damaged or too large."""
    try:
        # It is expanded first, because tarfile reads a header of any stated size into memory.
        if data.startswith(_GZIP):
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MOST_BYTES + 1)
        _check_size(name, len(data), 0)
        with tarfile.open(fileobj=io.BytesIO(data), mode="r:", errors="replace") as tar:
            members = list(islice(tar, MOST_MEMBERS + 1))
            _check_size(name, sum(member.size for member in members), len(members))
            return _zipped(tar, members)
    except (tarfile.TarError, OSError, EOFError, ValueError, RecursionError, zlib.error):
        raise InputError(_("{name} is damaged. Pack it again.").format(name=name)) from None


def _check_size(name: str, size: int, count: int) -> None:
    if size > MOST_BYTES or count > MOST_MEMBERS:
        message = _("{name} holds too much. Leave out what the program does not use.")
        raise InputError(message.format(name=name))


def _zipped(tar: tarfile.TarFile, members: list[tarfile.TarInfo]) -> bytes:
    packed = io.BytesIO()
    # zipfile warns of a repeated name, which the reader of zips refuses in its own words.
    with zipfile.ZipFile(packed, "w") as archive, warnings.catch_warnings(action="ignore"):
        for member in members:
            info = zipfile.ZipInfo(member.name + "/" * member.isdir())
            file = tar.extractfile(member) if member.isreg() else None
            if not file and not member.isdir():
                info.external_attr = stat.S_IFLNK << 16
            archive.writestr(info, file.read() if file else b"")
    return packed.getvalue()
