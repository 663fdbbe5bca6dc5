"""Expected values are the book's: Casualties in the Campaign, the Injury Chart, and Loss of Vehicles and Equipment."""

from collections import Counter
from functools import partial

import pytest
from msgspec.structs import replace

from gm_assistant.app.campaigns import Next
from gm_assistant.app.rosters import Force
from gm_assistant.battle.events import ModelStatusSet, StatusSet
from gm_assistant.engine.actions import CatchUp, SplitOff, Wound
from gm_assistant.forces.editing import added
from gm_assistant.forces.roster import Roster
from gm_assistant.rules.status import OFF_TABLE
from gm_assistant.scenarios.aftermath import casualties, reckon
from gm_assistant.scenarios.campaign import Aftermath, Campaign
from gm_assistant.scenarios.carry_forward import Standing
from gm_assistant.scenarios.editing import with_passage, with_posting, with_side
from gm_assistant.scenarios.leaks import leaks
from gm_assistant.scenarios.missions import missions
from gm_assistant.scenarios.scenario import Scenario
from gm_assistant.scenarios.sequels import sequel
from tests.battles import as_status
from tests.support import FARM, OUTPOST, PATROL, model, stat_line, unit, unit_named, view_of


def slay(session, name, models=None):
    left = 0 if models is None else len(unit_named(session, name).standing) - models
    while len(unit_named(session, name).standing) > left:
        session.do(Wound(unit_named(session, name).id))


def reckoned(session, seed=0, **rulings):
    return reckon(Aftermath(session.id, seed, rulings), session.state, 1, session.game.fates)


def fate_of(reckoning, title):
    return next(fate for fate in reckoning.fates.values() if fate.was.title == title)


def carried(app, session, following=Next.BLANK, **rulings):
    key = app.campaigns.take_stock(session.id)
    app.campaigns.edit(key, "fix", aftermath=Aftermath(session.id, 0, rulings))
    app.campaigns.carry_forward(key, following)
    return key


def roster_of(app, key, place):
    return app.transactions.need(Roster, app.transactions.need(Campaign, key).contingents[place].roster)


def cantor_injured(session, injury, **more):
    slay(session, "Cantor")
    key = unit_named(session, "Cantor").unit.models[0].id
    rulings = {"": "Injured", "/injury": injury, **{f"/{name}": each for name, each in more.items()}}
    return {"winner": "Marines", "care/marines": "A medi-pack or better"} | {
        key + end: each for end, each in rulings.items()
    }


def test_troops_divide_into_a_half_and_two_quarters_and_the_losers_are_prisoners(session):
    for name in ("Ork squad 2", "Ork squad 3"):
        slay(session, name, 4)

    for seed in range(5):
        fates = [fate for fate in reckoned(session, seed, winner="Marines").fates.values() if fate.was.title == "Ork"]

        assert Counter(fate.verdicts[0].chosen for fate in fates) == {"Knocked out": 4, "Injured": 2, "Dead": 2}
        assert Counter(fate.captor for fate in fates if fate.becomes) == {"marines": 6}
    assert not any(fate.captor for fate in reckoned(session, winner="Nobody").fates.values())


def test_a_character_and_the_odd_trooper_roll_on_the_chart(session):
    slay(session, "Thrugg")
    slay(session, "Ork squad 2", 1)

    verdicts = [
        fate_of(reckoned(session, seed), title).verdicts[0]
        for seed in range(60)
        for title in ("Thrugg Bullneck", "Ork")
    ]

    for verdict in verdicts:
        roll = int(verdict.roll.removeprefix("D100: "))
        assert verdict.chosen == ("Knocked out" if roll <= 50 else "Injured" if roll <= 75 else "Dead")
    assert len({verdict.chosen for verdict in verdicts}) == 3


def test_overruling_one_line_leaves_the_others_as_they_fell(session):
    slay(session, "Ork squad 2")
    first, *others = (fate for fate in reckoned(session, 7).fates.values() if fate.unit.name == "Ork squad 2")

    after = reckoned(session, 7, **{first.was.id: "Injured" if first.verdicts[0].chosen == "Dead" else "Dead"})

    assert after.fates[first.was.id].verdicts[0].chosen != first.verdicts[0].chosen
    assert [after.fates[each.was.id] for each in others] == others


