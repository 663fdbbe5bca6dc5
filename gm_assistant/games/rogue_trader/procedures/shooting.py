"""One unit fires a volley, of any mix of weapons, at another."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.battle.units import HIDDEN
from gm_assistant.combat.attack import Attack
from gm_assistant.combat.blow import Blow
from gm_assistant.combat.form import Form
from gm_assistant.combat.harm import AtRandom, Divided, Harm, Volley
from gm_assistant.combat.line import VictimLine
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader import firing
from gm_assistant.games.rogue_trader.kinds import MACHINES
from gm_assistant.games.rogue_trader.procedures import victims
from gm_assistant.games.rogue_trader.procedures.aim import Aim, Firer, ask_aim, firers
from gm_assistant.games.rogue_trader.procedures.impact import Impact, has_effect, strength_dice, strength_of
from gm_assistant.games.rogue_trader.profile import score
from gm_assistant.plugin.calculation import Aside, Calculation, Scene, Strip
from gm_assistant.plugin.resolvers import Branches, Casualties, CasualtyRoll, thrown
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import counted, listed

MOST_SHOTS = 200
HOLD_FIRE = "Hold fire"
AIMS = ("At the vehicle or mount", "At its crew or rider", "At either: 4+ is the vehicle")


class Salvo(NamedTuple):
    """Shots that are all alike."""

    firer: Firer
    shots: int
    name: str


def shooting(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    attacker, target = scene.attacker, scene.target
    able, in_sight = firers(attacker, rules), victims.exposed(target)
    salvos = _ask_salvos(able, form)
    blasts = dict.fromkeys(gun.weapon.name for guns in able for gun in guns if not _is_direct(gun.weapon))
    notes = [f"For {listed(blasts)}, use Blast."] if blasts else []
    if not salvos:
        return Calculation(
            notes=(f"Nobody in {attacker.name} is shooting.", *notes), tallies=(victims.wound_tally(target, in_sight),)
        )
    aim = ask_aim(scene, in_sight, rules, form)
    form.new_row(rare=True)
    aura, at_random = victims.auras(target, form, rules), form.toggle("random", "Random casualties")
    lines, divider = _ask_lines(scene, aim.band_for(salvos[0].firer.weapon), form)
    impacts = [_impact(salvo, aim) for salvo in salvos]
    attacks = [[_attack(*each, line, scene, aim, aura) for each in zip(salvos, impacts, strict=True)] for line in lines]

    def toll(mark: str) -> CasualtyRoll:
        """Wounds are counted together, and each other effect by itself."""
        tally = victims.tally_for(target, [model for line in lines for model in line], mark)
        volleys = [
            Volley(
                VictimLine({model.id: tally.room[model.id] for model in line}),
                tuple(attack for attack, impact in zip(own, impacts, strict=True) if impact.mark == mark),
            )
            for line, own in zip(lines, attacks, strict=True)
        ]
        harm: Harm = Divided(divider, *volleys) if divider else AtRandom(volleys[0]) if at_random else volleys[0]
        return victims.toll_of_fire(scene, tally, harm, [each.weapon for each in impacts if each.mark == mark], rules)

    resolver = Casualties(tuple(map(toll, dict.fromkeys(impact.mark for impact in impacts))))
    strips = _strips(salvos, impacts, [attack.blows[0] for attack in attacks[0]], divider)
    if divider or any(blow.ways() != each.blows[0].ways() for each in attacks[0] for blow in each.blows[1:]):
        notes.append(f"These numbers are against {lines[0][0].title}; the odds allow for the others.")
    if HIDDEN in target.statuses:
        notes.append(f"{target.name} is hidden: the firers spot it only within {score(salvos[0].firer.model, 'I')}″.")
    fired = [impact.weapon for impact in impacts]
    for salvo in salvos:
        notes += firing.warnings(attacker, salvo.firer.model, salvo.firer.weapon, scene.state)
    return Calculation(
        grid=aim.grid(salvos[0].firer, salvos[0].name),
        strips=strips,
        notes=(*weapon_notes(fired), *aim.notes(), *notes),
        resolver=resolver,
        asides=weapon_asides(fired),
        tallies=resolver.tallies,
        events=tuple(firing.shots(attacker, [(salvo.firer.weapon, salvo.shots) for salvo in salvos], scene.state)),
    )


def _strips(
    salvos: list[Salvo], impacts: list[Impact], blows: list[Blow], divider: TargetNumber | None
) -> tuple[Strip, ...]:
    """The first salvo's score to hit is in the grid. One that differs from it in that alone adds just its own."""
    first, others = list(filter(None, [divider])), []
    for salvo, impact, blow in list(zip(salvos, impacts, blows, strict=True))[1:]:
        if impact.subject == impacts[0].subject:
            first.append(replace(blow.hit, name=f"{salvo.name} to hit"))
        else:
            others.append(impact.strip(f"{salvo.shots} × {salvo.name}", blow, blow.hit))
    return impacts[0].strip("", blows[0], *first), *others


def _is_direct(weapon: Entry) -> bool:
    return not weapon.figures.get("area") and has_effect(weapon) and not strength_dice(weapon)


