"""A roster as it is written down, in a spreadsheet or a list: a line for each group of like models."""

import re
from collections.abc import Sequence

from msgspec import Struct

from gm_assistant.exchange import limits
from gm_assistant.exchange.readers.unpacking import tidy
from gm_assistant.forces.roster import Item, Model, Roster
from gm_assistant.plugin.game import Game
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
    roster_notes: str = ""
    unit: str = ""
    unit_notes: str = ""
    aboard: str = ""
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
    stats: tuple[tuple[str, str], ...] = ()
    """From the columns of characteristics."""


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


def written_line(model: Model, unit: str = "") -> WrittenLine:
    gear = ", ".join(map(written_item, model.gear)) or (NO_GEAR if model.profile.gear else "")
    words = written_name(model.profile.name), gear, written_name(model.name)
    return WrittenLine(
        0, written_name(unit), str(model.count), *words, model.leader, model.post, written_changes(model.edits)
    )


def model_text(model: Model) -> str:
    line = written_line(model)
    name = f" “{line.name}”" if line.name else ""
    about = ", ".join(filter(None, ("leader" if line.leader else "", line.post.lower(), line.changes)))
    items = (written_item(item) + (" each" if min(item.count, model.count) > 1 else "") for item in model.gear)
    gear = ", ".join(items) or line.gear
    return tidy(f"- {line.count} x {line.profile}{name}{about and f' [{about}]'}{gear and f': {gear}'}")


def roster_lines(roster: Roster, game: Game, prices: Sequence[str]) -> list[str]:
    """Plain enough to read anywhere, and Markdown where that is understood. `prices` are those of its units."""
    lines = [f"# {written_name(roster.name)}", "", f"Game: {game.name}"]
    if roster.limit:
        lines.append(f"Limit: {roster.limit} points")
    lines += _note_lines(roster.notes)
    for unit, price in zip(roster.units, prices, strict=True):
        lines += ["", f"## {written_name(unit.name)} ({price} pts)", *map(model_text, unit.models)]
        lines += _note_lines(unit.notes)
    return lines


def _note_lines(notes: str) -> list[str]:
    return [f"Note: {tidy(line[: limits.LINE.most // 2])}" for line in notes.split("\n") if tidy(line)]
