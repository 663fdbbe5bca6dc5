import re
from contextlib import suppress

import pytest
from msgspec.structs import replace

from gm_assistant.app.rosters import Force
from gm_assistant.battle.events import Answered, Rolled, StatusSet
from gm_assistant.battle.open_rolls import OpenRoll, open_roll
from gm_assistant.dice.source import SeededDice, TypedDice
from gm_assistant.dice.steps import Step, Toss
from gm_assistant.engine.actions import Note, Resolve, RollFor, SkipToOwed, take
from gm_assistant.errors import UserError
from gm_assistant.forces.editing import added, copied
from gm_assistant.rules.status import HIDDEN
from tests.battles import correct, go_to, lose, order, roll, set_status
from tests.support import OUTPOST, unit_named


def test_hidden_forces_are_not_so_much_as_named(session):
    go_to(session, 1, "marines", "Movement")
    set_status(session, "Ork squad 4", "Off table")
    lose(session, "Marine squad 2", 2)
    roll(session, 1, 1)
    session.do(Note("The jewels are glass."))

    view = session.public_view()

    assert (view.turn, view.rolls) == ("Turn 1 · Unseen side", ())
    assert [(force.name, force.units) for force in view.forces] == [("Orks", ("1 × Ork", *["5 × Ork"] * 3))]


def test_a_unit_that_fires_is_seen_and_so_are_its_tests_but_never_its_name(session):
    order(session, "Marine squad 2", "Fired")
    lose(session, "Marine squad 2", 2)

    roll(session, 6, 5)

    view = session.public_view()
    assert view.forces[1].units == ("2 × Marine (routing)",)
    [(title, result, [step])] = view.rolls
    assert (title, result, step.dice) == ("Marines: Rout test", "Failed", "2D6")
    assert step.tosses == (Toss((6, 6), (6, 5), 11, success=False),)
    assert unit_named(session, "Marine squad 2").name not in repr(view)


def test_the_calculators_dice_are_shown_without_the_names_in_them(session):
    order(session, "Thrugg", "Cantor", "Charges")
    session.do(SkipToOwed())

    session.do(RollFor(session.agenda.due[0]), SeededDice(1))

    [shown] = session.public_view().rolls
    assert shown.title == "Orks, hand-to-hand"
    assert {step.subject.partition(",")[0] for step in shown.steps} == {"Orks", "Marines"}
    assert re.fullmatch(r"Orks: [a-z0-9 ]+ · Marines: [a-z0-9 ]+", shown.result)
    assert not re.search("Thrugg|Cantor|efractor|hero", repr(shown))


def test_a_secret_roll_is_not_shown_and_one_stored_as_words_alone_is(session):
    session.log_roll(Rolled("Bolt gun: to hit 1 4", (1, 4), public="Orks, shooting: 1 4"))
    session.record("test", Answered("old", unit_named(session, "Thrugg").id, "Rout test", "Passed", (2, 3)))
    session.log_roll(replace(Rolled.of((Step("D6", (Toss((6,), (4,), 4),)),)), secret=True))

    assert session.public_view().rolls == (
        OpenRoll("Orks: Rout test (rolled 2 + 3)", "Passed"),
        OpenRoll("Orks, shooting: 1 4"),
    )


@pytest.mark.parametrize("sample", ["rogue-trader/farm", "beamstrike/patrol", "star-wars/outpost"])
def test_no_attack_between_any_units_names_one_of_them(app, sample):
    session, shown = app.battles.get(app.battles.start(sample)), []
    session.record("reveal", *(StatusSet(unit, HIDDEN, on=False) for unit in session.state.units))
    at, units = session.position, list(session.state.units.values())
    names = {name for unit in units for name in (unit.name, *(model.title for model in unit.unit.models))}
    ours, theirs = ([unit for unit in units if unit.side == side] for side in at.state.battle.sides)
    for procedure in (each.name for each in at.game.procedures() if each.is_common):
        for pair in (*zip(ours, theirs, strict=False), *zip(theirs, ours, strict=False)):
            with suppress(UserError):
                _, events = take(Resolve(procedure, pair[0].id, pair[1].id), at, SeededDice(3))
                shown += filter(None, (open_roll(at.state, event) for event in events))

    assert len(shown) > 8
    assert [name for name in names if re.search(rf"\b{re.escape(name)}\b", repr(shown))] == []


def test_a_beamstrike_figure_does_not_show_its_quality(app):
    view = app.battles.get(app.battles.start("beamstrike/patrol")).public_view()

    assert view.forces
    assert not re.search("Regular|Veteran|Elite|Hero", repr(view.forces))


def test_a_unit_added_to_a_hidden_side_is_hidden(app, session):
    app.rosters.edit(Force(session.id, "marines"), "copy", lambda roster: added(roster, copied(roster.units[0])))

    assert [force.name for force in session.public_view().forces] == ["Orks"]


def test_a_profile_that_begins_with_its_faction_keeps_its_name(app):
    outpost = app.battles.get(app.battles.start("star-wars/outpost"))

    assert "5 × Rebel commando" in outpost.public_view().forces[1].units


def test_a_corrected_volley_takes_its_dice_off_the_players_screen(session):
    go_to(session, 1, "orks", "Shooting")
    set_status(session, "Marine squad 2", "Hidden", on=False)
    firer, target = (unit_named(session, name).id for name in ("Ork squad 2", "Marine squad 2"))
    session.do(Resolve("Shooting", firer, target), TypedDice([1] * 20))
    assert session.public_view().rolls[0].steps

    correct(session, "fired at", "1 casualty")

    assert session.public_view().rolls == (OpenRoll("Orks, shooting", "Corrected by the GM"),)


def test_star_wars_officers_and_characters_show_only_their_army(app):
    session = app.battles.get(app.battles.start(OUTPOST))

    shown = " ".join(session.public_view().forces[0].units)

    assert shown.count("1 × Imperial figure") == 3
    assert not re.search("Vader|officer|Fett", shown)
