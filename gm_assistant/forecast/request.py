"""What is to be forecast. It is plain data, so that it can be sent to other processes."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from gm_assistant.battle.battlefield import LARGEST_TABLE, Battlefield, Spot
from gm_assistant.battle.events import Event
from gm_assistant.battle.setup import Battle
from gm_assistant.errors import UserError
from gm_assistant.forces.roster import Roster
from gm_assistant.forecast.tactics import Tactic
from gm_assistant.plugin.game import Game
from gm_assistant.plugin.open_game import OpenGame
from gm_assistant.rules.book import BookInMemory
from gm_assistant.rules.house import HouseRules
from gm_assistant.rules.pack import Pack
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.scenarios import drafts
from gm_assistant.scenarios.battle_setup import battle_of

USUAL_GAMES, MOST_GAMES = 500, 100_000
USUAL_TURNS, MOST_TURNS = 6, 100
USUAL_GAP, WIDEST_GAP = 24, 500
SPACING, BEHIND = 4, 12
"""On open ground, the inches between a side's units, and from them to their own edge."""


class Request(Struct, frozen=True):
    """A battle, and how to play it. Change one with `msgspec.structs.replace`."""

    game: type[Game]
    book: bytes
    """The game's entries, so that a worker needs neither the library nor its files."""
    battle: Battle
    events: tuple[Event, ...] = ()
    """Those stored so far, for a battle in play."""
    tactics: Mapping[str, Tactic] = {}
    """By the id of a unit or a side. Any other unit has the one that suits its weapons."""
    turns: int = USUAL_TURNS
    """The last turn that is played. A battle that is past it is played to the end of the turn that it is in."""
    seed: int = 0
    games: int = USUAL_GAMES
    alternates: bool = False
    """Whether the sides play in the opposite order in every second game. Not for a battle in play."""

    @classmethod
    def of(cls, game: Game, battle: Battle) -> "Request":
        if isinstance(game, OpenGame):
            raise UserError("A forecast needs a game whose rules the app knows.")
        book = game.rules.book
        entries = [entry for kind in game.rules.kinds for entry in book.entries(kind)]
        return cls(type(game), msgspec.msgpack.encode(Pack(entries, [], book.manifest)), battle)

    @classmethod
    def on_open_ground(cls, game: Game, first: Roster, second: Roster, gap: float = USUAL_GAP) -> "Request":
        """Two lines that face each other so many inches apart, and take the first turn alternately."""
        if not 1 <= gap <= WIDEST_GAP:
            raise UserError(f"The range must be from 1 to {WIDEST_GAP} inches.")
        scenario = drafts.blank(f"{first.name} v {second.name}", first.system, {"1": first, "2": second}).scenario
        forces = {side.id: roster.units for side, roster in zip(scenario.sides, (first, second), strict=True)}
        battle = battle_of(scenario, forces, game.rules.house, game.manifest, game.tracker.starts_as)
        longest = max(len(army.units) for army in battle.armies)
        table = Battlefield(min(max(72, SPACING * (longest + 1)), LARGEST_TABLE), gap + 2 * BEHIND)
        armies = (
            replace(army, spots=_line([each.id for each in army.units if each.id not in army.aboard], table, is_south))
            for army, is_south in zip(battle.armies, (True, False), strict=True)
        )
        return replace(cls.of(game, replace(battle, armies=tuple(armies), battlefield=table)), alternates=True)

    def check(self) -> None:
        if not 1 <= self.games <= MOST_GAMES:
            raise UserError(f"A forecast plays from 1 to {MOST_GAMES:,} games.")
        if not 1 <= self.turns <= MOST_TURNS:
            raise UserError(f"A forecast plays from 1 to {MOST_TURNS} turns.")
        if len(self.battle.armies) < 2:
            raise UserError("A forecast needs two sides.")

    def opened(self) -> Game:
        """Without the battle's house rules, which a position lays over it."""
        return _opened(self.game, self.book, self.battle.system)


@lru_cache(maxsize=2)
def _opened(game: type[Game], book: bytes, system: str) -> Game:
    return game(Rulebook(BookInMemory(msgspec.msgpack.decode(book, type=Pack)), game.kinds, HouseRules(system)))


def _line(units: Sequence[str], table: Battlefield, is_south: bool) -> dict[str, Spot]:
    step = min(SPACING, table.width / (len(units) + 1))
    y, facing = (table.depth - BEHIND, 0) if is_south else (BEHIND, 180)
    return {
        unit: Spot(table.width / 2 + (place - (len(units) - 1) / 2) * step, y, facing)
        for place, unit in enumerate(units)
    }
