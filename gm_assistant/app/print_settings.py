"""How the GM likes each game printed. It is kept in the library's settings, pictures and all."""

from contextlib import suppress

import msgspec
from msgspec import Struct

from gm_assistant.handouts.contents import Part, usual_parts
from gm_assistant.plugin.game import Game
from gm_assistant.printing.options import PrintOptions
from gm_assistant.store.library import Library

FORMAT = 1


class PrintSettings(Struct, frozen=True):
    """The saved print options for one game."""

    options: PrintOptions = PrintOptions()
    parts: frozenset[Part] | None = None
    """Those of a whole pack. None for the game's usual ones."""

    def parts_for(self, game: Game) -> frozenset[Part]:
        return usual_parts(game) if self.parts is None else self.parts


def print_settings(library: Library, system: str) -> PrintSettings:
    with suppress(msgspec.DecodeError):
        return msgspec.json.decode(library.setting(_key(system)), type=PrintSettings)
    return PrintSettings()


def remember_print_settings(library: Library, system: str, settings: PrintSettings) -> None:
    library.remember(_key(system), msgspec.json.encode(settings).decode())


def _key(system: str) -> str:
    return f"printing {FORMAT} {system}"
