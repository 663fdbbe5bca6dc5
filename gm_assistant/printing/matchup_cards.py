"""Matchup cards: a column for each enemy, and beneath each attack's score to hit, what follows against each."""

from collections.abc import Iterable, Iterator, Sequence
from math import ceil

from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from gm_assistant.handouts.matchups import Lines, MatchupCard
from gm_assistant.plugin.printables import Scores
from gm_assistant.printing.bands import INSET, Band, BandCell, BandStack, cell, row
from gm_assistant.printing.lettering import CENTRE, GREY, TIE, Pen, Spans, width_of
from gm_assistant.printing.page import TEXT, PdfPage

NAMES, MOST_COLUMNS = 27 * mm, 9
ATTACKS, ROLLS, MOST_BESIDE = 68 * mm, 40 * mm, 3
"""Against so few enemies, each attack has just one row."""
ENEMY, SCORE, SMALL = Pen(6).bold, Pen(7), Pen(6.5, grey=GREY)
NOTE = (
    "For one unhurt model against another, before any modifiers of the moment. "
    "Use the line that has scores in the enemy's column. Scores on an attack's own line are for every column."
)


def matchup_cards(cards: Sequence[MatchupCard], page: PdfPage) -> Iterator[Flowable]:
    for place, card in enumerate(cards):
        bands = [] if place else page.heading("Matchup cards", NOTE)
        bands += page.banner(card.title, "", card.colour, depth=1)
        for against in _by_shared_attacks(card.against):
            across = ceil(len(against) / ceil(len(against) / MOST_COLUMNS))
            for start in range(0, len(against), across):
                bands += _table(against[start : start + across], page)
        yield BandStack(bands, page.width, page.continued(card.title, card.colour), page.height)


def _by_shared_attacks(against: Sequence[tuple[str, Lines]]) -> list[list[tuple[str, Lines]]]:
    """An enemy that shares no row with the others, as a tank may not, is shorter in a table of its own."""
    groups: list[tuple[set[Scores], list[tuple[str, Lines]]]] = []
    for enemy, lines in against:
        aims = {line._replace(then=()) for line in lines}
        for shared, enemies in groups:
            if shared & aims:
                shared.update(aims)
                enemies.append((enemy, lines))
                break
        else:
            groups.append((aims, [(enemy, lines)]))
    return [enemies for _, enemies in groups]


def _table(against: Sequence[tuple[str, Lines]], page: PdfPage) -> Iterator[Band]:
    is_beside = len(against) <= MOST_BESIDE
    first = max(ATTACKS, page.width - ROLLS * len(against)) if is_beside else NAMES
    width, columns = (page.width - first) / len(against), range(len(against))
    covers = next((" / ".join(each.covers).lower() for _, lines in against for each in lines if each.covers), "")
    corner = cell(first, covers and f"To hit: {covers}", SMALL._replace(size=6))
    labels = page.labels([corner, *(cell(width, enemy, ENEMY, CENTRE) for enemy, _ in against)], "^_|+")
    yield from labels
    for aim, rows in _by_aim(against).items():
        attack = ((TEXT.bold, f"{aim.attack}   "), *_named(aim.to_hit, TEXT.bold))
        if is_beside:
            rolls = ([(name, texts[column]) for name, texts in rows.items() if column in texts] for column in columns)
            cells = [BandCell(width, _named(each, SCORE) or ((SCORE, ""),), CENTRE) for each in rolls]
            yield from row([BandCell(first, attack), *cells], "^_|+", under=labels, padding=1.4)
            continue
        if all(len(texts) == len(against) and len(set(texts.values())) == 1 for texts in rows.values()):
            for_all = _named(((name, texts[0]) for name, texts in rows.items()), SCORE)
            yield from row([BandCell(page.width, (*attack, *for_all))], "^_|", under=labels, padding=1.4)
            continue
        yield from row([BandCell(page.width, attack)], "^_|", holds=True, under=labels, padding=1.4)
        for name, texts in _paired(rows, first, width).items():
            cells = [cell(width, texts.get(column, ""), SCORE, CENTRE) for column in columns]
            yield from row([cell(first, name, SMALL), *cells], "^_|+", under=labels, padding=0.3)


def _paired(rows: dict[str, dict[int, str]], first: float, width: float) -> dict[str, dict[int, str]]:
    """Rolls share a row, as "Kills · Glances" do, where it still fits on one line."""
    paired: list[tuple[str, dict[int, str]]] = []
    for name, texts in rows.items():
        if paired:
            earlier_name, earlier = paired[-1]
            title, gap = f"{earlier_name} · {name}", " · ".join("–" * (earlier_name.count("·") + 1))
            both = {column: f"{earlier.get(column, gap)} · {texts.get(column, '–')}" for column in earlier | texts}
            widest = max(width_of(each, SCORE) for each in both.values())
            if width_of(title, SMALL) <= first - 2 * INSET and widest <= width - 2 * INSET:
                paired[-1] = title, both
                continue
        paired.append((name, texts))
    return dict(paired)


def _named(scores: Iterable[tuple[str, str]], pen: Pen) -> Spans:
    pairs = (((SMALL, f"{name} ".replace(" ", TIE)), (pen, f"{text}   ")) for name, text in scores)
    return tuple(span for pair in pairs for span in pair)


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
    aims = sorted(found, key=lambda aim: (not aim.to_hit, order.index(aim.attack)))
    names = _in_order_rolled(line for _, lines in against for line in lines)
    return {aim: {name: found[aim][name] for name in sorted(found[aim], key=names.index)} for aim in aims}


def _in_order_rolled(lines: Iterable[Scores]) -> list[str]:
    """The names of the rolls, so that every row has them in the same order. Each goes before the next of its line."""
    names: list[str] = []
    for line in lines:
        place = len(names)
        for name, _ in reversed(line.then):
            if name not in names:
                names.insert(place, name)
            place = names.index(name)
    return names
