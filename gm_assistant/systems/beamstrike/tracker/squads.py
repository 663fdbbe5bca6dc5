"""What whole units owe: suppression, first shots, snipers' concealment, wrecks, and fanatics' advance."""

from collections.abc import Iterator

from gm_assistant.combat.form import Form
from gm_assistant.combat.target import TargetNumber
from gm_assistant.game.calculation import Scene
from gm_assistant.game.recurring import each_turn
from gm_assistant.play.events import Linked, StatusSet
from gm_assistant.play.reminders import FAILED, PASSED, Reminder, Reply
from gm_assistant.play.state import BattleState
from gm_assistant.play.units import ABOARD, INSIDE, UnitState
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.systems.beamstrike import figures, turn
from gm_assistant.systems.beamstrike.procedures import rolls
from gm_assistant.systems.beamstrike.procedures.shooting import wreck_damage
from gm_assistant.systems.beamstrike.tracker.markers import after_the_fire
from gm_assistant.wording import listed


def is_hidden_sniper(unit: UnitState) -> bool:
    is_placed = {turn.CONCEALED, turn.DEPLOYED} <= unit.statuses.keys()
    return is_placed and all(figures.carries(model, "Sniper") for model in unit.standing)


def reminders(unit: UnitState, state: BattleState, rules: Rulebook) -> Iterator[Reminder]:
    yield from _suppression(unit, state, rules)
    yield from _wreck(unit, state)
    fired = unit.deeds.get(turn.FIRED)
    if fired and is_hidden_sniper(unit) and fired >= unit.statuses[turn.CONCEALED]:
        replies = Reply(PASSED), Reply(FAILED, (StatusSet(unit.id, turn.CONCEALED, on=False),))
        test = TargetNumber.modified("Troop roll", figures.troop_roll(unit.standing[0], rules))
        yield Reminder(
            f"sniper/{unit.id}", fired, "Staying concealed", unit.id, "", "A deployed sniper has fired.", replies, test
        )
    is_fanatic = all(model.profile.kind == "troop" and figures.carries(model, "Fanatic") for model in unit.standing)
    if is_fanatic and not any(map(figures.leads, unit.standing)):
        reason = "It makes for the nearest enemy, unless just fired on or within 8″ of a leader or hero."
        yield from each_turn(state, unit, turn.MOVES, "Fanatics advance", is_fleeting=True, reason=reason)


def first_shots(state: BattleState) -> Iterator[Reminder]:
    now = state.moment
    if now.phase == turn.FIRING.name:
        hidden = (unit for unit in state.units.values() if unit.is_on_table and turn.CONCEALED in unit.statuses)
        if ready := sorted(
            (each for each in hidden if not each.did(turn.FIRED, now)), key=lambda unit: unit.side != now.side
        ):
            names = listed(each.name for each in ready)
            reason = f"Those that choose to fire go first, and their victims cannot reply: {names}."
            yield Reminder("first shots", now, "First shots", reason=reason, until=now)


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
    if figures.cover_of(unit) < 2:
        reason = "It must make for the nearest better cover."
        yield from each_turn(state, unit, turn.MOVES, "Taking cover", turn.SUPPRESSED, is_fleeting=True, reason=reason)


def _wreck(unit: UnitState, state: BattleState) -> Iterator[Reminder]:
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
