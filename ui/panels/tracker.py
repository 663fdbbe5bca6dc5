"""What this phase is for, and what is owed."""

from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from gm_assistant.desk.battles import Table
from gm_assistant.dice.source import SeededDice
from gm_assistant.play.reminders import Reminder
from gm_assistant.wording import listed
from ui.matchup import advance
from ui.panels.panel import NO_BATTLE, Panel
from ui.widgets.basics import STRETCH, button, column, frame, label, notice, refill, row, scrolling


class TrackerPanel(Panel):
    def build(self) -> QLayout:
        self.phase, self._crib = label(look="title"), label(look="muted", wrap=True)
        self._due = column()
        self._shown: list[Reminder] | None = None
        end_turn = button("End turn", partial(advance, self.workspace, Table.end_player_turn), icon="skip")
        heading = row(self.phase, STRETCH, end_turn)
        self._old_rules = notice(
            "The house rules have changed since this battle began.", "Use them", self._update_rules
        )
        return column(
            heading, self._crib, self._old_rules, label("DUE NOW", "section"), scrolling(column(self._due, STRETCH))
        )

    def refresh(self) -> str | None:
        if (table := self.workspace.table) is None:
            return NO_BATTLE
        phase, reminders = table.game.turn.phase(table.state.moment), table.reminders()
        self.phase.setText(phase.name)
        beaten = [
            army.name
            for army in table.state.battle.armies
            if not any(unit.standing for unit in table.state.units_of(army.id))
        ]
        self._crib.setText(
            f"{listed(beaten)}: no models left. The battle is over when you say so." if beaten else phase.crib
        )
        self._old_rules.setVisible(table.has_old_rules())
        if reminders != self._shown:
            self._shown = reminders
            nothing = label("Nothing is owed. Press Space for the next phase.", "muted", wrap=True)
            refill(self._due, *([_prompt(reminder, table) for reminder in reminders] or [nothing]))
        return None

    def _update_rules(self) -> None:
        if table := self.workspace.table:
            table.update_rules()


def _prompt(reminder: Reminder, table: Table) -> QWidget:
    test = reminder.test
    dice = ", ".join(check.dice for check in test.checks or ())
    answers = row(
        button("Passed", partial(table.answer, reminder, "passed")),
        button("Failed", partial(table.answer, reminder, "failed")),
        button("Roll", lambda: table.roll_for(reminder, SeededDice())),
        button("Waive", partial(table.answer, reminder, "waived")),
        spacing=4,
    )
    words = column(
        label(f"{reminder.title}: {table.state.units[reminder.unit].name}", "strong", wrap=True),
        label(reminder.reason, wrap=True),
        label(f"{test} on {dice}", "title"),
        label(", ".join(test.reasons), "small", wrap=True),
        spacing=1,
    )
    prompt = frame(column(words, answers, margin=8), "warning")
    prompt.setAccessibleName(reminder.title)
    return prompt
