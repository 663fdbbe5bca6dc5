"""A battle's map as it stands, on a page for one reader."""

from collections.abc import Iterator

from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from gm_assistant.handouts.battle_map import MapSheet
from gm_assistant.printing import document, style
from gm_assistant.printing.map import Map, legend, token_key
from gm_assistant.printing.style import plain

TALLEST = 170 * mm


def map_pdf(sheet: MapSheet, paper: str) -> bytes:
    width, _ = document.printable_size(paper)
    return document.pdf(f"{sheet.title} · {sheet.recipient}", paper, _story(sheet, width), sheet.audience)[0]


def _story(sheet: MapSheet, width: float) -> Iterator[Flowable]:
    yield plain(sheet.title, style.TITLE)
    yield plain(f"{sheet.recipient} · {sheet.when}", style.SUBTITLE)
    yield plain(legend(sheet.map), style.NOTE)
    yield Map(sheet.map, width, TALLEST)
    yield from token_key(sheet.map.tokens, width, is_in_full=True)
