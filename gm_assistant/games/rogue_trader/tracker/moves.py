"""How far a unit goes over the ground of the map."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import partial
from math import ceil, inf

from gm_assistant.battle.battlefield import MapItemKind
from gm_assistant.battle.events import Acted, Event, Gauged
from gm_assistant.battle.measuring import Stature
from gm_assistant.battle.reminders import Reminder
from gm_assistant.battle.route import Allowance, Leg, Pace, Route, barred_by, length, reach
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.survey import survey_of
from gm_assistant.battle.turn import SET_UP
from gm_assistant.battle.units import UnitState
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader import armour, gauges, turn, vocabulary
from gm_assistant.games.rogue_trader.procedures import victims
from gm_assistant.games.rogue_trader.procedures.shooting import CLOSE
from gm_assistant.games.rogue_trader.profile import score, with_statuses
from gm_assistant.games.rogue_trader.statuses import FRENZIED, MOVED, ROUTING, SPEED
from gm_assistant.remembering import by_identity
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.reasons import Breakdown, Reason
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.situation import Cover
from gm_assistant.rules.terrain import Going
from gm_assistant.wording import number, tenths

ON_FOOT = {Going.DIFFICULT: 2, Going.SHALLOW_WATER: 2, Going.VERY_DIFFICULT: 4}
"""What an inch costs."""
FIGURES = {
    Going.DIFFICULT: "bad_ground_rate",
    Going.VERY_DIFFICULT: "bad_ground_rate",
    Going.SHALLOW_WATER: "shallow_water_rate",
    Going.DEEP_WATER: "deep_water_rate",
    Going.OBSTACLE: "obstacle_rate",
}
"""Those of the rule for a machine's sort of drive. At a rate of 0 it cannot cross. With none, it goes as troops do."""
RESERVES_KEEP = 4
ATTACK_LEVEL = 5
"""Inches above the ground, for sight. The book gives only the top of the band, so this is ours."""


@by_identity(256)
def stature(unit: UnitState) -> Stature:
    is_big = any(model.profile.kind in ("vehicle", "dreadnought") and score(model, "D") > 1 for model in unit.standing)
    band = max((gauges.height_band(unit, model) for model in unit.standing), default=0)
    sees_heat = any(run[0].effects.at(CLOSE).allowed(vocabulary.INFRA_VISION) for run in unit.runs)
    return Stature(is_big, max(band * gauges.HEIGHT_BAND, ATTACK_LEVEL) if gauges.is_flying(unit) else 0, sees_heat)


def why_no_reserve_move(unit: UnitState, state: BattleState) -> str:
    """As far as the map shows. An enemy in hiding does not count, since the player would learn of it."""
    survey = survey_of(state)
    if unit.id not in survey.placings:
        return ""
    shown = (each for each in state.units.values() if each.id != unit.id and not state.is_unseen(each))
    near = survey.within(
        RESERVES_KEEP, unit, (each for each in shown if each.side != unit.side or ROUTING in each.statuses)
    )
    return f"{near[0]}: no reserve move within {RESERVES_KEEP}″ of an enemy or of routers." if near else ""


def until_it_moves(unit: UnitState, forced_moves: Iterable[Reminder]) -> Iterator[Reminder]:
    """However the GM says that the unit has moved, that settles them."""
    return (each for each in forced_moves if unit.deeds.get(MOVED, SET_UP) < each.when)


def allowance(unit: UnitState, state: BattleState, route: Route, rules: Rulebook) -> Allowance:
    """That of the slowest model."""
    movers = [with_statuses(unit, model, rules) for model in victims.carriers(unit) or unit.standing]
    if hindrance := next(filter(None, (each.effects.forbidden(vocabulary.MOVING) for each in movers)), None):
        return Allowance((), warning=f"It cannot move: {hindrance.name.lower()}.")
    if state.moment.phase == turn.RESERVES and (reason := why_no_reserve_move(unit, state)):
        return Allowance((), warning=reason)
    sorts = {(model.profile.name, *map(str, model.gear), str(model.edits)): model for model in movers}
    every = (_of_model(unit, model, state, route, rules) for model in sorts.values())
    return min(every, key=lambda each: each.paces[0].inches)


