"""What can be done in a battle. Each action is plain data, and `take` turns it into the events to record."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, islice
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from gm_assistant.battle import regrouping, timers
from gm_assistant.battle.battlefield import Point
from gm_assistant.battle.events import Acted, Answered, Event, Noted, PhaseBegan, Resolved, Restored, Rolled
from gm_assistant.battle.reminders import WAIVED, Reminder, Reply
from gm_assistant.battle.setup import Timer
from gm_assistant.battle.turn import Moment
from gm_assistant.combat.form import Form
from gm_assistant.dice.cup import Cup
from gm_assistant.dice.source import Dice
from gm_assistant.dice.steps import Step
from gm_assistant.engine.outcomes import areas_left, events_of, on_the_map, wounded
from gm_assistant.engine.position import Position
from gm_assistant.errors import UserError
from gm_assistant.plugin.calculation import Calculation, Outcome, Procedure, Scene
from gm_assistant.plugin.tracker import Order
from gm_assistant.rules import names
from gm_assistant.rules.situation import Situation
from gm_assistant.rules.status import Status


class Taken(NamedTuple):
    """What an action came to."""

    label: str
    """For Undo."""
    events: Iterable[Event]


class BattleAction(Struct, frozen=True):
    """Something that the GM, a player or a simulation does."""

    def taken(self, at: Position, dice: Dice) -> Taken:
        """Without what follows from it unasked."""
        raise NotImplementedError


def take(action: BattleAction, at: Position, dice: Dice) -> tuple[str, list[Event]]:
    """Its label, and its events with all that follows from them."""
    label, events = action.taken(at, dice)
    return label, at.game.tracker.in_full(events, at.state)[0]


class Declare(BattleAction, frozen=True):
    """Any events, on the GM's word."""

    label: str
    events: tuple[Event, ...]

    def taken(self, at: Position, dice: Dice) -> Taken:
        return Taken(self.label, self.events)


class Note(BattleAction, frozen=True):
    """A line for the log."""

    text: str

    def taken(self, at: Position, dice: Dice) -> Taken:
        return Taken("note", [Noted(self.text, is_typed=True)])


class NextPhase(BattleAction, frozen=True):
    """Moves on by one phase."""

    def taken(self, at: Position, dice: Dice) -> Taken:
        return Taken("next phase", [PhaseBegan(at.state.schedule.after(at.state.moment))])


class PreviousPhase(BattleAction, frozen=True):
    """Goes back by one phase, and leaves what happened in this one as it is."""

    def taken(self, at: Position, dice: Dice) -> Taken:
        if (earlier := at.state.schedule.before(at.state.moment)) is None:
            raise UserError("This is the first phase of the battle.")
        return Taken("previous phase", [PhaseBegan(earlier)])


class Jump(BattleAction, frozen=True):
    """Goes to any phase."""

    moment: Moment

    def taken(self, at: Position, dice: Dice) -> Taken:
        label = f"jump to {at.game.manifest.phase(self.moment.phase).name}"
        return Taken(label, [] if self.moment == at.state.moment else [PhaseBegan(self.moment)])


class EndTurn(BattleAction, frozen=True):
    """Moves on to the next side, but stops early at a phase in which something is owed."""

    def taken(self, at: Position, dice: Dice) -> Taken:
        schedule, now = at.state.schedule, at.state.moment
        following = schedule.after(schedule.end_of_this_turn(now))
        if now.side and not following.side:
            # The phases that close a turn are no side's, so they are passed like any other.
            following = schedule.played(now.turn + 1)[0]
        return Taken("end of turn", [PhaseBegan(at.next_owed(before=following) or following)])


class SkipToOwed(BattleAction, frozen=True):
    """Moves on to the next phase in which something is owed."""

    def taken(self, at: Position, dice: Dice) -> Taken:
        if (moment := at.next_owed()) is None:
            raise UserError("Nothing is coming up, so there is no phase to skip to.")
        return Taken("skip", [PhaseBegan(moment)])


class CatchUp(BattleAction, frozen=True):
    """Says where play has got to, and how many each unit has left."""

    moment: Moment
    headcounts: Mapping[str, int]

    def taken(self, at: Position, dice: Dice) -> Taken:
        losses = regrouping.recounted(at.state, self.headcounts)
        return Taken("catching up", [*losses, PhaseBegan(self.moment, is_catch_up=True)])


class Finish(BattleAction, frozen=True):
    """A unit has done what this phase is for."""

    unit: str

    def taken(self, at: Position, dice: Dice) -> Taken:
        deed = Status(at.state.phase.deed)
        return Taken(f"{at.state.units[self.unit].name} {at.state.label(deed).lower()}", [Acted(self.unit, deed)])


