"""Finds the rows of random tables in lines of text, however a page or a paste has broken them up."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, islice, pairwise, product
from typing import NamedTuple

from gm_assistant.combat.cancellation import checkpoint
from gm_assistant.exchange import limits
from gm_assistant.exchange.readers.table_scores import DICE, SCORES, Span, follows, is_range, scores_in
from gm_assistant.exchange.readers.unpacking import tidy
from gm_assistant.exchange.spreadsheet import SheetRow
from gm_assistant.rules.table_text import MOST_SCORES

SCORED = re.compile(
    rf"(?<!\S)[(\[]?(?P<scores>{SCORES})(?: ?[-–—:=|→]{{1,2}} |[.:)\]]{{1,2}}(?!\d) ?|[-–—](?=[^\W\d])| |$)",
    re.IGNORECASE,
)
BULLET = re.compile(r"[-*+•] ")
DASHED = re.compile(r"\d{1,6} [-–—] \D")
DASHED_NUMBER = re.compile(r"^(\d{1,6}) [-–—] (?=\d{1,6} [^-–—:])")
COLUMN_GAP = re.compile(r"\t| {2,}|\|")
LINES_AHEAD = 8


class Block(NamedTuple):
    """Rows of text that may hold a random table."""

    title: str
    rows: list[SheetRow]
    """Any header is among them."""
    is_list: bool = False
    """Whether every row is a result, even with no scores."""
    lead: str = ""
    """The words before it, which may name its dice."""
    has_header: bool = False
    is_on_page: bool = False
    notes: tuple[str, ...] = ()


class _Line(NamedTuple):
    number: int
    text: str
    is_after_gap: bool = False
    scores: str = ""
    spans: list[Span] = []
    result: str = ""


class _Run(NamedTuple):
    heading: list[_Line]
    rows: list[list[_Line]]
    """Each is a line with scores, and those that it wraps on to."""


def list_blocks(text: Sequence[str]) -> Iterator[Block]:
    """Where no lines are numbered, each is a result, unless it looks like a title."""
    rows = [SheetRow(number, [line]) for number, line in enumerate(text, 1)]
    if scored := list(scored_blocks(rows, "", must_use_all=True)):
        yield from scored
        return
    lines = [line for line in (_Line(row.number, tidy(row.cells[0])) for row in rows) if re.search(r"\w", line.text)]
    is_bulleted = sum(bool(BULLET.match(line.text)) for line in lines) * 2 > len(lines)

    def is_result(line: _Line) -> bool:
        if is_bulleted:
            return bool(BULLET.match(line.text))
        return not (line.text.startswith("#") or line.text.endswith(":"))

    heading: list[_Line] = []
    for are_results, group in groupby(lines, is_result):
        run = list(group)
        if are_results:
            yield _block(heading, "", [SheetRow(line.number, [_unbulleted(line.text)]) for line in run])
        heading = run


def scored_blocks(rows: list[SheetRow], title: str, must_use_all: bool = False) -> Iterator[Block]:
    """The runs of lines that begin with scores. With `must_use_all`, a note names the lines that are left over."""
    lines = list(_unpacked(_unstacked(_lines(with_digits_joined(list(_turned(rows)))))))
    runs, rest = _runs(lines)
    tables: list[_Run] = []
    for run in runs:
        if _is_table(run, len(run.rows) if tables else len(lines)):
            tables.append(run)
        else:
            rest += (line for row in run.rows for line in row)
    for run in tables:
        checkpoint()
        found = [row[0]._replace(result=_unwrapped([row[0].result, *(e.text for e in row[1:])])) for row in run.rows]
        whole = _side_by_side(found, " ".join([title, *(line.text for line in run.heading)]))
        block = _block(run.heading, title, [SheetRow(line.number, [line.scores, line.result]) for line in whole])
        notes = [f"Line {found[0].number} begins columns side by side."] if len(whole) > len(found) else []
        if must_use_all and rest and run is tables[-1]:
            first = min(rest, key=lambda line: line.number)
            more = f", nor were {len(rest) - 1} more" if rest[1:] else ""
            notes.append(f"Line {first.number}, “{first.text[:60]}”, was not used{more}.")
        yield block._replace(notes=tuple(notes))


def with_digits_joined(rows: list[SheetRow]) -> list[SheetRow]:
    """For a D66 or a D666 whose digits are written apart, as "1 2", "1-2" or in columns of their own."""
    texts, first = list[str](), ""
    for row in rows:
        first = row.at(0) or first
        texts.append("\t".join([first if row.cells[1:] else row.at(0), *row.cells[1:]]).strip())
    ways = (r"([1-6](?:[-–][1-6])?)", r"[\t ,./:|&]{1,4}"), ("([1-6])", " ?[-–] ?")
    for count, (digit, gap) in product((3, 2), ways):
        pattern = re.compile(gap.join([digit] * count) + r"(?=[.:)]?\s)")
        found = list(map(pattern.match, texts))
        scores = [_digit_scores(each.groups()) if each else [] for each in found]
        every = [score for each in scores for score in each]
        is_named = any(f"d{'6' * count}" in text.lower() for text in texts[:3]) and len(every) * 2 > len(rows)
        if len(every) == len(set(every)) and (is_named or len(every) == 6**count):
            merged = next(each[0].count("\t") for each in found if each)
            return [
                SheetRow(row.number, (",".join(own) + text[each.end() :]).split("\t"))
                if each
                else SheetRow(row.number, [row.at(0), *row.cells[merged + 1 :]])
                for row, text, each, own in zip(rows, texts, found, scores, strict=True)
            ]
    return rows


def _digit_scores(digits: Sequence[str]) -> list[str]:
    faces = ("123456"[int(each[0]) - 1 : int(each[-1])] for each in digits)
    return list(map("".join, product(*faces)))


def _turned(rows: list[SheetRow]) -> Iterator[SheetRow]:
    """Scores across the top, with their results beneath, become a line each."""
    skipped = None
    for row, below in pairwise([*rows, SheetRow(0, [""])]):
        limits.LINE.check(len(row.cells[0]), f"Line {row.number}")
        label, *scores = row.cells[0].replace("|", " ").split() or [""]
        if scores_in(label):
            label, scores = "", [label, *scores]
        if row is skipped:
            continue
        if 2 < len(scores) < limits.COLUMNS.most and all(map(scores_in, scores)):
            ways = (COLUMN_GAP.split(below.cells[0]), below.cells[0].split())
            cells = ([cell for cell in way if cell.strip()] for way in ways)
            if results := next((way for way in cells if len(way) - len(scores) in (0, bool(label))), None):
                yield SheetRow(row.number, [label])
                pairs = zip(scores, results[-len(scores) :], strict=True)
                yield from (SheetRow(below.number, [f"{score}: {result}"]) for score, result in pairs)
                skipped = below
                continue
        yield row


def _lines(rows: list[SheetRow]) -> list[_Line]:
    texts = [(row.number, _unbulleted(tidy(" ".join(row.cells)))) for row in rows]
    if any(DASHED.match(text) for _, text in texts):
        # A dash parts the scores from the results here, so "1 - 3 Orks" is no range.
        texts = [(number, DASHED_NUMBER.sub(r"\1: ", text)) for number, text in texts]
    lines, last = [], 0
    for number, text in texts:
        if re.search(r"\w", text):
            lines.append(_scored(_Line(number, text, number > last + 1)))
            last = number
    return lines


def _scored(line: _Line) -> _Line:
    if (found := SCORED.match(line.text)) and (spans := scores_in(found["scores"])):
        return line._replace(scores=found["scores"], spans=spans, result=line.text[found.end() :])
    return line


def _unstacked(lines: list[_Line]) -> list[_Line]:
    """Some pages give the whole column of scores, and then that of results."""
    bare = [place for place, line in enumerate(lines) if line.spans and not line.result]
    if len(bare) < 3 or bare[-1] - bare[0] >= len(bare) or len(lines) - bare[-1] - 1 - len(bare) not in (0, 1):
        return lines
    pairs = zip(lines[bare[0] : bare[-1] + 1], lines[-len(bare) :], strict=True)
    return [*lines[: bare[0]], *(score._replace(result=result.text) for score, result in pairs)]


def _unpacked(lines: list[_Line]) -> Iterator[_Line]:
    """A line that holds several rows, or a whole table, becomes a line for each."""
    scored = [place for place, line in enumerate(lines) if line.spans]
    following = {place: lines[after].spans for place, after in pairwise(scored)}
    before, was_packed = list[Span](), False
    for place, line in enumerate(lines):
        after = following.get(place)
        if after and follows(line.spans, after):
            marks = []
        else:
            marks = _marks(line) if line.spans or line.is_after_gap or not before or was_packed else []
        last = scores_in(marks[-1]["scores"]) if marks else []
        is_plain = len(marks) > 2 or any(is_range(scores_in(mark["scores"])) for mark in marks)
        if line.spans and before and follows(before, line.spans):
            is_packed = was_packed or bool(after and last and follows(last, after))
        else:
            is_packed = is_plain or bool(after and last and follows(last, after))
        if len(marks) > 1 and is_packed:
            if marks[0].start():
                yield line._replace(text=line.text[: marks[0].start()].strip())
            for mark, end in zip(marks, [*(each.start() for each in marks[1:]), None], strict=True):
                yield _scored(_Line(line.number, line.text[mark.start() : end].rstrip(" ,;|/·•")))
            before, was_packed = last, True
        else:
            yield line
            if line.spans:
                before, was_packed = line.spans, False


def _marks(line: _Line) -> list[re.Match[str]]:
    """The scores along a line that follow one another. Where the first two have a sign between them, all must."""
    text, marks, sign = line.text, list[re.Match[str]](), ""
    for found in islice(SCORED.finditer(text), MOST_SCORES):
        at, spans, before = found.end(), scores_in(found["scores"]), text[max(found.start() - 12, 0) : found.start()]
        if not spans:
            continue
        if not marks:
            if not before or (spans[0].low <= 3 and (before.endswith((": ", ") ", ". ")) or DICE.search(before))):
                marks.append(found)
                sign = next((each for each in ";|/,." if re.search(rf"\{each} [(\[]?\d", text[at:])), "")
        elif (
            found.start() > marks[-1].end()
            and before.rstrip().endswith(sign)
            and follows(scores_in(marks[-1]["scores"]), spans)
        ):
            marks.append(found)
    return marks


def _runs(lines: list[_Line]) -> tuple[list[_Run], list[_Line]]:
    """Also gives the lines after the last of them."""
    runs, loose = list[_Run](), list[_Line]()
    for place, line in enumerate(lines):
        ahead = [each for each in lines[place + 1 : place + LINES_AHEAD] if each.spans]
        if not line.spans or (runs and _is_wrapped(line, runs[-1], ahead)):
            loose.append(line)
            continue
        if runs and not _begins_anew(line, runs[-1], loose):
            runs[-1].rows[-1].extend(loose)
            runs[-1].rows.append([line])
        elif runs and len(runs[-1].rows) == 1:
            # It was a title that begins with a number.
            lone = runs.pop()
            lone.heading.extend([*lone.rows[0], *loose])
            runs.append(_Run(lone.heading, [[line]]))
        else:
            runs.append(_Run(_after_wrapping(runs[-1], loose, 1) if runs else loose, [[line]]))
        loose = []
    return runs, _after_wrapping(runs[-1], loose, 0) if runs else loose


def _is_wrapped(line: _Line, run: _Run, ahead: list[_Line]) -> bool:
    """Whether its number is only a word of the row above."""
    last = run.rows[-1][0]
    is_mid_sentence = line.result[:1].islower() and not run.rows[0][0].result[:1].islower() and not line.is_after_gap
    if last.text.endswith(":") and any(follows(last.spans, each.spans) for each in ahead):
        # The row has a small table of its own.
        return True
    if ahead and follows(line.spans, ahead[0].spans) and not follows(last.spans, ahead[0].spans):
        return False
    is_next_ahead = any(follows(last.spans, each.spans) for each in ahead[:2])
    if follows(last.spans, line.spans):
        return is_mid_sentence and is_next_ahead
    return is_mid_sentence or is_next_ahead


def _begins_anew(line: _Line, run: _Run, between: list[_Line]) -> bool:
    first, last = run.rows[0][0].spans, run.rows[-1][0].spans
    if follows(last, line.spans) or (follows(line.spans, last) and last[0].low <= first[0].low):
        return False
    return line.spans[0].low <= first[0].low or any(map(_is_title, between))


def _after_wrapping(run: _Run, lines: list[_Line], kept: int) -> list[_Line]:
    """Gives the last row those lines that end it, and returns the others. The last `kept` may be a title."""
    is_wrapping = any(row[1:] for row in run.rows)
    for place, line in enumerate(lines):
        row = run.rows[-1]
        is_unfinished = not (row[1:] or row[0].result)
        is_ended = row[-1].text.endswith((".", "!", "?"))
        could_be_title = _is_title(line) or (kept and is_ended) or place >= len(lines) - kept
        goes_on = line.text[0].islower() and not DICE.match(line.text)
        if not (is_unfinished or (not line.is_after_gap and (goes_on or (is_wrapping and not could_be_title)))):
            return lines[place:]
        row.append(line)
    return []


def _is_title(line: _Line) -> bool:
    is_marked = line.text.startswith("#") or line.text.endswith(":")
    return is_marked or (bool(DICE.search(line.text)) and len(line.text.split()) < 6 and not line.text.endswith("."))


def _is_table(run: _Run, lines: int) -> bool:
    """A plain list may have "2 daggers" and "3 ropes" in it."""
    scores = [row[0].spans for row in run.rows]
    in_order = sum(follows(one, other) or follows(other, one) for one, other in pairwise(scores))
    if len(scores) < 2 or any(map(is_range, scores)):
        return len(scores) > 1
    begins_low = min(each[0].low for each in scores) in (0, 1, 11, 111)
    is_most = (len(scores) + len(run.heading[:1])) * 2 > lines
    has_dice = any(DICE.search(line.text) for line in run.heading[-3:])
    return in_order * 2 >= len(scores) - 1 and (has_dice or (begins_low and is_most) or in_order > 2 - begins_low)


def _side_by_side(rows: list[_Line], heading: str) -> list[_Line]:
    """Where each result ends in another row, and those carry on from the last, the table was printed in columns."""
    top = rows[-1].spans[-1].high
    if re.search(rf"(?i)(?<!\w)1?d{top}(?!\w)", heading):
        return rows
    done = list[_Line]()
    for _ in range(limits.COLUMNS.most):
        left, right, before = list[_Line](), list[_Line](), rows[-1].spans
        for row in rows:
            marks = (each for each in SCORED.finditer(row.result) if 0 < each.start() < each.end() < len(row.result))
            mark = next((m for m in marks if (spans := scores_in(m["scores"])) and follows(before, spans)), None)
            if mark is None:
                break
            left.append(row._replace(result=row.result[: mark.start()].rstrip(" ,;|")))
            right.append(_scored(_Line(row.number, row.result[mark.start() :])))
            before = right[-1].spans
        if len(right) < max(2, len(rows) - (2 if len(rows) > 3 else 1)):
            break
        done += left + rows[len(left) :]
        rows = right
    return done + rows


def _block(heading: list[_Line], title: str, rows: list[SheetRow]) -> Block:
    """Its title is the first line of the last paragraph before it that is no sentence."""
    texts, nearest = [line.text for line in heading[-LINES_AHEAD:]], list[str]()
    for line in reversed(heading[-LINES_AHEAD:]):
        if not line.text.endswith(".") or len(line.text.split()) < 5:
            nearest.append(line.text)
        if line.is_after_gap and any(tidy(DICE.sub("", each)).lower() not in ("", "result") for each in nearest):
            break
    named = [each for each in nearest if re.search(r"\w", DICE.sub("", each)) and not each.lower().startswith("roll ")]
    return Block(title or (named[-1].strip("#: ") if named else ""), rows, True, "\n".join(reversed(texts)))


def _unwrapped(lines: list[str]) -> str:
    return re.sub(r"(?<=[^\W\d]-)\n", "", "\n".join(lines)).replace("\n", " ").strip()


def _unbulleted(text: str) -> str:
    return text[2:] if BULLET.match(text) else text
