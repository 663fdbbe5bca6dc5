import pytest

from gm_assistant.desk.rosters import Force
from gm_assistant.errors import UserError
from gm_assistant.forces import editing
from gm_assistant.scenarios.editing import with_side
from tests.support import FARM, SYSTEM, unit_named


def everything(table):
    return table.state, list(table.log), table.agenda


def test_troopers_fall_first_then_the_specialist_and_the_leader_last(table):
    for _ in range(4):
        table.wound(unit_named(table, "Marine squad 1").id)

    squad = unit_named(table, "Marine squad 1")
    fallen = sorted(squad.unit.models, key=lambda model: squad.condition(model.id).injuries[0].order)
    assert list(map(squad.unit.label_of, fallen)) == ["Marine", "Marine", "Marine, missile launcher", "Sergeant"]


def test_a_character_takes_all_his_wounds(table):
    for _ in range(2):
        table.wound(unit_named(table, "Thrugg").id)

    assert [line.text for line in table.log] == [
        "Thrugg: Thrugg Bullneck takes 1 wound (fire).",
        "Thrugg: Thrugg Bullneck slain (fire).",
    ]


def test_later_edits_never_rewrite_a_battle(desk, table):
    before = everything(table)

    desk.rosters.edit(Force(f"{FARM}/orks"), "cut", lambda roster: editing.without(roster, {roster.units[0].id}))
    desk.house_rules.set_figure(SYSTEM, "rule:shootingtohit", "hard_cover", "-3")
    desk.delete(f"{FARM}/marines", "the Marines")

    assert everything(table) == before
    assert table.game.rules["rule:Shooting to hit"].figures["hard_cover"] == -2


def test_wounds_follow_a_model_into_another_unit(desk, table):
    squad, sentry = unit_named(table, "Marine squad 1"), unit_named(table, "Sentry 1")
    table.wound(sentry.id)

    desk.rosters.edit(Force(table.id, "marines"), "merge", lambda roster: editing.merged(roster, sentry.id, squad.id))

    merged = unit_named(table, "Marine squad 1")
    assert (len(merged.standing), merged.unit.size, sentry.id in table.state.units) == (4, 5, False)


def test_two_sides_can_field_one_roster(desk):
    desk.scenarios.edit(FARM, "mirror", lambda scenario: with_side(scenario, "marines", rosters=(f"{FARM}/orks",)))

    assert len(desk.battles.get(desk.battles.start(FARM)).state.units) == 10


def test_a_deleted_battle_comes_back_whole(desk, table):
    table.wound(unit_named(table, "Cantor").id)
    before = everything(table)

    desk.delete(table.id, "the battle")
    assert (desk.battles.get(table.id), desk.library.events(table.id)) == (None, [])

    desk.ledger.undo()
    assert everything(table) == before


def test_a_side_with_no_models_or_no_roster_is_named(desk):
    with pytest.raises(UserError, match="Side 1 has no models"):
        desk.battles.start(desk.scenarios.create(SYSTEM))
    desk.delete(f"{FARM}/orks", "the Orks")
    with pytest.raises(UserError, match="roster of Orks has been deleted"):
        desk.battles.start(FARM)
