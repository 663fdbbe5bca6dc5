"""Who may fire, what they have left to fire, and what their firing brings about besides casualties."""

from collections.abc import Iterator

from gm_assistant.battle.events import Acted, Event, Gauged, Linked, ModelStatusSet, StatusSet
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import INSIDE, UnitState
from gm_assistant.forces.roster import Model
from gm_assistant.games.beamstrike import profile, statuses, turn
from gm_assistant.games.beamstrike import vocabulary as terms
from gm_assistant.games.beamstrike.kinds import HEAVY, TANK_GUN
from gm_assistant.games.beamstrike.procedures.aim import Aim, Firer, needs_deploying
from gm_assistant.plugin.calculation import Scene
from gm_assistant.rules.effects import Effects
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.situation import Cover
from gm_assistant.rules.status import Status
from gm_assistant.wording import listed

Salvos = list[tuple[Firer, int]]
"""Each sort of firer, with its number of shots."""


def able(unit: UnitState, state: BattleState | None, rules: Rulebook) -> list[Model]:
    """Fire is simultaneous, so what has befallen a figure in this very fire phase does not stop it."""
    if wild := _firing_wildly(unit, state, rules):
        return wild
    now = state.moment if state and state.moment.phase == turn.FIRING else None

    def can_fire(model: Model) -> bool:
        condition, every = unit.condition(model.id), unit.statuses_of(model)
        if unit.is_slain(model) and (condition.injuries[-1].when, condition.injuries[-1].cause) != (now, turn.FIRE):
            return False
        fresh = [each for each, since in condition.statuses.items() if since == now and statuses.AMBUSHED not in every]
        lasting = (rules.status(each) for each in every if each not in fresh)
        return not model.effects.plus(*lasting).forbidden(terms.SHOOTING)

    return list(filter(can_fire, unit.unit.models))


def _firing_wildly(unit: UnitState, state: BattleState | None, rules: Rulebook) -> list[Model]:
    """A malfunctioning robot fires once all the rest have, even with the glancing hit that set it off."""
    faulty = unit.models_with.get(statuses.FAULTY, ()) if state and state.moment.phase == turn.MORALE else ()
    wild = {terms.WILD: True}
    return [each for each in faulty if not unit.effects(each, rules).given(wild).forbidden(terms.SHOOTING)]


def stops_fire(status: Status, rules: Rulebook) -> bool:
    return Effects().plus(rules.status(status)).forbidden(terms.SHOOTING) is not None


def dodges_left(unit: UnitState, model: Model) -> int:
    return unit.condition(model.id).gauges.get(statuses.DODGES, model.effects.total(terms.DODGES))


def rounds_left(unit: UnitState, model: Model, weapon: Entry) -> int:
    carried = sum(item.count for item in model.gear if item.entry.ref == weapon.ref)
    return unit.condition(model.id).gauges.get(statuses.ROUNDS.of(weapon.link), carried)


def with_rounds(scene: Scene, weapon: Entry, rules: Rulebook) -> list[Model]:
    """Those who can fire this one-shot weapon, once for each that they have left."""
    unit = scene.attacker
    return [model for model in able(unit, scene.state, rules) for _ in range(rounds_left(unit, model, weapon))]


def can_be_suppressed(unit: UnitState) -> bool:
    exposed = (model for model in unit.standing if model.profile.kind == "troop" and model.post not in INSIDE)
    return any(not model.effects.immune(terms.SUPPRESSION) for model in exposed)


def _suppresses(aim: Aim, salvos: Salvos) -> bool:
    def does(firer: Firer) -> bool:
        is_steady = aim.is_deployed or firer.weapon.group == TANK_GUN or not profile.is_on_foot(firer.model)
        can = is_steady and ("suppresses" in firer.weapon.tags or aim.effects(firer).allowed(terms.SUPPRESSING))
        return bool(can) and "smoke" not in firer.weapon.tags

    return any(does(firer) for firer, _ in salvos) and can_be_suppressed(aim.target)


