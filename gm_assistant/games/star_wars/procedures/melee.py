"""Close combat: one side's attacks, who strikes first, breaking away and free attacks."""

from functools import partial

from msgspec.structs import replace

from gm_assistant.battle.events import Acted, Linked
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.attack import Attack
from gm_assistant.combat.form import Form
from gm_assistant.combat.harm import Together, Volley
from gm_assistant.combat.target_number import Check, Opposed
from gm_assistant.games.star_wars import profile
from gm_assistant.games.star_wars import vocabulary as terms
from gm_assistant.games.star_wars.formation import Formation, locked_together
from gm_assistant.games.star_wars.procedures import attacks
from gm_assistant.games.star_wars.procedures.attacks import Group
from gm_assistant.games.star_wars.stats import Combatant, total
from gm_assistant.games.star_wars.statuses import CAUGHT_BY, FOUGHT, STRIKES_FIRST, TRIED_TO_LEAVE
from gm_assistant.games.star_wars.weapons import close_weapons
from gm_assistant.plugin.calculation import Calculation, Readout, Result, Scene, Strip
from gm_assistant.plugin.resolvers import RollOff
from gm_assistant.rules.reasons import Reason
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.status import IN_MELEE
from gm_assistant.wording import signed

CLOSE = {terms.IN_CLOSE_COMBAT: True}


def _to_hit(attacker: Combatant, defender: Combatant, bonus: int = 0) -> Opposed:
    needed = defender.value(terms.CS) - attacker.value(terms.CS) - bonus + 1
    return Opposed("To hit", Reason("", 0), (), (Check(needed, f"{_dice(attacker)}D6-{_dice(defender)}D6"),))


def _dice(fighter: Combatant) -> int:
    fewest, most = profile.WORKABLE["dice"]
    return min(max(fighter.value(terms.DICE), fewest), most)


def _readout(name: str, dice: int, score: tuple[Reason, ...]) -> Readout:
    """What one party to an opposed roll throws, such as 2D6+1."""
    added = total(score)
    reasons = tuple(f"{each.why} {signed(each.value)}{each.origin.mark}" for each in score if each.value)
    return Readout(name, f"{dice if dice > 1 else ''}D6{signed(added) if added else ''}", reasons)


def _strip(heading: str, group: Group, victim: Combatant, attack: Attack, *extra: Reason) -> Strip:
    ours, theirs = group.meeting(victim)
    attacker = _readout("Attacker", _dice(ours), ours.score(terms.CS) + extra)
    defender = _readout("Must beat", _dice(theirs), theirs.score(terms.CS))
    return Strip(heading, (attacker, defender, *attacks.shown(attack.blows[0])))


def close_combat(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit, target = scene.attacker, scene.target
    events = Acted(unit.id, FOUGHT), Linked(unit.id, IN_MELEE, target.id)
    ours = Formation(unit, rules, scene.state).commanded(form, terms.CS, terms.ATTACKS)
    theirs = Formation(target, rules, scene.state).commanded(form, terms.CS, terms.SAVE)
    bonus = form.count("other", "Attacker ±", 0, -9, 9)
    fighters, victims = (squad.each(lambda each: each.given(CLOSE)) for squad in (ours, theirs))
    asked = attacks.ask_groups(
        unit.unit, fighters.values(), close_weapons, lambda one: one.value(terms.ATTACKS), "Attacks", form
    )
    if not (groups := list(asked)):
        return Calculation(notes=(f"{unit.name} has no weapon for close combat.",), events=events)
    line = attacks.ask_victims(theirs, groups, form)
    made = tuple(group.attack(partial(_to_hit, bonus=bonus), line, victims, form) for group in groups)
    return replace(
        attacks.casualties(theirs, room := attacks.room(theirs, line), Volley(room, made)),
        strips=tuple(
            _strip(group.heading(groups), group, victims[line[0].id], attack, Reason("GM", bonus))
            for group, attack in zip(groups, made, strict=True)
            if group.attacks
        ),
        notes=(*ours.objections(terms.ATTACKING), "Count only the models within 1″."),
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
    bare = Combatant(model=model, rules=rules).given(CLOSE).using(replace(weapon, effects=()))
    group = Group(bare, weapon, Combatant.of(model, rules).given(CLOSE).using(weapon).strikes())
    theirs, size = Formation(target, rules, scene.state), len(target.standing)
    count = form.count("leaving", "Models leaving", size, 1, size)
    leaving, victims = attacks.ask_victims(theirs, [group], form)[:count], theirs.each(lambda each: each.given(CLOSE))
    made = [group.attack(_to_hit, [each], victims, form) for each in leaving]
    volleys = (Volley(attacks.room(theirs, [each]), (attack,)) for each, attack in zip(leaving, made, strict=True))
    losses = attacks.casualties(theirs, attacks.room(theirs, leaving), Together(tuple(volleys)))
    strips = (_strip("", group, victims[leaving[0].id], made[0]),)
    return replace(losses, strips=strips, notes=("The survivors then move as usual.",), events=events)


def _roll_off(rules: Rulebook, scene: Scene, form: Form, *results: Result) -> Calculation:
    units = scene.attacker, scene.target
    squads = (Formation(unit, rules, scene.state).commanded(form, terms.INITIATIVE) for unit in units)
    scores = [squad.best(terms.INITIATIVE) for squad in squads]
    scores[0] += (Reason("GM", form.count("other", "First unit ±", 0, -9, 9)),)
    numbers = tuple(_readout(unit.name, 1, score) for unit, score in zip(units, scores, strict=True))
    resolver = RollOff((units[0].name, units[1].name), (total(scores[0]), total(scores[1])), results)
    return Calculation(strips=(Strip("", numbers),), resolver=resolver, results=results)


def locked_combat(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    def winning(unit: UnitState) -> tuple[Acted, ...]:
        combatants = locked_together(unit, scene.state) if scene.state else []
        friends = (each for each in combatants if each.side == unit.side and each.id != unit.id)
        return Acted(unit.id, STRIKES_FIRST), *(Acted(each.id, STRIKES_FIRST, is_told=False) for each in friends)

    sequel = "It may close up by a standard move."
    results = (
        Result(f"{unit.name} ({role}) strikes first", sequel, winning(unit))
        for unit, role in ((scene.attacker, "first"), (scene.target, "second"))
    )
    return _roll_off(rules, scene, form, *results)


def breaking_away(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    """One roll takes it out of the whole melee, since a model that leaves takes only one free attack."""
    unit, enemy = scene.attacker.id, scene.target.id
    others = [each.id for each in scene.state.linked(scene.attacker, IN_MELEE)] if scene.state else []
    tried = Acted(unit, TRIED_TO_LEAVE, is_told=False)
    freed = [Linked(unit, IN_MELEE, each, on=False) for each in dict.fromkeys([enemy, *others])]
    results = (
        Result("Breaks away", "It moves as usual.", (tried, *freed)),
        Result(
            "Caught", "Each model that leaves takes a free attack.", (tried, *freed, Linked(unit, CAUGHT_BY, enemy))
        ),
        Result("Stays locked", "Nobody attacks until close combat.", (tried,)),
    )
    return _roll_off(rules, scene, form, *results)
