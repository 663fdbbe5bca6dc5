"""Who may fire, what they have left to fire, and what their firing brings about besides casualties."""

from collections.abc import Iterable, Iterator

from gm_assistant.battle.events import Event, Gauged, Linked, ModelStatusSet, StatusSet
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import INSIDE, UnitState
from gm_assistant.forces.roster import Model
from gm_assistant.games.beamstrike import morale, profile, statuses, turn, weapons
from gm_assistant.games.beamstrike import vocabulary as terms
from gm_assistant.games.beamstrike.kinds import TANK_GUN
from gm_assistant.games.beamstrike.procedures import vehicles
from gm_assistant.games.beamstrike.procedures.aim import Aim, Firer
from gm_assistant.plugin.calculation import Scene
from gm_assistant.remembering import by_identity
from gm_assistant.rules.effects import Effects
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.situation import Cover
from gm_assistant.rules.status import ABOARD, Status

Salvos = list[tuple[Firer, int]]
"""Each sort of firer, with its number of shots."""


def able(unit: UnitState, state: BattleState | None, rules: Rulebook) -> list[Model]:
    """Fire is simultaneous, so what has befallen a figure in this very fire phase does not stop it."""
    if wild := _firing_wildly(unit, state, rules):
        return wild
    now = state.moment if state and state.moment.phase == turn.FIRING else None

    def can_fire(model: Model) -> bool:
        condition, every = unit.condition(model.id), unit.statuses_of(model)
        if not profile.is_active(unit, model, state):
            return False
        fresh = [each for each, since in condition.statuses.items() if since == now and statuses.AMBUSHED not in every]
        lasting = (rules.status(each) for each in every if each not in fresh)
        return not model.effects.plus(*lasting).forbidden(terms.SHOOTING)

    return list(filter(can_fire, unit.unit.models))


def idle(unit: UnitState, ready: list[Model], rules: Rulebook) -> dict[str, str]:
    """Those of the able who hold their fire unless the GM says otherwise, by id, each with any reason to give."""
    found: dict[str, str] = {}
    carriers = [model for model in unit.standing if profile.is_vehicle(model) and not profile.is_bike(model)]
    if carriers and not rules["rule:transport"].number("passengers_fire"):
        found = {model.id: "" for model in ready if model.post == "Passenger"}
    for gun in (model for model in ready if model.figure("crew")):
        free = (model for model in ready if profile.is_on_foot(model) and model.id not in found)
        crew = sorted(free, key=lambda model: not profile.may(model, terms.GUNNERY))[: gun.figure("crew")]
        if len(crew) == gun.figure("crew"):
            found |= {model.id: "" for model in crew}
        else:
            found[gun.id] = f"{gun.title} needs a crew of {gun.figure('crew')} in its unit to fire."
    return found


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


def is_spent(unit: UnitState, models: Iterable[Model], weapon: Entry) -> bool:
    """Whether it fires only once, and none of these has one left."""
    return "one-shot" in weapon.tags and not any(rounds_left(unit, model, weapon) for model in models)


def can_be_suppressed(unit: UnitState) -> bool:
    exposed = (model for model in unit.standing if model.profile.kind == "troop" and model.post not in INSIDE)
    return any(not model.effects.immune(terms.SUPPRESSION) for model in exposed)


@by_identity(256)
def is_silenced(unit: UnitState, rules: Rulebook) -> bool:
    """It is gone, or has lost everyone who could suppress."""

    def can_suppress(model: Model) -> bool:
        is_skilled = model.effects.given({terms.DEPLOYED: True}).allowed(terms.SUPPRESSING)
        return bool(is_skilled) or any("suppresses" in each.tags for each in weapons.everything(model, rules))

    gunners = list(filter(can_suppress, unit.unit.models))
    return not unit.is_on_table or (bool(gunners) and all(map(unit.is_slain, gunners)))


def has_dying(unit: UnitState, state: BattleState) -> bool:
    """Whether any of its dead stay on the table until this fire phase is over."""
    return any(unit.is_slain(model) and profile.is_active(unit, model, state) for model in unit.unit.models)


def _suppressing(aim: Aim, salvos: Salvos) -> list[Entry]:
    """The weapons that make the target test."""

    def does(firer: Firer) -> bool:
        is_steady = aim.is_deployed or firer.weapon.group == TANK_GUN or not profile.is_on_foot(firer.model)
        can = is_steady and ("suppresses" in firer.weapon.tags or aim.effects(firer).allowed(terms.SUPPRESSING))
        return bool(can) and "smoke" not in firer.weapon.tags

    guns = [firer.weapon for firer, _ in salvos if does(firer)]
    return guns if guns and can_be_suppressed(aim.target) else []


