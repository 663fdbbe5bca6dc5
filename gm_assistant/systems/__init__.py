"""The games. Everything that one of them knows lives in its package here and its folder of rulesdata."""

from gm_assistant.game.base import Game
from gm_assistant.systems.beamstrike.game import Beamstrike
from gm_assistant.systems.other.game import OtherGames
from gm_assistant.systems.rogue_trader.game import RogueTrader
from gm_assistant.systems.star_wars.game import StarWars

GAMES: tuple[type[Game], ...] = (RogueTrader, Beamstrike, StarWars, OtherGames)
