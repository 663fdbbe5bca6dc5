"""Reads a file or pasted text, and draws up its preview. None of this touches Qt or the library."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from gm_assistant.app.previews import PreviewRow, Section, mismatch, sections
from gm_assistant.errors import UserError
from gm_assistant.exchange.contents import FileContents, Format, UnclearFormatError
from gm_assistant.exchange.files import read_file
from gm_assistant.exchange.readers.recognition import SourceFile, Wishes, read
from gm_assistant.plugin.game import Game
from gm_assistant.wording import counted
from ui.panels.importing.sources import ImportSource
from ui.widgets import page

MOST_LINES, LONGEST_TO_EDIT, LONGEST_ABOUT = 300, 100_000, 400


class ImportPreview(NamedTuple):
    """What was read from a file, and the page that shows it."""

    source: SourceFile | None
    contents: FileContents | None
    warnings: list[str]
    html: str = ""
    text: str = ""
    """The file's, where it could be mended by hand."""
    choices: Sequence[Format] = ()
    """What it could be, where the GM must say."""


def reading_of(chosen: ImportSource, source: SourceFile | None, games: Sequence[Game], wishes: Wishes) -> ImportPreview:
    try:
        source = source or _opened(chosen)
        contents = read(source, games, wishes)
    except UnclearFormatError as error:
        text = _editable(source)
        shown = "".join(f"<div>{page.text(line[:LONGEST_ABOUT])}</div>" for line in text.split("\n")[:MOST_LINES])
        return ImportPreview(source, None, [str(error)], shown, text, error.choices)
    except UserError as error:
        return ImportPreview(source, None, [str(error)], text=_editable(source))
    game = next(game for game in games if game.id == contents.system)
    notes = "".join(f"<p>{page.muted(note)}</p>" for note in contents.notes[:MOST_LINES])
    warnings = list(filter(None, [*contents.faults, mismatch(contents, game)]))
    return ImportPreview(source, contents, warnings, notes + _html(sections(contents, game)), _editable(source))


def _opened(chosen: ImportSource) -> SourceFile:
    if isinstance(chosen.content, Path):
        return SourceFile(chosen.name, read_file(chosen.content), chosen.encoding)
    return SourceFile(chosen.name, chosen.content.encode(errors="replace"), "utf-8")


def _editable(source: SourceFile | None) -> str:
    with suppress(UserError):
        if source and len(source.text) <= LONGEST_TO_EDIT and not source.text.lstrip().startswith(("<", "{")):
            return source.text
    return ""


def _html(parts: Iterable[Section]) -> str:
    html, room = "", MOST_LINES
    for part in parts:
        shown, rest = part.lines[:room], len(part.lines[room:])
        room -= len(shown)
        html += f"<h4>{page.text(part.title)}</h4>{page.muted(part.about)}"
        if any(line.source for line in shown):
            header = (
                '<tr><th align="left">As written</th><th align="left">Read as</th><th align="right">Points</th></tr>'
            )
            html += f'<table width="100%">{header}{"".join(_rows_with_sources(shown))}</table>'
        elif shown:
            html += f'<table width="100%">{"".join(map(_row, shown))}</table>'
        if rest:
            html += f"<p>{page.muted(counted(rest, 'more line') + ', not shown here')}</p>"
    return html


def _cells(line: PreviewRow) -> list[str]:
    texts = map(page.text, (line.what, _shortened(line.about), line.points))
    return [f"<b>{text}</b>" if line.is_heading and text else text for text in texts]


def _shortened(text: str) -> str:
    return f"{text[:LONGEST_ABOUT]}…" if len(text) > LONGEST_ABOUT else text


def _row(line: PreviewRow) -> str:
    what, about, points = _cells(line)
    priced = f'<td width="13%" align="right">{points}</td>' if points else ""
    return f'<tr><td width="{30 if points else 18}%">{what}</td><td>{about}</td>{priced}</tr>'


def _rows_with_sources(lines: list[PreviewRow]) -> Iterator[str]:
    """A source stands beside all the rows that were made of it."""
    starts = [place for place, line in enumerate(lines) if line.source or line.is_heading or not place]
    for start, end in pairwise([*starts, len(lines)]):
        written = "<br>".join(map(page.muted, _shortened(lines[start].source).split("\n")))
        source = f'<td width="44%" rowspan="{end - start}">{written}</td>'
        for line in lines[start:end]:
            what, about, points = _cells(line)
            models = f"{what}{' · ' if line.is_heading else ': '}{about}" if about else what
            yield f'<tr>{source}<td>{models}</td><td width="10%" align="right">{points}</td></tr>'
            source = ""
