"""A roster as it is written down, in a spreadsheet or a list: a line for each group of like models."""

import re

from msgspec import Struct

from gm_assistant.exchange.readers.unpacking import tidy
from gm_assistant.forces.roster import Item
from gm_assistant.rules.entry import Entry, Figure, Record

NO_GEAR = "none"
LONGEST_WRITTEN = 200
ITEM = re.compile(r"(?:\([^()\n]*\)|(?<=\d),(?=\d{3})|[^,;\n])+")


class Details(Record, frozen=True):
    """What the words of a line cannot say. Each part holds only while the line still reads as it was written."""

    roster: str = ""
    waived: tuple[str, ...] = ()
    era: str = ""
    faction: str = ""
    unit: str = ""
    twin: int = 0
    """Tells apart units of one name."""
    name: str = ""
    profile: Entry | None = None
    gear: tuple[Item, ...] = ()
    edits: dict[str, Figure] = {}


class WrittenLine(Struct, frozen=True):
    """With no profile and no count, it stands for a unit that has no models."""

    number: int
    unit: str
    count: str = ""
    profile: str = ""
    gear: str = ""
    name: str = ""
    leader: bool = False
    post: str = ""
    changes: str = ""
    details: Details = Details()
    fault: str = ""


class WrittenRoster(Struct, frozen=True):
    """A roster as a file words it, before its names are looked up."""

    name: str
    lines: list[WrittenLine]
    game: str = ""
    limit: str = ""
    total: str = ""
    notes: tuple[str, ...] = ()


def items_in(gear: str) -> list[str]:
    """A comma between brackets, or within a number, parts nothing."""
    return [text for text in map(tidy, ITEM.findall(gear)) if re.search(r"[^\W_]", text)]


def written_name(name: str) -> str:
    return tidy(tidy(name)[:LONGEST_WRITTEN]) or ("Unnamed" if name else "")


def written_item(item: Item) -> str:
    """It always reads back as one item."""
    text = written_name(str(item))
    ways = (text, tidy(re.sub("[,;]", " ", text)), tidy(re.sub("[(),;]", " ", text)))
    return next((way for way in ways if items_in(f"{way}, a)") == [way, "a)"]), "Unnamed")


def written_changes(edits: dict[str, Figure]) -> str:
    return tidy(", ".join(f"{key}={value}" for key, value in edits.items()))
