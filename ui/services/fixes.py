"""Takes the GM from a gap in the scenario to its fix, or waives it."""

from msgspec.structs import replace

from gm_assistant.app.rosters import Force
from gm_assistant.battle.setup import Paragraph
from gm_assistant.builder.advice import Advice, fixes_for
from gm_assistant.forces.pricing import problems_of
from gm_assistant.plugin import outfitter
from gm_assistant.scenarios import editing
from gm_assistant.scenarios.readiness import Fix, Gap
from gm_assistant.wording import in_sentence
from ui.state.place import WindowMode
from ui.state.workspace import Workspace
from ui.widgets.inputs import finish_typing

VERBS = {
    Fix.EDIT_ROSTER: "Open the roster",
    Fix.CHOOSE_ROSTER: "Choose another",
    Fix.NAME_SIDE: "Name it",
    Fix.NAME_SCENARIO: "Rename it",
    Fix.EDIT_PASSAGE: "Edit it",
    Fix.ADD_BRIEF: "Write one",
    Fix.ADD_OBJECTIVE: "Add one",
    Fix.SET_UP: "Set up",
    Fix.EDIT_MAP: "Open the map",
    Fix.ADD_ZONE: "Add one",
}


def fix(space: Workspace, gap: Gap) -> None:
    if (scenario := space.scenario) is None:
        return
    match gap.fix:
        case Fix.EDIT_ROSTER:
            space.open_roster(gap.roster, gap.selected)
        case Fix.CHOOSE_ROSTER | Fix.NAME_SIDE:
            space.show("sides", gap.side)
        case Fix.NAME_SCENARIO:
            space.show("scenario")
        case Fix.EDIT_PASSAGE:
            open_passage(space, gap.passage)
        case Fix.ADD_BRIEF:
            add_passage(space, Paragraph("Your orders", "", (gap.side,)))
        case Fix.ADD_OBJECTIVE:
            add_passage(space, editing.new_objective(scenario, gap.side))
        case Fix.SET_UP:
            space.show("set-up", gap.side)
        case Fix.EDIT_MAP:
            space.go("map", mode=WindowMode.PREP)
        case Fix.ADD_ZONE:
            space.edit_scenario("add a deployment zone", lambda was: editing.with_zone(was, gap.side))
            space.go("map", mode=WindowMode.PREP)


def roster_fixes(space: Workspace, gap: Gap) -> list[outfitter.Fix]:
    """The changes that the army builder offers for the same warning."""
    roster, scenario = space.app.rosters.get(Force(gap.roster)), space.scenario
    if not (gap.is_of_list and roster and scenario):
        return []
    game = space.app.scenarios.game(scenario)
    problems = tuple(each for each in problems_of(roster, game) if each.key == gap.key)
    return fixes_for(Advice(gap.selected, gap.text, problems), roster, game) if problems else []


def fix_roster(space: Workspace, gap: Gap, title: str) -> None:
    """The fix is found again, since the roster may have changed since it was offered."""
    if found := next((each for each in roster_fixes(space, gap) if each.title == title), None):
        space.app.rosters.edit(Force(gap.roster), in_sentence(title), found.change)
    else:
        fix(space, gap)


def waive(space: Workspace, gap: Gap) -> None:
    if gap.is_of_list:
        space.app.rosters.edit(
            Force(gap.roster), "waive a warning", lambda was: replace(was, waived=(*was.waived, gap.key))
        )
    else:
        space.edit_scenario("waive a warning", lambda was: replace(was, waived=(*was.waived, gap.key)))


def open_passage(space: Workspace, place: int) -> None:
    space.go(passage=place)
    space.show("brief")


def add_passage(space: Workspace, passage: editing.Passage) -> None:
    finish_typing()
    if scenario := space.scenario:
        grown = editing.with_added(scenario, passage)
        with space.one_redraw():
            space.edit_scenario(f"add {type(passage).__name__.lower()}", lambda _: grown)
            space.go(passage=next(place for place, each in enumerate(editing.passages(grown)) if each is passage))
        space.show("brief")
