"""The rolls that the players are shown."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.battle.events import Answered, Event, Rolled
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.dice.steps import Step


class OpenRoll(NamedTuple):
    """One roll, with nothing in it that is a side's secret."""

    title: str
    result: str = ""
    steps: tuple[Step, ...] = ()
    """Empty for a roll that was stored with only its words."""


def open_roll(before: BattleState, event: Event) -> OpenRoll | None:
    if isinstance(event, Rolled) and not event.secret:
        return OpenRoll(event.public or event.text, event.result, tuple(map(_as_seen, event.steps)))
    if isinstance(event, Answered) and (event.faces or event.steps) and not event.secret:
        return _of_unit(before, event) if event.unit else _of_armies(before, event)
    return None


def names_in(units: Iterable[UnitState]) -> list[str]:
    """Those of the units and of their models, ranks included."""
    found: set[str] = set()
    for unit in units:
        found.update((unit.name, unit.unit.name))
        found.update(name for model in unit.unit.models for name in (model.name, model.profile.name))
    return [name for name in found if name]


def tells(text: str, names: Iterable[str]) -> bool:
    """Whether one of the names is in the text, as whole words."""
    text = text.casefold()
    present = (name for name in map(str.casefold, names) if name in text)
    return any(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text) for name in present)


def _as_seen(step: Step) -> Step:
    return replace(step, subject=step.seen_as[0], name=step.seen_as[1], seen_as=("", ""))


def _of_unit(before: BattleState, event: Answered) -> OpenRoll | None:
    unit = before.units[event.unit]
    if before.is_unseen(unit):
        return None
    private = [*names_in([unit]), *(each.name for each in before.units.values())]
    title = "a roll" if tells(event.title, private) else event.title.rstrip(".")
    reply = "" if tells(event.reply, private) else event.reply
    return _answer(event, f"{before.battle.army(unit.side).name}: {title}", reply, tuple(map(_as_seen, event.steps)))


def _of_armies(before: BattleState, event: Answered) -> OpenRoll | None:
    """A roll-off between the sides, or the test of a whole army. Any other roll for no unit is the GM's own."""
    named = [army for army in before.battle.armies if event.is_roll_off or tells(event.title, [army.name])]
    are_seen = all(not all(map(before.is_unseen, before.units_of(army.id))) for army in named)
    if named and are_seen and not tells(event.title, (each.name for each in before.units.values())):
        return _answer(event, event.title, event.reply, tuple(replace(step, name="") for step in event.steps))
    return None


def _answer(event: Answered, title: str, reply: str, steps: tuple[Step, ...]) -> OpenRoll:
    faces = (", " if event.is_roll_off else " + ").join(map(str, event.faces))
    return OpenRoll(title if steps else f"{title} (rolled {faces})", reply, steps)
