"""Plays whole games of one battle."""

from collections import Counter
from math import dist

from msgspec.structs import replace

from gm_assistant.battle.events import PhaseBegan, StatusSet
from gm_assistant.battle.history import BattleHistory
from gm_assistant.battle.setup import Battle
from gm_assistant.battle.units import UnitState
from gm_assistant.dice.source import SeededDice
from gm_assistant.engine.position import Position
from gm_assistant.forecast import firing, left_out, verdict
from gm_assistant.forecast.answering import meet_hazards, settle
from gm_assistant.forecast.claims import Claims
from gm_assistant.forecast.moving import Mover, is_held
from gm_assistant.forecast.muster import mustered
from gm_assistant.forecast.outcome import LeftOut, Outcome, Replay
from gm_assistant.forecast.plans import Plan, Prize, prizes_of, usual_tactic
from gm_assistant.forecast.playout import Memory, Playout
from gm_assistant.forecast.request import MOST_GAMES, Request
from gm_assistant.forecast.summary import SideSummary, Summary, UnitSummary
from gm_assistant.forecast.tactics import Tactic
from gm_assistant.plugin.calculation import Scene
from gm_assistant.rules import names
from gm_assistant.rules.status import HIDDEN


def play(request: Request, number: int, with_replay: bool = False) -> Outcome:
    """One game, counted from 0. For several, keep a `Player`, which remembers what it has worked out."""
    return Player(request).play(number, with_replay)


class Player:
    """Plays a request's games. Each depends only on the request and its own number."""

    def __init__(self, request: Request) -> None:
        request.check()
        self._request, game = request, request.opened()
        at = Position.opening(game, request.battle)
        if request.events:
            at = Position(game, BattleHistory.opening(request.battle, at.state.rules).followed_by(request.events).state)
        as_given, (at, self._muster) = at.state, mustered(at)
        self._openings = [at]
        if request.alternates and not request.events:
            events = (event for deed in self._muster for event in deed.events)
            self._openings.append(Position.opening(at.game, _reversed(request.battle)).after(events))
        self._memory = Memory(at, as_given)
        self.plans = {unit.id: self._plan(unit, at) for unit in at.state.units.values()}
        self.prizes = {side: prizes_of(side, at.state) for side in request.battle.sides}

    def _plan(self, unit: UnitState, at: Position) -> Plan:
        tactics = self._request.tactics
        given = unit if unit.id in self._memory.as_given.units else at.state.parent_of(unit)
        if tactic := tactics.get(given.id) or tactics.get(unit.side):
            return Plan(tactic, is_ordered=True)
        return Plan(usual_tactic(unit, at.game, at.state, self._memory.estimates))

    def blank(self) -> Summary:
        """The summary before any game: the sides, each unit's tactic, and what is sure to be left out."""
        playout = Playout(self._openings[0], self._memory, SeededDice(0), keeps_deeds=False)
        state, price = playout.state, playout.estimates.price
        sides = (
            SideSummary(army.id, army.name, sum(unit.unit.size for unit in state.units_of(army.id)))
            for army in state.battle.armies
        )
        units = (
            UnitSummary(unit.id, unit.side, unit.name, sum(map(price, unit.unit.models)), self.plans[unit.id].tactic)
            for unit in self._memory.as_given.units.values()
            if unit.unit.models and unit.id in state.units
        )
        return Summary(tuple(sides), tuple(units), verdict.in_words(playout), tuple(sorted(left_out.foreseen(playout))))

    def play(self, number: int, with_replay: bool = False) -> Outcome:
        request, at = self._request, self._openings[number % len(self._openings)]
        self._memory.tidy()
        playout = Playout(at, self._memory, SeededDice(request.seed * MOST_GAMES + number), with_replay)
        try:
            outcome = _Game(playout, self.plans, self.prizes, max(request.turns, at.state.moment.turn)).played(number)
        except Exception as error:
            outcome = Outcome(number, fault=f"{type(error).__name__}: {error}")
        battle = at.state.battle if number % len(self._openings) else request.battle
        return (
            outcome
            if playout.deeds is None
            else outcome._replace(replay=Replay(battle, (*self._muster, *playout.deeds)))
        )


