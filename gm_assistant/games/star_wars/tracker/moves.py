"""How far a unit goes over the ground of the map."""

from math import inf

from gm_assistant.battle.battlefield import MapItemKind
from gm_assistant.battle.events import Acted, Event
from gm_assistant.battle.route import Allowance, Leg, Pace, Route, barred_by, reach
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.form import Form
from gm_assistant.games.star_wars import vocabulary as terms
from gm_assistant.games.star_wars.formation import Formation, stature
from gm_assistant.games.star_wars.statuses import MOVED, MOVES, RAN, RETREATING
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.status import Status
from gm_assistant.rules.terrain import Going

HOVERS_OVER = 1.5


def allowance(unit: UnitState, state: BattleState, route: Route, rules: Rulebook) -> Allowance:
    squad, rule = Formation(unit, rules, state).commanded(Form(), terms.MOVE), rules["rule:movement"]
    no_abilities = squad.why_not(terms.MOVEMENT_ABILITIES)
    move = max(float(min(one.move(with_effects=not no_abilities) for one in squad.sorts)), 0)
    grounded = [each for each in squad.sorts if no_abilities or not each.allowed(terms.FLYING)]
    hovers = not no_abilities and all(each.allowed(terms.HOVERING) for each in grounded)

    def cost(leg: Leg) -> float:
        is_cleared = not grounded or (hovers and leg.terrain.height < HOVERS_OVER and leg.going is not Going.IMPASSABLE)
        if leg.going is Going.OBSTACLE:
            is_building = leg.item is not None and leg.item.sort is MapItemKind.BUILDING
            return inf if is_building and grounded and stature(unit).is_vehicle else 0
        if is_cleared or leg.going in (Going.OPEN, Going.ROAD):
            return 1
        return inf if leg.going in (Going.IMPASSABLE, Going.DEEP_WATER) else float(rule.number("difficult"))

    def doing(deed: Status) -> tuple[Event, ...]:
        instead = (Acted(unit.id, each, on=False, is_told=False) for each in MOVES if each != deed)
        return *instead, Acted(unit.id, deed, is_told=deed == RAN)

    walk = Pace("Move", reach(route, move, cost), doing(MOVED))
    run = Pace("Run", reach(route, move * float(rule.number("running")), cost), doing(RAN))
    paces = (walk,) if squad.why_not(terms.RUNNING) else (run,) if RETREATING in unit.statuses else (walk, run)
    slowing = dict.fromkeys(f"½ rate in {leg.name}" for leg in route if 1 < cost(leg) < inf)
    return Allowance(paces, tuple(slowing), squad.why_not(terms.MOVING) or barred_by(route, cost))
