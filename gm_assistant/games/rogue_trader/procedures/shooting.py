"""One unit fires a volley, of any mix of weapons, at another."""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.battle.units import UnitState
from gm_assistant.combat.attack import Attack
from gm_assistant.combat.blow import Blow
from gm_assistant.combat.form import Form
from gm_assistant.combat.harm import AtRandom, Divided, Harm, Volley
from gm_assistant.combat.line import VictimLine
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader import armour, gauges, vocabulary
from gm_assistant.games.rogue_trader.kinds import MACHINES
from gm_assistant.games.rogue_trader.procedures import victims
from gm_assistant.games.rogue_trader.procedures.aim import Firer, ask_aim, firers, is_being_charged, spotting
from gm_assistant.games.rogue_trader.procedures.impact import Impact
from gm_assistant.games.rogue_trader.procedures.into_melee import STRAYS_ON, IntoMelee, ask_friends
from gm_assistant.games.rogue_trader.weapons import has_effect, strength_dice
from gm_assistant.plugin.calculation import Aside, Calculation, Scene, Strip
from gm_assistant.plugin.resolvers import Branches, Casualties, CasualtyRoll, thrown
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.situation import Situation
from gm_assistant.rules.status import HIDDEN, IN_MELEE
from gm_assistant.wording import counted, listed, number

MOST_SHOTS = 200
CLOSE = Situation(Fraction(0))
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
        tally = victims.tally(target, in_sight, rules)
        return Calculation(notes=(f"Nobody in {attacker.name} is shooting.", *notes), tallies=(tally,))
    aim = ask_aim(scene, in_sight[0], rules, form)
    form.new_row(rare=True)
    aura, at_random = form.choice("aura", "Aura", victims.AURAS), form.toggle("random", "Random casualties")
    friends = ask_friends(scene, form)
    lines, divider = ([in_sight], None) if friends else _ask_lines(scene, aim.band_for(salvos[0].firer.weapon), form)
    impacts = [aim.impact(salvo.firer) for salvo in salvos]
    if all(impact.inflicts for impact in impacts):
        # Nobody webs the same model twice.
        caught = target.models_with.get(rules.status_named(impacts[0].inflicts), ())
        lines = [sorted(line, key=lambda model: model in caught) for line in lines]

    def attack(salvo: Salvo, impact: Impact, line: list[Model], unit: UnitState = target) -> Attack:
        blows = impact.blows(
            aim.chosen_hit(salvo.firer, salvo.name), unit, line, rules, form, aura if unit is target else 0
        )
        return Attack(salvo.name, salvo.shots, blows, "following-fire" in impact.weapon.tags)

    attacks = [[attack(*each, line) for each in zip(salvos, impacts, strict=True)] for line in lines]

    def toll(inflicted: str) -> CasualtyRoll:
        """Wounds are counted together, and each status by itself."""
        tally = victims.tally(target, [model for line in lines for model in line], rules, inflicted)
        places = [place for place, impact in enumerate(impacts) if impact.inflicts == inflicted]
        volleys = [
            Volley(VictimLine({model.id: tally.room[model.id] for model in line}), tuple(own[at] for at in places))
            for line, own in zip(lines, attacks, strict=True)
        ]
        harm: Harm = Divided(divider, *volleys) if divider else volleys[0]
        if at_random and not (divider or friends):
            harm = AtRandom(volleys[0])
        return victims.toll_of_fire(scene, tally, harm, [impacts[at] for at in places], rules)

    def stray_toll(unit: UnitState, inflicted: str) -> CasualtyRoll:
        line, pairs = (
            victims.exposed(unit),
            [each for each in zip(salvos, impacts, strict=True) if each[1].inflicts == inflicted],
        )
        tally = victims.tally(unit, line, rules, inflicted)
        volley = Volley(VictimLine(tally.room), tuple(attack(*each, line, unit) for each in pairs))
        return victims.toll_of_fire(replace(scene, target=unit), tally, volley, [impact for _, impact in pairs], rules)

    sorts = dict.fromkeys(impact.inflicts for impact in impacts)
    resolver: Casualties | IntoMelee = Casualties(tuple(map(toll, sorts)))
    if friends:
        test = form.ruled("", TargetNumber.at_least("Strays", f"it hits {friends.name}", STRAYS_ON))
        resolver = IntoMelee(test, tuple((stray_toll(friends, each), toll(each)) for each in sorts))
    strips = _strips(
        salvos,
        impacts,
        [each.blows[0] for each in attacks[0]],
        resolver.test if isinstance(resolver, IntoMelee) else divider,
    )
    foes = scene.state.linked(attacker, IN_MELEE) if scene.state else []
    if any(foe.id != target.id or not is_being_charged(scene) for foe in foes):
        notes.append(f"{attacker.name} is in a melee. Only its models that are not in contact may fire.")
    if divider or any(blow.ways() != each.blows[0].ways() for each in attacks[0] for blow in each.blows[1:]):
        notes.append(f"These numbers are against {lines[0][0].title}; the odds allow for the others.")
    if HIDDEN in target.statuses:
        notes.append(_spotting(attacker, target, in_sight[0]))
    for carrier, hull in gauges.vehicles_under(target, in_sight[0], scene.state)[:1]:
        if carrier.id != target.id and "open" not in hull.profile.tags:
            notes.append(f"{target.name} is shut inside {carrier.name}, and cannot be hit. Shoot at the vehicle.")
    if not scene.situation.in_sight:
        notes.append(f"{target.name} is out of sight, and only an area weapon can be fired at what is unseen.")
    fired = [impact.weapon for impact in impacts]
    notes += [guns[0].hindrance for guns in able if guns[0].hindrance and _is_direct(guns[0].weapon)]
    for salvo in salvos:
        notes += gauges.warnings(scene, salvo.firer.model, salvo.firer.weapon, rules)
    return Calculation(
        grid=aim.grid([salvo.firer for salvo in salvos], salvos[0].name),
        strips=strips,
        notes=(
            *weapon_notes(fired),
            *victims.reminders(target, in_sight, impacts, rules),
            *aim.notes(),
            *dict.fromkeys(notes),
        ),
        resolver=resolver,
        asides=weapon_asides([*fired, *armour.fields(in_sight[0])]),
        tallies=resolver.tallies,
        events=tuple(gauges.shots(attacker, [(salvo.firer.weapon, salvo.shots) for salvo in salvos], scene.state)),
    )


