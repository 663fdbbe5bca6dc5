"""A planetary assault: the defences fire, and ships too big to land beam their troops down."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from gm_assistant.battle.events import Event, Linked, StatusSet, Wounded
from gm_assistant.battle.regrouping import UNSEEN_LOSS
from gm_assistant.battle.reminders import Reminder, Reply
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import ABOARD, OFF_TABLE, UnitState
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces import editing
from gm_assistant.forces.roster import Model, Unit, new_id
from gm_assistant.games.rogue_trader.procedures import assault
from gm_assistant.games.rogue_trader.profile import wounds
from gm_assistant.games.rogue_trader.turn import DEFENCES
from gm_assistant.rules import names
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import counted

NOBODY = "Nobody"


def fire(side: str, state: BattleState, rules: Rulebook) -> list[Reminder]:
    """The next step of the defence against one side."""
    if not state.uses(DEFENCES):
        return []
    opening, chance = next(assault.salvos(side, state)), assault.second_site(side, state)
    is_settled = chance.key in state.answered or assault.is_let_go(chance.when, state)
    if opening.targets and not opening.waiting(state, rules) and not is_settled:
        reason = f"It can be brought to bear on {state.battle.army(side).name} on this score."
        test = TargetNumber.at_least(chance.title, "", assault.figure(rules, "second_site_on"))
        return [replace(chance, reason=reason, replies=(Reply(assault.BEARS), Reply("No second site")), test=test)]
    if (salvo := assault.next_salvo(side, state, rules)) is None:
        return []
    left = counted(salvo.weapons_left(state, rules), assault.site_weapon(side, state).lower())
    aim = f"{', second site' * (salvo.site > 1)}. Roll fires {salvo.share(state, rules)} of {left}."
    return [
        replace(salvo.reminder(craft), reason=f"Counter {craft.counter}{aim}", replies=(Reply("Not fired at"),))
        for craft in salvo.waiting(state, rules)
    ]


def stays_up(unit: UnitState, state: BattleState) -> bool:
    return state.uses(DEFENCES) and assault.is_aloft(unit) and bool(assault.hulls(unit, assault.JUGGERNAUT))


def teleports(ship: UnitState, state: BattleState, rules: Rulebook) -> Iterator[Reminder]:
    full = assault.figure(rules, "teleport_load")
    for when in assault.own_turns(ship.side, state):
        key = f"beamed/{ship.id}/{when.turn}"
        sent = int(state.answered.get(key, 0))
        room = full - sent
        # Spare places are offered only to a whole party, so that a squad of five raises no second prompt.
        loads = [
            (unit, models[:room]) for unit, models in assault.troops(ship, state) if not sent or len(models) <= room
        ]
        if loads and when >= ship.statuses[OFF_TABLE]:
            replies = tuple(
                Reply(
                    f"{len(models)} of {unit.name}",
                    (*_beamed(unit, models, ship, state), assault.noted(key, sent + len(models))),
                )
                for unit, models in loads
            )
            reason = f"There is room for {room} more." if sent else f"Up to {full} may beam down."
            reason += " Name a point: on 2+ they land D6″ from it."
            topic = f"teleport/{ship.id}/{sent}"
            yield Reminder(topic, when, "Teleport", ship.id, reason=reason, replies=(*replies, Reply(NOBODY)))


def lost_aboard(event: Wounded, before: BattleState) -> Iterator[Event]:
    """Nobody walks away from a craft that is destroyed before it lands."""
    unit = before.units[event.unit]
    hulls = assault.hulls(unit)
    if not (hulls and assault.is_aloft(unit)) or event.cause == UNSEEN_LOSS:
        return
    # While the unit has another craft, there is no telling who was in which.
    if all(hull.id in event.slain for hull in hulls):
        after = before.after(event)
        for each in (after.units[unit.id], *assault.riders(unit, after)):
            if left := {model.id: max(1, wounds(model) - each.wounds_on(model)) for model in each.standing}:
                yield Wounded(each.id, left, tuple(left), event.cause, event.by)


def _beamed(unit: UnitState, models: Sequence[Model], ship: UnitState, state: BattleState) -> tuple[Event, ...]:
    """Part of a unit becomes a unit of its own, since the rest are still off the table."""
    if len(models) == len(unit.standing):
        return Linked(unit.id, ABOARD, ship.id, on=False), StatusSet(unit.id, OFF_TABLE, on=False)
    roster = state.roster(unit.side)
    party = Unit(new_id(), names.unused(f"{unit.name} party", (each.name for each in roster.units)))
    roster = editing.added(roster, party, roster.units.index(unit.unit) + 1)
    for model in models:
        roster = editing.model_moved(roster, model.id, party.id)
    return (state.edit_of(unit.side, roster, f"{party.name} beams down."),)
