"""What a GM would regret not having seen to before printing or playing a scenario. It is advice, and never a block."""

from collections.abc import Iterator, Mapping
from enum import Enum, auto
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from gm_assistant.battle.audience import knows
from gm_assistant.battle.battlefield import MapItemKind
from gm_assistant.battle.setup import Objective, Paragraph, Timer
from gm_assistant.forces import updates
from gm_assistant.forces.pricing import Pricer, price_of, problems_of
from gm_assistant.forces.roster import Roster
from gm_assistant.rules import names
from gm_assistant.rules.status import OFF_TABLE
from gm_assistant.scenarios.battle_setup import Forces, fielded, gathered
from gm_assistant.scenarios.drafts import STOPGAP_NAME
from gm_assistant.scenarios.editing import audience_of, passages
from gm_assistant.scenarios.leaks import Leak, leaks
from gm_assistant.scenarios.scenario import Scenario, Side
from gm_assistant.wording import listed, percent

WIDEST_FAIR_GAP = Fraction(1, 4)


class Fix(Enum):
    """What puts a gap right."""

    EDIT_ROSTER = auto()
    CHOOSE_ROSTER = auto()
    NAME_SIDE = auto()
    NAME_SCENARIO = auto()
    EDIT_PASSAGE = auto()
    ADD_BRIEF = auto()
    ADD_OBJECTIVE = auto()
    SET_UP = auto()
    EDIT_MAP = auto()
    ADD_ZONE = auto()


class Gap(NamedTuple):
    """Something that is missing or wrong, and where to put it right."""

    key: str
    """The GM waives it by this."""
    text: str
    fix: Fix
    side: str = ""
    roster: str = ""
    selected: str = ""
    """A unit or a row of models of that roster."""
    passage: int = 0
    is_of_list: bool = False
    """A warning of the army list, which is waived in its roster and so for every scenario."""
    leaves_no_force: bool = False
    """There is no battle without one, so this cannot be waived."""


def gaps_in(scenario: Scenario, rosters: Mapping[str, Roster], game: Pricer) -> list[Gap]:
    """Without those that are waived. `rosters` has, by id, those of its own that have not been deleted."""
    forces = forces_of(scenario, rosters)
    found = [gap for side in scenario.sides for gap in _in_force(scenario, side, rosters, forces, game)]
    found += _uneven(scenario, forces, game)
    found += doubles(scenario, rosters, game)
    found += _unnamed(scenario)
    found += (_placed(leak, scenario) for leak in leaks(scenario, forces, game.rules))
    found += _in_passages(scenario, forces)
    found += (gap for side in scenario.sides for gap in _untold(scenario, side))
    found += (gap for side in scenario.sides for gap in _unplaced(scenario, side, forces))
    return [gap for gap in dict.fromkeys(found) if gap.is_of_list or gap.key not in scenario.waived]


def forces_of(scenario: Scenario, rosters: Mapping[str, Roster]) -> Forces:
    return {side.id: gathered(rosters[key] for key in side.rosters if key in rosters) for side in scenario.sides}


def _in_force(
    scenario: Scenario, side: Side, rosters: Mapping[str, Roster], forces: Forces, game: Pricer
) -> Iterator[Gap]:
    def gap(text: str, fix: Fix) -> Gap:
        return Gap(f"no force/{side.id}", text, fix, side.id, side.rosters[0], leaves_no_force=True)

    if not all(key in rosters for key in side.rosters):
        yield gap(f"The roster of {side.name} has been deleted.", Fix.CHOOSE_ROSTER)
    elif not any(unit.models for unit in forces[side.id]):
        yield gap(f"There are no models in {side.name}.", Fix.EDIT_ROSTER)
    elif not any(unit.models for unit in fielded(scenario, side, forces)):
        yield gap(f"Every unit of {side.name} is left out.", Fix.SET_UP)
    for key in (key for key in side.rosters if key in rosters):
        yield from _in_roster(side, key, rosters[key], game)


