from gm_assistant.battle.events import ModelStatusSet
from tests.battles import go_to, words
from tests.support import unit_named


def test_models_that_leave_together_make_one_hidden_party_and_can_rejoin(session):
    squad = unit_named(session, "Marine squad 2")
    first, second = (model.id for model in squad.falling_order[:2])
    session.record("shock", ModelStatusSet(squad.id, (first,), "Shocked"))

    session.split_off(first)
    session.split_off(second)

    party = unit_named(session, "Marine squad 2 (detached)")
    assert (party.unit.size, unit_named(session, "Marine squad 2").unit.size) == (2, 2)
    assert words(session, party.name) == ["Hidden", "Split from Marine squad 2", "1 × shocked"]

    session.join(party.id, squad.id)
    assert (unit_named(session, squad.name).unit.size, words(session, squad.name)) == (4, ["Hidden", "1 × shocked"])

    go_to(session, 2, "orks", "Movement")
    assert words(session, squad.name) == ["Hidden"]
