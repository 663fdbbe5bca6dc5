"""Runs an installed or bundled GM Assistant as a newcomer would: `python packaging/smoke.py FOLDER_OF_PROGRAMS`."""

import json
import os
import subprocess
import sys
import tempfile
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

ROSTER = 'Unit,Count,Profile,Gear\nSquad,4,Marine,"powered armour, bolt gun, bolt pistol, knife"\n'


def smoke_test(programs: Path) -> None:
    """Away from any checkout, with a new library and no display."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        environment = {key: value for key, value in os.environ.items() if not key.startswith("PYTHON")}
        environment |= {"GM_ASSISTANT_HOME": str(folder / "home"), "QT_QPA_PLATFORM": "offscreen"}

        def run(program: str, *arguments: str) -> str:
            command = [str(programs.resolve() / program), *arguments]
            result = subprocess.run(
                command,
                cwd=folder,
                env=environment,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=300,
            )
            expect(result.returncode == 0, f"{' '.join(command)} exited with {result.returncode}:\n{result.stderr}")
            return result.stdout

        expect("version" in run("gma", "--version"), "gma does not know its version.")
        expect("24″" in run("gma", "rules", "show", "rogue-trader", "bolter"), "gma does not write UTF-8.")
        run("gma", "print", "pack", "The Battle at the Farm", "--for", "gm", "-o", "pack.pdf")
        pdf = (folder / "pack.pdf").read_bytes()
        expect(pdf.startswith(b"%PDF") and b"DejaVuSans" in pdf, "The pack is not a PDF with our font in it.")
        (folder / "squad.csv").write_text(ROSTER, encoding="utf-8")
        expect(json.loads(run("gma", "points", "squad.csv", "--json"))["total"] == 70, "Four Marines are mispriced.")
        expect("Squad" in run("gma", "points", "squad.csv"), "gma cannot set out a table.")
        forecast = run("gma", "forecast", "squad.csv", "squad.csv", "--games", "2", "--turns", "1", "--json")
        expect(json.loads(forecast)["games"] == 2, "A forecast's workers do not play.")
        run("gm-assistant", "--self-check")
        run("gma", "battle", "start", "The Battle at the Farm")
        measured = json.loads(run("gma", "battle", "measure", "Thrugg", "Cantor", "--json"))
        expect(measured["cover"] == "hard", "The map's geometry does not work.")
        try_serving([str(programs.resolve() / "gma"), "serve", "--port", "0", "--json"], folder, environment)
    print(f"The programs in {programs} open every panel, price, print, measure, forecast and serve phones.")


def try_serving(command: list[str], folder: Path, environment: dict[str, str]) -> None:
    with subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE) as server:
        try:
            line = server.stdout.readline()
            expect(line, "gma cannot serve a battle.")
            link = urlsplit(json.loads(line)["seats"][0]["url"])
            with closing(HTTPConnection(link.netloc, timeout=60)) as phone:
                for path in (link.path, "/page/main.js"):
                    phone.request("GET", path)
                    response = phone.getresponse()
                    expect(response.status == 200 and response.read(), "The phones' page is not served.")
        finally:
            server.terminate()


def expect(holds: object, fault: str) -> None:
    if not holds:
        sys.exit(f"The smoke test failed. {fault}")


if __name__ == "__main__":
    smoke_test(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
