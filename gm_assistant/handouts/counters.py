"""What goes on a force's counters and blips, and on status markers."""

from collections.abc import Iterator
from hashlib import sha256
from itertools import count
from typing import NamedTuple

from gm_assistant.battle.squad_marks import SquadMark
from gm_assistant.forces.editing import grouped
from gm_assistant.forces.roster import Unit
from gm_assistant.plugin.game import Game
from gm_assistant.plugin.printables import Footprint, Role
from gm_assistant.rules.status import ICONS, STATUS, mark_of
from gm_assistant.scenarios.view import KnownForce


class Counter(NamedTuple):
    """What goes on one model's counter."""

    mark: SquadMark
    number: int
    """Within its unit."""
    label: str
    weapon: str
    role: Role
    footprint: Footprint | None
    names: tuple[str, str]
    """The model's and its profile's, under which the GM may have given it a picture or a size."""


class CounterSet(NamedTuple):
    """Those of one side's counters and blips that a reader is given."""

    name: str
    colour: str
    initials: str
    secret: str
    """Whom they are for, unless they are for the open table."""
    counters: list[Counter]
    blips: dict[int, str]
    """The names of its hidden units, by the numbers on their blips."""


class Marker(NamedTuple):
    """One sort of status marker."""

    name: str
    icon: str
    copies: int


def markers(game: Game) -> list[Marker]:
    """With the icons that the window shows."""
    icons = {each.name: mark_of(each, "").icon for each in game.rules.entries(STATUS.name)}
    icons |= {name: icon for name, icon in game.manifest.marker_icons.items() if icon in ICONS.split("|")}
    return [Marker(name, icons.get(name, "dot"), copies) for name, copies in game.manifest.markers.items()]


def counter_set(force: KnownForce, game: Game, secret: str) -> CounterSet:
    units, numbers = [unit for unit in force.units if unit.id in force.cut_outs], blips(force)
    made = [each for unit in units for each in _counters(unit, force.marks[unit.id], unit.id in force.strangers, game)]
    key = sorted((numbers[unit.id], unit.name) for unit in units if unit.id in numbers)
    return CounterSet(force.name, force.colour, initials(force.name), secret, made, dict(key))


def _counters(unit: Unit, mark: SquadMark, is_stranger: bool, game: Game) -> Iterator[Counter]:
    """In the order of the record sheet. A stranger's say only what its miniatures would."""
    numbers = count(1)
    for model in grouped(unit.models):
        label, role = model.title, game.role(model)
        if is_stranger:
            label = game.seen_as(model)
            if role is Role.PSYKER:
                role = Role.LEADER if model.leader else Role.TROOPER
        weapon = game.main_weapon(model)
        face = label, weapon.name if weapon else "", role, game.footprint(model), (model.title, model.profile.name)
        yield from (Counter(mark, next(numbers), *face) for _ in range(model.count))


def initials(side: str) -> str:
    """They tell the sides apart where there is no colour."""
    words = [word for word in side.split() if word[0].isalnum() and word.lower() != "the"]
    # One letter would be taken for a squad's.
    return words[0][:2].capitalize() if len(words) == 1 else "".join(word[0] for word in words).upper()[:2]


def blips(force: KnownForce) -> dict[str, int]:
    """By unit. They are shuffled, or the first would be the commander; and by this side's ids alone, so packs agree."""
    shuffled = sorted(force.hidden, key=lambda unit: (unit in force.untold, sha256(unit.encode()).digest()))
    return {unit: number for number, unit in enumerate(shuffled, 1)}
