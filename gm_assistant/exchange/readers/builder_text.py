"""The text that BattleScribe, New Recruit and the Warhammer apps export: counts and prices, but no stat lines."""

import re
from collections.abc import Callable, Iterator
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from gm_assistant.combat.cancellation import checkpoint
from gm_assistant.errors import UserError
from gm_assistant.exchange import limits
from gm_assistant.exchange.contents import FileContents, Format
from gm_assistant.exchange.readers.model_names import BODIES, bare, block_in, is_one_of, ranks_in, stems, usable
from gm_assistant.exchange.readers.unpacking import tidy
from gm_assistant.forces.roster import Item, Model, Roster, Unit, checked_count, new_id
from gm_assistant.plugin.open_game import CHARGE, GEAR, MODEL, POINTS, UNIT_POINTS
from gm_assistant.rules.entry import Entry, stored
from gm_assistant.wording import some

SIGNATURE = re.compile(
    r"(?im)^\W{0,9}(?:created with \W?(?:battlescribe|new ?recruit|warhammer)"
    r"|export\w{0,5} (?:with|avec|mit|con) .{0,30}(?:app|recruit)"
    r"|faction keyword:|total army points:|app: .{1,20}data:)|^# \+\+ "
)
LAYOUT = re.compile(r"(?im)^\W{0,5}\+\+ ?\w|^\. \w|\d ?pts\]|^ {0,8}[•◦] \d{1,3}x ")
AMOUNT = r"\d{1,3}(?:[,. ]\d{3})(?!\d)|\d{1,6}(?:\.\d\d?)?"
POINTS_IN = re.compile(rf"(?i)(?<![\d.])(-?(?:{AMOUNT})) ?(?:pts?|points?|punkte|puntos|punti)\b(?! de| limit)")
COSTS = re.compile(r"(?i) ?(?:\[[-+ ]?\d[^][]{0,80}\]|\((?:[^()]{0,30}, )?[-+]?[\d,. ]{1,9}(?:pts?|p[ou][a-z]{3,4})\))")
BARE_COST = re.compile(r" \((\d{2,4})\)$")
MARKUP = re.compile(r"(?i)\[/?(?:[biu]|size|color|list|spoiler)(?:=[^][]{0,30})?\]|\*\*|__|```")
INDENT = re.compile(r"( *)((?:\. ?)+|[•◦▪·*–-] +)?")
COUNTED = re.compile(r"(?i)(\d{1,6}) ?[x×] (.+)")
SOME_WITH = re.compile(r"(\d{1,6}) with (.+)")
ITEM = re.compile(r"(?:\([^()]{0,500}\)|[^,])+")
SETTINGS = re.compile(r"(?i)configuration|stratagems|allegiance|game options|battle size|reference")
REMARK = re.compile(r"(?i)attach[^:]{0,30}:|(?:categories|rules|abilities|profiles|unit|weapons?|notes?):")
CHOICE = re.compile(r"(?i)enhancement|trait|relic|arte?i?fact|warlord|power|spell|option|upgrade|enchant|discipline")
FILLER = re.compile(r"[^a-z]*$|(?i:attached unit|unit\w* \w* ?attach|regiment \d|general.s regiment)")


class _Node(Struct, frozen=True):
    """A line, and those beneath it."""

    number: int
    depth: int
    bullet: str
    count: int | None
    name: str
    gear: str
    cost: Fraction | None
    children: list["_Node"]


