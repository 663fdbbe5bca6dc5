"""Changes to a campaign's roster, made while its battle is on, outlast the battle."""

import pytest
from msgspec.structs import replace

from gm_assistant.app.campaigns import Next
from gm_assistant.app.rosters import Force
from gm_assistant.battle.events import Wounded
from gm_assistant.engine.actions import Wound
from gm_assistant.forces import editing
from gm_assistant.forces.roster import Item, Roster
from gm_assistant.scenarios.aftermath import casualties
from gm_assistant.scenarios.campaign import Aftermath, Campaign
from tests.support import model, unit, unit_named

SQUAD, PISTOL = "Ork squad 2", "Needle pistol"


class SecondBattle:
    """Of a campaign whose Orks came through the Farm unhurt, and have a pistol in store."""

    def __init__(self, app, first):
        self.app, self.session = app, first
        self.carry()
        orks, marines = self.campaign.contingents
        stores = (Item(first.game.rules[f"weapon:{PISTOL}"]),)
        app.campaigns.edit(self.key, "salvage", contingents=(replace(orks, stores=stores), marines))
        self.session = app.battles.get(app.battles.start(self.campaign.scenario))

    @property
    def campaign(self):
        return self.app.transactions.need(Campaign, self.key)

    @property
    def orks(self):
        return self.campaign.contingents[0]

    @property
    def roster(self):
        return self.app.transactions.need(Roster, self.orks.roster)

    def unit(self, name):
        return next(each for each in self.roster.units if each.name == name)

    def edit(self, change, *arguments):
        self.app.rosters.edit(Force(self.orks.roster), "edit", lambda roster: change(roster, *arguments))

    def issue(self, row):
        self.app.campaigns.change(self.key, "issue", lambda each: each.issued(self.orks, 0, row.id))

    def slay(self, name, count):
        left = len(unit_named(self.session, name).standing) - count
        while len(unit_named(self.session, name).standing) > left:
            self.session.do(Wound(unit_named(self.session, name).id))

    def carry(self, fate="Dead"):
        self.key = self.app.campaigns.take_stock(self.session.id)
        rulings = {each.id: fate for _, each in casualties(self.session.state.units.values())} | {"winner": "Marines"}
        self.app.campaigns.edit(self.key, "fix", aftermath=Aftermath(self.session.id, 0, rulings))
        self.app.campaigns.carry_forward(self.key, Next.BLANK)

    def pistols(self):
        """In the roster, with the absent, and in store."""
        places = (
            [item for each in self.roster.models() for item in each.gear * each.count],
            [item for each in self.orks.away for item in each.model.gear],
            self.orks.stores,
        )
        return [sum(item.count for item in items if item.entry.name == PISTOL) for items in places]


@pytest.fixture
def second(app, session):
    return SecondBattle(app, session)


def plain_orks(second):
    return max(second.unit(SQUAD).models, key=lambda row: row.count)


@pytest.mark.parametrize("losses", [0, 2])
def test_salvage_goes_to_a_survivor(second, losses):
    size = second.roster.size
    second.issue(plain_orks(second))
    second.slay(SQUAD, losses)

    second.carry()

    assert (second.pistols(), second.roster.size) == ([1, 0, 0], size - losses)


@pytest.mark.parametrize(("fate", "pistols"), [("Dead", [0, 0, 1]), ("Knocked out", [0, 1, 0])])
def test_salvage_stays_with_a_prisoner_and_returns_from_the_dead(second, fate, pistols):
    second.issue(plain_orks(second))
    second.slay(SQUAD, second.unit(SQUAD).size)

    second.carry(fate)

    assert second.pistols() == pistols


def test_salvage_that_is_given_in_the_battle_too_is_not_doubled(second):
    [pistol] = second.orks.stores
    second.issue(plain_orks(second))
    bearer = next(each for each in second.unit(SQUAD).models if pistol in each.gear)
    twins = (each for each in unit_named(second.session, SQUAD).unit.models if each.gear == bearer.gear[:-1])
    ids = {next(each.id for each in twins if each.leader == bearer.leader)}
    second.app.rosters.edit(
        Force(second.session.id, "orks"),
        "give",
        lambda r: editing.with_models(r, ids, lambda m: editing.equipped(m, pistol)),
    )

    second.carry()

    assert second.pistols() == [1, 0, 0]


def test_names_figures_and_gear_are_kept_beside_the_losses(second):
    squad = second.unit(SQUAD)
    second.edit(editing.with_unit, squad.id, lambda each: replace(each, name="Da Boyz"))
    second.edit(editing.with_models, {squad.id}, lambda each: replace(each, gear=(), edits={"WS": 6}))
    second.slay(SQUAD, 1)

    second.carry()

    assert second.unit("Da Boyz").size == squad.size - 1
    assert all((each.gear, each.edits) == ((), {"WS": 6}) for each in second.unit("Da Boyz").models)


def test_units_that_are_split_deleted_or_added_are_neither_doubled_nor_lost(second, game):
    size, gone, row = second.roster.size, second.unit("Ork squad 3"), plain_orks(second)
    second.edit(editing.split, second.unit(SQUAD).id, row.id)
    second.edit(editing.without, {gone.id})
    second.edit(editing.added, unit(model(game, "Gretchin", count=7), name="Runts"))
    planned = [(each.name, each.size) for each in second.roster.units]

    second.carry()

    assert [(each.name, each.size) for each in second.roster.units] == planned
    assert second.roster.size == size - gone.size + 7


def test_survivors_outlast_a_roster_that_was_deleted(second):
    size = second.roster.size
    second.app.delete(second.orks.roster, "Orks")
    second.app.campaigns.wait(second.key, 1)

    second.carry()

    assert second.roster.size == size


def test_no_row_of_survivors_is_longer_than_a_row_may_be(game):
    assert [row.count for row in editing.grouped([model(game, "Ork")] * 501)] == [500, 1]


def test_the_dead_stay_dead_when_their_unit_joins_another(second):
    size = second.roster.size
    second.slay(SQUAD, 3)
    second.edit(editing.merged, second.unit(SQUAD).id, second.unit("Ork squad 3").id)

    second.carry()

    assert second.roster.size == size - 3


def test_recruits_are_not_taken_for_the_dead_that_they_replace(second):
    size, squad = second.roster.size, second.unit(SQUAD)
    second.slay(SQUAD, squad.size)
    second.edit(editing.without, {squad.id})
    second.edit(editing.added, editing.copied(replace(squad, models=tuple(replace(m, name="") for m in squad.models))))

    second.carry()

    assert second.roster.size == size


def test_a_change_to_a_whole_unit_does_not_bring_back_a_dead_gunner(second, game):
    squad, scanner = second.unit(SQUAD), Item(game.rules["equipment:Bio-scanner"])
    second.issue(plain_orks(second))
    second.session = second.app.battles.get(second.app.battles.start(second.campaign.scenario))
    fighting = unit_named(second.session, SQUAD)
    [gunner] = (each for each in fighting.unit.models if PISTOL in map(str, each.gear))
    second.session.record("slain", Wounded(fighting.id, {gunner.id: 1}, (gunner.id,), ""))
    second.edit(editing.with_models, {squad.id}, lambda each: editing.equipped(each, scanner))

    second.carry()

    assert second.pistols() == [0, 0, 0]
    assert [each.gear[-1] for each in second.unit(SQUAD).models for _ in range(each.count)] == [scanner] * (
        squad.size - 1
    )
    assert second.orks.stores == (scanner,)
