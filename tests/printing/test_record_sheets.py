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


def test_a_sheet_has_a_box_for_each_wound_and_the_rules_of_just_its_own_gear(game):
    mob = unit(model(game, "Ork", "Bolt gun", count=2), name="Mob")
    boss = unit(model(game, "Ork minor hero", "Flamer"), name="Boss")

    first, second = sheets(game, mob, boss).split("Boss")

    assert "2 × Ork 4 3 3 3 4 1 2 1 7 6 7 7 – 7¼ ¹☐ ²☐ Weapons Bolt gun Notes" in first
    assert "Bolt gun 12″ 24″ +1 – 4 1 −1" in first
    assert "³☐☐ " in second
    assert "Flamer" not in first
    assert "Bolt gun" not in second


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
    assert "Psi-points, no. 2 9 8 7 6 5 4 3 2 1 " in text
    assert text.partition("Vortex grenade ²")[2].partition("Weapons")[0].count("☐") == 2
    assert "Damage ³☐☐☐☐☐☐ " in text
    assert all(each in text for each in ("Hammerhand. Level 1, Cost 2", "Special damage to vehicles", "Psychic save"))
    assert "Special damage to robots" not in text


def test_each_unit_can_have_a_page_of_its_own(game):
    units = [unit(model(game, "Ork"), name=f"Mob {number}") for number in (1, 2, 3)]

    pdf = pack_of(game, *units, parts={Part.SHEETS}, page_for_each_unit=True)

    assert bookmarks(pdf)[1:] == [(1, "Mob 1", 0), (1, "Mob 2", 1), (1, "Mob 3", 2)]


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
    assert "continued" in page_texts(pdf)[-1]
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
