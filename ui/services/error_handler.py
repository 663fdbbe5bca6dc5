"""Where every error in the window ends up. Panels simply let theirs rise."""

import logging
import sys
from contextlib import closing
from logging.handlers import RotatingFileHandler
from types import TracebackType

from gm_assistant.app.transactions import ObjectionError
from gm_assistant.errors import UserError
from ui.state.workspace import Workspace

LOG_FILE = "gm-assistant.log"

log = logging.getLogger("gm_assistant")


class ErrorHandler:
    """While it is entered, shows uncaught errors in the window and logs the unexpected ones."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._path = workspace.app.home / LOG_FILE
        self._earlier_hook = sys.excepthook

    def __enter__(self) -> None:
        sys.excepthook = self._report

    def __exit__(self, *_: object) -> None:
        sys.excepthook = self._earlier_hook

    def _report(self, _kind: type[BaseException], error: BaseException, traceback: TracebackType | None) -> None:
        if not isinstance(error, UserError):
            self._log(error.with_traceback(traceback))
        # If showing it fails too, that must not come back here without end.
        sys.excepthook = self._earlier_hook
        try:
            self._show(error)
        finally:
            sys.excepthook = self._report

    def _show(self, error: BaseException) -> None:
        if isinstance(error, ObjectionError):
            self._workspace.asked.emit(str(error), error.answer, error.overrule)
        elif isinstance(error, UserError):
            self._workspace.complained.emit(str(error))
        else:
            self._workspace.complained.emit(
                f"Something went wrong ({type(error).__name__}: {error})."
                f" Your work is saved. The details are in {self._path}."
            )

    def _log(self, error: BaseException) -> None:
        with closing(RotatingFileHandler(self._path, "a", 2**20, 1, "utf-8", delay=True)) as handler:
            handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
            log.addHandler(handler)
            log.error("Unexpected error", exc_info=error)
            log.removeHandler(handler)
