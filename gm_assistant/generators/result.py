"""What a generator made, and the rolls that made it."""

from msgspec import Struct

from gm_assistant.forces.editing import equipped, with_figure
from gm_assistant.forces.factions import FACTION
from gm_assistant.forces.roster import Item, Model, Unit
from gm_assistant.generators.draft import after
from gm_assistant.generators.lines import RollLine
from gm_assistant.generators.request import GeneratorRequest
from gm_assistant.rules.entry import Effect, Entry, PlotSide
from gm_assistant.rules.presentation import row_title
from gm_assistant.wording import listed


class Generated(Struct, frozen=True):
    """What a generator made, and the rolls that made it."""

    order: GeneratorRequest
    title: str
    paragraphs: tuple[str, ...]
    units: tuple[Unit, ...]
    """Their ids repeat from one result to the next, so a roster takes copies."""
    items: tuple[Item, ...]
    """Those that no model of the result has."""
    effects: tuple[Effect, ...]
    """Changes for the model that gets the items, such as a psyker's mastery."""
    lines: tuple[RollLine, ...]
    flags: tuple[str, ...] = ()
    sides: tuple[PlotSide, ...] = ()
    """Of a plot: the attackers, the defenders and perhaps a third."""
    left_out: tuple[str, ...] = ()
    """What a force was to have, but had no room for."""
    lacking: tuple[str, ...] = ()
    """What was asked for, such as a hero, but is not in its army's list."""
    paths: dict[str, str] = {}
    """The lines that rolled its parts. `path_of` reads it."""

    def path_of(self, owner: Unit | Model | None, item: Item | None = None) -> str:
        """Of the line that rolled a unit, a model, or an item that a model or nobody has. Empty where none did."""
        return self.paths.get(f"{owner.id if owner else ''}/{item.entry.ref if item else ''}", "")

    @property
    def shortfalls(self) -> list[str]:
        """A sentence for each reason that a force is without something that was asked for."""
        said = [f"Its army list has no {listed(self.lacking, 'or')} to roll."] if self.lacking else []
        return [*said, f"The points left no room for: {listed(self.left_out)}."] if self.left_out else said

    @property
    def faction(self) -> Entry | None:
        return next((item.entry for item in self.items if item.entry.kind == FACTION), None)

    @property
    def drawn(self) -> frozenset[str]:
        """The title of its row, where it was drawn from a table without repeats."""
        rows = self.order.rows_at([self.lines[0].total]) if self.order.no_repeats else {}
        return frozenset(map(row_title, rows.values()))

    def given_to(self, model: Model) -> Model:
        for effect in self.effects:
            model = with_figure(model, effect.on, after(effect, model.figures.get(effect.on)))
        return equipped(
            model, *(item for item in self.items if "points" in item.entry.figures or item not in model.gear)
        )