def _spotting(attacker: UnitState, target: UnitState, quarry: Model) -> str:
    lookouts = [run[0] for run in attacker.runs]
    best = max((spotting(model, quarry) for model in lookouts), key=lambda each: each.total)
    aids = f" ({listed(reason.why.lower() for reason in best.reasons[1:])})" if best.reasons[1:] else ""
    sees_heat = any(model.effects.at(CLOSE).allowed(vocabulary.INFRA_VISION) for model in lookouts)
    heat = " Infra-vision sees it further off through most soft cover." if sees_heat else ""
    return f"{target.name} is hidden: the firers spot it only within {number(best.total)}″{aids}.{heat}"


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
    sorts = [tuple((gun.likeness, gun.hindrance) for gun in guns) for guns in choices]
    salvos: dict[object, Salvo] = {}
    for place, (sort, count) in enumerate(Counter(sorts).most_common()):
        guns = choices[sorts.index(sort)]
        options = list({gun.weapon.name: gun for gun in guns if _is_direct(gun.weapon)}.values())
        who = guns[0].model.title if count == 1 else guns[0].model.profile.name
        # Whoever's main weapon is a blast will be firing that.
        sits_out = bool(guns[0].hindrance) and not all(each[0].hindrance for each in choices)
        default = 0 if _is_direct(guns[0].weapon) and not sits_out else len(options)
        form.new_row()
        offers = [*((f"{who}: {gun.weapon.name}", gun.weapon) for gun in options), (f"{who}: {HOLD_FIRE}", None)]
        chosen = form.weapon(f"weapon {place}", f"{who}'s weapon", offers, default)
        if chosen < len(options) and (shots := form.count(f"shots {place}", "Shots", count, 0, MOST_SHOTS)):
            firer = options[chosen]
            is_name_taken = any(each.name == firer.weapon.name for each in salvos.values())
            name = f"{who}'s {firer.weapon.name.lower()}" if is_name_taken else firer.weapon.name
            earlier = salvos.get(firer.likeness, Salvo(firer, 0, name))
            salvos[firer.likeness] = earlier._replace(shots=earlier.shots + shots)
    return sorted(salvos.values(), key=lambda salvo: -salvo.shots)


def _by_mounting(guns: list[Firer]) -> list[list[Firer]]:
    """The modes of one gun are alternatives, and a twin is another gun."""
    mountings: list[list[Firer]] = []
    for gun in guns:
        earlier = [each.weapon for each in mountings[-1]] if mountings else []
        if earlier and gun.weapon not in earlier and gun.weapon.ref == earlier[0].ref:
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


def weapon_notes(weapons: list[Entry]) -> list[str]:
    notes = []
    for weapon in {weapon.name: weapon for weapon in weapons}.values():
        idle = int(weapon.number("recharge"))
        traits = {
            "shoots again after each wound, saved or not": "following-fire" in weapon.tags,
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
