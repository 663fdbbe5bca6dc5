"""A GM gives an entry of their own an effect, in the real window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from gm_assistant.rules.vocabulary import Sense, Term
from tests.support import FARM, OUTPOST, PATROL

CHANGE = "Change a characteristic or roll"


def make(gm, kind, name):
    gm.command("find-rule")
    gm.menu("Add an entry of your own", f"New {kind}")
    gm.type("Entry name", name)


def effects(gm, link="mutation:Third eye"):
    game = gm.workspace.game
    return game.sentences.of(game.rules[link])


@pytest.fixture
def editing(gm):
    make(gm, "mutation", "Third eye")
    gm.menu("Add an effect", CHANGE)
    gm.choose("What", "its T")
    return gm


def test_an_effect_is_built_in_words_and_each_change_is_one_undo_step(editing):
    steps = [
        (editing.type, "Amount", "-2"),
        (editing.menu, "When", "the range is so many inches or less"),
        (editing.type, "Inches, when", "7½"),
        (editing.menu, "Unless", "the enemy… > the enemy is a vehicle"),
        (editing.choose, "How", "to"),
        (editing.click, "Remove “when the range is 7.5″ or less”"),
        (editing.click, "Remove effect"),
    ]
    said = [effects(editing)]
    for act, *arguments in steps:
        act(*arguments)
        said.append(effects(editing))
        assert all(editing.reads("rules").count(f"{sentence}.") == 2 for sentence in said[-1])

    assert said[4] == ["−2 to its T, when the range is 7.5″ or less, unless the enemy is a vehicle"]
    assert said[6:] == [["Sets its T to 2, unless the enemy is a vehicle"], []]
    for earlier in reversed(said[:-1]):
        editing.command("undo")
        assert effects(editing) == earlier


def test_only_conditions_that_can_hold_are_offered(editing):
    editing.menu("When", "the target is in cover")
    editing.choose("What", "its move, once its load is counted")
    menu = editing.find("When").menu()
    menu.aboutToShow.emit()

    assert [each.text() for each in menu.actions() if not each.isSeparator()] == ["it…"]
    assert effects(editing) == ["+1 to its move, once its load is counted"]


def test_a_wrong_amount_is_refused_and_changes_nothing(editing):
    editing.type("Amount", "lots")

    assert (editing.message, effects(editing)) == ("Amount: “lots” is not a number.", ["+1 to its T"])


def test_an_effect_is_changed_by_keyboard_and_opened_again_from_its_sentence(editing):
    stops = []
    for _ in range(7):
        stops.append(QApplication.focusWidget().accessibleName())
        editing.press(Qt.Key.Key_Tab)
    assert stops == ["What", "How", "Amount", "When", "Unless", "Remove effect", "Done"]

    editing.find("Done").setFocus()
    editing.press(Qt.Key.Key_Return)
    assert QApplication.focusWidget().accessibleName() == "Add an effect"
    editing.follow("Entry", "+1 to its T")
    editing.press(Qt.Key.Key_Down)
    assert effects(editing) != ["+1 to its T"]


def test_a_reminder_is_written_for_an_occasion_that_the_game_declares(editing, monkeypatch):
    vocabulary = editing.workspace.game.vocabulary
    monkeypatch.setattr(vocabulary, "terms", [*vocabulary.terms, Term(Sense.REMINDER, "dawn", "at dawn")])
    editing.click("Remove effect")
    editing.menu("Add an effect", "Remind me")
    editing.choose("What", "at dawn")
    editing.type("Reminder", "<b>It blinks</b>")

    assert "• Reminder at dawn: <b>It blinks</b>. In play: the app reminds you" in editing.reads("rules")


def test_an_amount_of_the_books_effect_is_house_ruled_beside_its_sentence(gm):
    gm.command("find-rule")
    gm.type("Search the rules", "metal body")
    gm.click("Edit")
    assert not gm.find_all("Add an effect")
    gm.follow("Entry", " +1 ")
    gm.type("New value", "2")

    assert "+2‡ to its T (at most 10‡) +2‡ book +1" in gm.reads("rules")


@pytest.mark.parametrize(
    ("scenario", "kind", "amount", "firer", "target", "in_cover"),
    [
        (FARM, "mutation", "its score to hit when it shoots", "Sentry 1", "Thrugg", "Short to 12″, Soft cover"),
        (PATROL, "skill", "its rolls to hit", "Sniper", "Line squad", "to 40″, Soft"),
        (OUTPOST, "ability", "its Blaster Skill", "Boba Fett", "Commandos", "to 18″*, In cover"),
    ],
    ids=["rogue-trader", "beamstrike", "star-wars"],
)
def test_an_own_effect_reaches_the_calculator_with_its_reason(gm, scenario, kind, amount, firer, target, in_cover):
    def needed():
        in_the_open = "Short to 12″, Open" if scenario == FARM else "To hit"
        return [int(gm.shows(cell, gm.panel("combat")).rstrip("+")) for cell in (in_the_open, in_cover)]

    gm.workspace.play(scenario)
    gm.settle()
    make(gm, kind, "Shakes")
    gm.menu("Add an effect", CHANGE)
    gm.choose("What", amount)
    gm.type("Amount", "-1")
    gm.menu("Unless", "the target is in cover")
    gm.click("Use them")
    gm.tab("Combat")
    gm.click("Shooting", gm.panel("combat"))
    gm.pick(firer)
    gm.pick(target)
    if not gm.find("Attacker").currentText().startswith(firer):
        gm.click("Swap the two units")
    in_the_open, covered = needed()

    gm.pick(firer)
    gm.tab("Roster")
    gm.add("shakes")
    gm.tab("Combat")

    assert needed() == [in_the_open + 1, covered]
    assert "Shakes −1‡" in gm.reads("combat")
