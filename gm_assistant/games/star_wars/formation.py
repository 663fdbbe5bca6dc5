"""A unit as it fights: under its statuses, and the command abilities that reach it."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TypeVar

from gm_assistant.battle.measuring import Stature
from gm_assistant.battle.melees import melee_of
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.survey import survey_of
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.form import Form
from gm_assistant.forces.roster import Model
from gm_assistant.games.star_wars import kinds, profile
from gm_assistant.games.star_wars.stats import Combatant, total
from gm_assistant.games.star_wars.statuses import IN_RANGE_OF, MOVED, RAN
from gm_assistant.games.star_wars.vocabulary import COMMANDING, INITIATIVE
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.names import slug
from gm_assistant.rules.reasons import Reason
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.status import IN_MELEE, STATUS
from gm_assistant.rules.vocabulary import Term
from gm_assistant.wording import tenths

T = TypeVar("T")
REACHED_BY_TAG = {slug(category): category for category in kinds.CATEGORIES}
USUALLY_REACHED = (kinds.TROOPS, kinds.HEAVY_WEAPONS, kinds.ELITES, kinds.ATTACK_VEHICLES)


class Formation:
    """A unit, with all that bears on its models."""

    def __init__(self, unit: UnitState, rules: Rulebook, state: BattleState | None) -> None:
        self.unit, self.rules, self.state = unit, rules, state
        self._category = profile.unit_category(unit.unit)
        self.commands: list[Entry] = []
        deeds = [deed for deed in unit.deeds if state and unit.did(deed, state.moment)]
        self.has_moved = MOVED in deeds or RAN in deeds
        self._statuses = [*deeds, *(link for link, _ in unit.links if state and state.linked(unit, link))]

    def commanded(self, form: Form, *amounts: Term) -> "Formation":
        """Takes up command abilities. It asks the GM about those that could change one of these amounts."""
        for place, (command, label, applies) in enumerate(self._commands_on_offer()):
            if command.effects or any(command.number(each.id) for each in amounts):
                applies = form.toggle(f"{self.unit.id}/command {place}", label, applies)
            if applies and not ("does-not-stack" in command.tags and command in self.commands):
                self.commands.append(command)
        return self

    @cached_property
    def sorts(self) -> list[Combatant]:
        """One for each run of like models."""
        found = []
        for model, *_ in self.unit.runs:
            statuses = map(self.rules.status, dict.fromkeys((*self.unit.statuses_of(model), *self._statuses)))
            commands = (each for each in self.commands if self._is_reached(model, each))
            found.append(Combatant.of(model, self.rules, *statuses, *commands))
        return found

    def each(self, ask: Callable[[Combatant], T]) -> dict[str, T]:
        """By model, in the order that they fall. Like models get the very same answer."""
        answers = zip(self.unit.runs, map(ask, self.sorts), strict=True)
        return {model.id: answer for run, answer in answers for model in run}

    def best(self, amount: Term, facts: dict[Term, bool] | None = None) -> tuple[Reason, ...]:
        return max((each.given(facts or {}).score(amount) for each in self.sorts), key=total, default=())

    def why_not(self, *actions: Term) -> str:
        """Empty if any of its models may do them all."""
        if not self.unit.is_on_table and self.state:
            return "It is not on the table."
        forbidding = [next(filter(None, map(each.forbidden, actions)), None) for each in self.sorts]
        if not (forbidding and all(forbidding) and (entry := forbidding[0])):
            return ""
        return entry.summary if entry.kind == STATUS.name and entry.summary else f"{entry.name} forbids it."

    def objections(self, action: Term) -> list[str]:
        return [f"{self.unit.name}: {reason}"] if (reason := self.why_not(action)) else []

    def _is_reached(self, model: Model, command: Entry) -> bool:
        named = [REACHED_BY_TAG[tag] for tag in command.tags if tag in REACHED_BY_TAG]
        return (kinds.LEADERS if profile.is_leader(model) else self._category) in (named or USUALLY_REACHED)

    def _commands_on_offer(self) -> Iterator[tuple[Entry, str, bool]]:
        """Each that could reach the unit, its label, and whether the battle shows that it does."""
        unit, state = self.unit, self.state
        friends = state.units_of(unit.side) if state and unit.id in state.units else [unit]
        given = ((each, run, item) for each in friends for run in each.runs for item in run[0].items("command"))
        for source, leaders, item in given:
            may_command = source.is_on_table and not source.effects(leaders[0], self.rules).forbidden(COMMANDING)
            if may_command and any(self._is_reached(run[0], item.entry) for run in unit.runs):
                is_near = "range" not in item.entry.figures or source.id in (unit.id, *unit.linked(IN_RANGE_OF))
                inches = None if is_near or not state else survey_of(state).inches(unit, source)
                label = item.entry.name
                if inches is not None:
                    is_near, label = round(inches, 1) <= item.entry.number("range"), f"{label} ({tenths(inches)}″ away)"
                is_barred = (self.has_moved or not state) and "if-stationary" in item.entry.tags
                yield from [(item.entry, label, is_near and not is_barred)] * (item.count * len(leaders))


def in_battle(unit: UnitState, state: BattleState) -> Formation:
    return Formation(unit, state.rules, state).commanded(Form())


def initiative(unit: UnitState, state: BattleState) -> int:
    return total(in_battle(unit, state).best(INITIATIVE))


def quickest(units: list[UnitState], state: BattleState) -> UnitState:
    return max(units, key=lambda unit: initiative(unit, state)) if units[1:] else units[0]


def is_locked(unit: UnitState, enemy: UnitState, state: BattleState) -> bool:
    """Whether two units in a melee have been fighting each other since an earlier round."""
    return unit.links[IN_MELEE, enemy.id].turn < state.moment.turn


def locked_together(unit: UnitState, state: BattleState) -> list[UnitState]:
    """Those of its melee that are locked, and so not those that have just come into it."""
    every = melee_of(unit, state)
    return [each for each in every if any(is_locked(each, foe, state) for foe in state.linked(each, IN_MELEE))]


def stature(unit: UnitState) -> Stature:
    return Stature(any(profile.category(model) in kinds.VEHICLES for model in unit.standing))
