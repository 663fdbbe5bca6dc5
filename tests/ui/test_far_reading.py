import pytest
from PySide6.QtCore import QRectF

from gm_assistant.dice.steps import Step, Toss
from ui.widgets.dice_tray import Die, Ring, Tick, Words, laid_out
from ui.widgets.far_text import FarText

pytestmark = pytest.mark.painted


def test_every_unit_of_a_large_army_has_its_own_place(qtbot):
    qtbot.addWidget(units := FarText(0.2))
    units.resize(480, 340)
    units.setText("\n".join(["10 × Ork"] * 60))

    size, boxes = units.setting()

    assert size >= 12
    assert len({(box.x(), box.y()) for box in boxes}) == 60
    assert all(QRectF(0, 0, 481, 340).contains(box) for box in boxes)


def test_a_tray_pairs_2d6_ticks_successes_and_names_the_die(qapp):
    tosses = Toss((6, 6), (3, 5), 8, True), Toss((6, 6), (1, 2), 3, False)

    marks = list(laid_out((Step("2D6", tosses, "Laser", "to hit", "7+"),), 500, 200, 44).marks())

    dice, rings, ticks, words = ([each for each in marks if type(each) is sort] for sort in (Die, Ring, Tick, Words))
    assert [[die.face for die in dice if ring.box.contains(die.box)] for ring in rings] == [["3", "5"], ["1", "2"]]
    assert [[tick.box.intersects(ring.box) for ring in rings] for tick in ticks] == [[True, False]]
    assert [each.text.strip() for each in words] == ["Laser, to hit", "7+ on 2D6: 1 of 2", "8", "3"]


def test_dice_shrink_to_keep_within_their_room(qapp):
    tray = laid_out((Step("D6", (Toss((6,), (4,), 4),) * 50),), 400, 120, 44)

    dice = [each for each in tray.marks() if isinstance(each, Die)]
    assert len(dice) == 50
    assert all(QRectF(0, 0, 400, 120).contains(die.box) for die in dice)


def test_a_rolled_reminder_shows_its_dice_until_play_moves_on(playing):
    playing.casualty("Ork squad 2")
    playing.casualty("Ork squad 2")
    playing.key("R")

    [step] = playing.find("Rolled dice", playing.panel("tracker")).steps
    assert (step.subject, step.needs, len(step.tosses[0].faces)) == ("Ork squad 2", "7 or less on 2D6", 2)
    assert f"Rout test: {'Passed' if sum(step.tosses[0].faces) <= 7 else 'Failed'}" in playing.reads("tracker")

    playing.space()
    assert playing.find_all("Rolled dice") == []
