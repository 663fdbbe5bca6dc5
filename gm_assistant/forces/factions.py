"""What belongs in a roster that names its era or its faction. docs/rule-packs.md describes their entries."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from gm_assistant.forces.building import item_named, item_parts
from gm_assistant.forces.editing import equipped
from gm_assistant.forces.roster import Model, Roster, Unit
from gm_assistant.rules.entry import Entry, reference
from gm_assistant.rules.kinds import Use
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import listed

ERA, FACTION = "era", "faction"


class Belonging:
    """An entry that some eras or factions list belongs to those alone. One that none lists belongs anywhere."""

    def __init__(self, roster: Roster, rules: Rulebook) -> None:
        self._roster, self._rules = roster, rules
        self.era = rules.get(f"{ERA}:{roster.era}") if roster.era else None
        self.faction = rules.get(f"{FACTION}:{roster.faction}") if roster.faction else None
        self._named = [each for each in (self.era, self.faction) if each]
        self._barred = {reference(link): each for each in self._named for link in each.bars}
        self._own = set(map(reference, self.faction.see)) if self.faction else set()
        self._eras = _listers(rules.entries(ERA) if self._named else ())
        self._factions = _listers(rules.entries(FACTION) if self._named else ())

    def owners(self, entry: Entry) -> list[Entry]:
        """The factions that list it."""
        return self._factions.get(entry.ref, [])

    def is_own(self, entry: Entry) -> bool:
        """Whether the roster's faction lists it."""
        return entry.ref in self._own

    def is_allied(self, entry: Entry) -> bool:
        """Whether the faction has it only through another faction that it lists."""
        return entry.ref not in self._own and any(each.ref in self._own for each in self.owners(entry))

    def enlisted(self, model: Model) -> Model:
        """With the gear that an ally's faction gives those who serve another."""
        allies = self.owners(model.profile) if self.is_allied(model.profile) else []
        items = (item_named(text, self._rules) for ally in allies for text in ally.gear)
        return equipped(model, *(item for item in items if item not in model.gear))

    def mustered(self, unit: Unit) -> Unit:
        return replace(unit, models=tuple(map(self.enlisted, unit.models)))

    def objection(self, entry: Entry) -> str:
        """Words to follow its name. Empty if it belongs."""
        if barring := self._barred.get(entry.ref):
            return f"not for {barring.name}"
        if self.era and not self._is_of_era(entry):
            return f"not for {self.era.name}"
        owners = self.owners(entry) if entry.kind != FACTION else []
        if self.faction and owners and entry.ref not in self._own and not self.is_allied(entry):
            return f"for {listed((each.name for each in owners), 'or')}"
        if self.era and owners and not any(map(self._is_of_era, owners)):
            return f"not for {self.era.name}"
        return ""

    def strays(self) -> Iterator[tuple[Entry, str]]:
        """Each entry of the roster that does not belong, once, and why. A profile's standard gear is its own affair."""
        if not self._named:
            return
        used = {self.faction.ref: self.faction} if self.faction else {}
        for model in self._roster.models():
            standard = self._standard_gear(model.profile)
            used |= {each.ref: each for each in model.entries if each.ref not in standard}
        yield from ((each, why) for each in used.values() if (why := self.objection(each)))

    def _is_of_era(self, entry: Entry) -> bool:
        return entry.ref not in self._eras or self.era in self._eras[entry.ref]

    def _standard_gear(self, profile: Entry) -> set[str]:
        rules, kinds = self._rules, self._rules.kinds_for(Use.GEAR)
        return {each.ref for text in profile.gear for each in rules.named(item_parts(text, rules)[0], kinds)[:1]}


def of_faction(roster: Roster, faction: Entry, rules: Rulebook) -> Roster:
    """With the faction's era too, if it has only one and the roster names none."""
    eras = _listers(rules.entries(ERA)).get(faction.ref, [])
    era = eras[0].id or eras[0].name if len(eras) == 1 else ""
    return replace(roster, faction=faction.id or faction.name, era=roster.era or era)


def _listers(entries: Iterable[Entry]) -> dict[str, list[Entry]]:
    found = defaultdict(list)
    for entry in entries:
        for link in entry.see:
            found[reference(link)].append(entry)
    return found
