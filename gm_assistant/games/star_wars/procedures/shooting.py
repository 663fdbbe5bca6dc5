"""One unit's ranged attacks on another."""

from collections.abc import Iterator, Sequence

from gm_assistant.battle.events import Acted
from gm_assistant.battle.units import IN_MELEE
from gm_assistant.combat.attack import Attack
from gm_assistant.combat.form import Form
from gm_assistant.combat.harm import Volley
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.games.star_wars import commands, kinds, profile, turn
from gm_assistant.games.star_wars.procedures import attacks
from gm_assistant.games.star_wars.procedures.attacks import Group
from gm_assistant.games.star_wars.procedures.blows import roll_of, shown
from gm_assistant.plugin.calculation import Calculation, Grid, Scene, Strip
from gm_assistant.rules.reasons import Reason
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import number


def shooting(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit, target, rule = scene.attacker, scene.target, rules["rule:Shooting"]
    if not (firers := attacks.firers(unit)):
        return Calculation(notes=(f"{unit.name} has no ranged weapon that it can fire.",))
    ours = commands.ask(unit, scene.state, form, kinds.BS, kinds.ATTACKS)
    theirs = commands.ask(target, scene.state, form, kinds.SAVE)
    gm = Reason("GM", form.count("other", "Hit ±", 0, -9, 9))
    sums_dice, cover = rule.number("sums_dice"), form.setting("situation", turn.IN_COVER in target.statuses, 0, 1)

    def to_hit(model: Model, in_cover: int) -> TargetNumber:
        modifiers = [*ours.score(model, kinds.BS), *[profile.bonus(rule, "cover", "cover")] * in_cover, gm]
        return roll_of("To hit", rules, modifiers, model.figure("dice") if sums_dice else 1)

    def shots(model: Model) -> int:
        return profile.total(ours.score(model, kinds.ATTACKS)) * (1 if sums_dice else model.figure("dice"))

    groups = list(attacks.ask_groups(firers, profile.ranged_weapons, shots, "Shots", form))
    line = attacks.ask_victims(target, groups, form)

    def fire(group: Group) -> Attack:
        test = form.ruled(group.model.profile.name, to_hit(group.model, cover))
        return group.attack(lambda _victim: test, line, theirs, rules, form)

    volley = Volley(attacks.room(target, line), tuple(map(fire, groups)))
    cells = tuple(volley.attacks[0].blows[0].hit if each == cover else to_hit(groups[0].model, each) for each in (0, 1))
    strips = (
        Strip(group.heading * (len(groups) > 1), (attack.blows[0].hit, *shown(attack.blows[0])))
        for group, attack in zip(groups, volley.attacks, strict=True)
        if group.attacks
    )
    resolver = attacks.casualties(target, line, volley)
    return Calculation(
        grid=Grid("situation", ("Target",), ("in the open", "in cover"), cells, cover, is_compact=True),
        strips=tuple(strips),
        notes=tuple(_notes(scene, groups, bool(cover))),
        resolver=resolver,
        tallies=resolver.tallies,
        events=(Acted(unit.id, turn.FIRED),),
    )


def _notes(scene: Scene, groups: Sequence[Group], in_cover: bool) -> Iterator[str]:
    yield from attacks.objections(scene)
    if scene.state and any(scene.state.linked(each, IN_MELEE) for each in (scene.attacker, scene.target)):
        yield "Nobody may fire into or out of a close combat."
    if in_cover:
        yield "It may be chosen only if no enemy in the open is nearer."
    ranges = {group.weapon.name: group.weapon for group in groups if group.weapon.number("range")}
    for name, weapon in ranges.items():
        yield f"{name} reaches {number(weapon.number('range'))}″{weapon.origin_of('range').mark}."
