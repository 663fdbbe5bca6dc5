from fractions import Fraction

import pytest

from gm_assistant.games.beamstrike import statuses
from gm_assistant.rules.house import HouseRules
from gm_assistant.rules.rulebook import Rulebook
from tests.battles import battle, go_to, lose, order, set_status
from tests.support import apply, calculate, chances, every_roll, facts, fielded, model, rolled, scores, unit, unit_named


@pytest.fixture
def squad(game):
    """Each outfit is a profile and its gear, with commas between."""
    return lambda *outfits: fielded(*(model(game, *outfit.split(", ")) for outfit in outfits))


@pytest.mark.parametrize(
    ("profile", "score"),
    [
        ("Civilian UA", "6"),
        ("Regular LA", "5+"),
        ("Veteran LA", "4+"),
        ("Elite LA", "3+"),
        ("Hero LA", "2+"),
        ("Light tank", "4+"),
    ],
)
def test_a_troop_roll_goes_by_training(game, squad, profile, score):
    assert scores(calculate(game, "Troop roll", squad(profile))) == [score]


def test_a_rider_and_a_crew_roll_apart(game, squad):
    riders = squad("Trike", "Regular FI", "Regular FI")
    rolls = calculate(game, "Troop roll", riders)

    assert chances(rolls) == {0: Fraction(4, 9), 1: Fraction(4, 9), 2: Fraction(1, 9)}
    assert rolled(rolls.resolver, 4, 5).result.headline == "Passed: 1"
    assert scores(calculate(game, "Troop roll", riders, who="crew")) == ["4+"]


def test_a_leader_and_initiative_help_only_in_close_combat(game, squad):
    led, hero = squad("Regular LA", "Regular LA, Leadership"), squad("Hero LA, Initiative")

    assert [scores(calculate(game, "Troop roll", led, close=close)) for close in (0, 1)] == [["5+"], ["4+"]]
    assert [calculate(game, "Troop roll", hero, close=close).resolver.count for close in (0, 1)] == [1, 2]
    assert (
        rolled(calculate(game, "Troop roll", led, close=1).asides[0].resolver, 5).result.headline == "Throw a grenade"
    )


def test_a_squad_rolls_once_in_close_combat_by_a_ruling(game, squad):
    house = HouseRules(game.id, readings={game.rules["ruling:Close combat rolls"].ref: "One for the squad"})
    ruled, three = type(game)(Rulebook(game.rules.book, game.kinds, house)), squad(*["Regular LA"] * 3)

    assert [calculate(each, "Troop roll", three, close=1).resolver.count for each in (game, ruled)] == [3, 1]
    assert calculate(ruled, "Troop roll", three).resolver.count == 3


@pytest.mark.parametrize(
    ("outfits", "settings", "score"),
    [
        (["Regular LA"], {}, "5+"),
        (["Regular PA"], {}, "4+"),
        (["Regular AD"], {}, "3+"),
        (["Regular LA", "Regular LA", "Elite LA, Leadership"], {}, "3+"),
        (["Regular LA"], {"leader": 1}, "4+"),
        (["Regular LA"], {"cover": "Soft"}, "5+"),
        (["Regular LA"], {"cover": "Hard"}, "4+"),
        (["Regular LA"], {"cover": "Reinforced"}, "3+"),
        (["Elite LA"], {"beam": 1, "total": 1}, "6"),
        (["Civilian UA"], {"beam": 1}, "No"),
        (["Elite AD, Leadership"], {}, "Auto"),
        (["Regular LA"] * 3 + ["Veteran LA"] * 2 + ["Veteran PA"] * 2, {}, "4+"),
        (["Sentry robot", "Sentry robot", "Elite LA"], {}, "3+"),
    ],
)
def test_suppression(game, squad, outfits, settings, score):
    assert scores(calculate(game, "Suppression", squad(*outfits), **settings)) == [score]


@pytest.mark.parametrize("profile", ["Sentry robot", "Medical droid", "Light tank", "Standing turret"])
def test_machines_are_never_suppressed(game, squad, profile):
    assert calculate(game, "Suppression", squad(profile)).resolver is None


