import pytest
from msgspec.structs import replace

from gm_assistant.errors import UserError
from gm_assistant.forces.roster import Roster
from gm_assistant.scenarios.scenario import Scenario
from tests.battles import lose
from tests.support import FARM, SYSTEM


def binned(app):
    return [each.name for each in app.bin.listing()]


def test_a_battle_comes_back_with_its_events_long_after_undo_has_forgotten_it(app, session, monkeypatch):
    monkeypatch.setattr("gm_assistant.store.library.UNDO_STEPS", 1)
    lose(session, "Ork squad 2", 2)
    before = session.state, list(session.log)
    app.delete(session.id, "the battle")
    app.rosters.add(Roster("Later", SYSTEM))
    [entry] = app.bin.listing()

    assert app.bin.restore(entry.id) == "Restored The Battle at the Farm."

    assert ((session.state, session.log), binned(app)) == (before, [])
    with pytest.raises(UserError, match="no longer in the bin"):
        app.bin.restore(entry.id)


def test_a_restored_roster_is_its_scenarios_again_and_takes_no_name_that_is_in_use(app):
    name = app.transactions.need(Roster, f"{FARM}/orks").name
    app.delete(f"{FARM}/orks", name)
    app.rosters.add(Roster(name, SYSTEM))

    app.bin.restore(app.bin.named(name).id)

    orks = app.transactions.need(Scenario, FARM).side("orks")
    assert [each.name for each in app.scenarios.rosters(orks).values()] == [f"{name} 2"]


def test_an_edited_sample_and_its_fresh_copy_both_survive(app):
    app.scenarios.edit(FARM, "rename", lambda scenario: replace(scenario, name="My farm"))
    app.delete(FARM, "My farm")
    app.scenarios.restore_sample(FARM)

    assert "now in the bin" in app.bin.restore(app.bin.named("my farm").id)

    assert (app.transactions.need(Scenario, FARM).name, binned(app)) == ("My farm", ["The Battle at the Farm"])


def test_emptying_takes_only_what_was_listed(app):
    first, second = (app.rosters.add(Roster(name, SYSTEM)) for name in ("First", "Second"))
    app.delete(first, "First")
    listed = app.bin.listing()
    app.delete(second, "Second")

    app.bin.discard(listed)

    assert binned(app) == ["Second"]
