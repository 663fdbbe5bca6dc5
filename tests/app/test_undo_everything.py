"""Undo for each sort of change outside a battle, and for dice. test_undo.py has a battle's actions."""

from unittest.mock import patch

import pytest
from msgspec.structs import replace

from gm_assistant.app.rosters import Force
from gm_assistant.errors import UserError
from gm_assistant.forces import editing
from gm_assistant.forces.roster import Roster
from gm_assistant.scenarios.scenario import Scenario
from tests.battles import due, go_to, lose, roll, words
from tests.store.files import run_sql
from tests.support import FARM, SYSTEM, apply, unit_named

ORKS = Force(f"{FARM}/orks")


def work(home):
    queries = ("select id, kind, name, system, body from documents", "select * from events", "select * from bin")
    return [sorted(run_sql(home, query)) for query in queries]


def test_each_sort_of_change_is_undone_and_redone_exactly_despite_failures_between(app, session, home):
    def weapon(name):
        return app.registry.game(SYSTEM).rules.find(name, ["weapon"])

    def type_a_name():
        for name in ("M", "My", "My farm"):
            app.scenarios.edit(FARM, "rename", lambda scenario, name=name: replace(scenario, name=name), "name")

    house, ruling = app.house_rules, app.registry.game(SYSTEM).rules.entries("ruling")[0]
    changes = [
        lambda: app.rosters.add(Roster("Mine", SYSTEM)),
        lambda: app.rosters.edit(ORKS, "edit", lambda roster: editing.without(roster, [roster.units[0].id])),
        lambda: app.scenarios.create(SYSTEM),
        lambda: app.scenarios.add_side(app.transactions.id_named(Scenario, "New scenario")),
        type_a_name,
        lambda: house.set_figure(SYSTEM, weapon("Lasgun").ref, "strength", "5"),
        lambda: house.choose_reading(SYSTEM, ruling, ruling.readings[-1].name),
        lambda: house.add(SYSTEM, weapon("Shotgun")),
        lambda: house.describe(SYSTEM, weapon("Shotgun 2").ref, name="Blunderbuss"),
        lambda: house.revert(SYSTEM, weapon("Lasgun").ref),
        lambda: app.battles.start(FARM),
        lambda: app.battles.rename(session.id, "Tuesday"),
        session.update_rules,
        lambda: app.delete(session.id, "Tuesday"),
        lambda: app.bin.restore(app.bin.named("Tuesday").id),
        lambda: app.delete(FARM, "My farm"),
        lambda: app.scenarios.restore_sample(FARM),
        lambda: app.bin.restore(app.bin.named("My farm").id),
        lambda: app.bin.discard(app.bin.listing()),
    ]
    seen = [work(home)]
    for change in changes:
        change()
        seen.append(work(home))
        assert seen[-1] != seen[-2]

    for step, expected in [
        *((app.transactions.undo, each) for each in reversed(seen[:-1])),
        *((app.transactions.redo, each) for each in seen[1:]),
    ]:
        # It fails once its rows are written, as the step is kept.
        with (
            patch.object(app.library, "_set", side_effect=OSError(28, "No space")),
            pytest.raises(UserError, match="No space"),
        ):
            app.rosters.add(Roster("Lost", SYSTEM))
        step()
        assert work(home) == expected


def test_one_undo_takes_back_a_volleys_dice_casualties_rout_test_and_log(app, session):
    go_to(session, 1, "marines", "Shooting")
    before = session.state, list(session.log), session.agenda
    marines = max(session.state.units_of("marines"), key=lambda unit: unit.unit.size)
    orks = unit_named(session, "Ork squad 2")

    apply(session, "Shooting", marines, orks, 3)
    assert (len(unit_named(session, "Ork squad 2").standing), due(session)) == (
        len(orks.standing) - 3,
        ["Rout test: Ork squad 2"],
    )
    app.transactions.undo()

    assert (session.state, session.log, session.agenda) == before


def test_undo_takes_back_a_roll_and_redo_gives_the_same_faces(app, session):
    go_to(session, 1, "marines", "Shooting")
    lose(session, "Ork squad 2", 3)
    before = session.state, list(session.log), session.agenda
    roll(session, 6, 5, title="Rout test")
    after = words(session, "Ork squad 2"), list(session.log)

    app.transactions.undo()
    assert (session.state, session.log, session.agenda) == before

    app.transactions.redo()
    assert (words(session, "Ork squad 2"), session.log) == after
    assert (6, 5) in [getattr(event, "faces", ()) for event in app.library.events(session.id)]
