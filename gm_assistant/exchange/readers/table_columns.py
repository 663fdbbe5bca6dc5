"""Tells a block's scores from its results, and its header from both."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from enum import IntEnum
from itertools import accumulate, pairwise, takewhile
from math import gcd
from typing import NamedTuple

from gm_assistant.errors import UserError
from gm_assistant.exchange import limits
from gm_assistant.exchange.readers.table_lines import Block, scored_blocks, with_digits_joined
from gm_assistant.exchange.readers.table_scores import DICE, Span, follows, is_range, scores_in, undated
from gm_assistant.exchange.readers.unpacking import tidy
from gm_assistant.exchange.spreadsheet import SheetRow
from gm_assistant.rules import names
from gm_assistant.wording import some

PLAIN_HEADINGS = ("", "result", "results", "outcome", "entry", "text", "description", "effect", "item")
SUBJECTS = re.compile(
    r"(?i)\b(table|result|outcome|entry|entries|text|description|effect|item|name|encounter|event|loot|treasure"
    r"|weather|rumou?r|mood|location|complication|objective|mission|reward|trait|random)s?\b"
)
WEIGHTS = ("weight", "weighting", "frequency", "chance", "probability")
SCORE_HEADINGS = (*WEIGHTS, "roll", "dice", "die", "diceroll", "dieroll", "score", "min", "from", "low", "d")
ALSO_FIGURES = ("weight", "score", "min", "from", "low")
"""These may as well head a column of a price list or a chart."""
NUMBER_HEADINGS = ("", "no", "number", "range")
DIE_SIZES = (4, 6, 8, 10, 12, 20, 100)
NO_HEADER = (
    "Row {} is no header that we know. A roster's reads Unit, Count, Profile, Gear; a table's, Roll, Result; "
    "and that of weapons or profiles, Name and their figures."
)


class Evidence(IntEnum):
    """How sure it is that something is a random table."""

    NONE = 0
    NUMBERS = 1
    DICE = 2


class Result(NamedTuple):
    """A row of a random table."""

    row: int
    spans: list[Span]
    text: str


class TableDraft(NamedTuple):
    """A random table as its file gives it."""

    name: str
    dice: list[str]
    """All that are named near it, the likeliest first."""
    results: list[Result]
    evidence: Evidence = Evidence.DICE
    notes: tuple[str, ...] = ()


class NoTableError(UserError):
    """The rows are no random table at all, rather than a faulty one."""


def drafts_of(block: Block, name: str) -> Iterator[TableDraft]:
    limits.COLUMNS.check(max((len(row.cells) for row in block.rows), default=0))
    if block.is_list and len(block.rows[0].cells) == 1:
        yield _unscored(block, name)
    elif block.is_list:
        results = [Result(row.number, scores_in(row.cells[0]), row.cells[1]) for row in block.rows]
        yield _draft(block, [block.title], name, results)
    else:
        for part in _stacked(_without_dates(block._replace(rows=with_digits_joined(_upright(block.rows))))):
            yield from _tables(part, name)


def weighted(results: list[Result]) -> list[Result]:
    """From results whose one score is their weight."""
    kept = [each for each in results if each.spans[0].low > 0]
    divisor = gcd(*(each.spans[0].low for each in kept)) if sum(each.spans[0].low for each in kept) > 100 else 1
    bounds = pairwise(accumulate((each.spans[0].low // divisor for each in kept), initial=0))
    return [each._replace(spans=[Span(below + 1, high)]) for each, (below, high) in zip(kept, bounds, strict=True)]


def _upright(rows: list[SheetRow]) -> list[SheetRow]:
    """Scores across the top go down the side. With one die across and another down, they are a D66's digits."""
    place = next((place for place, row in enumerate(rows[:5]) if sum(map(bool, row.cells)) > 1), 0)
    top, below = rows[place] if rows else SheetRow(0, []), rows[place + 1 :]
    across = [scores_in(cell) for cell in top.cells[1:] if cell]
    if not (below and len(across) > 1 and all(across) and all(follows(*pair) for pair in pairwise(across))):
        return rows
    if not any(scores_in(row.at(0)) for row in below):
        limits.COLUMNS.check(len(below))
        turned = (SheetRow(top.number, [row.at(at) for row in (top, *below)]) for at in range(len(top.cells)))
        return [*rows[:place], *turned]
    if scores_in(top.at(0)) or across[-1][-1].high != 6 or len(below) > 6:
        return rows
    columns = range(1, len(top.cells))
    return [*rows[:place], *(SheetRow(r.number, [r.at(0), top.at(at), r.at(at)]) for r in below for at in columns)]


