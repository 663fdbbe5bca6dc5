import re

import pytest
from msgspec.structs import replace

from gm_assistant.forces.roster import Item, Model
from gm_assistant.games import GAMES
from gm_assistant.handouts.contents import Part
from gm_assistant.plugin.game import Game, Stat
from gm_assistant.rules.entry import Effect, Entry, Origin
from gm_assistant.rules.kinds import FigureSpec, Kind, Use
from tests.printing.packs import bookmarks, misplaced_text, pack_of, page_texts, text_of
from tests.support import model, unit


def sheets(game, *units, **options):
    return text_of(pack_of(game, *units, parts={Part.SHEETS}, **options))


def test_a_sheet_has_a_box_for_each_wound_and_each_rule_follows_once(game):
    mob = unit(model(game, "Ork", "Bolt gun", count=2), name="Mob")
    boss = unit(model(game, "Ork minor hero", "Bolt gun", "Flamer"), name="Boss")

    text = sheets(game, mob, boss)

    assert "2 × Ork 4 3 3 3 4 1 2 1 7 6 7 7 – 7¼ Weapons Bolt gun Mob Ork ¹☐ ²☐ Notes" in text
    assert "Boss Ork minor hero ¹☐☐ Notes" in text
    assert text.count("Bolt gun 12″ 24″ +1 – 4 1 −1") == 1


def test_like_units_share_a_sheet_and_each_has_its_own_boxes(game):
    mobs = [unit(model(game, "Ork", "Bolt gun", count=size), name=f"Mob {size}") for size in (2, 3)]

    text = sheets(game, mobs[0], unit(model(game, "Ork", "Flamer"), name="Burner"), mobs[1])

    assert text.count("Pts each") == 2
    assert "Mob 2 and Mob 3 2 units" in text
    assert "Mob 2 2 models · 14½ points Ork ¹☐ ²☐ Notes Mob 3 3 models · 21¾ points Ork ¹☐ ²☐ ³☐ Notes" in text


def test_too_many_like_units_for_one_sheet_begin_another(game):
    pdf = pack_of(game, *(unit(model(game, "Ork", count=2), name=f"Mob {n}x") for n in range(60)), parts={Part.SHEETS})

    assert text_of(pdf).count("☐") == 120
    assert all("Pts each" in text and "continued" not in text for text in page_texts(pdf))


def test_a_machines_sheet_shows_its_mounts(game, by_the_book):
    beamstrike = by_the_book("beamstrike")
    tank = model(beamstrike, "Heavy tank", "Tracked", "40-50mm gun", "AI-turret", "2 x Laser rifle")

    raider, text = (
        sheets(game, unit(model(game, "Land Raider", "2 x Las-cannon", "Bolt gun"))),
        sheets(beamstrike, unit(tank)),
    )

    # A heavy weapon takes 2 weapon points, and a basic one 1.
    assert "Mount 1 Las-cannon Mount 2 Las-cannon Mount 3 Bolt gun Room 5 of 5 weapon points used" in raider
    assert "Turret, all round 40-50mm gun AI-turret 2 × Laser rifle" in text
    assert "Room 1 of 3 main gun space and 1 of 5 auxiliary spaces used" in text


def test_a_sheet_has_the_effects_of_the_gms_own_profile_and_gear_in_words(game):
    keen = Effect("hit", add=1, when=("in-cover",), origin=Origin.HOUSE)
    eye = Entry("mutation", "Third eye", summary="It never blinks.", origin=Origin.HOUSE, effects=(keen,))
    tough = (Effect("T", add=1, origin=Origin.HOUSE),)
    seer = replace(game.rules["creature:Human"], name="Seer", id="", origin=Origin.HOUSE, effects=tough)

    text = sheets(game, unit(replace(model(game, "Human"), profile=seer, gear=(Item(eye),))))

    assert "+1 to its score to hit when it shoots, when the target is in cover. It never blinks." in text
    assert "+1 to its T." in text


def test_machines_psykers_and_counted_ammunition_have_tracks(game):
    seer = model(game, "Human", "Hammerhand", "Vortex grenade", "Vortex grenade", psi_level=9, mastery=1)

    text = sheets(game, unit(model(game, "Land Speeder")), unit(seer), unit(model(game, "Imperial Battle Armour")))

    assert f"Damage, no. 1 {' '.join(map(str, range(15, 0, -1)))} " in text
    assert "Psi-points, no. 1 9 8 7 6 5 4 3 2 1 " in text
    assert text.partition("Vortex grenade ¹")[2].partition("Unit")[0].count("☐") == 2
    assert "Damage ¹☐☐☐☐☐☐ " in text
    assert all(each in text for each in ("Hammerhand. Level 1, Cost 2", "Special damage to vehicles", "Psychic save"))
    assert "Special damage to robots" not in text


