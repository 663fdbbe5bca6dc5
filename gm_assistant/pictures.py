"""Makes a counter's picture from one of the GM's files."""

from io import BytesIO
from pathlib import Path
from typing import cast

from PIL import Image, ImageMath, ImageOps

from gm_assistant.errors import UserError

PIXELS = 480
"""About 250 to the inch on the largest counter."""
WHITE_IN_16_BITS = 65535
FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF")


def counter_picture(path: Path) -> bytes:
    """The square in its middle, upright and on white, as a small JPEG."""
    try:
        with Image.open(path, formats=FORMATS) as original:
            original.draft("RGB", (PIXELS, PIXELS))
            square = ImageOps.fit(_in_rgba(ImageOps.exif_transpose(original)), (PIXELS, PIXELS))
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        cause = getattr(error, "strerror", None) or "it is damaged, too large or not a picture"
        raise UserError(f"Cannot use {path.name}: {cause}. Choose a PNG or a JPEG.") from error
    output = BytesIO()
    Image.alpha_composite(Image.new("RGBA", square.size, "white"), square).convert("RGB").save(
        output, "JPEG", quality=85
    )
    return output.getvalue()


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
