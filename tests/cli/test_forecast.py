import pytest

from tests.cli.test_gma import data, run

FARM = "The Battle at the Farm"
TOO_FAR = "--games", 2, "--seed", 3, "--turns", 1, "--range", 100, "--tactic", "hold"
pytestmark = pytest.mark.usefixtures("home")


def test_a_file_against_a_stored_roster(tmp_path):
    (file := tmp_path / "Guards.txt").write_text("Guards: 5 Marines with bolt guns\n")

    found = data("forecast", file, "Thrugg's patrol", "--system", "rogue-trader", *TOO_FAR)

    assert (found["games"], found["seed"], found["draws"]) == (2, 3, 1)
    assert found["sides"] == [
        {"name": name, "wins": 0, "interval": [0, pytest.approx(0.6576, abs=1e-4)], "lost": 0}
        for name in ("Guards", "Thrugg's patrol")
    ]
    assert "Rules that are not played: Fire arcs" in found["left_out"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ((FARM, "--games", 100_001), "100,000"),
        ((FARM, "--games", 0), "100,000"),
        ((FARM, "--turns", 0), "turns"),
        ((FARM, "--range", 12), "between two rosters"),
        (("Gork",), "no scenario called"),
        (("Thrugg's patrol", "Cantor's survivors", "--range", "nan"), "range must be"),
    ],
)
def test_bad_input_is_refused(words, cause):
    refusal = run("forecast", *words)
    assert (refusal.exit_code, cause in refusal.stderr) == (2, True)
