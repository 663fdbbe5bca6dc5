"""Shows each recipient's pack as it will print, and saves the PDFs."""

from functools import partial

from PySide6.QtCore import QBuffer, QByteArray
from PySide6.QtWidgets import QLayout

from gm_assistant.desk import papers
from gm_assistant.errors import UserError
from gm_assistant.game.handout import Handout
from gm_assistant.scenarios.view import recipients
from ui.background import Background
from ui.panels.panel import NO_SCENARIO, Panel
from ui.saving import Saver, paper_of
from ui.widgets.basics import button, column, row
from ui.widgets.inputs import Choice

PAUSE_IN_TYPING = 0.15


class PrintPanel(Panel):
    def build(self) -> QLayout:
        # Imported here to keep it out of the start of a battle.
        from PySide6.QtPdf import QPdfDocument
        from PySide6.QtPdfWidgets import QPdfView

        self._rendering, self._saver = Background(self), Saver(self, self.workspace, "Print at 100%.")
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
        self.paper.offer(((title, paper) for paper, title in papers.PAPERS.items()), paper_of(self.workspace))
        try:
            wanted = self._handout(self.recipient.chosen or ""), paper_of(self.workspace)
        except UserError as error:
            return str(error)
        if wanted != self._shown:
            self._shown = wanted
            self._rendering.run(partial(papers.render, *wanted), self._show_pdf, PAUSE_IN_TYPING)
        return None

    def _handout(self, recipient: str) -> Handout:
        return self.desk.scenarios.handout(self.workspace.place.scenario, recipient)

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
        handout = self._handout(self.recipient.chosen or "")
        save = partial(papers.save_pack, handout, paper_of(self.workspace))
        self._saver.ask_for_file("Save this pack", papers.pack_name(handout), "PDF", "pdf", save)

    def _ask_for_folder(self) -> None:
        if scenario := self.workspace.scenario:
            handouts = [self._handout(recipient) for recipient in recipients(scenario)]
            save = partial(papers.save_packs, handouts, paper_of(self.workspace))
            self._saver.ask_for_folder("Choose a folder for the packs", save)
