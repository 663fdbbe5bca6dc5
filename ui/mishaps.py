"""Where every error in the window ends up. Panels simply let theirs rise."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from logging.handlers import RotatingFileHandler
from types import TracebackType

from gm_assistant.desk.ledger import ObjectionError
from gm_assistant.errors import UserError
from ui.workspace import Workspace

LOG_FILE = "gm-assistant.log"

log = logging.getLogger("gm_assistant")


@contextmanager
def reported() -> Iterator[None]:
    """For event handlers and tasks. Unlike a slot's, their errors would not reach the hook by themselves."""
    try:
        yield
    except Exception:
        sys.excepthook(*sys.exc_info())


class Mishaps:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._path = workspace.desk.home / LOG_FILE
        self._handler = RotatingFileHandler(self._path, maxBytes=2**20, backupCount=1, encoding="utf-8", delay=True)
        self._handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        self._earlier_hook = sys.excepthook

    def __enter__(self) -> None:
        log.addHandler(self._handler)
        sys.excepthook = self._report

    def __exit__(self, *_: object) -> None:
        sys.excepthook = self._earlier_hook
        log.removeHandler(self._handler)
        self._handler.close()

    def _report(self, kind: type[BaseException], error: BaseException, traceback: TracebackType | None) -> None:
        if isinstance(error, ObjectionError):
            self._workspace.asked.emit(str(error), error.answer, error.overrule)
            return
        if isinstance(error, UserError):
            self._workspace.complained.emit(str(error))
            return
        self._workspace.complained.emit(
            f"Something went wrong ({kind.__name__}: {error}). Your work is saved. The details are in {self._path}."
        )
        log.error("Unexpected error", exc_info=(kind, error, traceback))
