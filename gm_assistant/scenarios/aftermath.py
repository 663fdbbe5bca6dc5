"""What becomes of each model after a battle. A game asks a judge, whom the GM can overrule."""

import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.battle import score
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.dice.notation import odds_of, parse
from gm_assistant.dice.source import SeededDice
from gm_assistant.forces.roster import Item, Model
from gm_assistant.scenarios.campaign import Aftermath
from gm_assistant.scenarios.recovery import fit_on
from gm_assistant.wording import counted

DRAW, LOST, RETURNS = "Nobody", "Lost", "Fights again"
WAITS = (0, 1, 2, 3, 4, 5, 6, 7, 10, 14, 30)


class Verdict(NamedTuple):
    """The answer to one question after a battle."""

    key: str
    options: dict[str, str]
    """Each with the scores that give it, if any."""
    chosen: str
    usual: str
    """What the dice or the rules made it."""
    roll: str = ""


class Fate(NamedTuple):
    """What becomes of one model after a battle."""

    unit: UnitState
    was: Model
    becomes: Model | None
    """None where it is gone for good."""
    verdicts: tuple[Verdict, ...]
    captor: str = ""
    """The side that has it now."""
    is_prize: bool = False
    """Whether it serves its captor, as a vehicle does."""
    spoils: tuple[Item, ...] = ()
    news: str = ""
    """For its side's story."""

    @property
    def is_on_hand(self) -> bool:
        """Whether it stays in its roster. One that fought on with an old injury may do so again."""
        return self.becomes is not None and not self.captor and fit_on(self.becomes) <= fit_on(self.was)


class Judge:
    """Each question has dice of its own, so overruling one answer changes only what follows from it."""

    def __init__(self, aftermath: Aftermath, state: BattleState, day: int) -> None:
        self._aftermath, self.day = aftermath, day
        self._asked: list[Verdict] = []
        self.terms: list[tuple[str, Verdict]] = []
        """The questions that concern no one model."""
        sides = {army.name: army.id for army in state.battle.armies}
        usual = state.battle.side_names.get(_leader(state), DRAW)
        self.winner = sides.get(self.term("The field is held by", "winner", [*sides, DRAW], usual), "")
        waits = {f"{counted(days, 'day')} later" if days else "The same day": days for days in WAITS}
        self.wait = waits[self.term("The next battle is", "wait", list(waits), "1 day later")]

    def term(self, question: str, key: str, options: Sequence[str], usual: str) -> str:
        chosen = self.decide(key, options, usual)
        self.terms.append((question, self._asked.pop()))
        return chosen

    def decide(self, key: str, options: Iterable[str], usual: str, roll: str = "") -> str:
        offered = dict(options) if isinstance(options, Mapping) else dict.fromkeys(options, "")
        ruling = self._aftermath.rulings.get(key, usual)
        self._asked.append(Verdict(key, offered, ruling if ruling in offered else usual, usual, roll))
        return self._asked[-1].chosen

    def roll(self, key: str, dice: str) -> int:
        return parse(dice).roll(SeededDice(zlib.crc32(f"{self._aftermath.seed}/{key}".encode()))).total

    def on_chart(self, key: str, dice: str, chart: Mapping[str, range]) -> str:
        total = self.roll(key, dice)
        spans = {name: f"{each[0]}–{each[-1]}" if each else "" for name, each in chart.items()}
        return self.decide(key, spans, next(name for name in chart if total in chart[name]), f"{dice}: {total}")

    def chance(self, key: str, per_cent: int, if_so: str, if_not: str) -> bool:
        edge = min(max(per_cent, 0), 100) + 1
        return self.on_chart(key, "D100", {if_so: range(1, edge), if_not: range(edge, 101)}) == if_so

    def number(self, key: str, dice: str, wording: Callable[[int], str]) -> int:
        totals = {wording(total): total for total in sorted(odds_of(dice).weights)}
        return totals[self.decide(key, list(totals), wording(self.roll(key, dice)), dice if len(totals) > 1 else "")]

    def verdicts(self) -> tuple[Verdict, ...]:
        """Those given since this was last asked."""
        asked, self._asked = self._asked, []
        return tuple(asked)


class Reckoning(NamedTuple):
    """The winner of a battle, and the fates of its models."""

    state: BattleState
    terms: list[tuple[str, Verdict]]
    winner: str
    wait: int
    fates: dict[str, Fate]
    """By model. One that stands, and has none, goes on as it is."""


def reckon(
    aftermath: Aftermath, state: BattleState, day: int, fates: Callable[[BattleState, Judge], Iterable[Fate]]
) -> Reckoning:
    state, judge = _without_overrides(state), Judge(aftermath, state, day)
    found = {fate.was.id: fate for fate in fates(state, judge)}
    return Reckoning(state, judge.terms, judge.winner, judge.wait, found)


def casualties(units: Iterable[UnitState]) -> list[tuple[UnitState, Model]]:
    return [(unit, model) for unit in units for model in unit.unit.models if unit.is_slain(model)]


def plain_fates(state: BattleState, judge: Judge) -> Iterator[Fate]:
    """For a game with no rules of recovery."""
    for unit, model in casualties(state.units.values()):
        returns = judge.decide(model.id, (LOST, RETURNS), LOST) == RETURNS
        yield Fate(unit, model, model if returns else None, judge.verdicts())


def _leader(state: BattleState) -> str:
    """The side that is ahead on victory points, or with those level, the only one left in the fight."""
    totals = score.totals(state)
    ahead = [side for side, points in totals.items() if points == max(totals.values())]
    left = [side for side in ahead if any(map(state.is_fighting, state.units_of(side)))]
    return next((sides[0] for sides in (ahead, left) if len(sides) == 1), "")


def _without_overrides(state: BattleState) -> BattleState:
    """A scenario's own figures end with it."""
    originals = {model.id: model for army in state.battle.armies for model in army.unaltered}

    def restored(model: Model) -> Model:
        if (original := originals.get(model.id)) is None:
            return model
        entries = {entry.ref: entry for entry in original.entries}
        gear = tuple(replace(item, entry=entries.get(item.entry.ref, item.entry)) for item in model.gear)
        return replace(model, profile=original.profile, edits=original.edits, gear=gear)

    units = (
        replace(each, unit=replace(each.unit, models=tuple(map(restored, each.unit.models))))
        for each in state.units.values()
    )
    return replace(state, units={unit.id: unit for unit in units})
