"""What a generator made, and the rolls that made it."""

from msgspec import Struct

from gm_assistant.forces.editing import equipped, with_figure
from gm_assistant.forces.roster import Item, Model
from gm_assistant.rules.entry import Effect, Origin, stored
from gm_assistant.rules.kinds import average
from gm_assistant.rules.reasons import Breakdown, Reason


class RollRecord(Struct, frozen=True):
    label: str
    dice: str
    total: int
    faces: tuple[int, ...]
    """Empty for a row that the GM picked."""
    result: str = ""
    origin: Origin = Origin.BOOK
    rolls: tuple["RollRecord", ...] = ()


class Result(Struct, frozen=True):
    title: str
    items: tuple[Item, ...]
    effects: tuple[Effect, ...]
    """Changes to the model's own figures, such as a psyker's mastery."""
    rolls: tuple[RollRecord, ...]

    @property
    def text(self) -> str:
        return "\n\n".join(f"{item}: {item.entry.summary}" for item in self.items)

    def given_to(self, model: Model) -> Model:
        for effect in self.effects:
            before = Breakdown((Reason("", average(model.figures.get(effect.on))),))
            model = with_figure(model, effect.on, stored(before.changed_by([("", effect)]).total))
        return equipped(model, *(item for item in self.items if item not in model.gear))
