"""A made-up photograph of a table, whose quarters are of four colours."""

from PIL import ExifTags, Image, ImageDraw

from gm_assistant.battle.battlefield import Photo, photo_id
from gm_assistant.pictures import photo_to_mark, straightened

RED, GREEN, BLUE, YELLOW = QUARTERS = (200, 0, 0), (0, 160, 0), (0, 0, 200), (220, 220, 0)
"""Clockwise from the north-west."""
CORNERS = (0.3, 0.2), (0.7, 0.2), (0.9, 0.8), (0.1, 0.8)


def snapshot(path):
    """Taken at a slant by a phone on its side, which notes where it was."""
    picture = Image.new("RGB", (400, 300), "black")
    # The table's centre is where its diagonals cross, a third of the way down since the far edge is half as long.
    centre, middles = (200, 120), [(200, 60), (306.7, 120), (200, 240), (93.3, 120)]
    for place, ((x, y), colour) in enumerate(zip(CORNERS, QUARTERS, strict=True)):
        ImageDraw.Draw(picture).polygon([(400 * x, 300 * y), middles[place], centre, middles[place - 1]], colour)
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSMapDatum] = "the GM's house"
    picture.transpose(Image.Transpose.ROTATE_90).save(path, exif=exif, comment="the GM's house")
    return path


def stored_photo(app, folder, **how):
    jpeg = straightened(photo_to_mark(snapshot(folder / "table.jpg")), CORNERS)
    app.library.keep_photos({photo_id(jpeg): jpeg})
    return Photo(photo_id(jpeg), **how)


def nearest(colour):
    return min(
        (*QUARTERS, (255, 255, 255)), key=lambda each: sum(abs(a - b) for a, b in zip(each, colour, strict=False))
    )
