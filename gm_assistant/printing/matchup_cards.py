"""Matchup cards: a column for each enemy, and beneath each attack's score to hit, what follows against each."""

from collections.abc import Iterator, Sequence
from math import ceil

from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from gm_assistant.handouts.matchups import Lines, MatchupCard
from gm_assistant.plugin.printables import Scores
from gm_assistant.printing.bands import Band, BandCell, BandStack, cell, row
from gm_assistant.printing.lettering import CENTRE, GREY, TIE, Pen
from gm_assistant.printing.page import TEXT, PdfPage

NAMES, MOST_COLUMNS = 27 * mm, 9
ENEMY, SCORE, SMALL = Pen(6).bold, Pen(7), Pen(6.5, grey=GREY)
NOTE = (
    "For one unhurt model against another, before any modifiers of the moment. "
    "Use the line that has scores in the enemy's column."
)


def matchup_cards(cards: Sequence[MatchupCard], page: PdfPage) -> Iterator[Flowable]:
    for place, card in enumerate(cards):
        bands = [] if place else page.heading("Matchup cards", NOTE)
        bands += page.banner(card.title, "", card.colour, depth=1)
        tables = ceil(len(card.against) / MOST_COLUMNS)
        across = ceil(len(card.against) / tables)
        for start in range(0, len(card.against), across):
            bands += _table(card.against[start : start + across], page)
        yield BandStack(bands, page.width, page.continued(card.title, card.colour))


def _table(against: Sequence[tuple[str, Lines]], page: PdfPage) -> Iterator[Band]:
    width = (page.width - NAMES) / len(against)
    covers = next((" / ".join(each.covers).lower() for _, lines in against for each in lines if each.covers), "")
    corner = cell(NAMES, covers and f"To hit: {covers}", SMALL._replace(size=6))
    labels = page.labels([corner, *(cell(width, enemy, ENEMY, CENTRE) for enemy, _ in against)], "^_|+")
    yield from labels
    for aim, rows in _by_aim(against).items():
        ranges = (((SMALL, f"{reach} ".replace(" ", TIE)), (TEXT.bold, f"{text}   ")) for reach, text in aim.to_hit)
        spans = ((TEXT.bold, f"{aim.attack}   "), *(span for pair in ranges for span in pair))
        yield from row([BandCell(page.width, spans)], "^_|", holds=True, under=labels, padding=1.4)
        for name, texts in rows.items():
            cells = [cell(width, texts.get(column, ""), SCORE, CENTRE) for column in range(len(against))]
            yield from row([cell(NAMES, name, SMALL), *cells], "^_|+", under=labels, padding=0.3)


def _by_aim(against: Sequence[tuple[str, Lines]]) -> dict[Scores, dict[str, dict[int, str]]]:
    """For each attack and score to hit: by the name of each roll that follows, its score in each column."""
    found: dict[Scores, dict[str, dict[int, str]]] = {}
    for column, (_, lines) in enumerate(against):
        for line in lines:
            rolls = found.setdefault(line._replace(then=()), {})
            for name, text in line.then:
                texts = rolls.setdefault(name, {})
                texts[column] = f"{texts[column]}, {text}" if column in texts else text
    order = [aim.attack for aim in found]
    return {aim: found[aim] for aim in sorted(found, key=lambda aim: (not aim.to_hit, order.index(aim.attack)))}
