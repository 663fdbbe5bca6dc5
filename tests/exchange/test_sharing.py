"""Share files between two real libraries, and what an import does to what is there."""

import json
import random
import shutil
from contextlib import closing, suppress
from itertools import count

import pytest
from msgspec.structs import replace

from gm_assistant.app.app import App
from gm_assistant.app.exporting import contents_of, export, house_contents
from gm_assistant.app.game_registry import house_rules_id
from gm_assistant.app.importing import clashes, games_on, read_contents, take_in
from gm_assistant.engine.actions import NextPhase
from gm_assistant.errors import UserError
from gm_assistant.exchange.ids import renewed
from gm_assistant.exchange.outbox import Outbox
from gm_assistant.exchange.share import share_file
from gm_assistant.forces.roster import Item, Roster
from gm_assistant.forces.updates import outdated
from gm_assistant.games import GAMES
from gm_assistant.handouts.contents import handout
from gm_assistant.rules.entry import Effect, Entry, Origin
from gm_assistant.rules.house import HouseRules
from gm_assistant.scenarios.campaign import Absentee, Aftermath, Campaign, Chapter, Contingent
from gm_assistant.scenarios.scenario import Posting, Scenario
from tests.exchange.samples import GUNS, SHEET, TABLE, checked
from tests.support import FARM, OUTPOST, PATROL, SYSTEM, model, unit, view_of

TRIES = 16


@pytest.fixture
def friend(first_run, tmp_path):
    """Another GM, who has deleted the samples."""
    with closing(App(GAMES, shutil.copytree(first_run, tmp_path / "friend"))) as app:
        app.transactions.save("", {each.id: None for each in app.transactions.listing()})
        yield app


def bring(app, content, name="army", replacing=False):
    contents = checked(games_on(app.registry), content, name)
    keys = [each.key for each in clashes(contents, app.transactions, app.registry) if replacing]
    return take_in(contents, app.transactions, app.registry, keys)


def shared(app, document):
    return share_file(contents_of(document, app.transactions, app.registry))


def but_for_ids(app, document):
    documents = contents_of(document, app.transactions, app.registry).documents
    return renewed(documents, {key: str(place) for place, key in enumerate(documents)}, map(str, count()).__next__)


@pytest.mark.parametrize("sample", [FARM, PATROL, OUTPOST])
def test_a_scenario_arrives_equal_with_its_rosters(app, friend, sample):
    scenario = app.transactions.need(Scenario, sample)

    first, *rosters = bring(friend, shared(app, scenario))

    assert but_for_ids(friend, friend.transactions.need(Scenario, first.id)) == but_for_ids(app, scenario)
    assert [each.kind for each in rosters] == ["roster"] * 2


def with_campaign(app):
    farm = app.transactions.need(Scenario, FARM)
    orks = app.transactions.need(Roster, farm.sides[0].rosters[0])
    side = replace(farm.sides[0], postings={orks.units[1].id: Posting(arrives="D3")})
    edits, overrides = {orks.units[0].models[0].id: {"T": 9}}, {"weapon:boltgun": {"strength": 5}}
    app.transactions.save("", {FARM: replace(farm, sides=(side, farm.sides[1]), edits=edits, overrides=overrides)})
    game = app.registry.game(SYSTEM)
    away, stores = (Absentee("Lads", model(game, "Ork")),), (Item(game.rules["weapon:Bolt gun"]),)
    contingent = Contingent("orks", "Orks", "#336633", side.rosters[0], away, stores)
    return Campaign("The long war", SYSTEM, FARM, 3, (contingent,), (Chapter("Farm", 1, "gone", "A draw"),))


