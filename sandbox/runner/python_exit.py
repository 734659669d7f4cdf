"""Ends a forked Python program as the interpreter would.

The interpreter's own shutdown frees every object, and in a fork it first has to copy every page
that they are on. So it is used only if the program could tell the difference.
"""

import _signal  # type: ignore[import-not-found]
import atexit
import ctypes
import gc
import os
import sys

from sandbox.runner import confine

MOST_INSPECTED_OBJECTS = 200_000  # a list of more would add to the program's peak memory
finalize_and_exit, flush_c_streams = ctypes.pythonapi.Py_Exit, confine.libc.fflush


class Exit:
    """Made just before the program starts."""

    def __init__(self) -> None:
        self._streams = sys.stdin, sys.stdout, sys.stderr
        self._blocks = sys.getallocatedblocks()

    def leave(self, status: int) -> None:
        """A negative status is a signal to die of."""
        if threading := sys.modules.get("threading"):
            threading._shutdown()
        atexit._run_exitfuncs()
        if status >= 0 and self._may_have_finalizers():
            del self._streams
            gc.unfreeze()
            finalize_and_exit(status)
        for stream in (sys.stdout, sys.stderr):
            try:
                if not stream.closed:
                    stream.flush()
            except Exception:
                status = 120 if stream is sys.stdout and status >= 0 else status
        flush_c_streams(None)
        if status < 0:
            _signal.signal(-status, _signal.SIG_DFL)
            os.kill(os.getpid(), -status)
        os._exit(status)

    def _may_have_finalizers(self) -> bool:
        """Such as `__del__`, a suspended generator, or a file that was left open."""
        if (sys.stdin, sys.stdout, sys.stderr) != self._streams:
            return True
        if sys.getallocatedblocks() - self._blocks > MOST_INSPECTED_OBJECTS:
            return True
        objects = gc.get_objects()  # the program's only: the runner's are frozen
        kinds = {kind for kind in set(map(type, objects)) if hasattr(kind, "__del__")}
        return any(type(each) in kinds and not _is_finished(each) for each in objects)


def _is_finished(thing: object) -> bool:
    """Whether it is a closed file or a generator that has ended, which have nothing left to do."""
    if type(thing).__module__ == "_io":
        try:
            return bool(getattr(thing, "closed", False))
        except ValueError:  # it was detached
            return True
    return type(thing).__name__ == "generator" and getattr(thing, "gi_frame", None) is None
