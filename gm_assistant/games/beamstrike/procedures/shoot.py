"""Sets out one attack by fire, once it is known who fires what at whom."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.battle import features
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.form import Form
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Item, Model
from gm_assistant.games.beamstrike import arsenal, profile
from gm_assistant.games.beamstrike.kinds import DAMAGE_CLASSES, SUPPORT
from gm_assistant.games.beamstrike.procedures import aim as aiming
from gm_assistant.games.beamstrike.procedures import firing, vehicles
from gm_assistant.games.beamstrike.procedures.aim import Aim, Firer
from gm_assistant.games.beamstrike.procedures.damage import Hit, shielding
from gm_assistant.games.beamstrike.procedures.volley import AimedFire, Burst, Peril, Salvo
from gm_assistant.games.beamstrike.profile import carries
from gm_assistant.games.beamstrike.turn import FIRE, FIRST_SHOT
from gm_assistant.plugin.calculation import Aside, Calculation, Readout, Result, Scene, Strip
from gm_assistant.plugin.resolvers import Branches, Node, Trial
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.reasons import Reason, modifier
from gm_assistant.rules.rulebook import Rulebook


def blast_roll(cover: int, bonuses: list[Reason], rules: Rulebook, form: Form) -> TargetNumber:
    if not cover:
        return TargetNumber.automatic("Blast reaches", "no cover")
    return form.ruled(
        "", TargetNumber.modified("Blast reaches", modifier(rules["rule:Blasts"], profile.cover_key(cover)), *bonuses)
    )


def fire(
    scene: Scene, aim: Aim, salvos: list[tuple[Firer, int]], line: list[Model], pattern: type[AimedFire], form: Form
) -> Calculation:
    form.new_row()
    if firing.ask_dodge(scene.target, line[0], form):
        salvos = _with_a_dodge(salvos, pattern)
    firers, is_first = [firer for firer, _ in salvos], firing.ask_first_shot(scene, form)
    line = ask_shields(scene.target, line, firers[0].weapon, form)
    cause = FIRST_SHOT if is_first else FIRE
    grid, inches, cover = firing.ask_range(aim, firers, line[0], form)
    attack = _smoke if "smoke" in firers[0].weapon.tags else _at_vehicle if profile.is_vehicle(line[0]) else _at_figures
    calculation = attack(Shoot(scene, aim, salvos, line, inches, cover, cause, pattern), form)
    in_range = [each for each in salvos if aiming.band_at(inches, each[0].weapon, aim.rules)]
    return replace(
        calculation,
        grid=grid,
        notes=(*firing.notes(scene, aim, in_range), *calculation.notes),
        asides=tuple(_evasion(scene.target, line, firers, aim)) if pattern is AimedFire else (),
        events=tuple(firing.events(scene, aim, in_range, line[0], cover, is_first)),
    )


def _with_a_dodge(salvos: list[tuple[Firer, int]], pattern: type[AimedFire]) -> list[tuple[Firer, int]]:
    """It counts against the first aimed shot, or against the templates."""
    (firer, shots), *others = salvos
    dodged = 1 if pattern is AimedFire else shots
    return [(firer._replace(is_dodged=True), dodged), *[(firer, shots - dodged)] * (shots > dodged), *others]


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


class Shoot(NamedTuple):
    scene: Scene
    aim: Aim
    salvos: list[tuple[Firer, int]]
    line: list[Model]
    inches: Fraction
    cover: int
    cause: str
    pattern: type[AimedFire]

    def to_hit(self, firer: Firer, victim: Model, form: Form) -> TargetNumber:
        return form.ruled(firer.weapon.name, self.aim.to_hit(firer, victim, self.inches, self.cover))

    def heading(self, firer: Firer, shots: int) -> str:
        return f"{shots} × {firer.weapon.name}{', dodged' * firer.is_dodged}" if self.salvos[1:] else ""


def _smoke(shoot: Shoot, form: Form) -> Calculation:
    [(firer, shots)] = shoot.salvos
    test, cloud = shoot.to_hit(firer, shoot.line[0], form), features.placed(replace(firer.weapon, name="Smoke"))
    lands = Result("Smoke", "It lasts for the rest of the game.", (cloud,))
    tries: Node = aiming.MISS
    for _ in range(shots):
        tries = Trial(test, lands, tries)
    return Calculation(strips=(Strip("", (test,)),), resolver=Branches(tries), results=(lands, aiming.MISS))


def _at_figures(shoot: Shoot, form: Form) -> Calculation:
    unit, rules, line = shoot.scene.target, shoot.aim.rules, shoot.line
    form.new_row(rare=True)
    extra = (Reason("GM", form.count("damage", "Damage ±", 0, -5, 5)),)

    def salvo(firer: Firer, shots: int) -> tuple[Salvo, Strip]:
        is_skilled = "thrown" in firer.weapon.tags and carries(firer.model, "Grenadier")
        is_blast = shoot.pattern is Burst
        reaches = (
            blast_roll(shoot.cover, [Reason("grenadier", int(bool(is_skilled)))], rules, form) if is_blast else None
        )

        def peril(model: Model) -> Peril:
            shot = aiming.shot(shoot.to_hit(firer, model, form), rules)
            return Peril.of(shot, Hit(firer.weapon, unit, model, rules, extra), reaches)

        tests = [shoot.to_hit(firer, line[0], form), *([reaches] if reaches and reaches.checks else [])]
        numbers: tuple[TargetNumber | Readout, ...] = (
            *tests,
            *Hit(firer.weapon, unit, line[0], rules, extra).readouts(),
        )
        return Salvo(firer.weapon.name, shots, unit.for_each(line, peril)), Strip(shoot.heading(firer, shots), numbers)

    made = [salvo(*each) for each in shoot.salvos]
    volley = shoot.pattern(unit, line, tuple(each for each, _ in made), shoot.cause)
    return Calculation(strips=tuple(strip for _, strip in made), resolver=volley, tallies=volley.tallies)


def _at_vehicle(shoot: Shoot, form: Form) -> Calculation:
    [vehicle], rules = shoot.line, shoot.aim.rules
    form.new_row()
    facing = vehicles.FACINGS[form.choice("facing", "Facing", [f"From the {each}" for each in vehicles.FACINGS])]
    has_defence = bool(carries(vehicle, "Automatic defence system")) and form.toggle("defence", "Intercepts", True)
    is_smoky = shoot.aim.through_smoke or shoot.aim.in_smoke
    hull = vehicles.Hull(shoot.scene, vehicle, rules, facing, is_smoky, has_defence, shoot.cause)
    shots, strips, results = [], [], dict[str, Result]()
    for firer, count in shoot.salvos:
        weapon, test, damage = firer.weapon, shoot.to_hit(firer, vehicle, form), vehicles.class_of(firer.weapon)
        ordinary, critical = (hull.struck(weapon, is_critical, form) for is_critical in (False, True))
        shots.append((weapon.name, count, aiming.then(aiming.shot(test, rules), ordinary, critical)))
        effect = Readout(
            "Effect", f"D10+{vehicles.total_number(damage)}".removesuffix("+0"), (str(vehicle.figures.get("sort", "")),)
        )
        piercing = (
            form.ruled(weapon.name, hull.penetration(weapon, damage))
            if damage in DAMAGE_CLASSES
            else Readout("Class", "D6")
        )
        strips.append(Strip(shoot.heading(firer, count), (test, piercing, effect)))
        results |= {each.headline: each for each in Branches(ordinary).results}
    rounds = sum(count for firer, count in shoot.salvos if vehicles.can_be_intercepted(firer.weapon))
    return Calculation(
        strips=tuple(strips),
        notes=("Its defence system stops two rounds a turn at most.",) * (has_defence and rounds > 0),
        resolver=vehicles.Barrage(shoot.scene.target, tuple(shots)),
        results=tuple(results.values()),
    )


def _evasion(unit: UnitState, line: list[Model], firers: list[Firer], aim: Aim) -> Iterator[Aside]:
    victim = line[0]
    is_special = (
        profile.leads(victim)
        or carries(victim, "Medic")
        or any(each.group == SUPPORT for each in arsenal.weapons(victim))
    )
    is_sniped = aim.is_deployed and all(carries(each.model, "Sniper") for each in firers)
    if is_special and line[1:] and not is_sniped:
        test = TargetNumber.modified("Evasion", profile.troop_roll(victim, aim.rules))
        yield Aside(
            f"Evasion, {test}", Branches(Trial(test, Result("Choose another target"), Result("It can be shot at")))
        )
