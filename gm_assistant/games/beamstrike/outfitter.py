"""What suits a figure or a hull, who serves a gun, and how a warning is answered."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from math import ceil

from msgspec.structs import replace

from gm_assistant.dice.source import Dice, SeededDice
from gm_assistant.forces import editing
from gm_assistant.forces.building import stock_model
from gm_assistant.forces.factions import Belonging
from gm_assistant.forces.pricing import Problem, price_of
from gm_assistant.forces.roster import Model, Roster, Unit
from gm_assistant.games.beamstrike import pricing, profile, weapons
from gm_assistant.games.beamstrike import vocabulary as terms
from gm_assistant.games.beamstrike.checks import army, machines, troops
from gm_assistant.games.beamstrike.kinds import HEAVY, INFANTRY, POWERED, REINFORCEMENT, SUPPORT, TANK_GUN
from gm_assistant.plugin.outfitter import Fit, Fix, GearRoll, Outfitter, Room, changing, recounting
from gm_assistant.rules.effects import Effects
from gm_assistant.rules.entry import Entry, reference
from gm_assistant.rules.vocabulary import Term
from gm_assistant.wording import counted, in_sentence, some

SLOTS = {"main_weapons": "Main weapons", "pistols": "Pistols", "hand_weapons": "Blades", "equipment": "Equipment"}
PERSONAL = frozenset(("figure-only", "hero-only", "sniper", "demolition"))
ENABLING = frozenset(("sniper-training", "sapper", "swordsmanship", "gun-linkage"))
"""The tags of what other gear can need."""
MOST_ROWS_TRIED = 3


class BeamstrikeOutfitter(Outfitter):
    """A vehicle's price includes its crew, so only a gun needs figures to serve it."""

    def is_machine(self, model: Model) -> bool:
        return not profile.is_on_foot(model)

    def gear_fit(self, model: Model) -> Callable[[Entry], Fit]:
        usual = _figure_fit if profile.is_on_foot(model) else _machine_fit
        is_alien = model.effects.has("species")

        def fit(entry: Entry) -> Fit:
            if "only" in entry.figures and not pricing.is_native(entry, model, self.rules):
                owners = pricing.owners(entry, self.rules)
                is_open = any(map(troops.is_allegiance, owners)) or pricing.may_borrow(entry, model)
                return max(usual(model, entry), Fit.FAIR) if is_open else Fit.POOR
            if is_alien and model.effects.struck_by(entry).forbidden(terms.BUYING):
                return Fit.POOR
            return usual(model, entry)

        return fit

    def model_fit(self, unit: Unit) -> Callable[[Entry], Fit]:
        if all(map(profile.is_on_foot, unit.models)):
            return super().model_fit(unit)
        crew = {reference(link) for each in unit.models for link in each.profile.see}
        return lambda entry: Fit.BEST if entry.ref in crew else Fit.GOOD if entry.kind == "troop" else Fit.FAIR

    def rooms(self, model: Model, unit: Unit, roster: Roster) -> list[Room]:
        guns = weapons.carried(model)
        if profile.is_on_foot(model):
            used, room = troops.slots(model, self.rules)
            found = [Room(name, used[key], room[key]) for key, name in SLOTS.items()]
            if model.profile.kind == "troop" and not profile.is_hero(model):
                known = sum(item.count for item in model.items("skill"))
                found.append(Room("Skills", known, profile.training(model, self.rules).number("skills")))
        else:
            found = [Room("Gun space", sum(each.number("size") for each in guns), model.figure("main_gun"))]
            if "auxiliary" in model.figures:
                found.append(Room("Auxiliary spaces", machines.auxiliary_used(model), model.figure("auxiliary")))
            if "weapons" in model.figures:
                found.append(Room("Weapons", len(guns), model.figure("weapons")))
            if profile.is_vehicle(model):
                found.append(Room("Room, in FI", *self._seating(unit)))
            if model.figure("crew"):
                found.append(Room("Crew", _crew(unit), _crew_wanted(unit)))
        return [each for each in found if each.used or each.size]

    def units_of(self, entry: Entry, roster: Roster) -> list[Unit]:
        return [self._crewed(unit) for unit in super().units_of(entry, roster)]

    def recruited(self, unit: Unit, model: Model) -> Unit:
        post = ""
        if unit.models and all(each.post == REINFORCEMENT for each in unit.models):
            post = REINFORCEMENT
        elif profile.is_on_foot(model) and _crew(unit) < _crew_wanted(unit):
            post = "Crew"
        elif profile.is_on_foot(model):
            needed, places = self._seating(editing.joined_by(unit, replace(model, post="Passenger")))
            post = "Passenger" if needed <= places else ""
        return super().recruited(unit, replace(model, post=post))

    def equipped(self, model: Model, entry: Entry) -> Model:
        """A hull has one locomotion."""
        if entry.kind == "locomotion":
            model = editing.stripped(model, lambda item: item.entry.kind == entry.kind)
        return super().equipped(model, entry)

    def _seating(self, unit: Unit) -> tuple[Fraction, int]:
        passengers = [each for each in unit.models if each.post == "Passenger"]
        return machines.seating(passengers, [each for each in unit.models if each not in passengers], self.rules)

    def _crewed(self, unit: Unit) -> Unit:
        if (missing := _crew_wanted(unit) - _crew(unit)) <= 0:
            return unit
        crewman = stock_model(self.rules["troop:Tripod crewman"], self.rules)
        return self.recruited(unit, replace(crewman, count=missing))

    def rolls(self, model: Model) -> list[GearRoll]:
        return [GearRoll("Roll the hero's abilities", self._with_abilities)] if profile.is_hero(model) else []

    def _with_abilities(self, model: Model, dice: Dice) -> Model:
        """In place of those that it had rolled before."""
        blank = editing.stripped(model, partial(pricing.is_rolled, model=model))
        return self.generated_for(blank, self.rules["generator:Hero abilities"], dice)

    def _as_rolled(self, model: Model) -> Model:
        """For abilities that were rolled with real dice, and then picked."""
        abilities = [item for item in model.items("skill") if "upgrade" not in item.entry.tags]
        free = abilities[: int(self.rules["rule:heroes"].number("rolled_abilities"))]
        gear = (replace(item, note=pricing.ROLLED) if item in free else item for item in model.gear)
        return replace(model, gear=tuple(gear))

    def fixes(self, problem: Problem, roster: Roster, unit: Unit | None, model: Model | None) -> Iterator[Fix]:
        if model:
            yield from self._model_fixes(problem.sort, model, roster)
        elif unit:
            yield from self._unit_fixes(problem.sort, unit, roster)
        elif problem.sort == "leader":
            yield from self._enabling(terms.LEADING, roster.units, "Make {} a leader")
        elif problem.sort == "painter":
            yield from self._enabling(terms.PAINTING, roster.units, "Give {} a laser painter")
        elif problem.sort == "armour points":
            yield from self._armour_point_fixes(roster)

    def _armour_point_fixes(self, roster: Roster) -> Iterator[Fix]:
        """Squads can grow until they earn a point, more can be added, or vehicles can go."""
        earned, spent = army.armour_points(roster.units, self.rules)
        size = int(self.rules["rule:army-limits"].number("squad_for_armour_point"))
        squads = [each for each in roster.units if each.size > 1 and all(map(profile.is_on_foot, each.models))]
        for squad in (each for each in squads if each.size < size):
            largest = max(squad.models, key=lambda each: each.count)
            yield recounting(f"Bring {squad.name} up to {size}", largest, largest.count + size - squad.size)
        if full := [each for each in squads if each.size >= size]:
            cheapest, missing = min(full, key=lambda each: price_of([each], self.pricer).total), ceil(spent - earned)
            title = f"Add {counted(missing, 'squad')} like {cheapest.name}"
            yield Fix(title, partial(_with_copies, cheapest, missing))
        going = []
        for model in reversed(list(roster.models())):
            if spent > earned and (cost := model.count * model.profile.number("armour_points")):
                going.append(model)
                spent -= cost
        title = f"Remove {some((each.title for each in going), 2)}"
        yield Fix(title, partial(editing.deleted, ids={each.id for each in going}))

    def _model_fixes(self, sort: str, model: Model, roster: Roster) -> Iterator[Fix]:
        if sort == "rolled":
            yield changing("Roll them", model, lambda each: self._with_abilities(each, SeededDice()))
            yield changing("I rolled the first three", model, self._as_rolled)
        elif sort == "drive":
            for entry in (each for each in self.rules.entries("locomotion") if each.ref in _drives(model)):
                yield self.giving(entry, model)._replace(title=f"Make it {in_sentence(entry.name)}")
        elif sort == "crewless":
            races = {each.ref: each for one in roster.models() for each in one.entries if "crewless" in each.tags}
            yield from (self.giving(each, model) for each in races.values())
        else:
            gear = [each for kind in ("skill", "accessory") for each in self.rules.entries(kind)]
            enablers = [each for each in gear if ENABLING.intersection(each.tags)] + self._allowing(terms.GUNNERY)
            packs = [each for each in self.rules.entries("pack") if "only" not in each.figures]
            wanted = enablers + packs if any(map(troops.needs_pack, weapons.carried(model))) else enablers
            yield from (self.giving(each, model) for each in wanted)

    def _unit_fixes(self, sort: str, unit: Unit, roster: Roster) -> Iterator[Fix]:
        def with_unit(title: str, change: Callable[[Unit], Unit]) -> Fix:
            return Fix(title, partial(editing.with_unit, unit_id=unit.id, change=change))

        largest = max(unit.models, key=lambda each: each.count, default=None)
        if sort == "leader":
            yield from self._enabling(terms.LEADING, (unit,), "Make {} a leader")
        elif sort == "gunner":
            yield from self._enabling(terms.GUNNERY, (unit,), "Make {} a Gunner")
        elif sort == "crew":
            yield with_unit("Add the crew", self._crewed)
        elif sort == "attached":
            yield with_unit("Attach them", Belonging(roster, self.rules).mustered)
        elif sort == "unattached":
            trait = self.rules["trait:attached-mercenary"].ref
            yield changing("Remove it", unit, partial(editing.stripped, goes=lambda item: item.entry.ref == trait))
        elif sort == "held back":
            yield changing("Hold it all back", unit, partial(replace, post=REINFORCEMENT))
        elif sort == "leaders":
            for each in filter(profile.leads, reversed(unit.models)):
                demote = partial(editing.stripped, goes=lambda item: _allows(item.entry, terms.LEADING))
                yield changing(f"Demote {each.title}", each, demote)
        elif sort == "size" and largest:
            sized = (each.profile for each in unit.models if "largest_squad" in each.profile.figures)
            if (missing := int(next(sized, self.rules["rule:army-limits"]).number("smallest_squad")) - unit.size) > 0:
                yield recounting(f"Add {missing} more", largest, largest.count + missing)
            elif unit.size > 1:
                yield Fix("Split in half", partial(editing.split, unit_id=unit.id))

    def _allowing(self, action: Term) -> list[Entry]:
        gear = (each for kind in ("skill", "equipment") for each in self.rules.entries(kind))
        return [each for each in gear if _allows(each, action)][:1]

    def _enabling(self, action: Term, units: tuple[Unit, ...], title: str) -> Iterator[Fix]:
        """Gives one figure what the action needs. Leaders and lone figures are tried first."""
        figures = [each for unit in units for each in unit.models if profile.is_on_foot(each)]
        figures.sort(key=lambda each: (not each.leader, len(each.items("skill")), each.count))
        for entry in self._allowing(action):

            def enabled(model: Model, entry: Entry = entry) -> Model:
                return replace(self.equipped(model, entry), leader=model.leader or action is terms.LEADING)

            for figure in figures[:MOST_ROWS_TRIED]:
                who = figure.title if figure.count == 1 else f"one {figure.title}"
                yield Fix(title.format(who), partial(editing.with_one, model=figure, change=enabled))


