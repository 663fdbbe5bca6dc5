"""What a unit, and a whole army, may be made of."""

from collections import Counter
from collections.abc import Iterator

from gm_assistant.forces.pricing import Problem
from gm_assistant.forces.roster import Roster, Unit
from gm_assistant.games.star_wars import profile, protocol
from gm_assistant.games.star_wars.kinds import HEROES, TRANSPORTS, TROOPS, VEHICLES
from gm_assistant.rules import names
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import listed


def problems(unit: Unit, rules: Rulebook) -> Iterator[Problem]:
    for model in unit.models:
        if gaps := profile.gaps(model):
            yield Problem(f"{model.id}/gaps", f"{model.title} is incomplete: {gaps}.")
        if model.items("command") and not profile.is_leader(model):
            yield Problem(f"{model.id}/command", f"{model.title}: only Leaders have command abilities.")
    for key, text in _objections(unit, rules).items():
        yield from [Problem(f"{unit.id}/{key}", f"{unit.name}: {text}.")] * bool(text)


def _objections(unit: Unit, rules: Rulebook) -> dict[str, str]:
    body, category = profile.body(unit), profile.unit_category(unit)
    added, leaders = ([model for model in unit.models if test(model)] for test in (profile.is_added, profile.is_leader))
    own_count, added_count, leader_count = (sum(model.count for model in each) for each in (body, added, leaders))
    most = rules["rule:Heavy Weapons"].number("most_in_a_squad")
    full = max((model.figure("models") for model in body), default=0)
    hosts = {model.profile.name for model in body if category == TROOPS}
    strays = [model for model in added if names.key(str(model.figures["joins"])) not in map(names.key, hosts)]
    instead = f", not of {listed(sorted(hosts))}" if hosts else ""
    guns = sum(model.count for model in body if profile.is_crewed(model))
    return {
        "host": listed(
            f"{model.title} goes in a Troops squad of {model.figures['joins']}{instead}" for model in strays
        ),
        "heavy weapons": f"a squad may have {most} heavy weapons, not {added_count}" * (added_count > most),
        "size": f"a full squad is {full} models, and each heavy weapon replaces one. This has {own_count + added_count}"
        * (bool(added) and 0 < full < own_count + added_count),
        "mixed": "only Leaders and heavy weapons can join a unit of another category"
        * (len({*map(profile.category, body)} - {""}) > 1),
        "hero": "a Hero fights alone" * (category == HEROES and unit.size > 1),
        "leaders": "more than one Leader is unusual, though the text does not forbid it" * (leader_count > 1),
        "vehicle": "a Leader joins vehicles only on the same vehicle. If so, make its post Rider"
        * (category in VEHICLES and not all(model.post for model in leaders)),
        "crew": "a crewed gun needs an operator" * (0 < guns == own_count),
    }


def army_problems(roster: Roster, rules: Rulebook) -> Iterator[Problem]:
    chosen, models = protocol.choices(roster.units), list(roster.models())
    categories, wanted = Counter(each.category for each in chosen), rules[protocol.RULE].number("troops_for_transport")
    factions = sorted({model.profile.group for model in models} - {""})
    named = Counter(each.profile.name for each in models if "named" in each.profile.tags for _ in range(each.count))
    twice, is_illegal = [name for name, count in named.items() if count > 1], protocol.objection(chosen, rules)
    objections = {
        "protocol": is_illegal,
        "transport": f"A Transport may be a free choice, but the text seems to expect {wanted} Troops choices first."
        * (not is_illegal and bool(categories[TRANSPORTS]) and categories[TROOPS] < wanted),
        "factions": f"It mixes factions: {listed(factions)}." * (len(factions) > 1),
        "named": f"{listed(twice)} can be in an army only once." * bool(twice),
    }
    yield from (Problem(key, text) for key, text in objections.items() if text)
