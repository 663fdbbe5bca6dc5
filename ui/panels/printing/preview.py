"""The pages as they will print, made off the UI thread."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QByteArray
from PySide6.QtPdf import QPdfDocument
from PySide6.QtWidgets import QWidget

from gm_assistant.app import output
from gm_assistant.handouts.contents import Part
from gm_assistant.handouts.request import PrintRequest
from gm_assistant.measures import Length
from gm_assistant.printing.options import Printed, PrintOptions
from gm_assistant.wording import counted
from ui.panels.printing.pages import PageList
from ui.services.background import Background, Progress
from ui.widgets.basics import Stretched, button, column, label, rename, row

BETWEEN_CLICKS, PAUSE_IN_TYPING = 0.15, 0.8


class Job(NamedTuple):
    """All that is needed to lay out some pages."""

    order: PrintRequest
    paper: str
    options: PrintOptions
    unit: Length
    """The one in use, so that a change of it calls for new pages."""

    def printed(self, on_progress: Callable[[float], object] = bool) -> Printed:
        return output.printed(self.order.handout(), self.paper, self.options, on_progress)

    def differs_only_in_its_brief(self, other: "Job") -> bool:
        view = other.order.view._replace(brief=self.order.view.brief)
        order = other.order._replace(view=view, leaks=self.order.leaks)
        return Part.BRIEF in self.order.parts and self == other._replace(order=order)


class Preview(QWidget):
    """Shows the PDF of the latest job."""

    def __init__(self) -> None:
        super().__init__()
        self._wanted: Job | None = None
        self._drafting, self._progress = Background(self), Progress("Making the preview")
        self._buffer, self.document = QBuffer(self), QPdfDocument(self)
        self._view = PageList(self.document)
        self._view.doubleClicked.connect(self._toggle_zoom)
        self._warning, self._count = label(look="warning", wrap=True), label(look="muted")
        self._warning.setMargin(5)
        self._warning.hide()
        self._zoom = button("Zoom in", self._toggle_zoom, "quiet")
        self._progress.cancelled.connect(self._give_up)
        self.footer = row(Stretched(self._count), self._zoom)
        """For the panel to place."""
        self.setLayout(column(self._warning, self._view, self._progress, spacing=3))

    def show_job(self, job: Job) -> None:
        earlier, self._wanted = self._wanted, job
        if job == earlier:
            return
        if earlier and job.differs_only_in_its_brief(earlier):
            # One that is under way is left to finish. Otherwise fast typing would never be shown at all.
            if not self._drafting.is_busy:
                self._draft(job)
        else:
            self._drafting.cancel()
            if earlier and (earlier.order.parts, earlier.order.view.recipient) != (
                job.order.parts,
                job.order.view.recipient,
            ):
                self._view.verticalScrollBar().setValue(0)
            self._progress.run(job.printed, self._show, BETWEEN_CLICKS)

    def _draft(self, job: Job) -> None:
        """The brief alone, and then whatever has been typed meanwhile, or else the whole after a pause."""

        def follow(printed: Printed) -> None:
            self._show(printed, is_whole=False)
            if self._wanted and self._wanted != job:
                self._draft(self._wanted)
            else:
                self._progress.run(job.printed, self._show, PAUSE_IN_TYPING)

        self._progress.stop()
        self._drafting.run(job._replace(order=job.order._replace(parts=frozenset({Part.BRIEF}))).printed, follow)

    def _give_up(self) -> None:
        """Until something changes."""
        self.document.close()
        self._view.reload()
        self._count.setText("The preview was cancelled.")

    def _toggle_zoom(self) -> None:
        self._view.toggle_zoom()
        rename(self._zoom, "Zoom out" if self._view.is_zoomed else "Zoom in")

    def _show(self, printed: Printed, is_whole: bool = True) -> None:
        self.document.close()
        self._buffer.close()
        self._buffer.setData(QByteArray(printed.pdf))
        self._buffer.open(QBuffer.OpenModeFlag.ReadOnly)
        self.document.load(self._buffer)
        self._view.reload()
        self._count.setText(counted(self.document.pageCount(), "page") if is_whole else "The rest follows…")
        if is_whole or printed.warning:
            self._warning.show_text(printed.warning)
