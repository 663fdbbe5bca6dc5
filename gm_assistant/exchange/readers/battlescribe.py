"""Makes units of BattleScribe's selections, for a game that takes any roster. Every cost lands exactly once."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction

import msgspec
from msgspec.structs import replace

from gm_assistant.errors import UserError
from gm_assistant.exchange import limits
from gm_assistant.exchange.contents import FileContents, Format
from gm_assistant.exchange.readers.battlescribe_xml import POINTS as POINT_WORDS
from gm_assistant.exchange.readers.battlescribe_xml import BattleScribeRoster, Profile, Selection
from gm_assistant.exchange.readers.model_names import BODIES, bare, block_in, is_one_of, ranks_in, stems, usable
from gm_assistant.forces.roster import Item, Model, Roster, Unit, checked_count, new_id
from gm_assistant.plugin.open_game import CHARGE, GEAR, MODEL, POINTS, UNIT_POINTS, WEAPON, WOUNDS
from gm_assistant.rules import names
from gm_assistant.rules.entry import Entry, Figure, stored
from gm_assistant.wording import some

STAT_LINES = ("unit", "model", "profile", "operative", "hero", "warrior", "vehicle", "walker", "fighter", "character")
MOVES = ("m", "move", "movement")
PROSE = ("", "description", "ability", "effect", "rules", "rule", "details", "summary")
STAT = re.compile(r"(?!.*[^\W\d]{5}).{0,9}")
"""Short, and no word. The rest of a profile, such as its keywords, is kept as a rule."""
MOST_CANDIDATES = 20


def battlescribe_parcel(army: BattleScribeRoster, name: str, system: str) -> FileContents:
    army = army._replace(selections=[_counted(each, None) for each in army.selections])
    limits.MODELS.check(sum(each.number for top in army.selections for each in top.family() if each.sort == "model"))
    # Some catalogues call their settings units. In a roster with no prices or stat lines at all, they are.
    is_unit = _is_unit if any(map(_is_unit, army.selections)) else lambda each: each.sort == "unit"
    tops = [each for each in army.selections if is_unit(each)]
    settings = [each for each in army.selections if not is_unit(each)]
    if not tops:
        raise UserError("There are no units or models in this roster.")
    maker = _Maker()
    for each in (each for setting in settings for each in setting.family()):
        maker.charges[each.name] += each.cost
    paid = [name for name, cost in maker.charges.items() if cost]
    units = tuple(map(maker.unit, tops))
    currencies = [] if names.key(army.currency) in POINT_WORDS else [army.currency]
    said = {
        "These choices for the whole army are not models, and are in the roster's notes: {}.": [
            setting.name for setting in settings if not any(each.cost for each in setting.family())
        ],
        "These are paid for by the whole army, and are charged to its first unit: {}.": paid,
        "These have no stat line in the file, and so have one wound each: {}.": maker.blank,
        "Prices are in {}, since the file has no points.": currencies,
    }
    notes = tuple(words.format(some(things)) for words, things in said.items() if any(things))
    roster = Roster(army.name or name, system, units, max(int(army.limit or 0), 0), notes=_army_notes(army, settings))
    return FileContents(system, {"roster": roster}, format=Format.BATTLESCRIBE, notes=notes, stated=army.total)


def _army_notes(army: BattleScribeRoster, settings: list[Selection]) -> str:
    """The player's own words, the choices for the whole army, and then its rules."""
    chosen = [each for setting in settings for each in setting.family()]
    choices = (
        ": ".join(filter(None, (top.custom_name or top.name, ", ".join(each.name for each in list(top.family())[1:]))))
        for top in settings
    )
    rules = (
        f"{rule.name}: {_described(rule, rule.name)}".removesuffix(": ")
        for rule in (*army.rules, *(profile for each in chosen for profile in each.profiles))
    )
    return "\n".join(dict.fromkeys(filter(None, (*army.notes, *(each.notes for each in chosen), *choices, *rules))))


def _counted(selection: Selection, parent: Selection | None) -> Selection:
    """Catalogues sell models in blocks, such as two of "10 Daemonettes", and call some of them upgrades."""
    children = [_counted(child, selection) for child in selection.children]
    was_models = any(each.sort == "model" for each in selection.children)
    selection, (size, name) = selection._replace(children=children), block_in(selection.name)
    if any(each.sort in ("model", "unit") for child in children for each in child.family()):
        # A model that turns out to hold blocks of itself is their unit.
        is_unit = not was_models and any(each.sort == "model" for each in children)
        return selection._replace(sort="unit") if is_unit else selection
    lines, above = _stat_lines(selection), _stat_lines(parent)[:MOST_CANDIDATES] if parent else []
    if (
        any("weapon" in each.sort.casefold() for each in selection.profiles)
        and selection.sort == "upgrade"
        and not lines
    ):
        return selection
    if parent and stems(name) <= BODIES and size > 1:
        name = parent.name
    is_of_parent = parent is not None and any(is_one_of(name, each) for each in (parent.name, *(e.name for e in above)))
    if size > 1 and (is_of_parent or lines or selection.sort != "upgrade"):
        shared = [
            each._replace(number=each.number * size) if each.number == selection.number > 1 else each
            for each in children
        ]
        return selection._replace(name=name, sort="model", number=selection.number * size, children=shared)
    is_listed = any(stems(bare(name)) == stems(each.name) for each in above) and not lines
    if parent and parent.sort == "unit" and is_listed and (selection.number > 1 or _has_troops(parent, above)):
        return selection._replace(sort="model")
    return selection


