"""What hangs over single figures: stuns, medics' patients, malfunctions and overloaded shields."""

from collections.abc import Iterator

from gm_assistant.battle.events import Event, ModelStatusSet, Restored, Wounded
from gm_assistant.battle.reminders import DONE, FAILED, PASSED, Reminder, Reply
from gm_assistant.battle.state import BattleState, Holder
from gm_assistant.battle.turn import Moment
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.games.beamstrike import profile, turn
from gm_assistant.plugin.recurring import each_turn
from gm_assistant.rules.entry import Throw
from gm_assistant.rules.rulebook import Rulebook

MOST_PATIENTS = 8


def after_the_fire(since: Moment, state: BattleState) -> Moment:
    """The morale phase that follows a fire phase. What happens in any other phase is settled in it."""
    return state.schedule.after(since) if since.phase == turn.FIRING.name else since


def next_fire(after: Moment, state: BattleState) -> Moment:
    return min(state.schedule.stage(side, turn.FIRING.name).next_after(after) for side in state.battle.sides)


def next_move(side: str, after: Moment, state: BattleState) -> Moment:
    return min(state.schedule.stage(side, phase.name).next_after(after) for phase in turn.MOVES)


def medics(side: str, state: BattleState) -> list[tuple[UnitState, Model]]:
    army = (unit for unit in state.units_of(side) if unit.is_on_table)
    return [(unit, model) for unit in army for model in unit.standing if profile.carries(model, "Medic")]


def _d6(name: str, rule: str, key: str, rules: Rulebook) -> TargetNumber:
    return TargetNumber.at_least(name, "", int(rules[f"rule:{rule}"].number(key)))


def reminders(unit: UnitState, state: BattleState, rules: Rulebook) -> Iterator[Reminder]:
    for model in unit.unit.models:
        marks = unit.condition(model.id).marks
        if turn.PATIENT in marks:
            yield from _treatment(unit, model, state, rules)
        if not marks or unit.is_slain(model):
            continue
        if turn.STUNNED in marks:
            yield from _stun(unit, model, state, rules)
        if turn.FAULTY in marks:
            yield from _malfunction(unit, model, state, rules)
        if turn.JOLTED in marks:
            yield _fault(unit, model, rules)
        if marks.keys() & {turn.SHIELD_HIT, turn.SHIELD_PIERCED} and profile.shields(unit, model):
            yield _overload(unit, model, state, rules)
        if turn.SHIELD_FAILED in marks:
            yield _failed_shield(unit, model)


def _fault(unit: UnitState, model: Model, rules: Rulebook) -> Reminder:
    when, settled = (
        unit.condition(model.id).marks[turn.JOLTED],
        ModelStatusSet(unit.id, (model.id,), turn.JOLTED, on=False),
    )
    faulty = ModelStatusSet(unit.id, (model.id,), turn.FAULTY, since=when)
    replies = Reply("It malfunctions", (settled, faulty)), Reply("It is sound", (settled,))
    test = _d6("Malfunction", "Malfunctions", "begins_on", rules)
    reason = "It took a glancing hit, and goes wrong on this score."
    return Reminder(
        f"fault/{model.id}", when, test.name, unit.id, model.id, reason, replies, test, if_waived=(settled,)
    )


def _stun(unit: UnitState, model: Model, state: BattleState, rules: Rulebook) -> Iterator[Reminder]:
    is_vehicle = profile.is_vehicle(model)
    test = _d6(
        "Recovery",
        *(("Vehicle damage", "stun_ends_on") if is_vehicle else ("Glancing hits and stuns", "recovers_on")),
        rules,
    )
    replies = Reply(PASSED, (ModelStatusSet(unit.id, (model.id,), turn.STUNNED, on=False),)), Reply(FAILED)
    phases = turn.MOVES if is_vehicle else turn.FIRST_MOVE
    return each_turn(
        state, unit, phases, "Recovery", turn.STUNNED, model.id, reason="It is stunned.", replies=replies, test=test
    )


def _treatment(unit: UnitState, model: Model, state: BattleState, rules: Rulebook) -> Iterator[Reminder]:
    done = ModelStatusSet(unit.id, (model.id,), turn.PATIENT, on=False)
    replies = Reply(PASSED, (Restored(unit.id, model.id),)), Reply(FAILED, (done,), "It is dead.")
    test, reason = _d6("Medical aid", "Medics", "heals_on", rules), "The medic spends this move with it."
    return each_turn(
        state,
        unit,
        turn.MOVES,
        test.name,
        turn.PATIENT,
        model.id,
        reason=reason,
        replies=replies,
        test=test,
        if_waived=(done,),
        is_binding=True,
    )


