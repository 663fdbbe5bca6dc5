"""Asks where files should go, without blocking, and writes them in the background."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLocale, QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from gm_assistant.wording import listed
from ui.background import Background
from ui.workspace import Workspace

LETTER_COUNTRIES = (QLocale.Country.UnitedStates, QLocale.Country.Canada, QLocale.Country.Mexico)


def paper_of(workspace: Workspace) -> str:
    return workspace.desk.library.setting("paper") or ("letter" if QLocale().territory() in LETTER_COUNTRIES else "a4")


class Saver:
    def __init__(self, owner: QWidget, workspace: Workspace, afterword: str = "") -> None:
        self._owner, self._workspace, self._afterword = owner, workspace, afterword
        self._job = Background(owner)

    def ask_for_file(self, title: str, name: str, kind: str, suffix: str, write: Callable[[Path], None]) -> None:
        def save(path: Path) -> list[Path]:
            write(path)
            return [path]

        dialog = self._dialog(title, save)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setNameFilter(f"{kind} (*.{suffix})")
        dialog.setDefaultSuffix(suffix)
        dialog.selectFile(f"{name}.{suffix}")
        dialog.open()

    def ask_for_folder(self, title: str, save: Callable[[Path], list[Path]]) -> None:
        dialog = self._dialog(title, save)
        dialog.setFileMode(QFileDialog.FileMode.Directory)
        dialog.open()

    def _dialog(self, title: str, save: Callable[[Path], list[Path]]) -> QFileDialog:
        documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
        dialog = QFileDialog(self._owner, title, self._workspace.desk.library.setting("print folder") or documents)
        dialog.fileSelected.connect(lambda path: self._job.run(partial(save, Path(path)), self._saved))
        dialog.finished.connect(dialog.deleteLater)
        return dialog

    def _saved(self, paths: list[Path]) -> None:
        self._workspace.remember("print folder", str(paths[0].parent))
        saved = f"Saved {listed(path.name for path in paths)} in {paths[0].parent}."
        self._workspace.said.emit(f"{saved} {self._afterword}".strip())
