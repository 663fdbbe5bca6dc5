"""Who is in the calculator now."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Unpack

from msgspec.structs import replace

from gm_assistant.app.rosters import Force
from gm_assistant.battle.melees import are_locked
from gm_assistant.battle.reminders import Reminder
from gm_assistant.battle.units import UnitState
from gm_assistant.engine import likely
from gm_assistant.engine.actions import Apply, BattleAction, Give, Wound
from gm_assistant.engine.open_actions import objection
from gm_assistant.engine.position import Position
from gm_assistant.plugin.calculation import MOVEMENT, Procedure, Scene
from gm_assistant.plugin.tracker import Order
from gm_assistant.rules.status import IN_MELEE, Status
from ui.state.candidates import Candidates
from ui.state.place import ACTING, FOLLOWING, ONE_VOLLEY, STAND_INS, Place, PlaceChanges
from ui.state.workspace import Workspace

MOST_PICKS_FORESEEN = 24


class Matchup(Candidates):
    """What the GM has picked holds until it has been done. Whatever is not picked follows the battle."""

    def __init__(self, workspace: Workspace, place: Place, at: Position | None) -> None:
        super().__init__(workspace, at)
        self.procedures = {each.name: each for each in self.game.procedures()}

        finished = None
        if at and place.picked_at != at.state.moment:
            place = replace(place, selected="", **FOLLOWING)
        elif at and place.task and not _is_open(place, at):
            place, finished = replace(place, selected="", **FOLLOWING), self.forces.get(place.attacker)
        self._place = place
        picked = self.units.get(place.attacker)
        go = likely.next_go(at, finished) if at and not picked else None
        self.is_idle = bool(at) and not (picked or go or place.procedure)
        """Whether the phase has nothing for the calculator, and the GM has asked for nothing."""
        self.attacker = picked or (go.unit if go else self._biggest())
        self._owed = self._picked_for() if picked or place.procedure else go and go.reminder
        self.suited = self._suited()
        wanted = place.procedure or (self._owed.procedure if self._owed else next(iter(self.suited), ""))
        self.procedure: Procedure = self.procedures.get(wanted) or next(iter(self.procedures.values()))
        self.target = self._target()
        usual = self.attacker if at else self.target
        self.subject = self.attacker if self.is_moving else self.units.get(place.subject, usual)
        self.selected = self.forces.get(place.selected, self.attacker)

    def _biggest(self) -> UnitState:
        """Of the side that is playing."""
        acting = self.at.state.moment.side if self.at else next((unit.side for unit in self.forces.values()), "")
        return min(self.units.values(), key=lambda unit: self._rank(unit, unit.side != acting))

    def _rank(self, unit: UnitState, is_unwanted: bool) -> tuple[int, ...]:
        return unit.id in STAND_INS, is_unwanted, not unit.is_fit(self.game.rules), -unit.unit.size

    def _picked_for(self) -> Reminder | None:
        """The reminder that was opened, or else a fight that the attacker owes against this target."""
        if (at := self.at) is None:
            return None
        place = self._place
        opened = at.reminder(place.task) if place.task not in ("", ACTING, ONE_VOLLEY) else None
        fights = (each for each in likely.fights(at) if place.target in ("", each.other))
        own = (each for each in filter(None, (opened, *fights)) if each.unit == self.attacker.id)
        return next((each for each in own if place.procedure in ("", each.procedure)), None)

    def _suited(self) -> list[str]:
        if self.at is None or self.attacker.id in STAND_INS:
            return []
        return [name for name in self.game.suited(self.attacker, self.at.state) if name in self.procedures]

    def _target(self) -> UnitState:
        place, attacker = self._place, self.attacker
        picked = self.units.get(place.target)
        if picked and picked is not attacker:
            is_meant = picked.side != attacker.side or place.attacker == attacker.id
            if is_meant and (picked.standing or not place.task):
                return picked
        if self._owed and self._owed.other:
            return self.units[self._owed.other]
        if self.at and (guess := likely.likely_target(attacker, self.procedure, self.at, self._workspace.keeps_map)):
            return guess
        enemies = (unit for unit in self.units.values() if unit.side != attacker.side)
        return min(enemies, key=lambda unit: self._rank(unit, is_unwanted=False))

    @property
    def pair(self) -> tuple[UnitState, UnitState]:
        return self.attacker, self.target

    @property
    def is_moving(self) -> bool:
        return self.procedure.name == MOVEMENT and MOVEMENT in self.suited and not self.is_idle

    @property
    def is_melee(self) -> bool:
        """Between two units of the battle."""
        is_real = self.at is not None and not any(unit.id in STAND_INS for unit in self.pair)
        return is_real and not self.is_idle and self.game.is_melee(self.procedure)

    @property
    def has_target(self) -> bool:
        return len(self.procedure.roles) > 1 or self.is_moving

    @cached_property
    def objection(self) -> str:
        """What is against the attacker doing this to the target."""
        at, unit = self.at, self.attacker
        if not (at and self.has_target) or any(each.id in STAND_INS for each in self.pair):
            return ""
        if self._owed:
            return "" if self._owed.other or self.is_target_picked else "The second unit is only a guess."
        if self.is_melee and not self.is_target_picked and not are_locked(*self.pair):
            return f"{unit.name} is not in a melee."
        deed = Status(at.state.phase.deed)
        is_spent = unit.did(deed, at.state.moment) and not _may_act(unit.id, at)
        if is_spent and self.procedure.name in self.suited and self.procedure.is_common and not self.is_melee:
            return f"{unit.name} has already {at.state.label(deed).lower()}."
        return objection(self.procedure, unit, self.target, at)

    @property
    def is_target_picked(self) -> bool:
        return self._place.target == self.target.id

    @property
    def can_apply(self) -> bool:
        """The GM may pick any pair, but a guess must be a possible one."""
        return self.at is not None and not self.is_idle and (self.is_target_picked or not self.objection)

    @cached_property
    def roles(self) -> dict[str, str]:
        """By unit."""
        if self.is_idle:
            return {}
        if not self.has_target:
            return {self.subject.id: self.procedure.roles[0]}
        first, second, *_ = *self.procedure.roles, "Target"
        is_shown = self.is_target_picked or not self.objection
        return {self.attacker.id: first} | ({self.target.id: second} if is_shown else {})

    @property
    def scene(self) -> Scene:
        first, second = self.pair if len(self.procedure.roles) > 1 else (self.subject, self.subject)
        return Scene(first, second, self.at.state if self.at else None, model=self._owed.model if self._owed else "")

    def orders(self, unit: UnitState) -> list[Order]:
        return list(self.game.tracker.orders(unit, self.at.state)) if self.at and unit.standing else []

    def usual_orders(self, unit: UnitState, orders: list[Order]) -> list[Order]:
        """Of all the charges that it could make, only the likeliest, which comes first."""
        foe = ""
        if unit is self.attacker and self.has_target:
            foe = self.target.id if self.can_apply else ""
        elif self.at and (guess := likely.likely_target(unit, self.procedure, self.at, self._workspace.keeps_map)):
            foe = "" if self.at.state.is_unseen(guess) else guess.id
        return sorted((each for each in orders if each.verb and each.foe in ("", foe)), key=lambda each: not each.foe)

    def pick(self, unit: UnitState) -> None:
        self._workspace.go(**self._picking(unit))

    def after_each_pick(self) -> Iterator["Matchup"]:
        """Of the units that are on the table, beginning with the attacker's enemies."""
        present = (each for each in self.forces.values() if each.is_on_table)
        for unit in sorted(present, key=lambda each: each.side == self.attacker.side)[:MOST_PICKS_FORESEEN]:
            yield Matchup(self._workspace, self._workspace.place_after(self._picking(unit)), self.at)

    def after(self, action: BattleAction) -> "Matchup":
        """As it would be after one that rolls no dice."""
        assert self.session, "there are actions only in a battle"
        changes = self._held() | self._applying(action) if isinstance(action, Apply) else PlaceChanges()
        return Matchup(self._workspace, self._workspace.place_after(changes), self.session.foresee(action))

    def _picking(self, unit: UnitState) -> PlaceChanges:
        """A friend of the attacker takes its place, and any other unit becomes the target."""
        acting = self.at.state.moment.side if self.at else ""
        is_friend = unit.side == (acting if self.attacker.id in STAND_INS else self.attacker.side)
        # Where the sides alternate and neither is to act, the first unit picked may be of either.
        if is_friend or (self.is_idle and not acting):
            attacker, target = unit.id, self._target_kept_by(unit)
        else:
            attacker, target = self._opponent_of(unit).id, unit.id
        force = Force(self._workspace.place.battle, unit.side)
        return self._aiming(attacker, target, force=force, selected=unit.id, subject=unit.id)

    def _target_kept_by(self, unit: UnitState) -> str:
        """One that the GM picked, unless there is something new against it."""
        against = objection(self.procedure, unit, self.target, self.at) if self.at else ""
        return self.target.id if self.is_target_picked and against in ("", self.objection) else ""

    def _opponent_of(self, enemy: UnitState) -> UnitState:
        """An enemy in another melee opens that one, unless the GM has just picked a unit to send against it."""
        if not (self.at and self.is_melee) or are_locked(self.attacker, enemy):
            return self.attacker
        is_sent = self._place.attacker and not self.at.state.linked(self.attacker, IN_MELEE)
        return self.attacker if is_sent else next(iter(self.at.state.linked(enemy, IN_MELEE)), self.attacker)

    def set_attacker(self, unit_id: str) -> None:
        self._aim(unit_id, self._place.target, subject=unit_id)

    def set_target(self, unit_id: str) -> None:
        self._aim(self.attacker.id, unit_id, subject=unit_id)

    def swap(self) -> None:
        self._aim(self.target.id, self.attacker.id, subject=self.target.id, selected=self.target.id)

    def choose(self, procedure: str) -> None:
        self._aim(self.attacker.id, self._place.target, procedure=procedure)

    def skip(self) -> None:
        """Passes on to the next unit that may act, and records nothing."""
        if following := self.following:
            self._aim(following.id, "", subject="", selected="")

    @property
    def following(self) -> UnitState | None:
        """The next to act, other than the attacker."""
        if not self.at or self.is_melee or self.attacker.id in STAND_INS:
            return None
        following = likely.next_actor(self.at, self.attacker)
        return None if following is self.attacker else following

    def let_go(self) -> None:
        self._workspace.go(**FOLLOWING)

    def _aim(self, attacker_id: str, target_id: str, **changes: Unpack[PlaceChanges]) -> None:
        self._workspace.go(**self._aiming(attacker_id, target_id, **changes))

    def _aiming(self, attacker_id: str, target_id: str, **changes: Unpack[PlaceChanges]) -> PlaceChanges:
        """A procedure that the GM chose stays. One that a reminder brought stays while only its target changes."""
        place, owed = self._place, self._owed
        kept = PlaceChanges(attacker=attacker_id, target=target_id, subject=place.subject, selected=place.selected)
        is_same_matter = attacker_id == self.attacker.id and self.has_target and "procedure" not in changes
        if owed and not owed.other and is_same_matter:
            kept.update({"procedure": owed.procedure, "task": owed.key})
        else:
            kept.update({"procedure": "" if owed else place.procedure, "task": self._task(attacker_id, target_id)})
        return kept | changes

    def _task(self, attacker: str, target: str) -> str:
        if self.at is None:
            return ""
        owed = (each.key for each in likely.fights(self.at) if {each.unit, each.other} == {attacker, target})
        return next(owed, ACTING if _may_act(attacker, self.at) else "")

    @contextmanager
    def changing(self, **changes: Unpack[PlaceChanges]) -> Iterator[None]:
        """For a change to the battle that would otherwise change who is in the calculator."""
        with self._workspace.one_redraw():
            self._workspace.go(**(self._held() | changes))
            yield

    def _held(self) -> PlaceChanges:
        """All that is shown, as if the GM had picked it."""
        task = self._owed.key if self._owed else self._place.task or self._task(self.attacker.id, "")
        place, target = self._place, self.target.id if self.can_apply else ""
        procedure = self.procedure.name if self._owed else place.procedure
        kept = PlaceChanges(procedure=procedure, subject=place.subject, selected=place.selected)
        return kept | PlaceChanges(attacker=self.attacker.id, target=target, task=task)

    def apply(self, action: Apply) -> None:
        """The calculator then moves on, unless the unit has more to do. After Undo, it is back on these units."""
        if self.session:
            with self.changing(**self._applying(action)):
                self.session.do(action)

    def _applying(self, action: Apply) -> PlaceChanges:
        changes = PlaceChanges(task=self._owed.key if self._owed else self._place.task or ACTING)
        if (firers := action.calculation.firers) and changes["task"] in (ACTING, ONE_VOLLEY):
            # Those who were out of range may still fire, but the rest of the army does not wait for them.
            changes["task"] = ACTING if any(each.is_held for each in firers) else ONE_VOLLEY
        if not self.procedure.is_common and changes["task"] == ACTING:
            changes["procedure"] = ""
        return changes

    def give(self, unit: UnitState, order: Order) -> None:
        if not self.session:
            return
        with self.changing() if unit is self.attacker and not self.is_idle else self._workspace.one_redraw():
            self.session.do(Give(unit.id, order))
        if order.warning:
            self._workspace.said.emit(f"Done, though the rules are against it. {order.warning}")

    def wound(self, unit: UnitState, model_id: str = "") -> None:
        """In a melee it is put down to the other unit of the fight, which stays on show for the rest of its wounds."""
        if not self.session:
            return
        if self.is_melee and self.can_apply and unit in self.pair:
            with self.changing(task=""):
                self.session.do(Wound(unit.id, model_id, next(each.id for each in self.pair if each is not unit)))
        else:
            foes = self.session.state.linked(unit, IN_MELEE)
            self.session.do(Wound(unit.id, model_id, foes[0].id if len(foes) == 1 else ""))


def _may_act(unit_id: str, at: Position) -> bool:
    return bool(at.state.phase.deed) and any(actor.unit == unit_id for actor in at.actors)


def _is_open(place: Place, at: Position) -> bool:
    """Whether what the units were picked for has still to be done."""
    if place.task == ACTING:
        return _may_act(place.attacker, at)
    if place.task == ONE_VOLLEY:
        deed = Status(at.state.phase.deed)
        return _may_act(place.attacker, at) and not at.state.units[place.attacker].did(deed, at.state.moment)
    return at.reminder(place.task) is not None


def matchup_of(workspace: Workspace) -> Matchup:
    """Worked out once for each change, however many panels ask."""
    return workspace.derived(_current)


def _current(workspace: Workspace) -> Matchup:
    session = workspace.session_in_play
    return Matchup(workspace, workspace.place, session.position if session else None)
