"""The errors that every face shows as a plain message."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager

from sokol_i18n import _


class InputError(Exception):
    """The user gave something unusable. The message names the cause and the fix."""


class DiskFull(OSError):
    """A fault of the machine, not of what the user gave."""

    def __init__(self, path: object) -> None:
        message = _("Cannot write {path}: the disk is full. Free some space and try again.")
        super().__init__(message.format(path=path))
        self.errno = errno.ENOSPC


@contextmanager
def writing(path: object) -> Iterator[None]:
    """Explains a failure to write a file or folder that the user chose."""
    try:
        yield
    except DiskFull:
        raise
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise DiskFull(path) from None
        words = _("Cannot write {path}: {reason}. Close it if it is open, or name another place.")
        raise InputError(words.format(path=path, reason=error.strerror or error)) from None
