"""What the sides of a rolled plot are asked to do. rulesdata/missions.toml has the missions themselves."""

from functools import cache

import msgspec

from gm_assistant.battle.battlefield import MapItem
from gm_assistant.battle.setup import Objective
from gm_assistant.loading import folder_of
from gm_assistant.rules.entry import Record
from gm_assistant.rules.pack import read_toml

ROLES = "attacker", "defender", "third"
QUARRY = "The commander"


class Mission(Record, frozen=True):
    """The ground, the orders and the objectives of one sort of battle."""

    title: str
    """Every player reads it, so it says nothing of the plot."""
    ground: str
    orders: dict[str, str]
    """By role."""
    objectives: tuple[Objective, ...]
    marks: tuple[MapItem, ...] = ()
    truth: str = ""
    """For the GM alone."""


class SetUp(Record, frozen=True):
    """Where a number of sides begin."""

    marks: tuple[MapItem, ...]
    deployments: dict[str, str]
    ground: str = ""
    """What it adds to the mission's."""


class Missions(Record, frozen=True):
    """Every mission, and what they all share."""

    by_flag: dict[str, Mission]
    objectives: tuple[Objective, ...]
    two_sided: SetUp
    three_sided: SetUp


@cache
def missions() -> Missions:
    return msgspec.convert(read_toml(folder_of("rulesdata") / "missions.toml"), Missions)
