"""What a race allows its figures and its armies."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from gm_assistant.forces.building import stock_model
from gm_assistant.forces.factions import Belonging
from gm_assistant.forces.pricing import Problem
from gm_assistant.forces.roster import Model, Roster, Unit
from gm_assistant.games.beamstrike import pricing, profile, weapons
from gm_assistant.games.beamstrike import vocabulary as terms
from gm_assistant.games.beamstrike.checks.troops import Finding
from gm_assistant.games.beamstrike.kinds import INFANTRY, SUPPORT, TRAININGS
from gm_assistant.rules.entry import Entry, exact
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import counted, listed, number, percent


def findings(model: Model, rules: Rulebook) -> Iterator[Finding]:
    for item in pricing.extras(model, rules):
        if race := model.effects.struck_by(item.entry).forbidden(terms.BUYING):
            yield f"{item.entry.ref}/race", f"a {race.name} cannot be given {item.entry.name}"
    best, level = model.figures.get("best_training"), model.figures.get("training")
    if best in TRAININGS and level in TRAININGS and TRAININGS.index(level) > TRAININGS.index(best):
        yield "training", f"it can be no better than {best}"
    least = model.figures.get("least_training")
    if least in TRAININGS and level in TRAININGS and TRAININGS.index(level) < TRAININGS.index(least):
        yield "training", f"it must be at least {least}"
    if most := model.figure("mounted_weapons"):
        guns = weapons.carried(model)
        if len(guns) > most or any(each.group not in (INFANTRY, SUPPORT) for each in guns):
            yield "mounts", f"it mounts {counted(most, 'infantry or support weapon')} at most"


def riders(unit: Unit) -> Iterator[Finding]:
    seats = sum(model.figure("riders") * model.count for model in unit.models)
    if 0 < seats < (mounted := sum(model.count for model in unit.models if model.effects.has("rider"))):
        yield "riders", f"it has room for {counted(seats, 'rider')}, not {mounted}"


def problems(roster: Roster, rules: Rulebook) -> Iterator[Problem]:
    models = list(roster.models())
    if not any(model.effects.has("species") for model in models):
        return
    counts, costs = Counter[str](), Counter[str]()
    for model in models:
        counts[model.profile.ref] += model.count
        costs[model.profile.ref] += int(pricing.price(model, rules).total * model.count)
    profiles, whole = {model.profile.ref: model.profile for model in models}, max(roster.limit, costs.total(), 1)
    for ref, entry in profiles.items():
        if 0 < (most := entry.number("most_in_army")) < counts[ref]:
            yield Problem(f"most/{ref}", f"{entry.name}: an army may have {number(most)}, not {counts[ref]}.")
        if 0 < (most := entry.number("most_share") / 100) < (share := Fraction(costs[ref], whole)):
            text = f"{entry.name}: they may be {percent(most)} of an army's points, not {percent(share)}."
            yield Problem(f"share/{ref}", text)
    if len({model.effects.has("fights-alone") for model in models if profile.is_on_foot(model)}) > 1:
        race = next(each for model in models for each in model.entries if "fights-alone" in each.tags)
        yield Problem("allies", f"A {race.name} army never has allies of another race.")
    for entry in (*rules.entries("troop"), *rules.entries("robot")):
        if "compulsory" in entry.tags and entry.ref not in profiles and _is_army_of(entry, models, rules):
            yield Problem(f"missing/{entry.ref}", f"{entry.name}: an army of its race needs at least one.")
    yield from _crewed_vehicles(roster)
    belonging = Belonging(roster, rules)
    rivals = sorted({each.name for model in models for each in model.entries if "feuding" in each.tags})
    if rivals[1:] and belonging.era and "feuding" in belonging.era.tags:
        yield Problem("feud", f"In this era, {listed(rivals)} will not fight side by side.")
    # An era's figures are the shares of an army that its restricted factions must stay under.
    for key, limit in belonging.era.figures.items() if belonging.era else ():
        faction, most = rules.get(f"faction:{key}"), (exact(limit) or Fraction(0)) / 100
        share = Fraction(sum(costs[ref] for ref, each in profiles.items() if faction in belonging.owners(each)), whole)
        if faction and share and share >= most:
            text = f"In this era, {faction.name} must be under {percent(most)} of the points, not {percent(share)}."
            yield Problem(f"restricted/{faction.ref}", text)


def _crewed_vehicles(roster: Roster) -> Iterator[Problem]:
    """In an army of a race whose vehicles drive themselves, each needs the race's trait to gain its rules."""
    figures = [model for model in roster.models() if profile.is_on_foot(model)]
    if figures and all(model.effects.has("crewless") for model in figures):
        race = next(each for each in figures[0].entries if "crewless" in each.tags)
        for unit in roster.units:
            for model in filter(profile.is_vehicle, unit.models):
                if not model.effects.has("crewless"):
                    yield Problem.of(unit, model, "crewless", f"in this army it needs the trait {race.name}")


def _is_army_of(entry: Entry, models: list[Model], rules: Rulebook) -> bool:
    """Whether all of its figures are of that profile's race."""
    return {_species(model) for model in models if profile.is_on_foot(model)} == {_species(stock_model(entry, rules))}


def _species(model: Model) -> str:
    return next((each.ref for each in model.entries if "species" in each.tags), "")
