import pytest
from msgspec.structs import replace

from gm_assistant.battle.audience import EVERYONE
from gm_assistant.battle.battlefield import Battlefield, MapItem, MapItemKind, Spot
from gm_assistant.battle.setup import Objective, Paragraph, Timer
from gm_assistant.forces.roster import Roster, Unit
from gm_assistant.scenarios import drafts, editing
from gm_assistant.scenarios.readiness import Fix, gaps_in
from gm_assistant.scenarios.scenario import Scenario, Side
from tests.support import model, unit

WOOD = MapItem("wood", MapItemKind.WOOD, 30, 20, 6, 6)
READY = Scenario(
    "The ford",
    "rogue-trader",
    (
        Side("a", "Reds", "#c2452d", ("reds",), deployment="North"),
        Side("b", "Blues", "#2f62c4", ("blues",), (), "South"),
    ),
    (Paragraph("The situation", "A river.", (EVERYONE,)),),
    (Objective("a", "Cross", 1, ("a",)), Objective("b", "Hold", 1, ("b",))),
)


@pytest.fixture
def rosters(game):
    return {
        "reds": Roster("Reds", game.id, (unit(model(game, "Human", count=5), name="Militia"),)),
        "blues": Roster("Blues", game.id, (unit(model(game, "Human", count=4), name="Raiders"),)),
    }


@pytest.fixture
def found(game, rosters):
    def gaps(scenario=READY, **changes):
        return [(each.text, each.fix) for each in gaps_in(replace(scenario, **changes), rosters, game)]

    return gaps


def test_a_blank_scenario_lacks_forces_names_a_situation_objectives_and_deployment(game):
    draft = drafts.blank("New scenario 2", game.id)

    assert [each.text for each in gaps_in(draft.scenario, draft.rosters, game)] == [
        "There are no models in Side 1.",
        "There are no models in Side 2.",
        "A side is still called “Side 1”.",
        "A side is still called “Side 2”.",
        "Every pack will be headed “New scenario 2”.",
        "“The situation” is empty.",
        "There is no objective for Side 1.",
        "There is no objective for Side 2.",
        "Nothing tells Side 1 where to set up.",
        "Nothing tells Side 2 where to set up.",
    ]


def test_points_are_uneven_only_beyond_a_quarter(game, rosters, found):
    assert found() == []

    rosters["reds"] = replace(rosters["reds"], units=(unit(model(game, "Human", count=6)),))

    [gap] = gaps_in(READY, rosters, game)
    assert (gap.text, gap.roster) == ("Reds cost 50% more than Blues.", "blues")
    assert found(waived=(gap.key,)) == []


@pytest.mark.parametrize(
    ("objective", "text"),
    [
        (Objective("b", " ", 1, ("b",)), "An objective of Blues does not say what it is for."),
        (Objective("b", "Hold", 0, ("b",)), "“Hold” is worth no points."),
        (Objective("b", "Hold", 1), "Every objective of Blues is kept from its player."),
        (
            Objective("b", "Kill Bob", 1, ("b",), "target slain", "Bob"),
            "“Kill Bob” needs a model called “Bob” among its enemies.",
        ),
        (
            Objective("b", "Rout the militia", 1, ("b",)),
            "Blues can read “Militia” in an objective, but that unit is hidden from them.",
        ),
    ],
)
def test_a_faulty_objective_is_pointed_to(game, rosters, objective, text):
    scenario = replace(READY, objectives=(READY.objectives[0], objective))

    [gap] = gaps_in(scenario, rosters, game)

    assert (gap.text, gap.fix, editing.passages(scenario)[gap.passage]) == (text, Fix.EDIT_PASSAGE, objective)


def test_a_side_needs_a_brief_of_its_own_and_a_timer_a_name(found):
    paragraphs = Paragraph("Orders", "Go.", ("a",)), Paragraph("Fog", "No shooting.", (EVERYONE,), is_rule=True)

    assert found(paragraphs=paragraphs) == [("There is no brief for Blues to read.", Fix.ADD_BRIEF)]
    assert found(timers=(Timer("Timer", "a", "movement"),)) == [("A timer is still called “Timer”.", Fix.EDIT_PASSAGE)]


def test_a_leak_is_traced_to_the_title_the_deployment_or_the_map(found):
    in_deployment = editing.with_side(READY, "a", deployment="Far from the raiders")
    on_map = editing.with_zone(replace(READY, battlefield=Battlefield(marks=(replace(WOOD, label="Raiders"),))), "a")

    assert [fix for _, fix in found(name="Raiders at the ford")] == [Fix.NAME_SCENARIO]
    assert [fix for _, fix in found(in_deployment)] == [Fix.SET_UP]
    assert [fix for _, fix in found(editing.with_zone(on_map, "b"))] == [Fix.EDIT_MAP]


