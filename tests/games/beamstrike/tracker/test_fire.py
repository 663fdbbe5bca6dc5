"""What a battle adds to fire: its phase, what was fired before, the weather, and who has lost."""

import pytest

from gm_assistant.battle import score
from gm_assistant.battle.events import SideSet, Switched
from gm_assistant.battle.setup import Objective
from gm_assistant.engine.actions import NextPhase, PreviousPhase
from gm_assistant.games.beamstrike.statuses import BROKEN
from gm_assistant.rules.situation import Situation
from tests.battles import actors, battle, due, go_to, lose, mark, order, owed, reply, roll, words
from tests.games.beamstrike.firing_range import kills, reread, to_hit
from tests.support import apply, calculate, model, unit, unit_named

AT_15 = Situation(15)


def aim(session, procedure, *names, **settings):
    one, other = unit_named(session, names[0]), unit_named(session, names[-1])
    return calculate(session.game, procedure, one, other, session.state, **settings)


def attack(session, procedure, *names, **settings):
    apply(session, procedure, unit_named(session, names[0]), unit_named(session, names[-1]), **settings)


@pytest.fixture
def vehicle(game):
    return lambda name, *parts: unit(model(game, *parts), name=name)


@pytest.mark.parametrize(("shell", "needed"), [("HE", "5+"), ("AV", "No")])
def test_suppression_goes_by_what_was_fired(fight, vehicle, shell, needed):
    session = fight([vehicle("Tank", "Super heavy tank", "120mm gun", "Flamethrower")])
    go_to(session, 1, "A", "Fire")
    attack(session, "Template", "Tank", "Foes", weapon=f"120mm gun ({shell}")
    session.do(NextPhase())

    assert str(owed(session, "Suppression").test) == needed
    reply(session, "Passed", "Suppression")
    assert words(session, "Foes") == []


def test_close_combat_allows_only_close_assault_weapons_and_slays_the_stunned(fight, squad):
    session = fight([squad("Rifles", 1, "Laser rifle"), squad("Pistols", 1, "Laser rifle", "Laser pistol")])
    mark(session, "Foes", "Stunned")
    assert kills(aim(session, "Shooting", "Pistols", "Foes")) < 1
    units = unit_named(session, "Pistols"), unit_named(session, "Foes")
    assert kills(calculate(reread(session.game, "Shooting a stunned figure"), "Shooting", *units)) == 1

    go_to(session, 1, "A", "Close combat")
    assert aim(session, "Shooting", "Rifles", "Foes").resolver is None
    shot = aim(session, "Shooting", "Pistols", "Foes")
    assert ([each.name for each in shot.resolver.salvos], kills(shot)) == (["Laser pistol"], 1)


def test_a_loss_entered_during_first_shots_loses_its_reply(fight, squad):
    session = fight([squad("Lurkers", 2, "Laser rifle")])
    order(session, "Lurkers", "Concealed")
    go_to(session, 1, "A", "Fire")
    lose(session, "Foes", 2)
    reply(session, "Done", "First shots")
    lose(session, "Foes")

    assert "1 may still fire" in words(session, "Foes")


def test_the_active_shield_is_remembered_and_is_the_one_that_fails(fight, vehicle):
    session = fight(
        [vehicle("Car", "APC", "Energy shield", "Projectile shield")], [vehicle("Gun", "APC", "Laser cannon")]
    )
    order(session, "Car", "Projectile shield on")
    go_to(session, 1, "A", "Fire")
    assert str(aim(session, "Shooting", "Gun", "Car").strips[0].numbers[1]) == "6+"

    mark(session, "Car", "Shield hit")
    session.do(NextPhase())
    roll(session, 6, title="Shield overload")
    assert (words(session, "Car"), due(session)) == (["Projectile shield down"], [])


@pytest.fixture
def convoy(fight, squad, vehicle):
    session = fight([vehicle("Car", "APC", "Wheeled"), squad("Riders"), squad("Others", 9)])
    order(session, "Riders", "Car", "Boards")
    return session


def test_a_passenger_result_gives_each_passenger_a_low_hit(convoy):
    attack(convoy, "Vehicle hit", "Car", faces=[1])
    roll(convoy, 1, 2, 3, 5, 6, title="Passengers: Riders")
    assert (len(unit_named(convoy, "Riders").standing), due(convoy)) == (3, [])


def test_a_driver_result_may_leave_the_vehicle_with_no_driver(convoy):
    attack(convoy, "Vehicle hit", "Car", faces=[2])
    roll(convoy, 6, title="Driver hit: Car")
    assert (words(convoy, "Car"), due(convoy)) == (["Crew shaken", "No driver"], [])


def test_a_destroyed_vehicle_explodes(convoy):
    attack(convoy, "Vehicle hit", "Car", faces=[10])
    assert due(convoy) == ["Explosion: Car"]


