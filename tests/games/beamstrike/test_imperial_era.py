"""The Imperial Era supplement, against its printed tables."""

import pytest
from msgspec.structs import replace

from gm_assistant.dice.source import SeededDice
from gm_assistant.exchange.contents import FileContents
from gm_assistant.exchange.readers.recognition import SourceFile, Wishes, read
from gm_assistant.exchange.share import share_file
from gm_assistant.exchange.spreadsheet import as_csv
from gm_assistant.exchange.writers.roster import roster_rows
from gm_assistant.forces.building import ready_units, stock_model
from gm_assistant.forces.editing import equipped
from gm_assistant.forces.factions import Belonging, of_faction
from gm_assistant.forces.pricing import price_of, problems_of
from gm_assistant.forces.roster import Item, Roster
from gm_assistant.games.beamstrike import profile, weapons
from gm_assistant.games.beamstrike import vocabulary as terms
from gm_assistant.generators.interpreter import generate
from gm_assistant.generators.request import GeneratorRequest, read_options
from gm_assistant.scenarios.samples import read_sample
from tests.games.beamstrike.rosters import ruled
from tests.support import calculate, fielded, model, scores, unit

# Training, armour and points, row by row as the book has them. Special ops (18) and the draftee (6) buy their weapons.
LISTS = {
    "Civilians and thugs": "CUA4 RUA18 CUA3 RFI12 RFI12",
    "Imperium": """RLA22 RLA30 RLA31 RLA29 RLA31 VLA43 RLA25 ELA45 VLA27 VLA34 VLA37 ELA45 ELA18 EAD101 VPA74 VPA65
        ELA51 VFI38 RFI29 RFI28 EFI51""",
    "Crimson Rebels": """RFI18 RLA23 RLA25 VFI24 VFI21 VLA36 VFI25 EFI34 ELA52 RUA10 VFI26 VFI18 EPA61 EPA64 HPA82 HPA72
        VPA50 VPA64""",
    "Companies": "ELA35 VLA30 VLA36 VLA29 VLA31 ELA51 RUA15",
    "Merchants": "EFI43 HLA45 RFI14 VFI34 VLA43 VLA33 RFI16 CFI9 VLA38",
    "Mercenaries": "VPA62 RFI12 RFI16 RFI19 RFI19 RFI14 VFI23 RUA6 VFI23",
    "Police": "RFI14 VFI25 RFI13 VPA41 HLA53 RFI15 RFI20 RFI27",
}
# Points, and the bonus to hit.
HEROES = {
    "Crimson Druid": (76, 4),
    "Neinzig": (94, 6),
    "Prophet Egor": (81, 3),
    "Aaron Cyborr Denston": (56, 4),
    "Dave Solo": (64, 5),
    "Neiolos Supranomicon": (66, 5),
    "Lacksie Blue": (72, 4),
    "Yangtze": (120, 6),
    "General Turan": (31, 3),
    "Captain Roger Rasch": (53, 3),
    "High Lord Tamlin": (79, 6),
    "Orson Xymox": (136, 5),
    "Donovann Slann": (70, 5),
    "Jenno Cranvoll": (51, 5),
    "Princess Ann Eeta": (67, 4),
    "Captain Jakk S'Paro": (72, 4),
    "Allorian warrior lord": (82, 4),
    "Draconsian warrior lord": (72, 4),
    "Baron's senior bodyguard": (45, 3),
    "Sentinel officer": (53, 5),
}
FORMATIONS = {
    "Imperial light ground assault group": [162, 149, 149, 195],
    "Imperial battlefield platoon": [149] * 4,
    "Black Guard platoon": [171, 180, 180, 187],
    "Imperial assault dreadnought unit": [404, 138, 15, 15],
    "Imperial power armour unit": [370],
    "Imperial light tank squad": [279 / 3] * 3 + [188],
    "Imperial walker assault group": [318 / 3] * 3 + [149, 149],
    "Rebel raiding party": [220, 228],
    "Rebel armoured column": [258 / 2] * 2 + [72 / 4] * 4 + [140 / 2] * 2,
    # The book adds these two up wrongly, as 203 and as 153 a group.
    "Imperial spec ops tactical unit": [51 + 2 * 45 + 2 * 43, 15, 15],
    "Rebel cleansing avengers": [136] + [26 + 4 * 23 + 25 + 36] * 3,
}
SCENARIOS = {
    "patrol": [500, 500],
    "ambush": [500, 700],
    "checkpoint": [600, 1000],
    "assault": [1000, 1000],
    "assassination": [500, 1000],
    "demolition": [500, 1000],
    "last-stand": [1000, 500],
    "convoy": [500, 1000],
    "total-war": [1500, 1500],
}


def units(game, *names):
    return tuple(each for name in names for each in ready_units(game.rules.find(name), game.rules))


def figure(game, name):
    return units(game, name)[0].models[0]


