"""Turns the drafts of units into a roster. What cannot be read is reported, and never dropped."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from fractions import Fraction
from itertools import count, islice
from typing import TypeAlias

from msgspec.structs import replace

from gm_assistant import measures
from gm_assistant.combat.cancellation import checkpoint
from gm_assistant.errors import UserError
from gm_assistant.exchange import limits
from gm_assistant.exchange.contents import MOST_FAULTS, FileContents, Format, Unknown
from gm_assistant.exchange.ids import ids_in, numbered
from gm_assistant.exchange.readers.figures import figure_in, number_in
from gm_assistant.exchange.readers.lists.drafts import Group, Soldier, UnitDraft
from gm_assistant.exchange.readers.lists.lexicon import Lexicon
from gm_assistant.exchange.readers.lists.words import Words
from gm_assistant.forces.building import stock_model
from gm_assistant.forces.editing import stacked
from gm_assistant.forces.roster import Item, Model, Roster, Unit, checked_count, new_id
from gm_assistant.plugin.game import Game
from gm_assistant.remembering import by_identity
from gm_assistant.rules import names
from gm_assistant.rules.entry import Entry, Figure, exact, stored
from gm_assistant.rules.kinds import FigureFormat, Use
from gm_assistant.wording import listed, some

Fixes: TypeAlias = Mapping[tuple[str, str], Entry | None]
"""What the GM says that each unknown name means, by what it is and its key. None leaves it out."""

USES = {"profile": Use.PROFILE, "gear": Use.GEAR}
LINES_TO_TELL_THE_GAME, MOST_UNKNOWN = 60, 50


class RosterBuilder:
    """Holds the units that have been read, with every doubt and fault, and makes a roster of them."""

    def __init__(self, lexicon: Lexicon, fixes: Fixes, is_ours: bool = False, is_sheet: bool = False) -> None:
        """In our own exports, a model has just the gear that is listed, and any count of it is for each model."""
        self.lexicon, self.game, self._fixes, self.is_ours = lexicon, lexicon.game, fixes, is_ours
        self._has_exact_names = is_ours and not is_sheet
        """A sheet that names its game is taken for ours, but may have been typed."""
        self.units: list[UnitDraft] = []
        self.notes_on_roster: list[str] = []
        self.row = 0
        self.unknown: dict[tuple[str, str], Unknown] = {}
        self.faults: dict[str, int] = {}
        """The row of each."""
        self._notes: dict[str, dict[int, None]] = {}
        self._size = 0
        self._sources: dict[str, str] = {}
        self._stock: dict[tuple[str, ...], tuple[Item, ...]] = {}

    @property
    def has_given_up(self) -> bool:
        return len(self.faults) > MOST_FAULTS or len(self.unknown) >= MOST_UNKNOWN

    @contextmanager
    def reading(self, row: int) -> Iterator[None]:
        """An error within it is a fault of that row."""
        checkpoint()
        self.row = row
        try:
            yield
        except UserError as error:
            self.faults[f"Row {row}: {error}"] = row
        limits.MODELS.check(self._size)

    def note(self, text: str, has_row: bool = True) -> None:
        rows = self._notes.setdefault(text, {})
        if has_row:
            rows[self.row] = None

    def enlist(self, number: int) -> int:
        limits.MODELS.check(size := self._size + number)
        self._size = size
        return number

    def meant(self, what: str, name: str) -> Entry | None:
        """For a name that the game does not know: what the GM says that it is."""
        limits.NAME.check(len(name), "A name")
        if (key := (what, names.identity(name))) in self._fixes:
            meant = self._fixes[key]
            self.note(f"“{name}” is read as “{meant.name}”." if meant else f"“{name}” is left out.", has_row=False)
            return meant
        self.unknown.setdefault(key, Unknown(what, name, [], [])).rows.append(self.row)
        return None

    def stock_of(self, profile: Entry | None) -> tuple[Item, ...]:
        if not (profile and profile.gear):
            return ()
        if (key := (profile.ref, *profile.gear)) not in self._stock:
            self._stock[key] = self._standard_gear(profile)
        return self._stock[key]

    def _standard_gear(self, profile: Entry) -> tuple[Item, ...]:
        """None of it, if it would take the model off its printed price."""
        stock = stock_model(profile, self.game.rules)
        if "points" in profile.figures and self.game.price(stock).total != self.game.price(Model("", profile)).total:
            self.note(f"The usual gear of {profile.name} costs extra, and was not added.", has_row=False)
            return ()
        return stock.gear

    def models(self, group: Group) -> list[Model]:
        """A row for each sort of model in it."""
        if group.is_unread or group.is_pattern:
            return []
        if group.needs_count:
            raise UserError(f"It does not say how many “{group.called}” there are.")
        if group.has_parts and not all(each.is_picked for each in group.soldiers):
            raise UserError(
                f"The models beneath “{group.called}” could be among its {len(group.soldiers)}, or more. "
                "Write “including” or “plus” before them."
            )
        sorts: dict[object, list[Soldier]] = {}
        are_all_armed = all(each.weapons for each in group.soldiers)
        for each in group.soldiers:
            each.is_armed = each.is_armed or are_all_armed
            gear = tuple((id(item.entry), item.count, item.note) for item in each.gear)
            about = each.stats, each.name, each.leader, each.post, each.is_listed, each.is_armed, each.is_unarmoured
            sorts.setdefault((id(each.profile), *map(id, each.grades), gear, about), []).append(each)
        return [self._model(alike[0], len(alike), group) for alike in sorted(sorts.values(), key=len, reverse=True)]

    def _model(self, soldier: Soldier, number: int, group: Group) -> Model:
        profile, edits = self._graded(soldier, group)
        profile, gear = self._equipped(profile, soldier, group)
        model = Model(new_id(), profile, number, soldier.name, soldier.leader, soldier.post, gear, edits)
        model = model if group.exact_gear or self._has_exact_names else self._as_meant(model)
        return replace(model, edits=edits | self._changes(soldier, model) | group.exact_edits)

    def _as_meant(self, model: Model) -> Model:
        meant = self.game.as_meant(model)
        for written, read in zip(model.gear, meant.gear, strict=True):
            if read is not written:
                self.note(f"On {model.profile.name}, “{written.entry.name}” is read as “{read.entry.name}”.")
        return meant

    def _equipped(self, profile: Entry, soldier: Soldier, group: Group) -> tuple[Entry, tuple[Item, ...]]:
        gear = soldier.gear
        if group.exact_gear or (self.is_ours and soldier.is_listed):
            return profile, group.exact_gear + stacked(gear)
        stock = self.stock_of(profile)
        if stock and (variant := self.variant(profile, soldier)):
            usual = {item.entry.ref for item in stock}
            profile, stock, gear = variant, (), tuple(item for item in gear if item.entry.ref not in usual)
        held = {item.entry.ref for item in gear}
        missing = [item for item in stock if item.entry.ref not in held]
        # Its species and its skills come with it, whatever is listed.
        kept = [item for item in missing if soldier.keeps(item) or self.game.rules.kind(item.entry.kind).innate]
        if gear and (lost := [item for item in missing if item not in kept]):
            self.note(f"{profile.name} does not have its standard {some(lost)}.")
        elif missing and not soldier.is_listed:
            self.note(f"{profile.name} gets its standard gear.", has_row=False)
        return profile, stacked((*kept, *gear))

    def _graded(self, soldier: Soldier, group: Group) -> tuple[Entry, dict[str, Figure]]:
        """Grades choose a trooper's profile, and change the figures of any other."""
        profile, grades = soldier.profile, {each.kind: each.name for each in soldier.grades}
        if profile and not grades:
            return profile, {}
        is_trooper = profile is None or self.lexicon.graded(profile.figures) == profile
        if is_trooper and (graded := self.lexicon.graded((profile.figures if profile else {}) | grades)):
            return graded, {}
        if profile is None:
            lacking = listed(key for key in self.lexicon.grades if key not in grades)
            raise UserError(f"It does not say what {lacking} “{group.called}” has.")
        if strange := grades.keys() - {spec.key for spec in self.lexicon.specs(Model("", profile)).values()}:
            raise UserError(f"{profile.name} cannot be given {listed(sorted(strange))}.")
        return profile, {key: name for key, name in grades.items() if profile.figures.get(key) != name}

    def variant(self, profile: Entry, soldier: Soldier) -> Entry | None:
        """A game may have a profile of its own for a trooper with a heavy weapon."""
        found = (self.lexicon.profile(f"{profile.name} with {item.entry.name}") for item in soldier.weapons)
        return next(filter(None, found), None)

    def _changes(self, soldier: Soldier, model: Model) -> dict[str, Figure]:
        """A stat line changes only the figures that are neither the profile's nor what the gear makes of them."""
        if not soldier.stats:
            return {}
        specs, edits = self.lexicon.specs(model), {}
        played = {stat.spec.key: stat.text.rstrip("†*‡") for stat in self.game.stats(model)}
        for word, text, is_change in soldier.stats:
            if not (spec := specs.get(names.key(word))):
                raise names.unknown("characteristic", word[:60], (each.label for each in specs.values()))
            own, value = model.figures.get(spec.key), figure_in(text.removeprefix("+").removeprefix("-"), spec)
            if re.match(r"[-+]\d", text) and spec.format is not FigureFormat.MODIFIER:
                value = spec.read(str(stored((exact(own) or Fraction(0)) + (number_in(text) or 0))))
            is_armours = spec.format is FigureFormat.SCORE and model.items("armour")
            is_usual = value == own or spec.show(value) == played.get(spec.key) or is_armours
            if value is not None and (is_change or not is_usual):
                edits[spec.key] = value
        return edits

    def _finished(self) -> Iterator[Unit]:
        unnamed = count(1)
        for draft in self.units:
            models: list[Model] = []
            for group in draft.groups:
                if not self.has_given_up:
                    with self.reading(group.row):
                        made = self.models(group)
                        self._sources |= {first.id: "\n".join(group.source) for first in made[:1]}
                        models += made
            self.enlist((draft.copies - 1) * sum(model.count for model in models))
            for copy in range(1, draft.copies + 1 if models or draft.is_kept_empty else 1):
                name = draft.name if draft.name or draft.is_kept_empty else f"Unit {next(unnamed)}"
                if draft.name and draft.copies > 1:
                    name = f"{name} ({copy})" if name[-1].isdigit() else f"{name} {copy}"
                rows = tuple(each if copy == 1 else replace(each, id=new_id()) for each in models)
                unit = Unit(new_id(), name, rows, notes="\n".join(draft.notes))
                self._sources[unit.id] = draft.source if copy == 1 else ""
                yield unit

    def contents(self, form: Format, roster: Roster, total: str = "") -> FileContents:
        """`roster` has everything but the units."""
        roster = replace(roster, units=tuple(self._finished()), notes="\n".join(self.notes_on_roster))
        if not (roster.size or self.faults or self.unknown or self.is_ours):
            raise UserError("There are no models in it.")
        final = replace(numbered(replace(roster, waived=())), waived=roster.waived)
        if len(drafts := [each for each in self.units if each.is_kept_empty]) == len(final.units):
            carriers = {unit.id for unit in final.units}
            aboard = (each.aboard if each.aboard in carriers else "" for each in drafts)
            final = replace(final, units=tuple(replace(u, aboard=a) for u, a in zip(final.units, aboard, strict=True)))
        sources = {new: self._sources.get(old, "") for old, new in zip(ids_in(roster), ids_in(final), strict=True)}
        stated = None
        with suppress(UserError):
            stated = number_in(total)
        return FileContents(
            roster.system,
            {"roster": final},
            format=form,
            notes=tuple(_noted(text, rows) for text, rows in self._notes.items()),
            stated=stated,
            unknown=tuple(_with_nearest(each, self.game) for each in self.unknown.values()),
            faults=tuple(sorted(self.faults, key=self.faults.__getitem__)),
            sources={key: text for key, text in sources.items() if text},
        )


