"""A batch of results as a page."""

from itertools import groupby

from gm_assistant.forces.pricing import price_of
from gm_assistant.forces.roster import Model, Unit
from gm_assistant.generators.batch import Batch
from gm_assistant.generators.lines import walk
from gm_assistant.generators.result import Generated
from gm_assistant.handouts import generated
from gm_assistant.handouts.sheets import further_stats
from gm_assistant.plugin.game import Game
from gm_assistant.rules.entry import MARKS_LEGEND
from ui.widgets import page

MOST_LETTERS_ACROSS = 50
"""A longer stat line would break its words in a narrow dock, so it is written out."""


def card(batch: Batch, game: Game) -> str:
    body = "".join(_result(result, game) for result in batch.results)
    lines = (line for result in batch.results for line in walk(result.lines))
    has_marks = any(mark in body for mark in "†*‡") or any(line.origin.mark for line in lines)
    seed = "Changed line by line, so no seed repeats it." if batch.seed is None else f"Seed {batch.seed}"
    return f'{body}<p class="fine">{seed}{f"<br>{MARKS_LEGEND}" if has_marks else ""}</p>'


def _result(result: Generated, game: Game) -> str:
    points = page.muted(f"{generated.price(result, game)} points") if result.units else ""
    parts = [f"<h3>{page.text(result.title)} &nbsp;{points}</h3>", *map(page.prose, result.paragraphs)]
    parts += [_unit(unit, game, len(result.units) > 1) for unit in result.units]
    parts += [page.prose(generated.changes(result))]
    parts += [f"<h4>{page.text(str(item))}</h4>{page.prose(item.entry.summary)}" for item in result.items]
    return "".join(parts)


def _unit(unit: Unit, game: Game, is_one_of_many: bool) -> str:
    heading = f"<h4>{page.text(unit.name)} &nbsp;{page.muted(str(price_of([unit], game)))}</h4>"
    by_kind = groupby(unit.models, key=lambda model: model.profile.kind)
    tables = "".join(_table(list(models), game) for _, models in by_kind)
    return heading + tables if is_one_of_many else tables


def _table(models: list[Model], game: Game) -> str:
    """A stat line serves the models under it, down to the next."""
    labels = [stat.spec.label for stat in game.stats(models[0])]
    figures = [[stat.text for stat in game.stats(model)] for model in models]
    # Left to itself, Qt shares the width out evenly and breaks the longer cells.
    shares = [max(map(len, column)) + 1 for column in zip(labels, *figures, strict=True)]
    if sum(shares) > MOST_LETTERS_ACROSS:
        lines = ((_model(model, game), ", ".join(map(str, game.stats(model)))) for model in models)
        return "".join(f'<p>{who}<br><span class="fine">{page.text(stats)}</span></p>' for who, stats in lines)
    widths = [100 * share // sum(shares) for share in shares]
    rows = ["".join(map('<th width="{}%">{}</th>'.format, widths, map(page.text, labels)))]
    for model, own, above in zip(models, figures, [None, *figures], strict=False):
        if own != above:
            rows.append("".join(f'<td align="center">{page.text(figure)}</td>' for figure in own))
        rows.append(f'<td colspan="{len(labels)}">{_model(model, game)}</td>')
    return f'<table class="tight" width="100%"><tr>{"</tr><tr>".join(rows)}</tr></table>'


def _model(model: Model, game: Game) -> str:
    details = ", ".join([*further_stats(model, game), *map(str, model.gear)])
    return f"<b>{page.text(generated.heading(model))}</b> {page.muted(details)}"
