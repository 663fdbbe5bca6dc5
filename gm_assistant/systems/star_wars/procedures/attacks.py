"""Shooting, close combat, and the free attacks on a unit that is caught as it breaks away."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from gm_assistant.combat.attack import Attack
from gm_assistant.combat.form import Form
from gm_assistant.combat.harm import Harm, Together, Volley
from gm_assistant.combat.line import Line
from gm_assistant.combat.target import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.game.calculation import Calculation, Grid, Readout, Scene, Strip, Tally
from gm_assistant.game.resolvers import Casualties, Toll
from gm_assistant.play.events import Acted, Event, Linked
from gm_assistant.play.units import IN_MELEE, RETREATING, UnitState
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.reasons import Reason
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.systems.star_wars import commands, kinds, morale, profile, turn
from gm_assistant.systems.star_wars.commands import Commanded
from gm_assistant.systems.star_wars.procedures.blows import Opposed, Striking, roll_of, shown
from gm_assistant.wording import number, signed

MOST_ATTACKS = 300


class Group(NamedTuple):
    """Like models with one weapon."""

    model: Model
    weapon: Entry
    attacks: int

    @property
    def heading(self) -> str:
        return f"{self.attacks} × {self.weapon.name}"


def firers(unit: UnitState) -> list[Model]:
    """A crewed gun fires in place of its operators, while it has one."""
    body = [model for model in profile.body(unit.unit) if model in unit.standing]
    crew = [model for model in body if "crewed-gun" not in model.profile.tags]
    idle = (crew or body) if len(crew) < len(body) else []
    return [model for model in unit.falling_order if model not in idle and profile.ranged_weapons(model)]


def shooting(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit, target, rule = scene.attacker, scene.target, rules["rule:Shooting"]
    if not firers(unit):
        return Calculation(notes=(f"{unit.name} has no ranged weapon that it can fire.",))
    ours = commands.ask(unit, scene.state, form, kinds.BS, kinds.ATTACKS)
    theirs = commands.ask(target, scene.state, form, kinds.SAVE)
    gm = Reason("GM", form.count("other", "Hit ±", 0, -9, 9))

    def dice(model: Model) -> tuple[int, int]:
        """How many shots each attack gives, and the dice of each."""
        count = profile.figure(model, "dice")
        return (1, count) if rule.number("sums_dice") else (count, 1)

    def to_hit(model: Model, cover: int) -> TargetNumber:
        modifiers = [*ours.score(model, kinds.BS), *[profile.bonus(rule, "cover", "cover")] * cover, gm]
        return roll_of("To hit", rules, modifiers, dice(model)[1])

    def shots(model: Model) -> int:
        return profile.total(ours.score(model, kinds.ATTACKS)) * dice(model)[0]

    groups = list(_ask_groups(firers(unit), profile.ranged_weapons, shots, "Shots", form))
    cover, line = form.setting("situation", turn.IN_COVER in target.statuses, 0, 1), _line(target)
    tests = [form.ruled(each.model.profile.name, to_hit(each.model, cover)) for each in groups]
    cells = tuple(tests[0] if each == cover else to_hit(groups[0].model, each) for each in (0, 1))
    attacks = [
        _attack(group, lambda _, test=test: test, line, theirs, rules, form)  # type: ignore[misc]
        for group, test in zip(groups, tests, strict=True)
    ]
    strips = (
        Strip(group.heading * (len(groups) > 1), (test, *shown(attack.blows[0])))
        for group, test, attack in zip(groups, tests, attacks, strict=True)
        if group.attacks
    )
    resolver = _casualties(target, line, Volley(_room(target, line), tuple(attacks)))
    ranges = {each.weapon.name: each.weapon.number("range") for each in groups if each.weapon.number("range")}
    return Calculation(
        grid=Grid("situation", ("Target",), ("in the open", "in cover"), cells, cover, is_compact=True),
        strips=tuple(strips),
        notes=(
            *_warnings(scene, is_close=False),
            *["It may be chosen only if no enemy in the open is nearer."] * cover,
            *(f"{name} reaches {number(inches)}″." for name, inches in ranges.items()),
        ),
        resolver=resolver,
        tallies=resolver.tallies,
        events=(Acted(unit.id, turn.FIRED),),
    )


def close_combat(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit, target = scene.attacker, scene.target
    able = [
        each for each in unit.falling_order if profile.close_weapons(each) and "crewed-gun" not in each.profile.tags
    ]
    events = Acted(unit.id, turn.FOUGHT), Linked(unit.id, IN_MELEE, target.id)
    if not able:
        return Calculation(notes=(f"{unit.name} has no weapon for close combat.",), events=events)
    ours = commands.ask(unit, scene.state, form, kinds.CS, kinds.ATTACKS)
    theirs = commands.ask(target, scene.state, form, kinds.CS, kinds.SAVE)
    gm = Reason("GM", form.count("other", "Attacker ±", 0, -9, 9))

    def blows(model: Model) -> int:
        return profile.total(ours.score(model, kinds.ATTACKS, profile.close_key(model, "attacks")))

    groups = list(_ask_groups(able, profile.close_weapons, blows, "Attacks", form))
    line = _ask_victims(target, form)
    attacks, strips = [], []
    for group in groups:
        hand = _Hand.of(group.model, [*ours.score(group.model, kinds.CS), gm])
        attacks.append(_attack(group, partial(hand.against, theirs), line, theirs, rules, form))
        guard = _Hand.of(line[0], theirs.score(line[0], kinds.CS))
        numbers = hand.readout("Attacker"), guard.readout("Must beat"), *shown(attacks[-1].blows[0])
        strips += [Strip(group.heading * (len(groups) > 1), numbers)] * bool(group.attacks)
    resolver = _casualties(target, line, Volley(_room(target, line), tuple(attacks)))
    return Calculation(
        strips=tuple(strips),
        notes=(*_warnings(scene, is_close=True), "Count only the models within 1″. Swap the units for the reply."),
        resolver=resolver,
        tallies=resolver.tallies,
        events=events,
    )


def free_attacks(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    """One on each model that leaves. No ability helps, but for linked weapons."""
    unit, target = scene.attacker, scene.target
    events: tuple[Event, ...] = (Linked(target.id, turn.CAUGHT_BY, unit.id, on=False),)
    arms = {
        f"{model.title}: {weapon.name}": (model, weapon)
        for model in unit.falling_order
        for weapon in profile.close_weapons(model)
    }
    if not arms:
        return Calculation(notes=(f"{unit.name} has no weapon for close combat.",), events=events)
    model, weapon = list(arms.values())[form.choice("weapon", "Weapon", list(arms))]
    leaving = _line(target)[: form.count("leaving", "Models leaving", len(target.standing), 1, len(target.standing))]
    hand, theirs = _Hand.of(model, profile.own(model, kinds.CS)[:1]), Commanded(target, [])
    striking = Striking(weapon, False, theirs, rules, form)
    blows = target.for_each(leaving, lambda victim: striking.blow(hand.against(theirs, victim), victim))
    count = 1 + profile.has(model, "linked", weapon)
    each = (
        Volley(_room(target, [victim]), (Attack(weapon.name, count, (blow,)),))
        for victim, blow in zip(leaving, blows, strict=True)
    )
    resolver = _casualties(target, leaving, Together(tuple(each)))
    guard = _Hand.of(leaving[0], theirs.score(leaving[0], kinds.CS))
    return Calculation(
        strips=(Strip("", (hand.readout("Attacker"), guard.readout("Must beat"), *shown(blows[0]))),),
        notes=("The survivors then move as usual.",),
        resolver=resolver,
        tallies=resolver.tallies,
        events=events,
    )


class _Hand(NamedTuple):
    """What one model rolls in close combat."""

    dice: int
    skill: list[Reason]

    @classmethod
    def of(cls, model: Model, skill: list[Reason]) -> "_Hand":
        return cls(profile.figure(model, profile.close_key(model, "dice")), skill)

    def against(self, defenders: Commanded, victim: Model) -> TargetNumber:
        guard = _Hand.of(victim, defenders.score(victim, kinds.CS))
        return Opposed.of(self.dice, profile.total(self.skill), guard.dice, profile.total(guard.skill))

    def readout(self, name: str) -> Readout:
        added = profile.total(self.skill)
        reasons = tuple(f"{each.why} {signed(each.value)}{each.origin.mark}" for each in self.skill if each.value)
        return Readout(name, f"{self.dice if self.dice > 1 else ''}D6{signed(added) if added else ''}", reasons)


def _ask_groups(
    models: list[Model], arms: Callable[[Model], list[Entry]], each: Callable[[Model], int], noun: str, form: Form
) -> Iterator[Group]:
    alike: dict[str, list[Model]] = {}
    for model in models:
        alike.setdefault(f"{model.profile.name}{model.edits}{list(map(str, model.gear))}", []).append(model)
    for place, (model, *others) in enumerate(alike.values()):
        form.new_row()
        weapons = arms(model)
        weapon = weapons[form.choice(f"weapon {place}", "Weapon", [f"{model.title}: {one.name}" for one in weapons])]
        usual = max(each(model), 0) * (1 + len(others)) * (1 + profile.has(model, "linked", weapon))
        yield Group(model, weapon, form.count(f"{noun.lower()} {place}", noun, usual, 0, MOST_ATTACKS))


def _attack(
    group: Group,
    to_hit: Callable[[Model], TargetNumber],
    line: list[Model],
    victims: Commanded,
    rules: Rulebook,
    form: Form,
) -> Attack:
    striking = Striking(group.weapon, profile.has(group.model, "no-armour-save", group.weapon), victims, rules, form)
    blows = victims.unit.for_each(line, lambda victim: striking.blow(to_hit(victim), victim))
    return Attack(group.weapon.name, group.attacks, blows)


def _line(unit: UnitState) -> list[Model]:
    """Leaders are hit last. The weakest come first, so that no hit is wasted while it could harm someone."""
    return sorted(unit.falling_order, key=lambda model: (profile.is_leader(model), profile.figure(model, "strength")))


def _ask_victims(unit: UnitState, form: Form) -> list[Model]:
    line = _line(unit)
    if len(titles := list(dict.fromkeys(model.title for model in line))) == 1:
        return line
    form.new_row()
    chosen = titles[form.choice("victim", "Who is attacked", [f"Against {title}" for title in titles])]
    return sorted(line, key=lambda model: model.title != chosen)


def _room(unit: UnitState, line: list[Model]) -> Line:
    return Line({model.id: max(profile.figure(model, "wounds") - unit.wounds_on(model), 1) for model in line})


def _casualties(unit: UnitState, line: list[Model], harm: Harm) -> Casualties:
    tally, to_fear = Tally(unit.id, f"Hits on {unit.name}", _room(unit, line).wounds_left), morale.losses_to_fear(unit)
    thresholds = (("Fear Test", range(to_fear, len(unit.standing))),) * (0 < to_fear < len(unit.standing))
    return Casualties((Toll(tally, harm, unit.name, thresholds),))


def _warnings(scene: Scene, is_close: bool) -> Iterator[str]:
    unit, state = scene.attacker, scene.state
    if state and unit.did(turn.RAN, state.moment):
        yield f"{unit.name} ran, and so cannot attack."
    if RETREATING in unit.statuses:
        yield f"{unit.name} is retreating, and so cannot attack."
    if state and not is_close and any(state.linked(each, IN_MELEE) for each in (unit, scene.target)):
        yield "Nobody may fire into or out of a close combat."
