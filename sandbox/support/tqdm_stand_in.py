"""Takes tqdm's place beside a program that imports it. Loops run, and no bar is shown."""

import sys
from collections.abc import Iterable, Iterator, Sized
from typing import Any


class ProgressBar:
    write = staticmethod(print)

    def __init__(self, iterable: Iterable[Any] = (), *_more: object, **options: Any) -> None:
        self.iterable, self.n = iterable, options.get("initial", 0)
        self.total = options.get("total")
        if self.total in (None, float("inf")):
            self.total = len(iterable) if isinstance(iterable, Sized) else None

    def __len__(self) -> int:
        return int(self.total or 0)

    def __bool__(self) -> bool:
        return True

    def __iter__(self) -> Iterator[Any]:
        for item in self.iterable:
            yield item
            self.n += 1

    def reset(self, total: float | None = None) -> None:
        self.n, self.total = 0, self.total if total is None else total

    def update(self, n: float = 1) -> None:
        self.n += n

    def __enter__(self) -> "ProgressBar":
        return self

    def _nothing(self, *_arguments: object, **_options: object) -> None:
        pass

    __exit__ = close = clear = display = refresh = _nothing
    set_description = set_description_str = set_postfix = set_postfix_str = _nothing


def trange(*bounds: int, **options: Any) -> ProgressBar:
    return ProgressBar(range(*bounds), **options)


def tenumerate(iterable: Iterable[Any], start: int = 0, *_more: object, **_options: object) -> Any:
    return enumerate(iterable, start)


def tzip(*iterables: Iterable[Any], **_options: object) -> Any:
    return zip(*iterables)  # noqa: B905


tqdm = tqdm_notebook = ProgressBar
auto = autonotebook = contrib = notebook = std = sys.modules[__name__]
for _part in ("auto", "autonotebook", "contrib", "notebook", "std"):
    sys.modules[f"{__name__}.{_part}"] = sys.modules[__name__]
