"""Close combats, new and locked, in the order that they are fought."""

from collections.abc import Iterator
from itertools import combinations, islice

from msgspec.structs import replace

from gm_assistant.battle.events import Acted, Linked
from gm_assistant.battle.reminders import WAIVED, Reminder, Reply
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.games.star_wars import turn
from gm_assistant.games.star_wars import vocabulary as terms
from gm_assistant.games.star_wars.formation import in_battle
from gm_assistant.games.star_wars.stats import total
from gm_assistant.games.star_wars.statuses import CAUGHT_BY, CHARGED, FOUGHT, STRIKES_FIRST
from gm_assistant.games.star_wars.tracker import actors
from gm_assistant.rules.status import IN_MELEE

STRIKES_BACK = "Strikes back"


def reminders(state: BattleState) -> Iterator[Reminder]:
    """The roll-offs of locked combats, then new fights with the initiative's first, then the locked fights."""
    order, now = actors.sides_in_order(state), state.moment
    units = sorted(
        (unit for unit in state.units.values() if unit.is_on_table and unit.linked(IN_MELEE)),
        key=lambda unit: (not unit.did(CHARGED, now), order.index(unit.side)),
    )
    fights: list[tuple[UnitState, UnitState]] = []
    for pair in ((unit, enemy) for unit, enemy in combinations(units, 2) if (IN_MELEE, enemy.id) in unit.links):
        # There is nothing to decide once either has won or struck, or if either cannot attack.
        is_open = _is_locked(*pair, state) and all(_has_attacks(one, state) for one in pair)
        is_open = is_open and not any(one.did(STRIKES_FIRST, now) for one in pair)
        if is_open and (roll_off := _who_strikes_first(*pair, state)).key not in state.answered:
            yield roll_off
        else:
            fights.append(pair)
    in_order = sorted(fights, key=lambda each: _is_locked(each[0], each[1], state))
    steps = [step for pair in in_order for step in islice(_attacks(*pair, state), 1)]
    # One side makes all its attacks first, so a unit that several attack strikes back after the last of them.
    attacked = {step.other for step in steps if step.title != STRIKES_BACK}
    yield from (step for step in steps if step.title != STRIKES_BACK or step.unit not in attacked)


def free_attacks(unit: UnitState, state: BattleState) -> Iterator[Reminder]:
    for enemy in state.linked(unit, CAUGHT_BY):
        done = (Linked(unit.id, CAUGHT_BY, enemy.id, on=False),)
        yield Reminder(
            f"free attacks/{unit.id}/{enemy.id}",
            unit.links[CAUGHT_BY, enemy.id],
            "Free attacks",
            enemy.id,
            reason=f"One on each model of {unit.name} that leaves.",
            replies=(Reply("Done", done),),
            procedure="Free attacks",
            other=unit.id,
            if_waived=done,
        )


def _is_locked(first: UnitState, second: UnitState, state: BattleState) -> bool:
    return first.links[IN_MELEE, second.id].turn < state.moment.turn


def _has_attacks(unit: UnitState, state: BattleState) -> bool:
    return not (unit.did(FOUGHT, state.moment) or in_battle(unit, state).why_not(terms.ATTACKING))


def _attacks(first: UnitState, second: UnitState, state: BattleState) -> Iterator[Reminder]:
    """The calculator settles a pair's reminder whichever of them struck, so a reply has a topic of its own."""
    now, when = state.moment, actors.this_round(turn.CLOSE_COMBAT, state)
    pair = (second, first) if second.did(STRIKES_FIRST, now) else (first, second)
    for unit, enemy in (pair, pair[::-1]):
        opening = Reminder(
            f"attack/{unit.id}/{enemy.id}",
            when,
            "Attacks",
            unit.id,
            reason=f"{unit.name} makes all its attacks.",
            replies=(Reply("Done", (Acted(unit.id, FOUGHT, is_told=False),)),),
            procedure="Close combat",
            other=enemy.id,
            until=when,
        )
        reply = replace(opening, topic=f"reply/{unit.id}/{enemy.id}", title=STRIKES_BACK)
        is_waived = WAIVED in (state.answered.get(each.key) for each in (opening, reply))
        step = reply if enemy.did(FOUGHT, now) else opening
        if _has_attacks(unit, state) and not is_waived and step.key not in state.answered:
            yield step


def _who_strikes_first(first: UnitState, second: UnitState, state: BattleState) -> Reminder:
    pair, when = (first, second), actors.this_round(turn.CLOSE_COMBAT, state)
    return Reminder(
        f"locked/{'/'.join(sorted(unit.id for unit in pair))}",
        when,
        "Locked combat",
        first.id,
        reason="The winner may close up by a standard move, and strikes first.",
        replies=tuple(
            Reply(f"Won by {state.battle.army(unit.side).name}", (Acted(unit.id, STRIKES_FIRST, is_told=False),))
            for unit in pair
        ),
        roll_off=tuple(total(in_battle(unit, state).best(terms.INITIATIVE)) for unit in pair),
        procedure="Locked combat",
        other=second.id,
        until=when,
    )
