"""Who is told a thing."""

from collections.abc import Mapping
from typing import TypeAlias

from gm_assistant.rules import names

Audience: TypeAlias = tuple[str, ...]
"""The ids of the sides that know a thing, or EVERYONE. The GM always knows."""

GM, EVERYONE = "gm", "*"
GM_TITLE = "Game master"


def knows(reader: str, audience: Audience) -> bool:
    return reader == GM or reader in audience or EVERYONE in audience


def audience_name(audience: Audience, sides: Mapping[str, str]) -> str:
    """`sides` has their names by id."""
    if EVERYONE in audience:
        return "Everyone"
    return ", ".join(name for side, name in sides.items() if side in audience) or "GM only"


def reader_named(sides: Mapping[str, str], name: str) -> str:
    """A side that has been renamed still answers to its id."""
    titles = {GM: GM_TITLE, **sides}
    if names.best_matches(name, titles):
        return names.one_called("side", name, titles)
    if by_id := names.best_matches(name, {each: each for each in titles}):
        return by_id[0]
    raise names.unknown("side", name, [GM, *sides.values()])


def with_reader(audience: Audience, reader: str, is_told: bool) -> Audience:
    """Telling everyone replaces the single sides, and the other way round."""
    others = tuple(each for each in audience if EVERYONE not in (each, reader) and each != reader)
    return (*others, reader) if is_told else others
