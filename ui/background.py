"""Slow work, off the UI thread."""

import asyncio
import sys
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


class Background:
    """One job at a time: a newer one drops the result of the one before."""

    def __init__(self) -> None:
        self._task: asyncio.Task[None] | None = None

    @property
    def is_busy(self) -> bool:
        return self._task is not None and not self._task.done()

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()

    def run(self, work: Callable[[], T], then: Callable[[T], object], delay: float = 0) -> None:
        """`work` must touch neither Qt nor the desk. `then` gets its result on the UI thread."""

        async def job() -> None:
            try:
                await asyncio.sleep(delay)
                then(await asyncio.to_thread(work))
            except Exception:
                sys.excepthook(*sys.exc_info())

        self.cancel()
        self._task = asyncio.create_task(job())
