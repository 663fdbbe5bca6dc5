"""Sets out one attack by fire, once it is known who fires what at whom."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.battle import features
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.form import ONCE, Form
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Item, Model
from gm_assistant.games.beamstrike import profile, statuses, turn, weapons
from gm_assistant.games.beamstrike import vocabulary as terms
from gm_assistant.games.beamstrike.kinds import COVERS, DAMAGE_CLASSES, SUPPORT
from gm_assistant.games.beamstrike.procedures import firers, vehicles
from gm_assistant.games.beamstrike.procedures.aim import (
    CRITICAL,
    HIT,
    MISS,
    Aim,
    Firer,
    Shot,
    ask_aim,
    band_at,
    grid_of,
    rolled,
)
from gm_assistant.games.beamstrike.procedures.casualties import AimedFire, Burst, Peril, Salvo
from gm_assistant.games.beamstrike.procedures.damage import Hit, shielding
from gm_assistant.games.beamstrike.procedures.firers import Salvos
from gm_assistant.plugin.calculation import Aside, Calculation, Readout, Result, Scene, Strip
from gm_assistant.plugin.resolvers import Branches, Node, Trial, extended
from gm_assistant.rules.effects import Effects
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.reasons import Reason, modifier
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.situation import Cover


def blast_roll(cover: Cover, firer: Effects, rules: Rulebook, form: Form) -> TargetNumber:
    if not cover:
        return TargetNumber.automatic("Blast reaches", "no cover")
    score = modifier(rules["rule:blasts"], COVERS[cover])
    return form.ruled("", TargetNumber.modified("Blast reaches", score, *firer.modifiers(terms.BLAST)))


def fire(
    scene: Scene, salvos: Salvos, line: list[Model], pattern: type[AimedFire], rules: Rulebook, form: Form
) -> Calculation:
    aim = ask_aim(scene, [firer for firer, _ in salvos], line[0], rules, form)
    (first, count), *others = salvos
    form.new_row()
    if firers.dodges_left(scene.target, line[0]) > 0 and form.toggle(ONCE + "dodge", "Dodges a shot"):
        # It counts against the first aimed shot, or against all the templates.
        dodged = 1 if pattern is AimedFire else count
        rest = [(first, count - dodged)] if count > dodged else []
        salvos = [(first._replace(is_dodged=True), dodged), *rest, *others]
    has_fired = scene.state and scene.attacker.did(statuses.FIRED, scene.state.moment)
    is_first = statuses.CONCEALED in scene.attacker.statuses and form.toggle("first shot", "First shot", not has_fired)
    line = ask_shields(scene.target, line, first.weapon, form)
    grid = grid_of([aim.shot(firer, line[0]) for firer, _ in salvos], form)
    inches = grid.spans[grid.span].inches or Fraction(0)
    aim = aim._replace(situation=replace(aim.situation, inches=inches, cover=grid.cover))
    lay_out = _smoke if "smoke" in first.weapon.tags else _at_vehicle if profile.is_vehicle(line[0]) else _at_figures
    cause = turn.FIRST_SHOT if is_first else turn.FIRE
    calculation = lay_out(Fusillade(scene, aim, salvos, line, inches, grid.cover, cause, pattern), form)
    in_range = [each for each in salvos if band_at(inches, each[0].weapon, rules)]
    return replace(
        calculation,
        grid=grid,
        notes=(*firers.notes(scene, aim, in_range), *calculation.notes),
        asides=tuple(_evasion(line, salvos, aim)) if pattern is AimedFire else (),
        events=tuple(firers.events(scene, aim, in_range, line[0], grid.cover, is_first)),
    )


def ask_shields(unit: UnitState, line: list[Model], weapon: Entry, form: Form) -> list[Model]:
    """A null shield is off while its wearer fires, and a vehicle has only one of its shields on."""
    if not any(profile.shields(unit, model) for model in line):
        return line
    settings = _settings(unit, line[0]) if profile.is_vehicle(line[0]) else {}
    if len(settings) > 1:
        form.new_row()
        ways = [*(_with_shields(line[0], each) for each in settings.values()), _with_shields(line[0])]
        best = min(range(len(settings)), key=lambda place: shielding(unit, ways[place], weapon).value)
        return [ways[form.choice("shield", "Active shield", [*settings, "No shield on"], best)]]
    form.new_row(rare=True)
    return list(map(_with_shields, line)) if form.toggle("shield off", "Shield off") else line


def _settings(unit: UnitState, vehicle: Model) -> dict[str, Entry]:
    """By title. A multi-shield has one for each sort of weapon that it can stop."""
    found: dict[str, Entry] = {}
    for shield in profile.shields(unit, vehicle):
        stops = [tag for tag in shield.tags if tag.startswith("stops-")]
        if stops[1:]:
            found |= {f"{shield.name} on: {tag.removeprefix('stops-')}": replace(shield, tags=(tag,)) for tag in stops}
        else:
            found[f"{shield.name} on"] = shield
    return found


def _with_shields(model: Model, *shields: Entry) -> Model:
    return replace(model, gear=(*(item for item in model.gear if item.entry.kind != "shield"), *map(Item, shields)))


class Fusillade(NamedTuple):
    """Everything that one unit fires at another."""

    scene: Scene
    aim: Aim
    salvos: Salvos
    line: list[Model]
    inches: Fraction
    cover: Cover
    cause: str
    pattern: type[AimedFire]

    def to_hit(self, shot: Shot, form: Form) -> TargetNumber:
        return form.ruled(shot.firer.weapon.name, shot.to_hit(self.inches, self.cover))

    def heading(self, firer: Firer, shots: int) -> str:
        return f"{shots} × {firer.weapon.name}{', dodged' if firer.is_dodged else ''}" if self.salvos[1:] else ""


def _smoke(attack: Fusillade, form: Form) -> Calculation:
    [(firer, shots)] = attack.salvos
    test = attack.to_hit(attack.aim.shot(firer, attack.line[0]), form)
    cloud = features.placed(replace(firer.weapon, name="Smoke"))
    lands = Result("Smoke", "It lasts for the rest of the game.", (cloud,))
    tries: Node = MISS
    for _ in range(shots):
        tries = Trial(test, lands, tries)
    return Calculation(strips=(Strip("", (test,)),), resolver=Branches(tries), results=(lands, MISS))


def _at_figures(attack: Fusillade, form: Form) -> Calculation:
    unit, rules, line = attack.scene.target, attack.aim.rules, attack.line
    form.new_row(rare=True)
    extra = Reason("GM", form.count("damage", "Damage ±", 0, -5, 5))

    def salvo(firer: Firer, shots: int) -> tuple[Salvo, Strip]:
        def against(model: Model) -> tuple[Peril, list[TargetNumber], Hit]:
            shot = attack.aim.shot(firer, model)
            test, hit = attack.to_hit(shot, form), Hit(firer.weapon, unit, model, rules, shot.own, extra)
            reaches = blast_roll(attack.cover, shot.own, rules, form) if attack.pattern is Burst else None
            tests = [test, reaches] if reaches and reaches.checks else [test]
            return Peril.of(rolled(test, rules), hit, reaches), tests, hit

        found = unit.for_each(line, against)
        _, tests, hit = found[0]
        strip = Strip(attack.heading(firer, shots), (*tests, *hit.readouts()))
        return Salvo(firer.weapon.name, shots, tuple(peril for peril, _, _ in found)), strip

    salvos, strips = zip(*(salvo(*each) for each in attack.salvos), strict=True)
    volley = attack.pattern(unit, line, salvos, attack.cause)
    return Calculation(strips=strips, resolver=volley, tallies=volley.tallies)


def _at_vehicle(attack: Fusillade, form: Form) -> Calculation:
    [vehicle], aim, rules = attack.line, attack.aim, attack.aim.rules
    form.new_row()
    facing = list(terms.FACINGS)[form.choice("facing", "Facing", [f"From the {each}" for each in terms.FACINGS])]
    has_defence = profile.may(vehicle, terms.INTERCEPTING) and form.toggle("defence", "Intercepts", True)
    is_smoky = terms.THROUGH_SMOKE in aim.facts or aim.in_smoke
    hull = vehicles.Hull(attack.scene, vehicle, rules, facing, is_smoky, has_defence, attack.cause)
    shots, strips, results = [], [], dict[str, Result]()
    for firer, count in attack.salvos:
        weapon, damage = firer.weapon, vehicles.class_of(firer.weapon)
        test = attack.to_hit(aim.shot(firer, vehicle), form)
        after = {MISS: MISS, HIT: hull.struck(weapon, False, form), CRITICAL: hull.struck(weapon, True, form)}
        shots.append((weapon.name, count, extended(rolled(test, rules), after.__getitem__)))
        effect = vehicles.effect_roll(vehicles.total_number(damage), str(vehicle.figures.get("sort", "")))
        is_known = damage in DAMAGE_CLASSES
        piercing = form.ruled(weapon.name, hull.penetration(weapon, damage)) if is_known else Readout("Class", "D6")
        strips.append(Strip(attack.heading(firer, count), (test, piercing, effect)))
        results |= {each.headline: each for each in Branches(after[HIT]).results}
    intercepts = has_defence and any(vehicles.can_be_intercepted(firer.weapon) for firer, _ in attack.salvos)
    return Calculation(
        strips=tuple(strips),
        notes=("Its defence system stops two rounds a turn at most.",) if intercepts else (),
        resolver=vehicles.Barrage(attack.scene.target, tuple(shots)),
        results=tuple(results.values()),
    )


def _evasion(line: list[Model], salvos: Salvos, aim: Aim) -> Iterator[Aside]:
    victim = line[0]
    is_gunner = any(each.group == SUPPORT for each in weapons.carried(victim))
    is_special = line[1:] and (is_gunner or profile.leads(victim) or profile.may(victim, terms.HEALING))
    if is_special and not all(aim.effects(firer).allowed(terms.PICKING_OFF) for firer, _ in salvos):
        test = TargetNumber.modified("Evasion", profile.troop_roll(victim, aim.rules, aim.target))
        outcome = Trial(test, Result("Choose another target"), Result("It can be shot at"))
        yield Aside(f"Evasion, {test}", Branches(outcome))
