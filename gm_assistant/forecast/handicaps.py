"""The small changes that could help one side against another. Each sort is a ladder, from the least to the most."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from enum import Enum, auto
from fractions import Fraction
from itertools import islice
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.combat.cancellation import checkpoint
from gm_assistant.errors import UserError
from gm_assistant.forces import editing
from gm_assistant.forces.building import SQUAD
from gm_assistant.forces.pricing import price_of, problems_of
from gm_assistant.forces.roster import MOST_MODELS_IN_A_ROW, MOUNTED, Model, Roster, Unit, new_id
from gm_assistant.forecast.casting import Casting, Member
from gm_assistant.forecast.request import USUAL_TURNS
from gm_assistant.plugin.game import Game
from gm_assistant.plugin.printables import costliest
from gm_assistant.rules.status import OFF_TABLE
from gm_assistant.scenarios.editing import with_posting
from gm_assistant.scenarios.scenario import Side
from gm_assistant.wording import counted, listed, plural, some

MOST_RUNGS = 24
MOST_TAKEN = Fraction(3, 5)
"""The share of a side that may be dropped, left out or held back. A side or a squad that is added to may double."""
MOST_NEW_UNITS, MOST_SWAPS_IN_A_UNIT, LATEST_ARRIVAL = 4, 2, 4
BESIDE = 3
"""The inches from a unit to a new one like it."""


class Sort(Enum):
    """In the order in which they usually do most."""

    ADD_MODELS = auto()
    DROP_MODELS = auto()
    ADD_UNITS = auto()
    LEAVE_OUT = auto()
    DELAY = auto()
    ARM = auto()
    DISARM = auto()


class Rung(NamedTuple):
    """A scenario with a change in it."""

    casting: Casting
    words: str


class Handicapper:
    """No rung brings a warning that its roster did not have. A roster that outgrows its limit has that raised."""

    def __init__(self, game: Game, weak: str, strong: str, fixed: Collection[str] = ()) -> None:
        """`fixed` has the ids of the rosters that must stay as they are."""
        self._game, self._weak, self._strong, self._fixed = game, weak, strong, fixed

    def ladder(self, sort: Sort, casting: Casting) -> list[Rung]:
        """Empty where no change of the sort can be made."""
        weak, strong = self._weak, self._strong
        side, rungs = {
            Sort.ADD_MODELS: (weak, self._recounted(casting, weak, 1)),
            Sort.DROP_MODELS: (strong, self._recounted(casting, strong, -1)),
            Sort.ADD_UNITS: (weak, self._reinforced(casting, weak)),
            Sort.LEAVE_OUT: (strong, self._left_out(casting, strong)),
            Sort.DELAY: (strong, self._delayed(casting, strong)),
            Sort.ARM: (weak, self._armed(casting, weak)),
            Sort.DISARM: (strong, self._disarmed(casting, strong)),
        }[sort]
        every = [Rung(each.casting, f"{casting.scenario.side_names[side]}: {each.words}.") for each in rungs]
        stride = ceil(len(every) / MOST_RUNGS) or 1
        return every[stride - 1 :: stride]

    def _recounted(self, casting: Casting, side: str, step: int) -> Iterator[Rung]:
        """A model at a time, to or from each squad in turn."""

        def recounted(unit: Unit, row: Model) -> Unit | None:
            is_within = 0 < row.count + step <= MOST_MODELS_IN_A_ROW and unit.size + step <= 2 * sizes[unit.id]
            return _with_count(unit, row, row.count + step) if is_within else None

        sizes = {each.unit.id: each.unit.size for each in casting.members(side)}
        size = sum(sizes.values())
        squads = [each for each in self._squads(casting, side) if step < 0 or not _rides(casting, each)]
        verb, way = ("add", "to") if step > 0 else ("drop", "from")
        rungs = self._in_turn(casting, squads, recounted)
        for changed, counts in islice(rungs, size if step > 0 else int(size * MOST_TAKEN)):
            alike = defaultdict[str, list[str]](list)
            for each in (each for each in squads if counts[each.posted_as]):
                title = _ranks(each.unit).title
                alike[counted(counts[each.posted_as], title, plural(title))].append(each.unit.name)
            yield Rung(
                changed, f"{verb} " + "; ".join(f"{who} {way} {_each_of(units)}" for who, units in alike.items())
            )

    def _armed(self, casting: Casting, side: str) -> Iterator[Rung]:
        """A trooper of each squad in turn gets what a specialist has, in this force or in the book's squads."""
        squads = [each for each in self._squads(casting, side) if not _is_edited(casting, each)]
        patterns = [each.unit for each in casting.members(side)]
        groups = {_ranks(each.unit).profile.group for each in squads}
        for entry in (each for each in self._game.rules.entries(SQUAD) if each.group in groups):
            with suppress(UserError):
                patterns += self._game.outfitter.units_of(entry, Roster("", self._game.id))
        specialists = defaultdict[str, list[tuple[Model, Model]]](list)
        for unit in (each for each in patterns if each.models):
            specialists[_ranks(unit).profile.ref] += ((_ranks(unit), each) for each in self._specialists(unit))
        swaps: dict[str, Model] = {}
        for each in squads:
            row = _ranks(each.unit)
            choices = (_armed_like(row, *pair) for pair in specialists[row.profile.ref])
            for armed in sorted(choices, key=self._price, reverse=True):
                unit = _swapped(each.unit, row, armed)
                if self._price(armed) > self._price(row) and self._with_unit(casting, each, unit):
                    swaps[each.unit.id] = armed
                    break
        squads = [each for each in squads if each.unit.id in swaps]

        def swapped(unit: Unit, row: Model) -> Unit | None:
            return _swapped(unit, row, swaps[unit.id]) if row.count > 1 else None

        for changed, counts in self._in_turn(casting, squads, swapped, MOST_SWAPS_IN_A_UNIT):
            done = ((each.unit, counts[each.posted_as]) for each in squads if counts[each.posted_as])
            yield Rung(changed, _swaps_in_words((unit, n, _ranks(unit), swaps[unit.id]) for unit, n in done))

    def _disarmed(self, casting: Casting, side: str) -> Iterator[Rung]:
        """Specialists become plain troopers, the dearest first."""
        found = [(each, row) for each in self._squads(casting, side) for row in self._specialists(each.unit)]
        done = []
        for member, row in sorted(found, key=lambda pair: -self._price(pair[1])):
            ranks, unit = _ranks(member.unit), _now(casting, member)
            plain = editing.joined_by(_with_count(unit, row, 0), replace(ranks, id=row.id, count=row.count))
            if changed := self._with_unit(casting, member, plain):
                casting = changed
                done.append((member.unit, row.count, row, ranks))
                yield Rung(casting, _swaps_in_words(done))

    def _reinforced(self, casting: Casting, side: str) -> Iterator[Rung]:
        """Copies of the squad with the cheapest models, which is the least likely to hold anyone special."""
        squads = [each for each in self._squads(casting, side) if not _is_edited(casting, each)]
        squads = [each for each in squads if not _rides(casting, each)]
        if not squads:
            return
        pattern = min(reversed(squads), key=lambda each: self._points(each) / each.unit.size)
        posting, table = _side(casting, side).posting(pattern.posted_as), casting.scenario.battlefield
        rows = tuple(replace(each, name="") if each.leader else each for each in pattern.unit.models)
        most = sum(map(self._points, casting.members(side))) // (self._points(pattern) or 1)
        for count in range(1, min(max(most, 1), MOST_NEW_UNITS) + 1):
            unit, spot = editing.copied(replace(pattern.unit, models=rows, notes="")), posting.spot
            if spot:
                inwards = BESIDE if spot.x < table.width / 2 else -BESIDE
                spot = replace(spot, x=min(max(spot.x + count * inwards, 0), table.width))
            roster = editing.added(casting.rosters[side][pattern.roster], unit)
            if not (changed := self._with_roster(casting, pattern, roster)):
                return
            like = {"audience": posting.audience, "statuses": posting.statuses, "tactic": posting.tactic}
            casting = _posted(changed, side, unit.id, spot=spot, arrives=posting.arrives, **like)
            size = counted(pattern.unit.size, "model")
            yield Rung(casting, f"add {counted(count, 'more unit')} like {pattern.unit.name}, of {size}")

    def _left_out(self, casting: Casting, side: str) -> Iterator[Rung]:
        """The cheapest units first. Lone leaders stay, as does anyone whom an objective names."""
        sought = {each.model for each in casting.scenario.objectives}
        names = []
        for each in self._spare(casting, side, sorted(self._free(casting, side), key=self._points)):
            models = each.unit.models
            if all(model.leader for model in models) or any(model.title in sought for model in models):
                continue
            changed = _posted(casting, side, each.posted_as, is_left_out=True)
            if self._is_legal(casting, changed, each):
                casting = changed
                names.append(each.unit.name)
                yield Rung(casting, f"leave out {some(names)}")

    def _delayed(self, casting: Casting, side: str) -> Iterator[Rung]:
        """The dearest unit comes a turn later at each rung, and then the next joins it."""
        posted = _side(casting, side)

        def is_there(each: Member) -> bool:
            posting, own = posted.posting(each.posted_as), self._game.tracker.starts_as(each.unit)
            return not (posting.arrives or OFF_TABLE in own or OFF_TABLE.id in posting.statuses + posted.statuses)

        present = list(filter(is_there, self._free(casting, side)))
        latest = min((casting.scenario.forecast_turns or USUAL_TURNS) - 1, LATEST_ARRIVAL)
        turns: dict[str, int] = {}
        for each in self._spare(casting, side, sorted(present, key=self._points, reverse=True)[: len(present) - 1]):
            for turn in range(2, latest + 1):
                casting, turns[each.unit.name] = _posted(casting, side, each.posted_as, arrives=str(turn)), turn
                groups = {when: [name for name in turns if turns[name] == when] for when in sorted(turns.values())}
                parts = (f"{some(names)} on in turn {when}" for when, names in groups.items())
                yield Rung(casting, f"bring {listed(parts)}, not at the start")

    def _in_turn(
        self,
        casting: Casting,
        squads: list[Member],
        change: Callable[[Unit, Model], Unit | None],
        most: int = MOST_MODELS_IN_A_ROW,
    ) -> Iterator[tuple[Casting, Counter[str]]]:
        """Changes the rank and file of each squad in turn for as long as that is legal, and counts how often."""
        waiting, counts = list(squads), Counter[str]()
        while waiting:
            member = waiting.pop(0)
            unit = _now(casting, member)
            row = unit.model(_ranks(member.unit).id)
            after = change(unit, row) if row and counts[member.posted_as] < most else None
            if after and (changed := self._with_unit(casting, member, after)):
                casting = changed
                counts[member.posted_as] += 1
                waiting.append(member)
                yield casting, counts

    def _squads(self, casting: Casting, side: str) -> list[Member]:
        """Units of like troopers on foot, the largest first."""

        def is_squad(unit: Unit) -> bool:
            has_machine = any(self._game.outfitter.is_machine(each) or each.post in MOUNTED for each in unit.models)
            return _ranks(unit).count > 1 and not has_machine

        found = (each for each in casting.members(side) if each.roster not in self._fixed and is_squad(each.unit))
        return sorted(found, key=lambda each: -each.unit.size)

    def _free(self, casting: Casting, side: str) -> list[Member]:
        """Units that neither ride nor carry."""
        posted, units = _side(casting, side), casting.forces[side]
        pairs = ((unit, posted.carrier_of(unit, units)) for unit in units)
        bound = {each.id for unit, carrier in pairs if carrier for each in (unit, carrier)}
        return [each for each in casting.members(side) if each.posted_as not in bound]

    def _spare(self, casting: Casting, side: str, members: Iterable[Member]) -> Iterator[Member]:
        """As many of them as the side can do without."""
        left = MOST_TAKEN * sum(self._points(each) or 1 for each in casting.members(side))
        for each in members:
            if (points := self._points(each) or 1) <= left:
                left -= points
                yield each

    def _specialists(self, unit: Unit) -> list[Model]:
        """Rows that are like the rank and file, but for a dearer weapon."""
        game, ranks = self._game, _ranks(unit)

        def is_like(model: Model) -> bool:
            is_same_sort = (model.profile.kind, model.profile.group) == (ranks.profile.kind, ranks.profile.group)
            return is_same_sort and game.wounds(model) == game.wounds(ranks) and not game.outfitter.is_machine(model)

        armed = (each for each in unit.models if game.main_weapon(each) not in (None, game.main_weapon(ranks)))
        dearer = (each for each in armed if self._price(each) > self._price(ranks))
        return [each for each in dearer if not each.leader and each.post == ranks.post and is_like(each)]

    def _with_unit(self, casting: Casting, member: Member, unit: Unit) -> Casting | None:
        roster = casting.rosters[member.side][member.roster]
        return self._with_roster(casting, member, editing.with_unit(roster, unit.id, lambda _: unit))

    def _with_roster(self, casting: Casting, member: Member, roster: Roster) -> Casting | None:
        """None if that is not legal."""
        was, now = (
            price_of(each.units, self._game).total for each in (casting.rosters[member.side][member.roster], roster)
        )
        if now > was and now > roster.limit > 0:
            roster = replace(roster, limit=ceil(now))
        changed = casting.with_roster(member.side, member.roster, roster)
        return changed if self._is_legal(casting, changed, member) else None

    def _is_legal(self, before: Casting, after: Casting, member: Member) -> bool:
        def problems(casting: Casting) -> set[tuple[str, str]]:
            units = tuple(each.unit for each in casting.members(member.side) if each.roster == member.roster)
            found = problems_of(replace(casting.rosters[member.side][member.roster], units=units), self._game)
            # A unit's problem whose words have changed may have got worse.
            return {(each.key, each.text if each.about else "") for each in found}

        checkpoint()
        return problems(after) <= problems(before)

    def _price(self, model: Model) -> Fraction:
        return self._game.price(model).total

    def _points(self, member: Member) -> Fraction:
        return price_of([member.unit], self._game).total


