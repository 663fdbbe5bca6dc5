"""Sends a PDF's pages to a printer at their true size."""

import sys
from collections.abc import Callable

from PySide6.QtCore import QBuffer, QByteArray, QPointF, QRectF, QSizeF
from PySide6.QtGui import QPageSize, QPainter
from PySide6.QtPdf import QPdfDocument
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo
from PySide6.QtWidgets import QDialog, QWidget

from gm_assistant.combat.cancellation import CancelledError, checkpoint
from gm_assistant.errors import UserError
from ui.panels.printing import cups

DOTS_PER_INCH, POINTS_PER_INCH = 300, 72
SIZES = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}


def ask_for_printer(owner: QWidget, title: str, paper: str, then: Callable[[QPrinter], object]) -> None:
    # On Windows and macOS the dialog would not open, and would not say why.
    if not QPrinterInfo.availablePrinterNames():
        raise UserError("This computer has no printer. Add one in its settings, or press Save this pack for a PDF.")
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(title)
    printer.setPageSize(QPageSize(SIZES[paper]))
    dialog = QPrintDialog(printer, owner)
    # Saving makes a better PDF, and keeps any file that it replaces.
    dialog.setOption(QPrintDialog.PrintDialogOption.PrintToFile, False)
    dialog.finished.connect(lambda is_accepted: is_accepted and then(printer))
    dialog.finished.connect(dialog.deleteLater)
    QDialog.open(dialog)


def send(pdf: bytes, printer: QPrinter, on_progress: Callable[[float], object]) -> int:
    """Gives the number of pages. Qt lets any one thread use a printer, and nothing here is shared."""
    buffer, document = QBuffer(), QPdfDocument()
    buffer.setData(QByteArray(pdf))
    buffer.open(QBuffer.OpenModeFlag.ReadOnly)
    document.load(buffer)
    pages = _chosen(printer, document.pageCount())
    if sys.platform == "linux" and printer.outputFormat() is QPrinter.OutputFormat.NativeFormat:
        checkpoint()
        cups.submit(pdf, printer)
        return len(pages) * printer.copyCount()
    return _paint(document, pages, printer, on_progress)


def _paint(document: QPdfDocument, pages: list[int], printer: QPrinter, on_progress: Callable[[float], object]) -> int:
    """As pictures, which is the only way that Qt can draw a PDF."""
    # Measured from the paper's edge, and never fitted to its margins.
    printer.setFullPage(True)
    painter = QPainter()
    if not painter.begin(printer):
        raise UserError(f"Cannot print to {printer.outputFileName() or printer.printerName()}. Save a PDF instead.")
    try:
        for place, page in enumerate(pages):
            checkpoint()
            if place and not printer.newPage():
                raise UserError("The printer stopped taking pages. Check it, or save a PDF instead.")
            inches = document.pagePointSize(page) / POINTS_PER_INCH
            area = QRectF(
                QPointF(), QSizeF(inches.width() * printer.logicalDpiX(), inches.height() * printer.logicalDpiY())
            )
            area.moveCenter(printer.paperRect(QPrinter.Unit.DevicePixel).center())
            painter.drawImage(area, document.render(page, (inches * DOTS_PER_INCH).toSize()))
            on_progress((place + 1) / len(pages))
    except CancelledError:
        printer.abort()
        raise
    finally:
        painter.end()
    return len(pages)


def _chosen(printer: QPrinter, count: int) -> list[int]:
    ranges = printer.pageRanges()
    pages = [page for page in range(count) if ranges.isEmpty() or ranges.contains(page + 1)]
    if not pages:
        raise UserError(f"There are no such pages. The last is {count}.")
    pages = pages[::-1] if printer.pageOrder() is QPrinter.PageOrder.LastPageFirst else pages
    return pages * (1 if printer.supportsMultipleCopies() else printer.copyCount())
