"""A campaign's standings and results, to pin on the club's board."""

from collections.abc import Iterator

from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.platypus import Flowable, Spacer, Table

from gm_assistant.printing import style
from gm_assistant.printing.document import pdf, printable_size
from gm_assistant.printing.style import marked_up, plain
from gm_assistant.scenarios.campaign import Campaign
from gm_assistant.scenarios.standings import HEADINGS, ORDER, caption, standings

LARGE = ParagraphStyle("large", style.BODY, fontSize=12, leading=16, spaceAfter=0)


def standings_pdf(campaign: Campaign, paper: str) -> bytes:
    return pdf(f"{campaign.name} · Standings", paper, _story(campaign, printable_size(paper)[0]))[0]


def _story(campaign: Campaign, width: float) -> Iterator[Flowable]:
    yield plain(campaign.name, style.TITLE)
    yield plain(caption(campaign), style.SUBTITLE)
    rows = [
        [plain(place, LARGE), marked_up("<b>{}</b>", name, style=LARGE), *(plain(each, LARGE) for each in rest)]
        for _, (place, name, *rest) in standings(campaign)
    ]
    widths = [12 * mm, width - 130 * mm, 38 * mm, *[14 * mm] * 4, 24 * mm]
    roomy = [(f"{side}PADDING", (0, 0), (-1, -1), 5) for side in ("TOP", "BOTTOM")]
    yield Table([list(HEADINGS), *rows], widths, repeatRows=1, splitInRow=1, style=[*style.TABLE, *roomy])
    yield Spacer(0, 2 * mm)
    yield plain(ORDER, style.NOTE)
    if campaign.chapters:
        yield plain("Results", style.HEADING)
        games = ((each.day, each.name, each.result) for each in reversed(campaign.chapters))
        yield style.table(["Day", "Game", "Result"], games, [12 * mm, 60 * mm, width - 72 * mm])
