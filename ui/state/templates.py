"""The template that lies on the map, which the map and the calculator both act on."""

from collections.abc import Sequence

from msgspec.structs import replace

from gm_assistant.battle import tokens
from gm_assistant.battle.battlefield import Point
from gm_assistant.battle.templates import Caught, Laid, under
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.form import COVERED
from gm_assistant.engine import laying
from gm_assistant.engine.laying import WEAPON, Offer
from gm_assistant.plugin.calculation import Drift
from gm_assistant.wording import number
from ui.state.matchup import matchup_of
from ui.state.place import Shot
from ui.state.workspace import Workspace


def shot_of(workspace: Workspace) -> Shot | None:
    """It is a tool in the GM's hand and no part of the battle, so it lasts only for its phase."""
    shot, session = workspace.shot, workspace.session_in_play
    return shot if shot and session and shot.laid_in == (session.id, session.state.moment) else None


def lay(workspace: Workspace, offer: Offer, elsewhere: Point) -> None:
    """On the target's token, if it has one. A weapon's template opens that weapon's blast."""
    matchup = matchup_of(workspace)
    target = matchup.target if matchup.has_target else matchup.subject
    at = None if matchup.is_idle else _point(workspace, target)
    laid = offer.laid(at or elsewhere, _point(workspace, matchup.attacker))
    with workspace.one_redraw():
        _begin(workspace, (laid,), target, offer.weapon)
        if offer.weapon is not None:
            workspace.settings = {WEAPON: offer.weapon} | _covered(workspace, target)
            matchup.set_target(target.id)
            matchup_of(workspace).choose(matchup.game.blasts[0])


def move(workspace: Workspace, markers: tuple[Laid, ...]) -> None:
    """With none, it is put away."""
    shot = shot_of(workspace)
    workspace.shot = replace(shot, markers=markers) if shot and markers else None
    workspace.announce()


def deviate(workspace: Workspace, drifts: Sequence[Drift]) -> None:
    """Moves the template by a roll, and first lays one on the target if need be."""
    matchup = matchup_of(workspace)
    if not (matchup.session and (matchup.procedure.is_common or matchup.procedure.name in matchup.game.blasts)):
        return
    target = matchup.scene.target
    if shot := _for_this_target(workspace):
        workspace.shot = replace(shot, markers=laying.deviated(shot.markers[0], drifts))
    elif workspace.keeps_map and (placing := tokens.believed(target, matchup.session.state)):
        laid = Laid(f"{number(drifts[0].radius)}″ radius", placing.spot.point, float(drifts[0].radius))
        _begin(workspace, laying.deviated(laid, drifts), target, None)
    else:
        return
    workspace.settings = _covered(workspace, target) if matchup.procedure.name in matchup.game.blasts else {}
    workspace.announce()


def landing(workspace: Workspace) -> Point | None:
    """Where the calculator's blast has come down."""
    shot, session = _for_this_target(workspace), workspace.session_in_play
    return session.state.battle.battlefield.nearest(shot.markers[0].at) if shot and session else None


def open_blast(workspace: Workspace, caught: Caught) -> None:
    """In the calculator, with the number that the template covers."""
    matchup, unit = matchup_of(workspace), caught.unit
    if (shot := shot_of(workspace)) is None:
        return
    blasts, current = matchup.game.blasts, matchup.procedure.name
    procedure = current if current in blasts else blasts[0]
    if unit.id == shot.firer and procedure == blasts[0]:
        procedure = blasts[-1]
        workspace.said.emit(f"{unit.name} cannot be its own target, so pick here what has hit it.")
    workspace.shot = replace(shot, targets=(*shot.targets, unit.id))
    weapon = {WEAPON: shot.weapon} if shot.weapon is not None and current != procedure == blasts[0] else {}
    workspace.settings = {COVERED: max(caught.models, 1)} | weapon
    workspace.go("combat", procedure=procedure, attacker=shot.firer, target=unit.id, subject=unit.id)


def _begin(workspace: Workspace, markers: tuple[Laid, ...], target: UnitState, weapon: int | None) -> None:
    if session := workspace.session_in_play:
        firer = matchup_of(workspace).attacker.id
        workspace.shot = Shot(markers, (session.id, session.state.moment), firer, (target.id,), weapon)


def _covered(workspace: Workspace, target: UnitState) -> dict[str, int]:
    """The calculator's setting, if the template is over the target."""
    shot, session = shot_of(workspace), workspace.session_in_play
    caught = under(shot.markers[0], session.state, session.game.tracker.stature) if shot and session else []
    return next(({COVERED: max(each.models, 1)} for each in caught if each.unit.id == target.id), {})


def _for_this_target(workspace: Workspace) -> Shot | None:
    shot, matchup = shot_of(workspace), matchup_of(workspace)
    is_same_firer = shot is not None and (shot.firer == matchup.attacker.id or not matchup.has_target)
    return shot if shot and is_same_firer and matchup.scene.target.id in shot.targets else None


def _point(workspace: Workspace, unit: UnitState) -> Point | None:
    session = workspace.session_in_play
    placing = tokens.placing_of(unit, session.state) if session else None
    return placing.spot.point if placing else None
