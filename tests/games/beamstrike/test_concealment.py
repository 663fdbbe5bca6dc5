import pytest

from gm_assistant.battle.turn import SET_UP
from gm_assistant.games.beamstrike.statuses import CONCEALED, DEPLOYED
from tests.battles import battle, set_status
from tests.games.beamstrike.firing_range import fire, reread, squad
from tests.support import calculate, model, unit, unit_named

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
