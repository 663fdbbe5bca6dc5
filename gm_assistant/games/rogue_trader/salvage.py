"""After a battle of a campaign: wrecks, damaged systems, and the weapons of the dead."""

from collections import Counter
from collections.abc import Iterator

from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.forces.editing import equipped
from gm_assistant.forces.roster import Item, Model
from gm_assistant.games.rogue_trader.kinds import MACHINES
from gm_assistant.games.rogue_trader.procedures.vehicles import is_damage
from gm_assistant.games.rogue_trader.profile import wounds
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.scenarios.aftermath import ESCAPES, Fate, Judge

OF_HUMAN_STOCK = ("Human", "Marine", "Beastman", "Halfling", "Ogryn", "Squat")
ALIEN, FAMILIAR = "Alien to the victors", "Familiar to the victors"


class Salvage:
    """Whoever holds the field does the salvaging. After a draw each side sees to its own."""

    def __init__(self, state: BattleState, judge: Judge, rules: Rulebook) -> None:
        self.judge, self.rules, self._rule = judge, rules, rules["rule:Salvage"]
        self._models = {
            side: [model for unit in state.units_of(side) for model in unit.unit.models] for side in state.battle.sides
        }
        self._aliens = {army.id for army in state.battle.armies if self._is_alien(army.id, army.name)}
        self._scrap: list[tuple[tuple[str, bool], int]] = []
        """The pile that each written-off wreck is on, and its size."""

    def weapons(self, unit: UnitState, model: Model) -> tuple[Item, ...]:
        """A weapon is special if it has a price, and fewer than half of its side carry one."""
        army = self._models[unit.side]
        carriers = Counter(item.entry.ref for each in army for item in each.items("weapon"))
        return tuple(
            item
            for place, item in enumerate(model.items("weapon"))
            if 2 * carriers[item.entry.ref] < len(army)
            and item.entry.number("points")
            and "plain" not in item.entry.tags
            if self.judge.chance(f"{model.id}/{place}", self._chance(unit), f"{item} salvaged", f"{item} destroyed")
        )

    def machine(self, unit: UnitState, model: Model) -> Iterator[Fate]:
        judge = self.judge
        if model.profile.kind not in MACHINES:
            if unit.is_slain(model):
                stands = judge.returns(model.id)
                yield Fate(unit, model, model if stands else None, judge.verdicts())
        elif unit.is_slain(model):
            keeper, pile = judge.winner or unit.side, self._pile(unit)
            is_repaired = judge.chance(model.id, self._chance(unit, model), "Repaired", "Written off")
            if not is_repaired:
                self._scrap.append((pile, wounds(model)))
            is_taken = is_repaired and keeper != unit.side
            is_taken = is_taken and judge.decide(f"{model.id}/taken", ("Captured", ESCAPES), "Captured") != ESCAPES
            captor = keeper if is_taken else ""
            yield Fate(unit, model, model if is_repaired else None, judge.verdicts(), captor, bool(captor))
        elif systems := [each for each in unit.condition(model.id).statuses if is_damage(each, model)]:
            chance, after = self._chance(unit, model, is_own=True), model
            for system, label in zip(systems, map(self.rules.label, systems), strict=True):
                if not judge.chance(f"{model.id}/{system.key}", chance, f"{label}: mended", f"{label}: not mended"):
                    after = equipped(after, Item(self.rules["injury:Damaged system"], note=label))
            yield Fate(unit, model, after, judge.verdicts())

    def _pile(self, unit: UnitState, is_own: bool = False) -> tuple[str, bool]:
        return (unit.side, False) if is_own else (self.judge.winner or unit.side, unit.side in self._aliens)

    def _chance(self, unit: UnitState, machine: Model | None = None, is_own: bool = False) -> int:
        """A wreck gives parts to a machine whose damage is no more than its own: our measure of size."""
        pile = self._pile(unit, is_own)
        wrecks = sum(each == pile and size >= wounds(machine) for each, size in self._scrap) if machine else 0
        return int(self._rule.number("alien" if pile[1] else "chance") + wrecks * self._rule.number("each_wreck"))

    def _is_alien(self, side: str, name: str) -> bool:
        if (winner := self.judge.winner) in ("", side):
            return False
        usual = FAMILIAR if self._race(side) == self._race(winner) else ALIEN
        return self.judge.term(f"The gear of {name} is", f"alien/{side}", (ALIEN, FAMILIAR), usual) == ALIEN

    def _race(self, side: str) -> str:
        races = Counter(model.profile.group for model in self._models[side] if model.profile.kind == "creature")
        race = races.most_common(1)[0][0] if races else ""
        return OF_HUMAN_STOCK[0] if race in OF_HUMAN_STOCK else race
