"""A standing GM runs three turns of the Farm with one hand, inside the budget of clicks and keys for each job."""

import pytest
from PySide6.QtWidgets import QApplication

pytestmark = pytest.mark.painted

SECRETS = (
    "Cantor",
    "Thrugg",
    "Hruk",
    "Sentry",
    "squad",
    "ewel",
    "Relief",
    "Radio",
    "secret",
    "Hidden",
    "coin",
    "walls",
)


class Evening:
    def __init__(self, gm):
        self.gm, self.asked = gm, []

    def at(self, heading):
        assert f"{self.gm.window.top_bar.heading.text()} · {self.gm.panel('tracker').phase.text()}" == heading

    def do(self, budget, *steps):
        """After every job, the players' screen is looked at."""
        with self.gm.within_budget(budget):
            for step in steps:
                step()
        shown = self.gm.reads(self.gm.window.players_screen)
        assert "The Battle at the Farm" in shown
        assert [secret for secret in SECRETS if secret in shown] == []

    def press(self, letter, arriving_at):
        self.do(1, lambda: self.gm.key(letter))
        self.at(arriving_at)

    def aim(self, firer, target):
        self.do(2, lambda: self.gm.pick(firer), lambda: self.gm.pick(target))

    def kill(self, unit):
        self.do(1, lambda: self.gm.casualty(unit))

    def say(self, unit, item):
        self.do(2, lambda: self.gm.menu("Statuses and named victims", item, self.gm.row(unit)))

    def answer(self, title, choice, saying=""):
        card = self.gm.reminder(title)
        assert saying in self.gm.reads(card)
        self.asked.append(title)
        self.do(1, lambda: self.gm.click(choice, card))


def test_three_turns_of_the_farm(gm):
    gm.command("players")
    gm.window.activateWindow()
    gm.wait_until(lambda: QApplication.activeWindow() is gm.window)
    evening = Evening(gm)
    do, press, aim, kill, say, answer = (
        getattr(evening, name) for name in ("do", "press", "aim", "kill", "say", "answer")
    )
    do(3, lambda: gm.click("Play the Farm"))

    # Turn 1. The Orks walk in and see nobody. The Marines open fire, and two volleys add up to a test.
    press("E", "Turn 1 · Marines · Movement")
    assert "Skipped Shooting, Hand-to-hand, Reserves, Psionics and Rallying." in gm.reads("tracker")
    assert "Marine" not in gm.reads(gm.window.players_screen)
    press("Space", "Turn 1 · Marines · Shooting")
    aim("Marine squad 2", "Ork squad 2")
    assert [gm.shows(name) for name in ("Short to 12″, Open", "Long to 24″, Hard cover", "To wound")] == [
        "2+",
        "5+",
        "4+",
    ]
    kill("Ork squad 2")
    say("Marine squad 2", "Fired")
    aim("Marine squad 3", "Ork squad 2")
    assert "DUE NOW: NOTHING" in gm.reads("tracker")
    do(2, lambda: gm.click("Wounds on Ork squad 2: more"), lambda: gm.click("Apply"))
    answer("Rout test: Ork squad 2", "Failed", "Lost 2 of 5 to fire in one turn. 7 or less on 2D6")
    do(1, lambda: gm.click("Coin"))
    do(3, lambda: gm.type("A note", "The walls are chest high."))

    # Turn 2. The routers run and rally. Thrugg fires his plasma pistol. Hruk charges, breaks, and is let go.
    press("E", "Turn 2 · Orks · Movement")
    answer("Compulsory move: Ork squad 2", "Has run", "it runs 8″")
    press("Space", "Turn 2 · Orks · Shooting")
    aim("Ork squad 3", "Marine squad 2")
    assert [gm.shows(name) for name in ("Short to 12″, Hard cover", "To wound", "Save")] == ["5+", "3+", "5+"]
    say("Thrugg", "Fired plasma pistol")
    say("Marine squad 2", "Wound Sergeant")
    do(1, lambda: gm.click("Undo"))
    press("Space", "Turn 2 · Orks · Hand-to-hand")
    with gm.within_budget(8):
        aim("Hruk's squad", "Marine squad 3")
        for unit in ("Hruk's squad", "Hruk's squad", "Marine squad 3"):
            kill(unit)
        answer("Rout test: Hruk's squad", "Failed", "Lost the round, 1 to 2 in wounds. Push it back 2″.")
        answer("Test not to pursue: Marine squad 3", "Passed", "8 or less on 2D6")
    press("E", "Turn 2 · Orks · Rallying")
    answer("Rally test: Ork squad 2", "Passed", "Routing since turn 1.")
    press("E", "Turn 2 · Marines · Movement")
    answer("Stands still: Marine squad 3", "Done")
    do(
        3,
        lambda: gm.type("A note", "Sentry 1 reaches the orchard", enter=False),
        lambda: gm.menu("Remind me", "Turn 3 · Marines · Movement"),
    )
    do(2, lambda: gm.key("F5"), lambda: gm.type("Search the rules", "hiding"))
    assert "Hiding" in gm.reads("rules")
    gm.tab("Combat")

    # Turn 3. Thrugg gets through to his base, and the secret countdown starts.
    press("E", "Turn 3 · Orks · Movement")
    answer("Compulsory move: Hruk's squad", "Has run")
    answer("Stands still: Ork squad 2", "Done")
    assert gm.row("Thrugg").accessibleDescription() == "1 of 1. Plasma pistol recharging"
    do(3, lambda: gm.tab("Timers"), lambda: gm.click("Start Radio call"), lambda: gm.tab("Forces"))
    press("N", "Turn 3 · Orks · Rallying")
    answer("Rally test: Hruk's squad", "Failed")
    answer("Radio call", "Passed", "6 on D6")
    answer("Relief force", "7", "4+D6 secret")
    do(1, lambda: gm.key("H"))
    assert [secret for secret in SECRETS if secret in gm.reads()] == []
    assert not gm.window.top_bar.isVisible()
    do(1, lambda: gm.key("H"))
    press("E", "Turn 3 · Marines · Movement")
    answer("Sentry 1 reaches the orchard", "Done")
    press("E", "Turn 4 · Orks · Movement")

    outlook = gm.reads("tracker")
    assert "Turn 4 · Orks · Shooting Plasma pistol ready: Thrugg" in outlook
    assert "Turn 9 · Marines · Rallying Relief force" in outlook
    assert [each.title for each in gm.workspace.session.agenda.due] == ["Compulsory move"]
    assert len(evening.asked) == len(gm.workspace.session.state.answered) == 12
    assert gm.actions <= 64
