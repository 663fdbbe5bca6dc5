"""What the GM can say of a unit."""

from collections.abc import Iterator

from gm_assistant.battle.events import Acted, Linked, ModelStatusSet, SideSet, StatusSet
from gm_assistant.battle.melees import are_locked
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.games.beamstrike import morale, profile, statuses, turn, weapons
from gm_assistant.games.beamstrike import vocabulary as terms
from gm_assistant.games.beamstrike.checks.machines import overloading
from gm_assistant.games.beamstrike.procedures import firers, shields
from gm_assistant.games.beamstrike.procedures.melee import can_fight
from gm_assistant.games.beamstrike.procedures.movement import why_not_advance
from gm_assistant.games.beamstrike.tracker import actors
from gm_assistant.plugin.orders import charging, clearing_models, doing, ending, parting, starting, with_verbs
from gm_assistant.plugin.tracker import Order
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.situation import Cover
from gm_assistant.rules.status import ABOARD, FLED, HIDDEN, IN_MELEE, OFF_TABLE, Status
from gm_assistant.wording import first_true

RARE = (statuses.SUPPRESSED, statuses.RALLIED, statuses.HULL_DOWN, statuses.LANDED, OFF_TABLE, statuses.EVACUATED, FLED)
OTHERS = "Other statuses"
ON_ONE_FIGURE = (
    ("One glanced", statuses.GLANCED, ""),
    ("One stunned", statuses.STUNNED, ""),
    ("One malfunctioning", statuses.FAULTY, OTHERS),
)


def orders(unit: UnitState, state: BattleState, rules: Rulebook) -> Iterator[Order]:
    verbs = {StatusSet(unit.id, statuses.CONCEALED): "Conceal"}
    if not all(map(profile.is_vehicle, unit.standing)):
        verbs[StatusSet(unit.id, statuses.DEPLOYED)] = "Deploy"
    return with_verbs(_orders(unit, state, rules), verbs)


def _orders(unit: UnitState, state: BattleState, rules: Rulebook) -> Iterator[Order]:
    moved = turn.move_deed(state.moment)
    grounded = "It must take off first." if statuses.LANDED in unit.statuses else ""
    yield doing(unit, moved, state, actors.why_not_move(unit, state) or grounded)
    yield doing(unit, statuses.FIRED, state, actors.GONE if FLED in unit.statuses else "")
    for status in (each for each in unit.statuses if each.id != statuses.HELD_BY.id):
        yield ending(unit, status, state, "A unit that has left the battle cannot come back." if status == FLED else "")
    yield from clearing_models(unit, state)
    has_moved, is_vehicle = unit.did(moved, state.moment), any(map(profile.is_vehicle, unit.standing))
    objections = {statuses.DEPLOYED: "Deploying takes a whole move phase."} if has_moved else {}
    if has_moved or profile.cover_of(unit) < (Cover.HARD if is_vehicle else Cover.SOFT):
        objections[statuses.CONCEALED] = (
            f"Concealment needs {'hard ' if is_vehicle else ''}cover, and a move phase spent still."
        )
    is_taken = any(each.id == statuses.HELD_BY.id for each in unit.statuses)
    captors = (
        [side for side in state.battle.sides if is_taken or side != unit.side] if morale.is_objective(unit) else []
    )
    usual = (statuses.DEPLOYED, statuses.CONCEALED, *map(statuses.HELD_BY.of, captors))
    heights = statuses.ALTITUDES if any(map(profile.is_aircraft, unit.standing)) else ()
    rare = (statuses.SPLIT_UP, *RARE) if unit.standing[1:] else RARE
    for group, offered in (("", (*usual, *heights)), ("Cover", statuses.IN_COVER), (OTHERS, (HIDDEN, *rare))):
        yield from (
            starting(unit, each, state, group, objections.get(each, ""))
            for each in offered
            if each not in unit.statuses
        )
    for title, status, group in ON_ONE_FIGURE:
        if spared := [model for model in unit.falling_order if model not in unit.models_with.get(status, ())]:
            yield Order(title, (ModelStatusSet(unit.id, (spared[0].id,), status),), group)
    for vehicle in unit.standing:
        group = f"Active shield of {unit.unit.label_of(vehicle)}" if unit.standing[1:] else "Active shield"
        for title, setting in shields.settings(unit, vehicle).items():
            if events := tuple(shields.switching_to(setting, unit, vehicle)):
                yield Order(title, events, group)
    is_broken = state.side_has(unit.side, statuses.BROKEN)
    title = "Its army is not broken" if is_broken else "Its army is broken"
    yield Order(title, (SideSet(unit.side, statuses.BROKEN, not is_broken),), OTHERS)
    yield from _links(unit, state, rules)
    for cover in statuses.IN_COVER if state.moment.phase in turn.MOVES and state.is_turn_of(unit) else ():
        # The move comes first, since it takes the unit out of any cover that it was in.
        where = state.label(cover).removeprefix("In ")
        events = Acted(unit.id, moved), StatusSet(unit.id, cover)
        yield Order(f"Moves into {where}", events, warning=actors.why_not_move(unit, state), verb=f"Into {where}")


