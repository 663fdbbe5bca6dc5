"""Powers that must be kept up, and psykers who rest."""

from collections.abc import Iterator

from gm_assistant.battle.events import Gauged, ModelStatusSet
from gm_assistant.battle.reminders import Reminder, Reply
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader.gauges import psi_level, psi_points
from gm_assistant.games.rogue_trader.statuses import PSI_POINTS, USED_A_POWER, power_behind
from gm_assistant.games.rogue_trader.turn import MOVEMENT, PSIONICS
from gm_assistant.plugin.recurring import each_turn
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.status import IN_MELEE, Status


def reminders(unit: UnitState, state: BattleState, rules: Rulebook) -> Iterator[Reminder]:
    for model in unit.standing if unit.conditions else ():
        condition = unit.condition(model.id)
        for status in condition.statuses:
            if cost := int(power_behind(status.id, rules).number("upkeep")):
                yield from _upkeep(unit, model, status, cost, state)
        if PSI_POINTS in condition.gauges and psi_points(unit, model) < psi_level(model):
            yield from _rest(unit, model, state)


def _upkeep(unit: UnitState, psyker: Model, power: Status, cost: int, state: BattleState) -> Iterator[Reminder]:
    left = psi_points(unit, psyker)
    keep = Reply("Keep it up", (Gauged(unit.id, psyker.id, PSI_POINTS, left - cost),))
    end = Reply("Let it end", (ModelStatusSet(unit.id, (psyker.id,), power, on=False),))
    reason = f"Another turn costs {cost} psi-points, of the {left} left."
    replies = (keep, end) if left >= cost else (end,)
    return each_turn(
        state, unit, PSIONICS, state.label(power), power, psyker.id, topic=power.key, reason=reason, replies=replies
    )


def _rest(unit: UnitState, psyker: Model, state: BattleState) -> Iterator[Reminder]:
    """Asked only where nothing is known against it. What a whole squad did says nothing of one member."""
    busy = [when for deed, when in unit.deeds.items() if deed == USED_A_POWER or len(unit.standing) == 1]
    rested = Reply("Rested", (Gauged(unit.id, psyker.id, PSI_POINTS, psi_points(unit, psyker) + 1),))
    reason = "A psyker who did nothing at all since its last turn began regains 1 psi-point."
    replies = (rested, Reply("Did not"))
    for each in each_turn(
        state, unit, MOVEMENT, "Rest", None, psyker.id, is_fleeting=True, reason=reason, replies=replies
    ):
        began = each.when.in_turn(each.when.turn - 1)
        if began.turn and not state.linked(unit, IN_MELEE) and all(when < began for when in busy):
            yield each
