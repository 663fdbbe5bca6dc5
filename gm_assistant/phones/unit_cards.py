"""A seat's units, with all that their record sheets would say, and the enemies that it can see."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant import measures
from gm_assistant.battle.audience import GM
from gm_assistant.battle.known_tokens import Token
from gm_assistant.battle.units import UnitState
from gm_assistant.forces.editing import grouped
from gm_assistant.forces.roster import Model
from gm_assistant.handouts.sheets import gear_tables
from gm_assistant.phones.knowledge import Knowledge
from gm_assistant.phones.views import Choice, Figure, Gear, Mark, Profile, Unit, Victim
from gm_assistant.plugin.game import Game
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.status import STATUS
from gm_assistant.wording import multiple, out_of


class Sheet(NamedTuple):
    """What is slow to work out of a unit, and changes only when the unit does."""

    victims: tuple[Victim, ...]
    profiles: tuple[Profile, ...]
    gear: tuple[Gear, ...]
    rules: tuple[Choice, ...]


class UnitCards:
    """It keeps each unit's sheet from one view to the next."""

    def __init__(self) -> None:
        self._sheets: dict[str, tuple[object, Sheet]] = {}

    def for_seat(self, known: Knowledge, tokens: dict[str, Token]) -> Iterator[Unit]:
        state, game = known.position.state, known.position.game
        for unit in sorted(state.units.values(), key=lambda each: not known.units[each.id].is_own):
            army, seen = state.battle.army(unit.side), known.units[unit.id]
            letter = tokens[unit.id].squad.letter if unit.id in tokens else ""
            strength = out_of(len(unit.standing), unit.unit.size) if seen.is_own else str(seen.standing)
            marks = game.tracker.marks(unit, state) if seen.is_own else map(state.mark, seen.statuses)
            shown = tuple(Mark(*each) for each in marks)
            card = Unit(
                unit.id, unit.name, letter, army.name, army.colour, seen.is_own, seen.standing != 0, strength, shown
            )
            if seen.is_own:
                can_move = known.reader != GM and unit.is_on_table
                sheet = self._sheet(unit, game)._asdict()
                card = replace(card, is_in_play=unit.is_in_play, can_move=can_move, notes=unit.unit.notes, **sheet)
            yield card

    def _sheet(self, unit: UnitState, game: Game) -> Sheet:
        basis = unit.unit, unit.conditions, unit.statuses, game.rules, measures.unit()
        if unit.id not in self._sheets or self._sheets[unit.id][0] != basis:
            models = grouped(game.as_it_stands(unit, model) for model in unit.standing)
            rules = {each.ref: Choice(each.ref, each.name) for each in rules_of(unit, game)}
            profiles = tuple(_profile(model, game) for model in models)
            sheet = Sheet(tuple(_victims(unit, game)), profiles, tuple(_gear(models, game)), tuple(rules.values()))
            self._sheets[unit.id] = basis, sheet
        return self._sheets[unit.id][1]


def rules_of(unit: UnitState, game: Game) -> Iterator[Entry]:
    """Its statuses, its profiles, and the rules that its record sheet would have."""
    yield from map(game.rules.status, (*unit.statuses, *unit.models_with))
    for run in unit.runs:
        yield run[0].profile
        yield from game.sheet_rules(run[0])


def _victims(unit: UnitState, game: Game) -> Iterator[Victim]:
    alike: dict[tuple[str, int], list[Model]] = {}
    for model in unit.falling_order:
        alike.setdefault((unit.unit.label_of(model), unit.wounds_on(model)), []).append(model)
    for (label, taken), models in alike.items():
        left = game.wounds_left(unit, models[0])
        wounds = out_of(left, left + taken, " wounds left") if left + taken > 1 else ""
        yield Victim(models[0].id, f"{len(models)} × {label}" if models[1:] else label, wounds)


def _profile(model: Model, game: Game) -> Profile:
    stats = (*game.stats(model), *(each for each in game.other_stats(model) if each.text))
    return Profile(
        multiple(model.count, model.title),
        tuple(Figure(each.spec.label, each.text) for each in stats),
        ", ".join(str(item) for item in model.gear if item.entry.kind != STATUS.name),
    )


def _gear(models: tuple[Model, ...], game: Game) -> Iterator[Gear]:
    for table in gear_tables(models, game):
        for name, *figures, rules in table.rows:
            yield Gear(name, tuple(map(Figure, table.columns, figures)), rules)
