"""Runs a Python file as the sandbox would: with the fair clock, the seed and Linux's line ends.

Usage: launcher.py READY PRELOADS PROGRAM [ARGUMENT...]. In the sandbox, Python's start and the
import of the modules in PRELOADS cost a program nothing. So this writes to the file READY how
much processor time they took, and the checker leaves that out.
"""

import io
import os
import sys
import time

SOKOL = os.path.abspath(os.path.join(__file__, *[os.pardir] * 4))


def prepare(ready: str, preloads: str, path: str) -> dict[str, object]:
    """Returns the program's global variables."""
    sys.path[0] = SOKOL
    from sandbox.runner import fair_python

    sys.path[0] = os.path.dirname(ready)  # holds no modules
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        assert isinstance(stream, io.TextIOWrapper)
        stream.reconfigure(newline="\n")
    fair_python.install(watched=False)
    for name in filter(None, preloads.split(",")):
        try:  # noqa: SIM105 (contextlib is slow to import)
            __import__(name)
        except ImportError:
            pass  # the program's own import will report it
    fair_python.start_run()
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
