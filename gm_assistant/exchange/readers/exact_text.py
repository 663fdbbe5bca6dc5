"""What the words of a roster's text cannot say travels beneath them, packed into characters that forums leave alone."""

import base64
import re
import zlib
from collections.abc import Callable
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from gm_assistant.errors import UserError
from gm_assistant.exchange import limits
from gm_assistant.exchange.readers.roster_lines import roster_lines
from gm_assistant.exchange.readers.unpacking import tidy
from gm_assistant.exchange.share import VERSION, plain_json, up_to_date
from gm_assistant.forces.roster import Model, Roster
from gm_assistant.plugin.game import Game
from gm_assistant.rules.entry import Entry
from gm_assistant.upgrade.format_1 import MODEL

OPENING, ENDING, WIDTH = "Exact details, for GM Assistant:", "(end of details)", 76
PRICED = re.compile(r"^Total: .*|(?<=\S) \([^()]* pts\)$")


class Packed(NamedTuple):
    """A whole roster, in which each of the book's entries is only named."""

    text: str

    def roster(self, game: Game) -> Roster:
        try:
            unpacker = zlib.decompressobj()
            content = unpacker.decompress(base64.b64decode(self.text), limits.FILE.most)
            if not unpacker.eof:
                raise UserError("They are cut short, or too large.")
            roster = msgspec.convert(up_to_date(plain_json(content.decode()), MODEL, game.id), Roster)
        except (ValueError, zlib.error, msgspec.ValidationError, UserError) as error:
            raise UserError(f"Its exact details are damaged, so delete them. {error}") from error
        if roster.system != game.id:
            raise UserError(f"Its exact details are for the game {roster.system[:60]}. Choose that, or delete them.")
        return _with_entries(roster, lambda each: (each == _named(each) and game.rules.book.get(each.ref)) or each)


def details_text(roster: Roster, game: Game) -> str:
    short = _with_entries(roster, lambda each: _named(each) if game.rules.book.get(each.ref) == each else each)
    content = msgspec.json.encode({"version": VERSION} | msgspec.to_builtins(short))
    packed = base64.b64encode(zlib.compress(content, 9)).decode()
    return "\n".join([OPENING, *(packed[start : start + WIDTH] for start in range(0, len(packed), WIDTH)), ENDING, ""])


def split_off_details(text: str) -> tuple[str, Packed | None]:
    words, opening, rest = text.rpartition(f"\n{OPENING}")
    if not opening:
        return text, None
    packed, _, after = rest.partition(ENDING)
    return words + after, Packed(packed)


def is_as_written(text: str, roster: Roster, game: Game) -> bool:
    """Whether nothing but its prices has been edited."""

    def bare(lines: list[str]) -> list[str]:
        return [words for line in lines if (words := PRICED.sub("", tidy(line)))]

    return bare(text.split("\n")) == bare(roster_lines(roster, game, ["0"] * len(roster.units)))


def _named(entry: Entry) -> Entry:
    return Entry(entry.kind, entry.name, id=entry.id)


def _with_entries(roster: Roster, change: Callable[[Entry], Entry]) -> Roster:
    def changed(model: Model) -> Model:
        gear = tuple(replace(item, entry=change(item.entry)) for item in model.gear)
        return replace(model, profile=change(model.profile), gear=gear)

    return replace(roster, units=tuple(replace(unit, models=tuple(map(changed, unit.models))) for unit in roster.units))
