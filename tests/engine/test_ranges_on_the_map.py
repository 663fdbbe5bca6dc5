"""Tests and bonuses that turn on a distance."""

from gm_assistant.battle.side_view import known_reminders
from gm_assistant.engine.actions import Finish
from gm_assistant.engine.moves import LiftToken
from tests.battles import actors, battle, due, go_to, lose, owed, set_status
from tests.maps import moving, piece, place, table
from tests.support import FARM, calculate, model, unit, unit_named


def laid_out(app, system, ours, theirs, *pieces):
    """Each side is a dict of its units' models and places, by name."""
    game = app.registry.game(system)
    sides = (
        [unit(model(game, *gear, count=n), name=name) for name, (gear, n, _) in side.items()] for side in (ours, theirs)
    )
    session = battle(app, *sides, system=system, battlefield=table(*pieces))
    for name, (_, _, point) in (ours | theirs).items():
        place(session, name, *point)
    return session


def humans(app, *pieces, x=40):
    return laid_out(app, "rogue-trader", {"Us": (["Human"], 1, (10, 20))}, {"Them": (["Human"], 1, (x, 20))}, *pieces)


def test_frenzy_is_tested_only_within_fifteen_inches(app):
    session = humans(app)
    set_status(session, "Us", "subject-to-frenzy")
    go_to(session, 2, "A", "movement")
    assert due(session) == ["Frenzy test: Us"], "the enemy's token is stale"

    place(session, "Them", 25.1, 20)
    assert due(session) == []
    place(session, "Them", 25, 20)
    assert "Them is 15″ away" in owed(session, "Frenzy").reason
    session.do(LiftToken(unit_named(session, "Them").id))
    assert owed(session, "Frenzy").reason == "It tests if an enemy is within 15″."


def test_a_test_that_was_ruled_out_stays_so_when_its_token_goes_stale(app):
    session = humans(app, piece("building", 25, 20, 4, 8))
    set_status(session, "Us", "subject-to-hatred")
    go_to(session, 1, "B", "movement")
    place(session, "Them", 40, 21)
    go_to(session, 2, "A", "movement")
    assert due(session) == []
    session.do(Finish(unit_named(session, "Us").id))
    assert due(session) == []


def test_hatred_is_tested_when_the_enemy_comes_in_sight(app):
    session = humans(app, piece("building", 25, 20, 4, 8))
    set_status(session, "Us", "subject-to-hatred")
    go_to(session, 1, "B", "movement")
    place(session, "Them", 34, 38)
    go_to(session, 2, "A", "movement")
    assert "Them is 30″ away, and in sight" in owed(session, "Hatred").reason


def test_no_reserve_move_within_four_inches_of_the_enemy(app):
    session = humans(app, x=14)
    go_to(session, 1, "A", "reserves")
    assert actors(session) == []
    assert moving(session, "Us", 9, 20).warning.startswith("Them is 4″ away")
    place(session, "Them", 14.1, 20)
    assert actors(session) == ["Us"]


def test_a_beamstrike_leader_steadies_troops_within_twelve_inches(app):
    ours = {"Squad": (["Regular LA"], 4, (10, 20)), "Officer": (["Regular LA", "Leadership"], 1, (22, 20))}
    session = laid_out(app, "beamstrike", ours, {"Foe": (["Regular LA"], 1, (60, 20))})

    def chance():
        squad = unit_named(session, "Squad")
        return calculate(session.game, "Suppression", squad, squad, session.state).targets()[0].chance

    led = chance()
    place(session, "Officer", 22.1, 20)
    assert (led - chance()) * 6 == 1


def test_a_medic_is_offered_those_in_reach_first(app):
    ours = {
        "Far": (["Regular LA"], 2, (17, 20)),
        "Near": (["Regular LA"], 1, (16, 20)),
        "Doc": (["Regular LA", "Medic"], 1, (10, 20)),
    }
    session = laid_out(app, "beamstrike", ours, {"Foe": (["Regular LA"], 1, (60, 20))})
    go_to(session, 1, "A", "fire")
    lose(session, "Far")
    lose(session, "Near")
    go_to(session, 1, "A", "morale")
    near, none, far = (each.name for each in owed(session, "Patient").replies)
    assert (near[:4], none, far[-9:]) == ("Near", "None in reach", "(7″ away)")


def test_a_star_wars_command_reaches_by_the_map_and_cover_gives_courage(app):
    ours = {
        "Squad": (["Stormtrooper", "Imperial blaster rifle"], 4, (10, 20)),
        "Chief": (["Stormtrooper", "Pick your targets"], 1, (10, 32)),
    }
    session = laid_out(
        app,
        "star-wars",
        ours,
        {"Foe": (["Stormtrooper", "Imperial blaster rifle"], 1, (20, 20))},
        piece("wall", 11, 20, 0.5, 4),
    )
    squad, foe = unit_named(session, "Squad"), unit_named(session, "Foe")

    def to_hit():
        return calculate(session.game, "Shooting", squad, foe, session.state).targets()[0].chance

    commanded = to_hit()
    place(session, "Chief", 10, 32.1)
    assert (commanded - to_hit()) * 6 == 1

    def fear():
        return calculate(session.game, "Fear Test", squad, squad, session.state).targets()[0]

    sheltered = fear()
    place(session, "Foe", 2, 20)
    assert sheltered.chance == 1 > fear().chance


def test_a_hidden_move_changes_no_test_that_the_enemy_is_told_of(app):
    session = app.battles.get(app.battles.start(FARM))
    set_status(session, "Hruk's squad", "subject-to-frenzy")
    go_to(session, 2, "orks", "movement")
    before = known_reminders("orks", session.agenda.due, session.state)
    place(session, "Sentry 1", 66, 26)
    assert known_reminders("orks", session.agenda.due, session.state) == before != []