def test_a_map_in_use_needs_a_zone_for_each_side_that_starts_on_it(rosters, found):
    mapped = editing.with_zone(replace(READY, battlefield=Battlefield(marks=(WOOD,))), "a")
    raiders = rosters["blues"].units[0].id

    assert found(mapped) == [("The map shows Blues no deployment zone.", Fix.ADD_ZONE)]
    assert found(editing.with_posting(mapped, "b", raiders, arrives="2")) == []
    assert found(editing.with_posting(mapped, "b", raiders, spot=Spot(5, 5))) == []
    assert found(both := editing.with_zone(mapped, "b")) == []
    assert [(zone.y, zone.depth, zone.audience) for zone in both.battlefield.marks[1:]] == [
        (42, 12, ("a",)),
        (6, 12, ("b",)),
    ]


def test_a_vehicle_with_no_driver_is_listed_until_it_is_waived_or_left_out(game, rosters):
    def of_list(scenario):
        return [each for each in gaps_in(scenario, rosters, game) if each.is_of_list]

    bike = unit(model(game, "Bike"), name="Outrider")
    rosters["reds"] = replace(rosters["reds"], units=(*rosters["reds"].units, bike))

    [gap] = of_list(READY)
    assert (gap.text, gap.roster, gap.selected) == (
        "Reds · Outrider: it needs a driver, or an auto-drive.",
        "reds",
        bike.id,
    )
    assert of_list(editing.with_posting(READY, "a", bike.id, is_left_out=True)) == []
    rosters["reds"] = replace(rosters["reds"], waived=(gap.key,))
    assert of_list(READY) == []


def test_a_force_that_is_deleted_left_out_or_has_an_empty_unit_is_listed(rosters, found):
    absent = editing.with_posting(READY, "b", rosters["blues"].units[0].id, is_left_out=True)
    assert found(absent) == [("Every unit of Blues is left out.", Fix.SET_UP)]

    rosters["reds"] = replace(rosters["reds"], units=(*rosters["reds"].units, Unit("x", "Ghosts")))
    del rosters["blues"]

    assert found() == [
        ("Reds · There are no models in Ghosts.", Fix.EDIT_ROSTER),
        ("The roster of Blues has been deleted.", Fix.CHOOSE_ROSTER),
    ]


def test_a_new_objective_is_known_to_its_side_and_follows_it_to_another():
    objective = editing.new_objective(replace(READY, objectives=READY.objectives[:1]))

    assert (objective.side, objective.audience) == ("b", ("b",))
    assert editing.handed_to(objective, "a").audience == ("a",)
    assert editing.handed_to(replace(objective, audience=()), "a").audience == ()


def test_the_samples_are_ready(app):
    for key in (*app.scenarios.samples, *app.scenarios.further_samples("beamstrike")):
        app.scenarios.restore_sample(key)
        scenario = app.transactions.need(Scenario, key)
        rosters = app.transactions.found(Roster, scenario.roster_ids)

        assert [each.text for each in gaps_in(scenario, rosters, app.scenarios.game(scenario))] == []


@pytest.mark.parametrize(("system", "hero"), [("beamstrike", "General Turan"), ("star-wars", "Darth Vader")])
def test_a_named_character_cannot_fight_for_both_sides(by_the_book, system, hero):
    game = by_the_book(system)
    rosters = {key: Roster(key, system, (unit(model(game, hero)),)) for key in ("reds", "blues")}

    [gap] = (each for each in gaps_in(READY, rosters, game) if each.key.startswith("double/"))

    assert gap.text == f"{hero} fights for both Reds and Blues."
    assert (gap.roster, gap.selected) == ("blues", rosters["blues"].units[0].models[0].id)


@pytest.mark.parametrize(
    ("system", "hero", "weapon"),
    [("rogue-trader", "Marine minor hero", "Bolt gun"), ("beamstrike", "Hero LA", "Sword")],
)
def test_a_hero_with_no_weapon_is_flagged(app, system, hero, weapon):
    game = app.registry.game(system)
    heroes = {"reds": model(game, hero), "blues": model(game, hero, weapon)}
    rosters = {key: Roster(key, system, (unit(each),)) for key, each in heroes.items()}

    gaps = gaps_in(replace(READY, system=system), rosters, game)

    assert [each.selected for each in gaps if "no weapon" in each.text] == [heroes["reds"].id]
