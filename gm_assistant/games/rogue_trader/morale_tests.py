"""Tests of Leadership, Cool and Intelligence, and what follows from each."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gm_assistant.battle.events import Acted, Event, Linked, ModelStatusSet, StatusSet
from gm_assistant.battle.reminders import FAILED, PASSED, Reply
from gm_assistant.battle.units import IN_MELEE, ROUTING, UnitState
from gm_assistant.games.rogue_trader.statuses import AFRAID, CONFUSED, FRENZIED, HATING, PURSUING, STANDING_STILL
from gm_assistant.games.rogue_trader.turn import DISENGAGED


class Test(NamedTuple):
    name: str
    characteristic: str
    status: str
    """What failing leaves the unit in."""
    passed: str
    failed: str
    pass_ends_it: bool = True

    def replies(self, unit: UnitState, foes: Iterable[str] | None = None) -> tuple[Reply, Reply]:
        """`foes` are those that it would part from: every one, unless they are named."""
        passing = tuple(_on_passing(self, unit, unit.linked(IN_MELEE) if foes is None else foes))
        failing = (StatusSet(unit.id, self.status),) if self.status and self.status not in unit.statuses else ()
        return Reply(PASSED, passing, self.passed), Reply(FAILED, failing, self.failed)


ROUT = Test("Rout test", "Ld", ROUTING, "It fights on.", "It turns and runs 4″ at once.", pass_ends_it=False)
RALLY = Test("Rally test", "Ld", ROUTING, "It rallies, and stands still next turn.", "It runs on.")
BREAK_OFF = Test(
    "Breaking off",
    "Ld",
    ROUTING,
    "It leaves at double rate, taking a parting blow.",
    "The retreat becomes a rout.",
    pass_ends_it=False,
)
FOLLOW_UP = Test("Test not to follow up", "Ld", "", "It stays where it is.", "It must follow up.")
PURSUIT = Test("Test not to pursue", "Ld", PURSUING, "It halts, and stands still next turn.", "It pursues.")
CONFUSION = Test("Confusion test", "Cl", CONFUSED, "Its head is clear.", "−1 to hit, half move, and no psychic powers.")
FRENZY = Test(
    "Frenzy test", "Cl", FRENZIED, "It keeps its temper.", "+2 to hit; it must close at double rate, and cannot rout."
)
FEAR = Test(
    "Fear test", "Cl", AFRAID, "It is unafraid.", "It cannot charge; if charged it routs; if shot it tests for rout."
)
HATRED = Test(
    "Hatred test", "Cl", HATING, "It keeps its head.", "It must advance and charge, and the hated enemy cannot rout it."
)
EQUIPMENT = Test("Unfamiliar equipment", "Int", "", "It has worked the thing out.", "It may try again next turn.")
TESTS = (ROUT, RALLY, BREAK_OFF, FOLLOW_UP, PURSUIT, CONFUSION, FRENZY, FEAR, HATRED, EQUIPMENT)


def _on_passing(test: Test, unit: UnitState, foes: Iterable[str]) -> Iterator[Event]:
    if test.pass_ends_it and test.status in unit.statuses:
        yield StatusSet(unit.id, test.status, on=False)
    if test.pass_ends_it and (bearers := unit.marked.get(test.status)):
        yield ModelStatusSet(unit.id, tuple(model.id for model in bearers), test.status, on=False)
    if test in (RALLY, BREAK_OFF, FOLLOW_UP, PURSUIT):
        yield from (Linked(unit.id, IN_MELEE, foe, on=False) for foe in foes if (IN_MELEE, foe) in unit.links)
    if test in (RALLY, PURSUIT):
        yield StatusSet(unit.id, STANDING_STILL)
    if test == BREAK_OFF:
        yield Acted(unit.id, DISENGAGED)
