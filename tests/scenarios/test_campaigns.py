"""Expected values are the book's: Casualties in the Campaign, the Injury Chart, and Loss of Vehicles and Equipment."""

from collections import Counter
from functools import partial

import pytest
from msgspec.structs import replace

from gm_assistant.desk.campaigns import Next
from gm_assistant.desk.rosters import Force
from gm_assistant.forces.editing import added
from gm_assistant.forces.roster import Roster
from gm_assistant.play.events import Marked, StatusSet
from gm_assistant.scenarios.aftermath import casualties, reckon
from gm_assistant.scenarios.campaign import Aftermath, Campaign
from gm_assistant.scenarios.carrying import Standing
from gm_assistant.scenarios.editing import with_passage, with_posting, with_side
from gm_assistant.scenarios.leaks import leaks
from gm_assistant.scenarios.missions import MISSIONS
from gm_assistant.scenarios.scenario import Scenario
from gm_assistant.scenarios.sequels import sequel
from tests.support import FARM, OUTPOST, PATROL, model, stat_line, unit, unit_named


def slay(table, name, models=None):
    left = 0 if models is None else len(unit_named(table, name).standing) - models
    while len(unit_named(table, name).standing) > left:
        table.wound(unit_named(table, name).id)


def reckoned(table, seed=0, **rulings):
    return reckon(Aftermath(table.id, seed, rulings), table.state, 1, table.game.fates)


def fate_of(reckoning, title):
    return next(fate for fate in reckoning.fates.values() if fate.was.title == title)


def carried(desk, table, following=Next.BLANK, **rulings):
    key = desk.campaigns.take_stock(table.id)
    desk.campaigns.edit(key, "fix", aftermath=Aftermath(table.id, 0, rulings))
    desk.campaigns.carry_forward(key, following)
    return key


def roster_of(desk, key, place):
    return desk.ledger.need(Roster, desk.ledger.need(Campaign, key).contingents[place].roster)


def cantor_injured(table, injury, **more):
    slay(table, "Cantor")
    key = unit_named(table, "Cantor").unit.models[0].id
    rulings = {"": "Injured", "/injury": injury, **{f"/{name}": each for name, each in more.items()}}
    return {"winner": "Marines", "care/marines": "A medi-pack or better"} | {
        key + end: each for end, each in rulings.items()
    }


def test_troops_divide_into_a_half_and_two_quarters_and_the_losers_are_prisoners(table):
    for name in ("Ork squad 2", "Ork squad 3"):
        slay(table, name, 4)

    for seed in range(5):
        fates = [fate for fate in reckoned(table, seed, winner="Marines").fates.values() if fate.was.title == "Ork"]

        assert Counter(fate.verdicts[0].chosen for fate in fates) == {"Knocked out": 4, "Injured": 2, "Dead": 2}
        assert Counter(fate.captor for fate in fates if fate.becomes) == {"marines": 6}
    assert not any(fate.captor for fate in reckoned(table, winner="Nobody").fates.values())


def test_a_character_and_the_odd_trooper_roll_on_the_chart(table):
    slay(table, "Thrugg")
    slay(table, "Ork squad 2", 1)

    verdicts = [
        fate_of(reckoned(table, seed), title).verdicts[0] for seed in range(60) for title in ("Thrugg Bullneck", "Ork")
    ]

    for verdict in verdicts:
        roll = int(verdict.roll.removeprefix("D100: "))
        assert verdict.chosen == ("Knocked out" if roll <= 50 else "Injured" if roll <= 75 else "Dead")
    assert len({verdict.chosen for verdict in verdicts}) == 3


