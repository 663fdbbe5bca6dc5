"""Brings a roster's copies of entries up to date, when the GM asks."""

from msgspec.structs import replace

from gm_assistant.forces.editing import with_models
from gm_assistant.forces.roster import Model, Roster
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.rulebook import Rulebook


def outdated(roster: Roster, rules: Rulebook) -> list[str]:
    """Names of the entries that have changed since the roster copied them, in more than the name of their book."""
    changed = (copy for copy in roster.entries() if replace(_current(copy, rules), book=copy.book) != copy)
    return list(dict.fromkeys(copy.name for copy in changed))


def updated(roster: Roster, rules: Rulebook) -> Roster:
    def refreshed(model: Model) -> Model:
        gear = tuple(replace(item, entry=_current(item.entry, rules)) for item in model.gear)
        return replace(model, profile=_current(model.profile, rules), gear=gear)

    return with_models(roster, {unit.id for unit in roster.units}, refreshed)


def _current(copy: Entry, rules: Rulebook) -> Entry:
    """An entry that has left the rules lives on in the rosters that use it."""
    return rules.get(copy.ref) or copy
