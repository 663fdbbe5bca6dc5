"""What can be wrong with an entry beyond its types. Each message begins with the field at fault."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from gm_assistant.dice.notation import odds_of
from gm_assistant.errors import UserError
from gm_assistant.rules.entry import Entry, Origin, Step, Throw, alternatives, reference
from gm_assistant.rules.kinds import Kind
from gm_assistant.rules.places import figures_by_place

INSERT = re.compile(r"\{([^{}]+)\}|\[([^][]+)\]")
"""Dice in braces, or a table's name in square brackets."""


def flaws(entry: Entry, kinds: Iterable[Kind] = ()) -> Iterator[str]:
    specs = [spec for kind in kinds if kind.name == entry.kind for spec in kind.figures + kind.rare]
    for figures in (entry.figures, *(mode.figures for mode in entry.modes)):
        for spec in specs:
            if spec.key in figures and (objection := spec.objection(figures[spec.key])):
                yield f"{spec.key}: {objection}"
    for chart in entry.charts:
        if any(len(row) != len(chart.columns) for row in chart.rows):
            yield f"charts: a row of “{chart.title}” does not have {len(chart.columns)} cells"
            return
    for figure in entry.origins.keys() - figures_by_place(entry).keys():
        yield f"origins: there is no figure called {figure}"
    for step in all_steps(entry):
        if len(actions := [action for action in Step.ACTIONS if getattr(step, action)]) > 1:
            yield f"steps: one step cannot have both {actions[0]} and {actions[1]}"
        if step.steps and set(actions) - {"model", "unit", "to"}:
            yield f"steps: a step with {actions[0]} cannot have steps of its own"
        if step.dice:
            yield from _unreadable("steps", step.dice)
    for dice in (dice for text in _texts(entry) for dice, _ in INSERT.findall(text) if dice):
        yield from _unreadable("text", dice)
    if entry.dice or entry.rows:
        yield from list(_unreadable("dice", entry.dice)) or _uneven_cover(entry)
    for throw in entry.rolls:
        yield from list(_unreadable("rolls", throw.dice)) or (_uneven_cover(throw) if throw.rows else ())


def broken_references(
    entries: list[Entry], elsewhere: Callable[[str], Entry | None] = lambda _: None
) -> Iterator[tuple[Entry, str]]:
    refs = {entry.ref for entry in entries}

    def known(link: str) -> bool:
        return reference(link) in refs or elsewhere(link) is not None

    for entry in entries:
        links = [
            *(("see", link) for link in entry.see),
            *(("bars", link) for link in entry.bars),
            *(("rows", row.entry) for row in entry.rows if row.entry),
            *(("steps", link) for step in all_steps(entry) for link in _links(step, known)),
            *(("asks", f"table:{name}") for name in entry.asks),
            *(("text", f"table:{name}") for text in _texts(entry) for _, name in INSERT.findall(text) if name),
            *(("readings", change.entry) for reading in entry.readings for change in reading.changes),
        ]
        for field, link in links:
            if not known(link):
                yield entry, f"{field}: there is no entry “{link}”"


def all_steps(entry: Entry) -> list[Step]:
    steps = [*entry.steps, *(step for row in entry.rows for step in row.steps)]
    for step in steps:
        steps += step.steps + step.otherwise + step.first
        steps += (each for side in step.sides for each in side.first)
    return steps


def _texts(entry: Entry) -> list[str]:
    in_steps = (text for step in all_steps(entry) for text in (step.say, step.note, step.name, step.unit))
    return [*(row.text for row in entry.rows), *in_steps]


def _links(step: Step, known: Callable[[str], bool]) -> Iterator[str]:
    yield from filter(None, (step.gear, step.model, step.becomes, step.stock, step.limit))
    if step.table:
        yield f"table:{step.table}"
    if step.recipe and not known(f"generator:{step.recipe}"):
        yield f"recipe:{step.recipe}"
    for condition in alternatives("|".join((step.when, step.unless, step.drop, *step.exclude))):
        if ":" in condition and not condition.startswith(("group:", "tag:")):
            yield condition


def _unreadable(field: str, dice: str) -> Iterator[str]:
    try:
        odds_of(dice)
    except UserError as error:
        yield f"{field}: {error}"


def _uneven_cover(table: Entry | Throw) -> Iterator[str]:
    possible = odds_of(table.dice).weights.keys()
    covered = Counter(score for row in table.rows for score in row.scores)
    # The GM's own rows may lie beyond the dice, where a modifier reaches them.
    from_the_book = {score for row in table.rows if row.origin is not Origin.HOUSE for score in row.scores}
    for problem, scores in (
        ("no row covers", possible - covered.keys()),
        ("several rows cover", {score for score, rows in covered.items() if rows > 1}),
        (f"{table.dice} cannot score", from_the_book - possible),
    ):
        if scores:
            yield f"rows: {problem} {', '.join(map(str, sorted(scores)))}"
