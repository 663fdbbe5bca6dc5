"""The games measure in inches. These are the same distances for a GM with a metric tape."""

import re
import unicodedata

DISTANCES, METRIC = "distances", "Centimetres"
"""The library's setting, and its value for a metric tape."""
CM_TO_THE_INCH = 2.54
NUMBER = r"(?:\d+(?:\.\d+)?[¼½¾]?|[¼½¾])"
DICE = r"(?:\d+[+−-])?\d*D\d+(?:[+−×-]\d*D?\d+)*"
INCHES = re.compile(rf"(?<![\w.])(?:(?P<dice>{DICE})|(?:(?P<low>{NUMBER})(?P<to>[–-]| to | by ))?(?P<high>{NUMBER}))″")


def in_centimetres(text: str) -> str:
    """To the nearest half, or for the smallest to a tenth. Dice are still rolled, and then multiplied."""
    return INCHES.sub(_converted, text) if "″" in text else text


def _converted(found: re.Match[str]) -> str:
    if dice := found["dice"]:
        return f"{dice if dice.isalnum() else f'({dice})'} × 2.5\N{NO-BREAK SPACE}cm"
    low = _length(found["low"]) + found["to"] if found["low"] else ""
    return f"{low}{_length(found['high'])}\N{NO-BREAK SPACE}cm"


def _length(inches: str) -> str:
    whole = inches.rstrip("¼½¾")
    length = (float(whole or 0) + unicodedata.numeric(inches[len(whole) :] or "0")) * CM_TO_THE_INCH
    return f"{round(length, 1) if length < 2 else round(length * 2) / 2:g}"
