"""What suits a model, who crews a machine, and how a warning is answered."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, partial

from msgspec.structs import replace

from gm_assistant.dice.notation import parse
from gm_assistant.dice.source import Dice, SeededDice
from gm_assistant.forces import editing
from gm_assistant.forces.building import stock_model
from gm_assistant.forces.pricing import Problem
from gm_assistant.forces.roster import Model, Roster, Unit, new_id
from gm_assistant.games.rogue_trader import checks, crews, profile
from gm_assistant.games.rogue_trader.kinds import CHARACTERISTICS, CREWED, LIFELESS, MACHINES
from gm_assistant.generators.request import pickable
from gm_assistant.plugin.outfitter import Fit, Fix, GearRoll, Outfitter, Room, changing, recounting
from gm_assistant.rules.entry import Entry, exact, reference
from gm_assistant.rules.kinds import average
from gm_assistant.wording import counted, number

PSYKER = "Roll as a psyker"
HIGHEST_MASTERY = 4
CARRIED = {"Basic": Fit.BEST, "Close combat": Fit.GOOD, "Heavy": Fit.GOOD, "Grenade": Fit.GOOD, "Very heavy": Fit.POOR}
MOUNTED = {"Very heavy": Fit.BEST, "Heavy": Fit.BEST, "Basic": Fit.GOOD}


class RogueTraderOutfitter(Outfitter):
    """Crews are of the roster's own race."""

    def is_machine(self, model: Model) -> bool:
        return model.profile.kind in LIFELESS

    def gear_fit(self, model: Model) -> Callable[[Entry], Fit]:
        return self._machine_fit(model) if self.is_machine(model) else _creature_fit(model)

    def _machine_fit(self, model: Model) -> Callable[[Entry], Fit]:
        table = self.rules.get("table:Vehicle equipment")
        usual = {reference(row.entry) for row in table.rows} if table else set()
        weapon_points = average(model.figures.get("weapon_points"))

        def fit(entry: Entry) -> Fit:
            if entry.kind == "weapon":
                fits = weapon_points and checks.room_for(entry, "weapon") <= weapon_points
                return MOUNTED.get(entry.group, Fit.FAIR) if fits else Fit.POOR
            if entry.ref in usual or "field" in entry.tags:
                return Fit.GOOD
            return Fit.FAIR if entry.kind == "equipment" else Fit.POOR

        return fit

    def model_fit(self, unit: Unit) -> Callable[[Entry], Fit]:
        usual, races = super().model_fit(unit), self._races
        groups = {each.profile.group for each in unit.models}

        def as_crew(entry: Entry) -> Fit:
            if entry.group not in races:
                return Fit.FAIR
            return Fit.BEST if entry.group in groups else Fit.GOOD

        return as_crew if any(each.profile.kind in CREWED for each in unit.models) else usual

    def rooms(self, model: Model, unit: Unit, roster: Roster) -> list[Room]:
        found = []
        for room in checks.ROOMS if model.profile.kind in MACHINES else ():
            if (size := exact(model.figures.get(f"{room}_points"))) is not None:
                found.append(Room(f"{room.capitalize()} points", checks.room_used(model, room), size))
        if model.profile.kind in CREWED:
            riders = [each for other in roster.units if other.aboard == unit.id for each in other.models]
            found.append(Room("Seats", *checks.seating(unit.models, riders)))
        if profile.is_psyker(model):
            powers = sum("level" in item.entry.figures for item in model.items("power"))
            found.append(Room("Powers", powers, profile.score(model, "Int")))
        return found

    def units_of(self, entry: Entry, roster: Roster) -> list[Unit]:
        return [self._crewed(unit, roster) for unit in super().units_of(entry, roster)]

    def recruited(self, unit: Unit, model: Model) -> Unit:
        return super().recruited(unit, replace(model, post=_empty_post(unit, model)))

    def equipped(self, model: Model, entry: Entry) -> Model:
        """A power is known only once."""
        is_known = any(item.entry.ref == entry.ref for item in model.items("power"))
        return model if is_known else super().equipped(model, entry)

    @cached_property
    def _races(self) -> dict[str, Entry]:
        """The ordinary member of each race that has heroes, and so is intelligent."""
        creatures = self.rules.entries("creature")
        groups = {each.group for each in creatures if "major-hero" in each.tags}
        return {each.group: each for each in reversed(creatures) if each.group in groups}

    def _crewed(self, unit: Unit, roster: Roster) -> Unit:
        machines = [each for each in unit.models if checks.is_driven(each) or each.profile.kind == "dreadnought"]
        if (missing := sum(each.count for each in machines) - checks.drivers(unit)) <= 0:
            return unit
        crewman = replace(self._crewman(roster), count=missing)
        return self.recruited(unit, crewman)

    def _crewman(self, roster: Roster) -> Model:
        """An ordinary member of the roster's commonest race, with the armour and the pistol of its commonest row."""
        races = self._races
        rows = [each for each in roster.models() if each.profile.kind == "creature" and each.profile.group in races]
        if not rows:
            return stock_model(self.rules["creature:Human"], self.rules)
        counts = Counter[str]()
        for each in rows:
            counts[each.profile.group] += each.count
        usual = max(rows, key=lambda each: (counts[each.profile.group], each.count))
        pistols = [item for item in usual.items("weapon") if item.entry.group == "Close combat" and _shoots(item.entry)]
        return Model(new_id(), races[usual.profile.group], gear=(*usual.items("armour"), *pistols[:1]))

    def limits(self, model: Model) -> Mapping[str, int]:
        return {key: profile.score(model, key) for key in CHARACTERISTICS if key in model.figures}

    def hint(self, searched: str) -> str:
        if searched.casefold().startswith(("psy", "librarian", "astropath")):
            return f"Any model can be a psyker. Add it, and press “{PSYKER}” beside it."
        if searched.casefold().startswith("muta"):
            return "Any model can be a mutant. Add it, and press “Roll a mutation” beside it."
        return ""

    def rolls(self, model: Model) -> list[GearRoll]:
        if model.profile.kind != "creature":
            return []
        grades = self.rules["table:Psychic mastery"]
        found = [GearRoll("Any mastery", partial(self._psyker, {}), PSYKER)]
        for title, score in pickable(grades).items():
            found.append(GearRoll(title, partial(self._psyker, {grades.ref: score}), PSYKER))
        found.append(GearRoll("Roll a mutation", partial(self._rolled_on, "generator:Mutation")))
        if mastery := min(int(average(model.figures.get("mastery"))), HIGHEST_MASTERY):
            table = "table:Level 1 powers" if mastery == 1 else f"table:Power level up to {mastery}"
            found.append(GearRoll("Roll a power", partial(self._rolled_on, table)))
        return found

    def _rolled_on(self, link: str, model: Model, dice: Dice) -> Model:
        return self.generated_for(model, self.rules[link], dice)

    def _psyker(self, picks: dict[str, int], model: Model, dice: Dice) -> Model:
        """In place of any powers that it had rolled or picked before."""
        blank = editing.stripped(model, lambda item: item.entry.kind == "power" and "level" in item.entry.figures)
        return self.generated_for(blank, self.rules["generator:Psyker"], dice, picks)

    def fixes(self, problem: Problem, roster: Roster, unit: Unit | None, model: Model | None) -> Iterator[Fix]:
        if model:
            yield from self._model_fixes(problem.sort, model)
        elif unit:
            yield from self._unit_fixes(problem.sort, unit, roster)

    def _model_fixes(self, sort: str, model: Model) -> Iterator[Fix]:
        if sort == "ammunition":
            grenades = filter(None, map(self.rules.get, ("weapon:Frag grenade", "weapon:Crack grenade")))
            yield from (self.giving(each, model) for each in grenades)
        elif sort == "dice":
            yield changing("Roll them", model, _with_dice_rolled)
        elif sort == "mastery":
            needed = int(max(item.entry.number("level") for item in model.items("power")))
            yield changing(f"Give it mastery {needed}", model, partial(_with_mastery, needed))

    def _unit_fixes(self, sort: str, unit: Unit, roster: Roster) -> Iterator[Fix]:
        if sort == "driver":
            for each in [each for each in unit.models if each.post == "Passenger"][:1]:
                promote = partial(editing.with_one, model=each, change=partial(replace, post="Crew"))
                yield Fix(f"Let {each.title} drive", promote)
            crew = partial(self._crewed, roster=roster)
            yield Fix("Add a driver", partial(editing.with_unit, unit_id=unit.id, change=crew))
            drives = [each for each in self.rules.entries("equipment") if "auto-drive" in each.tags]
            for vehicle in filter(checks.is_driven, unit.models):
                yield from (self.giving(each, vehicle) for each in drives[:1])
        elif sort == "passengers":
            for rider in (each for each in roster.units if each.aboard == unit.id):
                leave = partial(editing.with_unit, unit_id=rider.id, change=partial(replace, aboard=""))
                yield Fix(f"Let {rider.name} walk", leave)
        elif sort in ("seats", "mounts"):
            aboard, seats = checks.seating(unit.models, ())
            riders, mounts = _count(unit, "Rider"), _count(unit, "Mount") + _bikes(unit)
            excess = aboard - seats if sort == "seats" else riders - mounts
            for each in reversed(unit.models):
                if each.post in crews.POSTS and each.count >= excess:
                    yield recounting(f"Remove {number(excess)} × {each.title}", each, each.count - excess)
                elif each.post == "Mount" or crews.is_bike(each):
                    yield recounting(f"Add {counted(excess, 'mount')}", each, each.count + excess)


