"""Finds words in a player's brief that name something hidden from that player."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gm_assistant.battle.audience import knows
from gm_assistant.forces.roster import Unit
from gm_assistant.rules import names
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.scenarios.battle_setup import Forces
from gm_assistant.scenarios.scenario import Scenario, Side
from gm_assistant.scenarios.sequels import STORY
from gm_assistant.scenarios.story import ROLL_CALL
from gm_assistant.scenarios.view import View, unseen_by, view_for

SHORTEST_NAME = 3


class Leak(NamedTuple):
    """A name that a side can read, of something that is hidden from it."""

    key: str
    text: str
    side: Side
    name: str

    def is_in(self, words: str) -> bool:
        return _phrase(self.name) in _phrase(words)


def leaks(scenario: Scenario, forces: Forces, rules: Rulebook, reader: str = "") -> Iterator[Leak]:
    """In one reader's pack, or in all of them. Those that the GM has waived are left out."""
    for side in (side for side in scenario.sides if reader in ("", side.id)):
        view = view_for(side.id, scenario, forces, rules)
        texts, known = list(_texts(view)), _phrase(" ".join(_known(view)))
        for name, what in dict(_secrets(side, scenario, forces)).items():
            phrase, key = _phrase(name), f"leak/{side.id}/{names.key(name)}"
            if len(phrase.strip()) >= SHORTEST_NAME and phrase not in known and key not in scenario.waived:
                for place in (place for place, text in texts if phrase in text):
                    text = f"{side.name} can read “{name}” in {place}, but that {what} is hidden from them."
                    yield Leak(key, text, side, name)
                    break


def _phrase(text: str) -> str:
    """Whole words, whatever their case, plural or markup."""
    return f" {' '.join(word.removesuffix('s') or word for word in names.words(text))} "


def _texts(view: View) -> Iterator[tuple[str, str]]:
    brief = view.brief
    yield "the title", _phrase(view.title)
    for each in (*brief.passages, *brief.special_rules):
        # Their own fallen sergeant gives away nothing of the enemy's.
        text = ROLL_CALL.sub("", each.text) if each.heading == STORY else each.text
        yield f"“{each.heading}”" if each.heading else "a paragraph", _phrase(f"{each.heading} {text}")
    yield from (("an objective", _phrase(aim.text)) for aim in brief.aims)
    yield from (("a timer", _phrase(clock.title)) for clock in brief.clocks)
    yield from (("the map", _phrase(item.label)) for item in brief.map.battlefield.marks)


def _known(view: View) -> Iterator[str]:
    """A name that they have on their own sheets is no secret."""
    for force in view.forces:
        yield force.name
        for unit in force.units:
            yield unit.name
            yield from (f"{model.name} {model.profile.name}" for model in unit.models)


def _secrets(reader: Side, scenario: Scenario, forces: Forces) -> Iterator[tuple[str, str]]:
    items = scenario.battlefield.marks
    shown = {item.label for item in items if knows(reader.id, item.audience)}
    yield from ((item.label, "mark on the map") for item in items if item.label not in shown)
    yield from ((timer.title, "timer") for timer in scenario.timers if not timer.is_open)
    for side in scenario.sides:
        units = [unit for unit in forces[side.id] if not knows(reader.id, side.audience_of(unit.id))]
        yield from ((name, "character") for name in _characters(units))
        yield from ((unit.name, "unit") for unit in units)
    yield from ((side.name, "side") for side in unseen_by(reader.id, scenario, forces))


def _characters(units: Iterable[Unit]) -> Iterator[str]:
    """A surname is enough to give one away."""
    for name in (model.name for unit in units for model in unit.models if model.name):
        yield name
        yield from (word for word in re.findall(r"(?<= )\w+$", name) if word.istitle())
