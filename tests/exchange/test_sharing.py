"""Share files between two real libraries, and what an import does to what is there."""

import json
import random
import shutil
from contextlib import closing, suppress
from itertools import count

import pytest
from msgspec.structs import replace

from gm_assistant.desk.desk import Desk
from gm_assistant.desk.exporting import export, house_parcel, parcel_of
from gm_assistant.desk.importing import clashes, games_on, read_parcel, take_in
from gm_assistant.desk.shelf import house_rules_id
from gm_assistant.errors import UserError
from gm_assistant.exchange.identities import renewed
from gm_assistant.exchange.outbox import Outbox
from gm_assistant.exchange.share import share_file
from gm_assistant.forces.roster import Item, Roster
from gm_assistant.forces.updates import outdated
from gm_assistant.game.handout import handout
from gm_assistant.rules.house import HouseRules
from gm_assistant.scenarios.campaign import Absentee, Aftermath, Campaign, Chapter, Contingent
from gm_assistant.scenarios.scenario import Posting, Scenario
from gm_assistant.systems import GAMES
from tests.exchange.samples import GUNS, SHEET, TABLE, checked
from tests.support import FARM, OUTPOST, PATROL, SYSTEM, model, unit

TRIES = 16


@pytest.fixture
def friend(first_run, tmp_path):
    """Another GM, who has deleted the samples."""
    with closing(Desk(GAMES, shutil.copytree(first_run, tmp_path / "friend"))) as desk:
        desk.ledger.save("", {each.id: None for each in desk.ledger.listing()})
        yield desk


def bring(desk, content, name="army", replacing=False):
    parcel = checked(games_on(desk.shelf), content, name)
    keys = [each.key for each in clashes(parcel, desk.ledger, desk.shelf) if replacing]
    return take_in(parcel, desk.ledger, desk.shelf, keys)


def shared(desk, document):
    return share_file(parcel_of(document, desk.ledger, desk.shelf))


def but_for_ids(desk, document):
    documents = parcel_of(document, desk.ledger, desk.shelf).documents
    return renewed(documents, {key: str(place) for place, key in enumerate(documents)}, map(str, count()).__next__)


@pytest.mark.parametrize("sample", [FARM, PATROL, OUTPOST])
def test_a_scenario_arrives_equal_with_its_rosters(desk, friend, sample):
    scenario = desk.ledger.need(Scenario, sample)

    first, *rosters = bring(friend, shared(desk, scenario))

    assert but_for_ids(friend, friend.ledger.need(Scenario, first.id)) == but_for_ids(desk, scenario)
    assert [each.kind for each in rosters] == ["roster"] * 2


def with_campaign(desk):
    farm = desk.ledger.need(Scenario, FARM)
    orks = desk.ledger.need(Roster, farm.sides[0].rosters[0])
    side = replace(farm.sides[0], postings={orks.units[1].id: Posting(arrives="D3")})
    edits, overrides = {orks.units[0].models[0].id: {"T": 9}}, {"weapon:boltgun": {"strength": 5}}
    desk.ledger.save("", {FARM: replace(farm, sides=(side, farm.sides[1]), edits=edits, overrides=overrides)})
    game = desk.shelf.game(SYSTEM)
    away, stores = (Absentee("Lads", model(game, "Ork")),), (Item(game.rules["weapon:Bolt gun"]),)
    contingent = Contingent("orks", "Orks", "#336633", side.rosters[0], away, stores)
    return Campaign("The long war", SYSTEM, FARM, 3, (contingent,), (Chapter("Farm", 1, "gone", "A draw"),))


def test_a_campaign_arrives_with_every_reference_leading_to_the_new_copies(desk):
    campaign = with_campaign(desk)

    first, scenario, *rosters = bring(desk, shared(desk, replace(campaign, aftermath=Aftermath("gone", 1))))

    copy = desk.ledger.need(Campaign, first.id)
    assert (copy.scenario, copy.roster_ids, copy.aftermath) == (scenario.id, [rosters[0].id], None)
    assert (scenario.name, copy.chapters) == ("The Battle at the Farm 2", campaign.chapters)
    battle = desk.battles.get(desk.battles.start(copy.scenario)).state.battle
    assert (battle.armies[0].units[0].models[0].edits["T"], battle.timers[-1].turns) == (9, "D3")
    old, new = (desk.ledger.need(Roster, each.roster_ids[0]) for each in (campaign, copy))
    assert {each.id for each in old.models()}.isdisjoint(each.id for each in new.models())


def test_an_import_is_one_undo_step(desk):
    content, before = shared(desk, with_campaign(desk)), {each.id for each in desk.ledger.listing()}
    bring(desk, content)

    desk.ledger.undo()

    assert {each.id for each in desk.ledger.listing()} == before


def riveters(desk):
    """A roster with a profile of the GM's own, whose standard gear is their own too."""
    bring(desk, GUNS)
    bring(desk, "Name,M,WS,T,Points,Gear\nRiveter,4,3,3,5,rivet gun")
    return Roster("Riveters", SYSTEM, (unit(model(desk.shelf.game(SYSTEM), "Riveter", "rivet gun")),))


def test_a_roster_brings_the_custom_entries_that_it_needs_and_no_others(desk, friend):
    roster = riveters(desk)
    bare = replace(roster, units=(unit(model(desk.shelf.game(SYSTEM), "Riveter")),))

    bring(friend, shared(desk, bare))

    assert [each.name for each in friend.shelf.house_rules(SYSTEM).entries] == ["Rivet gun", "Riveter"]