class _Army:
    """What the lines so far have said."""

    def __init__(self, is_signed: bool) -> None:
        self.name, self.limit, self.total = "", 0, Fraction(0)
        self.units: list[_Node] = []
        self.settings: list[_Node] = []
        self.unused: list[str] = []
        self._is_signed = is_signed
        self._section = ""
        self._open: list[_Node] = []

    def take(self, number: int, line: str) -> None:
        limits.LINE.check(len(line), f"Line {number}")
        line = MARKUP.sub("", line.replace("\xa0", " ").expandtabs(4))
        text = tidy(line)
        if text.startswith(("+", "#", "&", "==")):
            self._heading(
                number, text.strip("+#&= "), text.lstrip("# ").startswith("++"), text.endswith("+") or "#" in text[:1]
            )
        elif re.search(r"[^\W_]", text) and not SIGNATURE.match(text):
            node = _node(number, line, self._is_signed)
            if node.cost is not None and not (node.bullet or "(+" in text) and node.depth < 2:
                self._top(node)
            elif self._open and (node.depth or node.count or SOME_WITH.match(text) or CHOICE.match(text)):
                self._beneath(node)
            else:
                self._top(node)

    def _heading(self, number: int, text: str, is_force: bool, is_section: bool) -> None:
        self._open, points = [], _points(text)
        if points is not None and text.lower().startswith("total"):
            self.total, self._section = points, ""
        elif is_section:
            self._section = "" if is_force else text
        elif text:
            self.settings.append(_Node(number, 0, "", None, text, "", None, []))

    def _top(self, node: _Node) -> None:
        is_first = not (self.name or self.units or self.settings or self._section)
        is_bare = node.cost is not None and not (node.gear or node.count)
        self._open = [node]
        if SETTINGS.match(self._section):
            self.settings.append(node)
        elif node.cost is not None and is_bare and is_first:
            self.name, self.total = node.name.strip(" -"), node.cost
            self.settings.append(node)
        elif node.cost and is_bare and not (self.units or self._section) and node.cost >= 500 and not node.cost % 250:
            self.limit, self._open = int(node.cost), []
        elif node.cost is not None or self._section:
            self.units.append(node)
        elif FILLER.match(node.name):
            self._open = []
        elif not self.units:
            self.settings.append(node)
        else:
            self.unused.append(f"{node.number} (“{node.name[:40]}”)")
            self._open = []

    def _beneath(self, node: _Node) -> None:
        if REMARK.match(f"{node.name}:"):
            self._open[0].children.append(node)
            return
        if not node.depth and node.count and self._open[1:]:
            # Its indent was lost on the way.
            node = replace(node, depth=self._open[-1].depth)
        while self._open[1:] and self._open[-1].depth >= node.depth:
            self._open.pop()
        self._open[-1].children.append(node)
        self._open.append(node)
        limits.NESTING.check(len(self._open))


def is_builder_text(text: str, is_known: Callable[[str], bool]) -> bool:
    """Unsigned, it must be laid out as one, and be mostly of models that our games do not have."""
    head = "\n".join(line[:500] for line in text[:20_000].split("\n"))
    if "\nGame: " in head[:1000]:
        return False
    if SIGNATURE.search(head) or SIGNATURE.search(text[-500:]):
        return True
    if not (LAYOUT.search(head) and POINTS_IN.search(head)):
        return False
    units = _army(head).units[:20]
    known = sum(any(is_known(bare(block_in(each.name)[1])) for each in (unit, *unit.children[:5])) for unit in units)
    return known * 2 < len(units)


def read_builder_text(text: str, name: str, system: str) -> FileContents:
    limits.ROWS.check(text.count("\n"))
    army = _army(text)
    if not army.units:
        raise UserError("There are no units in this roster: no line has a price, such as “Rangers [65 pts]”.")
    units, used = list[Unit](), dict[str, int]()
    for node in army.units:
        used[node.name] = used.get(node.name, 0) + 1
        try:
            units.append(_unit(node, f"{node.name} {used[node.name]}" if used[node.name] > 1 else node.name))
        except UserError as error:
            raise UserError(f"Line {node.number}: {error}") from error
    charges = tuple(_charge(each.name, each.cost) for each in army.settings if each.cost)
    first, *others = units[0].models
    units[0] = replace(units[0], models=(replace(first, gear=first.gear + charges), *others))
    notes = ["A text export has no stat lines, so each model has one wound. A .ros or JSON file has them."]
    if army.unused:
        notes.append(f"These lines were not used: {some(army.unused)}.")
    remarks = "\n".join(line for each in army.settings for line in _lines(each))
    limit = re.search(r"(?i)\((\d{3,5}) point limit", remarks)
    roster = Roster(army.name or name, system, tuple(units), int(limit[1]) if limit else army.limit, notes=remarks)
    return FileContents(
        system, {"roster": roster}, format=Format.BUILDER_TEXT, notes=tuple(notes), stated=army.total or None
    )


