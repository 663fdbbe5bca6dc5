"""What follows unasked from each event: how long a status lasts, and what it brings or ends."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from gm_assistant.battle.events import Acted, Event, Linked, ModelStatusSet, PhaseBegan, Restored, StatusSet, Wounded
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.turn import Moment
from gm_assistant.battle.units import UnitState
from gm_assistant.games.beamstrike import profile, statuses
from gm_assistant.games.beamstrike import vocabulary as terms
from gm_assistant.games.beamstrike.procedures import firers
from gm_assistant.games.beamstrike.tracker import arrivals, model_statuses, unit_statuses
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.status import ABOARD, FLED, OFF_TABLE, Status

LOST_BY_MOVING = (statuses.CONCEALED, statuses.EXPOSED, statuses.DEPLOYED, statuses.HULL_DOWN, *statuses.IN_COVER)
HEIGHTS = (statuses.LANDED, *statuses.ALTITUDES)
SUPPRESSING = (statuses.UNDER_FIRE, statuses.SUPPRESSED_BY)
FRIGHTS = (statuses.SEARED_BY, statuses.POUNDED_BY)


def of(event: Event, state: BattleState, rules: Rulebook) -> Iterator[Event]:
    match event:
        case ModelStatusSet(on=True, until=None) if firers.stops_fire(event.status, rules):
            yield from _hindered(event, state, rules)
        case ModelStatusSet(on=True, since=None) if (
            event.status in statuses.SPOILS_AIM and statuses.AMBUSHED in state.units[event.unit].statuses
        ):
            # A first shot comes before the phase's ordinary fire, so its damage must not seem simultaneous with that.
            yield replace(event, since=state.schedule.before(state.moment))
        case ModelStatusSet(on=True, until=None) if event.status == statuses.SPENT:
            yield replace(event, until=state.schedule.end_of_this_turn(state.moment))
        case Linked(on=True) if event.link in (statuses.UNDER_FIRE, *FRIGHTS) and firers.is_silenced(
            state.units[event.other], rules
        ):
            return
        case PhaseBegan() if event.moment > state.moment:
            yield event
            yield from _freed_from_the_dead(event, state, rules)
        case Acted() | StatusSet() | Linked() | Wounded() | Restored():
            yield event
            state = state.after(event)
            yield from _in_full(list(_sequels(event, state, rules)), state, rules)
        case _:
            yield event


def _in_full(sequels: list[Event], state: BattleState, rules: Rulebook) -> Iterator[Event]:
    for sequel in sequels:
        for each in () if _holds(sequel, state) else list(of(sequel, state, rules)):
            yield each
            state = state.after(each)


def _holds(event: Event, state: BattleState) -> bool:
    return isinstance(event, StatusSet) and (event.status in state.units[event.unit].statuses) == event.on


def _hindered(event: ModelStatusSet, state: BattleState, rules: Rulebook) -> Iterator[Event]:
    """A status that is renewed keeps its first date, or its figure would seem freshly hit, and free to shoot back."""
    unit, now = state.units[event.unit], state.moment
    turns = int(rules["rule:glancing-hits-and-stuns"].number("stun_turns"))
    ends = {statuses.GLANCED: model_statuses.next_fire(now, state), statuses.STUNNED: now.in_turn(now.turn + turns)}
    durations: defaultdict[tuple[Moment | None, Moment | None], list[str]] = defaultdict(list)
    jolted = []
    for model in filter(None, map(unit.unit.model, event.models)):
        own = unit.condition(model.id).statuses
        is_lasting = profile.is_vehicle(model) and event.status == statuses.STUNNED
        durations[own.get(event.status, event.since), None if is_lasting else ends.get(event.status)].append(model.id)
        is_fragile = profile.is_robot(model) and not profile.defences(model, rules, unit).immune(terms.GLANCES)
        if event.status == statuses.GLANCED and is_fragile and statuses.FAULTY not in own:
            jolted.append(model.id)
    for (since, until), models in durations.items():
        yield replace(event, models=tuple(models), since=since, until=until)
    if jolted:
        yield ModelStatusSet(unit.id, tuple(jolted), statuses.JOLTED)


def _sequels(
    event: Acted | StatusSet | Linked | Wounded | Restored, after: BattleState, rules: Rulebook
) -> Iterator[Event]:
    unit = after.units[event.unit]
    match event:
        case Acted(on=True, deed=statuses.FIRED):
            if statuses.CONCEALED in unit.statuses and not unit_statuses.is_hidden_sniper(unit, rules):
                yield StatusSet(unit.id, statuses.EXPOSED)
        case Acted(on=True):
            yield from _ended(unit, *LOST_BY_MOVING)
        case StatusSet(on=True):
            yield from _begun(unit, event.status, after, rules)
        case StatusSet(status=statuses.SUPPRESSED):
            foes = (each for each in unit.linked(statuses.SUPPRESSED_BY) if each in after.units)
            yield from (Linked(unit.id, statuses.SUPPRESSED_BY, each, on=False) for each in foes)
        case StatusSet() if event.status == OFF_TABLE:
            yield from _ended(unit, statuses.EVACUATED)
            if arrivals.is_drop_ship(unit):
                yield StatusSet(unit.id, statuses.LANDED)
            else:
                yield from (StatusSet(each.id, OFF_TABLE, on=False) for each in after.riders(unit))
        case Linked() if event.link == ABOARD:
            # Troops go where their vehicle is, but those in a drop ship arrive only as they step out.
            is_away = OFF_TABLE in after.units[event.other].statuses
            if is_away == event.on:
                yield StatusSet(unit.id, OFF_TABLE, on=is_away)
            if not event.on and arrivals.has_emptied(after.units[event.other], after):
                yield StatusSet(event.other, statuses.UNLOADED)
        case Linked(on=False) if event.link in SUPPRESSING:
            if not any((link, event.other) in unit.links for link in SUPPRESSING):
                yield from (Linked(unit.id, link, event.other, on=False) for link in FRIGHTS)
        case Wounded():
            yield from _freed_from(unit, after, rules)
            yield from _untended(unit.side, after)
        case Restored():
            undone = (
                each for each in unit.condition(event.model).statuses if each in (statuses.PATIENT, *statuses.WRECKS)
            )
            yield from (ModelStatusSet(unit.id, (event.model,), each, on=False) for each in undone)


def _ended(unit: UnitState, *ending: Status) -> list[Event]:
    return [StatusSet(unit.id, each, on=False) for each in ending]


def _begun(unit: UnitState, status: Status, after: BattleState, rules: Rulebook) -> Iterator[Event]:
    holders = [each for each in unit.statuses if each.id == statuses.HELD_BY.id]
    for rivals in (statuses.IN_COVER, (statuses.CONCEALED, statuses.EXPOSED), HEIGHTS, holders):
        if status in rivals:
            yield from _ended(unit, *(each for each in rivals if each != status))
    if status == statuses.EVACUATED:
        yield StatusSet(unit.id, OFF_TABLE)
    if status in (OFF_TABLE, FLED):
        yield from _ended(unit, statuses.LANDED, statuses.UNLOADED)
        yield from (StatusSet(each.id, status) for each in after.riders(unit))
        yield from _freed_from(unit, after, rules)
        yield from _untended(unit.side, after)


def _freed_from(foe: UnitState, after: BattleState, rules: Rulebook) -> Iterator[Event]:
    held = [(unit, link) for unit in after.units.values() for link in SUPPRESSING if (link, foe.id) in unit.links]
    for unit, link in held if held and firers.is_silenced(foe, rules) else ():
        if link == statuses.SUPPRESSED_BY and firers.has_dying(foe, after):
            continue
        yield Linked(unit.id, link, foe.id, on=False)
        if link == statuses.SUPPRESSED_BY and not _is_kept_down(unit, after, rules):
            yield StatusSet(unit.id, statuses.SUPPRESSED, on=False)


def _is_kept_down(unit: UnitState, state: BattleState, rules: Rulebook) -> bool:
    foes = (state.units[each] for each in unit.linked(statuses.SUPPRESSED_BY) if each in state.units)
    return any(firers.has_dying(foe, state) or not firers.is_silenced(foe, rules) for foe in foes)


def _freed_from_the_dead(event: PhaseBegan, before: BattleState, rules: Rulebook) -> Iterator[Event]:
    """Fire is simultaneous, so a suppressor that falls to it keeps its victims down until the phase is over."""
    foes = dict.fromkeys(foe for unit in before.units.values() for foe in unit.linked(statuses.SUPPRESSED_BY))
    if dead := [each for each in foes if each in before.units and firers.is_silenced(before.units[each], rules)]:
        after = before.after(event)
        freed = [each for foe in dead for each in _freed_from(after.units[foe], after, rules)]
        yield from _in_full(freed, after, rules)


def _untended(side: str, after: BattleState) -> Iterator[Event]:
    """Patients die with the last medic."""
    for unit in () if model_statuses.medics(side, after) else after.units_of(side):
        if patients := tuple(model for model, each in unit.conditions.items() if statuses.PATIENT in each.statuses):
            yield ModelStatusSet(unit.id, patients, statuses.PATIENT, on=False)
