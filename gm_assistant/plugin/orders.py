"""The orders that every game's units take."""

from collections.abc import Iterable, Iterator, Mapping

from gm_assistant.battle.events import Acted, Event, Linked, ModelStatusSet, StatusSet
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.plugin.tracker import Order
from gm_assistant.rules.status import IN_MELEE, Status
from gm_assistant.wording import in_sentence


def doing(unit: UnitState, deed: Status, state: BattleState, warning: str = "") -> Order:
    """Or taking it back, once it is done."""
    if unit.did(deed, state.moment):
        return Order(f"Has not {state.label(deed).lower()}", (Acted(unit.id, deed, on=False),))
    return Order(state.label(deed), (Acted(unit.id, deed),), warning=warning)


def starting(unit: UnitState, status: Status, state: BattleState, group: str = "", warning: str = "") -> Order:
    return Order(state.label(status), (StatusSet(unit.id, status),), group, warning)


def ending(unit: UnitState, status: Status, state: BattleState, warning: str = "") -> Order:
    return Order(f"No longer {in_sentence(state.label(status))}", (StatusSet(unit.id, status, on=False),), "", warning)


def parting(unit: UnitState, link: Status, other: UnitState, state: BattleState) -> Order:
    return Order(f"No longer {state.label(link).lower()} {other.name}", (Linked(unit.id, link, other.id, on=False),))


def clearing_models(unit: UnitState, state: BattleState) -> Iterator[Order]:
    for status, models in unit.models_with.items():
        cleared = ModelStatusSet(unit.id, tuple(model.id for model in models), status, on=False)
        yield Order(f"Clear “{state.label(status)}”", (cleared,))


def charging(unit: UnitState, foe: UnitState, deeds: Iterable[Event], group: str, warning: str) -> Order:
    events = (*deeds, Linked(unit.id, IN_MELEE, foe.id))
    return Order(foe.name, events, group, warning, f"Charge {foe.name}", foe.id)


def with_verbs(orders: Iterable[Order], verbs: Mapping[StatusSet, str]) -> Iterator[Order]:
    """Makes usual orders of those that do just one of these things."""
    for order in orders:
        match order.events:
            case (StatusSet() as only,) if only in verbs:
                yield order._replace(verb=verbs[only])
            case _:
                yield order
