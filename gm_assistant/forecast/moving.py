"""Moves a unit by its tactic, or as the rules force it to."""

from functools import cached_property
from math import cos, dist, pi, sin

from gm_assistant.battle.battlefield import Point
from gm_assistant.battle.events import Linked, StatusSet, TokenMoved
from gm_assistant.battle.units import UnitState
from gm_assistant.engine.actions import Give
from gm_assistant.forecast import firing
from gm_assistant.forecast.geography import snapped
from gm_assistant.forecast.plans import HOLDS_WITHIN, MACHINES, Plan, Prize, capture
from gm_assistant.forecast.playout import Playout
from gm_assistant.forecast.stride import Legs, Stride
from gm_assistant.forecast.tactics import Tactic
from gm_assistant.plugin.commander import Urge
from gm_assistant.plugin.printables import Role
from gm_assistant.rules import names
from gm_assistant.rules.situation import Cover
from gm_assistant.rules.status import ABOARD, FLED, HIDDEN, IN_MELEE

CONTACT, APART = 1, 2
"""The inches between the tokens of a melee, and the least between any other enemies."""
UNLOADS_WITHIN = 14
LEAST_GAIN = 1 / 3
"""The share of a straight move's gain that a way through cover must make."""
WAITS_UNTIL = 3
"""The last turn in which a unit that holds by default waits for the enemy to come into range."""


