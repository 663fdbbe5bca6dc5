"""Who may still act in a phase, as far as can be told without a tape measure."""

from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import ABOARD, HIDDEN, IN_MELEE, ROUTING, UnitState
from gm_assistant.games.rogue_trader import gauges, turn
from gm_assistant.games.rogue_trader.profile import score
from gm_assistant.games.rogue_trader.statuses import (
    CONFUSED,
    FRENZIED,
    HATING,
    KNOCKED_DOWN,
    OUT_OF_CONTROL,
    SHOCKED,
    STANDING_STILL,
    is_helpless,
)
from gm_assistant.plugin.tracker import Actor

COMPULSIONS = {OUT_OF_CONTROL: "out of control", ROUTING: "must run", FRENZIED: "must close", HATING: "must advance"}


def actors(state: BattleState) -> list[Actor]:
    able = [unit for unit in state.units.values() if unit.is_on_table and _may_act(unit, state)]
    if not state.moment.side:
        return _by_initiative(able)
    if state.moment.phase not in (turn.MOVEMENT.name, turn.RESERVES.name):
        return [Actor(unit.id, unit.name) for unit in able]
    forced = {
        unit.id: Actor(unit.id, f"{unit.name} ({why})")
        for status, why in COMPULSIONS.items()
        for unit in able
        if status in unit.statuses
    }
    return [*forced.values(), *(Actor(unit.id, unit.name) for unit in able if unit.id not in forced)]


def _by_initiative(units: list[UnitState]) -> list[Actor]:
    """Models of one unit and one Initiative go together."""
    places = []
    for unit in units:
        for initiative in {score(model, "I") for model in unit.standing}:
            alike = [model for model in unit.standing if score(model, "I") == initiative]
            who = unit.subject(alike[0].id) if len(alike) == 1 else unit.name
            places.append((initiative, Actor(unit.id, f"{who} (I {initiative})")))
    return [actor for _, actor in sorted(places, key=lambda place: -place[0])]


def _may_act(unit: UnitState, state: BattleState) -> bool:
    now, foes = state.moment, state.linked(unit, IN_MELEE)
    done = {deed for deed in unit.deeds if unit.did(deed, now)}
    if now.phase == turn.HAND_TO_HAND.name:
        return bool(foes) and turn.FOUGHT not in done and any(map(state.is_turn_of, (unit, *foes)))
    if not state.is_turn_of(unit) or turn.DISENGAGED in done:
        return False
    if ROUTING in unit.statuses:
        may_rally = now.phase == turn.RALLYING.name and unit.statuses[ROUTING].player_turn != now.player_turn
        return may_rally or (now.phase == turn.MOVEMENT.name and turn.MOVED not in done)
    fit = [
        model for model in unit.standing if not is_helpless(unit, model) and KNOCKED_DOWN not in unit.statuses_of(model)
    ]
    is_free = bool(fit) and not (foes or STANDING_STILL in unit.statuses or state.linked(unit, ABOARD))
    match now.phase:
        case turn.MOVEMENT.name:
            return is_free and not done & {turn.MOVED, turn.CHARGED}
        case turn.SHOOTING.name:
            gear = (item.entry for model in fit if SHOCKED not in unit.statuses_of(model) for item in model.gear)
            return (
                not foes
                and turn.FIRED not in done
                and any("long" in form.figures for each in gear for form in each.forms())
            )
        case turn.RESERVES.name:
            is_on_foot = not any(model.profile.kind == "vehicle" or gauges.height_band(unit, model) for model in fit)
            is_foggy = any("no-reserves" in feature.entry.tags for feature in state.features.values())
            is_committed = HIDDEN in unit.statuses or done & {turn.FIRED, turn.FOUGHT, turn.DASHED}
            return is_free and is_on_foot and not (is_foggy or is_committed)
        case turn.PSIONICS.name:
            psykers = (model for model in fit if model.items("power") and CONFUSED not in unit.statuses_of(model))
            return turn.USED_A_POWER not in done and any(psykers)
    return False