def likeliest(games: Sequence[Game], named: str, lines: Iterable[Sequence[str]]) -> Words:
    """The words of the game that is named, or else of the first of those that know the most of these lines.

    Each line comes as its cells, since those of a sheet repeat and are then read only once.
    """
    candidates = [game for game in games if names.key(named) in (names.key(game.id), names.key(game.name))] or games
    if len(candidates) == 1:
        return _words_of(candidates[0], measures.is_metric())
    beginnings = ("\n".join(cells)[:500] for cells in islice(lines, LINES_TO_TELL_THE_GAME))
    sample = Counter(cell for beginning in beginnings for cell in beginning.split("\n"))

    def familiarity(words: Words) -> tuple[int, int]:
        known = by_own_name = 0
        for text, times in sample.items():
            for token in words.tokens(text):
                if entries := [*filter(None, [token.profile]), *token.gear, *token.grades]:
                    spellings = names.spellings(token.text)
                    known += times * (len(entries) + (1 if token.profile else 0))
                    by_own_name += times * sum(names.key(entry.name) in spellings for entry in entries)
        return known, by_own_name

    return max((_words_of(game, measures.is_metric()) for game in candidates), key=familiarity)


@by_identity(most=8)
def _words_of(game: Game, _is_metric: bool) -> Words:
    """Gathering them takes longer than reading a list. A figure's label can name the unit of length."""
    return Words(Lexicon(game))


def count_in(text: str) -> int:
    value = number_in(text.strip("xX× "))
    if value is None or value.denominator != 1:
        raise UserError(f"The count “{text[:60]}” is not a whole number." if text else "It has no count.")
    return checked_count(int(value))


def limit_in(text: str) -> int:
    value = number_in(text or "0")
    if value is None or value.denominator != 1 or value < 0:
        raise UserError(f"The points limit “{text[:60]}” is not a whole number.")
    return int(value)


def _noted(text: str, rows: Iterable[int]) -> str:
    numbers = sorted(rows)
    return f"{'Rows' if len(numbers) > 1 else 'Row'} {some(numbers)}: {text}" if numbers else text


def _with_nearest(unknown: Unknown, game: Game) -> Unknown:
    entries = [entry for kind in game.rules.kinds_for(USES[unknown.what]) for entry in game.rules.entries(kind)]
    known = {name: entry.name for entry in entries for name in (*entry.aliases, entry.name)}
    nearest = dict.fromkeys(known[name] for name in names.nearest(unknown.name, known))
    return unknown._replace(rows=sorted(set(unknown.rows)), nearest=list(nearest))
