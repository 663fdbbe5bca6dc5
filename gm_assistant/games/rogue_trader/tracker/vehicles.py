"""Damaged, runaway and slow-witted machines."""

from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from gm_assistant.battle.events import Acted, Linked, ModelStatusSet
from gm_assistant.battle.reminders import DONE, Reminder, Reply
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.turn import Moment
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader import crews, gauges, vocabulary
from gm_assistant.games.rogue_trader.kinds import LIFELESS, MACHINES
from gm_assistant.games.rogue_trader.procedures import vehicles
from gm_assistant.games.rogue_trader.profile import score, with_statuses, with_type
from gm_assistant.games.rogue_trader.statuses import EXPLODED, HAYWIRED, OUT_OF_CONTROL, RAN_WILD, SMOULDERING
from gm_assistant.games.rogue_trader.tracker import damage
from gm_assistant.games.rogue_trader.tracker.moves import until_it_moves
from gm_assistant.games.rogue_trader.turn import FIRE, MALFUNCTION, MOVEMENT, RALLYING
from gm_assistant.plugin.recurring import each_turn
from gm_assistant.rules.reasons import Reason
from gm_assistant.rules.status import ABOARD, OFF_TABLE
from gm_assistant.wording import counted

SPECIAL_DAMAGE, SUFFERS = "Special damage", "It suffers some"
TURNS_AHEAD = ((5, 3), (7, 2))
"""For an Int of up to so much, how many turns ahead a robot's orders are written."""


def reminders(unit: UnitState, state: BattleState) -> Iterator[Reminder]:
    own = [with_statuses(unit, model, state.rules) for model in unit.standing if model.profile.kind in MACHINES]
    title, reason = "Out of control", "Roll its speed and course, and move it before other models."
    for model in [""] if own and OUT_OF_CONTROL in unit.statuses else _ids(unit.models_with.get(OUT_OF_CONTROL, [])):
        wild = (Acted(unit.id, RAN_WILD, is_told=False),)
        owed = each_turn(state, unit, MOVEMENT, title, OUT_OF_CONTROL, model, reason=reason, procedure=title)
        for each in until_it_moves(unit, owed) if runs_wild(unit) else owed:
            yield replace(each, replies=(replace(DONE, events=wild),), if_waived=wild)
    for machine in own:
        if not with_type(machine, state.rules).immune(vocabulary.SPECIAL_DAMAGE):
            yield from _special_damage(unit, machine, state)
        if machine.profile.kind == "robot" and state.uses(MALFUNCTION):
            yield from _malfunctions(unit, machine, state)
        if HAYWIRED in unit.condition(machine.id).statuses:
            yield _haywire(unit, machine, state)
        yield from damage.reminders(unit, machine, state)
        if SMOULDERING in unit.condition(machine.id).statuses:
            yield from _smouldering(unit, machine, state)
        yield from _driving(unit, machine, state)
    if robots := [model for model in own if model.profile.kind == "robot"]:
        yield from _advance_orders(unit, robots, state)
    if unit.links or not unit.unit.kinds.isdisjoint(MACHINES):
        yield from _wrecks(unit, state)
    yield from _stalls(unit, state)


def runs_wild(unit: UnitState) -> bool:
    """Whether all its machines are out of control, so that any move of the unit's is theirs."""
    if OUT_OF_CONTROL not in unit.statuses and OUT_OF_CONTROL not in unit.models_with:
        return False
    return all(OUT_OF_CONTROL in unit.statuses_of(each) for each in unit.standing if each.profile.kind in MACHINES)


def _ids(models: list[Model]) -> list[str]:
    return [model.id for model in models]


def _driving(unit: UnitState, machine: Model, state: BattleState) -> Iterator[Reminder]:
    if gauges.speed(unit, machine, 0) > (safe := gauges.safe_speed(unit, machine)):
        title, reason = "Overspeed", f"It is over its safe {safe}″, and may lose control."
        yield from each_turn(state, unit, MOVEMENT, title, is_fleeting=True, reason=reason, procedure=title)
    if not machine.effects.forbidden(vocabulary.MOVING) and (due := machine.effects.reminders(vocabulary.COMPULSORY)):
        title, reason = "Damaged machine", " ".join(due)
        owed = each_turn(state, unit, MOVEMENT, title, None, machine.id, is_fleeting=True, reason=reason)
        yield from until_it_moves(unit, owed)


def _stalls(unit: UnitState, state: BattleState) -> Iterator[Reminder]:
    for flyer in (model for model in unit.standing if gauges.is_airborne(unit, model)):
        if gauges.speed(unit, flyer, least := score(flyer, "air_min")) < least:
            reason = f"It is under its least speed of {least}″, and falls from the sky."
            topic, now = f"stall/{flyer.id}", state.moment
            yield Reminder(topic, now, "Stall", unit.id, "", reason, procedure="Crash")


def _malfunctions(unit: UnitState, robot: Model, state: BattleState) -> Iterator[Reminder]:
    sides, title = int(state.rules["rule:Robot malfunction"].number("one_in")), "Malfunction"
    test = TargetNumber.on_dice(title, f"D{max(sides, 1)}", Reason(f"1 in {sides}", sides))
    reason, replies = "It malfunctions for this turn on this score.", (Reply(SUFFERS), Reply("None"))
    for chance in each_turn(state, unit, MOVEMENT, title, None, robot.id, reason=reason, replies=replies, test=test):
        over = state.schedule.end_of_this_turn(chance.when)
        yield replace(chance, until=over)
        if state.answered.get(chance.key) == SUFFERS:
            effects, topic = tuple(_effects(1, unit, robot, state, over)), f"{chance.topic}/effect"
            reason = "What has gone wrong?"
            yield Reminder(topic, chance.when, title, unit.id, robot.id, reason, effects, dice="D10", until=over)


