"""Aimed shots at a squad, or anything at a vehicle: who fires what, and at whom."""

from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.battle.units import INSIDE, UnitState
from gm_assistant.combat.form import Form
from gm_assistant.forces.roster import Model
from gm_assistant.games.beamstrike import profile, statuses, turn, weapons
from gm_assistant.games.beamstrike import vocabulary as terms
from gm_assistant.games.beamstrike.kinds import DAMAGE_CLASSES, POWERED
from gm_assistant.games.beamstrike.procedures import fighters, firers, vehicles
from gm_assistant.games.beamstrike.procedures.aim import Firer
from gm_assistant.games.beamstrike.procedures.attack import fire
from gm_assistant.games.beamstrike.procedures.casualties import AimedFire
from gm_assistant.plugin.calculation import Calculation, Scene
from gm_assistant.rules.entry import Entry, stored
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import listed

MOST_SHOTS = 200
HOLD_FIRE = "Hold fire"
CLOSE_ONLY = "Only pistols, auto-lasers, shotguns, SMGs, palm flamers and thrown grenades are used in close combat."


def shooting(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    if not scene.target.standing:
        return nobody_left(scene)
    vehicle = ask_target(scene.target, form)
    is_close = ask_close_combat(scene, form)
    sorts = sorts_of(scene, rules)
    rows = _Rows(scene, rules, form, vehicle is not None, is_close)
    for sort in sorts:
        rows.ask(sort)
    hindrances = tuple(dict.fromkeys(reason for sort in sorts for reason in sort.hindrances))
    if rows.salvos:
        line = [vehicle] if vehicle else _ask_line(scene.target, rules, form)
        calculation = fire(scene, rows.salvos, line, AimedFire, is_close, rules, form)
        return replace(calculation, notes=(*hindrances, *calculation.notes))
    templates = ((sort, each) for sort in sorts for each in templates_of(sort.first, is_close, rules))
    bursts = dict.fromkeys(
        each.name for sort, each in templates if not firers.is_spent(scene.attacker, sort.models, each)
    )
    advice = [f"For {listed(bursts)}, use Template."] if bursts else []
    nobody = f"Nobody in {scene.attacker.name} is shooting."
    return Calculation(
        notes=(nobody, *([CLOSE_ONLY] if is_close else []), *hindrances, *advice, *unloaded(scene, rules))
    )


def ask_close_combat(scene: Scene, form: Form) -> bool:
    """In that phase the GM can still say that this is ordinary fire, entered late."""
    is_phase = bool(scene.state and scene.state.moment.phase == turn.CLOSE_COMBAT)
    return is_phase and form.toggle("close", "In close combat", True)


def nobody_left(scene: Scene) -> Calculation:
    return Calculation(notes=(f"Nobody is left in {scene.target.name}.",))


def unloaded(scene: Scene, rules: Rulebook) -> list[str]:
    unit = scene.attacker
    carried = [(model, weapon) for model in unit.standing for weapon in weapons.carried(model)]
    empty = dict.fromkeys(weapon.name for model, weapon in carried if not weapons.forms(weapon, model, rules))
    spent = dict.fromkeys(weapon.name for _, weapon in carried if firers.is_spent(unit, unit.standing, weapon))
    return [*(f"{name} needs a grenade pack." for name in empty), *(f"{name} has been used." for name in spent)]


def is_template(weapon: Entry) -> bool:
    return "blast" in weapon.figures or "cone-only" in weapon.tags


def templates_of(model: Model, is_close: bool, rules: Rulebook) -> list[Entry]:
    usable = (each for each in weapons.everything(model, rules) if _is_usable(each, is_close))
    return [way for each in usable if is_template(each) or "cone" in each.figures for way in _ways(each, rules)]


def _is_usable(weapon: Entry, is_close: bool) -> bool:
    return "close-assault" in weapon.tags or not is_close


def _ways(weapon: Entry, rules: Rulebook) -> list[Entry]:
    """A weapon that has both a blast and a cone uses one or the other. A cone reaches no further than its tip."""
    if "cone" not in weapon.figures:
        return [weapon]
    blast = replace(weapon, figures={key: value for key, value in weapon.figures.items() if key != "cone"})
    if "smoke" in weapon.tags:
        return [blast]
    figures = {key: value for key, value in weapon.figures.items() if key != "blast"}
    if length := rules["rule:templates"].number(f"cone_{weapon.number('cone')}_length"):
        figures["range"] = stored(min(length, weapon.number("range")))
    cone = replace(weapon, figures=figures)
    if "blast" not in weapon.figures:
        return [cone]
    return [replace(blast, name=f"{weapon.name}: blast"), replace(cone, name=f"{weapon.name}: cone")]


class Sort(NamedTuple):
    """Those of a unit who shoot alike."""

    models: list[Model]
    eager: list[Model]
    """Those who fire unless the GM says otherwise."""
    hindrances: list[str]

    @property
    def first(self) -> Model:
        return self.models[0]

    @property
    def title(self) -> str:
        return self.first.profile.name if self.models[1:] else self.first.title


def sorts_of(scene: Scene, rules: Rulebook) -> list[Sort]:
    """The most numerous first, and those who hold their fire last."""
    unit, able = scene.attacker, firers.able(scene.attacker, scene.state, rules)
    idle, alike = firers.idle(unit, able, rules), dict[object, list[Model]]()
    for model, likeness in zip(able, unit.for_each(able, lambda model: _likeness(model, unit, rules)), strict=True):
        alike.setdefault(likeness, []).append(model)
    found = (
        Sort(
            models,
            [each for each in models if each.id not in idle],
            [idle[each.id] for each in models if idle.get(each.id)],
        )
        for models in alike.values()
    )
    return sorted(found, key=lambda sort: -len(sort.eager))


def _likeness(model: Model, unit: UnitState, rules: Rulebook) -> tuple[object, ...]:
    def bears_on_shooting(entry: Entry) -> bool:
        subjects = {*entry.figures, *(each.on or each.allows or each.immune for each in entry.effects)}
        is_telling = entry.kind in ("trait", "weapon", "pack", "accessory") or "stops-all" in entry.tags
        return is_telling or any(term.id in subjects for term in terms.OF_SHOOTING)

    gear = (str(item) for item in model.gear if bears_on_shooting(item.entry))
    is_packed = model.figures.get("armour") in POWERED
    damage = unit.condition(model.id).statuses if profile.is_vehicle(model) else ()
    body = model.profile.kind, model.profile.tags, model.profile.effects, is_packed
    return profile.training(model, rules).ref, *body, frozenset(gear), *damage


class _Rows:
    """Asks what each sort of firer shoots, with a row for each of the weapons that it fires together."""

    def __init__(self, scene: Scene, rules: Rulebook, form: Form, is_at_vehicle: bool, is_close: bool) -> None:
        self._scene, self._rules, self._form = scene, rules, form
        self._is_at_vehicle, self._is_close, self._place = is_at_vehicle, is_close, 0
        self.salvos: firers.Salvos = []

    def ask(self, sort: Sort) -> None:
        model = sort.first
        every = [each for each in weapons.everything(model, self._rules) if _is_usable(each, self._is_close)]
        if not every:
            return
        every.sort(key=partial(firers.is_spent, self._scene.attacker, sort.models))
        # The first row has its main weapon, and all that it could fire instead. The rest follow from that choice.
        beside = {each.ref for each in weapons.fired_with(model, every[0])} - {every[0].ref}
        lead = self._row(sort, [each for each in every if each.ref not in beside], has_extras=True)
        others = [
            each.ref for each in weapons.fired_with(model, lead or every[0]) if each.ref != (lead or every[0]).ref
        ]
        has_fired = lead is not None
        for ref in dict.fromkeys(others):
            fired = self._row(sort, [each for each in every if each.ref == ref], has_extras=not has_fired)
            has_fired = has_fired or fired is not None

    def _row(self, sort: Sort, forms: list[Entry], has_extras: bool) -> Entry | None:
        scene, form, place, who = self._scene, self._form, self._place, sort.title
        options = [
            each for each in forms if "damage" in each.figures and (self._is_at_vehicle or not is_template(each))
        ]
        if not options:
            return None
        self._place += 1
        if self._is_at_vehicle:
            options.sort(key=lambda each: -(*DAMAGE_CLASSES, vehicles.class_of(each)).index(vehicles.class_of(each)))
            options.sort(key=partial(firers.is_spent, scene.attacker, sort.models))
        form.new_row()
        # Whoever's main weapon is a template will be firing that.
        holds = not sort.eager or (is_template(forms[0]) and not self._is_at_vehicle)
        offers = [*((f"{who}: {each.name}", each) for each in options), (f"{who}: {HOLD_FIRE}", None)]
        _, weapon = offers[form.weapon(f"weapon {place}", f"{who}'s weapon", offers, len(options) if holds else 0)]
        if weapon is None:
            return None
        each = weapons.barrels(sort.first, weapon) * (int(weapon.number("shots")) or 1)
        extras = scene.attacker.effects(sort.first, self._rules).total(terms.SHOTS) if has_extras else 0
        usual = (each + extras) * len(sort.eager or sort.models)
        if "one-shot" in weapon.tags:
            usual = min(usual, len(firers.with_rounds(scene, weapon, self._rules)))
        if shots := form.count(f"shots {place}", "Shots", usual, 0, MOST_SHOTS):
            self.salvos.append((Firer(sort.first, weapon), shots))
        return weapon


def ask_target(unit: UnitState, form: Form, reaches_inside: bool = False) -> Model | None:
    """None where it is the unit's figures that are attacked."""
    vehicle = vehicles.ask_vehicle(unit, form)
    has_riders = any(reaches_inside or model.post != "Passenger" for model in exposed(unit))
    is_owed = reaches_inside and statuses.PASSENGERS_HIT in unit.statuses
    return None if vehicle and has_riders and form.toggle("riders", "At its riders", is_owed) else vehicle


def exposed(unit: UnitState) -> list[Model]:
    on_foot = [model for model in unit.falling_order if not profile.is_vehicle(model)]
    return sorted(on_foot, key=lambda model: model.post in INSIDE)


def _ask_line(unit: UnitState, rules: Rulebook, form: Form) -> list[Model]:
    """In the order that they are shot at. The firer may try to pick one off."""
    line = exposed(unit)
    labels = [
        fighters.label(unit, each, rules) if unit.condition(each.id).statuses else unit.unit.label_of(each)
        for each in line
    ]
    choices = list(dict.fromkeys(labels))
    if choices[1:]:
        form.new_row(rare=True)
        chosen = choices[form.choice("victim", "Aim at", [f"Aim at: {each}" for each in choices])]
        line.insert(0, line.pop(labels.index(chosen)))
    return line
