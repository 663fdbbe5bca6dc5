"""Who may still act in a phase, as far as the battle and its map can tell."""

from collections.abc import Iterable, Iterator

from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader import crews, gauges, statuses, turn, vocabulary
from gm_assistant.games.rogue_trader.profile import score, with_statuses
from gm_assistant.games.rogue_trader.tracker.moves import why_no_reserve_move
from gm_assistant.plugin.tracker import Actor
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.status import ABOARD, IN_MELEE, Status
from gm_assistant.rules.vocabulary import Term

COMPULSIONS = {
    statuses.OUT_OF_CONTROL: "out of control",
    statuses.ROUTING: "must run",
    statuses.FRENZIED: "must close",
    statuses.HATING: "must advance",
}


def actors(state: BattleState) -> list[Actor]:
    able = [unit for unit in state.units.values() if unit.is_on_table and _may_act(unit, state)]
    if not state.moment.side:
        return _by_initiative(able, state.rules)
    if state.moment.phase not in (turn.MOVEMENT, turn.RESERVES):
        return [Actor(unit.id, unit.name) for unit in able]
    forced = {unit.id: why for status, why in COMPULSIONS.items() for unit in able if status in unit.statuses}
    first = (Actor(each, f"{state.units[each].name} ({why})") for each, why in forced.items())
    return [*first, *(Actor(unit.id, unit.name) for unit in able if unit.id not in forced)]


def _by_initiative(units: list[UnitState], rules: Rulebook) -> list[Actor]:
    """Models of one unit and one Initiative go together."""
    places = []
    for unit in units:
        models = [with_statuses(unit, model, rules) for model in unit.standing]
        for initiative in {score(model, "I") for model in models}:
            alike = [model for model in models if score(model, "I") == initiative]
            who = unit.subject(alike[0].id) if len(alike) == 1 else unit.name
            places.append((initiative, Actor(unit.id, f"{who} (I {initiative})")))
    return [actor for _, actor in sorted(places, key=lambda place: -place[0])]


def _may_act(unit: UnitState, state: BattleState) -> bool:
    now, foes = state.moment, state.linked(unit, IN_MELEE)
    if not (foes or state.is_turn_of(unit)):
        return False
    done = {deed for deed in unit.deeds if unit.did(deed, now)}
    if unit.has_finished(Status(state.phase.deed), now):
        return False
    if now.phase == turn.HAND_TO_HAND:
        return bool(foes) and any(map(state.is_turn_of, (unit, *foes)))
    if not state.is_turn_of(unit) or statuses.DISENGAGED in done:
        return False
    if statuses.ROUTING in unit.statuses:
        may_rally = now.phase == turn.RALLYING and unit.statuses[statuses.ROUTING].player_turn != now.player_turn
        return may_rally or now.phase == turn.MOVEMENT

    def able(action: Term, among: Iterable[Model] = unit.standing) -> Iterator[Model]:
        models = (with_statuses(unit, model, state.rules) for model in among)
        return (model for model in models if not model.effects.forbidden(action))

    is_free = not (foes or state.linked(unit, ABOARD))
    match now.phase:
        case turn.MOVEMENT:
            # A crew goes nowhere in a machine that cannot move.
            is_crewed = any(model in unit.standing for model in crews.hulls(unit))
            mobile = (model for model in able(vocabulary.MOVING) if not (is_crewed and model.post in crews.POSTS))
            return is_free and statuses.CHARGED not in done and any(mobile)
        case turn.SHOOTING:
            forms = (form for model in able(vocabulary.SHOOTING) for item in model.gear for form in item.entry.forms())
            return not foes and any("long" in form.figures for form in forms)
        case turn.RESERVES:
            if not is_free or done & {statuses.FIRED, statuses.FOUGHT}:
                return False
            around, movers = [each.entry for each in state.features.values()], list(able(vocabulary.MOVING))
            effects = (model.effects.plus(state.rules["rule:Reserves"], *around) for model in movers)
            is_barred = any(each.forbidden(vocabulary.RESERVE_MOVE) for each in effects)
            is_barred = is_barred or bool(why_no_reserve_move(unit, state))
            is_on_foot = bool(movers) and not any(gauges.height_band(unit, model) for model in movers)
            return is_on_foot and not is_barred
        case turn.PSIONICS:
            return any(able(vocabulary.USING_POWERS, (model for model in unit.standing if model.effects.has("power"))))
    return False
