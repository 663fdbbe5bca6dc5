"""Who is told a thing."""

from collections.abc import Mapping
from typing import TypeAlias

Audience: TypeAlias = tuple[str, ...]
"""The ids of the sides that know a thing, or EVERYONE. The GM always knows."""

GM, EVERYONE = "gm", "*"


def knows(reader: str, audience: Audience) -> bool:
    return reader == GM or reader in audience or EVERYONE in audience


def audience_name(audience: Audience, sides: Mapping[str, str]) -> str:
    """`sides` has their names by id."""
    if EVERYONE in audience:
        return "Everyone"
    return ", ".join(name for side, name in sides.items() if side in audience) or "GM only"


def with_reader(audience: Audience, reader: str, is_told: bool) -> Audience:
    """Telling everyone replaces the single sides, and the other way round."""
    others = tuple(each for each in audience if EVERYONE not in (each, reader) and each != reader)
    return (*others, reader) if is_told else others
