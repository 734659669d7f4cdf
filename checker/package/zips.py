"""Lists a zip that a stranger may have made, and refuses one that is unsafe to read."""

import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from checker.errors import InputError
from sokol_i18n import N_, _, grouped

MAX_BYTES = 4 << 30
MAX_FILES = 200_000
MAX_DEPTH = 32
# Test data compresses as well as a zip bomb does, so the ratio counts only past this size.
FREE_BYTES = 256 << 20
MAX_RATIO = 200
UTF8_NAME = 0x800
# macOS writes names in UTF-8 without saying so, and Russian Windows in its own code page.
ENCODINGS = ["utf_8", "cp866"]
# A drive, or a step up. Windows ignores the spaces after the dots.
ESCAPE = re.compile(r"[A-Za-z]:|\.\.[. ]*\Z")


class ZipRefusal(Exception):
    """A message with the field {name}, which `explained` fills with the zip's name."""

    def __init__(self, message: str, **fields: object) -> None:
        self.message, self.fields = message, fields


@contextmanager
def explained(name: str) -> Iterator[None]:
    """Turns whatever is wrong with the zip into an InputError that names it."""
    try:
        yield
    except ZipRefusal as refusal:
        raise InputError(_(refusal.message).format(name=name, **refusal.fields)) from None
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError) as error:
        message = _("{name} is not a zip, or is damaged ({error}). Zip it again.")
        raise InputError(message.format(name=name, error=error)) from None


def list_zip(
    source: zipfile.ZipFile, max_files: int = MAX_FILES
) -> tuple[dict[str, zipfile.ZipInfo], set[str]]:
    """Its files and links by relative POSIX path, and the folders that it names."""
    if len(source.infolist()) > max_files:
        raise ZipRefusal(N_("{name} holds more than {count} files."), count=grouped(max_files))
    files, folders = {}, set()
    for info, path in _paths(source).items():
        if info.header_offset < 0:
            raise zipfile.BadZipFile("a file starts before the archive does")
        parts = [part for part in path.split("/") if part not in ("", ".")]
        if path.startswith("/") or any(map(ESCAPE.match, parts)):
            raise ZipRefusal(N_("{name} has a path that leads outside it: {path}"), path=path[:200])
        if len(parts) > MAX_DEPTH or len(path) > 1000 or any(len(p.encode()) > 255 for p in parts):
            raise ZipRefusal(N_("{name} has a path that is too long: {path}"), path=path[:200])
        if not parts or "__MACOSX" in parts:
            continue
        if path.endswith("/"):
            folders.add("/".join(parts))
            continue
        if info.flag_bits & 1:
            raise ZipRefusal(N_("{name} is protected by a password. Zip it again without one."))
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # zipfile inflates the other methods with no bound on memory.
            raise ZipRefusal(
                N_("{name} uses an unusual compression. Zip it again with the usual, Deflate.")
            )
        if "/".join(parts) in files:
            raise ZipRefusal(N_("{name} holds two files named {path}. Rename one."), path=path)
        files["/".join(parts)] = info
    return files, folders


def check_expansion(
    files: Mapping[str, zipfile.ZipInfo], packed_bytes: int, max_bytes: int = MAX_BYTES
) -> None:
    if sum(folder.count("/") for folder in {p.rpartition("/")[0] for p in files}) > 8 * MAX_FILES:
        raise ZipRefusal(N_("{name} holds too many folders."))
    # zipfile never yields more than a member's stated size, so the sum can be trusted.
    size = sum(info.file_size for info in files.values())
    allowed = min(max_bytes, max(FREE_BYTES, MAX_RATIO * packed_bytes))
    if size > allowed:
        message = N_("{name} expands to {size} MiB; the most is {most} MiB.")
        raise ZipRefusal(message, size=grouped(size >> 20), most=grouped(allowed >> 20))


def is_link(info: zipfile.ZipInfo) -> bool:
    return stat.S_ISLNK(info.external_attr >> 16)


def _paths(source: zipfile.ZipFile) -> dict[zipfile.ZipInfo, str]:
    names = {info: info.filename for info in source.infolist()}
    undeclared = [i for i in names if not (i.flag_bits & UTF8_NAME or i.filename.isascii())]
    if raw := {info: info.orig_filename.encode("cp437") for info in undeclared}:
        from charset_normalizer import from_bytes

        text = from_bytes(b"\n".join(raw.values()), cp_isolation=ENCODINGS, threshold=10).best()
        if text is None:
            raise ZipRefusal(N_("{name} has file names that are not text. Zip it again."))
        names |= {info: name.decode(text.encoding) for info, name in raw.items()}
    return {i: unicodedata.normalize("NFC", name).replace("\\", "/") for i, name in names.items()}
