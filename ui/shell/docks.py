"""The dockable panels, and the layouts that they are kept in."""

from itertools import pairwise

import msgspec
from PySide6.QtCore import QByteArray, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QResizeEvent
from PySide6.QtWidgets import QApplication, QDockWidget, QMainWindow, QTabWidget, QWidget

from gm_assistant.loading import loaded
from ui.panels.panel import Panel
from ui.shell.layouts import (
    NARROW_PLAY,
    NARROW_PLAY_WITH_MAP,
    NARROW_PREP,
    NARROWEST_FOR_THREE,
    PANELS,
    PLAY,
    PLAY_WITH_MAP,
    PREP,
    Column,
    Layout,
)
from ui.shell.rehearsal import Rehearsal
from ui.state.place import WindowMode
from ui.state.steps import Step
from ui.state.workspace import Workspace
from ui.widgets.basics import label
from ui.widgets.on_screen import fit

LAYOUT_FORMAT = 1
NAMED_LAYOUTS = f"named layouts {LAYOUT_FORMAT}"
BEFORE_STEPS = {"layout prep": "Prep in one window", "layout prep narrow": "Prep in one narrow window"}
"""Where versions without steps kept Prep's layouts, and the names that those now go by."""


class Dock(QDockWidget):
    """Builds its panel when it first comes into view, and redraws it only while it is in view."""

    def __init__(self, panel_id: str, workspace: Workspace, area: QWidget) -> None:
        title, self._source = PANELS[panel_id]
        super().__init__(title, area)
        self.setObjectName(panel_id)
        self._panel: Panel | None = None
        self._workspace = workspace
        self._heading: tuple[bool, bool] | None = None
        self.is_in_view, self._stale = False, True
        self.visibilityChanged.connect(self._seen)

    def built(self) -> Panel:
        if self._panel is None:
            self._panel = panel = loaded(f"ui.panels.{self._source}")(self._workspace, self)
            self.setWidget(panel)
        return self._panel

    def invalidate(self) -> None:
        self._stale = True
        if self.is_in_view:
            self._seen(True)

    def rebuild(self) -> None:
        if self._panel:
            self._panel.deleteLater()
            self._panel = None
        self.invalidate()

    def show_heading(self, is_fixed: bool, is_named: bool) -> None:
        """A locked panel has a plain heading, or none if its tab or the top bar already names it."""
        if (is_fixed, is_named) == self._heading:
            return
        self._heading, feature = (is_fixed, is_named), QDockWidget.DockWidgetFeature
        movable = feature.DockWidgetMovable | feature.DockWidgetFloatable | feature.DockWidgetClosable
        if old := self.titleBarWidget():
            old.deleteLater()
        self.setFeatures(feature.NoDockWidgetFeatures if is_fixed else movable)
        heading = (QWidget() if is_named else label(self.windowTitle(), "dock-title")) if is_fixed else None
        self.setTitleBarWidget(heading)  # type: ignore[arg-type]

    def _seen(self, in_view: bool) -> None:
        self.is_in_view = in_view
        if in_view and self._stale:
            self._stale = False
            self.built().redraw()


