"""Who is fighting whom, who lost the round, and what the winner does next."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.battle.events import Event, Gauged, Linked
from gm_assistant.battle.melees import are_locked, melee_of
from gm_assistant.battle.reminders import Reminder, Reply
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.turn import SET_UP, Moment, occasions
from gm_assistant.battle.units import Injury, UnitState
from gm_assistant.games.rogue_trader import gauges, morale, vocabulary
from gm_assistant.games.rogue_trader.morale import FOLLOW_UP, PURSUIT, Test
from gm_assistant.games.rogue_trader.procedures import victims
from gm_assistant.games.rogue_trader.statuses import FOUGHT, FRENZIED, HEIGHT, PURSUING, ROUTING
from gm_assistant.games.rogue_trader.tracker import routs
from gm_assistant.games.rogue_trader.turn import HAND_TO_HAND, MELEE, MOVEMENT
from gm_assistant.rules.status import IN_MELEE
from gm_assistant.wording import listed

FIRST_FLIGHT = 4
Blows = dict[tuple[tuple[int, str], str], Counter[str]]
"""By player turn and striker, the wounds that each unit took."""


class Defeat(NamedTuple):
    """A round that a unit has lost."""

    loser: UnitState
    when: Moment
    victors: list[UnitState]
    test: Reminder | None
    """Its rout test, while that is owed."""
    is_air_to_ground: bool
    is_attributed: bool
    """Whether every wound has a known striker."""


def reminders(state: BattleState) -> Iterator[Reminder]:
    """A round is decided only when every fight of its melee has been fought."""
    blows: Blows = defaultdict(Counter)
    for unit in state.units.values():
        for injury in unit.injuries:
            if injury.cause == MELEE:
                blows[injury.when.player_turn, injury.by][unit.id] += injury.wounds
    if not (blows or any(unit.links for unit in state.units.values())):
        return
    present = [unit for unit in state.units.values() if unit.is_on_table]
    fights = [each for unit in present for each in _still_to_fight(unit, blows, state)]
    yield from fights
    unfought = (each for each in fights if each.when == state.moment and each.key not in state.answered)
    undecided = {unit.id for each in unfought for unit in melee_of(state.units[each.unit], state)}
    defeats = [
        each
        for unit in present
        if ROUTING not in unit.statuses
        for each in _defeats(unit, blows, state)
        if unit.id not in undecided or each.when.player_turn != state.moment.player_turn
    ]
    for each in defeats:
        yield from [each.test] if each.test else _retreat(each, state)
    yield from _follow_ups(defeats, state)
    testing = {each.loser.id for each in defeats if each.test}
    for unit in present:
        if ROUTING in unit.statuses:
            yield from _pursuits(unit, blows, testing, state)


def _still_to_fight(unit: UnitState, blows: Blows, state: BattleState) -> Iterator[Reminder]:
    """A melee is fought only in the turns of the sides that are in it."""
    foes = state.linked(unit, IN_MELEE)
    for foe in foes:
        stage = state.schedule.stage(unit.side, HAND_TO_HAND)
        when = state.moment if stage.step == state.moment.step else stage.next_after(state.moment)
        # Two units that both have other foes may each have fought, and yet not each other.
        is_crossed = len(foes) > 1 and len(state.linked(foe, IN_MELEE)) > 1
        have_met = not is_crossed or _dealt(unit, foe, when, blows) or _dealt(foe, unit, when, blows)
        have_fought = unit.did(FOUGHT, when) and foe.did(FOUGHT, when)
        if not (have_fought and (have_met or not (_has_blows_left(unit) or _has_blows_left(foe)))):
            replies = Reply("No wounds"), Reply("They have parted", (Linked(unit.id, IN_MELEE, foe.id, on=False),))
            topic = "/".join(["melee", *sorted((unit.id, foe.id))])
            owed = Reminder(topic, when, "Melee", unit.id, "", "A round is to be fought.", replies, until=when)
            yield replace(owed, procedure="Hand-to-hand", other=foe.id)


def _has_blows_left(unit: UnitState) -> bool:
    """For a unit that has several fights. Each model strikes in only one, and routers in none."""
    fresh = (model for model in victims.exposed(unit) if FOUGHT not in unit.condition(model.id).statuses)
    return ROUTING not in unit.statuses and any(fresh)


def _dealt(unit: UnitState, victim: UnitState, when: Moment, blows: Blows) -> int:
    return dealt[victim.id] if (dealt := blows.get((when.player_turn, unit.id))) else 0


def _defeats(unit: UnitState, blows: Blows, state: BattleState) -> Iterator[Defeat]:
    for suffered in routs.injuries_by_turn(unit, state):
        struck = [injury for injury in suffered if injury.cause == MELEE]
        if not struck or _is_past(unit, struck[0], state):
            continue
        if not (result := _score_of_defeat(unit, struck, blows, state)):
            continue
        victors, is_flying = _victors(unit, struck, blows, state), gauges.is_flying(unit)
        is_air_to_ground = bool(victors) and all(gauges.is_flying(each) != is_flying for each in victors)
        retreat = "Push it back 2″."
        if is_air_to_ground:
            retreat = "It goes up a level." if is_flying else "It stays where it is."
        test = routs.rout_test(unit, struck[0], f"Lost the round, {result} in wounds. {retreat}", state)
        is_owed = test.key not in state.answered and any(routs.can_be_routed(unit, each.by, state) for each in struck)
        is_attributed = all(each.by for each in struck)
        yield Defeat(unit, struck[0].when, victors, test if is_owed else None, is_air_to_ground, is_attributed)


def _is_past(loser: UnitState, first: Injury, state: BattleState) -> bool:
    """Once a round's turn is over, only its rout test can still be owed, or a flyer's climb."""
    if state.moment <= state.schedule.end_of_this_turn(first.when) or gauges.is_flying(loser):
        return False
    return routs.rout_test(loser, first, "", state).key in state.answered


def _retreat(defeat: Defeat, state: BattleState) -> Iterator[Reminder]:
    """Of a loser that has not routed."""
    loser = defeat.loser
    if defeat.is_air_to_ground:
        yield from [_driven_up(loser, defeat.victors, defeat.when)] if gauges.is_flying(loser) else []
        return
    staying = [foe for foe in state.linked(loser, IN_MELEE) if foe not in defeat.victors]
    if staying and defeat.is_attributed and not morale.holds_its_ground(loser, state.rules):
        reason = f"It goes back 2″, away from {listed(foe.name for foe in staying)}: only winners follow up."
        yield _parting("Pushed back", loser, staying, defeat.when, reason, state)


def _parting(
    title: str, unit: UnitState, foes: list[UnitState], when: Moment, reason: str, state: BattleState
) -> Reminder:
    parted = tuple(Linked(unit.id, IN_MELEE, foe.id, on=False) for foe in foes)
    replies, until = (Reply("They part", parted), Reply("Still in contact")), state.schedule.end_of_this_turn(when)
    return Reminder(f"{title}/{unit.id}", when, title, unit.id, "", reason, replies, until=until)


def _follow_ups(defeats: list[Defeat], state: BattleState) -> Iterator[Reminder]:
    """A winner tests once, when all whom it beat have taken their rout tests."""
    wins: defaultdict[tuple[str, Moment], list[Defeat]] = defaultdict(list)
    for defeat in (each for each in defeats if not each.is_air_to_ground):
        for victor in defeat.victors:
            if FRENZIED not in victor.statuses and _may_follow(victor, defeat.loser, state):
                wins[victor.id, defeat.when].append(defeat)
    for (victor_id, when), won in wins.items():
        if not any(each.test for each in won):
            losers = [each.loser for each in won]
            pushed = f"{listed(each.name for each in losers)} {'are' if losers[1:] else 'is'} pushed back 2″."
            reason = f"{pushed} No test is needed to hold a wall."
            yield _restraint(FOLLOW_UP, state.units[victor_id], losers, when, reason, "Follows up", state)


def _may_follow(winner: UnitState, loser: UnitState, state: BattleState) -> bool:
    stays = winner.effects(winner.standing[0], state.rules).forbidden(vocabulary.FOLLOWING_UP)
    return are_locked(winner, loser) and not (stays or morale.holds_its_ground(loser, state.rules))


def _driven_up(unit: UnitState, winners: list[UnitState], when: Moment) -> Reminder:
    events: list[Event] = [Linked(unit.id, IN_MELEE, each.id, on=False) for each in winners]
    for model in filter(gauges.can_fly, unit.standing):
        height = gauges.HEIGHT_BAND * (gauges.height_band(unit, model) + 1)
        events.append(Gauged(unit.id, model.id, HEIGHT, min(height, gauges.HIGHEST)))
    reason, done = "It goes up one level, which ends the fight. Nobody follows up.", Reply("Done", tuple(events))
    return Reminder(f"driven up/{unit.id}/{when.turn}/{when.side}", when, "Driven off", unit.id, "", reason, (done,))


def _score_of_defeat(unit: UnitState, struck: list[Injury], blows: Blows, state: BattleState) -> str:
    turn, taken = struck[0].when.player_turn, Counter[str]()
    for injury in struck:
        taken[injury.by] += injury.wounds
    dealt = Counter(blows.get((turn, unit.id), {}))
    if "" in taken:
        # Wounds entered with no opponent picked are set against each other.
        dealt[""] = sum(wounds for each, wounds in blows[turn, ""].items() if state.units[each].side != unit.side)
    # Beating one enemy while losing to another is a draw.
    return "" if not taken - dealt or dealt - taken else f"{dealt.total()} to {taken.total()}"


def _victors(loser: UnitState, struck: list[Injury], blows: Blows, state: BattleState) -> list[UnitState]:
    """Those that beat it and were beaten by nobody. One that wins a fight and loses another has drawn, and stays."""

    def beats(unit: UnitState, other: UnitState) -> bool:
        return _dealt(unit, other, struck[0].when, blows) > _dealt(other, unit, struck[0].when, blows)

    strikers = (state.units.get(each) for each in dict.fromkeys(injury.by for injury in struck))
    able = (unit for unit in strikers if unit and unit.is_on_table and ROUTING not in unit.statuses)
    return [unit for unit in able if beats(unit, loser) and not any(beats(each, unit) for each in state.units.values())]


def _beaten_by(routers: UnitState, blows: Blows, state: BattleState) -> list[UnitState]:
    """In the turn in which it broke."""
    struck = [injury for injury in routers.injuries_during(routers.statuses[ROUTING]) if injury.cause == MELEE]
    return _victors(routers, struck, blows, state)


def _pursuits(routers: UnitState, blows: Blows, testing: set[str], state: BattleState) -> Iterator[Reminder]:
    """`testing` are the units that have yet to take a rout test, and may run too."""
    broke, victors = routers.statuses[ROUTING], _beaten_by(routers, blows, state)
    free = [each for each in victors if all(ROUTING in foe.statuses for foe in state.linked(each, IN_MELEE))]
    for victor in free:
        # The GM may have said already that it pursues, or that the two have parted.
        is_open = are_locked(victor, routers) and victor.statuses.get(PURSUING, SET_UP) < broke
        if is_open and 2 * max(routs.moves(victor, state.rules)) >= FIRST_FLIGHT:
            fellows = (each for each in state.units.values() if _broke_with(each, routers))
            quarry = [each for each in fellows if victor in _beaten_by(each, blows, state)]
            reason = f"{routers.name} runs {FIRST_FLIGHT}″, and is pursued as far unless this is passed."
            yield _restraint(PURSUIT, victor, quarry, broke, reason, "Pursues", state)
    is_settled = not any(each.id in testing for each in melee_of(routers, state))
    is_attributed = any(each.cause == MELEE and each.by for each in routers.injuries_during(broke))
    staying = [foe for foe in state.linked(routers, IN_MELEE) if foe not in free and PURSUING not in foe.statuses]
    if staying and is_settled and is_attributed:
        names = listed(foe.name for foe in staying)
        reason = f"It runs {FIRST_FLIGHT}″ from {names}. Only a winner with no other foe left pursues."
        yield _parting("Gets away", routers, staying, broke, reason, state)
    for pursuer in state.linked(routers, IN_MELEE):
        if PURSUING in pursuer.statuses:
            stage = state.schedule.stage(routers.side, MOVEMENT)
            for when in occasions([stage], pursuer.statuses[PURSUING], state.moment):
                reason = f"It keeps up with {routers.name}, if it can, unless this is passed."
                chase = _restraint(PURSUIT, pursuer, [routers], when, reason, "Pursues", state)
                outrun = Reply("Is outrun", (Linked(pursuer.id, IN_MELEE, routers.id, on=False),))
                yield replace(chase, replies=(*chase.replies, outrun))


def _broke_with(unit: UnitState, routers: UnitState) -> bool:
    return ROUTING in unit.statuses and unit.statuses[ROUTING].player_turn == routers.statuses[ROUTING].player_turn


def _restraint(
    test: Test, unit: UnitState, foes: list[UnitState], when: Moment, reason: str, willingly: str, state: BattleState
) -> Reminder:
    """The unit may choose to do what failing would make it."""
    passed, failed = test.replies(unit, [foe.id for foe in foes])
    replies, topic = (passed, failed, Reply(willingly, failed.events)), f"{test.name}/{unit.id}/{foes[0].id}"
    until = state.schedule.end_of_this_turn(when) if test == FOLLOW_UP else None
    leadership = morale.steadiness(unit, "Ld", state.rules)
    return Reminder(topic, when, test.name, unit.id, "", reason, replies, leadership, until=until)
