"""Everything that the menus, the top bar and the keys can do, as data."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from gm_assistant.desk.battles import Table
from ui import theme
from ui.docks import PANELS
from ui.matchup import advance
from ui.workspace import Mode

if TYPE_CHECKING:
    from ui.window import MainWindow


class Action(NamedTuple):
    id: str
    menu: str
    """Such as "View/Theme"."""
    title: str
    run: Callable[[], object]
    shortcut: str = ""
    enabled: Callable[[], object] = lambda: True
    checked: Callable[[], bool] | None = None


def actions(window: "MainWindow") -> list[Action]:
    space, area, ledger = window.workspace, window.area, window.workspace.desk.ledger

    def in_play() -> bool:
        return space.mode is Mode.PLAY

    def at_work() -> bool:
        return space.mode is not Mode.START

    return [
        Action("new-roster", "&File", "New roster", space.new_roster, "Ctrl+N"),
        Action("new-scenario", "&File", "New scenario", space.new_scenario, "Ctrl+Shift+N"),
        Action("print", "&File", "Print packs", lambda: space.show_prep("print"), "Ctrl+P"),
        Action("quit", "&File", "Quit", window.close, "Ctrl+Q"),
        Action("undo", "&Edit", "Undo", ledger.undo, "Ctrl+Z", ledger.next_label),
        Action("redo", "&Edit", "Redo", ledger.redo, "Ctrl+Shift+Z; Ctrl+Y", lambda: ledger.next_label(redo=True)),
        Action("next-phase", "&Battle", "Next phase", partial(advance, space, Table.next_phase), "Space", in_play),
        Action(
            "end-turn", "&Battle", "End this side's turn", partial(advance, space, Table.end_player_turn), "F8", in_play
        ),
        Action("start", "&View", "Start page", lambda: space.go(mode=Mode.START), "F2"),
        Action("prep", "&View", "Prep", space.show_prep, "F3", checked=lambda: space.mode is Mode.PREP),
        Action("play", "&View", "Play", lambda: space.resume(space.place.battle), "F4", lambda: space.table, in_play),
        Action("find-rule", "&View", "Look up a rule", window.find_rule, "F5; Ctrl+F"),
        *(
            Action(f"show-{panel_id}", "&View/Panels", title, partial(area.reveal, panel_id), enabled=at_work)
            for panel_id, (title, _) in PANELS.items()
        ),
        *(
            Action(
                f"theme-{choice.lower()}",
                "&View/Theme",
                choice,
                partial(window.choose_theme, choice),
                checked=partial(window.has_theme, choice),
            )
            for choice in theme.CHOICES
        ),
        Action("lock", "&View", "Lock panels", lambda: area.set_locked(not area.locked), checked=lambda: area.locked),
        Action("reset-layout", "&View", "Reset this layout", area.reset_layout, enabled=at_work),
    ]