class DockArea(QMainWindow):
    """Play and each step of Prep have a wide layout and a narrow one, and remember both."""

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowFlags(Qt.WindowType.Widget)
        self.setDockOptions(QMainWindow.DockOption.AllowNestedDocks | QMainWindow.DockOption.AllowTabbedDocks)
        self.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        self.setContentsMargins(6, 0, 6, 6)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self._workspace, self._settings = workspace, workspace.app.library
        self.docks = {panel_id: Dock(panel_id, workspace, self) for panel_id in PANELS}
        self.rehearsal = Rehearsal(workspace, self._panels_in_view, self)
        self.mode: WindowMode | None = None
        self.step: Step | None = None
        self._last_revealed: Dock | None = None
        self._extra: Dock | None = None
        """A panel that a locked layout lacks. There is room for one more tab, so each takes the place of the last."""
        self.is_narrow = self._has_map = False
        self.locked = self._settings.setting("panels") != "unlocked"
        for dock in self.docks.values():
            self.addDockWidget(Qt.DockWidgetArea.LeftDockWidgetArea, dock)
            dock.hide()
        if isinstance(qt_app := QGuiApplication.instance(), QGuiApplication):
            qt_app.screenRemoved.connect(self._settle_soon)

    def follow(self, mode: WindowMode, step: Step | None) -> None:
        """Shows the layout for them, with its panels up to date."""
        if (mode, step, self._wants_map(mode)) != (self.mode, self.step, self._has_map):
            self._switch(mode, step)
        for dock in self.docks.values():
            dock.invalidate()
        self.rehearsal.start()

    def holds(self, panel_id: str) -> bool:
        return not self.docks[panel_id].isHidden()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        QTimer.singleShot(0, self, self._fit_width)

    def save_layout(self) -> None:
        self._hide_extra()
        if self._columns:
            self._workspace.remember(self._setting, self._state())

    def reset_layout(self) -> None:
        if not (columns := self._columns):
            return
        self._hide_all()
        for dock in self.docks.values():
            dock.setFloating(False)
            self.removeDockWidget(dock)
        for column in columns:
            self.addDockWidget(Qt.DockWidgetArea.LeftDockWidgetArea, self._fronts(column)[0], Qt.Orientation.Horizontal)
        for column in columns:
            fronts = self._fronts(column)
            for above, below in pairwise(fronts):
                self.splitDockWidget(above, below, Qt.Orientation.Vertical)
            for front, (_, tabs) in zip(fronts, column.stacks, strict=True):
                front.show()
                for panel_id in tabs[1:]:
                    self.tabifyDockWidget(front, self.docks[panel_id])
                    self.docks[panel_id].show()
                front.raise_()
        self._show_headings()
        # Once more when the panels have been laid out, since only then is the room that they share known.
        self._share_out(columns)
        QTimer.singleShot(0, self, lambda: self._share_out(self._columns))

    def named_layouts(self) -> dict[str, str]:
        named = self._workspace.recall(f"{NAMED_LAYOUTS} {self.mode}", dict[str, str]) or {}
        earlier = {name: self._settings.setting(key) for key, name in self._earlier_layouts.items()}
        return {name: state for name, state in earlier.items() if state} | named

    def name_layout(self, name: str) -> None:
        self._keep_named(self.named_layouts() | {name: self._state()})

    def forget_layout(self, name: str) -> None:
        self._keep_named({other: state for other, state in self.named_layouts().items() if other != name})

    def restore(self, state: str) -> None:
        """One that cannot be read gives the layout that we ship."""
        self._hide_all()
        if not (state and self.restoreState(QByteArray.fromBase64(state.encode()), LAYOUT_FORMAT)):
            self.reset_layout()
        else:
            self._add_new_panels(QByteArray.fromBase64(state.encode()))
        self._show_headings()
        self._settle_soon()

    def reveal(self, panel_id: str) -> None:
        dock = self._last_revealed = self.docks[panel_id]
        if dock.isHidden() and self._columns:
            self._hide_extra()
            self._extra = dock if self.locked else None
            widest = self._fronts(max(self._columns, key=lambda column: column.width))[0]
            if self.dockWidgetArea(dock) == Qt.DockWidgetArea.NoDockWidgetArea:
                self.addDockWidget(Qt.DockWidgetArea.LeftDockWidgetArea, dock)
            if widest.isVisible() and not widest.isFloating():
                self.tabifyDockWidget(widest, dock)
            dock.show()
            self._show_headings()
        dock.raise_()

    def enter(self, panel_id: str, subject: str = "") -> None:
        """The keyboard goes with it."""
        self.reveal(panel_id)
        panel = self.docks[panel_id].built()
        if subject:
            panel.open(subject)
        QTimer.singleShot(0, panel, panel.take_focus)

    def enter_next(self, focused: QWidget | None) -> None:
        """Of the panels in view, from left to right."""
        shown = sorted((dock for dock in self.docks.values() if dock.is_in_view), key=lambda dock: (dock.x(), dock.y()))
        current = next((place for place, dock in enumerate(shown) if focused and dock.isAncestorOf(focused)), -1)
        if shown:
            self.enter(shown[(current + 1) % len(shown)].objectName())

    def set_locked(self, locked: bool) -> None:
        self.locked, self._extra = locked, None
        self._workspace.remember("panels", "locked" if locked else "unlocked")
        self._show_headings()

    @property
    def _lacks_room(self) -> bool:
        return self.window().width() < NARROWEST_FOR_THREE

    @property
    def _columns(self) -> Layout:
        if self.step:
            return (NARROW_PREP if self.is_narrow else PREP)[self.step]
        if self._has_map:
            return NARROW_PLAY_WITH_MAP if self.is_narrow else PLAY_WITH_MAP
        if self.mode is WindowMode.PLAY:
            return NARROW_PLAY if self.is_narrow else PLAY
        return ()

    @property
    def _setting(self) -> str:
        name = f"{self.mode} {self.step}" if self.step else str(self.mode)
        name = f"{name} with map" if self._has_map else name
        return f"layout {name} narrow" if self.is_narrow else f"layout {name}"

    @property
    def _earlier_layouts(self) -> dict[str, str]:
        return BEFORE_STEPS if self.mode is WindowMode.PREP else {}

    def _panels_in_view(self) -> list[Panel]:
        """The likeliest to be clicked come first."""
        in_order = dict.fromkeys(self.docks[each] for each in ("combat", "tracker", *self.docks))
        return [dock.built() for dock in in_order if dock.is_in_view]

    def _wants_map(self, mode: WindowMode) -> bool:
        return mode is WindowMode.PLAY and self._workspace.place.has_map

    def _state(self) -> str:
        return self.saveState(LAYOUT_FORMAT).toBase64().toStdString()

    def _keep_named(self, layouts: dict[str, str]) -> None:
        self._settings.remember(f"{NAMED_LAYOUTS} {self.mode}", msgspec.json.encode(layouts).decode())
        for key in self._earlier_layouts:
            self._settings.remember(key, "")

    def _switch(self, mode: WindowMode, step: Step | None) -> None:
        self.save_layout()
        self.mode, self.step, self.is_narrow = mode, step, self._lacks_room
        self._has_map = self._wants_map(mode)
        if self._columns:
            self.restore(self._settings.setting(self._setting))
        else:
            self._hide_all()

    def _fit_width(self) -> None:
        if self.mode and self._lacks_room != self.is_narrow:
            in_use = self._last_revealed if self._last_revealed and self._last_revealed.is_in_view else None
            self._switch(self.mode, self.step)
            if in_use:
                self.reveal(in_use.objectName())

    def _settle_soon(self) -> None:
        # Until the window has been laid out, Qt says neither where docks are nor which are tabbed.
        QTimer.singleShot(0, self, self._settle)

    def _settle(self) -> None:
        """A floating panel whose monitor has gone comes back to the window."""
        for dock in self.docks.values():
            if dock.isFloating() and not QApplication.screenAt(dock.frameGeometry().center()):
                dock.move(self.window().frameGeometry().center() - dock.rect().center())
            if dock.isFloating():
                fit(dock)
        self._show_headings()

    def _fronts(self, column: Column) -> list[Dock]:
        return [self.docks[tabs[0]] for _, tabs in column.stacks]

    def _share_out(self, columns: Layout) -> None:
        widths = [column.width * self.width() // sum(each.width for each in columns) for column in columns]
        self.resizeDocks([self._fronts(column)[0] for column in columns], widths, Qt.Orientation.Horizontal)
        for column in columns:
            shares = [height for height, _ in column.stacks]
            heights = [share * self.height() // sum(shares) for share in shares]
            self.resizeDocks(self._fronts(column), heights, Qt.Orientation.Vertical)

    def _add_new_panels(self, state: QByteArray) -> None:
        """A saved layout names every panel that there was, even the closed ones. Any other joins its usual stack."""
        for _, tabs in (stack for column in self._columns for stack in column.stacks):
            front = self.docks[tabs[0]]
            for dock in (self.docks[each] for each in tabs[1:] if not state.contains(each.encode("utf-16-be"))):
                if not (front.isHidden() or front.isFloating()):
                    self.tabifyDockWidget(front, dock)
                    dock.show()
                    front.raise_()

    def _hide_extra(self) -> None:
        if self._extra:
            self._extra.hide()
            self._extra = None

    def _hide_all(self) -> None:
        self._extra = None
        for dock in self.docks.values():
            dock.hide()

    def _show_headings(self) -> None:
        shown = [dock for dock in self.docks.values() if not dock.isHidden()]
        for dock in shown:
            has_tab = any(not other.isHidden() for other in self.tabifiedDockWidgets(dock))
            is_the_step = len(shown) == 1 and dock.objectName() == self.step
            dock.show_heading(self.locked and not dock.isFloating(), has_tab or is_the_step)
