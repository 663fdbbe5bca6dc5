"""The one way in: tells what a file is from its content, and reads it. It touches no library, so any thread will do."""

import re
from collections.abc import Sequence
from functools import cached_property
from pathlib import PurePath
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.errors import UserError
from gm_assistant.exchange import limits
from gm_assistant.exchange.contents import CODE_PAGES, FileContents, Format, UnclearFormatError
from gm_assistant.exchange.readers import table_signs
from gm_assistant.exchange.readers.adapting import adapted
from gm_assistant.exchange.readers.battlescribe import battlescribe_parcel
from gm_assistant.exchange.readers.battlescribe_xml import is_new_recruit, read_army, read_new_recruit
from gm_assistant.exchange.readers.builder_text import is_builder_text, read_builder_text
from gm_assistant.exchange.readers.foundry import is_foundry, read_foundry
from gm_assistant.exchange.readers.headers import Header
from gm_assistant.exchange.readers.house_sheet import best_layout, read_house_sheet
from gm_assistant.exchange.readers.lists.reader import read_typed_list
from gm_assistant.exchange.readers.lists.roster_builder import Fixes
from gm_assistant.exchange.readers.lists.sentences import signs_of_a_list
from gm_assistant.exchange.readers.random_tables import read_tables
from gm_assistant.exchange.readers.roster_sheet import ESSENTIAL, read_roster_sheet, roster_header
from gm_assistant.exchange.readers.table_blocks import blocks_in
from gm_assistant.exchange.readers.table_scores import DICE
from gm_assistant.exchange.readers.unpacking import ZIP, decoded, tidy, unzipped
from gm_assistant.exchange.share import plain_json, read_share_file
from gm_assistant.exchange.spreadsheet import Sheet, readings, worksheets
from gm_assistant.exchange.validation.documents import vet
from gm_assistant.plugin.game import Game
from gm_assistant.plugin.open_game import OpenGame
from gm_assistant.rules import names
from gm_assistant.rules.kinds import Use

SHEET_ENDINGS = (".csv", ".tsv", ".xlsx")
JSON = re.compile(r'\s*(?:\[\s*)?\{\s*["}]')
ACCENTED = re.compile(r"\w{0,20}[^\x00-\x7f]\w{0,20}")
NO_SIGNS = "Nothing shows what this is: it lists no models that we know, and has no dice or scores."
NO_HEADER = (
    "It has no header that we know. A roster's reads Unit, Count, Profile, Gear; a table's, Roll, Result; "
    "and that of weapons or profiles, Name and their figures."
)


class SourceFile:
    """A file's name and content. It is unpacked once, however often it is read."""

    def __init__(self, name: str, content: bytes, encoding: str = "") -> None:
        """With no encoding, it is guessed when the text is first needed."""
        limits.FILE.check(len(content))
        self.name, self._content, self.encoding = name, content, encoding
        self.is_named = bool(encoding)
        """Whether its encoding was given."""
        self.suffix = PurePath(name).suffix.lower()
        self.title = tidy(PurePath(name).stem.encode(errors="replace").decode()) or "Imported"

    @cached_property
    def _parts(self) -> dict[str, bytes]:
        return unzipped(self._content) if self._content.startswith(ZIP) else {"": self._content}

    @property
    def is_workbook(self) -> bool:
        return "[Content_Types].xml" in self._parts

    @property
    def is_sheet(self) -> bool:
        return self.is_workbook or self.suffix in SHEET_ENDINGS

    @cached_property
    def lines(self) -> list[str]:
        """The beginning of each that has words. A workbook's cells are parted by bars."""
        rows = ("|".join(row.cells) for sheet in self.sheets for row in sheet.rows)
        lines = rows if self.is_workbook else self.text.replace("\t", "|").split("\n")
        return [tidy(line[:500]) for line in lines if any(map(str.isalnum, line))]

    @cached_property
    def text(self) -> str:
        """Empty for a workbook."""
        if self.is_workbook:
            return ""
        files = [content for name, content in self._parts.items() if not name.startswith("__MACOSX")]
        if len(files) != 1:
            raise UserError("This zip is neither an xlsx workbook nor one roster. Unzip it, or save it as xlsx or CSV.")
        text, self.encoding = decoded(files[0], self.encoding)
        if not text.strip():
            raise UserError("It is empty.")
        return text

    @cached_property
    def json(self) -> object:
        """None unless it looks like JSON."""
        return plain_json(self.text) if JSON.match(self.text) or self.suffix == ".json" else None

    @cached_property
    def sheets(self) -> list[Sheet]:
        if self.is_workbook:
            return worksheets(self._parts) or [Sheet("", [])]
        limits.ROWS.check(self.text.count("\n"))
        return readings(self.text)


class Wishes(NamedTuple):
    """What the GM has said of a file. The rest is worked out."""

    system: str = ""
    format: Format | None = None
    fixes: Fixes = {}
    must_be_roster: bool = False


