"""What goes on a force's counters and blips."""

from collections.abc import Iterator
from hashlib import sha256
from itertools import count
from typing import NamedTuple

from gm_assistant.forces.editing import grouped
from gm_assistant.forces.roster import Unit
from gm_assistant.plugin.game import Game
from gm_assistant.plugin.printables import Footprint, Role
from gm_assistant.scenarios.view import KnownForce


class Counter(NamedTuple):
    """What goes on one model's counter."""

    number: int
    unit: str
    label: str
    role: Role
    footprint: Footprint | None
    names: tuple[str, str]
    """The model's and its profile's, under which the GM may have given it a picture or a size."""


def counters(unit: Unit, first_number: int, game: Game) -> Iterator[Counter]:
    """In the order of the record sheet."""
    numbers = count(first_number)
    for model in grouped(unit.models):
        face = unit.label_of(model), game.role(model), game.footprint(model), (model.title, model.profile.name)
        yield from (Counter(next(numbers), unit.name, *face) for _ in range(model.count))


def initials(side: str) -> str:
    """They tell the sides apart where there is no colour."""
    return "".join(word[0] for word in side.split() if word[0].isalnum() and word.lower() != "the").upper()[:2]


def blips(force: KnownForce) -> dict[str, int]:
    """By unit. They are shuffled, or the first would be the commander; and by this side's ids alone, so packs agree."""
    shuffled = sorted(force.hidden, key=lambda unit: sha256(unit.encode()).digest())
    return {unit: number for number, unit in enumerate(shuffled, 1)}
