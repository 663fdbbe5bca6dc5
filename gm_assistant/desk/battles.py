"""Starts battles, and turns what the GM does at the table into events."""

from collections.abc import Sequence

from gm_assistant.combat.line import Wounds
from gm_assistant.desk.ledger import Ledger
from gm_assistant.desk.scenarios import ScenariosDesk
from gm_assistant.desk.shelf import Shelf
from gm_assistant.dice.cup import Cup
from gm_assistant.dice.source import Dice
from gm_assistant.errors import UserError
from gm_assistant.forces.editing import copied, in_single_rows
from gm_assistant.forces.roster import new_id
from gm_assistant.forces.updates import updated
from gm_assistant.game.base import Game
from gm_assistant.game.calculation import Calculation, Outcome, Procedure, Scene, Tally
from gm_assistant.play.events import (
    Event,
    Marked,
    Noted,
    PhaseBegan,
    Restored,
    Rolled,
    RulesChanged,
    StatusSet,
    Verdict,
    Wounded,
)
from gm_assistant.play.log import LogLine
from gm_assistant.play.reminders import Reminder
from gm_assistant.play.state import Army, Battle, BattleState
from gm_assistant.rules import names
from gm_assistant.scenarios.scenario import Scenario


class BattlesDesk:
    def __init__(self, ledger: Ledger, shelf: Shelf, scenarios: ScenariosDesk) -> None:
        self._ledger = ledger
        self._shelf = shelf
        self._scenarios = scenarios

    def start(self, scenario_id: str) -> str:
        scenario = self._ledger.need(Scenario, scenario_id)
        rosters = self._scenarios.rosters(scenario)
        if empty := [side.name for side in scenario.sides if not rosters[side.id].size]:
            raise UserError(f"{empty[0]} has no models yet. Add a unit to its roster first.")
        # Copies get new ids, since two sides may field the same roster.
        armies = tuple(
            Army(
                side.id,
                side.name,
                side.colour,
                tuple(in_single_rows(copied(unit)) for unit in rosters[side.id].units),
                side.statuses,
            )
            for side in scenario.sides
        )
        game = self._shelf.game(scenario.system)
        start = game.turn.moments(1, [army.id for army in armies])[0]
        name = names.unused(scenario.name, (each.name for each in self._ledger.listing(Battle)))
        battle_id = new_id()
        battle = Battle(name, scenario.system, armies, game.rules.house, start, scenario_id)
        self._ledger.save("start the battle", {battle_id: battle})
        return battle_id

    def get(self, battle_id: str) -> "Table | None":
        return Table(self._ledger, self._shelf, battle_id) if self._ledger.get(Battle, battle_id) else None

    def latest(self) -> "Table":
        if not (battles := self._ledger.listing(Battle)):
            raise UserError("There is no battle yet. Start one in the window.")
        return Table(self._ledger, self._shelf, battles[0].id)


