"""The results of one press of Roll, and changes to some of their lines that keep the rest."""

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from gm_assistant.combat.cancellation import checkpoint
from gm_assistant.dice.notation import odds_of
from gm_assistant.dice.source import Dice, SeededDice
from gm_assistant.errors import UserError
from gm_assistant.forces.pricing import Pricer
from gm_assistant.generators.interpreter import generate
from gm_assistant.generators.lines import LineKind, RollLine, walk
from gm_assistant.generators.request import GeneratorRequest
from gm_assistant.generators.result import Generated

TRIES_TO_SPARE_THE_REST = 50
TRIES_FOR_A_FORCE = 6


class Spot(NamedTuple):
    """Where a line is in a batch."""

    result: int
    path: str


class Batch(Struct, frozen=True):
    """The results of one press of Roll, with the lines that are locked."""

    results: tuple[Generated, ...]
    seed: int | None
    """None once the seed no longer repeats it."""
    locks: frozenset[Spot] = frozenset()
    before: frozenset[str] = frozenset()
    """The rows that earlier batches had drawn."""

    @classmethod
    def roll(
        cls,
        order: GeneratorRequest,
        count: int,
        game: Pricer,
        dice: SeededDice,
        last: "Batch | None" = None,
        on_progress: Callable[[float], object] = bool,
    ) -> "Batch":
        """What is locked in the last batch carries over, if that came from the same generator."""
        held = last if last and last.locks and last.results[0].order.source.ref == order.source.ref else None
        order.check_draws(count)
        before = order.drawn
        results = []
        for place in range(count):
            checkpoint()
            on_progress(place / count)
            if held and place < len(held.results):
                results.append(held._rolled_around_locks(place, order, game, dice))
            else:
                results.append(generate(order, game, dice))
            order = replace(order, drawn=order.drawn | results[-1].drawn)
        if held:
            return cls(tuple(results), None, frozenset(spot for spot in held.locks if spot.result < count), before)
        return cls(tuple(results), dice.seed, before=before)

    @property
    def title(self) -> str:
        first = self.results[0]
        return first.title if len(self.results) == 1 else f"{len(self.results)} × {first.order.source.name}"

    @property
    def drawn(self) -> frozenset[str]:
        """The rows that are out of the table, after this batch and those that it followed."""
        return self.before.union(*(each.drawn for each in self.results))

    def line(self, spot: Spot) -> RollLine | None:
        lines = self.results[spot.result].lines if spot.result < len(self.results) else ()
        return next((line for line in walk(lines) if line.path == spot.path), None)

    def with_lock_toggled(self, spot: Spot) -> "Batch":
        return replace(self, locks=self.locks ^ {spot})

    def rerolled(self, spot: Spot, game: Pricer, dice: Dice) -> "Batch":
        """A model's line, or a roll on a table, has all the lines under it re-rolled too, but for the locked ones."""
        result = self.results[spot.result]
        line = self.line(spot) or RollLine("", "", lines=list(result.lines))
        spared = {each.path for each in _locked(line.lines, self._locks_in(spot.result))}
        going = {line.path} if line.dice else set[str]()
        if line.sort in (LineKind.GROUP, LineKind.TABLE):
            going |= {each.path for each in walk([line])} - spared
        held = [each for each in walk(result.lines) if each.path not in going]
        order = replace(result.order, picks={ref: row for ref, row in result.order.picks.items() if ref != line.table})
        others = (each.drawn for each in self.results if each is not result)
        order = replace(order, drawn=self.before.union(*others))
        if not order.budget:
            return self._with(spot, _sparing(held, order, game, dice))
        locked = [each for each in _locked(result.lines, self._locks_in(spot.result)) if each.path not in going]
        return self._with(spot, _force_sparing(replace(result, order=order), line, held, locked, game, dice))

    def with_score(self, spot: Spot, score: int, game: Pricer, dice: Dice) -> "Batch":
        """For a row that the GM picked, or real dice."""
        result, line = self.results[spot.result], self.line(spot)
        if not (line and line.dice):
            raise UserError("That line has no dice. Choose one of the lines under it.")
        rows = table.rows if line.table and (table := game.rules.get(line.table)) else ()
        if score not in (possible := odds_of(line.dice).weights) and not any(score in row.scores for row in rows):
            raise UserError(f"{line.dice} cannot score {score}. It scores from {min(possible)} to {max(possible)}.")
        held = [*walk(result.lines), replace(line, total=score, faces=(), by_hand=True)]
        return self._with(spot, generate(result.order, game, dice, held))

    def _rolled_around_locks(self, place: int, order: GeneratorRequest, game: Pricer, dice: Dice) -> Generated:
        """A locked line may hang on an earlier roll, as a weapon does on weapon points. If so, those stay too."""
        lines = list(walk(self.results[place].lines))
        locked = {line.path: line for line in _locked(self.results[place].lines, self._locks_in(place))}
        last = max((number for number, line in enumerate(lines) if line.path in locked), default=-1)
        tries = TRIES_FOR_A_FORCE if order.budget else TRIES_TO_SPARE_THE_REST
        for held in [list(locked.values())] * tries + [lines[: last + 1]] * tries:
            result = generate(order, game, dice, (line for line in held if not _is_picked_anew(line, order, game)))
            totals = {line.path: line.total for line in walk(result.lines)}
            if all(totals.get(path) == line.total for path, line in locked.items() if line.dice):
                return result
        raise UserError("The locked lines cannot be kept with these options. Unlock them, or put the options back.")

    def _locks_in(self, result: int) -> set[str]:
        return {spot.path for spot in self.locks if spot.result == result}

    def _with(self, spot: Spot, result: Generated) -> "Batch":
        return replace(
            self, results=(*self.results[: spot.result], result, *self.results[spot.result + 1 :]), seed=None
        )


