"""Opposed attacks: one side's in a close combat, and the free ones on a unit that is caught as it breaks away."""

from functools import partial

from msgspec.structs import replace

from gm_assistant.battle.events import Acted, Linked
from gm_assistant.combat.attack import Attack
from gm_assistant.combat.form import Form
from gm_assistant.combat.harm import Together, Volley
from gm_assistant.combat.target_number import Check, TargetNumber
from gm_assistant.dice.cup import Cup
from gm_assistant.dice.notation import parse
from gm_assistant.games.star_wars import profile
from gm_assistant.games.star_wars import vocabulary as terms
from gm_assistant.games.star_wars.procedures import attacks
from gm_assistant.games.star_wars.procedures.attacks import Group
from gm_assistant.games.star_wars.procedures.blows import readout, shown
from gm_assistant.games.star_wars.squad import Squad
from gm_assistant.games.star_wars.stats import Fighter
from gm_assistant.games.star_wars.statuses import CAUGHT_BY, FOUGHT
from gm_assistant.games.star_wars.weapons import close_weapons
from gm_assistant.plugin.calculation import Calculation, Scene, Strip
from gm_assistant.rules.reasons import Reason
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.status import IN_MELEE

CLOSE = {terms.IN_CLOSE_COMBAT: True}


class Opposed(TargetNumber, frozen=True):
    """A roll against the defender's. Its check is on the difference, and each player's dice are asked for apart."""

    @classmethod
    def between(cls, attacker: Fighter, defender: Fighter, bonus: int = 0) -> "Opposed":
        needed = defender.value(terms.CS) - attacker.value(terms.CS) - bonus + 1
        return cls("To hit", Reason("", 0), (), (Check(needed, f"{_dice(attacker)}D6-{_dice(defender)}D6"),))

    def attempt(self, cup: Cup) -> bool:
        handfuls = zip(("attacker", "defender"), self.last_check.dice.split("-"), strict=True)
        ours, theirs = (parse(dice).roll(cup.about(who)).total for who, dice in handfuls)
        return self.last_check.accepts(ours - theirs)


def _dice(fighter: Fighter) -> int:
    fewest, most = profile.WORKABLE["dice"]
    return min(max(fighter.value(terms.DICE), fewest), most)


def _strip(heading: str, group: Group, victim: Fighter, attack: Attack, *extra: Reason) -> Strip:
    ours, theirs = group.meeting(victim)
    rolls = (
        readout("Attacker", _dice(ours), ours.score(terms.CS) + extra),
        readout("Must beat", _dice(theirs), theirs.score(terms.CS)),
    )
    return Strip(heading, (*rolls, *shown(attack.blows[0])))


def close_combat(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit, target = scene.attacker, scene.target
    events = Acted(unit.id, FOUGHT), Linked(unit.id, IN_MELEE, target.id)
    ours = Squad(unit, rules, scene.state).commanded(form, terms.CS, terms.ATTACKS)
    theirs = Squad(target, rules, scene.state).commanded(form, terms.CS, terms.SAVE)
    bonus = form.count("other", "Attacker ±", 0, -9, 9)
    fighters, victims = (squad.each(lambda each: each.given(CLOSE)) for squad in (ours, theirs))
    asked = attacks.ask_groups(fighters.values(), close_weapons, lambda one: one.value(terms.ATTACKS), "Attacks", form)
    if not (groups := list(asked)):
        return Calculation(notes=(f"{unit.name} has no weapon for close combat.",), events=events)
    line = attacks.ask_victims(theirs, groups, form)
    made = tuple(group.attack(partial(Opposed.between, bonus=bonus), line, victims, form) for group in groups)
    resolver = attacks.casualties(theirs, room := attacks.room(theirs, line), Volley(room, made))
    return Calculation(
        strips=tuple(
            _strip(group.heading(groups), group, victims[line[0].id], attack, Reason("GM", bonus))
            for group, attack in zip(groups, made, strict=True)
            if group.attacks
        ),
        notes=(*attacks.objections(ours), "Count only the models within 1″. Swap the units for the reply."),
        resolver=resolver,
        tallies=resolver.tallies,
        events=events,
    )


def free_attacks(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    """One on each model that leaves. No ability helps the attacker, but for linked weapons."""
    unit, target = scene.attacker, scene.target
    events = (Linked(target.id, CAUGHT_BY, unit.id, on=False),)
    arms = {f"{one.title}: {weapon.name}": (one, weapon) for one in unit.falling_order for weapon in close_weapons(one)}
    if not arms:
        return Calculation(notes=(f"{unit.name} has no weapon for close combat.",), events=events)
    model, weapon = list(arms.values())[form.choice("weapon", "Weapon", list(arms))]
    bare = Fighter(model=model, rules=rules).given(CLOSE).using(replace(weapon, effects=()))
    group = Group(bare, weapon, Fighter.of(model, rules).given(CLOSE).using(weapon).strikes())
    theirs, size = Squad(target, rules, scene.state), len(target.standing)
    count = form.count("leaving", "Models leaving", size, 1, size)
    leaving, victims = attacks.ask_victims(theirs, [group], form)[:count], theirs.each(lambda each: each.given(CLOSE))
    made = [group.attack(Opposed.between, [each], victims, form) for each in leaving]
    volleys = (Volley(attacks.room(theirs, [each]), (attack,)) for each, attack in zip(leaving, made, strict=True))
    resolver = attacks.casualties(theirs, attacks.room(theirs, leaving), Together(tuple(volleys)))
    return Calculation(
        strips=(_strip("", group, victims[leaving[0].id], made[0]),),
        notes=("The survivors then move as usual.",),
        resolver=resolver,
        tallies=resolver.tallies,
        events=events,
    )
