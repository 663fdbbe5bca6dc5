"""What a squad, and a whole army, may be made of."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from gm_assistant.forces.pricing import Problem
from gm_assistant.forces.roster import Model, Roster, Unit
from gm_assistant.games.beamstrike import morale, profile
from gm_assistant.games.beamstrike.checks import machines, troops
from gm_assistant.games.beamstrike.checks.troops import Finding
from gm_assistant.games.beamstrike.kinds import REINFORCEMENT
from gm_assistant.games.beamstrike.profile import carries
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import counted, number


def problems(unit: Unit, rules: Rulebook) -> Iterator[Problem]:
    for key, text in (*_squad(unit, rules), *machines.crews(unit, rules)):
        yield Problem(f"{unit.id}/{key}", f"{unit.name}: {text}.")
    for model in unit.models:
        for key, text in _model(model, rules):
            yield Problem(f"{model.id}/{key}", f"{', '.join(dict.fromkeys((unit.name, model.title)))}: {text}.")


def army_problems(roster: Roster, rules: Rulebook) -> Iterator[Problem]:
    limits, models = rules["rule:Army limits"], list(roster.models())

    def having(skill: str) -> int:
        return sum(model.count for model in models if carries(model, skill))

    scouts = sum(any(carries(model, "Scout") for model in unit.models) for unit in roster.units)
    counts = {"snipers": having("Sniper"), "medics": having("Medic"), "scout_squads": scouts}
    for key, count in counts.items():
        if count > limits.number(key):
            yield Problem(key, f"An army may have {limits.number(key)} {key.replace('_', ' ')}, not {count}.")
    earned, spent = armour_points(roster.units, rules)
    size, has_modules = limits.number("squad_for_armour_point"), any("module" in model.profile.tags for model in models)
    objections = {
        "leader": "An army needs at least one figure with Leadership." * (bool(models) and not having("Leadership")),
        "armour points": f"Armour points: vehicles need {number(spent)}, and squads of {size} or more earn {earned}."
        * (spent > earned),
        "painter": "Fire support needs someone with a laser painter who may call it."
        * (has_modules and not any(map(can_paint, models))),
        "reinforcements": "Reinforcements need the players' agreement, and add no morale until they arrive."
        * any(model.post == REINFORCEMENT for model in models),
    }
    yield from (Problem(key, text) for key, text in objections.items() if text)


def can_paint(model: Model) -> bool:
    may_call = not profile.is_artificial(model) or "may-call" in model.profile.tags
    return may_call and bool(carries(model, "Laser painter") or carries(model, "Sensor array"))


def armour_points(units: Sequence[Unit], rules: Rulebook) -> tuple[int, Fraction]:
    """Earned, and spent."""
    size = rules["rule:Army limits"].number("squad_for_armour_point")
    earned = sum(sum(model.count for model in unit.models if profile.is_on_foot(model)) >= size for unit in units)
    return earned, Fraction(
        sum(model.count * model.profile.number("armour_points") for unit in units for model in unit.models)
    )


def notes(units: Sequence[Unit], rules: Rulebook) -> list[str]:
    opening, (earned, spent) = morale.at_the_start(units, rules), armour_points(units, rules)
    found = [f"Morale {opening.start}, shaken on losing {opening.start - opening.shaken_at}"]
    return found + [f"Armour points {number(spent)} of {earned}"] * bool(spent)


def _squad(unit: Unit, rules: Rulebook) -> Iterator[Finding]:
    limits = rules["rule:Army limits"]
    if (leaders := sum(model.count for model in unit.models if profile.leads(model))) > 1:
        yield "leaders", f"a squad may have one figure with Leadership, not {leaders}"
    smallest, largest = limits.number("smallest_squad"), limits.number("largest_squad")
    troopers = [model for model in unit.models if model.profile.kind == "troop" and not profile.is_hero(model)]
    size = sum(model.count for model in troopers)
    stands_alone = not all(map(profile.is_on_foot, unit.models)) or all(carries(model, "Sniper") for model in troopers)
    if size > largest or (unit.size < smallest and not stands_alone):
        yield "size", f"a squad is usually {smallest} to {largest} figures, and this is {counted(size, 'figure')}"
    if len({model.post == REINFORCEMENT for model in unit.models}) > 1:
        yield "held back", "a unit is held back as a reinforcement whole, with any crew and passengers, or not at all"


def _model(model: Model, rules: Rulebook) -> Iterator[Finding]:
    if model.profile.kind != "asset":
        check = troops.findings if profile.is_on_foot(model) else machines.findings
        yield from check(model, rules)
    least, most = (rules["rule:Army limits"].number(key) for key in ("least_objective", "most_objective"))
    is_nominated = "objective" in model.profile.tags or (profile.is_vehicle(model) and model.edits.get("morale"))
    if is_nominated and not least <= morale.worth(model, rules) <= most:
        yield "worth", f"an objective is worth {least} to {most} morale points"
