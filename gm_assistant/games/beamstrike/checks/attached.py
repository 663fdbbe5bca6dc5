"""Mercenaries and aliens who serve in another faction's army."""

from collections.abc import Iterator

from gm_assistant.forces.factions import Belonging
from gm_assistant.forces.pricing import Problem
from gm_assistant.forces.roster import Model, Roster
from gm_assistant.games.beamstrike import pricing
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import number


def problems(roster: Roster, rules: Rulebook) -> Iterator[Problem]:
    belonging, trait = Belonging(roster, rules), rules["trait:attached-mercenary"]
    if not belonging.faction:
        return

    def is_marked(model: Model) -> bool:
        return any(each.ref == trait.ref for each in model.entries)

    for unit in roster.units:
        if any(is_marked(belonging.enlisted(model)) and not is_marked(model) for model in unit.models):
            yield Problem.of(unit, None, "attached", f"in this army its mercenaries need {trait.name}")
        own = (model for model in unit.models if belonging.faction in belonging.owners(model.profile))
        if any(map(is_marked, own)):
            yield Problem.of(unit, None, "unattached", f"in its own army it should not have {trait.name}")
    aliens = [each for each in roster.models() if each.effects.has("species") and belonging.is_allied(each.profile)]
    if aliens:
        spent, whole = (
            sum(pricing.price(m, rules).total * m.count for m in part) for part in (aliens, roster.models())
        )
        share = rules["rule:attached-forces"].number("alien_percent")
        if spent > (most := whole * share / 100):
            text = f"Attached aliens may be {share}% of the army, which is {int(most)} points, not {number(spent)}."
            yield Problem("attached aliens", text)