def test_overruling_one_line_leaves_the_others_as_they_fell(table):
    slay(table, "Ork squad 2")
    first, *others = (fate for fate in reckoned(table, 7).fates.values() if fate.unit.name == "Ork squad 2")

    after = reckoned(table, 7, **{first.was.id: "Injured" if first.verdicts[0].chosen == "Dead" else "Dead"})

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
    desk, table, injury, days, meanwhile, for_good
):
    rulings = cantor_injured(table, injury, days="4 days", limb="Limb kept", head="No further harm")
    key = carried(desk, table, wait="The same day", **rulings)
    [absentee] = desk.ledger.need(Campaign, key).contingents[1].away
    assert meanwhile.items() <= stat_line(table.game, absentee.model).items()

    for _ in range(days):
        assert roster_of(desk, key, 1).size == 15
        desk.campaigns.wait(key, 1)

    [cantor] = roster_of(desk, key, 1).units[-1].models
    assert for_good.items() <= stat_line(table.game, cantor).items()
    assert desk.ledger.need(Campaign, key).day == 1 + days


def test_poor_care_multiplies_the_days_and_a_head_wound_can_cost_an_eye(table):
    rulings = cantor_injured(table, "Severe, head", days="3 days", care="× 7", head="Further harm", organ="Blind eye")

    cantor = fate_of(reckoned(table, **rulings | {"care/marines": "None: days × D10"}), "Pedro Cantor").becomes

    assert list(map(str, cantor.items("injury"))) == ["Severe, head (until day 22)", "Blind eye"]


def test_one_who_fights_on_injured_mends_in_the_roster(desk, table):
    key = carried(desk, table, **cantor_injured(table, "Severe, left arm", days="3 days", limb="Limb lost"))
    marines = desk.ledger.need(Campaign, key).contingents[1]

    desk.campaigns.change(key, "return", lambda each: Standing.sent_back(each, marines, marines.away[0]))
    desk.campaigns.wait(key, 2)

    [cantor] = roster_of(desk, key, 1).units[-1].models
    assert list(map(str, cantor.items("injury"))) == ["Useless left arm", "Lost limb (left arm)"]


def test_an_unwounded_character_advances_up_to_a_major_heros_scores(table):
    table.wound(unit_named(table, "Thrugg").id)
    hruk = unit_named(table, "Hruk's squad").standing[0]

    after = reckoned(table, **{f"{hruk.id}/advance": "+1 A"})

    assert fate_of(after, "Hruk").becomes.figures["A"] == hruk.figures["A"] + 1
    assert [(each.chosen, each.roll) for each in fate_of(after, "Thrugg Bullneck").verdicts] == [
        ("No advance", "wounded")
    ]
    assert list(fate_of(after, "Pedro Cantor").verdicts[0].options) == ["No advance"]


def test_each_wreck_adds_a_tenth_for_machines_no_larger_and_alien_ones_start_at_a_quarter(desk, table):
    sizes = ("medium", "small", "large")
    for side in ("orks", "marines"):
        pods = unit(*(model(table.game, f"Landing pod ({size})") for size in sizes), name=f"Pods of {side}")
        desk.rosters.edit(Force(table.id, side), "pods", lambda roster, pods=pods: added(roster, pods))
        slay(table, pods.name)
    wrecks = [each.id for side in ("orks", "marines") for each in unit_named(table, f"Pods of {side}").unit.models]

    after = reckoned(table, winner="Marines", **dict.fromkeys(wrecks, "Written off") | {wrecks[2]: "Repaired"})

    assert [after.fates[each].verdicts[0].options["Repaired"] for each in wrecks] == [
        "1–25",
        "1–35",
        "1–25",
        "1–50",
        "1–60",
        "1–50",
    ]
    key = carried(desk, table, winner="Marines", **dict.fromkeys(wrecks, "Written off") | {wrecks[2]: "Repaired"})
    assert roster_of(desk, key, 1).units[-1].name == "Captured Landing pod (large)"
    assert roster_of(desk, key, 0).size == 21


def test_a_damaged_system_that_is_not_mended_stays_on_the_sheet(desk, table):
    truck = unit(model(table.game, "Road-wheeler (small)"), name="Truck")
    desk.rosters.edit(Force(table.id, "orks"), "truck", lambda roster: added(roster, truck))
    system, key = table.game.rules["rule:Vehicle special damage"].charts[0].rows[0][1], truck.models[0].id
    table.record("hit", Marked(truck.id, (key,), system))

    after = reckoned(table, **{f"{key}/{system}": f"{system}: not mended"})

    assert list(map(str, after.fates[key].becomes.gear)) == [f"Damaged system ({system})"]


