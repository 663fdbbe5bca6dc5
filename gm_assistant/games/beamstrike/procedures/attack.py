"""Sets out one attack by fire, once it is known who fires what at whom."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.battle import features
from gm_assistant.battle.events import Acted, Event
from gm_assistant.combat.form import ONCE, Form
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.games.beamstrike import profile, statuses, turn, weapons
from gm_assistant.games.beamstrike import vocabulary as terms
from gm_assistant.games.beamstrike.kinds import COVERS, DAMAGE_CLASSES, SUPPORT
from gm_assistant.games.beamstrike.procedures import concealment, firers, vehicles
from gm_assistant.games.beamstrike.procedures.aim import (
    CRITICAL,
    HIT,
    MISS,
    Aim,
    Firer,
    Shot,
    grid_of,
    rolled,
)
from gm_assistant.games.beamstrike.procedures.casualties import Fire, Pattern, Peril, Salvo
from gm_assistant.games.beamstrike.procedures.damage import Hit
from gm_assistant.games.beamstrike.procedures.firers import Salvos
from gm_assistant.games.beamstrike.procedures.shields import ask_shields
from gm_assistant.plugin.calculation import Aside, Calculation, Grid, Readout, Result, Scene, Strip
from gm_assistant.plugin.resolvers import Branches, Node, Trial
from gm_assistant.rules.effects import Effects
from gm_assistant.rules.entry import stored
from gm_assistant.rules.reasons import Reason, modifier
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.situation import Cover


def blast_roll(cover: Cover, firer: Effects, rules: Rulebook, form: Form) -> TargetNumber:
    if not cover:
        return TargetNumber.automatic("Blast reaches", "no cover")
    score = modifier(rules["rule:blasts"], COVERS[cover])
    return form.ruled("", TargetNumber.modified("Blast reaches", score, *firer.modifiers(terms.BLAST)))


class Sights(NamedTuple):
    """A unit's aim at its target, with the range and the cover settled."""

    scene: Scene
    aim: Aim
    grid: Grid
    line: list[Model]
    is_dodged: bool
    is_first: bool
    """Whether it is a first shot from concealment."""
    switching: list[Event]
    """Of the target's shields."""

    @property
    def inches(self) -> Fraction:
        return self.aim.situation.inches or Fraction(0)

    def reaches(self, firer: Firer) -> bool:
        return self.aim.reaches(firer, self.inches)


def take_aim(
    scene: Scene, aim: Aim, leading: list[Firer], others: list[Firer], line: list[Model], form: Form
) -> Sights:
    """The grid has the scores of the first of `leading` that reaches, and changes wherever one of the others does."""
    form.new_row()
    is_dodged = firers.dodges_left(scene.target, line[0]) > 0 and form.toggle(ONCE + "dodge", "Dodges a shot")
    has_fired = scene.state and scene.attacker.did(statuses.FIRED, scene.state.moment)
    is_first = statuses.CONCEALED in scene.attacker.statuses and form.toggle("first shot", "First shot", not has_fired)
    line, switching = ask_shields(scene.target, line, leading[0].weapon, form)
    lead = [each._replace(is_dodged=is_dodged) for each in leading]
    grid = grid_of(aim, lead, [each for each in others if each is not leading[0]], line[0], form)
    inches = grid.spans[grid.span].inches or Fraction(0)
    aim = aim._replace(situation=replace(aim.situation, inches=inches, cover=grid.cover))
    return Sights(scene, aim, grid, line, is_dodged, is_first, switching)


def fire(sights: Sights, salvos: Salvos, acted: Acted, form: Form) -> Calculation:
    """It has a strip for each salvo, after any for a dodged shot."""
    scene, aim, grid, line, is_dodged, is_first, switching = sights
    (first, count), *others = salvos
    # A dodge counts against the first aimed shot, or against all the templates.
    if is_dodged and first.covered:
        salvos = [(firer._replace(is_dodged=bool(firer.covered)), shots) for firer, shots in salvos]
    elif is_dodged:
        salvos = [(first._replace(is_dodged=True), 1), *([(first, count - 1)] if count > 1 else []), *others]
    shot = aim.shot(salvos[0][0], line[0])
    lay_out = _smoke if "smoke" in first.weapon.tags else _at_vehicle if profile.is_vehicle(line[0]) else _at_figures
    cause = turn.FIRST_SHOT if is_first else turn.FIRE
    calculation = lay_out(Fusillade(scene, aim, salvos, line, sights.inches, grid.cover, cause), form)
    in_range = [salvo for salvo in salvos if sights.reaches(salvo[0])]
    return replace(
        calculation,
        grid=grid,
        notes=(
            *concealment.notes(scene, shot, line, grid.cover),
            *firers.notes(scene, aim, in_range),
            *_reminders(shot, line[0]),
            *calculation.notes,
        ),
        asides=tuple(_evasion(line, [each for each in salvos if not each[0].covered], aim)),
        events=(*switching, acted, *firers.events(scene, aim, in_range, line[0], grid.cover, is_first)),
    )


