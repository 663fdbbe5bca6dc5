"""Builds models and units from names."""

import re
from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace

from gm_assistant.forces.editing import equipped, stacked
from gm_assistant.forces.roster import Item, Model, Unit, checked_count, new_id
from gm_assistant.rules.entry import Entry, Member
from gm_assistant.rules.kinds import Use
from gm_assistant.rules.rulebook import Rulebook

SQUAD, FORMATION = "squad", "formation"
WRITTEN_ITEM = re.compile(
    r"(?:(?P<count>[0-9]{1,9})\s*(?:[x×]\s*|\s))?(?P<name>.+?)(?:\s+[x×]\s*(?P<times>[0-9]{1,9}))?(?:\s*\((?P<note>.*)\))?",
    re.IGNORECASE | re.DOTALL,
)


def item_parts(text: str, rules: Rulebook) -> tuple[str, int, str]:
    """The name, count and note of "bolter", "2 x suspensor" or "Plasma grenade (for the launcher)"."""
    kinds = rules.kinds_for(Use.GEAR)
    written = WRITTEN_ITEM.fullmatch(text.strip())
    if not written or rules.named(text, kinds):
        return text, 1, ""
    count = checked_count(int(written["count"] or written["times"] or 1))
    if rules.named(whole_name := text.strip()[written.start("name") :], kinds):
        return whole_name, count, ""
    return written["name"], count, written["note"] or ""


def item_named(text: str, rules: Rulebook) -> Item:
    name, count, note = item_parts(text, rules)
    return Item(rules.find(name, rules.kinds_for(Use.GEAR), "gear"), count, note)


def model_from(member: Member, rules: Rulebook) -> Model:
    profile = rules.find(member.profile, rules.kinds_for(Use.PROFILE), "profile")
    model = Model(new_id(), profile, checked_count(member.count), member.name, member.leader, member.post)
    return equipped(model, *(item_named(text, rules) for text in member.gear))


def stock_model(profile: Entry, rules: Rulebook) -> Model:
    """With the standard gear that the book gives it."""
    return Model(new_id(), profile, gear=_items(profile.gear, rules))


@lru_cache(maxsize=1024)
def _items(written: tuple[str, ...], rules: Rulebook) -> tuple[Item, ...]:
    """Every price and check asks for a profile's standard gear."""
    return stacked(item_named(text, rules) for text in written)


def stock_unit(profile: Entry, rules: Rulebook) -> Unit:
    """A whole squad, where the profile says how many `models` make one."""
    count = checked_count(int(profile.number("models")) or 1)
    return Unit(new_id(), profile.name, (replace(stock_model(profile, rules), count=count),))


def unit_from(name: str, members: Iterable[Member], rules: Rulebook) -> Unit:
    """A member that lists no gear has its profile's standard gear."""
    models = (model_from(member, rules) for member in members)
    fitted = (each if each.gear else replace(each, gear=stock_model(each.profile, rules).gear) for each in models)
    return Unit(new_id(), name, tuple(fitted))


def ready_units(entry: Entry, rules: Rulebook) -> list[Unit]:
    """Those of a profile, of a squad, or of a formation, which links to several of either."""
    parts = [rules[link] for link in entry.see] if entry.kind == FORMATION else [entry]
    return [unit_from(each.name, each.members, rules) if each.members else stock_unit(each, rules) for each in parts]