def test_each_unit_can_have_a_page_of_its_own(game):
    units = [unit(model(game, "Ork", "Bolt gun"), name=f"Mob {number}") for number in (1, 2, 3)]

    pdf = pack_of(game, *units, parts={Part.SHEETS}, page_for_each_unit=True)

    assert bookmarks(pdf)[1:] == [(1, "Mob 1", 0), (1, "Mob 2", 1), (1, "Mob 3", 2)]
    assert ["Bolt gun 12″" in text for text in page_texts(pdf)] == [True] * 3


@pytest.mark.parametrize("system", [each.id for each in GAMES])
def test_everything_in_the_catalogue_prints_with_no_text_off_the_page_or_overlapping(by_the_book, system):
    game = by_the_book(system)
    gear, profiles = (
        [entry for kind in game.rules.kinds_for(use) for entry in game.rules.entries(kind)]
        for use in (Use.GEAR, Use.PROFILE)
    )
    everyone = [Model(str(place), entry) for place, entry in enumerate(profiles)]
    items = tuple(map(Item, gear))
    bearers = [replace(everyone[0], gear=items[start : start + 5]) for start in range(0, len(items), 5)]
    hoarder = replace(everyone[0], name="Long " * 60, gear=items[:80], count=60)
    units = unit(*bearers, hoarder), unit(*everyone), unit(name="Empty")

    pdf = pack_of(game, *units, parts=set(Part) - {Part.CARDS, Part.TEMPLATES}, paper="letter")

    text = text_of(pdf).replace(" ", "")
    assert [each.name for each in gear + profiles if each.name.replace(" ", "") not in text] == []
    assert misplaced_text(pdf) == []


@pytest.mark.parametrize("system", ["rogue-trader", "beamstrike", "star-wars"])
def test_every_weapons_row_fits_the_narrower_paper_too(by_the_book, system):
    game = by_the_book(system)
    weapons, [trooper, *_] = game.rules.entries("weapon"), game.manifest.stand_ins
    armed = replace(model(game, trooper.profile), gear=tuple(map(Item, weapons)))

    pdf = pack_of(game, unit(armed), parts={Part.SHEETS}, paper="a4")

    assert weapons[-1].name in text_of(pdf)
    assert misplaced_text(pdf) == []


def test_a_row_taller_than_a_page_flows_on_and_loses_nothing(game):
    words = [f"w{place}x" for place in range(1500)]
    tome = Item(Entry("equipment", "Tome", summary=" ".join(words)))
    reader = replace(model(game, "Ork", name="x" * 700), gear=(tome,))

    pdf = pack_of(game, unit(reader, name=" ".join(words).upper()), parts={Part.SHEETS})

    assert re.findall(r"w\d+x", text_of(pdf)) == words
    assert set(re.findall(r"W\d+X", text_of(pdf))) == set(map(str.upper, words))
    assert "continued" in page_texts(pdf)[1]
    assert misplaced_text(pdf) == []


@pytest.mark.parametrize("count", [4, 40, 180])
def test_the_summary_has_every_unit_on_one_page(game, count):
    mob = model(game, "Ork", "Bolt gun", count=5)

    pdf = pack_of(game, *(unit(mob, name=f"Mob {n}x") for n in range(count)), parts={Part.SUMMARY}, paper="letter")

    [text] = page_texts(pdf)
    assert len(set(re.findall(r"Mob \d+x", text))) == count
    assert f"{5 * count} models" in text


def test_blank_sheets_have_the_books_columns_and_twelve_rows(game):
    troops, psykers, vehicles, _robots = page_texts(pack_of(game, parts={Part.BLANKS}, paper="letter"))

    assert "M WS BS S T W I A Ld Int Cl WP Save Pts each" in troops
    assert troops.count("Wounds Weapons Armour Other Notes") == 12
    assert "Psi-points 40 39" in psykers
    assert "TRR Cp T D" in vehicles


def test_a_game_with_only_the_defaults_and_a_very_wide_stat_line_prints_every_part(game):
    stats = [Stat(FigureSpec(str(n), f"Characteristic{n}z"), f"v{n}z" + " and more" * (n % 5)) for n in range(30)]
    required = {name: getattr(type(game), name) for name in ("id", "name")}
    required |= {"kinds": (Kind("relic", "Relics", Use.GEAR),)}
    required |= {"stats": lambda *_: stats, "wounds": lambda *_: 12, "procedures": lambda _: []}
    bare = type("Bare", (Game,), required | {"price": lambda _, each: game.price(each)})(game.rules)

    relic = Item(Entry("relic", "Orb", figures={"Glow": 3, "Type": "Assault 2"}))

    pdf = pack_of(
        bare, unit(replace(model(game, "Ork"), gear=(relic,))), parts=set(Part) - {Part.REFERENCE, Part.BLANKS}
    )

    # On the summary, the sheet and the card.
    assert [text_of(pdf).split().count(f"v{n}z") for n in range(30)] == [3] * 30
    assert "Orb. Glow 3, Type Assault 2." in text_of(pdf)
    assert "Wounds, no. 1 12 11" in text_of(pdf)
    assert misplaced_text(pdf) == []
    assert "Characteristic29z" in text_of(pack_of(bare, parts={Part.BLANKS}))
