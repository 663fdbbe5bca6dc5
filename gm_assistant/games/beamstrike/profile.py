"""What a figure is: its training, its armour, and what its skills and gear add."""

from collections.abc import Callable

from msgspec.structs import replace

from gm_assistant.battle.state import BattleState
from gm_assistant.battle.survey import Nearby, survey_of
from gm_assistant.battle.units import Condition, UnitState
from gm_assistant.forces.roster import Model, Unit
from gm_assistant.games.beamstrike import turn
from gm_assistant.games.beamstrike import vocabulary as terms
from gm_assistant.games.beamstrike.statuses import AMBUSHED, IN_COVER, SHIELD_DOWN, SHIELD_OFF
from gm_assistant.remembering import by_identity
from gm_assistant.rules.effects import Effects
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.reasons import Breakdown, Reason, modifier
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.situation import Cover
from gm_assistant.rules.status import FLED, OFF_TABLE, Status
from gm_assistant.rules.vocabulary import Term

DEFENCES = ("medics", "shields", "glancing-hits-and-stuns")
RULES_OF_ONE_ROLL = {
    "hit-modifiers",
    "coherency",
    "hand-to-hand-combat",
    "demolition",
    "jet-packs",
    "adverse-conditions",
    *DEFENCES,
}
"""For speed, each is added only by the roll that it concerns. The effects of any other rule bear on every model."""


def effects(model: Model, rules: Rulebook, unit: UnitState | None = None) -> Effects:
    """Those of its gear, its training and its armour, and in a battle those of its statuses."""
    known, key = _by_statuses(model, rules), (*unit.condition(model.id).statuses, None, *unit.statuses) if unit else ()
    if key not in known:
        known[key] = _effects(model, rules, unit)
    return known[key]


@by_identity(1024)
def _by_statuses(_model: Model, _rules: Rulebook) -> dict[tuple[Status | None, ...], Effects]:
    """Where a model's effects are kept, by its own statuses and then its unit's."""
    return {}


def _effects(model: Model, rules: Rulebook, unit: UnitState | None) -> Effects:
    general = (each for each in rules.general_rules if each.id not in RULES_OF_ONE_ROLL)
    found = (unit.effects(model, rules) if unit else model.effects).plus(training(model, rules), *general)
    if unit and (own := unit.condition(model.id).statuses):
        found = found.without(
            lambda entry: entry.kind == "shield" and (SHIELD_OFF in own or SHIELD_DOWN.of(entry.link) in own)
        )
    return found.plus(armour(model, rules)).given({terms.ON_FOOT: True}) if is_on_foot(model) else found


def defences(model: Model, rules: Rulebook, unit: UnitState) -> Effects:
    """With the rules that give saves and immunities."""
    return effects(model, rules, unit).plus(*(rules[f"rule:{each}"] for each in DEFENCES))


@by_identity(4096)
def may(model: Model, action: Term) -> bool:
    return model.effects.allowed(action) is not None


def characteristic(model: Model, amount: Term, base: int | None = None) -> int:
    """After its gear. The base is its own figure, unless one is given."""
    start = model.figure(amount.id) if base is None else base
    if not model.effects.touches(amount):
        return start
    return int(model.effects.changed(amount, Breakdown((Reason("", start),))).total)


def hull(model: Model) -> int:
    return characteristic(model, terms.HULL)


def is_aircraft(model: Model) -> bool:
    return model.figures.get("sort") == "Aircraft"


def is_vehicle(model: Model) -> bool:
    return model.profile.kind == "vehicle"


def is_bike(model: Model) -> bool:
    """Or a trike, a quad or a skimmer."""
    return model.figures.get("sort") == "Bike" or "skimmer" in model.profile.tags


def is_on_foot(model: Model) -> bool:
    return model.profile.kind in ("troop", "robot")


def is_artificial(model: Model) -> bool:
    return model.profile.kind == "robot" or "robot" in model.profile.tags


def is_robot(model: Model) -> bool:
    """Not an android."""
    return is_artificial(model) and "android" not in model.profile.tags


def is_hero(model: Model) -> bool:
    return model.figures.get("training") == "Hero" and not is_vehicle(model)


