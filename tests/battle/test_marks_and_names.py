import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from gm_assistant.app.rosters import Force
from gm_assistant.battle.events import Acted
from gm_assistant.forces import editing
from gm_assistant.forces.roster import Unit, new_id
from gm_assistant.rules.status import ICONS, Importance, Mark, Status
from gm_assistant.wording import out_of
from tests.battles import battle, set_status
from tests.support import model, unit_named


def unit(name, *models):
    return Unit(new_id(), name, models)


def called(session):
    return [each.name for each in session.state.units.values()]


@pytest.mark.parametrize(
    ("name", "own", "title"),
    [
        ("Marine", "Librarian Voss", "Librarian Voss"),
        ("Marine", "Marine Voss", "Marine Voss"),
        ("Voss", "Librarian Voss", "Voss"),
        ("Sentry 2", "Sentry", "Sentry 2"),
        ("Lookout", "", "Lookout"),
    ],
)
def test_a_character_goes_by_name(game, name, own, title):
    assert unit(name, model(game, "Marine", name=own)).title == title


def test_a_rider_names_a_bike_but_a_sergeant_does_not_name_a_squad(game):
    voss = model(game, "Marine", name="Voss")

    assert unit("Bike", model(game, "Bike"), replace(voss, post="Rider")).title == "Voss"
    assert unit("Squad", model(game, "Marine"), voss).title == "Squad"


def test_units_of_one_name_are_told_apart_for_as_long_as_they_share_it(app, game):
    orks = [unit(name, model(game, "Ork")) for name in ("Mob", "Mob", "Lads", "Mob")]
    session = battle(app, orks[:3], orks[3:])
    assert called(session) == ["Mob (A)", "Mob (A) 2", "Lads", "Mob (B)"]

    theirs = unit_named(session, "Mob (B)").id
    app.rosters.edit(
        Force(session.id, "B"), "rename", lambda was: editing.with_unit(was, theirs, lambda u: replace(u, name="Foe"))
    )
    assert called(session) == ["Mob", "Mob 2", "Lads", "Foe"]


def test_routing_stands_out_from_having_fired(app, game):
    session = battle(app, [unit("Mob", model(game, "Ork"))], [unit("Foe", model(game, "Ork"))])
    set_status(session, "Mob", "Routing")
    set_status(session, "Mob", "Sulking")
    session.record("fired", Acted(unit_named(session, "Mob").id, Status("fired")))

    assert session.game.tracker.marks(unit_named(session, "Mob"), session.state) == [
        Mark("Routing", "flag", Importance.URGENT),
        Mark("sulking", "dot", Importance.NOTABLE),
        Mark("Fired", "aim", Importance.MINOR),
    ]


def test_every_icon_is_one_plain_path():
    drawings = {each.stem: each.read_text() for each in Path("resources/icons/status").iterdir()}

    assert sorted(drawings) == ICONS.split("|")
    assert all(re.search(r'"><path d="[MLCZ0-9. ]+"/></svg>', text) for text in drawings.values())


def test_a_gauge_that_has_grown_is_not_out_of_less():
    assert (out_of(16, 18), out_of(22, 18)) == ("16 of 18", "22, up from 18")
