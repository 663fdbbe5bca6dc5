from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from tests.support import PATROL
from ui.widgets.card import Card


def test_a_cell_opens_the_calculator_at_the_same_range_and_cover(gm):
    gm.workspace.prepare(PATROL, "balance")
    gm.wait_until(lambda: "Click one" in gm.reads("balance"))
    assert gm.find("Range").currentText() == "To 4″"

    gm.choose("Cover", "Reinforced")
    gm.wait_until(lambda: "3.54" in gm.reads("balance") and "Click one" in gm.reads("balance"))
    gm.follow("Heat map", "3.54")
    gm.wait_until(
        lambda: "3.54" in " ".join(each.accessibleName() for each in gm.panel("combat").findChildren(QWidget))
    )

    gm.tab("Balance")
    ranges = gm.find("Range")
    gm.choose("Range", ranges.itemText(ranges.count() - 1))
    gm.wait_until(lambda: "out of range" in gm.reads("balance"))


def test_picking_a_cell_moves_nothing_and_keeps_a_typed_range(aiming):
    def place(name):
        return aiming.find(name).mapTo(aiming.window, QPoint())

    before = place("Long to 24″, Hard cover")
    aiming.click("Long to 24″, Hard cover")
    assert place("Long to 24″, Hard cover") == before

    aiming.click("More")
    before = place("Range ″")
    aiming.type("Range ″", "30")
    assert (place("Range ″"), aiming.shows("over 24″, Open"), aiming.shows("Long to 24″, Hard cover")) == (
        before,
        "No",
        "6",
    )

    aiming.type("Range ″", "5")
    aiming.click("Short to 12″, Open")
    assert aiming.find("Range ″").text() == "5"


def test_a_mixed_volley_has_every_number_in_sight(aiming):
    aiming.pick("Hruk's squad")
    aiming.choose("Hruk: weapon", "Bolt pistol")
    cards = [each for each in aiming.panel("combat").findChildren(Card) if each.isVisible()]

    assert len(cards) > 4 * 3
    assert [each.visibleRegion().boundingRect() for each in cards] == [each.rect() for each in cards]
