"""Makes dice tables of blocks of cells, and says what it had to guess."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import accumulate, islice
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.combat.cancellation import checkpoint
from gm_assistant.dice.notation import odds_of, parse
from gm_assistant.errors import UserError
from gm_assistant.exchange import limits
from gm_assistant.exchange.contents import FileContents, Format
from gm_assistant.exchange.readers.table_blocks import DICE, SCORES, Block
from gm_assistant.exchange.readers.unpacking import tidy
from gm_assistant.exchange.spreadsheet import SheetRow
from gm_assistant.plugin.game import Game
from gm_assistant.rules import names
from gm_assistant.rules.checks import INSERT
from gm_assistant.rules.entry import Entry, Origin
from gm_assistant.rules.house import HouseRules, told_apart
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.table_text import MOST_SCORES, read_table
from gm_assistant.wording import some

BLANK = Entry("table", "", group="Your tables", origin=Origin.HOUSE)
PLAIN_HEADINGS = ("", "result", "results", "outcome", "entry", "text", "description", "effect", "item")
WEIGHTS = ("weight", "weighting", "frequency")
SCORE_HEADINGS = (*WEIGHTS, "roll", "dice", "die", "diceroll", "score", "range", "min", "from", "low", "no", "number")
D66 = "D6x10+D6"
USUAL_DICE = {(2, 8): "2D4", (2, 12): "2D6", (2, 20): "2D10", (3, 18): "3D6", (11, 66): D66}
NO_HEADER = (
    "Row {} is no header that we know. A roster's reads Unit, Count, Profile, Gear; a table's, Roll, Result; "
    "and that of weapons or profiles, Name and their figures."
)


class _Result(NamedTuple):
    row: int
    low: int
    high: int | None
    """None for "6+"."""
    text: str


class _Draft(NamedTuple):
    name: str
    dice: str
    results: list[_Result]
    columns: tuple[str, ...] = ()


def read_tables(blocks: Iterable[Block], name: str, game: Game) -> FileContents:
    drafts = list(islice((each for block in blocks for each in _drafts(block, name)), limits.TABLES.most + 1))
    limits.TABLES.check(len(drafts))
    if not any(len(draft.results) > 1 for draft in drafts):
        raise UserError("This is neither a roster, a random table of two rows or more, nor a share file.")
    taken: list[str] = []
    for draft in drafts:
        taken.append(names.unused(draft.name[: limits.NAME.most // 2], taken))
    # Tables of one file may roll on each other.
    house = game.rules.house.with_part(HouseRules(game.id, entries=tuple(replace(BLANK, name=n) for n in taken)))
    rules, notes = Rulebook(game.rules.book, game.kinds, house), list[str]()
    tables = tuple(_table(each._replace(name=n), rules, notes) for each, n in zip(drafts, taken, strict=True))
    return FileContents(
        game.id, house=HouseRules(game.id, entries=told_apart(tables)), format=Format.TABLES, notes=tuple(notes)
    )


def _drafts(block: Block, name: str) -> Iterator[_Draft]:
    """Each column of scores begins a table, unless it carries on from the one before."""
    rows = block.rows
    limits.COLUMNS.check(width := max((len(row.cells) for row in rows), default=0))
    wide = [row for row in rows if sum(map(bool, row.cells)) > 1]
    counts = Counter(place for row in wide for place, cell in enumerate(row.cells) if SCORES.fullmatch(cell))
    scored = [place for place in sorted(counts) if counts[place] * 2 >= sum(bool(row.at(place)) for row in wide)]
    if not scored:
        if wide and not block.is_list:
            raise UserError(NO_HEADER.format(wide[0].number))
        has_header = bool(rows) and not block.is_list and names.key("".join(rows[0].cells)) in PLAIN_HEADINGS
        results = [_Result(row.number, n, n, _joined(row.cells)) for n, row in enumerate(rows[has_header:], 1)]
        yield from [_draft([block.title], name, results)] if results else []
        return
    start = next(place for place, row in enumerate(rows) if SCORES.fullmatch(row.at(scored[0])))
    header = rows[start - 1] if start and rows[start - 1] in wide[:50] else SheetRow(0, [])
    titles = [block.title, *(_joined(row.cells) for row in rows[:start] if row is not header)]
    body = [row for row in rows[start:] if row.cells != header.cells]
    is_called_so = DICE.search(header.at(scored[0])) or names.key(header.at(scored[0])) in SCORE_HEADINGS
    # Any other sheet has numbers too, and must not be taken for a table.
    if not (is_called_so or block.is_list or (not scored[0] and (not header.cells or body[0].at(0)[0] in "01"))):
        raise UserError(NO_HEADER.format(wide[0].number))
    has_high = scored[0] + 1 in scored and names.key(header.at(scored[0] + 1)) in ("", "to", "max", "high")
    firsts = [place for place in scored if place == scored[0] or header.at(place) == header.at(scored[0]) != ""]
    drafts: list[_Draft] = []
    for first, end in zip(firsts, [*firsts[1:], width], strict=True):
        places = [
            place for place in range(0 if first == firsts[0] else first, end) if not first <= place <= first + has_high
        ]
        results = [_result(row, first, has_high, places) for row in body if any(map(row.at, (first, *places)))]
        if names.key(header.at(first)) in WEIGHTS:
            highs = accumulate(each.low for each in results)
            results = [e._replace(low=high - e.low + 1, high=high) for e, high in zip(results, highs, strict=True)]
        heading = next((header.at(place) for place in places if names.key(header.at(place)) not in PLAIN_HEADINGS), "")
        if drafts and results and results[0].low > drafts[-1].results[-1].low:
            drafts[-1].results.extend(results)
        elif results:
            draft = _draft(titles[: 1 if heading else None], name, results, heading, header.at(first))
            drafts.append(draft._replace(columns=tuple(filter(None, map(header.at, places)))))
    yield from drafts


def _draft(titles: list[str], name: str, results: list[_Result], heading: str = "", over_scores: str = "") -> _Draft:
    dice = next((found[0] for text in (over_scores, *titles) if (found := DICE.search(text))), "")
    bare = (tidy(re.sub(r"\( ?\)", "", DICE.sub("", text))).strip(" :-–") for text in titles)
    title = next(filter(names.key, bare), "")
    called = ": ".join(dict.fromkeys(filter(None, (title, heading)))) or name
    return _Draft(called if names.key(called) else "Table", D66 if dice.upper() == "D66" else dice.upper(), results)


def _result(row: SheetRow, first: int, has_high: bool, places: list[int]) -> _Result:
    found = SCORES.fullmatch("-".join(filter(None, row.cells[first : first + 1 + has_high])))
    if not found:
        hint = "A spreadsheet may have turned its range into a date."
        raise UserError(f"Row {row.number}: “{row.at(first)[:60]}” is not a score such as 4 or 1-3. {hint}")
    low, high = (100 if score == "00" else int(score) for score in (found[1], found[2] or found[1]))
    return _Result(
        row.number, 0 if low == 100 > high else low, None if found[3] else high, _joined(map(row.at, places))
    )


def _joined(cells: Iterable[str]) -> str:
    return " — ".join(filter(None, map(tidy, cells))).replace(" ### ", " — ")


def _table(draft: _Draft, rules: Rulebook, notes: list[str]) -> Entry:
    checkpoint()
    low, high = min(each.low for each in draft.results), max(each.high or each.low for each in draft.results)
    if high - low >= MOST_SCORES or len(draft.results) > MOST_SCORES:
        raise UserError(f"The table “{draft.name}” has more than {MOST_SCORES:,} scores, which is the limit.")
    dice = draft.dice or USUAL_DICE.get((low, high)) or f"D{high - low + 1}" + ("" if low == 1 else f"{low - 1:+}")
    if len(draft.columns) > 1:
        notes.append(f"In “{draft.name}”, the columns {some(draft.columns)} are joined into one result.")
    if not draft.dice and low != 1:
        notes.append(f"“{draft.name}” does not name its dice, so it is rolled on {dice}.")
    if (low, high, dice) == (0, 99, draft.dice):
        dice = "D100-1"
    possible, owners, twice = odds_of(dice).weights, dict[int, _Result](), list[int]()
    for result in draft.results:
        scores = range(result.low, (max(possible) if result.high is None else result.high) + 1)
        if not scores or scores[0] not in possible or scores[-1] not in possible or len(scores) > MOST_SCORES:
            raise UserError(f"Row {result.row}: {dice} cannot roll these scores, from the lower to the higher.")
        twice += [score for score in scores if score in possible and owners.setdefault(score, result) is not result]
        if len(twice) > MOST_SCORES:
            raise UserError(f"Row {result.row}: the rows of “{draft.name}” overlap again and again.")
    if lost := [each.row for each in set(draft.results) - set(owners.values())]:
        raise UserError(f"Row {min(lost)}: other rows of “{draft.name}” have all of its scores already.")
    if twice:
        notes.append(f"In “{draft.name}”, two rows claim {some(twice)}. The first keeps it.")
    if gaps := sorted(possible.keys() - owners.keys()):
        notes.append(f"In “{draft.name}”, no row has {some(gaps)}. That is rolled again.")
    spans: list[tuple[int, int, _Result | None]] = []
    for score in sorted(possible):
        joins = spans and spans[-1][1:] == (score - 1, owners.get(score))
        spans.append((spans.pop()[0] if joins else score, score, owners.get(score)))
    lines = (f"{first}-{last} {_text(result, rules) if result else 'Roll again'}" for first, last, result in spans)
    return read_table(BLANK, draft.name, dice, "\n".join(lines), rules)


def _text(result: _Result, rules: Rulebook) -> str:
    """Brackets that mean nothing to us become round ones."""

    def checked(insert: re.Match[str]) -> str:
        try:
            if parse(insert[1]) if insert[1] else rules.get(f"table:{insert[2]}"):
                return insert[0]
        except UserError:
            pass
        return f"({insert[0][1:-1]})"

    limits.LINE.check(len(result.text), f"Row {result.row}")
    text = result.text or "Nothing"
    for _ in range(3):
        text = INSERT.sub(checked, text)
    return text
