"""What a force's sheets and cards say."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from gm_assistant.combat.cancellation import checkpoint
from gm_assistant.forces.editing import grouped
from gm_assistant.forces.pricing import price_of
from gm_assistant.forces.roster import Model, Unit
from gm_assistant.handouts.counters import Counter, blips, counters, initials
from gm_assistant.handouts.reference import Reference, reference
from gm_assistant.plugin.game import Game
from gm_assistant.plugin.printables import Track
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.kinds import FigureSpec, Kind, Use
from gm_assistant.scenarios.view import KnownForce

MOST_WOUND_BOXES = 8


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


class ForceSheet(NamedTuple):
    """The content of one side's sheets and counters."""

    name: str
    colour: str
    units: list[UnitSheet]
    initials: str = ""
    size: int = 0
    points: str = ""
    notes: list[str] = []
    references: list[Reference] = []
    counters: list[Counter] = []
    blips: dict[int, str] = {}
    """The names of its hidden units, by the numbers on their blips."""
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
        return ForceSheet(force.name, force.colour, [_known(unit, game) for unit in force.units])
    blip_of, sheets, made = blips(force), [], list[Counter]()
    for unit in force.units:
        blip = f"Blip {blip_of[unit.id]}" if unit.id in blip_of else ""
        note = ". ".join(filter(None, [force.notes.get(unit.id), blip]))
        sheets.append(_own(unit, f"{note}\n{unit.notes}".strip(), len(made) + 1, game))
        made += counters(unit, len(made) + 1, game)
    rules = {rule.ref: rule for unit in force.units for model in unit.models for rule in game.sheet_rules(model)}
    return ForceSheet(
        force.name,
        force.colour,
        sheets,
        initials(force.name),
        len(made),
        str(price_of(force.units, game)),
        game.army_notes(force.units),
        [reference(rule, game) for rule in rules.values()],
        made,
        dict(sorted((blip_of[unit.id], unit.name) for unit in force.units if unit.id in blip_of)),
        force.roster_notes.strip(),
    )


def blank_sheets(game: Game) -> list[BlankSheet]:
    sheets = []
    for title, model in game.blank_models().items():
        line = _line(model, game)
        stats, gear = dict.fromkeys(line.stats, ""), dict.fromkeys(line.gear, "")
        empty = ModelLine("", "", 1, stats, gear, "", tracks=tuple(game.tracks(model)), blanks=game.blanks(model))
        sheets.append(BlankSheet(title, empty))
    return sheets or [BlankSheet("Unit", ModelLine("", "", 1, {"Profile": ""}, {"Gear": ""}, ""))]


def _known(unit: Unit, game: Game) -> UnitSheet:
    lines = [_line(model, game) for model in grouped(unit.models)]
    return UnitSheet(unit.name, unit.size, "", "", lines, _gear_tables(unit.models, game))


def _own(unit: Unit, note: str, first_number: int, game: Game) -> UnitSheet:
    checkpoint()
    lines = []
    for model in grouped(unit.models):
        numbers = range(first_number, first_number + model.count)
        wounds, tracks = game.wounds(model), game.tracks(model)
        if wounds > MOST_WOUND_BOXES and not any(track.is_damage for track in tracks):
            tracks = [Track("Wounds", wounds, is_damage=True), *tracks]
        lines.append(
            _line(model, game)._replace(
                points=str(game.price(model)),
                numbers=numbers,
                wounds=wounds,
                tracks=tuple(track for track in tracks if track.boxes > 0),
                blanks=game.blanks(model),
            )
        )
        first_number = numbers.stop
    return UnitSheet(unit.name, unit.size, str(price_of([unit], game)), note, lines, _gear_tables(unit.models, game))


def _line(model: Model, game: Game) -> ModelLine:
    gear = defaultdict[str, list[str]](list)
    for kind in game.kinds:
        if kind.use is Use.GEAR:
            gear[kind.column or kind.title] += map(str, model.items(kind.name))
    return ModelLine(
        model.title,
        role(model),
        model.count,
        {stat.spec.label: stat.text for stat in game.stats(model)},
        {column: ", ".join(items) for column, items in gear.items()},
        " ".join([", ".join(further_stats(model, game)), *game.sentences.house_ruled(model.profile)]).strip(),
    )


def _gear_tables(models: Iterable[Model], game: Game) -> list[GearTable]:
    by_kind = defaultdict[str, dict[str, Entry]](dict)
    for model in models:
        for entry in game.gear_in_use(model):
            by_kind[entry.kind][entry.name] = entry
    return [_gear_table(kind, [*by_kind[kind.name].values()], game) for kind in game.kinds if kind.name in by_kind]


def _gear_table(kind: Kind, entries: list[Entry], game: Game) -> GearTable:
    specs = [spec for spec in kind.figures if spec.in_play and any(spec.key in entry.figures for entry in entries)]
    if not kind.figures + kind.rare:
        # Imported gear has whatever figures its file gave it.
        specs = [FigureSpec(key, key) for key in dict.fromkeys(key for entry in entries for key in entry.figures)]
    rows = [[entry.name, *(spec.of(entry) for spec in specs), _rules_of(entry, kind, game)] for entry in entries]
    return GearTable(kind.title, [spec.label for spec in specs], rows)


def _rules_of(entry: Entry, kind: Kind, game: Game) -> str:
    types = ", ".join(tag for tag in kind.tags_of(entry) if tag != entry.name.lower()).capitalize()
    lines = [*game.sentences.house_ruled(entry), *entry.summary.splitlines()]
    summary = " ".join(line.removeprefix("- ") for line in lines)
    return f"{types}. {summary}" if types else summary
