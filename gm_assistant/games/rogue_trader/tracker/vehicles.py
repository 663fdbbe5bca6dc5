"""Damaged, runaway and slow-witted machines."""

from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from gm_assistant.battle.events import Linked
from gm_assistant.battle.reminders import DONE, Reminder, Reply
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.turn import Moment
from gm_assistant.battle.units import INSIDE, UnitState
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader import gauges
from gm_assistant.games.rogue_trader.kinds import CREWED, MACHINES
from gm_assistant.games.rogue_trader.procedures import vehicles
from gm_assistant.games.rogue_trader.profile import score, with_statuses
from gm_assistant.games.rogue_trader.statuses import OUT_OF_CONTROL, SMOULDERING
from gm_assistant.games.rogue_trader.turn import MOVEMENT, RALLYING
from gm_assistant.plugin.recurring import each_turn
from gm_assistant.rules.manifest import CATCHING_UP
from gm_assistant.rules.status import ABOARD
from gm_assistant.wording import counted

SPECIAL_DAMAGE, SUFFERS = "Special damage", "It suffers some"
TURNS_AHEAD = ((5, 3), (7, 2))
"""For an Int of up to so much, how many turns ahead a robot's orders are written."""


def reminders(unit: UnitState, state: BattleState) -> Iterator[Reminder]:
    own = [with_statuses(unit, model, state.rules) for model in unit.standing if model.profile.kind in MACHINES]
    if own and OUT_OF_CONTROL in unit.statuses:
        title, reason = "Out of control", "Roll its speed and course, and move it before other models."
        yield from each_turn(state, unit, MOVEMENT, title, OUT_OF_CONTROL, reason=reason, procedure=title)
    for machine in own:
        yield from _special_damage(unit, machine, state)
        if SMOULDERING in unit.condition(machine.id).statuses:
            yield from _smouldering(unit, machine, state)
        if gauges.speed(unit, machine, 0) > gauges.top_speed(machine):
            title, reason = "Overspeed", f"It is over its safe {gauges.top_speed(machine)}″, and may lose control."
            yield from each_turn(state, unit, MOVEMENT, title, is_fleeting=True, reason=reason, procedure=title)
    if robots := [model for model in own if model.profile.kind == "robot"]:
        yield from _advance_orders(unit, robots, state)
    yield from _wrecks(unit, state)


def _special_damage(unit: UnitState, machine: Model, state: BattleState) -> Iterator[Reminder]:
    """One roll for all that a turn has done, so it waits for that turn's last phase."""
    injuries = unit.condition(machine.id).injuries
    for when, hits in groupby(injuries, key=lambda injury: state.schedule.end_of_this_turn(injury.when)):
        damage, topic = sum(hit.wounds for hit in hits), f"damage/{machine.id}/{when.turn}/{when.side}"
        reason = f"It took {counted(damage, 'damage point')} in one turn, and suffers on this score."
        test, replies = vehicles.chance_of_special_damage(damage), (Reply(SUFFERS), Reply("None"))
        chance = Reminder(
            topic, when, SPECIAL_DAMAGE, unit.id, machine.id, reason, replies, test, procedure=SPECIAL_DAMAGE
        )
        yield chance
        if state.answered.get(chance.key) == SUFFERS:
            effects, dice = tuple(_effects(damage, unit, machine, state)), vehicles.effect_dice(damage)
            reason = "What has gone wrong?"
            yield Reminder(f"{topic}/effect", when, SPECIAL_DAMAGE, unit.id, machine.id, reason, effects, dice=dice)


def _effects(damage: int, unit: UnitState, machine: Model, state: BattleState) -> Iterator[Reply]:
    totals = range(damage, damage + 10)
    for result, alike in groupby(totals, key=lambda total: vehicles.effect(total, unit, machine, state, state.rules)):
        scores = list(alike)
        yield Reply(result.headline, result.events, result.detail, range(scores[0], scores[-1] + 1))


def _smouldering(unit: UnitState, machine: Model, state: BattleState) -> Iterator[Reminder]:
    kind = machine.profile.kind
    phase, sides = RALLYING if kind == "robot" else MOVEMENT, state.battle.sides if kind == "dreadnought" else None
    replies = Reply("It explodes", (vehicles.destroyed(unit, machine),)), Reply("It holds")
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
    rides = [state.units[each] for each in unit.linked(ABOARD) if each in state.units]
    for carrier in [*rides, unit] if any(model.post in INSIDE for model in unit.standing) else rides:
        if (when := _wrecked(carrier)) and when >= unit.links.get((ABOARD, carrier.id), when):
            off = tuple(Linked(unit.id, ABOARD, each.id, on=False) for each in rides if each is carrier)
            topic, title = f"wreck/{unit.id}/{carrier.id}", "Crew saves"
            reason, replies = "Its machine is destroyed. Each model aboard saves or dies.", (replace(DONE, events=off),)
            yield Reminder(topic, when, title, unit.id, "", reason, replies, procedure=title, if_waived=off)


def _wrecked(unit: UnitState) -> Moment | None:
    hulls = (unit.condition(model.id) for model in unit.unit.models if model.profile.kind in CREWED)
    fatal = (each for hull in hulls for each in hull.injuries if each.fatal and each.cause != CATCHING_UP)
    return max((each.when for each in fatal), default=None)
