"""Turns written lines into a roster. What it cannot read it reports, and never drops."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import TypeAlias

from msgspec.structs import replace

from gm_assistant.combat.cancellation import checkpoint
from gm_assistant.errors import UserError
from gm_assistant.exchange import limits
from gm_assistant.exchange.contents import MOST_FAULTS, FileContents, Format, Unknown
from gm_assistant.exchange.ids import numbered
from gm_assistant.exchange.readers.figures import figure_in, number_in
from gm_assistant.exchange.readers.roster_lines import (
    NO_GEAR,
    WrittenLine,
    WrittenRoster,
    items_in,
    written_changes,
    written_item,
    written_name,
)
from gm_assistant.forces.building import item_parts, stock_model
from gm_assistant.forces.editing import stacked
from gm_assistant.forces.roster import Item, Model, Roster, Unit, checked_count, new_id
from gm_assistant.plugin.game import Game
from gm_assistant.rules import names
from gm_assistant.rules.entry import Entry, Figure
from gm_assistant.rules.kinds import Use

Fixes: TypeAlias = Mapping[tuple[str, str], Entry | None]
"""What the GM says that each unknown name means, by what it is and its key. None leaves a piece of gear out."""

USES = {"profile": Use.PROFILE, "gear": Use.GEAR}
JOINED = re.compile(r" (?:and|with|plus) | ?[&+/|] ?", re.IGNORECASE)
ARTICLE = re.compile(r"^(and )?(an? )?", re.IGNORECASE)
LINES_TO_TELL_THE_GAME, MOST_UNKNOWN = 40, 50


class RosterBuilder:
    """Makes a roster from written lines, and notes the unknown names."""

    def __init__(self, game: Game, fixes: Fixes) -> None:
        self.game, self._fixes = game, fixes
        self.unknown: dict[tuple[str, str], Unknown] = {}
        self.notes: dict[str, None] = {}
        # A roster names the same few things again and again.
        self._named = cache(lambda what, name: game.rules.named(name, game.rules.kinds_for(USES[what])))
        self._parts = cache(lambda text: item_parts(text, game.rules))

    def model(self, line: WrittenLine) -> Model | None:
        """None while its profile is unknown."""
        if line.fault or not line.profile:
            raise UserError(line.fault or "It has no profile.")
        count, details = _count(line.count), line.details
        is_given = details.profile and written_name(details.profile.name) == line.profile
        profile = details.profile if is_given else self._entry("profile", line.profile, line)
        gear = self._gear(line)
        if profile is None:
            return None
        name = details.name if written_name(details.name) == line.name else line.name
        model = Model(new_id(), profile, count, name, line.leader, self._post(line.post), gear)
        if profile.gear and not items_in(line.gear):
            model = self._as_stock(model)
        elif profile.gear and not is_given:
            model = replace(model, gear=(*self._innate(model), *gear))
        for item in gear if count > 1 else ():
            if item.count == count:
                self.notes[f"Gear is for each model, so each of the {count} × {model.title} has {item}."] = None
        return replace(model, edits=self._edits(line, model))

    def _innate(self, model: Model) -> list[Item]:
        """Such as its species and its skills, where the list leaves them out."""
        rules, written = self.game.rules, {item.entry.ref for item in model.gear}
        standard = stock_model(model.profile, rules).gear
        return [item for item in standard if rules.kind(item.entry.kind).innate and item.entry.ref not in written]

    def _gear(self, line: WrittenLine) -> tuple[Item, ...]:
        limits.GEAR.check(len(texts := items_in(line.gear)), "It")
        given, items = list(line.details.gear), []
        written = list(map(written_item, given))
        for text in texts:
            if text in written:
                items.append(given.pop(place := written.index(text)))
                del written[place]
            elif names.key(text) != NO_GEAR:
                items += self._items(text, line)
        limits.GEAR.check(len(items), "It")
        return tuple(items) if line.details.gear else stacked(items)

    def _items(self, text: str, line: WrittenLine) -> list[Item]:
        """Usually one, but "a bolter and knife" is two."""
        limits.NAME.check(len(text), "A name")
        parts = [self._parts(text)]
        if not self._named("gear", parts[0][0]):
            pieces = [self._parts(ARTICLE.sub("", each)) for each in JOINED.split(text) if names.key(each)]
            parts = pieces if any(self._named("gear", name) for name, _, _ in pieces) else parts
        return [Item(entry, count, note) for name, count, note in parts if (entry := self._entry("gear", name, line))]

    def _entry(self, what: str, name: str, line: WrittenLine) -> Entry | None:
        limits.NAME.check(len(name), "A name")
        if found := self._named(what, name):
            return found[0]
        if (key := (what, names.identity(name))) in self._fixes:
            meant = self._fixes[key]
            self.notes[f"“{name}” is read as “{meant.name}”." if meant else f"“{name}” is left out."] = None
            return meant
        self.unknown.setdefault(key, Unknown(what, name, [], [])).rows.append(line.number)
        return None

    def _as_stock(self, model: Model) -> Model:
        """Its standard gear comes too, unless that would take it off its printed price."""
        stock = replace(model, gear=stock_model(model.profile, self.game.rules).gear)
        if "points" in model.profile.figures and self.game.price(stock).total != self.game.price(model).total:
            self.notes[f"{model.profile.name} has no gear listed. Its usual gear costs extra, and was not added."] = (
                None
            )
            return model
        self.notes[f"{model.profile.name} has no gear listed, so it gets its standard gear."] = None
        return stock

    def _post(self, text: str) -> str:
        posts = {names.key(post): post for post in ("", *self.game.manifest.posts)}
        if not (found := [posts[key] for key in names.spellings(text) if key in posts]):
            raise names.unknown("post", text, self.game.manifest.posts)
        return found[0]

    def _edits(self, line: WrittenLine, model: Model) -> dict[str, Figure]:
        if written_changes(line.details.edits) == line.changes:
            return line.details.edits
        kind, stats = self.game.rules.kind(model.profile.kind), self.game.stats(model) + self.game.other_stats(model)
        specs = [*kind.figures, *kind.rare, *(stat.spec for stat in stats if not stat.is_derived)]
        by_word = {names.key(spec.label): spec for spec in specs} | {names.key(spec.key): spec for spec in specs}
        edits = {}
        for change in re.split(r"[,;](?!\d)", line.changes):
            word, _, text = change.partition("=")
            if names.key(change) and not (spec := by_word.get(names.key(word))):
                raise names.unknown("characteristic", word.strip()[:60], (spec.label for spec in specs))
            if names.key(change) and spec and (value := figure_in(text.strip(), spec)) is not None:
                edits[spec.key] = value
        return edits


def mustered(written: WrittenRoster, form: Format, games: Sequence[Game], fixes: Fixes) -> FileContents:
    muster = RosterBuilder(_likeliest(written, games), fixes)
    units: dict[tuple[str, int], tuple[str, list[Model]]] = {}
    faults, size = [], 0
    for line in written.lines:
        checkpoint()
        title = line.details.unit if written_name(line.details.unit) == line.unit else line.unit
        _, models = units.setdefault((names.identity(line.unit), line.details.twin), (title, []))
        try:
            if (line.profile or line.count or line.gear or line.fault) and (model := muster.model(line)):
                models.append(model)
                size += model.count
        except UserError as error:
            faults.append(f"Row {line.number}: {error}")
        limits.MODELS.check(size)
        if len(faults) > MOST_FAULTS or len(muster.unknown) >= MOST_UNKNOWN:
            break
    if not (size or faults or muster.unknown or written.game):
        raise UserError("There are no models in it.")
    first = written.lines[0].details if written.lines else None
    name = first.roster if first and written_name(first.roster) == written.name else written.name
    whole = tuple(Unit(new_id(), title, tuple(models)) for title, models in units.values() if title or models)
    roster = numbered(Roster(name, muster.game.id, whole, _limit(written.limit)))
    if first:
        roster = replace(roster, waived=first.waived, era=first.era, faction=first.faction)
    stated = None
    with suppress(UserError):
        stated = number_in(written.total)
    return FileContents(
        roster.system,
        {"roster": roster},
        format=form,
        notes=(*written.notes, *muster.notes),
        stated=stated,
        unknown=tuple(_with_nearest(each, muster.game) for each in muster.unknown.values()),
        faults=tuple(faults),
    )


def _likeliest(written: WrittenRoster, games: Sequence[Game]) -> Game:
    """The one that it names, or else the first of those that know the most of its names."""

    def strangeness(game: Game) -> int:
        muster = RosterBuilder(game, {})
        for line in written.lines[:LINES_TO_TELL_THE_GAME]:
            with suppress(UserError):
                muster.model(replace(line, count="1"))
        return sum(1 + (what == "profile") for what, _ in muster.unknown)

    named = [game for game in games if names.key(written.game) in (names.key(game.id), names.key(game.name))]
    return (named or games)[0] if named or len(games) == 1 else min(games, key=strangeness)


def _with_nearest(unknown: Unknown, game: Game) -> Unknown:
    entries = [entry for kind in game.rules.kinds_for(USES[unknown.what]) for entry in game.rules.entries(kind)]
    known = {name: entry.name for entry in entries for name in (*entry.aliases, entry.name)}
    nearest = dict.fromkeys(known[name] for name in names.nearest(unknown.name, known))
    return unknown._replace(rows=sorted(set(unknown.rows)), nearest=list(nearest))


def _count(text: str) -> int:
    value = number_in(text.strip("xX× "))
    if value is None or value.denominator != 1:
        raise UserError(f"The count “{text[:60]}” is not a whole number." if text else "It has no count.")
    return checked_count(int(value))


def _limit(text: str) -> int:
    value = number_in(text or "0")
    if value is None or value.denominator != 1 or value < 0:
        raise UserError(f"The points limit “{text[:60]}” is not a whole number.")
    return int(value)
