"""The tracker that a game gets unless it names its own."""

from collections.abc import Iterator

from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.plugin.orders import clearing_models, doing, ending, starting
from gm_assistant.plugin.tracker import Order, Tracker
from gm_assistant.rules.status import ABOARD, IN_MELEE, SPLIT_FROM, STATUS, Status


class PlainTracker(Tracker):
    """Offers each phase's deed, and each other status of the pack, in a unit's menu."""

    def orders(self, unit: UnitState, state: BattleState) -> Iterator[Order]:
        deeds = dict.fromkeys(Status(phase.deed) for phase in self.rules.manifest.phases if phase.deed)
        yield from (doing(unit, deed, state) for deed in deeds)
        yield from (ending(unit, status, state) for status in unit.statuses)
        yield from clearing_models(unit, state)
        for entry in self.rules.entries(STATUS.name):
            status = Status(entry.id or entry.name)
            if "value" not in entry.figures and status not in (*deeds, *unit.statuses, IN_MELEE, ABOARD, SPLIT_FROM):
                yield starting(unit, status, state)
