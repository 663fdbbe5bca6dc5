"""What the catalogue lists, in what order, and at what price."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from gm_assistant.builder.catalogue import search, sections
from gm_assistant.builder.choosing import Chooser, Shelf
from gm_assistant.builder.offers import figures_of, offer_of
from gm_assistant.builder.own_entries import first_draft
from gm_assistant.dice.source import SeededDice
from gm_assistant.forces.building import stock_model
from gm_assistant.forces.pricing import price_of, problems_of
from gm_assistant.forces.roster import Roster
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.kinds import Use
from tests.support import model, unit

RT, BS, SW = "rogue-trader", "beamstrike", "star-wars"


def holding(game, *names, row=0, **roster):
    """With a row of the last unit selected, or with None the whole of it."""
    built = Roster("Force", game.id, **roster)
    for name in names:
        entry = game.rules.find(name, ["squad", *game.rules.kinds_for(Use.PROFILE)])
        built = Chooser(game, built).taken(Shelf.UNITS, entry).roster
    unit = built.units[-1] if names else None
    return Chooser(game, built, unit, unit.models[row] if unit and row is not None else None)


def offered(chooser, name, shelf=Shelf.GEAR):
    return offer_of(search(chooser, shelf, name)[0].entries[0], shelf, chooser)


def rows(unit):
    return [(each.count, each.title, each.post) for each in unit.models]


@pytest.mark.parametrize(
    ("system", "name", "row", "shelves"),
    [
        (RT, "Marine squad", 1, list(Shelf)),
        (RT, "Bike", None, [Shelf.GEAR]),
        (BS, "Growwlan war band", 1, list(Shelf)),
        (BS, "Light tank", 0, [Shelf.GEAR]),
        (SW, "Stormtrooper", 0, list(Shelf)),
        (SW, "Darth Vader", 0, [Shelf.GEAR]),
    ],
)
def test_every_price_is_the_change_in_the_total(by_the_book, system, name, row, shelves):
    game = by_the_book(system)
    chooser = holding(game, name, row=row)
    before, wrong, count = price_of(chooser.roster.units, game).total, [], 0
    for shelf in shelves:
        for entry in (entry for section in sections(chooser, shelf) for entry in section.entries):
            after = chooser.taken(shelf, entry).roster
            count += 1
            if chooser.cost(after).points != price_of(after.units, game).total - before:
                wrong.append(entry.name)

    assert (wrong, count > 30) == ([], True)


def test_a_shield_has_one_price_for_a_figure_and_another_for_a_tank(by_the_book):
    game = by_the_book(BS)

    assert str(offered(holding(game, "Regular LA"), "projectile shield").cost) == "+3"
    assert str(offered(holding(game, "Light tank"), "projectile shield").cost) == "+10"


def test_a_price_is_for_all_who_get_it_less_what_they_give_up(game):
    seven = holding(game, "Marine squad", row=1)
    swap = replace(seven, just_one=True, swapping=seven.model.gear[0])

    assert offered(seven, "plasma gun").cost.points == 7 * Fraction(11, 2)
    assert offered(swap, "plasma gun").cost.points == Fraction(11, 2) - 2
    after = swap.taken(Shelf.GEAR, game.rules["weapon:Plasma gun"]).roster.units[0]
    assert [(each.count, each.gear[0].entry.name, each.gear[-1].entry.name) for each in after.models[1:3]] == [
        (6, "Bolt gun", "Powered armour"),
        (1, "Bolt pistol", "Plasma gun"),
    ]


def test_a_price_says_when_it_is_ours(game):
    marine = holding(game, "Marine")

    assert [offered(marine, name).cost.source for name in ("bolt gun", "heavy bolter")] == ["", "our price"]


def test_a_choice_says_what_warning_it_would_bring(game):
    assert offered(holding(game, "Ork"), "graviton gun").objection == "Graviton gun is tech level 8, above Int 6."


def test_figures_are_shown_for_weapons_powers_and_squads(game):
    def figures(link):
        return dict(figures_of(game.rules[link], game))

    assert figures("weapon:Bolt gun").items() >= {"Short": "12″", "Long": "24″", "S": "4"}.items()
    assert figures("power:Cure injury") == {"Level": "1", "Cost": "3", "Range": "touch"}
    assert figures("squad:Marine squad").items() >= {"WS": "4", "Save": "4+"}.items()


@pytest.mark.parametrize(
    ("system", "name", "first"),
    [
        (RT, "Land Raider", "Weapons · Heavy"),
        (RT, "Marine", "Weapons · Basic"),
        (BS, "Light tank", "Weapons · Tank gun"),
        (BS, "Regular LA", "Weapons · Infantry"),
    ],
)
def test_gear_opens_on_what_suits_the_model(by_the_book, system, name, first):
    assert sections(holding(by_the_book(system), name), Shelf.GEAR)[0].title == first


def test_cannon_finds_one_that_the_tank_can_mount(by_the_book):
    tank = holding(by_the_book(BS), "Light tank")
    first = search(tank, Shelf.UNITS, "cannon")[0].entries[0]

    assert (first.group, offer_of(first, Shelf.GEAR, tank).objection) == ("Tank gun", "")


@pytest.mark.parametrize(
    ("system", "names", "faction", "first"),
    [(RT, ["Ork squad"], "", "Ork"), (SW, ["Battle droid"], "", "Separatist"), (BS, [], "Police", "Police")],
)
def test_the_rosters_own_race_comes_first(by_the_book, system, names, faction, first):
    assert sections(holding(by_the_book(system), *names, faction=faction), Shelf.UNITS)[0].title == first


@pytest.mark.parametrize(
    ("system", "names", "crew"),
    [
        (RT, ["Ork squad", "Bike"], [(1, "Ork", "Rider")]),
        (RT, ["Marine squad", "Land Raider"], [(1, "Marine", "Crew")]),
        (RT, ["Imperial Battle Armour"], [(1, "Human", "Crew")]),
        (RT, ["Landing pod (small)"], []),
        (BS, ["Tripod gun"], [(2, "Tripod crewman", "Crew")]),
        (SW, ["E-web"], [(2, "Imperial gunner", "")]),
    ],
)
def test_a_machine_comes_crewed(by_the_book, system, names, crew):
    assert rows(holding(by_the_book(system), *names).unit)[1:] == crew


def test_a_recruit_takes_the_first_empty_post(game):
    def posts(name, recruits):
        unit = holding(game, name).unit
        for _ in range(recruits):
            unit = game.outfitter.recruited(unit, model(game, "Ork"))
        return [each.post for each in unit.models[1:] for _ in range(each.count)]

    assert posts("Bike", 2) == ["Rider", "Passenger", ""]
    assert posts("Land Raider", 3) == ["Crew", "Crew", "Passenger", "Passenger"]


def test_a_heavy_weapon_takes_a_troopers_place(by_the_book):
    game = by_the_book(SW)
    after = holding(game, "Stormtrooper").taken(Shelf.MODELS, game.rules.find("Stormtrooper with heavy blaster")).roster

    assert ([each.count for each in after.models()], list(game.problems(after.units[0]))) == ([8, 1], [])


def test_a_vehicle_shows_its_mounts(game):
    raider = holding(game, "Land Raider")

    # Two las-cannon at 2 and a bolt gun; two targeters and an auto-drive; a driver.
    assert game.outfitter.rooms(raider.model, raider.unit, raider.roster) == [
        ("Weapon points", 5, 5),
        ("Equipment points", 3, 3),
        ("Seats", 1, 10),
    ]


@pytest.mark.parametrize("seed", range(4))
def test_rolled_powers_are_new_and_within_the_psykers_mastery(game, seed):
    def rolled(one, title):
        return next(each for each in game.outfitter.rolls(one) if each.title == title).roll(one, dice)

    dice = SeededDice(seed)
    psyker = rolled(rolled(model(game, "Human", "bolt gun"), "Mastery 4"), "Mastery 2")
    wiser = rolled(psyker, "Roll a power")

    assert (psyker.figures["mastery"], 6 <= psyker.figures["psi_level"] <= 36) == (2, True)
    assert len(wiser.gear) == len(psyker.gear) + 1
    assert {item.entry.figures["level"] for item in wiser.items("power")} <= {1, 2}


def test_a_beamstrike_troop_with_no_package_price_pays_for_its_standard_gear(by_the_book):
    game = by_the_book(BS)
    own = Entry("troop", "Marshal", figures={"training": "Elite", "armour": "LA"}, gear=("Laser rifle",))

    assert game.price(stock_model(own, game.rules)).total == game.price(model(game, "Elite LA", "Laser rifle")).total


def test_a_vehicle_needs_a_driver_unless_it_drives_itself(game):
    def warnings(name):
        unit = holding(game, name).unit
        bare = replace(unit, models=unit.models[:1])
        return [each.text for each in problems_of(Roster("", RT, (bare,)), game)]

    assert (warnings("Bike"), warnings("Land Raider")) == (["Bike: it needs a driver, or an auto-drive."], [])


def test_a_model_of_your_own_starts_as_the_rosters_rank_and_file(game):
    roster = Roster("", game.id, (unit(model(game, "Ork champion"), model(game, "Gretchin", count=5)),))

    draft = first_draft("creature", "Snotling", game, roster)

    assert (draft.group, draft.figures["S"]) == ("Gretchin", game.rules["creature:Gretchin"].figures["S"])


def test_an_empty_beamstrike_roster_is_offered_the_core_troops_before_any_supplements(app):
    listed = sections(holding(app.registry.game(BS)), Shelf.UNITS)
    titles = [each.title for each in listed]

    assert listed[0].entries[0].book == "Core rules"
    assert titles.index("Regular") < min(titles.index("Hibevor"), titles.index("Imperium"))
