"""What is used up or goes up and down in play: psi-points, ammunition, speed and height."""

from collections.abc import Iterator

from gm_assistant.battle.events import Acted, Event, Gauged, ModelStatusSet
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import INSIDE, UnitState
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader import crews, vocabulary
from gm_assistant.games.rogue_trader.profile import score, with_statuses
from gm_assistant.games.rogue_trader.statuses import (
    AIRBORNE,
    AMMUNITION,
    CHARGED,
    DASHED,
    FIRED_UNSEEN,
    HEIGHT,
    MOVED,
    PSI_POINTS,
    RECHARGING,
    SPEED,
    following_turn,
)
from gm_assistant.games.rogue_trader.turn import MOVEMENT
from gm_assistant.plugin.calculation import Scene
from gm_assistant.plugin.tracker import Gauge
from gm_assistant.remembering import by_identity
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.kinds import average
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.status import ABOARD, HIDDEN, Status
from gm_assistant.wording import out_of

FASTEST, HEIGHT_BAND, HIGHEST = 400, 10, 40


def psi_level(model: Model) -> int:
    return int(average(model.figures["psi_level"])) if "psi_level" in model.figures else 0


def psi_points(unit: UnitState, model: Model) -> int:
    return unit.condition(model.id).gauges.get(PSI_POINTS, psi_level(model))


def top_speed(model: Model) -> int:
    return score(model, "land_speed") or score(model, "air_speed") or score(model, "M")


def speed(unit: UnitState, model: Model, otherwise: int) -> int:
    return unit.condition(model.id).gauges.get(SPEED, otherwise)


def height_band(unit: UnitState, model: Model) -> int:
    return unit.condition(model.id).gauges.get(HEIGHT, 0) // HEIGHT_BAND


def altitude(unit: UnitState, state: BattleState | None) -> int:
    """The height band of the unit, or of the vehicle that carries it."""
    every = (unit, *crews.rides(unit, state))
    return max((height_band(each, model) for each in every for model in each.standing), default=0)


def can_fly(model: Model) -> bool:
    return bool(score(model, "air_speed")) or model.effects.has("flying")


def only_flies(model: Model) -> bool:
    return model.profile.kind == "vehicle" and can_fly(model) and not score(model, "land_speed")


def is_airborne(unit: UnitState, model: Model) -> bool:
    return bool(height_band(unit, model)) or (AIRBORNE in unit.statuses and can_fly(model))


@by_identity(256)
def is_flying(unit: UnitState) -> bool:
    return AIRBORNE in unit.statuses or any(height_band(unit, model) for model in unit.standing)


def safe_speed(unit: UnitState, model: Model) -> int:
    return score(model, "air_speed") if is_airborne(unit, model) and score(model, "air_speed") else top_speed(model)


def last_move(unit: UnitState, state: BattleState | None) -> int:
    """How far its speed gauges say that it last went, or those of the vehicle that carries it."""
    return max(
        (speed(each, model, 0) for each in (unit, *crews.rides(unit, state)) for model in each.standing), default=0
    )


def moved_in_its_last_turn(unit: UnitState, state: BattleState | None) -> bool:
    if state is None:
        return False
    start = state.schedule.stage(unit.side, MOVEMENT)
    return any(
        start.next_after(unit.deeds[each]) > state.moment for each in (MOVED, CHARGED, DASHED) if each in unit.deeds
    )


def rounds_left(unit: UnitState, model: Model) -> Iterator[Gauge]:
    for item in model.items("weapon"):
        if "quantity" in item.entry.figures:
            status, issued = AMMUNITION.of(item.entry.link), int(item.entry.number("quantity")) * item.count
            left = unit.condition(model.id).gauges.get(status, issued)
            yield Gauge(status, left, max(issued, left), f"{item.entry.name}: {left or 'none'} left")


def readings(unit: UnitState, model: Model) -> Iterator[Gauge]:
    figures, known = model.figures, unit.condition(model.id).gauges
    if "psi_level" in figures:
        left = psi_points(unit, model)
        yield Gauge(PSI_POINTS, left, max(psi_level(model), left), f"Psi {out_of(left, psi_level(model))}")
    yield from rounds_left(unit, model)
    if (model.profile.kind == "vehicle" and top_speed(model)) or is_airborne(unit, model):
        yield Gauge(
            SPEED, known.get(SPEED, 0), FASTEST, f"Speed {known[SPEED]}″" if SPEED in known else "", is_distance=True
        )
    if can_fly(model):
        height = known.get(HEIGHT, 0)
        yield Gauge(HEIGHT, height, HIGHEST, f"Height +{height}" if height else "", HEIGHT_BAND)


