"""What aliens owe: their races' rules for moving, lost leaders, eggs and infiltrators."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from gm_assistant.battle.events import StatusSet, Wounded
from gm_assistant.battle.reminders import Reminder, Reply
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.forces.building import stock_model
from gm_assistant.forces.roster import Model, Unit
from gm_assistant.games.beamstrike import profile, statuses, turn
from gm_assistant.games.beamstrike import vocabulary as terms
from gm_assistant.plugin.recurring import each_turn
from gm_assistant.remembering import by_identity
from gm_assistant.rules import names
from gm_assistant.rules.entry import Row
from gm_assistant.rules.kinds import Use
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.status import ABOARD, OFF_TABLE


def reminders(unit: UnitState, state: BattleState) -> Iterator[Reminder]:
    owed = partial(each_turn, state, unit, turn.MOVES, is_fleeting=True)
    is_led = any(map(profile.leads, unit.standing))
    is_aboard = bool(state.linked(unit, ABOARD))
    walkers = (run[0] for run in unit.runs if run[0].post != "Passenger")
    said = (text for model in walkers for text in _before_moving(model, is_led, is_aboard, state.rules))
    if reason := " ".join(dict.fromkeys(said)):
        every = owed("Before it moves", reason=reason)
        yield from (each for each in every if not unit.did(turn.move_deed(each.when), each.when))
    if not is_led and statuses.CONFUSED not in unit.statuses and _tagged(unit.standing, "needs-leader"):
        replies = Reply("Confused", (StatusSet(unit.id, statuses.CONFUSED),)), Reply("A leader is near")
        reason = "Unless another leader of its race is within 3″, it cannot move, and fires at −2."
        yield from owed(
            "No leader", sides=state.battle.sides, reason=reason + _by_the_map(unit, state), replies=replies
        )
    elif statuses.CONFUSED in unit.statuses:
        replies = Reply("Still confused"), Reply("It has a leader", (StatusSet(unit.id, statuses.CONFUSED, on=False),))
        reason = f"It joins any leader within 3″.{_by_the_map(unit, state)}"
        yield from owed("Confused", statuses.CONFUSED, reason=reason, replies=replies)
    yield from _shutdown(unit, state)
    for model in (each for each in unit.standing if each.profile.rolls):
        yield from _breeding(unit, model, state)


def _by_the_map(unit: UnitState, state: BattleState) -> str:
    found, is_ruled_out = profile.leaders_near(unit, 3, state)
    if found:
        return f" On the map {found}, and has a leader."
    return " On the map none is so near." if is_ruled_out else ""


def _tagged(models: list[Model], tag: str) -> list[Model]:
    return [model for model in models if tag in model.profile.tags]


def _shutdown(unit: UnitState, state: BattleState) -> Iterator[Reminder]:
    """With no controller in their own unit, theirs may be any that the army fields apart."""
    idle = _tagged(unit.standing, "controlled")
    if not idle or _tagged(unit.standing, "controller"):
        return
    if _tagged(list(unit.unit.models), "controller"):
        posts, reason = [unit], "Their controller is dead. Once this phase's shots are over, remove them as lost."
    else:
        posts = [each for each in state.units_of(unit.side) if not _tagged(list(each.unit.models), "controlled")]
        reason = "A controller is dead. If it was theirs, remove them as lost once this phase's shots are over."
    deaths = [
        post.condition(model.id).injuries[-1].when
        for post in posts
        for model in _tagged(list(post.unit.models), "controller")
        if post.is_slain(model)
    ]
    if deaths:
        lost = Wounded(unit.id, {model.id: 1 for model in idle}, tuple(model.id for model in idle), turn.MISHAP)
        replies = (Reply("Done", (lost,)),)
        yield Reminder(f"shutdown/{unit.id}", max(deaths), "Shutting down", unit.id, "", reason, replies)


def _breeding(unit: UnitState, model: Model, state: BattleState) -> Iterator[Reminder]:
    """A profile's rolls of every turn. A row that links to a profile brings that figure onto the table."""
    for throw in (each for each in model.profile.rolls if each.every):
        owed = each_turn(state, unit, turn.END, throw.name, model=model.id, is_fleeting=True, dice=throw.dice)
        for each in owed:
            # Working out an edit is slow, so only what can be answered now has one.
            is_due = each.when == state.moment and each.key not in state.answered
            newcomer = f"{model.id}-{each.when.turn}" if is_due else ""
            yield replace(each, replies=tuple(_reply(row, newcomer, unit.side, state) for row in throw.rows))


def _reply(row: Row, newcomer: str, side: str, state: BattleState) -> Reply:
    entry = state.rules.get(row.entry) if row.entry and newcomer else None
    if entry is None or state.rules.kind(entry.kind).use is not Use.PROFILE:
        return Reply(row.text, scores=row.scores)
    roster, model = state.roster(side), replace(stock_model(entry, state.rules), id=newcomer)
    added = Unit(f"{newcomer}-unit", names.unused(entry.name, (each.name for each in roster.units)), (model,))
    sequel = "Place it alongside." if "independent" in entry.tags else "It joins the nearest squad of its breed."
    return Reply(row.text, (state.edit_of(side, replace(roster, units=(*roster.units, added))),), sequel, row.scores)


def is_infiltrator(unit: Unit) -> bool:
    return all("infiltrator" in model.profile.tags for model in unit.models)


def _can_be_mimicked(model: Model) -> bool:
    return profile.is_on_foot(model) and not model.effects.has("finds-infiltrators")


def unmasking(unit: UnitState, state: BattleState) -> Iterator[Reminder]:
    """It comes concealed, which gives it a first shot. The row that brings it links to that status."""
    others = (each for each in state.units.values() if each.side != unit.side and each.is_on_table)
    if not any(map(_can_be_mimicked, (run[0] for each in others for run in each.runs))):
        return
    comes = StatusSet(unit.id, OFF_TABLE, on=False), StatusSet(unit.id, statuses.CONCEALED)
    sequel = "Place it among a random enemy squad on foot. It takes a first shot, and is then seen by all."
    for throw in unit.standing[0].profile.rolls[:1]:
        replies = tuple(
            Reply(row.text, comes, sequel, row.scores) if row.entry else Reply(row.text, scores=row.scores)
            for row in throw.rows
        )
        yield from each_turn(state, unit, turn.FIRING, throw.name, is_fleeting=True, dice=throw.dice, replies=replies)


@by_identity(1024)
def _before_moving(model: Model, is_led: bool, is_aboard: bool, rules: Rulebook) -> list[str]:
    facts = {terms.LED: is_led, terms.ABOARD: is_aboard}
    return profile.effects(model, rules).given(facts).reminders(terms.ON_OWN_MOVE)
