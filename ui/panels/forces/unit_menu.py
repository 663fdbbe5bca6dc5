"""All that the GM can say of one unit."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from gm_assistant.app.battle_session import BattleSession
from gm_assistant.battle.events import Healed
from gm_assistant.battle.units import SPLIT_FROM, UnitState
from gm_assistant.forces.roster import Model
from gm_assistant.plugin.tracker import Order
from ui.state.matchup import matchup_of
from ui.state.workspace import Workspace
from ui.widgets.basics import SEPARATOR, MenuItem

MOST_NAMED = 30


def wound(workspace: Workspace, session: BattleSession, unit_id: str, model_id: str = "") -> None:
    pair = [unit.id for unit in matchup_of(workspace).pair if unit.id in session.state.units]
    session.wound(
        unit_id, model_id, opponent=next((other for other in pair if other != unit_id and unit_id in pair), "")
    )


def edit(workspace: Workspace, unit: UnitState) -> None:
    matchup_of(workspace).pick(unit)
    workspace.go("roster")


def unit_menu(workspace: Workspace, session: BattleSession, unit: UnitState) -> Iterator[MenuItem]:
    def give(order: Order) -> None:
        session.record(
            " ".join(filter(None, [f"{unit.name}:", order.group.lower(), order.title.lower()])), *order.events
        )
        if order.warning:
            workspace.said.emit(f"Done, though the rules are against it. {order.warning}")

    def by_model(verb: str, models: Iterable[Model], action: Callable[[str], object]) -> Sequence[MenuItem]:
        named = {f"{verb} {unit.unit.label_of(model)}".strip(): model.id for model in models}
        return [(title, partial(action, model_id)) for title, model_id in named.items()][:MOST_NAMED]

    def heal(model_id: str) -> None:
        session.record(f"healing in {unit.name}", Healed(unit.id, model_id, 1))

    groups: dict[str, list[MenuItem]] = {"": []}
    for order in session.game.tracker.orders(unit, session.state) if unit.standing else ():
        groups.setdefault(order.group, []).append((order.title, partial(give, order)))
    yield from groups.pop("")
    yield from groups.items()
    yield SEPARATOR
    yield from by_model("Wound", unit.falling_order[::-1], partial(wound, workspace, session, unit.id))
    yield from by_model("Heal a wound on", filter(unit.wounds_on, unit.standing), heal)
    yield from by_model("Bring back", filter(unit.is_slain, unit.unit.models), session.restore)
    yield SEPARATOR
    if len(unit.standing) > 1:
        yield "Split off", by_model("", unit.falling_order[::-1], session.split_off)
    for parent in session.state.linked(unit, SPLIT_FROM):
        yield f"Rejoin {parent.name}", partial(session.join, unit.id, parent.id)
    if friends := [each for each in session.state.units_of(unit.side) if each.id != unit.id and each.is_in_play]:
        yield "Join", [(each.name, partial(session.join, unit.id, each.id)) for each in friends]
    yield "Edit this unit", partial(edit, workspace, unit)