@pytest.mark.parametrize(
    ("injury", "days", "meanwhile", "for_good"),
    [
        ("Light, left leg", 1, {"M": "2"}, {"M": "4"}),
        ("Light, head", 1, {"WS": "5", "Ld": "8"}, {"WS": "6", "Ld": "9"}),
        ("Severe, right leg", 4, {"M": "1"}, {"M": "2"}),
        ("Severe, head", 4, {"M": "0†"}, {"M": "3", "WS": "5", "T": "3", "WP": "8"}),
        ("Severe, body", 4, {"WS": "1", "T": "1", "Ld": "1"}, {"WS": "6", "S": "3", "T": "3"}),
    ],
)
def test_an_injury_keeps_a_model_out_for_its_days_and_then_leaves_its_mark(
    app, session, injury, days, meanwhile, for_good
):
    rulings = cantor_injured(session, injury, days="4 days", limb="Limb kept", head="No further harm")
    key = carried(app, session, wait="The same day", **rulings)
    [absentee] = app.transactions.need(Campaign, key).contingents[1].away
    assert meanwhile.items() <= stat_line(session.game, absentee.model).items()

    for _ in range(days):
        assert roster_of(app, key, 1).size == 15
        app.campaigns.wait(key, 1)

    [cantor] = roster_of(app, key, 1).units[-1].models
    assert for_good.items() <= stat_line(session.game, cantor).items()
    assert app.transactions.need(Campaign, key).day == 1 + days


def test_poor_care_multiplies_the_days_and_a_head_wound_can_cost_an_eye(session):
    rulings = cantor_injured(session, "Severe, head", days="3 days", care="× 7", head="Further harm", organ="Blind eye")

    cantor = fate_of(reckoned(session, **rulings | {"care/marines": "None: days × D10"}), "Pedro Cantor").becomes

    assert list(map(str, cantor.items("injury"))) == ["Severe, head (until day 22)", "Blind eye"]


def test_one_who_fights_on_injured_mends_in_the_roster(app, session):
    key = carried(app, session, **cantor_injured(session, "Severe, left arm", days="3 days", limb="Limb lost"))
    marines = app.transactions.need(Campaign, key).contingents[1]

    app.campaigns.change(key, "return", lambda each: Standing.sent_back(each, marines, marines.away[0]))
    app.campaigns.wait(key, 2)

    [cantor] = roster_of(app, key, 1).units[-1].models
    assert list(map(str, cantor.items("injury"))) == ["Useless left arm", "Lost limb (left arm)"]


def test_an_unwounded_character_advances_up_to_a_major_heros_scores(session):
    session.do(Wound(unit_named(session, "Thrugg").id))
    hruk = unit_named(session, "Hruk's squad").standing[0]

    after = reckoned(session, **{f"{hruk.id}/advance": "+1 A"})

    assert fate_of(after, "Hruk").becomes.figures["A"] == hruk.figures["A"] + 1
    assert [(each.chosen, each.roll) for each in fate_of(after, "Thrugg Bullneck").verdicts] == [
        ("No advance", "wounded")
    ]
    assert list(fate_of(after, "Pedro Cantor").verdicts[0].options) == ["No advance"]


def test_each_wreck_adds_a_tenth_for_machines_no_larger_and_alien_ones_start_at_a_quarter(app, session):
    sizes = ("medium", "small", "large")
    for side in ("orks", "marines"):
        pods = unit(*(model(session.game, f"Landing pod ({size})") for size in sizes), name=f"Pods of {side}")
        app.rosters.edit(Force(session.id, side), "pods", lambda roster, pods=pods: added(roster, pods))
        slay(session, pods.name)
    wrecks = [each.id for side in ("orks", "marines") for each in unit_named(session, f"Pods of {side}").unit.models]

    after = reckoned(session, winner="Marines", **dict.fromkeys(wrecks, "Written off") | {wrecks[2]: "Repaired"})

    assert [after.fates[each].verdicts[0].options["Repaired"] for each in wrecks] == [
        "1–25",
        "1–35",
        "1–25",
        "1–50",
        "1–60",
        "1–50",
    ]
    key = carried(app, session, winner="Marines", **dict.fromkeys(wrecks, "Written off") | {wrecks[2]: "Repaired"})
    assert roster_of(app, key, 1).units[-1].name == "Captured Landing pod (large)"
    assert roster_of(app, key, 0).size == 21