def _without_dates(block: Block) -> Block:
    """A spreadsheet turns "1-2" into a date. The columns of scores are the first, and any under dice."""
    places = {0, *(at for row in block.rows[:5] for at, cell in enumerate(row.cells) if _heads_scores(cell))}
    rows, mended, before = [], list[str](), dict[int, list[Span]]()
    for row in block.rows:
        cells = list(row.cells)
        for place in (place for place in places if row.at(place)):
            if scores := undated(cells[place], before.get(place, [])):
                cells[place] = scores
                mended.append(scores)
            before[place] = scores_in(cells[place])
        rows.append(SheetRow(row.number, cells))
    note = f"A spreadsheet had turned ranges into dates. They were read as {some(mended)}." if mended else ""
    return block._replace(rows=rows, notes=(note,) if note else ())


def _stacked(block: Block) -> Iterator[Block]:
    """Where the first column's scores begin again under a heading, so does a table."""
    rows, start, last, first = block.rows, 0, 0, list[Span]()
    for place, row in enumerate(rows):
        if spans := scores_in(row.at(0)):
            is_headed = first and place > last + 1 and not follows(scores_in(rows[last].at(0)), spans)
            if is_headed and (spans[0].low <= first[0].low or DICE.search(rows[place - 1].at(0))):
                yield block._replace(rows=rows[start : last + 1])
                block, start, first = Block("", []), last + 1, []
            first, last = first or spans, place
    yield block._replace(rows=rows[start:])


def _tables(block: Block, name: str) -> Iterator[TableDraft]:
    """Each column of scores begins a table, unless it carries on from the one before."""
    rows = _with_scores_together(
        [SheetRow(r.number, [re.sub(r"^(\d+) ?%$", r"\1", c) for c in r.cells]) for r in block.rows]
    )
    wide = [row for row in rows if sum(map(bool, row.cells)) > 1]
    filled = Counter(place for row in wide for place, cell in enumerate(row.cells) if cell)
    counts = Counter(place for row in wide for place, cell in enumerate(row.cells) if scores_in(cell))
    scored = [place for place in sorted(counts) if counts[place] * 2 >= filled[place]]
    if not scored:
        yield from _without_columns(block, name, wide)
        return
    # A price or a size may come before the scores.
    scored = [at for at in scored if any(_heads_scores(row.at(at)) for row in wide[:3])][:1] + scored
    lead = scored[0]
    start = next(place for place, row in enumerate(rows) if scores_in(row.at(lead)))
    header = rows[start - 1] if start and rows[start - 1] in wide[:50] else SheetRow(0, [])
    titles = [block.title, *(_joined(row.cells) for row in rows[:start] if row is not header)]
    body = [row for row in rows[start:] if row.cells != header.cells]
    # Any other sheet has numbers too, and must not be taken for a table.
    if not (_heads_scores(header.at(lead)) or (not lead and (not header.cells or body[0].at(0)[0] in "01<≤-"))):
        raise NoTableError(NO_HEADER.format(wide[0].number))
    has_high = lead + 1 in scored and names.key(header.at(lead + 1)) in ("", "to", "max", "high")
    firsts = [lead]
    for place in sorted(set(scored)):
        if place > firsts[-1] + has_high + 1 and _begins_table(place, firsts[-1], has_high, header, body):
            firsts.append(place)
    drafts: list[TableDraft] = []
    for first, end in zip(firsts, [*firsts[1:], max(len(row.cells) for row in rows)], strict=True):
        places = [at for at in range(0 if first == lead else first, end) if not first <= at <= first + has_high]
        results, notes = _results(body, first, has_high, places)
        if names.key(header.at(first)) in WEIGHTS and not any(is_range(each.spans) for each in results):
            results = weighted(results)
        if drafts and results and _carries_on(drafts[-1].results, results):
            drafts[-1].results.extend(results)
        elif results:
            columns = list(filter(None, map(header.at, places)))
            heading = next((each for each in columns if names.key(each) not in PLAIN_HEADINGS), "")
            draft = _draft(block, titles, name, results, heading, header.at(first))
            if len(columns) > 1:
                notes.append(f"In “{draft.name}”, the columns {some(columns)} are joined into one result.")
            drafts.append(draft._replace(notes=(*draft.notes, *notes)))
    yield from drafts


