"""What Qt needs of the system, and pip cannot bring. Standard library only: run.py uses it before any install."""

import ctypes
import os
import platform
import sys

OLDEST_MACOS, OLDEST_GLIBC = "14.0", "2.34"
"""As the names of PySide6's wheels give them."""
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


def why_unsupported() -> str:
    """Where there is no Qt to install, pip would only report a conflict of versions."""

    if sys.maxsize < 2**32:
        return "GM Assistant needs a 64-bit Python, and this one is 32-bit."
    macos = platform.mac_ver()[0]
    # To a Python built with old tools, every macOS since 11 calls itself 10.16.
    if macos and macos != "10.16" and _is_older(macos, OLDEST_MACOS):
        return f"GM Assistant needs macOS {OLDEST_MACOS} or later, and this is {macos}."
    library, version = platform.libc_ver()
    if library == "glibc" and _is_older(version, OLDEST_GLIBC):
        return f"GM Assistant needs glibc {OLDEST_GLIBC} or later, as in Debian 12 or Ubuntu 22.04. This is {version}."
    return ""


def has_display() -> bool:
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")))


def missing_packages(for_a_window: bool) -> list[str]:
    """By their names in Debian and Ubuntu."""
    if sys.platform != "linux":
        return []
    plugin = os.environ.get("QT_QPA_PLATFORM") or ("wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb")
    needed = ALWAYS | FOR_A_WINDOW if for_a_window and plugin == "xcb" else ALWAYS
    return [package for library, package in needed.items() if not _loads(library)]


def install_advice(packages: list[str]) -> str:
    return (
        f"Some system libraries are missing. On Debian or Ubuntu, run:\n\n  sudo apt-get install {' '.join(packages)}"
    )


def advice_if_missing() -> str:
    """Asked only once Qt has failed, since looking takes time."""
    return install_advice(missing) if (missing := missing_packages(for_a_window=True)) else ""


def _is_older(version: str, other: str) -> bool:
    return [int(part) for part in version.split(".")] < [int(part) for part in other.split(".")]


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