def warnings(game, members, faction="", era="Imperial Era"):
    return [each.text for each in problems_of(Roster("", game.id, members, era=era, faction=faction), game)]


def listed(game):
    entries = [*game.rules.entries("troop"), *game.rules.entries("robot")]
    return [stock_model(each, game.rules) for each in entries if each.book == "Imperial Era"]


@pytest.mark.parametrize("faction", LISTS)
def test_the_army_lists_have_their_printed_training_armour_and_points(game, faction):
    rows = [each for each in listed(game) if (each.profile.group, each.profile.section) == (faction, "5 Army lists")]
    found = [f"{each.figures['training'][0]}{each.figures['armour']}{game.price(each).total}" for each in rows]
    assert found == LISTS[faction].split()


def test_the_gear_adds_up_to_the_printed_price_wherever_the_summary_does_not_say_otherwise(game):
    differing = 0
    for each in (each for each in listed(game) if not profile.is_hero(each)):
        bare = model(game, f"{each.figures['training']} {each.figures['armour']}")
        parts = game.price(replace(bare, gear=each.gear)).total
        if parts != game.price(each).total:
            differing += 1
            assert f"its parts come to {parts}." in each.profile.summary
    assert differing == 11


def test_heroes_have_their_printed_points_and_bonus_to_hit(game):
    heroes = {name: figure(game, name) for name in HEROES}
    assert {
        name: (game.price(each).total, profile.training(each, game.rules).number("hit") + each.effects.total(terms.HIT))
        for name, each in heroes.items()
    } == HEROES


def test_squads_and_formations_cost_their_printed_totals(game):
    assert {name: [price_of([each], game).total for each in units(game, name)] for name in FORMATIONS} == FORMATIONS


def test_a_printed_figure_draws_no_warning_until_it_is_changed(game):
    pair = model(game, "Regular LA", count=2)
    assert [each.text for one in listed(game) for each in game.problems(unit(one, pair))] == []
    armed = equipped(figure(game, "Imperial lieutenant"), Item(game.rules["weapon:Sun gun"]))
    assert game.price(armed).total == 38 + 20
    assert ["is for PA and AD only" in each.text for each in game.problems(unit(armed))] == [True]


def test_only_a_starred_figure_may_act_alone(game):
    assert warnings(game, units(game, "Imperial lieutenant", "Law officer")) == []
    assert "a squad is usually" in warnings(game, units(game, "Imperial lieutenant", "Imperial trooper"))[0]


def test_the_era_has_no_far_future_weapons_but_for_neinzigs_pistol(game):
    gauss = unit(model(game, "Elite LA", "Leadership", "Gauss rifle"), model(game, "Elite LA", count=2))
    assert warnings(game, (gauss,)) == ["Gauss rifle is not for Imperial Era."]
    assert warnings(game, units(game, "Neinzig"), "Crimson Rebels") == []


def test_neinzigs_pistol_shoots_as_a_gauss_rifle_and_also_in_close_combat(game):
    [pistol] = weapons.carried(stock_model(game.rules["troop:Neinzig"], game.rules))

    assert pistol.figures == game.rules["weapon:Gauss rifle"].figures
    assert {"pistol", "close-assault"} <= set(pistol.tags)
    thief = unit(model(game, "Elite LA", "Leadership", "Neinzig's pistol"), model(game, "Elite LA", count=2))
    assert warnings(game, (thief,)) == ["Neinzig's pistol is not for Imperial Era."]


def test_the_lists_scouts_count_against_the_two_scout_squads(game):
    assert warnings(game, units(game, *["Imperial scout group"] * 3)) == ["An army may have 2 scout squads, not 3."]


def test_attached_aliens_are_at_most_30_per_cent_of_the_army(game):
    aliens = price_of(units(game, "Hibevor squad"), game).total
    assert 149 * 3 / 7 < aliens <= 596 * 3 / 7
    assert warnings(game, units(game, "Imperial battlefield platoon", "Hibevor squad"), "Imperium") == []
    [warning] = warnings(game, units(game, "Imperial combat squad", "Hibevor squad"), "Imperium")
    assert warning.startswith("Attached aliens may be 30% of the army")


def test_an_army_has_each_named_hero_once(game):
    assert warnings(game, units(game, "Neinzig", "Neinzig")) == ["There is only one Neinzig."]


@pytest.mark.parametrize("name", ["army.json", "army.csv"])
def test_a_roster_keeps_its_era_faction_and_price_in_a_file(game, name):
    roster = Roster("Raid", game.id, units(game, "Rebel raiding party"), era="Imperial Era", faction="Crimson Rebels")
    is_share = name.endswith("json")
    content = (
        share_file(FileContents(game.id, {"roster": roster})) if is_share else as_csv(roster_rows(roster, game), ",")
    )
    [back] = read(SourceFile(name, content), [game], Wishes(game.id)).rosters
    assert (back.era, back.faction, price_of(back.units, game).total) == ("Imperial Era", "Crimson Rebels", 448)