def _has_troops(unit: Selection, lines: list[Profile]) -> bool:
    """Whether any of its stat lines is that of several models beneath it."""
    kinds = {stems(line.name) for line in lines}
    return any(each.number > 1 and stems(bare(each.name)) in kinds for each in unit.children[: limits.GEAR.most])


class _Maker:
    def __init__(self) -> None:
        self.charges: defaultdict[str, Fraction] = defaultdict(Fraction)
        """What the unit in hand pays, but cannot share out evenly among its models."""
        self.blank: list[str] = []
        self._lines_in_unit: list[Profile] = []
        self._ranks: frozenset[str] = frozenset()
        """Those that the models of the unit in hand have."""
        self._unit_names = Counter[str]()
        self._summaries: defaultdict[str, dict[str, int]] = defaultdict(dict)
        self._size = self._bulk = 0

    def unit(self, top: Selection) -> Unit:
        lines = {each.name: each for selection in top.family() for each in _stat_lines(selection)}
        self._lines_in_unit = list(lines.values())[:MOST_CANDIDATES]
        self._ranks = frozenset(
            rank
            for each in list(top.family())[1:]
            if each.sort == "model" or _stat_lines(each)
            for rank in ranks_in(each.name)
        )
        models = list(self._rows(top, [], []))
        charges = (
            Item(Entry(CHARGE.name, usable(name), figures={UNIT_POINTS.key: stored(cost)}))
            for name, cost in self.charges.items()
            if cost
        )
        models[0] = replace(models[0], gear=(*models[0].gear, *charges))
        self.charges.clear()
        self._unit_names[name := top.custom_name or top.name] += 1
        if self._unit_names[name] > 1:
            name = f"{name} {self._unit_names[name]}"
        noted = (each for each in top.family() if each.notes)
        notes = (each.notes if each is top else f"{each.custom_name or each.name}: {each.notes}" for each in noted)
        return Unit(new_id(), name, tuple(models), notes="\n".join(notes))

    def _rows(self, selection: Selection, lines: list[Profile], shared: list[Selection]) -> Iterator[Model]:
        """`shared` is what the selections above it give to all of their models."""
        (bodies, gear), own = _bodies_and_gear(selection), _stat_lines(selection)
        if not bodies or (selection.sort == "model" and own):
            yield self._model(selection, gear, lines, shared)
            shared = []
        elif len(bodies) == 1 and not _bodies_and_gear(bodies[0])[0]:
            # With one sort of model, all that is bought above it is its own.
            self.charges[selection.name] += selection.cost
            bodies = [bodies[0]._replace(children=bodies[0].children + gear)]
            shared = [*shared, _abilities(selection)]
        else:
            self.charges[selection.name] += selection.cost
            for each in (each for item in gear for each in item.family()):
                self.charges[each.name] += each.cost
            shared = [*shared, _abilities(selection), *gear]
        for body in bodies:
            yield from self._rows(body, own[:MOST_CANDIDATES] or lines, shared)

    def _model(self, body: Selection, gear: list[Selection], lines: list[Profile], shared: list[Selection]) -> Model:
        try:
            count = checked_count(body.number)
        except UserError as error:
            raise UserError(f"“{body.name}”: {error}") from error
        line = _likeliest_line(body, lines, self._lines_in_unit, self._ranks)
        if not line.figures:
            self.blank.append(body.name)
        stats = {key: _figure(text) for key, text in line.figures.items() if key and STAT.fullmatch(text)}
        wordy = Profile(f"About {line.name}", "", {key: text for key, text in line.figures.items() if key not in stats})
        others = [each for each in body.profiles if each is not line] + ([wordy] if wordy.figures else [])
        items = list(self._items(Selection("", "", "", 0, Fraction(0), others, gear), count))
        for each in shared:
            items += self._items(each, count, is_shared=True)
        limits.GEAR.check(len(items), body.name)
        stats.pop(POINTS.key, None)
        profile = Entry(MODEL.name, usable(line.name), figures=stats | self._price(body, count))
        is_said = names.key(body.name) in names.key(line.name) or names.key(line.name) in names.key(body.name)
        model = Model(
            new_id(), profile, count, body.custom_name or ("" if is_said else body.name), gear=_in_order(items)
        )
        # Each row has its own copy of what its unit shares, so a small file could grow into a huge roster.
        self._size, self._bulk = self._size + count, self._bulk + len(msgspec.json.encode(model))
        limits.MODELS.check(self._size)
        limits.UNPACKED.check(self._bulk)
        return model

    def _items(self, selection: Selection, models: int, is_shared: bool = False) -> Iterator[Item]:
        """A selection with no name only holds profiles, and each of those is an item."""
        if not selection.name:
            for profile in selection.profiles:
                yield Item(self._entry(profile.name, [profile]))
        elif selection.profiles or selection.cost or selection.custom_name or not selection.children:
            each, odd = divmod(selection.number, models)
            is_even = not (odd or is_shared)
            count = max(each, 1) if is_even else 1
            is_for_all = is_even or (selection.number == 1 and not (is_shared and selection.cost))
            entry = self._entry(selection.name, selection.profiles)
            if not is_shared:
                entry = replace(entry, figures=self._price(selection, models * count if is_for_all else 0))
            said = selection.custom_name, "" if is_for_all else f"{selection.number} in the unit"
            yield Item(entry, count, ", ".join(filter(None, said)))
        for child in selection.children:
            yield from self._items(child, models, is_shared)

    def _price(self, selection: Selection, shares: int) -> dict[str, Figure]:
        if shares and selection.cost > 0 and (selection.cost * 100 / shares).denominator == 1:
            return {POINTS.key: stored(selection.cost / shares)}
        self.charges[selection.name] += selection.cost
        return {}

    def _entry(self, name: str, profiles: list[Profile]) -> Entry:
        """Printed rules go by name, so two things of one name but different rules are numbered."""
        weapons = [each for each in profiles if "weapon" in each.sort.casefold()]
        parts = weapons, [each for each in profiles if "weapon" not in each.sort.casefold()]
        paragraphs = ("\n".join(filter(None, (_described(each, name) for each in part))) for part in parts)
        summary = "\n\n".join(filter(None, paragraphs))
        variants = self._summaries[names.key(name)]
        number = variants.setdefault(summary, len(variants) + 1) if summary else 1
        kind = WEAPON if weapons else GEAR
        title = f"{usable(name)} [{number}]" if number > 1 else usable(name)
        return Entry(kind.name, title, summary=summary, aliases=(name,) if number > 1 else ())


