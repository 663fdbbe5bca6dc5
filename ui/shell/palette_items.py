"""All that the command palette can reach besides the menus."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from gm_assistant.app.rosters import Force
from gm_assistant.battle.units import UnitState
from gm_assistant.rules import names
from ui.services import manual
from ui.state.matchup import matchup_of
from ui.state.workspace import WindowMode, Workspace

MOST_OF_A_SORT = 12


class PaletteItem(NamedTuple):
    title: str
    sort: str
    run: Callable[[], object]
    keys: str = ""


def best_for(text: str, commands: list[PaletteItem], workspace: Workspace) -> list[PaletteItem]:
    """Whole names come first, and then those that begin with the text. With no text, every command."""
    if not (key := names.key(text)):
        return commands
    sorts = (commands, _units(workspace), _work(workspace), _pages(workspace))
    found = []
    for items in sorts:
        matching = [each for each in items if names.matches(text, names.search_words(each.title, each.sort))]
        found += matching[:MOST_OF_A_SORT]
    found += _entries(text, workspace)
    return sorted(found, key=lambda each: (names.key(each.title) != key, not names.key(each.title).startswith(key)))


def _units(workspace: Workspace) -> Iterator[PaletteItem]:
    def pick(unit: UnitState) -> None:
        matchup_of(workspace).pick(unit)
        workspace.go("forces")

    if workspace.mode is WindowMode.PLAY and (session := workspace.session):
        for unit in session.state.units.values():
            yield PaletteItem(unit.name, f"Unit of {session.state.battle.army(unit.side).name}", partial(pick, unit))
        return
    ids = [workspace.place.force.document, *(workspace.scenario.roster_ids if workspace.scenario else ())]
    for roster_id in dict.fromkeys(ids):
        if roster := workspace.app.rosters.get(Force(roster_id)):
            for each in roster.units:
                yield PaletteItem(
                    each.name, f"Unit of {roster.name}", partial(workspace.open_roster, roster_id, each.id)
                )


def _work(workspace: Workspace) -> Iterator[PaletteItem]:
    return (PaletteItem(each.name, each.kind.capitalize(), partial(workspace.open, each)) for each in workspace.work())


def _pages(workspace: Workspace) -> Iterator[PaletteItem]:
    return (
        PaletteItem(title, "Manual", partial(workspace.show, "manual", name)) for name, title in manual.titles().items()
    )


def _entries(text: str, workspace: Workspace) -> Iterator[PaletteItem]:
    for entry in workspace.game.rules.search(text):
        panel = "generators" if entry.kind in ("generator", "table") else "rules"
        yield PaletteItem(entry.name, entry.kind.capitalize(), partial(workspace.show, panel, entry.ref))
