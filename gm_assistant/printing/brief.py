"""The opening pages of a pack: the story, the orders, the victory points and the map."""

from collections.abc import Iterable, Iterator, Sequence

from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.platypus import Flowable, Paragraph

from gm_assistant.battle.side_map import SideMap
from gm_assistant.handouts.contents import Handout
from gm_assistant.measures import as_typed
from gm_assistant.printing import markdown, style
from gm_assistant.printing.bands import BandStack, cell, row
from gm_assistant.printing.lettering import Pen
from gm_assistant.printing.map import Map, legend, token_key
from gm_assistant.printing.page import PdfPage
from gm_assistant.printing.style import marked_up, plain
from gm_assistant.scenarios.view import KnownObjective, KnownTimer, Passage
from gm_assistant.wording import number

SMALLER_MAPS = (0.95, 0.9, 0.85, 0.8, 0.75)
"""As shares of the page's width. Its captions keep their size, and would crowd a smaller one."""
MOST_KEYED_WITH_MAP = 40
"""A longer key to the tokens may run on to the next page."""
WHERE_THE_REST_IS = "The table kit has the quick reference, and the counters and templates that are not secret."
SECRECY_WIDTH = 42 * mm
TABLE_HEAD, TABLE_TEXT = Pen(7).bold, Pen(8)
MAP_NOTE = ParagraphStyle("map note", style.NOTE, keepWithNext=True)


def brief(handout: Handout, page: PdfPage) -> Iterator[Flowable]:
    told, width = handout.brief, page.width
    yield plain(handout.title, style.TITLE)
    yield plain(f"{handout.recipient} · {handout.game}", style.SUBTITLE)
    yield plain(WHERE_THE_REST_IS, style.NOTE)
    if told.warnings:
        yield BandStack(page.warnings(told.warnings), width, gap=0)
    yield from _passages(told.passages, width)
    yield from _passages(
        (each._replace(heading=f"Special rule: {each.heading}".rstrip(": ")) for each in told.special_rules), width
    )
    if told.clocks:
        yield from _timers(told.clocks, page)
    if told.aims:
        yield from _aims(told.aims, page)
    if not told.map.is_blank:
        yield _heading("The battlefield", told.map_secret)
        yield plain(legend(told.map) + (" The tokens show where units begin." if told.map.tokens else ""), MAP_NOTE)
        yield FittedMap(told.map, width)
        if len(told.map.tokens) > MOST_KEYED_WITH_MAP:
            yield from token_key(told.map.tokens, width)


def _heading(title: str, secret: str) -> Paragraph:
    """Every secret is marked alike."""
    tag = '&nbsp;&nbsp;<font size="7.5" backColor="#dddddd">&nbsp;{}&nbsp;</font>' if secret else "{}"
    return marked_up("{} " + tag, as_typed(title), secret, style=style.HEADING)


def _passages(passages: Iterable[Passage], width: float) -> Iterator[Flowable]:
    for passage in passages:
        if passage.heading or passage.secret:
            yield _heading(passage.heading, passage.secret)
        yield from markdown.flowables(passage.text, width)


def _timers(timers: Sequence[KnownTimer], page: PdfPage) -> Iterator[Flowable]:
    rows = [(each.secret, (as_typed(each.title), each.runs, as_typed(each.text))) for each in timers]
    yield from _listing("Timers", ["Timer", "Runs for", "Then"], rows, [40 * mm, 50 * mm, page.width - 90 * mm], page)


def _aims(aims: Sequence[KnownObjective], page: PdfPage) -> Iterator[Flowable]:
    rows = [(aim.secret, (aim.side, as_typed(aim.text), number(aim.points), "")) for aim in aims]
    widths = [30 * mm, page.width - 62 * mm, 14 * mm, 18 * mm]
    yield from _listing("Victory points", ["Side", "For", "Points", "Scored"], rows, widths, page)


def _listing(
    heading: str, titles: list[str], rows: Sequence[tuple[str, Sequence[str]]], widths: list[float], page: PdfPage
) -> Iterator[Flowable]:
    """Each row comes with its mark of secrecy. Where those differ, they have a column, out of the widest."""
    secrets = {secret for secret, _ in rows}
    if len(secrets) == 1:
        yield _heading(heading, secrets.pop())
        yield _table(titles, [texts for _, texts in rows], widths, page)
        return
    narrower = [each - SECRECY_WIDTH if each == max(widths) else each for each in widths]
    marked = [(*texts, secret) for secret, texts in rows]
    yield _heading(heading, "")
    yield _table([*titles, "Secrecy"], marked, [*narrower, SECRECY_WIDTH], page)


def _table(titles: Sequence[str], rows: Iterable[Sequence[str]], widths: Sequence[float], page: PdfPage) -> Flowable:
    labels = page.labels([cell(width, title, TABLE_HEAD) for width, title in zip(widths, titles, strict=True)], "^_|+")
    bands = list(labels)
    for texts in rows:
        bands += row(
            [cell(width, text, TABLE_TEXT) for width, text in zip(widths, texts, strict=True)], "_|+", under=labels
        )
    return BandStack(bands, page.width)


class FittedMap(Flowable):
    """The map and its key. It shrinks a little rather than leave a gap at the foot of a page."""

    def __init__(self, known: SideMap, width: float, share: float = 1) -> None:
        super().__init__()
        self._known, self._map = known, Map(known, width * share)
        self._key = list(token_key(known.tokens, width)) if len(known.tokens) <= MOST_KEYED_WITH_MAP else []
        self.width, self.height = width, self._map.height + sum(each.height for each in self._key)

    def split(self, width: float, space: float) -> list[Flowable]:
        smaller = (FittedMap(self._known, width, share) for share in SMALLER_MAPS)
        return next(([each] for each in smaller if each.height <= space), [])

    def draw(self) -> None:
        foot = self.height - self._map.height
        self._map.drawOn(self.canv, (self.width - self._map.width) / 2, foot)
        for line in self._key:
            foot -= line.height
            line.drawOn(self.canv, 0, foot)
