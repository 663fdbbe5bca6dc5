"""A rule is written once, and every procedure gives it."""

import pytest
from msgspec.structs import replace

from gm_assistant.battle.turn import SET_UP
from gm_assistant.forces.roster import Item
from gm_assistant.rules.entry import Effect, Entry
from gm_assistant.rules.situation import Cover, Situation
from gm_assistant.rules.status import Status
from tests.battles import actors, battle, go_to, mark, owed, set_status
from tests.support import calculate, fielded, model, scores, unit


def with_own(bearer, kind, *effects, **figures):
    return fielded(replace(bearer, gear=(Item(Entry(kind, "Mine", effects=effects, figures=figures)), *bearer.gear)))


def readouts(calculation):
    return [str(each) for each in calculation.strips[0].numbers]


@pytest.fixture
def ork(game):
    return fielded(model(game, "Ork", "knife"))


@pytest.mark.parametrize(("procedure", "gun"), [("Shooting", "bolt gun"), ("Blast", "melta-gun")])
def test_a_bonus_against_vehicles_reaches_shots_and_blasts(game, ork, procedure, gun):
    hunter = with_own(model(game, "Human", gun), "mutation", Effect("hit", add=1, when=("enemy:vehicle",)))
    bike, hard = fielded(model(game, "Bike")), Situation(cover=Cover.HARD)

    assert [scores(calculate(game, procedure, hunter, each, situation=hard))[0] for each in (ork, bike)] == ["5+", "4+"]


@pytest.mark.parametrize(("procedure", "weapon"), [("Shooting", "stub gun"), ("Hand-to-hand", "knife")])
def test_a_save_against_one_sort_of_weapon_reaches_shots_and_blows(game, procedure, weapon):
    hide = Effect("save", add=2, when=("weapon:close-combat",))
    victim = with_own(model(game, "Ork"), "mutation", hide)

    assert scores(calculate(game, procedure, fielded(model(game, "Human", weapon)), victim))[2] == "5+"
    assert scores(calculate(game, "Shooting", fielded(model(game, "Human", "sling")), victim))[2] == "No"


def test_a_weapons_effect_is_its_own_and_cuts_the_grid_where_it_ends(game, ork):
    close = Effect("hit", add=1, when=("within:3",))
    firer = with_own(model(game, "Human", "sling"), "weapon", close, short=8, long=16, strength=3)
    grid = calculate(game, "Shooting", firer, ork, weapon_0=1).grid

    assert [(span.inches, str(row[0])) for span, row in zip(grid.spans, grid.cells, strict=True)] == [
        (3, "3+"),
        (8, "4+"),
        (16, "4+"),
    ]
    assert scores(calculate(game, "Shooting", firer, ork, weapon_0="Sling", inches=2))[0] == "4+"


def test_the_spans_of_a_mixed_volley_end_with_each_weapons_bands(game, ork):
    firers = fielded(model(game, "Human", "bolt gun", count=2), model(game, "Human", "bolt pistol"))

    assert [span.inches for span in calculate(game, "Shooting", firers, ork).grid.spans] == [8, 12, 16, 24]
    assert scores(calculate(game, "Shooting", firers, ork, inches=10))[:2] == ["3+", "4+"]
    assert scores(calculate(game, "Shooting", firers, ork, situation=Situation(25, Cover.REINFORCED)))[0] == "No"


def test_a_gms_weapon_may_inflict_any_words_and_gear_may_give_immunity(game, ork):
    gas = with_own(model(game, "Human"), "weapon", long=12, inflicts="Giggling", stopped_by="breathing")
    proof = with_own(model(game, "Ork"), "mutation", Effect(immune="breathing"))

    assert calculate(game, "Shooting", gas, ork).tallies[0].status == Status("Giggling")
    assert [scores(calculate(game, "Shooting", gas, each))[1] for each in (ork, proof)] == ["Auto", "No"]


def test_a_slow_weapon_is_held_after_moving_unless_something_allows_it(game, ork):
    gunner, moved = model(game, "Human", "las-cannon"), Situation(firer_moved=True)
    steady = with_own(gunner, "mutation", Effect(allows="fire-on-the-move"))

    held, insisted = (
        calculate(game, "Shooting", fielded(gunner), ork, situation=moved, **choice) for choice in ({}, {"weapon_0": 0})
    )

    assert (held.resolver, bool(insisted.resolver)) == (None, True)
    assert "Las-cannon cannot be fired after moving." in set(held.notes) & set(insisted.notes)
    assert calculate(game, "Shooting", steady, ork, situation=moved).resolver


def test_a_targeter_serves_its_weapon_in_every_mode(game, ork):
    gunner = fielded(model(game, "Human", "heavy plasma gun", "targeter"))

    assert [scores(calculate(game, "Blast", gunner, ork, weapon=each))[0] for each in ("sust", "max")] == ["3+", "3+"]


def test_power_loss_halves_a_dreadnoughts_move_and_a_vehicles_speed(game):
    suit, bike = (model(game, each) for each in ("Dreadnought", "Vincent Black Shadow"))
    lost = {Status("power-loss"): SET_UP}

    assert readouts(calculate(game, "Movement", fielded(replace(suit, edits={"M": 8}), statuses=lost)))[0] == "4″"
    assert calculate(game, "Overspeed", fielded(bike, statuses=lost)).notes[0].startswith("Test above 16″")


def test_confusion_halves_a_routers_flight_too(app, game):
    session = battle(app, [unit(model(game, "Human"), name="Mob")], [unit(model(game, "Ork"))])
    set_status(session, "Mob", "Confused")
    set_status(session, "Mob", "Routing")
    go_to(session, 2, "A", "Movement")

    assert owed(session, "Compulsory move").reason.startswith("Routing: it runs 4″")


@pytest.mark.parametrize(("status", "able"), [("Webbed", ["Seer"]), ("Confused", []), ("Unconscious", [])])
def test_a_webbed_psyker_keeps_its_powers(app, game, status, able):
    session = battle(app, [unit(model(game, "Human", "Mental blow"), name="Seer")], [unit(model(game, "Ork"))])
    mark(session, "Seer", status)
    go_to(session, 1, "A", "Psionics")

    assert actors(session) == able