class Give(BattleAction, frozen=True):
    """One of the orders that the game offers for a unit."""

    unit: str
    order: Order

    def taken(self, at: Position, dice: Dice) -> Taken:
        words = (f"{at.state.units[self.unit].name}:", self.order.group.lower(), self.order.title.lower())
        return Taken(" ".join(filter(None, words)), self.order.events)


class Wound(BattleAction, frozen=True):
    """One wound, on the next to fall unless a model is named. The opponent is only a guess at who did it."""

    unit: str
    model: str = ""
    opponent: str = ""

    def taken(self, at: Position, dice: Dice) -> Taken:
        unit, phase = at.state.units[self.unit], at.state.phase
        if not unit.standing:
            raise UserError(f"{unit.name} has no models left.")
        by = self.opponent if phase.mutual and self.opponent != unit.id else ""
        cause = at.game.tracker.cause(unit, at.state)
        event = wounded(unit, {self.model or unit.falling_order[0].id: 1}, cause, by, at.game)
        return Taken(f"{'casualty in' if event.slain else 'wound on'} {unit.name}", [event])


class Restore(BattleAction, frozen=True):
    """Brings a model back, unhurt."""

    model: str

    def taken(self, at: Position, dice: Dice) -> Taken:
        unit = at.state.owner(self.model)
        return Taken(f"return to {unit.name}", [Restored(unit.id, self.model)])


class SplitOff(BattleAction, frozen=True):
    """A model leaves its unit."""

    model: str

    def taken(self, at: Position, dice: Dice) -> Taken:
        unit = at.state.owner(self.model)
        return Taken(f"split of {unit.name}", regrouping.split_off(at.state, unit, self.model))


class Join(BattleAction, frozen=True):
    """One unit becomes part of another."""

    unit: str
    into: str

    def taken(self, at: Position, dice: Dice) -> Taken:
        unit, into = at.state.units[self.unit], at.state.units[self.into]
        return Taken(f"joining {into.name}", regrouping.joined(at.state, unit, into))


class StartTimer(BattleAction, frozen=True):
    """It is numbered if another of its title is running."""

    timer: Timer

    def taken(self, at: Position, dice: Dice) -> Taken:
        timer = replace(self.timer, title=names.unused(timers.checked(self.timer).title, at.state.countdowns))
        return Taken(f"timer: {timer.title}", [timers.started(timer, at.state)])


class Answer(BattleAction, frozen=True):
    """Settles a reminder. What follows from a late answer dates from when it was owed."""

    reminder: Reminder
    reply: Reply
    steps: tuple[Step, ...] = ()
    is_automatic: bool = False

    def taken(self, at: Position, dice: Dice) -> Taken:
        reminder, now = self.reminder, at.state.moment
        label = f"{reminder.title.lower()}: {self.reply.name.lower()}"
        lapsed = next((each.moment for each in at.lapsed if each.reminder == reminder.key), None)
        if lapsed or reminder.when.player_turn != now.player_turn:
            visit, back = PhaseBegan(lapsed or reminder.when, is_aside=True), PhaseBegan(now, is_aside=True)
            for then in at.visiting(visit.moment).due_of(reminder.unit):
                same = [each for each in (*then.replies, then.waiver) if each.name == self.reply.name]
                if then.key == reminder.key and same:
                    answer = then.answered(same[0], self.steps, self.is_automatic)
                    return Taken(label, [visit, *(each for each in answer if not _is_outdated(each, visit, at)), back])
        return Taken(label, reminder.answered(self.reply, self.steps, self.is_automatic))


def _is_outdated(event: Event, visit: PhaseBegan, at: Position) -> bool:
    """A unit keeps only the last time that it did each thing, which a late answer must not set back."""
    return isinstance(event, Acted) and at.state.units[event.unit].deeds.get(event.deed, visit.moment) > visit.moment


class Backdated(BattleAction, frozen=True):
    """An action that counts in an earlier phase, in which it was asked for."""

    action: BattleAction
    moment: Moment

    def taken(self, at: Position, dice: Dice) -> Taken:
        if self.moment >= at.state.moment:
            return self.action.taken(at, dice)
        visit, back = PhaseBegan(self.moment, is_aside=True), PhaseBegan(at.state.moment, is_aside=True)
        label, events = self.action.taken(at.visiting(self.moment), dice)
        return Taken(label, [visit, *(each for each in events if not _is_outdated(each, visit, at)), back])