class Mover:
    """One unit's go in a phase of movement."""

    def __init__(self, playout: Playout, unit: UnitState, plan: Plan, prize: Prize | None) -> None:
        self._playout, self._unit, self._plan, self._prize = playout, unit, plan, prize
        self._commander, self._estimates = playout.commander, playout.estimates

    @cached_property
    def _enemies(self) -> list[UnitState]:
        return self._playout.enemies(self._unit)

    @cached_property
    def _legs(self) -> Legs:
        return Legs(self._playout, self._unit)

    @cached_property
    def _shot(self) -> UnitState | None:
        """Whom it would fire at from where it is."""
        return next((target for target, _ in firing.targets(self._playout, self._unit)), None)

    def move(self) -> None:
        playout, unit = self._playout, self._unit
        urge = self._commander.urge(unit, playout)
        has_moved = urge is not Urge.STAY and self._has_moved(urge)
        if (unit := playout.state.units[unit.id]).is_on_table:
            if said := list(self._commander.after_moving(unit, playout, has_moved)):
                playout.record(unit.name, said, is_quiet=True)
            if not has_moved:
                self._unload()
            self._capture()

    def _has_moved(self, urge: Urge | None) -> bool:
        playout, unit, tactic = self._playout, self._unit, self._plan.tactic
        if urge is Urge.FLEE:
            return self._flee()
        if unit.links and playout.state.linked(unit, IN_MELEE):
            return False
        if self._commander.least_move(unit):
            return self._go(self._fly_past())
        if urge is Urge.CHARGE:
            tactic = Tactic.ASSAULT
        elif urge is Urge.ADVANCE and tactic is Tactic.HOLD:
            tactic = Tactic.ADVANCE
        if tactic is Tactic.OBJECTIVE and self._prize:
            return self._take(self._prize)
        if not self._enemies or (tactic is Tactic.HOLD and self._holds()):
            return False
        if self._playout.state.riders(self._unit) and playout.inches(unit, self._enemies[0]) <= UNLOADS_WITHIN:
            return False
        if tactic is Tactic.ASSAULT and (prey := self._prey()):
            return self._charge(prey) or self._go(self._by_cover(self._close_with(prey[0]), prey[0]))
        return self._advance()

    def _holds(self) -> bool:
        playout, unit = self._playout, self._unit
        if self._plan.is_ordered or self._shot:
            return True
        nearest = self._enemies[0]
        is_in_range = playout.inches(unit, nearest) <= self._estimates.ranges(*playout.kits(unit, nearest)).reach
        return not is_in_range and playout.state.moment.turn <= WAITS_UNTIL

    def _advance(self) -> bool:
        playout, unit, estimates = self._playout, self._unit, self._estimates
        shot = self._shot
        quarry = shot or self._quarry()
        ranges, inches = estimates.ranges(*playout.kits(unit, quarry)), playout.inches(unit, quarry)
        legs = self._legs
        reach = legs.pace(self._commander.charges_at) + CONTACT
        near = (each for each in self._enemies if playout.inches(unit, each) <= reach)
        if self._charge([each for each in near if estimates.pays_to_charge(*playout.kits(unit, each))]):
            return True
        is_planted = shot is not None and self._plan.tactic is Tactic.HOLD
        if shot and (is_planted or playout.view(shot, unit)[0]) and not self._playout.state.riders(self._unit):
            return False
        if stride := self._to_cover(legs, quarry, ranges.reach if inches > ranges.good else ranges.good):
            return self._go(stride)
        if self._playout.state.riders(self._unit):
            return self._go(self._close_with(quarry, UNLOADS_WITHIN - 2))
        if not ranges.reach or (shot and inches <= ranges.good):
            return False
        is_seen = HIDDEN not in quarry.statuses and playout.view(unit, quarry)[1]
        short_by = ranges.good - 0.5 if is_seen and inches > ranges.good else APART
        front_line = self._front_line(quarry)
        stride = self._close_with(quarry, max(short_by, front_line))
        if not self._is_alone() or max(inches - legs.pace(0), front_line) <= ranges.reach:
            return self._go(stride)
        # A character who would have no shot keeps to cover.
        if front_line and playout.cover(unit) and self._is_exposed(stride):
            return False
        return self._go(self._by_cover(stride, quarry))

    def _is_alone(self) -> bool:
        """Whether it is a character, who may look after itself since the GM has given it no tactic."""
        models = self._unit.unit.models
        return not (self._plan.is_ordered or models[1:] or self._playout.game.role(models[0]) in MACHINES)

    def _front_line(self, enemy: UnitState) -> float:
        """How near to the enemy a character is willing to be. All but a fighting hero keep behind the squads."""
        playout, unit = self._playout, self._unit
        if not self._is_alone():
            return 0
        [model] = unit.standing
        wanted = (names.key(each.model) for each in playout.state.battle.objectives if each.model)
        if playout.game.role(model) is Role.HERO and names.key(model.title) not in wanted:
            return 0
        squads = (each for each in playout.state.units_of(unit.side) if each.standing[1:] and each.is_on_table)
        return min((playout.inches(each, enemy) + 1 for each in squads if playout.state.is_fighting(each)), default=0)

    def _quarry(self) -> UnitState:
        """The nearest enemy, but one that it can hurt, that still fights and that is not hidden before any other."""
        playout, unit = self._playout, self._unit

        def drawbacks(enemy: UnitState) -> tuple[bool, ...]:
            is_safe = not self._estimates.ranges(*playout.kits(unit, enemy)).reach
            return is_safe, not playout.state.is_fighting(enemy), HIDDEN in enemy.statuses

        return min(self._enemies, key=drawbacks)

    def _prey(self) -> list[UnitState]:
        """Those that it can hurt hand to hand, the nearest first, but any that would beat it badly last."""
        playout, unit, prey = self._playout, self._unit, []
        for enemy in self._enemies:
            done, suffered = self._estimates.fight(*playout.kits(unit, enemy))
            if done and not playout.traits_of(enemy).stature.altitude:
                prey.append((not playout.state.is_fighting(enemy), suffered > 4 * done, enemy))
        return [enemy for *_, enemy in sorted(prey, key=lambda each: each[:2])]

    def _to_cover(self, legs: Legs, quarry: UnitState, reach: float) -> Stride | None:
        """A move to cover from which it has a shot."""
        playout, geography = self._playout, self._playout.geography
        there, own, theirs = (
            playout.point(quarry),
            playout.traits_of(self._unit).stature,
            playout.traits_of(quarry).stature,
        )
        if HIDDEN in quarry.statuses or dist(legs.start, there) > reach + legs.pace(0) or own.altitude:
            return None
        places = geography.shelters(legs.start, there, legs.pace(0))[:3]
        friends = (each for each in playout.state.units_of(self._unit.side) if places and each is not self._unit)
        taken = [playout.point(each) for each in friends if each.is_on_table]
        for place in (each for each in places if all(dist(each, other) >= APART for other in taken)):
            if APART <= dist(place, there) <= reach and geography.view(there, theirs, place, own)[0] > Cover.NONE:
                is_clear = geography.view(place, own, there, theirs)[1]
                if is_clear and (stride := legs.toward(place, 0)).end == place != legs.start:
                    return stride
        return None

    def _by_cover(self, straight: Stride, enemy: UnitState) -> Stride:
        """It goes from cover to cover, until a straight move would bring it near enough to charge next."""
        playout, geography, legs = self._playout, self._playout.geography, self._legs
        there, place = playout.point(enemy), self._commander.hurries_at
        left = dist(straight.end, there)
        if not geography.scenery or left <= legs.pace(self._commander.charges_at) + CONTACT:
            return straight
        own, theirs = playout.traits_of(self._unit).stature, playout.traits_of(enemy).stature
        furthest = dist(legs.start, there) - max(LEAST_GAIN * (dist(legs.start, there) - left), 1)
        nearer = (
            each for each in geography.shelters(legs.start, there, legs.pace(place)) if dist(each, there) <= furthest
        )
        for shelter in sorted(nearer, key=lambda each: dist(each, there))[:3]:
            is_covered = geography.view(there, theirs, shelter, own) != (Cover.NONE, True)
            if is_covered and (stride := legs.toward(shelter, place)).end == shelter:
                return stride if self._is_exposed(straight) else straight
        return straight

    def _close_with(self, enemy: UnitState, short_by: float = APART) -> Stride:
        """It hurries if it would have no shot."""
        playout, legs = self._playout, self._legs
        reach = self._estimates.ranges(*playout.kits(self._unit, enemy)).reach
        is_far = not reach or playout.inches(self._unit, enemy) > reach + legs.pace(0)
        short_by = max(short_by, APART, self._commander.keeps_away(playout.state) + 0.5)
        return legs.toward(playout.point(enemy), self._commander.hurries_at if is_far else 0, short_by)

    def _charge(self, prey: list[UnitState]) -> bool:
        playout, unit, place = self._playout, self._unit, self._commander.charges_at
        if not prey or self._commander.keeps_away(playout.state):
            return False
        legs = self._legs
        for enemy in prey:
            if playout.inches(unit, enemy) > legs.pace(place) + CONTACT or HIDDEN in enemy.statuses:
                continue
            stride = legs.toward(playout.point(enemy), place, CONTACT)
            if dist(stride.end, playout.point(enemy)) > CONTACT + 0.75:
                continue
            orders = playout.game.tracker.orders(unit, playout.state)
            if order := next((each for each in orders if each.foe == enemy.id and not each.warning), None):
                situation, is_free = playout.situation(enemy, unit), not playout.state.linked(enemy, IN_MELEE)
                playout.record(f"{unit.name} charges", (each for each in stride.events if isinstance(each, TokenMoved)))
                playout.do(Give(unit.id, order))
                if (
                    self._commander.fires_at_chargers
                    and is_free
                    and situation.in_sight
                    and playout.state.is_fighting(enemy)
                ):
                    firing.shoot(playout, playout.state.units[enemy.id], playout.state.units[unit.id], situation)
                return True
        return False

    def _take(self, prize: Prize) -> bool:
        legs = self._legs
        if dist(legs.start, prize.point) <= HOLDS_WITHIN:
            return False
        place = 0 if self._shot else self._commander.hurries_at
        return self._go(legs.toward(prize.point, place, APART))

    def _capture(self) -> None:
        """It must have the place to itself."""
        playout, unit, prize = self._playout, self._playout.state.units[self._unit.id], self._prize
        if (
            not (prize and prize.status)
            or dist(playout.point(unit), prize.point) > HOLDS_WITHIN
            or is_held(prize, unit, playout)
        ):
            return
        rivals = (each for each in playout.enemies(unit) if playout.state.is_fighting(each))
        is_contested = any(dist(playout.point(each), prize.point) <= HOLDS_WITHIN for each in rivals)
        if not is_contested and (order := capture(unit, prize, playout.game, playout.state)):
            playout.do(Give(unit.id, order))

    def _fly_past(self) -> Stride:
        """One that cannot stop goes as little as it may, to wherever is nearest to a good range."""
        playout, unit, legs = self._playout, self._unit, self._legs
        field, (x, y) = playout.geography.table, legs.start
        there = playout.point(self._enemies[0]) if self._enemies else (field.width / 2, field.depth / 2)
        least = min(self._commander.least_move(unit) + 1, legs.pace(0))
        around = (snapped((x + least * sin(hour * pi / 6), y + least * cos(hour * pi / 6))) for hour in range(12))
        goal = min(around, key=lambda each: (field.nearest(each) != each, abs(dist(each, there) - UNLOADS_WITHIN / 2)))
        return legs.toward(field.nearest(goal), 0)

    def _flee(self) -> bool:
        playout, unit, legs = self._playout, self._unit, self._legs
        foes = playout.state.linked(unit, IN_MELEE)
        if foes and self._commander.flees_home:
            return False
        edge = self._edge()
        stride = legs.toward(edge, -1)
        has_moved = self._go(stride)
        if stride.end == edge:
            playout.record(f"{unit.name} leaves the table", [StatusSet(unit.id, FLED)])
        for foe in foes if stride.end != edge else ():
            chase = Legs(playout, foe).toward(stride.end, -1, CONTACT)
            if dist(chase.end, stride.end) <= CONTACT + 0.75:
                playout.record(f"{foe.name} pursues", (each for each in chase.events if isinstance(each, TokenMoved)))
            else:
                playout.record(f"{foe.name} is outrun", [Linked(foe.id, IN_MELEE, unit.id, on=False)])
        return has_moved

    def _edge(self) -> Point:
        playout, unit = self._playout, self._unit
        field, (x, y) = playout.geography.table, playout.point(unit)
        edges = [(x, field.depth), (x, 0), (0, y), (field.width, y)]
        if self._commander.flees_home or not self._enemies:
            return edges[playout.memory.homes[unit.side]]
        enemy_x, enemy_y = playout.point(self._enemies[0])
        away = (each for each in edges if (each[0] - x) * (enemy_x - x) + (each[1] - y) * (enemy_y - y) <= 0)
        return min(away, key=lambda each: dist(each, (x, y)))

    def _go(self, stride: Stride) -> bool:
        playout, unit = self._playout, self._unit
        least = self._commander.keeps_away(playout.state)
        if not stride.events or (
            least and any(dist(stride.end, playout.point(each)) < least for each in self._enemies)
        ):
            return False
        shown = [StatusSet(unit.id, HIDDEN, on=False)] if HIDDEN in unit.statuses and self._is_exposed(stride) else []
        playout.record(f"{unit.name} moves", [*stride.events, *shown])
        return True

    def _is_exposed(self, stride: Stride) -> bool:
        """Whether the move ends in the open, and in some enemy's sight."""
        playout, own = self._playout, self._playout.traits_of(self._unit).stature
        eyes = ((playout.point(each), playout.traits_of(each).stature) for each in self._enemies)
        return any(playout.geography.view(*each, stride.end, own) == (Cover.NONE, True) for each in eyes)

    def _unload(self) -> None:
        playout = self._playout
        for rider in self._playout.state.riders(self._unit):
            leaving = Linked(rider.id, ABOARD, self._unit.id, on=False)
            orders = playout.game.tracker.orders(rider, playout.state)
            if order := next((each for each in orders if leaving in each.events and not each.warning), None):
                playout.do(Give(rider.id, order))


def is_held(prize: Prize, unit: UnitState, playout: Playout) -> bool:
    return any(side == unit.side and status.key == prize.status for side, status in playout.state.side_statuses)
