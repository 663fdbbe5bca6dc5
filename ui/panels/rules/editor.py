"""The controls under an entry while it is being house-ruled."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from gm_assistant.app.house_rules import standard_gear
from gm_assistant.builder.choosing import Chooser, Shelf
from gm_assistant.forces.roster import Item
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.kinds import Use
from gm_assistant.rules.places import effect_figures, figures_by_place, spec_at
from gm_assistant.rules.presentation import tables_of
from gm_assistant.wording import listed
from ui.panels.rules.effect_editor import EffectEditor
from ui.state.workspace import Workspace
from ui.widgets.basics import Stretched, button, column, frame, label, row
from ui.widgets.entry_picker import EntryPicker
from ui.widgets.inputs import Field, LeadingField, TextBox, finish_typing
from ui.widgets.model_editors import GearChips, TagChips


class EntryEditor(QWidget):
    """Edits an entry's figures, and all the rest of one that is the GM's own."""

    def __init__(self, workspace: Workspace, on_rename: Callable[[str], object], on_move: Callable[[], object]) -> None:
        super().__init__()
        self._workspace, self._on_rename = workspace, on_rename
        self._entry, self.place = Entry("", ""), ""
        self._prompt = label(look="strong")
        self._choices = label(look="small", wrap=True)
        self.figure = LeadingField("New value", "Blank for none. Enter moves on", self._set_figure, self._next_figure)
        self.name = LeadingField("Entry name", "Name", lambda name: self._describe(name=name), self._first_figure)
        self.group = Field("Entry group", "Group", lambda group: self._describe(group=group.strip()))
        self.summary = TextBox("Summary", "Its rules, in your words", lambda text: self._describe(summary=text), 58)
        self._tags, self._gear = TagChips(lambda tags: self._describe(tags=tags)), GearChips(self._unfit)
        self.add_gear = EntryPicker("Add standard gear", self._fit)
        self._outfit = frame(column(row(self.add_gear, button("Add to roster", self._enlist)), self._gear))
        title = row(Stretched(self.name, 3), Stretched(self.group, 2))
        self._title, self._own = frame(title), frame(column(self._tags, self._outfit, self.summary))
        self._figures = frame(column(row(self._prompt, self.figure), self._choices))
        self.effects = EffectEditor(workspace, on_move)
        self.setLayout(column(self._title, self._figures, self._own, self.effects))

    def show_entry(self, entry: Entry) -> None:
        rules, is_new = self._workspace.game.rules, (entry.ref, entry.tags) != (self._entry.ref, self._entry.tags)
        kind = rules.kind(entry.kind)
        self.effects.show_entry(entry)
        self.place = self.place if entry.ref == self._entry.ref and not self.effects.is_open else ""
        self._entry = entry
        self._title.setVisible(rules.is_own(entry))
        # An effect that is open needs the room.
        self._figures.setHidden(self.effects.is_open)
        self._own.setVisible(rules.is_own(entry) and not self.effects.is_open)
        self.name.show_text(entry.name)
        self.group.show_text(entry.group)
        self.summary.show_text(entry.summary)
        if is_new:
            self._tags.show_tags(kind.tags, entry.tags)
        self._outfit.setVisible(kind.use is Use.PROFILE)
        self._gear.show_items(standard_gear(entry, rules))
        self.add_gear.look_in(rules, rules.kinds_for(Use.GEAR))
        self.figure.setVisible(bool(self.place))
        spec = spec_at(self.place, entry, kind)
        self._prompt.setText(f"{spec.label}:" if self.place else "Click a figure to change it.")
        choices = listed(spec.choices if spec.is_choice else ["A number", *spec.choices], "or") if spec.choices else ""
        self._choices.show_text(". ".join(filter(None, [rules.manifest.meaning(entry.kind, spec.key), choices])))
        self.figure.show_text(spec.to_type_over(figures_by_place(entry).get(self.place)))

    def edit_figure(self, place: str) -> None:
        """With no place, an own entry's gear or summary comes next."""
        self.figure.clearFocus()
        self.place = place
        self.effects.open(None)
        if place:
            self.figure.setFocus()
            self.figure.selectAll()
        elif self.add_gear.isVisible():
            self.add_gear.setFocus()
        elif self.summary.isVisible():
            self.summary.setFocus()

    def _places(self) -> list[str]:
        """In the order that the page shows them."""
        tables = tables_of(self._entry, self._workspace.game.rules.kind(self._entry.kind), with_blanks=True)
        places = [cell.place for table in tables for cells in table.rows for cell in cells if cell.place]
        if self._workspace.game.rules.is_own(self._entry):
            return places
        return places + [place for _, place, _, _ in effect_figures(self._entry)]

    def _first_figure(self) -> None:
        self.edit_figure(next(iter(self._places()), ""))

    def _next_figure(self) -> None:
        places = self._places()
        self.edit_figure([*places, ""][places.index(self.place) + 1] if self.place in places else "")

    def _set_figure(self, text: str) -> None:
        game, entry = self._workspace.game, self._entry
        spec = spec_at(self.place, entry, game.rules.kind(entry.kind))
        figure = spec.in_inches(text, figures_by_place(entry).get(self.place))
        self._workspace.app.house_rules.set_figure(game.id, entry.ref, self.place, figure)

    def _enlist(self) -> None:
        """To the open roster, or else to a new one."""
        space = self._workspace
        finish_typing()
        if space.roster is None or space.place.force.side:
            space.new_roster()
        assert space.roster
        taken = Chooser(space.game, space.roster).taken(Shelf.UNITS, self._entry)
        space.edit_roster(f"add {self._entry.name}", lambda _: taken.roster)
        space.open_roster(space.place.force.document, taken.selected)

    def _fit(self, gear: Entry) -> None:
        self._workspace.app.house_rules.fit(self._workspace.game.id, self._entry.ref, gear)

    def _unfit(self, item: Item) -> None:
        self._workspace.app.house_rules.unfit(self._workspace.game.id, self._entry.ref, item)

    def _describe(self, **changes: object) -> None:
        self._on_rename(self._workspace.app.house_rules.describe(self._workspace.game.id, self._entry.ref, **changes))
