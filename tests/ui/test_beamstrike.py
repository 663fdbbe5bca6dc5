"""A GM runs Beamstrike in the real window: two game turns of the Patrol, a vehicle, and a generated force."""

import pytest
from PySide6.QtWidgets import QLineEdit

from ui.widgets.card import Card

pytestmark = pytest.mark.painted


class Patrol:
    def __init__(self, gm):
        self.gm = gm

    def press(self, key, arriving_at, times=1):
        for _ in range(times):
            self.gm.key(key)
        assert f"{self.gm.window.top_bar.heading.text()} · {self.gm.panel('tracker').phase.text()}" == arriving_at

    def aim(self, attacker, target):
        """Both sides fire in one phase, so the pair may need turning round."""
        self.gm.pick(attacker)
        self.gm.pick(target)
        if not self.gm.find("Attacker").currentText().startswith(attacker):
            self.gm.click("Swap the two units")

    def apply(self, **counts):
        for tally, count in counts.items():
            self.gm.type(tally, str(count))
        self.gm.click("Apply")

    def say(self, unit, item):
        self.gm.menu("Statuses and named victims", item, self.gm.row(unit))

    def answer(self, title, choice, saying=""):
        card = self.gm.reminder(title)
        assert saying in self.gm.reads(card)
        self.gm.click(choice, card)

    def shots(self):
        """Of the most numerous firers."""
        return int(self.topmost("shots", QLineEdit).text())

    def score(self, name):
        """Of the most numerous firers, without its die."""
        return self.topmost(name, Card).accessibleDescription().partition(" on ")[0]

    def topmost(self, name, sort):
        shown = (each for each in self.gm.panel("combat").findChildren(sort) if each.isVisible())
        named = (each for each in shown if each.accessibleName().lower().endswith(name))
        return min(named, key=lambda each: each.mapToGlobal(each.rect().topLeft()).y())

    def state(self, unit):
        return self.gm.row(unit).accessibleDescription()

    def morale(self):
        return [each.accessibleDescription() for each in self.gm.find_all("Army")]


@pytest.fixture
def beamstrike(gm):
    gm.click("Beamstrike")
    return gm