def is_used_up_by_firing(weapon: Entry) -> bool:
    return bool(weapon.number("recharge") or weapon.number("quantity"))


def hindrance(unit: UnitState, model: Model, weapon: Entry) -> str:
    """Why it should not be fired now."""
    if RECHARGING.of(weapon.link) in unit.condition(model.id).statuses:
        return f"{weapon.name} is still recharging."
    if "launcher" in weapon.tags:
        # One that is loaded has lost the tag.
        return f"{weapon.name} has no ammunition: add a grenade or missile to its gear."
    if any(not rounds.value for rounds in rounds_left(unit, model) if _is_fed_by(weapon, rounds.status)):
        return f"{weapon.name}: there are none left."
    return ""


def vehicles_under(unit: UnitState, model: Model, state: BattleState | None) -> list[tuple[UnitState, Model]]:
    """Those that the model is, or rides in."""
    is_aboard = model.profile.kind == "vehicle" or model.post in (*INSIDE, "Rider")
    units = [*([unit] if is_aboard else []), *(state.linked(unit, ABOARD) if state else [])]
    return [(each, hull) for each in units for hull in each.standing if hull.profile.kind == "vehicle"]


def has_moved(unit: UnitState, state: BattleState | None) -> bool:
    return state is not None and (unit.did(MOVED, state.moment) or unit.did(CHARGED, state.moment))


def is_under_way(unit: UnitState, model: Model, state: BattleState | None) -> bool:
    """Whether it is a moving vehicle, or rides in one."""
    return any(speed(each, hull, 0) or has_moved(each, state) for each, hull in vehicles_under(unit, model, state))


def is_slow_for(unit: UnitState, model: Model, weapon: Entry, state: BattleState | None, rules: Rulebook) -> bool:
    """Whether this model cannot both move and fire it."""
    if "slow" not in weapon.tags:
        return False
    effects = with_statuses(unit, model, rules).effects.using(weapon).plus(rules["rule:Slow weapons"])
    effects = effects.given({vocabulary.ON_A_VEHICLE: vehicles_under(unit, model, state)})
    return not effects.allowed(vocabulary.FIRE_ON_THE_MOVE)


def has_firer_moved(scene: Scene, model: Model) -> bool:
    moved = has_moved(scene.attacker, scene.state) or is_under_way(scene.attacker, model, scene.state)
    return bool(scene.situation.assuming(firer_moved=moved).firer_moved)


def warnings(scene: Scene, model: Model, weapon: Entry, rules: Rulebook) -> Iterator[str]:
    if words := hindrance(scene.attacker, model, weapon):
        yield words
    if is_slow_for(scene.attacker, model, weapon, scene.state, rules):
        yield f"{weapon.name} cannot move and fire."
        if has_firer_moved(scene, model):
            yield f"{scene.attacker.name} has moved this turn."


def shots(
    unit: UnitState, fired: list[tuple[Entry, list[Model]]], acted: Acted, state: BattleState | None
) -> Iterator[Event]:
    """`fired` has each weapon, with those who fire it."""
    if HIDDEN in unit.statuses:
        own = unit.standing[0].effects
        is_silent = all(own.using(weapon).allowed(vocabulary.FIRING_UNSEEN) for weapon, _ in fired)
        yield Acted(unit.id, FIRED_UNSEEN, on=is_silent, is_told=False)
    yield acted
    for weapon, bearers in fired:
        if is_used_up_by_firing(weapon):
            yield from used(unit, bearers, weapon, state)


def used(unit: UnitState, bearers: list[Model], weapon: Entry, state: BattleState | None) -> Iterator[Event]:
    if bearers and (idle := int(weapon.number("recharge"))):
        ids = tuple(model.id for model in bearers)
        yield ModelStatusSet(unit.id, ids, RECHARGING.of(weapon.link), until=following_turn(unit, state, idle))
    for model in bearers:
        for rounds in rounds_left(unit, model):
            if rounds.value and _is_fed_by(weapon, rounds.status):
                yield Gauged(unit.id, model.id, rounds.status, rounds.value - 1)


def _is_fed_by(weapon: Entry, ammunition: Status) -> bool:
    """A loaded launcher links to its grenade."""
    return ammunition.value in (weapon.link, *weapon.see)
