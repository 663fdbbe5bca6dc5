"""A unit comes into a melee, or is taken out of one, on the GM's word."""

from gm_assistant.battle.events import Event, Linked
from gm_assistant.dice.source import Dice
from gm_assistant.engine.actions import BattleAction, Taken
from gm_assistant.engine.position import Position
from gm_assistant.rules.status import IN_MELEE


class EnterMelee(BattleAction, frozen=True):
    """A unit joins the fight between two others. In its own turn, it has charged to get there."""

    unit: str
    attacker: str
    defender: str

    def taken(self, at: Position, dice: Dice) -> Taken:
        state, unit = at.state, at.state.units[self.unit]
        foe = self.attacker if unit.side == state.units[self.defender].side else self.defender
        events: list[Event] = [Linked(self.attacker, IN_MELEE, self.defender)]
        if state.is_turn_of(unit) and not state.linked(unit, IN_MELEE):
            events += (
                event for each in at.game.tracker.orders(unit, state) if each.foe == foe for event in each.events
            )
        return Taken(f"{unit.name} into the melee", [*events, Linked(unit.id, IN_MELEE, foe)])


class LeaveMelee(BattleAction, frozen=True):
    """A unit is no longer in a melee, with no test and no parting blows."""

    unit: str

    def taken(self, at: Position, dice: Dice) -> Taken:
        unit = at.state.units[self.unit]
        partings = [Linked(unit.id, IN_MELEE, foe.id, on=False) for foe in at.state.linked(unit, IN_MELEE)]
        return Taken(f"{unit.name} out of the melee", partings)
