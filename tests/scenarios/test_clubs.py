"""Campaigns of many forces: settling casualties together, standings, games on paper and replacements."""

from collections import Counter

import pytest
from msgspec.structs import replace

from gm_assistant.app import exporting, importing
from gm_assistant.app.campaigns import Next
from gm_assistant.app.rosters import Force
from gm_assistant.errors import UserError
from gm_assistant.exchange.readers.recognition import SourceFile, Wishes, read
from gm_assistant.exchange.share import share_file
from gm_assistant.forces.editing import with_models
from gm_assistant.forces.pricing import price_of
from gm_assistant.forces.roster import Roster
from gm_assistant.scenarios.aftermath import Settlement
from gm_assistant.scenarios.campaign import Campaign, Chapter, Score
from gm_assistant.scenarios.replacements import purse, refills_for
from gm_assistant.scenarios.scenario import Scenario
from gm_assistant.scenarios.standings import as_text
from gm_assistant.upgrade.results import with_scores
from tests.scenarios.test_campaigns import slay
from tests.support import FARM, OUTPOST, PATROL, SYSTEM, unit_named, view_of


class Club:
    def __init__(self, app, sample=FARM):
        scenario = app.transactions.need(Scenario, sample)
        self.app, self.game = app, app.registry.game(scenario.system)
        self.id = app.campaigns.begin(scenario.system, scenario.roster_ids * 2)
        self.ids = [each.id for each in self.campaign.contingents]
        for key, name in zip(self.ids, "ABCD", strict=True):
            app.campaigns.rename_force(self.id, key, name)

    @property
    def campaign(self):
        return self.app.transactions.need(Campaign, self.id)

    def force(self, place):
        return self.campaign.force(self.ids[place])

    def roster(self, place):
        return self.app.transactions.need(Roster, self.force(place).roster)

    def left(self, place):
        return purse(self.app.campaigns.standing(self.id), self.force(place), self.game).left

    def drafts(self, place):
        return refills_for(self.roster(place), self.force(place), self.game)

    def on_paper(self, points, winner=None, losses=(), place=None):
        """The losses are the first force's."""
        scores = [Score(self.ids[force], each) for force, each in points.items()]
        scores[0] = replace(scores[0], losses=losses)
        game = Chapter("Tuesday", 1, "", "", tuple(scores), "" if winner is None else self.ids[winner])
        self.app.campaigns.record(self.id, game, place)

    def some(self, place, count):
        unit, row = max(((u, m) for u in self.roster(place).units for m in u.models), key=lambda each: each[1].count)
        return (replace(unit, models=(replace(row, count=count),)),)


def outcomes(app, key, unit):
    fates = app.campaigns.reckoning(app.transactions.need(Campaign, key)).fates.values()
    return [fate for fate in fates if fate.unit.name == unit and fate.is_casualty]


def test_casualties_are_settled_by_side_or_unit_and_a_new_roll_leaves_other_units_alone(app, session):
    for name in ("Ork squad 2", "Ork squad 3", "Marine squad 2"):
        slay(session, name, 4)
    key = app.campaigns.take_stock(session.id)
    app.campaigns.overrule(key, "winner", "Marines")
    three, marines = outcomes(app, key, "Ork squad 3"), outcomes(app, key, "Marine squad 2")

    app.campaigns.settle(key, Settlement.ROLL, "orks", unit_named(session, "Ork squad 2").id)
    assert outcomes(app, key, "Ork squad 3") == three
    app.campaigns.settle(key, Settlement.DIE, "orks")
    assert [fate.becomes for fate in outcomes(app, key, "Ork squad 3")] == [None] * 4
    app.campaigns.settle(key, Settlement.RECOVER, "orks", unit_named(session, "Ork squad 2").id)
    assert [fate.is_on_hand for fate in outcomes(app, key, "Ork squad 2")] == [True] * 4
    app.campaigns.settle(key, Settlement.ROLL, "orks")

    orks = outcomes(app, key, "Ork squad 2") + outcomes(app, key, "Ork squad 3")
    assert Counter(fate.verdicts[0].chosen for fate in orks) == {"Knocked out": 4, "Injured": 2, "Dead": 2}
    assert outcomes(app, key, "Marine squad 2") == marines


@pytest.mark.parametrize("sample", [PATROL, OUTPOST])
def test_a_game_without_rules_of_recovery_has_a_roll_that_is_marked_as_ours(app, sample):
    session = app.battles.get(app.battles.start(sample))
    squad = max(session.state.units_of("rebels"), key=lambda each: each.unit.size).name
    slay(session, squad, 3)
    key = app.campaigns.take_stock(session.id)

    app.campaigns.settle(key, Settlement.ROLL)

    rolls = [(int(fate.verdicts[0].roll.removeprefix("D6*: ")), fate.is_on_hand) for fate in outcomes(app, key, squad)]
    assert [is_back == (roll >= 4) for roll, is_back in rolls] == [True] * 3


