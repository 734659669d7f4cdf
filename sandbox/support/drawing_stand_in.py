"""Takes the place of a library that only shows things, such as matplotlib, under that name.

Every call works and draws nothing.
"""

import dis
import sys
from importlib.machinery import ModuleSpec
from typing import Any


class Anything:
    """A module, figure, set of axes, setting or result."""

    _shape: tuple[int, ...] = ()  # of an array of axes

    def __init__(self, *_arguments: object, _shape: tuple[int, ...] = (), **_options: object):
        self._shape = _shape

    def __mro_entries__(self, _bases: object) -> tuple[type]:
        return (Anything,)  # a program's class may derive from one of the library's

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        if name in ("flat", "flatten", "ravel") and len(self._shape) == 2:
            return Anything(_shape=(self._shape[0] * self._shape[1],))
        return subplots if name == "subplots" else self

    def __iter__(self) -> Any:
        # In `low, high = ax.get_xlim()`, the caller's instruction says how many items it wants.
        caller = sys._getframe(1)
        operation, count = caller.f_code.co_code[caller.f_lasti : caller.f_lasti + 2]
        if dis.opname[operation] != "UNPACK_SEQUENCE":
            count = (self._shape or (1,))[0]
        return iter([Anything(_shape=self._shape[1:])] * count)

    def __getitem__(self, key: object) -> "Anything":
        return Anything(_shape=self._shape[1:])

    def _itself(self, *_arguments: object, **_options: object) -> "Anything":
        return self

    def __exit__(self, *_error: object) -> None:
        pass

    __call__ = __setitem__ = __enter__ = __or__ = __ror__ = _itself
    __add__ = __sub__ = __mul__ = __truediv__ = _itself  # as in bar.get_x() + bar.get_width() / 2
    __radd__ = __rsub__ = __rmul__ = __rtruediv__ = _itself

    def __format__(self, spec: str) -> str:
        return ""


def subplots(nrows: int = 1, ncols: int = 1, **_options: object) -> tuple[Anything, Anything]:
    return Anything(), Anything(_shape=tuple(count for count in (nrows, ncols) if count > 1))


class Submodules:
    """Finds and loads every module under the library."""

    def find_spec(self, name: str, *_where: object) -> Any:
        if name.partition(".")[0] in (__name__, "mpl_toolkits"):
            return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: ModuleSpec) -> Anything:
        return Anything()

    def exec_module(self, module: Anything) -> None:
        pass


if not __package__:  # it has been copied beside a program
    sys.meta_path.insert(0, Submodules())
    del sys.modules[__name__]
    __import__(__name__)