def events(scene: Scene, aim: Aim, salvos: Salvos, victim: Model, cover: Cover, is_first: bool) -> Iterator[Event]:
    attacker, target = scene.attacker, scene.target
    yield Acted(attacker.id, statuses.FIRED)
    if is_first and scene.state:
        yield StatusSet(target.id, statuses.AMBUSHED, until=scene.state.moment)
    elif scene.state and statuses.AMBUSHED in target.statuses:
        yield from _end_of_surprise(target, scene.state)
    for weapon, shots in _one_shot_weapons(salvos):
        fired = with_rounds(scene, weapon, aim.rules)[:shots]
        for model in {model.id: model for model in fired}.values():
            left = rounds_left(attacker, model, weapon) - fired.count(model)
            yield Gauged(attacker.id, model.id, statuses.ROUNDS.of(weapon.link), left)
    if any(firer.is_dodged for firer, _ in salvos):
        yield Gauged(target.id, victim.id, statuses.DODGES, dodges_left(target, victim) - 1)
    if _suppresses(aim, salvos):
        yield from (StatusSet(target.id, status, depth == cover) for depth, status in enumerate(statuses.IN_COVER, 1))
        yield Linked(target.id, statuses.UNDER_FIRE, attacker.id)


def _end_of_surprise(unit: UnitState, state: BattleState) -> Iterator[Event]:
    """Ordinary fire has begun, so only the figures that a first shot hindered still lose their reply."""

    def is_hindered(model: Model) -> bool:
        own = unit.condition(model.id).statuses
        return any(since == state.moment and stops_fire(status, state.rules) for status, since in own.items())

    yield StatusSet(unit.id, statuses.AMBUSHED, on=False)
    if victims := tuple(model.id for model in unit.standing if is_hindered(model)):
        yield ModelStatusSet(unit.id, victims, statuses.AMBUSHED, until=state.moment)


def _one_shot_weapons(salvos: Salvos) -> list[tuple[Entry, int]]:
    spent = {firer.weapon.ref: firer.weapon for firer, _ in salvos if "one-shot" in firer.weapon.tags}
    return [(each, sum(shots for firer, shots in salvos if firer.weapon.ref == ref)) for ref, each in spent.items()]


def notes(scene: Scene, aim: Aim, salvos: Salvos) -> Iterator[str]:
    attacker, target, firers = scene.attacker, scene.target, [firer for firer, _ in salvos]
    if fallen := sum(map(attacker.is_slain, able(attacker, scene.state, aim.rules))):
        yield f"{fallen} of the firers fell in this phase, and may still shoot."
    if _firing_wildly(attacker, scene.state, aim.rules):
        yield "This is wild fire, by malfunctioning robots only. Count the shots of those that rolled this target."
    if any("stops-all" in shield.tags for each in firers for shield in profile.shields(attacker, each.model)):
        yield "A figure cannot fire while its null shield is on."
    unready = {each.weapon.name for each in firers if each.weapon.group in (HEAVY, TANK_GUN) and needs_deploying(each)}
    if unready and not aim.is_deployed:
        yield f"{listed(sorted(unready))} cannot fire until it is deployed."
    for weapon, shots in _one_shot_weapons(salvos):
        if (left := len(with_rounds(scene, weapon, aim.rules))) < shots:
            yield f"{weapon.name} fires only once, and {attacker.name} has {left or 'none'} left."
    if not scene.situation.in_sight and not all("indirect" in each.weapon.tags for each in firers):
        yield f"{target.name} is out of sight, and only indirect fire can reach it."
    if statuses.CONCEALED in target.statuses:
        yield f"{target.name} is concealed, and can be fired on only within its concealment range."
    if _suppresses(aim, salvos):
        yield f"Hit or miss, {target.name} tests for suppression."
