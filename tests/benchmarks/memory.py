"""Plays one long battle in a real window. It runs in the app's own process, so it imports nothing heavy."""

import random

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from tests.benchmarks.resident import report
from ui.state.matchup import matchup_of

REPORT_EVERY = 1000


def play(window, actions):
    chance, space = random.Random(1), window.workspace
    report("the Farm, as it opens")
    for count in range(1, actions + 1):
        session, unit = space.session, chance.choice(list(space.session.state.units.values()))
        fallen = [model.id for model in unit.unit.models if unit.is_slain(model)]
        commands = [window.commands[each] for each in ("answer-p", "answer-d", "next-phase")]
        roll = chance.random()
        if roll < 0.3:
            matchup_of(space).pick(unit)
        elif roll < 0.55:
            session.restore(fallen[0]) if fallen else session.wound(unit.id)
        else:
            next(each for each in commands if each.isEnabled()).trigger()
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if count % REPORT_EVERY == 0:
            report(f"after {count:,} actions")
