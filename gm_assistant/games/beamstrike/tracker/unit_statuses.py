"""What whole units owe: suppression, first shots, concealment, wrecks, and fanatics' advance."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from gm_assistant.battle.events import StatusSet
from gm_assistant.battle.reminders import FAILED, PASSED, Reminder, Reply
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.survey import Nearby
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.form import Form
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.games.beamstrike import profile, statuses, turn
from gm_assistant.games.beamstrike import vocabulary as terms
from gm_assistant.games.beamstrike.procedures import firers
from gm_assistant.games.beamstrike.procedures.morale import (
    LED_WITHIN,
    suppression_replies,
    suppression_test,
    suppressors,
)
from gm_assistant.games.beamstrike.tracker import actors
from gm_assistant.games.beamstrike.tracker.model_statuses import after_the_fire, next_fire, next_move
from gm_assistant.plugin.recurring import each_turn
from gm_assistant.remembering import by_identity
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.situation import Cover
from gm_assistant.rules.status import ABOARD
from gm_assistant.wording import listed


def is_hidden_sniper(unit: UnitState, rules: Rulebook) -> bool:
    is_placed = {statuses.CONCEALED, statuses.DEPLOYED} <= unit.statuses.keys()
    return is_placed and all(unit.effects(model, rules).allowed(terms.STAYING_CONCEALED) for model in unit.standing)


def reminders(unit: UnitState, state: BattleState, rules: Rulebook) -> Iterator[Reminder]:
    yield from _suppression(unit, state, rules)
    yield from _concealment(unit, state, rules)
    yield from _advance(unit, state)
    yield from _regrouping(unit, state)
    yield from _reactions(unit, state, rules)


def first_shots(state: BattleState, rules: Rulebook) -> Iterator[Reminder]:
    now = state.moment
    ready = actors.yet_to_fire(state, rules) if now.phase == turn.FIRING else ()
    if names := listed(each.name for each in ready if statuses.CONCEALED in each.statuses):
        reason = f"These may fire first, with no reply, and until they have, −1 counts as their kill: {names}."
        yield Reminder("first shots", now, "First shots", reason=reason, until=now)


def is_under_first_shots(unit: UnitState, state: BattleState, rules: Rulebook) -> bool:
    """Whether a loss that the GM enters now is to a first shot."""
    now = state.moment
    if statuses.AMBUSHED in unit.statuses:
        return True
    if all(each.key in state.answered for each in first_shots(state, rules)):
        return False
    firers = (each for each in state.units.values() if each.did(statuses.FIRED, now))
    lurkers = (each for each in actors.yet_to_fire(state, rules) if statuses.CONCEALED in each.statuses)
    are_first = all({statuses.CONCEALED, statuses.EXPOSED} & each.statuses.keys() for each in firers)
    return are_first and any(each.side != unit.side for each in lurkers)


def _concealment(unit: UnitState, state: BattleState, rules: Rulebook) -> Iterator[Reminder]:
    fired = unit.deeds.get(statuses.FIRED)
    if fired and is_hidden_sniper(unit, rules) and fired >= unit.statuses[statuses.CONCEALED]:
        replies = Reply(PASSED), Reply(FAILED, (StatusSet(unit.id, statuses.EXPOSED),))
        test = TargetNumber.modified("Troop roll", profile.troop_roll(unit.standing[0], rules, unit))
        reason = "A deployed sniper has fired."
        yield Reminder(f"sniper/{unit.id}", fired, "Staying concealed", unit.id, "", reason, replies, test)
    if exposed := unit.statuses.get(statuses.EXPOSED):
        when = after_the_fire(next_fire(max(exposed, fired or exposed), state), state)
        seen = (StatusSet(unit.id, statuses.EXPOSED, on=False),)
        replies = Reply("Concealed", (StatusSet(unit.id, statuses.CONCEALED),)), Reply("It moved or fired", seen)
        reason = "It has kept still and held its fire for a fire phase."
        yield Reminder(f"conceal/{unit.id}", when, "Concealed again", unit.id, "", reason, replies, if_waived=seen)


def _advance(unit: UnitState, state: BattleState) -> Iterator[Reminder]:
    """Only a shot that killed is known here. The GM must allow for the rest."""
    if not _must_advance(unit, state.rules) or state.linked(unit, ABOARD):
        return
    shot = [each.when for each in unit.injuries if each.when.phase == turn.FIRING]
    reason = "It makes for the nearest enemy, unless just fired on or within 8″ of a leader or hero."
    for each in each_turn(state, unit, turn.MOVES, "Fanatics advance", is_fleeting=True, reason=reason):
        was_shot = any(when < each.when < next_fire(when, state) for when in shot)
        if was_shot or unit.did(turn.move_deed(each.when), each.when):
            continue
        near = profile.leaders_near(unit, 8, state, _holds_back) if each.when == state.moment else Nearby()
        if near.is_ruled_out:
            yield replace(each, reason=f"{reason} On the map none is so near.")
        elif not near.found:
            yield each


@by_identity(256)
def _must_advance(unit: UnitState, rules: Rulebook) -> bool:
    is_fanatic = all(model.effects.forbidden(terms.HOLDING_BACK) for model in unit.standing)
    return is_fanatic and not any(map(_holds_back, unit.standing)) and actors.can_move(unit, rules)


def _holds_back(model: Model) -> bool:
    return profile.leads(model) or profile.is_hero(model)


def _suppression(unit: UnitState, state: BattleState, rules: Rulebook) -> Iterator[Reminder]:
    under_fire = [since for (link, _), since in unit.links.items() if link == statuses.UNDER_FIRE]
    if not (under_fire or statuses.SUPPRESSED in unit.statuses):
        return
    test, replies = suppression_test(unit, state, rules, Form()), suppression_replies(unit, state)
    firing = suppressors(unit, state)
    foes = listed(dict.fromkeys(each.name for each in firing))
    details: dict[str, Any] = {"replies": replies, "test": test, "procedure": "Suppression"}
    if under_fire:
        topic, when = f"suppression/{unit.id}", after_the_fire(max(under_fire), state)
        reason = f"It was fired on by {foes}. {_leadership(unit, state)}"
        yield Reminder(topic, when, test.name, unit.id, reason=reason, if_waived=replies[0].events, **details)
        return
    details |= {"reason": f"It is kept down by {foes}." if foes else "It is kept down.", "sides": state.battle.sides}
    tries = each_turn(state, unit, turn.FIRING, "Shaking off suppression", statuses.SUPPRESSED, **details)
    if firing and all(firers.is_silenced(each, rules) for each in firing):
        # It is freed as this phase ends, and owes nothing after that.
        is_dying = any(firers.has_dying(each, state) for each in firing)
        yield from (each for each in tries if is_dying and each.when == state.moment)
        return
    yield from tries
    when = next_move(unit.side, unit.statuses[statuses.SUPPRESSED], state)
    has_gone = unit.did(turn.move_deed(when), when) or any(
        unit.statuses.get(each) == when for each in statuses.IN_COVER
    )
    if profile.cover_of(unit) < Cover.HARD and not has_gone:
        reason = "It must make for the nearest better cover."
        yield Reminder(f"cover/{unit.id}", when, "Taking cover", unit.id, reason=reason, until=when)


def _leadership(unit: UnitState, state: BattleState) -> str:
    found, is_ruled_out = profile.leaders_near(unit, LED_WITHIN, state)
    if any(map(profile.leads, unit.standing)) or not (found or is_ruled_out):
        return f"Open it to add a leader within {LED_WITHIN}″."
    return f"On the map {found}, and has a leader." if found else f"On the map no leader is within {LED_WITHIN}″."


def _regrouping(unit: UnitState, state: BattleState) -> Iterator[Reminder]:
    if statuses.SPLIT_UP in unit.statuses:
        replies = Reply("Regrouped", (StatusSet(unit.id, statuses.SPLIT_UP, on=False),)), Reply("Stays as it is")
        reason = "It cannot advance until each figure is within 3″ of another."
        yield from each_turn(
            state, unit, turn.MOVES, "Regrouping", statuses.SPLIT_UP, is_fleeting=True, reason=reason, replies=replies
        )


def _reactions(unit: UnitState, state: BattleState, rules: Rulebook) -> Iterator[Reminder]:
    foes = [side for side in state.battle.sides if side != unit.side]
    for model, reason in _reacting(unit, rules).items() if foes else ():
        yield from each_turn(
            state, unit, turn.MOVES, "Reaction", model=model, is_fleeting=True, sides=foes, reason=reason
        )


@by_identity(256)
def _reacting(unit: UnitState, rules: Rulebook) -> dict[str, str]:
    """By model, what it may do as an enemy moves."""
    found = {}
    for model, *_ in unit.runs:
        said = model.effects.reminders(terms.ON_ENEMY_MOVE)
        if said and not unit.effects(model, rules).forbidden(terms.MOVING):
            found[model.id] = " ".join(said)
    return found
