"""What this phase is for, what is owed, who may still act, and what is coming up."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout

from gm_assistant.app.battle_session import BattleSession
from gm_assistant.battle.events import Rolled, Switched
from gm_assistant.battle.reminders import WAIVED
from gm_assistant.battle.state import BattleState
from gm_assistant.dice.notation import parse
from gm_assistant.dice.source import SeededDice
from gm_assistant.engine.actions import AnswerByName, EndTurn, Finish, NextPhase
from gm_assistant.wording import listed
from ui.panels.panel import BattlePanel
from ui.panels.phones.request_cards import RequestCards
from ui.panels.tracker import answering, outlook
from ui.panels.tracker.latest_roll import LatestRoll
from ui.panels.tracker.prompt import Sequels, prompt
from ui.services.phones import phones_of
from ui.state.matchup import Matchup, matchup_of
from ui.widgets import page
from ui.widgets.basics import STRETCH, MenuItem, button, column, label, menu_button, notice, row, scrolling
from ui.widgets.containers import laid_out_once
from ui.widgets.recycler import Recycler, Showing


class TrackerPanel(BattlePanel):
    """The current phase, and the reminders that are due or coming."""

    def build(self) -> QLayout:
        self.phase, self._crib = label(look="title"), label(look="muted", wrap=True)
        self._heading, self._due = label(look="section"), Recycler(column(spacing=5))
        self._sequels, self._top, self._shows_all_lapsed = Recycler(column()), "", False
        self.outlook = page.Page("Outlook", self._follow)
        self._unanswered = page.Page("Other reminders", self._follow)
        for each in (self._unanswered, self.outlook):
            each.grow_to_fit()
        self.secret, self._rolled_at = label(look="strong"), 0
        self.secret.setAccessibleName("Secret roll")
        self._old_rules = notice(
            "The house rules have changed since this battle began.", "Use them", lambda: self.session.update_rules()
        )
        end_turn = button("End turn", lambda: self.session.do(EndTurn()), icon="skip")
        rolls = (button(dice, partial(self._roll, dice), "chip", name=f"Secret {dice}") for dice in ("D6", "2D6"))
        self._latest = LatestRoll()
        self._requests = RequestCards(self.workspace)
        phones_of(self.workspace).requested.connect(self._scroll_to_top)
        parts = self._requests, self._sequels, self._heading, self._due, self._unanswered, self._latest, self.outlook
        self._column = column(*parts, STRETCH, spacing=3)
        self._scroller = scrolling(self._column)
        # A bar that came and went would wrap every line again, and move the buttons under the mouse.
        self._scroller.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        return column(
            row(self.phase, STRETCH, end_turn, menu_button("Optional phases and rules", self._options), spacing=2),
            self._crib,
            self._old_rules,
            self._scroller,
            row(label("IN SECRET", "section"), *rolls, button("Coin", self._toss, "chip"), self.secret, STRETCH),
            spacing=4,
        )

    def show_battle(self, session: BattleSession) -> None:
        with laid_out_once(self._column):
            self._show(session)

    def foresee(self) -> Iterator[Matchup]:
        matchup = matchup_of(self.workspace)
        yield matchup.after(NextPhase())
        if top := answering.open_one(self.workspace, self.session):
            yield from (matchup.after(AnswerByName(top.key, each.name)) for each in top.replies[:2])

    def rehearse(self, matchup: Matchup) -> None:
        if matchup.at:
            outlook.unsettled(matchup.at)

    def _show(self, session: BattleSession) -> None:
        state, top = session.state, answering.open_one(self.workspace, session)
        phase = state.phase
        self.phase.setText(phase.name)
        if state.happened != self._rolled_at:
            self.secret.clear()
        # The room is needed for what is owed.
        self._crib.show_text(_ending(state) or _skipped(state) + ("" if top or session.followed else phase.crib))
        self._old_rules.setVisible(session.has_old_rules())
        sequels = tuple(each.told for each in session.followed)
        self._sequels.present([Showing(Sequels, (self._take_back, self._keep_sequels), sequels)] if sequels else [])
        self._requests.refresh()
        self._heading.setText(f"DUE NOW: {len(session.agenda.due) or 'NOTHING'}")
        if top and top.key != self._top:
            self._scroll_to_top()
        self._top = top.key if top else ""
        self._due.present([prompt(self.workspace, top, session)] if top else [])
        self._latest.show_latest(session.history)
        unanswered = outlook.unanswered(session, top, self._shows_all_lapsed)
        self._unanswered.setVisible(bool(unanswered))
        self._unanswered.show_html(unanswered)
        self.outlook.show_html(outlook.outlook(session))

    def _scroll_to_top(self) -> None:
        self._scroller.ensureVisible(0, 0)

    def _take_back(self) -> None:
        self.session.take_back_what_followed()

    def _keep_sequels(self) -> None:
        self.session.keep_what_followed()

    def _options(self) -> Iterator[MenuItem]:
        session = self.session
        if not (switches := session.game.manifest.switches()):
            yield "This game has no optional rules", None
        for option, switch in switches.items():
            on = not session.state.uses(option)
            title = f"Switch {'on' if on else 'off'} “{switch.name}”"
            yield title, partial(session.record, title.lower(), Switched(option, on))

    def _follow(self, verb: str, subject: str) -> None:
        if verb == outlook.TOP:
            answering.bring_up(self.workspace, subject)
        elif verb == outlook.LAPSED:
            self._shows_all_lapsed = not self._shows_all_lapsed
            self.redraw()
        elif verb == outlook.WAIVE:
            answering.answer(self.workspace, [each.reminder for each in self.session.position.lapsed], WAIVED)
        elif verb == outlook.DONE:
            self.session.do(Finish(subject))
        else:
            matchup_of(self.workspace).pick(self.session.state.units[subject])

    def _roll(self, dice: str) -> None:
        roll = parse(dice).roll(SeededDice())
        self._keep(Rolled(roll.described(dice), roll.faces, secret=True), str(roll.total))

    def _toss(self) -> None:
        face = SeededDice().roll(2)
        side = ("Heads", "Tails")[face - 1]
        self._keep(Rolled(f"The coin shows {side.lower()}.", (face,), secret=True), side)

    def _keep(self, roll: Rolled, result: str) -> None:
        """It shows until anything else happens."""
        self.session.log_roll(roll)
        self._rolled_at = self.session.state.happened
        self.secret.setText(result)


def _ending(state: BattleState) -> str:
    beaten = [army.name for army in state.battle.armies if not any(unit.is_in_play for unit in state.units_of(army.id))]
    return f"{listed(beaten)}: no models left. The Score tab has the result and the report." if beaten else ""


def _skipped(state: BattleState) -> str:
    before, now = state.came_from, state.moment
    if not before.turn or state.caught_up == now:
        return ""
    passed = [each.phase for each in state.schedule.played(before.turn) if before < each < now]
    names = dict.fromkeys(state.rules.manifest.phase(each).name for each in passed)
    return f"Skipped {listed(names)}. " if names else ""