def test_the_victors_salvage_special_weapons_and_can_issue_them(desk, table):
    slay(table, "Thrugg")
    thrugg = unit_named(table, "Thrugg").unit.models[0]
    weapons = {
        f"{thrugg.id}/{place}": f"{item} {'salvaged' if place == 1 else 'destroyed'}"
        for place, item in enumerate(thrugg.items("weapon"))
    }
    key = carried(desk, table, winner="Marines", **{thrugg.id: "Dead"}, **weapons)
    marines, pair = desk.ledger.need(Campaign, key).contingents[1], roster_of(desk, key, 1).units[1].models[1]
    assert list(map(str, marines.stores)) == ["Plasma pistol"]

    desk.campaigns.change(key, "issue", lambda each: each.issued(marines, 0, pair.id))

    assert [each.count for each in roster_of(desk, key, 1).models() if "Plasma pistol" in map(str, each.gear)] == [1]
    assert desk.ledger.need(Campaign, key).contingents[1].stores == ()


def test_each_sides_story_tells_only_what_it_could_know(desk, table):
    slay(table, "Thrugg")
    slay(table, "Sentry 1")
    thrugg, sentry = (unit_named(table, name).unit.models[0].id for name in ("Thrugg", "Sentry 1"))
    key = carried(desk, table, winner="Marines", **{thrugg: "Knocked out", sentry: "Dead"})
    following = desk.ledger.need(Campaign, key).scenario

    orks, marines = (desk.scenarios.view(following, side).brief.passages[0].text for side in ("orks", "marines"))

    assert "You were beaten. 20 of your 21" in orks
    assert "Missing: Thrugg Bullneck." in orks
    assert "Marine" not in orks
    assert "You held the field. 15 of your 16" in marines
    assert "- Lost: Marine.\n- Taken: 1 prisoner." in marines
    assert "Thrugg" not in marines


def test_rosters_last_through_a_chain_of_battles_and_the_first_scenario_keeps_its_own(desk):
    before = desk.ledger.need(Roster, f"{FARM}/orks")
    thrugg, _, squad, *_ = before.units
    edits = {"edits": {thrugg.models[0].id: {"WS": 9}}, "overrides": {"weapon:chainsword": {"strength": 9}}}
    desk.scenarios.edit(
        FARM, "set up", lambda each: replace(with_posting(each, "orks", squad.id, is_left_out=True), **edits)
    )
    table = desk.battles.get(desk.battles.start(FARM))
    table.wound(unit_named(table, "Thrugg").id)
    key = carried(desk, table)
    lasting = roster_of(desk, key, 0)
    assert replace(lasting.units[0].models[0], id="") == replace(thrugg.models[0], id="")
    assert lasting.size == 21

    table = desk.battles.get(desk.battles.start(desk.ledger.need(Campaign, key).scenario))
    slay(table, "Ork squad 2")
    assert carried(desk, table, FARM, winner="Marines", wait="3 days later") == key

    campaign = desk.ledger.need(Campaign, key)
    third = desk.ledger.need(Scenario, campaign.scenario)
    assert [(each.name, each.day) for each in campaign.chapters] == [("The Battle at the Farm", 1), ("Battle 2", 2)]
    assert (campaign.day, roster_of(desk, key, 0).size, third.roster_ids) == (5, 16, campaign.roster_ids)
    assert third.battlefield == desk.ledger.need(Scenario, FARM).battlefield
    assert desk.ledger.need(Roster, f"{FARM}/orks") == before
    assert desk.campaigns.take_stock(table.id) == key
    assert desk.ledger.need(Campaign, key).aftermath is None
    assert campaign.name in desk.rosters.used_by(campaign.roster_ids[0])
    desk.ledger.undo()
    assert (roster_of(desk, key, 0), desk.ledger.get(Scenario, campaign.scenario)) == (lasting, None)


