"""Army lists as players type them. In these, " // " stands for a new line."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from gm_assistant.app.previews import mismatch, sections
from gm_assistant.errors import UserError
from gm_assistant.exchange.readers.lists.grammar import Grammar
from gm_assistant.exchange.readers.lists.lexicon import Lexicon
from gm_assistant.exchange.readers.lists.roster_builder import RosterBuilder
from gm_assistant.exchange.readers.lists.words import Words
from gm_assistant.forces.pricing import price_of
from tests.exchange.samples import checked, parsed, told


def roster_of(games, text):
    return checked(games, text.replace(" // ", "\n")).rosters[0]


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("10 Orks with 9 bolters and 1 heavy bolter", "76"),
        ("6 Humans with 5 lasguns and 1 flamer", "39.5"),
        ("[b]Lads[/b][list][*]5 Orks with bolters[*]1 Ork with heavy bolter", "47"),
        ("Five Orks with bolters // Two Gretchin with autoguns", "43.75"),
        ("5 Space Marines // Weapons: bolter, bolt pistol // Armour: powered armour", "87.5"),
        ("2 squads of 5 Orks with bolters", "72.5"),
        ("++ Lads [47 pts] ++ // 5x Ork [36 pts] // - Bolter // 1x Ork [11 pts] // - Heavy bolter", "47"),
    ],
)
def test_a_list_has_its_right_price(games, text, points):
    assert price_of(roster_of(games, text).units, games[0]).total == Fraction(points)


WAYS = {
    "5 Ork: Bolt gun, Hand weapon": [
        "5 Orks with bolters & knives",
        "five orks w/ bolter + knife",
        "5xOrk - bolter/knife - 36 pts",
        "Orks x5 (bolters, knives) [36]",
        "Orks (5): bolters; knives",
        "5 Orks each armed with a bolter and a knife @ 7 pts each",
        "5 Orks with 1 bolter and 1 knife each = 36",
        "5 Orks with 5 bolters and five knives ..... 36",
        "5 Orks (36) // * bolters // * knives",
        "5 Orks // All have bolters and knives.",
        "5 Orks. Every model carries a bolter (2 pts) and a knife (free).",
        "Lads: // All have knives // 5 Orks with bolters",
        "Ork mob // Models: 5 // Wargear: bolter, knife",
        "A mob of five Orks, all with bolters and knives",
        "5-man Ork squad with bolters and knives",
        "Lads: 5 Orks with bolters and a knife",
        "5 Orks with lasguns and knives // Replace lasguns with bolters",
        "5 Orks with bolters, knives and flak armour but no flak armour",
        "5 Orks with bolters and knives // M4 WS3 BS3 S3 T4 W1 I2 A1 Ld7 Int6 Cl7 WP7",
        "<ul><li>5 Orks with bolters &amp; knives</li></ul>",
        "Hi all, here is my list. //  // **Lads (36 pts)** // 1) 5 Orks, bolters, knives //  // Comments welcome!",
        "Orks // ==== // 5 Orks: 5x bolter, 5x knife // Total: 36¼ points",
        "5 Orks // Weapons: //   - Bolters //   - Knives",
    ],
    "9 Ork: Bolt gun; 1 Ork: Heavy bolter": [
        "ten Orks with nine bolters and a heavy bolter",
        "10x Ork: 9x bolter, 1x heavy bolter",
        "10 Orks (bolter x9, heavy bolter x1)",
        "10 Orks // - 9 bolters // - 1 heavy bolter",
        "10 Orks, 9 with bolters, 1 with a heavy bolter",
        "10 Orks, one with a heavy bolter and the rest with bolters",
        "10 Orks // One has a heavy bolter; the others have bolters",
        "10 Orks with bolters, one with a heavy bolter instead",
        "10 Orks with bolters (one has a heavy bolter instead of his bolter)",
        "10 Orks with bolters. One Ork replaces his bolter with a heavy bolter (+3.5)",
        "10 Orks with bolters, except one with a heavy bolter",
        "10 Orks with bolters // Swap one bolter for a heavy bolter",
        "10 Orks with bolters, 1 bolter replaced by a heavy bolter",
        "10 Orks with bolters // - 1 heavy bolter (replaces bolter)",
        "9 Orks with bolters and 1 Ork with heavy bolter",
        "9 Orks with bolters and one with a heavy bolter",
        "10 Orks (76 pts) //   9 Orks with bolters //   1 Ork with heavy bolter",
        "10 Orks: 9 Orks with bolters, 1 Ork with heavy bolter",
        "Orks: // - 9 with bolters // - 1 with heavy bolter",
        "-9x Ork w/bolter // -1x Ork w/heavy bolter",
        "+ Troops + // Boyz [76pts] // . 9x Ork: 9x Bolter // . Ork // . . Heavy bolter",
        "[list] // [*]10 Orks[list][*]9 bolters[*]1 heavy bolter[/list] // [/list]",
    ],
    "4 Marine: Bolt gun; 1 Marine!: Bolt gun, Chainsword": [
        "5 Marines with bolters, the sergeant has a chainsword",
        "5 Marines with bolters (sergeant with chainsword)",
        "5 Marines with bolters // Sergeant also has a chainsword",
        "5 Marines // Weapons: bolters // Leader: chainsword",
        "5 Marines with bolters //   Sgt: chainsword",
        "5 Marines with bolters including a sergeant with a chainsword",
        "5 Marines with bolters, one is the leader with a chainsword",
        "4 Marines with bolters led by a sergeant with bolter and chainsword",
        "1 Sergeant with chainsword // 4 Marines // All have bolters",
        "4 Marines + 1 Marine sergeant with chainsword, all with bolters",
    ],
    "4 Ork: Bolt gun; 1 Ork: Bolt gun, Flamer": [
        "5 Orks with bolters, one with flamer",
        "5 Orks with bolters and 1 flamer",
        "5 Orks with bolters and a flamer",
        "5 Orks with bolters, one with // a flamer",
        "5 Orks (5 x 7.25 = 36.25) with bolters, one of which has a flamer",
        "5 Orks (one with a flamer) with bolters",
        "5 Orks with bolters, 1 of them has a flamer",
    ],
    "5 Ork: Bolt gun | 5 Ork: Bolt gun": [
        "Two mobs of five Orks, each with bolters",
        "2 x 5 Orks with bolters",
        "2 squads, each of 5 Orks // - bolters",
        "2 Ork mobs of 5 with bolters",
        "2x Shooty mob: // - 5 Orks with bolters",
        "Shooty mob x2 // 5 Orks with bolters",
        "5 Orks with bolters //  // 5 Orks with bolters",
        "Squad 1: 5 Orks with bolters // Squad 2 - 5 Orks with bolters",
        "Squad A: 5 Orks with bolters // Squad B: 5 Orks with bolters",
    ],
    "5 Ork: Bolt gun | 5 Ork: Bolt gun | 1 Gretchin: Sword": ["2 squads of 5 Orks with bolters // Gretchin with sword"],
    "1 Ork champion “Gruk”: Power glove": [
        "Gruk, an Ork champion with a power fist",
        "Gruk (Ork champion): power fist",
        'Ork champion "Gruk" with power fist (15)',
        "HQ // Gruk - Ork champion // - Power fist",
    ],
    "1 Ork champion: Flamer, WS=6": [
        "Ork champion with flamer // WS 6",
        "Ork champion with flamer // | Name | M | WS | BS | S | T | // |-|-| // | Ork champion | 4 | 6 | 4 | 4 | 4 |",
        "Ork champion (+2 WS) with flamer",
        "Ork champion with flamer // M WS BS S T // 4 6 4 4 4",
    ],
    "3 Marine: 2 × Bolt pistol, Powered armour": [
        "3 Marines in power armor with two bolt pistols each",
        "3 Marines in powered armour, each with 2 bolt pistols",
        "3 Marines with a pair of bolt pistols, and powered armour",
        "3 Marines // All have 2 bolt pistols and powered armour",
        "3 Marines with 6 bolt pistols and powered armour",
    ],
    "9 Ork; 1 Ork champion: Chainsword": [
        "10 Orks including 1 Ork champion with chainsword",
        "9 Orks and an Ork champion. The champion has a chainsword",
        "10 Orks, one is an Ork champion with a chainsword",
    ],
    "9 Human; 1 Human: Frag grenade, Missile launcher": [
        "10 Humans with 1 missile launcher with frag missiles",
        "10 Humans, one with missile launcher (frag)",
    ],
    "5 Regular LA: Laser rifle": [
        "5 Regulars in LA with laser rifles",
        "5 LA Regulars w/ laser rifles",
        "5 Regular infantry in light armour, laser rifles",
        "5 Regular FI with laser rifles // Replace FI with LA",
        "5 Regulars (LA): laser rifle",
        "5 Regulars // Armour: LA // Weapons: laser rifle",
        "Elites // 5 REG LA with laser rifles",
    ],
    "8 Ork; 2 Ork: 2 × Suspensor, Heavy bolter": [
        "10 Orks with 2 heavy bolters with 2 suspensors each",
        "10 Orks, 2 with a heavy bolter and 2 suspensors each",
    ],
    "1 Darth Vader: Iron discipline, Lightsaber": ["Darth Vader with lightsaber", "1 Darth Vader (120)"],
    "4 Ork: Bolt gun; 1 Ork: Bolt gun, Flamer | 4 Ork: Bolt gun; 1 Ork: Bolt gun, Flamer": [
        "2 squads of 5 Orks with bolters. Each squad has one flamer",
        "2 squads of 5 Orks with bolters, each with a flamer",
        "2 squads of 5 Orks, bolters for all, 1 flamer per squad",
        "2 squads of 5 Orks // Weapons: bolters // Special weapon: a flamer",
    ],
    "5 Ork: Bolt pistol; 5 Ork: Bolt gun": [
        "10 Orks, half with bolters, the rest with bolt pistols",
        "10 Orks: half with bolters and half with bolt pistols",
        "10 Orks // Half of them have bolters. The other half have bolt pistols",
        "10 Orks with bolters, half replace their bolters with bolt pistols",
    ],
    "5 Ork: Bolt gun, Hand weapon; 5 Ork: Bolt gun": ["10 Orks with bolters and half with knives"],
    "4 Ork: Flak armour; 1 Ork": ["5 Orks in flak armour, one has no armour", "5 Orks in flak, one is unarmored"],
    "5 Regular UA: Laser rifle": [
        "5 Regulars with laser rifles and no armour",
        "5 Regulars, unarmoured, with laser rifles",
    ],
    "5 Ork; 1 Ork champion": ["Ork champion // - 5 Orks"],
    "5 Eldar": ["Eldar // 5 Eldar", "# Eldar // Guardians: // 5 Eldar"],
    "4 Regular LA; 1 Regular LA: Sniper, Sniper rifle": ["5 Regular LA // 1 Sniper: sniper rifle"],
    "4 Veteran PA; 1 Veteran PA!: Leadership": ["5 Veterans in power armour, one is the leader"],
    "4 Regular FI; 1 Regular FI: Medic": ["5 Regular FI, one is a medic", "4 Regular FI // 1 Regular FI medic"],
    "9 Stormtrooper: Imperial blaster rifle": ["Stormtrooper squad", "Nine Stormtroopers with blaster rifles"],
    "8 Stormtrooper: Imperial blaster rifle; 1 Stormtrooper with heavy blaster: Heavy blaster": [
        "9 Stormtroopers, one with a heavy blaster",
        "9 Stormtroopers with 8 blaster rifles and 1 heavy blaster",
        "8 Stormtroopers // 1 Stormtrooper w/ heavy blaster",
        "Stormtroopers x9 // One replaces his blaster rifle with a heavy blaster",
    ],
    "10 Battle droid: Droid, Droid blaster | 10 Battle droid: Droid, Droid blaster": ["2 squads of Battle droids"],
}


@pytest.mark.parametrize(("text", "army"), [(text, army) for army, texts in WAYS.items() for text in texts])
def test_every_way_of_saying_it_gives_the_same_army(games, text, army):
    assert told(roster_of(games, text)) == army


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("5 Orks with heavy flamers", "no gear called “heavy flamers”"),
        ("5 Orks with bolters or lasguns", "no gear called “bolters or lasguns”"),
        ("5 Orks with bolters and grenades", "no gear called “grenades”"),
        ("5 Orks with bolters // - shootas", "Row 2: There is no gear called “shootas”"),
        ("5 Orks with bolters and 3 Nobz with axes", "no profile called “Nobz”"),
        ("5 Orks with bolters // Warboss // 5 Gretchin", "no profile called “Warboss”"),
        ("5 Orks with bolters //  // Land raidr // 5 Gretchin", "no profile called “Land raidr”"),
        ("Orks with bolters", "does not say how many “Orks”"),
        ("5 Regulars with laser rifles", "does not say what armour"),
        ("1 Land Raider with 3 crew", "not clear what “3” counts"),
        ("5 Orks, each with a bolter, plus 1 heavy bolter", "Write “each” or “in all”"),
        ("2 Dreadnoughts with 2 heavy bolters", "Write “each” or “in all”"),
        ("5 Marines // Weapons: bolter // Options: missile launcher", "Write “each” or “in all”"),
        ("3 squads of 5 Orks with bolters, each with 1 heavy bolter", "“per squad” or “per model”"),
        ("Ambull // Lads: // 5 Orks", "a title or a model"),
        ("5 Regular LA, replacing LA with laser rifles", "what gear replaces what"),
        ("9 Orks, half with bolters", "how many are half of “Orks”"),
        ("5 Stormtroopers, no armour", "no gear called “armour”"),
        ("5 Orks, 6 with bolters", "only 5"),
        ("9 Orks with bolters, 1 with heavy bolter", "could be 9 models or 10"),
        ("10 Orks with bolters and heavy bolter", "could be for one model or for each"),
        ("5 Orks with bolters // Sergeant with chainsword", "could be one of the 5, or one more"),
        ("10 Orks //   1 Ork with flamer", "could be among its 10, or more"),
        ("5 x Ork: 1x bolter, 1x knife", "Write “each” or “in all”"),
        ("5 Orks with bolters // Ork champion (15)", "could be a count or a price"),
        ("5 Orks with bolters, one replaces his lasgun with a flamer", "lasgun” cannot be taken away"),
        ("5 Orks // 5 Gretchin // Weapons: bolter", "could be for “Orks” too"),
        ("5 Orks //  // 5 Gretchin //  // All have bolters", "for the last unit or for all"),
    ],
)
def test_what_is_unknown_or_could_mean_two_things_is_refused(games, text, cause):
    with pytest.raises(UserError, match=cause):
        roster_of(games, text)


@pytest.mark.parametrize(
    ("words", "gear"),
    [
        ("", ["Flak armour", "Lasgun"]),
        (", no armour", ["Lasgun"]),
        (" without armour", ["Lasgun"]),
        (" (unarmoured)", ["Lasgun"]),
        (", unarmoured, with bolters", ["Bolt gun"]),
        (" with an extra knife and no armour", ["Lasgun", "Hand weapon"]),
    ],
)
def test_no_armour_leaves_out_the_standard_armour_of_a_profile(games, words, gear):
    [human] = games[0].rules.named("Human", ["creature"])
    figures = {key: value for key, value in human.figures.items() if key != "points"}
    lexicon = Lexicon(games[0], [replace(human, name="Watchman", figures=figures, gear=("Flak armour", "Lasgun"))])
    grammar, text = Grammar(builder := RosterBuilder(lexicon, {})), f"5 Watchmen{words}"

    grammar.read(Words(lexicon).tokens(text), text)

    [model] = builder.models(grammar.context.group)
    assert (model.count, list(map(str, model.gear)), builder.unknown) == (5, gear, {})


def test_a_title_headings_a_limit_and_notes_are_kept(games):
    text = "Gruk's Raiders - 500 pts\nLimit: 500\n\nTROOPS\nLads (36 pts)\n5 Orks\nNote: noisy\n\n2 Ork mobs of 3"

    [roster] = checked(games, text).rosters

    assert (roster.name, roster.limit) == ("Gruk's Raiders", 500)
    assert [(unit.name, unit.notes) for unit in roster.units] == [("Lads", "noisy"), ("Unit 1", ""), ("Unit 2", "")]


@pytest.mark.parametrize("totals", ["Total: 80 pts", "++ Total: [80pts] ++", "Total 30\nTotal 50\nGrand total = 80"])
def test_its_own_total_is_held_against_ours(games, totals):
    contents = checked(games, f"10 Orks with 9 bolters and 1 heavy bolter\n{totals}")

    assert "says 80 points, but its contents come to 76" in mismatch(contents, games[0])


def test_the_preview_has_each_line_beside_its_models(games):
    contents = parsed(games, "Lads:\n10 Orks\n- 9 bolters and 1 flamer\n3 Snotlings")

    [section] = sections(contents, games[0])

    assert [(row.source, row.what) for row in section.lines] == [
        ("3 Snotlings", "Not understood"),
        ("Lads:", "Lads"),
        ("10 Orks\n- 9 bolters and 1 flamer", "9 × Ork"),
        ("", "1 × Ork"),
    ]


@pytest.mark.parametrize(
    ("text", "units"),
    [
        ("Troopers: // Stormtrooper squad // 1 Stormtrooper with heavy blaster", [("Troopers", [8, 1])]),
        ("Stormtrooper squad // - 2 Stormtroopers with heavy blasters", [("Stormtrooper squad", [7, 2])]),
        ("Reds: // Rebel trooper squad // 1 Rebel officer", [("Reds", [9, 1])]),
        (
            "Stormtrooper squad // 1 Stormtrooper with heavy blaster // 5 Stormtroopers",
            [("Stormtrooper squad", [1, 5])],
        ),
        ("Stormtrooper squad // 2 Stormtrooper squads", [("Unit 1", [9]), ("Unit 2", [9]), ("Unit 3", [9])]),
    ],
)
def test_a_squad_keeps_its_troopers_unless_they_are_counted_beneath_it(games, text, units):
    assert [(unit.name, [model.count for model in unit.models]) for unit in roster_of(games, text).units] == units


def test_a_heading_that_brings_no_models_is_named(games):
    assert checked(games, "Boyz:\nOrk mob\n1 Ork with heavy bolter").notes == (
        "Row 2: “Ork mob” is taken for the name of a unit, which has only the 1 model listed beneath it.",
        "Row 1: “Boyz” is a heading with no models of its own, and is skipped.",
    )
