"""The features that have a place on the map. Every side can see them."""

from math import dist
from typing import NamedTuple

from gm_assistant.battle.battlefield import Point
from gm_assistant.battle.paths import gap_to_line
from gm_assistant.battle.state import BattleState
from gm_assistant.rules.entry import Entry


class Cloud(NamedTuple):
    """Smoke, gas, a field or anything else that lingers in a circle."""

    key: int
    """That of its feature."""
    name: str
    at: Point
    radius: float
    blocks: bool = False
    """Whether nothing is seen or shot at through it."""
    passes_heat: bool = False

    def holds(self, point: Point) -> bool:
        return dist(self.at, point) <= self.radius

    def is_between(self, start: Point, end: Point) -> bool:
        return gap_to_line(self.at, start, end) <= self.radius


def short_name(entry: Entry) -> str:
    """Such as "smoke", whatever threw it."""
    return entry.name.rpartition(": ")[2].removesuffix(" grenade").removesuffix(" bomb").lower()


def clouds_in(state: BattleState) -> tuple[Cloud, ...]:
    found = []
    for key, feature in state.features.items():
        if feature.at:
            bars = [each for each in feature.entry.effects if each.forbids == "shooting" and "inside" in each.when]
            name, passes_heat = short_name(feature.entry).capitalize(), any("sees-heat" in each.unless for each in bars)
            found.append(Cloud(key, name, feature.at, feature.size, bool(bars), passes_heat))
    return tuple(found)
