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
from gm_assistant.games.star_wars.formation import in_battle, initiative, is_locked, locked_together, quickest
from gm_assistant.games.star_wars.statuses import CAUGHT_BY, CHARGED, FOUGHT, STRIKES_FIRST
from gm_assistant.games.star_wars.tracker import actors
from gm_assistant.rules.status import IN_MELEE

STRIKES_BACK = "Strikes back"
Pair = tuple[UnitState, UnitState]


def reminders(state: BattleState) -> Iterator[Reminder]:
    """The roll-offs of locked combats, then new fights with the initiative's first, then the locked fights."""
    order, now = actors.sides_in_order(state), state.moment
    units = sorted(
        (unit for unit in state.units.values() if unit.is_on_table and unit.linked(IN_MELEE)),
        key=lambda unit: (not unit.did(CHARGED, now), order.index(unit.side)),
    )
    pairs = [(unit, enemy) for unit, enemy in combinations(units, 2) if (IN_MELEE, enemy.id) in unit.links]
    locked = [pair for pair in pairs if is_locked(*pair, state)]
    undecided: set[str] = set()
    for unit, enemy in locked:
        # There is nothing to decide once either has won or struck, or if either cannot attack.
        if unit.id not in undecided and all(_has_attacks(each, state) for each in (unit, enemy)):
            combatants = locked_together(unit, state)
            if any(each.did(STRIKES_FIRST, now) for each in combatants):
                continue
            if (roll_off := _who_strikes_first(combatants, state)).key not in state.answered:
                undecided.update(each.id for each in combatants)
                yield roll_off
    new = [_charger_first(*pair, state) for pair in pairs if not is_locked(*pair, state)]
    fights = sorted(new, key=lambda pair: (not pair[0].did(CHARGED, now), order.index(pair[0].side)))
    fights += (_winner_first(unit, enemy, state) for unit, enemy in locked if unit.id not in undecided)
    steps = [step for pair in fights for step in islice(_attacks(*pair, state), 1)]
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


def _charger_first(first: UnitState, second: UnitState, state: BattleState) -> Pair:
    """A unit that charged one enemy, and was then charged by another, defends against that other."""

    def has_charged(unit: UnitState, enemy: UnitState) -> bool:
        met = (each for each in unit.linked(IN_MELEE) if unit.links[IN_MELEE, each].turn == state.moment.turn)
        return unit.did(CHARGED, state.moment) and next(met, "") == enemy.id

    return (second, first) if has_charged(second, first) and not has_charged(first, second) else (first, second)


def _winner_first(first: UnitState, second: UnitState, state: BattleState) -> Pair:
    return (second, first) if second.did(STRIKES_FIRST, state.moment) else (first, second)


def _has_attacks(unit: UnitState, state: BattleState) -> bool:
    return not (unit.did(FOUGHT, state.moment) or in_battle(unit, state).why_not(terms.ATTACKING))


def _attacks(first: UnitState, second: UnitState, state: BattleState) -> Iterator[Reminder]:
    """The calculator settles a pair's reminder whichever of them struck, so a reply has a topic of its own."""
    now, when = state.moment, actors.this_round(turn.CLOSE_COMBAT, state)
    for unit, enemy in ((first, second), (second, first)):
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


def _who_strikes_first(combatants: list[UnitState], state: BattleState) -> Reminder:
    """One roll-off for them all, in which each side has its best Initiative."""
    when = actors.this_round(turn.CLOSE_COMBAT, state)
    sides = ([unit for unit in combatants if unit.side == side] for side in actors.sides_in_order(state))
    rivals = [units for units in sides if units]
    best = [quickest(units, state) for units in rivals]
    return Reminder(
        f"locked/{'/'.join(sorted(unit.id for unit in combatants))}",
        when,
        "Locked combat",
        best[0].id,
        reason="The winner may close up by a standard move, and strikes first.",
        replies=tuple(
            Reply(
                f"Won by {state.battle.army(units[0].side).name}",
                tuple(Acted(unit.id, STRIKES_FIRST, is_told=False) for unit in units),
            )
            for units in rivals
        ),
        roll_off=tuple(initiative(unit, state) for unit in best),
        procedure="Locked combat",
        other=best[-1].id,
        until=when,
    )
