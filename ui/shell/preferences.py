"""What the GM chooses under View, and how a new text size takes effect."""

import os
import subprocess
import sys
from typing import NamedTuple

from gm_assistant import distances
from gm_assistant.store.library import Library

SCALE = "QT_SCALE_FACTOR"
_OWN_ENVIRONMENT = dict(os.environ)


class Preference(NamedTuple):
    """A setting that is one of a few choices."""

    key: str
    title: str
    choices: tuple[str, ...]
    """The usual one first."""

    def of(self, library: Library) -> str:
        return chosen if (chosen := library.setting(self.key)) in self.choices else self.choices[0]


THEME = Preference("theme", "Theme", ("System", "Light", "Dark"))
TEXT_SIZE = Preference("text size", "Text size", ("100%", "110%", "125%", "150%"))
DISTANCES = Preference(distances.DISTANCES, "Distances", ("Inches", distances.METRIC))
PREFERENCES = THEME, TEXT_SIZE, DISTANCES


def scale_qt(library: Library) -> None:
    """Buttons and pips grow with the text. Qt reads this only as it starts, on top of the system's own scaling."""
    if (factor := int(TEXT_SIZE.of(library).removesuffix("%")) / 100) != 1:
        os.environ[SCALE] = str(factor * float(_OWN_ENVIRONMENT.get(SCALE) or 1))


def start_again() -> None:
    command = [sys.executable] if getattr(sys, "frozen", False) else [sys.executable, "-m", "ui"]
    # Otherwise a bundle would take the new process for a part of this one.
    subprocess.Popen(command, env=_OWN_ENVIRONMENT | {"PYINSTALLER_RESET_ENVIRONMENT": "1"})
