"""The `gm-assistant` entry point. It says what is lacking if Qt cannot load."""

import argparse
import builtins
import ctypes
import gc
import os
import sys
import tempfile
from typing import NoReturn

from ui.startup.system_libraries import NO_DISPLAY, advice_if_missing, has_display, why_unsupported

ERROR_ICON = 0x10


def main() -> None:
    parser = argparse.ArgumentParser(prog="gm-assistant", description="A game master's aid for miniature wargames.")
    parser.add_argument("--play", metavar="SCENARIO", help="open on a new battle of this scenario")
    parser.add_argument("--self-check", action="store_true", help="open every panel on a scratch library, and quit")
    arguments = parser.parse_args()
    if not has_display():
        sys.exit(NO_DISPLAY)

    # Nearly all that is made while starting is kept, so collecting it is waste. The window then sees to it.
    gc.disable()
    own_import = builtins.__import__
    try:
        import PySide6.QtWidgets  # noqa: F401
    except ImportError as error:
        _give_up(why_unsupported() or advice_if_missing() or f"Qt cannot be loaded: {error}")

    # PySide would read the source of every module imported after it, to look for a `__feature__` that we never use.
    builtins.__import__ = own_import
    # Imported here, since it needs Qt.
    from ui.startup.main import run

    if arguments.self_check:
        with tempfile.TemporaryDirectory() as home:
            os.environ["GM_ASSISTANT_HOME"] = home
            sys.exit(run(arguments.play, is_a_check=True))
    sys.exit(run(arguments.play))


def _give_up(message: str) -> NoReturn:
    # A windowed program on Windows has no standard error, and there is no Qt to show a box with.
    if sys.platform == "win32" and sys.stderr is None:
        ctypes.windll.user32.MessageBoxW(None, message, "GM Assistant", ERROR_ICON)
    sys.exit(message)