class _Game:
    def __init__(
        self, playout: Playout, plans: dict[str, Plan], prizes: dict[str, list[Prize]], last_turn: int
    ) -> None:
        self._playout, self._plans, self._prizes, self._last_turn = playout, plans, prizes, last_turn
        self._bound_for: dict[str, Prize] = {}
        self._claims = Claims(playout, plans, last_turn)

    def played(self, number: int) -> Outcome:
        playout, decided = self._playout, 0
        has_prizes = any(prize.status for each in self._prizes.values() for prize in each)
        while True:
            self._play_phase()
            moment = playout.state.moment
            if not decided and playout.has_losses and verdict.is_over(playout.state):
                decided = moment.turn
            playout.has_losses = False
            following = playout.state.schedule.after(moment)
            # The side that is left still has to walk to what it is to capture.
            if following.turn > self._last_turn or (decided and not has_prizes):
                break
            playout.record("next phase", [PhaseBegan(following)])
        self._claims.score()
        state = playout.state
        lost = {side: sum(u.unit.size - len(u.standing) for u in state.units_of(side)) for side in state.battle.sides}
        for feature in state.features.values():
            playout.left_out.add(LeftOut("Clouds and fields, which have no place on the map", feature.entry.name))
        noted = frozenset(playout.left_out), frozenset(playout.offered), frozenset(playout.fired)
        done, taken = verdict.harm(playout)
        return Outcome(number, verdict.winner(playout), decided or moment.turn, lost, done, taken, *noted)

    def _play_phase(self) -> None:
        playout, phase = self._playout, self._playout.state.phase
        self._settle()
        shooting = playout.estimates.shooting
        is_for_fire = shooting is not None and names.slug(shooting.name) in phase.procedures
        if not (phase.moves or is_for_fire or (phase.deed and not phase.mutual and self._has_attempts())):
            return
        # Where the sides alternate, a test can stop a unit that has yet to act. A charge may be fought at once.
        is_interrupted = phase.mutual or not playout.state.moment.side
        if is_for_fire and playout.commander.fire_is_simultaneous:
            is_interrupted = False
        if phase.moves:
            self._claims.send()
        done: set[str] = set()
        waiting = [each.unit for each in playout.game.tracker.actors(playout.state)]
        while waiting:
            if (unit_id := waiting.pop(0)) in done:
                continue
            done.add(unit_id)
            self._act(playout.state.units[unit_id], is_for_fire)
            if playout.is_eventful and is_interrupted and self._settle():
                waiting = [each.unit for each in playout.game.tracker.actors(playout.state)]
        if phase.moves:
            self._spot()
            if playout.geography.hazards:
                meet_hazards(playout)
        self._settle()

    def _has_attempts(self) -> bool:
        playout = self._playout
        own = (each for each in playout.state.units.values() if playout.state.is_turn_of(each) and each.is_on_table)
        return any(any(playout.commander.attempts(each, playout)) for each in own)

    def _act(self, unit: UnitState, is_for_fire: bool) -> None:
        playout = self._playout
        if is_for_fire:
            firing.fire(playout, unit)
        elif not unit.is_on_table:
            return
        elif playout.state.phase.moves:
            if playout.state.outermost(unit) is unit:
                Mover(playout, unit, self._plan(unit), self._prize(unit)).move()
        elif attempt := next(iter(playout.commander.attempts(unit, playout)), None):
            scene = Scene(unit, attempt.target, playout.state, playout.situation(unit, attempt.target))
            playout.resolve(attempt.procedure, scene, attempt.settings)

    def _settle(self) -> bool:
        """Whether anything was owed."""
        before = self._playout.state
        settle(self._playout, lambda unit: unit in self._plans and self._plans[unit].tactic is Tactic.ASSAULT)
        self._playout.deploy()
        return self._playout.state is not before

    def _plan(self, unit: UnitState) -> Plan:
        if unit.id in self._claims.sent:
            return Plan(Tactic.OBJECTIVE)
        return self._plans.get(unit.id) or Plan(Tactic.ADVANCE)

    def _prize(self, unit: UnitState) -> Prize | None:
        """The nearest that its side neither holds nor is making for. It keeps to it, unless another is left untaken."""
        playout, prizes = self._playout, self._prizes[unit.side]
        if unit.id in self._claims.sent:
            return self._claims.sent[unit.id]
        if self._plan(unit).tactic is not Tactic.OBJECTIVE or not prizes:
            return None
        friends = (each for each in playout.state.units_of(unit.side) if each.id != unit.id)
        sought = Counter(self._bound_for.get(each.id) for each in friends if playout.state.is_fighting(each))

        def drawbacks(prize: Prize) -> tuple[bool, bool, float]:
            return sought[prize] > 0, is_held(prize, unit, playout), dist(playout.point(unit), prize.point)

        self._bound_for[unit.id] = min(prizes, key=drawbacks)
        return self._bound_for[unit.id]

    def _spot(self) -> None:
        playout = self._playout
        for unit in [each for each in playout.state.units.values() if HIDDEN in each.statuses and each.is_on_table]:
            if any(playout.spots(each, unit) for each in playout.enemies(unit)[:3]):
                playout.record(f"{unit.name} is spotted", [StatusSet(unit.id, HIDDEN, on=False)])


def _reversed(battle: Battle) -> Battle:
    swapped = {"": "", **dict(zip(battle.sides, reversed(battle.sides), strict=True))}
    moments = tuple(replace(each, side=swapped[each.side]) for each in battle.first_turn)
    return replace(battle, armies=battle.armies[::-1], first_turn=moments)
