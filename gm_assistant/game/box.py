"""A game on the shelf, unopened. Its code is loaded only when it is played."""

from typing import NamedTuple

from gm_assistant.game.base import Game
from gm_assistant.loading import loaded


class Box(NamedTuple):
    id: str
    name: str
    source: str
    """Its class, as "module:Class"."""
    folder: str
    """Its rule pack, within `package`."""
    package: str = "rulesdata"

    def opened(self) -> type[Game]:
        game: type[Game] = loaded(self.source)
        return game
