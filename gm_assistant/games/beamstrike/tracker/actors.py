"""Who may still move or fire in this phase."""

from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.games.beamstrike import profile, statuses, turn
from gm_assistant.games.beamstrike import vocabulary as terms
from gm_assistant.games.beamstrike.procedures import firers
from gm_assistant.games.beamstrike.tracker import arrivals
from gm_assistant.plugin.tracker import Actor
from gm_assistant.remembering import by_identity
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.status import ABOARD, FLED, OFF_TABLE
from gm_assistant.wording import first_true

GONE = "It has left the battle."


def waiting(state: BattleState, rules: Rulebook) -> list[Actor]:
    now = state.moment
    if now.phase == turn.FIRING:
        return [
            Actor(unit.id, unit.name if unit.standing else f"{unit.name} (dying)") for unit in yet_to_fire(state, rules)
        ]
    army = state.units_of(now.side) if now.phase in turn.MOVES else []
    unmoved = (unit for unit in army if not unit.did(turn.move_deed(now), now) and not arrivals.is_drop_ship(unit))
    return [Actor(unit.id, unit.name) for unit in unmoved if not why_not_move(unit, state)]


@by_identity(4)
def yet_to_fire(state: BattleState, rules: Rulebook) -> list[UnitState]:
    """Those who may still fire. The concealed come first: the phasing player's, then the rest, each by training."""
    now = state.moment

    def place(unit: UnitState) -> tuple[bool, bool, float]:
        is_seen = statuses.CONCEALED not in unit.statuses
        training = 0 if is_seen else min(profile.troop_roll(model, rules).value for model in unit.unit.models)
        return is_seen, unit.side != now.side, float(training)

    def is_armed(unit: UnitState) -> bool:
        able = firers.able(unit, state, rules)
        if unit.did(statuses.FIRED, now):
            waiting = {model for model, _ in unit.yet_to(statuses.FIRED, now)}
            able = [model for model in able if model.id in waiting]
        held = ((model, item) for model in able for item in model.items("weapon", "pack"))
        return any(not firers.is_spent(unit, [model], item.entry) for model, item in held)

    present = (unit for unit in state.units.values() if not {OFF_TABLE, FLED} & unit.statuses.keys())
    ready = (unit for unit in present if not state.linked(unit, ABOARD))
    return sorted(filter(is_armed, ready), key=place)


@by_identity(256)
def can_move(unit: UnitState, rules: Rulebook) -> bool:
    mobile = (model for model in unit.standing if model.profile.kind not in ("emplacement", "asset"))
    return any(not unit.effects(model, rules).forbidden(terms.MOVING) for model in mobile)


def is_opening(state: BattleState) -> bool:
    """The GM sets the table up in the first phase, so what is done then may have cost no move."""
    return state.schedule.before(state.moment) is None


def why_not_move(unit: UnitState, state: BattleState) -> str:
    now = None if is_opening(state) else state.moment
    reasons = {
        GONE: FLED in unit.statuses,
        "It is off the table.": OFF_TABLE in unit.statuses,
        "It is aboard a vehicle.": state.linked(unit, ABOARD),
        "Nothing in it can move.": not can_move(unit, state.rules),
        "Deploying takes a whole move phase.": now and unit.statuses.get(statuses.DEPLOYED) == now,
        "Landing takes a whole move phase.": now and unit.statuses.get(statuses.LANDED) == now,
        "A vehicle must stay still while troops get on or off.": any(
            each.links[ABOARD, unit.id] == now for each in state.riders(unit)
        ),
    }
    return first_true(reasons)