def _with_copies(unit: Unit, count: int, roster: Roster) -> Roster:
    for _ in range(count):
        roster = editing.added(roster, editing.copied(unit))
    return roster


def _allows(entry: Entry, action: Term) -> bool:
    return Effects().plus(entry).allowed(action) is not None


def _crew(unit: Unit) -> int:
    return sum(each.count for each in unit.models if profile.is_on_foot(each))


def _crew_wanted(unit: Unit) -> int:
    return sum(each.figure("crew") * each.count for each in unit.models)


def _drives(model: Model) -> list[str]:
    return [reference(f"locomotion:{name}") for name in str(model.figures.get("drives", "")).split(",")]


def _figure_fit(model: Model, entry: Entry) -> Fit:
    tags, level = entry.tags, model.figures.get("training")
    is_unusable = (
        entry.kind in ("locomotion", "accessory")
        or entry.group == TANK_GUN
        or "vehicle-only" in tags
        or ("hero-only" in tags and level != "Hero")
        or ("elite" in tags and level not in ("Elite", "Hero"))
        or ("powered-only" in tags and model.figures.get("armour") not in POWERED)
        or (entry.kind == "weapon" and level == "Civilian" and "pistol" not in tags and "civilian" not in tags)
    )
    if is_unusable:
        return Fit.POOR
    if entry.kind == "trait" or "unique" in tags:
        return Fit.FAIR
    return Fit.BEST if entry.group == INFANTRY else Fit.GOOD


