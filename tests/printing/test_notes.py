from msgspec.structs import replace

from gm_assistant.app.rosters import Force
from gm_assistant.scenarios.scenario import Scenario
from tests.support import FARM, handout_for, pdf_text, render


def test_notes_print_for_their_own_side_alone(app):
    own, enemy = app.transactions.need(Scenario, FARM).sides[:2]

    def noted(roster):
        units = tuple(replace(unit, notes="Owes <b>money</b>") for unit in roster.units)
        return replace(roster, units=units, notes="Sworn to silence\n" + "Long rule. " * 900)

    app.rosters.edit(Force(own.rosters[0]), "notes", noted)

    ours, theirs = (pdf_text(render(handout_for(app, FARM, side.id), "a4")) for side in (own, enemy))
    assert [words in ours for words in ("Owes <b>money</b>", "Sworn to silence")] == [True, True]
    assert [words in theirs for words in ("Owes", "Sworn")] == [False, False]
