"""Each child throws once a turn. Whoever runs out of warmth goes indoors."""

from pathlib import Path

from gm_assistant.battle.events import StatusSet
from gm_assistant.battle.reminders import FAILED, PASSED, Reminder, Reply
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.plugin.game import Game
from gm_assistant.plugin.plain_attack import PlainAttack
from gm_assistant.plugin.plain_tracker import PlainTracker
from gm_assistant.rules.status import FLED


class ColdFeet(PlainTracker):
    def reminders(self, state):
        when = state.schedule.stage(state.moment.side, "shiver").in_turn(state.moment.turn)
        test = TargetNumber.at_least("Stay out", "Cold feet", int(self.rules["rule:cold-feet"].number("score")))
        for gang in state.units.values():
            if gang.is_on_table and gang.losses_during(state.moment):
                replies = Reply(PASSED), Reply(FAILED, (StatusSet(gang.id, FLED),))
                yield Reminder(f"cold feet/{gang.id}", when, "Cold feet", gang.id, replies=replies, test=test)


class Snowballs(Game, pack=Path(__file__).with_name("pack")):
    tracker_class = ColdFeet

    def procedures(self):
        return [PlainAttack(self, phase="throw", skill="aim", damage="chill").procedure("Throw")]
