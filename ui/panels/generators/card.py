"""A batch of results as a page."""

from gm_assistant.forces.pricing import price_of
from gm_assistant.forces.roster import Model, Unit
from gm_assistant.game import generated
from gm_assistant.game.base import Game
from gm_assistant.generators.batch import Batch
from gm_assistant.generators.lines import walk
from gm_assistant.generators.result import Result
from gm_assistant.rules.entry import MARKS_LEGEND
from ui.widgets import page


def card(batch: Batch, game: Game) -> str:
    body = "".join(_result(result, game) for result in batch.results)
    lines = (line for result in batch.results for line in walk(result.lines))
    has_marks = any(mark in body for mark in "†*‡") or any(line.origin.mark for line in lines)
    seed = "Changed line by line, so no seed repeats it." if batch.seed is None else f"Seed {batch.seed}"
    return f'{body}<p class="fine">{seed}{f"<br>{MARKS_LEGEND}" if has_marks else ""}</p>'


def _result(result: Result, game: Game) -> str:
    points = page.muted(f"{generated.price(result, game)} points") if result.units else ""
    parts = [f"<h3>{page.text(result.title)} &nbsp;{points}</h3>", *map(page.prose, result.paragraphs)]
    parts += [_unit(unit, game, len(result.units) > 1) for unit in result.units]
    parts += [page.prose(generated.changes(result))]
    parts += [f"<h4>{page.text(str(item))}</h4>{page.prose(item.entry.summary)}" for item in result.items]
    return "".join(parts)


def _unit(unit: Unit, game: Game, is_one_of_many: bool) -> str:
    rows, last_labels, last_figures = list[str](), list[str](), list[str]()
    for model in unit.models:
        stats = game.stats(model)
        labels, figures = [stat.spec.label for stat in stats], [stat.text for stat in stats]
        if labels != last_labels and rows:
            rows.append('</table><table class="tight" width="100%">')
        if labels != last_labels:
            rows.append(_row("th", labels))
        if figures != last_figures:
            rows.append(_row("td", figures))
        rows.append(f'<tr><td colspan="{len(stats)}">{_model(model, game)}</td></tr>')
        last_labels, last_figures = labels, figures
    heading = f"<h4>{page.text(unit.name)} &nbsp;{page.muted(str(price_of(unit.models, game)))}</h4>"
    return f'{heading * is_one_of_many}<table class="tight" width="100%">{"".join(rows)}</table>'


def _row(tag: str, cells: list[str]) -> str:
    return "<tr>" + "".join(f'<{tag} align="center"><nobr>{page.text(cell)}</nobr></{tag}>' for cell in cells) + "</tr>"


def _model(model: Model, game: Game) -> str:
    details = ", ".join([*generated.further_stats(model, game), *map(str, model.gear)])
    return f"<b>{page.text(generated.heading(model))}</b> {page.muted(details)}"
