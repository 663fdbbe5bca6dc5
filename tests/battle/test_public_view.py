import re

from gm_assistant.app.rosters import Force
from gm_assistant.dice.source import SeededDice
from gm_assistant.engine.actions import Note, RollFor, SkipToOwed
from gm_assistant.forces.editing import added, copied
from tests.battles import go_to, lose, order, roll, set_status
from tests.support import unit_named


def test_hidden_forces_are_not_so_much_as_named(session):
    go_to(session, 1, "marines", "Movement")
    set_status(session, "Ork squad 4", "Off table")
    lose(session, "Marine squad 2", 2)
    roll(session, 1, 1)
    session.do(Note("The jewels are glass."))

    view = session.public_view()

    assert (view.turn, view.rolls) == ("Turn 1 · Unseen side", ())
    assert [(force.name, force.units) for force in view.forces] == [("Orks", ("1 × Ork", *["5 × Ork"] * 3))]


def test_a_unit_that_fires_is_seen_and_so_are_its_tests_but_never_its_name(session):
    order(session, "Marine squad 2", "Fired")
    lose(session, "Marine squad 2", 2)

    roll(session, 6, 5)

    view = session.public_view()
    assert view.forces[1].units == ("2 × Marine (routing)",)
    assert view.rolls == ("Marines: Rout test failed (rolled 6 + 5).",)
    assert unit_named(session, "Marine squad 2").name not in repr(view)


def test_the_calculators_dice_are_shown_without_the_names_in_them(session):
    order(session, "Thrugg", "Cantor", "Charges")
    session.do(SkipToOwed())

    session.do(RollFor(session.agenda.due[0]), SeededDice(1))

    [shown] = session.public_view().rolls
    assert re.fullmatch(r"Orks, hand-to-hand:( [1-6])+", shown)


def test_a_unit_added_to_a_hidden_side_is_hidden(app, session):
    app.rosters.edit(Force(session.id, "marines"), "copy", lambda roster: added(roster, copied(roster.units[0])))

    assert [force.name for force in session.public_view().forces] == ["Orks"]


def test_a_profile_that_begins_with_its_faction_keeps_its_name(app):
    outpost = app.battles.get(app.battles.start("star-wars/outpost"))

    assert "5 × Rebel commando" in outpost.public_view().forces[1].units
