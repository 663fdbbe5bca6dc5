"""Makes a counter's picture, or the photograph beneath a map, from one of the GM's files."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from math import dist
from pathlib import Path
from typing import TypeAlias, cast

from PIL import Image, ImageMath, ImageOps

from gm_assistant.errors import UserError

PIXELS = 480
"""About 250 to the inch on the largest counter."""
PHOTO_PIXELS, PHOTO_BYTES = 2000, 2**20
"""The most that a stored photograph has: along either edge, and in all."""
MOST_MEGAPIXELS, WORKING_PIXELS = 80, 3000
WHITE_IN_16_BITS = 65535
FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF")
DAMAGE = (OSError, ValueError, SyntaxError, Image.DecompressionBombError)

Corners: TypeAlias = Sequence[tuple[float, float]]
"""Four, in order round the table, as shares of a picture's width and height."""


def counter_picture(path: Path) -> bytes:
    """The square in its middle, upright and on white, as a small JPEG."""
    with _opened(path) as original:
        square = ImageOps.fit(_upright(original, PIXELS), (PIXELS, PIXELS))
    return _jpeg(_on_white(square), 85)


def photo_to_mark(path: Path) -> bytes:
    """Upright, on white and of a handy size, as a JPEG."""
    with _opened(path) as original:
        if original.width * original.height > MOST_MEGAPIXELS * 10**6:
            raise UserError(f"{path.name} has more than {MOST_MEGAPIXELS} megapixels, which is the limit.")
        photo = _upright(original, PHOTO_PIXELS)
        photo.thumbnail((WORKING_PIXELS, WORKING_PIXELS))
    return _jpeg(_on_white(photo), 95)


def straightened(jpeg: bytes, corners: Corners) -> bytes:
    """What lies within the corners as if seen from above, the first at the top left. It is within the limits."""
    with Image.open(BytesIO(jpeg)) as photo:
        points = [(x * photo.width, y * photo.height) for x, y in corners]
        if not _is_convex(points):
            raise UserError("The four marks must go round the table without crossing. Put one on each corner.")
        top, right, foot, left = map(dist, points, points[1:] + points[:1])
        size = max(round(max(top, foot)), 1), max(round(max(left, right)), 1)
        flat = photo.transform(size, Image.Transform.PERSPECTIVE, _perspective(points, *size), Image.Resampling.BICUBIC)
    flat.thumbnail((PHOTO_PIXELS, PHOTO_PIXELS))
    while len(result := _jpeg(flat, 80)) > PHOTO_BYTES:
        flat.thumbnail((int(0.85 * max(flat.size)),) * 2)
    return result


def check_photo(jpeg: bytes) -> None:
    """One from elsewhere must be as `straightened` would have left it."""
    if len(jpeg) > PHOTO_BYTES:
        raise UserError(f"A photograph in it is over {PHOTO_BYTES // 2**20} MB, which is the limit.")
    try:
        with Image.open(BytesIO(jpeg), formats=["JPEG"]) as photo:
            if max(photo.size) > PHOTO_PIXELS:
                raise UserError(f"A photograph in it is over {PHOTO_PIXELS:,} pixels across, which is the limit.")
            if photo.mode != "RGB" or any(not str(key).startswith(("jfif", "dpi")) for key in photo.info):
                raise UserError("A photograph in it was not stored by GM Assistant.")
            photo.load()
    except DAMAGE as error:
        raise UserError("A photograph in it is damaged.") from error


@contextmanager
def _opened(path: Path) -> Iterator[Image.Image]:
    try:
        with Image.open(path, formats=FORMATS) as original:
            yield original
    except DAMAGE as error:
        cause = getattr(error, "strerror", None) or "it is damaged, too large or not a picture"
        raise UserError(f"Cannot use {path.name}: {cause}. Choose a PNG or a JPEG.") from error


def _upright(original: Image.Image, pixels: int) -> Image.Image:
    """A JPEG is read at a fraction of its size, where that still gives so many pixels."""
    original.draft("RGB", (pixels, pixels))
    return _in_rgba(ImageOps.exif_transpose(original))


def _on_white(picture: Image.Image) -> Image.Image:
    """It is a new picture, with none of the file's metadata."""
    return Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("RGB")


def _jpeg(picture: Image.Image, quality: int) -> bytes:
    output = BytesIO()
    picture.save(output, "JPEG", quality=quality)
    return output.getvalue()


def _is_convex(points: Corners) -> bool:
    """And clockwise, since the other way round would mirror the table."""
    threes = ((points[place - 2], points[place - 1], points[place]) for place in range(4))
    return all((bx - ax) * (cy - by) - (by - ay) * (cx - bx) > 0 for (ax, ay), (bx, by), (cx, cy) in threes)


def _perspective(points: Corners, width: int, height: int) -> tuple[float, ...]:
    """Pillow's eight coefficients, which take the corners of a picture of this size to the points."""
    (x0, y0), (x1, y1), (x2, y2), (x3, y3) = points
    skew_x, skew_y = x0 - x1 + x2 - x3, y0 - y1 + y2 - y3
    determinant = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2)
    across = (skew_x * (y3 - y2) - skew_y * (x3 - x2)) / determinant
    down = (skew_y * (x1 - x2) - skew_x * (y1 - y2)) / determinant
    for_x = (x1 - x0 + across * x1) / width, (x3 - x0 + down * x3) / height, x0
    for_y = (y1 - y0 + across * y1) / width, (y3 - y0 + down * y3) / height, y0
    return *for_x, *for_y, across / width, down / height


def _in_rgba(picture: Image.Image) -> Image.Image:
    """Pillow's own conversion makes every grey over 255 white, so deeper greys are scaled first."""
    if not picture.mode.startswith(("I", "F")):
        return picture.convert("RGBA")
    greys = picture.convert("F")
    # Only 16 bits have an agreed white.
    lightest = cast("float", greys.getextrema()[1])
    white = WHITE_IN_16_BITS if picture.mode.startswith("I;16") else max(lightest, 1)
    result = greys.point(lambda grey: grey * 255 / white).convert("L")
    if (clear := result.info.pop("transparency", None)) is not None:
        result.putalpha(ImageMath.lambda_eval(lambda given: (given["greys"] != clear) * 255, greys=greys).convert("L"))
    return result.convert("RGBA")
