"""A battle's log: a line to an action."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.battle import events
from gm_assistant.battle.open_rolls import OpenRoll, open_roll
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.story import Happening, casualties_entered, losses, told
from gm_assistant.battle.timeline import Step, Validity
from gm_assistant.battle.turn import Moment
from gm_assistant.wording import counted


class LogLine(NamedTuple):
    """One action in a battle's log, or several casualties that were entered one at a time."""

    moment: Moment
    text: str
    steps: tuple[int, ...]
    detail: str = ""
    """The dice, and other small print."""
    public: tuple[OpenRoll, ...] = ()
    """The rolls that the players may be shown."""
    is_corrected: bool = False
    is_taken_back: bool = False
    validity: Validity = Validity.IN_FORCE
    entered: events.Wounded | None = None
    """Where it is nothing but casualties, so that more of them can join it."""
    is_typed: bool = False
    """Whether it is a note, an objective or a timer, in the GM's own words."""

    @property
    def counts(self) -> bool:
        return self.validity is Validity.IN_FORCE and not self.is_taken_back

    @property
    def in_full(self) -> str:
        return " ".join(filter(None, [self.text, "(Corrected.)" if self.is_corrected else "", self.detail]))


def write(lines: list[LogLine], step: Step, before: BattleState) -> BattleState:
    """Adds a step to the log, and gives the state after it."""
    happened, after = _happenings(step, before)
    if step.validity is not Validity.IN_FORCE:
        _set_aside(lines, step, before)
    elif step.rewritten == ():
        if text := words_of(step.recorded, before):
            lines.append(
                LogLine(before.moment, text, (step.number,), is_taken_back=True, is_typed=_is_typed(step.recorded))
            )
    elif not _joins_a_line(lines, step, happened, before):
        text, detail = told(happened)
        is_corrected = step.rewritten is not None
        public = tuple(filter(None, (open_roll(each.before, each.event) for each in happened)))
        if is_corrected and (was := words_of(step.recorded, before)) != text:
            detail = f"{detail} It was: {was}".strip()
            # Its dice no longer bear out what is on the table.
            public = tuple(OpenRoll(roll.title, "Corrected by the GM") for roll in public[:1])
        if text:
            line = LogLine(before.moment, text, (step.number,), detail, public, is_corrected)
            lines.append(line._replace(entered=casualties_entered(happened), is_typed=_is_typed(step.recorded)))
    return after


def _is_typed(recorded: Sequence[events.Event]) -> bool:
    quoting = events.Scored, events.TimerStarted, events.TimerStopped
    return any(isinstance(each, quoting) or (isinstance(each, events.Noted) and each.is_typed) for each in recorded)


def _happenings(step: Step, state: BattleState) -> tuple[list[Happening], BattleState]:
    happened = []
    for event, after in step.played(state):
        happened.append(Happening(event, state))
        state = after
    return happened, state


def words_of(recorded: Sequence[events.Event], state: BattleState) -> str:
    """For events that do not count. An edit is not played, since the army that it changed may never have been."""
    harmless = tuple(
        events.Noted(each.told or "The GM changed an army.") if isinstance(each, events.UnitsEdited) else each
        for each in recorded
    )
    return told(_happenings(Step(state.happened, harmless, is_loose=True), state)[0]).text


def _set_aside(lines: list[LogLine], step: Step, state: BattleState) -> None:
    if not step.recorded or step.rewritten == ():
        return
    if step.validity is Validity.AHEAD:
        recorded = step.rewritten or step.recorded
        moves = [each.moment for each in recorded if isinstance(each, events.PhaseBegan) and not each.is_aside]
        text = f"On to {state.heading(moves[-1])}." if moves else words_of(recorded, state)
        if text:
            lines.append(LogLine(state.moment, text, (step.number,), validity=step.validity))
        return
    earlier = lines.pop().steps if lines and lines[-1].validity is Validity.ABANDONED else ()
    text = f"The GM went back by {counted(len(earlier) + 1, 'step')}."
    lines.append(LogLine(state.moment, text, (*earlier, step.number), validity=step.validity))


def _joins_a_line(lines: list[LogLine], step: Step, happened: list[Happening], before: BattleState) -> bool:
    """Casualties join those that the same unit took in this phase from the same source."""
    if (new := casualties_entered(happened)) is None:
        return False
    for place in reversed(range(len(lines))):
        line, old = lines[place], lines[place].entered
        if line.moment != before.moment:
            break
        is_alike = old and (old.unit, old.cause, old.by) == (new.unit, new.cause, new.by)
        # The unit may have been renamed or split since, or its dead brought back.
        if old and is_alike and line.text.startswith(losses(before, old)) and new.wounds.keys().isdisjoint(old.slain):
            both = replace(new, wounds=dict(Counter(old.wounds) + Counter(new.wounds)), slain=old.slain + new.slain)
            sequels = line.text.removeprefix(losses(before, old)) + told(happened).text.removeprefix(
                losses(before, new)
            )
            lines[place] = line._replace(
                text=losses(before, both) + sequels,
                steps=(*line.steps, step.number),
                is_corrected=line.is_corrected or step.rewritten is not None,
                entered=both,
            )
            return True
    return False
