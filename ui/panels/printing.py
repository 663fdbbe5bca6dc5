"""Shows each recipient's pack as it will print, and saves the PDFs."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QLocale, QStandardPaths
from PySide6.QtWidgets import QFileDialog, QLayout

from gm_assistant.desk import papers
from gm_assistant.errors import UserError
from gm_assistant.game.handout import Handout
from gm_assistant.scenarios.view import recipients
from gm_assistant.wording import listed
from ui.background import Background
from ui.panels.panel import NO_SCENARIO, Panel
from ui.widgets.basics import button, column, row
from ui.widgets.inputs import Choice

PAUSE_IN_TYPING = 0.15
LETTER_COUNTRIES = (QLocale.Country.UnitedStates, QLocale.Country.Canada, QLocale.Country.Mexico)


class PrintPanel(Panel):
    def build(self) -> QLayout:
        # Imported here to keep it out of the start of a battle.
        from PySide6.QtPdf import QPdfDocument
        from PySide6.QtPdfWidgets import QPdfView

        self._rendering, self._saving = Background(self), Background(self)
        self._shown: tuple[Handout, str] | None = None
        self._buffer = QBuffer(self)
        self.document = QPdfDocument(self)
        self._view = QPdfView()
        self._view.setAccessibleName("Preview")
        self._view.setDocument(self.document)
        self._view.setPageMode(QPdfView.PageMode.MultiPage)
        self._view.setZoomMode(QPdfView.ZoomMode.FitToWidth)
        self.recipient = Choice[str]("Recipient", lambda _recipient: self.redraw())
        self.paper = Choice[str]("Paper", self._choose_paper)
        self.paper.setMaximumWidth(90)
        saves = row(
            button("Save this pack…", self._ask_for_file),
            button("Save all packs…", self._ask_for_folder, "primary", "print"),
        )
        return column(row(self.recipient, self.paper), self._view, saves)

    def refresh(self) -> str | None:
        if (scenario := self.workspace.scenario) is None:
            return NO_SCENARIO
        self.recipient.offer(
            ((f"For: {name}", each) for each, name in recipients(scenario).items()), self.recipient.chosen, True
        )
        self.paper.offer(((title, paper) for paper, title in papers.PAPERS.items()), self._paper())
        try:
            wanted = self._handout(self.recipient.chosen or ""), self._paper()
        except UserError as error:
            return str(error)
        if wanted != self._shown:
            self._shown = wanted
            self._rendering.run(partial(papers.render, *wanted), self._show_pdf, PAUSE_IN_TYPING)
        return None

    def _handout(self, recipient: str) -> Handout:
        return self.desk.scenarios.handout(self.workspace.place.scenario, recipient)

    def _paper(self) -> str:
        return self.desk.library.setting("paper") or ("letter" if QLocale().territory() in LETTER_COUNTRIES else "a4")

    def _choose_paper(self, paper: str) -> None:
        self.workspace.remember("paper", paper)
        self.redraw()

    def _show_pdf(self, pdf: bytes) -> None:
        position = self._view.verticalScrollBar().value()
        self.document.close()
        self._buffer.close()
        self._buffer.setData(QByteArray(pdf))
        self._buffer.open(QBuffer.OpenModeFlag.ReadOnly)
        self.document.load(self._buffer)
        self._view.verticalScrollBar().setValue(position)

    def _ask_for_file(self) -> None:
        handout, paper = self._handout(self.recipient.chosen or ""), self._paper()

        def save(path: Path) -> list[Path]:
            papers.save_pack(handout, paper, path)
            return [path]

        dialog = self._dialog("Save this pack", save)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setNameFilter("PDF (*.pdf)")
        dialog.setDefaultSuffix("pdf")
        dialog.selectFile(f"{papers.pack_name(handout)}.pdf")
        dialog.open()

    def _ask_for_folder(self) -> None:
        if scenario := self.workspace.scenario:
            handouts = [self._handout(recipient) for recipient in recipients(scenario)]
            dialog = self._dialog("Choose a folder for the packs", partial(papers.save_packs, handouts, self._paper()))
            dialog.setFileMode(QFileDialog.FileMode.Directory)
            dialog.open()

    def _dialog(self, title: str, save: Callable[[Path], list[Path]]) -> QFileDialog:
        documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
        dialog = QFileDialog(self, title, self.desk.library.setting("print folder") or documents)
        dialog.fileSelected.connect(lambda path: self._saving.run(partial(save, Path(path)), self._saved))
        dialog.finished.connect(dialog.deleteLater)
        return dialog

    def _saved(self, paths: list[Path]) -> None:
        self.workspace.remember("print folder", str(paths[0].parent))
        self.workspace.said.emit(f"Saved {listed(path.name for path in paths)} in {paths[0].parent}. Print at 100%.")
