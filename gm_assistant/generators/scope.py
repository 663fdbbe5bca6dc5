"""Where a generator has got to, and what it has made so far."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from gm_assistant.errors import UserError
from gm_assistant.generators.draft import ModelDraft, UnitDraft, after
from gm_assistant.generators.lines import RollLine
from gm_assistant.rules.entry import Effect, Entry

DEEPEST = 20


class Here(Struct, frozen=True):
    """Where a step is, and where what it makes goes."""

    path: str
    lines: list[RollLine]
    model: ModelDraft
    unit: UnitDraft | None
    notes: list[str]
    effects: list[Effect] | None
    """None where they change the model at once."""
    within: tuple[str, ...]
    """The tables and recipes that led here."""

    def at(self, place: object, under: RollLine | None = None) -> "Here":
        return replace(self, path=f"{self.path}/{place}", lines=under.lines if under else self.lines)

    def inside(self, entry: Entry) -> "Here":
        if len(self.within) > DEEPEST:
            raise endless(entry.name)
        return replace(self, within=(*self.within, entry.name))

    def affect(self, effects: Iterable[Effect]) -> None:
        if self.effects is not None:
            self.effects.extend(effects)
        else:
            self.model.edits.update((effect.on, after(effect, self.model.figure(effect.on))) for effect in effects)


def endless(name: str) -> UserError:
    return UserError(f"The table “{name}” is rolled on without end. Check its steps and re-rolls.")


class Made(Struct):
    """What a running generator has made so far."""

    units: list[UnitDraft] = []
    paragraphs: list[str] = []
    headings: list[str] = []
    flags: list[str] = []

    def checkpoint(self, here: Here) -> Callable[[], None]:
        """Gives the way back, for a roll that turns out to be unwanted."""
        lengths = [(each, len(each)) for each in self._lists(here)]
        before = here.model.copy()

        def undo() -> None:
            for each, length in lengths:
                del each[length:]
            here.model.gear, here.model.edits = list(before.gear), dict(before.edits)

        return undo

    def snapshot(self, here: Here) -> Callable[[], None]:
        """Like a checkpoint, but it also brings back what has been undone since."""
        undo, copies = self.checkpoint(here), [(each, list(each)) for each in self._lists(here)]

        def restore() -> None:
            undo()
            for each, copy in copies:
                each[:] = copy

        return restore

    def _lists(self, here: Here) -> list[list[Any]]:
        members = here.unit.members if here.unit else None
        lists = (here.lines, here.notes, here.effects, members, self.units, self.paragraphs, self.headings, self.flags)
        return [each for each in lists if each is not None]
