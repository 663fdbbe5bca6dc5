"""Where a batch can go. The likeliest place comes first."""

from collections.abc import Callable, Iterator
from functools import partial, reduce
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.app.rosters import Force
from gm_assistant.battle.setup import Paragraph
from gm_assistant.engine.actions import Note
from gm_assistant.forces.editing import singled_out, with_models
from gm_assistant.forces.roster import Model, Roster, new_id
from gm_assistant.generators.armies import army_lists, army_of, enlisted, told_apart
from gm_assistant.generators.batch import Batch
from gm_assistant.handouts import generated
from gm_assistant.rules.kinds import Use
from gm_assistant.wording import listed
from ui.state.workspace import Workspace


class Destination(NamedTuple):
    """A place that a result can be sent to."""

    title: str
    send: Callable[[], None]


def selected_model(workspace: Workspace) -> Model | None:
    units, selected = workspace.roster.units if workspace.roster else (), workspace.place.selected
    models = [(unit, model) for unit in units for model in unit.models]
    chosen = [model for unit, model in models if selected in (unit.id, model.id)]
    return next(iter(chosen or (model for _, model in models)), None)


def destinations(workspace: Workspace, batch: Batch) -> list[Destination]:
    results, kinds = batch.results, workspace.game.rules.kinds_for
    has_gear = any(item.entry.kind in kinds(Use.GEAR) for result in results for item in result.items)
    things = [
        *(_rosters(workspace, batch) if any(result.units for result in results) else ()),
        *(_models(workspace, batch) if has_gear or any(result.effects for result in results) else ()),
    ]
    texts = list(_texts(workspace, batch))
    is_story = any(result.paragraphs and (result.items or not result.units) for result in results)
    return texts + things if is_story else things + texts


def _rosters(workspace: Workspace, batch: Batch) -> Iterator[Destination]:
    """A whole force is not offered to a roster of another army, except in a battle, where it may be an ally."""
    is_a_force, rules = bool(batch.results[0].order.budget), workspace.game.rules
    army = army_of(_as_roster(workspace, batch), rules)
    forces: dict[Force, str] = {}
    if scenario := workspace.scenario:
        forces |= {Force(roster): side.name for side in scenario.sides for roster in side.rosters[:1]}
    if session := workspace.session_in_play:
        forces = {Force(session.id, army.id): f"{army.name}, in this battle" for army in session.state.battle.armies}
    if roster := workspace.roster:
        forces = {workspace.place.force: roster.name} | forces
    before, after = [], []
    for force, name in forces.items():
        if roster := workspace.app.rosters.get(force):
            place = Destination(f"Add to {name}", partial(_enlist, workspace, batch, force, name))
            is_kin = army_of(roster, rules) == army
            if not (is_a_force and roster.units) or (session and is_kin):
                before.append((is_kin or not roster.units, place))
            elif session or is_kin:
                after.append(place)
    yield from (place for _, place in sorted(before, key=lambda each: not each[0]))
    if is_a_force and not session:
        if workspace.scenario:
            yield Destination("Add it as a new side", partial(_new_side, workspace, batch))
        elif rivals := [each.name for each in workspace.lineup.values() if each.units]:
            yield Destination(f"Make it the opponent of {listed(rivals)}", partial(_oppose, workspace, batch))
    yield Destination("Make a new roster", partial(_new_roster, workspace, batch))
    yield from after


def _enlist(workspace: Workspace, batch: Batch, force: Force, name: str) -> None:
    workspace.app.rosters.edit(
        force, f"add {batch.title}", lambda roster: enlisted(roster, batch.results, workspace.game.rules)
    )
    if roster := workspace.app.rosters.get(force):
        workspace.go(force=force, selected=roster.units[-1].id)
    workspace.said.emit(f"Added {batch.title} to {name}.")


def _as_roster(workspace: Workspace, batch: Batch) -> Roster:
    """A force is named for its army."""
    order, rules = batch.results[0].order, workspace.game.rules
    armies = (each for each in army_lists(rules).values() if each.source.ref == order.source.ref)
    name = next((each.name for each in armies if each.option == batch.title), batch.title)
    return enlisted(Roster(name, workspace.game.id, limit=order.budget * len(batch.results)), batch.results, rules)


def _new_roster(workspace: Workspace, batch: Batch) -> None:
    workspace.open_roster(workspace.app.rosters.add(_as_roster(workspace, batch)))


def _oppose(workspace: Workspace, batch: Batch) -> None:
    lineup, roster = workspace.lineup, _as_roster(workspace, batch)
    key = workspace.app.rosters.add(told_apart(roster, roster.name, lineup.values()))
    workspace.go("roster", lineup=(*lineup, key), force=Force(key), selected="")


def _new_side(workspace: Workspace, batch: Batch) -> None:
    roster = _as_roster(workspace, batch)
    scenarios, sides = workspace.app.scenarios, workspace.scenario.sides if workspace.scenario else ()
    others = (each for side in sides for each in scenarios.rosters(side).values())
    scenarios.add_side(workspace.place.scenario, told_apart(roster, roster.name, others))
    workspace.said.emit(f"Added {roster.name} to the scenario, as a side of its own.")


def _models(workspace: Workspace, batch: Batch) -> Iterator[Destination]:
    models = [(unit, model) for unit in (workspace.roster.units if workspace.roster else ()) for model in unit.models]
    selected = selected_model(workspace)
    # A battle has a row for each model. Those that are alike are offered once.
    offered = set()
    for unit, model in sorted(models, key=lambda pair: pair[1] is not selected):
        who = " · ".join(dict.fromkeys((unit.label_of(model), unit.name)))
        if (sort := (unit.id, who, *map(str, model.gear))) not in offered:
            offered.add(sort)
            yield Destination(f"Give to {who}", partial(_give, workspace, batch, model))


def _give(workspace: Workspace, batch: Batch, model: Model) -> None:
    def equip(one: Model) -> Model:
        return reduce(lambda each, result: result.given_to(each), batch.results, one)

    # Only one model of a row gets it.
    receiver = model.id if model.count == 1 else new_id()
    workspace.edit_roster(
        f"{batch.title} for {model.title}",
        lambda roster: with_models(singled_out(roster, model.id, receiver), {receiver}, equip),
    )
    workspace.go(selected=receiver)
    workspace.said.emit(f"{model.title} now has {batch.title}.")


def _texts(workspace: Workspace, batch: Batch) -> Iterator[Destination]:
    def paragraphs() -> list[Paragraph]:
        return [Paragraph(result.title, generated.as_text(result, workspace.game)) for result in batch.results]

    def write() -> None:
        workspace.edit_scenario(
            f"add {batch.title}", lambda was: replace(was, paragraphs=(*was.paragraphs, *paragraphs()))
        )
        workspace.said.emit(f"Added {batch.title} to the scenario, for your eyes only.")

    if session := workspace.session_in_play:
        yield Destination("Note in the battle's log", lambda: session.do(Note(text_of(batch, workspace))))
    if workspace.scenario:
        yield Destination("Add to the scenario's notes", write)


def text_of(batch: Batch, workspace: Workspace) -> str:
    texts = ((result.title, generated.as_text(result, workspace.game)) for result in batch.results)
    return "\n\n".join(text if text == title else f"{title}\n{text}" for title, text in texts)
