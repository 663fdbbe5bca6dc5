"""Damaged, runaway and slow-witted machines."""

from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from gm_assistant.battle.events import Linked
from gm_assistant.battle.regrouping import UNSEEN_LOSS
from gm_assistant.battle.reminders import DONE, Reminder, Reply
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.turn import Moment
from gm_assistant.battle.units import ABOARD, INSIDE, UnitState
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader import gauges
from gm_assistant.games.rogue_trader.kinds import MACHINES
from gm_assistant.games.rogue_trader.procedures import machines
from gm_assistant.games.rogue_trader.profile import score
from gm_assistant.games.rogue_trader.statuses import OUT_OF_CONTROL
from gm_assistant.games.rogue_trader.turn import MOVEMENT, RALLYING
from gm_assistant.plugin.recurring import each_turn
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import counted

SMOULDERING = "Smell of burning"
SUFFERS = "It suffers some"
TURNS_AHEAD = ((5, 3), (7, 2))
"""For an Int of up to so much, how many turns ahead a robot's orders are written."""


def reminders(unit: UnitState, state: BattleState, rules: Rulebook) -> Iterator[Reminder]:
    own = [model for model in unit.standing if model.profile.kind in MACHINES]
    if own and OUT_OF_CONTROL in unit.statuses:
        reason = "Roll its speed and course, and move it before other models."
        yield from each_turn(
            state, unit, MOVEMENT, OUT_OF_CONTROL, OUT_OF_CONTROL, reason=reason, procedure=OUT_OF_CONTROL
        )
    for machine in own:
        yield from _special_damage(unit, machine, state, rules)
        if machine in unit.marked.get(SMOULDERING, ()):
            yield from _smouldering(unit, machine, state)
        if gauges.speed(unit, machine, 0) > gauges.top_speed(machine):
            reason = f"It is over its safe {gauges.top_speed(machine)}″, and may lose control."
            yield from each_turn(
                state, unit, MOVEMENT, "Overspeed", is_fleeting=True, reason=reason, procedure="Overspeed"
            )
    if robots := [model for model in own if model.profile.kind == "robot"]:
        yield from _advance_orders(unit, robots, state)
    yield from _wrecks(unit, state)


def _special_damage(unit: UnitState, machine: Model, state: BattleState, rules: Rulebook) -> Iterator[Reminder]:
    """One roll for all that a turn has done, so it waits for that turn's last phase."""
    injuries = unit.condition(machine.id).injuries
    for when, hits in groupby(injuries, key=lambda injury: state.schedule.end_of_this_turn(injury.when)):
        damage, topic = sum(hit.wounds for hit in hits), f"damage/{machine.id}/{when.turn}/{when.side}"
        chance = Reminder(
            topic,
            when,
            "Special damage",
            unit.id,
            machine.id,
            f"It took {counted(damage, 'damage point')} in one turn, and suffers on this score.",
            (Reply(SUFFERS), Reply("None")),
            machines.chance_of_special_damage(damage),
            procedure="Special damage",
        )
        yield chance
        if state.answered.get(chance.key) == SUFFERS:
            dice = machines.effect_dice(damage)
            outcomes = groupby(
                range(damage, damage + 10), key=lambda total: machines.effect(total, unit, machine, state, rules)
            )
            replies = tuple(
                Reply(result.headline, result.events, result.detail, range(min(totals), max(totals) + 1))
                for result, totals in ((result, list(totals)) for result, totals in outcomes)
            )
            yield Reminder(
                f"{topic}/effect", when, chance.title, unit.id, machine.id, "What has gone wrong?", replies, dice=dice
            )


def _smouldering(unit: UnitState, machine: Model, state: BattleState) -> Iterator[Reminder]:
    kind = machine.profile.kind
    return each_turn(
        state,
        unit,
        RALLYING if kind == "robot" else MOVEMENT,
        SMOULDERING,
        SMOULDERING,
        machine.id,
        sides=state.battle.sides if kind == "dreadnought" else None,
        reason="It explodes on this score.",
        replies=(Reply("It explodes", (machines.destroyed(unit, machine),)), Reply("It holds")),
        test=TargetNumber.at_least(SMOULDERING, "", 6),
    )


def _advance_orders(unit: UnitState, robots: list[Model], state: BattleState) -> Iterator[Reminder]:
    leads = sorted({next((turns for most, turns in TURNS_AHEAD if score(each, "Int") <= most), 1) for each in robots})
    first = state.schedule.stage(unit.side, MOVEMENT.name)
    opening = f"Before it moves, its player writes each robot's direction for the first {counted(leads[-1], 'turn')}."
    yield Reminder(f"first orders/{unit.id}", first, "Robots' orders", unit.id, reason=opening, until=first)
    for each in each_turn(state, unit, RALLYING, "Robots' orders"):
        turns = " and ".join(str(each.when.turn + lead) for lead in leads)
        yield replace(each, reason=f"Its player writes each robot's direction for turn {turns}.")


def _wrecks(unit: UnitState, state: BattleState) -> Iterator[Reminder]:
    """For the crew of its own machines, or for a unit that rode in another's."""
    rides = [state.units[each] for each in unit.linked(ABOARD) if each in state.units]
    for carrier in rides + [unit] * any(model.post in INSIDE for model in unit.standing):
        if (when := _wrecked(carrier)) and when >= unit.links.get((ABOARD, carrier.id), when):
            off = tuple(Linked(unit.id, ABOARD, each.id, on=False) for each in rides if each is carrier)
            yield Reminder(
                f"wreck/{unit.id}/{carrier.id}",
                when,
                "Crew saves",
                unit.id,
                reason="Its machine is destroyed. Each model aboard saves or dies.",
                replies=(replace(DONE, events=off),),
                procedure="Crew saves",
                if_waived=off,
            )


def _wrecked(unit: UnitState) -> Moment | None:
    hulls = (unit.condition(model.id) for model in unit.unit.models if model.profile.kind in ("vehicle", "dreadnought"))
    return max(
        (each.when for hull in hulls for each in hull.injuries if each.fatal and each.cause != UNSEEN_LOSS),
        default=None,
    )
