"""How near a firer must be to shoot at a concealed unit."""

from collections.abc import Iterator
from fractions import Fraction
from math import floor

from gm_assistant.forces.roster import Model
from gm_assistant.games.beamstrike import profile, statuses
from gm_assistant.games.beamstrike import vocabulary as terms
from gm_assistant.games.beamstrike.procedures.aim import Shot
from gm_assistant.plugin.calculation import Scene
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.situation import Cover
from gm_assistant.wording import listed, number

FIGURES, SCOUTS, VEHICLES = 2, 3, 4
"""Columns of the chart of distances."""


def seen_within(scene: Scene, shot: Shot, line: list[Model], cover: Cover) -> Fraction:
    rule = shot.aim.rules["rule:cover-and-concealment"]
    are_scouts = all(profile.may(model, terms.HIDING_AS_SCOUT) for model in line)
    column = VEHICLES if profile.is_vehicle(line[0]) else SCOUTS if are_scouts else FIGURES
    inches = Fraction(rule.charts[0].rows[max(shot.depth(Fraction(0), cover), Cover.SOFT)][column])
    if _has_array(scene, shot):
        inches *= rule.number("times_with_array")
    return Fraction(floor(inches * rule.number("times_at_night"))) if terms.NIGHT in shot.aim.facts else inches


def notes(scene: Scene, shot: Shot, line: list[Model], cover: Cover) -> Iterator[str]:
    if statuses.CONCEALED not in scene.target.statuses:
        return
    has_array, is_night = _has_array(scene, shot), terms.NIGHT in shot.aim.facts

    def distance(cover: Cover) -> str:
        return f"{number(seen_within(scene, shot, line, cover))}″"

    if shot.depth(Fraction(0), cover):
        limit = distance(cover)
    else:
        # Nothing is concealed in the open, so the GM has still to say what its cover is.
        soft, hard, reinforced = map(distance, (Cover.SOFT, Cover.HARD, Cover.REINFORCED))
        limit = f"{soft} in soft cover, {hard} in hard or {reinforced} in reinforced"
    causes = listed(cause for cause, holds in (("the array", has_array), ("the night", is_night)) if holds)
    allowance = f", allowing for {causes}" if causes else ""
    yield f"{scene.target.name} is concealed, and can be fired on only within {limit}{allowance}."


def _has_array(scene: Scene, shot: Shot) -> bool:
    return bool(shot.own.allowed(terms.DETECTING)) or _army_has_array(scene, shot.aim.rules)


def _army_has_array(scene: Scene, rules: Rulebook) -> bool:
    """A command vehicle's sensors serve its whole army, for as long as they work."""
    return any(
        profile.as_it_fires(unit, scene.state).effects(model, rules).allowed(terms.DETECTING)
        for unit, model in profile.command_vehicles(scene.attacker, scene.state)
    )
