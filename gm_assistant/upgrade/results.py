"""Format 1 kept each result of a campaign only as a sentence. This reads it back, for the standings."""

import re
from fractions import Fraction
from typing import Any

from gm_assistant.wording import GLYPHS, MINUS

PARTS = {glyph: part for part, glyph in GLYPHS.items()}
POINTS = rf"(?P<sign>{MINUS}?)(?P<whole>\d+(?:\.\d+)?)?(?P<part>[{''.join(PARTS)}]?)"


def with_scores(campaign: dict[str, Any]) -> dict[str, Any]:
    if not campaign.get("chapters"):
        return campaign
    return campaign | {"chapters": [_scored(each, campaign.get("contingents", [])) for each in campaign["chapters"]]}


def _scored(chapter: dict[str, Any], forces: list[dict[str, Any]]) -> dict[str, Any]:
    """A force took part if the result names it, or its own story tells of that day's battle."""
    result, opening = chapter["result"], f"**Day {chapter['day']}: {chapter['name']}.**"
    scores, winner = [], ""
    for force in forces:
        points = re.search(rf"(?:\(|, ){re.escape(force['name'])} {POINTS}(?:, |\)\.$)", result)
        told = [each for each in force.get("story", ()) if opening in each]
        has_won = result.startswith(f"{force['name']} won") or any(f"{opening} You held" in each for each in told)
        if points or told or has_won:
            scores.append({"force": force["id"], "points": _points(points) if points else 0})
        if has_won and not result.startswith("A draw"):
            winner = force["id"]
    is_known = winner or result.startswith("A draw")
    return chapter | {"scores": scores, "winner": winner} if is_known else chapter


def _points(found: re.Match[str]) -> float:
    size = Fraction(found["whole"] or 0) + PARTS.get(found["part"], 0)
    return float(-size if found["sign"] else size)
