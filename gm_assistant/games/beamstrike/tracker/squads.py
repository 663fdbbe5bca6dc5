"""What whole units owe: suppression, first shots, concealment, wrecks, and fanatics' advance."""

from collections.abc import Iterator

from gm_assistant.battle.events import Linked, StatusSet
from gm_assistant.battle.reminders import FAILED, PASSED, Reminder, Reply
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import ABOARD, FLED, INSIDE, OFF_TABLE, UnitState
from gm_assistant.combat.form import Form
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.games.beamstrike import profile, turn
from gm_assistant.games.beamstrike.procedures import firing, rolls
from gm_assistant.games.beamstrike.procedures.shooting import wreck_damage
from gm_assistant.games.beamstrike.tracker.model_statuses import after_the_fire, next_fire, next_move
from gm_assistant.plugin.calculation import Scene
from gm_assistant.plugin.recurring import each_turn
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import listed

IMMOBILE = {turn.GLANCED, turn.STUNNED, turn.IMMOBILISED, turn.FAULTY}
HARD_COVER = 2


def is_hidden_sniper(unit: UnitState) -> bool:
    is_placed = {turn.CONCEALED, turn.DEPLOYED} <= unit.statuses.keys()
    return is_placed and all(profile.carries(model, "Sniper") for model in unit.standing)


def can_move(unit: UnitState) -> bool:
    mobile = (model for model in unit.standing if model.profile.kind not in ("emplacement", "asset"))
    return any(not IMMOBILE & unit.condition(model.id).marks.keys() for model in mobile)


def firers(state: BattleState, rules: Rulebook) -> list[UnitState]:
    """Those who may still fire. The concealed come first: the phasing player's, then the rest, each by training."""
    now = state.moment

    def place(unit: UnitState) -> tuple[bool, bool, float]:
        is_seen = turn.CONCEALED not in unit.statuses
        training = 0 if is_seen else min(profile.troop_roll(model, rules).value for model in unit.unit.models)
        return is_seen, unit.side != now.side, float(training)

    present = (unit for unit in state.units.values() if not {OFF_TABLE, FLED} & unit.statuses.keys())
    ready = (unit for unit in present if not unit.did(turn.FIRED, now) and not state.linked(unit, ABOARD))
    armed = (unit for unit in ready if any(model.items("weapon", "pack") for model in firing.able(unit, state)))
    return sorted(armed, key=place)


def reminders(unit: UnitState, state: BattleState, rules: Rulebook) -> Iterator[Reminder]:
    yield from _suppression(unit, state, rules)
    yield from _concealment(unit, state, rules)
    yield from _advance(unit, state)


def first_shots(state: BattleState, rules: Rulebook) -> Iterator[Reminder]:
    now = state.moment
    ready = firers(state, rules) if now.phase == turn.FIRING.name else ()
    if names := listed(each.name for each in ready if turn.CONCEALED in each.statuses):
        reason = f"Those that choose to fire go first, and their victims cannot reply: {names}."
        yield Reminder("first shots", now, "First shots", reason=reason, until=now)


def _concealment(unit: UnitState, state: BattleState, rules: Rulebook) -> Iterator[Reminder]:
    fired = unit.deeds.get(turn.FIRED)
    if fired and is_hidden_sniper(unit) and fired >= unit.statuses[turn.CONCEALED]:
        replies = Reply(PASSED), Reply(FAILED, (StatusSet(unit.id, turn.EXPOSED),))
        test = TargetNumber.modified("Troop roll", profile.troop_roll(unit.standing[0], rules))
        yield Reminder(
            f"sniper/{unit.id}", fired, "Staying concealed", unit.id, "", "A deployed sniper has fired.", replies, test
        )
    if exposed := unit.statuses.get(turn.EXPOSED):
        when = after_the_fire(next_fire(max(exposed, fired or exposed), state), state)
        seen = (StatusSet(unit.id, turn.EXPOSED, on=False),)
        replies = Reply("Concealed", (StatusSet(unit.id, turn.CONCEALED),)), Reply("It moved or fired", seen)
        reason = "It has kept still and held its fire for a fire phase."
        yield Reminder(f"conceal/{unit.id}", when, "Concealed again", unit.id, "", reason, replies, if_waived=seen)


def _advance(unit: UnitState, state: BattleState) -> Iterator[Reminder]:
    """Only a shot that killed is known here. The GM must allow for the rest."""
    is_fanatic = all(model.profile.kind == "troop" and profile.carries(model, "Fanatic") for model in unit.standing)
    is_led = any(profile.leads(model) or profile.is_hero(model) for model in unit.standing)
    if not is_fanatic or is_led or not can_move(unit) or state.linked(unit, ABOARD):
        return
    shot = [each.when for each in unit.injuries if each.when.phase == turn.FIRING.name]
    reason = "It makes for the nearest enemy, unless just fired on or within 8″ of a leader or hero."
    for each in each_turn(state, unit, turn.MOVES, "Fanatics advance", is_fleeting=True, reason=reason):
        was_shot = any(when < each.when < next_fire(when, state) for when in shot)
        if not was_shot and not unit.did(turn.move_deed(each.when), each.when):
            yield each


def _suppression(unit: UnitState, state: BattleState, rules: Rulebook) -> Iterator[Reminder]:
    under_fire = [since for (link, _), since in unit.links.items() if link == turn.UNDER_FIRE]
    if not (under_fire or turn.SUPPRESSED in unit.statuses):
        return
    test, replies = rolls.suppression_test(unit, state, rules, Form()), rolls.suppression_replies(unit, state)
    foes = listed(dict.fromkeys(each.name for each in rolls.suppressors(unit, state)))
    if under_fire:
        reason = f"It was fired on by {foes}. Open it to add a leader within 12″."
        when = after_the_fire(max(under_fire), state)
        yield Reminder(
            f"suppression/{unit.id}",
            when,
            test.name,
            unit.id,
            "",
            reason,
            replies,
            test,
            procedure="Suppression",
            if_waived=replies[0].events,
        )
        return
    reason = f"It is kept down{f' by {foes}' if foes else ''}."
    yield from each_turn(
        state,
        unit,
        turn.FIRING,
        "Shaking off suppression",
        turn.SUPPRESSED,
        sides=state.battle.sides,
        reason=reason,
        replies=replies,
        test=test,
        procedure="Suppression",
    )
    if profile.cover_of(unit) < HARD_COVER:
        when = next_move(unit.side, unit.statuses[turn.SUPPRESSED], state)
        reason = "It must make for the nearest better cover."
        yield Reminder(f"cover/{unit.id}", when, "Taking cover", unit.id, reason=reason, until=when)


def wreck(unit: UnitState, state: BattleState) -> Iterator[Reminder]:
    carriers = [state.units[each] for each in unit.linked(ABOARD) if each in state.units]
    for carrier in carriers + [unit] * any(model.post in INSIDE for model in unit.standing):
        wrecks = [
            since
            for each in carrier.conditions.values()
            for mark, since in each.marks.items()
            if mark in ("KO1", "KO2")
        ]
        if wrecks and max(wrecks) >= unit.links.get((ABOARD, carrier.id), max(wrecks)):
            out = () if carrier is unit else (Linked(unit.id, ABOARD, carrier.id, on=False),)
            reason = (
                f"Its vehicle is knocked out. Each occupant takes a {wreck_damage(unit, Scene(unit, unit, state))} hit."
            )
            yield Reminder(
                f"wreck/{unit.id}",
                max(wrecks),
                "Occupants",
                unit.id,
                "",
                reason,
                (Reply("Done", out),),
                procedure="Automatic hit",
                if_waived=out,
            )
