"""A form for a model or a piece of gear of the GM's own. It says what each figure means."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import asdict
from PySide6.QtWidgets import QGridLayout, QWidget

from gm_assistant.app.house_rules import standard_gear
from gm_assistant.builder.catalogue import destination
from gm_assistant.builder.choosing import Chooser, Shelf
from gm_assistant.builder.offers import offer_of
from gm_assistant.builder.own_entries import first_draft, modelled_on
from gm_assistant.forces.roster import Item, Model
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.kinds import FigureSpec, Use
from gm_assistant.rules.reasons import Breakdown
from gm_assistant.wording import listed
from ui.state.workspace import TO_EDIT, Workspace
from ui.widgets.basics import STRETCH, Stretched, button, clear, column, frame, label, row, scrolling
from ui.widgets.entry_picker import EntryPicker
from ui.widgets.inputs import Choice, Field, LeadingField, TextBox, finish_typing
from ui.widgets.model_editors import GearChips, TagChips

COPIED = ("kind", "group", "tags", "figures", "summary", "effects", "modes", "gear")


class OwnEntryForm(QWidget):
    """Every change is saved among the house rules at once."""

    def __init__(self, workspace: Workspace, on_add: Callable[[Entry, Shelf], object]) -> None:
        super().__init__()
        self._workspace, self._on_add, self._house = workspace, on_add, workspace.app.house_rules
        self.ref = ""
        """Of the entry that is open. Empty for none."""
        self._entry, self._shelf = Entry("", ""), Shelf.UNITS
        self._fields: dict[FigureSpec, Field] = {}
        self.name = Field("Its name", "Name", lambda name: self._describe(name=name.strip()))
        self._kind = Choice[str]("Its kind", self._become)
        self._group = Field("Its race or group", "Race or group", lambda group: self._describe(group=group.strip()))
        self._like = EntryPicker("Start from one in the book", self._copy)
        self._grid, self._gear = QGridLayout(), GearChips(self._unfit)
        self._tags = TagChips(lambda tags: self._describe(tags=tags))
        self._grid.setVerticalSpacing(3)
        self._grid.setColumnStretch(2, 1)
        self._add_gear = EntryPicker("Add its standard gear", self._fit)
        self._outfit = frame(column(self._add_gear, self._gear))
        self._summary = TextBox("Its rules", "Its rules, in your words", lambda text: self._describe(summary=text), 58)
        effects = button(
            "Give it rules that the app applies…", lambda: workspace.show("rules", TO_EDIT + self.ref), "quiet"
        )
        self._price, self._sum = label(look="strong", wrap=True), label(look="small", wrap=True)
        self._add = button("Add to roster", self._finish, "primary")
        self._scroller = scrolling(column(self._grid, self._tags, self._summary, row(effects, STRETCH), STRETCH))
        heads = (("Name", self.name), ("Kind", self._kind), ("Race or group", self._group))
        self.setLayout(
            column(
                label("Your own entry. It is kept with the house rules, for every roster of this game.", "muted", True),
                row(*(Stretched(column(label(caption, "small"), part, spacing=1)) for caption, part in heads)),
                self._like,
                self._outfit,
                Stretched(self._scroller),
                self._price,
                self._sum,
                row(button("Delete it", self._delete), STRETCH, button("Keep for later", self._close), self._add),
            )
        )

    def begin(self, kind: str, name: str) -> None:
        game = self._workspace.game
        self.edit(self._house.add(game.id, first_draft(kind, name, game, self._workspace.roster)))

    def edit(self, ref: str) -> None:
        self.ref = ref
        self._workspace.announce()
        self._type_in(0)

    def _type_in(self, line: int) -> None:
        """After the last figure comes the button that adds it."""
        if line < len(fields := list(self._fields.values())):
            fields[line].setFocus()
            fields[line].selectAll()
            self._scroller.ensureWidgetVisible(fields[line])
        else:
            self._add.setFocus()

    def show_entry(self, entry: Entry, chooser: Chooser) -> None:
        rules, was, self._entry = chooser.game.rules, self._entry, entry
        kind = rules.kind(entry.kind)
        self._shelf = Shelf.UNITS if kind.use is Use.PROFILE else Shelf.GEAR
        self.name.show_text(entry.name)
        self._group.show_text(entry.group)
        self._summary.show_text(entry.summary)
        kinds = (*rules.kinds_for(Use.PROFILE), *rules.kinds_for(Use.GEAR))
        self._kind.offer(((rules.kind(each).title, each) for each in kinds), entry.kind)
        self._like.look_in(rules, [entry.kind])
        specs = [*kind.figures, *(spec for spec in kind.rare if spec.key in entry.figures)]
        if entry.kind != was.kind or not set(specs) <= set(self._fields):
            self._lay_out(specs, entry.kind)
        for spec, field in self._fields.items():
            field.show_text(spec.to_type_over(entry.figures.get(spec.key)))
        if (entry.kind, entry.tags) != (was.kind, was.tags):
            self._tags.show_tags(kind.tags, entry.tags)
        self._outfit.setVisible(kind.use is Use.PROFILE)
        self._gear.show_items(standard_gear(entry, rules))
        self._add_gear.look_in(rules, rules.kinds_for(Use.GEAR))
        self._show_price(entry, chooser)

    def _show_price(self, entry: Entry, chooser: Chooser) -> None:
        offer, game = offer_of(entry, self._shelf, chooser), chooser.game
        adds = f"{destination(chooser, self._shelf)}: {offer.cost} points." if offer.cost else ""
        lines = []
        if self._shelf is Shelf.UNITS:
            price = game.price(Model("", entry, gear=standard_gear(entry, game.rules)))
            is_alone = offer.cost is None or offer.cost.points == price.total
            adds = f"{price} points, with its gear." if is_alone else f"{price} points each, with its gear. {adds}"
            lines = [" · ".join(f"{each.why}: {Breakdown((each,))}" for each in price.reasons)]
        self._price.setText(adds)
        self._sum.show_text(" ".join([*lines, offer.objection]).strip())
        self._add.setEnabled(offer.cost is not None)

    def _lay_out(self, specs: list[FigureSpec], kind: str) -> None:
        clear(self._grid)
        manifest, self._fields = self._workspace.game.manifest, {}
        for line, spec in enumerate(specs):
            save, move_on = partial(self._set_figure, spec), partial(self._type_in, line + 1)
            field = self._fields[spec] = LeadingField(spec.label, "–", save, move_on)
            field.setFixedWidth(104)
            choices = f"One of {listed(spec.choices, 'or')}" if spec.is_choice else ""
            meaning = " ".join(f"{each}." for each in (manifest.meaning(kind, spec.key), choices) if each)
            field.setAccessibleDescription(meaning)
            caption = label(spec.label, "strong")
            caption.setMinimumWidth(0)
            for place, widget in enumerate((caption, field, label(meaning, "small", wrap=True))):
                self._grid.addWidget(widget, line, place)

    def _describe(self, **changes: object) -> None:
        with self._workspace.one_redraw():
            self.ref = self._house.describe(self._workspace.game.id, self.ref, **changes)

    def _take_after(self, like: Entry) -> None:
        self._describe(**{field: value for field, value in asdict(like).items() if field in COPIED})

    def _become(self, kind: str) -> None:
        if kind != self._entry.kind:
            self._take_after(first_draft(kind, self._entry.name, self._workspace.game, self._workspace.roster))

    def _copy(self, like: Entry) -> None:
        self._take_after(modelled_on(like, self._entry.name, self._workspace.game))

    def _set_figure(self, spec: FigureSpec, text: str) -> None:
        figure = spec.in_inches(text, self._entry.figures.get(spec.key))
        self._house.set_figure(self._workspace.game.id, self.ref, spec.key, figure)

    def _fit(self, gear: Entry) -> None:
        self._house.fit(self._workspace.game.id, self.ref, gear)

    def _unfit(self, item: Item) -> None:
        self._house.unfit(self._workspace.game.id, self.ref, item)

    def _delete(self) -> None:
        finish_typing()
        self._house.revert(self._workspace.game.id, self.ref)

    def _close(self) -> None:
        finish_typing()
        self.ref = ""
        self._workspace.announce()

    def _finish(self) -> None:
        self._close()
        self._on_add(self._entry, self._shelf)
