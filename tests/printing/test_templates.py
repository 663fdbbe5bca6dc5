from fractions import Fraction
from math import atan2, degrees, dist, sqrt

import pytest

from gm_assistant import measures
from gm_assistant.distances import METRIC
from gm_assistant.plugin.printables import Template, TemplateShape, ruler, turning_circle
from tests.printing.packs import INCH, MM, PAPERS, TOLERANCE, misplaced_text, outlines, page_texts, paths, templates_of
from tests.support import model, with_entries


def near(expected):
    return pytest.approx(expected, abs=TOLERANCE)


def stock(game, title):
    return next(each for each in game.stock_templates() if each.title == title)


@pytest.mark.parametrize("paper", PAPERS)
def test_the_usual_set_is_true_to_a_tenth_of_a_millimetre(game, paper):
    pdf = templates_of(game, paper)
    lines = [path for page in paths(pdf) for path in page if len(path.points) == 2 and not path.is_curved]

    # The clock has the size of the 1½″ marker, the 90° arc that of the 2″, and the 4″ is on two sheets.
    counts = {0.5: 1, 1: 1, 1.5: 2, 2: 2, 3: 1, 4: 2}
    assert {radius: len(outlines(pdf, 2 * radius * INCH, is_curved=True)) for radius in counts} == counts
    sides = [line.size for line in lines if line.length == near(4 * INCH) and line.size[1]]
    assert sorted(degrees(atan2(height, width)) for width, height in sides) == pytest.approx([22.5, 45, 90], abs=0.02)
    strips = outlines(pdf, 6 * INCH, 17 * MM)
    ticks = {line.centre[0] - strips[0].points[0][0] for line in lines if line.size == pytest.approx((0, 16), abs=0.01)}
    assert len(strips) == 4
    assert sorted(ticks) == near([INCH * inches for inches in range(1, 6)])
    assert "1 2 3 4 5 6 7 8 9 10 11 12 Deviation clock" in " ".join(page_texts(pdf))
    assert misplaced_text(pdf) == []


@pytest.mark.parametrize("paper", PAPERS)
def test_tiles_laid_cross_on_cross_make_one_true_circle(game, paper):
    pdf = templates_of(game, paper, stock(game, "12″ radius"))

    # Each sheet's crosses, measured from where that sheet has the circle's centre.
    crosses = []
    for page in paths(pdf):
        [circle] = [path for path in page if path.is_curved and path.size == near((24 * INCH,) * 2)]
        rings = (path.centre for path in page if path.is_curved and path is not circle)
        crosses.append([(x - circle.centre[0], y - circle.centre[1]) for x, y in rings])

    every = [point for page in crosses for point in page]
    assert len(crosses) >= 12
    assert all(len(page) >= 4 for page in crosses)
    assert {sum(dist(point, other) < TOLERANCE for other in every) for point in every} == {2}
    assert all(f"Sheet {number} of {len(crosses)}" in text for number, text in enumerate(page_texts(pdf), 1))
    assert misplaced_text(pdf) == []


def test_the_sheets_of_a_tiled_template_leave_no_gap(game):
    pdf = templates_of(game, "a4", stock(game, "4″ radius"))

    left, right = (
        next(path.centre[0] for path in page if path.is_curved and path.size[0] > INCH) for page in paths(pdf)
    )
    # Its centre is within the margins of both, and its rims are too.
    assert (left - 4 * INCH, right + 4 * INCH < 194 * MM) == (pytest.approx(16 * MM, abs=2), True)
    assert 16 * MM < right < left < 194 * MM


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize(("vehicle", "speed", "radius"), [("Bike", 6, 3), ("Land Speeder", 24, 24)])
def test_a_turning_circle_has_the_radius_of_speed_times_ratio_and_the_length_of_the_move(
    game, paper, vehicle, speed, radius
):
    pdf = templates_of(game, paper, turning_circle(vehicle, speed, game.turning_ratio(model(game, vehicle))))

    inner = min((path for path in paths(pdf)[0] if path.is_curved and path.length > INCH), key=lambda path: path.length)
    first, *_, last = inner.points
    # It is upright, so its centre is level with its middle, and the radius away from its first point.
    (x, y), middle = first, (first[1] + last[1]) / 2
    centre = x - sqrt((radius * INCH) ** 2 - (y - middle) ** 2), middle
    assert len(inner.points) > 2
    assert [dist(centre, point) for point in inner.points] == near([radius * INCH] * len(inner.points))
    assert 2 * atan2(abs(y - middle), x - centre[0]) * radius * INCH == near(speed * INCH)
    assert misplaced_text(pdf) == []


def test_a_pack_has_just_the_templates_that_its_weapons_need(game):
    gun = game.rules["weapon:Bolt gun"]
    game = with_entries(game, type(gun)("weapon", "Stink gun", figures=gun.figures | {"area": 2.5}))

    def titles(*gear, profile="Ork"):
        return [each.title for each in game.templates([model(game, profile, *gear)])]

    assert titles("Bolt gun") == []
    assert titles("Stink gun", "Missile launcher", "Plasma grenade") == ["1½″ radius", "2½″ radius"]
    assert titles("Rad grenade") == ["Rad level D6+D4"]
    assert titles("Bolt gun", profile="Hover robot (small)") == ["90° arc", "45° arc", "22½° arc"]
    assert stock(game, "2½″ radius").is_usual


def test_every_template_by_request_prints_cleanly(game):
    pdf = templates_of(game, "letter", *(each for each in game.stock_templates() if not each.is_usual))

    assert misplaced_text(pdf) == []
    # It spans four sheets by two, but its point leaves one of them empty.
    assert "22½° arc, 24″ Sheet 1 of 7." in " ".join(page_texts(pdf))


def test_an_absurd_size_gets_a_note_rather_than_a_ream(game):
    [text] = page_texts(templates_of(game, "a4", Template("Nova", TemplateShape.CIRCLE, Fraction(9000))))

    assert "Nova is too large" in text


def test_in_centimetres_templates_keep_their_size_and_a_ruler_is_marked_in_them(game):
    with measures.using(METRIC):
        pdf = templates_of(game, "a4", stock(game, "3″ radius"), ruler(12), turning_circle("Bike", 8, Fraction(1, 2)))

    assert len(outlines(pdf, 6 * INCH, is_curved=True)) == 1
    # 12 inches are 304.8 mm.
    assert [len(outlines(pdf, length * MM, 17 * MM)) for length in (150, 154.8)] == [1, 1]
    text = " ".join(" ".join(page_texts(pdf)).split())
    assert ("7.5 cm radius" in text, "15 cm to 30.5 cm" in text, "″" in text) == (True, True, False)
    assert misplaced_text(pdf) == []
