import json
import signal
import subprocess
import sys

import aiohttp
import pytest

from tests.cli.test_gma import data, run
from tests.phones.seats import Handset, in_a_loop


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM to catch.")
@in_a_loop
async def test_it_prints_the_links_follows_other_commands_and_stops_cleanly(session):
    command = [sys.executable, "-m", "gm_assistant.cli", "serve", "--port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            printed = json.loads(process.stdout.readline())
            links = {each["name"]: each["url"] for each in printed["seats"]}
            assert list(links) == ["gm", "spectator", "orks", "marines"]
            assert printed["url"].startswith("http://127.0.0.1:")
            async with aiohttp.ClientSession() as client:
                orks = await Handset.at(client, links["orks"])
                data("battle", "place", "Thrugg", 69, 21)
                await orks.receive()
                assert (69, 21) in [(each["x"], each["y"]) for each in orks.view["tokens"]]

                process.send_signal(signal.SIGTERM)
                assert await orks.receive() is None
            assert (process.communicate(timeout=30), process.returncode) == (("", ""), 0)
        finally:
            process.kill()


@pytest.mark.parametrize(("words", "cause"), [((), "no battle yet"), (("--port", 70000), "65535")])
def test_bad_input_is_refused(home, words, cause):
    refusal = run("serve", *words)
    assert (refusal.exit_code, cause in refusal.stderr) == (2, True)
