"""Turns the outcome of a calculation into a battle's events."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from gm_assistant.battle import features
from gm_assistant.battle.battlefield import Point
from gm_assistant.battle.events import Event, Mapped, ModelStatusSet, Noted, Placed, Rolled, Wounded
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.survey import survey_of
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.line import Wounds
from gm_assistant.engine.telling import for_players
from gm_assistant.plugin.calculation import Calculation, Outcome, Procedure, Scene, Tally
from gm_assistant.plugin.game import Game


def wounded(unit: UnitState, wounds: Wounds, cause: str, by: str, game: Game) -> Wounded:
    hurt = (unit.bearing_statuses(model, game.rules) for model in unit.standing if model.id in wounds)
    slain = tuple(model.id for model in hurt if unit.wounds_on(model) + wounds[model.id] >= game.wounds(model))
    return Wounded(unit.id, wounds, slain, cause, by)


def _wounds_left(unit: UnitState, models: Wounds, game: Game) -> Wounds:
    hurt = (unit.bearing_statuses(model, game.rules) for model in unit.standing if model.id in models)
    return {model.id: game.wounds(model) - unit.wounds_on(model) for model in hurt}


def events_of(
    procedure: Procedure,
    scene: Scene,
    calculation: Calculation,
    outcome: Outcome,
    rolls: Sequence[Rolled],
    state: BattleState,
    game: Game,
) -> list[Event]:
    """Whatever befell a stand-in is logged in words, since it is no part of the battle."""
    units, happened = state.units, list(calculation.events)
    if outcome.result:
        happened += [Noted(f"{procedure.name}, {scene.target.name}: {outcome.result}"), *outcome.result.events]
    for tally in sorted(calculation.tallies, key=lambda tally: tally.status is not None):
        counts = outcome.counts.get(tally.key, {})
        other = scene.target if tally.unit == scene.attacker.id else scene.attacker
        if tally.unit not in units:
            happened.append(Noted(f"{tally.label}: {sum(counts.values())}."))
        elif tally.status is None:
            by = tally.by or (other.id if other.id in units and other.id != tally.unit else "")
            if tally.is_outright:
                counts = _wounds_left(units[tally.unit], counts, game)
            happened.append(wounded(units[tally.unit], counts, tally.cause or procedure.cause, by, game))
        elif survivors := _survivors(tally, counts, happened):
            happened.append(ModelStatusSet(tally.unit, survivors, tally.status))
    own = [each for each in happened if all(getattr(each, role, "") in ("", *units) for role in ("unit", "other"))]
    if not rolls:
        return own
    ids = (scene.attacker.id, scene.target.id, *(tally.unit for tally in calculation.tallies))
    # Dice that concern a unit that is still unseen afterwards would give it away.
    _, after = game.tracker.in_full(own, state)
    if any(each not in after.units or after.is_unseen(after.units[each]) for each in ids):
        return [*(replace(roll, secret=True) for roll in rolls), *own]
    concerned = [units[each] for each in dict.fromkeys(ids)]
    return [*for_players(rolls, procedure.name, concerned, calculation, outcome, state, game), *own]


def on_the_map(
    happened: Iterable[Event], landing: Point | None, target: UnitState, state: BattleState
) -> Iterator[Event]:
    """With a place for each cloud."""
    point = _point_of_impact(landing, target, state)
    # A marker that is rolled again, for a second unit under it, is still one cloud.
    there = [each.entry.name for each in state.features.values() if (each.at, each.since) == (landing, state.moment)]
    for event in happened:
        if not (point and isinstance(event, Placed) and features.has_area(event.entry)):
            yield event
        elif not (landing and event.entry.name in there):
            yield replace(event, at=point)


def areas_left(
    calculation: Calculation, outcome: Outcome, landing: Point | None, target: UnitState, state: BattleState
) -> Iterator[Event]:
    """A marker that is rolled again, for a second unit under it, still leaves only one."""
    if not (calculation.areas and (point := _point_of_impact(landing, target, state))):
        return
    (x, y), now = point, state.moment
    for item, dice in calculation.areas:
        key, width = f"{item.sort} {now.turn}.{now.step} {x:g},{y:g}", outcome.strengths.get(dice, item.width)
        if state.battle.battlefield.item(key) is None:
            yield Mapped(replace(item, id=key, x=x, y=y, width=width, depth=width))
            if dice and dice not in outcome.strengths:
                yield Noted(f"Its {dice} was not rolled here, so it is drawn at the average. Size it on the map.")


def _point_of_impact(landing: Point | None, target: UnitState, state: BattleState) -> Point | None:
    """Where its template lay, or else on its target, unless that would give the target away."""
    return landing or (None if state.is_unseen(target) else survey_of(state).point(target))


def _survivors(tally: Tally, counts: Wounds, earlier: list[Event]) -> tuple[str, ...]:
    """A status that was counted against a model who has just been slain goes to the next in line."""
    slain = {model for event in earlier if isinstance(event, Wounded) for model in event.slain}
    return tuple(model for model in {**counts, **tally.room} if model not in slain)[: len(counts)]
