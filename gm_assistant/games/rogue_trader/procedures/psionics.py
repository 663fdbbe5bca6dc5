"""A psyker uses a power."""

from msgspec import Struct
from msgspec.structs import replace

from gm_assistant.battle.events import Acted, Gauged, StatusSet
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.attack import Attack
from gm_assistant.combat.blow import Blow
from gm_assistant.combat.form import ONCE, Form
from gm_assistant.combat.harm import Gated, Harm, Volley, blast
from gm_assistant.combat.line import VictimLine
from gm_assistant.combat.odds import Odds
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.dice.cup import Cup
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader import morale, vocabulary
from gm_assistant.games.rogue_trader.gauges import psi_points
from gm_assistant.games.rogue_trader.procedures import rolls, victims, will
from gm_assistant.games.rogue_trader.procedures.feats import Feat
from gm_assistant.games.rogue_trader.procedures.impact import Impact
from gm_assistant.games.rogue_trader.procedures.weapon_notes import weapon_asides
from gm_assistant.games.rogue_trader.profile import is_psyker, score, with_statuses
from gm_assistant.games.rogue_trader.statuses import PSI_POINTS, USED_A_POWER
from gm_assistant.games.rogue_trader.turn import HAND_TO_HAND
from gm_assistant.games.rogue_trader.weapons import has_effect, inflicted
from gm_assistant.plugin.calculation import Calculation, Outcome, Readout, Result, Scene, Strip
from gm_assistant.plugin.resolvers import Branches, Casualties, Trial
from gm_assistant.rules.effects import Effects
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.reasons import Reason
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.status import IN_MELEE, STATUS

SURE_FROM = 12
MOST_POINTS = 200


