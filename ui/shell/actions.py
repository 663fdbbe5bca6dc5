"""Everything that the menus, the top bar, the keys and the palette can do, as data."""

from collections.abc import Callable, Iterator
from functools import partial

from gm_assistant.battle.choices import ROLL, Choices, choices
from gm_assistant.battle.reminders import FAILED, PASSED, WAIVED, Reminder
from gm_assistant.engine.actions import BattleAction, EndTurn, NextPhase, PreviousPhase, SkipToOwed
from ui.panels.tracker.answering import answer, open_one
from ui.services import manual
from ui.services.exporting import KINDS, Exports
from ui.shell.layouts import PANELS
from ui.shell.menus import Action, Submenu, always
from ui.shell.palette import PaletteItem
from ui.shell.preferences import PREFERENCES, Preference
from ui.shell.window import MainWindow
from ui.state.place import WindowMode
from ui.state.steps import NEED_A_SCENARIO, Step
from ui.state.workspace import Workspace
from ui.widgets.basics import MenuItem

FILE, EDIT, BATTLE, VIEW, HELP = "&File", "&Edit", "&Battle", "&View", "&Help"
EXPORT = f"{FILE}/Export"


def actions(window: MainWindow) -> list[Action | Submenu]:
    return [*_file(window), *_edit(window), *_battle(window), *_view(window), *_help(window.workspace)]


def _file(window: MainWindow) -> Iterator[Action | Submenu]:
    space = window.workspace
    exports, of_roster = Exports(window, space), f"{EXPORT}/This roster"

    def has_roster() -> bool:
        return space.roster is not None

    yield Action("new-roster", FILE, "New roster", space.new_roster, "Ctrl+N")
    yield Action("new-scenario", FILE, "New scenario", space.new_scenario, "Ctrl+Shift+N")
    yield Action("new-campaign", FILE, "New campaign", space.new_campaign)
    yield Submenu(f"{FILE}/Start a scenario", partial(_ways_to_start, space))
    yield Action("import", FILE, "Import…", lambda: window.importer().choose_file(), "Ctrl+O; Ctrl+I")
    for suffix, kind in KINDS.items():
        yield Action(f"export-{suffix}", of_roster, f"{kind}…", partial(exports.roster, suffix), "", has_roster)
    yield Action("copy-roster", of_roster, "Copy as text", exports.copy_roster, enabled=has_roster)
    yield Action("export-scenario", EXPORT, "This scenario…", exports.scenario, enabled=lambda: space.scenario)
    yield Submenu(f"{EXPORT}/A campaign", exports.campaigns)
    yield Action("export-house-rules", EXPORT, "House rules…", exports.house_rules)
    yield Action("print", FILE, "Print", space.print_work, "Ctrl+P")
    yield Action("library", FILE, "Library, bin and backups", partial(space.show, "library"), "Ctrl+L")
    yield Action("quit", FILE, "Quit", window.close, "Ctrl+Q")


def _ways_to_start(space: Workspace) -> list[MenuItem]:
    # Imported here, since it brings the generators and the readiness check, which a usual start does not need.
    from ui.services.new_scenario import ways_to_start

    return list(ways_to_start(space))


def _edit(window: MainWindow) -> Iterator[Action]:
    transactions = window.workspace.app.transactions
    yield Action("undo", EDIT, "Undo", transactions.undo, "Ctrl+Z", transactions.next_label)
    yield Action(
        "redo", EDIT, "Redo", transactions.redo, "Ctrl+Shift+Z; Ctrl+Y", lambda: transactions.next_label(redo=True)
    )
    yield Action("paste", EDIT, "Paste a list, a table or a file", window.paste, "Ctrl+V")


def _battle(window: MainWindow) -> Iterator[Action]:
    space = window.workspace

    def in_play() -> bool:
        return space.mode is WindowMode.PLAY

    def step_of_play(action_id: str, title: str, action: BattleAction, keys: str) -> Action:
        def run() -> None:
            if session := space.session:
                session.do(action)

        return Action(action_id, BATTLE, title, run, keys, in_play)

    def answering(title: str, keys: str, pick: Callable[[Reminder], str]) -> Action:
        def run() -> None:
            if reminder := space.derived(_open_reminder)[0]:
                answer(space, [reminder.key], pick(reminder))

        def is_possible() -> bool:
            reminder, offered = space.derived(_open_reminder)
            return reminder is not None and pick(reminder) in offered

        return Action(f"answer-{keys.lower()}", f"{BATTLE}/The first thing due", title, run, keys, is_possible)

    def can_start() -> bool:
        return space.mode is WindowMode.PREP and space.scenario is not None

    yield Action("play-scenario", BATTLE, "Play this scenario", lambda: space.play(space.place.scenario), "", can_start)
    yield step_of_play("next-phase", "Next phase", NextPhase(), "Space")
    yield step_of_play("previous-phase", "Previous phase", PreviousPhase(), "B")
    yield step_of_play("skip", "Skip to what is owed next", SkipToOwed(), "N")
    yield step_of_play("end-turn", "End this side's turn", EndTurn(), "E; F8")
    yield answering("Passed", "P", lambda _: PASSED)
    yield answering("Failed", "F", lambda _: FAILED)
    yield answering("Roll", "R", lambda _: ROLL)
    yield answering("Waive", "W", lambda _: WAIVED)
    yield answering("Done", "D", lambda each: "" if each.has_own_dice else each.replies[0].name)
    yield Action("briefing", BATTLE, "Read the brief", partial(window.area.enter, "briefing"), "F7", in_play)
    yield Action("catch-up", BATTLE, "Catch up", partial(window.area.enter, "catch-up"), enabled=in_play)
    yield Action("report", BATTLE, "Score and report", partial(window.area.enter, "score"), enabled=in_play)
    yield Action("aftermath", BATTLE, "Aftermath", space.open_aftermath, enabled=in_play)
    yield Action("phones", BATTLE, "Phones at the table", partial(window.area.enter, "phones"), enabled=in_play)
    yield Action("hide", BATTLE, "Hide", window.toggle_cover, "H; F12")
    yield Action("players", BATTLE, "Open the players' screen", window.show_players_screen)


