"""Starts Python's usual generators from the run's seed. A program's own seeding still works.

The global generators of `random`, numpy and numba start as `seed(SOKOL_SEED)` starts them. Any
other that would have asked the system for a seed gets the next of a sequence. Each process that
the program starts has a seed and a sequence of its own, which follow from the program's.

If the program has a list of libraries, this also hides the others from its imports.

An interpreter that is not forked from the runner imports a copy of this file as `sitecustomize`.
So it needs only the standard library, on any system, and also runs under PyPy.
"""

import os
import sys
from _frozen_importlib_external import EXTENSION_SUFFIXES, ExtensionFileLoader, FileFinder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

CHILD_SEED = "SOKOL_CHILD_SEED"
MODULES = "SOKOL_MODULES"  # all that the program may import from libraries, if that is limited
ADD_ONS = "/opt/add-ons"  # as in the image's recipe
_LIBRARY_FOLDERS = ("site-packages", "dist-packages", ADD_ONS)


class Seeds:
    def __init__(self, site: str) -> None:
        """`site` is the folder with the `sitecustomize` for interpreters that are started later."""
        self._site = site
        self._seed = self._sequence = self._drawn = self._children = 0
        self._adjusted: dict[str, Any] = {}
        on_import("random", self._adjust_random)
        on_import("numpy.random", self._adjust_numpy)
        on_import("numba", lambda numba: self._keep("numba", numba))
        on_import("subprocess", lambda module: self._seed_children(module.Popen, "_execute_child"))
        on_import(
            "multiprocessing.process",
            lambda module: self._seed_children(module.BaseProcess, "start"),
        )

    def start(self) -> None:
        given = os.environ.get(CHILD_SEED) or os.environ.get("SOKOL_SEED")
        seed = int(given) if given else int.from_bytes(os.urandom(4), "big")
        self._seed, self._sequence, self._drawn = seed, seed, 0
        for name, module in self._adjusted.items():
            self._keep(name, module)
        if sys.platform != "win32":
            os.register_at_fork(before=self._next, after_in_child=self._branch)

    def _next(self, _bits: int = 0) -> int:
        self._drawn += 1
        return self._sequence << 64 | 1 << 63 | self._drawn

    def _child_seed(self) -> int:
        self._children += 1
        return hash((self._sequence, self._children)) % 2**32

    def _branch(self) -> None:
        """In a forked process, `random` starts afresh, as does a library that it imports later."""
        self._sequence, self._drawn = self._next(), 0
        self._seed = self._child_seed()
        if "random" in self._adjusted:
            self._adjusted["random"].seed()

    def _seed_children(self, owner: "Any", name: str) -> None:
        """That method starts a process. While it runs, the environment holds the child's seed."""
        start = getattr(owner, name)

        def start_with_seed(*args: "Any", **options: "Any") -> None:
            before = {name: os.environ.get(name, "") for name in ("PYTHONPATH", CHILD_SEED)}
            os.environ["PYTHONPATH"] = os.pathsep.join(
                filter(None, [self._site, before["PYTHONPATH"]])
            )
            os.environ[CHILD_SEED] = str(self._child_seed())
            try:
                start(*args, **options)
            finally:
                for variable, value in before.items():
                    os.environ.pop(variable, None)
                    os.environ.update({variable: value} if value else {})

        replace(owner, name, start_with_seed)

    def _keep(self, name: str, module: "Any") -> None:
        """Seed the module's global generator, now and at each start."""
        self._adjusted[name] = module
        if name == "numba":  # compiled code has generators of its own
            helpers = module._helperlib
            helpers.rnd_seed(helpers.rnd_get_py_state_ptr(), self._seed)
            helpers.rnd_seed(helpers.rnd_get_np_state_ptr(), self._seed)
        else:
            module.seed(self._seed)

    def _adjust_random(self, random: "Any") -> None:
        real_seed, next_seed = random.Random.seed, self._next

        def seed(self: "Any", a: "Any" = None, version: int = 2) -> None:
            real_seed(self, next_seed() if a is None else a, version)

        replace(random.Random, "seed", seed)
        random.seed = random._inst.seed
        if sys.platform != "win32":  # after the module's own hook, which asks the system
            os.register_at_fork(after_in_child=self._branch)
        self._keep("random", random)

    def _adjust_numpy(self, random: "Any") -> None:
        random.bit_generator.randbits = self._next  # where every unseeded generator gets its seed
        self._keep("numpy.random", random)


