"""What a force's sheets and cards say."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.battle.squad_marks import SquadMark
from gm_assistant.combat.cancellation import checkpoint
from gm_assistant.forces.editing import grouped
from gm_assistant.forces.pricing import price_of
from gm_assistant.forces.roster import Model, Unit
from gm_assistant.handouts.counters import blips
from gm_assistant.handouts.reference import Reference, reference
from gm_assistant.plugin.game import Game
from gm_assistant.plugin.printables import Mount, Track
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.kinds import FigureSpec, Kind, Use
from gm_assistant.scenarios.view import KnownForce

MOST_WOUND_BOXES = 8
SHORTEST_SHARED_RULE = 50
"""In letters. It is quicker to read a shorter one again than to look for it."""


class ModelLine(NamedTuple):
    """An enemy's has only what comes before its points."""

    title: str
    role: str
    models: int
    stats: dict[str, str]
    gear: dict[str, str]
    """By column."""
    further: str
    """Figures that stay off the stat line."""
    mounts: tuple[Mount, ...] = ()
    stowed: dict[str, str] = {}
    """Its gear again, without what is on the mounts."""
    label: str = ""
    """What tells it from the rest of its unit."""
    points: str = ""
    numbers: range = range(0)
    """Those on its counters."""
    wounds: int = 0
    tracks: tuple[Track, ...] = ()
    blanks: tuple[str, ...] = ()


class GearTable(NamedTuple):
    """The profiles of one kind of gear."""

    title: str
    columns: list[str]
    rows: list[list[str]]
    """Each begins with the name and ends with the rules."""


class UnitSheet(NamedTuple):
    """The content of one unit's record sheet."""

    name: str
    size: int
    points: str
    """Empty for an enemy."""
    note: str
    lines: list[ModelLine]
    gear: list[GearTable]
    mark: SquadMark | None


class ForceSheet(NamedTuple):
    """The content of one side's sheets."""

    name: str
    colour: str
    units: list[UnitSheet]
    size: int = 0
    points: str = ""
    notes: list[str] = []
    warnings: tuple[str, ...] = ()
    roster_notes: str = ""


class BlankSheet(NamedTuple):
    """A record sheet to fill in by hand."""

    title: str
    line: ModelLine


def role(model: Model) -> str:
    """What a model's name leaves unsaid, such as "Ork champion, leader"."""
    leads = model.leader and "leader" not in model.title.lower()
    words = [model.profile.name if model.name else "", "leader" if leads else "", model.post.lower()]
    return ", ".join(filter(None, words))


def further_stats(model: Model, game: Game) -> list[str]:
    return [str(stat) for stat in game.other_stats(model) if stat.text]


def force_sheet(force: KnownForce, game: Game) -> ForceSheet:
    if not force.is_own:
        return ForceSheet(
            force.name, force.colour, [_known(each, force.marks.get(each.id), game) for each in force.units]
        )
    blip_of, sheets = blips(force), []
    for unit in force.units:
        blip = f"Blip {blip_of[unit.id]}" if unit.id in blip_of else ""
        note = ". ".join(filter(None, [force.notes.get(unit.id), blip]))
        sheets.append(_own(unit, f"{note}\n{unit.notes}".strip(), force.marks[unit.id], game))
    return ForceSheet(
        force.name,
        force.colour,
        sheets,
        sum(unit.size for unit in force.units),
        str(price_of(force.units, game)),
        game.army_notes(force.units),
        force.warnings,
        force.roster_notes.strip(),
    )


def alike(units: Iterable[UnitSheet]) -> list[list[UnitSheet]]:
    """Those that have the same sorts of model, however many of each, can share a sheet."""
    groups = defaultdict[str, list[UnitSheet]](list)
    for unit in units:
        sorts = [line._replace(models=0, label="", numbers=range(0)) for line in unit.lines]
        groups[repr((sorts, unit.gear))].append(unit)
    return list(groups.values())


def special_rules(units: Iterable[Unit], game: Game) -> list[Reference]:
    rules = {rule.ref: rule for unit in units for model in unit.models for rule in game.sheet_rules(model)}
    return [reference(rule, game) for rule in rules.values()]


