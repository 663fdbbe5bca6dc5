"""A battle's events as sentences."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from gm_assistant.play import events
from gm_assistant.play.state import Battle, BattleState
from gm_assistant.play.turn import Moment
from gm_assistant.wording import counted, listed


class LogLine(NamedTuple):
    moment: Moment
    text: str


class History:
    """A battle's state, and the log of how it came about."""

    def __init__(self, battle: Battle, happened: Iterable[events.Event]) -> None:
        self.state = BattleState.opening(battle)
        self.lines: list[LogLine] = []
        self.extend(*self.followed_by(happened))

    def extend(self, state: BattleState, lines: list[LogLine]) -> None:
        self.state = state
        self.lines += lines

    def followed_by(self, happened: Iterable[events.Event]) -> tuple[BattleState, list[LogLine]]:
        state, lines = self.state, []
        for event in happened:
            if text := sentence(state, event):
                lines.append(LogLine(state.moment, text))
            state = state.after(event)
        return state, lines


def heading(state: BattleState, moment: Moment) -> str:
    side = state.battle.army(moment.side).name if moment.side else ""
    return " · ".join(filter(None, (f"Turn {moment.turn}", side, moment.phase)))


def sentence(before: BattleState, event: events.Event) -> str:
    """Empty for a change of phase, which shows as the heading of what happens in it."""
    match event:
        case events.Wounded():
            return _wounded(before, event)
        case events.Restored():
            unit = before.owner(event.model)
            [model] = [model for model in unit.unit.models if model.id == event.model]
            return f"{unit.name}: {model.title} is back, unhurt."
        case events.StatusSet():
            return f"{before.units[event.unit].name} is {'now' if event.on else 'no longer'} {event.status.lower()}."
        case events.Answered():
            faces = f" with {' + '.join(map(str, event.faces))}" if event.faces else ""
            return f"{before.units[event.unit].name}: {event.title.lower()} {event.verdict}{faces}."
        case events.Marked():
            unit, count = before.units[event.unit], len(event.models)
            who = (
                next(model.title for model in unit.unit.models if model.id in event.models)
                if count == 1
                else f"{count} models"
            )
            return f"{unit.name}: {who} {'now' if event.on else 'no longer'} marked “{event.mark}”."
        case events.Spent():
            return f"{before.units[event.unit].name} spends {event.amount} {event.pool}."
        case events.Rolled(secret=True):
            return f"In secret: {event.text}"
        case events.Rolled() | events.Noted():
            return event.text
        case events.RulesChanged():
            return "The house rules were brought up to date."
        case events.UnitsEdited():
            changed = listed(unit.name for unit in event.changed) or before.battle.army(event.side).name
            are_new = bool(event.changed) and not any(unit.id in before.units for unit in event.changed)
            return f"The GM {'added' if are_new else 'changed'} {changed}."
    return ""


def _wounded(before: BattleState, event: events.Wounded) -> str:
    unit = before.units[event.unit]
    titles = {model.id: model.title for model in unit.unit.models}
    slain = Counter(titles[model] for model in event.slain)
    results = [f"{f'{count} × ' if count > 1 else ''}{title} slain" for title, count in slain.items()] + [
        f"{titles[model]} takes {counted(wounds, 'wound')}"
        for model, wounds in event.wounds.items()
        if model not in event.slain
    ]
    source = f"{event.cause} from {before.units[event.by].name}" if event.by else event.cause
    return f"{unit.name}: {listed(results) or 'unharmed'} ({source})."
