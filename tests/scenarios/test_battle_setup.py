import pytest
from msgspec.structs import replace

from gm_assistant.battle import score
from gm_assistant.battle.audience import EVERYONE
from gm_assistant.battle.events import Mapped, SideSet, StatusSet
from gm_assistant.battle.setup import Objective, Timer
from gm_assistant.engine.actions import Answer, Join, NextPhase, SplitOff, Wound
from gm_assistant.errors import UserError
from gm_assistant.forces.roster import Roster
from gm_assistant.games.beamstrike import statuses as beamstrike
from gm_assistant.rules.status import OFF_TABLE
from gm_assistant.scenarios.editing import with_passage, with_posting, with_side, with_side_named, without_side
from gm_assistant.scenarios.overrides import subjects_of
from gm_assistant.scenarios.scenario import Scenario
from tests.support import FARM, OUTPOST, PATROL, SYSTEM, calculate, handout_for, scores, stat_line, unit_named


def post(app, scenario_id, side, name, **changes):
    [found] = [
        each for each in app.scenarios.forces(app.transactions.need(Scenario, scenario_id))[side] if each.name == name
    ]
    app.scenarios.edit(scenario_id, "post", lambda each: with_posting(each, side, found.id, **changes))


def override(app, title, place, text, *others):
    farm = app.transactions.need(Scenario, FARM)
    subjects = subjects_of(farm, app.scenarios.forces(farm), app.registry.game(SYSTEM).rules, others)
    subject = next(each for each in subjects if each.title == title)
    app.scenarios.edit(FARM, "override", lambda each: subject.overridden(each, place, text))


def played(app, scenario_id=FARM):
    return app.battles.get(app.battles.start(scenario_id))


@pytest.mark.parametrize(
    ("sample", "side", "name"),
    [(FARM, "orks", "Ork squad 2"), (OUTPOST, "rebels", "Commandos"), (PATROL, "rebels", "")],
)
def test_a_reinforcement_waits_unasked_until_its_turn(app, sample, side, name):
    name = name or app.scenarios.forces(app.transactions.need(Scenario, sample))[side][1].name
    post(app, sample, side, name, arrives="2")
    session = played(app, sample)
    waiting = unit_named(session, name).id

    while session.state.moment < session.state.schedule.own(side)[0].in_turn(2):
        assert not unit_named(session, name).is_on_table
        assert [each for each in session.agenda.due if each.unit == waiting or name in each.title] == []
        assert waiting not in [each.unit for each in session.game.tracker.actors(session.state)]
        session.do(NextPhase())
    [arrival] = [each for each in session.agenda.due if each.title == f"Reinforcements: {name}"]
    session.do(Answer(arrival, arrival.replies[0]))

    assert unit_named(session, name).is_on_table


def test_a_rolled_arrival_asks_for_its_dice(app):
    post(app, FARM, "orks", "Thrugg", arrives="D3+1")

    [roll] = played(app).agenda.due

    assert (roll.dice, [reply.name for reply in roll.replies], roll.is_secret) == ("D3+1", ["2", "3", "4"], True)


def test_a_side_fields_all_its_rosters_but_for_the_units_left_out(app):
    allies = app.rosters.add(app.transactions.need(Roster, f"{FARM}/orks"))
    app.scenarios.edit(FARM, "allies", lambda each: with_side(each, "orks", rosters=(f"{FARM}/orks", allies)))
    post(app, FARM, "orks", "Thrugg", is_left_out=True)
    post(app, FARM, "orks", "Thrugg 2", statuses=("hidden",))

    session = played(app)

    assert sum(unit.unit.size for unit in session.state.units_of("orks")) == 2 * 21 - 1
    assert [unit.name for unit in session.state.units_of("orks") if unit.statuses] == ["Thrugg 2"]


def test_overrides_hold_in_the_battle_and_the_pack_and_nowhere_else(app):
    roster = app.transactions.need(Roster, f"{FARM}/orks")
    override(app, "Thrugg Bullneck · Thrugg", "WS", "6")
    override(app, "Bolt gun", "strength", "6")
    session = played(app)

    shooting = calculate(session.game, "Shooting", unit_named(session, "Ork squad 2"), unit_named(session, "Sentry 1"))

    assert scores(shooting)[1] == "2+"  # Strength 6 against toughness 3, where 4 needs 3+.
    assert stat_line(session.game, unit_named(session, "Thrugg").standing[0])["WS"] == "6"
    assert "6‡" in repr(handout_for(app, FARM, "marines"))
    assert not session.has_old_rules()
    assert app.transactions.need(Roster, f"{FARM}/orks") == roster
    assert app.registry.game(SYSTEM).rules["weapon:Bolt gun"].figures["strength"] == 4


def test_an_override_of_a_rule_outlasts_an_update_and_the_usual_value_removes_it(app):
    salvage = app.registry.game(SYSTEM).rules["rule:Salvage"]
    override(app, "Salvage", "alien", "40", salvage)
    session = played(app)
    app.house_rules.set_figure(SYSTEM, salvage.ref, "chance", "60")
    session.update_rules()

    assert session.game.rules["rule:Salvage"].figures == {"chance": 60, "alien": 40, "each_wreck": 10}
    override(app, "Salvage", "alien", "25")
    assert app.transactions.need(Scenario, FARM).overrides == {}