def _stat_lines(selection: Selection) -> list[Profile]:
    def is_stat_line(profile: Profile) -> bool:
        keys = set(map(names.key, profile.figures))
        return bool(keys) and (
            names.key(profile.sort) in STAT_LINES or not (keys.isdisjoint(WOUNDS) or keys.isdisjoint(MOVES))
        )

    return list(filter(is_stat_line, selection.profiles))


def _likeliest_line(body: Selection, above: list[Profile], in_unit: list[Profile], ranks: frozenset[str]) -> Profile:
    """Its own, or one from above it, or one of its unit's with a like name. Never that of the model who leads it."""
    words, others = stems(body.name), ranks - ranks_in(body.name)

    def likeness(line: Profile) -> tuple[bool, bool, bool, int, int]:
        own = stems(line.name)
        return own == words, own == stems(bare(body.name)), ranks_in(line.name) <= words, len(words & own), -len(own)

    near = [line for line in above if others.isdisjoint(ranks_in(line.name))]
    is_near_alike = any(words & stems(line.name) for line in near)
    for line in (line for line in in_unit if others.isdisjoint(ranks_in(line.name))):
        if words == stems(line.name) or (words & stems(line.name) and not is_near_alike):
            near.append(line)
    return max(_stat_lines(body) or near, key=likeness, default=Profile(body.name, "", {}))


def _is_unit(top: Selection) -> bool:
    is_paid_for = any(each.cost for each in top.family())
    return any(
        each.sort == "model" or (each.sort == "unit" and is_paid_for) or _stat_lines(each) for each in top.family()
    )


def _bodies_and_gear(parent: Selection) -> tuple[list[Selection], list[Selection]]:
    """Bodies are, or hold, models. One more stat line under a model that has its own is a mount, and so gear."""
    has_line, bodies, gear = bool(_stat_lines(parent)), list[Selection](), list[Selection]()
    for child in parent.children:
        is_mount = parent.sort == "model" or (has_line and child.number <= parent.number)
        is_body = any(each.sort in ("unit", "model") or (not is_mount and _stat_lines(each)) for each in child.family())
        (bodies if is_body else gear).append(child)
    return bodies, gear


def _in_order(items: list[Item]) -> tuple[Item, ...]:
    """Weapons first. A free thing that comes from two places is listed once."""
    free = {(item.entry.ref, item.count, item.note): item for item in items if not item.entry.figures}
    paid = [item for item in items if item.entry.figures]
    return tuple(sorted([*paid, *free.values()], key=lambda item: item.entry.kind != WEAPON.name))


def _abilities(selection: Selection) -> Selection:
    lines = _stat_lines(selection)[:MOST_CANDIDATES]
    return Selection("", "", "", 0, Fraction(0), [each for each in selection.profiles if each not in lines], [])


def _described(profile: Profile, owner: str) -> str:
    said = (
        text if names.key(key) in PROSE else f"{key} {text}" for key, text in profile.figures.items() if text.strip("-")
    )
    text = " · ".join(said)
    return f"{profile.name}: {text}" if text and names.key(profile.name) != names.key(owner) else text


def _figure(text: str) -> Figure:
    return int(text) if re.fullmatch("[0-9]{1,4}", text) else text or "–"
