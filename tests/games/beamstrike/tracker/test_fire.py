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
