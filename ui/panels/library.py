"""Everything that the GM has made, the bin, and the backups."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QLayout, QPushButton, QStackedWidget, QWidget

from gm_assistant.errors import UserError
from gm_assistant.rules import names
from gm_assistant.rules.house import HouseRules
from gm_assistant.store.backup_folder import Backup, Occasion
from gm_assistant.store.contents import Contents
from gm_assistant.store.library import KINDS, Listing
from gm_assistant.wording import counted
from ui.panels.panel import Panel
from ui.services.background import Background
from ui.widgets.backup_list import BackupList
from ui.widgets.basics import STRETCH, Stretched, button, column, frame, label, row
from ui.widgets.inputs import Field
from ui.widgets.recycler import Chip
from ui.widgets.table_list import TableList

T = TypeVar("T")
WORK, BIN, BACKUPS = "Your work", "Bin", "Backups"
EMPTY = {
    WORK: "Nothing here yet. Choose File › New roster.",
    BIN: "The bin is empty. Whatever you delete waits here until you empty it.",
    BACKUPS: "No backups yet. One is made every ten minutes while you work, and when you quit.",
}


class LibraryPanel(Panel):
    """Lists the GM's work, the bin and the backups."""

    def build(self) -> QLayout:
        self._page, self._job, self._surveying = WORK, Background(self), Background(self)
        self._chips = {page: Chip(self._turn_to) for page in EMPTY}
        self._search = Field("Search the library", "Search by name, kind or game")
        self._search.textEdited.connect(lambda: self.redraw())
        self._search.returnPressed.connect(self._open_best_match)
        widths = {"Name": 0, "Kind": 90, "Game": 105}
        self._work = TableList("List of your work", widths | {"Changed": 140}, self._cells)
        self._bin = TableList("List of the bin", widths | {"Deleted": 140}, self._cells)
        self._backups = BackupList()
        self._work.activated.connect(lambda: _with_chosen(self._work, self._open))
        self._blank = label(look="empty", wrap=True, centred=True)
        self._lists = QStackedWidget()
        for each in (self._work, self._bin, self._backups, self._blank):
            self._lists.addWidget(each)
        self._need_rows: list[QPushButton] = []
        buttons = {
            WORK: row(
                self._for_chosen("Open", self._work, self._open, "primary"),
                self._for_chosen("Delete", self._work, lambda each: self.workspace.delete(each.id, each.name)),
            ),
            BIN: row(
                self._for_chosen("Restore", self._bin, self._restore, "primary"),
                self._for_chosen("Empty the bin", self._bin, lambda _: self._ask_to_empty()),
            ),
            BACKUPS: row(
                button("Back up now", self._back_up, "primary"),
                self._for_chosen("Restore this backup", self._backups.rows, self._ask_to_go_back),
            ),
        }
        self._buttons = {page: frame(each) for page, each in buttons.items()}
        self._count, self._place = label(look="muted"), label(look="small", wrap=True)
        whereabouts = row(Stretched(self._place), button("Show the folder", self._show_folder, "quiet"))
        return column(
            row(*self._chips.values(), STRETCH, spacing=4),
            self._search,
            Stretched(self._lists),
            whereabouts,
            row(*self._buttons.values(), STRETCH, self._count),
        )

    def refresh(self) -> None:
        binned, page = self.app.bin.listing(), self._page
        for name, chip in self._chips.items():
            chip.present(name, name == page, f"{BIN} ({len(binned)})" if name == BIN and binned else "")
            self._buttons[name].setVisible(name == page)
        self._search.setVisible(page != BACKUPS)
        shown: QWidget
        if page == BACKUPS:
            shown, listing = self._backups, self.app.backups.listing()
            if listing != list(shown.survey) and not self._surveying.is_busy:
                self._surveying.run(self.app.backups.survey, self._show_backups)
            found, total = len(shown.survey), len(listing)
        else:
            shown, every = (self._bin, binned) if page == BIN else (self._work, self.app.transactions.listing())
            shown.present(self._matching(every))
            found, total = len(shown.things), len(every)
        waiting = "Looking into the backups…" if page == BACKUPS else "Nothing matches. Try fewer words."
        self._blank.setText(waiting if total else EMPTY[page])
        self._lists.setCurrentWidget(shown if found else self._blank)
        for each in self._need_rows:
            each.setEnabled(bool(found))
        self._count.setText(f"{found:,} of {total:,}" if found < total and page != BACKUPS else "")
        why = self.app.library.why_read_only
        self._place.setText(
            f"Nothing can be saved in {self.app.home}: {why}." if why else f"Saved as you go, in {self.app.home}"
        )

    def _for_chosen(self, text: str, things: TableList[T], action: Callable[[T], object], look: str = "") -> QWidget:
        self._need_rows.append(button(text, partial(_with_chosen, things, action), look))
        return self._need_rows[-1]

    def _turn_to(self, page: str) -> None:
        self._page = page
        self._search.clear()
        self.redraw()

    def _matching(self, listing: list[Listing]) -> list[Listing]:
        terms = names.words(self._search.text())

        def is_match(each: Listing) -> bool:
            text = names.key(each.name) + " " + names.key(each.kind + self._game(each))
            return all(term in text for term in terms)

        return list(filter(is_match, listing)) if terms else listing

    def _game(self, listing: Listing) -> str:
        game = self.app.registry.games.get(listing.system)
        return game.name if game else listing.system

    def _cells(self, listing: Listing) -> list[str]:
        when = f"{datetime.fromtimestamp(listing.touched):%d %b %Y, %H:%M}"
        return [listing.name, listing.kind.replace("-", " ").capitalize(), self._game(listing), when]

    def _open_best_match(self) -> None:
        if self._page == WORK:
            _with_chosen(self._work, self._open)

    def _open(self, listing: Listing) -> None:
        self._search.clearFocus()
        if listing.kind == KINDS[HouseRules]:
            self.workspace.choose_game(listing.system)
            self.workspace.go("rules")
        else:
            self.workspace.open(listing)

    def _restore(self, listing: Listing) -> None:
        self.workspace.said.emit(self.app.bin.restore(listing.id))

    def _ask_to_empty(self) -> None:
        entries = self.app.bin.listing()
        question = f"The bin holds {counted(len(entries), 'thing')}. Empty it?"
        self.workspace.asked.emit(question, "Throw away", partial(self.app.bin.discard, entries))

    def _show_backups(self, survey: dict[Backup, Contents], chosen: Backup | None = None) -> None:
        self._surveying.cancel()
        self._backups.present(survey, chosen)
        self.redraw()

    def _back_up(self) -> None:
        backups = self.app.backups

        def tell(result: tuple[Backup, dict[Backup, Contents]]) -> None:
            made, survey = result
            self._show_backups(survey, made)
            if fault := backups.fault_in(made):
                self.workspace.complained.emit(fault)
            else:
                self.workspace.said.emit(f"Backed up to {made.path}.")

        self._job.run(lambda: (backups.make(Occasion.ON_REQUEST), backups.survey()), tell)

    def _ask_to_go_back(self, backup: Backup) -> None:
        def go_back() -> None:
            kept = self.app.transactions.restore(backup.path)
            self.workspace.said.emit(f"Restored the backup of {backup.when}. The library as it was is kept in {kept}.")

        contents = self._backups.survey[backup]
        if contents.refusal:
            raise UserError(contents.refusal)
        question = f"Take the whole library back to {backup.when}? It is first backed up as it is now. {contents.fault}"
        self.workspace.asked.emit(question.strip(), "Go back", go_back)

    def _show_folder(self) -> None:
        if not QDesktopServices.openUrl(QUrl.fromLocalFile(self.app.home)):
            self.workspace.complained.emit(f"No file manager would open {self.app.home}.")


def _with_chosen(things: TableList[T], action: Callable[[T], object]) -> None:
    if chosen := things.chosen:
        action(chosen)
