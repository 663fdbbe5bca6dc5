"""Finds the games that other packages provide, by their entry points."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from gm_assistant.errors import UserError
from gm_assistant.games import GAMES
from gm_assistant.plugin.game import Game
from gm_assistant.plugin.game_info import GameInfo
from gm_assistant.rules import names
from gm_assistant.rules.book import BookInMemory
from gm_assistant.rules.house import HouseRules
from gm_assistant.rules.kinds import Use
from gm_assistant.rules.pack import read_pack, toml_files
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.scenarios.samples import read_sample

GROUP = "gm_assistant.games"


class Installed(NamedTuple):
    """Our games and every sound plug-in, and a sentence about each plug-in that was left out."""

    games: tuple[GameInfo, ...]
    problems: tuple[str, ...] = ()


def installed_games() -> Installed:
    # Most people have no plug-in, and importing importlib.metadata takes many times as long as this look does.
    listings = (file for folder in sys.path for file in Path(folder).glob("*-info/entry_points.txt"))
    try:
        if not any(GROUP.encode() in file.read_bytes() for file in listings):
            return Installed(GAMES)
        from importlib.metadata import entry_points

        found = sorted(entry_points(group=GROUP), key=lambda each: each.value)
    except (OSError, TypeError, ValueError) as error:
        return Installed(GAMES, (f"No plug-in was loaded, since a package's entry points cannot be read: {error}",))
    games, problems = list(GAMES), []
    for entry in found:
        try:
            games.append(_checked(entry.load(), f"{entry.module}:{entry.attr}", games))
        except (Exception, SystemExit) as error:
            why = error if isinstance(error, UserError) else f"{type(error).__name__}: {error}"
            problems.append(f"The plug-in “{entry.name}” was left out. {why}")
    return Installed(tuple(games), tuple(problems))


def _checked(game: object, source: str, others: Sequence[GameInfo]) -> GameInfo:
    """It is opened once here, so that a fault in it cannot spoil what goes through every game, such as importing."""
    if not (isinstance(game, type) and issubclass(game, Game) and game.pack):
        raise UserError(f"{source} is not a Game class that names its pack.")
    if not (game.id and game.id == names.slug(game.id) and names.key(game.name)):
        raise UserError("Its game.toml needs a name, and an id of lower-case words joined by hyphens.")
    for other in others:
        if {names.key(game.id), names.key(game.name)} & {names.key(other.id), names.key(other.name)}:
            raise UserError(f"Its id or its name is already that of {other.name}.")
    rules = Rulebook(BookInMemory(read_pack(game.pack, game.kinds, game.vocabulary)), game.kinds, HouseRules(game.id))
    if not (rules.kinds_for(Use.PROFILE) and rules.manifest.phases and len(rules.manifest.stand_ins) == 2):
        raise UserError("Its game.toml needs a kind of profile, a phase and two stand-ins.")
    if not game(rules).procedures():
        raise UserError("It has no procedures.")
    for file in toml_files(game.pack / "scenarios"):
        read_sample(file)
    return GameInfo(game.id, game.name, source, game.pack)
