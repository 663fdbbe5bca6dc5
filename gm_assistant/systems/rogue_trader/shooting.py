"""One unit fires one sort of weapon at another."""

from fractions import Fraction
from itertools import product
from math import ceil
from typing import NamedTuple

from gm_assistant.combat.calculation import Calculation, Form, Grid, Resolver
from gm_assistant.combat.fight import Attack, Blast, Fight, Line
from gm_assistant.combat.target import Check, TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.play.state import UnitState
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.reasons import Reason
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.systems.rogue_trader import targets, weapons
from gm_assistant.systems.rogue_trader.kinds import WEAPON
from gm_assistant.systems.rogue_trader.profile import bonuses, score
from gm_assistant.systems.rogue_trader.turn import HIDDEN
from gm_assistant.wording import counted, number

MOST_SHOTS = 200
BANDS = ("short", "long")
COVERS = {"": "Open", "soft_cover": "Soft cover", "hard_cover": "Hard cover"}
SITUATIONS = {
    "large_target": "Large",
    "small_target": "Small",
    "fast_target": "Fast",
    "firer_riding": "Riding",
    "stand_and_fire": "Stand and fire",
}


class Volley(NamedTuple):
    """Models that shoot alike."""

    weapon: Entry
    firers: list[Model]
    skill: int
    wounded: bool

    def __str__(self) -> str:
        who = self.firers[0].name if len(self.firers) == 1 else ""
        return f"{who}: {self.weapon.name}" if who else f"{len(self.firers)} × {self.weapon.name}"


def shooting(rules: Rulebook, firers: UnitState, target: UnitState, form: Form) -> Calculation:
    volleys, victims = _volleys(firers), target.falling_order()
    if not volleys:
        return Calculation(
            (), {target.id: targets.wounds_left(target, victims)}, notes=(f"{firers.name} cannot shoot.",)
        )
    volley = volleys[form.choice("weapon", "Weapon", [str(volley) for volley in volleys])]
    weapon, is_area = volley.weapon, bool(volley.weapon.figures.get("area"))
    if is_area:
        victims = victims[: form.count("covered", "Under marker", len(victims), 1, len(victims))]
    shots = 1 if is_area else form.count(f"shots {volley}", "Shots", len(volley.firers), 1, MOST_SHOTS)
    form.new_row()
    grid = _grid(volley, victims[0], rules["rule:Shooting to hit"], form)
    line = Line(target.id, targets.wounds_left(target, victims))
    hurt = {target.id: line.wounds_left}
    if not targets.has_plain_effect(weapon):
        return Calculation(
            tuple(form.inputs), hurt, grid, notes=(f"{weapon.name} has its own rules. {weapon.summary}",)
        )

    strength = targets.weapon_strength(weapon, volley.firers[0])
    blows = tuple(targets.blow(grid.cells[grid.chosen], strength, weapon, victim, rules) for victim in victims)
    follows = "following-fire" in weapon.tags and "auto-hit" not in weapon.tags
    resolver: Resolver
    if is_area:
        resolver = Blast(weapon.name, line, blows)
    else:
        volley_fire = Attack(weapon.name, 0, (0,) * shots, blows, follows)
        resolver = Fight((Line(firers.id, {"": 1}), line), ((volley_fire,),))
    strip = targets.strip("", weapon, blows[0], *([deviation(weapon.number("area"), rules)] if is_area else []))
    notes = _notes(weapon, is_area)
    if HIDDEN in target.statuses and not is_area:
        notes.append(f"{target.name} is hidden: the firers spot it only within {score(volley.firers[0], 'I')}″.")
    if any((blow.wound, blow.saves) != (blows[0].wound, blows[0].saves) for blow in blows):
        notes.append(f"These numbers are against {victims[0].title}; the odds allow for the others.")
    return Calculation(tuple(form.inputs), hurt, grid, (strip,), tuple(notes), resolver)


def _volleys(unit: UnitState) -> list[Volley]:
    """The most numerous first. A vehicle's guns use the best skill in its unit."""
    best_skill = max(score(model, "BS") for model in unit.standing)
    volleys: dict[object, Volley] = {}
    for model in unit.standing:
        is_vehicle = model.profile.kind == "vehicle"
        skill, wounded = (
            best_skill if is_vehicle else score(model, "BS"),
            bool(unit.wounds_on(model)) and not is_vehicle,
        )
        guns = {gun.name: gun for gun in weapons.carried(model) + weapons.natural(model) if "long" in gun.figures}
        for gun in guns.values() if skill else ():
            strength = score(model, "S") if "user-strength" in gun.tags else 0
            alike = (
                gun.name,
                str(gun.figures),
                strength,
                skill,
                wounded,
                bonuses("hit", model),
                bonuses("hit_long", model),
            )
            volleys.setdefault(alike, Volley(gun, [], skill, wounded)).firers.append(model)
    return sorted(volleys.values(), key=lambda volley: ("close-combat" in volley.weapon.tags, -len(volley.firers)))


def _grid(volley: Volley, victim: Model, rule: Entry, form: Form) -> Grid:
    weapon, firer = volley.weapon, volley.firers[0]
    base = targets.looked_up(f"BS {volley.skill}", rule, 1, volley.skill)
    always = [
        *([targets.modifier(rule, "firer_wounded", "wounded")] if volley.wounded else []),
        *bonuses("hit", firer),
        *bonuses("enemy_hit", victim),
        *targets.toggles(form, rule, SITUATIONS),
        targets.other_modifier(form),
    ]

    def to_hit(band: str, cover: str) -> TargetNumber:
        if "auto-hit" in weapon.tags:
            return TargetNumber("To hit", Reason("hits without a roll", 0), (), ())
        at_range = [targets.modifier(weapon, f"hit_{band}", band), *bonuses(f"hit_{band}", firer)]
        return targets.to_hit(base, [*at_range, targets.modifier(rule, cover, "cover"), *always])

    short, long = (spec.of(weapon) for spec in WEAPON[:2])
    bands = BANDS[:1] if short == long else BANDS
    cells = tuple(to_hit(band, cover) for band, cover in product(bands, COVERS))
    rows = (f"Short\nto {short}", f"Long\nto {long}")[: len(bands)]
    return Grid("situation", rows, tuple(COVERS.values()), cells, form.setting("situation", 0, 0, len(cells) - 1))


def deviation(radius: Fraction, rules: Rulebook) -> TargetNumber:
    cell = targets.looked_up(f"{number(radius)}″ radius", rules["rule:Area weapons"], 1, ceil(radius * 2))
    reason = Reason(cell.why, 0, cell.origin)
    return TargetNumber("Deviates", reason, (), (Check(ceil(cell.value)),), "D6″ at D12 o'clock, half range at most")


def _notes(weapon: Entry, is_area: bool) -> list[str]:
    idle = int(weapon.number("recharge"))
    notes = {
        "Place the marker first: the odds are for the models under it.": is_area,
        "Following fire: shoot again after each wound, saved or not.": "following-fire" in weapon.tags,
        "Slow: cannot move and fire.": "slow" in weapon.tags,
        f"Then idle for {counted(idle, 'turn')}.": idle,
    }
    return [note for note, applies in notes.items() if applies]
