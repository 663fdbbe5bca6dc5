"""One battle in play. It turns what the GM does into events, and each of its methods is one undo step."""

from collections.abc import Mapping, Sequence
from itertools import chain, islice

from msgspec.structs import replace

from gm_assistant.app.game_registry import GameRegistry
from gm_assistant.app.transactions import Transactions
from gm_assistant.battle import events, features, regrouping, timers
from gm_assistant.battle.events import Event, PhaseBegan, Rolled
from gm_assistant.battle.history import LogLine
from gm_assistant.battle.public_view import PublicView, public_view
from gm_assistant.battle.reminders import Agenda, Reminder, Reply
from gm_assistant.battle.report import Report, report
from gm_assistant.battle.setup import Timer
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.turn import Moment
from gm_assistant.dice.cup import Cup
from gm_assistant.dice.source import Dice
from gm_assistant.engine.outcomes import events_of, rolled_for, wounded
from gm_assistant.errors import UserError
from gm_assistant.forces.updates import updated
from gm_assistant.plugin.calculation import Calculation, Outcome, Procedure, Scene
from gm_assistant.plugin.game import Game
from gm_assistant.rules import names

OPEN_ROLLS = 6


class BattleSession:
    def __init__(self, transactions: Transactions, registry: GameRegistry, battle_id: str) -> None:
        self.id = battle_id
        self._transactions = transactions
        self._registry = registry
        self._agenda: tuple[BattleState, Agenda] | None = None

    @property
    def state(self) -> BattleState:
        return self._transactions.history(self.id).state

    @property
    def log(self) -> list[LogLine]:
        return self._transactions.history(self.id).lines

    @property
    def game(self) -> Game:
        battle = self.state.battle
        return self._registry.game(battle.system, battle.rules)

    @property
    def agenda(self) -> Agenda:
        return self._agenda_of(self.state)

    def public_view(self) -> PublicView:
        rolls = (line.public for line in reversed(self.log) if line.public)
        return public_view(self.state, islice(rolls, OPEN_ROLLS), self.game.seen_as)

    def report(self) -> Report:
        return report(self.state, self.log, self.game.name)

    def record(self, label: str, *happened: Event) -> None:
        """The game adds whatever follows from each event."""
        if whole := self.game.tracker.in_full(happened, self.state)[0]:
            self._transactions.record(label, self.id, whole)

    def next_phase(self) -> None:
        self.record("next phase", PhaseBegan(self.state.schedule.after(self.state.moment)))

    def previous_phase(self) -> None:
        if (earlier := self.state.schedule.before(self.state.moment)) is None:
            raise UserError("This is the first phase of the battle.")
        self.record("previous phase", PhaseBegan(earlier))

    def jump(self, moment: Moment) -> None:
        if moment != self.state.moment:
            self.record(f"jump to {moment.phase}", PhaseBegan(moment))

    def end_player_turn(self) -> None:
        """Moves on to the next side, but stops early at a phase in which something is owed."""
        schedule = self.state.schedule
        following = schedule.after(schedule.end_of_this_turn(self.state.moment))
        self.record("end of turn", PhaseBegan(self._next_owed(before=following) or following))

    def skip_to_owed(self) -> None:
        if (moment := self._next_owed()) is None:
            raise UserError("Nothing is coming up, so there is no phase to skip to.")
        self.record("skip", PhaseBegan(moment))

    def catch_up(self, moment: Moment, headcounts: Mapping[str, int]) -> None:
        self.record("catching up", *regrouping.recounted(self.state, headcounts), PhaseBegan(moment, is_catch_up=True))

    def wound(self, unit_id: str, model_id: str = "", opponent: str = "") -> None:
        """One wound, on the next to fall unless a model is named. The opponent is only a guess at who did it."""
        unit = self.state.units[unit_id]
        if not unit.standing:
            raise UserError(f"{unit.name} has no models left.")
        phase = self.game.phase(self.state.moment)
        wounds = {model_id or unit.falling_order[0].id: 1}
        event = wounded(unit, wounds, phase.harm, opponent if phase.is_mutual else "", self.game)
        self.record(f"{'casualty in' if event.slain else 'wound on'} {unit.name}", event)

    def restore(self, model_id: str) -> None:
        unit = self.state.owner(model_id)
        self.record(f"return to {unit.name}", events.Restored(unit.id, model_id))

    def apply(
        self,
        procedure: Procedure,
        scene: Scene,
        calculation: Calculation,
        outcome: Outcome,
        rolls: Sequence[Rolled] = (),
    ) -> None:
        """It settles whatever was owed, or would be later in this turn, for this procedure and these units."""
        now, units = self.state.moment, {scene.attacker.id, scene.target.id}
        settled = (
            (events.Answered(each.key, each.unit, "", "Done"), *each.if_waived)
            for each in chain(*self.agenda)
            if each.procedure == procedure.name
            and {each.unit, each.other or each.unit} == units
            and each.model in ("", calculation.model)
            and (each.when <= now or (each.model and each.when.player_turn == now.player_turn))
        )
        happened = events_of(procedure, scene, calculation, outcome, rolls, self.state, self.game)
        self.record(f"{procedure.name.lower()}: {scene.target.name}", *happened, *chain(*settled))

    def answer(self, reminder: Reminder, reply: Reply, faces: tuple[int, ...] = ()) -> None:
        """What follows from a late answer dates from when it was owed."""
        state, label = self.state, f"{reminder.title.lower()}: {reply.name.lower()}"
        if reminder.when.player_turn != state.moment.player_turn:
            visit, back = (PhaseBegan(moment, is_aside=True) for moment in (reminder.when, state.moment))
            for then in self._agenda_of(state.after(visit)).due:
                if then.key == reminder.key and (same := [each for each in then.replies if each.name == reply.name]):
                    return self.record(label, visit, *then.answered(same[0], faces), back)
        return self.record(label, *reminder.answered(reply, faces))

    def roll_for(self, reminder: Reminder, dice: Dice) -> None:
        cup = Cup.of(dice)
        if reminder.has_own_dice:
            self.answer(reminder, reminder.rolled(cup), cup.faces)
        else:
            self.apply(*rolled_for(reminder, cup, self.state, self.game))

    def split_off(self, model_id: str) -> None:
        unit = self.state.owner(model_id)
        self.record(f"split of {unit.name}", *regrouping.split_off(self.state, unit, model_id))

    def join(self, unit_id: str, into_id: str) -> None:
        unit, into = self.state.units[unit_id], self.state.units[into_id]
        self.record(f"joining {into.name}", *regrouping.joined(self.state, unit, into))

    def start_timer(self, timer: Timer) -> None:
        timer = replace(timer, title=names.unused(timers.checked(timer).title, self.state.countdowns))
        self.record(f"timer: {timer.title}", timers.started(timer, self.state))

    def log_roll(self, roll: Rolled) -> None:
        self.record("secret roll" if roll.secret else "roll", roll)

    def note(self, text: str) -> None:
        self.record("note", events.Noted(text))

    def has_old_rules(self) -> bool:
        battle = self.state.battle
        return battle.house != self._registry.house_rules(battle.system)

    def update_rules(self) -> None:
        """Takes up the house rules as they are now, in its armies' gear too."""
        state = self.state
        house = self._registry.house_rules(state.battle.system)
        rules = self._registry.game(house.system, house.under(state.battle.overrides)).rules
        edits = (state.edit_of(side, updated(state.roster(side), rules)) for side in state.battle.sides)
        self.record("update to the rules", events.RulesChanged(house), *(edit for edit in edits if edit.amendments))

    def _agenda_of(self, state: BattleState) -> Agenda:
        if self._agenda is None or self._agenda[0] is not state:
            awaited = timers.awaited(state)
            own = (each for each in self.game.tracker.reminders(state) if each.unit not in awaited)
            every = chain(features.reminders(state), own, timers.reminders(state))
            self._agenda = state, Agenda.of(state, every)
        return self._agenda[1]

    def _next_owed(self, before: Moment | None = None) -> Moment | None:
        """Something that is coming up may lapse before its time, so each is tried."""
        state = self.state
        for moment in sorted({state.schedule.playable(each.when) for each in self.agenda.coming if each.replies}):
            if before and moment >= before:
                break
            if any(each.when > state.moment for each in self._agenda_of(state.after(PhaseBegan(moment))).due):
                return moment
        return None
