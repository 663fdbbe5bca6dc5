from tests.battles import go_to, lose, order, roll, set_status
from tests.support import unit_named


def test_hidden_forces_are_not_so_much_as_named(table):
    go_to(table, 1, "marines", "Movement")
    set_status(table, "Ork squad 4", "Off table")
    lose(table, "Marine squad 2", 2)
    roll(table, 1, 1)
    table.note("The jewels are glass.")

    view = table.public_view()

    assert (view.turn, view.rolls) == ("Turn 1 · Unseen side", ())
    assert [(force.name, force.units) for force in view.forces] == [("Orks", ("1 × Ork", *["5 × Ork"] * 3))]


def test_a_unit_that_fires_is_seen_and_so_are_its_tests_but_never_its_name(table):
    order(table, "Marine squad 2", "Fired")
    lose(table, "Marine squad 2", 2)

    roll(table, 6, 5)

    view = table.public_view()
    assert view.forces[1].units == ("2 × Marine (routing)",)
    assert view.rolls == ("Marines: Rout test failed (rolled 6 + 5).",)
    assert unit_named(table, "Marine squad 2").name not in repr(view)
