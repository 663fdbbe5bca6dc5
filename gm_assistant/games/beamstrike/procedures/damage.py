"""What a hit does to a figure on foot."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from gm_assistant.battle.units import UnitState
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.games.beamstrike import profile
from gm_assistant.games.beamstrike.kinds import DAMAGE_CLASSES, POWERED, VARIES
from gm_assistant.games.beamstrike.profile import carries
from gm_assistant.games.beamstrike.turn import GLANCED, STUNNED
from gm_assistant.plugin.calculation import Readout, Result
from gm_assistant.plugin.resolvers import Fork, Node, Trial
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.reasons import Reason, modifier
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import signed

UNHARMED, GLANCE, STUN, KILL = Result("No effect"), Result(GLANCED), Result(STUNNED), Result("Killed")
CELLS = {"NE": UNHARMED, "GH": GLANCE, "Stun": STUN, "Kill": KILL}
SONIC = "Sonic rifle"


def shielding(unit: UnitState, victim: Model, weapon: Entry) -> Reason:
    """What its shield does against this weapon. The calculator has left a vehicle only the one that is on."""
    key = "lesser_modifier" if "anti-armour" in weapon.tags else "modifier"
    working = (
        modifier(shield, key, shield.name.lower())
        for shield in profile.shields(unit, victim)
        if any(sort in weapon.tags and f"stops-{sort}" in shield.tags for sort in ("energy", "projectile"))
    )
    return min(working, key=lambda reason: reason.value, default=Reason("", 0))


def of_any_class(damage: str, rules: Rulebook, effect: Callable[[str], Node]) -> Node:
    if damage != VARIES:
        return effect(damage)
    throw = rules["rule:Infantry damage"].rolls[0]
    return Fork("class", throw.dice, lambda face: effect(next(row.text for row in throw.rows if face in row.scores)))


class Hit(NamedTuple):
    weapon: Entry
    unit: UnitState
    victim: Model
    rules: Rulebook
    extra: tuple[Reason, ...] = ()

    @property
    def damage(self) -> str:
        return str(self.weapon.figures.get("damage", ""))

    def fate(self, is_critical: bool = False) -> Node:
        is_proof = any("stops-all" in shield.tags for shield in profile.shields(self.unit, self.victim))
        if is_proof or not self.damage:
            return UNHARMED
        column, modifiers = self._column_and_modifiers()
        bonus = int(
            sum(each.value for each in modifiers) + self.rules["rule:Critical hits"].number("bonus") * is_critical
        )

        def effect(damage: str) -> Node:
            return Fork("damage", "D6", lambda face: self._softened(self._cell(damage, column, face + bonus)))

        return of_any_class(self.damage, self.rules, effect)

    def readouts(self) -> Iterator[Readout]:
        """The faces of the damage die that give each result, for an ordinary hit."""
        column, modifiers = self._column_and_modifiers()
        reasons = (f"{self.damage} on {column}", *(f"{each.why} {signed(each.value)}" for each in modifiers))
        if self.fate() == UNHARMED or self.damage == VARIES:
            yield Readout(
                "Damage", "D6" if self.damage == VARIES else "None", ("roll its class first",) * (self.damage == VARIES)
            )
            return
        bonus = int(sum(each.value for each in modifiers))
        results = [self._cell(self.damage, column, face + bonus) for face in range(1, 7)]
        for name, result in (("Kills", KILL), ("Stuns", STUN), ("Glances", GLANCE)):
            faces = [face for face, each in enumerate(results, 1) if each == result]
            if faces and not self._ignores(result):
                text = (
                    f"{faces[0]}+" if faces[0] < faces[-1] == 6 else "–".join(map(str, sorted({faces[0], faces[-1]})))
                )
                yield Readout(name, text, reasons)
                reasons = ()
        if reasons:
            yield Readout("Kills", "No", reasons)

    def _column_and_modifiers(self) -> tuple[str, list[Reason]]:
        """The chart's shielded columns hold the whole of a shield's modifier already."""
        column, shield = profile.armour(self.victim, self.rules).name, shielding(self.unit, self.victim, self.weapon)
        column = "AD" if column == "PA" and carries(self.victim, "Hibevor") else column
        if column in POWERED and shield.value and "anti-armour" not in self.weapon.tags:
            column, shield = f"{column} shielded", Reason("", 0)
        toughness = profile.bonuses(self.victim, "damage_taken")
        toughness = [each for each in toughness if each.why != "segregation era" or column == "FI"]
        every = [shield, modifier(self.weapon, "damage_dealt", "weapon"), *toughness]
        return column, [each for each in (*every, *self.extra) if each.value]

    def _cell(self, damage: str, column: str, total: int) -> Result:
        chart, score = self.rules["rule:Infantry damage"].charts[0], max(1, min(total, 6))
        if SONIC in self.weapon.aliases and self.weapon.rolls:
            text = next((row.text for row in self.weapon.rolls[0].rows if score in row.scores), "")
            return UNHARMED if column.startswith(POWERED) else STUN if text.startswith(STUNNED) else GLANCE
        row = chart.rows[6 * DAMAGE_CLASSES.index(damage) + score - 1]
        return CELLS.get(str(row[chart.columns.index(column)]), UNHARMED)

    def _softened(self, result: Result, saves: tuple[str, ...] = ("Fortune", "Digimedic")) -> Node:
        """Fortune, then a digimedic, then nerves of steel."""
        victim = self.victim
        for place, save in enumerate(saves, 1):
            if carries(victim, save) and result in ((KILL,) if save == "Fortune" else (KILL, GLANCE)):
                test = TargetNumber.at_least(save, "", int(self.rules["rule:Medics"].number(save.lower())))
                milder = GLANCE if result == KILL else UNHARMED
                return Trial(test, self._softened(milder, saves[place:]), self._softened(result, saves[place:]))
        result, shock = UNHARMED if self._ignores(result) else result, int(self.weapon.number("stuns_on"))
        if shock and result in (UNHARMED, GLANCE) and not self._ignores(STUN):
            return Trial(TargetNumber.at_least("Shock", "", shock), STUN, result)
        return result

    def _ignores(self, result: Result) -> bool:
        profile = self.victim.profile
        is_unflinching = carries(self.victim, "Nerves of steel") > 0 or "ignores-glancing" in profile.tags
        return (result != KILL and profile.kind in ("emplacement", "asset")) or (result == GLANCE and is_unflinching)
