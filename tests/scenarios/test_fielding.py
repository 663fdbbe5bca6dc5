import pytest
from msgspec.structs import replace

from gm_assistant.errors import UserError
from gm_assistant.forces.roster import Roster
from gm_assistant.play import score
from gm_assistant.play.battle import Objective, Timer
from gm_assistant.play.events import Mapped, SideSet, StatusSet
from gm_assistant.scenarios.editing import with_passage, with_posting, with_side, with_side_named, without_side
from gm_assistant.scenarios.overrides import subjects_of
from gm_assistant.scenarios.scenario import Scenario
from gm_assistant.systems.beamstrike import turn as beamstrike
from tests.support import FARM, OUTPOST, PATROL, SYSTEM, calculate, handout_for, scores, stat_line, unit_named


def post(desk, scenario_id, side, name, **changes):
    [found] = [
        each for each in desk.scenarios.forces(desk.ledger.need(Scenario, scenario_id))[side] if each.name == name
    ]
    desk.scenarios.edit(scenario_id, "post", lambda each: with_posting(each, side, found.id, **changes))


def override(desk, title, place, text, *others):
    farm = desk.ledger.need(Scenario, FARM)
    subjects = subjects_of(farm, desk.scenarios.forces(farm), desk.shelf.game(SYSTEM).rules, others)
    subject = next(each for each in subjects if each.title == title)
    desk.scenarios.edit(FARM, "override", lambda each: subject.overridden(each, place, text))


def played(desk, scenario_id=FARM):
    return desk.battles.get(desk.battles.start(scenario_id))


@pytest.mark.parametrize(
    ("sample", "side", "name"),
    [(FARM, "orks", "Ork squad 2"), (OUTPOST, "rebels", "Commandos"), (PATROL, "rebels", "")],
)
def test_a_reinforcement_waits_unasked_until_its_turn(desk, sample, side, name):
    name = name or desk.scenarios.forces(desk.ledger.need(Scenario, sample))[side][1].name
    post(desk, sample, side, name, arrives="2")
    table = played(desk, sample)
    waiting = unit_named(table, name).id

    while table.state.moment < table.state.schedule.own(side)[0].in_turn(2):
        assert not unit_named(table, name).is_on_table
        assert [each for each in table.agenda.due if each.unit == waiting or name in each.title] == []
        assert waiting not in [each.unit for each in table.game.tracker.actors(table.state)]
        table.next_phase()
    [arrival] = [each for each in table.agenda.due if each.title == f"Reinforcements: {name}"]
    table.answer(arrival, arrival.replies[0])

    assert unit_named(table, name).is_on_table


def test_a_rolled_arrival_asks_for_its_dice(desk):
    post(desk, FARM, "orks", "Thrugg", arrives="D3+1")

    [roll] = played(desk).agenda.due

    assert (roll.dice, [reply.name for reply in roll.replies], roll.is_secret) == ("D3+1", ["2", "3", "4"], True)


def test_a_side_fields_all_its_rosters_but_for_the_units_left_out(desk):
    allies = desk.rosters.add(desk.ledger.need(Roster, f"{FARM}/orks"))
    desk.scenarios.edit(FARM, "allies", lambda each: with_side(each, "orks", rosters=(f"{FARM}/orks", allies)))
    post(desk, FARM, "orks", "Thrugg", is_left_out=True)
    post(desk, FARM, "orks", "Thrugg 2", statuses=("Hidden",))

    table = played(desk)

    assert sum(unit.unit.size for unit in table.state.units_of("orks")) == 2 * 21 - 1
    assert [unit.name for unit in table.state.units_of("orks") if unit.statuses] == ["Thrugg 2"]


def test_overrides_hold_in_the_battle_and_the_pack_and_nowhere_else(desk):
    roster = desk.ledger.need(Roster, f"{FARM}/orks")
    override(desk, "Thrugg Bullneck · Thrugg", "WS", "6")
    override(desk, "Bolt gun", "strength", "6")
    table = played(desk)

    shooting = calculate(table.game, "Shooting", unit_named(table, "Ork squad 2"), unit_named(table, "Sentry 1"))

    assert scores(shooting)[1] == "2+"  # Strength 6 against toughness 3, where 4 needs 3+.
    assert stat_line(table.game, unit_named(table, "Thrugg").standing[0])["WS"] == "6"
    assert "6‡" in repr(handout_for(desk, FARM, "marines"))
    assert not table.has_old_rules()
    assert desk.ledger.need(Roster, f"{FARM}/orks") == roster
    assert desk.shelf.game(SYSTEM).rules["weapon:Bolt gun"].figures["strength"] == 4


def test_an_override_of_a_rule_outlasts_an_update_and_the_usual_value_removes_it(desk):
    salvage = desk.shelf.game(SYSTEM).rules["rule:Salvage"]
    override(desk, "Salvage", "alien", "40", salvage)
    table = played(desk)
    desk.house_rules.set_figure(SYSTEM, salvage.ref, "chance", "60")
    table.update_rules()

    assert table.game.rules["rule:Salvage"].figures == {"chance": 60, "alien": 40, "each_wreck": 10}
    override(desk, "Salvage", "alien", "25")
    assert desk.ledger.need(Scenario, FARM).overrides == {}


