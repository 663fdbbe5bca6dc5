"""One unit's ranged attacks on another."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec.structs import replace

from gm_assistant.combat.attack import Attack
from gm_assistant.combat.form import FURTHEST, Form
from gm_assistant.combat.harm import Volley
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.games.star_wars import vocabulary as terms
from gm_assistant.games.star_wars.formation import Formation
from gm_assistant.games.star_wars.procedures import attacks
from gm_assistant.games.star_wars.stats import Combatant, roll_of
from gm_assistant.games.star_wars.statuses import FIRED, IN_COVER
from gm_assistant.games.star_wars.weapons import firers, ranged_weapons
from gm_assistant.plugin.calculation import Calculation, Scene, Strip
from gm_assistant.plugin.firing import Arm, FirePlan, Salvo
from gm_assistant.plugin.ranges import grid_of, offer_situation, reaches, spans_of
from gm_assistant.rules.reasons import Reason
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.situation import Cover, Situation
from gm_assistant.rules.status import IN_MELEE


def shooting(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit, target, sums_dice = scene.attacker, scene.target, rules["rule:shooting"].number("sums_dice")
    ours = Formation(unit, rules, scene.state).commanded(form, terms.BS, terms.ATTACKS)
    theirs = Formation(target, rules, scene.state).commanded(form, terms.SAVE)
    gm = Reason("GM", form.count("other", "Hit ±", 0, -9, 9))
    cover = Cover.SOFT if IN_COVER in target.statuses else Cover.NONE
    situation = scene.situation.assuming(inches=Fraction(0), cover=cover, firer_moved=ours.has_moved)
    offer_situation(situation, everyone := ours.sorts + theirs.sorts, form)

    def shots(firer: Combatant) -> int:
        each = firer.value(terms.ATTACKS) * (1 if sums_dice else firer.value(terms.DICE))
        return max(each, 0) * firer.strikes()

    def to_hit(firer: Combatant) -> TargetNumber:
        if firer.weapon and not reaches(firer.weapon, firer.inches):
            return TargetNumber.impossible("To hit", "out of range")
        return roll_of("To hit", rules, [*firer.score(terms.BS), gm], firer.value(terms.DICE) if sums_dice else 1)

    def arms_of(fighter: Combatant) -> list[Arm[Combatant]]:
        """The best first: those that can harm someone, by the hits that they could do."""
        model, arms = fighter.model, []
        for weapon in ranged_weapons(model):
            firer = fighter.using(weapon)
            reach, count = weapon.number("range") or Fraction(FURTHEST), shots(firer.at(situation))
            arms.append(Arm(firer, model, weapon, _likeness(firer), reach, count))
        return sorted(arms, key=rank) if arms[1:] else arms

    def rank(arm: Arm[Combatant]) -> tuple[object, ...]:
        power = arm.firer.total(terms.POWER)
        is_harmless = all(power < each.value(terms.STRENGTH) for each in theirs.sorts)
        return is_harmless, -arm.shots * arm.firer.total(terms.HITS), -arm.reach, -power

    def fire(salvo: Salvo[Combatant]) -> Attack:
        aimed = attacks.Group(salvo.firer.at(situation), salvo.weapon, salvo.shots)
        attack = aimed.attack(lambda firer, _: form.ruled(salvo.name, to_hit(firer)), line, victims, form)
        return replace(attack, name=salvo.name)

    def first_to_reach(inches: Fraction | None) -> Arm[Combatant]:
        return next((each for each in plan.at_any_range if reaches(each.weapon, inches)), plan.at_any_range[0])

    def cell(at: Situation) -> TargetNumber:
        return to_hit(first_to_reach(at.inches).firer.facing(victims[line[0].id]).at(at))

    plan, armed = FirePlan[Combatant](unit, FIRED, scene.state, form), ours.each(arms_of)
    plan.add([arm._replace(model=model) for arm in armed[model.id]] for model in firers(unit))
    if not plan.groups:
        return Calculation(notes=(f"{unit.name} has no ranged weapon that it can fire.",))
    if not (salvos := plan.ask(lambda firer: bool(firer.weapon and reaches(firer.weapon, situation.inches)), 1)):
        return Calculation(notes=(f"Nobody in {unit.name} is shooting.",), firers=plan.rows())
    line = attacks.ask_victims(theirs, [attacks.Group(each.firer, each.weapon, each.shots) for each in salvos], form)
    victims, room = theirs.each(lambda each: each.at(situation)), attacks.room(theirs, line)
    made = {salvo.place: fire(salvo) for salvo in salvos}
    scores = {place: (each.blows[0].hit, *attacks.shown(each.blows[0])) for place, each in made.items()}
    spans = spans_of((each.weapon for each in plan.at_any_range), everyone, situation.inches)
    lead = plan.fired[0]
    grid = grid_of(spans, rules.manifest.covers, situation, made[lead.place].blows[0].hit, cell)
    in_turn = list(dict.fromkeys(first_to_reach(each.inches).weapon.name for each in spans))
    # Whoever is out of range has no other target to save a shot for.
    acted = plan.acted(arm.gun for salvo in salvos for arm in salvo.arms)
    is_divided = bool(acted.waiting) or plan.has_begun
    return replace(
        attacks.casualties(theirs, room, Volley(room, tuple(made.values()))),
        grid=replace(grid, weapon=", then ".join(in_turn) if len(in_turn) > 1 or salvos[1:] else ""),
        strips=tuple(Strip(f"{each.shots} × {each.name}" if salvos[1:] else "", scores[each.place]) for each in salvos),
        notes=(
            *plan.notes(),
            *(["A unit makes all its attacks together, at one target."] if is_divided else []),
            *ours.objections(terms.ATTACKING),
            *_notes(scene, situation),
        ),
        events=(acted,),
        firers=plan.rows(scores),
    )


def _likeness(firer: Combatant) -> tuple[object, ...]:
    """Other weapons that it carries make no difference."""
    assert firer.weapon
    gear = (str(item) for item in firer.model.gear if item.entry.kind != "weapon")
    return firer.weapon.name, firer.model.profile.name, str(firer.model.edits), *gear


def _notes(scene: Scene, situation: Situation) -> Iterator[str]:
    if scene.state and any(scene.state.linked(each, IN_MELEE) for each in (scene.attacker, scene.target)):
        yield "Nobody may fire into or out of a close combat."
    if not situation.in_sight:
        yield "It cannot be shot at while it is out of sight."
    if situation.cover:
        yield "It may be chosen only if no enemy in the open is nearer."
