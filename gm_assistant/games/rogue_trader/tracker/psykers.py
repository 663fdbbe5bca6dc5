"""Powers that must be kept up, and psykers who rest."""

from collections.abc import Iterator

from gm_assistant.battle.events import Gauged, ModelStatusSet
from gm_assistant.battle.reminders import Reminder, Reply
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import IN_MELEE, UnitState
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader.gauges import PSI_POINTS, psi_level, psi_points
from gm_assistant.games.rogue_trader.turn import MOVEMENT, PSIONICS, USED_A_POWER
from gm_assistant.plugin.recurring import each_turn
from gm_assistant.rules.rulebook import Rulebook


def reminders(unit: UnitState, state: BattleState, rules: Rulebook) -> Iterator[Reminder]:
    for model in unit.standing if unit.conditions else ():
        condition = unit.condition(model.id)
        for mark in condition.marks:
            if (power := rules.get(f"power:{mark}")) and (cost := int(power.number("upkeep"))):
                yield from _upkeep(unit, model, mark, cost, state)
        if PSI_POINTS in condition.gauges and psi_points(unit, model) < psi_level(model):
            yield from _rest(unit, model, state)


def _upkeep(unit: UnitState, psyker: Model, power: str, cost: int, state: BattleState) -> Iterator[Reminder]:
    left = psi_points(unit, psyker)
    keep = Reply("Keep it up", (Gauged(unit.id, psyker.id, PSI_POINTS, left - cost),))
    end = Reply("Let it end", (ModelStatusSet(unit.id, (psyker.id,), power, on=False),))
    reason = f"Another turn costs {cost} psi-points, of the {left} left."
    replies = (keep, end) if left >= cost else (end,)
    return each_turn(state, unit, PSIONICS, power, power, psyker.id, reason=reason, replies=replies)


def _rest(unit: UnitState, psyker: Model, state: BattleState) -> Iterator[Reminder]:
    """Asked only where nothing is known against it. What a whole squad did says nothing of one member."""
    busy = [when for deed, when in unit.deeds.items() if deed == USED_A_POWER or len(unit.standing) == 1]
    rested = Reply("Rested", (Gauged(unit.id, psyker.id, PSI_POINTS, psi_points(unit, psyker) + 1),))
    reason = "A psyker who did nothing at all since its last turn began regains 1 psi-point."
    replies = (rested, Reply("Did not"))
    for each in each_turn(
        state, unit, MOVEMENT, "Rest", "", psyker.id, is_fleeting=True, reason=reason, replies=replies
    ):
        began = each.when.in_turn(each.when.turn - 1)
        if began.turn and not state.linked(unit, IN_MELEE) and all(when < began for when in busy):
            yield each
