"""What everyone at the table has seen happen: open dice, models taken off, and units that run."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from gm_assistant.battle.events import Event, StatusSet, Wounded
from gm_assistant.battle.history import BattleHistory
from gm_assistant.battle.open_rolls import open_roll
from gm_assistant.battle.side_view import SeenAs, by_sight
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.timeline import Step
from gm_assistant.phones.limits import LOG_LINES
from gm_assistant.phones.views import Happening
from gm_assistant.phones.words import dice_of
from gm_assistant.rules.status import FLEEING
from gm_assistant.wording import in_sentence


class Seen(NamedTuple):
    """A step, what was seen of it, and the state after it."""

    step: Step
    happenings: list[Happening]
    after: BattleState


class PublicLog:
    """It reads again only from the first step that has changed."""

    def __init__(self) -> None:
        self._opening: BattleState | None = None
        self._seen: list[Seen] = []

    def latest(self, history: BattleHistory, seen_as: SeenAs) -> tuple[Happening, ...]:
        opening, steps = history.checkpoints[0].state, history.timeline.steps
        if opening != self._opening:
            self._opening, self._seen = opening, []
        pairs = enumerate(zip(self._seen, steps, strict=False))
        same = next((place for place, (seen, step) in pairs if seen.step is not step and seen.step != step), len(steps))
        del self._seen[same:]
        for step in steps[len(self._seen) :]:
            state, happenings = self._seen[-1].after if self._seen else opening, list[Happening]()
            for event, after in step.played(state):
                happenings += _seen(event, state, seen_as)
                state = after
            self._seen.append(Seen(step, happenings, state))
        return tuple(islice((each for seen in reversed(self._seen) for each in reversed(seen.happenings)), LOG_LINES))


def _seen(event: Event, before: BattleState, seen_as: SeenAs) -> Iterator[Happening]:
    when = f"Turn {before.moment.turn} · {before.phase.name}"
    if roll := open_roll(before, event):
        yield Happening(when, roll.title, roll.result, dice_of(roll.steps))
    if not isinstance(event, Wounded | StatusSet) or before.is_unseen(unit := before.units[event.unit]):
        return

    side = before.battle.army(unit.side).name
    if isinstance(event, Wounded):
        if lost := by_sight((model for model in unit.standing if model.id in event.slain), seen_as):
            yield Happening(when, f"{side} lost {lost}")
    elif FLEEING in before.rules.status(event.status).tags and (who := by_sight(unit.standing, seen_as)):
        label = in_sentence(before.label(event.status))
        yield Happening(when, f"{side}, {who}: {'now' if event.on else 'no longer'} {label}")
