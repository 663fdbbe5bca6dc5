import pytest
from msgspec.structs import replace

from gm_assistant.battle.events import Switched
from gm_assistant.battle.turn import SET_UP
from gm_assistant.battle.units import Condition
from gm_assistant.combat.form import Form
from gm_assistant.dice.cup import Cup
from gm_assistant.dice.source import SeededDice
from gm_assistant.forces.building import stock_model
from gm_assistant.plugin.calculation import Scene
from gm_assistant.rules.kinds import Use
from gm_assistant.rules.status import Status
from tests.battles import as_status, battle
from tests.support import calculate, fielded, model, unit, unit_named


def distance(game, mover, state=None, **settings):
    return str(calculate(game, "Movement", mover, None, state, **settings).strips[0].numbers[0])


def questions(game, *outfit):
    [movement] = [each for each in game.procedures() if each.name == "Movement"]
    mover = fielded(model(game, *outfit))
    movement.calculate(Scene(mover, mover), form := Form())
    return {each.key for each in form.inputs}


@pytest.mark.parametrize(
    ("outfit", "rates"),
    [
        ("Civilian UA", "5 4 3 2 1"),
        ("Regular FI", "5 4 3 3 2"),
        ("Regular LA", "5 4 3 3 2"),
        ("Regular PA", "4 3 2 2 1"),
        ("Regular AD", "3 2 2 1 1"),
        ("Security robot", "4 3 2 2 1"),
        ("Cyborg dog", "12 10 8 8 3"),
        ("Scout car, Fast wheeled", "14 10 6 6 2"),
        ("Scout car, Wheeled", "12 8 6 4 No"),
        ("Light tank, Fast tracked", "10 9 8 6 2"),
        ("Light tank, Tracked", "8 8 8 6 2"),
        ("Super heavy tank, Heavy tracked", "6 6 6 4 1"),
        ("Light tank, Hover", "10 10 8 8 No"),
        ("Light tank, Fast grav", "14 14 12 10 4"),
        ("Light walker, Legged", "10 10 8 6 4"),
        ("Transport walker, Heavy legged", "5 5 4 3 2"),
        ("Light mecha, Limbed", "12 11 8 6 4"),
        ("Heavy mecha, Heavy limbed", "8 6 5 4 3"),
    ],
)
def test_the_movement_table(game, outfit, rates):
    strip = calculate(game, "Movement", fielded(model(game, *outfit.split(", ")))).strips[1]

    assert [str(each).rstrip("″") for each in strip.numbers] == rates.split()


@pytest.mark.parametrize(
    ("outfit", "settings", "expected"),
    [
        ("Armoured personnel carrier, Wheeled", {"from": "Road", "into": "Open"}, "10″"),
        ("Armoured personnel carrier, Wheeled", {"into": "Very difficult"}, "No"),
        ("Regular LA", {"into": "Light"}, "3½″"),
        ("Light tank, Fast tracked", {"sharp_turn": 1}, "4½″"),
        ("Light tank, Fast tracked", {"reverse": 1}, "4″"),
        ("Light walker, Legged", {"reverse": 1}, "2″"),
        ("Light mecha, Limbed", {"stomping": 1}, "5½″"),
        ("Light tank, Tracked", {"wading": 1}, "4″"),
        ("Hero LA, Agile", {"agile": 1}, "8″"),
        ("Regular FI", {"night": 1, "high_gravity": 1}, "1″"),
    ],
)
def test_one_move(game, outfit, settings, expected):
    assert distance(game, fielded(model(game, *outfit.split(", "))), **settings) == expected


def test_only_what_could_matter_is_asked(game):
    assert "reverse" in questions(game, "Motorbike", "Trike") - questions(game, "Imperial jetspeeder", "Fast grav")
    assert questions(game, "Regular LA") - questions(game, "Regular PA") == {"night", "high gravity"}
    assert "wading" not in questions(game, "Light tank", "Hover") | questions(game, "Robo-Artillery")


def test_the_battles_weather_slows_all_but_commanded_vehicles(game, app):
    def army(side, *fittings):
        tank, squad = model(game, "Light tank", "Tracked", *fittings), model(game, "Regular LA")
        return [unit(tank, name=f"Tank {side}"), unit(squad, name=f"Squad {side}")]

    session = battle(app, army("A"), army("B", "Command array"), system=game.id)

    def moves():
        return [distance(game, unit_named(session, name), session.state) for name in ("Tank A", "Tank B", "Squad B")]

    assert moves() == ["8″", "8″", "4″"]
    session.record("weather", Switched("bad-weather", True))
    assert moves() == ["4″", "8″", "2″"]


def test_damage_slows_only_the_vehicle_that_has_it(game):
    tanks = fielded(model(game, "Light tank", "Tracked", count=2))
    damage = Condition(statuses={Status("vision"): SET_UP}, gauges={Status("suspension"): 1})
    tanks = replace(tanks, conditions={tanks.standing[1].id: damage})

    assert (distance(game, tanks), distance(game, tanks, model="suspension")) == ("8″", "3″")


@pytest.mark.parametrize(
    ("profile", "mark", "note"),
    [
        ("Regular LA", "Stunned", "It cannot move: stunned."),
        ("Razor jetcopter", "Immobilised", "It cannot move: immobilised."),
        ("Razor jetcopter", "Sensors", "It takes off, lands, hovers, or flies anywhere."),
        ("Standing turret", "Sensors", "Standing turret has no means of moving."),
    ],
)
def test_those_without_a_distance(game, profile, mark, note):
    mover = fielded(model(game, profile))
    mover = replace(mover, conditions={mover.standing[0].id: Condition(statuses={as_status(mark): SET_UP})})

    assert calculate(game, "Movement", mover).notes == (note,)


@pytest.mark.parametrize(
    "name",
    ["Hand-to-hand", "Troop roll", "Suppression", "Fire support", "Demolition", "Jet pack", "Collision", "Movement"],
)
def test_every_profile_gets_an_answer(game, name):
    [procedure] = [each for each in game.procedures() if each.name == name]
    foe = fielded(model(game, "Elite PA", "Power axe"))
    for profile in (each for kind in game.rules.kinds_for(Use.PROFILE) for each in game.rules.entries(kind)):
        subject = fielded(stock_model(profile, game.rules))
        calculation = procedure.calculate(Scene(foe if procedure.roles[1:] else subject, subject), Form())

        assert calculation.strips or calculation.notes
        if calculation.resolver:
            calculation.resolver.roll(Cup.of(SeededDice(1)))


@pytest.mark.parametrize(
    ("profile", "count", "reminders"), [("Regular LA", 1, 0), ("Regular LA", 3, 1), ("Civilian UA", 3, 2)]
)
def test_a_squad_is_reminded_of_coherency_and_leaderless_civilians_are_a_gang(game, profile, count, reminders):
    notes = calculate(game, "Movement", fielded(model(game, profile, count=count))).notes
    assert ["within 3″" in note for note in notes] == [True] * reminders


@pytest.mark.parametrize(("procedure", "inches"), [("Movement", "4″"), ("Jet pack", "10″")])
def test_a_glanced_figure_has_no_move_and_the_rest_of_its_squad_has(game, procedure, inches):
    squad = fielded(model(game, "Regular LA", "Jet pack", count=2))
    squad = replace(squad, conditions={squad.falling_order[0].id: Condition(statuses={Status("glancing-hit"): SET_UP})})

    moves = (calculate(game, procedure, squad, **who).strips[0].numbers[0] for who in ({}, {"model": "glancing"}))
    assert list(map(str, moves)) == [inches, "No"]
