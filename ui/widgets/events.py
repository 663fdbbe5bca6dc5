"""What event handlers share."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import Qt

ENTER = Qt.Key.Key_Return, Qt.Key.Key_Enter


@contextmanager
def reported() -> Iterator[None]:
    """For event handlers and tasks. Unlike a slot's, their errors would not reach `sys.excepthook` by themselves."""
    try:
        yield
    except Exception:
        sys.excepthook(*sys.exc_info())
