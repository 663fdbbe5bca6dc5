"""What hangs over single figures: stuns, medics' patients, malfunctions and overloaded shields."""

from collections.abc import Iterator

from gm_assistant.combat.target import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.game.recurring import each_turn
from gm_assistant.play.events import Event, Marked, Restored, Wounded
from gm_assistant.play.reminders import FAILED, PASSED, Reminder, Reply
from gm_assistant.play.state import BattleState
from gm_assistant.play.turn import Moment
from gm_assistant.play.units import OFF_TABLE, UnitState
from gm_assistant.rules.entry import Throw
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.systems.beamstrike import figures, turn

MOST_PATIENTS = 8


def after_the_fire(since: Moment, state: BattleState) -> Moment:
    """The morale phase that follows a fire phase. What happens in any other phase is settled in it."""
    return state.schedule.after(since) if since.phase == turn.FIRING.name else since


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
        elif turn.GLANCED in marks and figures.is_robot(model) and "ignores-glancing" not in model.profile.tags:
            faulty = Reply("It malfunctions", (Marked(unit.id, (model.id,), turn.FAULTY),))
            test, reason = (
                _d6("Malfunction", "Malfunctions", "begins_on", rules),
                "It took a glancing hit, and goes wrong on this score.",
            )
            yield Reminder(
                f"fault/{model.id}",
                marks[turn.GLANCED],
                test.name,
                unit.id,
                model.id,
                reason,
                (faulty, Reply("It is sound")),
                test,
            )
        if marks.keys() & {turn.SHIELD_HIT, turn.SHIELD_PIERCED} and figures.shields(unit, model):
            yield _overload(unit, model, state, rules)


def _stun(unit: UnitState, model: Model, state: BattleState, rules: Rulebook) -> Iterator[Reminder]:
    is_vehicle = figures.is_vehicle(model)
    test = _d6(
        "Recovery",
        *(("Vehicle damage", "stun_ends_on") if is_vehicle else ("Glancing hits and stuns", "recovers_on")),
        rules,
    )
    replies = Reply(PASSED, (Marked(unit.id, (model.id,), turn.STUNNED, on=False),)), Reply(FAILED)
    phases = turn.MOVES if is_vehicle else turn.FIRST_MOVE
    return each_turn(
        state, unit, phases, "Recovery", turn.STUNNED, model.id, reason="It is stunned.", replies=replies, test=test
    )


def _treatment(unit: UnitState, model: Model, state: BattleState, rules: Rulebook) -> Iterator[Reminder]:
    done = Marked(unit.id, (model.id,), turn.PATIENT, on=False)
    replies = Reply(PASSED, (done, Restored(unit.id, model.id))), Reply(FAILED, (done,), "It is dead.")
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
    """Each medic who is free may take one of those whom this player turn's fire has felled."""
    now, army = state.moment, [unit for unit in state.units_of(side) if OFF_TABLE not in unit.statuses]
    conditions = [(unit, model, unit.condition(model.id)) for unit in army for model in unit.unit.models]
    fallen = [
        (unit, model, condition.injuries[-1])
        for unit, model, condition in conditions
        if model.profile.kind == "troop" and unit.is_slain(model) and turn.PATIENT not in condition.marks
    ]
    fresh = [
        (unit, model, hit)
        for unit, model, hit in fallen
        if hit.cause in (turn.FIRE, turn.FIRST_SHOT) and hit.when.player_turn == now.player_turn
    ]
    medics = [
        (unit, model)
        for unit in army
        for model in unit.standing
        if figures.carries(model, "Medic") and turn.STUNNED not in unit.marks_on(model)
    ]
    busy = sum(condition.marks.get(turn.PATIENT, now).player_turn != now.player_turn for _, _, condition in conditions)
    choices = {unit.subject(model.id): Marked(unit.id, (model.id,), turn.PATIENT) for unit, model, _ in fresh}
    replies = tuple(Reply(name, (event,)) for name, event in choices.items())[:MOST_PATIENTS]
    for unit, medic in medics[busy:] if fresh else ():
        when, reason = after_the_fire(fresh[0][2].when, state), "It may tend one casualty in its squad, or within 6″."
        yield Reminder(
            f"medic/{medic.id}", when, "Patient", unit.id, medic.id, reason, (*replies, Reply("None in reach"))
        )


def _overload(unit: UnitState, model: Model, state: BattleState, rules: Rulebook) -> Reminder:
    marks, shield = unit.condition(model.id).marks, figures.shields(unit, model)[0]
    struck = {mark: since for mark, since in marks.items() if mark in (turn.SHIELD_HIT, turn.SHIELD_PIERCED)}
    is_pierced = turn.SHIELD_PIERCED in marks or marks.get(turn.GLANCED) == max(struck.values())
    settled = tuple(Marked(unit.id, (model.id,), mark, on=False) for mark in struck)
    return Reminder(
        f"shield/{model.id}",
        after_the_fire(max(struck.values()), state),
        "Shield overload",
        unit.id,
        model.id,
        f"Its {shield.name.lower()} was {'pierced' if is_pierced else 'hit'}, and fails for good on this score.",
        (
            Reply("It fails", (*settled, Marked(unit.id, (model.id,), f"{shield.name} down"))),
            Reply("It holds", settled),
        ),
        _d6("Shield overload", "Shields", "overloads_when_pierced_on" if is_pierced else "overloads_on", rules),
        if_waived=settled,
    )


def _malfunction(unit: UnitState, model: Model, state: BattleState, rules: Rulebook) -> Iterator[Reminder]:
    firing, moving, recovering = rules["rule:Malfunctions"].rolls[:3]
    effects: dict[str, tuple[Event, ...]] = {
        "Shuts down": (Wounded(unit.id, {model.id: 1}, (model.id,), turn.MISHAP),),
        "Back to normal": (Marked(unit.id, (model.id,), turn.FAULTY, on=False),),
    }

    def replies(throw: Throw) -> tuple[Reply, ...]:
        return tuple(Reply(row.text, effects.get(row.text, ()), scores=row.scores) for row in throw.rows)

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