def _of_model(unit: UnitState, model: Model, state: BattleState, route: Route, rules: Rulebook) -> Allowance:
    is_flying = gauges.is_airborne(unit, model) or gauges.only_flies(model)
    if model.profile.kind == "vehicle" or (is_flying and score(model, "air_speed")):
        return _driving(unit, model, state, () if is_flying else route, length(route), rules)
    move, drive = float(armour.move(model, rules).total), _drive(model, rules)
    route = () if is_flying else route
    must_run = model.effects.has(ROUTING.id) or model.effects.has(FRENZIED.id)
    rates = {"Run": 2} if must_run else {"Move": 1} if state.moment.phase == turn.RESERVES else {"Move": 1, "Charge": 2}
    paces = []
    for name, times in rates.items():
        whole = min(move * times, _limit(drive, route))
        # The book rounds what is left of a move up to the half inch.
        paces.append(Pace(name, ceil(round(reach(route, whole, partial(_cost, model, drive, whole)), 3) * 2) / 2))
    cost = partial(_cost, model, drive, move)
    return Allowance(tuple(paces), (f"M {tenths(move)}", *dict.fromkeys(_slowing(route, cost))), barred_by(route, cost))


def _driving(
    unit: UnitState, model: Model, state: BattleState, route: Route, inches: float, rules: Rulebook
) -> Allowance:
    drive, safe = _drive(model, rules), gauges.safe_speed(unit, model) or score(model, "air_speed")
    gain = score(model, "air_acc" if gauges.is_airborne(unit, model) or gauges.only_flies(model) else "land_acc")
    # Once its token has moved in this phase, its gauge holds this move's speed and no longer the last one's.
    placing = state.placings.get(unit.id)
    is_under_way = placing is not None and placing.when == state.moment and bool(placing.trail)
    last = None if is_under_way else unit.condition(model.id).gauges.get(SPEED)
    reasons = [f"top speed {safe}″"] if last is None else [f"speed {last}″, gains {gain}″, top {safe}″"]
    whole = min(safe if last is None else min(last + gain, max(safe, last)), _limit(drive, route))
    if _limit(drive, route) < inf:
        reasons.append(f"{tenths(_limit(drive, route))}″ at most on bad ground")
    cost = partial(_cost, model, drive, whole)
    speeds = (Gauged(unit.id, each.id, SPEED, round(inches)) for each in victims.carriers(unit) or unit.standing)
    events: tuple[Event, ...] = (*speeds, Acted(unit.id, MOVED, is_told=False))
    pace = Pace("Move", reach(route, whole, cost), events if state.moment.phase == turn.MOVEMENT else ())
    warning = barred_by(route, cost) or _too_fast_to_cross(drive, route, inches, safe)
    return Allowance((pace,), (*reasons, *dict.fromkeys(_slowing(route, cost))), warning)


def _drive(model: Model, rules: Rulebook) -> Entry:
    """The rule for its sort of machine. A vehicle that names none, as a bike does, is taken to be on wheels."""
    linked = (rules.get(link) for link in model.profile.see)
    usual = rules["rule:road-wheelers"] if model.profile.kind == "vehicle" else Entry("rule", "")
    return next((each for each in linked if each and "shallow_water_rate" in each.figures), usual)


def _cost(model: Model, drive: Entry, move: float, leg: Leg) -> float:
    sort = leg.item.sort if leg.item else None
    if sort is MapItemKind.BUILDING and model.profile.kind == "vehicle":
        return inf
    figure = "woods_rate" if sort is MapItemKind.WOOD and leg.going in ON_FOOT else FIGURES.get(leg.going, "")
    if figure in drive.figures:
        rate = float(drive.number(figure))
        return inf if not rate else 0 if leg.going is Going.OBSTACLE else 1 / rate
    if leg.going is Going.OBSTACLE:
        return move / 2
    if leg.going in ON_FOOT:
        usual = Breakdown((Reason("", Fraction(ON_FOOT[leg.going])),))
        return float(model.effects.changed(vocabulary.BAD_GROUND, usual).total)
    return inf if leg.going in (Going.DEEP_WATER, Going.IMPASSABLE) else 1


def _limit(drive: Entry, route: Route) -> float:
    is_bad = any(leg.going in ON_FOOT for leg in route)
    return float(drive.number("bad_ground_speed")) or inf if is_bad else inf


def _too_fast_to_cross(drive: Entry, route: Route, inches: float, top_speed: int) -> str:
    for leg in (leg for leg in route if leg.going is Going.OBSTACLE):
        share = drive.number("obstacle_speed") or (drive.number("wall_speed") if leg.terrain.cover >= Cover.HARD else 0)
        if share and inches > share * top_speed:
            return f"Crossing {leg.name} at over {number(share * top_speed)}″ puts it out of control next turn."
    return ""


def _slowing(route: Route, cost: partial[float]) -> Iterator[str]:
    for leg in (leg for leg in route if cost(leg) < inf):
        if leg.going is Going.OBSTACLE and cost(leg):
            yield f"half a move to cross {leg.name}"
        elif leg.going is not Going.OBSTACLE and cost(leg) > 1:
            yield f"{number(1 / Fraction(cost(leg)))} rate in {leg.name}"
