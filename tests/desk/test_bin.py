import pytest
from msgspec.structs import replace

from gm_assistant.errors import UserError
from gm_assistant.forces.roster import Roster
from gm_assistant.scenarios.scenario import Scenario
from tests.battles import lose
from tests.support import FARM, SYSTEM


def binned(desk):
    return [each.name for each in desk.bin.listing()]


def test_a_battle_comes_back_with_its_events_long_after_undo_has_forgotten_it(desk, table, monkeypatch):
    monkeypatch.setattr("gm_assistant.store.library.UNDO_STEPS", 1)
    lose(table, "Ork squad 2", 2)
    before = table.state, list(table.log)
    desk.delete(table.id, "the battle")
    desk.rosters.add(Roster("Later", SYSTEM))
    [entry] = desk.bin.listing()

    assert desk.bin.restore(entry.id) == "Restored The Battle at the Farm."

    assert ((table.state, table.log), binned(desk)) == (before, [])
    with pytest.raises(UserError, match="no longer in the bin"):
        desk.bin.restore(entry.id)


def test_a_restored_roster_is_its_scenarios_again_and_takes_no_name_that_is_in_use(desk):
    name = desk.ledger.need(Roster, f"{FARM}/orks").name
    desk.delete(f"{FARM}/orks", name)
    desk.rosters.add(Roster(name, SYSTEM))

    desk.bin.restore(desk.bin.named(name).id)

    orks = desk.ledger.need(Scenario, FARM).side("orks")
    assert [each.name for each in desk.scenarios.rosters(orks).values()] == [f"{name} 2"]


def test_an_edited_sample_and_its_fresh_copy_both_survive(desk):
    desk.scenarios.edit(FARM, "rename", lambda scenario: replace(scenario, name="My farm"))
    desk.delete(FARM, "My farm")
    desk.scenarios.restore_sample(FARM)

    assert "now in the bin" in desk.bin.restore(desk.bin.named("my farm").id)

    assert (desk.ledger.need(Scenario, FARM).name, binned(desk)) == ("My farm", ["The Battle at the Farm"])


def test_emptying_takes_only_what_was_listed(desk):
    first, second = (desk.rosters.add(Roster(name, SYSTEM)) for name in ("First", "Second"))
    desk.delete(first, "First")
    listed = desk.bin.listing()
    desk.delete(second, "Second")

    desk.bin.discard(listed)

    assert binned(desk) == ["Second"]
