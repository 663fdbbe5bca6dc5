"""What may come to the table as a turn begins: units, landing pods and weather."""

from collections.abc import Iterator

from gm_assistant.battle import features
from gm_assistant.battle.events import StatusSet
from gm_assistant.battle.reminders import FAILED, PASSED, Reminder, Reply
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.turn import SET_UP, occasions
from gm_assistant.battle.units import ABOARD, OFF_TABLE, UnitState
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.games.rogue_trader.procedures import assault
from gm_assistant.games.rogue_trader.statuses import LANDED, PURSUING
from gm_assistant.games.rogue_trader.turn import MOVEMENT, WEATHER
from gm_assistant.plugin.recurring import each_turn
from gm_assistant.rules.entry import Row
from gm_assistant.rules.rulebook import Rulebook

CHANGES = "It changes"


def reminders(unit: UnitState, state: BattleState) -> Iterator[Reminder]:
    """For a unit that is off the table."""
    on = StatusSet(unit.id, OFF_TABLE, on=False)
    if state.linked(unit, ABOARD):
        return
    if PURSUING in unit.statuses:
        reason = "It pursued off the table, and comes back where it left."
        test, replies = TargetNumber.at_least("Return", "", 4), (Reply(PASSED, (on,)), Reply(FAILED))
        yield from each_turn(state, unit, MOVEMENT, "Return", OFF_TABLE, reason=reason, replies=replies, test=test)
    elif LANDED in unit.statuses:
        reason = "Its pod came down off the table. The troops enter at a random point of a random edge."
        arrived = (Reply("Done", (on, StatusSet(unit.id, LANDED, on=False))),)
        yield from each_turn(state, unit, MOVEMENT, "Comes on", LANDED, reason=reason, replies=arrived)
    elif assault.hulls(unit, assault.POD):
        falls = (
            Reply("Lands off table", (StatusSet(unit.id, LANDED),), scores=range(1, 2)),
            Reply("Not yet", scores=range(2, 5)),
            Reply(
                "Lands",
                (on,),
                "Place it at random. It skids D6″, and the crew get out within half a move.",
                range(5, 7),
            ),
        )
        reason = "Where does it come down?"
        yield from each_turn(state, unit, MOVEMENT, "Landing pod", OFF_TABLE, reason=reason, replies=falls, dice="D6")
    else:
        choices = (Reply("Comes on", (on,)), Reply("Waits"))
        yield from each_turn(
            state, unit, MOVEMENT, "Off table", is_fleeting=True, reason="It may come on now.", replies=choices
        )


def weather(state: BattleState, rules: Rulebook) -> Iterator[Reminder]:
    for when in occasions(state.schedule.openings()[:1], SET_UP, state.moment) if state.uses(WEATHER) else ():
        chance = Reminder(
            "weather",
            when,
            "Weather",
            reason="A new feature comes on this score.",
            replies=(Reply(CHANGES), Reply("No change")),
            test=TargetNumber.at_least("Weather", "", 6),
        )
        yield chance
        if state.answered.get(chance.key) == CHANGES:
            chart = rules["table:Death World weather"]
            replies = tuple(_feature(row, rules) for row in chart.rows)
            yield Reminder("new weather", when, "Weather", reason="What comes?", replies=replies, dice=chart.dice)


def _feature(row: Row, rules: Rulebook) -> Reply:
    entry = rules.get(row.entry or f"weather:{row.text}")
    if entry is None:
        return Reply(row.text, scores=row.scores)
    events = (features.placed(entry),) if features.lingers(entry) else ()
    return Reply(entry.name, events, entry.summary.partition("\n")[0], row.scores)
