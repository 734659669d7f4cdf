"""Runs a Python file as the sandbox would: with the fair clock, the seed and Linux's line ends.

Usage: launcher.py READY PRELOADS PROGRAM [ARGUMENT...]. In the sandbox, Python's start and the
import of the modules in PRELOADS cost a program nothing. So this writes to the file READY how
much processor time they took, and the checker leaves that out.
"""

import io
import os
import sys
import time

FOLDER = os.path.dirname(os.path.abspath(__file__))
if __name__ == "__main__":
    sys.path[0] = os.path.abspath(os.path.join(FOLDER, *[os.pardir] * 3))

from sandbox.engines.unprotected import clock  # noqa: E402
from sandbox.runner.seeds import Seeds, hide_libraries  # noqa: E402


def install() -> Seeds:
    """Put this interpreter on the fair clock, and hide the modules that are not the program's."""
    clock.install()
    hide_libraries()
    for name in [name for name in sys.modules if name.partition(".")[0] == "sandbox"]:
        del sys.modules[name]
    return Seeds(os.path.join(FOLDER, "child_site"))


def prepare(ready: str, preloads: str, path: str) -> dict[str, object]:
    """Returns the program's global variables."""
    sys.path[0] = os.path.dirname(ready)  # holds no modules
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        assert isinstance(stream, io.TextIOWrapper)
        stream.reconfigure(newline="\n")
    seeds = install()
    for name in filter(None, preloads.split(",")):
        try:  # noqa: SIM105 (contextlib is slow to import)
            __import__(name)
        except ImportError:
            pass  # the program's own import will report it
    seeds.start()
    sys.path[0] = os.path.dirname(os.path.abspath(path))
    own = {name.removesuffix(".py") for name in os.listdir(sys.path[0])}
    for name in own - {"os", *sys.builtin_module_names}:  # they come before the library's
        sys.modules.pop(name, None)
    main = sys.modules["__main__"] = type(sys)("__main__")
    main.__file__ = path
    with open(ready, "w", encoding="ascii") as file:
        file.write(repr(time.process_time()))
    return vars(main)


if __name__ == "__main__":
    launcher = sys.modules["__main__"]  # keeps this module alive once the program takes its name
    variables = prepare(*sys.argv[1:4])
    del sys.argv[:3]
    try:
        with open(sys.argv[0], "rb") as source:
            code = compile(source.read(), sys.argv[0], "exec", dont_inherit=True)
        exec(code, variables)
    except Exception as error:
        error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next  # not this file
        sys.excepthook(type(error), error, error.__traceback__)
        sys.exit(1)
