"""Brings a roster's copies of entries up to date, when the GM asks."""

from contextlib import suppress

from msgspec.structs import replace

from gm_assistant.errors import UserError
from gm_assistant.forces.building import item_named
from gm_assistant.forces.editing import with_models
from gm_assistant.forces.roster import Item, Model, Roster
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.rulebook import Rulebook


def outdated(roster: Roster, rules: Rulebook) -> list[str]:
    """Names of the entries that have changed since the roster copied them, in more than the name of their book."""
    changed = (copy for copy in roster.entries() if replace(_current(copy, rules), book=copy.book) != copy)
    return list(dict.fromkeys(copy.name for copy in changed))


def updated(roster: Roster, rules: Rulebook) -> Roster:
    """A model gains and loses whatever standard gear its profile has."""

    def refreshed(model: Model) -> Model:
        profile = _current(model.profile, rules)
        gear = [replace(item, entry=_current(item.entry, rules)) for item in model.gear]
        if profile.gear != model.profile.gear:
            was, now = _standard_gear(model.profile, rules), _standard_gear(profile, rules)
            gear = [item for item in gear if item.entry.ref in now or item.entry.ref not in was]
            known = {*was, *(item.entry.ref for item in gear)}
            gear += (item for ref, item in now.items() if ref not in known)
        return replace(model, profile=profile, gear=tuple(gear))

    return with_models(roster, {unit.id for unit in roster.units}, refreshed)


def _standard_gear(profile: Entry, rules: Rulebook) -> dict[str, Item]:
    """By reference, without any that has left the rules."""
    found = {}
    for text in profile.gear:
        with suppress(UserError):
            item = item_named(text, rules)
            found[item.entry.ref] = item
    return found


def _current(copy: Entry, rules: Rulebook) -> Entry:
    """An entry that has left the rules lives on in the rosters that use it."""
    return rules.get(copy.ref) or copy