def test_a_campaign_arrives_with_every_reference_leading_to_the_new_copies(app):
    campaign = with_campaign(app)

    first, scenario, *rosters = bring(app, shared(app, replace(campaign, aftermath=Aftermath("gone", 1))))

    copy = app.transactions.need(Campaign, first.id)
    assert (copy.scenario, copy.roster_ids, copy.aftermath) == (scenario.id, [rosters[0].id], None)
    assert (scenario.name, copy.chapters) == ("The Battle at the Farm 2", campaign.chapters)
    battle = app.battles.get(app.battles.start(copy.scenario)).state.battle
    assert (battle.armies[0].units[0].models[0].edits["T"], battle.timers[-1].turns) == (9, "D3")
    old, new = (app.transactions.need(Roster, each.roster_ids[0]) for each in (campaign, copy))
    assert {each.id for each in old.models()}.isdisjoint(each.id for each in new.models())


def test_an_import_is_one_undo_step(app):
    content, before = shared(app, with_campaign(app)), {each.id for each in app.transactions.listing()}
    bring(app, content)

    app.transactions.undo()

    assert {each.id for each in app.transactions.listing()} == before


def riveters(app):
    """A roster with a profile of the GM's own, whose standard gear is their own too."""
    bring(app, GUNS)
    bring(app, "Name,M,WS,T,Points,Gear\nRiveter,4,3,3,5,rivet gun")
    return Roster("Riveters", SYSTEM, (unit(model(app.registry.game(SYSTEM), "Riveter", "rivet gun")),))


def test_a_roster_brings_the_custom_entries_that_it_needs_and_no_others(app, friend):
    roster = riveters(app)
    bare = replace(roster, units=(unit(model(app.registry.game(SYSTEM), "Riveter")),))

    bring(friend, shared(app, bare))

    assert [each.name for each in friend.registry.house_rules(SYSTEM).entries] == ["Rivet gun", "Riveter"]


def test_a_clashing_entry_is_kept_beside_the_gms_and_what_came_with_it_follows(app, friend):
    bring(friend, GUNS.replace("1,5", "9"))

    first, *_ = bring(friend, shared(app, riveters(app)))

    rules, roster = friend.registry.game(SYSTEM).rules, friend.transactions.need(Roster, first.id)
    assert [rules[f"weapon:{name}"].figures["points"] for name in ("Rivet gun", "Rivet gun 2")] == [9, 1.5]
    assert (rules["creature:Riveter"].gear, list(roster.entries())[1].name) == (("Rivet gun 2",), "Rivet gun 2")
    assert outdated(roster, rules) == []


def test_house_rules_arrive_equal_and_a_second_time_change_nothing(app, friend):
    riveters(app)
    bring(app, TABLE)
    rules = app.registry.game(SYSTEM).rules
    app.house_rules.set_figure(SYSTEM, "weapon:boltgun", "strength", "5")
    app.house_rules.choose_reading(SYSTEM, ruling := rules.entries("ruling")[0], ruling.readings[1].name)
    app.house_rules.write_table(SYSTEM, old := rules["table:Psychic mastery"], old.name, "D6", "1-6 Mastery 1")
    content = share_file(house_contents(SYSTEM, app.registry))

    bring(friend, content)

    assert friend.registry.house_rules(SYSTEM) == app.registry.house_rules(SYSTEM)
    assert bring(friend, content) == []


@pytest.mark.parametrize(("replacing", "strength"), [(False, 6), (True, 5)])
def test_the_gms_own_figure_stays_unless_they_ask(app, friend, replacing, strength):
    app.house_rules.set_figure(SYSTEM, "weapon:boltgun", "strength", "5")
    friend.house_rules.set_figure(SYSTEM, "weapon:boltgun", "strength", "6")

    bring(friend, share_file(house_contents(SYSTEM, app.registry)), replacing=replacing)

    assert friend.registry.game(SYSTEM).rules["weapon:Bolt gun"].figures["strength"] == strength


@pytest.mark.parametrize(
    ("replacing", "figures", "own"), [(False, {}, ["Bolt gun 2"]), (True, {"weapon:boltgun": {"strength": 5}}, [])]
)
def test_a_sheet_changes_the_books_weapon_only_when_asked(app, replacing, figures, own):
    bring(app, "Weapon,Strength,Long\nbolt gun,5,24", replacing=replacing)

    house = app.transactions.need(HouseRules, house_rules_id(SYSTEM))
    assert (house.figures, [each.name for each in house.entries]) == (figures, own)