def _in_roster(side: Side, roster_id: str, roster: Roster, game: Pricer) -> Iterator[Gap]:
    def gap(key: str, text: str, selected: str = "", is_of_list: bool = False) -> Gap:
        return Gap(key, f"{side.name} · {text}", Fix.EDIT_ROSTER, side.id, roster_id, selected, is_of_list=is_of_list)

    left_out = [unit for unit in roster.units if side.posting(unit.id).is_left_out]
    absent = {unit.id for unit in left_out} | {model.id for unit in left_out for model in unit.models}
    for problem in problems_of(roster, game):
        if problem.key not in roster.waived and problem.about not in absent:
            yield gap(problem.key, problem.text, problem.about, is_of_list=True)
    for unit in roster.units:
        if roster.size and not unit.models and unit.id not in absent:
            yield gap(f"empty/{unit.id}", f"There are no models in {unit.name}.", unit.id)
        for hero in (each for each in unit.models if each.id not in absent and game.is_unarmed_hero(each)):
            yield gap(f"unarmed/{hero.id}", f"{hero.title} is a hero with no weapon.", hero.id)
    if outdated := updates.outdated(roster, game.rules):
        text = f"The rules for {listed(outdated)} have changed since this roster was built."
        yield gap(f"outdated/{side.id}/{'/'.join(outdated)}", text)


def _uneven(scenario: Scenario, forces: Forces, game: Pricer) -> Iterator[Gap]:
    """A side with nothing in it has a gap of its own."""
    costs = ((price_of(fielded(scenario, side, forces), game).total, side) for side in scenario.sides)
    if armed := sorted(((cost, side) for cost, side in costs if cost > 0), key=lambda pair: pair[0]):
        (least, weak), (most, strong) = armed[0], armed[-1]
        if (excess := most / least - 1) > WIDEST_FAIR_GAP:
            text = f"{strong.name} cost {percent(excess)} more than {weak.name}."
            yield Gap(f"points/{strong.id}/{weak.id}", text, Fix.EDIT_ROSTER, weak.id, weak.rosters[0])


def doubles(scenario: Scenario, rosters: Mapping[str, Roster], game: Pricer) -> Iterator[Gap]:
    """Named characters that two sides field. Two in one roster are a warning of that list."""

    def characters(side: Side) -> dict[str, tuple[str, str]]:
        """The roster and the row of each, by name."""
        return {
            model.profile.name: (key, model.id)
            for key in side.rosters
            if key in rosters
            for unit in rosters[key].units
            if not side.posting(unit.id).is_left_out
            for model in unit.models
            if game.is_unique(model.profile)
        }

    for first, second in combinations(scenario.sides, 2):
        taken = characters(first)
        for name, (roster_id, row) in characters(second).items():
            if name in taken:
                text = f"{name} fights for both {first.name} and {second.name}."
                yield Gap(f"double/{first.id}/{second.id}/{name}", text, Fix.EDIT_ROSTER, second.id, roster_id, row)


def _unnamed(scenario: Scenario) -> Iterator[Gap]:
    for side in scenario.sides:
        if STOPGAP_NAME.fullmatch(side.name):
            yield Gap(f"name/{side.id}", f"A side is still called “{side.name}”.", Fix.NAME_SIDE, side.id)
    if STOPGAP_NAME.fullmatch(scenario.name):
        yield Gap("name", f"Every pack will be headed “{scenario.name}”.", Fix.NAME_SCENARIO)


def _placed(leak: Leak, scenario: Scenario) -> Gap:
    """At the first of that side's texts that gives the secret away."""
    if leak.is_in(scenario.name):
        return Gap(leak.key, leak.text, Fix.NAME_SCENARIO, leak.side.id)
    for place, each in enumerate(passages(scenario)):
        if knows(leak.side.id, audience_of(each)) and leak.is_in(_as_players_read(each)):
            return Gap(leak.key, leak.text, Fix.EDIT_PASSAGE, leak.side.id, passage=place)
    return Gap(leak.key, leak.text, Fix.SET_UP if leak.is_in(leak.side.deployment) else Fix.EDIT_MAP, leak.side.id)