def _ranks(unit: Unit) -> Model:
    """The row of its rank and file."""
    return max(unit.models, key=lambda each: (each.count, not each.leader))


def _side(casting: Casting, side_id: str) -> Side:
    [side] = [each for each in casting.scenario.sides if each.id == side_id]
    return side


def _now(casting: Casting, member: Member) -> Unit:
    return casting.rosters[member.side][member.roster].unit(member.unit.id) or member.unit


def _rides(casting: Casting, member: Member) -> bool:
    aboard = _side(casting, member.side).posting(member.posted_as).aboard
    return bool(member.unit.aboard if aboard is None else aboard)


def _is_edited(casting: Casting, member: Member) -> bool:
    """The scenario's edits go by a row's id, so a new row would lack them."""
    return any(model.id in casting.scenario.edits for model in member.unit.models)


def _posted(casting: Casting, side: str, unit: str, **changes: object) -> Casting:
    return casting._replace(scenario=with_posting(casting.scenario, side, unit, **changes))


def _with_count(unit: Unit, row: Model, count: int) -> Unit:
    rows = (replace(each, count=count) if each.id == row.id else each for each in unit.models)
    return replace(unit, models=tuple(each for each in rows if each.count))


def _armed_like(row: Model, trooper: Model, specialist: Model) -> Model:
    """One of the row, changed just as the specialist differs from that trooper. It gives up its weapon in any case."""
    had, has = ({item.entry.ref for item in each.gear} for each in (trooper, specialist))
    weapon = costliest(item.entry for item in row.items("weapon"))
    lost = (had | {weapon.ref} if weapon else had) - has
    kept = editing.stripped(replace(row, profile=specialist.profile, count=1), lambda item: item.entry.ref in lost)
    held = had | {item.entry.ref for item in kept.gear}
    return editing.equipped(kept, *(item for item in specialist.gear if item.entry.ref not in held))


def _swapped(unit: Unit, row: Model, armed: Model) -> Unit:
    return editing.joined_by(_with_count(unit, row, row.count - 1), replace(armed, id=new_id()))


def _each_of(units: list[str]) -> str:
    return f"each of {some(units)}" if units[1:] else units[0]


def _swaps_in_words(swaps: Iterable[tuple[Unit, int, Model, Model]]) -> str:
    """Each is a unit, how many of its models change, and what from and to."""

    def lacking(model: Model, other: Model) -> str:
        held = set(map(str, other.gear))
        return listed(item for item in map(str, model.gear) if item not in held)

    alike = defaultdict[str, list[str]](list)
    for unit, count, was, now in swaps:
        who, old, new = counted(count, "model"), lacking(was, now), lacking(now, was)
        if was.profile.ref != now.profile.ref:
            words = f"swap {count} × {was.profile.name} for {count} × {now.profile.name}"
        elif old and new:
            words = f"swap {old} for {new} on {who}"
        else:
            words = f"give {new} to {who}" if new else f"take {old} from {who}"
        alike[words].append(unit.name)
    return "; ".join(f"{words} in {_each_of(units)}" for words, units in alike.items())
