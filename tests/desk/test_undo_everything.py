"""Undo for each sort of change outside a battle, and for dice. test_undo.py has a battle's actions."""

from unittest.mock import patch

import pytest
from msgspec.structs import replace

from gm_assistant.desk.rosters import Force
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


def test_each_sort_of_change_is_undone_and_redone_exactly_despite_failures_between(desk, table, home):
    def weapon(name):
        return desk.shelf.game(SYSTEM).rules.find(name, ["weapon"])

    def type_a_name():
        for name in ("M", "My", "My farm"):
            desk.scenarios.edit(FARM, "rename", lambda scenario, name=name: replace(scenario, name=name), "name")

    house, ruling = desk.house_rules, desk.shelf.game(SYSTEM).rules.entries("ruling")[0]
    changes = [
        lambda: desk.rosters.add(Roster("Mine", SYSTEM)),
        lambda: desk.rosters.edit(ORKS, "edit", lambda roster: editing.without(roster, [roster.units[0].id])),
        lambda: desk.scenarios.create(SYSTEM),
        lambda: desk.scenarios.add_side(desk.ledger.id_named(Scenario, "New scenario")),
        type_a_name,
        lambda: house.set_figure(SYSTEM, weapon("Lasgun").ref, "strength", "5"),
        lambda: house.choose_reading(SYSTEM, ruling, ruling.readings[-1].name),
        lambda: house.add(SYSTEM, weapon("Shotgun")),
        lambda: house.describe(SYSTEM, weapon("Shotgun 2").ref, name="Blunderbuss"),
        lambda: house.revert(SYSTEM, weapon("Lasgun").ref),
        lambda: desk.battles.start(FARM),
        lambda: desk.battles.rename(table.id, "Tuesday"),
        table.update_rules,
        lambda: desk.delete(table.id, "Tuesday"),
        lambda: desk.bin.restore(desk.bin.named("Tuesday").id),
        lambda: desk.delete(FARM, "My farm"),
        lambda: desk.scenarios.restore_sample(FARM),
        lambda: desk.bin.restore(desk.bin.named("My farm").id),
        lambda: desk.bin.discard(desk.bin.listing()),
    ]
    seen = [work(home)]
    for change in changes:
        change()
        seen.append(work(home))
        assert seen[-1] != seen[-2]

    for step, expected in [
        *((desk.ledger.undo, each) for each in reversed(seen[:-1])),
        *((desk.ledger.redo, each) for each in seen[1:]),
    ]:
        # It fails once its rows are written, as the step is kept.
        with (
            patch.object(desk.library, "_set", side_effect=OSError(28, "No space")),
            pytest.raises(UserError, match="No space"),
        ):
            desk.rosters.add(Roster("Lost", SYSTEM))
        step()
        assert work(home) == expected


def test_one_undo_takes_back_a_volleys_dice_casualties_rout_test_and_log(desk, table):
    go_to(table, 1, "marines", "Shooting")
    before = table.state, list(table.log), table.agenda
    marines = max(table.state.units_of("marines"), key=lambda unit: unit.unit.size)
    orks = unit_named(table, "Ork squad 2")

    apply(table, "Shooting", marines, orks, 3)
    assert (len(unit_named(table, "Ork squad 2").standing), due(table)) == (
        len(orks.standing) - 3,
        ["Rout test: Ork squad 2"],
    )
    desk.ledger.undo()

    assert (table.state, table.log, table.agenda) == before


def test_undo_takes_back_a_roll_and_redo_gives_the_same_faces(desk, table):
    go_to(table, 1, "marines", "Shooting")
    lose(table, "Ork squad 2", 3)
    before = table.state, list(table.log), table.agenda
    roll(table, 6, 5, title="Rout test")
    after = words(table, "Ork squad 2"), list(table.log)

    desk.ledger.undo()
    assert (table.state, table.log, table.agenda) == before

    desk.ledger.redo()
    assert (words(table, "Ork squad 2"), table.log) == after
    assert (6, 5) in [getattr(event, "faces", ()) for event in desk.library.events(table.id)]
