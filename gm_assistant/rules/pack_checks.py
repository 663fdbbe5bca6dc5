"""Holds a pack to the tags, statuses and terms that its game declares."""

import re
from collections.abc import Iterable, Iterator, Sequence

from gm_assistant.rules import names
from gm_assistant.rules.entry import Effect, Entry, alternatives
from gm_assistant.rules.kinds import FigureSpec, Kind
from gm_assistant.rules.manifest import Manifest
from gm_assistant.rules.status import STATUS
from gm_assistant.rules.vocabulary import Sense, Vocabulary, subject_of

BUILT_IN, PROMPTED = "built-in", "prompted"
"""The tags of a pack's entries that the game's own code follows, or brings up."""
COMMON_TAGS = ("quick-reference", "legal", BUILT_IN, PROMPTED, *STATUS.tags)
DICE = FigureSpec("dice", "Dice", dice=True)
LONGEST_REMINDER = 200
OF_A_REMINDER = ("reminds", "when", "unless", "origin")


class Declared:
    """What the entries of one game may refer to. Each message begins with the field at fault."""

    def __init__(self, kinds: Sequence[Kind], vocabulary: Vocabulary, statuses: Iterable[Entry]) -> None:
        self._terms = {sense: vocabulary.of(sense) for sense in Sense}
        self._statuses = {entry.id for entry in statuses}
        self._tags = {*COMMON_TAGS, *self._terms[Sense.TAG], *(tag for kind in kinds for tag in kind.tags)}
        self._traits = self._tags | self._statuses | {kind.name for kind in kinds}

    def lacking_in(self, entry: Entry) -> Iterator[str]:
        if entry.kind == STATUS.name and not entry.id:
            yield "id: a status needs one"
        for tag in (*entry.tags, *(tag for mode in entry.modes for tag in mode.tags)):
            if tag not in self._tags:
                yield f"tags: the game declares no tag “{tag}”"
        for occasion in self._terms[Sense.OCCASION].values():
            for form in entry.forms() if entry.kind in occasion.figure_of else ():
                if occasion.id in form.figures and names.slug(str(form.figures[occasion.id])) not in self._statuses:
                    yield f"{occasion.id}: there is no status “{form.figures[occasion.id]}”"
        yield from (f"effects: {problem}" for problem in self.lacking_in_effects(entry))

    def lacking_in_effects(self, entry: Entry) -> Iterator[str]:
        for effect in entry.all_effects():
            sense, term = subject_of(effect)
            if sum(map(bool, (effect.on, effect.allows, effect.forbids, effect.immune))) != 1:
                yield "each needs just one of on, allows, forbids and immune"
            elif term not in self._terms[sense]:
                yield f"the game declares no {sense.name.lower()} “{term}”"
            if effect.reminds and effect != Effect(effect.on, **{key: getattr(effect, key) for key in OF_A_REMINDER}):
                yield "one that reminds can do nothing else"
            if effect.figure and not any(effect.figure in form.figures for form in entry.forms()):
                yield f"there is no figure called {effect.figure}"
            yield from self.lacking_in_details(effect)

    def lacking_in_details(self, effect: Effect) -> Iterator[str]:
        """All but its term, since that of a table's row may be the table's own."""
        if effect.inflicts and effect.inflicts not in self._statuses:
            yield f"there is no status “{effect.inflicts}”"
        if effect.dice and (objection := DICE.objection(effect.dice)):
            yield objection
        if len(effect.reminds) > LONGEST_REMINDER:
            yield f"a reminder can have at most {LONGEST_REMINDER} characters"
        for condition in (each for group in effect.when + effect.unless for each in alternatives(group)):
            if not self._knows(condition):
                yield f"the game declares no condition “{condition}”"

    def lacking_in_manifest(self, manifest: Manifest) -> Iterator[str]:
        for phase in manifest.phases:
            if phase.deed and phase.deed not in self._statuses:
                yield f"phases: there is no status “{phase.deed}”"
            if phase.cause and phase.cause not in manifest.causes:
                yield f"phases: there is no cause “{phase.cause}”"
        for order in manifest.turns:
            for unknown in {*order.opening, *order.each_side, *order.closing} - {each.id for each in manifest.phases}:
                yield f"turns: there is no phase “{unknown}”"

    def _knows(self, condition: str) -> bool:
        who, _, what = condition.partition(":")
        if who == "within":
            return bool(re.fullmatch(r"[0-9]{1,4}(\.[0-9]+)?", what))
        is_trait = who in ("self", "enemy", "weapon", "gear")
        return what in self._traits if is_trait else condition in self._terms[Sense.FACT]
