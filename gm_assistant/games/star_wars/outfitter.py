"""What suits a model, who works a gun, and how a warning is answered."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from gm_assistant.forces import editing
from gm_assistant.forces.building import SQUAD, stock_model, stock_unit
from gm_assistant.forces.pricing import Problem
from gm_assistant.forces.roster import Model, Roster, Unit
from gm_assistant.games.star_wars import profile, protocol
from gm_assistant.games.star_wars.kinds import (
    HEAVY,
    HEAVY_WEAPONS,
    HEROES,
    LEADERS,
    MOUNTED,
    SMALL_ARMS,
    TROOPS,
    VEHICLES,
)
from gm_assistant.plugin.outfitter import Fit, Fix, Outfitter, Room, changing, recounting
from gm_assistant.rules.entry import Entry, reference
from gm_assistant.wording import counted


class StarWarsOutfitter(Outfitter):
    """A vehicle is one model, so only a crewed gun needs others to work it."""

    def is_machine(self, model: Model) -> bool:
        return profile.category(model) in VEHICLES or profile.is_crewed(model)

    def gear_fit(self, model: Model) -> Callable[[Entry], Fit]:
        category = profile.category(model)
        own = MOUNTED if category in VEHICLES else HEAVY if category == HEAVY_WEAPONS else SMALL_ARMS

        def fit(entry: Entry) -> Fit:
            if entry.kind == "command":
                return Fit.GOOD if category == LEADERS else Fit.POOR
            if entry.group == own:
                return Fit.BEST
            return Fit.POOR if entry.group == MOUNTED or (entry.group == HEAVY and own == SMALL_ARMS) else Fit.GOOD

        return fit

    def model_fit(self, unit: Unit) -> Callable[[Entry], Fit]:
        own, factions = {each.profile.ref for each in unit.models}, {each.profile.group for each in unit.models}

        def fit(entry: Entry) -> Fit:
            if entry.ref in own or reference(f"unit:{entry.figures.get('joins')}") in own:
                return Fit.BEST
            return Fit.GOOD if entry.group in factions and entry.figures.get("category") == LEADERS else Fit.POOR

        return fit

    def rooms(self, model: Model, unit: Unit, roster: Roster) -> list[Room]:
        if not (full := model.figure("models")):
            return []
        added = sum(each.count for each in unit.models if profile.is_added(each))
        found = [Room("Squad", added + sum(each.count for each in profile.body(unit)), full)]
        if profile.category(model) == TROOPS:
            found.append(Room("Heavy weapons", added, self.rules["rule:heavy-weapons"].number("most_in_a_squad")))
        return found

    def units_of(self, entry: Entry, roster: Roster) -> list[Unit]:
        team = self._team_of(entry) if "crewed-gun" in entry.tags else None
        return super().units_of(team or entry, roster)

    def _team_of(self, gun: Entry) -> Entry | None:
        teams = (each for each in self.rules.entries(SQUAD) if each.members)
        return next((each for each in teams if gun in self.rules.named(each.members[0].profile)), None)

    def recruited(self, unit: Unit, model: Model) -> Unit:
        """A Leader rides with vehicles, and a heavy weapon takes a trooper's place in a full squad."""
        if profile.is_leader(model) and profile.unit_category(unit) in VEHICLES:
            model = replace(model, post="Rider")
        joined = super().recruited(unit, model)
        host = _largest(unit)
        if profile.is_added(model) and host and host.count > 1 and _excess(joined) > 0:
            rows = (replace(each, count=each.count - 1) if each is host else each for each in joined.models)
            return replace(joined, models=tuple(rows))
        return joined

    def fixes(self, problem: Problem, roster: Roster, unit: Unit | None, model: Model | None) -> Iterator[Fix]:
        if unit and not model:
            yield from self._unit_fixes(problem.sort, unit, roster)
        elif problem.sort in ("protocol", "transport"):
            yield from self._more_troops(roster)
        elif problem.sort == "factions":
            for faction in dict.fromkeys(each.profile.group for each in roster.models() if each.profile.group):
                others = {each.id for each in roster.models() if each.profile.group not in (faction, "")}
                yield Fix(f"Keep only the {faction} units", partial(editing.deleted, ids=others))

    def _unit_fixes(self, sort: str, unit: Unit, roster: Roster) -> Iterator[Fix]:
        if sort == "size" and (host := _largest(unit)):
            yield recounting(f"Remove {_excess(unit)} × {host.title}", host, host.count - _excess(unit))
        elif sort == "vehicle":
            for leader in filter(profile.is_leader, unit.models):
                yield changing(f"Let {leader.title} ride", leader, partial(replace, post="Rider"))
        elif sort == "crew" and (team := self._team_of(profile.body(unit)[0].profile)):
            operator = stock_model(self.rules.find(team.members[-1].profile, ["unit"]), self.rules)
            join = partial(editing.joined_by, model=operator)
            yield Fix("Add an operator", partial(editing.with_unit, unit_id=unit.id, change=join))
        elif sort == "host":
            for gunner in filter(profile.is_added, unit.models):
                wanted = reference(f"unit:{gunner.figures['joins']}")
                for squad in (each for each in roster.units if any(one.profile.ref == wanted for one in each.models)):
                    yield Fix(f"Move to {squad.name}", partial(self._moved, gunner, squad))
                if (trooper := self.rules.get(wanted)) and not profile.body(unit):
                    missing = max(int(trooper.number("models")) - unit.size, 1)
                    rest = replace(stock_model(trooper, self.rules), count=missing)
                    grow = partial(replace, models=(rest, *unit.models))
                    yield Fix("Add its squad", partial(editing.with_unit, unit_id=unit.id, change=grow))
        elif sort in ("hero", "mixed", "leaders"):
            for each in reversed(unit.models):
                if each.count < unit.size and (sort != "hero" or profile.category(each) == HEROES):
                    yield Fix(f"Split off {each.title}", partial(editing.split, unit_id=unit.id, model_id=each.id))

    def _moved(self, model: Model, squad: Unit, roster: Roster) -> Roster:
        rest = editing.deleted(roster, {model.id})
        return editing.with_unit(rest, squad.id, partial(self.recruited, model=model))

    def _more_troops(self, roster: Roster) -> Iterator[Fix]:
        """Troops fit any place in the order of choices."""
        [(faction, _)] = Counter(each.profile.group for each in roster.models()).most_common(1)
        troops = [each for each in self.rules.entries("unit") if each.figures.get("category") == TROOPS]
        missing = protocol.shortfall(protocol.choices(roster.units), self.rules) or 1

        def reinforced(entry: Entry, was: Roster) -> Roster:
            for _ in range(missing):
                was = editing.added(was, stock_unit(entry, self.rules))
            return was

        for entry in [each for each in troops if each.group == faction][:1]:
            yield Fix(f"Add {counted(missing, f'{entry.name} squad')}", partial(reinforced, entry))


def _largest(unit: Unit) -> Model | None:
    return max(profile.body(unit), key=lambda each: each.count, default=None)


def _excess(unit: Unit) -> int:
    """How many models it has beyond a full squad."""
    full = max((each.figure("models") for each in profile.body(unit)), default=0)
    return sum(each.count for each in unit.models if not profile.is_leader(each)) - full if full else 0
