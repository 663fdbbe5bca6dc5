"""Shows what a file holds, lets the GM mend it, and only then stores it."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QApplication, QFileDialog, QLayout, QPlainTextEdit, QWidget

from gm_assistant.app.importing import Arrival, clashes, games_on, renamed, said, take_in
from gm_assistant.exchange.contents import CODE_PAGES, FileContents, Format, Unknown
from gm_assistant.exchange.readers.recognition import Wishes
from gm_assistant.rules import names
from gm_assistant.rules.entry import Entry
from gm_assistant.wording import capitalised
from ui.panels.importing import queries
from ui.panels.importing.preview import ImportPreview, reading_of
from ui.panels.importing.sources import PASTED, ImportSource, file_source, sources_in
from ui.panels.panel import Panel
from ui.services.background import Background
from ui.state.draft import Draft
from ui.widgets.basics import STRETCH, button, column, frame, label, refill, rename, row, scrolling
from ui.widgets.inputs import Choice, Field
from ui.widgets.page import Page

ADVICE = (
    "Drop a file on the window, or choose one: a roster (CSV, xlsx, BattleScribe or New Recruit), random tables, "
    "a sheet of weapons or profiles, or a share file. Nothing is stored until you have seen it."
)
EXAMPLE = "Or type here, such as\n\nFirst squad:\n4 x Marine: bolter, powered armour\n1 x Marine champion: chainsword"
FILES = "What can be imported (*.csv *.tsv *.xlsx *.txt *.md *.ros *.rosz *.json);;All files (*)"
EVIDENT = (Format.BATTLESCRIBE, Format.SHARE)
MOST_QUERIES = 60


class ImportPanel(Panel):
    """Previews files or pasted text one at a time, and imports them."""

    def build(self) -> QLayout:
        self._job = Background(self)
        self._sources: list[ImportSource] = []
        self._put_aside: list[ImportSource] = []
        self._begin()
        self._text = QPlainTextEdit(placeholderText=EXAMPLE, tabChangesFocus=True)
        self._text.setAccessibleName("Text to import")
        self._text.setAcceptDrops(False)
        Draft(self.workspace, self._text).turn_to("import")
        self._text_name = PASTED
        ways = row(button("Choose a file…", self.choose_file, "primary", "add"), button("Paste", self.paste), STRETCH)
        preview = row(STRETCH, button("Preview the text", self._preview_text))
        self._asking = frame(column(label(ADVICE, "muted", wrap=True), ways, self._text, preview, spacing=8))

        self._title, self._status = label(look="title"), label(look="muted")
        self._format = Choice[Format]("Read as", lambda form: self._wish(format=form, fixes={}))
        self._game = Choice[str]("Game", lambda system: self._wish(system=system, fixes={}))
        self._name = Field("Name in the library", "Name", lambda _: self.redraw())
        self._choices = frame(row(self._name, self._format, self._game))
        self._encoding = Choice[str]("Encoding", self._name_encoding)
        self._queries = column(spacing=4)
        self._page = Page("Preview of the import")
        self._page.grow_to_fit()
        scroller = scrolling(column(self._queries, self._page, STRETCH))
        self._edit, self._cancel = button("Edit the text", self._edit_text), button("Cancel", self._next)
        self._store = button("Import", self._import, "primary", "check", "Import this")
        foot = row(self._edit, STRETCH, self._status, self._cancel, self._store)
        self._showing = frame(column(self._title, self._choices, self._encoding, scroller, foot))
        return column(self._asking, self._showing)

    def choose_file(self) -> None:
        dialog = QFileDialog(self, "Import", self.app.library.setting("import folder"), FILES)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
        dialog.filesSelected.connect(lambda paths: self.take(list(map(file_source, paths))))
        dialog.accepted.connect(lambda: self.workspace.remember("import folder", dialog.directory().path()))
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def paste(self) -> None:
        self.take(sources_in(QApplication.clipboard().mimeData()))

    def take(self, sources: list[ImportSource]) -> None:
        """They are previewed one after another."""
        self._sources = sources
        self._name.clear()
        self._begin()
        self._read()

    def refresh(self) -> None:
        self._asking.setVisible(not self._sources)
        self._showing.setVisible(bool(self._sources))
        if not self._sources:
            return
        reading, contents, waiting = self._reading, self._contents(), len(self._sources) - 1
        name = self._sources[0].name
        self._title.setText(f"{name}  (and {waiting} more to come)" if waiting else name)
        self._show_choices(contents)
        refill(self._queries, *self._questions(reading, contents)[:MOST_QUERIES])
        self._page.show_html(reading.html if reading else "", keep_scroll=True)
        self._page.setVisible(bool(reading and reading.html))
        is_ready = contents is not None and not (contents.unknown or contents.faults)
        self._status.setText("Reading…" if self._is_busy else "" if is_ready else "Mend what is marked first.")
        self._store.setEnabled(is_ready and not self._is_busy)
        self._edit.setVisible(bool(reading and reading.text))
        rename(self._cancel, "Skip" if waiting else "Cancel")

    def _show_choices(self, contents: FileContents | None) -> None:
        form = contents.format if contents else self._wishes.get("format")
        forms = [form] if form in EVIDENT else [each for each in Format if each not in EVIDENT]
        self._format.setPlaceholderText("Read as…")
        self._format.offer(((capitalised(each), each) for each in forms if each), form)
        self._format.setEnabled(len(forms) > 1)
        games = [(game.name, system) for system, game in self.app.registry.games.items()]
        self._game.setPlaceholderText("Game…")
        self._game.offer(games, contents.system if contents else self._wishes.get("system"))
        self._game.setEnabled(form is not Format.SHARE)
        self._name.setPlaceholderText(_sole_name(contents) if contents else "")
        self._name.setVisible(bool(self._name.placeholderText()))
        source = self._reading.source if self._reading else None
        self._choices.setVisible(bool(source))
        encodings = {**CODE_PAGES, "utf-8": "UTF-8", "utf-16": "UTF-16"}
        self._encoding.offer(
            ((f"Encoding: {name}", key) for key, name in encodings.items()), source.encoding if source else None
        )
        self._encoding.setVisible(bool(self._sources[0].encoding or (source and source.encoding in CODE_PAGES)))

    def _name_encoding(self, encoding: str) -> None:
        self.take([self._sources[0]._replace(encoding=encoding), *self._sources[1:]])

    def _questions(self, reading: ImportPreview | None, contents: FileContents | None) -> list[QWidget]:
        if reading and reading.choices:
            return [queries.unclear_format(reading.warnings[0], reading.choices, lambda form: self._wish(format=form))]
        asked = [queries.warning(text) for text in reading.warnings] if reading else []
        if contents:
            rules = self.app.registry.game(contents.system).rules
            asked += (queries.unknown_name(each, rules, partial(self._fix, each)) for each in contents.unknown)
            for each in clashes(contents, self.app.transactions, self.app.registry)[:MOST_QUERIES]:
                choose = partial(self._replacing.__setitem__, each.key)
                asked.append(queries.name_clash(each, self._replacing.get(each.key, False), choose))
        return asked

    def _contents(self) -> FileContents | None:
        """Under the name that the GM has typed for it."""

        contents, name = self._reading.contents if self._reading else None, self._name.text()[:200]
        if contents and _sole_name(contents) and (name.strip() if contents.documents else names.key(name)):
            return renamed(contents, name)
        return contents

    def _begin(self) -> None:
        self._job.cancel()
        self._reading: ImportPreview | None = None
        self._wishes: dict[str, Any] = {}
        self._replacing: dict[str, bool] = {}
        self._is_busy = False

    def _read(self) -> None:
        if self._sources:
            games, source = games_on(self.app.registry, self.workspace.game.id), self._reading and self._reading.source
            self._is_busy = True
            self._job.run(
                partial(reading_of, self._sources[0], source or None, games, Wishes(**self._wishes)), self._show
            )
        self.redraw()

    def _show(self, reading: ImportPreview) -> None:
        self._reading, self._is_busy = reading, False
        self.redraw()

    def _wish(self, **wishes: object) -> None:
        self._wishes |= wishes
        self._read()

    def _fix(self, unknown: Unknown, meant: Entry | None) -> None:
        contents, fix = self._contents(), {(unknown.what, names.identity(unknown.name)): meant}
        self._wish(system=contents.system if contents else "", fixes=self._wishes.get("fixes", {}) | fix)

    def _preview_text(self) -> None:
        self.take([ImportSource(self._text_name, self._text.toPlainText()), *self._put_aside])
        self._put_aside = []

    def _edit_text(self) -> None:
        """The file itself is never changed."""
        self._text.setPlainText(self._reading.text if self._reading else "")
        self._text_name, self._put_aside = self._sources[0].name, self._sources[1:]
        self.take([])
        self._text.setFocus()

    def _next(self) -> None:
        self.take(self._sources[1:])

    def _import(self) -> None:
        if contents := self._contents():
            replacing = [key for key, is_replaced in self._replacing.items() if is_replaced]
            arrivals = take_in(contents, self.app.transactions, self.app.registry, replacing)
            if self._sources[0].content == self._text.toPlainText():
                self._text.clear()
                self._text_name = PASTED
            self._next()
            if arrivals and not self._sources:
                self._open(arrivals, contents.system)
            self.workspace.said.emit(f"{said(arrivals)} Undo takes it back." if arrivals else said(arrivals))

    def _open(self, arrivals: list[Arrival], system: str) -> None:
        space, first = self.workspace, {each.kind: each.id for each in reversed(arrivals)}
        space.choose_game(system)
        if "scenario" in first:
            space.prepare(first["scenario"], "roster")
        elif "roster" in first:
            space.open_roster(first["roster"])
        else:
            space.show_prep("generators" if "table" in first else "rules")


def _sole_name(contents: FileContents) -> str:
    """Empty where there are several things of equal rank."""
    entries = contents.house.entries if contents.house else ()
    return next((each.name for each in contents.documents.values()), entries[0].name if len(entries) == 1 else "")
