"""What a squad, and a whole army, may be made of."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction

from gm_assistant.forces.building import stock_model
from gm_assistant.forces.factions import Belonging
from gm_assistant.forces.pricing import Problem
from gm_assistant.forces.roster import Model, Roster, Unit
from gm_assistant.games.beamstrike import morale, pricing, profile
from gm_assistant.games.beamstrike import vocabulary as terms
from gm_assistant.games.beamstrike.checks import aliens, allegiance, attached, machines, troops
from gm_assistant.games.beamstrike.checks.troops import Finding
from gm_assistant.games.beamstrike.kinds import REINFORCEMENT
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import counted, number


def problems(unit: Unit, rules: Rulebook) -> Iterator[Problem]:
    for key, text in (*_squad(unit, rules), *machines.crews(unit, rules), *aliens.riders(unit)):
        yield Problem.of(unit, None, key, text)
    for model in unit.models:
        yield from _about(unit, model, _model(model, rules))


def _about(unit: Unit, model: Model, findings: Iterator[Finding]) -> Iterator[Problem]:
    return (Problem.of(unit, model, key, text) for key, text in findings)


def army_problems(roster: Roster, rules: Rulebook) -> Iterator[Problem]:
    limits, models = rules["rule:army-limits"], list(roster.models())

    def having(tag: str) -> int:
        return sum(model.count for model in models if model.effects.has(tag))

    def counts_as_scout(model: Model) -> bool:
        """Not an alien that is born to it."""
        gear = pricing.extras(model, rules) if model.effects.has("species") else model.gear
        return any("scout" in item.entry.tags for item in gear)

    yield from aliens.problems(roster, rules)
    scouts = sum(any(map(counts_as_scout, unit.models)) for unit in roster.units)
    counts = {"snipers": having("sniper-training"), "medics": having("medic"), "scout_squads": scouts}
    for key, count in counts.items():
        if count > limits.number(key):
            yield Problem(key, f"An army may have {limits.number(key)} {key.replace('_', ' ')}, not {count}.")
    if models and not any(map(profile.leads, models)):
        yield Problem("leader", "An army needs at least one figure with Leadership.")
    (earned, spent), size = armour_points(roster.units, rules), limits.number("squad_for_armour_point")
    if spent > earned:
        text = f"Armour points: vehicles need {number(spent)}, and squads of {size} or more earn {earned}."
        yield Problem("armour points", text)
    if any("module" in model.profile.tags for model in models) and not any(map(can_paint, models)):
        yield Problem("painter", "Fire support needs someone with a laser painter who may call it.")
    named = Counter(
        model.profile.name for model in models if "unique" in model.profile.tags for _ in range(model.count)
    )
    yield from (Problem(f"unique/{name}", f"There is only one {name}.") for name, count in named.items() if count > 1)
    yield from attached.problems(roster, rules)
    belonging = Belonging(roster, rules)
    for unit in roster.units:
        for model in filter(profile.is_on_foot, unit.models):
            yield from _about(unit, model, allegiance.findings(model, belonging, rules))
    if any(model.post == REINFORCEMENT for model in models):
        text = "Reinforcements need the players' agreement, and add no morale until they arrive."
        yield Problem("reinforcements", text)


def can_paint(model: Model) -> bool:
    return (not profile.is_artificial(model) or "may-call" in model.profile.tags) and profile.may(model, terms.PAINTING)


def armour_points(units: Sequence[Unit], rules: Rulebook) -> tuple[int, Fraction]:
    """Earned, and spent."""
    size = rules["rule:army-limits"].number("squad_for_armour_point")
    earned = sum(sum(model.count for model in unit.models if profile.is_on_foot(model)) >= size for unit in units)
    spent = sum(model.count * model.profile.number("armour_points") for unit in units for model in unit.models)
    return earned, Fraction(spent)


def notes(units: Sequence[Unit], rules: Rulebook) -> list[str]:
    if not units:
        return []
    opening, (earned, spent) = morale.at_the_start(units, rules), armour_points(units, rules)
    losses = opening.start - opening.shaken_at
    spirit = "never shaken" if morale.is_unshakable(units, rules) else f"shaken on losing {losses}"
    found = [f"Morale {opening.start}, {spirit}"]
    return [*found, f"Armour points {number(spent)} of {earned}"] if spent else found


def _squad(unit: Unit, rules: Rulebook) -> Iterator[Finding]:
    limits = rules["rule:army-limits"]
    bound = [model for model in unit.models if not model.effects.has("independent")]
    if (leaders := sum(model.count for model in bound if profile.leads(model))) > 1:
        yield "leaders", f"a squad may have one figure with Leadership, not {leaders}"
    sized = [model.profile for model in unit.models if "largest_squad" in model.profile.figures]
    smallest, largest = ((sized or [limits])[0].number(key) for key in ("smallest_squad", "largest_squad"))
    troopers = [
        model for model in unit.models if (model.profile.kind == "troop" or sized) and not profile.is_hero(model)
    ]
    size = sum(model.count for model in troopers)
    are_loners = all(model.effects.has("sniper-training") for model in troopers if model in bound)
    is_herd = any(model.effects.has("never-alone") for model in unit.models)
    stands_alone = (are_loners and not is_herd) or not all(map(profile.is_on_foot, unit.models))
    if size > largest or (unit.size < smallest and not stands_alone):
        usual = f"{smallest} to {largest} figures" if smallest < largest else counted(int(largest), "figure")
        yield "size", f"a squad is usually {usual}, and this is {counted(size, 'figure')}"
    if unit.size > 1 and not leaders and any("needs-own-leader" in model.profile.tags for model in unit.models):
        yield "leader", "one of them needs Leadership"
    if len({model.post == REINFORCEMENT for model in unit.models}) > 1:
        yield "held back", "a unit is held back as a reinforcement whole, with any crew and passengers, or not at all"


def _model(model: Model, rules: Rulebook) -> Iterator[Finding]:
    if model.profile.kind != "asset":
        check = troops.findings if profile.is_on_foot(model) else machines.findings
        # Some ready-made models break the builder's rules as printed, so only a change is held against one.
        found = list(check(model, rules))
        printed = set(check(stock_model(model.profile, rules), rules)) if found and model.profile.gear else set()
        yield from (each for each in found if each not in printed)
        yield from aliens.findings(model, rules)
    least, most = (rules["rule:army-limits"].number(key) for key in ("least_objective", "most_objective"))
    is_nominated = "objective" in model.profile.tags or (profile.is_vehicle(model) and model.edits.get("morale"))
    if is_nominated and not least <= morale.worth(model, rules) <= most:
        yield "worth", f"an objective is worth {least} to {most} morale points"
