#!/usr/bin/env python3
"""Runs GM Assistant from a checkout, first making its environment in .venv if need be.

python3 run.py [--play SCENARIO]   the app
python3 run.py gma ...             the command line
python3 run.py test ...            the tests, which need no display

On Windows, type py in place of python3.
"""

import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

if not (3, 11) <= sys.version_info[:2] <= (3, 15):
    sys.exit("GM Assistant needs Python 3.11 to 3.15, and this is {}.{}.".format(*sys.version_info))

from ui.startup.system_libraries import NO_DISPLAY, has_display, install_advice, missing_packages, why_unsupported

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def succeeds(*command: str | Path) -> bool:
    # Standard output is kept for the program itself, since `gma --json` is read by scripts.
    return subprocess.call(command, stdin=subprocess.DEVNULL, stdout=sys.stderr) == 0


def try_system_packages(packages: list[str]) -> bool:
    """Installs them only where that needs no password."""
    if sys.platform != "linux" or not shutil.which("apt-get"):
        return False
    as_root = [] if os.geteuid() == 0 else ["sudo", "-n"]
    if as_root and not (shutil.which("sudo") and succeeds(*as_root, "true")):
        return False
    apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    succeeds(*apt, "update")
    return succeeds(*apt, "install", "--yes", "--no-install-recommends", *packages)


def install_system_packages(packages: list[str]) -> None:
    if packages and not try_system_packages(packages):
        sys.exit(install_advice(packages))


def make_environment(folder: Path) -> bool:
    if importlib.util.find_spec("ensurepip") is None:
        install_system_packages(["python3-venv"])
    return succeeds(sys.executable, "-m", "venv", "--clear", folder)


def environment_works() -> bool:
    """It stops working when the Python that made it is moved, removed or upgraded."""
    try:
        return subprocess.run([PYTHON, "-I", "-c", "import pip"], capture_output=True).returncode == 0
    except OSError:
        return False


def prepare_environment(extras: str = "") -> None:
    sources = [(ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")]
    wanted = hashlib.sha256(b"".join([*sources, os.fsencode(ROOT)])).hexdigest()
    stamp = ENVIRONMENT / f"installed{extras}"
    works = environment_works()
    if works and stamp.exists() and stamp.read_text() == wanted:
        return
    if obstacle := why_unsupported():
        sys.exit(obstacle)
    print(f"Setting up {ENVIRONMENT}. This takes a minute or two, once.", file=sys.stderr)
    install = ["install", "--quiet", "--constraint", ROOT / "constraints.txt", "--editable", f"{ROOT}{extras}"]
    if not ((works or make_environment(ENVIRONMENT)) and succeeds(PYTHON, "-m", "pip", *map(str, install))):
        sys.exit("Could not set up the environment; the cause is above. Mend it and run this again.")
    # On Windows, Python before 3.13 misreads this file's path to the checkout if it has a letter such as ö.
    for link in ENVIRONMENT.glob("Lib/site-packages/*gm_assistant*.pth"):
        link.write_text(os.path.relpath(ROOT, link.parent))
    stamp.write_text(wanted)


def run_module(module: str, arguments: list[str]) -> None:
    command = [str(PYTHON), "-P", "-m", module, *arguments]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


def main(arguments: list[str]) -> None:
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
    elif arguments[:1] == ["gma"]:
        prepare_environment()
        run_module("gm_assistant.cli", arguments[1:])
    elif arguments[:1] == ["test"]:
        install_system_packages(missing_packages(for_a_window=False))
        prepare_environment("[dev]")
        os.chdir(ROOT)
        run_module("pytest", arguments[1:])
    elif has_display():
        install_system_packages(missing_packages(for_a_window=True))
        prepare_environment()
        run_module("ui", arguments)
    else:
        sys.exit(NO_DISPLAY)


if __name__ == "__main__":
    main(sys.argv[1:])
