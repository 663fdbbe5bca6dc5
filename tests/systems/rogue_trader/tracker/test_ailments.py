import pytest

from tests.battles import actors, battle, coming, due, go_to, lose, now, order, owed, reply, roll, words
from tests.support import apply, calculate, model, unit, unit_named


@pytest.fixture
def duel(desk, game):
    def between(*gear, **edits):
        hero = unit(model(game, "Human major hero", *gear, **edits), name="Hero")
        return battle(desk, [hero], [unit(model(game, "Human", "lasgun", count=6), name="Mob")])

    return between


def use(table, procedure, *counts, **settings):
    apply(table, procedure, unit_named(table, "Hero"), unit_named(table, "Mob"), *counts, **settings)


def test_thruggs_plasma_pistol_fired_on_turn_two_is_ready_on_four(table):
    go_to(table, 2, "orks", "Shooting")
    apply(table, "Shooting", unit_named(table, "Thrugg"), unit_named(table, "Cantor"), 0, weapon_0="Plasma")
    assert coming(table) == ["Turn 4 · Orks · Shooting: Plasma pistol ready: Thrugg"]

    go_to(table, 3, "orks", "Shooting")
    thrugg, cantor = unit_named(table, "Thrugg"), unit_named(table, "Cantor")
    assert words(table, "Thrugg") == ["Plasma pistol recharging"]
    notes = calculate(table.game, "Shooting", thrugg, cantor, table.state, weapon_0="Plasma").notes
    assert "Plasma pistol is still recharging." in notes

    table.skip_to_owed()
    assert (now(table), words(table, "Thrugg")) == ("Turn 4 · Orks · Shooting", [])


def test_counted_grenades_run_out_and_the_gm_is_only_warned(duel):
    table = duel("2 x vortex grenade")
    use(table, "Blast", 0)
    assert words(table, "Hero") == ["Fired", "Vortex grenade: 1 left"]

    warnings = [order(table, "Hero", "Fired vortex grenade") for _ in range(2)]
    assert warnings == ["", "Vortex grenade: there are none left."]


def test_what_a_unit_has_done_decides_what_it_may_still_do(table):
    go_to(table, 1, "marines", "Movement")
    order(table, "Marine squad 1", "Moved")
    for name in ("Marine squad 1", "Sentry 1"):
        order(table, name, "No longer hidden")
    order(table, "Sentry 2", "Fired")

    go_to(table, 1, "marines", "Reserves")

    launcher = calculate(
        table.game, "Blast", unit_named(table, "Marine squad 1"), unit_named(table, "Thrugg"), table.state
    )
    assert "Marine squad 1 has moved this turn." in launcher.notes
    assert actors(table) == ["Marine squad 1", "Sentry 1"]
    assert "cannot hide" in order(table, "Sentry 2", "Hidden")


def test_a_burning_model_is_hit_in_every_hand_to_hand_phase_until_it_rolls_a_six(duel):
    table = duel("flamer")
    table.next_phase()
    use(table, "Blast", 0, 1)

    asked = []
    for face in (1, 5, 1, 1, 6):
        table.skip_to_owed()
        asked.append(f"{now(table)}: {owed(table).title}")
        roll(table, face)

    assert asked == [
        "Turn 1 · A · Hand-to-hand: Burning",
        "Turn 1 · B · Movement: Flames go out",
        "Turn 1 · B · Hand-to-hand: Burning",
        "Turn 2 · A · Hand-to-hand: Burning",
        "Turn 2 · B · Movement: Flames go out",
    ]
    assert (coming(table), words(table, "Mob")) == ([], [])


def test_the_flames_wound_on_strength_four(duel):
    table = duel()
    order(table, "Mob", "One model burning")
    table.skip_to_owed()

    roll(table, 3)

    assert (due(table), words(table, "Mob")) == ([], ["Lost 1 this turn"])


@pytest.mark.parametrize(("mutation", "score"), [("regeneration", "5+ on D6"), ("rapid regeneration", "")])
def test_regeneration_heals_a_wound_as_its_turn_begins(duel, mutation, score):
    table = duel(mutation)
    lose(table, "Hero", 2)

    table.skip_to_owed()
    assert (now(table), owed(table).score) == ("Turn 2 · A · Movement", score)
    reply(table, "Passed" if score else "Done")

    assert (words(table, "Hero"), coming(table)) == (["1 wound"], ["Turn 3 · A · Movement: Regeneration: Hero"])


def test_an_animated_weapon_costs_two_points_a_turn_and_a_turn_of_rest_gives_one_back(duel):
    table = duel("animate weapon", psi_level=20, mastery=3)
    go_to(table, 1, "A", "Psionics")
    use(table, "Psionics", faces=())
    assert words(table, "Hero") == ["Used a power", "Animate weapon", "Psi 14 of 20"]

    table.skip_to_owed()
    assert now(table) == "Turn 2 · A · Psionics"
    reply(table, "Keep it up")
    table.skip_to_owed()
    reply(table, "Rested")
    table.skip_to_owed()
    reply(table, "Let it end")

    assert (now(table), words(table, "Hero")) == ("Turn 3 · A · Psionics", ["Psi 13 of 20"])


def test_hammerhand_ends_with_a_wound(duel):
    table = duel("hammerhand", psi_level=20, mastery=1)
    use(table, "Psionics", faces=())
    assert "Hammerhand" in words(table, "Hero")

    lose(table, "Hero")
    assert "Hammerhand" not in words(table, "Hero")


def test_a_stolen_mind_comes_back_after_so_many_of_its_own_turns(duel):
    table = duel("steal mind", psi_level=20, mastery=1)
    use(table, "Psionics", 1)

    roll(table, 2)

    assert "Turn 2 · B · Rallying: Mindless ends: Mob" in coming(table)
