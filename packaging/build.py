#!/usr/bin/env python3
"""Builds the wheel and the self-contained folder in dist/, and tries both. It needs only Python and a package index."""

import os
import plistlib
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.append(str(ROOT))

from smoke import expect, smoke_test  # noqa: E402

from run import install_system_packages, make_environment, try_system_packages  # noqa: E402
from ui.startup.system_libraries import missing_packages, why_unsupported  # noqa: E402

DIST = ROOT / "dist"
CANNOT_BUNDLE = 77


def call(folder: Path, *command: str | Path) -> None:
    # The checkout must not stand in for anything that the wheel lacks.
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    if subprocess.call(command, cwd=folder, env=environment):
        sys.exit(f"This failed, for the cause above: {' '.join(map(str, command))}")


def has_shared_python() -> bool:
    name = sysconfig.get_config_var("INSTSONAME")
    if ".so" not in name:
        name = f"libpython{sysconfig.get_config_var('LDVERSION')}.so.1.0"
    return any(Path(folder, name).exists() for folder in (sysconfig.get_config_var("LIBDIR"), f"{sys.base_prefix}/lib"))


def why_no_bundle() -> str:
    """PyInstaller's needs on Linux. They are installed where that takes no password."""
    if sys.platform != "linux":
        return ""
    if not (shutil.which("objdump") and shutil.which("objcopy")) and not try_system_packages(["binutils"]):
        return "PyInstaller needs objdump and objcopy. Install the binutils package."
    package = f"libpython{sysconfig.get_python_version()}"
    if not has_shared_python() and not (sys.base_prefix == "/usr" and try_system_packages([package])):
        return f"PyInstaller needs a shared libpython. Install {package}, or use a Python built with --enable-shared."
    return ""


def check_contents(wheel: Path, bundle: Path | None = None) -> None:
    with zipfile.ZipFile(wheel) as archive:
        names = [name for name in archive.namelist() if ".dist-info/" not in name]
    manual = (each.relative_to(ROOT / "docs") for each in (ROOT / "docs").rglob("*.*") if each.name[0] != ".")
    missing = [name for each in manual if (name := f"resources/manual/{each.as_posix()}") not in names]
    page = (each.relative_to(ROOT).as_posix() for each in (ROOT / "resources" / "phone").glob("[!.]*"))
    missing += [name for name in page if name not in names]
    if bundle:
        missing += [name for name in names if not name.endswith(".py") and not (bundle / "_internal" / name).exists()]
    expect(not missing, f"These were left out: {', '.join(missing)}")


def build(work: Path) -> int:
    if obstacle := why_unsupported():
        sys.exit(obstacle)
    install_system_packages(missing_packages(for_a_window=False))
    programs = work / "environment" / ("Scripts" if os.name == "nt" else "bin")
    python = programs / "python"
    pip = [python, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    install = [*pip, "install", "--no-compile", "--constraint", ROOT / "constraints.txt"]
    if not make_environment(programs.parent):
        sys.exit("Could not make a clean environment; the cause is above.")
    call(work, *pip, "wheel", "--no-deps", "--wheel-dir", work, ROOT)
    DIST.mkdir(exist_ok=True)
    wheel = Path(shutil.copy(next(work.glob("*.whl")), DIST))
    check_contents(wheel)
    call(work, *install, wheel)
    smoke_test(programs)

    if obstacle := why_no_bundle():
        print(f"The wheel works, but NO BUNDLE WAS BUILT. {obstacle}", file=sys.stderr)
        return CANNOT_BUNDLE
    call(work, *install, f"{wheel}[bundle]")
    options = ["--noconfirm", "--log-level", "WARN", "--distpath", DIST, "--workpath", work / "build"]
    call(work, python, "-m", "PyInstaller", *options, ROOT / "packaging" / "gm-assistant.spec")
    # So that the bundle cannot be leaning on it.
    shutil.rmtree(programs.parent)
    check_contents(wheel, DIST / "gm-assistant")
    smoke_test(DIST / "gm-assistant")
    if sys.platform == "darwin":
        contents = DIST / "GM Assistant.app" / "Contents"
        opened = plistlib.loads((contents / "Info.plist").read_bytes())["CFBundleExecutable"]
        expect(opened == "gm-assistant", f"The application would open {opened}, and not the window.")
        smoke_test(contents / "MacOS")
    return 0


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(build(Path(scratch)))