def frights(weapon: Entry) -> list[Status]:
    """The links that make a suppression test harder, when this was what was fired."""
    is_total = vehicles.total_number(str(weapon.figures.get("damage", ""))) > 1
    sorts = {statuses.SEARED_BY: "beam-or-flame" in weapon.tags, statuses.POUNDED_BY: is_total}
    return [link for link, holds in sorts.items() if holds]


def events(scene: Scene, aim: Aim, salvos: Salvos, victim: Model, cover: Cover, is_first: bool) -> Iterator[Event]:
    attacker, target = scene.attacker, scene.target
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
    if scene.state and (bared := _bared(scene, salvos)):
        yield ModelStatusSet(attacker.id, bared, statuses.SHIELD_OFF, until=scene.state.moment)
    if guns := _suppressing(aim, salvos):
        yield from (StatusSet(target.id, status, depth == cover) for depth, status in enumerate(statuses.IN_COVER, 1))
        yield Linked(target.id, statuses.UNDER_FIRE, attacker.id)
        fresh = {link for gun in guns for link in frights(gun)}
        is_added = (statuses.UNDER_FIRE, attacker.id) in target.links
        for link in (statuses.SEARED_BY, statuses.POUNDED_BY):
            if link in fresh or ((link, attacker.id) in target.links and not is_added):
                yield Linked(target.id, link, attacker.id, on=link in fresh)


def _bared(scene: Scene, salvos: Salvos) -> tuple[str, ...]:
    """Those who must drop a null shield to fire."""
    unit, firing = scene.attacker, {model.id for firer, _ in salvos for model in firer.fellows or [firer.model]}
    wearers = (model for model in unit.standing if model.id in firing)
    return tuple(
        model.id for model in wearers if any("stops-all" in each.tags for each in profile.shields(unit, model))
    )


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
    if _bared(scene, salvos):
        yield "A figure must drop its null shield for this phase in order to fire."
    yield from dict.fromkeys(each for firer in firers for each in _reminders(firer, scene, aim))
    if guns := {each.weapon.name: each.weapon.number("linked") for each in firers if "linked" in each.weapon.figures}:
        yield from (f"{name} is linked: each hit rolls {rolls} times for effect." for name, rolls in guns.items())
    for weapon, shots in _one_shot_weapons(salvos):
        if (left := len(with_rounds(scene, weapon, aim.rules))) < shots:
            yield f"{weapon.name} fires only once, and {attacker.name} has {left or 'none'} left."
    if firers and not scene.situation.in_sight:
        yield _spotter(scene, firers[0].model)
    if scene.state and attacker.id in scene.state.units:
        yield from _limits(attacker, firers, scene.state)
    if _suppressing(aim, salvos):
        yield f"Hit or miss, {target.name} tests for suppression."


def _reminders(firer: Firer, scene: Scene, aim: Aim) -> list[str]:
    """Anyone may shoot at a vehicle, and a vehicle or a deployed sniper at anyone."""
    own, unit = aim.effects(firer), scene.attacker
    foes = (
        [each for each in scene.state.units.values() if each.side != unit.side and each.is_on_table]
        if scene.state
        else []
    )
    is_bound = not (profile.is_vehicle(firer.model) or own.allowed(terms.PICKING_OFF) or aim.is_close_combat)
    is_choosing = foes[1:] and is_bound and not any(map(profile.is_vehicle, scene.target.standing))
    facts = {terms.CHOOSING: is_choosing, terms.LED: is_choosing and any(map(profile.leads, unit.standing))}
    return own.given(facts).reminders(terms.ON_FIRING)


def _spotter(scene: Scene, firer: Model) -> str:
    army = scene.state.units_of(scene.attacker.side) if scene.state else []
    friends = (model for unit in army if unit.is_on_table for model in unit.standing if model.id != firer.id)
    if army and not any(
        model.effects.total(terms.TARGETERS) or profile.may(model, terms.SPOTTING) for model in friends
    ):
        return "Indirect fire needs a spotter with a targeter, and this army has none on the table."
    return "A spotter with a targeter, within 40″, must see the target and have it in range."


def _limits(unit: UnitState, firers: list[Firer], state: BattleState) -> Iterator[str]:
    is_fleeing = state.side_has(unit.side, statuses.BROKEN) and statuses.RALLIED not in unit.statuses
    if is_fleeing and not all(morale.ignores_it(each.model, state.rules) for each in firers):
        yield "Its army is broken, so it may shoot only at those who fired on it in this turn, or who bar its retreat."
    carriers = (model for each in state.linked(unit, ABOARD) for model in each.standing)
    if not (all(map(profile.is_bike, carriers)) or state.rules["rule:transport"].number("passengers_fire")):
        yield f"{unit.name} is inside a vehicle, and cannot fire."
