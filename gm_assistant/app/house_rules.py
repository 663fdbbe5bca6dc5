"""Changes to the rules: the GM's figures, own entries and choice of rulings."""

from collections.abc import Iterable
from contextlib import suppress

from msgspec.structs import replace

from gm_assistant.app.game_registry import GameRegistry, house_rules_id
from gm_assistant.app.transactions import Transactions
from gm_assistant.errors import UserError
from gm_assistant.forces.building import item_named
from gm_assistant.forces.editing import stacked
from gm_assistant.forces.roster import Item
from gm_assistant.rules import names
from gm_assistant.rules.checks import broken_references
from gm_assistant.rules.entry import Effect, Entry, Origin
from gm_assistant.rules.house import told_apart
from gm_assistant.rules.pack_checks import LONGEST_REMINDER
from gm_assistant.rules.places import figures_by_place, spec_at, with_figures
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.table_text import read_table


def standard_gear(profile: Entry, rules: Rulebook) -> tuple[Item, ...]:
    """Leaves out whatever the rules no longer have."""
    items = []
    for text in profile.gear:
        with suppress(UserError):
            items.append(item_named(text, rules))
    return stacked(items)


class HouseRulesEditor:
    """Changes a game's house rules, one undo step at a time."""

    def __init__(self, transactions: Transactions, registry: GameRegistry) -> None:
        self._transactions = transactions
        self._registry = registry

    def set_figure(self, system: str, ref: str, place: str, text: str) -> None:
        """Typing the book's own value takes the house rule away."""
        rules = self._registry.game(system).rules
        entry, original = rules[ref], rules.without_house_rules(ref)
        value = spec_at(place, original or entry, rules.kind(entry.kind)).read(text)
        label = f"change {entry.name}"
        if original is None:
            self._put(system, label, ref, with_figures(entry, {place: value}, Origin.HOUSE))
            return
        changes = rules.house.figures.get(ref, {}) | {place: value}
        book = figures_by_place(original)
        changes = {place: value for place, value in changes.items() if value != book.get(place)}
        figures = {ref: each for ref, each in (rules.house.figures | {ref: changes}).items() if each}
        self._save(system, label, figures=figures)

    def revert(self, system: str, ref: str) -> None:
        """Back to the book. An entry of the GM's own is deleted; rosters keep their copies."""
        rules = self._registry.game(system).rules
        entry, successor = rules.get(ref), rules.without_house_rules(ref)
        self._refuse_if_needed(system, ref)
        self._save(
            system,
            f"{'delete' if entry and rules.is_own(entry) else 'revert'} {entry.name if entry else ref}",
            figures={other: changes for other, changes in rules.house.figures.items() if other != ref},
            entries=tuple(_refitted(own, ref, successor, rules) for own in rules.house.entries if own.ref != ref),
        )

    def choose_reading(self, system: str, ruling: Entry, reading: str) -> None:
        readings = self._registry.house_rules(system).readings | {ruling.ref: reading}
        self._save(system, f"ruling on {ruling.name}", readings=readings)

    def add(self, system: str, like: Entry) -> str:
        """Adds an entry of the GM's own, modelled on another, and gives its reference."""
        rules = self._registry.game(system).rules
        taken = [entry.name for entry in rules.entries(like.kind)]
        name = names.unused(like.name, taken)
        entry = replace(like, name=name, origin=Origin.HOUSE, origins={}, aliases=(), book="", section="", id="")
        return self._put(system, f"add {name}", "", entry)

    def describe(self, system: str, ref: str, **changes: object) -> str:
        """Changes fields of an own entry, such as its summary. Gives its reference, which follows its name."""
        rules = self._registry.game(system).rules
        entry = replace(rules[ref], **changes)
        if not names.key(entry.name):
            raise UserError("An entry needs a name with a letter or a digit in it.")
        typing_in = f"{ref}/summary" if list(changes) == ["summary"] else ""
        return self._put(system, f"change {entry.name}", ref, entry, typing_in)

    def set_effect(self, system: str, ref: str, index: int, effect: Effect | None) -> None:
        """Changes an effect of an own entry, or adds one after the last. None removes it."""
        entry = self._registry.game(system).rules[ref]
        effects = list(entry.effects)
        effects[index : index + 1] = [replace(effect, origin=Origin.HOUSE)] if effect else []
        if len(effect.reminds if effect else "") > LONGEST_REMINDER:
            raise UserError(f"A reminder can have at most {LONGEST_REMINDER} characters.")
        changed = replace(entry, effects=tuple(effects))
        # A figure that held an effect's amount would otherwise stay behind, and might then apply at all times.
        unused = {each.figure for each in entry.effects} - {each.figure for each in changed.all_effects()}
        changed = with_figures(changed, dict.fromkeys(unused), Origin.HOUSE)
        verb = "remove" if effect is None else "change" if index < len(entry.effects) else "add"
        self._put(system, f"{verb} an effect of {entry.name}", ref, changed)

    def fit(self, system: str, ref: str, gear: Entry) -> None:
        """Adds to the standard gear of the GM's own profile."""
        rules = self._registry.game(system).rules
        # Standard gear is kept by name alone.
        if (namesake := item_named(gear.name, rules).entry).ref != gear.ref:
            raise UserError(f"“{gear.name}” would be taken for the {namesake.kind} of that name. Rename one of them.")
        self._set_gear(system, rules[ref], stacked([*standard_gear(rules[ref], rules), Item(gear)]))

    def unfit(self, system: str, ref: str, item: Item) -> None:
        """Takes away one of the item."""
        rules = self._registry.game(system).rules
        held = standard_gear(rules[ref], rules)
        left = (replace(each, count=each.count - 1) if each == item else each for each in held)
        self._set_gear(system, rules[ref], left)

    def write_table(self, system: str, old: Entry, name: str, dice: str, text: str) -> str:
        """A changed table of the book's lies over it until it is reverted. Gives the table's reference."""
        table = read_table(old, name, dice, text, self._registry.game(system).rules)
        if table == old:
            return table.ref
        return self._put(system, f"{'change' if old.name else 'add'} {table.name}", old.ref, table)

    def _set_gear(self, system: str, profile: Entry, items: Iterable[Item]) -> None:
        gear = tuple(str(item) for item in items if item.count)
        self._put(system, f"change {profile.name}", profile.ref, replace(profile, gear=gear))

    def _refuse_if_needed(self, system: str, ref: str) -> None:
        """Before an entry of the GM's own goes, or changes its name."""
        rules = self._registry.game(system).rules
        tables = [own for own in rules.house.entries if own.rows and own.ref != ref]

        def remaining(link: str) -> Entry | None:
            entry = rules.get(link)
            return rules.without_house_rules(ref) if entry and entry.ref == ref else entry

        if users := [
            table
            for table in tables
            if list(broken_references([table], remaining)) != list(broken_references([table], rules.get))
        ]:
            raise UserError(f"The table “{users[0].name}” uses “{rules[ref].name}”. Change that table first.")

    def _put(self, system: str, label: str, ref: str, entry: Entry, typing_in: str = "") -> str:
        """In place of the entry at `ref`, if there is one. Gives its reference."""
        rules = self._registry.game(system).rules
        entries = {own.ref: own for own in rules.house.entries}
        if ref not in entries or not names.same(entries[ref].name, entry.name):
            [entry] = told_apart([entry], (own for own in entries.values() if own.ref != ref and rules.is_own(own)))
        if entry.ref != ref:
            if other := rules.get(entry.ref):
                raise UserError(f"There is already a {entry.kind} called “{other.name}”.")
            self._refuse_if_needed(system, ref)
            entries = {key: _refitted(own, ref, entry, rules) for key, own in entries.items()}
        self._save(system, label, typing_in, entries=tuple((entries | {ref: entry}).values()))
        return entry.ref

    def _save(self, system: str, label: str, typing_in: str = "", **changes: object) -> None:
        before = self._registry.house_rules(system)
        if (after := replace(before, **changes)) != before:
            self._transactions.save(label, {house_rules_id(system): after}, typing_in)


def _refitted(profile: Entry, ref: str, successor: Entry | None, rules: Rulebook) -> Entry:
    """Its standard gear follows an entry that is renamed, and loses one that is deleted."""
    held = standard_gear(profile, rules)
    if all(item.entry.ref != ref for item in held):
        return profile
    items = (item if item.entry.ref != ref else successor and replace(item, entry=successor) for item in held)
    return replace(profile, gear=tuple(str(item) for item in items if item))
