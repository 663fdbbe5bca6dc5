"""What becomes of each model after a battle. A game asks a judge, whom the GM can overrule."""

import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.battle import score
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.dice.notation import odds_of, parse
from gm_assistant.dice.source import SeededDice
from gm_assistant.forces.roster import Item, Model
from gm_assistant.rules.entry import Origin
from gm_assistant.scenarios.campaign import Aftermath
from gm_assistant.scenarios.recovery import fit_on
from gm_assistant.wording import counted

DRAW, LOST, RETURNS = "Nobody", "Lost", "Fights again"
WINNER = "winner"
"""The key of the question of who holds the field."""
ESCAPES = "Gets away"
OUR_CHART = {RETURNS: range(4, 7), LOST: range(1, 4)}
OUR_ROLL = "* The roll is our own, since no rule covers it: a casualty fights again on 4 or more on a D6."
WAITS = (0, 1, 2, 3, 4, 5, 6, 7, 10, 14, 30)


class Settlement(StrEnum):
    """What the GM can say of many casualties at once."""

    ROLL = "Roll for all"
    RECOVER = "All recover"
    DIE = "All die"
    ESCAPE = "All prisoners get away"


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
    """A casualty's first is whether it lives, with the best of its options first and the worst last."""
    captor: str = ""
    """The side that has it now."""
    is_prize: bool = False
    """Whether it serves its captor, as a vehicle does."""
    spoils: tuple[Item, ...] = ()
    news: str = ""
    """For its side's story."""

    @property
    def is_casualty(self) -> bool:
        return self.unit.is_slain(self.was)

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
        self.winner = sides.get(self.term("The field is held by", WINNER, [*sides, DRAW], usual), "")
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

    def is_rerolled(self, model_id: str) -> bool:
        return model_id in self._aftermath.rerolls

    def seed_of(self, model_id: str) -> int:
        return self._aftermath.rerolls.get(model_id, self._aftermath.seed)

    def roll(self, key: str, dice: str, seed: int | None = None) -> int:
        """A key that is about a model begins with its id."""
        seed = self.seed_of(key.partition("/")[0]) if seed is None else seed
        return parse(dice).roll(SeededDice(zlib.crc32(f"{seed}/{key}".encode()))).total

    def returns(self, model_id: str) -> bool:
        """For a casualty that no rule covers. It is lost, unless the GM asks for a roll of our own."""
        if not self.is_rerolled(model_id):
            return self.decide(model_id, (RETURNS, LOST), LOST) == RETURNS
        return self.on_chart(model_id, "D6", OUR_CHART, Origin.SUGGESTED.mark) == RETURNS

    def on_chart(self, key: str, dice: str, chart: Mapping[str, range], mark: str = "") -> str:
        total = self.roll(key, dice)
        spans = {name: f"{each[0]}–{each[-1]}" if each else "" for name, each in chart.items()}
        return self.decide(key, spans, next(name for name in chart if total in chart[name]), f"{dice}{mark}: {total}")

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


def settled(aftermath: Aftermath, fates: Iterable[Fate], settlement: Settlement, seed: int) -> Aftermath:
    """It takes the place of the GM's earlier rulings on these casualties. `seed` is for any new rolls."""
    fallen = {fate.was.id: list(fate.verdicts[0].options) for fate in fates if fate.is_casualty}
    if settlement is Settlement.ESCAPE:
        return replace(aftermath, rulings=aftermath.rulings | {f"{key}/taken": ESCAPES for key in fallen})
    rulings = {key: each for key, each in aftermath.rulings.items() if key.partition("/")[0] not in fallen}
    if settlement is Settlement.ROLL:
        return replace(aftermath, rulings=rulings, rerolls=aftermath.rerolls | dict.fromkeys(fallen, seed))
    for key, (best, *_, worst) in fallen.items():
        rulings |= {key: best, f"{key}/taken": ESCAPES} if settlement is Settlement.RECOVER else {key: worst}
    return replace(aftermath, rulings=rulings)


def casualties(units: Iterable[UnitState]) -> list[tuple[UnitState, Model]]:
    return [(unit, model) for unit in units for model in unit.unit.models if unit.is_slain(model)]


def plain_fates(state: BattleState, judge: Judge) -> Iterator[Fate]:
    """For a game with no rules of recovery."""
    for unit, model in casualties(state.units.values()):
        returns = judge.returns(model.id)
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
