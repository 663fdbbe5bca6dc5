"""What every sort of fire shares: who may fire, the circumstances, the ranges, and what firing brings about."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import pairwise

from gm_assistant.battle.events import Acted, Event, Gauged, Linked, ModelStatusSet, StatusSet
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import INSIDE, UnitState
from gm_assistant.combat.form import ONCE, Form
from gm_assistant.forces.roster import Model
from gm_assistant.games.beamstrike import morale, profile, turn
from gm_assistant.games.beamstrike.kinds import HEAVY, SUPPORT, TANK_GUN
from gm_assistant.games.beamstrike.procedures.aim import Aim, Firer
from gm_assistant.games.beamstrike.profile import carries
from gm_assistant.plugin.calculation import Grid, Scene
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.reasons import Reason, modifier
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import listed, number

DODGES = "Dodges"
HEIGHTS = {"": "Level ground", "higher_ground": "Firer is higher", "lower_ground": "Firer is lower"}
JUST_UNDER = Fraction(1, 100)
"""A column of the grid stands for the ranges just under its edge."""


def able(unit: UnitState, state: BattleState | None) -> list[Model]:
    """Fire is simultaneous, so what has befallen a figure in this very fire phase does not stop it."""
    if wild := _firing_wildly(unit, state):
        return wild
    now = state.moment if state and state.moment.phase == turn.FIRING.name else None

    def can_fire(model: Model) -> bool:
        condition = unit.condition(model.id)
        if unit.is_slain(model) and (condition.injuries[-1].when, condition.injuries[-1].cause) != (now, turn.FIRE):
            return False
        began = [since for mark, since in condition.marks.items() if mark in turn.HINDRANCES]
        return all(since == now and turn.AMBUSHED not in unit.statuses_of(model) for since in began)

    return list(filter(can_fire, unit.unit.models))


def _firing_wildly(unit: UnitState, state: BattleState | None) -> list[Model]:
    """A malfunctioning robot fires once all the rest have, even with the glancing hit that set it off."""
    faulty = unit.marked.get(turn.FAULTY, ()) if state and state.moment.phase == turn.MORALE.name else ()
    return [model for model in faulty if not {turn.STUNNED, turn.WEAPONS_OUT} & unit.condition(model.id).marks.keys()]


def dodges_left(unit: UnitState, model: Model) -> int:
    uses = sum(int(reason.value) for reason in profile.bonuses(model, "uses"))
    return unit.condition(model.id).gauges.get(DODGES, uses)


def rounds_left(unit: UnitState, model: Model, weapon: Entry) -> int:
    name = weapon.name if carries(model, weapon.name) else weapon.aliases[0]
    return unit.condition(model.id).gauges.get(name, carries(model, name))


def with_rounds(scene: Scene, weapon: Entry) -> list[Model]:
    """Those who can fire this one-shot weapon, once for each that they have left."""
    unit = scene.attacker
    return [model for model in able(unit, scene.state) for _ in range(rounds_left(unit, model, weapon))]


def needs_deploying(firer: Firer) -> bool:
    is_crewed = firer.model.profile.kind == "emplacement" and "automatic" not in firer.model.profile.tags
    is_heavy = firer.weapon.group in (SUPPORT, HEAVY) or bool(carries(firer.model, "Sniper"))
    return is_crewed or (is_heavy and profile.is_on_foot(firer.model))


def ask_aim(scene: Scene, firers: Sequence[Firer], victim: Model, rules: Rulebook, form: Form) -> Aim:
    attacker, target, state, rule = scene.attacker, scene.target, scene.state, rules["rule:Hit modifiers"]
    in_battle = state is not None and attacker.id in state.units
    form.new_row()
    is_deployed = any(map(needs_deploying, firers)) and form.toggle(
        "deployed", "Deployed", turn.DEPLOYED in attacker.statuses or not in_battle
    )
    through_smoke, in_smoke = form.toggle("smoke", "Through smoke"), form.toggle("in smoke", "In smoke")
    is_vehicle, flies = profile.is_vehicle(victim), victim.figures.get("sort") == "Aircraft"
    is_hull_down = is_vehicle and not flies and form.toggle("hull down", "Hull down", turn.HULL_DOWN in target.statuses)
    is_airborne = flies and form.toggle(
        "airborne", "Airborne", turn.LANDED not in target.statuses or "drop-ship" in victim.profile.tags
    )
    modifiers = [Reason("GM", form.count("other", "Hit ±", 0, -9, 9))]
    form.new_row(rare=True)
    is_indirect = any("indirect" in each.weapon.tags for each in firers) and form.toggle("indirect", "Indirect")
    is_guided = profile.is_vehicle(firers[0].model) and profile.is_commanded(attacker, state)
    weather = {
        key: form.toggle(key, name, bool(state and state.uses(name) and not is_guided))
        for key, name in turn.CONDITIONS.items()
    }
    modifiers += (modifier(rule, key) for key, on in weather.items() if on and key != "night")
    is_wavering = form.toggle(
        "shaken", "Army shaken", bool(state and in_battle and morale.is_wavering(attacker.side, state, rules))
    )
    form.new_row(rare=True)
    modifiers.append(modifier(rule, list(HEIGHTS)[form.choice("height", "Height", list(HEIGHTS.values()))]))
    has_moved = any(profile.is_on_foot(each.model) for each in firers) and form.toggle("moved", "Firer moved")
    if (profile.is_on_foot(victim) or (is_vehicle and not flies)) and form.toggle("target moved", "Target moved"):
        modifiers.append(modifier(rule, "vehicle_moved" if is_vehicle else "target_moved"))
    return Aim(
        attacker,
        target,
        rules,
        tuple(modifiers),
        is_deployed,
        is_wavering,
        is_hull_down,
        is_airborne,
        through_smoke,
        in_smoke,
        weather["night"],
        is_indirect,
        has_moved,
    )


def ask_dodge(unit: UnitState, victim: Model, form: Form) -> bool:
    return dodges_left(unit, victim) > 0 and form.toggle(ONCE + "dodge", "Dodges a shot")


def ask_range(aim: Aim, firers: Sequence[Firer], victim: Model, form: Form) -> tuple[Grid, Fraction, int]:
    """The first firer's score in each cover at every range that matters, then the chosen range and cover."""
    bands, first = aim.rules["rule:Range bands"], firers[0]
    edges = {bands.number(key) for key in ("point_blank", "close", "medium", "long")}
    edges |= {
        aim.rules["rule:Hit modifiers"].number("targeter_range"),
        *(each.weapon.number("range") for each in firers),
    }

    @cache
    def sums(inches: Fraction) -> list[tuple[Fraction | int, tuple[Reason, ...]]]:
        tests = (aim.to_hit(each, victim, inches, 0) for each in firers)
        return [(test.base.value, test.modifiers) for test in tests]

    farthest = max(each.weapon.number("range") for each in firers)
    reach = sorted(edge for edge in edges if edge <= farthest)
    # An edge is left out where nothing changes beyond it.
    reach = [edge for edge, after in pairwise(reach) if sums(edge - JUST_UNDER) != sums(after - JUST_UNDER)]
    reach.append(farthest)
    default = profile.cover_of(aim.target) * len(reach) + min(1, len(reach) - 1)
    cover, column = divmod(form.setting("situation", default, 0, len(reach) * len(turn.COVERS) - 1), len(reach))
    cells = [aim.to_hit(first, victim, edge - JUST_UNDER, level) for level in range(len(turn.COVERS)) for edge in reach]
    chosen = cover * len(reach) + column
    cells[chosen] = form.ruled(first.weapon.name, cells[chosen])
    columns = tuple(f"{'to' if sums(edge) == sums(edge - JUST_UNDER) else 'under'} {number(edge)}″" for edge in reach)
    grid = Grid("situation", tuple(turn.COVERS.values()), columns, tuple(cells), chosen, is_compact=True)
    return grid, reach[column] - JUST_UNDER, cover


