from msgspec.structs import replace

from gm_assistant.battle.audience import EVERYONE
from gm_assistant.battle.setup import Paragraph
from gm_assistant.scenarios.briefing import briefing, has_changed
from tests.support import FARM

PASSAGES = (
    Paragraph("Dawn", "It is *cold*.", (EVERYONE,)),
    Paragraph("Tunnel", "Under the barn.", ("orks",)),
    Paragraph("Truth", "The tunnel is flooded.", is_rule=True),
)


def started(app):
    app.battles.start(FARM)
    app.scenarios.edit(FARM, "write", lambda scenario: replace(scenario, paragraphs=PASSAGES))
    return app.battles.get(app.battles.start(FARM))


def test_a_search_says_whose_secret_each_passage_is(app):
    session = started(app)

    assert [(each.part, each.heading, each.readers) for each in session.search_brief("tunn")] == [
        ("Brief", "Tunnel", "Secret: for Orks"),
        ("Special rules", "Truth", "Secret: GM only"),
    ]
    assert [each.readers for each in session.search_brief("cold")] == ["Open to everyone"]


def test_a_battle_keeps_its_brief_when_the_scenario_is_changed_or_deleted(app):
    session = started(app)
    battle, at_first = session.state.battle, briefing(session.state.battle, session.scenario)
    assert not has_changed(battle, session.scenario)

    app.scenarios.edit(FARM, "rewrite", lambda scenario: replace(scenario, paragraphs=(Paragraph("Dusk"),)))
    assert (briefing(battle, session.scenario), has_changed(battle, session.scenario)) == (at_first, True)
    assert briefing(battle, session.scenario, is_latest=True)[0].heading == "Dusk"

    app.delete(FARM, "the Farm")
    assert (session.scenario, briefing(battle, None)) == (None, at_first)


def test_a_battle_that_kept_no_brief_borrows_its_scenarios_or_else_gives_its_rules(app):
    session = started(app)
    older = replace(session.state.battle, brief=None)

    assert briefing(older, session.scenario) == briefing(session.state.battle, None)
    assert briefing(older, None)[0].heading == "Truth"
