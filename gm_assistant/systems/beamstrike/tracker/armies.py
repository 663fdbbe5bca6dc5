"""What a whole army owes: its break test, its rallies, and its calls for reinforcements."""

from collections.abc import Iterator

from gm_assistant.combat.target import TargetNumber
from gm_assistant.game.recurring import each_turn
from gm_assistant.game.tracking import Meter
from gm_assistant.play.events import Linked, SideSet, StatusSet
from gm_assistant.play.reminders import FAILED, PASSED, Reminder, Reply, totals
from gm_assistant.play.state import BattleState
from gm_assistant.play.turn import SET_UP, occasions
from gm_assistant.play.units import ABOARD, OFF_TABLE, UnitState
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.systems.beamstrike import figures, morale, turn
from gm_assistant.systems.beamstrike.procedures.rolls import call_score


def meter(side: str, state: BattleState, rules: Rulebook) -> Meter:
    now = morale.of_army(side, state, rules)
    spirit = (
        "broken" if state.side_has(side, turn.BROKEN) else "shaken" if now.is_shaken else f"shaken at {now.shaken_at}"
    )
    danger = max(now.shaken_at, now.left) if state.side_has(side, turn.BROKEN) else now.shaken_at
    return Meter(f"Morale {now.left} of {now.start} · {spirit}", now.left, max(now.start, now.left), danger)


def reminders(side: str, state: BattleState, rules: Rulebook) -> Iterator[Reminder]:
    name, schedule = state.battle.army(side).name, state.schedule
    present = [unit for unit in state.units_of(side) if unit.is_on_table]
    if broke := state.side_statuses.get((side, turn.BROKEN)):
        for unit in present:
            for model in (each for each in unit.standing if figures.leads(each) or figures.is_hero(each)):
                rallied = (StatusSet(unit.id, turn.RALLIED),)
                replies = tuple(
                    Reply(str(each.start), rallied, "So many troops within 8″ stay with it.", each)
                    for each in totals("D6")
                )
                best_of = 1 + (figures.leads(model) and figures.is_hero(model))
                yield Reminder(
                    f"rally/{model.id}",
                    broke,
                    "Rally",
                    unit.id,
                    model.id,
                    "How many troops stay?",
                    replies,
                    dice="D6",
                    best_of=best_of,
                )
        reason = (
            "All but fanatics, robots and the rallied make a full move to their own edge, in this move or the second."
        )
        for when in occasions([schedule.stage(side, turn.FIRST_MOVE.name)], broke, state.moment) if present else ():
            yield Reminder(f"retreat/{side}", when, f"{name} must retreat", reason=reason, until=when)
    elif present and (now := morale.of_army(side, state, rules)).is_shaken:
        test = TargetNumber.on_dice(
            "Break test", "2D6", figures.modifier(rules["rule:Morale"], "breaks_on", "High breaks")
        )
        replies = Reply("It breaks", (SideSet(side, turn.BROKEN),)), Reply("It holds")
        reason = f"It is shaken, with {now.left} of {now.start} morale points left, and breaks on this score."
        since = schedule.before(now.since) or SET_UP if now.since.turn else SET_UP
        for when in occasions([schedule.stage(side, turn.CLOSE_COMBAT.name)], since, state.moment):
            yield Reminder(f"break/{side}", when, f"Break test for {name}", reason=reason, replies=replies, test=test)


def arrival(unit: UnitState, state: BattleState, rules: Rulebook) -> Iterator[Reminder]:
    """For a unit that is off the table. One that is aboard a drop ship comes with it."""
    army = [each for each in state.units_of(unit.side) if each.is_on_table]
    if state.linked(unit, ABOARD) or not army:
        return
    callers = ((each, [model for model in each.standing if not figures.is_artificial(model)]) for each in army)
    score = min((call_score(each, models, state, rules) for each, models in callers), key=lambda each: each.value)
    is_ship = any("drop-ship" in model.profile.tags for model in unit.standing)
    comes = (StatusSet(unit.id, OFF_TABLE, on=False), *[StatusSet(unit.id, turn.LANDED)] * is_ship)
    sequel = "Land it anywhere." if is_ship else "Place it within 2″ of its own edge. It moves no further."
    replies = [Reply(PASSED, comes, sequel), Reply(FAILED), Reply("Not called")]
    if not is_ship and any("pod" in model.profile.tags for each in army for model in each.standing):
        replies.append(Reply("Comes by pod", comes, "A pod takes 5 figures or a light vehicle in each player turn."))
    reason = (
        "Its army is broken: it is lost unless it can join a rally."
        if state.side_has(unit.side, turn.BROKEN)
        else "It comes if it is called with this score."
    )
    test = TargetNumber.modified("Call", score)
    yield from each_turn(
        state,
        unit,
        turn.MOVES,
        "Reinforcement",
        OFF_TABLE,
        is_fleeting=True,
        reason=reason,
        replies=tuple(replies),
        test=test,
    )


def drop_ship(unit: UnitState, state: BattleState) -> Iterator[Reminder]:
    if not any("drop-ship" in model.profile.tags for model in unit.standing):
        return
    if turn.UNLOADED in unit.statuses:
        leaves = (
            *(StatusSet(unit.id, each, on=False) for each in (turn.LANDED, turn.UNLOADED)),
            StatusSet(unit.id, OFF_TABLE),
        )
        yield from each_turn(
            state,
            unit,
            turn.MOVES,
            "Drop ship leaves",
            turn.UNLOADED,
            reason="It may be called again.",
            replies=(Reply("Done", leaves),),
        )
    elif turn.LANDED in unit.statuses:
        riders = [each.id for each in state.units.values() if (ABOARD, unit.id) in each.links]
        out = (
            event
            for each in riders
            for event in (Linked(each, ABOARD, unit.id, on=False), StatusSet(each, OFF_TABLE, on=False))
        )
        replies = (Reply("Done", (*out, StatusSet(unit.id, turn.UNLOADED))),)
        yield from each_turn(
            state,
            unit,
            turn.MOVES,
            "Drop ship unloads",
            turn.LANDED,
            reason="Place its troops within 1″.",
            replies=replies,
        )
