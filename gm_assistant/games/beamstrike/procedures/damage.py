"""What a hit does to a figure on foot."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from gm_assistant.battle.units import UnitState
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.dice.goal import Goal, graded
from gm_assistant.forces.roster import Model
from gm_assistant.games.beamstrike import profile, statuses
from gm_assistant.games.beamstrike import vocabulary as terms
from gm_assistant.games.beamstrike.kinds import ARMOURS, DAMAGE_CLASSES, POWERED, VARIES
from gm_assistant.plugin.calculation import Readout, Result
from gm_assistant.plugin.resolvers import Fork, Node, Trial, extended
from gm_assistant.rules.effects import Effects
from gm_assistant.rules.entry import Entry, Throw
from gm_assistant.rules.reasons import Breakdown, Reason, modifier
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.status import Status
from gm_assistant.wording import signed

UNHARMED, GLANCE, STUN, KILL = Result("No effect"), Result("Glancing hit"), Result("Stunned"), Result("Killed")
CELLS = {"NE": UNHARMED, "GH": GLANCE, "Stun": STUN, "Kill": KILL}
WORST_FIRST = (KILL, STUN, GLANCE, UNHARMED)
NOTES = {KILL: "kill", STUN: "stun", GLANCE: "glance"}
COUNTED = {None: KILL, statuses.GLANCED: GLANCE, statuses.STUNNED: STUN}
"""The result that a tally counts, by its status."""
COLUMNS = {"UA": 2, "FI": 3, "LA": 4, "PA": 5, "AD": 7}
"""Of the damage chart. A powered suit with a shield uses the next."""
HAZARDS = {GLANCE: terms.GLANCES, STUN: terms.STUNS}
NOBODY = Effects()


def shielding(unit: UnitState, victim: Model, weapon: Entry) -> Reason:
    """What its shield does against this weapon. The calculator has left a vehicle only the one that is on."""
    key = "lesser_modifier" if "anti-armour" in weapon.tags else "modifier"
    working = (
        modifier(shield, key, shield.name.lower())
        for shield in profile.shields(unit, victim)
        if any(sort in weapon.tags and f"stops-{sort}" in shield.tags for sort in ("energy", "projectile"))
    )
    return min(working, key=lambda reason: reason.value, default=Reason("", 0))


def _ignores_shields(weapon: Entry) -> bool:
    tags = set(weapon.tags)
    return bool(tags & {"beam-or-flame", "sonic"}) and not tags & {"energy", "projectile"}


def of_any_class(damage: str, rules: Rulebook, effect: Callable[[str], Node]) -> Node:
    if damage != VARIES:
        return effect(damage)
    throw = rules["rule:infantry-damage"].rolls[0]
    classes = {face: int(effect.set or 0) for row in throw.rows for effect in row.effects for face in row.scores}
    return Fork("class", throw.dice, lambda face: effect(DAMAGE_CLASSES[classes[face]]))


def status_at(face: int, throw: Throw) -> Status:
    """The one that the row links to."""
    return Status(next((row.entry for row in throw.rows if face in row.scores), "").removeprefix("status:"))


class Hit:
    """One weapon's hit on one figure."""

    def __init__(
        self, weapon: Entry, unit: UnitState, victim: Model, rules: Rulebook, firer: Effects = NOBODY, *extra: Reason
    ) -> None:
        self.weapon, self.rules, self.damage = weapon, rules, str(weapon.figures.get("damage", ""))
        self.chart, firer = rules["rule:infantry-damage"].charts[0], firer.using(weapon)
        self.victim = replace(profile.defences(victim, rules, unit), weapon=weapon, enemy=firer, inches=firer.inches)
        if rules["rule:shields"].number("flame_passes_null") and _ignores_shields(weapon):
            self.victim = self.victim.without(lambda entry: entry.kind == "shield")
        self.inflicts = {each: rules.label(each) for each in map(rules.status_named, firer.inflicted(terms.ON_A_HIT))}
        worn = Reason("", ARMOURS.index(victim.figures.get("armour", "UA")))
        suit = ARMOURS[max(0, min(int(self.victim.changed(terms.ARMOUR, Breakdown((worn,))).total), len(ARMOURS) - 1))]
        self.column, self.is_powered, shield = COLUMNS[suit], suit in POWERED, shielding(unit, victim, weapon)
        # The chart's shielded columns hold the whole of a shield's modifier already.
        if self.is_powered and shield.value and "anti-armour" not in weapon.tags:
            self.column, shield = self.column + 1, Reason("", 0)
        every = (shield, *firer.modifiers(terms.DAMAGE_DEALT), *self.victim.modifiers(terms.DAMAGE_TAKEN), *extra)
        self.modifiers = [each for each in every if each.value]
        self.bonus = int(sum(each.value for each in every))
        self.is_harmless = not self.damage or self.victim.immune(terms.DAMAGE)
        self.ignored = [result for result, hazard in HAZARDS.items() if self.victim.immune(hazard)]
        saves = [(each, {KILL}) for each in self.victim.modifiers(terms.KILL_SAVE)]
        saves += [(each, {KILL, GLANCE}) for each in self.victim.modifiers(terms.SAVE)]
        self.saves = [save for save, _ in saves]
        self.fates = {result: self._softened(result, saves) for result in CELLS.values()}

    def fate(self, is_critical: bool = False) -> Node:
        if self.is_harmless:
            return UNHARMED
        bonus = int(self.rules["rule:critical-hits"].number("bonus")) if is_critical else 0

        def effect(damage: str) -> Node:
            cells = {face: self._cell(damage, face + bonus) for face in range(1, 7)}
            name = "critical damage" if is_critical else "damage"
            return Fork(name, "D6", lambda face: self.fates[cells[face]], self._goal(cells))

        fate = once = of_any_class(self.damage, self.rules, effect)
        for _ in range(1, int(self.weapon.number("linked"))):
            fate = _worse_of(once, fate)
        return fate

    def readouts(self) -> list[Readout]:
        """The damage roll, and then each roll that may follow it."""
        if self.is_harmless:
            return [Readout("Damage", "None")]
        found = self._faces() + [Readout("Save", f"{each.value}+", (each.why,), "on D6") for each in self.saves]
        if (shock := self.weapon.number("stuns_on")) and STUN not in self.ignored:
            found.append(Readout("Shock", f"{shock}+", ("stuns a survivor",), "on D6"))
        return found

    def _goal(self, cells: dict[int, Result]) -> Goal | None:
        """Linked barrels keep the worst of several dice, which a mere number of kills would not tell."""
        if self.weapon.number("linked") > 1:
            return None
        felt = ((note, result) for result, note in NOTES.items() if result not in self.ignored)
        return graded("D6", tuple((note, tuple(face for face in cells if cells[face] == it)) for note, it in felt))

    def _faces(self) -> list[Readout]:
        """Those of the damage die that give each result, for an ordinary hit."""
        if self.damage == VARIES:
            return [Readout("Damage", "D6", ("roll its class first",))]
        changes = (f"{each.why} {signed(each.value)}" for each in self.modifiers)
        reasons = (f"{self.damage} on {self.chart.columns[self.column]}", *changes)
        found: list[Readout] = []
        for name, result in (("Kills", KILL), ("Stuns", STUN), ("Glances", GLANCE)):
            faces = [face for face in range(1, 7) if self._cell(self.damage, face) == result]
            if faces and result not in self.ignored:
                text = f"{faces[0]}+" if faces[0] < faces[-1] == 6 else span_of(faces)
                found.append(Readout(name, text, () if found else reasons, "on D6"))
        return found or [Readout("Kills", "No", reasons)]

    def _cell(self, damage: str, face: int) -> Result:
        score = max(1, min(face + self.bonus, 6))
        if "sonic" in self.weapon.tags and self.weapon.rolls:
            return UNHARMED if self.is_powered else COUNTED.get(status_at(score, self.weapon.rolls[0]), UNHARMED)
        return CELLS.get(str(self.chart.rows[6 * DAMAGE_CLASSES.index(damage) + score - 1][self.column]), UNHARMED)

    def _softened(self, result: Result, saves: list[tuple[Reason, set[Result]]]) -> Node:
        """Each save in turn, against the results that it can soften. Then immunities, and then a shock."""
        for place, (save, against) in enumerate(saves, 1):
            if result in against:
                test = TargetNumber.at_least("Save", save.why, int(save.value))
                milder = GLANCE if result == KILL else UNHARMED
                return Trial(test, self._softened(milder, saves[place:]), self._softened(result, saves[place:]))
        result, shock = UNHARMED if result in self.ignored else result, int(self.weapon.number("stuns_on"))
        if shock and result in (UNHARMED, GLANCE) and STUN not in self.ignored:
            return Trial(TargetNumber.at_least("Shock", "", shock), STUN, result)
        return result


def _worse_of(first: Node, second: Node) -> Node:
    after = {each: extended(second, partial(min, each, key=WORST_FIRST.index)) for each in WORST_FIRST}
    return extended(first, (after | {KILL: KILL}).__getitem__)


def span_of(faces: list[int]) -> str:
    return f"{faces[0]}–{faces[-1]}" if faces[1:] else str(faces[0])
