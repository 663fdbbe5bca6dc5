"""What a figure is: its training, its armour, and what its skills and gear add."""

from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.forces.roster import Model
from gm_assistant.games.beamstrike.turn import COVERS, IN_COVER
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.reasons import Reason, modifier
from gm_assistant.rules.rulebook import Rulebook


def carries(model: Model, name: str) -> int:
    return sum(item.count for item in model.gear if item.entry.name == name)


def is_vehicle(model: Model) -> bool:
    return model.profile.kind == "vehicle"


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
    return bool(carries(model, "Leadership"))


def training(model: Model, rules: Rulebook) -> Entry:
    return rules[f"training:{model.figures.get('training', 'Regular')}"]


def second_training(model: Model, rules: Rulebook) -> Entry | None:
    is_allowed = is_hero(model) and rules["rule:Heroes"].number("stacks_training")
    return rules.get(f"training:{model.figures.get('second_training')}") if is_allowed else None


def armour(model: Model, rules: Rulebook) -> Entry:
    return rules[f"armour:{model.figures.get('armour', 'UA')}"]


def gait(model: Model, rules: Rulebook) -> Entry | None:
    """The entry that has its rates of movement."""
    if named := rules.named(str(model.figures.get("moves_as", "")), ["armour", "locomotion"]):
        return named[0]
    if "open" in model.profile.figures:
        return model.profile
    return armour(model, rules) if is_on_foot(model) else next((item.entry for item in model.items("locomotion")), None)


def bonuses(model: Model, key: str) -> list[Reason]:
    gear = model.items("skill", "trait", "accessory")
    return [
        modifier(item.entry, key, item.entry.name.lower(), item.count) for item in gear if key in item.entry.figures
    ]


def troop_roll(model: Model, rules: Rulebook) -> Reason:
    level = training(model, rules)
    return modifier(level, "crew_roll" if is_vehicle(model) else "troop_roll", level.name)


def shields(unit: UnitState, model: Model) -> list[Entry]:
    """Those that still work."""
    marks = unit.condition(model.id).marks
    return [item.entry for item in model.items("shield") if f"{item.entry.name} down" not in marks]


def is_commanded(unit: UnitState, state: BattleState | None) -> bool:
    """Whether its army has a command vehicle on the table."""
    army = state.units_of(unit.side) if state else [unit]
    return any(carries(model, "Command array") for each in army if each.is_on_table for model in each.standing)


def cover_of(unit: UnitState) -> int:
    """A place in COVERS."""
    return max((level for level, status in enumerate(IN_COVER, 1) if status in unit.statuses), default=0)


def cover_key(level: int) -> str:
    return list(COVERS)[max(0, min(level, len(COVERS) - 1))]
