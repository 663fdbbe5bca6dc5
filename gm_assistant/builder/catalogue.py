"""What there is to choose from, in sections, with what suits first. Nothing here is priced, so it stays quick."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from typing import NamedTuple

from gm_assistant.builder.choosing import Chooser, Shelf
from gm_assistant.forces.building import FORMATION, SQUAD
from gm_assistant.plugin.outfitter import Fit
from gm_assistant.rules import names
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.kinds import Use
from gm_assistant.rules.rulebook import Rulebook

LONGEST_WHOLE_KIND = 40
"""A kind with more entries is split into its groups, unless they are tiny."""
SMALLEST_USUAL_GROUP = 4
MOST_MATCHES = 300


class Section(NamedTuple):
    """Entries under one heading."""

    title: str
    shelf: Shelf
    entries: list[Entry]


class _Indexed(NamedTuple):
    entry: Entry
    key: str
    aliases: frozenset[str]
    words: str
    """Those of its names, with a space before each."""
    heading: str
    """The same, of its heading and its group."""


class Stock:
    """One rulebook's entries that a roster can have, with their headings and the words that find them."""

    def __init__(self, rules: Rulebook) -> None:
        profiles, gear = rules.kinds_for(Use.PROFILE), rules.kinds_for(Use.GEAR)
        kinds = {
            Shelf.UNITS: [SQUAD, *profiles[:1], FORMATION, *profiles[1:]],
            Shelf.MODELS: profiles,
            Shelf.GEAR: gear,
        }
        by_kind = {kind: rules.entries(kind) for kind in (SQUAD, FORMATION, *profiles, *gear)}
        self.shelves = {shelf: [each for kind in kinds[shelf] for each in by_kind[kind]] for shelf in Shelf}
        for shelf in (Shelf.UNITS, Shelf.MODELS):
            # The main book's come before any supplement's.
            self.shelves[shelf].sort(key=lambda entry: entry.book not in ("", rules.manifest.book))
        self.races = {each.group for kind in (SQUAD, *profiles[:1]) for each in by_kind[kind]} - {""}
        self.headings: dict[str, str] = {}
        for name, entries in by_kind.items():
            kind, groups = rules.kind(name), {each.group for each in entries}
            is_split = len(entries) > max(LONGEST_WHOLE_KIND, SMALLEST_USUAL_GROUP * len(groups))
            for each in entries:
                if kind.use is not Use.GEAR and each.group in self.races:
                    self.headings[each.ref] = each.group
                else:
                    self.headings[each.ref] = f"{kind.title} · {each.group}" if is_split and each.group else kind.title

    @cached_property
    def index(self) -> dict[Shelf, list[_Indexed]]:
        def indexed(entry: Entry) -> _Indexed:
            own = " " + " ".join(names.search_words(entry.name, *entry.aliases))
            heading = f" {_spaced(self.headings[entry.ref])} {_spaced(entry.group)}"
            return _Indexed(entry, names.key(entry.name), frozenset(map(names.key, entry.aliases)), own, heading)

        units, gear = (list(map(indexed, self.shelves[each])) for each in (Shelf.UNITS, Shelf.GEAR))
        models = [each for each in units if each.entry.kind not in (SQUAD, FORMATION)]
        return {Shelf.UNITS: units, Shelf.MODELS: models, Shelf.GEAR: gear}


@lru_cache(maxsize=1024)
def _spaced(heading: str) -> str:
    return " ".join(names.words(heading))


@lru_cache(maxsize=4)
def stock_of(rules: Rulebook) -> Stock:
    return Stock(rules)


def races_of(chooser: Chooser) -> list[str]:
    """Those in the roster, the commonest first."""
    counts, races = Counter[str](), stock_of(chooser.game.rules).races
    for model in chooser.roster.models():
        counts[model.profile.group] += model.count
    return [race for race, _ in counts.most_common() if race in races]


def sections(chooser: Chooser, shelf: Shelf) -> list[Section]:
    """What suits poorly is set apart at the end."""
    stock, fit = stock_of(chooser.game.rules), _judge(chooser, shelf)
    swapped = chooser.swapping.entry if chooser.swapping and shelf is Shelf.GEAR else None
    found = defaultdict[tuple[bool, str], list[tuple[Fit, Entry]]](list)
    for entry in stock.shelves[shelf]:
        its = fit(entry)
        found[its is Fit.POOR, stock.headings[entry.ref]].append((its, entry))
    races = races_of(chooser) if shelf is not Shelf.GEAR else []

    def place(key: tuple[bool, str]) -> tuple[bool, bool, bool, Fit, int, bool]:
        (is_poor, heading), first = key, found[key][0][1]
        is_other_kind = swapped is not None and first.kind != swapped.kind
        is_other_group = swapped is not None and heading != stock.headings.get(swapped.ref)
        race = races.index(heading) if heading in races else len(races)
        has_own_units = any(its is Fit.BEST and entry.kind in (SQUAD, FORMATION) for its, entry in found[key])
        return is_poor, is_other_kind, is_other_group, min(its for its, _ in found[key]), race, not has_own_units

    listed = []
    for is_poor, heading in sorted(found, key=place):
        entries = [entry for _, entry in sorted(found[is_poor, heading], key=lambda pair: pair[0])]
        listed.append(Section(f"Unusual here: {heading}" if is_poor else heading, shelf, entries))
    return listed


