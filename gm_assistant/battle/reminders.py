"""Something that is owed. Reminders are worked out from the state, so undo brings them back too."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from gm_assistant.battle.events import Answered, Event
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.turn import Moment
from gm_assistant.combat.roll_off import winner
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.dice.cup import Cup
from gm_assistant.dice.notation import odds_of
from gm_assistant.dice.steps import Step, faces_of
from gm_assistant.wording import signed

PASSED, FAILED, WAIVED = "Passed", "Failed", "Waived"


class Reply(Struct, frozen=True):
    """One possible answer to a reminder."""

    name: str
    events: tuple[Event, ...] = ()
    sequel: str = ""
    """What the GM does next on the table."""
    scores: range = range(0)
    """The totals that give it, where the reminder has dice."""


DONE = Reply("Done")


class Reminder(Struct, frozen=True):
    """A test, roll or decision that falls due in some phase."""

    topic: str
    """The same each time that the same thing comes round."""
    when: Moment
    title: str
    unit: str = ""
    model: str = ""
    reason: str = ""
    replies: tuple[Reply, ...] = (DONE,)
    """With a test, the first two are for passing and failing it. With none, it is only ever coming up."""
    test: TargetNumber | None = None
    dice: str = ""
    best_of: int = 1
    """How many times the dice are rolled, keeping the highest."""
    roll_off: tuple[int, ...] = ()
    """What each reply adds to its own D6, where the highest wins."""
    procedure: str = ""
    """The calculator's procedure that settles it."""
    other: str = ""
    """The second unit in that procedure."""
    until: Moment | None = None
    """The last phase in which it matters. With none, it waits for its answer."""
    is_binding: bool = False
    """Whether it is still owed after catching up."""
    is_secret: bool = False
    if_waived: tuple[Event, ...] = ()
    is_from_map: bool = False
    is_typed: bool = False
    """Whether its title and its reason are the GM's own words."""
    procedure_score: str = ""
    """What its procedure rolls, to be shown where it has no dice of its own."""

    @property
    def key(self) -> str:
        return f"{self.topic}@{self.when.turn}.{self.when.step}"

    @property
    def score(self) -> str:
        """Such as "7 or less on 2D6"."""
        if self.roll_off:
            return roll_off_score(self.roll_off)
        if self.procedure_score:
            return self.procedure_score
        if self.test and self.test.checks:
            return f"{self.test} on {self.test.last_check.dice}"
        return str(self.test or (self.dice if self.best_of == 1 else f"Best of {self.best_of} {self.dice}"))

    @property
    def has_own_dice(self) -> bool:
        return bool(self.test or self.dice or self.roll_off)

    @property
    def waiver(self) -> Reply:
        return Reply(WAIVED, self.if_waived)

    @property
    def sure(self) -> Reply | None:
        """Where it is a test that can go only one way, and the players have no choice that would differ from that."""
        if self.test is None or len(self.replies) < 2 or self.test.chance not in (0, 1):
            return None
        if self.procedure and not self.test.chance:
            # The calculator can add what only the table shows, such as a leader nearby.
            return None
        reply = self.replies[0 if self.test.chance else 1]
        return reply if all(each.events == reply.events for each in self.replies[2:]) else None

    def subject(self, state: BattleState) -> str:
        return " and ".join(state.units[each].subject(self.model) for each in (self.unit, self.other) if each)

    def heading(self, state: BattleState) -> str:
        return ": ".join(filter(None, [self.title, self.subject(state)]))

    def rolled(self, cup: Cup) -> Reply:
        if self.roll_off:
            rivals = [reply.name.removeprefix("Won by ") for reply in self.replies]
            return self.replies[winner(self.roll_off, cup, rivals)]
        if self.test:
            return self.replies[0] if self.test.attempt(cup) else self.replies[1]
        total = max(cup.total(self.dice) for _ in range(self.best_of))
        return next((reply for reply in self.replies if total in reply.scores), Reply(str(total)))

    def answered(self, reply: Reply, steps: tuple[Step, ...] = (), is_automatic: bool = False) -> list[Event]:
        faces, is_roll_off = faces_of(steps), bool(self.roll_off)
        answer = Answered(
            self.key, self.unit, self.title, reply.name, faces, reply.sequel, self.is_secret, is_roll_off, steps
        )
        return [replace(answer, is_automatic=is_automatic), *reply.events]


def roll_off_score(bonuses: Iterable[int]) -> str:
    """Such as "D6+1 v D6+4"."""
    return " v ".join(f"D6{signed(bonus)}" for bonus in bonuses)


def totals(dice: str) -> list[range]:
    """For replies that differ with every total."""
    return [range(total, total + 1) for total in sorted(odds_of(dice).weights)]


class Agenda(NamedTuple):
    """The reminders that are due now, and those that are coming."""

    due: list[Reminder]
    coming: list[Reminder]

    @classmethod
    def of(cls, state: BattleState, reminders: Iterable[Reminder]) -> "Agenda":
        """A topic is due once at most, and coming up once. Reminders of one phase keep the order that they came in."""
        now, topics = state.moment, dict[tuple[str, bool], Reminder]()
        earliest = min(state.caught_up, now)
        for each in reminders:
            is_stale = (each.until and each.until < now) or (each.when < earliest and not each.is_binding)
            if not is_stale and each.key not in state.answered:
                place = each.topic, each.when <= now and bool(each.replies)
                if place not in topics or (each.replies and each.when < topics[place].when):
                    topics[place] = each
        in_order = sorted(topics.items(), key=lambda item: item[1].when)
        return cls(*([each for (_, is_due), each in in_order if is_due == wanted] for wanted in (True, False)))

    def by_urgency(self, state: BattleState) -> "Agenda":
        """What the GM has already chosen to pass over waits behind what is new, unless play cannot do without it."""
        due = sorted(self.due, key=lambda each: each.key in state.passed_over and not each.is_binding)
        return Agenda(due, self.coming)
