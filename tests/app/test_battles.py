import pytest

from gm_assistant.app.rosters import Force
from gm_assistant.engine.actions import Wound
from gm_assistant.errors import UserError
from gm_assistant.forces import editing
from gm_assistant.scenarios.editing import with_side
from tests.support import FARM, SYSTEM, unit_named


def everything(session):
    return session.state, list(session.log), session.agenda


def test_troopers_fall_first_then_the_specialist_and_the_leader_last(session):
    for _ in range(4):
        session.do(Wound(unit_named(session, "Marine squad 1").id))

    squad = unit_named(session, "Marine squad 1")
    fallen = sorted(squad.unit.models, key=lambda model: squad.condition(model.id).injuries[0].order)
    assert list(map(squad.unit.label_of, fallen)) == ["Marine", "Marine", "Marine, missile launcher", "Sergeant"]


def test_a_character_takes_all_his_wounds(session):
    session.do(Wound(unit_named(session, "Thrugg").id))
    assert [line.text for line in session.log] == ["Thrugg: 1 wound (fire)."]

    session.do(Wound(unit_named(session, "Thrugg").id))
    assert [line.text for line in session.log] == ["Thrugg: slain (fire)."]


def test_later_edits_never_rewrite_a_battle(app, session):
    before = everything(session)

    app.rosters.edit(Force(f"{FARM}/orks"), "cut", lambda roster: editing.without(roster, {roster.units[0].id}))
    app.house_rules.set_figure(SYSTEM, "rule:shootingtohit", "hard_cover", "-3")
    app.delete(f"{FARM}/marines", "the Marines")

    assert everything(session) == before
    assert session.game.rules["rule:Shooting to hit"].figures["hard_cover"] == -2


def test_wounds_follow_a_model_into_another_unit(app, session):
    squad, sentry = unit_named(session, "Marine squad 1"), unit_named(session, "Sentry 1")
    session.do(Wound(sentry.id))

    app.rosters.edit(Force(session.id, "marines"), "merge", lambda roster: editing.merged(roster, sentry.id, squad.id))

    merged = unit_named(session, "Marine squad 1")
    assert (len(merged.standing), merged.unit.size, sentry.id in session.state.units) == (4, 5, False)


def test_two_sides_can_field_one_roster(app):
    app.scenarios.edit(FARM, "mirror", lambda scenario: with_side(scenario, "marines", rosters=(f"{FARM}/orks",)))

    assert len(app.battles.get(app.battles.start(FARM)).state.units) == 10


def test_a_deleted_battle_comes_back_whole(app, session):
    session.do(Wound(unit_named(session, "Cantor").id))
    before = everything(session)

    app.delete(session.id, "the battle")
    assert (app.battles.get(session.id), app.library.events(session.id)) == (None, [])

    app.transactions.undo()
    assert everything(session) == before


def test_a_side_with_no_models_or_no_roster_is_named(app):
    with pytest.raises(UserError, match="There are no models in Side 1"):
        app.battles.start(app.scenarios.create(SYSTEM))
    app.delete(f"{FARM}/orks", "the Orks")
    with pytest.raises(UserError, match="roster of Orks has been deleted"):
        app.battles.start(FARM)
