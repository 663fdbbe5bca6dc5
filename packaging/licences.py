"""Gathers the licences of all that goes into the bundle, from wherever each part was installed."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

LEGAL = re.compile(r"licen[cs]e|copying|copyright|notice|authors|sboms/", re.IGNORECASE)
TEXTS = Path(__file__).with_name("licence-texts")
"""Qt's wheels name their licences, but do not carry them."""
PREFACE = """\
GM Assistant is bundled with the software below. Each has a folder here with its licence.

Qt and PySide6 are used unchanged under the LGPL, version 3. They are separate libraries in this bundle, which you may
replace. Their source is at https://download.qt.io/official_releases/. The same holds, under version 2.1, for
GEOS, which comes with shapely (https://libgeos.org/), and libquadmath, which comes with numpy (https://gcc.gnu.org/).
"""


def gather_licences(project: str, binaries: list[Path], folder: Path) -> None:
    # PyInstaller's own loader is part of each program.
    distributions = [*_with_requirements(project), metadata.distribution("pyinstaller")]
    lines = [*(_of_distribution(each, folder) for each in distributions), _of_python(folder)]
    installed = Path(sysconfig.get_path("platlib")).resolve()
    from_the_system = {each for each in binaries if not each.resolve().is_relative_to(installed)}
    borrowed = sorted(_of_system_libraries(from_the_system, folder))
    text = "\n".join([PREFACE, *sorted(lines, key=str.casefold), "", "From the machine that built it:", *borrowed, ""])
    (folder / "README.txt").write_text(text, encoding="utf-8")


def _with_requirements(project: str) -> list[metadata.Distribution]:
    found, seen, waiting = {}, set(), [Requirement(project)]
    while waiting:
        wanted = waiting.pop()
        distribution = metadata.distribution(wanted.name)
        found[distribution.name] = distribution
        for extra in {"", *wanted.extras}:
            if (distribution.name, extra) not in seen:
                seen.add((distribution.name, extra))
                needs = map(Requirement, distribution.requires or ())
                waiting += [each for each in needs if not each.marker or each.marker.evaluate({"extra": extra})]
    return list(found.values())


def _of_distribution(distribution: metadata.Distribution, folder: Path) -> str:
    facts, own = distribution.metadata, folder / distribution.name
    classified = [each.rpartition(":: ")[2] for each in facts.get_all("Classifier", []) if each.startswith("License")]
    terms = facts["License-Expression"] or ", ".join(classified) or (facts["License"] or "").partition("\n")[0]
    for file in distribution.files or ():
        if LEGAL.search(file.as_posix()) and file.suffix not in (".py", ".pyc") and ".." not in file.parts:
            _copy(Path(str(file.locate())), own.joinpath(*file.parts[1:] or file.parts))
    for text in TEXTS.iterdir():
        if text.stem in terms.split():
            _copy(text, own / text.name)
    if not own.exists():
        print(f"{distribution.name} carries no licence file, so its metadata stands in.", file=sys.stderr)
        own.mkdir(parents=True)
        (own / "METADATA").write_text(distribution.read_text("METADATA") or "", encoding="utf-8")
    return f"{distribution.name} {distribution.version}: {terms or 'see its folder'}"


def _of_python(folder: Path) -> str:
    for place in (sysconfig.get_path("stdlib"), sys.base_prefix):
        # In conda's Python for Windows it is LICENSE_PYTHON.txt.
        if text := next(Path(place).glob("LICENSE*.txt"), None):
            _copy(text, folder / "Python" / text.name)
            return f"Python {platform.python_version()}: PSF-2.0"
    raise SystemExit(f"Cannot find Python's LICENSE.txt under {sys.base_prefix}.")


def _of_system_libraries(libraries: set[Path], folder: Path) -> list[str]:
    """Debian and its kin say which package each came from. Elsewhere they are only named."""
    packages = {}
    if shutil.which("dpkg-query"):
        query = ["dpkg-query", "--search", *(f"*/{each.name}" for each in libraries)]
        for line in subprocess.run(query, capture_output=True, text=True).stdout.splitlines():
            packages[line.rpartition("/")[2]] = re.split("[:,]", line)[0]
        # Their copyright files refer to these.
        shutil.copytree("/usr/share/common-licenses", folder / "system" / "common-licenses")
    for package in set(packages.values()):
        if (text := Path("/usr/share/doc", package, "copyright")).exists():
            _copy(text, folder / "system" / f"{package}.txt")
    return [f"{each.name}: {packages.get(each.name, each.parent)}" for each in libraries]


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)
