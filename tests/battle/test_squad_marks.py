from msgspec.structs import replace

from gm_assistant.battle.squad_marks import Secrecy, marks_in, squad_marks
from gm_assistant.scenarios.battle_setup import secrecy_of
from gm_assistant.scenarios.scenario import Posting, Scenario
from tests.support import FARM


def test_what_is_in_the_open_is_marked_as_if_nothing_else_were_there():
    ours, theirs = {"a": Secrecy.OPEN, "b": Secrecy.OPEN}, {"c": Secrecy.OPEN}
    lurkers = {"x": Secrecy.UNTOLD, "y": Secrecy.UNSEEN}

    _, first, second = squad_marks([{"z": Secrecy.UNSEEN}, lurkers | ours, theirs])

    assert [{unit: first[unit] for unit in ours}, second] == squad_marks([ours, theirs])
    assert [first[unit].letter for unit in "abyx"] == list("ABCD")
    assert first["a"].shape != first["b"].shape
    assert (first["a"].shade, second["c"].shade) == (0, 1)


def test_no_two_units_of_a_side_have_one_letter():
    [marks] = squad_marks([dict.fromkeys(map(str, range(700)), Secrecy.OPEN)])

    assert len({mark.letter for mark in marks.values()}) == 700
    assert [marks[unit].letter for unit in ("23", "24", "25")] == ["Z", "AA", "AB"]


def test_a_battle_has_the_marks_of_its_scenario(app):
    farm = app.transactions.need(Scenario, FARM)
    forces, (orks, marines) = app.scenarios.forces(farm), farm.sides
    untold, late, *_ = (unit.id for unit in forces[orks.id])
    farm = replace(farm, sides=(replace(orks, postings={untold: Posting(()), late: Posting(arrives="2")}), marines))
    app.scenarios.edit(FARM, "post", lambda _: farm)

    battle = app.battles.get(app.battles.start(FARM)).state.battle

    sides = secrecy_of(farm, forces, app.scenarios.game(farm).tracker.starts_as)
    planned = dict(zip(sides, squad_marks(list(sides.values())), strict=True))
    for army in battle.armies:
        assert [marks_in(battle)[unit.id] for unit in army.units] == [planned[army.id][each] for each in army.drawn]
    assert [planned[orks.id][unit.id].letter for unit in forces[orks.id]] == list("EDABC")
