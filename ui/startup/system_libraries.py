"""The Linux libraries that Qt needs and pip cannot bring. Standard library only: run.py uses it before any install."""

import os
import sys

ALWAYS = {
    "libglib-2.0.so.0": "libglib2.0-0",
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libfontconfig.so.1": "libfontconfig1",
    "libdbus-1.so.3": "libdbus-1-3",
}
FOR_A_WINDOW = {
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
NO_DISPLAY = (
    "There is no display to open a window on. The command line needs none:"
    " try `gma --help`, or `python3 run.py gma --help`."
)


def has_display() -> bool:
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")))


def missing_packages(for_a_window: bool) -> list[str]:
    """By their names in Debian and Ubuntu."""
    if sys.platform != "linux":
        return []
    platform = os.environ.get("QT_QPA_PLATFORM") or ("wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb")
    needed = ALWAYS | FOR_A_WINDOW if for_a_window and platform == "xcb" else ALWAYS
    return [package for library, package in needed.items() if not _loads(library)]


def install_advice(packages: list[str]) -> str:
    return (
        f"Some system libraries are missing. On Debian or Ubuntu, run:\n\n  sudo apt-get install {' '.join(packages)}"
    )


def advice_if_missing() -> str:
    """Asked only once Qt has failed, since looking takes time."""
    return install_advice(missing) if (missing := missing_packages(for_a_window=True)) else ""


def _loads(library: str) -> bool:
    import ctypes

    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
