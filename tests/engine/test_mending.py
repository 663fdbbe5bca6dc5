"""Going back, and correcting one entry of the log while the rest is kept."""

import random
from contextlib import closing

import pytest

from gm_assistant.app.app import App
from gm_assistant.battle.timeline import Validity
from gm_assistant.engine.actions import NextPhase, Note, Restore, SplitOff
from gm_assistant.games import GAMES
from tests.battles import battle, correct, due, go_to, lose, now, reply, story, words
from tests.random_play import act_at_random, everything
from tests.support import FARM, OUTPOST, PATROL, apply, model, unit, unit_named

ROUT = "Mob: Rout test failed. It turns and runs 4″ at once. Mob is now routing."


@pytest.fixture
def mob(app, game):
    """Ten Gretchin are under fire. They test once four have fallen."""
    marines = unit(model(game, "Marine", "bolter", count=5), name="Marines")
    gretchin = unit(model(game, "Gretchin", count=9), model(game, "Gretchin", name="Snik", leader=True), name="Mob")
    session = battle(app, [marines], [gretchin, unit(model(game, "Ork", count=5), name="Boyz")])
    go_to(session, 1, "A", "Shooting")
    return session


def shoot(session, casualties):
    apply(session, "Shooting", unit_named(session, "Marines"), unit_named(session, "Mob"), casualties)


def left(session, name="Mob"):
    return len(unit_named(session, name).standing)


def revive(session):
    squad = unit_named(session, "Mob")
    session.do(Restore(next(each.id for each in squad.unit.models if squad.is_slain(each))))


def asked(session):
    return [each.told for each in session.followed]


def test_fewer_casualties_ask_about_the_rout_and_it_is_all_one_undo_step(app, mob):
    shoot(mob, 4)
    reply(mob, "Failed")
    mob.do(Note("Tea"))
    before = everything(mob)

    correct(mob, "fired at", "3 casualties")
    assert (left(mob), asked(mob), words(mob, "Mob")[0]) == (7, [ROUT], "Routing")
    mob.take_back_what_followed()

    assert (asked(mob), words(mob, "Mob"), due(mob)) == ([], ["Lost 3 this turn"], [])
    assert story(mob) == ["Marines fired at Mob: 3 Gretchin slain.", "Tea"]
    assert "(Corrected.) It was: Marines fired at Mob: 4 Gretchin slain." in mob.report().turns[0].phases[0][1][0]
    after = everything(mob)
    app.transactions.undo()
    assert everything(mob) == before
    app.transactions.redo()
    assert everything(mob) == after


def test_the_question_outlasts_a_restart_and_the_rout_can_be_kept(app, mob):
    lose(mob, "Mob", 4)
    reply(mob, "Failed")
    revive(mob)

    with closing(App(GAMES, app.home)) as reopened:
        session = reopened.battles.get(mob.id)
        assert asked(session) == [ROUT]
        session.keep_what_followed()
        assert (asked(session), left(session), words(session, "Mob")[0]) == ([], 7, "Routing")


def test_it_asks_once_enough_have_been_revived_and_follows_the_rout_into_later_turns(mob):
    shoot(mob, 5)
    reply(mob, "Failed")
    go_to(mob, 1, "B", "Movement")
    reply(mob, "Left the table", "Compulsory move")

    revive(mob)
    assert asked(mob) == []
    revive(mob)
    assert asked(mob) == [ROUT, "Mob: Compulsory move – Left the table. Mob is now fled."]
    mob.take_back_what_followed()

    assert (unit_named(mob, "Mob").statuses, left(mob), now(mob)) == ({}, 7, "Turn 1 · B · Movement")


def test_the_question_goes_when_the_mistake_is_put_back(mob):
    shoot(mob, 4)
    reply(mob, "Failed")
    correct(mob, "fired at", "Take it back")
    assert (asked(mob), words(mob, "Marines")) == ([ROUT], [])

    correct(mob, "fired at", "Put it back")

    assert (asked(mob), left(mob), [line.is_corrected for line in mob.log]) == ([], 6, [False, False])


def test_more_casualties_bring_a_test_and_do_not_swallow_later_ones(mob):
    shoot(mob, 2)
    mob.do(NextPhase())
    lose(mob, "Mob", 1)

    correct(mob, "fired at", "4 casualties")

    assert (left(mob), due(mob)) == (5, ["Rout test: Mob", *due(mob)[1:]])
    assert asked(mob) == []


def test_casualties_entered_one_at_a_time_are_corrected_as_one(mob):
    lose(mob, "Mob", 3)

    correct(mob, "3 Gretchin slain", "Snik, not Gretchin")
    assert story(mob) == ["Mob: 2 Gretchin and Snik slain (fire)."]
    correct(mob, "Snik slain", "Boyz", "Another unit")

    assert (left(mob), left(mob, "Boyz"), due(mob)) == (10, 2, ["Rout test: Boyz"])


