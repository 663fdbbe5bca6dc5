import json
import subprocess
import sys

from click.testing import CliRunner

from gm_assistant.cli.main import gma
from tests.support import SYSTEM


def test_the_first_results_come_long_before_the_last_is_rolled(home):
    command = [sys.executable, "-m", "gm_assistant.cli", "generate", SYSTEM, "force", "--count", "100000"]

    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout.readline().startswith(b"# ")
            assert process.poll() is None
        finally:
            process.kill()


def test_the_text_and_the_json_of_several_results_agree(home):
    command = ["generate", SYSTEM, "mutation", "--count", "3", "--seed", "7"]

    results = json.loads(CliRunner().invoke(gma, [*command, "--json"]).stdout)
    plain = CliRunner().invoke(gma, command)

    assert len(results) == 3
    assert plain.stdout == "".join(f"# {each['title']}\n{each['text']}\n\n" for each in results) + "Seed 7\n"
    assert plain.stderr == ""


def test_a_count_past_the_limit_is_refused(home):
    result = CliRunner().invoke(gma, ["generate", SYSTEM, "mutation", "--count", "100001"])

    assert (result.exit_code, result.stdout) == (2, "")
    assert "100000" in result.stderr


def test_an_opponent_and_a_scenario_are_rolled_for_a_stored_roster_and_saved(home):
    def run(*arguments):
        return json.loads(CliRunner().invoke(gma, [*arguments, "--json"], catch_exceptions=False).stdout)

    own = next(each["name"] for each in run("list") if each["kind"] == "roster" and each["system"] == SYSTEM)

    enemy = run("generate", SYSTEM, "--opponent", own, "--seed", "1")
    rolled = run("generate", SYSTEM, "--scenario", "--around", own, "--third-side", "--heroes", "--seed", "1")

    assert enemy["roster"] in [each["name"] for each in run("list")]
    assert rolled["scenario"] in [each["name"] for each in run("list")]
    assert sorted(side["roster"] == own for side in rolled["sides"]) == [False, False, True]