def test_a_damaged_system_that_is_not_mended_stays_on_the_sheet(app, session):
    truck = unit(model(session.game, "Road-wheeler (small)"), name="Truck")
    app.rosters.edit(Force(session.id, "orks"), "truck", lambda roster: added(roster, truck))
    system, key = session.game.rules["rule:Vehicle special damage"].charts[0].rows[0][1], truck.models[0].id
    session.record("hit", ModelStatusSet(truck.id, (key,), as_status(system)))

    after = reckoned(session, **{f"{key}/{as_status(system).key}": f"{system}: not mended"})

    assert list(map(str, after.fates[key].becomes.gear)) == [f"Damaged system ({system})"]


def test_the_victors_salvage_special_weapons_and_can_issue_them(app, session):
    slay(session, "Thrugg")
    thrugg = unit_named(session, "Thrugg").unit.models[0]
    weapons = {
        f"{thrugg.id}/{place}": f"{item} {'salvaged' if place == 1 else 'destroyed'}"
        for place, item in enumerate(thrugg.items("weapon"))
    }
    key = carried(app, session, winner="Marines", **{thrugg.id: "Dead"}, **weapons)
    marines, pair = app.transactions.need(Campaign, key).contingents[1], roster_of(app, key, 1).units[1].models[1]
    assert list(map(str, marines.stores)) == ["Plasma pistol"]

    app.campaigns.change(key, "issue", lambda each: each.issued(marines, 0, pair.id))

    assert [each.count for each in roster_of(app, key, 1).models() if "Plasma pistol" in map(str, each.gear)] == [1]
    assert app.transactions.need(Campaign, key).contingents[1].stores == ()


def test_each_sides_story_tells_only_what_it_could_know(app, session):
    slay(session, "Thrugg")
    slay(session, "Sentry 1")
    thrugg, sentry = (unit_named(session, name).unit.models[0].id for name in ("Thrugg", "Sentry 1"))
    key = carried(app, session, winner="Marines", **{thrugg: "Knocked out", sentry: "Dead"})
    following = app.transactions.need(Campaign, key).scenario

    orks, marines = (view_of(app, following, side).brief.passages[0].text for side in ("orks", "marines"))

    assert "You were beaten. 20 of your 21" in orks
    assert "Missing: Thrugg Bullneck." in orks
    assert "Marine" not in orks
    assert "You held the field. 15 of your 16" in marines
    assert "- Lost: Marine.\n- Taken: 1 prisoner." in marines
    assert "Thrugg" not in marines


def test_rosters_last_through_a_chain_of_battles_and_the_first_scenario_keeps_its_own(app):
    before = app.transactions.need(Roster, f"{FARM}/orks")
    thrugg, _, squad, *_ = before.units
    edits = {"edits": {thrugg.models[0].id: {"WS": 9}}, "overrides": {"weapon:chainsword": {"strength": 9}}}
    app.scenarios.edit(
        FARM, "set up", lambda each: replace(with_posting(each, "orks", squad.id, is_left_out=True), **edits)
    )
    session = app.battles.get(app.battles.start(FARM))
    session.do(Wound(unit_named(session, "Thrugg").id))
    key = carried(app, session)
    lasting = roster_of(app, key, 0)
    assert replace(lasting.units[0].models[0], id="") == replace(thrugg.models[0], id="")
    assert lasting.size == 21

    session = app.battles.get(app.battles.start(app.transactions.need(Campaign, key).scenario))
    slay(session, "Ork squad 2")
    assert carried(app, session, FARM, winner="Marines", wait="3 days later") == key

    campaign = app.transactions.need(Campaign, key)
    third = app.transactions.need(Scenario, campaign.scenario)
    assert [(each.name, each.day) for each in campaign.chapters] == [("The Battle at the Farm", 1), ("Battle 2", 2)]
    assert (campaign.day, roster_of(app, key, 0).size, third.roster_ids) == (5, 16, campaign.roster_ids)
    assert third.battlefield == app.transactions.need(Scenario, FARM).battlefield
    assert app.transactions.need(Roster, f"{FARM}/orks") == replace(before, name="Thrugg's patrol (day 1)")
    assert roster_of(app, key, 0).name == "Thrugg's patrol"
    assert app.campaigns.take_stock(session.id) == key
    assert app.transactions.need(Campaign, key).aftermath is None
    assert campaign.name in app.rosters.used_by(campaign.roster_ids[0])
    app.transactions.undo()
    assert (roster_of(app, key, 0), app.transactions.get(Scenario, campaign.scenario)) == (lasting, None)


