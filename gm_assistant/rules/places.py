"""Every figure of an entry has a place, by which a ruling or a house rule can change it.

A place is "strength", "Maximal/strength" in a mode, "To wound/4/3" in a chart, or "T/add" in an effect.
"""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from gm_assistant.rules.entry import Chart, Effect, Entry, Figure, Origin
from gm_assistant.rules.kinds import FigureFormat, FigureSpec, Kind


def cell_place(chart: Chart, row: int, column: int) -> str:
    return f"{chart.title}/{row + 1}/{column + 1}"


def effect_figures(effect: Effect) -> Iterator[tuple[str, str, float]]:
    for operation in Effect.OPERATIONS:
        if (amount := getattr(effect, operation)) is not None:
            yield f"{effect.on}/{operation}", operation, amount


def figures_by_place(entry: Entry) -> dict[str, Figure]:
    return {
        **entry.figures,
        **{f"{mode.name}/{key}": value for mode in entry.modes for key, value in mode.figures.items()},
        **{place: amount for effect in entry.effects for place, _, amount in effect_figures(effect)},
        **{
            cell_place(chart, row, column): cell
            for chart in entry.charts
            for row, cells in enumerate(chart.rows)
            for column, cell in enumerate(cells)
        },
    }


def spec_at(place: str, entry: Entry, kind: Kind) -> FigureSpec:
    """What may be typed at a place."""
    for chart in entry.charts:
        if place.startswith(f"{chart.title}/"):
            return FigureSpec(place, chart.title, FigureFormat.MODIFIER, words=".+")
    return kind.spec(place.rpartition("/")[2])


def with_figures(entry: Entry, changes: Mapping[str, Figure | None], origin: Origin) -> Entry:
    """The entry with figures changed by place. None takes a figure away."""
    changed = replace(
        entry,
        figures=_changed(entry.figures, changes, ""),
        modes=tuple(replace(mode, figures=_changed(mode.figures, changes, mode.name)) for mode in entry.modes),
        effects=tuple(_changed_effect(effect, changes, origin) for effect in entry.effects),
        charts=tuple(_changed_chart(chart, changes) for chart in entry.charts),
    )
    places = figures_by_place(changed)
    origins = entry.origins | dict.fromkeys(changes, origin)
    return replace(changed, origins={place: source for place, source in origins.items() if place in places})


def _changed(figures: dict[str, Figure], changes: Mapping[str, Figure | None], mode: str) -> dict[str, Figure]:
    own = {place.rpartition("/")[2]: value for place, value in changes.items() if place.rpartition("/")[0] == mode}
    return {key: value for key, value in (figures | own).items() if value is not None}


def _changed_effect(effect: Effect, changes: Mapping[str, Figure | None], origin: Origin) -> Effect:
    amounts = {operation: changes[place] for place, operation, _ in effect_figures(effect) if place in changes}
    return replace(effect, origin=origin, **amounts) if amounts else effect


def _changed_chart(chart: Chart, changes: Mapping[str, Figure | None]) -> Chart:
    def cell(row: int, column: int) -> Figure:
        value = changes.get(cell_place(chart, row, column), chart.rows[row][column])
        return "–" if value is None else value

    columns = range(len(chart.columns))
    return replace(chart, rows=tuple(tuple(cell(row, column) for column in columns) for row in range(len(chart.rows))))
