"""Units that break, run and rally."""

from collections.abc import Iterator
from itertools import groupby

from gm_assistant.battle.events import Acted, StatusSet
from gm_assistant.battle.reminders import Reminder, Reply
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.turn import occasions
from gm_assistant.battle.units import FLED, IN_MELEE, OFF_TABLE, ROUTING, Injury, UnitState
from gm_assistant.games.rogue_trader import armour, morale
from gm_assistant.games.rogue_trader.morale_tests import RALLY, ROUT
from gm_assistant.games.rogue_trader.statuses import FRENZIED, HATING, PURSUING, STANDING_STILL
from gm_assistant.games.rogue_trader.turn import FIRE, MOVED, MOVEMENT, RALLYING
from gm_assistant.plugin.recurring import each_turn
from gm_assistant.rules.reasons import Reason
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import listed, number


def reminders(unit: UnitState, state: BattleState, rules: Rulebook) -> Iterator[Reminder]:
    if ROUTING in unit.statuses:
        yield from _flight(unit, state, rules)
        yield from _rally(unit, state, rules)
    elif unit.conditions and morale.can_rout(unit):
        yield from _heavy_losses(unit, state, rules)
    if STANDING_STILL in unit.statuses:
        reason = "It may turn, re-form and fire, but not move. Troops who have rallied cannot fire slow weapons."
        yield from each_turn(state, unit, MOVEMENT, "Stands still", STANDING_STILL, is_fleeting=True, reason=reason)


def injuries_by_turn(unit: UnitState, state: BattleState) -> Iterator[list[Injury]]:
    """Whatever befell it before it last rallied or calmed down, or before the GM caught up, is behind it."""
    fresh_start = max(unit.ended.get(status, -1) for status in (ROUTING, FRENZIED, HATING))
    earliest = min(state.caught_up, state.moment)
    recent = [each for each in unit.injuries if each.order > fresh_start and each.when >= earliest]
    return (list(group) for _, group in groupby(recent, key=lambda injury: injury.when.player_turn))


def rout_test(unit: UnitState, first: Injury, reason: str) -> Reminder:
    topic = f"rout/{unit.id}/{first.cause}/{first.when.turn}/{first.when.side}"
    return Reminder(topic, first.when, ROUT.name, unit.id, "", reason, ROUT.replies(unit), morale.leadership(unit))


def _heavy_losses(unit: UnitState, state: BattleState, rules: Rulebook) -> Iterator[Reminder]:
    for suffered in injuries_by_turn(unit, state):
        if shot := [injury for injury in suffered if injury.fatal and injury.cause == FIRE]:
            strength = suffered[0].strength
            if len(shot) >= morale.breaking_point(strength, rules):
                yield rout_test(unit, shot[0], f"Lost {len(shot)} of {strength} to fire in one turn.")


def _flight(unit: UnitState, state: BattleState, rules: Rulebook) -> Iterator[Reminder]:
    pace = 2 * min(unit.for_each(unit.standing, lambda model: armour.move(model, rules).total))
    fled = StatusSet(unit.id, FLED)
    replies = [Reply("Has run", (Acted(unit.id, MOVED, is_told=False),)), Reply("Left the table", (fled,))]
    if chasing := [StatusSet(foe.id, OFF_TABLE) for foe in state.linked(unit, IN_MELEE) if PURSUING in foe.statuses]:
        replies.append(Reply("Left, and its pursuers too", (*chasing, fled)))
    reason = f"Routing: it runs {number(pace)}″ from the enemy, toward the nearest edge, before others move."
    yield from each_turn(
        state, unit, MOVEMENT, "Compulsory move", ROUTING, is_fleeting=True, reason=reason, replies=tuple(replies)
    )


def _rally(unit: UnitState, state: BattleState, rules: Rulebook) -> Iterator[Reminder]:
    rule, broke = rules["rule:Rallying"], unit.statuses[ROUTING]
    alone = Reason("alone", rule.number("lone_model") * (len(unit.standing) == 1), rule.origin_of("lone_model"))
    foes = listed(foe.name for foe in state.linked(unit, IN_MELEE))
    contact = f" It cannot rally while {foes} is in contact." if foes else ""
    stage = state.schedule.stage(unit.side, RALLYING.name)
    for when in occasions([stage], state.schedule.end_of_this_turn(broke), state.moment):
        yield Reminder(
            f"rally/{unit.id}",
            when,
            RALLY.name,
            unit.id,
            reason=f"Routing since turn {max(broke.turn, 1)}.{contact}",
            replies=RALLY.replies(unit),
            test=morale.leadership(unit, alone),
        )
