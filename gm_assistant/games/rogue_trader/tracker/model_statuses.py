"""What single models suffer or keep up from turn to turn, and how they recover."""

from collections.abc import Iterator

from msgspec.structs import replace

from gm_assistant.battle.events import Gauged, Healed, ModelStatusSet
from gm_assistant.battle.reminders import FAILED, PASSED, Reminder, Reply
from gm_assistant.battle.state import BattleState, Holder
from gm_assistant.battle.turn import occasions
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader import statuses
from gm_assistant.games.rogue_trader.gauges import psi_level, psi_points
from gm_assistant.games.rogue_trader.tracker.afflictions import how_long
from gm_assistant.games.rogue_trader.turn import HAND_TO_HAND, MOVEMENT, PSIONICS, SHOOTING
from gm_assistant.plugin.recurring import each_turn
from gm_assistant.rules.status import IN_MELEE, Status
from gm_assistant.wording import counted

RECOVERIES = {
    statuses.BURNING: ("Flames go out", 6, "Add 1 to the die for each friend who beats them."),
    statuses.UNCONSCIOUS: ("Waking", 5, "Only once it is out of the gas."),
}


def reminders(unit: UnitState, state: BattleState) -> Iterator[Reminder]:
    for status, (title, needed, reason) in RECOVERIES.items():
        for model in unit.models_with.get(status, ()):
            replies = Reply(PASSED, (ModelStatusSet(unit.id, (model.id,), status, on=False),)), Reply(FAILED)
            test = TargetNumber.at_least(title, "", needed)
            yield from each_turn(
                state, unit, MOVEMENT, title, status, model.id, reason=reason, replies=replies, test=test
            )
    if burning := unit.models_with.get(statuses.BURNING):
        yield from _flames(unit, burning, state)
    if fallen := unit.models_with.get(statuses.KNOCKED_DOWN):
        up = ModelStatusSet(unit.id, tuple(model.id for model in fallen), statuses.KNOCKED_DOWN, on=False)
        reason = "The wind blows until its psyker ends it, moves, fights or uses another power."
        replies = Reply("Still blowing"), Reply("It has dropped", (up,))
        yield from each_turn(state, unit, MOVEMENT, "Wind blast", is_fleeting=True, reason=reason, replies=replies)
    for model in unit.models_with.get(statuses.MINDLESS, ()):
        if Holder(unit.id, model.id, statuses.MINDLESS) not in state.durations:
            yield _stolen_mind(unit, model, state)
    for model in unit.standing if unit.conditions else ():
        if unit.wounds_on(model):
            yield from _regeneration(unit, model, state)
        for status in unit.condition(model.id).statuses:
            if cost := int(statuses.power_behind(status.id, state.rules).number("upkeep")):
                yield from _upkeep(unit, model, status, cost, state)
        if (level := psi_level(model)) and psi_points(unit, model) < level:
            yield from _rest(unit, model, state)


def recharges(state: BattleState) -> Iterator[Reminder]:
    for holder, duration in state.durations.items():
        if holder.status.id == statuses.RECHARGING.id and duration.until.turn + 1 >= state.moment.turn:
            unit, weapon = state.units[holder.unit], state.label(statuses.AMMUNITION.of(str(holder.status.value)))
            ready = state.schedule.stage(unit.side, SHOOTING).next_after(duration.until)
            if unit.is_in_play and any(model.id == holder.model for model in unit.standing):
                reason = f"It was fired on turn {duration.since.turn}, and may fire again."
                topic = f"{holder.status.key}/{unit.id}"
                yield Reminder(topic, ready, f"{weapon} ready", unit.id, reason=reason, until=ready)


def _flames(unit: UnitState, burning: list[Model], state: BattleState) -> Iterator[Reminder]:
    since = min(unit.condition(model.id).statuses[statuses.BURNING] for model in burning)
    stages = {state.schedule.stage(side, HAND_TO_HAND) for side in state.battle.sides}
    for when in occasions(stages, since, state.moment):
        reason = f"{counted(len(burning), 'model')} on fire: each takes an automatic hit."
        yield Reminder(f"flames/{unit.id}", when, "Burning", unit.id, reason=reason, procedure="Burning")


def _stolen_mind(unit: UnitState, model: Model, state: BattleState) -> Reminder:
    dice = str(state.rules["power:Steal mind"].figures["stolen_for"])
    return replace(how_long(unit, model, statuses.MINDLESS, dice, "Stolen mind", state), topic=f"mind/{model.id}")


def _regeneration(unit: UnitState, model: Model, state: BattleState) -> Iterator[Reminder]:
    if scores := [entry.number("regenerates") for entry in model.entries if entry.number("regenerates")]:
        test, heal = TargetNumber.at_least("Regeneration", "", int(min(scores))), (Healed(unit.id, model.id, 1),)
        # The oldest wound that has not healed.
        condition = unit.condition(model.id)
        hurt = [injury.when for injury in condition.injuries for _ in range(injury.wounds)][condition.healed]
        replies = (Reply(PASSED, heal), Reply(FAILED)) if test.checks else (Reply("Done", heal),)
        topic, rolled = f"regeneration/{model.id}", test if test.checks else None
        for when in occasions([state.schedule.stage(unit.side, MOVEMENT)], hurt, state.moment):
            yield Reminder(topic, when, test.name, unit.id, model.id, "It regains 1 wound.", replies, rolled)


def _upkeep(unit: UnitState, psyker: Model, power: Status, cost: int, state: BattleState) -> Iterator[Reminder]:
    left = psi_points(unit, psyker)
    keep = Reply("Keep it up", (Gauged(unit.id, psyker.id, statuses.PSI_POINTS, left - cost),))
    end = Reply("Let it end", (ModelStatusSet(unit.id, (psyker.id,), power, on=False),))
    reason = f"Another turn costs {cost} psi-points, of the {left} left."
    replies = (keep, end) if left >= cost else (end,)
    return each_turn(
        state, unit, PSIONICS, state.label(power), power, psyker.id, topic=power.key, reason=reason, replies=replies
    )


def _rest(unit: UnitState, psyker: Model, state: BattleState) -> Iterator[Reminder]:
    """Asked only where nothing is known against it. What a whole squad did says nothing of one member."""
    busy = [when for deed, when in unit.deeds.items() if deed == statuses.USED_A_POWER or len(unit.standing) == 1]
    rested = Reply("Rested", (Gauged(unit.id, psyker.id, statuses.PSI_POINTS, psi_points(unit, psyker) + 1),))
    reason = "A psyker who did nothing at all since its last turn began regains 1 psi-point."
    replies = rested, Reply("Did not")
    owed = each_turn(state, unit, MOVEMENT, "Rest", model=psyker.id, is_fleeting=True, reason=reason, replies=replies)
    for each in owed:
        began = each.when.in_turn(each.when.turn - 1)
        if began.turn and not state.linked(unit, IN_MELEE) and all(when < began for when in busy):
            yield each