def _creature_fit(model: Model) -> Callable[[Entry], Fit]:
    intelligence, mastery = profile.score(model, "Int"), average(model.figures.get("mastery"))

    def fit(entry: Entry) -> Fit:
        if ("tech" in entry.figures and entry.number("tech") > intelligence) or entry.group == "Auto-system":
            return Fit.POOR
        if entry.kind == "weapon":
            usual = CARRIED.get(entry.group, Fit.FAIR)
            return max(usual, Fit.GOOD) if mastery else usual
        if entry.kind == "power" and mastery and "level" in entry.figures:
            return Fit.BEST if entry.number("level") <= mastery else Fit.POOR
        return Fit.GOOD if entry.kind in ("armour", "equipment") else Fit.FAIR

    return fit


def _shoots(weapon: Entry) -> bool:
    return any("long" in form.figures for form in weapon.forms())


def _count(unit: Unit, post: str) -> int:
    return sum(each.count for each in unit.models if each.post == post)


def _bikes(unit: Unit) -> int:
    return sum(each.count for each in unit.models if crews.is_bike(each))


def _empty_post(unit: Unit, model: Model) -> str:
    """An armed vehicle has a post for a gunner, after its driver's."""
    if model.profile.kind not in ("creature", "robot"):
        return ""
    if "mount" in model.profile.tags:
        return "Mount" if any("mount" not in each.profile.tags for each in unit.models) else ""
    riders, crew = _count(unit, "Rider"), _count(unit, "Crew")
    if riders + crew < _bikes(unit) + _count(unit, "Mount"):
        return "Rider"
    hulls = [each for each in unit.models if each.profile.kind in CREWED and not crews.is_bike(each)]
    posts = sum(each.count * (2 if each.items("weapon") else 1) for each in hulls)
    post = "Crew" if crew < posts else "Passenger"
    has_machine = bool(hulls or _bikes(unit))
    return post if has_machine and not checks.crowding((*unit.models, replace(model, post=post)), ()) else ""


def _with_dice_rolled(model: Model) -> Model:
    dice = SeededDice()
    for key, value in model.figures.items():
        if key in CHARACTERISTICS and isinstance(value, str):
            model = editing.with_figure(model, key, parse(value).roll(dice).total)
    return model


def _with_mastery(mastery: int, model: Model) -> Model:
    """Each grade that it gains brings 3D6 of psi-level."""
    gained = parse(f"{3 * max(mastery - model.figure('mastery'), 1)}D6").roll(SeededDice()).total
    raised = editing.with_figure(model, "psi_level", model.figure("psi_level") + gained)
    return editing.with_figure(raised, "mastery", mastery)
