"""Writes the present format's fixture: `python -m tests.store.make_fixture`. A released format's is never remade."""

import json
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from gm_assistant.app.app import App
from gm_assistant.battle import events
from gm_assistant.battle.battlefield import MapItem, MapItemKind, Photo, Spot
from gm_assistant.battle.setup import Timer
from gm_assistant.engine.actions import NextPhase, Note, Wound
from gm_assistant.engine.mending import Correction
from gm_assistant.forces.roster import Item, Roster
from gm_assistant.games import GAMES
from gm_assistant.rules.status import ABOARD, Status
from gm_assistant.scenarios.campaign import Absentee, Aftermath, Campaign, Chapter, Contingent
from gm_assistant.store.schema import LIBRARY_FORMAT
from tests.store.shapes import stored_shapes
from tests.support import FARM, SYSTEM, model, unit, unit_named

FIXTURES = Path(__file__).parent / "fixtures"


def prepare(app):
    game = app.registry.game(SYSTEM)
    squad = unit(
        model(game, "Marine", "powered armour", "bolt gun", "bolt pistol", "knife", count=4),
        model(game, "Marine champion", "powered armour", "bolt pistol", "chainsword", "knife", leader=True),
    )
    roster = app.rosters.add(Roster("Вариант №1", SYSTEM, (squad,)))
    app.house_rules.set_figure(SYSTEM, game.rules.find("Lasgun", ["weapon"]).ref, "strength", "5")
    app.house_rules.add(SYSTEM, game.rules.find("Shotgun", ["weapon"]))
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
    app.transactions.save("new campaign", {"campaign": campaign})


def play(app):
    """Every sort of event."""
    session = app.battles.get(app.battles.start(FARM))
    session.do(NextPhase())
    session.do(Wound(unit_named(session, "Sentry 1").id))
    hero, mob, now = unit_named(session, "Cantor"), unit_named(session, "Ork squad 2"), session.state.moment
    him, orks = hero.unit.models[0].id, session.state.roster("orks")
    for event in (
        events.Wounded(hero.id, {him: 2}, (), "fire", mob.id),
        events.Healed(hero.id, him, 1),
        events.Restored(hero.id, him),
        events.StatusSet(mob.id, Status("standing-still"), until=now),
        events.ModelStatusSet(hero.id, (him,), Status("blinded"), until=now),
        events.SideSet("orks", Status("routing")),
        events.Acted(mob.id, Status("fired")),
        events.Linked(mob.id, ABOARD, hero.id),
        events.Gauged(hero.id, him, Status("ammunition", "weapon:Bolt pistol"), 3),
        events.Placed(session.game.rules.find("Smoke"), 1.5),
        lambda: events.Altered(next(iter(session.state.features)), 0.5),
        events.Mapped(MapItem("crater", MapItemKind.ROUGH, 10, 12.5, 3, 3, label="Crater")),
        events.PhotoLaid(Photo("0" * 32, turns=1)),
        events.TokenMoved(hero.id, Spot(20, 12.5, 90), is_measured=True),
        events.TimerStarted(Timer("Fuse", "orks", "psionics", "D3"), None),
        events.TimerStopped("Fuse"),
        events.Answered("a test", mob.id, "Rout test", "Passed", (2, 3)),
        events.Scored(0, 1),
        events.Switched("reserves", False),
        events.Rolled("D6 = 4", (4,), secret=True),
        events.RulesChanged(app.registry.house_rules(SYSTEM)),
        session.state.edit_of("orks", replace(orks, units=(replace(orks.units[0], name="Da Boss"), *orks.units[1:]))),
        events.PassedOver("a rally", now, "Rally test", mob.id, mob.name, has_lapsed=True),
        events.Resolved("Shooting", mob.id, hero.id, "fire", is_attack=True),
        events.Noted("A slip"),
    ):
        session.record("play", event() if callable(event) else event)
    session.correct(Correction("Take it back", {session.history.last_step: ()}))
    session.go_to(session.log[-1].steps[-1])
    session.do(Note("Tea ½"))


def tidy(app):
    """Leaves a battle in the bin, a step to redo, and a setting."""
    session = app.battles.get(app.battles.start(FARM))
    app.battles.rename(session.id, "Abandoned")
    session.do(Note("Rain stopped play"))
    app.delete(session.id, "Abandoned")
    app.rosters.add(Roster("Undone", SYSTEM))
    app.transactions.undo()
    app.library.remember("theme", "Dark")


def make(folder, home):
    path = folder / f"format-{LIBRARY_FORMAT}.sqlite3"
    with closing(App(GAMES, home)) as app:
        for part in (prepare, play, tidy):
            part(app)
        path.unlink(missing_ok=True)
        with closing(sqlite3.connect(app.library.path)) as connection:
            connection.execute("vacuum into ?", (str(path),))
    shapes = ",\n".join(f"{json.dumps(name)}: {json.dumps(shape)}" for name, shape in stored_shapes().items())
    path.with_suffix(".json").write_text(f"{{\n{shapes}\n}}\n", encoding="ascii")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as empty:
        make(FIXTURES, Path(empty))
