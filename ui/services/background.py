"""Slow work, off the UI thread."""

import asyncio
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from PySide6.QtCore import QObject

from gm_assistant.combat.cancellation import CancelledError, giving_up_when
from ui.widgets.events import reported

T = TypeVar("T")
QUICK = 0.004


class Background:
    """One job at a time: a newer one cancels the one before."""

    def __init__(self, owner: QObject) -> None:
        self._task: asyncio.Task[None] | None = None
        owner.destroyed.connect(lambda: self.cancel())

    @property
    def is_busy(self) -> bool:
        return self._task is not None and not self._task.done()

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()
            self._task = None

    def run(self, work: Callable[[], T], then: Callable[[T], object], delay: float = 0) -> None:
        """`work` must touch neither widgets nor the library. `then` gets its result on the UI thread."""

        async def job() -> None:
            unwanted = threading.Event()
            try:
                with reported(), giving_up_when(unwanted.is_set):
                    await asyncio.sleep(delay)
                    then(await asyncio.to_thread(work))
            finally:
                # A thread cannot be killed, so the work is told to stop at its next checkpoint.
                unwanted.set()

        self.cancel()
        self._task = asyncio.create_task(job())

    def run_now_if_quick(self, work: Callable[[], T], then: Callable[[T], object], is_hopeless: bool = False) -> bool:
        """Says whether it was. Otherwise the work starts again in the background."""
        self.cancel()
        deadline = time.perf_counter() + QUICK
        if not is_hopeless:
            with suppress(CancelledError):
                with giving_up_when(lambda: time.perf_counter() > deadline):
                    result = work()
                then(result)
                return True
        self.run(work, then, delay=0.05)
        return False