def ask_first_shot(scene: Scene, form: Form) -> bool:
    is_concealed = turn.CONCEALED in scene.attacker.statuses
    return is_concealed and form.toggle(
        "first shot", "First shot", not scene.state or not scene.attacker.did(turn.FIRED, scene.state.moment)
    )


def suppresses(firer: Firer, is_deployed: bool) -> bool:
    can = "suppresses" in firer.weapon.tags or (is_deployed and bool(carries(firer.model, "Sniper")))
    return (
        can
        and "smoke" not in firer.weapon.tags
        and (is_deployed or firer.weapon.group == TANK_GUN or not profile.is_on_foot(firer.model))
    )


def events(
    scene: Scene, aim: Aim, salvos: Sequence[tuple[Firer, int]], victim: Model, cover: int, is_first: bool
) -> Iterator[Event]:
    attacker, target, firers = scene.attacker, scene.target, [firer for firer, _ in salvos]
    yield Acted(attacker.id, turn.FIRED)
    if is_first and scene.state:
        yield StatusSet(target.id, turn.AMBUSHED, until=scene.state.moment)
    elif scene.state and turn.AMBUSHED in target.statuses:
        yield from _end_of_surprise(target, scene.state)
    for weapon, shots in _one_shot_weapons(salvos):
        fired = with_rounds(scene, weapon)[:shots]
        for model in {model.id: model for model in fired}.values():
            left = rounds_left(attacker, model, weapon) - fired.count(model)
            yield Gauged(attacker.id, model.id, weapon.aliases[0], left)
    if any(each.is_dodged for each in firers):
        yield Gauged(target.id, victim.id, DODGES, dodges_left(target, victim) - 1)
    if any(suppresses(each, aim.is_deployed) for each in firers) and can_be_suppressed(target):
        yield from (StatusSet(target.id, status, level == cover) for level, status in enumerate(turn.IN_COVER, 1))
        yield Linked(target.id, turn.UNDER_FIRE, attacker.id)


