"""What goes on the printed map of a battle."""

from typing import NamedTuple

from gm_assistant.battle.audience import EVERYONE, GM, GM_TITLE
from gm_assistant.battle.side_map import SideMap
from gm_assistant.battle.state import BattleState
from gm_assistant.scenarios.view import secret_for


class MapSheet(NamedTuple):
    """One reader's map, with its headings."""

    title: str
    recipient: str
    audience: str
    """Who may see it, in words."""
    when: str
    map: SideMap


def map_readers(state: BattleState) -> dict[str, str]:
    """Names by id."""
    return {EVERYONE: "Everyone", **state.battle.side_names, GM: GM_TITLE}


def map_sheet(reader: str, known: SideMap, state: BattleState) -> MapSheet:
    """It does not say whose turn it is, since that side may be a secret."""
    name = map_readers(state)[reader]
    audience = "For the open table" if reader == EVERYONE else secret_for([] if reader == GM else [name])
    return MapSheet(state.battle.name, name, audience, f"Turn {state.moment.turn} · {state.phase.name}", known)