def _carries_on(earlier: list[Result], later: list[Result]) -> bool:
    lows = {each.spans[0].low for each in earlier}
    return later[0].spans[0].low > min(lows) and lows.isdisjoint(each.spans[0].low for each in later)


def _with_scores_together(rows: list[SheetRow]) -> list[SheetRow]:
    """Unquoted, "1,2,3,Rope" is four cells."""
    leads = [len(list(takewhile(str.isdecimal, row.cells))) for row in rows]
    pairs = list(zip(rows, leads, strict=True))
    rests = {len(row.cells) - lead for row, lead in pairs if lead}
    if len(set(leads) - {0}) < 2 or len(rests) > 1:
        return rows
    return [SheetRow(r.number, [",".join(r.cells[:lead]), *r.cells[lead:]]) if lead else r for r, lead in pairs]


def _begins_table(place: int, earlier: int, has_high: bool, header: SheetRow, body: list[SheetRow]) -> bool:
    if header.at(place) or header.at(earlier):
        return header.at(place) == header.at(earlier) or bool(DICE.fullmatch(header.at(place)))
    left, right = ([*filter(None, (scores_in(row.at(at)) for row in body))] for at in (earlier + has_high, place))
    if not (left and right and body[0].at(place + has_high + 1)):
        return False
    is_across = len(left) > 1 and follows(left[0], right[0]) and not follows(left[0], left[1])
    return is_across or follows(left[-1], right[0]) or left == right


def _results(body: list[SheetRow], first: int, has_high: bool, places: list[int]) -> tuple[list[Result], list[str]]:
    """A row with no scores goes on from the one above. Those after the last scores are a footnote."""
    last = max(place for place, row in enumerate(body) if scores_in(row.at(first)) or not place)
    rows, notes = list[tuple[int, list[Span], list[str]]](), []
    for place, row in enumerate(body):
        written, cells = "-".join(filter(None, row.cells[first : first + 1 + has_high])), list(map(row.at, places))
        if spans := scores_in(written):
            rows.append((row.number, spans, [_joined(cells)]))
        elif written and place > last and not (any(cells) and written[0].isdigit()):
            notes.append(f"Row {row.number}, “{written[:60]}”, was not used.")
        elif written or (any(cells) and not rows):
            raise UserError(f"Row {row.number}: “{written[:60]}” is not a score such as 4 or 1-3.")
        elif any(cells):
            rows[-1][2].append(_joined(cells))
    return [Result(number, spans, " ".join(texts)) for number, spans, texts in rows], notes


def _without_columns(block: Block, name: str, wide: list[SheetRow]) -> Iterator[TableDraft]:
    """Its cells may each hold scores and a result, as "1-2 Rope" does."""
    width = max((len(row.cells) for row in block.rows), default=0)
    cells = [(row, row.at(place)) for place in range(width) for row in block.rows if row.at(place)]
    first = next((place for place, (_, cell) in enumerate(cells) if cell[0].isdigit()), 0)
    tops = {row.number for row, _ in cells[:first]} if first < 3 else set()
    lines = [
        SheetRow(row.number, [cell]) for at, (row, cell) in enumerate(cells) if at < first or row.number not in tops
    ]
    found = list(scored_blocks(lines, block.title))
    if found and sum(len(each.rows) for each in found) * 2 > len(lines):
        for each in found:
            yield from drafts_of(each._replace(lead=f"{each.lead}\n{block.lead}"), name)
    elif wide[1:] and DICE.fullmatch(wide[0].at(0)) and (odd := [row for row in wide[1:] if not scores_in(row.at(0))]):
        raise UserError(f"Row {odd[0].number}: “{odd[0].at(0)[:60]}” is not a score such as 4 or 1-3.")
    elif len(block.rows) == len(wide) == 1 and any(map(_heads_scores, wide[0].cells)):
        raise UserError(f"Row {wide[0].number} is a table's header, but no rows follow it.")
    elif wide or not cells:
        raise NoTableError(NO_HEADER.format(wide[0].number if wide else 1))
    else:
        yield _unscored(block._replace(rows=[SheetRow(row.number, [cell]) for row, cell in cells]), name)


