"""Advice on a unit that the book would not allow."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from gm_assistant.battle.units import INSIDE
from gm_assistant.forces.pricing import Problem
from gm_assistant.forces.roster import Model, Roster, Unit
from gm_assistant.games.rogue_trader import armour, crews, vocabulary
from gm_assistant.games.rogue_trader.kinds import CHARACTERISTICS, LIFELESS, PERSONAL
from gm_assistant.games.rogue_trader.pricing import turn_ratio_price
from gm_assistant.games.rogue_trader.profile import HIGHEST, UNCAPPED, best_of_race, score
from gm_assistant.rules.entry import Entry, exact
from gm_assistant.rules.kinds import average
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import counted, listed, number

Finding = tuple[str, str]
"""What sort of problem it is, and the words for it."""

WEAPON_ROOM = {"Heavy": 2, "Very heavy": 6, "Grenade": 0}
ROOMS = {"weapon": ("weapon",), "equipment": ("equipment", "armour")}
"""The kinds of gear that take up a machine's weapon points, and its equipment points."""


def problems(unit: Unit, rules: Rulebook) -> Iterator[Problem]:
    for model in unit.models:
        own = _machine(model, rules) if model.profile.kind in LIFELESS else _creature(model, rules)
        for sort, text in (*own, *_gear(model, rules)):
            yield Problem.of(unit, model, sort, text)
    for sort, text in _seats(unit):
        yield Problem.of(unit, None, sort, text)


def can_use(model: Model, gear: Entry) -> bool:
    if "field" in gear.tags and armour.fields(model):
        return False
    tech = gear.figures.get("tech")
    if not isinstance(tech, int | float) or model.profile.kind in LIFELESS:
        return True
    # A generator asks about every piece that it gives, and most models have nothing that changes their Int.
    own = model.edits.get("Int", model.profile.figures.get("Int"))
    if isinstance(own, int) and not any(item.rolled or "Int" in item.entry.subjects for item in model.gear):
        return tech <= own
    return tech <= score(model, "Int")


def _creature(model: Model, rules: Rulebook) -> Iterator[Finding]:
    intelligence = score(model, "Int")
    for item in model.gear:
        if (tech := item.entry.number("tech")) > intelligence:
            yield f"tech/{item.entry.ref}", f"{item.entry.name} is tech level {tech}, above Int {intelligence}"
    if rolled := [
        f"{key} {value}" for key, value in model.figures.items() if key in CHARACTERISTICS and isinstance(value, str)
    ]:
        yield "dice", f"roll {listed(rolled)} and type the result in; until then dice count as their mean"
    if not model.profile.figures.keys() & set(CHARACTERISTICS) and not model.edits:
        yield "profile", "the book gives it no profile, so type one in"
    yield from _maxima(model, rules)
    yield from _powers(model, intelligence)


def _maxima(model: Model, rules: Rulebook) -> Iterator[Finding]:
    edited = [key for key in CHARACTERISTICS if key in model.edits]
    best = best_of_race(model, rules) if edited else None
    for key in edited:
        if best and not (key in PERSONAL and model.figures.get("mastery")):
            highest, limit = best.number(key), f"the {best.group} maximum"
        elif key not in UNCAPPED:
            highest, limit = Fraction(HIGHEST), "the maximum"
        else:
            continue
        if average(model.edits[key]) > highest:
            yield f"maximum/{key}", f"{key} {model.edits[key]} is above {limit} of {number(highest)}"


def _powers(model: Model, intelligence: int) -> Iterator[Finding]:
    powers = [item.entry for item in model.items("power") if "level" in item.entry.figures]
    mastery = average(model.figures.get("mastery"))
    if len(powers) > intelligence:
        yield "powers", f"{len(powers)} powers is more than Int {intelligence} allows"
    if beyond := [power.name for power in powers if power.number("level") > mastery]:
        yield "mastery", f"mastery {number(mastery)} is too low for {listed(beyond)}"


def _gear(model: Model, rules: Rulebook) -> Iterator[Finding]:
    suits, fields = armour.suits(model), armour.fields(model)
    if len(suits) > 1 and not armour.combination(model, rules):
        yield "armour", f"{listed(suit.name for suit in suits)} cannot be worn together, so the best save counts"
    if len(fields) > 1:
        yield "fields", f"only one of {listed(field.name for field in fields)} can be switched on at a time"
    tags = {tag for item in model.gear for tag in item.entry.tags}
    if "launcher" in tags and "grenade" not in tags:
        yield "ammunition", "its launcher has nothing to fire, so add a type of grenade"
    for item in model.items("weapon", "armour", "equipment", "bionic"):
        if "points" not in item.entry.figures:
            yield f"price/{item.entry.ref}", f"{item.entry.name} has no price, so it is left out of the total"