class AnswerByName(BattleAction, frozen=True):
    """Settles a reminder as it stands when its turn comes, if it is still owed and still has that reply."""

    key: str
    reply: str = ""
    """Empty to roll for it."""

    def taken(self, at: Position, dice: Dice) -> Taken:
        if (reminder := at.reminder(self.key)) is None:
            moot = (each for each in at.lapsed if each.reminder == self.key and self.reply == WAIVED)
            return Taken("waiver", [Answered(each.reminder, each.unit, each.title, WAIVED) for each in moot])
        if not self.reply:
            return RollFor(reminder).taken(at, dice)
        reply = next((each for each in (*reminder.replies, reminder.waiver) if each.name == self.reply), None)
        return Answer(reminder, reply).taken(at, dice) if reply else Taken("", [])


class RollFor(BattleAction, frozen=True):
    """Settles a reminder with the dice."""

    reminder: Reminder

    def taken(self, at: Position, dice: Dice) -> Taken:
        reminder, cup = self.reminder, Cup.of(dice)
        if reminder.has_own_dice:
            return Answer(reminder, reminder.rolled(cup), cup.steps).taken(at, dice)
        other = reminder.other or reminder.unit
        return Resolve(reminder.procedure, reminder.unit, other, model=reminder.model).taken(at, dice)


class Resolve(BattleAction, frozen=True):
    """Rolls a procedure, such as shooting, with every question left as the battle would answer it."""

    procedure: str
    unit: str
    target: str
    situation: Situation = Situation()
    model: str = ""

    def taken(self, at: Position, dice: Dice) -> Taken:
        [procedure] = [each for each in at.game.procedures() if each.name == self.procedure]
        scene, cup = (
            Scene(at.state.units[self.unit], at.state.units[self.target], at.state, self.situation, self.model),
            Cup.of(dice),
        )
        calculation = procedure.calculate(scene, Form())
        if calculation.resolver is None:
            raise UserError(f"There is nothing to roll. {' '.join(calculation.notes)}")
        outcome = calculation.resolver.roll(cup)
        rolls = [Rolled.of(cup.steps)] if cup.steps else []
        return Apply(procedure, scene, calculation, outcome, rolls).taken(at, dice)


class Apply(BattleAction, frozen=True):
    """Records the outcome of a calculation, whoever rolled it."""

    procedure: Procedure
    scene: Scene
    calculation: Calculation
    outcome: Outcome
    rolls: Sequence[Rolled] = ()
    landing: Point | None = None
    """Where the template lies on the map, if one was laid."""

    def taken(self, at: Position, dice: Dice) -> Taken:
        procedure, scene = self.procedure, self.scene
        if procedure.is_common and scene.attacker.id == scene.target.id:
            raise UserError(f"{scene.attacker.name} cannot attack itself.")
        settled = self._settled(at)
        events = events_of(procedure, scene, self.calculation, self.outcome, self.rolls, at.state, at.game)
        events = list(on_the_map(events, self.landing, scene.target, at.state))
        events += areas_left(self.calculation, self.outcome, self.landing, scene.target, at.state)
        if any(each.is_secret for each in settled):
            events = [replace(each, secret=True) if isinstance(each, Rolled) else each for each in events]
        for reminder in settled:
            events += (Answered(reminder.key, reminder.unit, "", "Done"), *reminder.if_waived)
        pair, used, model = (scene.attacker.id, scene.target.id), self.calculation.used, self.calculation.user
        if all(each in at.state.units for each in pair):
            events.insert(0, Resolved(procedure.name, *pair, procedure.cause, procedure.is_common, used, model))
        return Taken(f"{(used or procedure.name).lower()}: {scene.target.name}", events)

    def _settled(self, at: Position) -> list[Reminder]:
        """With nothing of the kind owed now, it is the late answer to the last one that was passed over."""
        now, units = at.state.moment, (self.scene.attacker.id, self.scene.target.id)
        if owed := [each for each in chain(*at.agenda) if self._settles(each, now)]:
            return owed
        keys = (each.reminder for each in at.lapsed if each.unit in units and each.procedure == self.procedure.name)
        return list(islice((each for each in map(at.reminder, keys) if each and self._settles(each, now)), 1))

    def _settles(self, reminder: Reminder, now: Moment) -> bool:
        """Whatever is owed for this procedure and these units, or would be owed by this model later in the turn."""
        attacker, target = self.scene.attacker.id, self.scene.target.id
        is_for_these = (
            {reminder.unit, reminder.other} == {attacker, target} if reminder.other else reminder.unit == attacker
        )
        is_owed = reminder.when <= now or (bool(reminder.model) and reminder.when.player_turn == now.player_turn)
        is_for_this = reminder.procedure == self.procedure.name and reminder.model in ("", self.calculation.model)
        return is_for_this and is_for_these and is_owed