def search(chooser: Chooser, shelf: Shelf, text: str) -> list[Section]:
    """Looks among both gear and models, so that nothing is missed for being on another shelf."""
    stock, typed = stock_of(chooser.game.rules), names.key(text)
    readings = list(dict.fromkeys(map(tuple, names.search_terms(text))))
    spellings = names.spellings(text)[:2]
    shelves = [Shelf.MODELS if shelf is Shelf.MODELS else Shelf.UNITS, *([Shelf.GEAR] if chooser.bearers else [])]

    def has(words: str, lead: str = "") -> bool:
        return any(all(lead + term in words for term in terms) for terms in readings)

    def matches(found: list[_Indexed], terms: tuple[str, ...]) -> list[_Indexed]:
        """A term may be anywhere in a name, so that "cannon" finds an autocannon, or begin a word of the heading."""
        for term in terms:
            start = f" {term}"
            found = [each for each in found if term in each.words or start in each.heading]
        return found

    def rank(each: _Indexed, its_shelf: Shelf, fit: Fit) -> tuple[int, ...]:
        """A whole name comes first. Then what suits, by how squarely the text hits its name."""
        misses = (each.aliases.isdisjoint(spellings), not has(each.words, " "), not has(each.words))
        is_inside = not each.key.startswith(typed)
        return each.key not in spellings, fit is Fit.POOR, *misses, its_shelf is not shelf, fit, is_inside

    def ranked(its_shelf: Shelf) -> list[tuple[tuple[int, ...], Entry]]:
        found = [each for terms in readings for each in matches(stock.index[its_shelf], terms)]
        if len(found) > MOST_MATCHES:
            found.sort(key=lambda each: (each.key != typed, not each.key.startswith(typed)))
        likeliest, fit = {each.entry.ref: each for each in found[:MOST_MATCHES]}, _judge(chooser, its_shelf)
        pairs = ((rank(each, its_shelf, fit(each.entry)), each.entry) for each in likeliest.values())
        return sorted(pairs, key=lambda pair: pair[0])

    results = sorted(((found, each) for each in shelves if (found := ranked(each))), key=lambda pair: pair[0][0][0])
    return [Section(destination(chooser, each), each, _entries(found)) for found, each in results]


def destination(chooser: Chooser, shelf: Shelf) -> str:
    """Where an entry of the shelf would go."""
    if shelf is Shelf.UNITS or chooser.unit is None:
        return "As a new unit"
    if shelf is Shelf.MODELS:
        return f"To join {chooser.unit.name}"
    rows = chooser.bearers
    count = sum(each.count for each in rows)
    if not rows:
        who = chooser.unit.name
    elif count == 1:
        who = rows[0].title
    elif chooser.just_one:
        who = f"one {rows[0].title}"
    else:
        who = f"{count} × {rows[0].title}" if len(rows) == 1 else f"{count} models of {chooser.unit.name}"
    return f"In place of {chooser.swapping.entry.name}, for {who}" if chooser.swapping else f"For {who}"


def _entries(ranked: Iterable[tuple[object, Entry]]) -> list[Entry]:
    return [entry for _, entry in ranked]


def _judge(chooser: Chooser, shelf: Shelf) -> Callable[[Entry], Fit]:
    outfitter, belonging = chooser.game.outfitter, chooser.belonging
    own = set(races_of(chooser))
    races = stock_of(chooser.game.rules).races

    def as_a_unit(entry: Entry) -> Fit:
        if belonging.is_own(entry) or entry.group in own:
            return Fit.BEST
        is_another_race = entry.group in races and bool(own or belonging.faction)
        return Fit.FAIR if is_another_race or belonging.is_allied(entry) else Fit.GOOD

    fit: Callable[[Entry], Fit] = as_a_unit
    if shelf is Shelf.GEAR and chooser.bearers:
        fit = outfitter.gear_fit(chooser.bearers[0])
    elif shelf is Shelf.MODELS and chooser.unit:
        fit = outfitter.model_fit(chooser.unit)
    if not (belonging.era or belonging.faction):
        return fit
    return lambda entry: Fit.POOR if belonging.objection(entry) else fit(entry)
