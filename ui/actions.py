"""Everything that the menus, the top bar and the keys can do, as data."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from gm_assistant.desk.table import Table
from gm_assistant.play.reminders import FAILED, PASSED, WAIVED, Reminder
from ui import theme
from ui.exporting import KINDS
from ui.layouts import PANELS
from ui.panels.tracker import prompt
from ui.workspace import Mode

if TYPE_CHECKING:
    from ui.window import MainWindow

EXPORT = "&File/Export"
EXPORT_ROSTER = f"{EXPORT}/This roster"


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
    exports = window.exports

    def has_roster() -> bool:
        return space.roster is not None

    def in_play() -> bool:
        return space.mode is Mode.PLAY

    def at_work() -> bool:
        return space.mode is not Mode.START

    def is_chosen(system: str) -> bool:
        return space.game.id == system

    def stepping(action_id: str, title: str, step: Callable[[Table], None], keys: str) -> Action:
        def run() -> None:
            if table := space.table:
                step(table)

        return Action(action_id, "&Battle", title, run, keys, in_play)

    def first_due() -> list[Reminder]:
        return prompt.in_order(space, space.table)[:1] if space.table and in_play() else []

    def answering(title: str, keys: str, pick: Callable[[Reminder], str]) -> Action:
        """For the first thing that is due."""

        def run() -> None:
            for each in first_due():
                prompt.answer(space, each.key, pick(each))

        def is_offered() -> bool:
            return any(pick(each) in prompt.choices(each) for each in first_due())

        return Action(f"answer-{keys.lower()}", "&Battle/The first thing due", title, run, keys, is_offered)

    return [
        Action("new-roster", "&File", "New roster", space.new_roster, "Ctrl+N"),
        Action("new-scenario", "&File", "New scenario", space.new_scenario, "Ctrl+Shift+N"),
        Action("import", "&File", "Import…", lambda: window.importer().choose_file(), "Ctrl+O; Ctrl+I"),
        *(
            Action(f"export-{suffix}", EXPORT_ROSTER, f"{kind}…", partial(exports.roster, suffix), enabled=has_roster)
            for suffix, kind in KINDS.items()
        ),
        Action("copy-roster", EXPORT_ROSTER, "Copy as text", exports.copy_roster, enabled=has_roster),
        Action("export-scenario", EXPORT, "This scenario…", exports.scenario, enabled=lambda: space.scenario),
        Action("export-house-rules", EXPORT, "House rules…", exports.house_rules),
        Action("print", "&File", "Print packs", lambda: space.show_prep("print"), "Ctrl+P"),
        Action("library", "&File", "Library, bin and backups", lambda: space.show_prep("library"), "Ctrl+L"),
        Action("quit", "&File", "Quit", window.close, "Ctrl+Q"),
        Action("undo", "&Edit", "Undo", ledger.undo, "Ctrl+Z", ledger.next_label),
        Action("redo", "&Edit", "Redo", ledger.redo, "Ctrl+Shift+Z; Ctrl+Y", lambda: ledger.next_label(redo=True)),
        Action("paste", "&Edit", "Paste a list, a table or a file", window.paste, "Ctrl+V"),
        stepping("next-phase", "Next phase", Table.next_phase, "Space"),
        stepping("previous-phase", "Previous phase", Table.previous_phase, "B"),
        stepping("skip", "Skip to what is owed next", Table.skip_to_owed, "N"),
        stepping("end-turn", "End this side's turn", Table.end_player_turn, "E; F8"),
        answering("Passed", "P", lambda _: PASSED),
        answering("Failed", "F", lambda _: FAILED),
        answering("Roll", "R", lambda _: prompt.ROLL),
        answering("Waive", "W", lambda _: WAIVED),
        answering("Done", "D", lambda each: "" if each.has_own_dice else each.replies[0].name),
        Action("catch-up", "&Battle", "Catch up", partial(area.reveal, "catch-up"), enabled=in_play),
        Action("report", "&Battle", "Score and report", partial(area.reveal, "score"), enabled=in_play),
        Action("hide", "&Battle", "Hide", window.toggle_cover, "H; F12"),
        Action("players", "&Battle", "Open the players' screen", window.show_players_screen),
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
        *(
            Action(
                f"game-{system}",
                "&View/Game",
                game.name,
                partial(space.choose_game, system),
                checked=partial(is_chosen, system),
            )
            for system, game in space.desk.shelf.games.items()
        ),
        Action("lock", "&View", "Lock panels", lambda: area.set_locked(not area.locked), checked=lambda: area.locked),
        Action("reset-layout", "&View", "Reset this layout", area.reset_layout, enabled=at_work),
    ]