def _as_players_read(passage: Paragraph | Objective | Timer) -> str:
    if isinstance(passage, Paragraph):
        return f"{passage.heading} {passage.text}"
    return passage.title if isinstance(passage, Timer) else passage.text


def _in_passages(scenario: Scenario, forces: Forces) -> Iterator[Gap]:
    for place, each in enumerate(passages(scenario)):
        if isinstance(each, Objective):
            faults = list(_in_objective(each, scenario, forces))
        elif isinstance(each, Timer):
            is_unnamed = STOPGAP_NAME.fullmatch(each.title)
            faults = [(f"timer/{each.title}", f"A timer is still called “{each.title}”.")] if is_unnamed else []
        elif not each.text.strip():
            title = f"“{each.heading}”" if each.heading else "A paragraph"
            faults = [(f"unwritten/{each.heading}", f"{title} is empty.")]
        else:
            faults = []
        yield from (Gap(key, text, Fix.EDIT_PASSAGE, passage=place) for key, text in faults)


def _in_objective(objective: Objective, scenario: Scenario, forces: Forces) -> Iterator[tuple[str, str]]:
    """A key and the words for each fault."""
    side, text = objective.side, objective.text
    if not text.strip():
        yield f"nameless/{side}", f"An objective of {scenario.side_names[side]} does not say what it is for."
    elif not objective.points:
        yield f"worthless/{side}/{text}", f"“{text}” is worth no points."
    if objective.counts in ("alive", "target slain"):
        is_own = objective.counts == "alive"
        sides = (each for each in scenario.sides if (each.id == side) == is_own)
        titles = (model.title for each in sides for unit in fielded(scenario, each, forces) for model in unit.models)
        if names.key(objective.model) not in map(names.key, titles):
            whose = "of that side" if is_own else "among its enemies"
            yield f"model/{side}/{objective.model}", f"“{text}” needs a model called “{objective.model}” {whose}."


def _untold(scenario: Scenario, side: Side) -> Iterator[Gap]:
    """An empty paragraph that the side is told has a gap of its own."""
    if not any(knows(side.id, each.audience) and not each.is_rule for each in scenario.paragraphs):
        yield Gap(f"no brief/{side.id}", f"There is no brief for {side.name} to read.", Fix.ADD_BRIEF, side.id)
    aims = {at: each for at, each in enumerate(scenario.objectives, len(scenario.paragraphs)) if each.side == side.id}
    if not aims:
        yield Gap(f"no objective/{side.id}", f"There is no objective for {side.name}.", Fix.ADD_OBJECTIVE, side.id)
    elif not any(knows(side.id, each.audience) for each in aims.values()):
        text = f"Every objective of {side.name} is kept from its player."
        yield Gap(f"untold/{side.id}", text, Fix.EDIT_PASSAGE, side.id, passage=min(aims))


def _unplaced(scenario: Scenario, side: Side, forces: Forces) -> Iterator[Gap]:
    """A side that comes on later needs no zone, but has to be told where."""
    marks = scenario.battlefield.known_to(side.id).marks
    zones = (each for each in marks if each.sort is MapItemKind.ZONE and each.side in ("", side.id))
    tokens = (each for each in scenario.battlefield.marks if each.sort is MapItemKind.UNIT and each.side == side.id)
    postings = [side.posting(unit.id) for unit in fielded(scenario, side, forces)]
    if [*zones, *tokens] or any(each.spot for each in postings):
        return
    away = [each.arrives or OFF_TABLE.id in each.statuses + side.statuses for each in postings]
    if scenario.battlefield.marks and not (away and all(away)):
        yield Gap(f"no zone/{side.id}", f"The map shows {side.name} no deployment zone.", Fix.ADD_ZONE, side.id)
    elif not side.deployment.strip():
        yield Gap(f"no deployment/{side.id}", f"Nothing tells {side.name} where to set up.", Fix.SET_UP, side.id)
