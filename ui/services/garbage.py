"""Collects garbage on the UI thread, and on no other.

Left to itself, Python collects on whichever thread is allocating. A background job could then destroy a Qt object, and
wait for one of Qt's locks while the UI thread holds that lock and waits for the interpreter.
"""

import gc

from PySide6.QtCore import QObject, QTimer

EVERY_MS = 1000


def collect_if_due() -> None:
    """The oldest generation that has passed its threshold, as Python itself would."""
    due = [
        age for age, (count, most) in enumerate(zip(gc.get_count(), gc.get_threshold(), strict=True)) if count > most
    ]
    if due:
        gc.collect(due[-1])


def take_over_collecting(owner: QObject) -> None:
    gc.disable()
    timer = QTimer(owner)
    timer.timeout.connect(collect_if_due)
    timer.start(EVERY_MS)
