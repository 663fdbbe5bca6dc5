"""A psyker uses a power."""

from msgspec.structs import replace

from gm_assistant.battle import features
from gm_assistant.battle.events import Acted, Event, Gauged, ModelStatusSet, StatusSet
from gm_assistant.combat.attack import Attack
from gm_assistant.combat.blow import Blow
from gm_assistant.combat.form import ONCE, Form
from gm_assistant.combat.harm import Gated, Harm, Volley, blast
from gm_assistant.combat.line import VictimLine
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader import morale, vocabulary, weapons
from gm_assistant.games.rogue_trader.gauges import psi_points
from gm_assistant.games.rogue_trader.procedures import rolls, victims
from gm_assistant.games.rogue_trader.procedures.impact import Impact
from gm_assistant.games.rogue_trader.procedures.shooting import weapon_asides
from gm_assistant.games.rogue_trader.profile import score, with_statuses
from gm_assistant.games.rogue_trader.statuses import PSI_POINTS, USED_A_POWER, power_behind
from gm_assistant.games.rogue_trader.weapons import has_effect
from gm_assistant.plugin.calculation import Calculation, Readout, Result, Scene, Strip
from gm_assistant.plugin.resolvers import Branches, Casualties, Node, Trial
from gm_assistant.rules.effects import Effects
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.reasons import Reason
from gm_assistant.rules.rulebook import Rulebook

SURE_FROM = 12
MOST_POINTS = 200


def psionics(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit, target = scene.attacker, scene.target
    known = [(model, item.entry) for model in unit.standing for item in model.items("power")]
    offered = known or [(unit.standing[0], power) for power in rules.entries("power")]
    titles = [f"{model.title}: {power.name}" if known else power.name for model, power in offered]
    psyker, power = offered[form.choice("power", "Power", titles)]
    has_pool = "psi_level" in psyker.figures
    pool = psi_points(unit, psyker) if has_pool else SURE_FROM
    points, cost = form.count(ONCE + "points", "Psi-points", pool, 0, MOST_POINTS), int(power.number("cost"))
    defender = morale.figurehead(target, "WP") if "whole-unit" in power.tags else victims.exposed(target)[0]
    enhance = augment = 0
    if "mental" in power.tags:
        form.new_row()
        enhance = form.count(ONCE + "enhance", "Points to lower WP", 0, 0, max(points - cost, 0))
        most = psi_points(target, defender) if "psi_level" in defender.figures else 0 if scene.state else MOST_POINTS
        augment = form.count(ONCE + "augment", "Points to raise it", 0, 0, most)
    test = TargetNumber.at_most("Psi test", Reason("Psi-points left", points))
    if points >= SURE_FROM or "innate" in power.tags:
        test = TargetNumber.automatic("Psi test", "no test at 12 points or more")
    test, psyker = form.ruled(power.name, test), with_statuses(unit, psyker, rules)
    will = (Reason("augmented", augment), Reason("enhanced attack", -enhance))
    calculation = (_attack if _is_aimed_at_models(power) else _feat)(power, psyker, test, will, scene, rules, form)
    spending = [(unit, psyker, min(cost + enhance, points)), (target, defender, augment)]
    spent = (
        Gauged(owner.id, model.id, PSI_POINTS, max(psi_points(owner, model) - amount, 0))
        for owner, model, amount in spending
        if amount and "psi_level" in model.figures
    )
    notes = [f"{psyker.title} has too few psi-points for it."] if cost > points else []
    if hindrance := psyker.effects.forbidden(vocabulary.USING_POWERS):
        notes.append(f"{psyker.title} cannot use powers: {hindrance.name.lower()}.")
    [strip] = calculation.strips
    return replace(
        calculation,
        strips=(Strip("", (Readout("Cost", str(cost + enhance), ("pass or fail",)), *strip.numbers)),),
        notes=(*notes, " ".join(power.summary.replace("\n- ", "\n").splitlines())),
        asides=weapon_asides([power]),
        events=(Acted(unit.id, USED_A_POWER), *spent),
    )


def _is_aimed_at_models(power: Entry) -> bool:
    return has_effect(power) and not {"helpful", "whole-unit"} & set(power.tags)


def _psychic_save(victim: Model, will: tuple[Reason, ...], form: Form) -> TargetNumber:
    return form.ruled("", TargetNumber.at_most("Psychic save", Reason("WP", score(victim, "WP")), *will))


def _attack(
    power: Entry, psyker: Model, test: TargetNumber, will: tuple[Reason, ...], scene: Scene, rules: Rulebook, form: Form
) -> Calculation:
    target, in_sight, is_area = scene.target, victims.exposed(scene.target), "area" in power.figures
    hurt = victims.ask_how_many(form, "covered", "In the area", in_sight) if is_area else in_sight[:1]
    effects = psyker.effects.using(power).facing(target.effects(hurt[0], rules))
    impact = Impact(power, int(power.number("strength")), is_area=is_area, user=effects)
    hit, shown = rolls.SURE_HIT, [test]
    if "rolls-to-hit" in power.tags:
        hit = form.ruled(power.name, rolls.to_shoot(power, score(psyker, "BS"), "short", Effects(), rules))
        shown.append(hit)

    def against(model: Model) -> Blow:
        [blow] = impact.blows(hit, target, [model], rules, form)
        return replace(blow, saves=(_psychic_save(model, will, form),)) if "mental" in power.tags else blow

    blows, tally = target.for_each(hurt, against), victims.tally(target, hurt, rules, impact.inflicts)
    harm: Harm = Volley(VictimLine(tally.room), (Attack(power.name, 1, blows),))
    harm = Gated(test, blast(power.name, tally.room, blows) if is_area else harm)
    resolver = Casualties((victims.toll_of_fire(scene, tally, harm, [impact], rules),))
    return Calculation(strips=(impact.strip("", blows[0], *shown),), resolver=resolver, tallies=resolver.tallies)


def _feat(
    power: Entry, psyker: Model, test: TargetNumber, will: tuple[Reason, ...], scene: Scene, rules: Rulebook, form: Form
) -> Calculation:
    """A power that works or fails as a whole."""
    unit, target, words = scene.attacker, scene.target, weapons.inflicted(power)
    status = rules.status_named(words)
    events: list[Event] = [features.placed(power)] if features.lingers(power) else []
    if "whole-unit" in power.tags:
        events.append(StatusSet(target.id, status))
    elif "ends" in power.figures:
        events.append(StatusSet(target.id, rules.status_named(str(power.figures["ends"])), on=False))
    elif words:
        # A new aura takes the place of the old.
        old = [each for each in unit.condition(psyker.id).statuses if power_behind(each.id, rules).number("aura")]
        events += [ModelStatusSet(unit.id, (psyker.id,), each, on=False) for each in old if power.number("aura")]
        events.append(ModelStatusSet(unit.id, (psyker.id,), status))
    works: Node = Result(f"{power.name} works", events=tuple(events))
    saves = [_psychic_save(morale.figurehead(target, "WP"), will, form)] if "mental" in power.tags else []
    if saves:
        works = Trial(saves[0], Result(f"{target.name} resists it"), works)
    resolver = Branches(Trial(test, works, Result(f"{power.name} fails")))
    return resolver.showing(test, *saves)
