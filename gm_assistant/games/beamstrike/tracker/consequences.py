"""What follows unasked from each event: how long a marker lasts, and what it brings or ends."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from gm_assistant.battle.events import Acted, Event, Linked, ModelStatusSet, Restored, StatusSet, Wounded
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.turn import Moment
from gm_assistant.battle.units import ABOARD, FLED, OFF_TABLE, UnitState
from gm_assistant.games.beamstrike import arsenal, profile, turn
from gm_assistant.games.beamstrike.procedures.vehicles import WRECKS
from gm_assistant.games.beamstrike.tracker import arrivals, model_statuses, squads
from gm_assistant.rules.rulebook import Rulebook

LOST_BY_MOVING = (turn.CONCEALED, turn.EXPOSED, turn.DEPLOYED, turn.HULL_DOWN, *turn.IN_COVER)


def of(event: Event, state: BattleState, rules: Rulebook) -> Iterator[Event]:
    match event:
        case ModelStatusSet(on=True, until=None) if event.mark in turn.HINDRANCES:
            yield from _hindered(event, state, rules)
        case ModelStatusSet(on=True, until=None) if event.mark == turn.SPENT:
            yield replace(event, until=state.schedule.end_of_this_turn(state.moment))
        case Linked(on=True) if event.link == turn.UNDER_FIRE and _is_silenced(state.units[event.other], rules):
            return
        case Acted() | StatusSet() | Linked() | Wounded() | Restored():
            yield event
            state = state.after(event)
            for sequel in list(_sequels(event, state, rules)):
                for each in () if _holds(sequel, state) else list(of(sequel, state, rules)):
                    yield each
                    state = state.after(each)
        case _:
            yield event


def _holds(event: Event, state: BattleState) -> bool:
    return isinstance(event, StatusSet) and (event.status in state.units[event.unit].statuses) == event.on


def _hindered(event: ModelStatusSet, state: BattleState, rules: Rulebook) -> Iterator[Event]:
    """A marker that is renewed keeps its first date, or its figure would seem freshly hit, and free to shoot back."""
    unit, now = state.units[event.unit], state.moment
    turns = int(rules["rule:Glancing hits and stuns"].number("stun_turns"))
    ends = {turn.GLANCED: model_statuses.next_fire(now, state), turn.STUNNED: now.in_turn(now.turn + turns)}
    durations: defaultdict[tuple[Moment | None, Moment | None], list[str]] = defaultdict(list)
    jolted = []
    for model in filter(None, map(unit.unit.model, event.models)):
        marks, is_lasting = unit.condition(model.id).marks, profile.is_vehicle(model) and event.mark == turn.STUNNED
        durations[marks.get(event.mark, event.since), None if is_lasting else ends.get(event.mark)].append(model.id)
        is_fragile = profile.is_robot(model) and "ignores-glancing" not in model.profile.tags
        jolted += [model.id] * (event.mark == turn.GLANCED and is_fragile and turn.FAULTY not in marks)
    yield from (
        replace(event, models=tuple(ids), since=since, until=until) for (since, until), ids in durations.items()
    )
    if jolted:
        yield ModelStatusSet(unit.id, tuple(jolted), turn.JOLTED)


def _sequels(
    event: Acted | StatusSet | Linked | Wounded | Restored, after: BattleState, rules: Rulebook
) -> Iterator[Event]:
    unit = after.units[event.unit]
    match event:
        case Acted(on=True, deed=turn.FIRED):
            if turn.CONCEALED in unit.statuses and not squads.is_hidden_sniper(unit):
                yield StatusSet(unit.id, turn.EXPOSED)
        case Acted(on=True):
            yield from _ended(unit, *LOST_BY_MOVING)
        case StatusSet(on=True):
            yield from _begun(unit, event.status, after, rules)
        case StatusSet(status=turn.SUPPRESSED):
            foes = (each for each in unit.linked(turn.SUPPRESSED_BY) if each in after.units)
            yield from (Linked(unit.id, turn.SUPPRESSED_BY, each, on=False) for each in foes)
        case StatusSet() if event.status == OFF_TABLE:
            yield from _ended(unit, turn.EVACUATED)
            if arrivals.is_drop_ship(unit):
                yield StatusSet(unit.id, turn.LANDED)
            else:
                yield from (StatusSet(each.id, OFF_TABLE, on=False) for each in arrivals.riders(unit, after))
        case Linked() if event.link == ABOARD:
            # Troops go where their vehicle is, but those in a drop ship arrive only as they step out.
            is_away = OFF_TABLE in after.units[event.other].statuses
            if is_away == event.on:
                yield StatusSet(unit.id, OFF_TABLE, on=is_away)
        case Wounded():
            yield from _freed_from(unit, after, rules)
            yield from _untended(unit.side, after)
        case Restored():
            marks = (each for each in unit.condition(event.model).marks if each in (turn.PATIENT, *WRECKS))
            yield from (ModelStatusSet(unit.id, (event.model,), mark, on=False) for mark in marks)


def _ended(unit: UnitState, *statuses: str) -> list[Event]:
    return [StatusSet(unit.id, each, on=False) for each in statuses]


def _begun(unit: UnitState, status: str, after: BattleState, rules: Rulebook) -> Iterator[Event]:
    holders = [each for each in unit.statuses if each.startswith(turn.HELD_BY)]
    for rivals in (turn.IN_COVER, (turn.CONCEALED, turn.EXPOSED), holders):
        if status in rivals:
            yield from _ended(unit, *(each for each in rivals if each != status))
    if status == turn.EVACUATED:
        yield StatusSet(unit.id, OFF_TABLE)
    if status in (OFF_TABLE, FLED):
        yield from _ended(unit, turn.LANDED, turn.UNLOADED)
        yield from (StatusSet(each.id, status) for each in arrivals.riders(unit, after))
        yield from _freed_from(unit, after, rules)
        yield from _untended(unit.side, after)


def _is_silenced(unit: UnitState, rules: Rulebook) -> bool:
    """It is gone, or has lost everyone who could suppress."""
    gunners = [
        model
        for model in unit.unit.models
        if profile.carries(model, "Sniper")
        or any("suppresses" in each.tags for each in arsenal.everything(model, rules))
    ]
    return not unit.is_on_table or (bool(gunners) and all(map(unit.is_slain, gunners)))


def _freed_from(foe: UnitState, after: BattleState, rules: Rulebook) -> Iterator[Event]:
    links = (turn.UNDER_FIRE, turn.SUPPRESSED_BY)
    held = [(unit, link) for unit in after.units.values() for link in links if (link, foe.id) in unit.links]
    for unit, link in held if held and _is_silenced(foe, rules) else ():
        yield Linked(unit.id, link, foe.id, on=False)
        if link == turn.SUPPRESSED_BY and all(each is foe for each in after.linked(unit, link)):
            yield StatusSet(unit.id, turn.SUPPRESSED, on=False)


def _untended(side: str, after: BattleState) -> Iterator[Event]:
    """Patients die with the last medic."""
    for unit in () if model_statuses.medics(side, after) else after.units_of(side):
        if patients := tuple(model for model, each in unit.conditions.items() if turn.PATIENT in each.marks):
            yield ModelStatusSet(unit.id, patients, turn.PATIENT, on=False)
