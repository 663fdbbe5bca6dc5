"""The `gm-assistant` entry point. It checks what would make Qt abort before it loads Qt."""

import argparse
import os
import sys

from ui.system_libraries import NO_DISPLAY, has_display, install_advice, missing_packages


def main() -> None:
    parser = argparse.ArgumentParser(prog="gm-assistant", description="A game master's aid for miniature wargames.")
    parser.add_argument("--play", metavar="SCENARIO", help="open on a new battle of this scenario")
    parser.add_argument("--self-check", action="store_true", help="open every panel on a scratch library, and quit")
    arguments = parser.parse_args()
    if not has_display():
        sys.exit(NO_DISPLAY)
    if missing := missing_packages(for_a_window=True):
        sys.exit(install_advice(missing))

    from ui.app import run

    if arguments.self_check:
        import tempfile

        with tempfile.TemporaryDirectory() as home:
            os.environ["GM_ASSISTANT_HOME"] = home
            sys.exit(run(arguments.play, is_a_check=True))
    sys.exit(run(arguments.play))
