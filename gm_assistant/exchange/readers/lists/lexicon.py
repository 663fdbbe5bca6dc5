"""The names that one game knows, arranged so that they can be picked out of a sentence."""

import difflib
from bisect import bisect_left
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache

from gm_assistant.exchange.readers.figures import figure_headings
from gm_assistant.forces.roster import Model
from gm_assistant.plugin.game import Game
from gm_assistant.rules import names
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.kinds import FigureSpec, Use


class Lexicon:
    """A game's profiles, gear, grades and characteristics, by the words for them.

    A grade is an entry that a profile has as a figure, as a Beamstrike trooper has a training and an armour.
    """

    def __init__(self, game: Game, own: Iterable[Entry] = ()) -> None:
        """`own` are entries that came with the file."""
        self.game, rules = game, game.rules
        self._kinds = {use: rules.kinds_for(use) for use in (Use.PROFILE, Use.GEAR)}
        self.troop_kind = self._kinds[Use.PROFILE][0]
        specs = (spec for kind in self._kinds[Use.PROFILE] for spec in rules.kind(kind).figures)
        self.grades = list(dict.fromkeys(spec.key for spec in specs if spec.is_choice and spec.key in rules.kinds))
        self._own = {names.key(entry.name): entry for entry in own}
        kinds = (*self._kinds[Use.PROFILE], *self._kinds[Use.GEAR], *self.grades)
        entries = (*(entry for kind in kinds for entry in rules.entries(kind)), *self._own.values())
        self.written: dict[str, str] = {}
        """Every way that the rules write each key, run together."""
        for name in (name for entry in entries for name in (entry.name, *entry.aliases)):
            self.written[names.key(name)] = self.written.get(names.key(name), "") + name
        self._keys = sorted(self.written)
        # A roster names the same few things again and again.
        kept = lru_cache(maxsize=4096)
        self.profile = kept(lambda name: self._named(name, self._kinds[Use.PROFILE]))
        self.gear = kept(lambda name: self._named(name, self._kinds[Use.GEAR]))
        self.grade = kept(lambda name: self._named(name, self.grades) if self.grades else None)

    def _named(self, name: str, kinds: list[str]) -> Entry | None:
        own = (self._own[key] for key in names.spellings(name) if key in self._own and self._own[key].kind in kinds)
        return next(own, None) or next(iter(self.game.rules.named(name, kinds)), None)

    def begins_a_name(self, key: str) -> bool:
        place = bisect_left(self._keys, key)
        return place < len(self._keys) and self._keys[place].startswith(key)

    def is_nearly_a_profile(self, text: str) -> bool:
        key = names.key(text)
        alike = (each for each in self._keys[bisect_left(self._keys, key[:2]) :][:99] if each[:2] == key[:2])
        return len(key) < 60 and any(map(self.profile, difflib.get_close_matches(key, list(alike), cutoff=0.85)))

    def graded(self, grades: Mapping[str, object]) -> Entry | None:
        """The profile that is nothing but these grades, such as Regular LA."""
        is_whole = self.grades and all(key in grades for key in self.grades)
        return self.profile(" ".join(str(grades[key]) for key in self.grades)) if is_whole else None

    def specs(self, model: Model) -> dict[str, FigureSpec]:
        """The figures that a model may be given, by the key of each word for them."""
        kind, stats = self.game.rules.kind(model.profile.kind), self.game.stats(model) + self.game.other_stats(model)
        specs = [*kind.figures, *kind.rare, *(stat.spec for stat in stats if not stat.is_derived)]
        others = {names.key(word): kind.spec(key) for key, words in figure_headings(kind).items() for word in words}
        return others | {names.key(word): spec for spec in specs for word in (spec.label, spec.key)}

    @cached_property
    def figure_words(self) -> dict[str, FigureSpec]:
        """Of every kind of profile."""
        words: dict[str, FigureSpec] = {}
        for name in reversed(self._kinds[Use.PROFILE]):
            kind = self.game.rules.kind(name)
            words |= {word: kind.spec(key) for key, each in figure_headings(kind).items() for word in each}
            for profile in self.game.rules.entries(name)[:1]:
                stats = self.game.stats(Model("", profile)) + self.game.other_stats(Model("", profile))
                for spec in (stat.spec for stat in stats if not stat.is_derived):
                    words |= dict.fromkeys((spec.key, spec.label, *(spec.key.replace("_", gap) for gap in " -")), spec)
        return words
