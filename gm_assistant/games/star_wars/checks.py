"""What a unit, and a whole army, may be made of."""

from collections import Counter
from collections.abc import Iterator

from gm_assistant.forces.pricing import Problem
from gm_assistant.forces.roster import Model, Roster, Unit
from gm_assistant.games.star_wars import profile, protocol
from gm_assistant.games.star_wars.kinds import HEAVY, HEROES, TRANSPORTS, TROOPS, VEHICLES
from gm_assistant.rules.entry import Entry, reference
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import listed


def problems(unit: Unit, rules: Rulebook) -> Iterator[Problem]:
    for model in unit.models:
        if gaps := profile.gaps(model, rules):
            yield Problem(f"{model.id}/gaps", f"{model.title} is incomplete: {gaps}.", model.id, f"Incomplete: {gaps}.")
        if model.items("command") and not profile.is_leader(model):
            yield Problem.of(unit, model, "command", "only Leaders have command abilities")
        if profile.category(model) == TROOPS and any(_is_added_heavy_weapon(item.entry, model) for item in model.gear):
            yield Problem.of(unit, model, "heavy", "a heavy weapon joins a squad with its own trooper, from Models")
    for key, text in _objections(unit, rules):
        yield Problem.of(unit, None, key, text)


def _is_added_heavy_weapon(gear: Entry, model: Model) -> bool:
    return gear.group == HEAVY and gear.name not in model.profile.gear


def _objections(unit: Unit, rules: Rulebook) -> Iterator[tuple[str, str]]:
    body, category = profile.body(unit), profile.unit_category(unit)
    added, leaders = ([model for model in unit.models if test(model)] for test in (profile.is_added, profile.is_leader))
    own_count, added_count, leader_count = (sum(model.count for model in each) for each in (body, added, leaders))
    hosts = {model.profile.ref: model.profile.name for model in body if category == TROOPS}
    if strays := [model for model in added if reference(f"unit:{model.figures['joins']}") not in hosts]:
        instead = f", not of {listed(sorted(hosts.values()))}" if hosts else ""
        yield "host", listed(f"{one.title} goes in a Troops squad of {one.figures['joins']}{instead}" for one in strays)
    if added_count > (most := rules["rule:heavy-weapons"].number("most_in_a_squad")):
        yield "heavy weapons", f"a squad may have {most} heavy weapons, not {added_count}"
    full, size = max((model.figure("models") for model in body), default=0), own_count + added_count
    if added and 0 < full < size:
        yield "size", f"a full squad is {full} models, and each heavy weapon replaces one. This has {size}"
    if len({*map(profile.category, body)} - {""}) > 1:
        yield "mixed", "only Leaders and heavy weapons can join a unit of another category"
    if category == HEROES and unit.size > 1:
        yield "hero", "a Hero fights alone"
    if leader_count > 1:
        yield "leaders", "more than one Leader is unusual, though the text does not forbid it"
    if category in VEHICLES and not all(model.post for model in leaders):
        yield "vehicle", "a Leader joins vehicles only on the same vehicle. If so, make its post Rider"
    if body and all(map(profile.is_crewed, body)):
        yield "crew", "a crewed gun needs an operator"


def army_problems(roster: Roster, rules: Rulebook) -> Iterator[Problem]:
    chosen, models = protocol.choices(roster.units), list(roster.models())
    categories, wanted = Counter(each.category for each in chosen), rules[protocol.RULE].number("troops_for_transport")
    if objection := protocol.objection(chosen, rules):
        yield Problem("protocol", objection)
    elif categories[TRANSPORTS] and categories[TROOPS] < wanted:
        text = f"A Transport may be a free choice, but the text seems to expect {wanted} Troops choices first."
        yield Problem("transport", text)
    if len(factions := sorted({model.profile.group for model in models} - {""})) > 1:
        yield Problem("factions", f"It mixes factions: {listed(factions)}.")
    named = Counter(each.profile.name for each in models if "named" in each.profile.tags for _ in range(each.count))
    if twice := [name for name, count in named.items() if count > 1]:
        yield Problem("named", f"{listed(twice)} can be in an army only once.")
