"""Leaders' command abilities: whom they reach, and what they add."""

from collections.abc import Iterator
from typing import NamedTuple

from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.form import Form
from gm_assistant.forces.roster import Model
from gm_assistant.games.star_wars import kinds, profile, turn
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.kinds import FigureSpec
from gm_assistant.rules.reasons import Reason

USUALLY_REACHED = (kinds.TROOPS, kinds.HEAVY_WEAPONS, kinds.ELITES, kinds.ATTACK_VEHICLES)


class Commanded(NamedTuple):
    """A unit, with the command abilities that it is under."""

    unit: UnitState
    commands: list[Entry]

    def score(self, model: Model, spec: FigureSpec, key: str = "") -> list[Reason]:
        return [*profile.own(model, spec, key), *self.bonuses(model, spec)]

    def bonuses(self, model: Model, spec: FigureSpec) -> list[Reason]:
        category = profile.category(model) if profile.is_leader(model) else profile.unit_category(self.unit.unit)
        given = (each for each in self.commands if each.number(spec.key) and reaches(each, category))
        return [profile.bonus(each, spec.key) for each in given]

    def best(self, spec: FigureSpec) -> list[Reason]:
        return max((self.score(model, spec) for model in self.unit.standing), key=profile.total, default=[])


def reaches(command: Entry, category: str) -> bool:
    named = [each for each, tag in kinds.REACHES.items() if tag in command.tags]
    return category in (named or USUALLY_REACHED)


def on_offer(unit: UnitState, state: BattleState | None) -> Iterator[tuple[Entry, bool]]:
    """Each that could reach the unit, and whether the battle shows that it does. A retreating Leader gives none."""
    friends = state.units_of(unit.side) if state and unit.id in state.units else [unit]
    categories = {profile.unit_category(unit.unit), *map(profile.category, filter(profile.is_leader, unit.standing))}
    has_moved = state is None or any(unit.did(deed, state.moment) for deed in (turn.MOVED, turn.RAN))
    for source in (each for each in friends if each.is_fit):
        is_near = source.id in (unit.id, *unit.linked(turn.IN_RANGE_OF))
        for item in (item for model in source.standing for item in model.items("command")):
            if any(reaches(item.entry, category) for category in categories):
                is_barred = has_moved and "if-stationary" in item.entry.tags
                yield from [(item.entry, (is_near or "range" not in item.entry.figures) and not is_barred)] * item.count


def ask(unit: UnitState, state: BattleState | None, form: Form, *specs: FigureSpec) -> Commanded:
    """Offers only those that would change one of these figures."""
    taken: list[Entry] = []
    for place, (command, applies) in enumerate(on_offer(unit, state)):
        matters = any(command.number(spec.key) for spec in specs)
        if matters and form.toggle(f"{unit.id}/command {place}", command.name, applies):
            taken += [command] * ("does-not-stack" not in command.tags or command not in taken)
    return Commanded(unit, taken)


def known(unit: UnitState, state: BattleState) -> Commanded:
    return ask(unit, state, Form(), *kinds.BONUSES)
