"""One unit's ranged attacks on another."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec.structs import replace

from gm_assistant.battle.events import Acted
from gm_assistant.combat.attack import Attack
from gm_assistant.combat.form import Form
from gm_assistant.combat.harm import Volley
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.games.star_wars import vocabulary as terms
from gm_assistant.games.star_wars.formation import Formation
from gm_assistant.games.star_wars.procedures import attacks
from gm_assistant.games.star_wars.stats import Combatant, roll_of
from gm_assistant.games.star_wars.statuses import FIRED, IN_COVER
from gm_assistant.games.star_wars.weapons import firers, ranged_weapons
from gm_assistant.plugin.calculation import Calculation, Scene, Strip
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
        firer = firer.at(situation)
        return firer.value(terms.ATTACKS) * (1 if sums_dice else firer.value(terms.DICE))

    def to_hit(firer: Combatant) -> TargetNumber:
        if firer.weapon and not reaches(firer.weapon, firer.inches):
            return TargetNumber.impossible("To hit", "out of range")
        return roll_of("To hit", rules, [*firer.score(terms.BS), gm], firer.value(terms.DICE) if sums_dice else 1)

    def fire(group: attacks.Group) -> Attack:
        aimed = group._replace(fighter=group.fighter.at(situation))
        return aimed.attack(lambda firer, _: form.ruled(firer.model.profile.name, to_hit(firer)), line, victims, form)

    def first_in_range(at: Situation) -> int:
        return next((place for place, group in enumerate(groups) if reaches(group.weapon, at.inches)), 0)

    def cell(at: Situation) -> TargetNumber:
        return to_hit(groups[first_in_range(at)].fighter.facing(victims[line[0].id]).at(at))

    able = ours.each(lambda each: each)
    groups = list(attacks.ask_groups((able[each.id] for each in firers(unit)), ranged_weapons, shots, "Shots", form))
    if not groups:
        return Calculation(notes=(f"{unit.name} has no ranged weapon that it can fire.",))
    line, victims = attacks.ask_victims(theirs, groups, form), theirs.each(lambda each: each.at(situation))
    made, room = tuple(map(fire, groups)), attacks.room(theirs, line)
    spans = spans_of((each.weapon for each in groups), everyone, situation.inches)
    return replace(
        attacks.casualties(theirs, room, Volley(room, made)),
        grid=grid_of(spans, rules.manifest.covers, situation, made[first_in_range(situation)].blows[0].hit, cell),
        strips=tuple(
            Strip(group.heading(groups), (attack.blows[0].hit, *attacks.shown(attack.blows[0])))
            for group, attack in zip(groups, made, strict=True)
            if group.attacks
        ),
        notes=(*ours.objections(terms.ATTACKING), *_notes(scene, situation)),
        events=(Acted(unit.id, FIRED),),
    )


def _notes(scene: Scene, situation: Situation) -> Iterator[str]:
    if scene.state and any(scene.state.linked(each, IN_MELEE) for each in (scene.attacker, scene.target)):
        yield "Nobody may fire into or out of a close combat."
    if not situation.in_sight:
        yield "It cannot be shot at while it is out of sight."
    if situation.cover:
        yield "It may be chosen only if no enemy in the open is nearer."