def test_standings_rank_by_wins_draws_and_points_and_level_forces_share_a_place(app):
    club = Club(app)
    app.campaigns.set_player(club.id, club.ids[1], "Sam")

    club.on_paper({0: 9, 1: 2.5}, winner=1)
    club.on_paper({2: 3, 3: 3})

    assert as_text(club.campaign).splitlines()[3:] == [
        "1. B (Sam): played 1, won 1, drawn 0, lost 0, 2½ VP",
        "2. C: played 1, won 0, drawn 1, lost 0, 3 VP",
        "2. D: played 1, won 0, drawn 1, lost 0, 3 VP",
        "4. A: played 1, won 0, drawn 0, lost 1, 9 VP",
    ]
    with pytest.raises(UserError, match="two different forces"):
        app.campaigns.record(club.id, Chapter("Alone", 1, "", "", (Score(club.ids[0]),) * 2))


@pytest.mark.parametrize("sample", [FARM, PATROL, OUTPOST])
def test_losses_on_paper_are_corrected_replaced_out_of_the_budget_and_given_back(app, sample):
    club = Club(app, sample)
    whole, two, one = club.roster(0), club.some(0, 2), club.some(0, 1)
    app.campaigns.set_budget(club.id, 1, 2)
    club.on_paper({0: 1, 1: 0}, 0, two)
    assert (club.roster(0).size, club.left(0), club.left(1)) == (whole.size - 2, 3, 1)

    club.on_paper({0: 1, 1: 0}, 1, one, place=0)
    assert (club.roster(0).size, club.left(0), club.left(1)) == (whole.size - 1, 1, 3)
    [draft], cost = (
        club.drafts(0),
        price_of(whole.units, club.game).total - price_of(club.roster(0).units, club.game).total,
    )
    assert (draft.unit.size, draft.cost) == (1, cost)
    app.campaigns.bring_to_strength(club.id, club.ids[0], draft.unit.name)
    assert (club.roster(0), club.left(0), club.drafts(0)) == (whole, 1 - cost, [])

    app.transactions.undo()
    app.campaigns.record(club.id, None, 0)
    assert (club.roster(0), club.drafts(0), club.force(0).story, club.campaign.chapters) == (whole, [], (), ())


def test_two_pairs_play_at_once_and_a_wiped_out_unit_is_formed_again(app):
    club = Club(app)
    app.campaigns.set_budget(club.id, 50, 0)
    first, second = (app.campaigns.draft_next(club.id, Next.BLANK, pair) for pair in (club.ids[::3], club.ids[1:3]))
    session = app.battles.get(app.battles.start(first))
    assert list(session.state.battle.side_names.values()) == ["A", "D"]
    slay(session, "Ork squad 2")
    club.on_paper({1: 0, 2: 1}, 2)

    assert app.campaigns.take_stock(session.id) == club.id
    app.campaigns.settle(club.id, Settlement.DIE)
    app.campaigns.carry_forward(club.id, Next.LATER)

    assert (club.campaign.planned, club.roster(0).size, club.left(0)) == ([second], 16, 50)
    kept = app.transactions.need(Roster, app.transactions.need(Scenario, first).sides[0].rosters[0])
    assert (kept.name, kept.size) == ("A (day 1)", 21)
    [draft] = club.drafts(0)
    app.campaigns.bring_to_strength(club.id, club.ids[0], "Ork squad 2")
    assert (club.roster(0).size, club.left(0), club.drafts(0)) == (21, 50 - draft.cost, [])


def test_a_model_added_by_hand_is_paid_for_and_fills_the_gap(app):
    club = Club(app)
    app.campaigns.set_budget(club.id, 50, 0)
    club.on_paper({0: 0, 1: 0}, losses=(lost := club.some(0, 2)))
    [row] = lost[0].models

    more = lambda roster: with_models(roster, {row.id}, lambda each: replace(each, count=each.count + 1))  # noqa: E731
    app.rosters.edit(Force(club.force(0).roster), "recruit", more)

    assert ([each.unit.size for each in club.drafts(0)], club.left(0)) == ([1], 50 - club.game.price(row).total)


