"""One unit's ranged attacks on another."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import inf

from gm_assistant.battle.events import Acted
from gm_assistant.combat.attack import Attack
from gm_assistant.combat.form import Form
from gm_assistant.combat.harm import Volley
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.games.star_wars import commands, kinds, profile
from gm_assistant.games.star_wars.procedures import attacks
from gm_assistant.games.star_wars.procedures.attacks import Group
from gm_assistant.games.star_wars.procedures.blows import roll_of, shown
from gm_assistant.games.star_wars.statuses import FIRED, IN_COVER
from gm_assistant.plugin.calculation import Calculation, Grid, Scene, Span, Strip
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.reasons import Reason
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.situation import Cover
from gm_assistant.rules.status import IN_MELEE
from gm_assistant.wording import number


def shooting(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit, target, rule = scene.attacker, scene.target, rules["rule:Shooting"]
    if not (firers := attacks.firers(unit)):
        return Calculation(notes=(f"{unit.name} has no ranged weapon that it can fire.",))
    ours = commands.ask(unit, scene.state, form, kinds.BS, kinds.ATTACKS)
    theirs = commands.ask(target, scene.state, form, kinds.SAVE)
    gm = Reason("GM", form.count("other", "Hit ±", 0, -9, 9))
    situation = scene.situation.assuming(cover=Cover.SOFT if IN_COVER in target.statuses else Cover.NONE)
    sums_dice, cover = rule.number("sums_dice"), Cover.SOFT if situation.cover else Cover.NONE
    form.offer_range(situation)

    def to_hit(group: Group, inches: Fraction | None, in_cover: Cover) -> TargetNumber:
        if not _reaches(group.weapon, inches):
            return TargetNumber.impossible("To hit", "out of range")
        modifiers = [*ours.score(group.model, kinds.BS), *[profile.bonus(rule, "cover", "cover")] * in_cover, gm]
        return roll_of("To hit", rules, modifiers, group.model.figure("dice") if sums_dice else 1)

    def shots(model: Model) -> int:
        return profile.total(ours.score(model, kinds.ATTACKS)) * (1 if sums_dice else model.figure("dice"))

    groups = list(attacks.ask_groups(firers, profile.ranged_weapons, shots, "Shots", form))
    line = attacks.ask_victims(target, groups, form)

    def fire(group: Group) -> Attack:
        test = form.ruled(group.model.profile.name, to_hit(group, situation.inches, cover))
        return group.attack(lambda _victim: test, line, theirs, rules, form)

    volley = Volley(attacks.room(target, line), tuple(map(fire, groups)))
    spans = _spans([group.weapon for group in groups], situation.inches)
    span = sum((situation.inches or 0) > (each.inches or 0) for each in spans[:-1])
    # The grid is of the weapon that reaches furthest, so that it shows a score wherever anyone has one.
    shown_group, attack = max(
        zip(groups, volley.attacks, strict=True), key=lambda pair: pair[0].weapon.number("range") or inf
    )
    cells = tuple(
        tuple(
            attack.blows[0].hit if (row, column) == (span, cover) else to_hit(shown_group, each.inches, column)
            for column in (Cover.NONE, Cover.SOFT)
        )
        for row, each in enumerate(spans)
    )
    strips = (
        Strip(group.heading * (len(groups) > 1), (attack.blows[0].hit, *shown(attack.blows[0])))
        for group, attack in zip(groups, volley.attacks, strict=True)
        if group.attacks
    )
    resolver = attacks.casualties(target, line, volley)
    return Calculation(
        grid=Grid(spans, rules.manifest.covers, cells, span, cover, is_compact=True),
        strips=tuple(strips),
        notes=tuple(_notes(scene, groups, bool(cover))),
        resolver=resolver,
        tallies=resolver.tallies,
        events=(Acted(unit.id, FIRED),),
    )


def _reaches(weapon: Entry, inches: Fraction | None) -> bool:
    return not (inches and weapon.number("range")) or inches <= weapon.number("range")


def _spans(weapons: list[Entry], inches: Fraction | None) -> tuple[Span, ...]:
    limits = {each.number("range"): kinds.RANGE.of(each) for each in weapons}
    spans = [Span(limit, f"to {limits[limit]}") for limit in sorted(limits) if limit]
    if 0 in limits:
        spans.append(Span(max(limits) + 1 if spans else None, "in sight"))
    return tuple(spans)


def _notes(scene: Scene, groups: Sequence[Group], in_cover: bool) -> Iterator[str]:
    yield from attacks.objections(scene)
    if scene.state and any(scene.state.linked(each, IN_MELEE) for each in (scene.attacker, scene.target)):
        yield "Nobody may fire into or out of a close combat."
    if not scene.situation.in_sight:
        yield "It cannot be shot at while it is out of sight."
    if in_cover:
        yield "It may be chosen only if no enemy in the open is nearer."
    ranges = {group.weapon.name: group.weapon for group in groups if group.weapon.number("range")}
    for name, weapon in ranges.items():
        yield f"{name} reaches {number(weapon.number('range'))}″{weapon.origin_of('range').mark}."
