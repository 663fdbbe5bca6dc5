"""The orders that every game's units take."""

from collections.abc import Iterator

from gm_assistant.battle.events import Acted, Linked, ModelStatusSet, StatusSet
from gm_assistant.battle.turn import Moment
from gm_assistant.battle.units import UnitState
from gm_assistant.plugin.tracker import Order


def doing(unit: UnitState, deed: str, now: Moment, warning: str = "") -> Order:
    """Or taking it back, once it is done."""
    if unit.did(deed, now):
        return Order(f"Has not {deed.lower()}", (Acted(unit.id, deed, on=False),))
    return Order(deed, (Acted(unit.id, deed),), warning=warning)


def ending(unit: UnitState, status: str, warning: str = "") -> Order:
    return Order(f"No longer {status[0].lower()}{status[1:]}", (StatusSet(unit.id, status, on=False),), "", warning)


def parting(unit: UnitState, link: str, other: UnitState) -> Order:
    return Order(f"No longer {link.lower()} {other.name}", (Linked(unit.id, link, other.id, on=False),))


def clearing_marks(unit: UnitState) -> Iterator[Order]:
    for mark, models in unit.marked.items():
        yield Order(f"Clear “{mark}”", (ModelStatusSet(unit.id, tuple(model.id for model in models), mark, on=False),))
