"""All that the GM can say of one unit."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from gm_assistant.app.battle_session import BattleSession
from gm_assistant.battle.events import Healed
from gm_assistant.battle.units import UnitState
from gm_assistant.engine.actions import Join, Restore, SplitOff
from gm_assistant.forces.roster import Model
from gm_assistant.rules.status import SPLIT_FROM
from ui.state.matchup import matchup_of
from ui.state.workspace import Workspace
from ui.widgets.basics import SEPARATOR, MenuItem

MOST_NAMED = 30


def edit(workspace: Workspace, unit: UnitState) -> None:
    matchup_of(workspace).pick(unit)
    workspace.go("roster")


def unit_menu(workspace: Workspace, session: BattleSession, unit: UnitState) -> Iterator[MenuItem]:
    matchup = matchup_of(workspace)

    def by_model(verb: str, models: Iterable[Model], action: Callable[[str], object]) -> Sequence[MenuItem]:
        named = {f"{verb} {unit.unit.label_of(model)}".strip(): model.id for model in models}
        return [(title, partial(action, model_id)) for title, model_id in named.items()][:MOST_NAMED]

    def heal(model_id: str) -> None:
        session.record(f"healing in {unit.name}", Healed(unit.id, model_id, 1))

    orders = matchup.orders(unit)
    usual = matchup.usual_orders(unit, orders)
    groups: dict[str, list[MenuItem]] = {"": []}
    # Those that charge come before the other submenus.
    for order in sorted(orders, key=lambda each: not each.foe):
        if order.group or order not in usual:
            groups.setdefault(order.group, []).append((order.title, partial(matchup.give, unit, order)))
    yield from ((order.verb if order.group else order.title, partial(matchup.give, unit, order)) for order in usual)
    yield from groups.pop("")
    yield from groups.items()
    yield SEPARATOR
    yield from by_model("Wound", unit.falling_order[::-1], partial(matchup.wound, unit))
    yield from by_model("Heal a wound on", filter(unit.wounds_on, unit.standing), heal)
    yield from by_model("Bring back", filter(unit.is_slain, unit.unit.models), lambda model: session.do(Restore(model)))
    yield SEPARATOR
    if len(unit.standing) > 1:
        yield "Split off", by_model("", unit.falling_order[::-1], lambda model: session.do(SplitOff(model)))
    for parent in session.state.linked(unit, SPLIT_FROM):
        yield f"Rejoin {parent.name}", partial(session.do, Join(unit.id, parent.id))
    if friends := [each for each in session.state.units_of(unit.side) if each.id != unit.id and each.is_in_play]:
        yield "Join", [(each.name, partial(session.do, Join(unit.id, each.id))) for each in friends]
    yield "Edit this unit", partial(edit, workspace, unit)
