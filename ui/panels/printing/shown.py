"""Prints what a panel shows, where that is no part of a pack."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtPrintSupport import QPrinter, QPrinterInfo
from PySide6.QtWidgets import QWidget

from gm_assistant.exchange.outbox import Outbox
from gm_assistant.wording import counted
from ui.panels.printing.printer import ask_for_printer, send
from ui.services.background import Background
from ui.services.saving import Saver, paper_of
from ui.state.workspace import Workspace


def print_shown(owner: QWidget, workspace: Workspace, saver: Saver, name: str, make: Callable[[str], bytes]) -> None:
    """`make` gives the PDF for a size of paper. With no printer, it is saved under the name."""
    paper = paper_of(workspace)

    def write(path: Path, outbox: Outbox) -> None:
        outbox.write({path: make(paper)})

    def tell(pages: int) -> None:
        workspace.said.emit(f"Sent {counted(pages, 'page')} to the printer.")

    def print_on(printer: QPrinter) -> None:
        work = partial(send, make(paper), printer, bool)
        if printer.outputFileName():
            # A Mac's "Open in Preview" names a file, and opens it as soon as this returns.
            tell(work())
        else:
            Background(owner).run(work, tell)

    if QPrinterInfo.availablePrinterNames():
        ask_for_printer(owner, name, paper, print_on)
    else:
        saver.ask_for_file("There is no printer. Save it as a PDF", name, "PDF", "pdf", write)
