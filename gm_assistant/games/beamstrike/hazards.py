"""The wire, minefields and booby traps that a unit has met, by the map."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.battle.battlefield import MapItem, MapItemKind
from gm_assistant.battle.events import Mapped
from gm_assistant.battle.reminders import DONE, Reminder, Reply
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.games.beamstrike import profile, statuses
from gm_assistant.games.beamstrike.kinds import POWERED
from gm_assistant.plugin.hazards import Meeting, MineSort, meetings, revealing
from gm_assistant.rules.entry import Entry, Row, Throw
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import tenths

OBSTACLE, BLAST = "Obstacle", "Automatic hit"
"""The procedures that settle them."""
SAFE, STOPPED = "passes safely", "cannot cross"
TRAP_REACH = 1.5
SIZES = {"mines": (8, 4), "trap": (2 * TRAP_REACH, 2 * TRAP_REACH), "wire": (4, 0.5)}
GOES_OFF = "It goes off"


class Hazard(NamedTuple):
    """A roll that a unit owes."""

    reminder: Reminder
    item: MapItem
    entry: Entry
    """The obstacle, or for a trap that has gone off, its charge."""


def _drive(model: Model, rules: Rulebook) -> set[str]:
    """The tags of its locomotion. A vehicle that moves as a trooper does is on legs."""
    gait = profile.gait(model, rules)
    if profile.is_aircraft(model):
        return {"floats"}
    if gait and gait.kind == "locomotion":
        return set(gait.tags)
    return {"legged"} if profile.is_vehicle(model) else set()


def _at_wire(model: Model, rules: Rulebook) -> int | str:
    if drive := _drive(model, rules):
        return 0 if "trike" in drive else 1 if "wheeled" in drive else SAFE
    return 0 if model.figures.get("armour") in POWERED else STOPPED


def _among_mines(model: Model, rules: Rulebook) -> int | str:
    drive = _drive(model, rules)
    if drive & {"trike", "hovers", "legged"}:
        return 2
    if drive:
        return SAFE if "floats" in drive else 3
    return 1 if model.figures.get("armour") in POWERED else 0


def _near_a_trap(model: Model, _rules: Rulebook) -> int | str:
    if profile.is_vehicle(model):
        return 2
    return 1 if model.effects.has("scout") or model.effects.has("sapper") else 0


ROLLS: dict[str, Callable[[Model, Rulebook], int | str]] = {
    "wire": _at_wire,
    "mines": _among_mines,
    "trap": _near_a_trap,
}
"""By an obstacle's tag: the place of the roll that a model makes there, or else why it makes none."""


def obstacles(rules: Rulebook) -> list[tuple[Entry, str]]:
    """Each with its tag."""
    return [(each, tag) for each in rules.entries("scenery") for tag in ROLLS if tag in each.tags]


def sorts(rules: Rulebook) -> list[MineSort]:
    every = obstacles(rules)
    return [MineSort(each.link, each.name, size) for tag, size in SIZES.items() for each, own in every if own == tag]


def charge_of(row: Row, rules: Rulebook) -> Entry | None:
    """A row links to the munition that goes off, or else to the status that it leaves."""
    return rules.get(row.entry) if row.entry.startswith("munition:") else None


def first_owed(unit: UnitState, state: BattleState | None) -> Hazard | None:
    """They come one at a time, since a roll in the calculator settles all that the unit is shown to owe there."""
    if state is None:
        return None
    near = (each for each in meetings(unit, state, TRAP_REACH) if each.item.sort is MapItemKind.MINES)
    on_foot = (met for met in near if met.unit.statuses.keys().isdisjoint((statuses.FLYING_LOW, statuses.FLYING_HIGH)))
    owed = (hazard for met in on_foot for hazard in _hazards(met, state))
    return next((each for each in owed if each.reminder.key not in state.answered), None)


def _hazards(met: Meeting, state: BattleState) -> Iterator[Hazard]:
    rules, unit = state.rules, met.unit
    entry = (rules.get(met.item.entry) if met.item.entry else None) or rules["scenery:Minefield"]
    tag = next((each for each in ROLLS if each in entry.tags), "")
    if not tag or (round(met.from_centre, 1) > TRAP_REACH if tag == "trap" else met.inches):
        return
    models = [run[0] for run in unit.runs]
    places = dict.fromkeys(ROLLS[tag](each, rules) for each in list(filter(profile.is_vehicle, models)) or models)
    throws = [entry.rolls[each] for each in places if isinstance(each, int) and each < len(entry.rolls)]
    if tag == "trap":
        yield from _trap(met, entry, throws, state)
    elif throws:
        scores = " ".join(f"{throw.name}: {_risks(throw)}." for throw in throws)
        others = " The rest cannot cross." if STOPPED in places else ""
        reason = f"It has moved over {met.item.in_sentence}. Roll a D6 for each that did. {scores}{others}"
        reminder = met.reminder(entry.name, reason, OBSTACLE)
        # A minefield is rolled for once in a turn, though a turn has two moves.
        this_turn = f"{reminder.topic}@{met.when.turn}."
        if tag != "mines" or not any(key.startswith(this_turn) for key in state.answered):
            yield Hazard(replace(reminder, replies=(*reminder.replies, Reply("Jumped clear"))), met.item, entry)
    elif STOPPED in places:
        reason = f"It has come to {met.item.in_sentence}, and cannot cross while that is whole."
        yield Hazard(met.reminder(entry.name, reason), met.item, entry)


def _risks(throw: Throw) -> str:
    risks = (row for row in throw.rows if row.entry)
    return ", ".join(f"{row.scores[0]}{'+' if row.scores[1:] else ''} {row.text.lower()}" for row in risks)


def _trap(met: Meeting, entry: Entry, throws: list[Throw], state: BattleState) -> Iterator[Hazard]:
    """Its roll, for the likeliest to set it off, and then its blast."""
    if met.began is not None and round(met.began, 1) <= TRAP_REACH:
        # It rolled when it came so near.
        return
    sprung = ((row.scores.start, throw.name, row) for throw in throws for row in throw.rows if row.entry)
    likeliest = min(sprung, key=lambda each: each[0], default=None)
    if likeliest is None or (charge := charge_of(likeliest[2], state.rules)) is None:
        return
    reason = f"It came within {tenths(met.from_centre)}″ of {met.item.in_sentence}, which goes off on this score."
    replies = [Reply(GOES_OFF, revealing(met.item)), Reply("Nothing")]
    if any(model.effects.has("sapper") for model in met.unit.standing):
        reason += " A sapper who stops short may try to disarm it instead, in the calculator's Obstacle."
        replies.append(Reply("Disarmed", (Mapped(met.item, is_gone=True),)))
    test = TargetNumber.at_least(entry.name, likeliest[1].lower(), likeliest[0])
    trigger = replace(met.reminder(entry.name, reason), replies=tuple(replies), test=test)
    yield Hazard(trigger, met.item, entry)
    if state.answered.get(trigger.key) == GOES_OFF:
        gone = (Mapped(met.item, is_gone=True),)
        reason = f"{charge.name}, blast {charge.number('blast')}. Whoever set it off is hit with no roll."
        blast = replace(trigger, topic=f"{trigger.topic}/blast", title="Booby trap's blast", reason=reason, test=None)
        yield Hazard(
            replace(blast, replies=(Reply(DONE.name, gone),), procedure=BLAST, if_waived=gone), met.item, charge
        )
