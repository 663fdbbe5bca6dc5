"""What the GM can say of a unit, who may still act, and what follows from each unasked."""

from collections.abc import Iterator

from msgspec.structs import replace

from gm_assistant.game.tracking import Actor, Order
from gm_assistant.play.events import Acted, Event, Linked, Marked, SideSet, StatusSet, Wounded
from gm_assistant.play.state import BattleState
from gm_assistant.play.turn import Moment
from gm_assistant.play.units import ABOARD, FLED, OFF_TABLE, UnitState
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.systems.beamstrike import figures, turn
from gm_assistant.systems.beamstrike.checks.machines import overloading
from gm_assistant.systems.beamstrike.procedures import firing
from gm_assistant.systems.beamstrike.tracker.squads import is_hidden_sniper

RARE = (turn.SUPPRESSED, turn.RALLIED, turn.HULL_DOWN, turn.LANDED, OFF_TABLE, FLED)
IMMOBILE = {turn.GLANCED, turn.STUNNED, turn.IMMOBILISED, turn.FAULTY}


def actors(state: BattleState) -> list[Actor]:
    now, found = state.moment, []
    deed = next((phase.deed for phase in (*turn.MOVES, turn.FIRING) if phase.name == now.phase), "")
    for unit in sorted(state.units.values(), key=lambda unit: unit.side != now.side) if deed else ():
        if unit.did(deed, now) or {OFF_TABLE, FLED} & unit.statuses.keys() or state.linked(unit, ABOARD):
            continue
        if deed == turn.FIRED:
            if any(model.items("weapon", "pack") for model in firing.able(unit, state)):
                found.append(Actor(unit.id, unit.name + " (dying)" * (not unit.standing)))
        elif unit.side == now.side and any(_can_move(unit, model.id, model.profile.kind) for model in unit.standing):
            found.append(Actor(unit.id, unit.name))
    return found


def _can_move(unit: UnitState, model_id: str, kind: str) -> bool:
    return kind not in ("emplacement", "asset") and not IMMOBILE & unit.condition(model_id).marks.keys()


def _move_deed(now: Moment) -> str:
    return turn.MOVED_AGAIN if now.phase in (turn.SECOND_MOVE.name, turn.CLOSE_COMBAT.name) else turn.MOVED


def orders(unit: UnitState, state: BattleState, rules: Rulebook) -> Iterator[Order]:
    now, moved = state.moment, _move_deed(state.moment)
    has_moved = unit.did(moved, now)
    for deed in (moved, turn.FIRED):
        is_done = unit.did(deed, now)
        warning = "It has left the battle." if FLED in unit.statuses else ""
        yield Order(
            f"Has not {deed.lower()}" if is_done else deed, (Acted(unit.id, deed, not is_done),), warning=warning
        )
    for status in unit.statuses:
        yield Order(f"No longer {status[0].lower()}{status[1:]}", (StatusSet(unit.id, status, on=False),))
    for mark, models in unit.marked.items():
        yield Order(f"Clear “{mark}”", (Marked(unit.id, tuple(model.id for model in models), mark, on=False),))
    objections = {
        turn.DEPLOYED: "Deploying takes a whole move phase." * has_moved,
        turn.CONCEALED: "Concealment needs cover, and a move phase spent still."
        * (has_moved or not figures.cover_of(unit)),
    }
    held = [turn.HELD_BY + army.name for army in state.battle.armies if army.id != unit.side]
    is_objective = any("objective" in model.profile.tags for model in unit.standing)
    for group, statuses in (
        ("", (*objections, *held * is_objective)),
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
            yield Order(title, (Marked(unit.id, (spared[0].id,), mark),), group)
    is_broken = state.side_has(unit.side, turn.BROKEN)
    yield Order(
        f"Its army is {'not ' * is_broken}broken", (SideSet(unit.side, turn.BROKEN, not is_broken),), "Other statuses"
    )
    yield from _links(unit, state, rules)


def _links(unit: UnitState, state: BattleState, rules: Rulebook) -> Iterator[Order]:
    def objection(carrier: UnitState) -> str:
        is_moving = carrier.did(_move_deed(state.moment), state.moment)
        return "A vehicle must stay still while troops get on or off." * is_moving

    carriers = state.linked(unit, ABOARD)
    for each in carriers:
        yield Order(
            f"No longer aboard {each.name}", (Linked(unit.id, ABOARD, each.id, on=False),), warning=objection(each)
        )
    for other in (each for each in state.units.values() if each.is_in_play and each is not unit):
        if other.side != unit.side and other.is_on_table and firing.can_be_suppressed(unit):
            yield Order(other.name, (Linked(unit.id, turn.UNDER_FIRE, other.id),), turn.UNDER_FIRE)
        if (
            other.side == unit.side
            and not carriers
            and any(figures.figure(model, "capacity") for model in other.standing)
        ):
            riders = [each for each in state.units.values() if each is unit or (ABOARD, other.id) in each.links]
            crowd = overloading([model for each in riders for model in each.standing], other.standing, rules)
            warning = objection(other) or (crowd and f"{other.name} is too full: {crowd}.")
            yield Order(other.name, (Linked(unit.id, ABOARD, other.id),), "Boards", warning)


def consequences(event: Event, state: BattleState, rules: Rulebook) -> Iterator[Event]:
    now, schedule = state.moment, state.schedule
    match event:
        case Marked(on=True, until=None) if event.mark == turn.GLANCED:
            fires = (schedule.stage(side, turn.FIRING.name).next_after(now) for side in state.battle.sides)
            yield replace(event, until=min(fires))
        case Marked(on=True, until=None) if event.mark == turn.STUNNED and not _is_of_vehicles(event, state):
            yield replace(
                event, until=now.in_turn(now.turn + int(rules["rule:Glancing hits and stuns"].number("stun_turns")))
            )
        case Marked(on=True, until=None) if event.mark == turn.SPENT:
            yield replace(event, until=schedule.end_of_this_turn(now))
        case Acted(on=True):
            yield event
            keeps_cover = event.deed == turn.FIRED and is_hidden_sniper(state.units[event.unit])
            lost = (
                (turn.CONCEALED, turn.DEPLOYED, turn.HULL_DOWN, *turn.IN_COVER)
                if event.deed != turn.FIRED
                else (turn.CONCEALED,)
            )
            yield from (StatusSet(event.unit, each, on=False) for each in lost if not keeps_cover)
        case StatusSet(on=True) if event.status in turn.IN_COVER or event.status.startswith(turn.HELD_BY):
            others = (
                each
                for each in state.units[event.unit].statuses
                if each[:3] == event.status[:3] and each != event.status
            )
            yield from (*(StatusSet(event.unit, each, on=False) for each in others), event)
        case StatusSet(on=False) if event.status == turn.SUPPRESSED:
            yield event
            foes = (each for each in state.units[event.unit].linked(turn.SUPPRESSED_BY) if each in state.units)
            yield from (Linked(event.unit, turn.SUPPRESSED_BY, each, on=False) for each in foes)
        case Wounded():
            yield event
            after = state.after(event)
            for unit in after.units.values():
                if (turn.SUPPRESSED_BY, event.unit) in unit.links and not after.linked(unit, turn.SUPPRESSED_BY):
                    yield from consequences(StatusSet(unit.id, turn.SUPPRESSED, on=False), after, rules)
        case _:
            yield event


def _is_of_vehicles(event: Marked, state: BattleState) -> bool:
    return any(model and figures.is_vehicle(model) for model in map(state.units[event.unit].unit.model, event.models))
