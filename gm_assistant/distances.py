"""The games measure in inches. These are the same distances for a GM with a metric tape."""

import re
import unicodedata

DISTANCES, METRIC = "distances", "Centimetres"
"""The library's setting, and its value for a metric tape."""
CM_TO_THE_INCH = 2.54
CM, STEP = "\N{NO-BREAK SPACE}cm", "2.5\N{NO-BREAK SPACE}cm"
NUMBER = r"(?:\d+(?:\.\d+)?[¼½¾]?|[¼½¾])"
DICE = r"(?:\d+[+−-])?\d*D\d+(?:[+−×-]\d*D?\d+)*"
SERIES = rf"(?:(?:{NUMBER}|–)/)+(?:{NUMBER}|–)|(?:{NUMBER}(?:[–-]| to | by | or | × ))?{NUMBER}"
INCHES = re.compile(rf"(?<![\w.])(?:(?P<dice>{DICE})|(?P<figures>{SERIES}))″")
IN_WORDS = {
    re.compile(pattern): metric
    for pattern, metric in {
        r"(?<!\S)″": "cm",
        r"(?<=\})″": f" × {STEP}",
        r"\b(in|many|the|M) inches\b": rf"\1 steps of {STEP}",
        r"\bInches\b": f"Steps of {STEP}",
        r"\bHalf-inches\b": f"Steps of 1.3{CM}",
        r"\b([Ee]ach|further) inch\b": rf"\1 {STEP}",
        r"\ban inch\b": STEP,
        r"\bper square inch\b": f"per {STEP} square",
    }.items()
}
"""Where a rule counts inches or rolls for them, the count stays, and each is a step of that length."""


def in_centimetres(text: str) -> str:
    """To the nearest half, or for the smallest to a tenth. Dice are still rolled, and then multiplied."""
    return INCHES.sub(_converted, text) if "″" in text else text


def in_metric_words(text: str) -> str:
    """For inches that are spoken of without a figure, as in a field's caption or the name of a roll."""
    if "″" not in text and "nch" not in text:
        return text
    for pattern, metric in IN_WORDS.items():
        text = pattern.sub(metric, text)
    return text


def centimetres(inches: float) -> float:
    length = inches * CM_TO_THE_INCH
    return round(length, 1) if abs(length) < 2 else round(length * 2) / 2


def inches_of(length: float) -> float:
    """The roundest figure that shows as so many centimetres, so that 30.5 is the book's 12″ again."""
    exact = length / CM_TO_THE_INCH
    candidates = (round(exact * parts) / parts for parts in (1, 2, 4))
    return next((each for each in candidates if centimetres(each) == length), round(exact, 2))


def _converted(found: re.Match[str]) -> str:
    if dice := found["dice"]:
        return f"{dice if dice.isalnum() else f'({dice})'} × {STEP}"
    return re.sub(NUMBER, _length, found["figures"]) + CM


def _length(found: re.Match[str]) -> str:
    whole = found[0].rstrip("¼½¾")
    return f"{centimetres(float(whole or 0) + unicodedata.numeric(found[0][len(whole) :] or '0')):g}"
