"""How far a unit goes over the ground of the map."""

from fractions import Fraction
from math import inf

from gm_assistant.battle.battlefield import MapItemKind
from gm_assistant.battle.measuring import Stature
from gm_assistant.battle.route import Allowance, Leg, Pace, Route, barred_by
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.form import Form
from gm_assistant.forces.roster import Model
from gm_assistant.games.beamstrike import profile, statuses
from gm_assistant.games.beamstrike.kinds import GROUNDS
from gm_assistant.games.beamstrike.procedures import movement
from gm_assistant.games.beamstrike.tracker.actors import why_not_move
from gm_assistant.plugin.calculation import Scene
from gm_assistant.remembering import by_identity
from gm_assistant.rules.reasons import Breakdown, Reason
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.terrain import Going
from gm_assistant.wording import listed, number

ALTITUDES = {statuses.FLYING_LOW: 6, statuses.FLYING_HIGH: 24}
"""Inches above the ground, for sight. They are ours."""
HIGHEST_WALL, HOVERS_OVER, CRUISES_OVER = 1, 1, 3


@by_identity(256)
def stature(unit: UnitState) -> Stature:
    is_big = any(profile.is_vehicle(model) and not profile.is_bike(model) for model in unit.standing)
    return Stature(is_big, max((inches for status, inches in ALTITUDES.items() if status in unit.statuses), default=0))


def allowance(unit: UnitState, state: BattleState, route: Route, rules: Rulebook) -> Allowance:
    """That of the slowest model. An aircraft has no limit."""
    movers = list(filter(profile.is_vehicle, unit.standing)) or [model for model, *_ in unit.runs]
    every = (_of_model(unit, model, state, route, rules) for model in movers if not profile.is_aircraft(model))
    slowest = min(every, key=lambda each: each.paces[0].inches, default=Allowance(()))
    return slowest._replace(warning=why_not_move(unit, state) or slowest.warning)


def _of_model(unit: UnitState, model: Model, state: BattleState, route: Route, rules: Rulebook) -> Allowance:
    """A move over several sorts of ground goes at the mean of their rates."""
    gait, rates = profile.gait(model, rules), movement.rates(model, rules, unit)
    tags = gait.tags if gait else ()
    # A vehicle that moves at a trooper's rates is on legs.
    is_legged = "legged" in tags or (gait is not None and gait.kind == "armour" and profile.is_vehicle(model))

    def ground(leg: Leg) -> str:
        """Its key in the table of rates. Empty if it cannot be crossed."""
        is_scenery = leg.terrain.height > 0 and leg.going is not Going.IMPASSABLE
        if "hovers" in tags and is_scenery and leg.terrain.height <= HOVERS_OVER:
            return "road"
        if "floats" in tags and "hovers" not in tags and is_scenery and leg.terrain.height <= CRUISES_OVER:
            return "open"
        if leg.going is Going.OBSTACLE:
            has_door = leg.item is not None and leg.item.sort is MapItemKind.BUILDING and profile.is_on_foot(model)
            return "open" if has_door or leg.terrain.height <= HIGHEST_WALL else ""
        if leg.going is Going.SHALLOW_WATER or (leg.going is Going.DEEP_WATER and "floats" in tags):
            return "open"
        return key if (key := leg.going.replace(" ", "_")) in rates else ""

    keys = list(dict.fromkeys(key for leg in route if leg.inches and (key := ground(leg)) in rates)) or ["open"]
    inches = sum(rates.get(key, Fraction(0)) for key in keys) / Fraction(len(keys))
    crossed = listed(f"{GROUNDS[key].lower()} {number(rates.get(key, 0))}″" for key in keys)
    reasons = [f"the mean of {crossed}" if keys[1:] else crossed]
    if any(leg.going is Going.SHALLOW_WATER for leg in route) and "floats" not in tags and not is_legged:
        inches, reasons = inches / 2, [*reasons, "halved in shallow water"]
    pace = movement.slowed(Breakdown((Reason("", inches),)), model, Scene(unit, unit, state), rules, Form())
    warning = barred_by(route, lambda leg: 1 if ground(leg) else inf)
    return Allowance((Pace("Move", float(pace.total)),), (*reasons, *movement.explained(pace)), warning)