def _special_damage(unit: UnitState, machine: Model, state: BattleState) -> Iterator[Reminder]:
    """One roll for all that a turn has done, so it waits for that turn's last phase."""
    injuries = unit.condition(machine.id).injuries
    for when, hits in groupby(injuries, key=lambda injury: state.schedule.end_of_this_turn(injury.when)):
        points, topic = sum(hit.wounds for hit in hits), f"damage/{machine.id}/{when.turn}/{when.side}"
        reason = f"It took {counted(points, 'damage point')} in one turn, and suffers on this score."
        test, replies = vehicles.chance_of_special_damage(points), (Reply(SUFFERS), Reply("None"))
        chance = Reminder(
            topic, when, SPECIAL_DAMAGE, unit.id, machine.id, reason, replies, test, procedure=SPECIAL_DAMAGE
        )
        yield chance
        if state.answered.get(chance.key) == SUFFERS:
            effects, dice = tuple(_effects(points, unit, machine, state)), vehicles.effect_dice(points)
            reason = "What has gone wrong?"
            yield Reminder(f"{topic}/effect", when, SPECIAL_DAMAGE, unit.id, machine.id, reason, effects, dice=dice)


def _haywire(unit: UnitState, machine: Model, state: BattleState) -> Reminder:
    over, topic = ModelStatusSet(unit.id, (machine.id,), HAYWIRED, on=False), f"haywire/{machine.id}"
    replies = tuple(replace(each, events=(over, *each.events)) for each in _effects(1, unit, machine, state))
    # A second hit in the same phase is another question.
    topic += f"/{sum(topic in key for key in state.answered)}"
    since, reason = unit.condition(machine.id).statuses[HAYWIRED], "What has gone wrong?"
    return Reminder(topic, since, "Haywire", unit.id, machine.id, reason, replies, dice="D10", is_binding=True)


def _effects(
    points: int, unit: UnitState, machine: Model, state: BattleState, until: Moment | None = None
) -> Iterator[Reply]:
    totals = range(points, points + 10)
    for result, alike in groupby(
        totals, key=lambda total: vehicles.effect(total, unit, machine, state, state.rules, until)
    ):
        scores = list(alike)
        yield Reply(result.headline, result.events, result.detail, range(scores[0], scores[-1] + 1))


def _smouldering(unit: UnitState, machine: Model, state: BattleState) -> Iterator[Reminder]:
    kind = machine.profile.kind
    phase, sides = RALLYING if kind == "robot" else MOVEMENT, state.battle.sides if kind == "dreadnought" else None
    replies = Reply("It explodes", vehicles.exploded(unit, machine)), Reply("It holds")
    title, reason = "Smell of burning", "It explodes on this score."
    for each in each_turn(state, unit, phase, title, SMOULDERING, machine.id, sides=sides, reason=reason):
        yield replace(each, replies=replies, test=TargetNumber.at_least(title, "", 6))


def _advance_orders(unit: UnitState, robots: list[Model], state: BattleState) -> Iterator[Reminder]:
    leads = sorted({next((turns for most, turns in TURNS_AHEAD if score(each, "Int") <= most), 1) for each in robots})
    first = state.schedule.stage(unit.side, MOVEMENT)
    opening = f"Before it moves, its player writes each robot's direction for the first {counted(leads[-1], 'turn')}."
    yield Reminder(f"first orders/{unit.id}", first, "Robots' orders", unit.id, reason=opening, until=first)
    for each in each_turn(state, unit, RALLYING, "Robots' orders"):
        turns = " and ".join(str(each.when.turn + lead) for lead in leads)
        yield replace(each, reason=f"Its player writes each robot's direction for turn {turns}.")


def _wrecks(unit: UnitState, state: BattleState) -> Iterator[Reminder]:
    """For the crew of its own machines, or for a unit that rode in another's."""
    for carrier in (*crews.rides(unit, state), unit):
        off = () if carrier is unit else (Linked(unit.id, ABOARD, carrier.id, on=False),)
        for topic, _, end in crews.wrecks(unit, carrier):
            title, reason = "Crew saves", "Its machine is destroyed. Each model aboard saves or dies."
            replies = (replace(DONE, events=off),)
            yield Reminder(topic, end.when, title, unit.id, "", reason, replies, procedure=title, if_waived=off)


def debris(unit: UnitState, state: BattleState) -> Iterator[Reminder]:
    """What its lost machines and buildings do to others. The whole unit may be gone."""
    conditions = {} if unit.unit.kinds.isdisjoint(LIFELESS) else unit.conditions
    for model in (unit.unit.model(each) for each, was in conditions.items() if was.injuries):
        if not (model and model.profile.kind in LIFELESS and unit.is_slain(model)) or OFF_TABLE in unit.statuses:
            continue
        end = unit.condition(model.id).injuries[-1]
        for reason in model.effects.reminders(vocabulary.ON_COLLAPSE):
            yield Reminder(f"collapse/{model.id}", end.when, "Collapse", unit.id, model.id, reason)
        if model.profile.kind == "robot" and EXPLODED in unit.condition(model.id).statuses:
            reason = "Everything within 1″ takes an S 3 hit. Use Robot explosion in the calculator."
            yield Reminder(f"explosion/{model.id}", end.when, "Robot explosion", unit.id, model.id, reason)
        if end.cause == FIRE and gauges.is_airborne(unit, model):
            dice = f"{gauges.height_band(unit, model) + 1}D4"
            reason = f"It lands D12″ away at random. Whatever is beneath takes {dice}, and the difference in T."
            yield Reminder(f"debris/{model.id}", end.when, "Falling wreck", unit.id, model.id, reason)