def test_objectives_count_kills_against_the_side_that_they_name(app):
    app.scenarios.add_side(FARM)
    third = app.transactions.need(Scenario, FARM).sides[2].id
    aims = (
        Objective(third, "Thrugg dies", 4, counts="target slain", model="Thrugg Bullneck"),
        Objective(third, "Marines", 1, counts="enemy losses", enemy="marines"),
        Objective(third, "Anyone", 1, counts="enemy losses"),
    )
    app.scenarios.edit(
        FARM, "aims", lambda each: replace(with_side(each, third, rosters=(f"{FARM}/marines",)), objectives=aims)
    )
    session = played(app)
    thrugg, sentry = session.state.units_of("orks")[0], session.state.units_of("marines")[-1]

    session.do(Wound(thrugg.id))
    session.do(Wound(sentry.id))
    assert [mark.times for mark in score.by_objective(session.state)] == [0, 1, 1]
    session.do(Wound(thrugg.id))
    assert [mark.times for mark in score.by_objective(session.state)] == [1, 1, 2]
    assert len(without_side(app.transactions.need(Scenario, FARM), "marines").objectives) == 2


def test_a_battle_keeps_its_own_map_and_the_players_see_what_is_revealed(app, session):
    [jewels] = [mark for mark in session.state.battle.battlefield.marks if mark.label == "Jewels"]
    assert session.map_for(EVERYONE).battlefield.item(jewels.id) is None

    session.record("reveal", Mapped(replace(jewels, x=60, audience=("*",))))

    assert session.map_for(EVERYONE).battlefield.item(jewels.id).x == 60
    assert session.log[-1].text == "On the map, Jewels is now known to: Everyone."
    assert app.transactions.need(Scenario, FARM).battlefield.item(jewels.id) == jewels
    app.transactions.undo()
    assert session.state.battle.battlefield.item(jewels.id) == jewels


def test_a_roster_can_be_fielded_beside_its_copy(app):
    twin = app.transactions.need(Scenario, app.scenarios.copy(FARM)).sides[0].rosters[0]
    app.scenarios.edit(FARM, "allies", lambda each: with_side(each, "orks", rosters=(f"{FARM}/orks", twin)))
    post(app, FARM, "orks", "Thrugg 2", is_left_out=True)

    assert played(app).state.roster("orks").size == 2 * 21 - 1


def test_a_reinforcement_is_called_with_those_split_from_it_and_not_once_it_has_come_or_gone(app):
    for name in ("Thrugg", "Ork squad 2", "Ork squad 3"):
        post(app, FARM, "orks", name, arrives="1")
    session = played(app)
    session.record("early", StatusSet(unit_named(session, "Thrugg").id, OFF_TABLE, on=False))
    session.do(Join(unit_named(session, "Ork squad 3").id, unit_named(session, "Ork squad 4").id))
    session.do(SplitOff(unit_named(session, "Ork squad 2").standing[-1].id))

    [arrival] = session.agenda.due
    session.do(Answer(arrival, arrival.replies[0]))

    assert all(unit.is_on_table for unit in session.state.units_of("orks"))


def test_a_broken_army_is_routed_unless_some_of_it_rallies(app):
    aim = Objective("rebels", "Beat them", 1, counts="enemy beaten")
    app.scenarios.edit(PATROL, "aim", lambda each: replace(each, objectives=(aim,)))
    session = played(app, PATROL)
    [enemy] = set(session.state.battle.sides) - {"rebels"}

    session.record("break", SideSet(enemy, beamstrike.BROKEN))
    assert score.totals(session.state)["rebels"] == 1
    session.record("rally", StatusSet(session.state.units_of(enemy)[0].id, beamstrike.RALLIED))
    assert score.totals(session.state)["rebels"] == 0


def test_a_timer_scores_its_own_sides_objective_where_two_read_alike(app):
    aims = tuple(Objective(side, "The flag is taken", 1) for side in ("orks", "marines"))
    timer = Timer("Flag", "marines", "movement", from_the_start=True, scores="The flag is taken")
    farm = replace(app.transactions.need(Scenario, FARM), paragraphs=(), objectives=aims, timers=(timer,))
    app.scenarios.edit(FARM, "flag", lambda _: farm)
    session = played(app)

    [ending] = [each for each in session.agenda.coming if each.title == "Flag"]
    session.do(Answer(ending, ending.replies[0]))

    assert score.totals(session.state) == {"orks": 0, "marines": 1}
    assert with_passage(farm, 0, None).timers == (timer,)
    assert with_passage(farm, 1, replace(aims[1], text="Ours")).timers[0].scores == "Ours"


def test_no_timer_is_left_naming_what_went_with_a_side(app):
    [radio] = without_side(app.transactions.need(Scenario, FARM), "marines").timers

    assert (radio.starts, radio.scores) == ("", "Base is told of the situation")


@pytest.mark.parametrize("name", ["gm", "Game Master", "Everyone", "Nobody"])
def test_a_side_cannot_take_a_name_that_means_something_else(name):
    with pytest.raises(UserError, match=name):
        with_side_named(Scenario("", SYSTEM, ()), "a", name)


def test_a_side_that_is_all_left_out_is_told_so(app):
    for each in app.transactions.need(Roster, f"{FARM}/orks").units:
        post(app, FARM, "orks", each.name, is_left_out=True)

    with pytest.raises(UserError, match="Every unit of Orks is left out"):
        played(app)
