"""What the GM can say of a unit, and who may still act."""

from collections.abc import Iterator

from gm_assistant.battle.events import Acted, Linked, ModelStatusSet, SideSet, StatusSet
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import ABOARD, FLED, OFF_TABLE, UnitState
from gm_assistant.games.beamstrike import morale, profile, turn
from gm_assistant.games.beamstrike.checks.machines import overloading
from gm_assistant.games.beamstrike.procedures import firing
from gm_assistant.games.beamstrike.tracker import arrivals, squads
from gm_assistant.plugin.orders import clearing_marks, doing, ending
from gm_assistant.plugin.tracker import Actor, Order
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import first_true

RARE = (turn.SUPPRESSED, turn.RALLIED, turn.HULL_DOWN, turn.LANDED, OFF_TABLE, turn.EVACUATED, FLED)
GONE = "It has left the battle."


def actors(state: BattleState, rules: Rulebook) -> list[Actor]:
    now = state.moment
    if now.phase == turn.FIRING.name:
        return [Actor(unit.id, unit.name + " (dying)" * (not unit.standing)) for unit in squads.firers(state, rules)]
    army = state.units_of(now.side) if _is_moving(state) else []
    waiting = (unit for unit in army if not unit.did(turn.move_deed(now), now) and not arrivals.is_drop_ship(unit))
    return [Actor(unit.id, unit.name) for unit in waiting if not _why_not_move(unit, state)]


def _is_moving(state: BattleState) -> bool:
    return any(phase.name == state.moment.phase for phase in turn.MOVES)


def _is_opening(state: BattleState) -> bool:
    """The GM sets the table up in the first phase, so what is done then may have cost no move."""
    return state.schedule.before(state.moment) is None


def _why_not_move(unit: UnitState, state: BattleState) -> str:
    now = None if _is_opening(state) else state.moment
    reasons = {
        GONE: FLED in unit.statuses,
        "It is off the table.": OFF_TABLE in unit.statuses,
        "It is aboard a vehicle.": state.linked(unit, ABOARD),
        "Nothing in it can move.": not squads.can_move(unit),
        "Deploying takes a whole move phase.": now and unit.statuses.get(turn.DEPLOYED) == now,
        "Landing takes a whole move phase.": now and unit.statuses.get(turn.LANDED) == now,
        "A vehicle must stay still while troops get on or off.": any(
            each.links[ABOARD, unit.id] == now for each in arrivals.riders(unit, state)
        ),
    }
    return first_true(reasons)


def orders(unit: UnitState, state: BattleState, rules: Rulebook) -> Iterator[Order]:
    now, moved = state.moment, turn.move_deed(state.moment)
    has_moved, gone = unit.did(moved, now), GONE * (FLED in unit.statuses)
    grounded = "It must take off first." * (turn.LANDED in unit.statuses)
    for deed, warning in ((moved, _why_not_move(unit, state) or grounded), (turn.FIRED, gone)):
        yield doing(unit, deed, now, warning)
    for status in (each for each in unit.statuses if not each.startswith(turn.HELD_BY)):
        yield ending(unit, status, "A unit that has left the battle cannot come back." * (status == FLED))
    yield from clearing_marks(unit)
    is_vehicle = any(map(profile.is_vehicle, unit.standing))
    is_in_view = has_moved or profile.cover_of(unit) < (squads.HARD_COVER if is_vehicle else 1)
    objections = {
        turn.DEPLOYED: "Deploying takes a whole move phase." * has_moved,
        turn.CONCEALED: f"Concealment needs {'hard ' * is_vehicle}cover, and a move phase spent still." * is_in_view,
    }
    is_taken = any(each.startswith(turn.HELD_BY) for each in unit.statuses)
    held = [turn.HELD_BY + army.name for army in state.battle.armies if is_taken or army.id != unit.side]
    for group, statuses in (
        ("", (*objections, *held * morale.is_objective(unit))),
        ("Cover", turn.IN_COVER),
        ("Other statuses", RARE),
    ):
        for status in (each for each in statuses if each not in unit.statuses):
            yield Order(status, (StatusSet(unit.id, status),), group, objections.get(status, ""))
    for title, mark, group in (
        ("One glanced", turn.GLANCED, ""),
        ("One stunned", turn.STUNNED, ""),
        ("One malfunctioning", turn.FAULTY, "Other statuses"),
    ):
        if spared := [model for model in unit.falling_order if model not in unit.marked.get(mark, ())]:
            yield Order(title, (ModelStatusSet(unit.id, (spared[0].id,), mark),), group)
    is_broken = state.side_has(unit.side, turn.BROKEN)
    yield Order(
        f"Its army is {'not ' * is_broken}broken", (SideSet(unit.side, turn.BROKEN, not is_broken),), "Other statuses"
    )
    yield from _links(unit, state, rules)


def _links(unit: UnitState, state: BattleState, rules: Rulebook) -> Iterator[Order]:
    now, moved = state.moment, turn.move_deed(state.moment)
    is_action = _is_moving(state) and state.is_turn_of(unit) and unit.is_on_table and not _is_opening(state)
    spent = (Acted(unit.id, moved, is_told=False),) * is_action

    def objection(carrier: UnitState) -> str:
        reasons = {
            "A vehicle must stay still while troops get on or off.": carrier.did(moved, now)
            or (is_action and carrier.statuses.get(turn.LANDED) == now),
            "Nobody gets on or off a stunned vehicle.": turn.STUNNED in carrier.marked,
            "Getting on or off takes a whole move phase.": unit.did(moved, now),
        }
        return first_true(reasons)

    carriers = state.linked(unit, ABOARD)
    for each in carriers:
        leaves = Linked(unit.id, ABOARD, each.id, on=False)
        yield Order(f"No longer aboard {each.name}", (leaves, *spent), warning=objection(each))
    for other in (each for each in state.units.values() if each.is_in_play and each is not unit):
        if other.side != unit.side and other.is_on_table and firing.can_be_suppressed(unit):
            yield Order(other.name, (Linked(unit.id, turn.UNDER_FIRE, other.id),), turn.UNDER_FIRE)
        if other.side == unit.side and not carriers and any(model.figure("capacity") for model in other.standing):
            riders = [unit, *arrivals.riders(other, state)]
            crowd = overloading([model for each in riders for model in each.standing], other.standing, rules)
            warning = objection(other) or (crowd and f"{other.name} is too full: {crowd}.")
            yield Order(other.name, (Linked(unit.id, ABOARD, other.id), *spent), "Boards", warning)
