from gm_assistant.play.events import Marked
from tests.battles import go_to, words
from tests.support import unit_named


def test_models_that_leave_together_make_one_hidden_party_and_can_rejoin(table):
    squad = unit_named(table, "Marine squad 2")
    first, second = (model.id for model in squad.falling_order[:2])
    table.record("shock", Marked(squad.id, (first,), "Shocked"))

    table.split_off(first)
    table.split_off(second)

    party = unit_named(table, "Marine squad 2 (detached)")
    assert (party.unit.size, unit_named(table, "Marine squad 2").unit.size) == (2, 2)
    assert words(table, party.name) == ["Hidden", "Split from Marine squad 2", "1 × shocked"]

    table.join(party.id, squad.id)
    assert (unit_named(table, squad.name).unit.size, words(table, squad.name)) == (4, ["Hidden", "1 × shocked"])

    go_to(table, 2, "orks", "Movement")
    assert words(table, squad.name) == ["Hidden"]