def patients(side: str, state: BattleState) -> Iterator[Reminder]:
    """Each medic who is free may take one of those who lie where this fire phase felled them.

    Those killed by a first shot, in close combat or hand to hand were removed at once.
    """
    now = state.moment
    if now.phase not in (turn.FIRING.name, turn.MORALE.name):
        return
    when, busy, choices = after_the_fire(now, state), 0, dict[str, Event]()
    fire = state.schedule.before(when)
    for unit in state.units_of(side):
        for model in (each for each in unit.unit.models if each.profile.kind == "troop" and unit.is_slain(each)):
            marks, hit = unit.condition(model.id).marks, unit.condition(model.id).injuries[-1]
            if turn.PATIENT in marks:
                busy += marks[turn.PATIENT] != when
            elif hit.cause == turn.FIRE and hit.when in (fire, when):
                choices[unit.subject(model.id)] = ModelStatusSet(unit.id, (model.id,), turn.PATIENT)
    replies = tuple(Reply(name, (event,)) for name, event in choices.items())[:MOST_PATIENTS]

    def can_go(unit: UnitState, medic: Model) -> bool:
        glance = state.durations.get(Holder(unit.id, medic.id, turn.GLANCED))
        return turn.STUNNED not in unit.statuses_of(medic) and not (
            glance and glance.until > next_move(side, now, state)
        )

    free = [each for each in medics(side, state) if can_go(*each)][busy:] if replies else []
    for unit, medic in free:
        reason, every = "It may tend one casualty in its squad, or within 6″.", (*replies, Reply("None in reach"))
        yield Reminder(f"medic/{medic.id}", when, "Patient", unit.id, medic.id, reason, every, until=when)


def _overload(unit: UnitState, model: Model, state: BattleState, rules: Rulebook) -> Reminder:
    marks, names = (
        unit.condition(model.id).marks,
        list(dict.fromkeys(each.name for each in profile.shields(unit, model))),
    )
    struck = {mark: since for mark, since in marks.items() if mark in (turn.SHIELD_HIT, turn.SHIELD_PIERCED)}
    when, glance = max(struck.values()), state.durations.get(Holder(unit.id, model.id, turn.GLANCED))
    is_pierced = turn.SHIELD_PIERCED in marks or (glance and glance.since <= when < glance.until)
    settled = tuple(ModelStatusSet(unit.id, (model.id,), mark, on=False) for mark in struck)
    failure = ModelStatusSet(unit.id, (model.id,), turn.SHIELD_FAILED if names[1:] else f"{names[0]} down")
    shield = "active shield" if names[1:] else names[0].lower()
    return Reminder(
        f"shield/{model.id}",
        after_the_fire(when, state),
        "Shield overload",
        unit.id,
        model.id,
        f"Its {shield} was {'pierced' if is_pierced else 'hit'}, and fails for good on this score.",
        (Reply("It fails", (*settled, failure)), Reply("It holds", settled)),
        _d6("Shield overload", "Shields", "overloads_when_pierced_on" if is_pierced else "overloads_on", rules),
        if_waived=settled,
    )


def _failed_shield(unit: UnitState, model: Model) -> Reminder:
    when = unit.condition(model.id).marks[turn.SHIELD_FAILED]
    settled = ModelStatusSet(unit.id, (model.id,), turn.SHIELD_FAILED, on=False)
    names = dict.fromkeys(each.name for each in profile.shields(unit, model))
    replies = tuple(Reply(name, (settled, ModelStatusSet(unit.id, (model.id,), f"{name} down"))) for name in names)
    topic, reason = f"failed shield/{model.id}", "Which one was on? It may switch to another."
    return Reminder(topic, when, "Failed shield", unit.id, model.id, reason, replies or (DONE,), if_waived=(settled,))


def _malfunction(unit: UnitState, model: Model, state: BattleState, rules: Rulebook) -> Iterator[Reminder]:
    firing, moving, recovering = rules["rule:Malfunctions"].rolls[:3]
    effects: dict[str, tuple[Event, ...]] = {
        "Shuts down": (Wounded(unit.id, {model.id: 1}, (model.id,), turn.MISHAP),),
        "Back to normal": (ModelStatusSet(unit.id, (model.id,), turn.FAULTY, on=False),),
    }

    def replies(throw: Throw) -> tuple[Reply, ...]:
        shots = throw.rows[1:] if throw is firing else ()
        sequel = "Resolve its shot now, with Shooting or Template."
        return tuple(
            Reply(row.text, effects.get(row.text, ()), sequel * (row in shots), row.scores) for row in throw.rows
        )

    stages = (
        ("Wild fire", firing, turn.MORALE, state.battle.sides),
        ("Wild move", moving, turn.MOVES, None),
        ("Self-repair", recovering, turn.CLOSE_COMBAT, None),
    )
    for title, throw, phases, sides in stages:
        yield from each_turn(
            state,
            unit,
            phases,
            title,
            turn.FAULTY,
            model.id,
            sides=sides,
            reason=f"It is malfunctioning. {throw.name}",
            replies=replies(throw),
            dice=throw.dice,
        )
