"""What an imported file would bring, in words and tables for the GM to look over."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import NamedTuple

from gm_assistant.exchange.contents import FileContents
from gm_assistant.forces.pricing import price_of
from gm_assistant.forces.roster import Model, Roster, Unit
from gm_assistant.handouts.sheets import role
from gm_assistant.plugin.game import Game
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.house import HouseRules
from gm_assistant.rules.presentation import row_scores, row_title
from gm_assistant.scenarios.scenario import Scenario
from gm_assistant.wording import counted, listed, number


class PreviewRow(NamedTuple):
    """One line of an import's preview."""

    what: str
    about: str
    points: str = ""
    is_heading: bool = False
    source: str = ""
    """The lines of a typed list that it was made of."""


class Section(NamedTuple):
    """The preview of one document or table."""

    title: str
    about: str
    lines: list[PreviewRow]


def mismatch(contents: FileContents, game: Game) -> str:
    """Between the total that a file states and what its contents come to."""
    if contents.stated is None or contents.unknown or contents.faults:
        return ""
    total = price_of(contents.rosters[0].units, game).total
    if abs(gap := total - contents.stated) * 100 < 1:
        return ""
    by = f"{number(abs(gap))} {'more' if gap > 0 else 'less'}"
    return f"The file says {number(contents.stated)} points, but its contents come to {number(total)}: {by}."


def sections(contents: FileContents, game: Game) -> Iterator[Section]:
    for document in contents.documents.values():
        if isinstance(document, Roster):
            about = f"Roster · {counted(document.size, 'model')} · {price_of(document.units, game)} points"
            unread = [PreviewRow("Not understood", "", source=text) for text in contents.unread]
            lines = [line for unit in document.units for line in _unit(unit, game, contents.sources)]
            yield Section(document.name, about, unread + lines)
        elif isinstance(document, Scenario):
            parts = counted(len(document.paragraphs), "paragraph"), counted(len(document.objectives), "objective")
            yield Section(document.name, " · ".join(("Scenario", listed(document.side_names.values()), *parts)), [])
        else:
            battles = counted(len(document.chapters), "battle")
            yield Section(document.name, f"Campaign · day {document.day} · {battles} so far", [])
    if contents.house:
        yield from _house_rules(contents.house, game)


def _unit(unit: Unit, game: Game, sources: Mapping[str, str]) -> Iterator[PreviewRow]:
    yield PreviewRow(
        unit.name, counted(unit.size, "model"), str(price_of([unit], game)), True, sources.get(unit.id, "")
    )
    for model in unit.models:
        gear = ", ".join(f"{item}{item.entry.origin.mark}" for item in model.gear)
        about = " · ".join(filter(None, (gear, ", ".join(f"{key}={value}" for key, value in model.edits.items()))))
        price = str(price_of([Unit("", "", (model,))], game))
        yield PreviewRow(_title(model), about, price, source=sources.get(model.id, ""))


def _title(model: Model) -> str:
    return f"{model.count} × {model.title}{model.profile.origin.mark}" + (role(model) and f" ({role(model)})")


def _house_rules(house: HouseRules, game: Game) -> Iterator[Section]:
    for table in (entry for entry in house.entries if entry.rows):
        yield Section(
            table.name, f"Table · {table.dice}", [PreviewRow(row_scores(row), row_title(row)) for row in table.rows]
        )
    others = sorted((entry for entry in house.entries if not entry.rows), key=lambda entry: entry.kind)
    for name, entries in groupby(others, key=lambda entry: entry.kind):
        yield Section(game.rules.kind(name).title, "House rules", [_entry(entry, game) for entry in entries])
    changes = {
        ref: ", ".join(f"{k} {'–' if v is None else v}" for k, v in each.items()) for ref, each in house.figures.items()
    }
    if said := [*changes.items(), *house.readings.items()]:
        lines = [PreviewRow(entry.name if (entry := game.rules.get(ref)) else ref, text) for ref, text in said]
        yield Section("Changes to the book", "House rules", lines)


def _entry(entry: Entry, game: Game) -> PreviewRow:
    kind = game.rules.kind(entry.kind)
    shown = {key: kind.spec(key).show(value) for key, value in entry.figures.items()}
    figures = [f"{kind.spec(key).label} {text}" for key, text in shown.items() if key != "points"]
    return PreviewRow(entry.name, " · ".join([*figures, *kind.tags_of(entry), *entry.gear]), shown.get("points", ""))
