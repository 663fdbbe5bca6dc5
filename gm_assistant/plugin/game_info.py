"""A game that is installed but not yet loaded. Its code is imported only when it is played."""

from pathlib import Path
from typing import NamedTuple

from gm_assistant.loading import loaded
from gm_assistant.plugin.game import Game


class GameInfo(NamedTuple):
    """What the app knows of a game before it is loaded."""

    id: str
    name: str
    source: str
    """Its class, as "module:Class"."""
    folder: Path
    """That of its rule pack."""
    shortcuts: tuple[str, ...] = ()
    """The names of the generators that the start page offers."""

    def opened(self) -> type[Game]:
        game: type[Game] = loaded(self.source)
        return game