@pytest.mark.parametrize(("face", "needed", "movers"), [(3, "5+", 2), (4, "7+", 2), (6, "7+", 1)])
def test_an_energy_storm_is_rolled_for_in_each_turn(fight, squad, vehicle, face, needed, movers):
    session = fight([squad("Aimers", 1, "Laser rifle", "Targeter"), vehicle("Car", "APC", "Wheeled")])
    session.record("storm", Switched("energy-storm", True))
    roll(session, face, title="Energy storm")
    assert (to_hit(aim(session, "Shooting", "Aimers", "Foes", situation=AT_15)), len(actors(session))) == (
        needed,
        movers,
    )

    go_to(session, 2, "A", "First move")
    assert (due(session), len(actors(session))) == (["Energy storm"], 2)


def test_a_choice_of_targets_and_a_split_squad_bring_reminders(fight, squad):
    session = fight([squad("Line", 3, "Laser rifle")], [squad("Near"), squad("Far")])
    assert aim(session, "Shooting", "Line", "Far").notes == ("Regular: It may shoot only at the nearest troops.",)

    order(session, "Line", "Split up")
    go_to(session, 1, "A", "Second move")
    reply(session, "Regrouped")
    assert words(session, "Line") == []


@pytest.fixture
def contest(app, squad):
    wins = Objective("A", "Win", 5, counts="enemy status", status="defeated")
    return battle(app, [squad("Line")], [squad("Foes", 2)], system="beamstrike", objectives=(wins,))


def test_a_broken_army_loses_after_three_of_its_move_phases(contest):
    go_to(contest, 1, "B", "Close combat")
    contest.record("break", SideSet("B", BROKEN))
    go_to(contest, 3, "B", "First move")
    assert score.totals(contest.state)["A"] == 0

    contest.do(NextPhase())
    assert score.totals(contest.state)["A"] == 5
    contest.do(PreviousPhase())
    assert score.totals(contest.state)["A"] == 0


def test_the_side_that_has_lost_fewer_points_is_ahead_until_one_is_wiped_out(contest):
    lose(contest, "Foes")
    standing = aim(contest, "Victory", "Line")
    assert [each.text for each in standing.strips[0].numbers] == ["0", "10"]
    assert standing.notes == ("Ahead if the game ends now: A.",)

    lose(contest, "Foes")
    assert (aim(contest, "Victory", "Line").notes, score.totals(contest.state)["A"]) == (("The winner: A.",), 5)


@pytest.mark.parametrize(("is_first", "needed"), [(True, "6+"), (False, "5+")])
@pytest.mark.parametrize("later", [[1, 1], [5, 5, 10, 3]])
def test_only_a_first_shot_shakes_a_crew_before_it_replies(fight, squad, vehicle, is_first, needed, later):
    ours = [squad(name, 1, "P-beam rifle") for name in ("Lurker", "Line")]
    session = fight(ours, [vehicle("Tank", "Medium tank", "75mm gun")])
    if is_first:
        order(session, "Lurker", "Concealed")
    go_to(session, 1, "A", "Fire")
    attack(session, "Shooting", "Lurker", "Tank", faces=[5, 5, 10, 3])
    attack(session, "Shooting", "Line", "Tank", faces=later)

    assert to_hit(aim(session, "Shooting", "Tank", "Line", situation=AT_15)) == needed


@pytest.mark.parametrize("is_first", [True, False])
@pytest.mark.parametrize(("loses_sensors", "call"), [(True, "3+"), (False, "6")])
def test_a_command_vehicle_helps_until_the_fire_phase_ends(fight, squad, vehicle, is_first, loses_sensors, call):
    foes = [squad(name, 1, "P-beam rifle") for name in ("Gunner", "Hidden")]
    ours = [squad("Line", 9, "Laser rifle", "Laser painter"), vehicle("Car", "Light tank", "Command array")]
    session = fight(ours, foes)
    for name in ["Hidden", "Gunner"] if is_first else ["Hidden"]:
        order(session, name, "Concealed")
    go_to(session, 1, "A", "Fire")
    attack(session, "Shooting", "Gunner", "Car", faces=[1, 1] if loses_sensors else [5, 5, 10, 7])
    if loses_sensors:
        mark(session, "Car", "Sensors")

    def benefits():
        notes = aim(session, "Shooting", "Line", "Hidden").notes
        return any("the array" in each for each in notes), str(aim(session, "Fire support", "Line").targets()[0])

    assert benefits() == ((False, call) if is_first else (True, "3+"))
    session.do(NextPhase())
    assert benefits() == (False, call)


def test_a_sensor_array_calls_for_support_in_the_phase_that_it_is_hit(fight, vehicle):
    session = fight([vehicle("Car", "Scout car", "Sensor array")])
    go_to(session, 1, "A", "Fire")
    mark(session, "Car", "Sensors")
    assert str(aim(session, "Fire support", "Car").targets()[0]) == "3+"

    session.do(NextPhase())
    assert str(aim(session, "Fire support", "Car").targets()[0]) == "6"
