"""A GM runs two full rounds of the Outpost in the real window."""

import pytest

pytestmark = pytest.mark.painted


class Outpost:
    def __init__(self, gm):
        self.gm = gm

    def go_on(self, arriving_at):
        assert "DUE NOW: NOTHING" in self.gm.reads("tracker")
        self.gm.space()
        assert f"{self.gm.window.top_bar.heading.text()} · {self.gm.panel('tracker').phase.text()}" == arriving_at

    def say(self, unit, item):
        self.gm.menu("Statuses and named victims", item, self.gm.row(unit))

    def answer(self, title, choice, saying=""):
        card = self.gm.reminder(title)
        assert saying in self.gm.reads(card)
        self.gm.click(choice, card)

    def tick_off(self, next_up):
        self.gm.follow("Outlook", next_up)

    def hit(self, target, hits):
        self.gm.type("Hit points lost", str(hits))
        self.gm.click("Apply")

    def shoot(self, firer, target, hits):
        self.gm.pick(firer)
        self.gm.pick(target)
        if not self.gm.find("Attacker").currentText().startswith(firer):
            self.gm.click("Swap the two units")
        self.hit(target, hits)

    def state(self, unit):
        return self.gm.row(unit).accessibleDescription()

    def armies(self):
        return [each.accessibleDescription() for each in self.gm.find_all("Army")]


def test_two_rounds_of_the_outpost(gm):
    outpost = Outpost(gm)
    go_on, say, answer, tick_off, hit, shoot, state, armies = (
        getattr(outpost, name) for name in ("go_on", "say", "answer", "tick_off", "hit", "shoot", "state", "armies")
    )
    gm.click("Star Wars")
    gm.click("Play the Outpost")

    # Round 1. The Rebels go first. Luke charges the scouts, and the commandos run for a checkpoint.
    answer("Initiative", "Won by Rebels", "D6+")
    assert armies() == ["8 of 8 units", "7 of 7 units · initiative"]
    go_on("Turn 1 · Movement")
    tick_off("Rebels next: Leia's squad")
    tick_off("Imperials next: Vader's squad")
    say("Luke Skywalker", "Moves within 1″ of > Scouts")
    say("Line squad", "Stood still")
    say("Commandos", "Ran")
    say("Commandos", "Checkpoints > Captures checkpoint 2")
    assert "Imperials next: E-web team" in gm.reads("tracker")

    go_on("Turn 1 · Shooting")
    assert "Commandos" not in gm.reads("tracker")
    shoot("Leia's squad", "Line squad", 2)
    assert "Imperials next: Vader's squad" in gm.reads("tracker")
    shoot("Line squad", "Tank hunters", 5)
    gm.mend("Tank hunters: Fear Test passed (no roll needed).", "Another answer > Failed")
    assert "Retreating" in state("Tank hunters")

    go_on("Turn 1 · Close combat")
    answer("Attacks: Luke Skywalker and Scouts", "Open")
    hit("Scouts", 3)
    answer("Fear Test: Scouts", "Passed")
    answer("Strikes back: Scouts and Luke Skywalker", "Open")
    hit("Luke Skywalker", 1)

    # Round 2. Three more Rebel units go, which routs the army. Luke stands, and finishes his fight.
    go_on("Turn 2 · Initiative")
    answer("Initiative", "Won by Imperials")
    go_on("Turn 2 · Movement")
    answer("Retreats: Tank hunters", "Has moved")
    tick_off("Imperials next: Vader's squad")

    go_on("Turn 2 · Shooting")
    shoot("E-web team", "Commandos", 5)
    shoot("Line squad", "Tripod guns", 3)
    assert armies()[1] == "4 of 7 units · holds 2"
    shoot("Walker", "Snowspeeder", 3)
    assert armies()[1] == "Routing · holds 2"
    answer("Rout test: Leia's squad", "Failed", "rout")
    answer("Rout test: Luke Skywalker", "Passed")
    assert "Commands lapsed" in state("Leia's squad")

    go_on("Turn 2 · Close combat")
    answer("Locked combat: Scouts and Luke Skywalker", "Won by Rebels")
    answer("Attacks: Luke Skywalker and Scouts", "Open")
    hit("Scouts", 2)
    assert "melee" not in state("Luke Skywalker")
    go_on("Turn 3 · Initiative")
    assert "Test to return: Tank hunters" in gm.reads("tracker")


def test_the_done_key_does_not_pick_the_winner_of_a_roll_off(gm):
    gm.click("Star Wars")
    gm.click("Play the Outpost")

    gm.key("D")

    assert [each.title for each in gm.workspace.session.agenda.due] == ["Initiative"]
