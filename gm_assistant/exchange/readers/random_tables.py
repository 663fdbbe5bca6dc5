"""Makes dice tables of what a file holds, and says what it had to guess or leave out."""

import re
from collections.abc import Iterable
from itertools import islice

from msgspec.structs import replace

from gm_assistant.combat.cancellation import checkpoint
from gm_assistant.dice.notation import odds_of
from gm_assistant.errors import UserError
from gm_assistant.exchange import limits
from gm_assistant.exchange.contents import FileContents, Format
from gm_assistant.exchange.readers.table_columns import Evidence, NoTableError, Result, TableDraft, drafts_of
from gm_assistant.exchange.readers.table_lines import Block
from gm_assistant.exchange.readers.table_scores import Span
from gm_assistant.exchange.readers.unpacking import tidy
from gm_assistant.plugin.game import Game
from gm_assistant.rules import names
from gm_assistant.rules.checks import INSERT
from gm_assistant.rules.entry import Entry, Origin, Row
from gm_assistant.rules.house import HouseRules, told_apart
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.table_text import MOST_SCORES
from gm_assistant.wording import some

BLANK = Entry("table", "", group="Your tables", origin=Origin.HOUSE)
SUMS = {(2, 8): "2D4", (2, 12): "2D6", (2, 16): "2D8", (2, 20): "2D10", (3, 18): "3D6"}
DIGITS = {(11, 44): "D4x10+D4", (11, 66): "D6x10+D6", (11, 88): "D8x10+D8", (111, 666): "D6x100+D6x10+D6"}


def read_tables(blocks: Iterable[Block], name: str, game: Game) -> FileContents:
    """Of a page of many tables, it takes those that are most evidently random, and names the rest."""
    drafts, skipped, faults = list[TableDraft](), list[str](), list[UserError]()
    for block in (block for block in blocks if block.rows):
        try:
            drafts += islice(drafts_of(block, name), limits.TABLES.most + 1)
        except NoTableError as error:
            skipped.append(f"“{block.title or block.rows[0].cells[0]}”"[:80])
            faults.append(error)
        except UserError as error:
            drafts.append(TableDraft(block.title or name, [], [], notes=(str(error),)))
        limits.TABLES.check(sum(each.evidence > Evidence.NONE for each in drafts[-limits.TABLES.most - 1 :]))
    if faults and not drafts:
        raise faults[0]
    best = max((each.evidence for each in drafts), default=Evidence.NONE)
    # What a random table rolls on is one too.
    texts = (result.text for each in drafts if each.evidence is best for result in each.results)
    linked = {names.key(table) for text in texts for _, table in INSERT.findall(text) if table}
    drafts = [each._replace(evidence=best) if names.key(each.name) in linked else each for each in drafts]
    skipped += (f"“{each.name}”" for each in drafts if each.evidence < best)
    notes = [f"These are not random tables, and were skipped: {some(skipped, 30)}."] if skipped else []
    return tables_of([each for each in drafts if each.evidence is best], game, notes)


