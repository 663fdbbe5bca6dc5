"""What may come to the table as a turn begins: units, landing craft under fire, teleported troops and weather."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from gm_assistant.battle import features
from gm_assistant.battle.events import Event, Linked, StatusSet, Wounded
from gm_assistant.battle.reminders import FAILED, PASSED, Reminder, Reply
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.turn import SET_UP, occasions
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces import editing
from gm_assistant.forces.roster import Model, Unit, new_id
from gm_assistant.games.rogue_trader.procedures import defences
from gm_assistant.games.rogue_trader.profile import wounds
from gm_assistant.games.rogue_trader.statuses import LANDED, PURSUING
from gm_assistant.games.rogue_trader.turn import DEFENCES, MOVEMENT, WEATHER
from gm_assistant.plugin.recurring import each_turn
from gm_assistant.rules import names
from gm_assistant.rules.entry import Row
from gm_assistant.rules.manifest import CATCHING_UP
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.status import ABOARD, OFF_TABLE
from gm_assistant.wording import counted

CHANGES = "It changes"

NOBODY = "Nobody"


def reminders(unit: UnitState, state: BattleState) -> Iterator[Reminder]:
    """For a unit that is off the table."""
    on = StatusSet(unit.id, OFF_TABLE, on=False)
    if state.linked(unit, ABOARD):
        return
    if PURSUING in unit.statuses:
        reason = "It pursued off the table, and comes back where it left."
        test, replies = TargetNumber.at_least("Return", "", 4), (Reply(PASSED, (on,)), Reply(FAILED))
        yield from each_turn(state, unit, MOVEMENT, "Return", OFF_TABLE, reason=reason, replies=replies, test=test)
    elif LANDED in unit.statuses:
        reason = "Its pod came down off the table. The troops enter at a random point of a random edge."
        arrived = (Reply("Done", (on, StatusSet(unit.id, LANDED, on=False))),)
        yield from each_turn(state, unit, MOVEMENT, "Comes on", LANDED, reason=reason, replies=arrived)
    elif defences.hulls(unit, defences.POD):
        skid = "Place it at random. It skids D6″, and the crew get out within half a move."
        wide = Reply("Lands off table", (StatusSet(unit.id, LANDED),), scores=range(1, 2))
        falls = (wide, Reply("Not yet", scores=range(2, 5)), Reply("Lands", (on,), skid, range(5, 7)))
        reason = "Where does it come down?"
        yield from each_turn(state, unit, MOVEMENT, "Landing pod", OFF_TABLE, reason=reason, replies=falls, dice="D6")
    else:
        choices = (Reply("Comes on", (on,)), Reply("Waits"))
        reason = "It may come on now."
        yield from each_turn(state, unit, MOVEMENT, "Off table", is_fleeting=True, reason=reason, replies=choices)


def weather(state: BattleState) -> Iterator[Reminder]:
    for when in occasions(state.schedule.openings()[:1], SET_UP, state.moment) if state.uses(WEATHER) else ():
        replies, test = (Reply(CHANGES), Reply("No change")), TargetNumber.at_least("Weather", "", 6)
        chance = Reminder("weather", when, "Weather", "", "", "A new feature comes on this score.", replies, test)
        yield chance
        if state.answered.get(chance.key) == CHANGES:
            chart = state.rules["table:Death World weather"]
            kinds = tuple(_feature(row, state.rules) for row in chart.rows)
            yield Reminder("new weather", when, "Weather", reason="What comes?", replies=kinds, dice=chart.dice)


def _feature(row: Row, rules: Rulebook) -> Reply:
    entry = rules.get(row.entry or next((step.gear for step in row.steps if step.gear), ""))
    if entry is None:
        return Reply(row.text, scores=row.scores)
    events = (features.placed(entry),) if features.lingers(entry) else ()
    return Reply(entry.name, events, entry.summary.partition("\n")[0], row.scores)


def defence_fire(side: str, state: BattleState) -> list[Reminder]:
    """The next step of the defence against one side."""
    if not state.uses(DEFENCES):
        return []
    opening, chance = next(defences.salvos(side, state)), defences.second_site(side, state)
    is_settled = chance.key in state.answered or defences.is_let_go(chance.when, state)
    if opening.targets and not opening.waiting(state) and not is_settled:
        reason = f"It can be brought to bear on {state.battle.army(side).name} on this score."
        test = TargetNumber.at_least(chance.title, "", defences.figure(state.rules, "second_site_on"))
        return [replace(chance, reason=reason, replies=(Reply(defences.BEARS), Reply("No second site")), test=test)]
    if (salvo := defences.next_salvo(side, state)) is None:
        return []
    left = counted(salvo.weapons_left(state), defences.site_weapon(side, state).lower())
    aim = f"{', second site' if salvo.site > 1 else ''}. Roll fires {salvo.share(state)} of {left}."
    return [
        replace(salvo.reminder(craft), reason=f"Counter {craft.counter}{aim}", replies=(Reply("Not fired at"),))
        for craft in salvo.waiting(state)
    ]


def stays_up(unit: UnitState, state: BattleState) -> bool:
    return state.uses(DEFENCES) and defences.is_aloft(unit) and bool(defences.hulls(unit, defences.JUGGERNAUT))


def teleports(ship: UnitState, state: BattleState) -> Iterator[Reminder]:
    full = defences.figure(state.rules, "teleport_load")
    for when in defences.own_turns(ship.side, state):
        key = f"beamed/{ship.id}/{when.turn}"
        sent = int(state.answered.get(key, 0))
        room = full - sent
        # Spare places are offered only to a whole party, so that a squad of five raises no second prompt.
        waiting = defences.troops(ship, state)
        loads = [(unit, models[:room]) for unit, models in waiting if not sent or len(models) <= room]
        if loads and when >= ship.statuses[OFF_TABLE]:
            replies = []
            for unit, models in loads:
                events = (*_beamed(unit, models, ship, state), defences.noted(key, sent + len(models)))
                replies.append(Reply(f"{len(models)} of {unit.name}", events))
            reason = f"There is room for {room} more." if sent else f"Up to {full} may beam down."
            reason += " Name a point: on 2+ they land D6″ from it."
            topic = f"teleport/{ship.id}/{sent}"
            yield Reminder(topic, when, "Teleport", ship.id, reason=reason, replies=(*replies, Reply(NOBODY)))


def lost_aboard(event: Wounded, before: BattleState) -> Iterator[Event]:
    """Nobody walks away from a craft that is destroyed before it lands."""
    unit = before.units[event.unit]
    hulls = defences.hulls(unit)
    if not (hulls and defences.is_aloft(unit)) or event.cause == CATCHING_UP:
        return
    # While the unit has another craft, there is no telling who was in which.
    if all(hull.id in event.slain for hull in hulls):
        after = before.after(event)
        for each in (after.units[unit.id], *after.riders(unit)):
            if left := {model.id: max(1, wounds(model) - each.wounds_on(model)) for model in each.standing}:
                yield Wounded(each.id, left, tuple(left), event.cause, event.by)


def _beamed(unit: UnitState, models: Sequence[Model], ship: UnitState, state: BattleState) -> tuple[Event, ...]:
    """Part of a unit becomes a unit of its own, since the rest are still off the table."""
    if len(models) == len(unit.standing):
        return Linked(unit.id, ABOARD, ship.id, on=False), StatusSet(unit.id, OFF_TABLE, on=False)
    roster = state.roster(unit.side)
    party = Unit(new_id(), names.unused(f"{unit.unit.title} party", (each.name for each in roster.units)))
    roster = editing.added(roster, party, roster.units.index(unit.unit) + 1)
    for model in models:
        roster = editing.model_moved(roster, model.id, party.id)
    return (state.edit_of(unit.side, roster, f"{party.name} beams down."),)