def _army(text: str) -> _Army:
    army = _Army(bool(SIGNATURE.search(text[-500:])))
    for number, line in enumerate(text.split("\n"), 1):
        army.take(number, line)
    if not army.name:
        return army
    title, others = army.settings.pop(0), sum(each.cost or 0 for each in army.units)
    if any(each.count for each in title.children) or (title.cost or 0) * 2 < others or not army.units:
        # What looked like a title was the first unit.
        army.units.insert(0, title)
        army.name, army.total = "", army.total if army.total != title.cost else Fraction(0)
    return army


def _node(number: int, line: str, has_bare_costs: bool) -> _Node:
    indent = INDENT.match(line)
    assert indent
    bullet, text = (indent[2] or "").strip(), re.sub(r"^[A-Z][a-z]{2,5}\d{1,3}: ", "", tidy(line[indent.end() :]))
    costs = COSTS.search(text)
    if costs and ":" not in text[: costs.start()]:
        cost = _points(costs[0])
    elif has_bare_costs and (found := BARE_COST.search(text)):
        cost, text = Fraction(found[1]), text[: found.start()]
    else:
        cost = None
    if costs and not indent[0] and text[costs.end() :][:1] in ("", ":") and not CHOICE.search(text[: costs.start()]):
        # A name may have a colon in it.
        cost, name, gear = _points(costs[0]), text[: costs.start()], COSTS.sub("", text[costs.end() + 1 :])
    else:
        name, _, gear = COSTS.sub("", text).partition(":")
    counted = COUNTED.fullmatch(name.strip())
    depth = indent.end() + (2 if bullet in ("◦", "▪") else 0)
    name = (counted[2] if counted else name).strip()
    return _Node(number, depth, bullet, int(counted[1]) if counted else None, name or "Unnamed", gear.strip(), cost, [])


def _points(text: str) -> Fraction | None:
    found = POINTS_IN.search(text)
    return Fraction(re.sub(r"[,. ](?=\d{3})", "", found[1])) if found else None


def _unit(top: _Node, name: str) -> Unit:
    checkpoint()
    remarks = [line for each in top.children if REMARK.match(f"{each.name}:") for line in _lines(each)]
    parts = [each for each in (*_inline(top), *_ungrouped(top.children)) if not REMARK.match(f"{each.name}:")]
    has_troops = any(each.count and _is_model(each, top, False) for each in parts)
    if not has_troops and any(each.bullet == "." and ranks_in(each.name) for each in parts):
        # BattleScribe lists a leader's troopers among the gear, if they have none of their own.
        parts = [replace(each, bullet=".") if (each.count or 0) > 3 else each for each in parts]
    bodies = [each for each in parts if _is_model(each, top, has_troops)]
    gear = [each for each in parts if not _is_model(each, top, has_troops)]
    models = [model for body in bodies for model in _rows(body, [*_inline(body), *body.children], top.name)]
    is_led = any(is_one_of(block_in(each.name)[1], top.name) or ranks_in(each.name) for each in bodies)
    missing = (top.count or 0) - sum(model.count for model in models)
    if not bodies or (top.gear and not is_led and not top.count):
        models[:0] = _rows(top, gear, top.name)
    elif missing > 0:
        models += _rows(replace(top, count=missing), gear, top.name)
    elif len(models) == 1:
        models = [replace(models[0], gear=models[0].gear + _items(gear, models[0].count, False))]
    else:
        remarks += (line for each in gear for line in _lines(each))
    first, cost = models[0], top.cost or Fraction(0)
    if len(models) == 1 and cost > 0 and (cost * 2 / first.count).denominator == 1:
        models[0] = replace(first, profile=replace(first.profile, figures={POINTS.key: stored(cost / first.count)}))
    elif cost:
        models[0] = replace(first, gear=(*first.gear, _charge(top.name, cost)))
    return Unit(new_id(), name, tuple(models), notes="\n".join(remarks))