def test_two_turns_of_the_patrol(beamstrike):
    gm, patrol = beamstrike, Patrol(beamstrike)
    press, aim, apply, say, answer, shots, state, morale = (
        getattr(patrol, name) for name in ("press", "aim", "apply", "say", "answer", "shots", "state", "morale")
    )
    gm.click("Play the Patrol")
    assert morale() == ["Morale 18 of 18 · shaken at 9", "Morale 25 of 25 · shaken at 12"]
    answer("Reinforcement: Powered reserve", "Failed", "4+ on D6")
    say("Raider squad", "Cover > In soft cover")
    say("Raider squad", "Concealed")
    say("Veteran squad", "Deployed")

    # The raiders' first shot fells one of four riflemen and glances another. Neither replies.
    press("Space", "Turn 1 · Imperials · Fire")
    answer("First shots", "Done", "Raider squad")
    aim("Raider squad", "Line squad")
    apply(Killed=1, Glanced=1)
    aim("Line squad", "Raider squad")
    assert (shots(), patrol.score("to hit"), patrol.score("kills")) == (2, "7+", "2+")
    apply(Killed=1)

    # Ordinary fire is simultaneous, so all six of the militia's riflemen reply.
    aim("Veteran squad", "Militia squad")
    apply(Killed=3, Glanced=1)
    aim("Militia squad", "Veteran squad")
    assert shots() == 6
    assert "3 of the firers fell in this phase, and may still shoot." in gm.reads("combat")
    apply(Killed=1)
    aim("Light tank", "Walker")
    assert patrol.score("to penetrate") == "8+"
    gm.click("Immobilised")
    apply()

    press("Space", "Turn 1 · Imperials · Morale")
    assert morale() == ["Morale 16 of 18 · shaken at 9", "Morale 21 of 25 · shaken at 12"]
    answer("Suppression test: Militia squad", "Failed", "3+ on D6")
    answer("Shield overload: Walker", "It fails", "3+ on D6")
    answer("Patient: Medic in Veteran squad", "Veteran LA in Veteran squad")
    answer("Patient: Medic in Militia squad", "None in reach")
    assert "Suppressed" in state("Militia squad")
    assert "Immobilised" in state("Walker")

    # The medic saves his patient, and four reinforcements add their morale.
    press("Space", "Turn 1 · Imperials · Second move")
    answer("Medical aid: Veteran LA in Veteran squad", "Passed", "4+ on D6")
    answer("Reinforcement: Powered reserve", "Passed")
    assert state("Veteran squad").startswith("6 of 6")
    assert morale()[0] == "Morale 21, up from 18 · shaken at 9"

    # The zealots charge, and lose three for one.
    press("Space", "Turn 1 · Rebels · First move", times=2)
    answer("Taking cover: Militia squad", "Done")
    answer("Fanatics advance: Zealots", "Done")
    answer("Reinforcement: Skimmer", "Failed")
    aim("Zealots", "Veteran squad")
    gm.click("Hand-to-hand", gm.panel("combat"))
    assert "The attacker falls on a tie." in gm.reads("combat")
    apply(**{"Killed in Zealots": 3, "Killed in Veteran squad": 1})
    assert morale()[1] == "Morale 18 of 25 · shaken at 12"

    # A glancing hit costs the next fire phase, and then wears off.
    press("Space", "Turn 1 · Rebels · Fire")
    answer("Shaking off suppression: Militia squad", "Passed")
    aim("Line squad", "Raider squad")
    assert shots() == 2
    apply(Killed=2)
    press("Space", "Turn 1 · Rebels · Morale")
    assert "glancing" not in state("Line squad")
    assert "Suppressed" not in state("Militia squad")
    answer("Patient: Medic in Militia squad", "None in reach")

    # The walker is worth 3, and its loss with one more raider makes 13 of the 25.
    press("Space", "Turn 2 · Imperials · Fire", times=5)
    answer("Concealed again: Raider squad", "It moved or fired")
    aim("Line squad", "Raider squad")
    assert shots() == 3
    apply(Killed=1)
    aim("Light tank", "Walker")
    assert patrol.score("to penetrate") == "7+"
    gm.click("Destroyed")
    apply()
    assert morale()[1] == "Morale 16 of 25 · shaken at 12"
    press("Space", "Turn 2 · Imperials · Morale")
    assert morale()[1] == "Morale 12 of 25 · shaken"

    # A shaken army fires at −1, and tests as its own turn ends.
    press("Space", "Turn 2 · Rebels · Fire", times=4)
    aim("Raider squad", "Line squad")
    assert "shaken −1" in gm.reads("combat")
    press("Space", "Turn 2 · Rebels · Close combat", times=3)
    answer("Break test for Rebels", "It breaks", "7+ on 2D6")
    assert morale()[1] == "Morale 12 of 25 · broken"
    answer("Rally: Mara Sable", "5")
    assert morale()[1] == "Morale 12 of 25 · broken, 1 unit rallied"
    press("Space", "Turn 2 · End of turn")


def test_a_legal_tank_is_built_from_a_bare_hull(beamstrike):
    gm = beamstrike
    gm.click("New roster")
    gm.add("rifle squad")
    gm.add("light tank")
    assert "It needs one locomotion" in gm.reads("roster")

    for gear in ("Tracked", "40-50mm gun", "Heavy squad laser", "Energy shield"):
        gm.add(gear)

    assert gm.panel("roster").total.text() == f"{106 + 30 + 5 + 25 + 8 + 10} pts"
    assert "Armour points 1 of 1" in gm.reads("roster")
    assert gm.find_all("Waive") == []


def test_a_generated_force_becomes_a_legal_roster(beamstrike):
    gm = beamstrike
    gm.click("Generators")
    gm.type("Find", "force")
    gm.type("Points", "400")
    gm.type("Seed", "1")

    gm.wait_until(lambda: (batch := gm.panel("generators").batch) and batch.seed == 1)
    gm.menu("Send elsewhere", "Make a new roster")

    assert (gm.workspace.roster.system, gm.workspace.roster.limit) == ("beamstrike", 400)
    assert 392 <= int(gm.panel("roster").total.text().split()[0].rstrip("½")) <= 400
    assert gm.find_all("Waive") == []


def test_rolled_abilities_are_offered_once_to_each_sort_of_figure(beamstrike):
    gm = beamstrike
    gm.click("Play the Patrol")
    gm.tab("Generators")
    gm.type("Find", "hero abilities")
    gm.type("Seed", "3")

    menu = gm.find("Send elsewhere").menu()
    menu.aboutToShow.emit()

    titles = [action.text() for action in menu.actions()]
    assert len(titles) == len(set(titles))
    assert {"Give to Captain Varga", "Give to Regular LA · Line squad"} <= set(titles)
