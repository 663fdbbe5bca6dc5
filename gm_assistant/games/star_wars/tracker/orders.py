"""What the GM can say of a unit."""

from collections.abc import Iterator

from gm_assistant.battle.events import Acted, Event, Linked, Noted, SideSet, StatusSet
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.games.star_wars import kinds, profile
from gm_assistant.games.star_wars import vocabulary as terms
from gm_assistant.games.star_wars.formation import in_battle
from gm_assistant.games.star_wars.statuses import (
    CHARGED,
    CHECKPOINTS,
    FIRED,
    IN_COVER,
    IN_RANGE_OF,
    IN_ROUT,
    MOVED,
    MOVES,
    RAN,
    RETREATING,
    STOOD,
)
from gm_assistant.games.star_wars.tracker import actors
from gm_assistant.plugin.orders import charging, ending, parting, starting, with_verbs
from gm_assistant.plugin.tracker import Order
from gm_assistant.rules.status import ABOARD, FLED, HIDDEN, IN_MELEE, OFF_TABLE, Status

OTHER = "Other statuses"
VERBS = {RAN: "Run", STOOD: "Stand still"}


def orders(unit: UnitState, state: BattleState) -> Iterator[Order]:
    squad = in_battle(unit, state)
    for deed in (*MOVES, FIRED):
        if unit.did(deed, state.moment):
            yield Order(f"Take back “{state.label(deed)}”", _taking_back(unit, deed))
        else:
            rivals = (each for each in MOVES if deed in MOVES and each != deed)
            instead = (Acted(unit.id, each, on=False, is_told=False) for each in rivals)
            events = (*instead, Acted(unit.id, deed))
            yield Order(state.label(deed), events, warning=actors.why_not(deed, squad), verb=VERBS.get(deed, ""))
    verbs = {StatusSet(unit.id, IN_COVER): "Take cover", StatusSet(unit.id, IN_COVER, on=False): "Leave cover"}
    yield from with_verbs((ending(unit, status, state) for status in unit.statuses), verbs)
    for status, group in {IN_COVER: "", HIDDEN: OTHER, RETREATING: OTHER, OFF_TABLE: OTHER, FLED: OTHER}.items():
        if status not in unit.statuses:
            yield from with_verbs([starting(unit, status, state, group)], verbs)
    yield from _links(unit, state, squad.why_not(terms.MOVING, terms.ATTACKING))
    yield from _checkpoints(unit, state)
    is_routing = state.side_has(unit.side, IN_ROUT)
    title = "Its army is not routing" if is_routing else "Its army is routing"
    yield Order(title, (SideSet(unit.side, IN_ROUT, not is_routing),), OTHER)
    yield Order("Its army has the initiative", actors.giving_initiative(unit.side, state), OTHER)


def _taking_back(unit: UnitState, deed: Status) -> tuple[Event, ...]:
    """The log's own sentence would be "has not ran"."""
    if deed == RAN:
        return Acted(unit.id, deed, on=False, is_told=False), Noted(f"{unit.name} has not run.")
    return (Acted(unit.id, deed, on=False),)


def _links(unit: UnitState, state: BattleState, why_not_charge: str) -> Iterator[Order]:
    for other in (each for each in state.units.values() if each.is_on_table and each.id != unit.id):
        is_friend = other.side == unit.side
        possible = {
            IN_MELEE: not is_friend,
            IN_RANGE_OF: is_friend and any(model.items("command") for model in other.standing),
            ABOARD: is_friend and profile.unit_category(other.unit) == kinds.TRANSPORTS,
        }
        for link in (each for each, applies in possible.items() if applies):
            if (link, other.id) in unit.links:
                yield parting(unit, link, other, state)
            elif link == IN_MELEE:
                charge = (Acted(unit.id, deed, is_told=False) for deed in (MOVED, CHARGED))
                yield charging(unit, other, charge, "Moves within 1″ of", why_not_charge)
            else:
                yield Order(other.name, (Linked(unit.id, link, other.id),), state.label(link))


def _checkpoints(unit: UnitState, state: BattleState) -> Iterator[Order]:
    has_squad = not all(map(profile.is_leader, unit.standing))
    may_capture = has_squad and profile.unit_category(unit.unit) in (kinds.TROOPS, kinds.ELITES)
    unfit = "" if unit.is_fit(state.rules) else "It is out of the fight."
    warning = unfit if may_capture else "Only Troops and Elites capture checkpoints."
    for status in CHECKPOINTS:
        number = status.value
        lost = tuple(SideSet(side, status, on=False) for side in state.battle.sides if state.side_has(side, status))
        if state.side_has(unit.side, status):
            yield Order(f"Gives up checkpoint {number}", lost, "Checkpoints")
        else:
            yield Order(f"Captures checkpoint {number}", (*lost, SideSet(unit.side, status)), "Checkpoints", warning)
