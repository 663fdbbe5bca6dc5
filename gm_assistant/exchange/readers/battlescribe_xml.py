"""A BattleScribe or New Recruit roster as a tree of selections, from XML or from the JSON that mirrors it."""

from collections.abc import Iterator
from decimal import Decimal, InvalidOperation
from fractions import Fraction
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError, SubElement, TreeBuilder

from gm_assistant.combat.cancellation import checkpoint
from gm_assistant.errors import UserError
from gm_assistant.exchange import limits
from gm_assistant.exchange.readers.unpacking import tidy
from gm_assistant.rules import names

POINTS = ("pts", "pt", "points", "point")
LARGEST_NUMBER = 10**9


class Profile(NamedTuple):
    """A stat line in a BattleScribe file."""

    name: str
    sort: str
    figures: dict[str, str]


class Selection(NamedTuple):
    """A unit, model or upgrade in a BattleScribe file."""

    name: str
    custom_name: str
    sort: str
    number: int
    """Of all of them, not for each model above it."""
    cost: Fraction
    """Also of all of them, and without that of its children."""
    profiles: list[Profile]
    """Its rules are among them."""
    children: list["Selection"]
    notes: str = ""

    def family(self) -> Iterator["Selection"]:
        yield self
        for child in self.children:
            yield from child.family()


class BattleScribeRoster(NamedTuple):
    """A BattleScribe file, as parsed."""

    name: str
    game: str
    selections: list[Selection]
    """Those at the top of every force. A cost on a force itself is one of them."""
    currency: str
    total: Fraction | None
    limit: Fraction | None
    notes: list[str]
    """The player's, on the roster and its forces."""
    rules: list[Profile]
    """Those of the whole army."""


class _Builder(TreeBuilder):
    """Drops namespaces, and stops at the limit of depth rather than after it."""

    depth = 0

    def start(self, tag: str, attributes: dict[str, str], /) -> Element:
        self.depth += 1
        limits.NESTING.check(self.depth)
        return super().start(tag.rpartition("}")[2], attributes)

    def end(self, tag: str, /) -> Element:
        self.depth -= 1
        return super().end(tag.rpartition("}")[2])


def read_army(text: str) -> BattleScribeRoster:
    from defusedxml import DefusedXmlException  # type: ignore[import-untyped]
    from defusedxml.ElementTree import DefusedXMLParser  # type: ignore[import-untyped]

    limits.ELEMENTS.check(text.count("<") - text.count("</"))
    parser = DefusedXMLParser(target=_Builder(), forbid_dtd=True)
    try:
        parser.feed(text.strip())
        root: Element = parser.close()
    except DefusedXmlException as error:
        raise UserError(
            "The XML declares a document type or entities, which no roster does. It was not read."
        ) from error
    except ParseError as error:
        raise UserError(f"The XML is damaged or cut short: {error}.") from error
    if root.tag != "roster":
        raise UserError(f"This XML is a “{root.tag[:60]}”, not a roster. In BattleScribe, save the roster itself.")
    return _army(root)


def is_new_recruit(content: object) -> bool:
    roster = content.get("roster", content) if isinstance(content, dict) else None
    return isinstance(roster, dict) and "forces" in roster


def read_new_recruit(content: dict[str, object]) -> BattleScribeRoster:
    _fill(root := Element("roster"), content.get("roster", content))
    return _army(root)


def _fill(element: Element, value: object) -> None:
    """A list such as "forces" holds a "force" for each of its items, and a plain value is an attribute."""
    if isinstance(value, list):
        for item in value:
            _fill(SubElement(element, element.tag.removesuffix("s")), item)
    elif isinstance(value, dict):
        for key, each in value.items():
            if key == "$text":
                _fill(element, each)
            elif isinstance(each, (list, dict)) or key in ("description", "customNotes"):
                _fill(SubElement(element, key), each)
            elif each is not None:
                element.set(key, str(each))
    elif value is not None:
        element.text = str(value)


def _army(root: Element) -> BattleScribeRoster:
    currency, selections = _currency(root), list[Selection]()
    for force in root.iter("force"):
        selections += (_selection(each, currency) for each in force.iterfind("selections/selection"))
    forces = [(force, _amount(force, "costs/cost", currency)) for force in root.iter("force")]
    selections += (Selection(_named(force), "", "upgrade", 1, cost, [], []) for force, cost in forces if cost)
    total, limit = _amount(root, "costs/cost", currency), _amount(root, "costLimits/costLimit", currency)
    wholes, game = [root, *root.iter("force")], _named(root, "gameSystemName")
    notes = [text for each in wholes for text in (_named(each, "customName"), _notes(each)) if text]
    rules = [profile for each in wholes for profile in _profiles(each, "Rule")]
    return BattleScribeRoster(_named(root), game, selections, currency, total, limit, notes, rules)


def _currency(root: Element) -> str:
    """The cost that is called points. Where none is, the first that anything pays."""
    costs = list(root.iter("cost"))
    called = list(dict.fromkeys(_named(cost) for cost in costs))
    points = (name for name in called if names.key(name) in POINTS)
    return next(points, "") or next((_named(cost) for cost in costs if _number(cost, "value", "0")), "")


def _selection(element: Element, currency: str) -> Selection:
    checkpoint()
    name, number = _named(element) or "Unnamed", _number(element, "number", "1")
    if number < 0 or number.denominator != 1:
        raise UserError(f"There cannot be {element.get('number')} of “{name}”: a count is a whole number.")
    return Selection(
        name,
        _named(element, "customName"),
        element.get("type", ""),
        int(number),
        _amount(element, "costs/cost", currency) or Fraction(0),
        _profiles(element, name),
        [_selection(each, currency) for each in element.iterfind("selections/selection")],
        _notes(element),
    )


def _notes(element: Element) -> str:
    lines = (element.findtext("customNotes") or element.get("customNotes", "")).splitlines()
    return "\n".join(map(tidy, lines)).strip()


def _profiles(element: Element, name: str) -> list[Profile]:
    profiles = [
        Profile(
            _named(each) or name,
            _named(each, "typeName") or _named(each, "profileTypeName"),
            {_named(one): tidy(one.text or one.get("value", "")) for one in each.iterfind("characteristics/*")},
        )
        for each in element.iterfind("profiles/profile")
    ]
    limits.COLUMNS.check(max((len(each.figures) for each in profiles), default=0), f"A profile of “{name}”")
    rules = element.iterfind("rules/rule")
    profiles += (Profile(_named(each) or name, "Rule", {"": tidy(each.findtext("description", ""))}) for each in rules)
    return profiles


def _amount(element: Element, path: str, currency: str) -> Fraction | None:
    found = [_number(cost, "value", "0") for cost in element.iterfind(path) if _named(cost) == currency]
    return Fraction(sum(found)) if found else None


def _number(element: Element, attribute: str, default: str) -> Fraction:
    text = element.get(attribute, default).strip()[:40]
    try:
        if (value := Decimal(text.replace(",", ".") or default)).copy_abs() <= LARGEST_NUMBER:
            return Fraction(round(value, 6))
    except InvalidOperation:
        pass
    raise UserError(f"The {attribute} of “{_named(element)}” is “{text}”, which is not a usable number.")


def _named(element: Element, attribute: str = "name") -> str:
    return tidy(element.get(attribute, "")[: limits.NAME.most // 2])