def replace(owner: "Any", name: str, function: "Any") -> None:
    """Put a function in the place of a module's or a class's own, where `pickle` will find it."""
    is_class = isinstance(owner, type)
    function.__module__ = owner.__module__ if is_class else owner.__name__
    function.__qualname__ = f"{owner.__qualname__}.{name}" if is_class else name
    function.__name__ = name
    setattr(owner, name, function)


def library_folders() -> "tuple[str, ...]":
    return tuple(os.path.realpath(path) for path in sys.path if path.endswith(_LIBRARY_FOLDERS))


def hide_libraries() -> None:
    """Those that are not in the environment's list then seem not to be installed.

    So `except ImportError` works, in a program and in a library that can do without another.
    A program can undo this; libraries.py is what holds it to the list.
    """
    if MODULES not in os.environ:
        return
    modules, folders, find = os.environ[MODULES].split(), library_folders(), FileFinder.find_spec

    def find_spec(finder: "Any", name: str, target: "Any" = None) -> "Any":
        spec = find(finder, name, target)
        if spec and "." not in name and name not in modules:
            folder = os.path.realpath(finder.path)
            if folder.startswith(folders) and folder.endswith(_LIBRARY_FOLDERS):
                return None
        return spec

    replace(FileFinder, "find_spec", find_spec)
    on_import("numba.np.linalg", lambda _module: _import_alone(lone_modules(modules)))


def lone_modules(modules: "list[str]") -> "dict[str, Any]":
    """The specs of those compiled modules that are listed without the library that they are in."""
    specs = (
        FileFinder(
            os.path.join(folder, *name.split(".")[:-1]), (ExtensionFileLoader, EXTENSION_SUFFIXES)
        ).find_spec(name)
        for name in modules
        if name.partition(".")[0] not in modules
        for folder in reversed(library_folders())
    )
    return {spec.name: spec for spec in specs if spec}


def _import_alone(specs: "dict[str, Any]") -> None:
    """Python would import their packages first, also when C code asks, and those stay hidden."""
    import builtins
    from importlib.util import module_from_spec

    usual = builtins.__import__

    def import_module(name: str, *args: "Any", **options: "Any") -> "Any":
        if name not in specs:
            return usual(name, *args, **options)
        if name not in sys.modules:
            sys.modules[name] = module_from_spec(specs[name])
            specs[name].loader.exec_module(sys.modules[name])
        return sys.modules[name]

    if specs:
        replace(builtins, "__import__", import_module)


_adjustments: "dict[str, Callable[[Any], None]]" = {}


def on_import(name: str, adjust: "Callable[[Any], None]") -> None:
    """Call `adjust` with the module once it is imported, so that other programs pay nothing."""
    if name in sys.modules:
        adjust(sys.modules[name])
        return
    if not _adjustments:
        sys.meta_path.insert(0, _Finder())
    _adjustments[name] = adjust


class _Finder:
    def find_spec(self, name: str, path: "Any", target: "Any" = None) -> "Any":
        if name not in _adjustments:
            return None
        others = (finder.find_spec(name, path) for finder in sys.meta_path if finder is not self)
        spec: Any = next(filter(None, others), None)
        if spec and spec.has_location and not _is_programs_own(name, spec.origin):
            execute = spec.loader.exec_module

            def execute_and_adjust(module: "Any") -> None:
                execute(module)
                _adjustments[name](module)

            spec.loader.exec_module = execute_and_adjust
        return spec


def _is_programs_own(name: str, path: str) -> bool:
    """A module beside the program may have a library's name."""
    folder = os.path.dirname(getattr(sys.modules["__main__"], "__file__", ""))
    return os.path.abspath(path).startswith(os.path.abspath(f"{folder or '.'}/{name}"))


if __name__ == "sitecustomize":
    hide_libraries()
    Seeds(os.path.dirname(__file__)).start()
