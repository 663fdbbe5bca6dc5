"""Holds entries and house rules that come from outside to what the Rules panel would have let the GM type."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from gm_assistant.errors import UserError
from gm_assistant.exchange import limits
from gm_assistant.plugin.game import Game
from gm_assistant.plugin.open_game import OpenGame
from gm_assistant.rules import names
from gm_assistant.rules.checks import all_steps, broken_references, flaws
from gm_assistant.rules.entry import Effect, Entry, Figure, Origin
from gm_assistant.rules.house import Changes, HouseRules
from gm_assistant.rules.kinds import LARGEST_FIGURE, FigureSpec
from gm_assistant.rules.places import effect_figures, figures_by_place, spec_at, with_figures
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.table_text import MOST_SCORES


def vet_house_rules(house: HouseRules, game: Game) -> Game:
    """Gives the game as it would be with their entries."""
    rules = game.rules
    if len({entry.ref for entry in house.entries}) < len(house.entries):
        raise UserError("Two entries have the same name.")
    for entry in house.entries:
        vet_entry(entry, game)
        if (book := rules.book.get(entry.ref)) and not (book.rows and entry.rows) and not _works_alike(book, entry):
            raise UserError(f"The {entry.kind} “{entry.name}” cannot take the place of the book's.")
    already = list(broken_references(list(rules.house.entries), rules.get))
    for entry, problem in broken_references(list(house.entries), rules.get):
        if (entry, problem) not in already and not problem.startswith("see:"):
            raise UserError(f"The {entry.kind} “{entry.name}”: {problem.partition(': ')[2]}.")
    for chosen in filter(None, map(rules.book.get, house.readings)):
        if not chosen.readings:
            raise UserError(f"The {chosen.kind} “{chosen.name}” is no ruling, so it has no readings to choose from.")
    vet_changes(house.figures, game, ())
    entries = {entry.ref: entry for entry in (*rules.house.entries, *house.entries)}
    return type(game)(Rulebook(rules.book, game.kinds, replace(rules.house, entries=tuple(entries.values()))))


def vet_changes(changes: Changes, game: Game, carried: Iterable[Entry]) -> None:
    """A change to an entry that nobody has does nothing, and may stay."""
    copies = {entry.ref: entry for entry in carried} if changes else {}
    for ref, figures in changes.items():
        if entry := game.rules.get(ref) or copies.get(ref):
            kind, before = game.rules.kind(entry.kind), figures_by_place(entry)
            for place, value in figures.items():
                if (
                    value is not None
                    and value != before.get(place)
                    and (objection := spec_at(place, entry, kind).objection(value))
                ):
                    raise UserError(f"{entry.name}, {place}: {objection.rstrip('.')}.")
            vet_entry(with_figures(entry, figures, Origin.HOUSE), game)


def vet_entry(entry: Entry, game: Game) -> None:
    if entry == game.rules.book.get(entry.ref):
        return
    limits.TYPED_NAME.check(len(entry.name), "The name of an entry")
    try:
        if entry.kind not in game.rules.kinds or not names.key(entry.name):
            raise UserError(f"{game.name} can have no such entry.")
        if entry.kind == "ruling" and not entry.readings:
            raise UserError("It has no readings.")
        for throw in entry.throws():
            spans = [(row.roll, row.roll) if isinstance(row.roll, int) else row.roll for row in throw.rows]
            if any(low > high for low, high in spans) or sum(high - low + 1 for low, high in spans) > MOST_SCORES:
                raise UserError(f"Its rows must run upwards, and cover at most {MOST_SCORES} scores.")
        for figures in (entry.figures, *(mode.figures for mode in entry.modes)):
            vet_figures(figures, entry, game)
        for effects in (entry.effects, *(row.effects for row in entry.rows), *(s.effects for s in all_steps(entry))):
            vet_effects(effects)
        if any(not chart.columns for chart in entry.charts):
            raise UserError("One of its charts has no columns.")
        if problems := "; ".join(flaws(entry, game.kinds)):
            raise UserError(f"{problems[:300].rstrip('.')}.")
    except UserError as error:
        raise UserError(f"The {entry.kind} “{entry.name}”: {error}") from error


def vet_figures(figures: Mapping[str, Figure], entry: Entry, game: Game, more: Sequence[FigureSpec] = ()) -> None:
    """One that no kind declares is a number, unless the book has words for it too."""
    kind = game.rules.kind(entry.kind)
    limits.COLUMNS.check(len(figures), "It")
    specs = {spec.key: spec for spec in (*kind.figures, *kind.rare, *more)}
    for key, value in figures.items():
        if isinstance(value, str):
            limits.TYPED_NAME.check(len(value), key)
            in_the_book = (each for name in game.rules.kinds for each in game.rules.book.entries(name))
            forms = (form.figures for each in in_the_book for form in each.forms())
            if key not in specs and (isinstance(game, OpenGame) or any(each.get(key) == value for each in forms)):
                continue
        if objection := specs.get(key, kind.spec(key)).objection(value):
            raise UserError(f"{key}: {objection.rstrip('.')}.")


def vet_effects(effects: Iterable[Effect]) -> None:
    for effect in effects:
        if not all(abs(amount) <= LARGEST_FIGURE for _, _, amount in effect_figures(effect)):
            raise UserError(f"Its effect on {effect.on} is too large.")


def _works_alike(book: Entry, entry: Entry) -> bool:
    """Whether it has all that the game's procedures rely on."""
    return (book.charts, book.steps, book.readings) == (entry.charts, entry.steps, entry.readings)
