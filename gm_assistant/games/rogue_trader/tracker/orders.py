"""What the GM can say of a unit, from its row."""

from collections.abc import Iterator

from gm_assistant.battle.events import Acted, ModelStatusSet, StatusSet
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.games.rogue_trader import gauges, statuses, turn, vocabulary, weapons
from gm_assistant.games.rogue_trader.statuses import CHARGED, DASHED, FIRED, MOVED
from gm_assistant.games.rogue_trader.tracker import riding
from gm_assistant.games.rogue_trader.tracker.weapon_effects import stasis_orders
from gm_assistant.plugin.orders import charging, clearing_models, doing, ending, parting, starting, with_verbs
from gm_assistant.plugin.tracker import Order
from gm_assistant.rules.status import FLED, HIDDEN, IN_MELEE, OFF_TABLE

GROUPS = {
    "": (HIDDEN, statuses.ROUTING, OFF_TABLE),
    "Psychology": (statuses.CONFUSED, statuses.FRENZIED, statuses.AFRAID, statuses.HATING, *statuses.TEMPERAMENTS),
    "Other statuses": (statuses.PURSUING, statuses.STANDING_STILL, statuses.OUT_OF_CONTROL, FLED),
}
CANNOT_HIDE = "A unit that has fired or made a reserve move cannot hide in that turn."
MUST_RUN = "A routing unit must run from the enemy."
OF_ONE_MODEL = (statuses.BURNING, statuses.SHOCKED, statuses.UNCONSCIOUS, statuses.MINDLESS, statuses.SEEING_THINGS)


def orders(unit: UnitState, state: BattleState) -> Iterator[Order]:
    now = state.moment
    for deed in dict.fromkeys([MOVED, FIRED, *(deed for deed in unit.deeds if unit.did(deed, now))]):
        yield doing(unit, deed, state)
    carried = ((model, weapon) for model in unit.standing for weapon in weapons.carried(model))
    limited = ((model, weapon) for model, weapon in carried if gauges.is_used_up_by_firing(weapon))
    ready_last = sorted(limited, key=lambda each: not gauges.hindrance(unit, *each))
    scarce = {weapon.name: (model, weapon) for model, weapon in ready_last}
    for model, weapon in scarce.values():
        shot = tuple(gauges.shots(unit, [(weapon, [model])], Acted(unit.id, FIRED), state))
        yield Order(f"Fired {weapon.name.lower()}", shot, warning=gauges.hindrance(unit, model, weapon))
    yield from stasis_orders(unit, state)
    verbs = {StatusSet(unit.id, HIDDEN): "Hide", StatusSet(unit.id, HIDDEN, on=False): "Stop hiding"}
    yield from with_verbs(_statuses(unit, state), verbs)
    yield from _links(unit, state)
    yield from riding.orders(unit, state)


def _statuses(unit: UnitState, state: BattleState) -> Iterator[Order]:
    yield from (ending(unit, status, state) for status in unit.statuses)
    yield from clearing_models(unit, state)
    for group, listed in GROUPS.items():
        for status in (each for each in listed if each not in unit.statuses):
            yield starting(unit, status, state, group, _exposure(unit, state) if status == HIDDEN else "")
    for status in OF_ONE_MODEL:
        if spared := [model.id for model in unit.falling_order if model not in unit.models_with.get(status, ())]:
            event = ModelStatusSet(unit.id, (spared[0],), status)
            yield Order(f"One model {state.label(status).lower()}", (event,), "Other statuses")


def _exposure(unit: UnitState, state: BattleState) -> str:
    if statuses.ROUTING in unit.statuses:
        return MUST_RUN
    has_fired = unit.did(FIRED, state.moment) and not unit.did(statuses.FIRED_UNSEEN, state.moment)
    if has_fired or unit.did(DASHED, state.moment):
        return CANNOT_HIDE
    causes = (run[0].effects.forbidden(vocabulary.HIDING) for run in unit.runs)
    return next((f"Its {cause.name.lower()} gives it away while switched on." for cause in causes if cause), "")


def _reluctance(unit: UnitState, state: BattleState) -> str:
    if state.moment.phase == turn.RESERVES:
        return "A reserve move cannot be a charge."
    if statuses.ROUTING in unit.statuses:
        return MUST_RUN
    causes = (unit.effects(run[0], state.rules).forbidden(vocabulary.CHARGE) for run in unit.runs)
    return next((f"It will not charge: {cause.name.lower()}." for cause in causes if cause), "")


def _links(unit: UnitState, state: BattleState) -> Iterator[Order]:
    yield from (parting(unit, IN_MELEE, other, state) for other in state.linked(unit, IN_MELEE))
    reluctance = _reluctance(unit, state)
    for other in state.units.values():
        if other.side != unit.side and other.is_on_table and (IN_MELEE, other.id) not in unit.links:
            yield charging(unit, other, [Acted(unit.id, CHARGED)], "Charges", reluctance)
