"""Gear that needs an allegiance or an era, which a figure may have from its list or its roster."""

from collections.abc import Iterator

from gm_assistant.forces.factions import FACTION, Belonging
from gm_assistant.forces.roster import Model
from gm_assistant.games.beamstrike import pricing, profile
from gm_assistant.games.beamstrike.checks.troops import Finding, is_allegiance
from gm_assistant.rules.entry import Entry, reference
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import listed


def findings(model: Model, belonging: Belonging, rules: Rulebook) -> Iterator[Finding]:
    def has_one(traits: list[Entry]) -> bool:
        return any(_has(model, trait, belonging, rules) for trait in traits)

    is_human_trooper = model.profile.kind == "troop" and not (profile.is_hero(model) or model.effects.has("species"))
    for entry in (item.entry for item in pricing.extras(model, rules)):
        owners = pricing.owners(entry, rules)
        if any(map(is_allegiance, owners)) and not has_one(owners) and not pricing.may_borrow(entry, model):
            need = f"the trait {listed((each.name for each in owners), 'or')}"
            yield f"{entry.ref}/{need}", f"{entry.name} needs {need}"
        is_unusual = "fanatic" in entry.tags and is_human_trooper
        if is_unusual and not has_one([each for each in rules.entries("trait") if "zealous" in each.tags]):
            yield "fanatic", "Fanatic is meant for some rebels, aliens and droids"


def _has(model: Model, trait: Entry, belonging: Belonging, rules: Rulebook) -> bool:
    """A trait's `see` names the profiles, factions and eras that have it unasked."""
    holders = [model.profile, *(item.entry for item in model.items("trait")), belonging.era]
    lists = [each for each in rules.entries(FACTION) if model.profile.ref in map(reference, each.see)]
    holders += lists or [belonging.faction]
    return any(each and each.ref in (trait.ref, *map(reference, trait.see)) for each in holders)
