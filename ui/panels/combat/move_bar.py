"""What a unit can be told to do in its move, a button for each."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from gm_assistant.battle.events import Acted, Event, Gauged
from gm_assistant.plugin.tracker import Order
from gm_assistant.rules.status import Status
from ui.state.matchup import Matchup, matchup_of
from ui.state.workspace import Workspace
from ui.widgets.basics import column, label
from ui.widgets.flow import Flow
from ui.widgets.recycler import Chip, Recycler, Showing

MOST_BUTTONS = 9


class MoveBar(QWidget):
    """The usual orders of the unit that is moving."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._orders: dict[str, Order] = {}
        self._buttons, self._hint = Recycler(Flow()), label(look="small", wrap=True)
        layout = column(self._buttons, self._hint, spacing=4)
        layout.setContentsMargins(0, 6, 0, 6)
        self.setLayout(layout)
        self.hide()

    def show_move(self, matchup: Matchup, pace: tuple[Event, ...]) -> None:
        """`pace` records what the GM has said of this move, such as a vehicle's speed."""
        done = list(_moving(matchup, pace))
        orders = matchup.orders(matchup.attacker)
        usual = [each for each in matchup.usual_orders(matchup.attacker, orders) if not each.warning]
        paced = (each._replace(events=(*pace, *each.events)) if each.foe else each for each in usual)
        self._orders = {each.verb: each for each in [*done, *paced][:MOST_BUTTONS]}
        self._buttons.present(
            Showing(self._button, ("primary" if order in done else "",), (verb,))
            for verb, order in self._orders.items()
        )
        can_charge = any(each.foe and not each.warning for each in orders)
        self._hint.show_text("To choose whom it charges, click that enemy first." if can_charge else "")

    def _button(self, look: str) -> Chip:
        made = Chip(self._give, look)
        made.setProperty("is_large", True)
        return made

    def _give(self, verb: str) -> None:
        matchup = matchup_of(self._workspace)
        matchup.give(matchup.attacker, self._orders[verb])


def _moving(matchup: Matchup, pace: tuple[Event, ...]) -> Iterator[Order]:
    """The plain move, unless the unit has made it."""
    if matchup.session:
        state, unit = matchup.session.state, matchup.attacker
        if not unit.did(deed := Status(state.phase.deed), state.moment):
            speeds = (f" at {each.value}″" for each in pace if isinstance(each, Gauged))
            title = state.label(deed) + next(speeds, "")
            yield Order(title, (*pace, Acted(unit.id, deed)), verb=title)
