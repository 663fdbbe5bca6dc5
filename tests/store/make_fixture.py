"""Writes the present format's fixture: `python -m tests.store.make_fixture`. A released format's is never remade."""

import json
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from gm_assistant.desk.desk import Desk
from gm_assistant.forces.roster import Item, Roster
from gm_assistant.play import events
from gm_assistant.play.battle import Timer
from gm_assistant.play.battlefield import Mark, Sort
from gm_assistant.scenarios.campaign import Absentee, Aftermath, Campaign, Chapter, Contingent
from gm_assistant.store.schema import LIBRARY_FORMAT
from gm_assistant.systems import GAMES
from tests.store.shapes import stored_shapes
from tests.support import FARM, SYSTEM, model, unit, unit_named

FIXTURES = Path(__file__).parent / "fixtures"


def prepare(desk):
    game = desk.shelf.game(SYSTEM)
    squad = unit(
        model(game, "Marine", "powered armour", "bolt gun", "bolt pistol", "knife", count=4),
        model(game, "Marine champion", "powered armour", "bolt pistol", "chainsword", "knife", leader=True),
    )
    roster = desk.rosters.add(Roster("Вариант №1", SYSTEM, (squad,)))
    desk.house_rules.set_figure(SYSTEM, game.rules.find("Lasgun", ["weapon"]).ref, "strength", "5")
    desk.house_rules.add(SYSTEM, game.rules.find("Shotgun", ["weapon"]))
    side = Contingent(
        "marines",
        "Marines",
        "#2f62c4",
        roster,
        away=(Absentee("Unit", model(game, "Marine")),),
        stores=(Item(game.rules.find("Knife", ["weapon"])),),
        story=("They held the farm.",),
    )
    chapter = Chapter("The farm", 1, "a battle", "Won")
    campaign = Campaign("Rynn's World", SYSTEM, FARM, 3, (side,), (chapter,), Aftermath("a battle", 7))
    desk.ledger.save("new campaign", {"campaign": campaign})


def play(desk):
    """Every sort of event. They go straight to the ledger, so that the game adds none."""
    table = desk.battles.get(desk.battles.start(FARM))
    table.next_phase()
    table.wound(unit_named(table, "Sentry 1").id)
    hero, mob, now = unit_named(table, "Cantor"), unit_named(table, "Ork squad 2"), table.state.moment
    him, orks = hero.unit.models[0].id, table.state.roster("orks")
    for event in (
        events.Wounded(hero.id, {him: 2}, (), "shooting", mob.id),
        events.Healed(hero.id, him, 1),
        events.Restored(hero.id, him),
        events.StatusSet(mob.id, "Standing still", until=now),
        events.Marked(hero.id, (him,), "Blind", until=now),
        events.SideSet("orks", "Shaken"),
        events.Acted(mob.id, "Fired"),
        events.Linked(mob.id, "Following", hero.id),
        events.Gauged(hero.id, him, "Ammunition", 3),
        events.Placed(table.game.rules.find("Smoke"), 1.5),
        lambda: events.Altered(next(iter(table.state.features)), 0.5),
        events.Mapped(Mark("crater", Sort.ROUGH, 10, 12.5, 3, 3, label="Crater")),
        events.TimerStarted(Timer("Fuse", "orks", "Psionics", "D3"), None),
        events.TimerStopped("Fuse"),
        events.Answered("a test", mob.id, "Rout test", "Passed", (2, 3)),
        events.Scored(0, 1),
        events.Switched("Reserves", False),
        events.Rolled("D6 = 4", (4,), secret=True),
        events.RulesChanged(desk.shelf.house_rules(SYSTEM)),
        table.state.edit_of("orks", replace(orks, units=(replace(orks.units[0], name="Da Boss"), *orks.units[1:]))),
        events.Noted("Tea ½"),
    ):
        desk.ledger.record("play", table.id, [event() if callable(event) else event])


def tidy(desk):
    """Leaves a battle in the bin, a step to redo, and a setting."""
    table = desk.battles.get(desk.battles.start(FARM))
    desk.battles.rename(table.id, "Abandoned")
    table.note("Rain stopped play")
    desk.delete(table.id, "Abandoned")
    desk.rosters.add(Roster("Undone", SYSTEM))
    desk.ledger.undo()
    desk.library.remember("theme", "Dark")


def make(folder, home):
    path = folder / f"format-{LIBRARY_FORMAT}.sqlite3"
    with closing(Desk(GAMES, home)) as desk:
        for part in (prepare, play, tidy):
            part(desk)
        path.unlink(missing_ok=True)
        with closing(sqlite3.connect(desk.library.path)) as connection:
            connection.execute("vacuum into ?", (str(path),))
    shapes = ",\n".join(f"{json.dumps(name)}: {json.dumps(shape)}" for name, shape in stored_shapes().items())
    path.with_suffix(".json").write_text(f"{{\n{shapes}\n}}\n", encoding="ascii")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as empty:
        make(FIXTURES, Path(empty))
