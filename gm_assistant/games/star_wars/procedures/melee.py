"""Opposed attacks: one side's in a close combat, and the free ones on a unit that is caught as it breaks away."""

from functools import partial
from typing import NamedTuple

from gm_assistant.battle.events import Acted, Linked
from gm_assistant.battle.units import IN_MELEE
from gm_assistant.combat.attack import Attack
from gm_assistant.combat.blow import Blow
from gm_assistant.combat.form import Form
from gm_assistant.combat.harm import Together, Volley
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.games.star_wars import commands, kinds, profile, turn
from gm_assistant.games.star_wars.commands import Commanded
from gm_assistant.games.star_wars.procedures import attacks
from gm_assistant.games.star_wars.procedures.attacks import Group
from gm_assistant.games.star_wars.procedures.blows import Opposed, Striking, readout, shown
from gm_assistant.plugin.calculation import Calculation, Scene, Strip
from gm_assistant.rules.reasons import Reason
from gm_assistant.rules.rulebook import Rulebook


class _Hand(NamedTuple):
    """What one model rolls in close combat."""

    dice: int
    skill: list[Reason]

    @classmethod
    def of(cls, model: Model, skill: list[Reason]) -> "_Hand":
        return cls(model.figure(profile.close_key(model, "dice")), skill)

    def against(self, defenders: Commanded, victim: Model) -> TargetNumber:
        guard = _Hand.of(victim, defenders.score(victim, kinds.CS))
        return Opposed.of(self.dice, profile.total(self.skill), guard.dice, profile.total(guard.skill))

    def strip(self, heading: str, defenders: Commanded, victim: Model, blow: Blow) -> Strip:
        guard = _Hand.of(victim, defenders.score(victim, kinds.CS))
        return Strip(heading, (readout("Attacker", *self), readout("Must beat", *guard), *shown(blow)))


def close_combat(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit, target = scene.attacker, scene.target
    events = Acted(unit.id, turn.FOUGHT), Linked(unit.id, IN_MELEE, target.id)
    if not (fighters := attacks.fighters(unit)):
        return Calculation(notes=(f"{unit.name} has no weapon for close combat.",), events=events)
    ours = commands.ask(unit, scene.state, form, kinds.CS, kinds.ATTACKS)
    theirs = commands.ask(target, scene.state, form, kinds.CS, kinds.SAVE)
    gm = Reason("GM", form.count("other", "Attacker ±", 0, -9, 9))

    def blows(model: Model) -> int:
        return profile.total(ours.score(model, kinds.ATTACKS, profile.close_key(model, "attacks")))

    groups = list(attacks.ask_groups(fighters, profile.close_weapons, blows, "Attacks", form))
    line = attacks.ask_victims(target, groups, form)
    made, strips = [], []
    for group in groups:
        hand = _Hand.of(group.model, [*ours.score(group.model, kinds.CS), gm])
        made.append(group.attack(partial(hand.against, theirs), line, theirs, rules, form))
        if group.attacks:
            strips.append(hand.strip(group.heading * (len(groups) > 1), theirs, line[0], made[-1].blows[0]))
    resolver = attacks.casualties(target, line, Volley(attacks.room(target, line), tuple(made)))
    return Calculation(
        strips=tuple(strips),
        notes=(*attacks.objections(scene), "Count only the models within 1″. Swap the units for the reply."),
        resolver=resolver,
        tallies=resolver.tallies,
        events=events,
    )


def free_attacks(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    """One on each model that leaves. No ability helps the attacker, but for linked weapons."""
    unit, target = scene.attacker, scene.target
    events = (Linked(target.id, turn.CAUGHT_BY, unit.id, on=False),)
    arms = {
        f"{model.title}: {weapon.name}": Group(model, weapon, 1 + profile.has(model, "linked", weapon))
        for model in attacks.fighters(unit)
        for weapon in profile.close_weapons(model)
    }
    if not arms:
        return Calculation(notes=(f"{unit.name} has no weapon for close combat.",), events=events)
    group, size = list(arms.values())[form.choice("weapon", "Weapon", list(arms))], len(target.standing)
    count = form.count("leaving", "Models leaving", size, 1, size)
    leaving = attacks.ask_victims(target, [group], form)[:count]
    hand, theirs = _Hand.of(group.model, profile.own(group.model, kinds.CS)[:1]), Commanded(target, [])
    striking = Striking(group.weapon, False, theirs, rules, form)
    blows = target.for_each(leaving, lambda victim: striking.blow(hand.against(theirs, victim), victim))
    each = (
        Volley(attacks.room(target, [victim]), (Attack(group.weapon.name, group.attacks, (blow,)),))
        for victim, blow in zip(leaving, blows, strict=True)
    )
    resolver = attacks.casualties(target, leaving, Together(tuple(each)))
    return Calculation(
        strips=(hand.strip("", theirs, leaving[0], blows[0]),),
        notes=("The survivors then move as usual.",),
        resolver=resolver,
        tallies=resolver.tallies,
        events=events,
    )
