"""The parts of a handout, gathered from a view."""

from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple

from gm_assistant.handouts.counters import CounterSet, Marker, counter_set, markers
from gm_assistant.handouts.matchups import MatchupCard, matchup_cards
from gm_assistant.handouts.reference import Monitor, Reference, monitor, quick_reference
from gm_assistant.handouts.sheets import (
    BlankSheet,
    ForceSheet,
    GearTable,
    blank_sheets,
    force_sheet,
    gear_tables,
    special_rules,
)
from gm_assistant.plugin.game import Game
from gm_assistant.plugin.printables import Template
from gm_assistant.scenarios.view import Brief, View, secret_for


class Part(StrEnum):
    """The kinds of page that a pack can have."""

    BRIEF = "brief"
    SUMMARY = "summary"
    SHEETS = "record-sheets"
    MATCHUPS = "matchups"
    MONITOR = "monitor"
    REFERENCE = "reference"
    BLANKS = "blank-sheets"
    CARDS = "cards"
    COUNTERS = "counters"
    MARKERS = "markers"
    TEMPLATES = "templates"


IN_THE_KIT = frozenset({Part.REFERENCE, Part.MARKERS, Part.BLANKS, Part.COUNTERS, Part.TEMPLATES})
IN_A_PACK = frozenset({Part.BRIEF, Part.SUMMARY, Part.SHEETS, Part.MATCHUPS, Part.COUNTERS, Part.TEMPLATES})


class Handout(NamedTuple):
    """The content of one recipient's pack."""

    title: str
    recipient: str
    audience: str
    """Who may see it, in words."""
    game: str
    brief: Brief
    parts: frozenset[Part]
    forces: list[ForceSheet]
    enemies: list[ForceSheet]
    gear: list[GearTable]
    rules: list[Reference]
    """These two are for all its record sheets, so that each rule is printed once."""
    matchups: list[MatchupCard]
    monitor: Monitor | None
    references: list[Reference]
    blanks: list[BlankSheet]
    counters: list[CounterSet]
    counter_size: int
    """In millimetres, unless the GM has chosen another."""
    markers: list[Marker]
    templates: list[Template]
    leaks: tuple[str, ...] = ()
    """Warnings for the GM, which are never on the page."""


def usual_parts(game: Game) -> frozenset[Part]:
    """The summary says nothing that the record sheets do not."""
    usual = frozenset(Part) - {Part.BLANKS, Part.SUMMARY}
    return usual if game.manifest.cards else usual - {Part.CARDS}


def share_of(view: View) -> frozenset[Part]:
    """The parts that belong in this reader's pack."""
    if view.is_kit:
        return IN_THE_KIT
    return IN_A_PACK | {Part.MONITOR if view.is_gm else Part.CARDS}


def needed_templates(view: View, game: Game) -> list[Template]:
    units = (unit for force in view.forces for unit in force.units if unit.id in force.cut_outs)
    return game.templates([model for unit in units for model in unit.models])


def handout(view: View, game: Game, parts: Collection[Part] | None = None) -> Handout:
    """It reads only the rules, so it can run on any thread."""
    parts = usual_parts(game) & share_of(view) if parts is None else frozenset(parts)
    own = [force for force in view.forces if force.is_own]
    on_sheets = view.forces if Part.SHEETS in parts else ()
    return Handout(
        view.title,
        view.recipient,
        _audience(view),
        game.name,
        view.brief,
        parts,
        [force_sheet(force, game) for force in own if parts & {Part.SUMMARY, Part.SHEETS, Part.CARDS}],
        [force_sheet(force, game) for force in on_sheets if not force.is_own],
        gear_tables([model for force in on_sheets for unit in force.units for model in unit.models], game),
        special_rules([unit for force in on_sheets if force.is_own for unit in force.units], game),
        matchup_cards(view, game) if Part.MATCHUPS in parts else [],
        monitor(view, game) if Part.MONITOR in parts else None,
        quick_reference(game) if Part.REFERENCE in parts else [],
        blank_sheets(game) if Part.BLANKS in parts else [],
        [counter_set(force, game, _secret_of(view)) for force in own if Part.COUNTERS in parts],
        game.manifest.counter_size,
        markers(game) if Part.MARKERS in parts else [],
        needed_templates(view, game) if Part.TEMPLATES in parts else [],
    )


def _audience(view: View) -> str:
    return "For the open table" if view.is_kit else _secret_of(view)


def _secret_of(view: View) -> str:
    if view.is_kit or not view.recipient:
        return ""
    return secret_for([] if view.is_gm else [view.recipient])