def _open_reminder(space: Workspace) -> tuple[Reminder | None, Choices]:
    reminder = open_one(space, session) if (session := space.session_in_play) else None
    return reminder, choices(reminder) if reminder else {}


def _view(window: MainWindow) -> Iterator[Action | Submenu]:
    space, area = window.workspace, window.area

    def at_work() -> bool:
        return space.mode is not WindowMode.START

    def has_scenario() -> bool:
        return space.scenario is not None

    def preferring(preference: Preference, option: str) -> Action:
        action_id, menu = f"{preference.key} {option}".lower().replace(" ", "-"), f"{VIEW}/{preference.title}"
        run = partial(window.prefer, preference, option)
        return Action(action_id, menu, option, run, checked=lambda: window.preferred[preference] == option)

    def playing(system: str, name: str) -> Action:
        run = partial(space.choose_game, system)
        return Action(f"game-{system}", f"{VIEW}/Game", name, run, checked=lambda: space.system == system)

    def turning(number: int, step: Step) -> Action:
        is_possible = has_scenario if step in NEED_A_SCENARIO else always
        run, keys = partial(space.turn_to, step), f"Ctrl+{number}"
        return Action(f"step-{step}", f"{VIEW}/Go to", step.caption, run, keys, is_possible, lambda: space.step is step)

    def switch_map() -> None:
        has_map = not space.place.has_map
        space.go("map" if has_map else "forces", has_map=has_map)

    def naming(name: str) -> list[PaletteItem]:
        name = name.strip()
        return [PaletteItem(name, "Save the layout as this", partial(area.name_layout, name))] if name else []

    def layouts() -> list[MenuItem]:
        named = area.named_layouts()
        forgetting: list[MenuItem] = [(name, partial(area.forget_layout, name)) for name in named]
        restoring: list[MenuItem] = [(name, partial(area.restore, state)) for name, state in named.items()]
        return [*restoring, ("Forget", forgetting)] if named else []

    yield Action("palette", VIEW, "Find anything…", window.open_palette, "Ctrl+K; F9")
    yield Action("start", VIEW, "Start page", lambda: space.go(mode=WindowMode.START), "F2")
    yield Action("prep", VIEW, "Prep", space.show_prep, "F3", checked=lambda: space.mode is WindowMode.PREP)
    resume, in_play = lambda: space.resume(space.place.battle), lambda: space.mode is WindowMode.PLAY
    yield Action("play", VIEW, "Play", resume, "F4", lambda: space.session, in_play)
    yield Action("map", VIEW, "Map beside the calculator", switch_map, "M", in_play, lambda: space.place.has_map)
    yield from (turning(number, step) for number, step in enumerate(Step, 1))
    yield Action("find-rule", VIEW, "Look up a rule", window.find_rule, "F5; Ctrl+F")
    yield Action("next-panel", VIEW, "Go to the next panel", lambda: area.enter_next(window.last_focus), "F6", at_work)
    for panel_id, (title, _) in PANELS.items():
        yield Action(f"show-{panel_id}", f"{VIEW}/Panels", title, partial(window.show_panel, panel_id))
    yield from (playing(system, box.name) for system, box in space.app.registry.games.items())
    yield from (preferring(preference, option) for preference in PREFERENCES for option in preference.choices)
    yield Action("lock", VIEW, "Lock panels", lambda: area.set_locked(not area.locked), checked=lambda: area.locked)

    def save() -> None:
        window.palette_box.open("A name for this layout", naming, "Type a name, and press Enter.")

    yield Action("save-layout", VIEW, "Save this layout as…", save, enabled=at_work)
    yield Submenu(f"{VIEW}/Saved layouts", layouts)
    yield Action("reset-layout", VIEW, "Reset this layout", area.reset_layout, enabled=at_work)


def _help(space: Workspace) -> Iterator[Action]:
    yield Action("manual", HELP, "The manual", partial(space.show, "manual"), "F1")
    yield Action("keys", HELP, "Keyboard shortcuts", partial(space.show, "manual", manual.KEYS_PAGE), "Shift+F1")