def _reminders(shot: Shot, victim: Model) -> list[str]:
    is_singled_out = not shot.aim.is_close_combat and (profile.leads(victim) or profile.may(victim, terms.HEALING))
    own = shot.own.reminders(terms.ON_SINGLING_OUT) if is_singled_out else []
    return own + shot.enemy.reminders(terms.ON_FIRED_ON)


class Fusillade(NamedTuple):
    """Everything that one unit fires at another."""

    scene: Scene
    aim: Aim
    salvos: Salvos
    line: list[Model]
    inches: Fraction
    cover: Cover
    cause: str

    def to_hit(self, shot: Shot, form: Form) -> TargetNumber:
        return form.ruled(shot.firer.title, shot.to_hit(self.inches, self.cover))

    def heading(self, firer: Firer, shots: int) -> str:
        return f"{shots} × {firer.title}{', dodged' if firer.is_dodged else ''}" if self.salvos[1:] else ""


def _smoke(attack: Fusillade, form: Form) -> Calculation:
    tests = [attack.to_hit(attack.aim.shot(firer, attack.line[0]), form) for firer, _ in attack.salvos]
    weapon = attack.salvos[0][0].weapon
    radius = attack.aim.rules["rule:templates"].number(f"blast_{weapon.number('blast')}") / 2
    cloud = features.placed(replace(weapon, name="Smoke", figures=weapon.figures | {"area": stored(radius)}))
    lands = Result("Smoke", "It lasts for the rest of the game.", (cloud,))
    tries: Node = MISS
    strips = []
    for test, (firer, shots) in zip(tests, attack.salvos, strict=True):
        strips.append(Strip(attack.heading(firer, shots), (test,)))
        for _ in range(shots):
            tries = Trial(test, lands, tries)
    return Calculation(strips=tuple(strips), resolver=Branches(tries), results=(lands, MISS))


def _at_figures(attack: Fusillade, form: Form) -> Calculation:
    unit, rules, line = attack.scene.target, attack.aim.rules, attack.line
    form.new_row(rare=True)
    extra = Reason("GM", form.count("damage", "Damage ±", 0, -5, 5))

    def salvo(firer: Firer, shots: int) -> tuple[Salvo, Strip]:
        pattern = Pattern.AIMED
        if firer.covered:
            pattern = Pattern.CONE if "cone" in firer.weapon.figures else Pattern.BLAST

        def against(model: Model) -> tuple[Peril, list[TargetNumber], Hit | None]:
            shot = attack.aim.shot(firer, model)
            test, hit = attack.to_hit(shot, form), Hit(firer.weapon, unit, model, rules, shot.own, extra)
            if shot.is_sure and test.checks == () and not hit.is_harmless:
                return Peril.sure(), [test], None
            is_blast = pattern is Pattern.BLAST
            reaches = blast_roll(shot.depth(attack.inches, attack.cover), shot.own, rules, form) if is_blast else None
            tests = [test, reaches] if reaches and reaches.checks else [test]
            return Peril.of(rolled(test, rules), hit, reaches), tests, hit

        found = unit.for_each(line[: firer.covered or None], against)
        _, tests, hit = found[0]
        strip = Strip(attack.heading(firer, shots), (*tests, *(hit.readouts() if hit else [Readout("Kills", "Auto")])))
        return Salvo(firer.title, shots, tuple(peril for peril, _, _ in found), pattern), strip

    salvos, strips = zip(*(salvo(*each) for each in attack.salvos), strict=True)
    volley = Fire(unit, line[: max(len(each.perils) for each in salvos)], salvos, attack.cause)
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
        after = {HIT: hull.struck(weapon, False, form), CRITICAL: hull.struck(weapon, True, form)}
        shots.append(vehicles.Shots(firer.title, count, rolled(test, rules), after, int(weapon.number("linked")) or 1))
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
        yield Aside(f"Evasion, {test} {test.die}".strip(), Branches(outcome))