def _links(unit: UnitState, state: BattleState, rules: Rulebook) -> Iterator[Order]:
    now, moved = state.moment, turn.move_deed(state.moment)
    is_action = now.phase in turn.MOVES and state.is_turn_of(unit) and unit.is_on_table and not actors.is_opening(state)
    spent = (Acted(unit.id, moved, is_told=False),) if is_action else ()

    def objection(carrier: UnitState) -> str:
        is_shut = any(carrier.effects(model, rules).forbidden(terms.LOADING) for model in carrier.standing)
        reasons = {
            "A vehicle must stay still while troops get on or off.": carrier.did(moved, now)
            or (is_action and carrier.statuses.get(statuses.LANDED) == now),
            "Nobody gets on or off a stunned vehicle.": is_shut,
            "Getting on or off takes a whole move phase.": unit.did(moved, now),
        }
        return first_true(reasons)

    yield from (parting(unit, IN_MELEE, foe, state) for foe in state.linked(unit, IN_MELEE))
    why_not_charge = actors.why_not_move(unit, state) or why_not_advance(unit, state)
    for foe in state.units.values() if any(map(can_fight, unit.standing)) else ():
        if foe.side != unit.side and foe.is_on_table and not are_locked(unit, foe):
            yield charging(unit, foe, [Acted(unit.id, moved)], "Moves into contact with", why_not_charge)
    carriers = state.linked(unit, ABOARD)
    for each in carriers:
        leaves = Linked(unit.id, ABOARD, each.id, on=False)
        yield Order(f"No longer aboard {each.name}", (leaves, *spent), warning=objection(each), verb="Get off")
    for other in (each for each in state.units.values() if each.is_in_play and each is not unit):
        if other.side != unit.side and other.is_on_table and firers.can_be_suppressed(unit):
            links = (Linked(unit.id, link, other.id) for link in (statuses.UNDER_FIRE, *_sure_frights(other, rules)))
            yield Order(other.name, tuple(links), state.label(statuses.UNDER_FIRE))
        if other.side == unit.side and not carriers and any(model.figure("capacity") for model in other.standing):
            riders = [unit, *state.riders(other)]
            crowd = overloading([model for each in riders for model in each.standing], other.standing, rules)
            warning = objection(other) or (crowd and f"{other.name} is too full: {crowd}.")
            yield Order(
                other.name, (Linked(unit.id, ABOARD, other.id), *spent), "Boards", warning, f"Board {other.name}"
            )


def _sure_frights(foe: UnitState, rules: Rulebook) -> list[Status]:
    """Those that it brings whichever of its suppressing weapons it fired."""
    carried = foe.for_each(foe.unit.models, lambda model: weapons.everything(model, rules))
    each_gun = [firers.frights(gun) for guns in carried for gun in guns if "suppresses" in gun.tags]
    return [link for first in each_gun[:1] for link in first if all(link in each for each in each_gun)]
