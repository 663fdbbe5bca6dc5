"""The parts of a handout, gathered from a view."""

from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple

from gm_assistant.handouts.matchups import MatchupCard, matchup_cards
from gm_assistant.handouts.reference import Monitor, Reference, monitor, quick_reference
from gm_assistant.handouts.sheets import BlankSheet, ForceSheet, blank_sheets, force_sheet
from gm_assistant.plugin.game import Game
from gm_assistant.plugin.printables import Template
from gm_assistant.scenarios.view import Brief, View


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


class Handout(NamedTuple):
    """The content of one recipient's pack."""

    title: str
    recipient: str
    game: str
    brief: Brief
    parts: frozenset[Part]
    forces: list[ForceSheet]
    enemies: list[ForceSheet]
    matchups: list[MatchupCard]
    monitor: Monitor | None
    references: list[Reference]
    blanks: list[BlankSheet]
    markers: dict[str, int]
    templates: list[Template]
    leaks: tuple[str, ...] = ()
    """Warnings for the GM, which are never on the page."""


def usual_parts(game: Game) -> frozenset[Part]:
    return frozenset(Part) - ({Part.BLANKS} if game.manifest.cards else {Part.BLANKS, Part.CARDS})


def handout(view: View, game: Game, parts: Collection[Part] | None = None) -> Handout:
    """It reads only the rules, so it can run on any thread."""
    parts = usual_parts(game) if parts is None else frozenset(parts)
    own = [force for force in view.forces if force.is_own]
    models = [model for force in own for unit in force.units for model in unit.models]
    shows_forces = parts & {Part.SUMMARY, Part.SHEETS, Part.CARDS, Part.COUNTERS}
    return Handout(
        view.title,
        view.recipient,
        game.name,
        view.brief,
        parts,
        [force_sheet(force, game) for force in own if shows_forces],
        [force_sheet(force, game) for force in view.forces if not force.is_own and Part.SHEETS in parts],
        matchup_cards(view, game) if Part.MATCHUPS in parts else [],
        monitor(view, game) if Part.MONITOR in parts else None,
        quick_reference(game) if Part.REFERENCE in parts else [],
        blank_sheets(game) if Part.BLANKS in parts else [],
        game.manifest.markers if Part.MARKERS in parts else {},
        game.templates(models) if Part.TEMPLATES in parts else [],
    )
