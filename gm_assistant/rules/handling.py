"""How much the app does about an entry in a battle, worked out from what the entry declares."""

from enum import StrEnum

from gm_assistant.rules.entry import Entry
from gm_assistant.rules.pack_checks import BUILT_IN, PROMPTED
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.status import FLEEING, STATUS
from gm_assistant.rules.vocabulary import Vocabulary


class Handling(StrEnum):
    """The most that the app does about any part of an entry."""

    APPLIED = "applied"
    BUILT_IN = "built-in"
    REMINDER = "reminder"
    PROSE = "prose"

    @property
    def words(self) -> str:
        return {
            "applied": "In play: the app applies its figures and effects. Anything else in the text is up to you.",
            "built-in": "In play: the app follows this rule. What it is not told or does not ask about is up to you.",
            "reminder": "In play: the app reminds you of it, and you apply it.",
            "prose": "In play: text only, for you to apply.",
        }[self]


def handling_of(entry: Entry, vocabulary: Vocabulary, rules: Rulebook) -> Handling:
    effects = [effect for effect in entry.all_effects() if vocabulary.term_of(effect)]
    declared = {entry.ref, *(name for form in entry.forms() for name in (*form.figures, *form.tags))}
    acted_on = {FLEEING, *vocabulary.in_play, *(term.id for term in vocabulary.terms if entry.kind in term.figure_of)}
    if declared & acted_on or any(not effect.reminds for effect in effects) or _rolls_effects(entry, rules):
        return Handling.APPLIED
    traits = [*entry.tags, entry.id] if entry.kind == STATUS.name else entry.tags
    if any(trait in rules.conditions for trait in traits):
        return Handling.APPLIED
    # The code knows nothing of the GM's own copy of such an entry.
    tags = () if rules.is_own(entry) else entry.tags
    if BUILT_IN in tags or any(reading.changes for reading in entry.readings):
        return Handling.BUILT_IN
    # The tracker shows a status on its unit, counts down what lasts, and asks for the rolls that come round.
    is_tracked = entry.kind == STATUS.name or "lasts" in declared or PROMPTED in tags
    if effects or is_tracked or any(throw.every or throw.each_hit for throw in entry.rolls):
        return Handling.REMINDER
    return Handling.PROSE


def _rolls_effects(entry: Entry, rules: Rulebook) -> bool:
    """Whether it gets effects from the tables that are rolled as it is given to a model."""
    tables, steps = set(), list(entry.steps) if entry.kind not in ("recipe", "generator") else []
    for step in steps:
        steps += step.steps
        if step.table and step.table not in tables and (table := rules.get(f"table:{step.table}")):
            tables.add(step.table)
            if any(row.effects for row in table.rows):
                return True
            steps += (each for row in table.rows for each in row.steps)
    return False
