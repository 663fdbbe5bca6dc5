"""Gives documents, units and models other ids, and keeps every reference to them."""

import re
from collections.abc import Callable, Mapping
from itertools import count
from typing import TypeVar

from msgspec.structs import replace

from gm_assistant.exchange.contents import Shared
from gm_assistant.forces.roster import Model, Roster, Unit
from gm_assistant.scenarios.campaign import Campaign
from gm_assistant.scenarios.scenario import Scenario

D = TypeVar("D", bound=Shared)
WORD = re.compile(r"[^\s/:]+")


def renewed(documents: Mapping[str, Shared], homes: Mapping[str, str], fresh: Callable[[], str]) -> dict[str, Shared]:
    """`homes` has the new id of each document."""
    models = [each.model for side in _of(documents, Campaign) for part in side.contingents for each in part.away]
    lost = [Roster("", "", tuple(each.losses())) for each in _of(documents, Campaign)]
    old = [
        *(each for roster in (*_of(documents, Roster), *lost) for each in ids_in(roster)),
        *(model.id for model in models),
    ]
    ids = {each: fresh() for each in dict.fromkeys(old)}
    return {homes[key]: _renewed(document, homes, ids) for key, document in documents.items()}


def ids_in(roster: Roster) -> list[str]:
    return [each for unit in roster.units for each in (unit.id, *(model.id for model in unit.models))]


def numbered(roster: Roster) -> Roster:
    """With ids that follow from the order of its units and models."""
    numbers = (f"#{number}" for number in count(1))
    return _of(renewed({"": roster}, {"": ""}, numbers.__next__), Roster)[0]


def _of(documents: Mapping[str, Shared], kind: type[D]) -> list[D]:
    return [each for each in documents.values() if isinstance(each, kind)]


def _renewed(document: Shared, homes: Mapping[str, str], ids: Mapping[str, str]) -> Shared:
    def new(old: str) -> str:
        return ids.get(old, old)

    def model(old: Model) -> Model:
        return replace(old, id=new(old.id))

    def unit(old: Unit) -> Unit:
        return replace(old, id=new(old.id), models=tuple(map(model, old.models)), aboard=new(old.aboard))

    if isinstance(document, Campaign):
        contingents = tuple(
            replace(part, roster=homes[part.roster], away=tuple(replace(a, model=model(a.model)) for a in part.away))
            for part in document.contingents
        )
        planned = [homes[each] for each in document.planned if each in homes]
        return replace(document, contingents=contingents).planning(planned).with_losses(unit)
    # The key of a waived warning names the unit or the model that it is about.
    waived = tuple(WORD.sub(lambda word: new(word[0]), key) for key in document.waived)
    if isinstance(document, Roster):
        return replace(document, units=tuple(map(unit, document.units)), waived=waived)
    return replace(_with_references(document, homes, new), waived=waived)


def _with_references(scenario: Scenario, homes: Mapping[str, str], new: Callable[[str], str]) -> Scenario:
    sides = tuple(
        replace(
            side,
            rosters=tuple(homes[each] for each in side.rosters),
            postings={
                new(unit): replace(posting, aboard=posting.aboard and new(posting.aboard))
                for unit, posting in side.postings.items()
            },
        )
        for side in scenario.sides
    )
    items = tuple(replace(item, id=new(item.id)) for item in scenario.battlefield.marks)
    return replace(
        scenario,
        sides=sides,
        edits={new(model): figures for model, figures in scenario.edits.items()},
        timers=tuple(replace(timer, brings=new(timer.brings)) for timer in scenario.timers),
        battlefield=replace(scenario.battlefield, marks=items),
    )