def _unscored(block: Block, name: str) -> TableDraft:
    """Every row is as likely as the next, but for one that heads the others."""
    top, *rest = (row.cells[0] for row in block.rows)
    sizes = set(map(_sides, DICE.findall(f"{top} {block.title} {block.lead}"))) - {0}
    signs = (
        DICE.search(top)
        and (len(rest) in sizes or DICE.match(top) or top.endswith(")"))
        and not DICE.search(" ".join(rest)),
        len(rest) in sizes,
        len(top.split()) < 4 and SUBJECTS.search(top),
        names.key(top) == names.key(name),
        len(rest) > 2 and top.endswith("s") and not any(each.endswith("s") for each in rest),
        top.isupper() and not any(map(str.isupper, rest)),
        not block.is_list and len(rest) in DIE_SIZES,
        len(rest) > 2 and top[0].isupper() and all(each[0].islower() for each in rest),
    )
    is_titled = block.is_list and block.title
    has_header = bool(rest) and (block.has_header or (not is_titled and any(signs)))
    rows = block.rows[1:] if has_header else block.rows
    results = [Result(row.number, [Span(score, score)], row.cells[0]) for score, row in enumerate(rows, 1)]
    titles = [block.title, top] if has_header and names.key(top) not in PLAIN_HEADINGS else [block.title]
    draft = _draft(block, titles, name, results)
    notes = [f"“{top[:60]}” was taken for a header, and is no result."] if has_header and not block.has_header else []
    if not (has_header or block.is_list):
        notes.append(f"“{top[:60]}” was taken for a result. If it is a header, put the dice after it, as in “(D6)”.")
    if draft.dice and len(results) not in sizes:
        notes.append(f"“{draft.name}” has {len(results)} rows and no scores, so it is rolled on D{len(results)}.")
    is_evident = len(results) in sizes
    return draft._replace(dice=[], evidence=Evidence.DICE if is_evident else Evidence.NONE, notes=tuple(notes))


def _draft(
    block: Block, titles: list[str], name: str, results: list[Result], heading: str = "", over_scores: str = ""
) -> TableDraft:
    dice = [found for text in (over_scores, *titles) for found in DICE.findall(text[:1000])]
    # Dice in the prose above a numbered list may be for something else.
    is_counted = all(each.spans == [Span(place, place)] for place, each in enumerate(results, 1))
    dice += (each for each in DICE.findall(block.lead[:1000]) if not is_counted or _sides(each) == len(results))
    bare = (tidy(re.sub(r"[(\[](?i:roll)? ?[)\]]", "", DICE.sub("", text))).strip(" :,-–") for text in titles)
    title = next((each for each in bare if names.key(each) not in PLAIN_HEADINGS), "")
    if heading and title and title != block.title and len(titles) > 1:
        heading = ""
    called = ": ".join(dict.fromkeys(filter(None, (title, heading)))) or name
    is_numbered = names.key(over_scores) in NUMBER_HEADINGS
    # On a page of prose, a numbered list is as likely to be steps to follow.
    is_sure = dice or not block.is_on_page or (not block.is_list and len(results) in DIE_SIZES)
    if block.is_on_page and not dice and names.key(over_scores) in ALSO_FIGURES:
        evidence = Evidence.NUMBERS
    elif _heads_scores(over_scores) or (is_numbered and (is_sure or any(is_range(each.spans) for each in results))):
        evidence = Evidence.DICE
    else:
        evidence = Evidence.NUMBERS if is_numbered else Evidence.NONE
    return TableDraft(called if names.key(called) else "Table", dice, results, evidence, block.notes)


def _sides(dice: str) -> int:
    """0 unless it is a single die."""
    found = re.fullmatch(r"(?i)1?d(\d+)", dice.replace("%", "100"))
    return int(found[1]) if found else 0


def _heads_scores(cell: str) -> bool:
    if len(cell) > 30:
        return False
    return bool(DICE.search(cell)) or names.key(cell) in SCORE_HEADINGS or "roll" in names.words(cell)


def _joined(cells: Iterable[str]) -> str:
    return " — ".join(filter(None, map(tidy, cells)))