def test_the_other_answer_to_a_test_asks_about_what_the_unit_then_did(mob):
    shoot(mob, 4)
    reply(mob, "Passed")
    go_to(mob, 1, "B", "Shooting")
    apply(mob, "Shooting", unit_named(mob, "Mob"), unit_named(mob, "Marines"), 0)

    correct(mob, "Rout test passed", "Failed")

    assert (words(mob, "Mob")[0], [each.partition(":")[0].rstrip(".") for each in asked(mob)]) == (
        "Routing",
        ["Mob fired at Marines"],
    )


def test_a_hero_whose_first_wound_is_taken_back_may_live(session):
    lose(session, "Thrugg")
    session.do(NextPhase())
    lose(session, "Thrugg")

    correct(session, "1 wound", "Take it back")
    assert asked(session) == ["Thrugg: slain (fire). Instead: Thrugg: 1 wound (fire)."]
    session.take_back_what_followed()

    assert words(session, "Thrugg") == ["1 wound"]


def test_a_split_is_taken_back_with_what_befell_the_party_unless_the_army_has_changed_since(mob):
    mob.do(SplitOff(unit_named(mob, "Boyz").standing[0].id))
    lose(mob, "Boyz (detached)")
    correct(mob, "split off", "Take it back")
    assert (left(mob, "Boyz"), len(mob.state.units)) == (5, 3)

    correct(mob, "split off", "Put it back")
    mob.do(SplitOff(unit_named(mob, "Mob").standing[0].id))
    assert (left(mob, "Boyz (detached)"), mob.corrections(mob.log[0])) == (0, [])


def test_going_back_and_forward_again_until_something_else_is_done(app, mob):
    shoot(mob, 4)
    reply(mob, "Failed")
    mob.do(NextPhase())
    last, told = mob.history.last_step, story(mob)

    mob.go_to(mob.log[0].steps[0])
    assert (due(mob), now(mob), story(mob)) == (["Rout test: Mob"], "Turn 1 · A · Shooting", told[:1])
    mob.go_to(last)
    assert (due(mob), now(mob), story(mob)) == ([], "Turn 1 · A · Hand-to-hand", told)

    app.transactions.undo()
    reply(mob, "Passed")
    assert [line.text for line in mob.history.lines][1:] == [
        "The GM went back by 2 steps.",
        "Mob: Rout test passed. It fights on.",
    ]


def mend_at_random(session, chance):
    lines = [line for line in session.history.lines if line.validity is not Validity.ABANDONED]
    if session.followed and chance.random() < 0.7:
        chance.choice([session.take_back_what_followed] * 3 + [session.keep_what_followed])()
    elif lines and chance.random() < 0.15:
        session.go_to(chance.choice(lines[-6:]).steps[0])
    elif lines and (offered := session.corrections(chance.choice(lines))):
        group = chance.choice(offered[:1] + offered).group
        session.correct(chance.choice([each for each in offered if each.group == group]))


def assert_sound(session, models):
    everything(session)
    units = session.state.units.values()
    ids = [each.id for squad in units for each in squad.unit.models]
    assert len(ids) == len(set(ids))
    assert models <= set(ids)
    for squad in units:
        assert all(squad.wounds_on(each) >= 0 for each in squad.unit.models)
        assert all(sum(injury.fatal for injury in each.injuries) <= 1 for each in squad.conditions.values())


def play_and_mend(app, sample, seed, steps):
    chance, session = random.Random(seed), app.battles.get(app.battles.start(sample))
    models = {each.id for squad in session.state.units.values() for each in squad.unit.models}
    for count in range(steps):
        if count % 3 == 2:
            before = session.state, session.history.lines
            was_asking = bool(session.followed)
            mend_at_random(session, chance)
            assert_sound(session, models)
            if session.state != before[0] and not was_asking:
                app.transactions.undo()
                assert (session.state, session.history.lines) == before
                app.transactions.redo()
        else:
            act_at_random(app, session, chance, ["wound"] * 8 + ["answer"] * 8 + ["next", "order", "calculate"] * 3)
    with closing(App(GAMES, app.home)) as reopened:
        again = reopened.battles.get(session.id)
        assert (everything(again), again.history.lines) == (everything(session), session.history.lines)


@pytest.mark.parametrize("sample", [FARM, PATROL, OUTPOST])
def test_no_correction_leaves_a_battle_that_is_unsound_or_that_reopens_differently(app, sample):
    play_and_mend(app, sample, seed=1, steps=36)