def _machine(model: Model, rules: Rulebook) -> Iterator[Finding]:
    for room in ROOMS:
        used, available = room_used(model, room), exact(model.figures.get(f"{room}_points"))
        if available is not None and used > available:
            points = f"{number(available)} {room} {'point' if available == 1 else 'points'}"
            yield f"room/{room}", f"it has {points}, and its load needs {number(used)}"
    ratio = exact(model.figures.get("TRR"))
    if ratio is not None and turn_ratio_price(model, rules) is None:
        yield "ratio", f"the book has no price for a turn radius ratio of {number(ratio)}, so it counts as 0"


def room_used(model: Model, room: str) -> Fraction | int:
    return sum(item.count * room_for(item.entry, room) for item in model.items(*ROOMS[room]))


def room_for(entry: Entry, room: str) -> Fraction | int:
    stated = exact(entry.figures.get(f"{room}_points"))
    return stated if stated is not None else WEAPON_ROOM.get(entry.group, 1)


def army_problems(roster: Roster, rules: Rulebook) -> Iterator[Problem]:
    for carrier in roster.units:
        riders = [model for unit in roster.units if unit.aboard == carrier.id for model in unit.models]
        if riders and (crowd := crowding(carrier.models, riders)):
            yield Problem.of(carrier, None, "passengers", crowd)
        if not riders and (missing := missing_drivers(carrier)):
            wanted = "a driver" if missing == 1 else f"{missing} drivers"
            yield Problem.of(carrier, None, "driver", f"it needs {wanted}, or an auto-drive")
    yield from _too_few_slaves(roster, rules)


def is_driven(model: Model) -> bool:
    """A landing pod is not."""
    return model.profile.kind == "vehicle" and any(model.figures.get(key) for key in ("land_speed", "air_speed"))


def drivers(unit: Unit) -> int:
    """Its creatures that could be. An imported list may give them no post."""
    aboard = (each for each in unit.models if each.post not in ("Passenger", "Mount"))
    return sum(each.count for each in aboard if each.profile.kind in ("creature", "robot"))


def missing_drivers(unit: Unit) -> int:
    manual = sum(each.count for each in unit.models if is_driven(each) and not each.effects.has("auto-drive"))
    return max(manual - drivers(unit), 0)


def _too_few_slaves(roster: Roster, rules: Rulebook) -> Iterator[Problem]:
    """A race's heroes go by the figure of its ordinary member."""
    races = Counter[str]()
    for model in (model for unit in roster.units for model in unit.models if model.profile.kind == "creature"):
        races[model.profile.group] += model.count
    for master in [each for each in rules.entries("creature") if "slaves" in each.figures]:
        slaves = str(master.figures["slaves"])
        if slaves and races[master.group] and 2 * races[slaves] < races.total():
            share = f"{races[slaves]} of its {races.total()}"
            yield Problem(f"slaves/{master.ref}", f"{slaves}s must be half of a {master.group} force, and are {share}.")


def carries(models: Iterable[Model]) -> bool:
    return any(model.profile.kind == "vehicle" for model in models)


def crowding(own: Sequence[Model], riders: Iterable[Model]) -> str:
    """What is wrong, if a unit's machines cannot hold its own occupants and these others."""
    aboard, seats = seating(own, riders)
    return f"{counted(aboard, 'model')} aboard, with room for {seats}" if aboard > seats else ""


def seating(own: Sequence[Model], riders: Iterable[Model]) -> tuple[int, int]:
    """The places taken in a unit's machines, and those that there are. A bike takes a pillion."""
    aboard = sum(_places(model) for model in own if model.post in INSIDE)
    guests = sum(_places(model) for model in riders if model.profile.kind != "vehicle")
    seats = sum(model.count * score(model, "Cp") for model in own if model.profile.kind == "vehicle")
    seats += sum(model.count for model in own if model.profile.kind == "dreadnought")
    aboard += guests
    if bikes := sum(model.count for model in own if crews.is_bike(model)):
        seats += min(bikes, guests + sum(model.count for model in own if model.post == "Passenger"))
        aboard += sum(model.count for model in own if model.post == "Rider")
    return aboard, seats


def _places(model: Model) -> int:
    return model.count * (1 + model.effects.total(vocabulary.SEATS))


def _seats(unit: Unit) -> Iterator[Finding]:
    if crowd := crowding(unit.models, ()):
        yield "seats", crowd
    riders = sum(model.count for model in unit.models if model.post == "Rider")
    mounts = sum(model.count for model in unit.models if model.post == "Mount" or crews.is_bike(model))
    if riders > mounts:
        yield "mounts", f"{counted(riders, 'rider')} and {counted(mounts, 'mount')}"
