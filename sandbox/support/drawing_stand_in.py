"""Takes the place of a library that only shows things, such as matplotlib, under that name.

Every call works and draws nothing.
"""

import sys
from importlib.machinery import ModuleSpec
from typing import Any


class Anything:
    """A module, figure, set of axes, setting or result."""

    def __init__(self, shape: tuple[int, ...] = ()) -> None:
        self._shape = shape

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        if name in ("flat", "flatten", "ravel") and len(self._shape) == 2:
            return Anything((self._shape[0] * self._shape[1],))
        return subplots if name == "subplots" else self

    def __iter__(self) -> Any:
        # One item by default, as in `line, = plt.plot(xs)`.
        return iter([Anything(self._shape[1:])] * (self._shape or (1,))[0])

    def __getitem__(self, key: object) -> "Anything":
        return Anything(self._shape[1:])

    def _itself(self, *_arguments: object, **_options: object) -> "Anything":
        return self

    def __exit__(self, *_error: object) -> None:
        pass

    __call__ = __setitem__ = __enter__ = _itself
    __add__ = __sub__ = __mul__ = __truediv__ = _itself  # as in bar.get_x() + bar.get_width() / 2
    __radd__ = __rsub__ = __rmul__ = __rtruediv__ = _itself

    def __format__(self, spec: str) -> str:
        return ""


def subplots(nrows: int = 1, ncols: int = 1, **_options: object) -> tuple[Anything, Anything]:
    return Anything(), Anything(tuple(count for count in (nrows, ncols) if count > 1))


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
