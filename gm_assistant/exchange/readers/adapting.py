"""Moves a roster from a game that takes any to one that we know: by name where that fits, else as the GM's own."""

from contextlib import suppress
from fractions import Fraction
from functools import cache

from msgspec.structs import replace

from gm_assistant.errors import UserError
from gm_assistant.exchange.contents import FileContents
from gm_assistant.exchange.readers.figures import figure_headings, figure_in
from gm_assistant.forces.roster import Item, Model, Unit, new_id
from gm_assistant.plugin.game import Game
from gm_assistant.plugin.open_game import CHARGE, POINTS, UNIT_POINTS
from gm_assistant.rules import names
from gm_assistant.rules.entry import Entry, Figure, Origin, stored
from gm_assistant.rules.kinds import FigureFormat, Kind, Use
from gm_assistant.wording import some


def adapted(contents: FileContents, game: Game) -> FileContents:
    [(key, _)], [roster] = contents.documents.items(), contents.rosters
    adapter = _Adapter(game)
    roster = replace(roster, system=game.id, units=tuple(map(adapter.unit, roster.units)))
    said = {
        f"With the figures and prices of {game.name}: {{}}.": adapter.matched,
        "Kept as your own‡, at the file's prices and with any figures that fit: {}.": adapter.kept,
    }
    notes = (words.format(some(things)) for words, things in said.items() if things)
    return replace(contents, system=game.id, documents={key: roster}, notes=(*notes, *contents.notes))


class _Adapter:
    def __init__(self, game: Game) -> None:
        self._game = game
        rules = self._rules = game.rules
        self.matched: list[str] = []
        self.kept: list[str] = []
        self._named = cache(lambda name, use: rules.named(name, rules.kinds_for(use)))
        priced = [kind for kind in map(rules.kind, rules.kinds_for(Use.GEAR)) if POINTS in kind.figures]
        plain = (kind for kind in priced if kind.name in ("equipment", "ability"))
        self._other_gear = next(plain, rules.kind(rules.kinds_for(Use.GEAR)[-1]))

    def unit(self, unit: Unit) -> Unit:
        models = list(map(self._model, unit.models))
        # What the game prices must not be paid for again.
        own = {entry.name for model in models for entry in model.entries if entry.origin is Origin.HOUSE}
        has_own_models = any(model.profile.origin is Origin.HOUSE for model in models)
        charges = [
            Item(self._own(replace(entry, name=f"{entry.name} for the unit"), self._other_gear, cost))
            for model in unit.models
            for entry in (item.entry for item in model.items(CHARGE.name))
            if (cost := entry.number(UNIT_POINTS.key)) > 0
            and (entry.name in own or (has_own_models and not self._named(entry.name, Use.GEAR)))
        ]
        if charges:
            payer = models[place := min(range(len(models)), key=lambda place: models[place].count)]
            rows = (
                replace(payer, count=1, gear=(*payer.gear, *charges)),
                replace(payer, id=new_id(), count=payer.count - 1),
            )
            models[place : place + 1] = [row for row in rows if row.count]
        return replace(unit, models=tuple(models))

    def _model(self, model: Model) -> Model:
        profile = self._match(Use.PROFILE, model.profile.name, model.name)
        kind = self._rules.kind(self._rules.kinds_for(Use.PROFILE)[0])
        gear = tuple(
            replace(item, entry=self._gear(item.entry)) for item in model.gear if item.entry.kind != CHARGE.name
        )
        meant = self._game.as_meant(replace(model, profile=profile or self._own(model.profile, kind), gear=gear))
        for written, read in zip(gear, meant.gear, strict=True):
            if read is not written:
                self.matched.append(f"{written.entry.name} as {read.entry.name}")
        return meant

    def _gear(self, entry: Entry) -> Entry:
        is_known_kind = entry.kind in self._rules.kinds_for(Use.GEAR)
        kind = self._rules.kind(entry.kind) if is_known_kind else self._other_gear
        return self._match(Use.GEAR, entry.name, *entry.aliases) or self._own(entry, kind)

    def _match(self, use: Use, *called: str) -> Entry | None:
        entry = next((entry for name in called if name for entry in self._named(name, use)), None)
        if entry:
            self.matched.append(
                called[0] if names.key(called[0]) == names.key(entry.name) else f"{called[0]} as {entry.name}"
            )
        return entry

    def _own(self, entry: Entry, kind: Kind, price: Fraction | None = None) -> Entry:
        self.kept.append(entry.name)
        written = {key: str(value) for key, value in entry.figures.items() if key not in (POINTS.key, UNIT_POINTS.key)}
        figures = _fitting(written, kind) | {POINTS.key: stored(price or entry.number(POINTS.key))}
        summary = entry.summary or " · ".join(f"{key} {text}" for key, text in written.items())
        return Entry(kind.name, entry.name, summary=summary, origin=Origin.HOUSE, figures=figures)


def _fitting(written: dict[str, str], kind: Kind) -> dict[str, Figure]:
    """A skill of "3+" is a score to roll, and so no skill of 3."""
    specs = {names.key(word): kind.spec(key) for key, words in figure_headings(kind).items() for word in words}
    figures = {}
    for word, text in written.items():
        if (spec := specs.get(names.key(word))) and (spec.format is FigureFormat.SCORE or not text.endswith("+")):
            with suppress(UserError):
                if (value := figure_in(text, spec)) is not None:
                    figures[spec.key] = value
    return figures
