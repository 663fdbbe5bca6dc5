from gm_assistant.battle.audience import GM
from gm_assistant.battle.battlefield import Spot
from gm_assistant.battle.known_tokens import known_tokens
from gm_assistant.engine.actions import SplitOff
from gm_assistant.scenarios import scenery, token_shapes
from gm_assistant.scenarios.battle_setup import with_spots
from gm_assistant.scenarios.scenario import Scenario
from tests.battles import go_to, lose, set_status
from tests.maps import place
from tests.support import FARM, unit_named


def seen_by(reader, session):
    return known_tokens(reader, session.state, session.game.seen_as, session.game.has_facing)


def test_an_enemy_has_only_a_marker_for_one_that_hides_and_it_never_changes(session):
    go_to(session, 1, "marines", "movement")
    set_status(session, "Marine squad 1", "Hidden", on=False)
    set_status(session, "Marine squad 1", "Hidden")
    before = seen_by("orks", session)

    place(session, "Marine squad 1", 37, 23)
    lose(session, "Marine squad 1")

    assert seen_by("orks", session) == before
    assert (before[0].description, len(before)) == ("Marine, last seen in turn 1", 6)
    marker, hidden = (each for each in seen_by(GM, session) if each.name == "Marine squad 1")
    assert (marker.spot, hidden.spot.point, hidden.strength) == (before[0].spot, (37, 23), "3/4")


def test_a_detachment_keeps_the_letter_of_its_squad(session):
    session.do(SplitOff(unit_named(session, "Ork squad 2").standing[1].id))
    assert [each.squad.letter for each in seen_by(GM, session) if "Ork squad 2" in each.name] == ["C", "C′"]


def test_every_sort_of_token_differs_without_its_colours(session):
    plain = seen_by(GM, session)[0]
    sorts = {}, {"is_hidden": True}, {"is_stale": True}, {"last_seen": 2}, {"is_vehicle": True}
    drawings = (token_shapes.drawing(plain._replace(**each)) for each in sorts)
    assert len({str([(shape.points, shape.is_dashed) for shape in each.shapes]) for each in drawings}) == len(sorts)


def test_on_a_smaller_table_tokens_stay_on_it_and_in_their_building(app):
    farm = app.transactions.need(Scenario, FARM)
    small = scenery.on_a_table_of(farm, 36, 24)

    def points(scenario):
        return [each.spot.point for side in scenario.sides for each in side.postings.values() if each.spot]

    def indoors(scenario):
        [house] = [each for each in scenario.battlefield.marks if each.label == "Main building"]
        return {place for place, point in enumerate(points(scenario)) if house.covers(point)}

    assert all(0 <= x <= 36 and 0 <= y <= 24 for x, y in points(small))
    assert len(indoors(farm)) == 4
    assert indoors(farm) <= indoors(small)


def test_a_spot_off_the_table_begins_at_its_edge(app):
    unit = next(iter(app.transactions.need(Scenario, FARM).sides[0].postings))
    app.scenarios.edit(FARM, "as from a file", lambda was: with_spots(was, {f"orks/{unit}": Spot(500, 20)}))
    assert seen_by(GM, app.battles.get(app.battles.start(FARM)))[0].spot.point == (72, 20)
