"""Edits the selected unit, or one of its rows of models."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import zip_longest

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from gm_assistant.forces import editing
from gm_assistant.forces.building import stock_model
from gm_assistant.forces.factions import Belonging
from gm_assistant.forces.pricing import price_of
from gm_assistant.forces.roster import MOST_MODELS_IN_A_ROW, Item, Model, Roster, Unit, new_id
from gm_assistant.plugin.game import Game
from gm_assistant.rules.entry import Entry, Figure
from gm_assistant.rules.kinds import Use
from gm_assistant.rules.reasons import Breakdown
from ui.state.workspace import Workspace
from ui.widgets import page
from ui.widgets.basics import SEPARATOR, STRETCH, MenuItem, column, frame, label, menu_button, row, set_look, toggle
from ui.widgets.entry_picker import EntryPicker
from ui.widgets.inputs import Choice, Field, Stepper, TextBox, named
from ui.widgets.model_editors import GearChips, StatEditor


class Inspector(QWidget):
    """The name, figures, gear and price of what is selected in the roster."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._unit = Unit("", "")
        self._model: Model | None = None
        self.name = Field("Name", on_edit=self._rename)
        self.count = Stepper("Count", lambda count: self._change("count", count=count), "")
        self.leader = toggle("Leader", False, lambda on: self._change("leader", leader=on))
        self.post = Choice[str]("Post", lambda post: self._change("post", post=post), width=112)
        self._model_only = frame(row(self.count, self.leader, self.post))
        self.stats = StatEditor(self._set_figure)
        self._changes = label(look="small", wrap=True)
        self._gear = GearChips(self._unequip)
        self.add_gear = EntryPicker("Add gear", self._equip)
        self.add_model = EntryPicker("Add a model to the unit", self._enlist)
        self.price = PriceTable()
        self.notes = TextBox("Unit notes", "Notes on this unit. They print on its record sheet.", self._note, 58)
        self.more = menu_button("More for the selection", self._menu)
        top = row(self.name, self._model_only, self.more)
        pickers = row(self.add_gear, self.add_model)
        self.setLayout(
            column(top, self.stats, self._changes, pickers, self._gear, self.notes, self.price, STRETCH, spacing=5)
        )

    def show_selection(self, unit: Unit, model: Model | None, game: Game, belonging: Belonging) -> None:
        self._unit, self._model = unit, model
        self.name.setPlaceholderText(model.profile.name if model else "")
        self.name.show_text(model.name if model else unit.name)
        self._model_only.setVisible(model is not None)
        self.stats.setVisible(model is not None)
        in_battle = bool(self._workspace.place.force.side)
        self.notes.show_text(unit.notes)
        self.notes.setReadOnly(in_battle)
        self.notes.setVisible(bool(unit.notes) or not (model or in_battle))
        changes = []
        if model:
            self.count.show_value(model.count, 1, MOST_MODELS_IN_A_ROW)
            self.leader.setChecked(model.leader)
            self.post.offer([("No post", ""), *((post, post) for post in game.manifest.posts)], model.post)
            stats = game.stats(model)
            self.stats.show_stats(model, stats + game.other_stats(model))
            changes = [f"{stat.spec.label}: {', '.join(stat.changes)}." for stat in stats if stat.changes]
        elif (roster := self._workspace.roster) and (carrier := roster.unit(unit.aboard)):
            changes = [f"Rides in {carrier.name}."]
        self._changes.show_text(" ".join(changes))
        self.add_gear.setPlaceholderText("Add gear…" if model else "Add gear to every model…")
        self.add_gear.look_in(game.rules, game.rules.kinds_for(Use.GEAR), belonging)
        self.add_model.look_in(game.rules, game.rules.kinds_for(Use.PROFILE), belonging)
        models = [model] if model else unit.models
        self._gear.show_items(list({str(item): item for each in models for item in each.gear}.values()))
        if model:
            self.price.show_price("Points each", game.price(model))
        else:
            self.price.show_price("Points", price_of([unit], game))

    def _selection(self) -> str:
        return self._model.id if self._model else self._unit.id

    def _edit_models(self, label: str, change: Callable[[Model], Model]) -> None:
        self._workspace.edit_roster(label, lambda roster: editing.with_models(roster, {self._selection()}, change))

    def _edit_unit(self, label: str, **changes: object) -> None:
        change = partial(replace, **changes)
        self._workspace.edit_roster(label, lambda roster: editing.with_unit(roster, self._unit.id, change))

    def _change(self, what: str, **changes: object) -> None:
        self._edit_models(f"change of {what}", partial(replace, **changes))

    def _rename(self, text: str) -> None:
        if self._model:
            self._change("name", name=text.strip())
        else:
            self._edit_unit("rename a unit", name=named(text))

    def _note(self, text: str) -> None:
        noted = partial(editing.with_unit, unit_id=self._unit.id, change=partial(replace, notes=text))
        self._workspace.edit_roster("notes on a unit", noted, f"notes {self._unit.id}")

    def _set_figure(self, key: str, value: Figure | None) -> None:
        self._edit_models(f"change of {key}", lambda model: editing.with_figure(model, key, value))
        # Even with no change, the field must go back to showing the figure.
        self._workspace.changed.emit()

    def _equip(self, entry: Entry) -> None:
        self._edit_models(f"add {entry.name}", lambda model: editing.equipped(model, Item(entry)))

    def _unequip(self, item: Item) -> None:
        self._edit_models(f"remove {item.entry.name}", lambda model: editing.unequipped(model, item))

    def _enlist(self, entry: Entry) -> None:
        model = stock_model(entry, self._workspace.game.rules)
        if roster := self._workspace.roster:
            model = Belonging(roster, self._workspace.game.rules).enlisted(model)
        self._edit_unit(f"add {entry.name}", models=(*self._unit.models, model))
        self._workspace.go(selected=model.id)

    def _menu(self) -> Iterator[MenuItem]:
        unit, model, roster, chosen = self._unit, self._model, self._workspace.roster, self._selection()

        def item(title: str, change: Callable[[Roster], Roster], is_possible: bool = True) -> MenuItem:
            edit = partial(self._workspace.edit_roster, title[0].lower() + title[1:], change)
            return title, edit if is_possible else None

        others = [other for other in (roster.units if roster else ()) if other.id != unit.id]
        if model:
            yield item("Single one out", lambda each: editing.singled_out(each, chosen, new_id()), model.count > 1)
            yield item(
                "Split off as a unit", lambda each: editing.split(each, unit.id, chosen), model.count < unit.size
            )
            for other in others:
                yield item(f"Move to {other.name}", partial(editing.model_moved, model_id=chosen, unit_id=other.id))
        else:
            yield item("Duplicate", lambda each: editing.added(each, editing.copied(unit)))
            yield item("Split in half", lambda each: editing.split(each, unit.id), unit.size > 1)
            for other in others:
                yield item(f"Merge into {other.name}", partial(editing.merged, unit_id=unit.id, into_id=other.id))
            # In a battle, a unit boards from its own menu.
            for other in () if self._workspace.place.force.side else others:
                if unit.aboard == other.id:
                    yield f"No longer rides in {other.name}", partial(self._edit_unit, "getting off", aboard="")
                elif self._workspace.game.tracker.carries(other) and other.aboard != unit.id:
                    yield f"Rides in {other.name}", partial(self._edit_unit, f"ride in {other.name}", aboard=other.id)
        yield SEPARATOR
        yield item(f"Delete {model.title if model else unit.name}", lambda each: editing.without(each, {chosen}))


class PriceTable(QLabel):
    """A price and the lines that add up to it."""

    def __init__(self) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setWordWrap(True)
        self.setAccessibleName("Price")
        set_look(self, "small")

    def show_price(self, title: str, price: Breakdown) -> None:
        lines = [(page.text(each.why), str(Breakdown((each,)))) for each in price.reasons]
        lines.append((f"<b>{title}</b>", f"<b>{price}</b>"))
        cells = [f'<td width="38%">{why}</td><td width="9%" align="right">{value}</td>' for why, value in lines]
        half = (len(cells) + 1) // 2
        rows = zip_longest(cells[:half], cells[half:], fillvalue="")
        body = "".join(f'<tr>{left}<td width="6%"></td>{right}</tr>' for left, right in rows)
        self.setText(f'<table width="100%">{body}</table>')
