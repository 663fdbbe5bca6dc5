"""The score to hit with a gun, in every situation that a shot can be in."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.battle.units import UnitState
from gm_assistant.combat.form import Form
from gm_assistant.combat.target_number import Check, TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader import firing, gauges, weapons
from gm_assistant.games.rogue_trader.kinds import MACHINES, WEAPON
from gm_assistant.games.rogue_trader.procedures import targets
from gm_assistant.games.rogue_trader.profile import bonuses, score
from gm_assistant.games.rogue_trader.statuses import KNOCKED_DOWN, SHOCKED, is_helpless
from gm_assistant.plugin.calculation import Grid, Scene
from gm_assistant.rules import names
from gm_assistant.rules.entry import Entry, exact
from gm_assistant.rules.reasons import Reason, modifier
from gm_assistant.rules.rulebook import Rulebook

BANDS = ("short", "long", "extreme")
COVERS = {"": "Open", "soft_cover": "Soft cover", "hard_cover": "Hard cover"}
COMMON = {
    "large_target": "Large",
    "small_target": "Small",
    "firer_riding": "Riding",
    "stand_and_fire": "Stand and fire",
}
RARE = {"driving": "Driving", "improvised_missile": "Thrown object", "gyrinx": "Gyrinx"}
HEIGHTS = ("on the ground", "at +10", "at +20", "at +30", "at +40")
FREE_BANDS_DOWN = 2
FURTHEST = 999


class Firer(NamedTuple):
    """A model with one of its guns."""

    model: Model
    weapon: Entry
    skill: int
    modifiers: tuple[Reason, ...]


def firers(unit: UnitState, rules: Rulebook) -> list[list[Firer]]:
    """For each model that can shoot, its guns. A vehicle's use the best skill in its unit, or else BS 3."""
    rule, found = rules["rule:Shooting to hit"], []
    crew_skill = max((score(model, "BS") for model in unit.standing), default=0) or int(rule.number("unmanned_bs"))
    for model in unit.standing:
        is_vehicle = model.profile.kind == "vehicle"
        skill = crew_skill if is_vehicle else score(model, "BS")
        if not skill or is_helpless(unit, model) or unit.statuses_of(model) & {SHOCKED, KNOCKED_DOWN}:
            continue
        own = targets.clumsiness(unit, model)
        own += [modifier(rule, "firer_wounded", "wounded")] if unit.wounds_on(model) and not is_vehicle else []
        guns = [gun for gun in weapons.carried(model) + weapons.natural(model) if "long" in gun.figures]
        ready_first = sorted(guns, key=lambda gun: bool(firing.hindrance(unit, model, gun)))
        found.append([Firer(model, gun, skill, (*own, *_aids(model, gun, guns[0]))) for gun in ready_first])
    return [guns for guns in found if guns]


def _aids(model: Model, gun: Entry, main_gun: Entry) -> list[Reason]:
    """A targeter serves one weapon: the one that its note names, or else the first."""
    fitted = [
        replace(item, count=1)
        for item in model.items("equipment")
        if names.key(gun.name).startswith(names.key(item.note or main_gun.name))
    ]
    return list(bonuses("hit", model, [*model.items("mutation", "bionic", "injury"), *fitted]))


