"""Units that break, run and rally."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import groupby

from gm_assistant.battle.events import Acted, StatusSet
from gm_assistant.battle.reminders import Reminder, Reply
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.turn import occasions
from gm_assistant.battle.units import Injury, UnitState
from gm_assistant.games.rogue_trader import armour, crews, morale
from gm_assistant.games.rogue_trader.morale import RALLY, ROUT
from gm_assistant.games.rogue_trader.profile import with_statuses
from gm_assistant.games.rogue_trader.statuses import FRENZIED, HATING, MOVED, PURSUING, ROUTING, STANDING_STILL
from gm_assistant.games.rogue_trader.tracker.moves import until_it_moves
from gm_assistant.games.rogue_trader.turn import FIRE, MOVEMENT, RALLYING
from gm_assistant.plugin.recurring import each_turn
from gm_assistant.remembering import by_identity
from gm_assistant.rules.reasons import modifier
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.status import FLED, IN_MELEE, OFF_TABLE
from gm_assistant.wording import listed, number


def reminders(unit: UnitState, state: BattleState) -> Iterator[Reminder]:
    if ROUTING in unit.statuses:
        yield from _flight(unit, state)
        yield from _rally(unit, state)
    elif unit.conditions:
        yield from _heavy_losses(crews.in_strength(unit, state.rules), state)
    if STANDING_STILL in unit.statuses:
        reason = "It may turn, re-form and fire, but not move. Troops who have rallied cannot fire slow weapons."
        yield from each_turn(state, unit, MOVEMENT, "Stands still", STANDING_STILL, is_fleeting=True, reason=reason)


@by_identity(64)
def moves(unit: UnitState, rules: Rulebook) -> tuple[Fraction, ...]:
    return unit.for_each(unit.standing, lambda model: armour.move(with_statuses(unit, model, rules), rules).total)


def injuries_by_turn(unit: UnitState, state: BattleState) -> Iterator[list[Injury]]:
    """Whatever befell it before it last rallied or calmed down, or before the GM caught up, is behind it."""
    if not unit.injuries:
        return iter(())
    fresh_start = max(unit.ended.get(status, -1) for status in (ROUTING, FRENZIED, HATING))
    earliest = min(state.caught_up, state.moment)
    recent = [each for each in unit.injuries if each.order > fresh_start and each.when >= earliest]
    return (list(group) for _, group in groupby(recent, key=lambda injury: injury.when.player_turn))


def can_be_routed(unit: UnitState, by: str, state: BattleState) -> bool:
    return morale.can_rout(unit, state.rules, state.units.get(by), state)


def rout_test(unit: UnitState, first: Injury, reason: str, state: BattleState) -> Reminder:
    topic = f"rout/{unit.id}/{first.cause}/{first.when.turn}/{first.when.side}"
    test = morale.steadiness(unit, "Ld", state.rules)
    return Reminder(topic, first.when, ROUT.name, unit.id, "", reason, ROUT.replies(unit), test)


def _heavy_losses(unit: UnitState, state: BattleState) -> Iterator[Reminder]:
    for suffered in injuries_by_turn(unit, state):
        fallen = [injury for injury in suffered if injury.fatal and injury.cause == FIRE]
        if not fallen or len(fallen) < morale.breaking_point(suffered[0].strength, state.rules):
            continue
        feared = {by for by in {injury.by for injury in fallen} if can_be_routed(unit, by, state)}
        if shot := [injury for injury in fallen if injury.by in feared]:
            strength = suffered[0].strength
            if len(shot) >= morale.breaking_point(strength, state.rules):
                yield rout_test(unit, shot[0], f"Lost {len(shot)} of {strength} to fire in one turn.", state)


def _flight(unit: UnitState, state: BattleState) -> Iterator[Reminder]:
    pace = 2 * min(moves(unit, state.rules))
    fled = StatusSet(unit.id, FLED)
    replies = [Reply("Has run", (Acted(unit.id, MOVED, is_told=False),)), Reply("Left the table", (fled,))]
    if chasing := [StatusSet(foe.id, OFF_TABLE) for foe in state.linked(unit, IN_MELEE) if PURSUING in foe.statuses]:
        replies.append(Reply("Left, and its pursuers too", (*chasing, fled)))
    reason = f"Routing: it runs {number(pace)}″ from the enemy, toward the nearest edge, before others move."
    answers, title = tuple(replies), "Compulsory move"
    owed = each_turn(state, unit, MOVEMENT, title, ROUTING, is_fleeting=True, reason=reason, replies=answers)
    return until_it_moves(unit, owed)


def _rally(unit: UnitState, state: BattleState) -> Iterator[Reminder]:
    rule, broke = state.rules["rule:Rallying"], unit.statuses[ROUTING]
    alone = [modifier(rule, "lone_model", "alone")] if len(unit.standing) == 1 else []
    foes = listed(foe.name for foe in state.linked(unit, IN_MELEE))
    contact = f" It cannot rally while {foes} is in contact." if foes else ""
    reason, stage = f"Routing since turn {max(broke.turn, 1)}.{contact}", state.schedule.stage(unit.side, RALLYING)
    test = morale.steadiness(unit, "Ld", state.rules, *alone)
    for when in occasions([stage], state.schedule.end_of_this_turn(broke), state.moment):
        yield Reminder(f"rally/{unit.id}", when, RALLY.name, unit.id, "", reason, RALLY.replies(unit), test)
