"""Changes to a scenario. Each returns a changed copy."""

from collections.abc import Sequence
from math import dist

from msgspec.structs import replace

from gm_assistant.battle.audience import GM, GM_TITLE, Audience
from gm_assistant.battle.battlefield import MapItem, MapItemKind
from gm_assistant.battle.setup import Objective, Paragraph, Timer
from gm_assistant.errors import UserError
from gm_assistant.forces.roster import new_id
from gm_assistant.rules import names
from gm_assistant.scenarios.aftermath import DRAW
from gm_assistant.scenarios.scenario import Posting, Scenario
from gm_assistant.scenarios.view import timer_audience

Passage = Paragraph | Objective | Timer
DEEPEST_ZONE = 12
NOT_SIDES = (GM, GM_TITLE, "GM only", "Everyone", DRAW)


def passages(scenario: Scenario) -> list[Passage]:
    return [*scenario.paragraphs, *scenario.objectives, *scenario.timers]


def audience_of(passage: Passage) -> Audience:
    return timer_audience(passage) if isinstance(passage, Timer) else passage.audience


def title_of(passage: Passage, scenario: Scenario) -> str:
    if isinstance(passage, Timer):
        return passage.title
    opening = passage.text.partition("\n")[0][:60]
    if isinstance(passage, Objective):
        return f"{scenario.side_names[passage.side]}: {opening or 'a new objective'}"
    title = passage.heading or opening
    return f"§ {title or 'Special rule'}" if passage.is_rule else title or "A new paragraph"


def new_objective(scenario: Scenario, side_id: str = "") -> Objective:
    """Known to its side. With none given, that is the side that has the fewest."""
    scorers = [each.side for each in scenario.objectives]
    side_id = side_id or min(scenario.side_names, key=scorers.count)
    return Objective(side_id, "", 1, (side_id,))


def handed_to(objective: Objective, side_id: str) -> Objective:
    """One that only its own side knew of is then known only to its new side."""
    audience = (side_id,) if objective.audience == (objective.side,) else objective.audience
    return replace(objective, side=side_id, audience=audience)


def with_passage(scenario: Scenario, place: int, passage: Passage | None) -> Scenario:
    """None deletes it."""
    changed = [passage if index == place else each for index, each in enumerate(passages(scenario))]
    titles = [each.title for each in changed if isinstance(each, Timer)]
    if isinstance(passage, Timer) and titles.count(passage.title) > 1:
        raise UserError(f"There is a timer called “{passage.title}” already.")
    return _with_passages(scenario, [_following(each, scenario, place, passage) for each in changed])


def _with_passages(scenario: Scenario, changed: Sequence[Passage | None]) -> Scenario:
    return replace(
        scenario,
        paragraphs=tuple(each for each in changed if isinstance(each, Paragraph)),
        objectives=tuple(each for each in changed if isinstance(each, Objective)),
        timers=tuple(each for each in changed if isinstance(each, Timer)),
    )


def _following(part: Passage | None, before: Scenario, place: int, new: Passage | None) -> Passage | None:
    """A timer names what it starts and what it scores, so it follows a change to either."""
    old = passages(before)[place]
    if isinstance(part, Timer) and isinstance(old, Timer) and part.starts == old.title:
        return replace(part, starts=new.title if isinstance(new, Timer) else "")
    if isinstance(part, Timer) and part.place_scored(before.objectives) == place - len(before.paragraphs):
        return replace(part, scores=new.text if new else "")
    return part


def with_added(scenario: Scenario, passage: Passage) -> Scenario:
    field = {Paragraph: "paragraphs", Objective: "objectives", Timer: "timers"}[type(passage)]
    return replace(scenario, **{field: (*getattr(scenario, field), passage)})


def with_side(scenario: Scenario, side_id: str, **changes: object) -> Scenario:
    sides = (replace(side, **changes) if side.id == side_id else side for side in scenario.sides)
    return replace(scenario, sides=tuple(sides))


def with_posting(scenario: Scenario, side_id: str, unit_id: str, **changes: object) -> Scenario:
    [side] = [side for side in scenario.sides if side.id == side_id]
    posting = replace(side.posting(unit_id), **changes)
    if posting.audience == (side_id,):
        posting = replace(posting, audience=None)
    postings = {unit: each for unit, each in (side.postings | {unit_id: posting}).items() if each != Posting()}
    return with_side(scenario, side_id, postings=postings)


def with_side_named(scenario: Scenario, side_id: str, name: str) -> Scenario:
    if names.key(name) in map(names.key, NOT_SIDES):
        raise UserError(f"“{name}” means something else in a list of sides. Choose another name.")
    if any(names.same(side.name, name) for side in scenario.sides if side.id != side_id):
        raise UserError(f"There is a side called “{name}” already.")
    return with_side(scenario, side_id, name=name)


def with_moved(scenario: Scenario, place: int, step: int) -> Scenario:
    """A passage changes places with its neighbour of the same sort."""
    every = passages(scenario)
    if not (0 <= place + step < len(every) and type(every[place]) is type(every[place + step])):
        return scenario
    every[place], every[place + step] = every[place + step], every[place]
    return _with_passages(scenario, every)


def with_zone(scenario: Scenario, side_id: str) -> Scenario:
    """A deployment zone along the edge of the table that is farthest from the other sides' places."""
    table = scenario.battlefield
    width, depth = table.width, table.depth
    deep = min(DEEPEST_ZONE, width / 4, depth / 4)
    edges = (
        (width / 2, depth - deep / 2, width, deep),
        (width / 2, deep / 2, width, deep),
        (deep / 2, depth / 2, deep, depth - 2 * deep),
        (width - deep / 2, depth / 2, deep, depth - 2 * deep),
    )
    taken = [(each.x, each.y) for each in table.marks if each.sort in (MapItemKind.ZONE, MapItemKind.UNIT)]
    # Two sides face each other across the table's depth.
    free = edges[:2] if len(scenario.sides) == 2 else edges
    edge = max(free, key=lambda box: min((dist(box[:2], place) for place in taken), default=0))
    label = f"{scenario.side_names[side_id]} set up here"
    zone = MapItem(new_id(), MapItemKind.ZONE, *edge, label=label, audience=(side_id,), side=side_id)
    return replace(scenario, battlefield=table.with_item(zone))


def with_first(scenario: Scenario, side_id: str) -> Scenario:
    return replace(scenario, sides=tuple(sorted(scenario.sides, key=lambda side: side.id != side_id)))


def without_side(scenario: Scenario, side_id: str) -> Scenario:
    """Its objectives, timers and map items go with it. What it alone was told is left to the GM."""
    for place, each in reversed(list(enumerate(passages(scenario)))):
        if not isinstance(each, Paragraph) and side_id in (each.side, isinstance(each, Objective) and each.enemy):
            scenario = with_passage(scenario, place, None)
    items = (item for item in scenario.battlefield.marks if item.side != side_id)
    return replace(
        scenario,
        sides=tuple(side for side in scenario.sides if side.id != side_id),
        battlefield=replace(scenario.battlefield, marks=tuple(items)),
    )
