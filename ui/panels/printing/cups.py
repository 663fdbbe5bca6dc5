"""Hands a PDF as it is to CUPS, so that it stays sharp at any resolution.

Qt can draw a PDF only as a picture. On Linux it prints by making this same call with a PDF of its own, but
cannot be given one.
"""

import ctypes
import os
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtPrintSupport import QPrintEngine, QPrinter

from gm_assistant.errors import UserError

LIBRARY = "libcups.so.2"
"""The one through which Qt has found the printers."""
DIALOG_OPTIONS = QPrintEngine.PrintEnginePropertyKey(0xFE00)
"""Qt's PPK_CupsOptions: what else was chosen in its dialog, such as the tray, as names and values in turn."""
SIDES = {
    QPrinter.DuplexMode.DuplexNone: "one-sided",
    QPrinter.DuplexMode.DuplexShortSide: "two-sided-short-edge",
}


def job_options(printer: QPrinter) -> dict[str, str]:
    options = {
        "media": printer.pageLayout().pageSize().key(),
        "copies": str(printer.copyCount()),
        "Collate": str(printer.collateCopies()),
        "sides": SIDES.get(printer.duplex(), "two-sided-long-edge"),
    }
    if printer.colorMode() is QPrinter.ColorMode.GrayScale:
        options["print-color-mode"] = "monochrome"
    if printer.pageOrder() is QPrinter.PageOrder.LastPageFirst:
        options["outputorder"] = "reverse"
    if not printer.pageRanges().isEmpty():
        options["page-ranges"] = printer.pageRanges().toString()
    chosen = printer.printEngine().property(DIALOG_OPTIONS) or []
    # Templates must be their true size, whatever the queue would usually do.
    return options | dict(zip(chosen[::2], chosen[1::2], strict=True)) | {"print-scaling": "none"}


def submit(pdf: bytes, printer: QPrinter) -> None:
    cups, options, count = ctypes.CDLL(LIBRARY), ctypes.c_void_p(), 0
    cups.cupsLastErrorString.restype = ctypes.c_char_p
    for name, value in job_options(printer).items():
        count = cups.cupsAddOption(name.encode(), value.encode(), count, ctypes.byref(options))
    # What follows a slash names a saved set of options, and not the queue.
    queue, title = printer.printerName().partition("/")[0], printer.docName().encode(errors="replace")
    try:
        with TemporaryDirectory() as folder:
            (file := Path(folder, "pack.pdf")).write_bytes(pdf)
            if not cups.cupsPrintFile(queue.encode(), os.fsencode(file), title, count, options):
                why = (cups.cupsLastErrorString() or b"").decode(errors="replace").rstrip(".")
                raise UserError(f"Cannot print to {queue}: {why}. Check it, or save a PDF instead.")
    finally:
        cups.cupsFreeOptions(count, options)
