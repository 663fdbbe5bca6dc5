"""Reads a PDF's text through PDFium, which is many times quicker at it than pdfplumber."""

from contextlib import closing
from ctypes import addressof, c_double
from typing import NamedTuple

import pypdfium2
from pypdfium2 import raw

WORD_GAP = 3


class Character(NamedTuple):
    text: str
    left: float
    right: float
    baseline: float
    page_width: float

    def runs_on_from(self, before):
        return before.left <= self.left <= before.right + WORD_GAP and abs(self.baseline - before.baseline) <= WORD_GAP


def characters(pdf):
    """In the order that they were drawn, and measured in points."""
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        return [character for page in document for character in _on_page(page)]


def _on_page(page):
    # PDFium sorts each line from left to right, which would shuffle together things that stand side by side.
    drawn = {addressof(each.raw.contents): [] for each in page.get_objects([raw.FPDF_PAGEOBJ_TEXT])}
    text_page = page.get_textpage()
    text, width, x, y, box = text_page.raw, page.get_width(), c_double(), c_double(), raw.FS_RECTF()
    for place in range(text_page.count_chars()):
        if not raw.FPDFText_IsGenerated(text, place):
            raw.FPDFText_GetCharOrigin(text, place, x, y)
            raw.FPDFText_GetLooseCharBox(text, place, box)
            letter = "-" if raw.FPDFText_IsHyphen(text, place) else chr(raw.FPDFText_GetUnicode(text, place))
            run = drawn[addressof(raw.FPDFText_GetTextObject(text, place).contents)]
            run.append(Character(letter, x.value, box.right, y.value, width))
    return [character for run in drawn.values() for character in run]
