"""These functions spread work over the cores. Kernels release the GIL, so threads are enough."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


_limit: int | None = None


def limit_threads(threads: int | None) -> int:
    """Set how many threads the process works on, or None for all cores. Returns that number."""
    global _limit
    _limit = threads
    return thread_count()


def thread_count() -> int:
    if _limit:
        return _limit
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def in_parallel(function: Callable[[T], R], items: Sequence[T]) -> list[R]:
    """Call `function` on each item, each on a thread of its own, in the caller's context."""
    if len(items) == 1:
        return [function(items[0])]
    with ThreadPoolExecutor(len(items)) as pool:
        tasks = [pool.submit(copy_context().run, function, item) for item in items]
        return [task.result() for task in tasks]
