"""What shooting and close combat share: who attacks, with what, and on whom the hits fall."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from gm_assistant.battle.units import RETREATING, UnitState
from gm_assistant.combat.attack import Attack
from gm_assistant.combat.form import Form
from gm_assistant.combat.harm import Harm
from gm_assistant.combat.line import VictimLine
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.games.star_wars import morale, profile, turn
from gm_assistant.games.star_wars.commands import Commanded
from gm_assistant.games.star_wars.procedures.blows import Striking
from gm_assistant.plugin.calculation import Scene, Tally
from gm_assistant.plugin.resolvers import Casualties, CasualtyRoll
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.rulebook import Rulebook

MOST_ATTACKS = 300


class Group(NamedTuple):
    """Like models with one weapon."""

    model: Model
    weapon: Entry
    attacks: int

    @property
    def heading(self) -> str:
        return f"{self.attacks} × {self.weapon.name}"

    def attack(
        self, to_hit: Callable[[Model], TargetNumber], line: list[Model], under: Commanded, rules: Rulebook, form: Form
    ) -> Attack:
        striking = Striking(self.weapon, profile.has(self.model, "no-armour-save", self.weapon), under, rules, form)
        blows = under.unit.for_each(line, lambda victim: striking.blow(to_hit(victim), victim))
        return Attack(self.weapon.name, self.attacks, blows)


def firers(unit: UnitState) -> list[Model]:
    """A crewed gun fires in place of its operators, while it has one."""
    body = [model for model in profile.body(unit.unit) if not unit.is_slain(model)]
    crew = [model for model in body if not profile.is_crewed(model)]
    idle = (crew or body) if len(crew) < len(body) else []
    return [model for model in unit.falling_order if model not in idle and profile.ranged_weapons(model)]


def fighters(unit: UnitState) -> list[Model]:
    return [model for model in unit.falling_order if profile.close_weapons(model) and not profile.is_crewed(model)]


def ask_groups(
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


def ask_victims(unit: UnitState, groups: Sequence[Group], form: Form) -> list[Model]:
    """Unless the GM names a victim: those that can be harmed, the weakest first and a Leader last."""
    power = max((group.weapon.number("power") for group in groups if group.attacks), default=0)

    def place(model: Model) -> tuple[bool, bool, int]:
        strength = model.figure("strength")
        return strength > power > 0, profile.is_leader(model), strength

    line = sorted(unit.falling_order, key=place)
    if len(titles := list(dict.fromkeys(model.title for model in line))) == 1:
        return line
    form.new_row()
    chosen = titles[form.choice("victim", "Who is hit first", [f"First to be hit: {title}" for title in titles])]
    return sorted(line, key=lambda model: model.title != chosen)


def room(unit: UnitState, line: list[Model]) -> VictimLine:
    return VictimLine({model.id: max(model.figure("wounds") - unit.wounds_on(model), 1) for model in line})


def casualties(unit: UnitState, line: list[Model], harm: Harm) -> Casualties:
    tally, to_fear = Tally(unit.id, "Hit points lost", room(unit, line).wounds_left), morale.losses_to_fear(unit)
    thresholds = (("Fear Test", range(to_fear, len(unit.standing))),) * (0 < to_fear < len(unit.standing))
    return Casualties((CasualtyRoll(tally, harm, unit.name, thresholds),))


def objections(scene: Scene) -> Iterator[str]:
    unit, state = scene.attacker, scene.state
    if state and unit.did(turn.RAN, state.moment):
        yield f"{unit.name} ran, and so cannot attack."
    if RETREATING in unit.statuses:
        yield f"{unit.name} is retreating, and so cannot attack."
