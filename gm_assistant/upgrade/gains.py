"""What the books' entries gained when the special rules that release 0.1.0 applied by name became tags and effects.

tests/store/make_gains.py wrote gains.json. Like any migration, it never changes once it is released.
"""

from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from gm_assistant.rules.entry import reference

GAINS_FILE = Path(__file__).with_name("gains.json")


class Gains(Struct, frozen=True):
    """Those of one game."""

    statuses: frozenset[str] = frozenset()
    """Their ids."""
    entries: dict[str, tuple[dict[str, Any], dict[str, Any]]] = {}
    """By reference, the fields that changed: as they were, and as they became."""


@cache
def _every_game() -> dict[str, Gains]:
    return msgspec.json.decode(GAINS_FILE.read_bytes(), type=dict[str, Gains])


def gains_of(system: str) -> Gains:
    return _every_game().get(system, Gains())


def with_gains(copy: dict[str, Any], system: str) -> dict[str, Any]:
    """A copy changes as the book's entry did, and keeps whatever the GM made different."""
    was, now = gains_of(system).entries.get(reference(f"{copy['kind']}:{copy['name']}"), ({}, {}))
    return _merged(copy, was, now)  # type: ignore[no-any-return]


def _merged(copy: Any, was: Any, now: Any) -> Any:  # noqa: ANN401
    """None stands for a field that is left out."""
    if copy == was:
        return now
    if was == now:
        return copy
    if isinstance(copy, dict) or isinstance(now, dict):
        copy, was, now = copy or {}, was or {}, now or {}
        fields = {key: _merged(copy.get(key), was.get(key), now.get(key)) for key in copy | now}
        return {key: value for key, value in fields.items() if value is not None}
    if isinstance(now, list) and isinstance(now[0], str):
        return [*(copy or ()), *(word for word in now if word not in (copy or []) + (was or []))]
    if isinstance(now, list) and isinstance(now[0], dict):
        copy, was = copy or [], was or []
        kept = list(map(_merged, copy, was, now))
        return kept + copy[len(was) :] + now[len(was) :]
    return copy
