"""Something that is owed. A game works these out from the state, so undo brings them back too."""

from msgspec import Struct

from gm_assistant.combat.target import TargetNumber
from gm_assistant.play.events import Answered, Event, Verdict


class Reminder(Struct, frozen=True):
    key: str
    """The same for as long as it is the same debt."""
    unit: str
    title: str
    reason: str
    test: TargetNumber
    if_passed: tuple[Event, ...] = ()
    if_failed: tuple[Event, ...] = ()

    def answered(self, verdict: Verdict, faces: tuple[int, ...] = ()) -> list[Event]:
        consequences = {"passed": self.if_passed, "failed": self.if_failed, "waived": ()}[verdict]
        return [Answered(self.key, self.unit, self.title, verdict, faces), *consequences]
