"""Failures of the machine, which need one plain sentence and no traceback."""

import errno
import logging

from django.db import InterfaceError, OperationalError

from sokol_i18n import _

# What SQLite and PostgreSQL say when they have no room.
_NO_ROOM = ("disk is full", "disk I/O error", "No space left on device")


def outage_of(error: BaseException | None) -> str:
    """Empty if the error is no outage."""
    of_database = isinstance(error, OperationalError | InterfaceError)
    no_room = isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)
    if no_room or (of_database and any(words in str(error) for words in _NO_ROOM)):
        return _("The server's disk is full, so nothing was stored. Its operator must free space.")
    if of_database:
        return _("The server's database is not answering, so nothing was stored. Try again soon.")
    return ""


class OneLine(logging.Filter):
    def filter(self, record: logging.LogRecord) -> bool:
        if record.exc_info and (outage := outage_of(record.exc_info[1])):
            record.msg, record.args = "%s (%s)", (outage, str(record.exc_info[1]).strip())
            record.exc_info = None
        return True