def psionics(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit, target = scene.attacker, scene.target
    psyker, power = _ask_power(scene, rules, form)
    pool = psi_points(unit, psyker) if "psi_level" in psyker.figures else SURE_FROM
    points, price = form.count(ONCE + "points", "Psi-points", pool, 0, MOST_POINTS), int(power.number("cost"))
    times = form.count(ONCE + "wounds", "Wounds to heal", 1, 1, 20) if "per-wound" in power.tags else 1
    cost = price * times
    defender = morale.figurehead(target, "WP") if "whole-unit" in power.tags else victims.exposed(target)[0]
    is_attack = has_effect(power) and not {"helpful", "whole-unit"} & set(power.tags)
    if is_attack and "area" not in power.figures:
        defender = _ask_victim(power, psyker, scene, rules, form)
    elif "senses-life" in power.tags:
        defender = min(target.falling_order, key=lambda model: _is_unaffected(power, psyker, target, model, rules))
    enhance = augment = 0
    if "mental" in power.tags:
        form.new_row()
        enhance = form.count(ONCE + "enhance", "Points to lower WP", 0, 0, max(points - cost, 0))
        most = psi_points(target, defender) if "psi_level" in defender.figures else 0 if scene.state else MOST_POINTS
        augment = form.count(ONCE + "augment", "Points to raise it", 0, 0, most)
    psyker = with_statuses(unit, psyker, rules)
    hindered = psyker.effects.modifiers(vocabulary.TESTS)
    test = TargetNumber.at_most("Psi test", Reason("Psi-points left", points), *hindered)
    if "innate" in power.tags:
        test = TargetNumber.automatic("Psi test", "an innate power")
    elif points >= SURE_FROM:
        test = TargetNumber.automatic("Psi test", "no test at 12 points or more")
    test = form.ruled(power.name, test)
    paid = _spent(unit, psyker, cost) if cost else ()
    staked = (*_spent(unit, psyker, cost + enhance), *_spent(target, defender, augment)) if enhance or augment else ()
    contest = will.Contest(defender, Reason("augmented", augment), Reason("enhanced attack", -enhance), staked)
    if events := _into_a_melee(power, psyker, scene, rules, form):
        works, fails = Result(f"{power.name} works", events=events), Result(f"{power.name} fails")
        calculation = Branches(Trial(test, works, fails)).showing(test)
    elif is_attack:
        # A count of no wounds cannot say whether there was a save, so the points go unless the power is said to fail.
        kept = (*paid, *_spent(target, defender, 0)) if augment else paid
        fails = Result(f"{power.name} fails", "No points are spent on the save.", kept)
        calculation = _attack(power, psyker, test, fails, contest, scene, rules, form)
        paid = staked or paid
    else:
        calculation = Feat(power, psyker, scene, rules, form, times).calculation(test, contest)
    notes = [f"{psyker.title} has too few psi-points for it."] if cost > points else []
    if hindrance := psyker.effects.forbidden(vocabulary.USING_POWERS):
        notes.append(f"{psyker.title} cannot use powers: {hindrance.name.lower()}.")
    if "mastery" in psyker.figures and power.number("level") > psyker.figure("mastery"):
        notes.append(f"Its level is above {psyker.title}'s mastery.")
    [strip] = calculation.strips
    price_shown = Readout("Cost", str(cost + enhance), (f"{cost} if it fails" if enhance else "pass or fail",))
    return replace(
        calculation,
        strips=(Strip("", (price_shown, *strip.numbers)),),
        notes=(*notes, *calculation.notes, " ".join(power.summary.replace("\n- ", "\n").splitlines())),
        asides=weapon_asides([power]),
        events=(Acted(unit.id, USED_A_POWER), *paid),
        used=power.name,
        user=psyker.id,
    )


def _spent(unit: UnitState, model: Model, points: int) -> tuple[Gauged, ...]:
    left = max(psi_points(unit, model) - points, 0)
    return (Gauged(unit.id, model.id, PSI_POINTS, left),) if "psi_level" in model.figures else ()


def _ask_power(scene: Scene, rules: Rulebook, form: Form) -> tuple[Model, Entry]:
    """A unit that knows none is offered them all."""
    standing, every = scene.attacker.standing, rules.entries("power")
    known = [(model, item.entry) for model in standing for item in model.items("power")]
    if known:
        known += [(model, power) for model in standing if is_psyker(model) for power in every if "innate" in power.tags]
    offered = known or [(standing[0], power) for power in every]
    has_several = len({model.id for model, _ in offered}) > 1
    titles = [f"{model.title}: {power.name}" if has_several else power.name for model, power in offered]
    psyker, power = offered[form.choice("power", "Power", titles)]
    if power.modes:
        power = power.forms()[form.choice("use", "Use", [mode.name for mode in power.modes])]
    return psyker, power


def _ask_victim(power: Entry, psyker: Model, scene: Scene, rules: Rulebook, form: Form) -> Model:
    """The first that it would do something to, unless the GM picks another."""
    target, words = scene.target, inflicted(power)

    def is_spared(model: Model) -> bool:
        has_it = bool(words) and rules.status_named(words) in target.statuses_of(model)
        return has_it or _is_unaffected(power, psyker, target, model, rules)

    models: dict[str, Model] = {}
    for model in sorted(victims.exposed(target), key=is_spared):
        models.setdefault(f"At {target.unit.label_of(model)}", model)
    return list(models.values())[form.choice(ONCE + "victim", "Victim", list(models)) if len(models) > 1 else 0]


def _is_unaffected(power: Entry, psyker: Model, unit: UnitState, model: Model, rules: Rulebook) -> bool:
    return bool(will.why_unaffected(power, psyker.effects.using(power), with_statuses(unit, model, rules)))


def _into_a_melee(power: Entry, psyker: Model, scene: Scene, rules: Rulebook, form: Form) -> tuple[StatusSet, ...]:
    """What it does to both sides until they have fought again, in place of its usual effect."""
    state = scene.state
    if not (state and vocabulary.INTO_A_MELEE.id in power.subjects and (foes := state.linked(scene.target, IN_MELEE))):
        return ()
    units, given = [scene.target, *foes], will.aimed(power, psyker, scene, form).inflicted(vocabulary.INTO_A_MELEE)
    until = min(state.schedule.stage(unit.side, HAND_TO_HAND).next_after(state.moment) for unit in units)
    return tuple(StatusSet(unit.id, rules.status_named(name), until=until) for unit in units for name in given)


def _attack(
    power: Entry,
    psyker: Model,
    test: TargetNumber,
    fails: Result,
    contest: will.Contest,
    scene: Scene,
    rules: Rulebook,
    form: Form,
) -> Calculation:
    target, in_sight, is_area = scene.target, victims.exposed(scene.target), "area" in power.figures
    hurt = victims.ask_how_many(form, "covered", "In the area", in_sight) if is_area else [contest.defender]
    effects = will.aimed(power, psyker, scene, form).facing(target.effects(hurt[0], rules))
    impact = Impact(power, int(power.number("strength")), is_area=is_area, user=effects)
    hit, shown = rolls.SURE_HIT, [test]
    if "rolls-to-hit" in power.tags:
        afflicted = Effects().plus(*(item.entry for item in psyker.items(STATUS.name)))
        hit = form.ruled(power.name, rolls.to_shoot(power, score(psyker, "BS"), "short", afflicted, rules))
        shown.append(hit)

    def against(model: Model) -> Blow:
        [blow], victim = impact.blows(hit, target, [model], rules, form), with_statuses(target, model, rules)
        if why := will.why_unaffected(power, effects, victim):
            return Blow(hit, form.ruled(power.name, TargetNumber.impossible("Effect", why)), ())
        return replace(blow, saves=(contest.save(target, model, rules, form),)) if "mental" in power.tags else blow

    blows, tally = target.for_each(hurt, against), victims.tally(target, hurt, rules, impact.inflicts)
    harm: Harm = Volley(VictimLine(tally.room), (Attack(power.name, 1, blows),))
    harm = blast(power.name, tally.room, blows) if is_area else harm
    toll = victims.toll_of_fire(scene, tally, harm, [impact], rules)
    whole, strips = Casualties((replace(toll, harm=Gated(test, harm)),)), (impact.strip("", blows[0], *shown),)
    if contest.staked and test.checks != ():
        resolver = _Tested(test, Casualties((toll,)), fails, whole)
        return Calculation(strips=strips, resolver=resolver, tallies=whole.tallies, results=(fails,))
    return Calculation(strips=strips, resolver=whole, tallies=whole.tallies)


class _Tested(Struct, frozen=True):
    """An attack whose roll says so when its psi test fails."""

    test: TargetNumber
    works: Casualties
    fails: Result
    whole: Casualties

    def odds(self) -> Odds:
        return self.whole.odds()

    def roll(self, cup: Cup) -> Outcome:
        return self.works.roll(cup) if self.test.attempt(cup) else Outcome(result=self.fails)
