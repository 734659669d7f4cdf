"""Runs pieces of work side by side."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextvars import copy_context
from typing import TypeVar

T = TypeVar("T")


def run_all(tasks: Iterable[Callable[[], T]], jobs: int) -> list[T]:
    """Starts them in order, and returns their results in order. The first error is raised."""
    threads = ThreadPoolExecutor(jobs, "sokol-task")
    try:
        # The context holds the language of messages.
        futures = [threads.submit(copy_context().run, task) for task in tasks]
        for future in as_completed(futures):
            future.result()
        return [future.result() for future in futures]
    finally:
        # After an error or Ctrl-C, those still at work end when the sandbox is closed.
        threads.shutdown(wait=False, cancel_futures=True)