def test_yangtze_joins_any_army_of_any_era_but_the_imperiums_and_the_companies(game):
    army = (*units(game, "Rifle squad", "Yangtze"),)
    assert warnings(game, army, "Police") == warnings(game, army, era="Borrowed Time Era") == []
    assert warnings(game, army, "Companies") == ["Yangtze is not for Companies."]


@pytest.mark.parametrize(("faction", "score"), [("Imperium", 6), ("Crimson Rebels", 6), ("Mercenaries", 5)])
def test_mercenaries_are_minus_one_on_troop_rolls_only_when_attached(game, faction, score):
    [squad] = units(game, "Mercenary rifle squad")
    joined = Belonging(Roster("", game.id, faction=faction), game.rules).mustered(squad)
    assert profile.troop_roll(joined.models[1], game.rules).value == score
    assert price_of([joined], game).total == 23 + 4 * 14 + 16
    assert warnings(game, (joined,), faction) == []
    if joined != squad:
        assert "need Attached mercenary" in warnings(game, (squad,), faction)[0]
        assert "should not have" in warnings(game, (joined,), "Mercenaries")[0]


def test_a_mercenary_in_an_imperial_squad_makes_his_own_troop_roll(game):
    squad = fielded(model(game, "Imperial trooper", count=3), model(game, "Mercenary rifleman", "Attached mercenary"))
    rolls = calculate(game, "Troop roll", squad), calculate(game, "Troop roll", squad, who="mercenary")
    assert list(map(scores, rolls)) == [["5+"], ["6"]]


def test_the_supplements_blast_carbine_fires_twice_and_has_no_cone(game):
    other = ruled(game, "Blast carbine's rapid fire")
    [form] = weapons.everything(model(other, "Regular LA", "Blast carbine"), other.rules)
    assert (form.figures["shots"], form.figures.get("cone")) == (2, None)


def test_a_battlesuit_fires_the_weapons_of_one_arm_together(game):
    def arms(name):
        return [[weapon.name for weapon in pack] for pack in weapons.arm_packs(figure(game, name))]

    assert arms("Imperial melee battlesuit") == [["Sun gun"], ["Light minigun"]]
    assert arms("Imperial medium battlesuit") == [
        ["Plasma gun", "Laser rifle"],
        ["Light minigun", "Support gyrobolt gun"],
    ]


def test_a_senior_bodyguard_is_reminded_to_stay_by_his_merchant(game):
    notes = calculate(game, "Movement", fielded(figure(game, "Baron's senior bodyguard")), None).notes
    assert ["within 3″ of the merchant" in each for each in notes] == [True]


@pytest.mark.parametrize("faction", LISTS)
def test_a_generated_force_is_legal_for_its_faction_and_near_its_budget(game, faction):
    source = game.rules["generator:Faction force"]
    order = GeneratorRequest(source, *read_options(source, game.rules, [faction]), points=750)
    force = generate(order, game, SeededDice(1))
    roster = of_faction(Roster("", game.id, force.units, 750), force.faction, game.rules)
    assert (roster.era, roster.faction) == ("Imperial Era", faction)
    assert problems_of(roster, game) == []
    assert price_of(roster.units, game).total >= 735


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_ready_scenario_has_legal_forces_at_the_printed_points(game, name):
    sample = read_sample(game.pack / "scenarios" / "more" / f"imperial-{name}.toml")
    *rosters, _ = sample.documents(name, game.id, game.rules).values()
    assert [each.limit for each in rosters] == SCENARIOS[name]
    for roster in rosters:
        assert problems_of(roster, game) == []
        assert price_of(roster.units, game).total >= 0.95 * roster.limit


@pytest.mark.parametrize(
    ("name", "gear", "faction", "era", "is_allowed"),
    [
        ("Imperial trooper", "Warhammer", "", "", True),
        ("Regular LA", "Warsword", "Imperium", "", True),
        ("Mercenary gunner", "Warsword", "Imperium", "", False),
        ("Rebel devout", "Warhammer", "", "", False),
        ("Rebel devout", "Power glaive", "", "", True),
        ("Rebel warrior support", "Fanatic", "", "", True),
        ("Imperial trooper", "Fanatic", "", "", False),
        ("Pirate captain", "Multiblades", "", "", True),
        ("Merchant baron", "Multiblades", "Merchants", "", False),
        ("Elite LA", "Light sword", "", "Borrowed Time Era", True),
        ("Elite LA", "Light sword", "", "Imperial Era", False),
    ],
)
def test_a_figures_list_or_roster_gives_it_its_allegiance_and_era(game, name, gear, faction, era, is_allowed):
    found = " ".join(warnings(game, (unit(model(game, name, gear)),), faction, era))
    assert ("needs the trait" not in found and "is meant for" not in found) == is_allowed
