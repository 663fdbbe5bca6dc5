"""What the GM can say of a unit, from its row."""

from collections.abc import Iterator

from gm_assistant.battle.events import Acted, Linked, ModelStatusSet, StatusSet
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import ABOARD, HIDDEN, IN_MELEE, UnitState
from gm_assistant.games.rogue_trader import firing, statuses, weapons
from gm_assistant.games.rogue_trader.turn import CHARGED, DASHED, FIRED, MOVED
from gm_assistant.plugin.orders import clearing_marks, doing, ending, parting
from gm_assistant.plugin.tracker import Order

MARKS = (statuses.BURNING, statuses.SHOCKED, statuses.UNCONSCIOUS, statuses.MINDLESS)


def orders(unit: UnitState, state: BattleState) -> Iterator[Order]:
    now = state.moment
    for deed in dict.fromkeys([MOVED, FIRED, *(deed for deed in unit.deeds if unit.did(deed, now))]):
        yield doing(unit, deed, now)
    scarce = {
        weapon.name: (model, weapon)
        for model in unit.standing
        for weapon in weapons.carried(model)
        if firing.is_used_up_by_firing(weapon)
    }
    for model, weapon in scarce.values():
        shot = tuple(firing.shots(unit, [(weapon, 1)], state))
        yield Order(f"Fired {weapon.name.lower()}", shot, warning=firing.hindrance(unit, model, weapon))
    yield from _statuses(unit, state)
    yield from _links(unit, state)


def _statuses(unit: UnitState, state: BattleState) -> Iterator[Order]:
    yield from (ending(unit, status) for status in unit.statuses)
    yield from clearing_marks(unit)
    is_given_away = unit.did(FIRED, state.moment) or unit.did(DASHED, state.moment)
    objections = {HIDDEN: "A unit that has fired or made a reserve move cannot hide in that turn." * is_given_away}
    for group, listed in (
        ("", statuses.USUAL),
        ("Psychology", statuses.OF_THE_MIND),
        ("Other statuses", statuses.RARE),
    ):
        for status in listed:
            if status not in unit.statuses:
                yield Order(status, (StatusSet(unit.id, status),), group, objections.get(status, ""))
    for mark in MARKS:
        if spared := [model for model in unit.falling_order if model not in unit.marked.get(mark, ())]:
            yield Order(
                f"One model {mark.lower()}", (ModelStatusSet(unit.id, (spared[0].id,), mark),), "Other statuses"
            )


def _links(unit: UnitState, state: BattleState) -> Iterator[Order]:
    for link in (IN_MELEE, ABOARD):
        yield from (parting(unit, link, other) for other in state.linked(unit, link))
    for other in state.units.values():
        if other.side != unit.side and other.is_on_table and (IN_MELEE, other.id) not in unit.links:
            yield Order(other.name, (Acted(unit.id, CHARGED), Linked(unit.id, IN_MELEE, other.id)), "Charges")
        is_transport = any(model.profile.kind == "vehicle" for model in other.standing)
        if other.side == unit.side and other is not unit and is_transport and not state.linked(unit, ABOARD):
            yield Order(other.name, (Linked(unit.id, ABOARD, other.id),), "Boards")
