"""What single models suffer from turn to turn, and how they recover."""

from collections.abc import Iterator

from gm_assistant.battle.events import Healed, ModelStatusSet
from gm_assistant.battle.reminders import FAILED, PASSED, Reminder, Reply, totals
from gm_assistant.battle.state import BattleState, Holder
from gm_assistant.battle.turn import occasions
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader.firing import RECHARGING
from gm_assistant.games.rogue_trader.statuses import BURNING, KNOCKED_DOWN, MINDLESS, UNCONSCIOUS
from gm_assistant.games.rogue_trader.turn import HAND_TO_HAND, MOVEMENT, SHOOTING
from gm_assistant.plugin.recurring import each_turn
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import counted

RECOVERIES = {
    BURNING: ("Flames go out", 6, "Add 1 to the die for each friend who beats them."),
    UNCONSCIOUS: ("Waking", 5, "Only once it is out of the gas."),
}


def reminders(unit: UnitState, state: BattleState, rules: Rulebook) -> Iterator[Reminder]:
    for mark, (title, needed, reason) in RECOVERIES.items():
        for model in unit.marked.get(mark, ()):
            replies = Reply(PASSED, (ModelStatusSet(unit.id, (model.id,), mark, on=False),)), Reply(FAILED)
            test = TargetNumber.at_least(title, "", needed)
            yield from each_turn(
                state, unit, MOVEMENT, title, mark, model.id, reason=reason, replies=replies, test=test
            )
    if burning := unit.marked.get(BURNING):
        yield from _flames(unit, burning, state)
    if fallen := unit.marked.get(KNOCKED_DOWN):
        up = Reply(
            "It has dropped", (ModelStatusSet(unit.id, tuple(model.id for model in fallen), KNOCKED_DOWN, on=False),)
        )
        reason = "The wind blows until its psyker ends it, moves, fights or uses another power."
        yield from each_turn(
            state, unit, MOVEMENT, "Wind blast", is_fleeting=True, reason=reason, replies=(Reply("Still blowing"), up)
        )
    for model in unit.marked.get(MINDLESS, ()):
        if Holder(unit.id, model.id, MINDLESS) not in state.durations:
            yield _stolen_mind(unit, model, state, rules)
    for model in unit.standing if unit.conditions else ():
        if unit.wounds_on(model):
            yield from _regeneration(unit, model, state)


def recharges(state: BattleState) -> Iterator[Reminder]:
    for holder, duration in state.durations.items():
        if holder.name.endswith(RECHARGING) and duration.until.turn + 1 >= state.moment.turn:
            unit, weapon = state.units[holder.unit], holder.name.removesuffix(RECHARGING)
            ready = state.schedule.stage(unit.side, SHOOTING.name).next_after(duration.until)
            if unit.is_in_play and any(model.id == holder.model for model in unit.standing):
                reason = f"It was fired on turn {duration.since.turn}, and may fire again."
                yield Reminder(
                    f"{holder.name}/{unit.id}", ready, f"{weapon} ready", unit.id, reason=reason, until=ready
                )


def _flames(unit: UnitState, burning: list[Model], state: BattleState) -> Iterator[Reminder]:
    since = min(unit.condition(model.id).marks[BURNING] for model in burning)
    stages = {state.schedule.stage(side, HAND_TO_HAND.name) for side in state.battle.sides}
    for when in occasions(stages, since, state.moment):
        reason = f"{counted(len(burning), 'model')} on fire: each takes an automatic hit."
        yield Reminder(f"flames/{unit.id}", when, BURNING, unit.id, reason=reason, procedure=BURNING)


def _stolen_mind(unit: UnitState, model: Model, state: BattleState, rules: Rulebook) -> Reminder:
    since, dice = unit.condition(model.id).marks[MINDLESS], str(rules["power:Steal mind"].figures["stolen_for"])
    ends = ((turns, state.schedule.end_of_next_turn(unit.side, since, turns.start)) for turns in totals(dice))
    return Reminder(
        f"mind/{model.id}",
        since,
        "Stolen mind",
        unit.id,
        model.id,
        "For how many of its own turns?",
        tuple(
            Reply(str(turns.start), (ModelStatusSet(unit.id, (model.id,), MINDLESS, until=end),), scores=turns)
            for turns, end in ends
        ),
        dice=dice,
        is_binding=True,
        is_secret=True,
    )


def _regeneration(unit: UnitState, model: Model, state: BattleState) -> Iterator[Reminder]:
    if scores := [entry.number("regenerates") for entry in model.entries if entry.number("regenerates")]:
        test, heal = TargetNumber.at_least("Regeneration", "", int(min(scores))), (Healed(unit.id, model.id, 1),)
        # The oldest wound that has not healed.
        condition = unit.condition(model.id)
        hurt = [injury.when for injury in condition.injuries for _ in range(injury.wounds)][condition.healed]
        stage = state.schedule.stage(unit.side, MOVEMENT.name)
        for when in occasions([stage], hurt, state.moment):
            yield Reminder(
                f"regeneration/{model.id}",
                when,
                test.name,
                unit.id,
                model.id,
                "It regains 1 wound.",
                (Reply(PASSED, heal), Reply(FAILED)) if test.checks else (Reply("Done", heal),),
                test if test.checks else None,
            )
