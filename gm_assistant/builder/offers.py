"""What the catalogue says of a choice: its figures, its effect in a line, and what it costs here."""

from collections.abc import Iterable
from typing import NamedTuple

from gm_assistant import markup
from gm_assistant.builder.choosing import Chooser, Cost, Shelf
from gm_assistant.errors import UserError
from gm_assistant.forces.building import ready_units, stock_model
from gm_assistant.forces.roster import Model, Unit
from gm_assistant.plugin.game import Game
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.kinds import Use
from gm_assistant.wording import multiple

Figures = list[tuple[str, str]]
"""Labels and their values."""
BLANKS = ("", "–")


class Offer(NamedTuple):
    """What taking an entry would come to."""

    cost: Cost | None
    """None if it cannot be taken."""
    contents: str
    """The models and gear that come with it."""
    effect: str
    """Those, and then what it does."""
    objection: str


def offer_of(entry: Entry, shelf: Shelf, chooser: Chooser) -> Offer:
    try:
        after = chooser.taken(shelf, entry).roster
    except UserError as error:
        return Offer(None, "", "", str(error))
    objections = chooser.objections(after)
    if stray := chooser.belonging.objection(entry):
        objections.insert(0, f"It is {stray}.")
    contents = _contents(chooser.changed_units(after)[1]) if shelf is Shelf.UNITS else _with(entry.gear)
    if shelf is Shelf.GEAR and any(item.entry.ref == entry.ref for item in chooser.bearers[0].gear):
        contents = "It has this already."
    effect = " ".join(filter(None, [contents, effect_of(entry, chooser.game)]))
    return Offer(chooser.cost(after), contents, effect, " ".join(objections))


def figures_of(entry: Entry, game: Game) -> Figures:
    """A squad shows those of its commonest model, and a weapon with modes those of its first."""
    kind = game.rules.kind(entry.kind)
    if kind.use is Use.GEAR:
        form = entry.forms()[0]
        shown = [(spec.label, spec.of(form)) for spec in kind.figures if not _is_price(spec.key)]
        tags = [(tag, "") for tag in kind.tags_of(form)]
        return [(label, text) for label, text in shown if text.rstrip("*†‡") not in BLANKS] + tags
    try:
        if kind.use is Use.PROFILE:
            return _stat_line(stock_model(entry, game.rules), game)
        models = [each for unit in ready_units(entry, game.rules) for each in unit.models]
    except UserError:
        return []
    stats = game.stats(max(models, key=lambda each: each.count)) if models else []
    return [(stat.spec.label, stat.text) for stat in stats if stat.text not in BLANKS]


def in_a_line(figures: Figures) -> str:
    """No figure is parted from its label."""
    return " · ".join(f"{label} {value}".strip().replace(" ", "\N{NO-BREAK SPACE}") for label, value in figures)


def effect_of(entry: Entry, game: Game) -> str:
    """Its summary on one line, or else what its effects say."""
    lines = (each for each in markup.blocks(entry.summary) if isinstance(each, markup.Line))
    text = " ".join("".join(run.text for run in line.spans) for line in lines)
    return " ".join(text.split()) or " ".join(f"{each}." for each in game.sentences.of(entry))


def _is_price(key: str) -> bool:
    """The catalogue has the real one."""
    return key in ("points", "vehicle_points", "unit_points")


def _stat_line(model: Model, game: Game) -> Figures:
    """After the figures of play come those that matter while building, such as a hull's gun space."""
    stats = game.stats(model)
    keys = {stat.spec.key for stat in stats}
    specs = (spec for spec in game.rules.kind(model.profile.kind).figures if spec.key not in keys)
    others = [(spec.label, spec.of(model.profile)) for spec in specs if not _is_price(spec.key)]
    shown = [(stat.spec.label, stat.text) for stat in stats] + others
    return [(label, text) for label, text in shown if text not in BLANKS]


def _with(gear: Iterable[str]) -> str:
    return f"With {names}." if (names := ", ".join(gear)) else ""


def _contents(units: list[Unit]) -> str:
    if len(units) > 1:
        return ", ".join(unit.name for unit in units) + "."
    [unit] = units
    if unit.size == 1:
        return _with(map(str, unit.models[0].gear))
    rows = sorted(unit.models, key=lambda each: -each.count)
    shared = [str(item) for item in rows[0].gear]
    described = []
    for row in rows:
        gear = [str(item) for item in row.gear if row is rows[0] or str(item) not in shared]
        who = multiple(row.count, row.title)
        about = ", ".join(filter(None, [row.post.lower(), *gear]))
        described.append(f"{who} ({about})" if about else who)
    return "; ".join(described) + "."
