"""Weapons' states and side effects, and the gear that protects against them."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from gm_assistant.battle import features
from gm_assistant.battle.events import Acted, Altered, Gauged, Linked
from gm_assistant.battle.units import Condition
from gm_assistant.games.rogue_trader import statuses
from gm_assistant.rules.situation import Cover, Situation
from gm_assistant.rules.status import HIDDEN, IN_MELEE
from tests.battles import battle, due, go_to, mark, reply, roll, set_status
from tests.support import apply, calculate, chances, every_roll, fielded, model, rolled, scores, unit, unit_named


def one(game, *gear, profile="Human", **edits):
    return fielded(model(game, profile, *gear, **edits))


def at_speed(vehicle, inches):
    return replace(vehicle, conditions={vehicle.standing[0].id: Condition(gauges={statuses.SPEED: inches})})


def duel(app, first, second):
    return battle(app, [unit(first, name="A")], [unit(second, name="B")])


def pair(session):
    return unit_named(session, "A"), unit_named(session, "B")


def now(session, procedure, **settings):
    return calculate(session.game, procedure, *pair(session), session.state, **settings)


def held(session, name):
    found = unit_named(session, name)
    return [session.state.label(each) for each in found.statuses_of(found.unit.models[0])]


@pytest.mark.parametrize(
    ("grenade", "gear", "harmed"),
    [
        ("photon", ["photochromatic visor"], "1/2"),
        ("photon", ["photochromatic contacts"], "1/3"),
        ("photon", ["photochromatic drops"], "2/3"),
        ("photon", ["photochromatic injection", "photochromatic visor"], "1/6"),
        ("photon", ["conversion field"], "1/2"),
        ("virus", ["immune"], "1/3"),
        ("toxin", ["immune"], "2/3"),
        ("rad", ["rad-suit"], 0),
        ("stumm", ["stumm antidote"], 0),
        ("psyk-out", [], 0),
    ],
)
def test_protective_gear(game, grenade, gear, harmed):
    blast = calculate(game, "Blast", one(game, grenade, profile="Marine"), one(game, *gear))

    assert chances(blast).get(1, 0) == Fraction(harmed)


def test_a_plasma_pistol_that_is_recharging_is_no_use_in_melee(app, game):
    session = duel(app, model(game, "Ork", "plasma pistol", "chainsword"), model(game, "Human", A=0, W=5))
    assert "S 6" in now(session, "Hand-to-hand").targets()[1].base.why

    apply(session, "Hand-to-hand", *pair(session))

    assert "S 4" in now(session, "Hand-to-hand").targets()[1].base.why


def test_sustained_heavy_plasma_has_following_fire(game):
    def fire(**settings):
        return calculate(game, "Blast", one(game, "heavy plasma gun"), fielded(model(game, "Ork", count=3)), **settings)

    kill = Fraction(1, 2) * Fraction(5, 6)
    assert chances(fire(covered=1)) == {0: 1 - kill, 1: kill * (1 - kill), 2: kill**2 * (1 - kill), 3: kill**3}
    assert chances(fire(covered=2))[1] == 2 * kill * (1 - kill) * (1 - kill) ** 2
    assert max(chances(fire(covered=1, weapon="max"))) == 1
    assert len(*rolled(fire(covered=1).resolver, 6, 6, 1, 6, 6, 1, 1).counts.values()) == 2


@pytest.mark.parametrize(("gun", "stays_hidden"), [("needle gun", True), ("bolt gun", False)])
def test_a_needlers_firer_stays_hidden(app, game, gun, stays_hidden):
    session = duel(app, model(game, "Human", gun), model(game, "Ork"))
    set_status(session, "A", "Hidden")

    apply(session, "Shooting", *pair(session), 0)

    assert (HIDDEN in unit_named(session, "A").statuses) == stays_hidden


def test_graviton_hits_cost_d6_inches_each_until_the_victim_is_pinned(app, game):
    session = duel(app, model(game, "Human", "graviton gun"), model(game, "Ork"))

    apply(session, "Blast", *pair(session), 1)
    reply(session, "3", "Graviton hit")
    assert str(calculate(game, "Movement", unit_named(session, "B")).strips[0].numbers[0]) == "1″"

    apply(session, "Blast", *pair(session), 1)
    reply(session, "1", "Graviton hit")
    assert held(session, "B") == ["Move -4″", "Pinned"]


def test_a_force_sword_is_plain_to_a_non_psyker_and_still_destroys_an_aura(app, game):
    swordsmen = fielded(model(game, "Human", "force sword"), model(game, "Human", "force sword", psi_level=20))
    fight = calculate(game, "Hand-to-hand", swordsmen, one(game, A=0), psi=2)
    assert [str(strip.numbers[1]) for strip in fight.strips] == ["4+", "2+"]

    session = duel(app, model(game, "Human", "force sword"), model(game, "Human", A=0))
    mark(session, "B", "Aura of protection")
    apply(session, "Hand-to-hand", *pair(session), faces=[6, 1])
    assert held(session, "B") == []


def test_gas_from_a_mine_does_not_linger(session):
    squad = unit_named(session, "Ork squad 2")

    assert calculate(session.game, "Mines and support", squad, squad, session.state, warhead="Choke").events == ()


def test_nothing_harms_a_model_in_stasis_until_the_field_goes(app, game):
    session = duel(app, model(game, "Human", "bolt gun", "stasis grenade"), model(game, "Ork"))
    apply(session, "Blast", *pair(session), 1)
    assert chances(now(session, "Shooting")) == chances(now(session, "Hand-to-hand"), 1) == {0: 1}

    session.record("gone", Altered(*session.state.features, 0))
    assert held(session, "B") == []


def test_a_web_crushes_the_witless_unless_it_is_anaesthetic(app, game):
    for gear, owed in (([], ["Struggling in a web: B"]), (["web anaesthetic"], [])):
        session = duel(app, model(game, "Human", "bolt gun", "web gun", *gear), model(game, "Human", Int=4))
        apply(session, "Shooting", *pair(session), faces=[6], weapon_0="Web")
        assert due(session) == owed


def test_psyk_out_costs_d6_psi_points(app, game):
    session = duel(app, model(game, "Human", "psyk-out"), model(game, "Human", psi_level=20))
    apply(session, "Blast", *pair(session), faces=[])
    reply(session, "4", "Psyk-out")

    victim = unit_named(session, "B")
    assert victim.condition(victim.standing[0].id).gauges == {statuses.PSI_POINTS: 16}


def test_each_full_10_inches_of_the_targets_speed_is_minus_1(game):
    bike = at_speed(one(game, profile="Vincent Black Shadow"), 32)

    assert scores(calculate(game, "Shooting", one(game, "bolt gun", profile="Marine"), bike))[0] == "5+"


def test_a_targeter_with_no_note_serves_the_heavy_weapon_and_two_do_not_add_up(game):
    gunner = one(game, "bolt pistol", "missile launcher", "crack", "targeter", "targeter")

    assert scores(calculate(game, "Blast", gunner, one(game)))[0] == "3+"


@pytest.mark.parametrize(
    ("gun", "procedure", "is_warned"), [("las-cannon", "Shooting", False), ("beamer", "Blast", True)]
)
def test_a_slow_weapon_but_no_beamer_fires_from_a_moving_vehicle(game, gun, procedure, is_warned):
    shot = calculate(game, procedure, at_speed(one(game, gun, profile="Vincent Black Shadow"), 12), one(game))

    assert ("Unit has moved this turn." in shot.notes) == is_warned


def test_a_passenger_of_a_moving_vehicle_fires_at_minus_1(app, game):
    rider = model(game, "Human", "sling", post="Rider")
    session = battle(
        app,
        [unit(model(game, "Vincent Black Shadow", "auto-drive"), rider, name="A")],
        [unit(model(game, "Ork"), name="B")],
    )
    bike = unit_named(session, "A")
    session.record("move", Gauged(bike.id, bike.standing[0].id, statuses.SPEED, 8), Acted(bike.id, statuses.MOVED))

    shot = now(session, "Shooting")
    assert (scores(shot)[0], "A has moved this turn." in shot.notes) == ("5+", False)


def test_a_slow_weapon_cannot_stand_and_fire(game):
    assert scores(calculate(game, "Shooting", one(game, "crossbow"), one(game), stand_and_fire=1))[0] == "No"


def test_only_a_moving_vehicle_dodges_a_distortion_cannon(game):
    bike = one(game, profile="Vincent Black Shadow")

    assert [scores(calculate(game, "Blast", one(game, "d-cannon"), at_speed(bike, n)))[-1] for n in (0, 5)] == [
        "No",
        "6",
    ]


def test_a_vortex_destroys_a_vehicle_if_it_takes_over_an_inch(game):
    bike = one(game, profile="Vincent Black Shadow", D=30)

    assert [max(chances(calculate(game, "Blast", one(game, "vortex"), bike, depth=n))) for n in (2, 3)] == [8, 30]


def test_a_shot_into_a_melee_hits_a_friend_on_4_or_more(app, game):
    ours = [unit(model(game, "Human", "bolt gun"), name="A"), unit(model(game, "Human"), name="Friend")]
    session = battle(app, ours, [unit(model(game, "Ork"), name="B")])
    session.record("melee", Linked(unit_named(session, "Friend").id, IN_MELEE, unit_named(session, "B").id))
    shot = now(session, "Shooting")

    found, _ = every_roll(lambda cup: tuple(map(len, shot.resolver.roll(cup).counts.values())))
    assert (chances(shot)[1], chances(shot, 1)[1]) == (found[1, 0], found[0, 1]) == (Fraction(1, 6), Fraction(2, 9))


def test_smoke_and_tanglefoot_are_asked_about_while_they_are_on_the_table(app, game):
    session = duel(app, model(game, "Human", "bolt gun", "knife"), model(game, "Ork"))
    session.record(
        "clouds", *(features.placed(game.rules[f"weapon:{each} grenade"]) for each in ("Smoke", "Tanglefoot"))
    )

    assert scores(now(session, "Shooting", inside_smoke=1))[0] == "No"
    assert scores(now(session, "Shooting", inside_tanglefoot=1))[0] == "4+"
    assert scores(now(session, "Hand-to-hand", inside_smoke=1))[0] == "6, 5+"
    assert str(now(session, "Movement", inside_tanglefoot=1).strips[0].numbers[0]) == "2″"


def test_lingering_gas_and_hotspots_attack_whoever_is_in_them(app, game):
    session = duel(app, model(game, "Human"), model(game, "Human"))
    session.record("gas", features.placed(game.rules["weapon:Choke gas grenade"]))
    gas = now(session, "Clouds and hotspots")

    assert (scores(gas), gas.events) == (["4+", "4+", "No"], ())
    assert chances(now(session, "Clouds and hotspots", weapon="Rad", level=4))[1] == Fraction(2, 3)


@pytest.mark.parametrize(
    ("gear", "inches", "score"), [("visor", 24, "4+"), ("contacts", 20, "4+"), ("contacts", 24, "5+")]
)
def test_infra_vision_sees_through_soft_cover(game, gear, inches, score):
    firer = one(game, "bolt gun", f"infra-vision {gear}")

    assert scores(calculate(game, "Shooting", firer, one(game), situation=Situation(inches, Cover.SOFT)))[0] == score


@pytest.mark.parametrize(("gear", "reach"), [([], "2″"), (["bio-scanner"], "14″"), (["tendril sensor"], "12″")])
def test_the_distance_at_which_cameleoline_is_spotted(game, gear, reach):
    quarry = replace(one(game, "cameleoline"), statuses={HIDDEN: None})

    assert f"only within {reach}" in calculate(game, "Shooting", one(game, "bolt gun", *gear), quarry).notes[0]


def test_a_shield_is_no_use_from_behind(game):
    saves = [scores(calculate(game, "Shooting", one(game, "sling"), one(game, "shield"), behind=n))[2] for n in (0, 1)]

    assert saves == ["6", "No"]


def test_a_las_cutter_does_d10_wounds_with_no_roll_to_hit_or_wound(game):
    cut = calculate(game, "Blast", one(game, "las-cutter"), one(game, "powered armour", W=10))

    assert chances(cut) == dict.fromkeys(range(1, 11), Fraction(1, 10))


def test_a_sling_throws_a_grenade_at_its_own_ranges(game):
    assert [span.inches for span in calculate(game, "Blast", one(game, "sling", "frag"), one(game)).grid.spans] == [
        12,
        18,
    ]


def test_an_energy_scanner_leaves_a_mine_needing_6(game):
    assert scores(calculate(game, "Mines and support", one(game, "energy-scanner")))[0] == "6"


def test_a_recharging_gun_sits_out_of_its_units_volley(app, game):
    session = duel(app, model(game, "Human", "plasma gun", count=2), model(game, "Ork"))
    apply(session, "Shooting", *pair(session), 0, shots_0=1)

    assert chances(now(session, "Shooting"))[1] == Fraction(2, 3) * Fraction(5, 6)


def test_a_second_web_takes_a_fresh_victim(app, game):
    session = duel(app, model(game, "Human", "web gun"), model(game, "Ork", count=2))
    for _ in range(2):
        apply(session, "Shooting", *pair(session), 1)

    assert len(unit_named(session, "B").models_with[statuses.WEBBED]) == 2


def test_a_jump_pack_lets_a_grenade_be_dropped_on_the_move(app, game):
    session = duel(app, model(game, "Human", "jump pack", "frag"), model(game, "Ork"))
    apply(session, "Jump packs", pair(session)[0], pair(session)[0], faces=[1])

    assert [note for note in now(session, "Blast").notes if "move" in note] == []


@pytest.mark.parametrize(("firer", "is_told"), [("Human", True), ("Land Raider", False)])
def test_only_a_slow_weapon_on_foot_is_said_not_to_move_and_fire(game, firer, is_told):
    shot = calculate(game, "Shooting", one(game, "las-cannon", profile=firer), one(game))

    assert ("Las-cannon cannot move and fire." in shot.notes) == is_told


@pytest.mark.parametrize("where", ["sheltered", "indoors"])
def test_hard_cover_or_a_building_saves_against_a_photon_flash_on_4(game, where):
    assert chances(calculate(game, "Blast", one(game, "photon"), one(game), **{where: 1}))[1] == Fraction(1, 2)


@pytest.mark.parametrize(
    ("arms", "picked", "used"), [(1, "Best", "Power sword"), (2, "Best", "Improvised"), (2, "Power", "Power sword")]
)
def test_two_bionic_arms_leave_no_hand_for_a_sword_unless_the_gm_picks_it(game, arms, picked, used):
    fighter = one(game, f"{arms} x bionic arm", "power sword")
    fight = calculate(game, "Hand-to-hand", fighter, one(game, A=0), weapon=picked)

    assert [strip.weapon for strip in fight.strips] == [used, "Punch"]


def test_haywire_meets_a_vehicles_save_and_then_rolls_a_plain_d10_for_special_damage(app, game):
    session = duel(app, model(game, "Human", "haywire"), model(game, "Land Raider"))
    assert chances(now(session, "Blast"))[1] == Fraction(2, 3) * Fraction(2, 3)

    for face in (3, 6):
        apply(session, "Blast", *pair(session), 1)
        roll(session, face, title="Haywire")

    assert (held(session, "B"), due(session)) == (["Power loss", "Out of control"], [])


def test_a_vortex_shows_the_damage_that_it_does_to_a_juggernaut(game):
    blast = calculate(game, "Blast", one(game, "vortex"), one(game, profile="Small juggernaut"), depth=6)

    assert str(blast.strips[0].numbers[-1]) == "6D4"


@pytest.mark.parametrize(("turn", "score"), [(2, "3+"), (3, "4+")])
def test_cameleoline_is_no_help_to_one_that_moved_in_its_last_turn(app, game, turn, score):
    session = duel(app, model(game, "Human", "lasgun"), model(game, "Human", "cameleoline"))
    go_to(session, 1, "B", "Movement")
    session.record("move", Acted(pair(session)[1].id, statuses.MOVED))
    go_to(session, turn, "A", "Shooting")

    assert scores(now(session, "Shooting"))[0] == score


def test_radiation_and_a_spikers_spikes_do_nothing_to_a_vehicle(game):
    tank = one(game, profile="Land Raider")

    assert chances(calculate(game, "Blast", one(game, "rad"), tank, level=9)) == {0: 1}
    assert chances(calculate(game, "Shooting", one(game, profile="Spiker"), tank)) == {0: 1}


def test_bionic_lungs_stop_toxin_gas_but_no_face_eater(game):
    victim = one(game, "bionic lungs")

    assert chances(calculate(game, "Blast", one(game, "toxin"), victim)) == {0: 1}
    assert scores(calculate(game, "Hand-to-hand", one(game, profile="Face-eater"), victim))[1] == "4+"


def test_a_webbed_model_dodges_a_beamer_as_one_that_cannot_move(app, game):
    session = duel(app, model(game, "Human", "beamer"), model(game, "Human"))
    mark(session, "B", "Webbed")

    assert scores(now(session, "Blast"))[-1] == "6"


def test_a_delusion_is_asked_about_as_its_victims_turn_begins(app, game):
    session = duel(app, model(game, "Human"), model(game, "Human"))
    mark(session, "B", "Hallucinating")
    go_to(session, 1, "B", "Movement")
    reply(session, "It ends", "Hallucinating")

    assert held(session, "B") == []
