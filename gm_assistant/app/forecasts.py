"""A scenario as a forecast takes it, and the changes that a forecast suggests."""

from collections.abc import Iterator

from msgspec.structs import replace

from gm_assistant.app.app import App
from gm_assistant.errors import UserError
from gm_assistant.exchange import limits
from gm_assistant.forces.roster import Roster, new_id
from gm_assistant.forecast.casting import Casting
from gm_assistant.rules import names
from gm_assistant.scenarios.scenario import Scenario, Side
from gm_assistant.wording import listed


def casting_of(app: App, scenario: Scenario) -> Casting:
    """Without what makes no difference to a forecast, so that writing a brief does not outdate one."""
    bare = replace(scenario, name="", paragraphs=scenario.special_rules, waived=())
    rosters = {side.id: app.scenarios.rosters(side) for side in scenario.sides}
    return Casting(bare, rosters, app.registry.house_rules(scenario.system))


def campaign_rosters(app: App, scenario: Scenario) -> set[str]:
    """Their models are earned and lost in play, so no remedy changes them."""
    return {each for each in scenario.roster_ids if app.campaigns.owner_of(each)}


def roster_notes(app: App, scenario: Scenario, changed: Casting) -> Iterator[str]:
    """What adopting it would do to the rosters of the library."""
    for side, roster_id, was, now in _changes(app, scenario, changed):
        if users := _other_users(app, scenario, side, roster_id):
            yield f"This scenario gets a copy of “{was.name}”, which stays as it is for {listed(users)}."
        else:
            yield f"It changes the roster “{was.name}”."
        if now.limit != was.limit:
            yield f"The limit rises from {was.limit} to {now.limit} points."


def adopt(app: App, scenario_id: str, before: Casting, changed: Casting) -> None:
    """As one undo step. A roster that anything else uses is copied."""
    scenario = app.transactions.need(Scenario, scenario_id)
    if casting_of(app, scenario) != before:
        raise UserError("The scenario has changed since that was found. Search again.")
    sides = {side.id: side for side in changed.scenario.sides}
    rosters: dict[str, Roster] = {}
    for side, roster_id, was, now in _changes(app, scenario, changed):
        if now.size > was.size:
            limits.MODELS.check(now.size, "With that, the roster")
        if _other_users(app, scenario, side, roster_id):
            taken = [*(each.name for each in app.transactions.listing(Roster)), *(r.name for r in rosters.values())]
            copy_id = new_id()
            rosters[copy_id] = replace(now, name=names.unused(f"{now.name} ({scenario.name})", taken))
            fielded = tuple(copy_id if each == roster_id else each for each in sides[side.id].rosters)
            sides[side.id] = replace(sides[side.id], rosters=fielded)
        else:
            rosters[roster_id] = now
    app.transactions.save("make it fair", {**rosters, scenario_id: replace(scenario, sides=tuple(sides.values()))})


def _changes(app: App, scenario: Scenario, changed: Casting) -> Iterator[tuple[Side, str, Roster, Roster]]:
    for side in scenario.sides:
        for roster_id, was in app.scenarios.rosters(side).items():
            if (now := changed.rosters[side.id][roster_id]) != was:
                yield side, roster_id, was, now


def _other_users(app: App, scenario: Scenario, side: Side, roster_id: str) -> list[str]:
    users = app.rosters.used_by(roster_id)
    users.remove(scenario.name)
    return users + [each.name for each in scenario.sides if each.id != side.id and roster_id in each.rosters]
