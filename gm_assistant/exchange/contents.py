"""What a file holds, read but not yet stored."""

from collections.abc import Sequence
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from msgspec import Struct

from gm_assistant.errors import UserError
from gm_assistant.forces.roster import Roster
from gm_assistant.rules.house import HouseRules
from gm_assistant.scenarios.campaign import Campaign
from gm_assistant.scenarios.scenario import Scenario
from gm_assistant.wording import listed, some

Shared: TypeAlias = Roster | Scenario | Campaign
MOST_FAULTS = 20
CODE_PAGES = {
    "cp1252": "Windows Western",
    "cp1250": "Windows Central European",
    "cp1251": "Windows Cyrillic",
    "cp1253": "Windows Greek",
    "mac-roman": "Mac Roman",
    "cp932": "Japanese",
    "gb18030": "Chinese",
    "cp949": "Korean",
}
"""The encodings, besides Unicode, that are guessed among and offered to the GM."""


class Format(StrEnum):
    """The kinds of file that can be imported."""

    ROSTER_SHEET = "roster spreadsheet"
    TYPED_LIST = "typed army list"
    BATTLESCRIBE = "BattleScribe roster"
    BUILDER_TEXT = "army builder's text"
    TABLES = "random tables"
    HOUSE_SHEET = "weapons or profiles"
    SHARE = "share file"


class UnclearFormatError(UserError):
    """The file could be of several kinds, so the GM must say which."""

    def __init__(self, message: str, choices: Sequence[Format]) -> None:
        super().__init__(message)
        self.choices = choices


class Unknown(NamedTuple):
    """A name that the game does not have."""

    what: str
    """"profile" or "gear"."""
    name: str
    rows: list[int]
    nearest: list[str]

    @property
    def where(self) -> str:
        return f"{'Rows' if len(self.rows) > 1 else 'Row'} {some(self.rows)}"

    def __str__(self) -> str:
        hint = f" Did you mean {listed((f'“{each}”' for each in self.nearest), 'or')}?" if self.nearest else ""
        return f"{self.where}: There is no {self.what} called “{self.name}”.{hint}"


class FileContents(Struct, frozen=True):
    """What a file holds, read but not yet stored."""

    system: str
    documents: dict[str, Shared] = {}
    """By the ids that they know each other by. What was exported comes first, and then what it needs."""
    house: HouseRules | None = None
    format: Format = Format.SHARE
    notes: tuple[str, ...] = ()
    """Whatever was guessed, changed or left out."""
    stated: Fraction | None = None
    """The total that the file claims for its roster."""
    unknown: tuple[Unknown, ...] = ()
    faults: tuple[str, ...] = ()
    sources: dict[str, str] = {}
    """The lines of a typed list that each unit and model was made of, by its id."""
    unread: tuple[str, ...] = ()
    """Those of which nothing could be made."""
    photos: dict[str, bytes] = {}
    """The JPEGs beneath its scenarios' maps, by id."""

    @property
    def rosters(self) -> list[Roster]:
        return [each for each in self.documents.values() if isinstance(each, Roster)]

    @property
    def photo_ids(self) -> set[str]:
        """Those that its scenarios call for."""
        scenarios = (each for each in self.documents.values() if isinstance(each, Scenario))
        return {each.battlefield.photo.id for each in scenarios if each.battlefield.photo}

    def check(self) -> None:
        """Nothing is stored or priced while any part of it is unread."""
        if troubles := [*self.faults, *map(str, self.unknown)]:
            more = "\nThere are more." if len(troubles) > MOST_FAULTS else ""
            raise UserError("\n".join(troubles[:MOST_FAULTS]) + more)