def test_objectives_count_kills_against_the_side_that_they_name(desk):
    desk.scenarios.add_side(FARM)
    third = desk.ledger.need(Scenario, FARM).sides[2].id
    aims = (
        Objective(third, "Thrugg dies", 4, counts="target slain", model="Thrugg Bullneck"),
        Objective(third, "Marines", 1, counts="enemy losses", enemy="marines"),
        Objective(third, "Anyone", 1, counts="enemy losses"),
    )
    desk.scenarios.edit(
        FARM, "aims", lambda each: replace(with_side(each, third, rosters=(f"{FARM}/marines",)), objectives=aims)
    )
    table = played(desk)
    thrugg, sentry = table.state.units_of("orks")[0], table.state.units_of("marines")[-1]

    table.wound(thrugg.id)
    table.wound(sentry.id)
    assert [mark.times for mark in score.marks(table.state)] == [0, 1, 1]
    table.wound(thrugg.id)
    assert [mark.times for mark in score.marks(table.state)] == [1, 1, 2]
    assert len(without_side(desk.ledger.need(Scenario, FARM), "marines").objectives) == 2


def test_a_battle_keeps_its_own_map_and_the_players_see_what_is_revealed(desk, table):
    [sentry] = [mark for mark in table.state.battle.battlefield.marks if mark.label == "East sentry"]
    assert table.public_view().battlefield.mark(sentry.id) is None

    table.record("reveal", Mapped(replace(sentry, x=60, audience=("*",))))

    assert table.public_view().battlefield.mark(sentry.id).x == 60
    assert table.log[-1].text == "On the map, East sentry is now known to: Everyone."
    assert desk.ledger.need(Scenario, FARM).battlefield.mark(sentry.id) == sentry
    desk.ledger.undo()
    assert table.state.battle.battlefield.mark(sentry.id) == sentry


def test_a_roster_can_be_fielded_beside_its_copy(desk):
    twin = desk.ledger.need(Scenario, desk.scenarios.copy(FARM)).sides[0].rosters[0]
    desk.scenarios.edit(FARM, "allies", lambda each: with_side(each, "orks", rosters=(f"{FARM}/orks", twin)))
    post(desk, FARM, "orks", "Thrugg 2", is_left_out=True)

    assert played(desk).state.roster("orks").size == 2 * 21 - 1


def test_a_reinforcement_is_called_with_those_split_from_it_and_not_once_it_has_come_or_gone(desk):
    for name in ("Thrugg", "Ork squad 2", "Ork squad 3"):
        post(desk, FARM, "orks", name, arrives="1")
    table = played(desk)
    table.record("early", StatusSet(unit_named(table, "Thrugg").id, "Off table", on=False))
    table.join(unit_named(table, "Ork squad 3").id, unit_named(table, "Ork squad 4").id)
    table.split_off(unit_named(table, "Ork squad 2").standing[-1].id)

    [arrival] = table.agenda.due
    table.answer(arrival, arrival.replies[0])

    assert all(unit.is_on_table for unit in table.state.units_of("orks"))


def test_a_broken_army_is_routed_unless_some_of_it_rallies(desk):
    aim = Objective("rebels", "Beat them", 1, counts="enemy beaten")
    desk.scenarios.edit(PATROL, "aim", lambda each: replace(each, objectives=(aim,)))
    table = played(desk, PATROL)
    [enemy] = set(table.state.battle.sides) - {"rebels"}

    table.record("break", SideSet(enemy, beamstrike.BROKEN))
    assert score.totals(table.state)["rebels"] == 1
    table.record("rally", StatusSet(table.state.units_of(enemy)[0].id, beamstrike.RALLIED))
    assert score.totals(table.state)["rebels"] == 0


def test_a_timer_scores_its_own_sides_objective_where_two_read_alike(desk):
    aims = tuple(Objective(side, "The flag is taken", 1) for side in ("orks", "marines"))
    timer = Timer("Flag", "marines", "Movement", from_the_start=True, scores="The flag is taken")
    farm = replace(desk.ledger.need(Scenario, FARM), paragraphs=(), objectives=aims, timers=(timer,))
    desk.scenarios.edit(FARM, "flag", lambda _: farm)
    table = played(desk)

    [ending] = [each for each in table.agenda.coming if each.title == "Flag"]
    table.answer(ending, ending.replies[0])

    assert score.totals(table.state) == {"orks": 0, "marines": 1}
    assert with_passage(farm, 0, None).timers == (timer,)
    assert with_passage(farm, 1, replace(aims[1], text="Ours")).timers[0].scores == "Ours"


def test_no_timer_is_left_naming_what_went_with_a_side(desk):
    [radio] = without_side(desk.ledger.need(Scenario, FARM), "marines").timers

    assert (radio.starts, radio.scores) == ("", "Base is told of the situation")


@pytest.mark.parametrize("name", ["gm", "Game Master", "Everyone", "Nobody"])
def test_a_side_cannot_take_a_name_that_means_something_else(name):
    with pytest.raises(UserError, match=name):
        with_side_named(Scenario("", SYSTEM, ()), "a", name)


def test_a_side_that_is_all_left_out_is_told_so(desk):
    for each in desk.ledger.need(Roster, f"{FARM}/orks").units:
        post(desk, FARM, "orks", each.name, is_left_out=True)

    with pytest.raises(UserError, match="Every unit of Orks is left out"):
        played(desk)
