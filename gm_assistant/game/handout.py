"""What goes in one recipient's pack, with no word on how it is laid out."""

from collections.abc import Iterable
from itertools import groupby
from string import ascii_uppercase
from typing import NamedTuple

from gm_assistant.forces.editing import grouped
from gm_assistant.forces.pricing import price_of
from gm_assistant.forces.roster import Model, Unit
from gm_assistant.game.base import Game, Template
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.kinds import Kind, Use
from gm_assistant.rules.presentation import Table, tables_of
from gm_assistant.scenarios.view import Brief, KnownForce, View


class ModelLine(NamedTuple):
    title: str
    models: int
    wounds: int
    stats: dict[str, str]
    gear: dict[str, str]
    """By column."""
    further: str
    """Figures that stay off the stat line."""
    points: str
    blanks: tuple[str, ...]


class UnitSheet(NamedTuple):
    name: str
    points: str
    lines: list[ModelLine]


class GearTable(NamedTuple):
    title: str
    columns: list[str]
    rows: list[list[str]]
    """Each begins with the name and ends with the rules."""


class Card(NamedTuple):
    """All that a player needs to use one unit."""

    unit: UnitSheet
    gear: list[GearTable]


class Counter(NamedTuple):
    unit: str
    label: str
    leader: bool


class ForceSheet(NamedTuple):
    name: str
    colour: str
    points: str
    units: list[UnitSheet]
    gear: list[GearTable]
    counters: list[Counter]
    notes: list[str]
    cards: list[Card]


class Reference(NamedTuple):
    title: str
    summary: str
    figures: list[tuple[str, str]]
    tables: list[Table]


class Monitor(NamedTuple):
    """A sheet on which to tick off each phase."""

    phases: list[str]
    tallies: list[str]


class Handout(NamedTuple):
    title: str
    recipient: str
    game: str
    brief: Brief
    forces: list[ForceSheet]
    templates: list[Template]
    markers: dict[str, int]
    references: list[Reference]
    monitor: Monitor | None


def handout(view: View, game: Game) -> Handout:
    models = [model for force in view.forces if force.is_own for unit in force.units for model in unit.models]
    forces = [_force_sheet(force, game) for force in view.forces if force.is_own]
    references = [_reference(rule, game) for rule in game.rules.entries("rule") if "quick-reference" in rule.tags]
    return Handout(
        view.title,
        view.recipient,
        game.name,
        view.brief,
        forces,
        game.templates(models),
        game.markers,
        references,
        _monitor(view, game) if game.monitor else None,
    )


def _reference(rule: Entry, game: Game) -> Reference:
    """A figure of 0 is a switch that is off, or a modifier that does nothing."""
    tables = list(tables_of(rule, game.rules.kind(rule.kind)))
    figures = tables.pop(0).texts() if rule.figures else []
    shown = [(name, text) for (name, text), value in zip(figures, rule.figures.values(), strict=True) if value]
    return Reference(rule.name, rule.summary, shown, tables)


def _monitor(view: View, game: Game) -> Monitor:
    """The players are lettered, since one may not know who the others are."""
    players = ascii_uppercase[: max(len(view.forces), 2)]
    phases = [f"{each.side}: {each.phase}".removeprefix(": ") for each in game.turns[0].first_turn(players)]
    return Monitor(phases, [f"{player}: {tally}" for player in players for tally in game.monitor])


def role(model: Model) -> str:
    """What a model's name leaves unsaid, such as "Ork champion, leader"."""
    leads = model.leader and "leader" not in model.title.lower()
    words = [model.profile.name if model.name else "", "leader" if leads else "", model.post.lower()]
    return ", ".join(filter(None, words))


def further_stats(model: Model, game: Game) -> list[str]:
    return [str(stat) for stat in game.other_stats(model) if stat.text]


def _force_sheet(force: KnownForce, game: Game) -> ForceSheet:
    sheets = [_unit_sheet(unit, game) for unit in force.units]
    return ForceSheet(
        force.name,
        force.colour,
        str(price_of(force.units, game)),
        sheets,
        _gear_tables(force.units, game),
        [
            Counter(unit.name, unit.label_of(model), model.leader)
            for unit in force.units
            for model in unit.models
            for _ in range(model.count)
        ],
        game.army_notes(force.units),
        [
            Card(sheet, _gear_tables([unit], game))
            for unit, sheet in zip(force.units, sheets, strict=True)
            if game.has_cards and unit.models
        ],
    )


def _unit_sheet(unit: Unit, game: Game) -> UnitSheet:
    lines = [_model_line(model, game) for model in grouped(unit.models)]
    return UnitSheet(unit.name, str(price_of([unit], game)), lines)


def _model_line(model: Model, game: Game) -> ModelLine:
    carried = [kind for kind in game.kinds if kind.use is Use.GEAR]
    gear = {
        column: [str(item) for item in model.items(*(kind.name for kind in kinds))]
        for column, kinds in groupby(carried, key=lambda kind: kind.column)
    }
    return ModelLine(
        f"{model.title} ({role(model)})" if role(model) else model.title,
        model.count,
        game.wounds(model),
        {stat.spec.label: stat.text for stat in game.stats(model)},
        {column: ", ".join(items) for column, items in gear.items()},
        ", ".join(further_stats(model, game)),
        str(game.price(model)),
        game.blanks(model),
    )


def _gear_tables(units: Iterable[Unit], game: Game) -> list[GearTable]:
    entries = {entry.ref: entry for unit in units for model in unit.models for entry in game.gear_in_use(model)}
    tables = (
        _gear_table(kind, [entry for entry in entries.values() if entry.kind == kind.name]) for kind in game.kinds
    )
    return [table for table in tables if table.rows]


def _gear_table(kind: Kind, entries: list[Entry]) -> GearTable:
    specs = [spec for spec in kind.figures if spec.in_play and any(spec.key in entry.figures for entry in entries)]
    rows = [[entry.name, *(spec.of(entry) for spec in specs), _rules_of(entry, kind)] for entry in entries]
    return GearTable(kind.title, [spec.label for spec in specs], rows)


def _rules_of(entry: Entry, kind: Kind) -> str:
    types = ", ".join(tag for tag in kind.tags_of(entry) if tag != entry.name.lower()).capitalize()
    return f"{types}. {entry.summary}" if types else entry.summary