class Aim(NamedTuple):
    """The circumstances that hold for everyone who fires."""

    modifiers: tuple[Reason, ...]
    is_riding: bool
    is_repeat: bool
    """Whether it is the same firer at the same target again, with neither moving."""
    allows_extreme: bool
    inches: int
    """0 where the GM picks the range band instead."""
    added_by_height: int
    cover: str
    band: str
    rules: Rulebook
    form: Form

    def band_for(self, weapon: Entry) -> str | None:
        """None when out of range."""
        bands = self.bands_of(weapon)
        if self.inches:
            return band_at(Fraction(self.inches + self.added_by_height), weapon, self.allows_extreme)
        return self.band if self.band in bands else bands[-1]

    def bands_of(self, weapon: Entry) -> list[str]:
        has = {
            "short": True,
            "long": weapon.figures.get("short", weapon.figures["long"]) != weapon.figures["long"],
            "extreme": self.allows_extreme and bool(weapon.number("extreme")),
        }
        return [band for band in BANDS if has[band]]

    def to_hit(self, firer: Firer, band: str | None, cover: str) -> TargetNumber:
        weapon, rule = firer.weapon, self.rules["rule:Shooting to hit"]
        if band is None:
            return TargetNumber.impossible("To hit", "out of range")
        if self.is_riding and band != "short" and firer.model.profile.kind not in MACHINES:
            return TargetNumber.impossible("To hit", "short range only, when riding")
        if "auto-hit" in weapon.tags:
            return targets.SURE_HIT
        key = "hit_short" if band == "short" else "hit_long"
        modifiers = [
            modifier(weapon, key, key.removeprefix("hit_")),
            *bonuses(key, firer.model),
            modifier(rule, cover, "cover"),
            *firer.modifiers,
            *self.modifiers,
            modifier(rule, "repeat_shot", times=self.is_repeat and not weapon.figures.get("area")),
        ]
        hit = targets.to_hit(targets.ballistic(firer.skill, self.rules), modifiers)
        if band == "extreme" and hit.checks is not None:
            return replace(hit, checks=(Check(6), *hit.checks), remark="a 6 first, and −1 S")
        return hit

    def chosen_hit(self, firer: Firer, subject: str) -> TargetNumber:
        return self.form.ruled(subject, self.to_hit(firer, self.band_for(firer.weapon), self.cover))

    def grid(self, firer: Firer, subject: str) -> Grid:
        weapon, bands = firer.weapon, self.bands_of(firer.weapon)
        situations = list(product(bands, COVERS))
        chosen = situations.index((self.band_for(weapon) or bands[-1], self.cover))
        cells = [self.to_hit(firer, *situation) for situation in situations]
        cells[chosen] = self.chosen_hit(firer, subject)
        short, long = (spec.show(weapon.figures.get(spec.key, weapon.figures["long"])) for spec in WEAPON[:2])
        limits = {
            "short": short,
            "long": long,
            "extreme": WEAPON[1].show(weapon.number("long") * weapon.number("extreme")),
        }
        rows = tuple(f"{band.capitalize()}\nto {limits[band]}" for band in bands)
        return Grid("situation", rows, tuple(COVERS.values()), tuple(cells), chosen)

    def notes(self) -> list[str]:
        return [f"Height adds {self.added_by_height}″ to the range."] if self.added_by_height else []


def ask_aim(scene: Scene, victims: Sequence[Model], rules: Rulebook, form: Form, inches: int | None = None) -> Aim:
    """A blast has asked for its range already, and has little use for the usual modifiers."""
    rule, victim = rules["rule:Shooting to hit"], victims[0]
    form.new_row(rare=inches is not None)
    is_big = victim.profile.kind in ("vehicle", "dreadnought", "structure") and "open" not in victim.profile.tags
    modifiers = [*targets.toggles(form, rule, COMMON, on=["large_target"] * is_big), targets.other_modifier(form)]
    form.new_row(rare=True)
    modifiers += [*targets.toggles(form, rule, RARE), *bonuses("enemy_hit", victim)]
    is_repeat, allows_extreme = form.toggle("repeat", "Same target again"), form.toggle("extreme", "Extreme range")
    form.new_row(rare=True)
    inches = ask_range(form) if inches is None else inches
    modifiers.append(modifier(rule, "fast_target", times=form.count("speed", "Target moved ″", 0, 0, 200) // 10))
    if (camouflage := bonuses("enemy_hit_still", victim)) and form.toggle("still", "It kept still", default=True):
        modifiers += camouflage
    form.new_row(rare=True)
    own, other = (
        form.choice(f"{who} height", f"{who}'s height", [f"{who} {each}" for each in HEIGHTS], height)
        for who, unit in (("Firer", scene.attacker), ("Target", scene.target))
        for height in [max(gauges.height_band(unit, model) for model in unit.standing)]
    )
    added = gauges.HEIGHT_BAND * max(other - own, own - other - FREE_BANDS_DOWN, 0)
    row, column = divmod(form.setting("situation", 0, 0, len(BANDS) * len(COVERS) - 1), len(COVERS))
    is_riding = bool(form.setting("firer_riding", 0, 0, 1))
    return Aim(
        tuple(modifiers),
        is_riding,
        is_repeat,
        allows_extreme,
        inches,
        added,
        list(COVERS)[column],
        BANDS[row],
        rules,
        form,
    )


def ask_range(form: Form) -> int:
    return form.count("inches", "Range ″", 0, 0, FURTHEST)


def band_at(inches: Fraction, weapon: Entry, allows_extreme: bool = False) -> str | None:
    long = exact(weapon.figures["long"])
    short = exact(weapon.figures.get("short", weapon.figures["long"]))
    if short is None or inches <= short:
        return "short"
    if long is None or inches <= long:
        return "long"
    return "extreme" if allows_extreme and inches <= long * weapon.number("extreme") else None
