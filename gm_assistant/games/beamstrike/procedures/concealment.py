"""How near a firer must be to shoot at a concealed unit."""

from collections.abc import Iterator
from fractions import Fraction
from math import floor

from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.form import FURTHEST
from gm_assistant.forces.roster import Model
from gm_assistant.games.beamstrike import profile, statuses
from gm_assistant.games.beamstrike import vocabulary as terms
from gm_assistant.games.beamstrike.procedures.aim import Shot
from gm_assistant.plugin.calculation import Scene
from gm_assistant.rules.entry import exact
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.situation import Cover
from gm_assistant.wording import listed, number

FIGURES, SCOUTS, VEHICLES = 2, 3, 4
"""Columns of the chart of distances."""


def column_for(line: list[Model]) -> int:
    if profile.is_vehicle(line[0]):
        return VEHICLES
    return SCOUTS if all(profile.may(model, terms.HIDING_AS_SCOUT) for model in line) else FIGURES


def limit(row: int, column: int, has_array: bool, is_night: bool, rules: Rulebook) -> Fraction | None:
    """None for as far as sight goes. Where the chart has no figure for scouts, they are as other figures."""
    rule = rules["rule:cover-and-concealment"]
    cells = rule.charts[0].rows[row]
    inches = exact(cells[column])
    if inches is None and column == SCOUTS:
        inches = exact(cells[FIGURES])
    if inches is None:
        return None
    if has_array:
        inches *= rule.number("times_with_array")
    return Fraction(floor(inches * rule.number("times_at_night"))) if is_night else inches


def seen_within(scene: Scene, shot: Shot, line: list[Model], cover: Cover) -> Fraction:
    depth, is_night = max(shot.depth(Fraction(0), cover), Cover.SOFT), terms.NIGHT in shot.aim.facts
    inches = limit(depth, column_for(line), _has_array(scene, shot), is_night, shot.aim.rules)
    return Fraction(FURTHEST) if inches is None else inches


def notes(scene: Scene, shot: Shot, line: list[Model], cover: Cover) -> Iterator[str]:
    if statuses.CONCEALED not in scene.target.statuses:
        return
    has_array, is_night = _has_array(scene, shot), terms.NIGHT in shot.aim.facts

    def distance(cover: Cover) -> str:
        return f"{number(seen_within(scene, shot, line, cover))}″"

    if shot.depth(Fraction(0), cover):
        reach = distance(cover)
    else:
        # Nothing is concealed in the open, so the GM has still to say what its cover is.
        soft, hard, reinforced = map(distance, (Cover.SOFT, Cover.HARD, Cover.REINFORCED))
        reach = f"{soft} in soft cover, {hard} in hard or {reinforced} in reinforced"
    causes = listed(cause for cause, holds in (("the array", has_array), ("the night", is_night)) if holds)
    allowance = f", allowing for {causes}" if causes else ""
    yield f"{scene.target.name} is concealed, and can be fired on only within {reach}{allowance}."


def _has_array(scene: Scene, shot: Shot) -> bool:
    return bool(shot.own.allowed(terms.DETECTING)) or army_has_array(scene.attacker, scene.state, shot.aim.rules)


def army_has_array(own: UnitState, state: BattleState | None, rules: Rulebook) -> bool:
    """A command vehicle's sensors serve its whole army, for as long as they work."""
    return any(
        profile.as_it_fires(unit, state).effects(model, rules).allowed(terms.DETECTING)
        for unit, model in profile.command_vehicles(own, state)
    )
