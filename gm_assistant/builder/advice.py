"""A roster's problems as warnings beside their causes, each with the changes that really answer it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial, reduce
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.errors import UserError
from gm_assistant.forces import editing
from gm_assistant.forces.pricing import Problem, price_of, problems_of
from gm_assistant.forces.roster import Model, Roster, Unit
from gm_assistant.plugin.game import Game
from gm_assistant.plugin.outfitter import Fix, changing, recounting
from gm_assistant.wording import some

MOST_FIXES = 3
"""More are offered only where the game itself proposes them, as with the locomotions of a hull."""
MOST_TRIED = 40


class Advice(NamedTuple):
    """One warning. It stands for several problems where rows of one unit have the same."""

    about: str
    """The id of a unit or a row of models. Empty for the whole roster."""
    words: str
    problems: tuple[Problem, ...]

    def waived(self, roster: Roster) -> Roster:
        return replace(roster, waived=(*roster.waived, *(each.key for each in self.problems)))


def units_by_row(roster: Roster) -> dict[str, Unit]:
    """Each unit under its own id and those of its rows, in the roster's order."""
    return {each: unit for unit in roster.units for each in (unit.id, *(model.id for model in unit.models))}


def advice_on(roster: Roster, game: Game) -> list[Advice]:
    """Without what has been waived."""
    units = units_by_row(roster)
    alike = defaultdict[tuple[str, str], list[Problem]](list)
    for problem in (each for each in problems_of(roster, game) if each.key not in roster.waived):
        unit = units.get(problem.about)
        alike[(unit.id, problem.words) if unit else ("", problem.text)].append(problem)
    found = []
    for (unit_id, words), problems in alike.items():
        if unit_id and len(causes := {each.about for each in problems}) > 1:
            rows = [each for each in units[unit_id].models if each.id in causes]
            who = "All" if len(rows) == len(units[unit_id].models) else some(map(units[unit_id].label_of, rows), 3)
            found.append(Advice(unit_id, f"{who}: {words}", tuple(problems)))
        else:
            found.append(Advice(problems[0].about, words, tuple(problems)))
    return found


def fixes_for(advice: Advice, roster: Roster, game: Game) -> list[Fix]:
    """Those that answer every one of its problems."""
    each_ones = [{fix.title: fix for fix in _fixes(problem, roster, game)} for problem in advice.problems]
    shared = [title for title in each_ones[0] if all(title in others for others in each_ones)]
    if not shared and all(each_ones):
        firsts = [next(iter(fixes.values())) for fixes in each_ones]
        return [Fix(some((fix.title for fix in firsts), 2), partial(_all_of, firsts))]
    return [Fix(title, partial(_all_of, [fixes[title] for fixes in each_ones])) for title in shared]


def _all_of(fixes: list[Fix], roster: Roster) -> Roster:
    return reduce(lambda was, fix: fix.change(was), fixes, roster)


def _fixes(problem: Problem, roster: Roster, game: Game) -> list[Fix]:
    """Each candidate is tried. One that ends the problem cleanly beats one that only eases it or brings another."""
    unit = next((each for each in roster.units if each.id == problem.about or each.model(problem.about)), None)
    model = unit.model(problem.about) if unit else None
    check = _checker(problem, roster, unit, game)
    candidates = [*game.outfitter.fixes(problem, roster, unit, model)]
    own = len(candidates)
    candidates += _removals(problem, roster, unit, model, game)
    before = check(roster)
    clean: list[Fix] = []
    partly: list[Fix] = []
    for place, fix in enumerate(candidates[:MOST_TRIED]):
        try:
            after = check(fix.change(roster))
        except UserError:
            continue
        is_ended, brings_none = problem.key not in after, after.keys() <= before.keys()
        if is_ended and brings_none:
            clean.append(fix)
        elif is_ended or (brings_none and place >= own and after[problem.key] != problem.text):
            partly.append(fix)
        if len(clean) >= MOST_FIXES and place + 1 >= own:
            break
    return clean or partly[:MOST_FIXES]


def _checker(problem: Problem, roster: Roster, unit: Unit | None, game: Game) -> Callable[[Roster], dict[str, str]]:
    """Gives the text of each problem by its key. Where the problem is a unit's own, it looks at no other unit."""
    others = {each.id: each for each in roster.units if each is not unit}
    is_local = unit is not None and problem in game.problems(unit)

    def check(changed: Roster) -> dict[str, str]:
        found: Iterable[Problem]
        if is_local:
            units = (each for each in changed.units if others.get(each.id) != each)
            found = (each for one in units for each in game.problems(one))
        else:
            found = problems_of(replace(changed, limit=changed.limit if problem.key == "limit" else 0), game)
        return {each.key: each.text for each in found}

    return check


def _removals(problem: Problem, roster: Roster, unit: Unit | None, model: Model | None, game: Game) -> Iterator[Fix]:
    """What may answer a problem in any game."""
    if problem.key == "limit":
        total = ceil(price_of(roster.units, game).total)
        yield Fix(f"Raise the limit to {total}", partial(replace, limit=total))
    elif problem.sort == "stray":
        yield from _strays(problem.key.partition("/")[2], roster)
    elif problem.sort in ("unique", "named"):
        yield from _spare_characters(roster, game)
    elif model:
        # What was added last is likeliest to be the cause.
        for item in reversed(model.gear):
            title = f"Remove {'one ' if item.count > 1 else ''}{item.entry.name}"
            yield changing(title, model, partial(editing.unequipped, item=item))
        for key in model.edits:
            label = game.rules.kind(model.profile.kind).spec(key).label
            yield changing(f"Restore its {label}", model, partial(editing.with_figure, key=key, value=None))
    elif unit and unit.size > 1:
        for each in reversed(unit.models):
            if not game.outfitter.is_machine(each):
                yield recounting(f"Remove {'one ' if each.count > 1 else ''}{each.title}", each, each.count - 1)


def _spare_characters(roster: Roster, game: Game) -> Iterator[Fix]:
    """The first of each named character stays. One fix is for each of them, and the last for them all."""
    rows = defaultdict[str, list[Model]](list)
    for model in (each for each in roster.models() if game.is_unique(each.profile)):
        rows[model.profile.name].append(model)
    fixes = []
    for name, (first, *spare) in rows.items():
        if spare or first.count > 1:
            removal = Fix("", partial(editing.deleted, ids={each.id for each in spare}))
            fixes.append(Fix(f"Keep one {name}", partial(_all_of, [recounting("", first, 1), removal])))
    yield from fixes
    if len(fixes) > 1:
        yield Fix("Keep one of each", partial(_all_of, fixes))


def _strays(ref: str, roster: Roster) -> Iterator[Fix]:
    rows = {each.id for each in roster.models() if each.profile.ref == ref}
    for entry in [each for each in roster.entries() if each.ref == ref][:1]:
        if rows:
            yield Fix(f"Remove {entry.name}", partial(editing.deleted, ids=rows))
        else:
            strip = partial(editing.stripped, goes=lambda item: item.entry.ref == ref)
            everyone = {unit.id for unit in roster.units}
            yield Fix(f"Remove {entry.name}", partial(editing.with_models, ids=everyone, change=strip))
