"""What the cards of a batch say, and which line re-rolls each part."""

from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.forces.pricing import price_of
from gm_assistant.forces.roster import Item, Model, Unit
from gm_assistant.generators.batch import Batch, Spot
from gm_assistant.generators.lines import walk
from gm_assistant.generators.result import Generated
from gm_assistant.handouts import generated
from gm_assistant.handouts.sheets import further_stats
from gm_assistant.measures import shown
from gm_assistant.plugin.game import Game
from gm_assistant.rules import names
from gm_assistant.rules.entry import MARKS_LEGEND, Entry
from gm_assistant.rules.presentation import tables_of
from ui.widgets import page

MOST_LETTERS_ACROSS = 56
"""A longer stat line would break its words on a narrow card, so it is written out."""
MOST_ROOMY_COLUMNS = 5
MOST_MODELS_IN_FULL = 2
"""Where a unit has more rows of models, its gear is listed without what each piece does."""


class GearLine(NamedTuple):
    """One piece of a model's gear."""

    heading: str
    """The title of its kind, on the first of that kind."""
    name: str
    about: str
    spot: Spot | None


class CardContent(NamedTuple):
    """One part of a result. Its body is rich text."""

    title: str
    aside: str
    body: str
    spot: Spot | None
    gear: tuple[GearLine, ...] = ()


def cards_of(batch: Batch, game: Game) -> list[CardContent]:
    """A lone result has a card for each of its parts. Of several, each has one."""
    if len(batch.results) == 1:
        return list(_Parts(batch.results[0], game).cards())
    return [_whole(result, game, Spot(place, "")) for place, result in enumerate(batch.results)]


def points_of(result: Generated, game: Game) -> str:
    """Such as "498 of 500 points". Empty where it has no units."""
    of_budget = f" of {result.order.budget:,}" if result.order.budget else ""
    return f"{generated.price(result, game)}{of_budget} points" if result.units else ""


def footnote(batch: Batch, cards: list[CardContent]) -> str:
    lines = (line for result in batch.results for line in walk(result.lines))
    has_marks = any(mark in str(cards) for mark in "†*‡") or any(line.origin.mark for line in lines)
    seed = "Changed line by line, so no seed repeats it." if batch.seed is None else f"Seed {batch.seed}"
    return f"{seed}  ·  {MARKS_LEGEND}" if has_marks else seed


class _Parts:
    def __init__(self, result: Generated, game: Game) -> None:
        self._result, self._game = result, game
        self._paths = {line.path for line in walk(result.lines)}

    def cards(self) -> Iterator[CardContent]:
        result, game = self._result, self._game
        if story := _story(result):
            yield CardContent("", "", story, None)
        titles = list[str]()
        for unit in result.units:
            if len(result.units) > 1 or result.order.budget:
                titles.append(names.next_in_series(unit.name, titles))
                yield CardContent(titles[-1], f"{price_of([unit], game)} points", _unit(unit, game), self._spot(unit))
            else:
                yield from (self._model(model, len(unit.models) <= MOST_MODELS_IN_FULL) for model in unit.models)
        for item in result.items:
            title = item.entry.name if item.count == 1 else f"{item.count} × {item.entry.name}"
            aside = item.entry.group if item.entry.group != item.entry.name else ""
            if not (result.units and item.entry == result.faction):
                yield CardContent(title, aside, _item(item, game), self._spot(None, item))

    def _model(self, model: Model, is_in_full: bool) -> CardContent:
        """Unless it is in full, gear that no table rolled is only named."""
        game, gear = self._game, []
        kinds = [kind.name for kind in game.kinds]
        shown = [item for item in model.gear if is_in_full or self._spot(model, item)]
        for kind, items in groupby(sorted(shown, key=lambda item: kinds.index(item.entry.kind)), _kind_of):
            for place, item in enumerate(items):
                does = item.entry.summary.partition("\n")[0] if is_in_full else ""
                about = "\n".join(filter(None, (_figures(item.entry, game), does)))
                heading = game.rules.kind(kind).title if is_in_full and not place else ""
                gear.append(GearLine(heading, str(item), about, self._spot(model, item)))
        others = ", ".join([*further_stats(model, game), *(str(item) for item in model.gear if item not in shown)])
        body = _stat_lines([model], game, False) + (f"<p>{page.text(others)}</p>" if others else "")
        points = f"{game.price(model)} points{' each' if model.count > 1 else ''}"
        return CardContent(generated.heading(model), points, body, self._spot(model), tuple(gear))

    def _spot(self, owner: Unit | Model | None, item: Item | None = None) -> Spot | None:
        path = self._result.path_of(owner, item)
        return Spot(0, path) if path in self._paths else None


