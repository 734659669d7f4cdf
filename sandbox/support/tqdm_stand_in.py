"""Takes tqdm's place beside a program that imports it. Loops run, and no bar is shown."""

import sys
from collections.abc import Iterable, Iterator
from typing import Any


class ProgressBar:
    write = staticmethod(print)

    def __init__(self, iterable: Iterable[Any] = (), *_more: object, **options: Any) -> None:
        self.iterable, self.n, self.total = (
            iterable,
            options.get("initial", 0),
            options.get("total"),
        )

    def __iter__(self) -> Iterator[Any]:
        return iter(self.iterable)

    def update(self, n: float = 1) -> None:
        self.n += n

    def __enter__(self) -> "ProgressBar":
        return self

    def _nothing(self, *_arguments: object, **_options: object) -> None:
        pass

    __exit__ = close = clear = refresh = reset = _nothing
    set_description = set_description_str = set_postfix = set_postfix_str = _nothing


def trange(*bounds: int, **options: Any) -> ProgressBar:
    return ProgressBar(range(*bounds), **options)


tqdm = tqdm_notebook = ProgressBar
auto = autonotebook = notebook = std = sys.modules[__name__]
for _part in ("auto", "autonotebook", "notebook", "std"):
    sys.modules[f"{__name__}.{_part}"] = sys.modules[__name__]