def blank_sheets(game: Game) -> list[BlankSheet]:
    sheets = []
    for title, model in game.blank_models().items():
        line = _line(model, game)
        stats, gear = dict.fromkeys(line.stats, ""), dict.fromkeys(line.gear, "")
        empty = ModelLine("", "", 1, stats, gear, "", tracks=tuple(game.tracks(model)), blanks=game.blanks(model))
        sheets.append(BlankSheet(title, empty))
    return sheets or [BlankSheet("Unit", ModelLine("", "", 1, {"Profile": ""}, {"Gear": ""}, ""))]


def _known(unit: Unit, mark: SquadMark | None, game: Game) -> UnitSheet:
    lines = [_line(model, game) for model in grouped(unit.models)]
    return UnitSheet(unit.name, unit.size, "", "", lines, gear_tables(unit.models, game), mark)


def _own(unit: Unit, note: str, mark: SquadMark, game: Game) -> UnitSheet:
    checkpoint()
    lines, first_number = [], 1
    for model in grouped(unit.models):
        numbers = range(first_number, first_number + model.count)
        wounds, tracks = game.wounds(model), game.tracks(model)
        if wounds > MOST_WOUND_BOXES and not any(track.is_damage for track in tracks):
            tracks = [Track("Wounds", wounds, is_damage=True), *tracks]
        lines.append(
            _line(model, game)._replace(
                label=unit.label_of(model),
                points=str(game.price(model)),
                numbers=numbers,
                wounds=wounds,
                tracks=tuple(track for track in tracks if track.boxes > 0),
                blanks=game.blanks(model),
            )
        )
        first_number = numbers.stop
    return UnitSheet(
        unit.name, unit.size, str(price_of([unit], game)), note, lines, gear_tables(unit.models, game), mark
    )


def _line(model: Model, game: Game) -> ModelLine:
    mounts = game.mounts(model)
    mounted = {item.entry.ref for mount in mounts for item in mount.weapons}
    stowed = tuple(item for item in model.gear if item.entry.ref not in mounted)
    return ModelLine(
        model.title,
        role(model),
        model.count,
        {stat.spec.label: stat.text for stat in game.stats(model)},
        _by_column(model, game),
        " ".join([", ".join(further_stats(model, game)), *game.sentences.house_ruled(model.profile)]).strip(),
        tuple(mounts),
        _by_column(replace(model, gear=stowed), game),
    )


def _by_column(model: Model, game: Game) -> dict[str, str]:
    gear = defaultdict[str, list[str]](list)
    for kind in game.kinds:
        if kind.use is Use.GEAR:
            gear[kind.column or kind.title] += map(str, model.items(kind.name))
    return {column: ", ".join(items) for column, items in gear.items()}


def gear_tables(models: Iterable[Model], game: Game) -> list[GearTable]:
    """Each item once. Two of one name are both there if they differ, as those of an old roster and a new one can."""
    by_name = defaultdict[tuple[str, str], list[Entry]](list)
    for model in models:
        for entry in game.gear_in_use(model):
            if entry not in (namesakes := by_name[entry.kind, entry.name]):
                namesakes.append(entry)
    entries = [entry for namesakes in by_name.values() for entry in namesakes]
    by_kind = ((kind, [entry for entry in entries if entry.kind == kind.name]) for kind in game.kinds)
    return [_gear_table(kind, own, game) for kind, own in by_kind if own]


def _gear_table(kind: Kind, entries: Sequence[Entry], game: Game) -> GearTable:
    specs = [spec for spec in kind.figures if spec.in_play and any(spec.key in entry.figures for entry in entries)]
    if not kind.figures + kind.rare:
        # Imported gear has whatever figures its file gave it.
        specs = [FigureSpec(key, key) for key in dict.fromkeys(key for entry in entries for key in entry.figures)]
    rows, first_with = list[list[str]](), dict[str, str]()
    for entry in entries:
        lines = [*game.sentences.house_ruled(entry), *entry.summary.splitlines()]
        rules = " ".join(line.removeprefix("- ") for line in lines)
        if len(rules) >= SHORTEST_SHARED_RULE and first_with.setdefault(rules, entry.name) != entry.name:
            rules = f"Rules as for {first_with[rules]}."
        types = ", ".join(tag for tag in kind.tags_of(entry) if tag != entry.name.lower()).capitalize()
        row = [entry.name, *(spec.of(entry) for spec in specs), f"{types}. {rules}" if types else rules]
        if row not in rows:
            rows.append(row)
    return GearTable(kind.title, [spec.label for spec in specs], rows)