def leads(model: Model) -> bool:
    return may(model, terms.LEADING)


def lives(unit: UnitState, model: Model) -> int:
    """The kills that it still takes to fell it."""
    return max(model.figure("wounds") - unit.wounds_on(model), 1)


def training(model: Model, rules: Rulebook) -> Entry:
    return rules[f"training:{model.figures.get('training', 'Regular')}"]


def second_training(model: Model, rules: Rulebook) -> Entry | None:
    is_allowed = is_hero(model) and rules["rule:heroes"].number("stacks_training")
    return rules.get(f"training:{model.figures.get('second_training')}") if is_allowed else None


def armour(model: Model, rules: Rulebook) -> Entry:
    return rules[f"armour:{model.figures.get('armour', 'UA')}"]


@by_identity(1024)
def gait(model: Model, rules: Rulebook) -> Entry | None:
    """The entry that has its rates of movement."""
    if named := rules.named(str(model.figures.get("moves_as", "")), ["armour", "locomotion"]):
        return named[0]
    if "open" in model.profile.figures:
        return model.profile
    return armour(model, rules) if is_on_foot(model) else next((item.entry for item in model.items("locomotion")), None)


def troop_roll(model: Model, rules: Rulebook, unit: UnitState | None = None) -> Reason:
    level = training(model, rules)
    base = modifier(level, "crew_roll" if is_vehicle(model) else "troop_roll", level.name)
    score = effects(model, rules, unit).changed(terms.TROOP_ROLL, Breakdown((base,)))
    return Reason(", ".join(each.why for each in score.reasons), score.total, base.origin)


def shields(unit: UnitState, model: Model) -> list[Entry]:
    """Those that still work, unless it has switched them off."""
    own = unit.condition(model.id).statuses
    worn = () if SHIELD_OFF in own else model.items("shield")
    return [item.entry for item in worn if SHIELD_DOWN.of(item.entry.link) not in own]


def as_it_fires(unit: UnitState, state: BattleState | None) -> UnitState:
    """Fire is simultaneous, so only a first shot's damage spoils a reply in the same phase."""
    if not state or state.moment.phase != turn.FIRING or AMBUSHED in unit.statuses:
        return unit

    def earlier(_model: str, condition: Condition) -> Condition:
        if AMBUSHED in condition.statuses:
            return condition
        kept = {status: since for status, since in condition.statuses.items() if since != state.moment}
        return replace(condition, statuses=kept)

    return unit.changed(unit.conditions, earlier)


def is_active(unit: UnitState, model: Model, state: BattleState | None) -> bool:
    """Whether it stands, or fell to ordinary fire in this very fire phase, and so stays until the end of it."""
    if not unit.is_slain(model):
        return True
    now, last = state.moment if state else None, unit.condition(model.id).injuries[-1]
    return (last.when, last.when.phase, last.cause) == (now, turn.FIRING, turn.FIRE)


def command_vehicles(unit: UnitState, state: BattleState | None) -> list[tuple[UnitState, Model]]:
    """Those that its army has on the table, each with its unit."""
    army = state.units_of(unit.side) if state else [unit]
    present = (each for each in army if not {FLED, OFF_TABLE} & each.statuses.keys())
    return [(each, model) for each in present for model in _commanders(each.unit) if is_active(each, model, state)]


@by_identity(256)
def _commanders(unit: Unit) -> list[Model]:
    return [model for model in unit.models if may(model, terms.COMMANDING)]


def is_commanded(unit: UnitState, state: BattleState | None) -> bool:
    return bool(command_vehicles(unit, state))


def leaders_near(
    unit: UnitState,
    inches: int,
    state: BattleState | None,
    counts: Callable[[Model], bool] = leads,
) -> Nearby:
    """What the map says of the leaders in its army's other units."""
    if state is None or not state.placings:
        return Nearby()
    friends = (each for each in state.units_of(unit.side) if each.id != unit.id and each.is_on_table)
    led = (each for each in friends if any(counts(run[0]) for run in each.runs))
    return survey_of(state).nearby(inches, unit, led)


def cover_of(unit: UnitState) -> Cover:
    return Cover(max((depth for depth, status in enumerate(IN_COVER, 1) if status in unit.statuses), default=0))
