"""A token as plain shapes, words and icons, which the screen and the page both draw. It reads without colour.

A hidden one has a dashed ring, a stale one is faded and has a question mark, and a last-seen marker is hollow.
"""

from collections.abc import Iterable, Iterator

from gm_assistant.battle.battlefield import rectangle, ring
from gm_assistant.battle.known_tokens import Token
from gm_assistant.battle.paths import toward
from gm_assistant.rules.status import Importance, Mark
from gm_assistant.scenarios.map_shapes import INK, NEUTRAL, RED, WHITE, Caption, Drawing, MapIcon, MapShape, MapWords

REACH = 2.9
"""How far all that belongs to a token goes from its centre, in radii."""
BADGE, BADGE_PLACES = 0.56, ((1.05, -0.95), (-1.05, -0.95), (1.45, 0.15))
STALE = Mark("May have moved", "question", Importance.NOTABLE)
FADED = 0.45
TAG, TAG_PAST_NOSE = 1.4, 2.4
"""How far below the centre the strength is written."""


def room_taken(tokens: Iterable[Token], radius: float) -> list[Caption]:
    """For labels to keep clear of. `radius` is in inches."""
    reach, spots = 1.3 * radius, (each.spot for each in tokens if each.spot)
    return [Caption("", each.x - reach, each.y - reach, 2 * reach, 2.4 * reach) for each in spots]


def drawing(token: Token) -> Drawing:
    """About the origin, with a radius of 1."""
    outline = [(x, -y) for x, y in token.squad.shape]
    if token.last_seen is not None:
        hollow = MapShape(outline, token.colour, WHITE, 1.2, is_dashed=True, opacity=0.5)
        return _with_tag(Drawing((hollow,), (_letter(token, NEUTRAL),)), f"seen {token.last_seen}", NEUTRAL)
    colour = lighter(token.colour, FADED) if token.is_stale else token.colour
    is_dark = token.squad.shade < 0.5
    shapes = [*_nose(token, colour), MapShape(outline, WHITE, weight=3.2)]
    shapes.append(MapShape(outline, colour, lighter(colour, token.squad.shade), 1.8))
    if token.is_hidden:
        shapes.append(MapShape([(x * 1.32, y * 1.32) for x, y in outline], INK, weight=1.1, is_dashed=True))
    badges = list(zip((STALE, *token.marks) if token.is_stale else token.marks, BADGE_PLACES, strict=False))
    icons = []
    for mark, at in badges:
        is_urgent = mark.importance is Importance.URGENT
        shapes.append(MapShape(ring(BADGE, BADGE, at, 18), INK, RED if is_urgent else WHITE, 0.5))
        icons.append(MapIcon(mark.icon, at, BADGE * 1.6, WHITE if is_urgent else INK))
    letter = _letter(token, WHITE if is_dark and not token.is_stale else INK)
    faces_south = token.is_vehicle and token.spot is not None and 130 < token.spot.facing % 360 < 230
    whole = Drawing(tuple(shapes), (letter,), tuple(icons))
    return _with_tag(whole, token.strength, INK, TAG_PAST_NOSE if faces_south else TAG)


def lighter(colour: str, share: float) -> str:
    """So much of the way to white."""
    parts = (round(part + (255 - part) * share) for part in bytes.fromhex(colour.removeprefix("#")))
    return f"#{bytes(parts).hex()}"


def _letter(token: Token, ink: str) -> MapWords:
    return MapWords(token.squad.letter, (0, 0), 1.25 if len(token.squad.letter) == 1 else 0.95, ink)


def _nose(token: Token, colour: str) -> Iterator[MapShape]:
    if token.is_vehicle and token.spot:
        facing = token.spot.facing
        corners = (facing - 48, 1.1), (facing, 1.95), (facing + 48, 1.1)
        yield MapShape([toward((0, 0), *corner) for corner in corners], INK, colour, 0.8)


def _with_tag(token: Drawing, text: str, ink: str, below: float = TAG) -> Drawing:
    if not text:
        return token
    size = min(0.88, 6.4 / len(text))
    tag = MapShape([(x, y + below) for x, y in rectangle(0.29 * size * len(text) + 0.1, 0.45)], fill=WHITE, opacity=0.9)
    return token._replace(shapes=(*token.shapes, tag), words=(*token.words, MapWords(text, (0, below), size, ink)))
