"""A game with no rules of its own, which takes the rosters of any other."""

from abc import ABC

from gm_assistant.plugin.game import Game
from gm_assistant.rules.kinds import FigureFormat, FigureSpec, Kind, Use

WOUNDS = ("w", "wounds", "hp", "hullpoints", "hitpoints", "health")
"""The keys of the names that games give to them."""

POINTS = FigureSpec("points", "Points", in_play=False)
UNIT_POINTS = FigureSpec("unit_points", "Points for the unit", FigureFormat.MODIFIER, in_play=False)

MODEL = Kind("model", "Models", Use.PROFILE, (POINTS,))
WEAPON = Kind("weapon", "Weapons", Use.GEAR, (POINTS,), column="Weapons")
GEAR = Kind("gear", "Gear and abilities", Use.GEAR, (POINTS,), column="Other")
CHARGE = Kind("charge", "Paid once for the unit", Use.GEAR, (UNIT_POINTS,), column="The unit pays for")


class OpenGame(Game, ABC):
    """A model's figures are its stat line, under whatever names. A weapon's are the first paragraph of its summary."""

    kinds = (Kind("rule", "Rules"), MODEL, WEAPON, GEAR, CHARGE, Kind("table", "Dice tables"))