@pytest.mark.parametrize("sample", [PATROL, OUTPOST])
def test_the_other_games_carry_their_survivors_and_the_result(desk, sample):
    table = desk.battles.get(desk.battles.start(sample))
    squad = max(table.state.units_of("rebels"), key=lambda each: each.unit.size)
    size = table.state.roster("rebels").size
    slay(table, squad.name, 3)
    lucky = next(each.id for each in squad.unit.models if unit_named(table, squad.name).is_slain(each))

    key = carried(desk, table, Next.PLOT, winner="Imperials", **{lucky: "Fights again"})

    campaign = desk.ledger.need(Campaign, key)
    assert campaign.chapters[0].result.startswith("Imperials won")
    assert desk.battles.get(desk.battles.start(campaign.scenario)).state.roster("rebels").size == size - 2


def next_table(desk, key):
    return desk.battles.get(desk.battles.start(desk.ledger.need(Campaign, key).scenario))


def next_scenario(desk, key):
    return desk.ledger.need(Scenario, desk.ledger.need(Campaign, key).scenario)


def test_a_leg_is_ruined_only_once(desk, table):
    hurt = {"days": "2 days", "limb": "Limb lost"}
    key = carried(desk, table, wait="2 days later", **cantor_injured(table, "Severe, left leg", **hurt))
    table = next_table(desk, key)

    carried(desk, table, **cantor_injured(table, "Severe, left leg", **hurt))

    assert stat_line(table.game, desk.ledger.need(Campaign, key).contingents[1].away[0].model)["M"] == "1"
    desk.campaigns.wait(key, 1)
    [cantor] = roster_of(desk, key, 1).units[-1].models
    assert list(map(str, cantor.items("injury"))) == ["Lost limb (left leg)", "Useless left leg"]
    assert stat_line(table.game, cantor)["M"] == "2"


def test_a_character_who_never_came_on_does_not_advance(table):
    table.record("wait", StatusSet(unit_named(table, "Thrugg").id, "Off table"))

    assert fate_of(reckoned(table), "Thrugg Bullneck").verdicts[0].chosen == "No advance"


def test_a_scenarios_override_holds_in_its_aftermath(desk):
    desk.scenarios.edit(FARM, "rule", lambda each: replace(each, overrides={"rule:salvage": {"chance": 90}}))
    table = desk.battles.get(desk.battles.start(FARM))
    slay(table, "Thrugg")
    key = desk.campaigns.take_stock(table.id)
    desk.campaigns.overrule(key, "winner", "Orks")
    desk.campaigns.overrule(key, unit_named(table, "Thrugg").unit.models[0].id, "Dead")

    verdicts = fate_of(desk.campaigns.reckoning(desk.ledger.need(Campaign, key)), "Thrugg Bullneck").verdicts

    assert list(verdicts[1].options.values()) == ["1–90", "91–100"]


def test_one_who_recovers_while_a_battle_is_being_fought_is_not_lost(desk, table):
    slay(table, "Marine squad 2", 1)
    [hurt] = (each.id for _, each in casualties(table.state.units.values()))
    rulings = {hurt: "Injured", f"{hurt}/injury": "Light, head", f"{hurt}/care": "× 1"}
    key = carried(desk, table, winner="Marines", wait="The same day", **rulings)
    table = next_table(desk, key)
    desk.campaigns.wait(key, 1)

    carried(desk, table)

    assert (table.state.roster("marines").size, roster_of(desk, key, 1).size) == (15, 16)


def test_a_second_battle_of_one_scenario_starts_a_campaign_of_its_own_with_no_more_troops(desk, table):
    key = carried(desk, table)
    first, second = next_table(desk, key), next_table(desk, key)
    carried(desk, first)

    other = carried(desk, second)

    assert other != key
    assert [roster_of(desk, each, 0).size for each in (key, other)] == [21, 21]


