"""The opening pages of a pack: the story, the orders and the victory points."""

from collections.abc import Iterator

from reportlab.lib.units import mm
from reportlab.platypus import Flowable, Table

from gm_assistant.game.handout import Handout
from gm_assistant.printing import style
from gm_assistant.printing.style import marked_up, plain
from gm_assistant.wording import number


def brief(handout: Handout, width: float) -> Iterator[Flowable]:
    yield plain(handout.title, style.TITLE)
    yield plain(f"{handout.recipient} · {handout.game}", style.SUBTITLE)
    for passage in handout.brief.passages:
        if passage.heading or passage.readers:
            template = f'{{}} <font name="{style.REGULAR}" size="7.5" color="#555555">{{}}</font>'
            readers = f"[{passage.readers}]" if passage.readers else ""
            yield marked_up(template, passage.heading, readers, style=style.HEADING)
        yield from (plain(line) for line in passage.text.splitlines() if line.strip())
    if handout.brief.aims:
        yield plain("Victory points", style.HEADING)
        yield _aims(handout, width)


def _aims(handout: Handout, width: float) -> Table:
    rows = [
        [plain(aim.side, style.SMALL), plain(aim.text, style.SMALL), number(aim.points), ""]
        for aim in handout.brief.aims
    ]
    return Table(
        [["Side", "For", "Points", "Scored"], *rows],
        colWidths=[30 * mm, width - 66 * mm, 16 * mm, 20 * mm],
        repeatRows=1,
        splitInRow=1,
        style=[*style.TABLE, ("ALIGN", (2, 0), (-1, -1), "CENTER"), ("LINEBEFORE", (-1, 0), (-1, -1), 0.4, style.RULE)],
    )
