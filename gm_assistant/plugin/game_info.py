"""A game on the shelf, unopened. Its code is loaded only when it is played."""

from typing import NamedTuple

from gm_assistant.loading import loaded
from gm_assistant.plugin.game import Game


class GameInfo(NamedTuple):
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
