"""A specimen of each kind of reminder, for the fit test to draw.

Most kinds need rare troops in a rare plight, which the games' own tests set up already. So
`python -m tests.ui.fit.reminders` runs those, and keeps the wordiest reminder of each kind that they raise.
"""

import re
import sys
from pathlib import Path
from unittest.mock import patch

import msgspec
import pytest

from gm_assistant.battle.reminders import Agenda, Reminder, Reply
from gm_assistant.combat.target_number import Check, TargetNumber
from gm_assistant.rules.reasons import Reason

FILE, ROOT = Path(__file__).with_name("reminders.jsonl"), Path(__file__).parents[3]
TESTS = ("tests/games", "tests/battle", "tests/engine", "--ignore=tests/games/test_renaming.py")


class Specimen(msgspec.Struct, frozen=True, omit_defaults=True):
    """All that a reminder's card is drawn from."""

    system: str
    title: str
    reason: str
    replies: tuple[tuple[str, int, int], ...]
    """Each name, with the range of totals that give it."""
    basis: str | None = None
    """The reasons for the score, if it is a test."""
    checks: tuple[Check, ...] | None = None
    dice: str = ""
    best_of: int = 1
    roll_off: tuple[int, ...] = ()
    procedure: str = ""
    is_for_two: bool = False
    procedure_score: str = ""

    @classmethod
    def of(cls, reminder, system):
        replies = tuple((each.name, each.scores.start, each.scores.stop) for each in reminder.replies)
        test = (", ".join(reminder.test.reasons), reminder.test.checks) if reminder.test else (None, None)
        rolls = reminder.dice, reminder.best_of, reminder.roll_off, reminder.procedure
        return cls(
            system,
            reminder.title,
            reminder.reason,
            replies,
            *test,
            *rolls,
            bool(reminder.other),
            reminder.procedure_score,
        )

    def reminder(self, when, unit, other):
        return Reminder(
            f"{self.title}/{unit.id}",
            when,
            self.title,
            unit.id,
            reason=self.reason,
            replies=tuple(Reply(name, scores=range(*scores)) for name, *scores in self.replies),
            test=None if self.basis is None else TargetNumber(self.title, Reason(self.basis, 0), (), self.checks),
            dice=self.dice,
            best_of=self.best_of,
            roll_off=self.roll_off,
            procedure=self.procedure,
            procedure_score=self.procedure_score,
            other=other.id if self.is_for_two else "",
        )


def places_that_remind():
    """How many there are in the source. Another one is another kind."""
    sources = (each.read_text(encoding="utf-8") for each in (ROOT / "gm_assistant").rglob("*.py"))
    return sum(len(re.findall(r"(?<!class )(?<!def )\b(?:Reminder|each_turn)\(", each)) for each in sources)


def stored():
    """How many places reminded when they were gathered, and the specimens."""
    places, *lines = FILE.read_bytes().splitlines()
    return int(places), [msgspec.json.decode(line, type=Specimen) for line in lines]


def gather():
    kinds, agenda_of = {}, Agenda.of

    def watched(state, reminders):
        reminders = list(reminders)
        for each in (each for each in reminders if each.replies):
            line = msgspec.json.encode(Specimen.of(each, state.battle.system))
            kind = state.battle.system, each.topic.partition("/")[0], each.title.split()[-1], len(each.replies) > 3
            kinds[kind] = max(kinds.get(kind, b""), line, key=len)
        return agenda_of(state, reminders)

    with patch.object(Agenda, "of", watched):
        status = pytest.main(["-n0", "-q", *TESTS])
    FILE.write_bytes(b"\n".join([b"%d" % places_that_remind(), *sorted(set(kinds.values())), b""]))
    return status


if __name__ == "__main__":
    sys.exit(gather())
