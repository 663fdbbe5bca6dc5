"""Who is fighting whom, who lost the round, and what the winner does next."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from gm_assistant.battle.events import Event, Gauged, Linked
from gm_assistant.battle.reminders import Reminder, Reply
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.turn import Moment, occasions
from gm_assistant.battle.units import Injury, UnitState
from gm_assistant.games.rogue_trader import gauges, morale, vocabulary
from gm_assistant.games.rogue_trader.morale import FOLLOW_UP, PURSUIT, Test
from gm_assistant.games.rogue_trader.statuses import FOUGHT, FRENZIED, HEIGHT, PURSUING, ROUTING
from gm_assistant.games.rogue_trader.tracker import routs
from gm_assistant.games.rogue_trader.turn import HAND_TO_HAND, MELEE, MOVEMENT
from gm_assistant.rules.status import IN_MELEE

FIRST_FLIGHT = 4
Blows = dict[tuple[tuple[int, str], str], Counter[str]]
"""By player turn and striker, the wounds that each unit took."""


def reminders(state: BattleState) -> Iterator[Reminder]:
    blows: Blows = defaultdict(Counter)
    for unit in state.units.values():
        for injury in unit.injuries:
            if injury.cause == MELEE:
                blows[injury.when.player_turn, injury.by][unit.id] += injury.wounds
    for unit in state.units.values():
        if unit.is_on_table:
            yield from _still_to_fight(unit, state)
            yield from _pursuits(unit, state) if ROUTING in unit.statuses else _lost_rounds(unit, blows, state)


def _still_to_fight(unit: UnitState, state: BattleState) -> Iterator[Reminder]:
    """A melee is fought only in the turns of the sides that are in it."""
    stage = state.schedule.stage(unit.side, HAND_TO_HAND)
    for foe in state.linked(unit, IN_MELEE):
        when = state.moment if stage.step == state.moment.step else stage.next_after(state.moment)
        if not (unit.did(FOUGHT, when) and foe.did(FOUGHT, when)):
            replies = Reply("No wounds"), Reply("They have parted", (Linked(unit.id, IN_MELEE, foe.id, on=False),))
            topic = "/".join(["melee", *sorted((unit.id, foe.id))])
            owed = Reminder(topic, when, "Melee", unit.id, "", "A round is to be fought.", replies, until=when)
            yield replace(owed, procedure="Hand-to-hand", other=foe.id)


def _lost_rounds(unit: UnitState, blows: Blows, state: BattleState) -> Iterator[Reminder]:
    for suffered in routs.injuries_by_turn(unit, state):
        struck = [injury for injury in suffered if injury.cause == MELEE]
        if not (struck and (result := _defeat(unit, struck, blows, state))):
            continue
        winners, is_flying = _winners(struck, state), gauges.is_flying(unit)
        is_air_to_ground = bool(winners) and all(gauges.is_flying(each) != is_flying for each in winners)
        retreat = "Push it back 2″."
        if is_air_to_ground:
            retreat = "It goes up a level." if is_flying else "It stays where it is."
        test = routs.rout_test(unit, struck[0], f"Lost the round, {result} in wounds. {retreat}", state)
        if routs.can_be_routed(unit, struck[0].by, state) and test.key not in state.answered:
            yield test
            continue
        if is_air_to_ground:
            yield from [_driven_up(unit, winners, struck[0].when)] if is_flying else []
            continue
        for winner in winners:
            if FRENZIED not in winner.statuses and _may_follow(winner, unit, state):
                reason = f"{unit.name} is pushed back 2″. No test is needed to hold a wall."
                yield _restraint(FOLLOW_UP, winner, unit, struck[0].when, reason, "Follows up", state)


def _may_follow(winner: UnitState, loser: UnitState, state: BattleState) -> bool:
    stays = winner.effects(winner.standing[0], state.rules).forbidden(vocabulary.FOLLOWING_UP)
    return not (stays or morale.holds_its_ground(loser, state.rules))


def _driven_up(unit: UnitState, winners: list[UnitState], when: Moment) -> Reminder:
    events: list[Event] = [Linked(unit.id, IN_MELEE, each.id, on=False) for each in winners]
    for model in filter(gauges.can_fly, unit.standing):
        height = gauges.HEIGHT_BAND * (gauges.height_band(unit, model) + 1)
        events.append(Gauged(unit.id, model.id, HEIGHT, min(height, gauges.HIGHEST)))
    reason, done = "It goes up one level, which ends the fight. Nobody follows up.", Reply("Done", tuple(events))
    return Reminder(f"driven up/{unit.id}/{when.turn}/{when.side}", when, "Driven off", unit.id, "", reason, (done,))


def _defeat(unit: UnitState, struck: list[Injury], blows: Blows, state: BattleState) -> str:
    turn, taken = struck[0].when.player_turn, Counter[str]()
    for injury in struck:
        taken[injury.by] += injury.wounds
    dealt = Counter(blows.get((turn, unit.id), {}))
    if "" in taken:
        # Wounds entered with no opponent picked are set against each other.
        dealt[""] = sum(wounds for each, wounds in blows[turn, ""].items() if state.units[each].side != unit.side)
    # Beating one enemy while losing to another is a draw.
    return "" if not taken - dealt or dealt - taken else f"{dealt.total()} to {taken.total()}"


def _winners(struck: list[Injury], state: BattleState) -> list[UnitState]:
    winners = (state.units.get(each) for each in dict.fromkeys(injury.by for injury in struck))
    return [unit for unit in winners if unit and unit.is_on_table and ROUTING not in unit.statuses]


def _pursuits(routers: UnitState, state: BattleState) -> Iterator[Reminder]:
    broke = routers.statuses[ROUTING]
    struck = [injury for injury in routers.injuries_during(broke) if injury.cause == MELEE]
    for winner in _winners(struck, state):
        is_busy = any(ROUTING not in foe.statuses for foe in state.linked(winner, IN_MELEE))
        if not is_busy and 2 * max(routs.moves(winner, state.rules)) >= FIRST_FLIGHT:
            reason = f"{routers.name} runs {FIRST_FLIGHT}″, and is pursued as far unless this is passed."
            yield _restraint(PURSUIT, winner, routers, broke, reason, "Pursues", state)
    for pursuer in state.linked(routers, IN_MELEE):
        if PURSUING in pursuer.statuses:
            stage = state.schedule.stage(routers.side, MOVEMENT)
            for when in occasions([stage], pursuer.statuses[PURSUING], state.moment):
                reason = f"It keeps up with {routers.name}, if it can, unless this is passed."
                chase = _restraint(PURSUIT, pursuer, routers, when, reason, "Pursues", state)
                outrun = Reply("Is outrun", (Linked(pursuer.id, IN_MELEE, routers.id, on=False),))
                yield replace(chase, replies=(*chase.replies, outrun))


def _restraint(
    test: Test, unit: UnitState, foe: UnitState, when: Moment, reason: str, willingly: str, state: BattleState
) -> Reminder:
    """The unit may choose to do what failing would make it."""
    passed, failed = test.replies(unit, [foe.id])
    replies, topic = (passed, failed, Reply(willingly, failed.events)), f"{test.name}/{unit.id}/{foe.id}"
    until = state.schedule.end_of_this_turn(when) if test == FOLLOW_UP else None
    leadership = morale.steadiness(unit, "Ld", state.rules)
    return Reminder(topic, when, test.name, unit.id, "", reason, replies, leadership, until=until)
