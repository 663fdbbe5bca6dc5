"""A model's stat line for the screen and the record sheet."""

from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader import armour, kinds
from gm_assistant.games.rogue_trader.profile import EDITED, characteristic
from gm_assistant.plugin.game import Stat
from gm_assistant.rules.kinds import FigureSpec
from gm_assistant.rules.rulebook import Rulebook


def stat_line(model: Model, rules: Rulebook) -> list[Stat]:
    specs = {"vehicle": kinds.VEHICLE, "structure": kinds.STRUCTURE}.get(model.profile.kind, kinds.PROFILE)
    return [*(_stat(spec, model, rules) for spec in specs), _save(model, rules)]


def other_stats(model: Model) -> list[Stat]:
    if model.profile.kind == "structure":
        return []
    is_machine = model.profile.kind in kinds.MACHINES
    specs = (kinds.WEAPON_POINTS, kinds.EQUIPMENT_POINTS) if is_machine else (kinds.MASTERY, kinds.PSI_LEVEL)
    return [Stat(spec, spec.show(model.figures[spec.key]) if spec.key in model.figures else "") for spec in specs]


def _stat(spec: FigureSpec, model: Model, rules: Rulebook) -> Stat:
    value = armour.move(model, rules) if spec.key == "M" else characteristic(model, spec.key)
    figure = model.figures.get(spec.key)
    is_plain_number = figure is not None and not isinstance(figure, str)
    is_affected = any(reason.id != EDITED for reason in value.reasons[1:])
    text = spec.show(value.total if is_plain_number or is_affected else figure)
    changes = tuple(f"{reason.why} {spec.change(reason.value)}" for reason in value.reasons[1:])
    return Stat(spec, text + value.marks, changes)


def _save(model: Model, rules: Rulebook) -> Stat:
    saves = [each.score for each in armour.protections(model, rules) if each.score.total < armour.NO_SAVE]
    text = "/".join(kinds.SAVE.show(save.total) + save.marks for save in saves) or "–"
    sources = [reason for save in saves for reason in save.reasons if reason.id != armour.UNARMOURED]
    is_stock = all(reason.id == armour.NATURAL for reason in sources) and "save" not in model.edits
    return Stat(kinds.SAVE, text, () if is_stock else tuple(reason.why for reason in sources))
