"""Picks each unit's target, and fires."""

from collections.abc import Iterator, Mapping
from itertools import islice
from math import dist, inf
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.battle.units import UnitState
from gm_assistant.combat.form import Form
from gm_assistant.engine.open_actions import objection
from gm_assistant.forecast.estimates import Prospect, can_hit
from gm_assistant.forecast.playout import Playout
from gm_assistant.plugin.calculation import Calculation, Scene
from gm_assistant.plugin.firing import HOLD_FIRE
from gm_assistant.rules.situation import Cover, Situation
from gm_assistant.rules.status import HIDDEN, Status

MOST_TRIES = 3
BEATEN = 0.1
"""How much harm to a unit that is running away counts, beside harm to one that still fights."""


class Volley(NamedTuple):
    """A calculation that can hit, with the names of the weapons that it fires and could have fired."""

    calculation: Calculation
    fired: frozenset[str]
    offered: frozenset[str]
    is_held_back: bool
    """Whether some who could reach the target keep their shots for one that they can harm."""


def fire(playout: Playout, unit: UnitState) -> None:
    """Those who cannot reach its target fire at a nearer one."""
    deed, limit = Status(playout.state.phase.deed), inf
    for target, prospect in islice(targets(playout, unit), MOST_TRIES):
        if (inches := playout.inches(unit, target)) >= limit:
            continue
        if volley := shoot(
            playout, unit, playout.state.units[target.id], playout.situation(unit, target), prospect.scarce
        ):
            unit, limit = playout.state.units[unit.id], limit if volley.is_held_back else inches
            if not unit.yet_to(deed, playout.state.moment):
                return


def targets(playout: Playout, unit: UnitState) -> Iterator[tuple[UnitState, Prospect]]:
    """Those that it may fire at, the best first. A line of sight is laid only when it could change the order."""
    shooting, at = playout.estimates.shooting, playout.at
    if shooting is None:
        return
    queue: list[tuple[float, bool, UnitState, Prospect]] = []
    kit, here = playout.traits_of(unit).kit, playout.point(unit)
    for enemy in reversed(playout.enemies(unit)):
        if HIDDEN in enemy.statuses:
            continue
        prospect = playout.estimates.volley(kit, playout.traits_of(enemy).as_target, dist(here, playout.point(enemy)))
        if prospect.points[Cover.NONE]:
            weight = 1 if at.state.is_fighting(enemy) else BEATEN
            queue.append((prospect.points[Cover.NONE] * weight, False, enemy, prospect))
    while queue:
        queue.sort(key=lambda each: each[0])
        points, is_measured, enemy, prospect = queue.pop()
        if is_measured:
            if playout.commander.may_fire_at(unit, enemy, playout):
                yield enemy, prospect
        elif not objection(shooting, unit, enemy, at):
            cover, in_sight = playout.view(unit, enemy)
            if in_sight:
                queue.append((points * prospect.points[cover] / prospect.points[Cover.NONE], True, enemy, prospect))


def shoot(
    playout: Playout, unit: UnitState, target: UnitState, situation: Situation, scarce: str = ""
) -> Volley | None:
    """None if nobody in it can hit."""
    shooting, state = playout.estimates.shooting, playout.state
    assert shooting
    scene, settings = Scene(unit, target, state, situation), playout.commander.aim(unit, target, playout)

    def work() -> Volley | None:
        return _volley(playout, scene, settings, scarce)

    likeness = playout.likeness(unit, target)
    key = likeness and (likeness, state.moment.phase, situation, scarce, *settings.items())
    first, volley = playout.recall(key, lambda: (state.moment, work()))
    if volley and first != state.moment and any(getattr(each, "until", None) for each in volley.calculation.events):
        volley = playout.recall((key, state.moment), work)
    if volley:
        playout.roll(shooting, scene, volley.calculation)
        playout.offered |= volley.offered
        playout.fired |= volley.fired
    return volley


def _volley(playout: Playout, scene: Scene, settings: Mapping[str, int], scarce: str) -> Volley | None:
    shooting = playout.estimates.shooting
    assert shooting
    calculation = shooting.calculate(scene, form := Form(settings, wants_grid=playout.deeds is not None))
    if scarce in form.offered and playout.commander.has_rounds(scene.attacker, form.offered[scarce], playout.state):
        choices = (row.weapon for row in calculation.firers if scarce in row.weapon.options)
        picks = {**settings, **{each.key: each.options.index(scarce) for each in choices}}
        if can_hit(picked := shooting.calculate(scene, Form(picks, wants_grid=False))):
            calculation, settings = picked, picks
    rows = (row for row in calculation.firers if not row.excuse and playout.commander.is_wasted(row))
    if held := {row.weapon.key: row.weapon.options.index(HOLD_FIRE) for row in rows}:
        calculation = shooting.calculate(scene, Form({**settings, **held}, wants_grid=False))
    if not can_hit(calculation):
        return None
    fired = frozenset(row.weapon.options[row.weapon.value] for row in calculation.firers if not row.excuse)
    if playout.deeds is None:
        calculation = replace(calculation, grid=None, strips=(), notes=(), asides=(), results=(), firers=())
    return Volley(calculation, fired, frozenset(form.offered), bool(held))
