"""Finds what could be random tables in Markdown or a spreadsheet."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from gm_assistant.errors import UserError
from gm_assistant.exchange import limits
from gm_assistant.exchange.readers.table_lines import Block, list_blocks, scored_blocks
from gm_assistant.exchange.readers.table_scores import scores_in
from gm_assistant.exchange.readers.unpacking import tidy
from gm_assistant.exchange.spreadsheet import Sheet, SheetRow

if TYPE_CHECKING:
    from markdown_it.token import Token

PIPE_RULE = re.compile(r"^[ \t]{0,8}\|?[ \t:]{0,99}-{1,999}[ \t:]{0,99}\|[-| \t:]{0,999}$", re.MULTILINE)
FRONT_MATTER = re.compile(r"\A---\n.*?\n---\n", re.DOTALL)
LISTED_SCORES = re.compile(r"^\d{1,3}(?:, ?\d{1,3}){1,9}(?:,? or \d{1,3})?[.:)]? \S", re.MULTILINE)
ROWS_TO_TELL = 500
LONGEST_TITLE = 80


def blocks_in(text: str, suffix: str, sheets: Sequence[Sheet], is_sheet: bool) -> Iterator[Block]:
    if suffix in (".md", ".markdown") or PIPE_RULE.search(text):
        return (block._replace(is_on_page=True) for block in _markdown_blocks(text))
    if not text:
        return _sheet_blocks(sheets)
    best = max(sheets, key=_scored_rows)
    is_across = any(len(row.cells) > 3 and all(map(scores_in, row.cells[1:])) for row in best.rows[:2])
    has_columns = is_sheet or is_across or _scored_rows(best) * 2 >= len(best.rows[:ROWS_TO_TELL]) > 0
    if _lists_scores(text, best) or not has_columns:
        return list_blocks(text.split("\n"))
    if not _scored_rows(best) and len({len(row.cells) for row in best.rows}) > 1:
        # It has one column, and its commas are only commas.
        best = Sheet("", [SheetRow(n, [line.strip('"')]) for n, line in enumerate(text.split("\n"), 1) if tidy(line)])
    return _sheet_blocks([best])


def _scored_rows(sheet: Sheet) -> int:
    rows = (row.cells[: limits.COLUMNS.most] for row in sheet.rows[:ROWS_TO_TELL] if len(row.cells) > 1)
    return sum(any(scores_in(cell.strip()) for cell in cells) for cells in rows)


def _lists_scores(text: str, sheet: Sheet) -> bool:
    """As "1,2 Rope" does. In "1,2 ropes" over "2,3 lamps", the comma parts two columns."""
    firsts = [row.cells[0] for row in sheet.rows if row.cells[1:] and row.cells[0].isdecimal()]
    seconds = {found.split(",")[1].split()[0].strip(".:)") for found in LISTED_SCORES.findall(text)}
    return len(LISTED_SCORES.findall(text)) == len(firsts) > 0 and seconds.isdisjoint(firsts)


def _sheet_blocks(sheets: Sequence[Sheet]) -> Iterator[Block]:
    for sheet in sheets:
        if sheet.fault:
            raise UserError(sheet.fault)
        rows = [SheetRow(row.number, list(map(tidy, row.cells))) for row in sheet.rows]
        if rows and rows[0].cells[0].casefold() == "sep=":
            del rows[0]
        if rows:
            yield Block("" if re.fullmatch(r"Sheet ?\d*", sheet.name) else sheet.name, rows)


def _markdown_blocks(text: str) -> Iterator[Block]:
    from markdown_it import MarkdownIt

    limits.MARKDOWN.check(len(text))
    text = FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), text)
    title, rows, prose, number, opener, lists, before = "", list[SheetRow](), list[SheetRow](), 0, "", 0, ""
    for token in MarkdownIt("commonmark", {"html": False}).enable("table").parse(text):
        number = token.map[0] + 1 if token.map else number
        if token.type.endswith(("_list_open", "_list_close")):
            lists += token.nesting
        if token.type == "tr_open" or (token.type == "list_item_open" and lists == 1):
            rows.append(SheetRow(number, [token.info] if token.info else []))
            opener = token.type
        elif token.type == "inline" and opener:
            rows[-1].cells.append(_plain(token))
        elif token.type == "inline" and (before == "heading_open" or _is_bold_title(token)):
            yield from scored_blocks(prose, title)
            title, prose = tidy(_plain(token)), []
        elif token.type in ("inline", "fence", "code_block"):
            lines = (_plain(token) if token.children else token.content).split("\n")
            prose += (SheetRow(place, [line]) for place, line in enumerate(lines, number))
        elif token.type == "table_close" or (token.type.endswith("_list_close") and not lists):
            filled, lead = [row for row in rows if any(row.cells)], prose[-1].cells[0] if prose else ""
            if opener == "tr_open":
                yield from scored_blocks(prose, title)
                yield Block(title, filled, lead=lead, has_header=any(rows[0].cells))
            else:
                yield from _listed(filled, prose, title, lead)
            rows, prose, opener = [], [], ""
        before = token.type
    yield from scored_blocks(prose, title)


def _listed(items: list[SheetRow], prose: list[SheetRow], title: str, lead: str) -> Iterator[Block]:
    yield from scored_blocks(prose, title)
    numbers = [item.cells[0] for item in items if item.cells[1:] and item.cells[0].isdecimal()]
    if len(numbers) == len(items) and len(set(numbers)) == 1 < len(items):
        # Markdown lets every item be numbered 1.
        items = [SheetRow(item.number, [str(place), *item.cells[1:]]) for place, item in enumerate(items, 1)]
    # A row such as "2-3 Rope" is no item to Markdown, which takes it for more of the item above.
    texts = (f"{item.cells[0]} {' — '.join(item.cells[1:])}".strip() for item in items)
    lines = [
        SheetRow(item.number, [line]) for item, text in zip(items, texts, strict=True) for line in text.split("\n")
    ]
    scored = [each._replace(lead=lead) for each in scored_blocks(lines, title)]
    if sum(len(each.rows) for each in scored) >= len(items):
        yield from scored
    else:
        yield Block(title, [SheetRow(item.number, [" — ".join(item.cells)]) for item in items], True, lead)


def _is_bold_title(token: "Token") -> bool:
    text = token.content
    return len(text) < LONGEST_TITLE and bool(re.fullmatch(r"\*\*[^*\n]+\*\*:?", text)) and not scores_in(_plain(token))


def _plain(token: "Token") -> str:
    text = "".join("\n" if each.type.endswith("break") else each.content for each in token.children or ())
    return "\n".join(map(tidy, re.sub(r"<br ?/?>", " ", text).split("\n")))