def test_suppression_knows_the_firer_and_the_losses(game, app):
    foe, squad = unit(model(game, "Regular LA", "Sun gun")), unit(model(game, "Elite LA", count=4), name="Squad")
    session = battle(app, [foe], [squad], system=game.id)
    order(session, "Squad", "Unit", "Under suppressing fire from")

    def needed():
        return scores(calculate(game, "Suppression", unit_named(session, "Squad"), None, session.state))

    lose(session, "Squad", 2)
    assert needed() == ["4+"]
    lose(session, "Squad")
    assert needed() == ["5+"]
    for face, is_suppressed in ((4, True), (5, False)):
        apply(session, "Suppression", unit_named(session, "Squad"), unit_named(session, "Squad"), faces=[face])
        assert (statuses.SUPPRESSED in unit_named(session, "Squad").statuses) == is_suppressed


@pytest.mark.parametrize(
    ("outfits", "score"),
    [
        (["Elite LA, Laser painter"], "6"),
        (["Regular LA, Laser painter", "Regular LA, Leadership"], "5+"),
        (["Regular LA, Laser painter", "Regular LA, Scout"], "5+"),
        (["Regular LA, Laser painter, Leadership"], "4+"),
        (["Hero LA, Laser painter"], "4+"),
        (["Regular LA, Laser painter", "Light tank, Command array"], "3+"),
        (["Scout car, Sensor array"], "3+"),
        (["Robo-Scout, Laser painter", "Regular LA, Leadership"], "6"),
    ],
)
def test_a_call_for_support_goes_by_who_calls(game, squad, outfits, score):
    assert scores(calculate(game, "Fire support", squad(*outfits))) == [score]


def test_the_books_scout_calls_the_last_two_of_five_modules(game, app):
    army = [
        unit(model(game, "Regular LA", "Laser painter"), name="Trooper"),
        unit(model(game, "Regular FI", "Laser painter", "Scout"), name="Scout"),
        unit(model(game, "Fire support module", count=5)),
    ]
    session = battle(app, army, [unit(model(game, "Regular LA"), name="Convoy")], system=game.id)
    go_to(session, 1, "A", "Fire")
    set_status(session, "Scout", statuses.CONCEALED)
    trooper, scout = unit_named(session, "Trooper"), unit_named(session, "Scout")
    apply(session, "Fire support", trooper, trooper, faces=(1, 4, 5), modules=3)
    call = calculate(game, "Fire support", scout, None, session.state)

    assert (scores(call), rolled(call.resolver, 2, 6).result.headline) == (["4+"], "Strikes: 1")
    apply(session, "Fire support", scout, scout, faces=(2, 6))
    assert (
        "Modules left in this player turn: 0 of 5." in calculate(game, "Fire support", scout, None, session.state).notes
    )
    assert statuses.CONCEALED in unit_named(session, "Scout").statuses
    assert unit_named(session, "Trooper").did(statuses.FIRED, session.state.moment)
    go_to(session, 1, "B", "Fire")
    assert calculate(game, "Fire support", scout, None, session.state).resolver.count == 5


@pytest.mark.parametrize(
    ("outfit", "weapon", "structure", "chance"),
    [
        ("Regular LA, Infantry grenade pack", "Thrown: HE", "Standard room", "2/5"),
        ("Regular LA, Infantry grenade pack, Sapper", "Thrown: HE", "Standard room", "3/5"),
        ("Regular LA, Sword", "Sword", "Standard room", "0"),
        ("Regular LA, Sword, Sapper", "Sword", "Standard room", "1/5"),
        ("Regular LA, Power sword, Sapper", "Power sword", "bunker", "1/10"),
        ("Regular LA, Sapper", "Unarmed", "Fortress", "0"),
        ("Regular LA", "Unarmed", "Light door", "3/10"),
        ("Regular LA, Power axe", "Power axe", "Armoured door", "3/5"),
        ("Regular LA, Demolition pack, Sapper", "Demolition pack", "Fortress", "3/5"),
        ("Regular LA, Sapper", "Strike: HE", "Standard room", "2/5"),
        # Low, Standard, High twice, Power and Total need 10, 8, 6, 6, 3 and 1.
        ("Regular LA, Antimatter beamer", "beamer", "Heavy door", "32/60"),
    ],
)
def test_demolition(game, squad, outfit, weapon, structure, chance):
    resolver = calculate(game, "Demolition", squad(outfit), weapon=weapon, structure=structure).resolver
    found, _ = every_roll(lambda cup: resolver.roll(cup).result.headline)

    assert found["Demolished"] == facts(resolver.odds()).get("Demolished", 0) == Fraction(chance)