@pytest.mark.parametrize("sample", [PATROL, OUTPOST])
def test_the_other_games_carry_their_survivors_and_the_result(app, sample):
    session = app.battles.get(app.battles.start(sample))
    squad = max(session.state.units_of("rebels"), key=lambda each: each.unit.size)
    size = session.state.roster("rebels").size
    slay(session, squad.name, 3)
    lucky = next(each.id for each in squad.unit.models if unit_named(session, squad.name).is_slain(each))

    key = carried(app, session, Next.PLOT, winner="Imperials", **{lucky: "Fights again"})

    campaign = app.transactions.need(Campaign, key)
    assert campaign.chapters[0].result.startswith("Imperials won")
    assert app.battles.get(app.battles.start(campaign.scenario)).state.roster("rebels").size == size - 2


def next_table(app, key):
    return app.battles.get(app.battles.start(app.transactions.need(Campaign, key).scenario))


def next_scenario(app, key):
    return app.transactions.need(Scenario, app.transactions.need(Campaign, key).scenario)


def test_a_leg_is_ruined_only_once(app, session):
    hurt = {"days": "2 days", "limb": "Limb lost"}
    key = carried(app, session, wait="2 days later", **cantor_injured(session, "Severe, left leg", **hurt))
    session = next_table(app, key)

    carried(app, session, **cantor_injured(session, "Severe, left leg", **hurt))

    assert stat_line(session.game, app.transactions.need(Campaign, key).contingents[1].away[0].model)["M"] == "1"
    app.campaigns.wait(key, 1)
    [cantor] = roster_of(app, key, 1).units[-1].models
    assert list(map(str, cantor.items("injury"))) == ["Lost limb (left leg)", "Useless left leg"]
    assert stat_line(session.game, cantor)["M"] == "2"


def test_a_character_who_never_came_on_does_not_advance(session):
    session.record("wait", StatusSet(unit_named(session, "Thrugg").id, OFF_TABLE))

    assert fate_of(reckoned(session), "Thrugg Bullneck").verdicts[0].chosen == "No advance"


def test_a_scenarios_override_holds_in_its_aftermath(app):
    app.scenarios.edit(FARM, "rule", lambda each: replace(each, overrides={"rule:salvage": {"chance": 90}}))
    session = app.battles.get(app.battles.start(FARM))
    slay(session, "Thrugg")
    key = app.campaigns.take_stock(session.id)
    app.campaigns.overrule(key, "winner", "Orks")
    app.campaigns.overrule(key, unit_named(session, "Thrugg").unit.models[0].id, "Dead")

    verdicts = fate_of(app.campaigns.reckoning(app.transactions.need(Campaign, key)), "Thrugg Bullneck").verdicts

    assert list(verdicts[1].options.values()) == ["1–90", "91–100"]


def test_one_who_recovers_while_a_battle_is_being_fought_is_not_lost(app, session):
    slay(session, "Marine squad 2", 1)
    [hurt] = (each.id for _, each in casualties(session.state.units.values()))
    rulings = {hurt: "Injured", f"{hurt}/injury": "Light, head", f"{hurt}/care": "× 1"}
    key = carried(app, session, winner="Marines", wait="The same day", **rulings)
    session = next_table(app, key)
    app.campaigns.wait(key, 1)

    carried(app, session)

    assert (session.state.roster("marines").size, roster_of(app, key, 1).size) == (15, 16)


def test_a_second_battle_of_one_scenario_starts_a_campaign_of_its_own_with_no_more_troops(app, session):
    key = carried(app, session)
    first, second = next_table(app, key), next_table(app, key)
    carried(app, first)

    other = carried(app, second)

    assert other != key
    assert [roster_of(app, each, 0).size for each in (key, other)] == [21, 21]