def test_a_clashing_entry_is_kept_beside_the_gms_and_what_came_with_it_follows(desk, friend):
    bring(friend, GUNS.replace("1,5", "9"))

    first, *_ = bring(friend, shared(desk, riveters(desk)))

    rules, roster = friend.shelf.game(SYSTEM).rules, friend.ledger.need(Roster, first.id)
    assert [rules[f"weapon:{name}"].figures["points"] for name in ("Rivet gun", "Rivet gun 2")] == [9, 1.5]
    assert (rules["creature:Riveter"].gear, list(roster.entries())[1].name) == (("Rivet gun 2",), "Rivet gun 2")
    assert outdated(roster, rules) == []


def test_house_rules_arrive_equal_and_a_second_time_change_nothing(desk, friend):
    riveters(desk)
    bring(desk, TABLE)
    rules = desk.shelf.game(SYSTEM).rules
    desk.house_rules.set_figure(SYSTEM, "weapon:boltgun", "strength", "5")
    desk.house_rules.choose_reading(SYSTEM, ruling := rules.entries("ruling")[0], ruling.readings[1].name)
    desk.house_rules.write_table(SYSTEM, old := rules["table:Psychic mastery"], old.name, "D6", "1-6 Mastery 1")
    content = share_file(house_parcel(SYSTEM, desk.shelf))

    bring(friend, content)

    assert friend.shelf.house_rules(SYSTEM) == desk.shelf.house_rules(SYSTEM)
    assert bring(friend, content) == []


@pytest.mark.parametrize(("replacing", "strength"), [(False, 6), (True, 5)])
def test_the_gms_own_figure_stays_unless_they_ask(desk, friend, replacing, strength):
    desk.house_rules.set_figure(SYSTEM, "weapon:boltgun", "strength", "5")
    friend.house_rules.set_figure(SYSTEM, "weapon:boltgun", "strength", "6")

    bring(friend, share_file(house_parcel(SYSTEM, desk.shelf)), replacing=replacing)

    assert friend.shelf.game(SYSTEM).rules["weapon:Bolt gun"].figures["strength"] == strength


@pytest.mark.parametrize(
    ("replacing", "figures", "own"), [(False, {}, ["Bolt gun 2"]), (True, {"weapon:boltgun": {"strength": 5}}, [])]
)
def test_a_sheet_changes_the_books_weapon_only_when_asked(desk, replacing, figures, own):
    bring(desk, "Weapon,Strength,Long\nbolt gun,5,24", replacing=replacing)

    house = desk.ledger.need(HouseRules, house_rules_id(SYSTEM))
    assert (house.figures, [each.name for each in house.entries]) == (figures, own)


def test_a_roster_is_replaced_in_its_place_only_when_asked(desk):
    [first], [second], [third] = (bring(desk, SHEET.replace(",4,", f",{n},"), replacing=n == 6) for n in (4, 5, 6))

    assert (second.name, third.id) == ("army 2", first.id)
    assert [desk.ledger.need(Roster, each.id).size for each in (first, second)] == [7, 6]


def test_a_failed_export_leaves_the_old_file(desk, tmp_path):
    (path := tmp_path / "farm.csv").write_text("old")

    with pytest.raises(UserError, match=r"End the name with \.json"):
        export(
            parcel_of(desk.ledger.need(Scenario, FARM), desk.ledger, desk.shelf),
            desk.shelf.game(SYSTEM),
            path,
            Outbox(desk.home),
        )

    assert path.read_text() == "old"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 1', '"version": 2', "newer GM Assistant"),
        ('"gm-assistant"', '"other"', "not a GM Assistant share file"),
        ('"rogue-trader"', '"chess"', "no game called “chess”"),
        ('"count": 4', '"count": 0', "A count must be from 1 to 500"),
        ('"side": "orks"', '"side": "nobody"', "a side that it does not have"),
        ('"arrives": "D3"', '"arrives": "soon"', "Cannot read “soon” as dice"),
        ('"T": 9', '"T": "tough"', "T: Cannot read “tough”"),
        ('"use": "weapon:Bolt gun"', '"use": "weapon:Nothing"', "does not hold it"),
        ('"use": "creature:Ork"', '"use": "weapon:Bolt gun"', "is no profile"),
        ('"roster": "rogue-trader/farm/orks"', '"roster": "x"', "Orks has no roster in the file"),
        ('"day": 3', '"day": "three"', "Expected `int`"),
    ],
)
def test_a_faulty_share_file_is_refused_by_its_cause(desk, tmp_path, old, new, cause):
    (path := tmp_path / "war.json").write_bytes(shared(desk, with_campaign(desk)).replace(old.encode(), new.encode()))

    with pytest.raises(UserError, match=cause):
        read_parcel(path, desk.shelf, None)


def with_one_value_changed(content, chance):
    places, waiting = [], [content := json.loads(content)]
    for holder in waiting:
        for key in holder if isinstance(holder, dict) else range(len(holder)):
            places.append((holder, key))
            waiting += [holder[key]] * isinstance(holder[key], (dict, list))
    holder, key = chance.choice(places)
    values = ["", "x", "1000D1000", "gm"] if isinstance(holder[key], str) else [0, -1, 10**30, 0.5, "x", [], {}, None]
    holder[key] = chance.choice(values)
    return json.dumps(content)


def test_a_share_file_with_any_value_changed_is_refused_or_can_be_played(desk):
    content, games = shared(desk, with_campaign(desk)), games_on(desk.shelf)
    played = 0
    for seed in range(TRIES):
        with suppress(UserError):
            parcel = checked(games, with_one_value_changed(content, random.Random(seed)))
            _, scenario, *_ = take_in(parcel, desk.ledger, desk.shelf)
            table = desk.battles.get(desk.battles.start(scenario.id))
            table.next_phase()
            played += bool(handout(desk.scenarios.view(scenario.id, "gm"), table.game).forces)
    assert 0 < played < TRIES