@pytest.mark.parametrize(("damage", "score"), [("Total 1", "7+"), ("Total 2", "6+"), ("Total 3", "4+")])
def test_the_greatest_guns_demolish_more_easily(game, squad, damage, score):
    gun = next(each for each in game.rules.entries("weapon") if each.figures.get("damage") == damage and not each.modes)
    tank = squad(f"Heavy tank, {gun.name}")

    assert scores(calculate(game, "Demolition", tank, structure="Fortress")) == [score]


def test_a_collapse_spreads_and_a_charge_goes_off(game, squad):
    spreading, setting = (aside.resolver for aside in calculate(game, "Demolition", squad("Regular LA")).asides)

    assert facts(spreading.odds())["It collapses too"] == Fraction(1, 3)
    assert list(facts(setting.odds()).values()) == [Fraction(4, 6), Fraction(1, 6), Fraction(1, 6)]


@pytest.mark.parametrize(
    ("outfit", "height", "length"),
    [
        ("Regular FI, Jet pack", 8, "16″"),
        ("Regular PA, Jet pack", 5, "6″"),
        ("Regular LA, Jet pack, Scout", 0, "13″"),
        ("Regular AD, Jet pack", 0, "6″"),
        ("Light mecha, Mecha jet pack", 0, "20″"),
        ("Medium mecha, Mecha jet pack", 8, "12″"),
    ],
)
def test_height_shortens_a_jump(game, squad, outfit, height, length):
    assert str(calculate(game, "Jet pack", squad(outfit), height=height).strips[0].numbers[0]) == length


def test_high_gravity_halves_a_jump(game, squad):
    assert str(calculate(game, "Jet pack", squad("Regular FI, Jet pack"), high_gravity=1).strips[0].numbers[0]) == "8″"


@pytest.mark.parametrize(("armour", "ways"), [("FI", [1, 0]), ("LA", [3, 1]), ("PA", [6, 3]), ("AD", [10, 6])])
def test_scouts_have_fewer_accidents(game, squad, armour, ways):
    jumps = (calculate(game, "Jet pack", squad(f"Regular {armour}, Jet pack{skill}")) for skill in ("", ", Scout"))

    assert [36 * chances(each).get(1, 0) for each in jumps] == ways


def test_only_those_with_packs_risk_a_landing(game, squad):
    jump = calculate(game, "Jet pack", squad("Regular PA, Jet pack", "Regular AD, Jet pack", "Regular AD"))
    found, _ = every_roll(lambda cup: len(*jump.resolver.roll(cup).counts.values()))

    assert chances(jump) == found
    assert found[2] == Fraction(6, 36) * Fraction(10, 36)


@pytest.mark.parametrize(
    "outfit", ["Regular UA, Jet pack, Scout", "Civilian FI, Jet pack", "Standing turret", "Light tank"]
)
def test_some_cannot_jump(game, squad, outfit):
    assert calculate(game, "Jet pack", squad(outfit)).resolver is None


def test_a_mechas_accident_is_a_penetrating_hit(game, squad):
    landing = calculate(game, "Jet pack", squad("Heavy mecha, Mecha jet pack")).resolver

    assert rolled(landing, 4, 4).result.headline == "Lands safely"
    assert rolled(landing, 4, 5, 3).result.headline == "Immobilised"
