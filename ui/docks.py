"""The dockable panels, and their Prep and Play layouts."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QByteArray, Qt, QTimer
from PySide6.QtWidgets import QDockWidget, QMainWindow, QTabWidget, QWidget

from ui.panels.balance import BalancePanel
from ui.panels.brief import BriefPanel
from ui.panels.campaign.panel import CampaignPanel
from ui.panels.catch_up import CatchUpPanel
from ui.panels.combat.panel import CombatPanel
from ui.panels.compare import ComparePanel
from ui.panels.dice import DicePanel
from ui.panels.forces.panel import ForcesPanel
from ui.panels.generators.panel import GeneratorsPanel
from ui.panels.importing.panel import ImportPanel
from ui.panels.library import LibraryPanel
from ui.panels.log import LogPanel
from ui.panels.map.panel import MapPanel
from ui.panels.panel import Panel
from ui.panels.printing import PrintPanel
from ui.panels.roster.panel import RosterPanel
from ui.panels.rules.panel import RulesPanel
from ui.panels.scenario import ScenarioPanel
from ui.panels.score import ScorePanel
from ui.panels.set_up.panel import SetUpPanel
from ui.panels.stand_ins import StandInsPanel
from ui.panels.timers import TimersPanel
from ui.panels.tracker.panel import TrackerPanel
from ui.widgets.basics import label
from ui.workspace import Mode, Workspace

LAYOUT_FORMAT = 1

# Saved layouts know the panels by these ids, so an id never changes.
PANELS: dict[str, tuple[str, Callable[[Workspace], Panel]]] = {
    "forces": ("Forces", ForcesPanel),
    "tracker": ("Turn tracker", TrackerPanel),
    "timers": ("Timers", TimersPanel),
    "score": ("Score", ScorePanel),
    "catch-up": ("Catch up", CatchUpPanel),
    "combat": ("Combat", CombatPanel),
    "generators": ("Generators", GeneratorsPanel),
    "rules": ("Rules", RulesPanel),
    "log": ("Log", LogPanel),
    "dice": ("Dice", DicePanel),
    "profiles": ("Profiles", StandInsPanel),
    "compare": ("Compare", ComparePanel),
    "scenario": ("Scenario", ScenarioPanel),
    "roster": ("Roster", RosterPanel),
    "brief": ("Brief", BriefPanel),
    "set-up": ("Set-up", SetUpPanel),
    "map": ("Map", MapPanel),
    "balance": ("Balance", BalancePanel),
    "campaign": ("Campaign", CampaignPanel),
    "print": ("Print", PrintPanel),
    "import": ("Import", ImportPanel),
    "library": ("Library", LibraryPanel),
}


class Column(NamedTuple):
    width: int
    """A share of the window, as are the heights."""
    stacks: tuple[tuple[int, tuple[str, ...]], ...]
    """From top to bottom, each a height and its tabs."""


LAYOUTS = {
    Mode.PLAY: (
        Column(460, ((1, ("forces", "timers", "score", "catch-up", "profiles")),)),
        Column(540, ((1, ("combat", "map", "compare", "rules", "generators", "roster")),)),
        Column(340, ((14, ("tracker",)), (6, ("log", "dice")))),
    ),
    Mode.PREP: (
        Column(310, ((1, ("scenario",)),)),
        Column(650, ((1, ("roster", "set-up", "brief", "map", "balance", "campaign", "rules", "combat", "compare")),)),
        Column(380, ((1, ("print", "generators", "profiles", "dice")),)),
    ),
}


class Dock(QDockWidget):
    """Builds its panel when it first comes into view, and redraws it only while it is in view."""

    def __init__(self, panel_id: str, workspace: Workspace) -> None:
        title, self._make = PANELS[panel_id]
        super().__init__(title)
        self.setObjectName(panel_id)
        self._panel: Panel | None = None
        self._workspace = workspace
        self._in_view, self._stale = False, True
        self.visibilityChanged.connect(self._seen)

    def built(self) -> Panel:
        if self._panel is None:
            self._panel = self._make(self._workspace)
            self.setWidget(self._panel)
        return self._panel

    def invalidate(self) -> None:
        self._stale = True
        self._seen(self._in_view)

    def _seen(self, in_view: bool) -> None:
        self._in_view = in_view
        if in_view and self._stale:
            self._stale = False
            self.built().redraw()


class DockArea(QMainWindow):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setWindowFlags(Qt.WindowType.Widget)
        self.setDockOptions(QMainWindow.DockOption.AllowNestedDocks | QMainWindow.DockOption.AllowTabbedDocks)
        self.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        self.setContentsMargins(6, 0, 6, 6)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self._workspace = workspace
        self.docks = {panel_id: Dock(panel_id, workspace) for panel_id in PANELS}
        self.mode: Mode | None = None
        self.locked = workspace.desk.library.setting("panels") != "unlocked"
        for dock in self.docks.values():
            self.addDockWidget(Qt.DockWidgetArea.LeftDockWidgetArea, dock)
            dock.hide()

    def show_mode(self, mode: Mode) -> None:
        if mode is not self.mode:
            self.save_layout()
            self.mode = mode
            self._hide_all()
            saved = self._workspace.desk.library.setting(f"layout {mode}")
            if mode in LAYOUTS and not (
                saved and self.restoreState(QByteArray.fromBase64(saved.encode()), LAYOUT_FORMAT)
            ):
                self.reset_layout()
            self._dress()
            # Until the window has been laid out, Qt does not say which docks are tabbed.
            QTimer.singleShot(0, self, self._dress)
        for dock in self.docks.values():
            dock.invalidate()

    def save_layout(self) -> None:
        if self.mode in LAYOUTS:
            self._workspace.remember(f"layout {self.mode}", self.saveState(LAYOUT_FORMAT).toBase64().toStdString())

    def reset_layout(self) -> None:
        if self.mode not in LAYOUTS:
            return
        self._hide_all()
        for dock in self.docks.values():
            dock.setFloating(False)
            self.removeDockWidget(dock)
        columns = LAYOUTS[self.mode]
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
        self._dress()
        # Once more when the panels have been laid out, since only then is the room that they share known.
        self._share_out(columns)
        QTimer.singleShot(0, self, lambda: self._share_out(columns))

    def reveal(self, panel_id: str) -> None:
        dock = self.docks[panel_id]
        if dock.isHidden() and self.mode in LAYOUTS:
            middle = self._fronts(LAYOUTS[self.mode][1])[0]
            if self.dockWidgetArea(dock) == Qt.DockWidgetArea.NoDockWidgetArea:
                self.addDockWidget(Qt.DockWidgetArea.LeftDockWidgetArea, dock)
            if middle.isVisible() and not middle.isFloating():
                self.tabifyDockWidget(middle, dock)
            dock.show()
            self._dress()
        dock.raise_()

    def set_locked(self, locked: bool) -> None:
        self.locked = locked
        self._workspace.remember("panels", "locked" if locked else "unlocked")
        self._dress()

    def _fronts(self, column: Column) -> list[Dock]:
        return [self.docks[tabs[0]] for _, tabs in column.stacks]

    def _share_out(self, columns: tuple[Column, ...]) -> None:
        widths = [column.width * self.width() // sum(each.width for each in columns) for column in columns]
        self.resizeDocks([self._fronts(column)[0] for column in columns], widths, Qt.Orientation.Horizontal)
        for column in columns:
            shares = [height for height, _ in column.stacks]
            heights = [share * self.height() // sum(shares) for share in shares]
            self.resizeDocks(self._fronts(column), heights, Qt.Orientation.Vertical)

    def _hide_all(self) -> None:
        for dock in self.docks.values():
            dock.hide()

    def _dress(self) -> None:
        """A locked panel has a plain heading, or none if its tab already names it."""
        feature = QDockWidget.DockWidgetFeature
        movable = feature.DockWidgetMovable | feature.DockWidgetFloatable | feature.DockWidgetClosable
        for dock in self.docks.values():
            is_fixed = self.locked and not dock.isFloating()
            has_tab = any(not other.isHidden() for other in self.tabifiedDockWidgets(dock))
            heading = QWidget() if has_tab else label(dock.windowTitle(), "dock-title")
            if old := dock.titleBarWidget():
                old.deleteLater()
            dock.setFeatures(feature.NoDockWidgetFeatures if is_fixed else movable)
            dock.setTitleBarWidget(heading if is_fixed else None)  # type: ignore[arg-type]
