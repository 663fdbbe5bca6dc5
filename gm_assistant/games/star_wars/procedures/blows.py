"""One attack on one model: the roll to hit, the test of Power, and the saves."""

from collections.abc import Iterator, Sequence

from gm_assistant.combat.blow import Blow
from gm_assistant.combat.form import Form
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.games.star_wars import vocabulary as terms
from gm_assistant.games.star_wars.stats import Fighter, roll_of, total
from gm_assistant.plugin.calculation import Readout
from gm_assistant.rules.reasons import Reason, modifier
from gm_assistant.wording import signed


def readout(name: str, dice: int, score: Sequence[Reason]) -> Readout:
    """What one party to an opposed roll throws, such as 2D6+1."""
    added = total(score)
    reasons = tuple(f"{each.why} {signed(each.value)}{each.origin.mark}" for each in score if each.value)
    return Readout(name, f"{dice if dice > 1 else ''}D6{signed(added) if added else ''}", reasons)


def blow(hit: TargetNumber, attacker: Fighter, victim: Fighter, form: Form) -> Blow:
    """The attacker is using a weapon, and the two are facing each other."""
    assert attacker.weapon
    power, strength = attacker.total(terms.POWER), victim.value(terms.STRENGTH)
    gate = TargetNumber.automatic if power >= strength else TargetNumber.impossible
    tests = gate("Harms", f"Power {power} against Strength {strength}"), *_saves(attacker, victim)
    harms, *saves = (form.ruled(f"{attacker.weapon.name}/{victim.model.profile.name}", test) for test in tests)
    return Blow(hit, harms, tuple(saves), str(max(attacker.total(terms.HITS), 0)))


def _saves(attacker: Fighter, victim: Fighter) -> Iterator[TargetNumber]:
    if is_pierced := attacker.allowed(terms.PIERCING):
        yield TargetNumber.impossible("Save", "no armour save")
    else:
        yield roll_of("Save", victim.rules, victim.score(terms.SAVE) + attacker.modifiers(terms.ENEMY_SAVE))
    rule = victim.rules["rule:heroic-save"]
    if victim.allowed(terms.HEROIC_SAVE) and not (is_pierced and rule.number("lost_with_armour_save")):
        yield TargetNumber.modified("Heroic Save", modifier(rule, "needed", "Natural"))


def shown(blow: Blow) -> list[TargetNumber | Readout]:
    """What follows a hit. The test of Power is left out where it is simply passed."""
    if blow.wound.checks is None:
        return [blow.wound]
    tests = [blow.wound, *blow.saves] if blow.wound.remark else blow.saves
    return [*tests] if blow.damage == "1" else [*tests, Readout("Hits", blow.damage)]