class Table:
    """One battle in play. Each method is one undo step."""

    def __init__(self, ledger: Ledger, shelf: Shelf, battle_id: str) -> None:
        self.id = battle_id
        self._ledger = ledger
        self._shelf = shelf

    @property
    def state(self) -> BattleState:
        return self._ledger.history(self.id).state

    @property
    def log(self) -> list[LogLine]:
        return self._ledger.history(self.id).lines

    @property
    def game(self) -> Game:
        battle = self.state.battle
        return self._shelf.game(battle.system, battle.house)

    def reminders(self) -> list[Reminder]:
        return self.game.reminders(self.state)

    def next_phase(self) -> None:
        state = self.state
        self._record("next phase", PhaseBegan(self.game.turn.after(state.moment, state.battle.sides)))

    def end_player_turn(self) -> None:
        """Moves on to the next side, but stops early at a phase in which something new is owed."""
        state, owed = self.state, {reminder.key for reminder in self.reminders()}
        while state.moment.player_turn == self.state.moment.player_turn:
            state = state.after(PhaseBegan(self.game.turn.after(state.moment, state.battle.sides)))
            if any(reminder.key not in owed for reminder in self.game.reminders(state)):
                break
        self._record("end of turn", PhaseBegan(state.moment))

    def wound(self, unit_id: str, model_id: str = "", opponent: str = "") -> None:
        """One wound, on the next to fall unless a model is named. The opponent is only a guess at who did it."""
        unit = self.state.units[unit_id]
        if not unit.standing:
            raise UserError(f"{unit.name} has no models left.")
        phase = self.game.turn.phase(self.state.moment)
        wounds = {model_id or unit.falling_order()[0].id: 1}
        event = self._wounded(unit_id, wounds, phase.harm, opponent if phase.is_mutual else "")
        self._record(f"{'casualty in' if event.slain else 'wound on'} {unit.name}", event)

    def apply(
        self,
        procedure: Procedure,
        scene: Scene,
        calculation: Calculation,
        outcome: Outcome,
        rolls: Sequence[Rolled] = (),
    ) -> None:
        """Whatever befell a stand-in is logged in words, since it is no part of the battle."""
        units, events = self.state.units, list[Event](rolls)
        events += [*calculation.events, *(outcome.result.events if outcome.result else ())]
        for tally in sorted(calculation.tallies, key=lambda tally: bool(tally.mark)):
            counts = outcome.counts.get(tally.key, {})
            other = scene.target if tally.unit == scene.attacker.id else scene.attacker
            if tally.unit not in units:
                events.append(Noted(f"{tally.label}: {sum(counts.values())}."))
            elif not tally.mark:
                by = other.id if other.id in units and other.id != tally.unit else ""
                events.append(self._wounded(tally.unit, counts, procedure.cause, by))
            elif survivors := _survivors(tally, counts, events):
                events.append(Marked(tally.unit, survivors, tally.mark))
        if outcome.result:
            events.insert(len(rolls), Noted(f"{procedure.name}, {scene.target.name}: {outcome.result}"))
        own = [event for event in events if not hasattr(event, "unit") or event.unit in units]
        if own:
            self._record(f"{procedure.name.lower()}: {scene.target.name}", *own)

    def clear_mark(self, unit_id: str, mark: str) -> None:
        unit = self.state.units[unit_id]
        self._record(f"end of {mark.lower()}", Marked(unit_id, tuple(unit.marked()[mark]), mark, on=False))

    def restore(self, model_id: str) -> None:
        self._record(f"return to {self.state.owner(model_id).name}", Restored(model_id))

    def set_status(self, unit_id: str, status: str, on: bool) -> None:
        label = f"{self.state.units[unit_id].name} {'' if on else 'not '}{status.lower()}"
        self._record(label, StatusSet(unit_id, status, on))

    def answer(self, reminder: Reminder, verdict: Verdict, faces: tuple[int, ...] = ()) -> None:
        self._record(f"{reminder.title.lower()} {verdict}", *reminder.answered(verdict, faces))

    def roll_for(self, reminder: Reminder, dice: Dice) -> None:
        cup = Cup.of(dice)
        self.answer(reminder, "passed" if reminder.test.attempt(cup) else "failed", cup.faces)

    def log_roll(self, roll: Rolled) -> None:
        self._record("secret roll" if roll.secret else "roll", roll)

    def has_old_rules(self) -> bool:
        battle = self.state.battle
        return battle.house != self._shelf.house_rules(battle.system)

    def update_rules(self) -> None:
        """Takes up the house rules as they are now, in its armies' gear too."""
        state = self.state
        rules = self._shelf.game(state.battle.system).rules
        edits = (state.edit_of(side, updated(state.roster(side), rules)) for side in state.battle.sides)
        self._record("update to the rules", RulesChanged(rules.house), *(edit for edit in edits if edit.changed))

    def note(self, text: str) -> None:
        self._record("note", Noted(text))

    def _wounded(self, unit_id: str, wounds: Wounds, cause: str, by: str) -> Wounded:
        unit, game = self.state.units[unit_id], self.game
        slain = tuple(
            model.id
            for model in unit.standing
            if model.id in wounds and unit.wounds_on(model) + wounds[model.id] >= game.wounds(model)
        )
        return Wounded(unit_id, wounds, slain, cause, by)

    def _record(self, label: str, *events: Event) -> None:
        self._ledger.record(label, self.id, events)


def _survivors(tally: Tally, counts: Wounds, earlier: list[Event]) -> tuple[str, ...]:
    """A mark that was counted against a model who has just been slain goes to the next in line."""
    slain = {model for event in earlier if isinstance(event, Wounded) for model in event.slain}
    return tuple(model for model in {**counts, **tally.room} if model not in slain)[: len(counts)]