def _machine_fit(model: Model, entry: Entry) -> Fit:
    is_vehicle = profile.is_vehicle(model)
    if model.profile.kind == "asset" or entry.kind == "melee" or PERSONAL.intersection(entry.tags):
        return Fit.POOR
    if entry.kind == "weapon":
        return _mount_fit(model, entry)
    if entry.kind == "locomotion":
        return Fit.GOOD if entry.ref in _drives(model) else Fit.POOR
    if entry.kind == "accessory":
        is_for_another = "mecha-only" in entry.tags and model.figures.get("sort") != "Mecha"
        return Fit.GOOD if is_vehicle and not is_for_another else Fit.POOR
    if entry.kind == "skill":
        return Fit.FAIR if profile.is_artificial(model) else Fit.POOR
    return Fit.FAIR if entry.kind in ("trait", "pack") else Fit.GOOD


def _mount_fit(model: Model, weapon: Entry) -> Fit:
    space = model.figure("main_gun")
    if weapon.number("size") > space:
        return Fit.POOR
    if weapon.group == TANK_GUN:
        return Fit.BEST if space or (model.figure("auxiliary") and not profile.is_bike(model)) else Fit.POOR
    if space:
        return Fit.POOR if not profile.is_vehicle(model) else Fit.FAIR if weapon.group == INFANTRY else Fit.GOOD
    if profile.is_bike(model):
        is_light = weapon.group == INFANTRY or (weapon.group == SUPPORT and model.figure("hull"))
        return Fit.BEST if is_light else Fit.POOR
    return Fit.BEST if weapon.group in (SUPPORT, HEAVY) else Fit.GOOD