def test_a_game_on_paper_reaches_the_briefs_that_were_already_written(app, session):
    key = app.campaigns.take_stock(session.id)
    planned = app.campaigns.carry_forward(key, Next.BLANK)
    before = app.transactions.need(Scenario, planned)

    app.campaigns.record(key, Chapter("Tuesday", 2, "", "", (Score("orks"), Score("marines")), "orks"))

    assert view_of(app, planned, "orks").brief.passages[0].text.endswith("**Day 2: Tuesday.** You held the field.")
    app.campaigns.record(key, None, 1)
    assert app.transactions.need(Scenario, planned) == before


def test_a_force_that_joins_during_its_battle_is_not_doubled(app, session):
    key = app.campaigns.create(FARM)
    app.scenarios.edit(
        app.scenarios.copy(FARM), "share", lambda each: replace(each, sides=app.transactions.need(Scenario, FARM).sides)
    )
    app.campaigns.enrol(key, f"{FARM}/orks")

    app.campaigns.carry_forward(app.campaigns.take_stock(session.id), Next.LATER)

    assert [each.size for each in app.campaigns.standing(key).rosters.values()] == [21, 16]


def test_a_share_file_carries_the_club(app):
    club = Club(app)
    app.campaigns.set_budget(club.id, 50, 10)
    app.campaigns.set_player(club.id, club.ids[0], "Sam")
    club.on_paper({0: 4, 1: 0}, 0, club.some(0, 2))
    for pair in (club.ids[:2], club.ids[2:]):
        app.campaigns.draft_next(club.id, Next.BLANK, pair)
    sent, content = club.campaign, share_file(exporting.contents_of(club.campaign, app.transactions, app.registry))

    importing.take_in(
        read(SourceFile("club.json", content), [club.game], Wishes(SYSTEM)), app.transactions, app.registry
    )

    [club.id] = app.transactions.every(Campaign).keys() - {club.id}
    assert as_text(club.campaign).splitlines()[1:] == as_text(sent).splitlines()[1:]
    assert (club.left(0), len(club.campaign.planned), [each.unit.size for each in club.drafts(0)]) == (60, 2, [2])
    app.campaigns.record(club.id, None, 0)
    assert [len(each.models) for each in club.roster(0).units] == [
        len(each.models) for each in app.transactions.need(Roster, f"{FARM}/orks").units
    ]
    assert club.roster(0).size == 21


def test_the_results_of_the_first_release_are_read_into_the_standings():
    forces = [{"id": "a", "name": "Side 1"}, {"id": "b", "name": "Orks", "story": ["**Day 2: Two.** You were beaten."]}]
    results = {"One": "A draw (Side 1 −1½, Orks 12).", "Two": "Side 1 won."}
    chapters = [{"name": name, "day": day, "result": results[name]} for day, name in enumerate(results, 1)]

    one, two = with_scores({"contingents": forces, "chapters": chapters})["chapters"]

    assert (one["winner"], one["scores"]) == ("", [{"force": "a", "points": -1.5}, {"force": "b", "points": 12}])
    assert (two["winner"], [each["force"] for each in two["scores"]]) == ("a", ["a", "b"])


def test_a_new_budget_leaves_the_games_already_played_as_they_were(app):
    club = Club(app)
    app.campaigns.set_budget(club.id, 50, 10)
    club.on_paper({0: 1, 1: 0}, 0)
    app.campaigns.set_budget(club.id, 20, 0)
    club.on_paper({0: 1, 1: 0}, 0)
    assert (club.left(0), club.left(1)) == (50 + 10 + 20, 50 + 20)

    club.on_paper({0: 0, 1: 1}, 1, place=0)
    assert (club.left(0), club.left(1)) == (50 + 20, 50 + 10 + 20)


def test_the_first_budget_covers_the_games_already_played(app):
    club = Club(app)
    club.on_paper({0: 1, 1: 0}, 0)
    app.campaigns.set_budget(club.id, 50, 0)
    app.campaigns.set_budget(club.id, 50, 10)
    assert (club.left(0), club.left(1)) == (60, 50)


def test_casualties_on_paper_recover_as_a_tracked_battles_do(app):
    club = Club(app)
    whole, planned = club.roster(0).size, app.campaigns.draft_next(club.id, Next.BLANK, club.ids[:2])
    scores = Score(club.ids[0], 1, club.some(0, 4)), Score(club.ids[1], 2.5)
    app.campaigns.roll_aftermath(club.id, Chapter("Tuesday", 1, "", "", scores, club.ids[0]), planned)
    app.campaigns.carry_forward(club.id, Next.LATER)

    # Of every four, two were only knocked out, one is injured and one is dead.
    assert (club.roster(0).size, len(club.force(0).away), club.drafts(0)[0].unit.size) == (whole - 2, 1, 1)
    assert ([each.result for each in club.campaign.chapters], club.campaign.planned) == (["A won (A 1, B 2½)."], [])
