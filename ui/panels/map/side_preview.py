"""The map as one side knows it: to look at, to show to that side, or to print."""

from collections.abc import Iterator
from functools import partial

from gm_assistant.app import output
from gm_assistant.battle.audience import EVERYONE, GM
from gm_assistant.battle.side_map import key_to
from gm_assistant.handouts.battle_map import map_readers
from ui.panels.map.tool import Tool
from ui.services.saving import Saver, paper_of
from ui.widgets.basics import SEPARATOR, STRETCH, MenuItem, button, column, frame, label, menu_button, row
from ui.widgets.map_view import MapView

IN_PREP = "This is how the battle begins. A side's pack shows only its own tokens."


class SidePreview(Tool):
    """It takes the map's place, so that nothing that another tool draws can stray on to it."""

    def build(self) -> None:
        self._reader = EVERYONE
        self._saver = Saver(self.canvas, self.workspace)
        self.stand_in = self._view = MapView()
        self._view.setAccessibleName("A side's map")
        self._title, self._key = label(look="objection", wrap=True), label(look="muted", wrap=True)
        back = button("Back to your map", partial(self.canvas.take_up, None), "primary")
        self._show = button("Show them", lambda: self.workspace.side_shown.emit(self._reader))
        self._print = button("Print", lambda: self._save(self._reader), icon="print", name="Print this map")
        self.details = frame(column(self._title, row(back, self._show, self._print, STRETCH), self._key))
        self.buttons = [menu_button("Each side's map", self._menu, "Sides", "hide")]

    def refresh(self) -> None:
        if not self.is_in_hand:
            return
        board, readers = self.board, map_readers(self.board.state)
        if self._reader not in readers:
            self.canvas.take_up(None)
            return
        known = board.map_for(self._reader)
        self._view.show_known(known)
        self._title.setText(f"The map as known to: {readers[self._reader]}")
        lines = (f"{each.name}. {'; '.join(each.units)}." for each in key_to(known, board.state))
        self._key.setText("\n\n".join(lines if board.session else (IN_PREP, *lines)))
        self._show.setVisible(board.session is not None and self._reader != EVERYONE)
        self._print.setVisible(board.session is not None)

    def _menu(self) -> Iterator[MenuItem]:
        readers = map_readers(self.board.state)
        yield from ((f"As known to {name}", partial(self._look, key)) for key, name in readers.items() if key != GM)
        if self.board.session:
            sides = self.board.battle.side_names.items()
            yield SEPARATOR
            yield "Show a side its map", [(name, partial(self.workspace.side_shown.emit, key)) for key, name in sides]
            yield "Print the map for", [(name, partial(self._save, key)) for key, name in readers.items()]

    def _look(self, reader: str) -> None:
        self._reader = reader
        self.canvas.take_up(self)

    def _save(self, reader: str) -> None:
        if session := self.board.session:
            sheet = session.map_sheet(reader)
            name = output.pack_name(sheet.title, f"{sheet.recipient} - map of turn {session.state.moment.turn}")
            save = partial(output.save_map, sheet, paper_of(self.workspace))
            self._saver.ask_for_file("Save the map", name, "PDF", "pdf", save)
