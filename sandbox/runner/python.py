"""Makes a fork of the runner behave as `python3 FILE` does, without an interpreter's start."""

import _frozen_importlib_external as importers
import _signal  # type: ignore[import-not-found]
import atexit
import builtins
import ctypes
import gc
import marshal
import os
import sys

from sandbox.runner import confine, files, seeds, wire

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

FRAMES_BENEATH = 6 if sys.version_info >= (3, 12) else 7  # until then, `exec` counted as one
MOST_INSPECTED_OBJECTS = 200_000  # a list of more would add to the program's peak memory
finalize_and_exit, flush_c_streams = ctypes.pythonapi.Py_Exit, confine.libc.fflush

# The runner's own standard streams are pipes, and so suit an interactive program as they are.
# A stream remembers whether it can seek, so these are made for programs that read and write files.
_file_streams: "dict[str, Any]" = {}
_pipe_streams = sys.stdin, sys.stdout  # held, since freeing them takes a twentieth of a small case


def prepare(config: wire.Config) -> seeds.Seeds:
    """Do once, in the runner, what would otherwise be done for every case."""
    os.mkdir("site", 0o755)
    with open(os.open("site/sitecustomize.py", os.O_WRONLY | os.O_CREAT, 0o644), "wb") as copy:
        copy.write(config.sitecustomize)
    for fd, name, mode in (0, "stdin", "r"), (1, "stdout", "w"):
        like, pipe, file = getattr(sys, name), os.dup(fd), files.unnamed()
        os.dup2(file, fd)
        stream: Any = open(fd, mode, -1, like.encoding, like.errors, "\n", False)  # noqa: SIM115
        stream.buffer.raw.name = f"<{name}>"
        _file_streams.update({name: stream, f"__{name}__": stream})
        os.dup2(pipe, fd)
        os.close(pipe)
        os.close(file)
    # The runner's frames beneath a program must not cost it any depth, whatever limit it sets.
    get_limit, set_limit = sys.getrecursionlimit, sys.setrecursionlimit
    set_limit(get_limit() + FRAMES_BENEATH)
    seeds.replace(sys, "getrecursionlimit", lambda: get_limit() - FRAMES_BENEATH)
    seeds.replace(
        sys, "setrecursionlimit", lambda limit: set_limit(min(limit + FRAMES_BENEATH, 2**31 - 1))
    )
    generators = seeds.Seeds(f"{config.box}/site")
    gc.freeze()
    return generators


def preload(names: list[str]) -> None:
    compiler_is_cold = "numba" in names and "numba" not in sys.modules
    for name in names:
        try:
            __import__(name)
        except ImportError as error:
            library = name.partition(".")[0]
            error.name = None if library in sys.stdlib_module_names else library
            raise
    if compiler_is_cold:  # its first use loads most of it, which takes longer than its import
        sys.modules["numba"].njit(lambda: 0)()
    # Collections then pass over all of this, so a fork does not copy its pages.
    gc.freeze()


def relative_path(path: str) -> str:
    """The path from the working folder. Where the root is on FUSE, each walk from it is slow."""
    here = os.getcwd()
    return "." + path[len(here) :] if (path + "/").startswith(here + "/") else path


def run(argv: list[str], linked: bool) -> None:
    """Run `python3 ARGV...` in this process, and exit."""
    enter(argv, linked)
    ending = Exit()
    status = 0
    try:
        exec(load(argv), vars(sys.modules["__main__"]))
    except BaseException as error:
        status = report(error)
    ending.leave(status)


def enter(argv: list[str], linked: bool) -> None:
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
        # A program's own modules come before the library's.
        for name in os.listdir(relative_path(folder)):
            stem = name.removesuffix(".py")
            if stem in sys.modules and stem not in sys.builtin_module_names and stem != "os":
                del sys.modules[stem]
    sys.modules["__main__"] = main
    if not linked:
        vars(sys).update(_file_streams)
        _file_streams.clear()  # at the exit, a stream is flushed when its last reference goes
    _signal.signal(_signal.SIGINT, _signal.default_int_handler)


def load(argv: list[str]) -> "CodeType":
    if argv[0] == "-c":
        return compile(argv[1], "<string>", "exec")
    folder, _, name = relative_path(argv[0]).rpartition("/")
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


class Exit:
    """Ends the program as the interpreter would. It is made just before the program starts.

    The interpreter's own shutdown frees every object, and in a fork it first has to copy every
    page that they are on. So it is used only if the program could tell the difference.
    """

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
