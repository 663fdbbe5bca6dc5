import pytest

from gm_assistant.battle.events import Placed
from tests.battles import battle
from tests.cli.test_gma import data, run
from tests.printing.packs import text_of
from tests.support import model, unit

FARM = "The Battle at the Farm"
pytestmark = pytest.mark.usefixtures("home")


def test_start_place_and_measure():
    assert data("battle", "start", FARM, "--name", "Tuesday") == data("battle", "show", "--name", "Tuesday")

    assert data("battle", "place", "Thrugg", 43, 25)["warnings"] == ["That is 20.2″ too far."]
    data("battle", "place", "Cantor", 39, 22)

    assert data("battle", "measure", "Thrugg", "Cantor") == {
        "inches": 5,
        "cover": "hard",
        "in_sight": True,
        "reasons": ["It is in Main building."],
    }
    assert data("battle", "measure", "Ork squad 2", "Sentry 3")["in_sight"] is False


@pytest.mark.parametrize(
    ("words", "cause"),
    [(("Gork", 1, 1), "no unit called"), *((("Thrugg", x, 1), "off the table") for x in (-1, 72.5, "nan", "inf"))],
)
def test_an_unknown_unit_or_a_point_off_the_table_is_refused(session, words, cause):
    refusal = run("battle", "place", *words)
    assert (refusal.exit_code, cause in refusal.stderr) == (2, True)


def test_units_of_one_name_are_told_apart_by_their_side(app, game):
    battle(app, *([unit(model(game, "Human", count=2), name="Squad")] for _ in "AB"))

    assert "Give “Squad (A)” or “Squad (B)”." in run("battle", "place", "Squad", 1, 2).stderr
    data("battle", "place", "Squad (B)", 1, 2)
    assert [each["position"] for each in data("battle", "show")["units"]] == [None, [1, 2]]


def test_a_side_is_shown_only_what_it_knows(session):
    orks, marines = (data("battle", "show", "--for", side) for side in ("orks", "Marines"))

    assert ({each["side"] for each in orks["units"]}, list(orks["score"])) == ({"orks"}, ["orks"])
    assert "arine" not in str(orks) + run("battle", "show", "--for", "orks").stdout
    assert [(each["name"], each["position"]) for each in marines["units"]][:2] == [
        ("1 × Ork", [71, 22]),
        ("5 × Ork", [71, 26]),
    ]


def test_every_side_is_shown_a_cloud(session):
    session.record("smoke", Placed(session.game.rules["weapon:Smoke grenade"], 2, at=(60, 20)))
    assert data("battle", "show", "--for", "orks")["clouds"] == [{"name": "Smoke", "position": [60, 20], "radius": 2}]


@pytest.mark.usefixtures("session")
def test_the_map_prints_for_whoever_is_named(tmp_path):
    knows = {}
    for reader in ("gm", "marines", "Orks", "everyone"):
        data("battle", "map", "--for", reader, "-o", path := tmp_path / f"{reader}.pdf")
        knows[reader] = [each for each in ("Cantor", "Thrugg") if each in text_of(path.read_bytes())]

    assert knows == {"gm": ["Cantor", "Thrugg"], "marines": ["Cantor"], "Orks": ["Thrugg"], "everyone": []}
    assert run("battle", "map", "--for", "Eldar", "-o", tmp_path / "none.pdf").exit_code == 2