def test_split_units_reform_and_those_that_a_player_knows_nothing_of_stay_secret(app):
    *_, three, four = app.transactions.need(Roster, f"{FARM}/orks").units
    for each, is_left_out in ((three, False), (four, True)):
        secret = partial(with_posting, side_id="orks", unit_id=each.id, audience=(), is_left_out=is_left_out)
        app.scenarios.edit(FARM, "secret", secret)
    session = app.battles.get(app.battles.start(FARM))
    for name in ("Ork squad 2", "Ork squad 3"):
        session.do(SplitOff(unit_named(session, name).standing[-1].id))

    key = carried(app, session)

    view = view_of(app, app.transactions.need(Campaign, key).scenario, "orks")
    assert [each.size for each in roster_of(app, key, 0).units] == [1, 5, 5, 5, 5]
    assert [each.name for each in view.forces[0].units] == ["Thrugg", "Hruk's squad", "Ork squad 2"]
    assert roster_of(app, key, 0).unit(four.id) is None
    assert "11 of your 11" in view.brief.passages[0].text


def test_the_story_goes_on_as_the_gm_retold_it_under_the_same_optional_rules(app, session):
    key = carried(app, session)
    following = app.transactions.need(Campaign, key).scenario
    app.scenarios.edit(
        following, "lie", lambda each: with_passage(each, 1, replace(each.paragraphs[1], text="We won."))
    )

    carried(app, next_table(app, key))

    assert next_scenario(app, key).paragraphs[1].text.startswith("We won.\n\n**Day 2: Battle 2.**")
    assert next_scenario(app, key).switches == {"orks-hate-every-enemy": False}


def test_a_side_that_sits_out_a_battle_comes_back_and_one_that_is_wiped_out_does_not(app):
    three = app.scenarios.copy(FARM)
    app.scenarios.add_side(three)
    third = app.transactions.need(Scenario, three).sides[2].id
    app.scenarios.edit(three, "field", lambda each: with_side(each, third, rosters=(f"{FARM}/orks",)))
    key = carried(app, app.battles.get(app.battles.start(three)), FARM)
    session = next_table(app, key)
    assert list(session.state.battle.side_names.values()) == ["Orks", "Marines"]
    session.do(CatchUp(session.state.moment, {each.id: 0 for each in session.state.units_of("orks")}))

    carried(app, session)

    assert next_scenario(app, key).side_names == {"marines": "Marines", third: "Side 3"}


def test_a_copied_scenarios_other_sides_get_rosters_of_their_own(app, session):
    app.scenarios.add_side(FARM)

    following = next_scenario(app, carried(app, session, FARM))

    assert len(following.sides) == 3
    assert set(following.roster_ids).isdisjoint(app.transactions.need(Scenario, FARM).roster_ids)


def test_a_side_that_is_given_another_roster_keeps_its_story_and_its_survivors(app, session):
    key = carried(app, session)
    fresh = partial(with_side, side_id="orks", rosters=(f"{FARM}/orks",))
    app.scenarios.edit(app.transactions.need(Campaign, key).scenario, "fresh troops", fresh)

    carried(app, next_table(app, key))

    assert [len(each.story) for each in app.transactions.need(Campaign, key).contingents] == [2, 2]
    assert roster_of(app, key, 0).size == 2 * 21


def test_a_hunt_is_for_the_defenders_own_leader(app, session):
    standing = app.campaigns.standing(carried(app, session))
    roles = {"attacker": "orks", "defender": "marines"}
    hunt = missions().by_flag["Hunt"].objectives
    aims = tuple(replace(each, side=roles[each.side], enemy="") for each in hunt if each.side in roles)

    hunt = sequel(replace(app.transactions.need(Scenario, FARM), objectives=aims), standing)

    assert [each.model for each in hunt.objectives] == ["Pedro Cantor"] * 2


def test_a_sides_own_dead_are_no_leak_of_an_enemy_with_the_same_title(app):
    session = app.battles.get(app.battles.start(PATROL))
    militia = unit_named(session, "Militia squad")
    session.do(Wound(militia.id, next(each.id for each in militia.standing if each.name == "Medic")))

    following = next_scenario(app, carried(app, session, winner="Rebels"))

    assert any("- Lost: Medic." in each.text for each in following.paragraphs)
    assert list(leaks(following, app.scenarios.forces(following), app.scenarios.game(following).rules)) == []