def _ungrouped(nodes: list[_Node]) -> Iterator[_Node]:
    """BattleScribe may have a choice of weapons between a unit and its models."""
    for node in nodes:
        is_group = node.bullet == "." and not node.count and any(each.count and each.gear for each in node.children)
        if is_group and not ranks_in(node.name):
            yield replace(node, bullet="", children=[])
            yield from node.children
        else:
            yield node


def _inline(node: _Node) -> list[_Node]:
    """What follows its colon."""
    if SOME_WITH.match(node.gear):
        return [replace(node, bullet="", count=None, name=node.gear, gear="", children=[])]
    limits.GEAR.check(len(texts := ITEM.findall(node.gear)), "It")
    found = ((text, COUNTED.fullmatch(text)) for text in map(str.strip, texts) if text)
    return [
        _Node(node.number, -1, "", int(each[1]) if each else None, each[2] if each else text, "", None, [])
        for text, each in found
    ]


def _is_model(node: _Node, unit: _Node, has_troops: bool) -> bool:
    size, name = block_in(node.name)
    is_alike, has_gear = is_one_of(name, unit.name), bool(node.gear or node.children)
    if SOME_WITH.match(node.name):
        return False
    if node.count and (has_gear or node.bullet.startswith(".")):
        return True
    if node.depth < 0 or not has_gear:
        is_comrade = has_troops and (node.bullet == "." or (node.depth > 0 and bool(ranks_in(name))))
        return (is_comrade and not CHOICE.search(name)) or (
            is_alike and unit.count != 1 and bool(node.count or size > 1 or node.bullet == ".")
        )
    is_choice = bool(CHOICE.search(bare(name))) or node.bullet[:1] not in (".", "-", "*")
    return not is_choice and (is_alike or has_troops or bool(ranks_in(name)) or " w/ " in name)


def _rows(body: _Node, gear: list[_Node], unit: str) -> Iterator[Model]:
    """New Recruit's "3 with bolter" is a row of its own."""
    size, name = block_in(body.name)
    name, left = unit if stems(name) <= BODIES else name, (1 if body.count is None else body.count) * size
    profile = Entry(MODEL.name, usable(name))
    shared = [each for each in gear if not SOME_WITH.match(each.name)]
    for part in gear:
        if found := SOME_WITH.match(part.name):
            count = checked_count(int(found[1]))
            own = _inline(replace(part, gear=f"{found[2]}: {part.gear}".removesuffix(": ")))
            yield Model(new_id(), profile, count, gear=_items(own + shared, count, True))
            left -= count
    if left > 0 or len(shared) == len(gear):
        is_each = body.bullet == "•" and bool(body.gear)
        yield Model(new_id(), profile, checked_count(left), gear=_items(shared, left, is_each))


def _items(gear: list[_Node], models: int, is_each: bool) -> tuple[Item, ...]:
    """BattleScribe and the apps count the gear of a whole row, and New Recruit's lines that of one model."""
    items = list[Item]()
    for node in gear:
        is_bare = not (node.gear or node.children or SOME_WITH.match(node.name))
        if is_bare and node.depth >= 0 and ", " in node.name:
            items += _items(_inline(replace(node, gear=next(_lines(node)))), models, is_each)
            continue
        if node.name == "Selections":
            items += _items(_inline(node), models, is_each)
            continue
        entry = Entry(GEAR.name, usable(f"{node.name}: {node.gear}".removesuffix(": ")))
        if not node.count or is_each:
            items.append(Item(entry, node.count or 1))
        elif node.count % models:
            items.append(Item(entry, note=f"{node.count} in the unit"))
        else:
            items.append(Item(entry, node.count // models))
        items += _items(node.children, models, is_each)
    limits.GEAR.check(len(items), "It")
    return tuple(items)


def _lines(node: _Node) -> Iterator[str]:
    yield f"{f'{node.count} × ' if node.count else ''}{node.name}: {node.gear}".removesuffix(": ")
    for child in node.children:
        yield from _lines(child)


def _charge(name: str, cost: Fraction) -> Item:
    return Item(Entry(CHARGE.name, usable(name), figures={UNIT_POINTS.key: stored(cost)}))
