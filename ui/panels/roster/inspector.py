"""Edits the selected unit, or one of its rows of models."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from textwrap import shorten

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from gm_assistant.builder.choosing import Chooser, Shelf
from gm_assistant.builder.offers import effect_of, figures_of, in_a_line
from gm_assistant.dice.source import SeededDice
from gm_assistant.errors import UserError
from gm_assistant.forces import editing
from gm_assistant.forces.pricing import price_of
from gm_assistant.forces.roster import MOST_MODELS_IN_A_ROW, Item, Model, Roster, Unit, new_id
from gm_assistant.plugin.game import Game
from gm_assistant.plugin.outfitter import GearRoll
from gm_assistant.rules.entry import Figure
from gm_assistant.rules.reasons import Breakdown
from gm_assistant.wording import counted, in_sentence, listed
from ui.panels.roster.catalogue import Catalogue
from ui.panels.roster.gear_rows import GearRow, RoomMeter
from ui.state.workspace import Workspace
from ui.widgets import page
from ui.widgets.basics import (
    SEPARATOR,
    STRETCH,
    MenuItem,
    button,
    column,
    frame,
    label,
    menu_button,
    row,
    set_look,
    toggle,
)
from ui.widgets.flow import Flow
from ui.widgets.inputs import Choice, Field, Stepper, TextBox, named
from ui.widgets.model_editors import StatEditor
from ui.widgets.recycler import Recycler, Showing

MOST_GEAR_ROWS = 60
LONGEST_EFFECT = 110


class Inspector(QWidget):
    """The name, figures, mounts, gear and price of what is selected in the roster."""

    def __init__(self, workspace: Workspace, catalogue: Catalogue) -> None:
        super().__init__()
        self._workspace, self._catalogue = workspace, catalogue
        self._unit = Unit("", "")
        self._model: Model | None = None
        self._rolls: list[GearRoll] = []
        self._roll_titles: list[str] = []
        self._roller: Model | None = None
        self.name = Field("Name", on_edit=self._rename)
        self.count = Stepper("Count", lambda count: self._change("count", count=count), "")
        self.leader = toggle("Leader", False, lambda on: self._change("leader", leader=on))
        self.post = Choice[str]("Post", lambda post: self._change("post", post=post))
        self._model_only = frame(row(self.count, self.leader, self.post, spacing=4))
        self.stats = StatEditor(self._set_figure)
        self._changes = label(look="small", wrap=True)
        self._rooms, self._gear = Recycler(column(spacing=0)), Recycler(column(spacing=4))
        self._buttons = Flow()
        self.price = PriceTable()
        self.notes = TextBox("Unit notes", "Notes on this unit. They print on its record sheet.", self._note, 58)
        self.more = menu_button("More for the selection", self._menu)
        top = column(row(self.name, self.more, spacing=2), self._model_only, self._buttons)
        figures = column(self.stats, self._changes, spacing=2)
        self.setLayout(column(top, self._rooms, figures, self._gear, self.notes, self.price, STRETCH, spacing=8))

    def show_selection(self, unit: Unit, chooser: Chooser) -> None:
        model, game, roster = chooser.model, chooser.game, chooser.roster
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
        elif carrier := roster.unit(unit.aboard):
            changes = [f"Rides in {carrier.name}."]
        self._changes.show_text(" ".join(changes))
        # A unit that is one sort of model, or one machine and its crew, stands for that model.
        subject = chooser.bearers[0] if len(chooser.bearers) == 1 else None
        rooms = game.outfitter.rooms(subject, unit, roster) if subject else []
        self._rooms.present(Showing(RoomMeter, (), (room,)) for room in rooms)
        self._offer_rolls(subject, game)
        self._show_gear([model] if model else list(unit.models), game)
        if model:
            self.price.show_price("Points each", game.price(model))
        else:
            self.price.show_price("Points", price_of([unit], game))

    def _show_gear(self, models: list[Model], game: Game) -> None:
        items: dict[str, Item] = {}
        carriers = Counter[str]()
        for model in models:
            items |= {str(item): item for item in model.gear}
            carriers.update({str(item): model.count for item in model.gear})
        everyone, rows = sum(model.count for model in models), []
        for name, item in list(items.items())[:MOST_GEAR_ROWS]:
            who = "" if carriers[name] == everyone else f"({counted(carriers[name], 'model')})"
            rows.append(Showing(GearRow, (self._catalogue.swap, self._unequip), (item, who, _about(item, game))))
        self._gear.present(rows)

    def _offer_rolls(self, model: Model | None, game: Game) -> None:
        self._roller, self._rolls = model, game.outfitter.rolls(model) if model else []
        titles = ["", *dict.fromkeys(each.menu or each.title for each in self._rolls)]
        if titles == self._roll_titles:
            return
        self._roll_titles, menus = titles, {each.menu for each in self._rolls}
        buttons = [
            button("Gear", partial(self._browse, Shelf.GEAR), "chip", "add", "Add gear"),
            button("Model", partial(self._browse, Shelf.MODELS), "chip", "add", "Add a model to the unit"),
        ]
        for title in titles[1:]:
            if title in menus:
                buttons.append(menu_button(title, partial(self._rolls_under, title), title, "dice"))
                set_look(buttons[-1], "chip")
            else:
                buttons.append(button(title, partial(self._roll, title), "chip", "dice"))
        self._buttons.show_only(buttons)

    def _browse(self, shelf: Shelf) -> None:
        self._catalogue.turn_to(shelf)
        self._catalogue.search.setFocus()

    def _rolls_under(self, menu: str) -> list[MenuItem]:
        return [(each.title, partial(self._roll, each.title)) for each in self._rolls if each.menu == menu]

    def _roll(self, title: str) -> None:
        """Only one model of a row gets what is rolled."""
        model, roll = self._roller, next(each for each in self._rolls if each.title == title)
        assert model, "there are rolls only for a model"
        rolled, receiver = roll.roll(model, SeededDice()), model.id if model.count == 1 else new_id()
        if rolled == model:
            raise UserError(f"The dice gave {model.title} nothing that it does not have already.")
        change = partial(replace, gear=rolled.gear, edits=rolled.edits)
        with self._workspace.one_redraw():
            self._workspace.edit_roster(
                in_sentence(roll.menu or title), lambda roster: editing.with_one(roster, model, change, receiver)
            )
            self._workspace.go(selected=receiver)
        self._catalogue.follow_selection()
        if gains := [item.entry.name for item in rolled.gear if item not in model.gear]:
            self._workspace.said.emit(f"{model.title} rolled {listed(gains)}.")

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

    def _unequip(self, item: Item) -> None:
        self._edit_models(f"remove {item.entry.name}", lambda model: editing.unequipped(model, item))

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
        yield item(f"Delete {model.title if model else unit.name}", lambda each: editing.deleted(each, {chosen}))


def _about(item: Item, game: Game) -> str:
    """A weapon is known by its figures. Anything else needs a word on what it does."""
    line = in_a_line(figures_of(item.entry, game))
    if item.entry.kind == "weapon" and line:
        return line
    return ". ".join(filter(None, [line, shorten(effect_of(item.entry, game), LONGEST_EFFECT, placeholder="…")]))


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
        body = "".join(f'<tr><td>{why}</td><td align="right">{value}</td></tr>' for why, value in lines)
        self.setText(f'<table width="100%"><tr><td><b>What it costs</b></td></tr>{body}</table>')
