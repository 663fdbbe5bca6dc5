"""A unit as it fights: under its statuses, and the command abilities that reach it."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TypeVar

from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.form import Form
from gm_assistant.forces.roster import Model
from gm_assistant.games.star_wars import kinds, profile
from gm_assistant.games.star_wars.stats import Fighter, total
from gm_assistant.games.star_wars.statuses import IN_RANGE_OF, MOVED, RAN
from gm_assistant.games.star_wars.vocabulary import COMMANDING
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.reasons import Reason
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.status import STATUS
from gm_assistant.rules.vocabulary import Term

T = TypeVar("T")
USUALLY_REACHED = (kinds.TROOPS, kinds.HEAVY_WEAPONS, kinds.ELITES, kinds.ATTACK_VEHICLES)


class Squad:
    """A unit, with all that bears on its models."""

    def __init__(self, unit: UnitState, rules: Rulebook, state: BattleState | None) -> None:
        self.unit, self.rules, self.state = unit, rules, state
        self.category = profile.unit_category(unit.unit)
        self.commands: list[Entry] = []
        deeds = [deed for deed in unit.deeds if state and unit.did(deed, state.moment)]
        self.has_moved = MOVED in deeds or RAN in deeds
        self._statuses = [*deeds, *(link for link, _ in unit.links if state and state.linked(unit, link))]

    def commanded(self, form: Form, *amounts: Term) -> "Squad":
        """Takes up command abilities. It asks the GM about those that could change one of these amounts."""
        for place, (command, applies) in enumerate(self._commands_on_offer()):
            if command.effects or any(command.number(each.id) for each in amounts):
                applies = form.toggle(f"{self.unit.id}/command {place}", command.name, applies)
            if applies and not ("does-not-stack" in command.tags and command in self.commands):
                self.commands.append(command)
        return self

    def fighter(self, model: Model) -> Fighter:
        statuses = map(self.rules.status, dict.fromkeys((*self.unit.statuses_of(model), *self._statuses)))
        commands = (each for each in self.commands if _reaches(each, self._category_of(model)))
        return Fighter.of(model, self.rules, *statuses, *commands)

    @cached_property
    def fighters(self) -> dict[str, Fighter]:
        """By model. Like models share one."""
        models = self.unit.falling_order
        return {model.id: each for model, each in zip(models, self.unit.for_each(models, self.fighter), strict=True)}

    @cached_property
    def sorts(self) -> list[Fighter]:
        return list({id(each): each for each in self.fighters.values()}.values())

    def each(self, ask: Callable[[Fighter], T]) -> dict[str, T]:
        """By model. Like models get the very same answer."""
        answers = {id(each): ask(each) for each in self.sorts}
        return {model_id: answers[id(each)] for model_id, each in self.fighters.items()}

    def best(self, amount: Term, facts: dict[Term, bool] | None = None) -> tuple[Reason, ...]:
        return max((each.given(facts or {}).score(amount) for each in self.sorts), key=total, default=())

    def why_not(self, action: Term) -> str:
        """Empty if any of its models may."""
        forbidding = [each.forbidden(action) for each in self.sorts]
        if not (forbidding and all(forbidding) and (entry := forbidding[0])):
            return ""
        return entry.summary if entry.kind == STATUS.name and entry.summary else f"{entry.name} forbids it."

    def _category_of(self, model: Model) -> str:
        return kinds.LEADERS if profile.is_leader(model) else self.category

    def _commands_on_offer(self) -> Iterator[tuple[Entry, bool]]:
        """Each that could reach the unit, and whether the battle shows that it does."""
        unit, state = self.unit, self.state
        friends = state.units_of(unit.side) if state and unit.id in state.units else [unit]
        given = ((each, model, item) for each in friends for model in each.standing for item in model.gear)
        for source, leader, item in (each for each in given if each[2].entry.kind == "command"):
            may_command = source.is_on_table and not source.effects(leader, self.rules).forbidden(COMMANDING)
            if may_command and any(_reaches(item.entry, self._category_of(model)) for model in unit.standing):
                is_near = "range" not in item.entry.figures or source.id in (unit.id, *unit.linked(IN_RANGE_OF))
                is_barred = (self.has_moved or not state) and "if-stationary" in item.entry.tags
                yield from [(item.entry, is_near and not is_barred)] * item.count


def _reaches(command: Entry, category: str) -> bool:
    return category in ([each for each, tag in kinds.REACHES.items() if tag in command.tags] or USUALLY_REACHED)


def in_battle(unit: UnitState, state: BattleState) -> Squad:
    return Squad(unit, state.rules, state).commanded(Form())
