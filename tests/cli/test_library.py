import pytest

from tests.cli.test_gma import TITLE, data, run
from tests.exchange.samples import GUNS, ROS, SHEET, TABLE

pytestmark = pytest.mark.usefixtures("home")


@pytest.fixture
def file(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


@pytest.mark.parametrize("ending", ["csv", "xlsx", "txt", "json"])
def test_a_roster_goes_in_and_out_and_is_never_overwritten(file, tmp_path, ending):
    assert data("import", file("a.csv", SHEET), "--name", "Вариант №1")["name"] == "Вариант №1"

    run("export", "вариант №1", "-o", out := tmp_path / f"out.{ending}")

    assert data("points", out)["units"] == [{"name": "Première", "points": 88}]
    assert data("import", out)["name"] == "Вариант №1 (2)"
    assert data("import", out, "--replace")["name"] == "Вариант №1"
    assert [each["kind"] for each in data("list") if "№1" in each["name"]] == ["roster"] * 2


def test_a_battlescribe_total_is_the_sum_of_its_contents(file):
    answer = data("points", file("a.ros", ROS.replace("113.5", "120")))

    assert (answer["total"], answer["stated_total"]) == (113.5, 120)
    assert "The file says 120 points" in answer["problems"][0]


def test_house_rules_are_imported_used_and_exported(file, tmp_path):
    run("import", file("guns.csv", GUNS))
    run("import", file("loot.md", TABLE), "--name", "Pickings")

    assert data("points", file("a.txt", "3 x Ork: rivet gun"))["total"] == 3 * (5.25 + 1.5)
    assert data("generate", "rogue-trader", "pickings", "--seed", 1)[0]["title"] == "Teeth"
    run("export", "house rules", "-o", out := tmp_path / "house.json")
    assert "you have all of it already" in run("import", out).stdout


def test_a_dry_run_and_a_refused_file_store_nothing(file):
    before = data("list")

    assert "5 models · 88 points" in run("import", file("a.csv", SHEET), "--dry-run").stdout
    refused = run("import", file("b.csv", SHEET.replace("bolt gun", "bolt gnu")))

    assert (refused.exit_code, data("list")) == (2, before)
    assert "b.csv: Row 2: There is no gear called “bolt gnu”. Did you mean “Bolt gun”" in refused.stderr


@pytest.mark.parametrize(
    ("name", "output", "cause"),
    [("The Battle at the Form", "a.json", "Did you mean"), (TITLE, "a.pdf", "End the name with .json")],
)
def test_a_bad_export_exits_2(tmp_path, name, output, cause):
    result = run("export", name, "-o", tmp_path / output)

    assert (result.exit_code, cause in result.stderr, (tmp_path / output).exists()) == (2, True, False)


def test_text_that_could_be_a_list_or_a_table_needs_as(file):
    before, path = data("list"), file("a.txt", "1 Ork\n2 Marines\n3 Gretchin")

    refused = run("import", path)

    assert (refused.exit_code, data("list")) == (2, before)
    assert "--as list or --as tables" in refused.stderr
    assert [data("import", path, "--as", word)["kind"] for word in ("list", "tables")] == ["roster", "table"]
