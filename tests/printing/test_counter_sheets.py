import io
from itertools import combinations
from math import dist, sqrt

import pypdfium2 as pdfium
import pytest
from PIL import ExifTags, Image
from pypdfium2 import raw

from gm_assistant.app.output import counter_picture
from gm_assistant.errors import UserError
from gm_assistant.handouts.contents import Part
from gm_assistant.handouts.counters import markers
from gm_assistant.plugin.printables import Role
from gm_assistant.printing.options import Outline
from gm_assistant.printing.symbols import SYMBOLS
from tests.printing.packs import MM, ink, misplaced_text, outlines, pack_of, pages, paths, text_of
from tests.support import model, unit


def counters(game, *models, **options):
    return pack_of(game, unit(*models, name="A mob with a very long name"), parts={Part.COUNTERS}, **options)


@pytest.mark.parametrize("outline", Outline)
@pytest.mark.parametrize(("size", "paper"), [(15, "a4"), (50, "letter")])
def test_counters_are_their_size_and_touch_without_overlapping(game, outline, size, paper):
    mob = model(game, "Ork", count=8, name="Gorbag the Exceedingly Long of Name")

    pdf = counters(game, mob, outline=outline, counter_size=size, paper=paper)

    height = size * (2 / sqrt(3) if outline is Outline.HEXAGONAL else 1)
    found = outlines(pdf, size * MM, height * MM, is_curved=outline is Outline.ROUND)
    assert len(found) == 8
    assert min(dist(a.centre, b.centre) for a, b in combinations(found, 2)) == pytest.approx(size * MM, abs=0.01)
    assert all(f"{number} Gorbag" in text_of(pdf) for number in range(1, 9))
    assert misplaced_text(pdf) == []


def test_a_counter_shows_its_squad_its_number_there_and_its_main_weapon(game):
    marine = "Marine", "Bolt pistol", "Frag grenade"
    first = unit(model(game, *marine, "Bolt gun"), model(game, *marine, "Flamer"))

    pdf = pack_of(game, first, unit(model(game, *marine, name="Voss")), parts={Part.COUNTERS})

    [page] = pages(pdf)
    boxes = ((x - 12.5 * MM, page.height - y - 12.5 * MM) for x, y in (each.centre for each in outlines(pdf, 25 * MM)))
    faces = (page.within_bbox((x, y, x + 25 * MM, y + 25 * MM)).extract_text(use_text_flow=True) for x, y in boxes)
    expected = ["A Ra 1 Bolt gun Marine", "A Ra 2 Flamer Marine", "B Ra 1 Bolt pistol Voss"]
    assert [" ".join(face.split()) for face in faces] == expected


@pytest.mark.parametrize(("system", "size"), [("rogue-trader", 25), ("beamstrike", 15), ("star-wars", 25)])
def test_counters_suit_the_games_scale_and_have_a_large_letter(by_the_book, system, size):
    game = by_the_book(system)
    [trooper, *_] = game.manifest.stand_ins

    pdf = counters(game, model(game, trooper.profile, *trooper.gear, count=3))

    assert len(outlines(pdf, size * MM)) == 3
    assert [each for each, _ in ink(pdf)[0].words].count(round(0.26 * size * MM, 2)) == 3


@pytest.mark.parametrize("system", ["rogue-trader", "beamstrike", "star-wars"])
def test_every_marker_has_an_icon_of_its_own_choosing(by_the_book, system):
    game = by_the_book(system)

    pdf = pack_of(game, parts={Part.MARKERS})

    assert [each.name for each in markers(game) if each.icon == "dot"] == []
    drawn = sum(len(list(page.get_objects([raw.FPDF_PAGEOBJ_PATH]))) for page in pdfium.PdfDocument(pdf))
    assert drawn >= 2 * len(outlines(pdf, 22 * MM, 15 * MM)) == 2 * sum(game.manifest.markers.values())
    assert misplaced_text(pdf) == []


def test_a_cut_mark_lines_up_with_every_edge(game):
    pdf = counters(game, model(game, "Ork", count=14))

    corners = {(round(x), round(y)) for path in outlines(pdf, 25 * MM) for x, y in path.points}
    marks = [path for path in paths(pdf)[0] if len(path.points) == 2 and 5 < path.length < 8]
    assert {round(mark.centre[0]) for mark in marks if mark.size[0] < 0.01} == {x for x, _ in corners}
    assert {round(mark.centre[1]) for mark in marks if mark.size[1] < 0.01} == {y for _, y in corners}


def test_a_vehicle_is_to_our_size_unless_the_gm_gives_another(game):
    army = model(game, "Bike"), model(game, "Land Raider", name="Old Faithful")

    suggested, own = (
        counters(game, *army),
        counters(game, *army, footprints={"Bike": (20, 44), "Land Raider": (170, 200)}),
    )

    assert len(outlines(suggested, 25 * MM, 50 * MM)) == 1
    assert "suggested*" in text_of(suggested)
    assert len(outlines(own, 20 * MM, 44 * MM)) == len(outlines(own, 170 * MM, 200 * MM)) == 1
    assert "suggested*" not in text_of(own)


