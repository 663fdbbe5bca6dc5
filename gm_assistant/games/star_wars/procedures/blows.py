"""One attack on one model: the roll to hit, the test of Power, and the saves."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.combat.blow import Blow
from gm_assistant.combat.form import Form
from gm_assistant.combat.target_number import Check, TargetNumber
from gm_assistant.dice.cup import Cup
from gm_assistant.dice.notation import parse
from gm_assistant.forces.roster import Model
from gm_assistant.games.star_wars import kinds, profile
from gm_assistant.games.star_wars.commands import Commanded
from gm_assistant.plugin.calculation import Readout
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.reasons import Reason
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import signed


def roll_of(name: str, rules: Rulebook, modifiers: Iterable[Reason], dice: int = 1) -> TargetNumber:
    """Nearly every roll in the game must reach 6."""
    rule = rules["rule:Rolls"]
    base = profile.bonus(rule, "needed", "Base")
    if dice > 1:
        return TargetNumber.on_dice(name, f"{dice}D6", base, *modifiers)
    test = TargetNumber.modified(name, base, *modifiers)
    if rule.number("naturals") and not test.checks:
        return replace(test, checks=(Check(6 if test.checks is None else 2),), remark="by a natural roll")
    return test


def readout(name: str, dice: int, score: list[Reason]) -> Readout:
    """What one party to an opposed roll throws, such as 2D6+1."""
    added = profile.total(score)
    reasons = tuple(f"{each.why} {signed(each.value)}{each.origin.mark}" for each in score if each.value)
    return Readout(name, f"{dice if dice > 1 else ''}D6{signed(added) if added else ''}", reasons)


class Opposed(TargetNumber, frozen=True):
    """Its check is on the difference. Each player's dice are asked for apart."""

    @classmethod
    def of(cls, dice: int, skill: int, their_dice: int, their_skill: int) -> "Opposed":
        return cls("To hit", Reason("", 0), (), (Check(their_skill - skill + 1, f"{dice}D6-{their_dice}D6"),))

    def attempt(self, cup: Cup) -> bool:
        handfuls = zip(("attacker", "defender"), self.last_check.dice.split("-"), strict=True)
        ours, theirs = (parse(dice).roll(cup.about(who)).total for who, dice in handfuls)
        return self.last_check.accepts(ours - theirs)


class Striking(NamedTuple):
    weapon: Entry
    ignores_armour: bool
    victims: Commanded
    rules: Rulebook
    form: Form

    def blow(self, hit: TargetNumber, victim: Model) -> Blow:
        power, strength = self.weapon.number("power"), victim.figure("strength")
        gate = TargetNumber.automatic if power >= strength else TargetNumber.impossible
        harms = self._ruled(victim, gate("Harms", f"Power {power} against Strength {strength}"))
        saves = tuple(self._ruled(victim, save) for save in self._saves(victim))
        return Blow(hit, harms, saves, str(int(self.weapon.number("damage"))))

    def _saves(self, victim: Model) -> list[TargetNumber]:
        modifiers = [*self.victims.score(victim, kinds.SAVE), profile.bonus(self.weapon, "save_modifier", "weapon")]
        armour = TargetNumber.impossible("Save", "no armour save")
        rule = self.rules["rule:Heroic Save"]
        is_heroic = profile.is_heroic(victim) and not (self.ignores_armour and rule.number("lost_with_armour_save"))
        heroic = TargetNumber.modified("Heroic Save", profile.bonus(rule, "needed", "Natural"))
        return [armour if self.ignores_armour else roll_of("Save", self.rules, modifiers), *[heroic] * is_heroic]

    def _ruled(self, victim: Model, test: TargetNumber) -> TargetNumber:
        return self.form.ruled(f"{self.weapon.name}/{victim.profile.name}", test)


def shown(blow: Blow) -> tuple[TargetNumber | Readout, ...]:
    """What follows a hit. The test of Power is left out where it is simply passed."""
    if blow.wound.checks is None:
        return (blow.wound,)
    hits = [Readout("Hits", blow.damage)] * (blow.damage != "1")
    return *[blow.wound] * bool(blow.wound.remark), *blow.saves, *hits