def test_split_units_reform_and_those_that_a_player_knows_nothing_of_stay_secret(desk):
    *_, three, four = desk.ledger.need(Roster, f"{FARM}/orks").units
    for each, is_left_out in ((three, False), (four, True)):
        secret = partial(with_posting, side_id="orks", unit_id=each.id, audience=(), is_left_out=is_left_out)
        desk.scenarios.edit(FARM, "secret", secret)
    table = desk.battles.get(desk.battles.start(FARM))
    for name in ("Ork squad 2", "Ork squad 3"):
        table.split_off(unit_named(table, name).standing[-1].id)

    key = carried(desk, table)

    view = desk.scenarios.view(desk.ledger.need(Campaign, key).scenario, "orks")
    assert [each.size for each in roster_of(desk, key, 0).units] == [1, 5, 5, 5, 5]
    assert [each.name for each in view.forces[0].units] == ["Thrugg", "Hruk's squad", "Ork squad 2"]
    assert roster_of(desk, key, 0).unit(four.id) is None
    assert "11 of your 11" in view.brief.passages[0].text


def test_the_story_goes_on_as_the_gm_retold_it_under_the_same_optional_rules(desk, table):
    key = carried(desk, table)
    following = desk.ledger.need(Campaign, key).scenario
    desk.scenarios.edit(
        following, "lie", lambda each: with_passage(each, 1, replace(each.paragraphs[1], text="We won."))
    )

    carried(desk, next_table(desk, key))

    assert next_scenario(desk, key).paragraphs[1].text.startswith("We won.\n\n**Day 2: Battle 2.**")
    assert next_scenario(desk, key).switches == {"Orks hate every enemy": False}


def test_a_side_that_sits_out_a_battle_comes_back_and_one_that_is_wiped_out_does_not(desk):
    three = desk.scenarios.copy(FARM)
    desk.scenarios.add_side(three)
    third = desk.ledger.need(Scenario, three).sides[2].id
    desk.scenarios.edit(three, "field", lambda each: with_side(each, third, rosters=(f"{FARM}/orks",)))
    key = carried(desk, desk.battles.get(desk.battles.start(three)), FARM)
    table = next_table(desk, key)
    assert list(table.state.battle.side_names.values()) == ["Orks", "Marines"]
    table.catch_up(table.state.moment, {each.id: 0 for each in table.state.units_of("orks")})

    carried(desk, table)

    assert next_scenario(desk, key).side_names == {"marines": "Marines", third: "Side 3"}


def test_a_copied_scenarios_other_sides_get_rosters_of_their_own(desk, table):
    desk.scenarios.add_side(FARM)

    following = next_scenario(desk, carried(desk, table, FARM))

    assert len(following.sides) == 3
    assert set(following.roster_ids).isdisjoint(desk.ledger.need(Scenario, FARM).roster_ids)


def test_a_side_that_is_given_another_roster_keeps_its_story_and_its_survivors(desk, table):
    key = carried(desk, table)
    fresh = partial(with_side, side_id="orks", rosters=(f"{FARM}/orks",))
    desk.scenarios.edit(desk.ledger.need(Campaign, key).scenario, "fresh troops", fresh)

    carried(desk, next_table(desk, key))

    assert [len(each.story) for each in desk.ledger.need(Campaign, key).contingents] == [2, 2]
    assert roster_of(desk, key, 0).size == 2 * 21


def test_a_hunt_is_for_the_defenders_own_leader(desk, table):
    standing = desk.campaigns.standing(carried(desk, table))
    roles = {"attacker": "orks", "defender": "marines"}
    aims = tuple(replace(each, side=roles[each.side]) for each in MISSIONS["Hunt"].objectives)

    hunt = sequel(replace(desk.ledger.need(Scenario, FARM), objectives=aims), standing)

    assert [each.model for each in hunt.objectives] == ["Pedro Cantor"] * 2


def test_a_sides_own_dead_are_no_leak_of_an_enemy_with_the_same_title(desk):
    table = desk.battles.get(desk.battles.start(PATROL))
    militia = unit_named(table, "Militia squad")
    table.wound(militia.id, next(each.id for each in militia.standing if each.name == "Medic"))

    following = next_scenario(desk, carried(desk, table, winner="Rebels"))

    assert any("- Lost: Medic." in each.text for each in following.paragraphs)
    assert list(leaks(following, desk.scenarios.forces(following))) == []
