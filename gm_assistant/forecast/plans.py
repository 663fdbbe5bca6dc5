"""Each unit's tactic, and the places on the map that are worth points."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.battle.audience import knows
from gm_assistant.battle.battlefield import MapItemKind, Point
from gm_assistant.battle.events import SideSet
from gm_assistant.battle.setup import Battle
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.forecast.estimates import Estimates
from gm_assistant.forecast.geography import snapped
from gm_assistant.forecast.tactics import Tactic
from gm_assistant.plugin.game import Game
from gm_assistant.plugin.printables import Role
from gm_assistant.plugin.tracker import Order
from gm_assistant.rules import names
from gm_assistant.rules.status import HIDDEN

HOLDS_WITHIN = 3
"""The inches from a marker within which a unit holds it."""
SHORT_RANGE = 12
MACHINES = (Role.VEHICLE, Role.WALKER, Role.ROBOT, Role.FLYER)


class Plan(NamedTuple):
    """A unit's tactic."""

    tactic: Tactic
    is_ordered: bool = False
    """Whether the GM chose it. A unit that holds by default moves up when it has nothing to fire at."""


class Prize(NamedTuple):
    """An objective marker that a side knows of."""

    point: Point
    status: str = ""
    """The key of the one that a side gains by capturing it, where that scores."""


def prizes_of(side: str, state: BattleState) -> list[Prize]:
    """A marker scores if one of the side's objectives names it. If any does, the others are ignored."""
    markers = (each for each in state.battle.battlefield.marks if each.sort is MapItemKind.OBJECTIVE)
    scoring = [each for each in state.battle.objectives if each.side == side and each.counts == "status"]
    prizes = []
    for marker in (each for each in markers if knows(side, each.audience)):
        named = (each.status for each in scoring if marker.label and names.key(marker.label) in names.key(each.text))
        prizes.append(Prize(snapped((marker.x, marker.y)), next(named, "")))
    return [each for each in prizes if each.status] or prizes


def claims_in(battle: Battle) -> dict[int, Point]:
    """The objectives that a GM would score, but that name one marker which their side knows of. By their places."""
    markers = [each for each in battle.battlefield.marks if each.sort is MapItemKind.OBJECTIVE and each.label.strip()]
    claims = {}
    for place, objective in enumerate(battle.objectives):
        known = (each for each in markers if knows(objective.side, each.audience))
        named = [each for each in known if re.search(rf"\b{re.escape(each.label.strip())}\b", objective.text, re.I)]
        if len(named) == 1 and objective.points > 0 and not objective.counts:
            claims[place] = snapped((named[0].x, named[0].y))
    return claims


def capture(unit: UnitState, prize: Prize, game: Game, state: BattleState) -> Order | None:
    """The order by which it takes the prize, if the rules let it."""
    for order in game.tracker.orders(unit, state) if prize.status else ():
        gains = (each.status.key for each in order.events if isinstance(each, SideSet) and each.on)
        if prize.status in gains and not order.warning:
            return order
    return None


def usual_tactic(unit: UnitState, game: Game, state: BattleState, estimates: Estimates) -> Tactic:
    """It is judged against the enemy's largest unit."""
    foes = [each for each in state.units.values() if each.side != unit.side and game.commander.is_target(each)]
    largest = max((each for each in foes if each.is_in_play), key=lambda each: len(each.standing), default=None)
    if largest is None or not unit.standing:
        return Tactic.HOLD
    kit, usual = estimates.kit(unit), estimates.kit_as_target(largest)
    unheld = replace(state, side_statuses={})
    if any(capture(unit, prize, game, unheld) for prize in prizes_of(unit.side, state)):
        return Tactic.OBJECTIVE
    if not (ranges := estimates.ranges(kit, usual)).reach:
        return Tactic.ASSAULT if estimates.fight(kit, usual)[0] else Tactic.ADVANCE
    gunners = sum(estimates.price(model) for model in unit.standing if game.commander.fires_standing(model))
    if HIDDEN in unit.statuses or 2 * gunners >= sum(map(estimates.price, unit.standing)):
        return Tactic.HOLD
    if estimates.pays_to_charge(kit, usual):
        return Tactic.ASSAULT
    # The largest unit may have a champion whom nobody would take on.
    others = (estimates.kit_as_target(each) for each in foes if each.standing[1:])
    if ranges.reach <= SHORT_RANGE and any(estimates.pays_to_charge(kit, each) for each in others):
        return Tactic.ASSAULT
    if ranges.is_long and not any(game.role(model) in MACHINES for model in unit.standing):
        return Tactic.HOLD
    reply = estimates.ranges(estimates.kit(largest), estimates.kit_as_target(unit)).reach
    # An enemy that it far outranges has to come to it.
    return Tactic.HOLD if 2 * reply < ranges.good else Tactic.ADVANCE
