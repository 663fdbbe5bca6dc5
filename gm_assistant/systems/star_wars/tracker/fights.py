"""Close combats, new and locked, in the order that they are fought."""

from collections.abc import Iterator

from gm_assistant.play.events import Acted, Linked
from gm_assistant.play.reminders import Reminder, Reply
from gm_assistant.play.state import BattleState
from gm_assistant.play.units import IN_MELEE, UnitState
from gm_assistant.systems.star_wars import commands, kinds, profile, turn
from gm_assistant.systems.star_wars.tracker import rounds


def reminders(state: BattleState) -> Iterator[Reminder]:
    order, now = rounds.sides_in_order(state), state.moment
    units = sorted(
        (unit for unit in state.units.values() if unit.is_on_table and unit.links),
        key=lambda unit: (not unit.did(turn.CHARGED, now), order.index(unit.side)),
    )
    for place, unit in enumerate(units):
        for enemy in state.linked(unit, turn.CAUGHT_BY):
            yield _free_attacks(unit, enemy)
        for enemy in (each for each in state.linked(unit, IN_MELEE) if each in units[place:]):
            yield from _fight(unit, enemy, state)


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


def _fight(first: UnitState, second: UnitState, state: BattleState) -> Iterator[Reminder]:
    """Only its next step, since settling one step in the calculator settles all that the pair owes."""
    now, when = state.moment, rounds.this_round(turn.CLOSE_COMBAT, state)
    pair, is_locked = (first, second), first.links[IN_MELEE, second.id].turn < now.turn
    is_undecided = not any(unit.did(deed, now) for unit in pair for deed in (turn.STRIKES_FIRST, turn.FOUGHT))
    steps = [_who_strikes_first(first, second, state)] if is_locked and is_undecided else []
    if second.did(turn.STRIKES_FIRST, now):
        pair = second, first
    for title, (unit, enemy) in (("Attacks", pair), ("Strikes back", pair[::-1])):
        if not (unit.did(turn.FOUGHT, now) or rounds.why_not_attack(unit, state)):
            steps.append(
                Reminder(
                    f"fight/{unit.id}/{enemy.id}",
                    when,
                    title,
                    unit.id,
                    reason=f"{unit.name} makes all its attacks.",
                    replies=(Reply("Done", (Acted(unit.id, turn.FOUGHT),)),),
                    procedure="Close combat",
                    other=enemy.id,
                    until=when,
                )
            )
    yield from [step for step in steps if step.key not in state.answered][:1]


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
            Reply(name, (Acted(unit.id, turn.STRIKES_FIRST, is_told=False),))
            for name, unit in zip(names, pair, strict=True)
        ),
        roll_off=tuple(profile.total(commands.known(unit, state).best(kinds.INITIATIVE)) for unit in pair),
        procedure="Locked combat",
        other=second.id,
        until=when,
    )
