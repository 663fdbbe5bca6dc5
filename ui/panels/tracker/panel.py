"""What this phase is for, what is owed, who may still act, and what is coming up."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby

from PySide6.QtWidgets import QLayout

from gm_assistant.app.battle_session import BattleSession
from gm_assistant.battle.events import Rolled, Switched
from gm_assistant.battle.reminders import Reminder
from gm_assistant.battle.state import BattleState
from gm_assistant.dice.notation import parse
from gm_assistant.dice.source import SeededDice
from gm_assistant.engine.actions import EndTurn, Finish
from gm_assistant.wording import listed
from ui.panels.panel import BattlePanel
from ui.panels.tracker.prompt import in_order, prompt
from ui.state.matchup import matchup_of
from ui.widgets import page
from ui.widgets.basics import STRETCH, MenuItem, button, column, label, menu_button, notice, row, scrolling
from ui.widgets.recycler import Recycler

MOST_CARDS, MOST_COMING, MOST_ACTORS, MOST_NAMES = 2, 8, 16, 4


class TrackerPanel(BattlePanel):
    """The current phase, and the reminders that are due or coming."""

    def build(self) -> QLayout:
        self.phase, self._crib = label(look="title"), label(look="muted", wrap=True)
        self._heading, self._due = label(look="section"), Recycler(column(spacing=5))
        self.outlook = page.Page("Outlook", self._follow)
        self.outlook.grow_to_fit()
        self.secret, self._rolled_at = label(look="strong"), 0
        self.secret.setAccessibleName("Secret roll")
        self._old_rules = notice(
            "The house rules have changed since this battle began.", "Use them", lambda: self.session.update_rules()
        )
        end_turn = button("End turn", lambda: self.session.do(EndTurn()), icon="skip")
        rolls = (button(dice, partial(self._roll, dice), "chip", name=f"Secret {dice}") for dice in ("D6", "2D6"))
        return column(
            row(self.phase, STRETCH, end_turn, menu_button("Optional phases and rules", self._options), spacing=2),
            self._crib,
            self._old_rules,
            scrolling(column(self._heading, self._due, self.outlook, STRETCH, spacing=3)),
            row(label("IN SECRET", "section"), *rolls, button("Coin", self._toss, "chip"), self.secret, STRETCH),
            spacing=4,
        )

    def show_battle(self, session: BattleSession) -> None:
        state, due, coming = session.state, in_order(self.workspace, session), session.agenda.coming
        phase = state.phase
        self.phase.setText(phase.name)
        if state.happened != self._rolled_at:
            self.secret.clear()
        self._crib.setText(_ending(state) or _skipped(state) + phase.crib)
        self._old_rules.setVisible(session.has_old_rules())
        self._heading.setText(f"DUE NOW: {len(due) or 'NOTHING'}")
        self._due.present(prompt(self.workspace, each, state) for each in due[:MOST_CARDS])
        self.outlook.show_html(_waiting(due[MOST_CARDS:], state) + _actors(session) + _coming(coming, state))

    def _options(self) -> Iterator[MenuItem]:
        session = self.session
        if not (switches := session.game.manifest.switches()):
            yield "This game has no optional rules", None
        for option, switch in switches.items():
            on = not session.state.uses(option)
            title = f"Switch {'on' if on else 'off'} “{switch.name}”"
            yield title, partial(session.record, title.lower(), Switched(option, on))

    def _follow(self, verb: str, subject: str) -> None:
        if verb == "top":
            self.workspace.go(reminder=subject)
        elif verb == "done":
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


def _section(title: str) -> str:
    return f'<p class="fine"><b>{title}</b></p>'


def _waiting(due: list[Reminder], state: BattleState) -> str:
    """A click brings one to the top."""
    titles = ((each.heading(state), each.key) for each in due[:MOST_ACTORS])
    rest = [f"and {len(due) - MOST_ACTORS} more"] if due[MOST_ACTORS:] else []
    lines = [*(page.link(title, "top", key) for title, key in titles), *rest]
    return f"{_section('ALSO DUE')}<p>{'<br>'.join(lines)}</p>" if due else ""


def _actors(session: BattleSession) -> str:
    actors, deed = session.game.tracker.actors(session.state), session.state.phase.deed
    names = [
        page.link(actor.title.replace(" ", "\N{NO-BREAK SPACE}"), "done" if deed else "pick", actor.unit)
        for actor in actors[:MOST_ACTORS]
    ]
    rest = f" and {len(actors) - MOST_ACTORS} more" if actors[MOST_ACTORS:] else ""
    if not actors:
        return _section("NOBODY IS LEFT TO ACT") if deed else ""
    title = "MAY STILL ACT: CLICK ONE THAT HAS" if deed else "MAY STILL ACT"
    return f"{_section(title)}<p>{', '.join(names)}{rest}</p>"


def _coming(coming: list[Reminder], state: BattleState) -> str:
    phases = [(when, list(each)) for when, each in groupby(coming, key=lambda each: each.when)]
    lines = (
        f"<p>{page.muted(state.heading(when))}<br>{_grouped(reminders, state)}</p>"
        for when, reminders in phases[:MOST_COMING]
    )
    return _section("COMING UP") + "".join(lines) if coming else ""


def _grouped(reminders: list[Reminder], state: BattleState) -> str:
    alike: dict[str, list[Reminder]] = {}
    for each in reminders:
        alike.setdefault(each.title, []).append(each)
    lines = []
    for title, group in alike.items():
        names = ", ".join(dict.fromkeys(each.subject(state) for each in group[:MOST_NAMES]))
        rest = f" and {len(group) - MOST_NAMES} more" if group[MOST_NAMES:] else ""
        lines.append(page.text(f"{title}: {names}{rest}" if names else title))
    return "<br>".join(lines)
