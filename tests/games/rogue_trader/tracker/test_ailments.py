import pytest

from tests.battles import actors, battle, coming, due, go_to, lose, now, order, owed, reply, roll, words
from tests.support import apply, calculate, model, unit, unit_named


@pytest.fixture
def duel(app, game):
    def between(*gear, **edits):
        hero = unit(model(game, "Human major hero", *gear, **edits), name="Hero")
        return battle(app, [hero], [unit(model(game, "Human", "lasgun", count=6), name="Mob")])

    return between


def use(session, procedure, *counts, **settings):
    apply(session, procedure, unit_named(session, "Hero"), unit_named(session, "Mob"), *counts, **settings)


def test_thruggs_plasma_pistol_fired_on_turn_two_is_ready_on_four(session):
    go_to(session, 2, "orks", "Shooting")
    apply(session, "Shooting", unit_named(session, "Thrugg"), unit_named(session, "Cantor"), 0, weapon_0="Plasma")
    assert coming(session) == ["Turn 4 · Orks · Shooting: Plasma pistol ready: Thrugg"]

    go_to(session, 3, "orks", "Shooting")
    thrugg, cantor = unit_named(session, "Thrugg"), unit_named(session, "Cantor")
    assert words(session, "Thrugg") == ["Plasma pistol recharging"]
    notes = calculate(session.game, "Shooting", thrugg, cantor, session.state, weapon_0="Plasma").notes
    assert "Plasma pistol is still recharging." in notes

    session.skip_to_owed()
    assert (now(session), words(session, "Thrugg")) == ("Turn 4 · Orks · Shooting", [])


def test_counted_grenades_run_out_and_the_gm_is_only_warned(duel):
    session = duel("2 x vortex grenade")
    use(session, "Blast", 0)
    assert words(session, "Hero") == ["Fired", "Vortex grenade: 1 left"]

    warnings = [order(session, "Hero", "Fired vortex grenade") for _ in range(2)]
    assert warnings == ["", "Vortex grenade: there are none left."]


def test_what_a_unit_has_done_decides_what_it_may_still_do(session):
    go_to(session, 1, "marines", "Movement")
    order(session, "Marine squad 1", "Moved")
    for name in ("Marine squad 1", "Sentry 1"):
        order(session, name, "No longer hidden")
    order(session, "Sentry 2", "Fired")

    go_to(session, 1, "marines", "Reserves")

    launcher = calculate(
        session.game, "Blast", unit_named(session, "Marine squad 1"), unit_named(session, "Thrugg"), session.state
    )
    assert "Marine squad 1 has moved this turn." in launcher.notes
    assert actors(session) == ["Marine squad 1", "Sentry 1"]
    assert "cannot hide" in order(session, "Sentry 2", "Hidden")


def test_a_burning_model_is_hit_in_every_hand_to_hand_phase_until_it_rolls_a_six(duel):
    session = duel("flamer")
    session.next_phase()
    use(session, "Blast", 0, 1)

    asked = []
    for face in (1, 5, 1, 1, 6):
        session.skip_to_owed()
        asked.append(f"{now(session)}: {owed(session).title}")
        roll(session, face)

    assert asked == [
        "Turn 1 · A · Hand-to-hand: Burning",
        "Turn 1 · B · Movement: Flames go out",
        "Turn 1 · B · Hand-to-hand: Burning",
        "Turn 2 · A · Hand-to-hand: Burning",
        "Turn 2 · B · Movement: Flames go out",
    ]
    assert (coming(session), words(session, "Mob")) == ([], [])


def test_the_flames_wound_on_strength_four(duel):
    session = duel()
    order(session, "Mob", "One model burning")
    session.skip_to_owed()

    roll(session, 3)

    assert (due(session), words(session, "Mob")) == ([], ["Lost 1 this turn"])


@pytest.mark.parametrize(("mutation", "score"), [("regeneration", "5+ on D6"), ("rapid regeneration", "")])
def test_regeneration_heals_a_wound_as_its_turn_begins(duel, mutation, score):
    session = duel(mutation)
    lose(session, "Hero", 2)

    session.skip_to_owed()
    assert (now(session), owed(session).score) == ("Turn 2 · A · Movement", score)
    reply(session, "Passed" if score else "Done")

    assert (words(session, "Hero"), coming(session)) == (["1 wound"], ["Turn 3 · A · Movement: Regeneration: Hero"])


def test_an_animated_weapon_costs_two_points_a_turn_and_a_turn_of_rest_gives_one_back(duel):
    session = duel("animate weapon", psi_level=20, mastery=3)
    go_to(session, 1, "A", "Psionics")
    use(session, "Psionics", faces=())
    assert words(session, "Hero") == ["Used a power", "Animate weapon", "Psi 14 of 20"]

    session.skip_to_owed()
    assert now(session) == "Turn 2 · A · Psionics"
    reply(session, "Keep it up")
    session.skip_to_owed()
    reply(session, "Rested")
    session.skip_to_owed()
    reply(session, "Let it end")

    assert (now(session), words(session, "Hero")) == ("Turn 3 · A · Psionics", ["Psi 13 of 20"])


def test_hammerhand_ends_with_a_wound(duel):
    session = duel("hammerhand", psi_level=20, mastery=1)
    use(session, "Psionics", faces=())
    assert "Hammerhand" in words(session, "Hero")

    lose(session, "Hero")
    assert "Hammerhand" not in words(session, "Hero")


def test_a_stolen_mind_comes_back_after_so_many_of_its_own_turns(duel):
    session = duel("steal mind", psi_level=20, mastery=1)
    use(session, "Psionics", 1)

    roll(session, 2)

    assert "Turn 2 · B · Rallying: Mindless ends: Mob" in coming(session)
