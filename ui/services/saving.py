"""Asks where files should go, without blocking, and writes them in the background."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeAlias

from PySide6.QtCore import QLocale, QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from gm_assistant.errors import UserError
from gm_assistant.exchange.outbox import Outbox
from gm_assistant.printing.options import usual_paper
from gm_assistant.wording import listed
from ui.services.background import Background, Progress, Report
from ui.state.workspace import Workspace

Save: TypeAlias = Callable[[Path, Outbox, Report], dict[Path, str]]
"""Gives each file that it wrote, with any warning about it."""


def paper_of(workspace: Workspace) -> str:
    return workspace.app.library.setting("paper") or usual_paper(QLocale.territoryToCode(QLocale().territory()))


class Saver:
    """Asks where to save, writes in the background, and says how it went."""

    def __init__(
        self, owner: QWidget, workspace: Workspace, afterword: str = "", progress: Progress | None = None
    ) -> None:
        """`progress` is for an owner whose files can take long."""
        self._owner, self._workspace, self._afterword, self._progress = owner, workspace, afterword, progress
        self._job = Background(owner)

    def ask_for_file(
        self, title: str, name: str, kind: str, suffix: str, write: Callable[[Path, Outbox], str | None]
    ) -> None:
        """`write` may give a warning."""

        def save(path: Path, outbox: Outbox, _report: Report) -> dict[Path, str]:
            return {path: write(path, outbox) or ""}

        self.ask_for_name(title, name, kind, suffix, save)

    def ask_for_folder(self, title: str, save: Save) -> None:
        dialog = self._dialog(title, save)
        dialog.setFileMode(QFileDialog.FileMode.Directory)
        dialog.open()

    def ask_for_name(self, title: str, name: str, kind: str, suffix: str, save: Save) -> None:
        dialog = self._dialog(title, save)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setNameFilter(f"{kind} (*.{suffix})")
        dialog.setDefaultSuffix(suffix)
        dialog.selectFile(f"{name}.{suffix}")
        dialog.open()

    def _dialog(self, title: str, save: Save) -> QFileDialog:
        if self._progress and self._progress.is_busy:
            raise UserError("The last file is still being saved. Wait, or press Cancel.")
        documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
        dialog = QFileDialog(self._owner, title, self._workspace.app.library.setting("print folder") or documents)
        dialog.fileSelected.connect(lambda path: self._start(save, Path(path)))
        dialog.finished.connect(dialog.deleteLater)
        return dialog

    def _start(self, save: Save, path: Path) -> None:
        outbox = Outbox(self._workspace.app.home)
        if self._progress:
            self._progress.run(partial(save, path, outbox), partial(self._saved, outbox))
        else:
            self._job.run(partial(save, path, outbox, bool), partial(self._saved, outbox))

    def _saved(self, outbox: Outbox, warnings: dict[Path, str]) -> None:
        folder = next(iter(warnings)).parent
        self._workspace.remember("print folder", str(folder))
        saved = f"Saved {listed(path.name for path in warnings)} in {folder}."
        warning = " ".join(dict.fromkeys(line for each in warnings.values() for line in each.splitlines()))
        signal = self._workspace.complained if warning else self._workspace.said
        signal.emit(" ".join(filter(None, [saved, outbox.note, self._afterword, warning])))
