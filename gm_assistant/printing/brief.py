"""The opening pages of a pack: the story, the orders, the victory points and the map."""

from collections.abc import Iterable, Iterator

from reportlab.lib.units import mm
from reportlab.platypus import Flowable, KeepTogether, Table

from gm_assistant.handouts.contents import Handout
from gm_assistant.printing import markdown, style
from gm_assistant.printing.map import Map
from gm_assistant.printing.style import marked_up, plain
from gm_assistant.scenarios.view import Brief, KnownObjective, Passage
from gm_assistant.wording import number


def brief(handout: Handout, width: float) -> Iterator[Flowable]:
    told = handout.brief
    yield plain(handout.title, style.TITLE)
    yield plain(f"{handout.recipient} · {handout.game}", style.SUBTITLE)
    yield from _passages(told.passages, width)
    yield from _passages(
        (each._replace(heading=f"Special rule: {each.heading}".rstrip(": ")) for each in told.special_rules), width
    )
    if told.clocks:
        yield plain("Timers", style.HEADING)
        yield style.table(["Timer", "Runs for", "Then"], told.clocks, [40 * mm, 50 * mm, width - 90 * mm])
    if told.aims:
        yield from (plain("Victory points", style.HEADING), _aims(told.aims, width))
    if told.battlefield.marks:
        yield _map(told, width)


def _passages(passages: Iterable[Passage], width: float) -> Iterator[Flowable]:
    template = f'{{}} <font name="{style.REGULAR}" size="7.5" color="#555555">{{}}</font>'
    for passage in passages:
        if passage.heading or passage.readers:
            yield marked_up(template, passage.heading, passage.readers and f"[{passage.readers}]", style=style.HEADING)
        yield from markdown.flowables(passage.text, width)


def _aims(aims: Iterable[KnownObjective], width: float) -> Table:
    rows = [[plain(aim.side, style.SMALL), plain(aim.text, style.SMALL), number(aim.points), ""] for aim in aims]
    return Table(
        [["Side", "For", "Points", "Scored"], *rows],
        colWidths=[30 * mm, width - 66 * mm, 16 * mm, 20 * mm],
        repeatRows=1,
        splitInRow=1,
        style=[*style.TABLE, ("ALIGN", (2, 0), (-1, -1), "CENTER"), ("LINEBEFORE", (-1, 0), (-1, -1), 0.4, style.RULE)],
    )


def _map(told: Brief, width: float) -> Flowable:
    field = told.battlefield
    note = f"The table is {field.width:g} by {field.depth:g} inches. North is at the top."
    return KeepTogether(
        [plain("The battlefield", style.HEADING), plain(note, style.NOTE), Map(field, told.sides, told.colours, width)]
    )
