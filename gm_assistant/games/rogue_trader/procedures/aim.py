"""The score to hit with a gun, in every situation that a shot can be in."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.battle.units import UnitState
from gm_assistant.combat.form import FURTHEST, Form
from gm_assistant.combat.target_number import Check, TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader import ammunition, gauges, weapons
from gm_assistant.games.rogue_trader.kinds import MACHINES
from gm_assistant.games.rogue_trader.procedures import rolls
from gm_assistant.games.rogue_trader.profile import bonuses, score
from gm_assistant.games.rogue_trader.statuses import KNOCKED_DOWN, SHOCKED, is_helpless
from gm_assistant.plugin.calculation import Grid, Scene, Span
from gm_assistant.rules import names
from gm_assistant.rules.entry import Entry, exact
from gm_assistant.rules.reasons import Reason, modifier
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.situation import Cover, Situation
from gm_assistant.wording import number

COVERS = ("", "soft_cover", "hard_cover")
"""The figure of the rule for each depth of cover."""
COMMON = {
    "large_target": "Large",
    "small_target": "Small",
    "firer_riding": "Riding",
    "stand_and_fire": "Stand and fire",
}
RARE = {"driving": "Driving", "improvised_missile": "Thrown object", "gyrinx": "Gyrinx"}
HEIGHTS = ("on the ground", "at +10", "at +20", "at +30", "at +40")
FREE_BANDS_DOWN = 2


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
        if not skill or is_helpless(unit, model) or {SHOCKED, KNOCKED_DOWN} & set(unit.statuses_of(model)):
            continue
        own = rolls.clumsiness(unit, model)
        own += [modifier(rule, "firer_wounded", "wounded")] if unit.wounds_on(model) and not is_vehicle else []
        guns = [gun for gun in weapons.carried(model) + weapons.natural(model) if "long" in gun.figures]
        ready_first = sorted(guns, key=lambda gun: bool(ammunition.hindrance(unit, model, gun)))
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
    situation: Situation
    added_by_height: int
    rules: Rulebook
    form: Form

    @property
    def cover(self) -> Cover:
        return min(self.situation.cover or Cover.NONE, Cover.HARD)

    def band_for(self, weapon: Entry) -> str | None:
        """None when out of range. An unmeasured range is short."""
        inches = self.situation.inches
        return "short" if inches is None else band_at(inches + self.added_by_height, weapon, self.allows_extreme)

    def to_hit(self, firer: Firer) -> TargetNumber:
        weapon, rule, band = firer.weapon, self.rules["rule:Shooting to hit"], self.band_for(firer.weapon)
        if band is None:
            return TargetNumber.impossible("To hit", "out of range")
        if self.is_riding and band != "short" and firer.model.profile.kind not in MACHINES:
            return TargetNumber.impossible("To hit", "short range only, when riding")
        if "auto-hit" in weapon.tags:
            return rolls.SURE_HIT
        key = "hit_short" if band == "short" else "hit_long"
        modifiers = [
            modifier(weapon, key, key.removeprefix("hit_")),
            *bonuses(key, firer.model),
            modifier(rule, COVERS[self.cover], "cover"),
            *firer.modifiers,
            *self.modifiers,
            modifier(rule, "repeat_shot", times=self.is_repeat and not weapon.figures.get("area")),
        ]
        hit = rolls.to_hit(rolls.ballistic(firer.skill, self.rules), modifiers)
        if band == "extreme" and hit.checks is not None:
            return replace(hit, checks=(Check(6), *hit.checks), remark="a 6 first, and −1 S")
        return hit

    def chosen_hit(self, firer: Firer, subject: str) -> TargetNumber:
        return self.form.ruled(subject, self.to_hit(firer))

    def grid(self, volley: Sequence[Firer], subject: str) -> Grid:
        """The first firer's scores, in spans that end wherever a band of any of the volley's weapons does."""
        firer, inches = volley[0], self.situation.inches
        ends = {
            end - self.added_by_height for each in volley for end in limits(each.weapon, self.allows_extreme).values()
        }
        spans, cells = [], []
        for end in sorted(end for end in ends if end > 0) or [Fraction(1)]:
            aims = [
                self._replace(situation=replace(self.situation, inches=end, cover=cover))
                for cover in list(Cover)[: len(COVERS)]
            ]
            limit = "unlimited" if end + self.added_by_height >= FURTHEST else f"to {number(end)}″"
            spans.append(Span(end, limit, (aims[0].band_for(firer.weapon) or "").capitalize()))
            cells.append([aim.to_hit(firer) for aim in aims])
        chosen = min(sum((inches or 0) > (span.inches or 0) for span in spans), len(spans) - 1)
        cells[chosen][self.cover] = self.chosen_hit(firer, subject)
        return Grid(tuple(spans), self.rules.manifest.covers, tuple(map(tuple, cells)), chosen, self.cover)

    def notes(self) -> list[str]:
        return [f"Height adds {self.added_by_height}″ to the range."] if self.added_by_height else []


def ask_aim(scene: Scene, victims: Sequence[Model], rules: Rulebook, form: Form, is_blast: bool = False) -> Aim:
    """A blast has asked for its range already, and has little use for the usual modifiers."""
    rule, victim = rules["rule:Shooting to hit"], victims[0]
    form.new_row(rare=is_blast)
    is_big = victim.profile.kind in ("vehicle", "dreadnought", "structure") and "open" not in victim.profile.tags
    modifiers = [*rolls.toggles(form, rule, COMMON, on=["large_target"] * is_big), rolls.other_modifier(form)]
    form.new_row(rare=True)
    modifiers += [*rolls.toggles(form, rule, RARE), *bonuses("enemy_hit", victim)]
    is_repeat, allows_extreme = form.toggle("repeat", "Same target again"), form.toggle("extreme", "Extreme range")
    form.new_row(rare=True)
    situation = scene.situation
    if not is_blast:
        form.offer_range(situation)
    form.offer_target_moved(situation)
    modifiers.append(modifier(rule, "fast_target", times=(situation.target_moved or 0) // 10))
    if (camouflage := bonuses("enemy_hit_still", victim)) and form.toggle(
        "still", "It kept still", not situation.target_moved
    ):
        modifiers += camouflage
    form.new_row(rare=True)
    own, other = (
        form.choice(f"{who} height", f"{who}'s height", [f"{who} {each}" for each in HEIGHTS], height)
        for who, unit in (("Firer", scene.attacker), ("Target", scene.target))
        for height in [max(gauges.height_band(unit, model) for model in unit.standing)]
    )
    added = gauges.HEIGHT_BAND * max(other - own, own - other - FREE_BANDS_DOWN, 0)
    is_riding = bool(form.setting("firer_riding", 0, 0, 1))
    return Aim(tuple(modifiers), is_riding, is_repeat, allows_extreme, situation, added, rules, form)


def limits(weapon: Entry, allows_extreme: bool = False) -> dict[str, Fraction]:
    """How far each of its range bands reaches."""
    long = weapon.figures["long"]
    reaches = {"short": exact(weapon.figures.get("short", long)), "long": exact(long)}
    if allows_extreme and (furthest := weapon.number("long") * weapon.number("extreme")):
        reaches["extreme"] = furthest
    return {band: Fraction(FURTHEST) if reach is None else reach for band, reach in reaches.items()}


def band_at(inches: Fraction, weapon: Entry, allows_extreme: bool = False) -> str | None:
    bands = limits(weapon, allows_extreme).items()
    return next((band for band, reach in bands if inches <= reach or reach == FURTHEST), None)
