"""A game on the shelf, unopened. Its code is loaded only when it is played."""

from importlib import import_module
from typing import NamedTuple

from gm_assistant.game.base import Game


class Box(NamedTuple):
    id: str
    name: str
    source: str
    """Its class, as "module:Class"."""
    folder: str
    """Its rule pack, within `package`."""
    package: str = "rulesdata"

    def opened(self) -> type[Game]:
        module, name = self.source.split(":")
        game: type[Game] = getattr(import_module(module), name)
        return game