def _ask_salvos(able: list[list[Firer]], form: Form) -> list[Salvo]:
    """A row for each sort of firer, the most numerous first. A creature fires one gun, and a machine all of its own."""
    choices = [
        alternatives
        for guns in able
        for alternatives in (_by_mounting(guns) if guns[0].model.profile.kind in MACHINES else [guns])
        if any(_is_direct(gun.weapon) for gun in alternatives)
    ]
    sorts = [
        repr([(gun.weapon.name, gun.skill, gun.modifiers, strength_of(gun.weapon, gun.model)) for gun in guns])
        for guns in choices
    ]
    salvos: dict[object, Salvo] = {}
    for place, (sort, count) in enumerate(Counter(sorts).most_common()):
        guns = choices[sorts.index(sort)]
        options = list({gun.weapon.name: gun for gun in guns if _is_direct(gun.weapon)}.values())
        who = guns[0].model.title if count == 1 else guns[0].model.profile.name
        # Whoever's main weapon is a blast will be firing that.
        default = 0 if _is_direct(guns[0].weapon) else len(options)
        form.new_row()
        titles = [f"{who}: {title}" for title in (*(gun.weapon.name for gun in options), HOLD_FIRE)]
        chosen = form.choice(f"weapon {place}", f"{who}'s weapon", titles, default)
        if chosen < len(options) and (shots := form.count(f"shots {place}", "Shots", count, 0, MOST_SHOTS)):
            firer = options[chosen]
            alike = (firer.weapon.name, firer.skill, firer.modifiers, strength_of(firer.weapon, firer.model))
            is_name_taken = any(each.name == firer.weapon.name for each in salvos.values())
            earlier = salvos.get(
                alike, Salvo(firer, 0, f"{who}'s {firer.weapon.name.lower()}" if is_name_taken else firer.weapon.name)
            )
            salvos[alike] = earlier._replace(shots=earlier.shots + shots)
    return sorted(salvos.values(), key=lambda salvo: -salvo.shots)


def _by_mounting(guns: list[Firer]) -> list[list[Firer]]:
    """The modes of one gun are alternatives, and a twin is another gun."""
    mountings: list[list[Firer]] = []
    for gun in guns:
        earlier = [each.weapon.name for each in mountings[-1]] if mountings else []
        if earlier and gun.weapon.name not in earlier and gun.weapon.name.split(" (")[0] == earlier[0].split(" (")[0]:
            mountings[-1].append(gun)
        else:
            mountings.append([gun])
    return mountings


def _ask_lines(scene: Scene, band: str | None, form: Form) -> tuple[list[list[Model]], TargetNumber | None]:
    """The line that is shot at; or two, with the roll that sends each shot to one of them."""
    in_sight = victims.exposed(scene.target)
    riders = [model for model in victims.carried(scene.target) if model in in_sight]
    others = [model for model in in_sight if model not in riders]
    if not (riders and victims.carriers(scene.target)):
        return [in_sight], None
    form.new_row()
    choice = form.choice("aim", "Aim", AIMS, default=0 if band == "short" else 2)
    if choice < 2:
        return [riders if choice else others], None
    return [others, riders], form.ruled("", TargetNumber.at_least("Vehicle", "or else its crew", 4))


def _impact(salvo: Salvo, aim: Aim) -> Impact:
    weapon, band = salvo.firer.weapon, aim.band_for(salvo.firer.weapon) or "long"
    strength = strength_of(weapon, salvo.firer.model) - (band == "extreme")
    return Impact(weapon, strength, band, aim.cover == "hard_cover", subject=f"{weapon.name}/{strength}")


def _attack(
    salvo: Salvo, impact: Impact, line: list[Model], scene: Scene, aim: Aim, aura: Callable[[Model], int]
) -> Attack:
    hit = aim.chosen_hit(salvo.firer, salvo.name)
    blows = scene.target.for_each(line, lambda model: impact.blow(hit, model, aura(model), aim.rules, aim.form))
    return Attack(salvo.name, salvo.shots, blows, "following-fire" in impact.weapon.tags)


def weapon_notes(weapons: list[Entry]) -> list[str]:
    notes = []
    for weapon in {weapon.name: weapon for weapon in weapons}.values():
        idle = int(weapon.number("recharge"))
        traits = {
            "shoots again after each wound, saved or not": "following-fire" in weapon.tags,
            "cannot move and fire": "slow" in weapon.tags,
            f"is then idle for {counted(idle, 'turn')}": idle,
        }
        if found := [trait for trait, holds in traits.items() if holds]:
            notes.append(f"{weapon.name} {listed(found)}.")
        if {"own-rules", "kills"} & set(weapon.tags) or "leaves" in weapon.figures:
            notes.append(" ".join(line.removeprefix("- ") for line in weapon.summary.splitlines()))
    return notes


def weapon_asides(weapons: list[Entry]) -> tuple[Aside, ...]:
    throws = {throw.name: throw for weapon in weapons for throw in weapon.throws() if not throw.each_hit}
    return tuple(Aside(name, Branches(thrown(throw))) for name, throw in throws.items())