def test_a_roster_is_replaced_in_its_place_only_when_asked(app):
    [first], [second], [third] = (bring(app, SHEET.replace(",4,", f",{n},"), replacing=n == 6) for n in (4, 5, 6))

    assert (second.name, third.id) == ("army 2", first.id)
    assert [app.transactions.need(Roster, each.id).size for each in (first, second)] == [7, 6]


def test_a_failed_export_leaves_the_old_file(app, tmp_path):
    (path := tmp_path / "farm.csv").write_text("old")

    with pytest.raises(UserError, match=r"End the name with \.json"):
        export(
            contents_of(app.transactions.need(Scenario, FARM), app.transactions, app.registry),
            app.registry.game(SYSTEM),
            path,
            Outbox(app.home),
        )

    assert path.read_text() == "old"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 2', '"version": 3', "newer GM Assistant"),
        ('"gm-assistant"', '"other"', "not a share file"),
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
def test_a_faulty_share_file_is_refused_by_its_cause(app, tmp_path, old, new, cause):
    (path := tmp_path / "war.json").write_bytes(shared(app, with_campaign(app)).replace(old.encode(), new.encode()))

    with pytest.raises(UserError, match=cause):
        read_contents(path, app.registry, None)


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


def test_a_share_file_with_any_value_changed_is_refused_or_can_be_played(app):
    content, games = shared(app, with_campaign(app)), games_on(app.registry)
    played = 0
    for seed in range(TRIES):
        with suppress(UserError):
            contents = checked(games, with_one_value_changed(content, random.Random(seed)))
            _, scenario, *_ = take_in(contents, app.transactions, app.registry)
            session = app.battles.get(app.battles.start(scenario.id))
            session.do(NextPhase())
            played += bool(handout(view_of(app, scenario.id, "gm"), session.game).forces)
    assert 0 < played < TRIES


def own_mutation(app, *effects, **fields):
    """Stored with no checks, as an older release may have done. Gives a share file of the house rules."""
    entry = Entry("mutation", "Third eye", origin=Origin.HOUSE, effects=effects, **fields)
    app.transactions.save("", {house_rules_id(SYSTEM): HouseRules(SYSTEM, entries=(entry,))})
    return share_file(house_contents(SYSTEM, app.registry))


def test_an_own_entry_arrives_with_its_effects(app, friend):
    effect = Effect("hit", add=1, when=("within:6", "in-cover"), unless=("enemy:vehicle",), origin=Origin.HOUSE)
    bring(friend, own_mutation(app, effect))

    assert friend.registry.game(SYSTEM).rules["mutation:Third eye"].effects == (effect,)


@pytest.mark.parametrize(
    ("effect", "cause"),
    [
        (Effect("luck", add=1), "the game declares no amount “luck”"),
        (Effect("hit", add=1, when=("within:far",)), "the game declares no condition “within:far”"),
        (Effect("hit", inflicts="asleep"), "there is no status “asleep”"),
        (Effect("hit", dice="a few"), "a few"),
        (Effect("hit", figure="sights"), "there is no figure called sights"),
    ],
)
def test_an_effect_that_the_game_cannot_use_is_refused_with_its_cause(app, friend, effect, cause):
    with pytest.raises(UserError, match=f"“Third eye”: One of its effects cannot be used: .*{cause}"):
        bring(friend, own_mutation(app, effect))


def test_an_older_own_entry_with_an_unknown_effect_and_tag_still_opens_and_comes_back_from_a_file(app):
    bring(app, own_mutation(app, Effect("luck", add=1), tags=("odd",)), replacing=True)
    game = app.registry.game(SYSTEM)

    assert game.sentences.of(game.rules["mutation:Third eye"]) == ["+1 to “luck” (this game does not act on that)"]
    assert (game.rules.faults(), game.wounds(model(game, "Human", "Third eye"))) == ([], 1)
