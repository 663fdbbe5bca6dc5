"""PyInstaller's recipe. It bundles the installed wheel, whatever that holds; build.py runs it."""

import shutil
import sys
from importlib import metadata
from pathlib import Path

from PyInstaller.utils.hooks import copy_metadata
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

HERE = Path(SPECPATH)
sys.path.append(str(HERE))

from licences import gather_licences

from ui.startup.system_libraries import OLDEST_MACOS

NAME = "gm-assistant"
# reportlab imports its accelerator through exec.
UNSEEN = ["_rl_accel"]
UNWANTED = ["tkinter", "pip", "setuptools", "pkg_resources"]

wheel = metadata.distribution(NAME)
files = [file for file in wheel.files if (wheel.locate_file(file.parts[0]) / "__init__.py").is_file()]
data = [(str(file.locate()), str(file.parent)) for file in files if file.suffix not in (".py", ".pyc")]
modules = [".".join(file.with_suffix("").parts) for file in files if file.suffix == ".py" and file.stem != "__main__"]
modules = [name.removesuffix(".__init__") for name in modules]

icon = Path(workpath) / f"{NAME}.png"
drawing = QImageReader(str(wheel.locate_file("resources/icons/app.svg")))
drawing.setScaledSize(QSize(512, 512))
if not drawing.read().save(str(icon)):
    raise SystemExit(f"Cannot draw the icon: {drawing.errorString()}")


def program(name, script, without, console):
    analysis = Analysis(
        [str(script)],
        datas=data + copy_metadata(NAME),
        hiddenimports=[each for each in modules + UNSEEN if each.partition(".")[0] not in without],
        excludes=UNWANTED + without,
    )
    # Linux takes its icon from the desktop entry. PyInstaller converts the picture for the others.
    picture = None if sys.platform == "linux" else str(icon)
    executable = EXE(
        PYZ(analysis.pure), analysis.scripts, exclude_binaries=True, name=name, console=console, icon=picture
    )
    return executable, analysis.binaries, analysis.datas


# Apart, since Qt's start-up hook would otherwise run before every `gma` command.
gma = program("gma", wheel.locate_file("gm_assistant/cli/__main__.py"), ["ui", "PySide6", "shiboken6"], console=True)
window = program(NAME, HERE / "window.py", [], console=False)
collected = COLLECT(*gma, *window, name=NAME)

folder = Path(DISTPATH) / NAME
shutil.copy(icon, folder)
if sys.platform == "linux":
    shutil.copy(HERE / f"{NAME}.desktop", folder)
gather_licences(NAME, [Path(source) for _, source, kind in gma[1] + window[1] if kind == "BINARY"], folder / "licences")

if sys.platform == "darwin":
    BUNDLE(
        collected,
        name="GM Assistant.app",
        icon=str(icon),
        version=wheel.version,
        bundle_identifier="org.gm-assistant.app",
        info_plist={
            # PyInstaller would take the first program by name, which is gma.
            "CFBundleExecutable": NAME,
            "LSBackgroundOnly": False,
            "LSMinimumSystemVersion": OLDEST_MACOS,
            "NSHighResolutionCapable": True,
        },
    )
