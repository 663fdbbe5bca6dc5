"""Close combats, new and locked, in the order that they are fought."""

from collections.abc import Iterator
from itertools import combinations, islice

from msgspec.structs import replace

from gm_assistant.battle.events import Acted, Linked
from gm_assistant.battle.reminders import WAIVED, Reminder, Reply
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import IN_MELEE, UnitState
from gm_assistant.games.star_wars import commands, kinds, profile, turn
from gm_assistant.games.star_wars.tracker import rounds


def reminders(state: BattleState) -> Iterator[Reminder]:
    """The roll-offs of locked combats, then new fights with the initiative's first, then the locked fights."""
    order, now = rounds.sides_in_order(state), state.moment
    units = sorted(
        (unit for unit in state.units.values() if unit.is_on_table and unit.linked(IN_MELEE)),
        key=lambda unit: (not unit.did(turn.CHARGED, now), order.index(unit.side)),
    )
    fights: list[tuple[UnitState, UnitState]] = []
    for pair in ((unit, enemy) for unit, enemy in combinations(units, 2) if (IN_MELEE, enemy.id) in unit.links):
        if _needs_roll_off(*pair, state) and (roll_off := _who_strikes_first(*pair, state)).key not in state.answered:
            yield roll_off
        else:
            fights.append(pair)
    for pair in sorted(fights, key=lambda each: _is_locked(each[0], each[1], state)):
        yield from islice(_attacks(*pair, state), 1)


def free_attacks(state: BattleState) -> Iterator[Reminder]:
    for unit in (each for each in state.units.values() if each.is_on_table):
        yield from (_free_attacks(unit, enemy) for enemy in state.linked(unit, turn.CAUGHT_BY))


def _free_attacks(unit: UnitState, enemy: UnitState) -> Reminder:
    done = (Linked(unit.id, turn.CAUGHT_BY, enemy.id, on=False),)
    return Reminder(
        f"free attacks/{unit.id}/{enemy.id}",
        unit.links[turn.CAUGHT_BY, enemy.id],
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


def _needs_roll_off(first: UnitState, second: UnitState, state: BattleState) -> bool:
    """There is nothing to decide once either has won or struck, or if either cannot attack."""
    return _is_locked(first, second, state) and not any(
        unit.did(turn.STRIKES_FIRST, state.moment) or not _has_attacks(unit, state) for unit in (first, second)
    )


def _has_attacks(unit: UnitState, state: BattleState) -> bool:
    return not (unit.did(turn.FOUGHT, state.moment) or rounds.why_not_attack(unit, state))


def _attacks(first: UnitState, second: UnitState, state: BattleState) -> Iterator[Reminder]:
    """The calculator settles a pair's reminder whichever of them struck, so a reply has a topic of its own."""
    now, when = state.moment, rounds.this_round(turn.CLOSE_COMBAT, state)
    pair = (second, first) if second.did(turn.STRIKES_FIRST, now) else (first, second)
    for unit, enemy in (pair, pair[::-1]):
        opening = Reminder(
            f"attack/{unit.id}/{enemy.id}",
            when,
            "Attacks",
            unit.id,
            reason=f"{unit.name} makes all its attacks.",
            replies=(Reply("Done", (Acted(unit.id, turn.FOUGHT, is_told=False),)),),
            procedure="Close combat",
            other=enemy.id,
            until=when,
        )
        reply = replace(opening, topic=f"reply/{unit.id}/{enemy.id}", title="Strikes back")
        is_waived = WAIVED in (state.answered.get(each.key) for each in (opening, reply))
        step = reply if enemy.did(turn.FOUGHT, now) else opening
        if _has_attacks(unit, state) and not is_waived and step.key not in state.answered:
            yield step


def _who_strikes_first(first: UnitState, second: UnitState, state: BattleState) -> Reminder:
    pair, when = (first, second), rounds.this_round(turn.CLOSE_COMBAT, state)
    names = [state.battle.army(unit.side).name for unit in pair]
    return Reminder(
        f"locked/{'/'.join(sorted(unit.id for unit in pair))}",
        when,
        "Locked combat",
        first.id,
        reason="The winner may close up by a standard move, and strikes first.",
        replies=tuple(
            Reply(f"Won by {name}", (Acted(unit.id, turn.STRIKES_FIRST, is_told=False),))
            for name, unit in zip(names, pair, strict=True)
        ),
        roll_off=tuple(profile.total(commands.known(unit, state).best(kinds.INITIATIVE)) for unit in pair),
        procedure="Locked combat",
        other=second.id,
        until=when,
    )
