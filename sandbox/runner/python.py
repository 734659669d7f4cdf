"""Makes a fork of the runner behave as `python3 FILE` does, without an interpreter's start."""

import _frozen_importlib_external as importers
import _io
import _signal  # type: ignore[import-not-found]
import atexit
import builtins
import gc
import marshal
import os
import sys

from sandbox.runner import confine

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from types import CodeType
    from typing import Any

fflush = confine.libc.fflush
FRAMES_BENEATH = 6 if sys.version_info >= (3, 12) else 7  # until then, `exec` counted as one


def preload(names: list[str]) -> None:
    for name in names:
        try:
            __import__(name)
        except ImportError as error:  # programs are promised these, so it is not their fault
            package = "python3-numpy" if name.startswith("numpy") else "python3"
            fix = f"sudo apt-get install {package}"
            raise OSError(f"{sys.executable} cannot import {name}: {fix}") from error
    # Collections then pass over all of this, so a fork does not copy its pages.
    gc.freeze()


def nearby(path: str) -> str:
    """The path from the working folder. Where the root is on FUSE, each walk from it is slow."""
    here = os.getcwd()
    return "." + path[len(here) :] if (path + "/").startswith(here + "/") else path


def run(argv: list[str]) -> None:
    """Run `python3 ARGV...` in this process, and exit."""
    inherited = enter(argv)
    status = 0
    try:
        exec(load(argv), vars(sys.modules["__main__"]))
    except BaseException as error:
        status = report(error)
    leave(status, inherited)


def enter(argv: list[str]) -> int:
    inline = argv[0] == "-c"
    main = type(sys)("__main__")
    vars(main).update(__builtins__=builtins, __annotations__={})
    sys.argv = ["-c", *argv[2:]] if inline else argv
    sys.orig_argv = ["python3", *argv]
    if not inline:
        loader = importers.SourceFileLoader("__main__", argv[0])
        vars(main).update(__file__=argv[0], __cached__=None, __loader__=loader)
        folder = argv[0].rpartition("/")[0]
        sys.path.insert(0, folder)
        for name in os.listdir(nearby(folder)):  # a program's own modules come before the library's
            stem = name.removesuffix(".py")
            if stem in sys.modules and stem not in sys.builtin_module_names and stem != "os":
                del sys.modules[stem]
    sys.modules["__main__"] = main
    for fd, name in enumerate(("stdin", "stdout", "stderr")):
        old = getattr(sys, name)
        new = open(  # noqa: SIM115
            fd, "w" if fd else "r", 1 if fd == 2 else -1, old.encoding, old.errors, "\n", False
        )
        new.buffer.raw.name = f"<{name}>"  # type: ignore[attr-defined]
        setattr(sys, name, new)
        setattr(sys, f"__{name}__", new)
    _signal.signal(_signal.SIGINT, _signal.default_int_handler)
    if random := sys.modules.get("numpy.random"):  # `random` reseeds itself on a fork
        random.seed()
    # The runner's frames beneath the program must not cost it any depth, whatever limit it sets.
    get_limit, set_limit = sys.getrecursionlimit, sys.setrecursionlimit
    set_limit(get_limit() + FRAMES_BENEATH)
    vars(sys).update(
        getrecursionlimit=lambda: get_limit() - FRAMES_BENEATH,
        setrecursionlimit=lambda limit: set_limit(min(limit + FRAMES_BENEATH, 2**31 - 1)),
    )
    return len(sys.modules)


def load(argv: list[str]) -> "CodeType":
    if argv[0] == "-c":
        return compile(argv[1], "<string>", "exec")
    folder, _, name = nearby(argv[0]).rpartition("/")
    if os.access(compiled := f"{folder}/.{name}.code", os.R_OK):
        with open(compiled, "rb", buffering=0) as file:
            return marshal.loads(file.read())  # type: ignore[no-any-return]
    with open(argv[0], "rb") as source:
        return compile(source.read(), argv[0], "exec")


def report(error: BaseException) -> int:
    """Print what the interpreter would print for an uncaught exception; returns the status."""
    if isinstance(error, SystemExit):
        if error.code is None or isinstance(error.code, int):
            code = error.code or 0
            return code & 0xFF if code.bit_length() < 64 else 0xFF
        print(error.code, file=sys.stderr)
        return 1
    error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next
    try:
        sys.excepthook(type(error), error, error.__traceback__)
    except SystemExit as request:
        return report(request)
    return -_signal.SIGINT if isinstance(error, KeyboardInterrupt) else 1


def flush(streams: "Iterable[Any]") -> bool:
    flushed = True
    for stream in streams:
        try:
            if stream is not None and not getattr(stream, "closed", False):
                stream.flush()
        except Exception:
            flushed = False
    return flushed


def leave(status: int, inherited: int) -> None:
    """The interpreter's shutdown, for the program's own objects only: the rest just vanishes."""
    if threading := sys.modules.get("threading"):
        threading._shutdown()
    atexit._run_exitfuncs()
    if not flush([sys.stdout, sys.stderr]):
        status = 120
    sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
    # A collection closes the layers of a file left open in any order, and can lose its buffer.
    flush(filter(_io._IOBase.__instancecheck__, gc.get_objects()))
    for name in ["__main__", *list(sys.modules)[inherited:]]:
        sys.modules.pop(name, None)
    gc.collect()
    flush([sys.stdout, sys.stderr])
    fflush(None)
    if status < 0:
        _signal.signal(-status, _signal.SIG_DFL)
        os.kill(os.getpid(), -status)
    os._exit(status)
