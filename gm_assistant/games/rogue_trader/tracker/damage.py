"""What special damage leaves to be settled: the Initiative that is lost, and which weapon is."""

from collections.abc import Iterator

from gm_assistant.battle.events import Event, ModelStatusSet
from gm_assistant.battle.reminders import Reminder, Reply, totals
from gm_assistant.battle.state import BattleState, Holder
from gm_assistant.battle.turn import Moment
from gm_assistant.battle.units import UnitState
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader import crews
from gm_assistant.games.rogue_trader.procedures.vehicles import loses_control
from gm_assistant.games.rogue_trader.statuses import FALTERING, SLUGGISH, following_turn
from gm_assistant.rules.status import Status

RANDOM_WEAPON = ("weapons-loss", "weapons-lost")
OTHERS = "Mark any others from the unit's menu."


def reminders(unit: UnitState, machine: Model, state: BattleState) -> Iterator[Reminder]:
    for status, since in unit.condition(machine.id).statuses.items():
        passing = state.durations.get(Holder(unit.id, machine.id, status))
        until, dice = passing.until if passing else None, ""
        if status.id == "power-loss" and machine.profile.kind != "vehicle":
            reason, dice, replies = "How much Initiative does it lose?", "D4", list(_slowing(unit, machine, until))
        elif status.id in RANDOM_WEAPON and (replies := _weapons(unit, machine, until)):
            reason, dice = "Which weapon is destroyed?", f"D{len(replies)}" if len(replies) > 1 else ""
        elif status.id == "arm" and (replies := _weapons(unit, machine, until)):
            reason = f"Pick the arm at random. Which weapon is on it? {OTHERS}"
            replies.append(Reply("None"))
        elif status.id == "auxiliary-power":
            reason = f"Which weapon is in the jammed turret? {OTHERS}"
            mended = ModelStatusSet(unit.id, (machine.id,), status, on=False)
            instead = (mended, *loses_control(unit, machine, state, following_turn(unit, state)))
            sequel = "It is out of control in its next turn."
            replies = [*_weapons(unit, machine, until), Reply("It has no turret", instead, sequel)]
        else:
            continue
        topic, title = f"{status.key}/{machine.id}", state.rules.status(status).name
        yield Reminder(topic, since, title, unit.id, machine.id, reason, tuple(replies), dice=dice, until=until)


def _slowing(unit: UnitState, machine: Model, until: Moment | None) -> Iterator[Reply]:
    """Lasting losses are added up in one status."""
    earlier = [] if until else [each for each in unit.condition(machine.id).statuses if each.id == SLUGGISH.id]
    for scores in totals("D4"):
        change = sum(int(each.value or 0) for each in earlier) - scores[0]
        events: list[Event] = [ModelStatusSet(unit.id, (machine.id,), each, on=False) for each in earlier]
        events.append(
            ModelStatusSet(unit.id, (machine.id,), (FALTERING if until else SLUGGISH).of(change), until=until)
        )
        yield Reply(str(scores[0]), tuple(events), scores=scores)


def _weapons(unit: UnitState, machine: Model, until: Moment | None) -> list[Reply]:
    return [
        Reply(name, (ModelStatusSet(unit.id, (machine.id,), status, until=until),), scores=range(face, face + 1))
        for face, (status, name) in enumerate(intact(unit, machine.id).items(), 1)
    ]


def intact(unit: UnitState, machine_id: str) -> dict[Status, str]:
    """The name of each weapon that it still has, by the status that would put it out of action."""
    machine, lost = unit.unit.model(machine_id), unit.condition(machine_id).statuses
    mounted = crews.mountings(machine) if machine else {}
    return {
        status: item.entry.name + str(status.value).removeprefix(item.entry.link)
        for status, item in mounted.items()
        if status not in lost
    }
