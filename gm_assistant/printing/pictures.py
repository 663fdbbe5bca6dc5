"""Makes a counter's picture from one of the GM's files."""

from io import BytesIO
from pathlib import Path

from PIL import Image, ImageOps

from gm_assistant.errors import UserError

PIXELS = 480
"""About 250 to the inch on the largest counter."""
FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF")


def counter_picture(path: Path) -> bytes:
    """The square in its middle, upright and on white, as a small JPEG."""
    try:
        with Image.open(path, formats=FORMATS) as original:
            original.draft("RGB", (PIXELS, PIXELS))
            square = ImageOps.fit(ImageOps.exif_transpose(original).convert("RGBA"), (PIXELS, PIXELS))
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        cause = getattr(error, "strerror", None) or "it is damaged, too large or not a picture"
        raise UserError(f"Cannot use {path.name}: {cause}. Choose a PNG or a JPEG.") from error
    output = BytesIO()
    Image.alpha_composite(Image.new("RGBA", square.size, "white"), square).convert("RGB").save(
        output, "JPEG", quality=85
    )
    return output.getvalue()
