"""A battle as one side knows it. What is worked out from this cannot depend on another side's secrets."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, lru_cache

from msgspec.structs import replace

from gm_assistant.battle.audience import GM, knows
from gm_assistant.battle.open_rolls import names_in
from gm_assistant.battle.public_view import UNSEEN_SIDE
from gm_assistant.battle.side_view import KnownUnit, known_units, outside
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.tokens import is_stale
from gm_assistant.battle.turn import SET_UP
from gm_assistant.battle.units import UnitState, told_apart
from gm_assistant.engine.position import Position
from gm_assistant.errors import UserError
from gm_assistant.forces.roster import Model, Unit
from gm_assistant.plugin.game import Game
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.house import HouseRules
from gm_assistant.rules.kinds import Use
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.status import IN_MELEE
from gm_assistant.scenarios.scenario import Scenario

A_STRANGER = "the enemy"


class Knowledge:
    """What one seat knows at one position."""

    def __init__(self, reader: str, truth: Position, scenario: Scenario | None) -> None:
        self.reader, self.truth = reader, truth
        every = known_units(reader, truth.state, truth.game.seen_as)
        self.units = {each.id: each for each in every if each.last_seen is None}
        self.own = [key for key, each in self.units.items() if each.is_own]
        self.told = {each.id: each for each in _told_of(reader, truth.state, scenario) if each.id not in self.own}
        """Other sides' units whose profiles are in its pack, as they began."""

    @cached_property
    def position(self) -> Position:
        """With only the units and the scenery that it knows of. An enemy that it knows by sight is a stand-in."""
        if self.reader == GM:
            return self.truth
        real = self.truth.state
        units = {key: self._own(key) if each.is_own else self._other(each) for key, each in self.units.items()}
        own = told_apart({key: units[key] for key in self.own}, real.battle.side_names)
        state = BattleState(
            replace(real.battle, battlefield=real.battle.battlefield.known_to(self.reader)),
            real.rules,
            real.moment,
            units | own,
            real.schedule,
            durations={holder: each for holder, each in real.durations.items() if holder.unit in own},
            side_statuses={key: since for key, since in real.side_statuses.items() if key[0] == self.reader},
            features=real.features,
            placings={key: each for key, each in real.placings.items() if self._is_placed(key)},
        )
        return Position(self.truth.game, state)

    def own_unit(self, unit_id: str) -> UnitState:
        """The refusal is the same for another side's unit as for none."""
        if unit_id not in self.own or not (unit := self.position.state.units[unit_id]).is_in_play:
            raise UserError("That is not one of your units in play.")
        return unit

    def side_name(self, side: str) -> str:
        is_known = knows(self.reader, (side,)) or any(each.side == side for each in self.units.values())
        return self.truth.state.battle.army(side).name if is_known else UNSEEN_SIDE

    def veiled(self, text: str) -> str:
        """For words that were written for the GM."""
        if self.reader == GM or not text:
            return text
        known, pattern = self._names
        return pattern.sub(lambda found: found[0] if found[0] in known else A_STRANGER, text)

    @cached_property
    def _names(self) -> tuple[set[str], re.Pattern[str]]:
        real = self.truth.state.units
        known = set(names_in([*self.position.state.units.values(), *(real[key] for key in self.own)]))
        longest_first = sorted(known.union(names_in(real.values())), key=len, reverse=True)
        return known, re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)")

    def _is_placed(self, key: str) -> bool:
        real = self.truth.state
        return key in self.own or (key in self.units and not is_stale(real.units[key], real))

    def _own(self, key: str) -> UnitState:
        unit = self.truth.state.units[key]
        return replace(unit, links={link: since for link, since in unit.links.items() if link[1] in self.units})

    def _other(self, known: KnownUnit) -> UnitState:
        real, game = self.truth.state.units[known.id], self.truth.game
        standing = {model.id for model in real.standing}
        told = self.told.get(known.id, Unit("", ""))
        if models := tuple(model for model in told.models if model.id in standing):
            unit = Unit(known.id, told.name, models)
        else:
            looks = map(game.seen_as, outside(real.standing))
            stand_ins = (Model(f"seen {place}", _profile_like(look, game)) for place, look in enumerate(sorted(looks)))
            unit = Unit(known.id, known.name, tuple(stand_ins))
            self.told.pop(known.id, None)
        melees = {link: since for link, since in real.links.items() if link[0] == IN_MELEE and link[1] in self.units}
        return UnitState(known.side, unit, statuses=dict.fromkeys(known.statuses, SET_UP), links=melees)


def _told_of(reader: str, state: BattleState, scenario: Scenario | None) -> Iterator[Unit]:
    for army in state.battle.armies:
        if scenario and (side := scenario.side(army.id)):
            pairs = zip(army.drawn, army.units, strict=False)
            yield from (unit for source, unit in pairs if knows(reader, side.audience_of(source)))


@lru_cache(maxsize=256)
def _profile_like(look: str, game: Game) -> Entry:
    """One of the book's, chosen by the look alone. It stands in for size and shape, and its figures never show."""
    every = [entry for kind in game.rules.kinds_for(Use.PROFILE) for entry in game.rules.book.entries(kind)]
    named = (entry for entry in every if entry.name == look)
    alike = (entry for entry in every if game.seen_as(Model("", entry)) == look)
    profile = next(named, None) or next(alike, None)
    with suppress(UserError, IndexError):
        profile = profile or game.rules.under(HouseRules(game.id)).find(game.manifest.stand_ins[-1].profile)
    return replace(profile, name=look) if profile else Entry("", look)


@lru_cache(maxsize=4)
def open_rules(rules: Rulebook) -> Rulebook:
    """Of these house rules, the rulings and the changes to general rules. Any other might tell of a surprise."""
    house = rules.house
    figures = {ref: each for ref, each in house.figures.items() if ref.startswith("rule:")}
    return rules.under(HouseRules(house.system, figures=figures, readings=house.readings))