def read(source: SourceFile, games: Sequence[Game], wishes: Wishes) -> FileContents:
    """Where nothing tells one game from another, the first is taken."""
    chosen = [game for game in games if game.id == wishes.system] or games
    match form := wishes.format or _format_of(source, games, wishes):
        case Format.SHARE:
            contents = read_share_file(source.text)
            if contents.system not in [game.id for game in games]:
                raise names.unknown("game", contents.system[:60], (game.id for game in games))
            if wishes.system not in ("", contents.system):
                raise UserError(f"It is for the game {contents.system}, not {wishes.system}.")
        case Format.BATTLESCRIBE | Format.BUILDER_TEXT:
            host = next((game for game in games if isinstance(game, OpenGame)), games[0])
            if form is Format.BUILDER_TEXT:
                contents = read_builder_text(source.text, source.title, host.id)
            else:
                army = read_new_recruit(source.json) if isinstance(source.json, dict) else read_army(source.text)
                contents = battlescribe_parcel(army, source.title, host.id)
            if not isinstance(game := chosen[0] if wishes.system else host, OpenGame):
                contents = adapted(contents, game)
        case Format.ROSTER_SHEET:
            contents = read_roster_sheet(source.sheets, source.title, chosen, wishes.fixes)
        case Format.TYPED_LIST:
            contents = read_typed_list(source.text, source.title, chosen, wishes.fixes)
        case Format.HOUSE_SHEET:
            contents = read_house_sheet(source.sheets, chosen)
        case Format.TABLES if is_foundry(source.json):
            contents = read_foundry(source.json, source.title, chosen[0])
        case Format.TABLES:
            blocks = blocks_in(source.text, source.suffix, source.sheets, source.is_sheet)
            contents = read_tables(blocks, source.title, chosen[0])
    vet(contents, next(game for game in games if game.id == contents.system))
    if source.encoding in CODE_PAGES and not source.is_named and (word := ACCENTED.search(source.text)):
        guess = (
            f"The text was read as {CODE_PAGES[source.encoding]} ({source.encoding}), which gives “{word[0]}”. "
            "If that is wrong, name its encoding."
        )
        return replace(contents, notes=(*contents.notes, guess))
    return contents


def _format_of(source: SourceFile, games: Sequence[Game], wishes: Wishes) -> Format:
    start, must_be_roster = source.text.lstrip()[:99], wishes.must_be_roster
    if start.startswith("<") and (start.startswith(("<?", "<!", "<roster")) or source.suffix in (".ros", ".rosz")):
        return Format.BATTLESCRIBE
    if is_foundry(source.json):
        return Format.TABLES
    if source.json is not None:
        return Format.BATTLESCRIBE if is_new_recruit(source.json) else Format.SHARE
    if source.suffix in (".ros", ".rosz"):
        return Format.BATTLESCRIBE
    if source.text.startswith("#") and "\nGame: " in source.text[:1000]:
        return Format.TYPED_LIST
    is_ours = any(game.id == wishes.system and not isinstance(game, OpenGame) for game in games)
    if not source.is_sheet and is_builder_text(source.text, lambda name: is_ours or _is_profile(name, games)):
        return Format.BUILDER_TEXT
    header = roster_header(source.sheets)
    columns = header.columns.keys() & set(ESSENTIAL) if header else set()
    if header and _counts_known_models(header, games):
        return Format.ROSTER_SHEET
    if len(columns) < 3 and not must_be_roster:
        columns = set() if header and DICE.fullmatch(header.row.cells[0].strip("* ")) else columns
        if (layout := best_layout(source.sheets, games)) and layout.fit > 1:
            # A list may have a table of characteristics beneath its models.
            above = "\n".join(source.text.split("\n")[: layout.header.row.number - 1])
            return Format.TYPED_LIST if signs_of_a_list(above, games)[0] else Format.HOUSE_SHEET
    elif header and "Unit" not in columns and not must_be_roster:
        # A sheet of profiles may give their number and gear too. Its new names tell it from a roster.
        layout, first = best_layout(source.sheets, games), next(header.body(), header.row)
        if layout and layout.fit > 3 and not _is_profile(header.cell(first, "Profile"), games):
            return Format.HOUSE_SHEET
    if len(columns) > 1:
        return Format.ROSTER_SHEET
    return _list_or_table(source, games, must_be_roster)


def _counts_known_models(header: Header, games: Sequence[Game]) -> bool:
    """A sheet of profiles has no count, though it may say how many models make a squad."""
    places, first = (
        header.columns.get("Count"),
        next(iter(header.sheet.rows[header.sheet.rows.index(header.row) + 1 :]), None),
    )
    if not (places and first) or names.key(header.row.at(places[0])) == "models":
        return False
    return any(_is_profile(header.cell(first, column), games) for column in ("Profile", "Unit"))


def _list_or_table(source: SourceFile, games: Sequence[Game], must_be_roster: bool) -> Format:
    """Neither is a fallback for the other."""
    if must_be_roster and not source.is_sheet:
        return Format.TYPED_LIST
    sure, others = signs_of_a_list(source.text, games)
    if source.is_sheet and all(re.search(r"(^|[,;|])\d+[,;|]", line) for line in source.lines):
        # These are the rows of a sheet that has lost its header.
        sure = 0
    roster = Format.ROSTER_SHEET if source.is_sheet and not sure else Format.TYPED_LIST
    if must_be_roster:
        return roster
    has_dice, has_scores = table_signs.has_dice_heading(source.lines), table_signs.has_scores(source.lines)
    if not (has_dice or has_scores):
        if sure:
            return roster
        raise UnclearFormatError(NO_HEADER if source.is_sheet else NO_SIGNS, (roster, Format.TABLES))
    if sure and sure * 2 >= others and not (has_dice and has_scores):
        raise UnclearFormatError("This could be an army list or a random table.", (roster, Format.TABLES))
    return Format.TABLES


def _is_profile(name: str, games: Sequence[Game]) -> bool:
    return len(name) < 200 and any(game.rules.named(name, game.rules.kinds_for(Use.PROFILE)) for game in games)