def _is_picked_anew(line: RollLine, order: GeneratorRequest, game: Pricer) -> bool:
    picked = order.picks.get(line.table)
    rows = () if picked is None else game.rules[line.table].rows
    return any(picked in row.scores and line.total not in row.scores for row in rows)


def _sparing(held: list[RollLine], order: GeneratorRequest, game: Pricer, dice: Dice) -> Generated:
    """A new roll may take what a held line has, and so push that line to be re-rolled. Then it tries again."""
    totals = {line.path: line.total for line in held}
    for _ in range(TRIES_TO_SPARE_THE_REST):
        result = generate(order, game, dice, held)
        if all(line.total == totals.get(line.path, line.total) for line in walk(result.lines)):
            break
    return result


def _force_sparing(
    force: Generated, going: RollLine, held: list[RollLine], locked: list[RollLine], game: Pricer, dice: Dice
) -> Generated:
    """A unit of another cost pushes others out of the budget. Of several tries, this keeps the most of them."""
    inside = {line.path for line in walk([going])}
    others = [unit for unit in force.units if force.path_of(unit) not in inside]
    tried = []
    for _ in range(TRIES_FOR_A_FORCE):
        result = generate(force.order, game, dice, held)
        totals = {line.path: line.total for line in walk(result.lines)}
        if all(totals.get(line.path) == line.total for line in locked):
            tried.append((sum(unit not in result.units for unit in others), result))
            if tried[-1][0] <= 1:
                break
    if not tried:
        raise UserError("No new roll left room in the budget for what is locked. Try again, or unlock something.")
    return min(tried, key=lambda each: each[0])[1]


def _locked(lines: Iterable[RollLine], locks: Collection[str]) -> Iterator[RollLine]:
    """The locked lines, with all that follows from them and all that led to them. An empty path locks them all."""
    for line in lines:
        if line.path in locks or "" in locks:
            yield from walk([line])
        elif inner := list(_locked(line.lines, locks)):
            yield from (line, *inner)
