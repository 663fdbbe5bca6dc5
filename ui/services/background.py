"""Slow work, off the UI thread, with a progress bar where it can take long."""

import asyncio
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from gm_assistant.combat.cancellation import CancelledError, giving_up_when
from ui.widgets.basics import button, label, row
from ui.widgets.events import reported

T = TypeVar("T")
QUICK = 0.004
Report = Callable[[float], object]
"""Takes the share that is done."""
PATIENCE_MS, TICK_MS, STEPS = 700, 100, 1000
BAR = (
    "QProgressBar { border: none; background: palette(highlight); } QProgressBar::chunk { background: palette(link); }"
)


def if_quick(work: Callable[[], T]) -> T | None:
    """None if it has to be given up."""
    deadline = time.perf_counter() + QUICK
    with suppress(CancelledError), giving_up_when(lambda: time.perf_counter() > deadline):
        return work()
    return None


class Background:
    """Runs one job at a time in a thread. A newer job cancels the one before."""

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
        if not is_hopeless and (result := if_quick(work)) is not None:
            then(result)
            return True
        self.run(work, then, delay=0.05)
        return False


class Progress(QWidget):
    """A background job with a bar and a Cancel button, which appear only if it is slow."""

    cancelled = Signal()

    def __init__(self, doing: str) -> None:
        super().__init__()
        self._job, self._shares = Background(self), [0.0]
        self._bar = QProgressBar()
        self._bar.setAccessibleName(doing)
        self._bar.setTextVisible(False)
        self._bar.setFixedHeight(6)
        self._bar.setStyleSheet(BAR)
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._tick)
        cancel = button("Cancel", self._cancel, "quiet", name=f"Cancel {doing.lower()}")
        self.setLayout(row(label(f"{doing}…", "muted"), self._bar, cancel))
        self.hide()

    @property
    def is_busy(self) -> bool:
        return self._job.is_busy

    def run(self, work: Callable[[Report], T], then: Callable[[T], object], delay: float = 0) -> None:
        """A newer job cancels the one before."""
        # Each job has its own list, so that one that is winding down cannot move the bar.
        shares = self._shares = [0.0]

        def finish(result: T) -> None:
            self.hide()
            then(result)

        self._job.run(lambda: work(shares.append), finish, delay)
        self._timer.start(PATIENCE_MS + int(1000 * delay))

    def stop(self) -> None:
        self._job.cancel()
        self._timer.stop()
        self.hide()

    def _cancel(self) -> None:
        self.stop()
        self.cancelled.emit()

    def _tick(self) -> None:
        self._timer.setInterval(TICK_MS)
        if not self.is_busy:
            self._timer.stop()
        # Until the first report, the bar only says that it is busy.
        self._bar.setRange(0, STEPS if self._shares[-1] else 0)
        self._bar.setValue(int(STEPS * self._shares[-1]))
        self.setVisible(self.is_busy)
