"""Finds what could be random tables in Markdown, a spreadsheet or a plain list."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from gm_assistant.errors import UserError
from gm_assistant.exchange import limits
from gm_assistant.exchange.readers.unpacking import tidy
from gm_assistant.exchange.spreadsheet import Sheet, SheetRow

if TYPE_CHECKING:
    from markdown_it.token import Token

SCORES = re.compile(r"'?(\d{1,6})(?:[.,]0+)?(?: ?(?:[-–—−]|to|\.\.) ?(\d{1,6})|(\+))?[.:)]?")
NUMBERED = re.compile(r"(\d{1,6}(?: ?(?:[-–—−]|to) ?\d{1,6}|\+)?)(?:[.:)] ?|(?: [-–—:=])? )(\S.*)")
BULLET = re.compile(r"[-*+•] ")
DICE = re.compile(r"(?<![\w{])\d{0,2}d(?:\d{1,4}|%)(?: ?[-+] ?\d{1,3})?(?!\w)", re.IGNORECASE)
PIPE_RULE = re.compile(r"^[ \t]{0,8}\|?[ \t:]{0,99}-{1,999}[ \t:]{0,99}\|[-| \t:]{0,999}$", re.MULTILINE)
FRONT_MATTER = re.compile(r"\A---\n.*?\n---\n", re.DOTALL)


class Block(NamedTuple):
    """Rows of text that may hold a random table."""

    title: str
    rows: list[SheetRow]
    """Any header is among them."""
    is_list: bool = False
    """Whether every row is a result, even with no scores."""


def is_markdown(text: str, suffix: str) -> bool:
    return suffix in (".md", ".markdown") or bool(PIPE_RULE.search(text))


def markdown_blocks(text: str) -> Iterator[Block]:
    from markdown_it import MarkdownIt

    limits.MARKDOWN.check(len(text))
    text = FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), text)
    title, rows, number, opener, lists, before = "", list[SheetRow](), 0, "", 0, ""
    for token in MarkdownIt("commonmark", {"html": False}).enable("table").parse(text):
        number = token.map[0] + 1 if token.map else number
        if token.type.endswith(("_list_open", "_list_close")):
            lists += token.nesting
        if token.type == "tr_open" or (token.type == "list_item_open" and lists == 1):
            rows.append(SheetRow(number, [token.info] if token.info else []))
            opener = token.type
        elif token.type == "inline" and before == "heading_open":
            title = _plain(token)
        elif token.type == "inline" and opener:
            rows[-1].cells.append(_plain(token))
        elif token.type == "inline" and len(lines := _plain(token).split("\n")) > 1:
            yield from (each for each in list_blocks(lines, title, number) if len(each.rows[-1].cells) > 1)
        elif token.type == "table_close" or (token.type.endswith("_list_close") and not lists):
            is_list, filled = opener != "tr_open", [row for row in rows if any(row.cells)]
            yield Block(title, _as_list(filled) if is_list else filled, is_list)
            rows, opener = [], ""
        before = token.type


def sheet_blocks(sheets: Sequence[Sheet]) -> Iterator[Block]:
    """Of several ways to split a text, the one that gives the most rows a score and a result."""

    def scored(sheet: Sheet) -> int:
        return sum(
            len(row.cells) > 1 and any(SCORES.fullmatch(cell.strip()) for cell in row.cells) for row in sheet.rows
        )

    for sheet in sheets if any(each.name for each in sheets) else [max(sheets, key=scored)]:
        if sheet.fault:
            raise UserError(sheet.fault)
        rows = [SheetRow(row.number, list(map(tidy, row.cells))) for row in sheet.rows]
        if rows and rows[0].cells[0].casefold() != "sep=":
            yield Block("" if re.fullmatch(r"Sheet ?\d*", sheet.name) else sheet.name, rows)
        elif rows[1:]:
            yield Block("", rows[1:])


def list_blocks(lines: Sequence[str], title: str = "", first: int = 1) -> Iterator[Block]:
    """Where lines are numbered, those that are not are titles. Otherwise only one that looks like a title is."""
    rows = [
        SheetRow(number, [text]) for number, line in enumerate(lines, first) if re.search(r"\w", text := tidy(line))
    ]
    numbered = sum(bool(NUMBERED.fullmatch(_unbulleted(row))) for row in rows) * 2 > len(rows)
    bulleted = sum(bool(BULLET.match(row.cells[0])) for row in rows) * 2 > len(rows)

    def is_result(row: SheetRow) -> bool:
        text = row.cells[0]
        if numbered or bulleted:
            return bool(NUMBERED.fullmatch(_unbulleted(row)) if numbered else BULLET.match(text))
        return not (text.startswith("#") or text.endswith(":") or (row is rows[0] and DICE.match(text)))

    heading: list[SheetRow] = []
    for are_results, group in groupby(rows, is_result):
        run = list(group)
        if are_results:
            yield Block(heading[0].cells[0].strip("#: ") if heading else title, _as_list(run), is_list=True)
        heading = run


def _as_list(rows: list[SheetRow]) -> list[SheetRow]:
    found = [NUMBERED.fullmatch(_unbulleted(row)) if len(row.cells) == 1 else None for row in rows]
    scores = [each[1] for each in found if each]
    if len(scores) == len(rows):
        return [SheetRow(row.number, list(each.groups())) for row, each in zip(rows, found, strict=True) if each]
    if len({row.cells[0] for row in rows}) == 1 and all(len(row.cells) > 1 for row in rows):
        # Markdown lets every item be numbered 1.
        return [SheetRow(row.number, row.cells[1:]) for row in rows]
    return [SheetRow(row.number, [_unbulleted(row), *row.cells[1:]]) for row in rows]


def _unbulleted(row: SheetRow) -> str:
    return row.cells[0][2:] if BULLET.match(row.cells[0]) else row.cells[0]


def _plain(token: "Token") -> str:
    text = "".join("\n" if each.type.endswith("break") else each.content for each in token.children or ())
    return "\n".join(map(tidy, re.sub(r"<br ?/?>", " ", text).split("\n")))
