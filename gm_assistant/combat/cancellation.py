"""Lets whoever asked for odds stop waiting for them. Long loops call `checkpoint`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_has_run_out: ContextVar[Callable[[], bool]] = ContextVar("has_run_out", default=bool)


class CancelledError(Exception):
    """Whoever asked for the work no longer wants it."""


@contextmanager
def giving_up_when(condition: Callable[[], bool]) -> Iterator[None]:
    token = _has_run_out.set(condition)
    try:
        yield
    finally:
        _has_run_out.reset(token)


def checkpoint() -> None:
    if _has_run_out.get()():
        raise CancelledError
