"""What the GM can say of a unit."""

from collections.abc import Iterator

from gm_assistant.battle.events import Acted, Event, Linked, Noted, SideSet, StatusSet
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import ABOARD, FLED, IN_MELEE, OFF_TABLE, RETREATING, UnitState
from gm_assistant.games.star_wars import kinds, profile, turn
from gm_assistant.games.star_wars.tracker import rounds
from gm_assistant.plugin.orders import ending, parting
from gm_assistant.plugin.tracker import Order

OTHER = "Other statuses"


def orders(unit: UnitState, state: BattleState) -> Iterator[Order]:
    stuck = rounds.why_not_move(unit, state)
    deeds = {
        turn.MOVED: stuck,
        turn.RAN: stuck or "It must close up, with no extra movement." * (turn.REGROUPING in unit.statuses),
        turn.STOOD: "",
        turn.FIRED: rounds.why_not_fire(unit, state),
    }
    for deed, warning in deeds.items():
        if unit.did(deed, state.moment):
            yield Order(f"Take back “{deed}”", _taking_back(unit, deed))
        else:
            rivals = (each for each in rounds.MOVES if deed in rounds.MOVES and each != deed)
            instead = (Acted(unit.id, each, on=False, is_told=False) for each in rivals)
            yield Order(deed, (*instead, Acted(unit.id, deed)), warning=warning)
    yield from (ending(unit, status) for status in unit.statuses)
    for status, group in {turn.IN_COVER: "", RETREATING: OTHER, OFF_TABLE: OTHER, FLED: OTHER}.items():
        yield from [Order(status, (StatusSet(unit.id, status),), group)] * (status not in unit.statuses)
    yield from _links(unit, state)
    yield from _checkpoints(unit, state)
    is_routing = state.side_has(unit.side, turn.IN_ROUT)
    yield Order(f"Its army is {'not ' * is_routing}routing", (SideSet(unit.side, turn.IN_ROUT, not is_routing),), OTHER)
    yield Order("Its army has the initiative", rounds.giving_initiative(unit.side, state), OTHER)


def _taking_back(unit: UnitState, deed: str) -> tuple[Event, ...]:
    """The log's own sentence would be "has not ran"."""
    if deed == turn.RAN:
        return Acted(unit.id, deed, on=False, is_told=False), Noted(f"{unit.name} has not run.")
    return (Acted(unit.id, deed, on=False),)


def _links(unit: UnitState, state: BattleState) -> Iterator[Order]:
    for other in (each for each in state.units.values() if each.is_on_table and each.id != unit.id):
        is_friend = other.side == unit.side
        possible = {
            IN_MELEE: not is_friend,
            turn.IN_RANGE_OF: is_friend and any(model.items("command") for model in other.standing),
            ABOARD: is_friend and profile.unit_category(other.unit) == kinds.TRANSPORTS,
        }
        for link in (each for each, applies in possible.items() if applies):
            if (link, other.id) in unit.links:
                yield parting(unit, link, other)
            elif link == IN_MELEE:
                charge = (Acted(unit.id, deed, is_told=False) for deed in (turn.MOVED, turn.CHARGED))
                warning = rounds.why_not_move(unit, state) or rounds.why_not_attack(unit, state)
                yield Order(other.name, (*charge, Linked(unit.id, link, other.id)), "Moves within 1″ of", warning)
            else:
                yield Order(other.name, (Linked(unit.id, link, other.id),), link)


def _checkpoints(unit: UnitState, state: BattleState) -> Iterator[Order]:
    has_squad = not all(map(profile.is_leader, unit.standing))
    may_capture = has_squad and profile.unit_category(unit.unit) in (kinds.TROOPS, kinds.ELITES)
    unfit = "It is out of the fight." * (not unit.is_fit)
    warning = unfit if may_capture else "Only Troops and Elites capture checkpoints."
    for number in turn.CHECKPOINTS:
        status = f"{turn.HOLDING}{number}"
        lost = tuple(SideSet(side, status, on=False) for side in state.battle.sides if state.side_has(side, status))
        if state.side_has(unit.side, status):
            yield Order(f"Gives up checkpoint {number}", lost, "Checkpoints")
        else:
            yield Order(f"Captures checkpoint {number}", (*lost, SideSet(unit.side, status)), "Checkpoints", warning)
