"""Walks the whole window on one screen, and prints what does not fit. Qt takes its scale only as it starts.

`python -m tests.ui.fit.walk 1920 1080 1.5 FOLDER` also saves a picture of each fault in that folder.
"""

import gc
import json
import os
import re
import sys
from contextlib import chdir, closing
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication, QDialog, QPushButton

from gm_assistant.battle.reminders import Agenda
from gm_assistant.errors import UserError
from gm_assistant.store.faults import RefusedError
from tests.support import FARM, OUTPOST, PATROL, model
from tests.ui.driver import GameMaster, running_loop
from tests.ui.fit import reminders
from tests.ui.fit.faults import faults_in, is_in_sight
from ui.services.background import Background
from ui.shell.layouts import PANELS, PLAY, PREP
from ui.startup.recovery_dialog import RecoveryDialog
from ui.state.matchup import matchup_of
from ui.state.place import STAND_INS

VEHICLES = {"rogue-trader": "Land Raider", "beamstrike": "Sword light tank", "star-wars": "AT-ST"}
BARS = QSize(0, 32 + 48)
"""Windows 11's title bar and task bar, before scaling."""


def panels_of(layout):
    return [each for column in layout for _, tabs in column.stacks for each in tabs]


class Walk:
    def __init__(self, gm, pictures):
        self.gm, self.workspace, self.pictures = gm, gm.workspace, pictures
        self.size = gm.window.screen().availableSize() - BARS
        self.found, self.looks = set(), 0
        gm.window.resize(self.size)
        # Painting would take most of the time, and moves nothing.
        gm.window.setUpdatesEnabled(bool(pictures))

    def look(self, where, widget=None, needed=()):
        """`needed` are the controls that must be in sight without scrolling."""
        self.looks += 1
        widget = widget or self.gm.window
        # A change of size climbs one parent at each turn of the event loop.
        for _ in range(3):
            self.gm.settle()
        faults = [*faults_in(widget), *(f"“{each.text()}” is out of sight" for each in needed if not is_in_sight(each))]
        if self.gm.window.size() != self.size:
            faults.append("The window has outgrown the screen")
        for fault in (each for each in faults if each not in self.found):
            self.found.add(fault)
            print(f"{self.workspace.system}, {where}: {fault}")
            if self.pictures:
                name = re.sub(r"\W+", "-", f"{self.workspace.system} {where}")
                widget.window().grab().save(str(self.pictures / f"{name}.png"))

    def everything(self):
        self.look("start page")
        for sample in (FARM, PATROL, OUTPOST):
            self.workspace.play(sample)
            self.gm.command("show-combat")
            self.calculator()
            self.reminders()
            self.panels("Play", PLAY)
            self.players_screens()
            self.workspace.app.campaigns.take_stock(self.workspace.session.id)
            self.workspace.prepare(sample)
            for step, layout in PREP.items():
                self.gm.command(f"step-{step}")
                self.panels(step.caption, layout)
        self.dialogs()

    def panels(self, name, layout):
        for panel_id in panels_of(layout):
            self.gm.command(f"show-{panel_id}")
            self.look(f"{name}, {PANELS[panel_id][0]}", self.gm.panel(panel_id))
        self.look(name)

    def calculator(self):
        """Each procedure with all its questions showing, and each attack with its dice too."""
        gm, panel, state = self.gm, self.gm.panel("combat"), self.workspace.session.state
        first, second = (max(state.units_of(side), key=lambda unit: len(unit.runs)) for side in state.battle.sides)
        machine = self.machine()
        for procedure in self.workspace.session.game.procedures():
            self.workspace.go(procedure=procedure.name, attacker=first.id, target=machine, subject=machine)
            self.look(f"{procedure.name}, with a vehicle", panel)
            self.workspace.go(procedure=procedure.name, attacker=first.id, target=second.id, subject=first.id)
            if not (more := gm.find("More", panel)).isChecked():
                more.click()
            self.look(procedure.name, panel)
            for way in ("Real dice", "Roll") if procedure.is_common else ():
                gm.find(way, panel).click()
                self.look(f"{procedure.name}, {way}", panel)

    def machine(self):
        """A stand-in, since not every sample has a vehicle."""
        matchup = matchup_of(self.workspace)
        matchup.set_stand_in(STAND_INS[1], model(matchup.game, VEHICLES[self.workspace.system]))
        return STAND_INS[1]

    def reminders(self):
        """Each for the unit with the longest name, with a like one waiting behind it."""
        session, panel = self.workspace.session, self.gm.panel("tracker")
        now, units = session.state.moment, sorted(session.state.units.values(), key=lambda unit: -len(unit.name))
        for specimen in (each for each in reminders.stored()[1] if each.system == self.workspace.system):
            due = [specimen.reminder(now, unit, units[2]) for unit in units[:2]]
            with patch.object(session.position, "agenda", Agenda(due, [])):
                panel.redraw()
            card = self.gm.find(due[0].heading(session.state), panel)
            self.look(specimen.title, panel, [each for each in card.findChildren(QPushButton) if each.isVisible()])
        panel.redraw()

    def players_screens(self):
        self.gm.command("hide")
        self.look("cover")
        self.gm.command("hide")
        self.gm.command("players")
        self.look("players' screen", self.gm.window.players_screen)
        self.gm.window.players_screen.close()

    def dialogs(self):
        gm = self.gm
        gm.command("palette")
        self.look("palette")
        gm.window.palette_box.hide()
        self.workspace.complained.emit("A long complaint, such as a list of files that could not be saved. " * 4)
        self.look("message")
        gm.window.toast.hide()
        gm.command("print")
        for opener in ("Save this pack…", "Save all packs…"):
            gm.click(opener)
            [dialog] = (each for each in gm.window.findChildren(QDialog) if each.isVisible())
            self.look(opener, dialog)
            dialog.reject()
        self.workspace.app.backups.make_if_due()
        for error in (RefusedError("The library is damaged."), UserError("The library is in use.")):
            dialog = RecoveryDialog(error, self.workspace.app.backups)
            dialog.show()
            self.look(str(error), dialog)
            dialog.reject()


def main(width, height, scale, pictures=None):
    gc.disable()
    with TemporaryDirectory() as folder:
        screen = {"name": "Screen", "width": int(width), "height": int(height), "logicalDpi": 96, "logicalBaseDpi": 96}
        Path(folder, "screen.json").write_text(json.dumps({"screens": [screen]}), encoding="utf-8")
        os.environ.update(QT_QPA_PLATFORM="offscreen:configfile=screen.json", QT_SCALE_FACTOR=scale)
        # Qt would split a Windows path at its colon.
        with chdir(folder):
            qt_app = QApplication(["walk", "-style", "Fusion"])
        home = Path(os.environ.get("GM_ASSISTANT_HOME") or folder)
        # Laying out packs and playing out trials would take most of the time.
        with patch.object(Background, "run"), running_loop(qt_app), closing(GameMaster(home)) as gm:
            walk = Walk(gm, pictures and Path(pictures))
            walk.everything()
    print(*gm.unexpected, f"{walk.looks} views at {walk.size.width()}x{walk.size.height()}", sep="\n")
    return bool(walk.found or gm.unexpected)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
