"""What a hit from a weapon does to a model, by the weapon's own rules where it has them."""

from math import ceil
from typing import NamedTuple

from gm_assistant.combat.blow import Blow
from gm_assistant.combat.form import Form
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader import armour
from gm_assistant.games.rogue_trader.kinds import LIFELESS
from gm_assistant.games.rogue_trader.procedures import targets
from gm_assistant.games.rogue_trader.profile import score, wounds
from gm_assistant.plugin.calculation import Readout, Strip
from gm_assistant.rules.entry import Entry, exact
from gm_assistant.rules.reasons import Reason, modifier
from gm_assistant.rules.rulebook import Rulebook

ABOVE_TOUGHNESS = "T+1"


class Impact(NamedTuple):
    """A weapon in the circumstances in which it strikes."""

    weapon: Entry
    strength: int
    band: str = "short"
    in_hard_cover: bool = False
    is_area: bool = False
    subject: str = ""
    """Tells its target numbers from those of other attacks, when the GM overrules one."""

    @property
    def mark(self) -> str:
        """What it leaves in place of wounds, if anything."""
        return str(self.weapon.figures.get("inflicts", ""))

    def blow(self, hit: TargetNumber, victim: Model, aura: int, rules: Rulebook, form: Form) -> Blow:
        subject = self.subject or self.weapon.name
        saves = tuple(form.ruled(subject, save) for save in self._saves(victim, aura, rules))
        return Blow(hit, form.ruled(subject, self._wound(victim, rules)), saves, self._damage(victim))

    def strip(self, heading: str, blow: Blow, *first: TargetNumber) -> Strip:
        kills = "kills" in self.weapon.tags
        damage = Readout("Damage", blow.damage + self.weapon.origin_of("damage").mark, ("the excess is lost",))
        return Strip(heading, (*first, blow.wound, *blow.saves, *([] if kills or blow.damage == "1" else [damage])))

    def _wound(self, victim: Model, rules: Rulebook) -> TargetNumber:
        if protection := _proof_against(self.weapon, victim):
            return TargetNumber.impossible("Effect", protection)
        if self.mark or "kills" in self.weapon.tags:
            return TargetNumber.automatic("Effect", self.mark.lower() or "slain")
        is_relative = self.weapon.figures.get("strength") == ABOVE_TOUGHNESS
        if is_relative:
            # Read where the chart has room for a strength of one more.
            return TargetNumber.at_least(
                "To wound", "S is always T + 1", ceil(targets.looked_up("", rules["rule:Wounding"], 2, 1).value)
            )
        return targets.to_wound(self.strength, victim, rules)

    def _saves(self, victim: Model, aura: int, rules: Rulebook) -> list[TargetNumber]:
        weapon, figures = self.weapon, self.weapon.figures
        if "dodge_short" in figures:
            return [self._dodge(victim, rules)]
        if key := str(figures.get("resisted_by", "")):
            return [TargetNumber.at_most("Test", Reason(key, score(victim, key)))]
        if "cover_save" in figures and self.in_hard_cover:
            return [TargetNumber.at_least("Save", "hard cover", int(weapon.number("cover_save")))]
        if self.mark or {"no-save", "kills"} & set(weapon.tags):
            return [TargetNumber.impossible("Save", "this weapon allows none")]
        return [
            targets.to_save(
                each, Reason("aura", aura * (each.name == "Save")), modifier(weapon, "save_modifier", "weapon")
            )
            for each in armour.protections(victim, rules, with_shield=not self.is_area)
        ]

    def _dodge(self, victim: Model, rules: Rulebook) -> TargetNumber:
        slowest = int(self.weapon.number("dodge_short" if self.band == "short" else "dodge_long"))
        if victim.profile.kind == "structure":
            return TargetNumber.impossible("Save", "it cannot dodge")
        if victim.profile.kind == "vehicle" and "kills" in self.weapon.tags:
            return TargetNumber.at_least("Save", "a moving vehicle", slowest, "none if it is still")
        move = score(victim, "land_speed") if victim.profile.kind == "vehicle" else armour.move(victim, rules).total
        return TargetNumber.at_least(
            "Save", f"dodging, with a move of {float(move):g}″", slowest - (move > 2) - (move > 4)
        )

    def _damage(self, victim: Model) -> str:
        damage = (
            1 if self.mark else wounds(victim) if "kills" in self.weapon.tags else self.weapon.figures.get("damage", 1)
        )
        return damage if isinstance(damage, str) else str(ceil(damage))


def strength_of(weapon: Entry, user: Model) -> int:
    if "user-strength" in weapon.tags:
        return score(user, "S") + int(weapon.number("strength_bonus"))
    return ceil(weapon.number("strength"))


def strength_dice(weapon: Entry) -> str:
    """Where its strength is rolled afresh for each attack."""
    strength = weapon.figures.get("strength")
    return strength if isinstance(strength, str) and "D" in strength else ""


def has_effect(weapon: Entry) -> bool:
    """Smoke, for one, does nothing to those under it that dice decide."""
    strength = weapon.figures.get("strength")
    has_strength = exact(strength) is not None or strength == ABOVE_TOUGHNESS or bool(strength_dice(weapon))
    return has_strength or "inflicts" in weapon.figures or bool({"user-strength", "kills"} & set(weapon.tags))


def _proof_against(weapon: Entry, victim: Model) -> str:
    needed = weapon.figures.get("stopped_by")
    if needed is None:
        return ""
    if victim.profile.kind in LIFELESS:
        return "not a living thing"
    tags = {tag for item in victim.gear for tag in item.entry.tags}
    # A sealed suit is no use to a wearer who has to breathe the air outside it.
    is_proof = {needed, *(["breathing"] if needed == "sealed" else [])} <= tags
    return next(f"proof: {item.entry.name}" for item in victim.gear if needed in item.entry.tags) if is_proof else ""
