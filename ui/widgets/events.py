"""What event handlers share."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

ENTER = Qt.Key.Key_Return, Qt.Key.Key_Enter


def is_undo_key(event: QEvent) -> bool:
    """Whether a field is being asked if it wants Undo or Redo for itself, rather than leave it to the window."""
    if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride):
        return False
    return event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo)


@contextmanager
def reported() -> Iterator[None]:
    """For event handlers and tasks. Unlike a slot's, their errors would not reach `sys.excepthook` by themselves."""
    try:
        yield
    except Exception:
        sys.excepthook(*sys.exc_info())