def _kind_of(item: Item) -> str:
    return item.entry.kind


def _whole(result: Generated, game: Game, spot: Spot) -> CardContent:
    parts = [_story(result)]
    for unit in result.units:
        heading = f"<h4>{page.text(unit.name)} &nbsp;{page.muted(str(price_of([unit], game)))}</h4>"
        parts += [heading if len(result.units) > 1 else "", _unit(unit, game)]
    for item in result.items:
        parts += [
            f"<h4>{page.text(item.entry.name)}</h4>" if item.entry.name != result.title else "",
            _item(item, game),
        ]
    return CardContent(result.title, points_of(result, game), "".join(parts), spot)


def _story(result: Generated) -> str:
    story = "".join(map(page.prose, result.paragraphs))
    asides = filter(None, [*generated.remarks(result), generated.changes(result)])
    return story + "".join(f"<p><b>{page.text(each)}</b></p>" for each in asides)


def _item(item: Item, game: Game) -> str:
    """Its figures, what was rolled for it, and what it does."""
    entry = item.entry
    kind = game.rules.kind(entry.kind)
    # Its other figures are for the calculator, and its summary says what they mean.
    known = {key: value for key, value in entry.figures.items() if any(spec.key == key for spec in kind.figures)}
    tables = tables_of(replace(entry, figures=known, charts=(), rows=(), steps=()), kind)
    figures = "".join(_table(each.columns, each.texts()) for each in tables)
    rolled = f"<p><b>Rolled: {page.text(item.note)}</b></p>" if item.note else ""
    does = page.prose(entry.summary) or "".join(page.bullet(page.text(each)) for each in game.sentences.of(entry))
    return figures + rolled + does


def _figures(entry: Entry, game: Game) -> str:
    """Those that matter in play, on one line. Of a weapon with modes, its first."""
    form = entry.forms()[0]
    specs = (each for each in game.rules.kind(entry.kind).figures if each.in_play and form.figures.get(each.key))
    return " · ".join(f"{each.label} {each.of(form)}".replace(" ", "\N{NO-BREAK SPACE}") for each in specs)


def _unit(unit: Unit, game: Game) -> str:
    by_kind = groupby(unit.models, key=lambda model: model.profile.kind)
    return "".join(_stat_lines(list(models), game, True) for _, models in by_kind)


def _stat_lines(models: list[Model], game: Game, with_gear: bool) -> str:
    """A stat line serves the models under it, down to the next."""
    labels = [stat.spec.label for stat in game.stats(models[0])]
    figures = [[shown(stat.text) for stat in game.stats(model)] for model in models]
    who = [_model(model, game) if with_gear else "" for model in models]
    if sum(_shares(labels, figures)) > MOST_LETTERS_ACROSS:
        stats = (page.text(" · ".join(map(str, game.stats(model)))) for model in models)
        return "".join(f"<p>{'<br>'.join(filter(None, lines))}</p>" for lines in zip(who, stats, strict=True))
    return _table(labels, figures, who)


def _shares(labels: list[str], figures: list[list[str]]) -> list[int]:
    """Left to itself, Qt shares the width out evenly and breaks the longer cells."""
    return [max(map(len, column)) + 1 for column in zip(labels, *figures, strict=True)]


def _table(labels: list[str], figures: list[list[str]], captions: Sequence[str] = ()) -> str:
    """Each row of figures may have a caption under it, in rich text."""
    shares, is_wide = _shares(labels, figures), len(labels) > MOST_ROOMY_COLUMNS
    widths = [f' width="{100 * share // sum(shares)}%"' if is_wide else "" for share in shares]
    rows = ["".join(map("<th{}>{}</th>".format, widths, map(page.text, labels)))]
    for own, above, caption in zip_longest(figures, [None, *figures[:-1]], captions):
        if own != above:
            rows.append("".join(f'<td align="center"><b>{page.text(figure)}</b></td>' for figure in own))
        if caption:
            rows.append(f'<td colspan="{len(labels)}">{caption}</td>')
    look = ' class="tight" width="100%"' if is_wide else ""
    return f"<table{look}><tr>{'</tr><tr>'.join(rows)}</tr></table>"


def _model(model: Model, game: Game) -> str:
    details = ", ".join([*further_stats(model, game), *map(str, model.gear)])
    return f"<b>{page.text(generated.heading(model))}</b> {page.muted(details)}"
