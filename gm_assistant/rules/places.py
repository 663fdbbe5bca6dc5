"""Every figure of an entry has a place, by which a ruling or a house rule can change it.

A place is "strength", "Maximal/strength" in a mode, "To wound/4/3" in a chart, or "T/add" in an effect.
"""

from collections import Counter
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from gm_assistant.rules.entry import Chart, Effect, Entry, Figure, Origin
from gm_assistant.rules.kinds import FigureFormat, FigureSpec, Kind

IN_INCHES = " in inches"
"""The end of the title of a chart of distances."""


def cell_place(chart: Chart, row: int, column: int) -> str:
    return f"{chart.title}/{row + 1}/{column + 1}"


def effect_figures(entry: Entry) -> Iterator[tuple[int, str, str, float]]:
    """Each amount, after the index of its effect, its place and its operation. A second "T/add" is "T 2/add"."""
    seen = Counter[tuple[str, str]]()
    for index, effect in enumerate(entry.effects):
        for operation in Effect.OPERATIONS:
            if (amount := getattr(effect, operation)) is not None:
                seen[effect.on, operation] += 1
                subject = effect.on if (count := seen[effect.on, operation]) == 1 else f"{effect.on} {count}"
                yield index, f"{subject}/{operation}", operation, amount


def figures_by_place(entry: Entry) -> dict[str, Figure]:
    return {
        **entry.figures,
        **{f"{mode.name}/{key}": value for mode in entry.modes for key, value in mode.figures.items()},
        **{place: amount for _, place, _, amount in effect_figures(entry)},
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
            if chart.title.endswith(IN_INCHES):
                return FigureSpec(place, chart.title.removesuffix(IN_INCHES), FigureFormat.BARE_INCHES, words=".+")
            return FigureSpec(place, chart.title, FigureFormat.MODIFIER, words=".+")
    return kind.spec(place.rpartition("/")[2])


def with_figures(entry: Entry, changes: Mapping[str, Figure | None], origin: Origin) -> Entry:
    """The entry with figures changed by place. None takes a figure away."""
    changed = replace(
        entry,
        figures=_changed(entry.figures, changes, ""),
        modes=tuple(replace(mode, figures=_changed(mode.figures, changes, mode.name)) for mode in entry.modes),
        effects=_changed_effects(entry, changes, origin),
        charts=tuple(_changed_chart(chart, changes) for chart in entry.charts),
    )
    places = figures_by_place(changed)
    origins = entry.origins | dict.fromkeys(changes, origin)
    return replace(changed, origins={place: source for place, source in origins.items() if place in places})


def _changed(figures: dict[str, Figure], changes: Mapping[str, Figure | None], mode: str) -> dict[str, Figure]:
    own = {place.rpartition("/")[2]: value for place, value in changes.items() if place.rpartition("/")[0] == mode}
    return {key: value for key, value in (figures | own).items() if value is not None}


def _changed_effects(entry: Entry, changes: Mapping[str, Figure | None], origin: Origin) -> tuple[Effect, ...]:
    effects = list(entry.effects)
    for index, place, operation, _ in effect_figures(entry):
        if place in changes:
            effects[index] = replace(effects[index], origin=origin, **{operation: changes[place]})
    return tuple(effects)


def _changed_chart(chart: Chart, changes: Mapping[str, Figure | None]) -> Chart:
    def cell(row: int, column: int) -> Figure:
        value = changes.get(cell_place(chart, row, column), chart.rows[row][column])
        return "–" if value is None else value

    columns = range(len(chart.columns))
    return replace(chart, rows=tuple(tuple(cell(row, column) for column in columns) for row in range(len(chart.rows))))