def _end_of_surprise(unit: UnitState, state: BattleState) -> Iterator[Event]:
    """Ordinary fire has begun, so only the figures that a first shot hindered still lose their reply."""
    yield StatusSet(unit.id, turn.AMBUSHED, on=False)
    victims = tuple(
        model.id
        for model in unit.standing
        if any(unit.condition(model.id).marks.get(mark) == state.moment for mark in turn.HINDRANCES)
    )
    if victims:
        yield ModelStatusSet(unit.id, victims, turn.AMBUSHED, until=state.moment)


def _one_shot_weapons(salvos: Sequence[tuple[Firer, int]]) -> list[tuple[Entry, int]]:
    weapons = {firer.weapon.name: firer.weapon for firer, _ in salvos if "one-shot" in firer.weapon.tags}
    return [
        (weapon, sum(shots for firer, shots in salvos if firer.weapon.name == name)) for name, weapon in weapons.items()
    ]


def can_be_suppressed(unit: UnitState) -> bool:
    return any(model.profile.kind == "troop" and model.post not in INSIDE for model in unit.standing)


def notes(scene: Scene, aim: Aim, salvos: Sequence[tuple[Firer, int]]) -> Iterator[str]:
    attacker, target, firers = scene.attacker, scene.target, [firer for firer, _ in salvos]
    if fallen := sum(map(attacker.is_slain, able(attacker, scene.state))):
        yield f"{fallen} of the firers fell in this phase, and may still shoot."
    if _firing_wildly(attacker, scene.state):
        yield "This is wild fire, by malfunctioning robots only. Count the shots of those that rolled this target."
    if any("stops-all" in shield.tags for each in firers for shield in profile.shields(attacker, each.model)):
        yield "A figure cannot fire while its null shield is on."
    unready = {each.weapon.name for each in firers if needs_deploying(each) and each.weapon.group in (HEAVY, TANK_GUN)}
    if unready and not aim.is_deployed:
        yield f"{listed(sorted(unready))} cannot fire until it is deployed."
    for weapon, shots in _one_shot_weapons(salvos):
        if (left := len(with_rounds(scene, weapon))) < shots:
            yield f"{weapon.name} fires only once, and {attacker.name} has {left or 'none'} left."
    if turn.CONCEALED in target.statuses:
        yield f"{target.name} is concealed, and can be fired on only within its concealment range."
    if any(suppresses(each, aim.is_deployed) for each in firers) and can_be_suppressed(target):
        yield f"Hit or miss, {target.name} tests for suppression."
