"""What each of the reader's units needs against each enemy that the reader knows of."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import NamedTuple, TypeAlias, TypeVar
from weakref import WeakKeyDictionary

import msgspec
from msgspec.structs import replace

from gm_assistant.combat.cancellation import checkpoint
from gm_assistant.forces.roster import Model, Unit
from gm_assistant.plugin.game import Game
from gm_assistant.plugin.printables import Scores, duel
from gm_assistant.plugin.trials import matchup
from gm_assistant.scenarios.view import View
from gm_assistant.wording import listed

T = TypeVar("T")
MOST_SORTS, MOST_KEPT = 30, 5000

Lines: TypeAlias = tuple[Scores, ...]
_worked_out = WeakKeyDictionary[Game, dict[tuple[bytes, bytes, str], Lines]]()
"""By attacker, target and cause. Each side's pack needs what the GM's did, and so does each new preview."""


class MatchupCard(NamedTuple):
    """Units that need just the same scores share a card, and so do enemies."""

    title: str
    colour: str
    against: tuple[tuple[str, Lines], ...]


class Squad(NamedTuple):
    """A unit, as the sorts of model in it."""

    name: str
    sorts: dict[int, str]
    """What it calls each of its sorts of model, by their places in the list of all sorts."""


def matchup_cards(view: View, game: Game) -> list[MatchupCard]:
    places, sorts, attacks = dict[bytes, int](), list[Model](), game.attacks()
    known = _worked_out.setdefault(game, {})
    if len(known) > MOST_KEPT:
        known = _worked_out[game] = {}

    def sort_of(model: Model) -> int:
        bare = replace(model, id="model", count=1, name="", leader=False, post="")
        if places.setdefault(key := msgspec.msgpack.encode(bare), len(sorts)) == len(sorts):
            sorts.append(bare)
        return places[key]

    def squads(units: Sequence[Unit]) -> list[Squad]:
        """Where nearly every model is different, each unit's commonest stands for it."""
        is_motley = len({sort_of(model) for unit in units for model in unit.models}) > MOST_SORTS
        found = []
        for unit in units:
            models = sorted(unit.models, key=lambda model: (-model.count, model.leader))[: 1 if is_motley else None]
            name = f"{unit.name} ({models[0].title})" if is_motley and unit.models[1:] else unit.name
            found.append(Squad(name, {sort_of(model): unit.label_of(model) for model in models}))
        return [squad for squad in found if squad.sorts]

    @cache
    def as_target(sort: int, cause: str) -> int:
        return sort_of(game.as_target(sorts[sort], cause))

    @cache
    def digest(sort: int) -> bytes:
        return hashlib.sha256(msgspec.msgpack.encode(sorts[sort])).digest()

    def lines(attacker: int, target: int, cause: str) -> Lines:
        if (key := (digest(attacker), digest(target), cause)) not in known:
            checkpoint()
            procedures = (each for each in attacks if each.cause == cause)
            known[key] = tuple(matchup(game, duel(sorts[attacker], sorts[target]), procedures))
        return known[key]

    def needs(attacker: int, target: int) -> Lines:
        causes = dict.fromkeys(each.cause for each in attacks)
        return tuple(line for cause in causes for line in lines(attacker, as_target(target, cause), cause))

    armies, cards = [squads(force.units) for force in view.forces], []
    for force, army in zip(view.forces, armies, strict=True):
        enemies = [squad for other in armies if other is not army for squad in other]
        if force.is_own:
            alike = _gathered((_against(squad, enemies, needs), squad.name) for squad in army)
            cards += [MatchupCard(title, force.colour, against) for title, against in alike if against]
    return cards


def _against(squad: Squad, enemies: list[Squad], needs: Callable[[int, int], Lines]) -> tuple[tuple[str, Lines], ...]:
    @cache
    def lines_against(target: int) -> Lines:
        users = defaultdict[Scores, list[str]](list)
        for sort, label in squad.sorts.items():
            for line in needs(sort, target):
                users[line].append(label)
        # Those whose scores differ from the rank and file's with the same weapon are named.
        usual = {line.attack: line for line in reversed(users)}
        return tuple(
            line if usual[line.attack] is line else line._replace(attack=f"{listed(who)}: {line.attack}")
            for line, who in users.items()
        )

    found = []
    for enemy in enemies:
        rank_and_file = lines_against(next(iter(enemy.sorts)))
        found.append((rank_and_file, enemy.name))
        odd = [(lines, label) for sort, label in enemy.sorts.items() if (lines := lines_against(sort)) != rank_and_file]
        found += [(lines, f"{label} in {enemy.name}") for lines, label in odd]
    return tuple((title, lines) for title, lines in _gathered(found) if lines)


def _gathered(named: Iterable[tuple[T, str]]) -> list[tuple[str, T]]:
    """Equal things under all their names."""
    names = defaultdict[T, list[str]](list)
    for thing, name in named:
        names[thing].append(name)
    return [(listed(dict.fromkeys(each)), thing) for thing, each in names.items()]
