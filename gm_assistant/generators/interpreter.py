"""Runs a generator, and gathers what it made into a result."""

from collections.abc import Iterable

from msgspec.structs import replace

from gm_assistant.dice.source import Dice
from gm_assistant.forces.editing import stacked
from gm_assistant.forces.pricing import Pricer
from gm_assistant.generators.draft import Here, ModelDraft, UnitDraft
from gm_assistant.generators.lines import LineRoller, RollLine
from gm_assistant.generators.recruiting import ForceRun
from gm_assistant.generators.request import GeneratorRequest
from gm_assistant.generators.result import Generated
from gm_assistant.generators.run import Run
from gm_assistant.rules.entry import Origin


def generate(order: GeneratorRequest, game: Pricer, dice: Dice, held: Iterable[RollLine] = ()) -> Generated:
    """The `held` lines of an earlier result keep their dice."""
    run = (ForceRun if order.budget else Run)(order, game, LineRoller(dice, held))
    here = Here("", [], ModelDraft(edits=order.source.figures | order.figures), None, [], [], (order.source.name,))
    run.steps(order.steps, here)
    units = tuple(unit.finished(str(place)) for place, unit in enumerate(run.made.units) if unit.members)
    gear = stacked(here.model.gear)
    if len(units) == 1:
        first = units[0].models[0].name if units[0].size == 1 else ""
        title = f"{units[0].name}: {first}" if first else units[0].name
    elif not units and order.source.rows and order.source.origin is Origin.HOUSE:
        title = ", ".join([*here.notes, *(str(replace(item, note="")) for item in gear)])
    else:
        title = "" if units else ", ".join([str(replace(item, note="")) for item in gear] or here.notes)
    title = ", ".join(run.made.headings) or title or order.source.name
    made, effects = run.made, tuple(here.effects or ())
    result = Generated(order, title, tuple(made.paragraphs), units, gear, effects, tuple(here.lines), tuple(made.flags))
    result = replace(result, left_out=run.left_out, lacking=run.lacking)
    return replace(result, sides=tuple(made.sides), paths=_paths(made.units, here.model))


def _paths(units: list[UnitDraft], loose: ModelDraft) -> dict[str, str]:
    paths = {f"/{ref}": path for ref, path in loose.paths.items()}
    for place, unit in enumerate(units):
        paths[f"{place}/"] = unit.path
        for number, member in enumerate(unit.members):
            paths.update((f"{place}.{number}/{ref}", path) for ref, path in member.paths.items())
    return paths
