"""Slow work, off the UI thread."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QObject

from ui.mishaps import reported

T = TypeVar("T")


class Background:
    """One job at a time: a newer one drops the result of the one before."""

    def __init__(self, owner: QObject) -> None:
        self._task: asyncio.Task[None] | None = None
        owner.destroyed.connect(lambda: self.cancel())

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()

    def run(self, work: Callable[[], T], then: Callable[[T], object], delay: float = 0) -> None:
        """`work` must touch neither Qt nor the desk. `then` gets its result on the UI thread."""

        async def job() -> None:
            with reported():
                await asyncio.sleep(delay)
                then(await asyncio.to_thread(work))

        self.cancel()
        self._task = asyncio.create_task(job())
