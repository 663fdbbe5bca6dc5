import pytest

from gm_assistant.battle.turn import SET_UP
from gm_assistant.games.beamstrike.statuses import CONCEALED, DEPLOYED
from tests.battles import battle, mark, set_status
from tests.games.beamstrike.firing_range import fire, reread, squad
from tests.support import calculate, model, scores, unit, unit_named

HIDDEN = {CONCEALED: SET_UP}


def limit(calculation):
    [note] = [each for each in calculation.notes if "is concealed" in each]
    return note.partition("only within ")[2].removesuffix(".")


@pytest.mark.parametrize(
    ("target", "cover", "expected"),
    [
        (["Regular LA"], 0, "10″ in soft cover, 6″ in hard or 4″ in reinforced"),
        (["Regular LA"], 1, "10″"),
        (["Regular LA", "Scout"], 2, "4″"),
        (["Regular LA", "Sniper"], 1, "6″"),
        (["Bug hunter"], 1, "4″"),
        (["Light tank"], 2, "8″"),
    ],
)
def test_the_concealment_range_goes_by_cover_and_skill(game, target, cover, expected):
    hidden = squad(game, *target, statuses=HIDDEN | {DEPLOYED: SET_UP})
    assert limit(fire(game, squad(game, "Regular LA", "Laser rifle"), hidden, cover=cover)) == expected


def test_a_sensor_array_halves_the_range_or_by_a_ruling_doubles_it(game):
    car, hidden = squad(game, "Scout car", "Machine gun", "Sensor array"), squad(game, "Regular LA", statuses=HIDDEN)
    found = [limit(fire(each, car, hidden, cover=1)) for each in (game, reread(game, "Arrays and concealment"))]
    assert found == ["5″, allowing for the array", "20″, allowing for the array"]


def test_a_command_array_halves_the_range_for_its_whole_army(app, game):
    ours = unit(model(game, "Regular LA", "Laser rifle"), name="Line"), unit(model(game, "Light tank", "Command array"))
    session = battle(app, ours, [unit(model(game, "Regular LA"), name="Hidden")], system=game.id)
    for status in ("In hard cover", "Concealed"):
        set_status(session, "Hidden", status)
    shot = calculate(game, "Shooting", unit_named(session, "Line"), unit_named(session, "Hidden"), session.state)
    assert limit(shot) == "3″, allowing for the array"


@pytest.mark.parametrize(
    ("target", "expected"), [(["Regular LA"], "5″"), (["Regular LA", "Scout"], "3″"), (["Light tank"], "9″")]
)
def test_night_halves_sensor_ranges_rounding_down(game, target, expected):
    shot = fire(game, squad(game, "Regular LA", "Laser rifle"), squad(game, *target, statuses=HIDDEN), cover=1, night=1)
    assert limit(shot) == f"{expected}, allowing for the night"


@pytest.mark.parametrize(("array", "call"), [("Sensor array", "6"), ("Command array", "3+")])
def test_destroyed_sensors_find_nobody_and_only_a_command_array_still_helps_a_call(app, game, array, call):
    car = unit(model(game, "Scout car", "Machine gun", array), name="Car")
    line, hidden = (unit(model(game, "Regular LA", "Laser rifle"), name=name) for name in ("Line", "Hidden"))
    session = battle(app, [car, line], [hidden], system=game.id)
    for status in ("In hard cover", "Concealed"):
        set_status(session, "Hidden", status)
    mark(session, "Car", "Sensors")
    car, line, hidden = (unit_named(session, name) for name in ("Car", "Line", "Hidden"))

    assert [limit(calculate(game, "Shooting", each, hidden, session.state)) for each in (car, line)] == ["6″", "6″"]
    support = calculate(game, "Fire support", car, car, session.state)
    assert scores(support) == [call]
    assert "Nobody in Car can paint a target." in support.notes