def test_a_stand_up_has_two_faces_and_two_flaps(game):
    pdf = counters(game, model(game, "Ork", name="Snik"), stand_ups=True, counter_size=30)

    assert len(outlines(pdf, 30 * MM, 90 * MM)) == 1
    assert text_of(pdf).count("Snik") == 2


def test_roles_are_told_apart(game):
    models = [
        model(game, "Ork"),
        model(game, "Ork", leader=True),
        model(game, "Ork minor hero"),
        model(game, "Ork", "Heavy bolter"),
        model(game, "Ork", psi_level=10),
        model(game, "Ambull"),
        model(game, "Orgus Flyer"),
    ]

    assert [game.role(each).name for each in models] == [
        "TROOPER",
        "LEADER",
        "HERO",
        "HEAVY",
        "PSYKER",
        "BEAST",
        "FLYER",
    ]
    assert len({repr(SYMBOLS[role]) for role in Role}) == len(Role)


def test_a_picture_is_made_small_and_shown_on_the_right_counters(game, tmp_path):
    Image.new("RGBA", (1500, 900), (255, 0, 0, 255)).save(path := tmp_path / "ork.png")
    picture = counter_picture(path)

    pdf = counters(game, model(game, "Gretchin"), model(game, "Ork", name="Snik"), pictures={"Ork": picture})

    page = pdfium.PdfDocument(pdf)[0]
    shown = page.render().to_pil()
    grot, ork = (
        shown.getpixel((x + 15, page.get_height() - y - 13))
        for x, y in (each.centre for each in outlines(pdf, 25 * MM))
    )
    assert Image.open(io.BytesIO(picture)).size == (480, 480)
    assert ork == pytest.approx((255, 0, 0), abs=8)
    assert grot[1] > 100


@pytest.mark.parametrize(("length", "cause"), [(0, "not a picture"), (200, "damaged"), (None, "No such file")])
def test_an_unreadable_picture_is_refused_in_plain_words(tmp_path, length, cause):
    Image.effect_noise((64, 64), 50).save(whole := io.BytesIO(), "PNG")
    if length is not None:
        (tmp_path / "ork.png").write_bytes(whole.getvalue()[:length])

    with pytest.raises(UserError, match=f"Cannot use ork.png: .*{cause}"):
        counter_picture(tmp_path / "ork.png")


def shades(path):
    """At the left and the right of the counter's picture."""
    picture = Image.open(io.BytesIO(counter_picture(path))).convert("L")
    return picture.getpixel((60, 240)), picture.getpixel((420, 240))


@pytest.mark.parametrize(
    ("mode", "ending", "left", "right", "saved_with", "expected"),
    [
        ("I;16", "png", 64 * 257, 192 * 257, {}, (64, 192)),
        ("I;16B", "tiff", 64 * 257, 192 * 257, {}, (64, 192)),
        ("I;16", "png", 64 * 257, 9, {"transparency": 9}, (64, 255)),
        ("I", "tiff", 250_000, 1_000_000, {}, (64, 255)),
        ("F", "tiff", 0.25, 0.75, {}, (64, 191)),
        ("1", "bmp", 0, 1, {}, (0, 255)),
        ("L", "png", 64, 9, {"transparency": 9}, (64, 255)),
        ("LA", "png", (64, 255), (0, 0), {}, (64, 255)),
        ("P", "gif", (64, 64, 64), (9, 9, 9), {"transparency": 1}, (64, 255)),
        ("RGBA", "webp", (64, 64, 64, 255), (0, 0, 0, 128), {}, (64, 127)),
        ("CMYK", "jpeg", (0, 0, 0, 191), (0, 0, 0, 63), {}, (64, 192)),
        ("LAB", "tiff", (0, 128, 128), (255, 128, 128), {}, (0, 255)),
    ],
)
def test_a_picture_of_any_depth_keeps_its_shades_on_white(tmp_path, mode, ending, left, right, saved_with, expected):
    picture = Image.new(mode, (40, 40), left)
    for x in range(20, 40):
        for y in range(40):
            picture.putpixel((x, y), right)
    picture.save(path := tmp_path / f"ork.{ending}", **saved_with)

    assert shades(path) == pytest.approx(expected, abs=5)


@pytest.mark.parametrize("ending", ["jpeg", "png", "tiff", "webp"])
def test_a_photograph_taken_sideways_is_upright(tmp_path, ending):
    picture, exif = Image.new("RGB", (60, 40), "black"), Image.Exif()
    picture.paste("white", (0, 0, 60, 20))
    # Orientation 6 says that the stored top is the right-hand side.
    exif[ExifTags.Base.Orientation] = 6
    picture.save(path := tmp_path / f"ork.{ending}", exif=exif)

    assert shades(path) == pytest.approx((0, 255), abs=5)


@pytest.mark.parametrize("outline", Outline)
def test_no_word_on_the_smallest_counter_is_under_five_points(game, outline):
    gunner = model(game, "Ork", "Shuriken catapult", "Heavy plasma gun")

    pdf = counters(game, gunner, model(game, "Gretchin major hero", "Bow", count=12), outline=outline, counter_size=15)

    assert min(size for size, _ in ink(pdf)[0].words) >= 5