def tables_of(drafts: list[TableDraft], game: Game, notes: list[str]) -> FileContents:
    """A draft with no results has its fault as its note. One faulty table does not keep out the others."""
    limits.TABLES.check(len(drafts))
    taken: list[str] = []
    for draft in drafts:
        taken.append(names.unused(draft.name[: limits.NAME.most // 2], taken))
    drafts = [each._replace(name=name) for each, name in zip(drafts, taken, strict=True)]
    tables, faults = list[Entry](), dict[str, UserError]()
    for draft in drafts:
        try:
            table, said = _table(draft)
        except UserError as error:
            faults[draft.name] = error
        else:
            tables.append(table)
            notes += said
    if not any(table.rows[1:] for table in tables):
        raise next(iter(faults.values()), UserError("There is no random table of two rows or more in it."))
    notes += (f"“{name}” was skipped. {error}" for name, error in faults.items())
    # Tables of one file may roll on each other.
    house = game.rules.house.with_part(HouseRules(game.id, entries=tuple(tables)))
    rules = Rulebook(game.rules.book, game.kinds, house)
    linked = (replace(e, rows=tuple(replace(row, text=_text(row.text, rules)) for row in e.rows)) for e in tables)
    own = HouseRules(game.id, entries=told_apart(tuple(linked)))
    return FileContents(game.id, house=own, format=Format.TABLES, notes=tuple(dict.fromkeys(notes)))


def _table(draft: TableDraft) -> tuple[Entry, list[str]]:
    checkpoint()
    if not draft.results:
        raise UserError(draft.notes[0] if draft.notes else "It has no rows.")
    if not any(result.text for result in draft.results):
        raise UserError(f"The table “{draft.name}” has scores, but no results.")
    results, notes = _with_ten(draft.results), list(draft.notes)
    spans = [span for result in results for span in result.spans]
    if backwards := [each.row for each in results if any(span.low > span.high for span in each.spans)]:
        raise UserError(f"Row {backwards[0]}: its scores must run from the lower to the higher.")
    low, high = min(span.low for span in spans), max(span.high for span in spans)
    if high - low >= MOST_SCORES or len(results) > MOST_SCORES:
        raise UserError(f"The table “{draft.name}” has more than {MOST_SCORES:,} scores, which is the limit.")
    dice = _dice(draft.dice, spans, low, high)
    if not draft.dice and (low != 1 or any(span.is_open_below or span.is_open_above for span in spans)):
        notes.append(f"“{draft.name}” does not name its dice, so it is rolled on {dice}.")
    elif draft.dice and not _readable(draft.dice[0]):
        notes.append(f"“{draft.name}” names dice that cannot be read, {draft.dice[0][:40]}, so it is rolled on {dice}.")
    possible = odds_of(dice).weights
    least, most = min(low, *possible), max(high, *possible)
    if most - least >= MOST_SCORES:
        raise UserError(f"The table “{draft.name}” has more than {MOST_SCORES:,} scores, which is the limit.")
    holes = set(range(min(possible), max(possible))) - possible.keys()
    owners, twice = dict[int, int](), list[int]()
    for place, result in enumerate(results):
        for span in result.spans:
            scores = range(least if span.is_open_below else span.low, (most if span.is_open_above else span.high) + 1)
            twice += [score for score in scores if score not in holes and owners.setdefault(score, place) != place]
        if len(twice) > MOST_SCORES:
            raise UserError(f"Row {result.row}: the rows of “{draft.name}” overlap again and again.")
    if lost := set(range(len(results))) - set(owners.values()):
        raise UserError(f"Row {results[min(lost)].row}: {dice} cannot roll its scores, or other rows have them all.")
    if possible.keys().isdisjoint(owners):
        raise UserError(f"Row {results[0].row}: {dice} cannot roll any score of “{draft.name}”.")
    said = {
        "two rows claim {}. The first keeps it": twice,
        "no row has {}. That is rolled again": sorted(possible.keys() - owners.keys()),
        f"{dice} reaches {{}} only with a modifier": sorted(owners.keys() - possible.keys()),
    }
    notes += (f"In “{draft.name}”, {words.format(some(scores))}." for words, scores in said.items() if scores)
    runs: list[tuple[int, int, int | None]] = []
    for score in sorted({*possible, *owners}):
        joins = runs and runs[-1][1:] == (score - 1, owners.get(score))
        runs.append((runs.pop()[0] if joins else score, score, owners.get(score)))
    rows = (_row(first, last, None if place is None else results[place]) for first, last, place in runs)
    return replace(BLANK, name=draft.name, dice=dice, rows=tuple(rows)), notes


def _with_ten(results: list[Result]) -> list[Result]:
    """A 0 that comes after 9 is a D10's 10, and a 00 that comes before 01 is no 100."""
    if len(results) < 2:
        return results
    first, second, before, last = (results[place].spans for place in (0, 1, -2, -1))
    if last[-1] == Span(0, 0) and (last[-2:-1] or before)[-1].high == 9:
        return [*results[:-1], results[-1]._replace(spans=[*last[:-1], Span(10, 10)])]
    if first == [Span(100, 100)] and second[0].low == 1:
        return [results[0]._replace(spans=[Span(0, 0)]), *results[1:]]
    return results


def _dice(named: list[str], spans: list[Span], low: int, high: int) -> str:
    """The first named that fit its rows, or else the first named, or else those that the scores suggest."""
    digits = DIGITS.get((low, high))
    if digits and all(span.low in odds_of(digits).weights and span.high in odds_of(digits).weights for span in spans):
        return digits
    usable: dict[str, range] = {}
    for written in named[:10]:
        dice = re.sub(r"^1D|^D", "D", written.upper().replace(" ", "")).replace("%", "100")
        if low > 10:
            dice = next((each for (_, top), each in DIGITS.items() if dice == f"D{top}"), dice)
        if (dice, low, high) in (("D10", 0, 9), ("D100", 0, 99)):
            dice += "-1"
        if _readable(dice):
            usable[dice] = range(min(odds_of(dice).weights), max(odds_of(dice).weights) + 1)
    exact = (dice for dice, scores in usable.items() if (scores[0], scores[-1]) == (low, high))
    if dice := next(exact, "") or next(iter(usable), ""):
        return dice
    if any(span.is_open_below for span in spans) and 2 <= low <= 6 and 9 <= high <= 12:
        return "2D6"
    if any(span.is_open_below for span in spans) and low > 1:
        low = 1
    if any(span.is_open_above for span in spans):
        # "5+" is on a D6, and "7+" on a D6 with a modifier.
        high = next((size for size in (6, 10, 12, 20, 100) if size >= high - 1 and low <= 2), high)
    if low < 0 and high > 1:
        low = 1
    return SUMS.get((low, high)) or f"D{high - low + 1}" + ("" if low == 1 else f"{low - 1:+}")


def _readable(dice: str) -> bool:
    try:
        odds_of(dice)
    except UserError:
        return False
    return True


def _row(first: int, last: int, result: Result | None) -> Row:
    roll = first if first == last else (first, last)
    if result is None or names.key(result.text[:20]) in ("rollagain", "reroll"):
        return Row(roll, reroll=True, origin=Origin.HOUSE)
    limits.LINE.check(len(result.text), f"Row {result.row}")
    return Row(roll, tidy(result.text).replace(" ### ", " — ") or "Nothing", origin=Origin.HOUSE)


def _text(text: str, rules: Rulebook) -> str:
    """Brackets that mean nothing to us become round ones."""

    def checked(insert: re.Match[str]) -> str:
        if _readable(insert[1]) if insert[1] else rules.get(f"table:{insert[2]}"):
            return insert[0]
        return f"({insert[0][1:-1]})"

    for _ in range(3):
        text = INSERT.sub(checked, text)
    return text
