"""Adjusts a library's module when the program imports it, so that other programs pay nothing."""

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_adjustments: "dict[str, list[Callable[[Any], None]]]" = {}


def call(name: str, adjust: "Callable[[Any], None]") -> None:
    """Call `adjust` with the module: now if it is imported, and otherwise once it is."""
    if name in sys.modules:
        adjust(sys.modules[name])
        return
    if not _adjustments:
        sys.meta_path.insert(0, _Finder())
    _adjustments.setdefault(name, []).append(adjust)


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
                for adjust in _adjustments[name]:
                    adjust(module)

            spec.loader.exec_module = execute_and_adjust
        return spec


def _is_programs_own(name: str, path: str) -> bool:
    """A module beside the program may have a library's name."""
    folder = os.path.dirname(getattr(sys.modules["__main__"], "__file__", ""))
    return os.path.abspath(path).startswith(os.path.abspath(f"{folder or '.'}/{name}"))
