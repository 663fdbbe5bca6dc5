"""What a whole army owes: its break test, its rallies and retreat, and the fire support that it has called."""

from collections.abc import Iterator

from gm_assistant.battle.events import SideSet, StatusSet
from gm_assistant.battle.reminders import Reminder, Reply, totals
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.survey import survey_of
from gm_assistant.battle.turn import SET_UP, Moment, occasions
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.games.beamstrike import morale, profile, statuses, turn
from gm_assistant.games.beamstrike.tracker.actors import why_not_move
from gm_assistant.games.beamstrike.tracker.model_statuses import after_the_fire, next_fire
from gm_assistant.plugin.tracker import Meter
from gm_assistant.rules.reasons import modifier
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import counted, listed, out_of


def meter(side: str, state: BattleState, rules: Rulebook) -> Meter:
    now = morale.of_army(side, state, rules)
    spirit, danger = "shaken" if now.is_shaken else f"shaken at {now.shaken_at}", now.shaken_at
    if morale.is_unshakable((each.unit for each in state.units_of(side)), rules):
        spirit, danger = "never shaken", 0
    if state.side_has(side, statuses.BROKEN):
        rallied = sum(unit.is_on_table and statuses.RALLIED in unit.statuses for unit in state.units_of(side))
        spirit, danger = f"broken, {counted(rallied, 'unit')} rallied" if rallied else "broken", max(danger, now.left)
    if state.side_has(side, statuses.DEFEATED):
        spirit = "defeated"
    return Meter(f"Morale {out_of(now.left, now.start)} · {spirit}", now.left, max(now.start, now.left), danger)


def reminders(side: str, state: BattleState, rules: Rulebook) -> Iterator[Reminder]:
    yield from _strikes(side, state)
    present = [unit for unit in state.units_of(side) if unit.is_on_table]
    mortal = [unit for unit in present if not all(morale.ignores_it(model, rules) for model in unit.standing)]
    if broke := state.side_statuses.get((side, statuses.BROKEN)):
        for unit in present if mortal else ():
            yield from _rallies(unit, broke, state)
        yield from _retreat(side, [unit for unit in mortal if statuses.RALLIED not in unit.statuses], broke, state)
    elif mortal and (now := morale.of_army(side, state, rules)).is_shaken:
        yield from _shaken(side, now, state, rules)


def _retreat(side: str, fleeing: list[UnitState], broke: Moment, state: BattleState) -> Iterator[Reminder]:
    """It is settled once all who can move have done so."""
    title = f"{state.battle.army(side).name} must retreat"
    for when in occasions([state.schedule.stage(side, turn.FIRST_MOVE)], broke, state.moment):
        left = [
            unit for unit in fleeing if not (unit.did(statuses.MOVED, when) or unit.did(statuses.MOVED_AGAIN, when))
        ]
        if left and (len(left) == len(fleeing) or not all(why_not_move(unit, state) for unit in left)):
            names = listed(unit.name for unit in left)
            reason = f"These make a full move toward their own edge, in this move or the second: {names}."
            yield Reminder(f"retreat/{side}", when, title, reason=reason, until=when)


def _shaken(side: str, now: morale.Morale, state: BattleState, rules: Rulebook) -> Iterator[Reminder]:
    name, schedule = state.battle.army(side).name, state.schedule
    if now.since.turn:
        when, reason = after_the_fire(now.since, state), "It cannot advance, and fires at −1."
        yield Reminder(f"shaken/{side}", when, f"{name} is shaken", reason=reason, until=when)
    score = modifier(rules["rule:morale"], "breaks_on", "High breaks")
    test = TargetNumber.on_dice("Break test", "2D6", score)
    replies = Reply("It breaks", (SideSet(side, statuses.BROKEN),)), Reply("It holds")
    reason = f"It has {now.left} of {now.start} morale points. Roll after close combat: it breaks on this score."
    since = schedule.before(now.since) or SET_UP
    for when in occasions([schedule.stage(side, turn.CLOSE_COMBAT)], since, state.moment):
        yield Reminder(f"break/{side}", when, f"Break test for {name}", reason=reason, replies=replies, test=test)


def _within_call(unit: UnitState, state: BattleState) -> str:
    near = survey_of(state).within(8, unit, (each for each in state.units_of(unit.side) if each is not unit))
    return f" Within 8″ on the map: {listed(each.unit.name for each in near)}." if near else ""


def _rallies(unit: UnitState, broke: Moment, state: BattleState) -> Iterator[Reminder]:
    """A unit that joins a rally later makes none of its own."""
    if unit.statuses.get(statuses.RALLIED, broke).player_turn != broke.player_turn:
        return
    sequel = "That many troops within 8″ stay with it. Split units where need be, so that only they are Rallied."
    replies = tuple(
        Reply(str(each.start), (StatusSet(unit.id, statuses.RALLIED),), sequel, each) for each in totals("D6")
    )
    for model in unit.standing:
        if dice := [profile.leads(model), profile.is_hero(model)].count(True):
            topic, reason = f"rally/{model.id}", f"How many troops stay?{_within_call(unit, state)}"
            yield Reminder(topic, broke, "Rally", unit.id, model.id, reason, replies, dice="D6", best_of=dice)


def _strikes(side: str, state: BattleState) -> Iterator[Reminder]:
    for holder, duration in state.durations.items():
        is_early = holder.status == statuses.SPENT and duration.since.phase in turn.MOVES
        if is_early and state.units[holder.unit].side == side:
            when, title = next_fire(duration.since, state), f"Fire support for {state.battle.army(side).name}"
            reason = "Any strike that was granted in the move phase lands now."
            yield Reminder(f"strike/{side}", when, title, reason=reason, until=when)
