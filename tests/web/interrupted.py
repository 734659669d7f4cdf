"""Runs `sokol`, and has it send itself a signal just before a statement goes to a database.

Usage: interrupted.py SIGNAL PATTERN ARGS... PATTERN is searched in the statement and its values.
"""

import os
import re
import signal
import sys

from django.db.backends.signals import connection_created

from checker.cli import main

name, pattern = sys.argv[1:3]
del sys.argv[1:3]


def interrupt(execute, sql, values, many, context):
    if re.search(pattern, f"{sql} {values}"):
        os.kill(os.getpid(), signal.Signals[name])
    return execute(sql, values, many, context)


def watch(connection, **_others):
    if interrupt not in connection.execute_wrappers:
        connection.execute_wrappers.append(interrupt)


connection_created.connect(watch)
main()
