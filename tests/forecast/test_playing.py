"""A forecast's games, read back as a battle."""

from itertools import pairwise
from math import dist

import pytest
from msgspec.structs import replace

from gm_assistant.battle.battlefield import Spot
from gm_assistant.battle.events import Altered, Answered, Linked, Resolved, TokenMoved
from gm_assistant.battle.measuring import ground_of
from gm_assistant.battle.route import route_over
from gm_assistant.battle.setup import Objective, Paragraph
from gm_assistant.engine.actions import Wound
from gm_assistant.forecast import firing
from gm_assistant.forecast.player import Player
from gm_assistant.forecast.request import Request
from gm_assistant.forecast.summary import Tally, by_heading
from gm_assistant.rules.status import ABOARD, FLED, HIDDEN, IN_MELEE
from gm_assistant.rules.terrain import Going, Opacity, Terrain
from gm_assistant.scenarios.scenario import Posting
from tests.battles import go_to
from tests.forecasts import called, facing, happenings, replayed, staged, summary_of
from tests.maps import piece, table
from tests.support import model, unit, unit_named

ADVANCE = {"A": "advance", "B": "hold"}


def marines(game, count=3, name="Marines"):
    return unit(model(game, "Marine", "Bolt gun", "Powered armour", count=count), name=name)


def rabble(game, count=5, *gear):
    return unit(model(game, "Human", *gear, count=count), name="Rabble")


def path_of(history, name):
    moves = (each.spot.point for each in happenings(history, TokenMoved) if each.unit == called(history, name).id)
    return list(dict.fromkeys(moves))


def attacks(history):
    return [(each.procedure, history.state.units[each.unit].name) for each in happenings(history, Resolved)]


def test_each_unit_has_the_tactic_that_suits_its_weapons(game):
    gunner = unit(model(game, "Marine", "Heavy bolter"), name="Gunner")
    swords = unit(model(game, "Human", "Sword", count=3), name="Swords")
    request = facing(game, [marines(game), gunner, swords], [rabble(game, 5, "Lasgun")])

    assert [each.tactic for each in Player(request).blank().units] == ["advance", "hold", "assault", "advance"]
    side, units = request.battle.sides[0], request.battle.armies[0].units
    ordered = Player(replace(request, tactics={side: "hold", units[2].id: "advance"})).blank()
    assert [each.tactic for each in ordered.units] == ["hold", "hold", "advance", "advance"]


def test_troops_go_round_what_they_cannot_cross_until_they_can_see(game):
    cliff = piece("building", 36, 24, 14, 4, terrain=Terrain(6, opacity=Opacity.SOLID, going=Going.IMPASSABLE))
    request = staged(game, [(marines(game), (36, 30))], [(rabble(game), (36, 18))], ADVANCE, battlefield=table(cliff))

    history = replayed(request)
    path = [(36, 30), *path_of(history, "Marines")]
    assert [leg for leg in route_over(ground_of(history.state), path) if leg.item] == []
    assert max(dist(*leg) for leg in pairwise(path)) <= 4.05
    assert ("Shooting", "Marines") in attacks(history)


@pytest.mark.parametrize(("audience", "rolls"), [(("*",), 0), (("B",), 1)])
def test_troops_go_round_known_mines_and_walk_into_secret_ones(game, audience, rolls):
    mines = table(piece("mines", 36, 38, 4, 2, audience=audience, side="B"))
    request = staged(game, [(marines(game), (36, 42))], [(rabble(game), (36, 2))], ADVANCE, 1, battlefield=mines)

    assert attacks(replayed(request))[:1] == [("Mines and support", "Marines")] * rolls


def test_an_assault_charges_under_fire_and_fights(game):
    swords = unit(model(game, "Marine major hero", "Powered armour", "Power sword"), name="Hero")
    request = staged(game, [(swords, (36, 30))], [(rabble(game, 5, "Lasgun"), (36, 22))], {"B": "hold"}, turns=1)

    history = replayed(request)
    assert path_of(history, "Hero") == [(36, 23)]
    assert attacks(history)[:2] == [("Shooting", "Rabble"), ("Hand-to-hand", "Hero")]
    assert IN_MELEE in {each.link for each in happenings(history, Linked)}


def test_those_who_rout_run_off_the_table(game):
    running = Posting(statuses=("routing",), spot=Spot(36, 6))
    history = replayed(staged(game, [(rabble(game), running)], [(marines(game), (36, 44))], turns=1))

    assert (path_of(history, "Rabble"), FLED in called(history, "Rabble").statuses) == ([(36, 0)], True)


def test_a_hidden_unit_is_not_shot_at_until_it_is_found(game):
    lurking = Posting(statuses=("hidden",), spot=Spot(36, 18))
    ruin = table(piece("ruin", 36, 18, 4, 4))
    request = staged(game, [(marines(game), (36, 30))], [(rabble(game), lurking)], ADVANCE, 1, battlefield=ruin)

    early, late = replayed(request), replayed(replace(request, turns=3))
    assert (attacks(early), HIDDEN in called(early, "Rabble").statuses) == ([], True)
    assert ("Shooting", "Marines") in attacks(late)


def test_reserves_come_on_in_their_turn(game):
    late = Posting(arrives="2", spot=Spot(36, 30))
    request = staged(game, [(marines(game), late)], [(rabble(game), (36, 18))], ADVANCE, turns=1)

    assert attacks(replayed(request)) == []
    assert attacks(replayed(replace(request, turns=2))) == [("Shooting", "Marines")]


def test_a_transport_drives_up_and_unloads(game):
    truck = unit(model(game, "Road-wheeler (medium)"), model(game, "Marine", post="Crew"), name="Truck")
    riders = replace(marines(game), aboard=truck.id)
    request = staged(game, [(truck, (4, 24)), (riders, Posting())], [(rabble(game, 20), (68, 24))], ADVANCE)

    history = replayed(request)
    assert 8 < dist(path_of(history, "Truck")[-1], (68, 24)) <= 24
    assert [each.on for each in happenings(history, Linked) if each.link == ABOARD] == [False]
    assert ("Shooting", "Marines") in attacks(history)


def test_a_psyker_attacks_until_its_points_run_out(game):
    psyker = unit(model(game, "Human", "Mental bolt", "Telepathy 1", mastery=2, psi_level=9), name="Psyker")
    request = staged(game, [(psyker, (36, 30))], [(rabble(game, 20), (36, 18))], {"A": "hold", "B": "hold"}, turns=3)

    assert [each.used for each in happenings(replayed(request), Resolved)] == ["Mental bolt"] * 2
    assert by_heading(Player(request).blank().left_out)["Powers that are never used"] == ["Telepathy 1"]


def test_troops_capture_the_checkpoint_that_scores(by_the_book):
    game = by_the_book("star-wars")
    troops, guard = (
        unit(model(game, "Stormtrooper", "Imperial blaster rifle", count=5), name=name) for name in ("Troops", "Guard")
    )
    aims = tuple(Objective(side, "Hold the mast", 1, counts="status", status="holding-checkpoint=2") for side in "AB")
    field = replace(table(piece("objective", 20, 24, 2, 2, label="Mast")), width=200)
    request = staged(game, [(troops, (4, 24))], [(guard, (190, 24))], turns=2, objectives=aims, battlefield=field)

    summary = summary_of(request, 1)
    assert (summary.units[0].tactic, summary.sides[0].wins) == ("objective", 1)


def test_a_heavy_weapon_deploys_and_then_fires(by_the_book):
    game = by_the_book("beamstrike")
    team = unit(model(game, "Regular FI", "Machine gun", count=2), name="Team")
    targets = unit(model(game, "Regular FI", count=20), name="Targets")

    history = replayed(staged(game, [(team, (36, 30))], [(targets, (36, 10))], {"A": "hold", "B": "hold"}, turns=1))
    assert "deployed" in [each.id for each in called(history, "Team").statuses]
    assert attacks(history) == [("Shooting", "Team")] * 2
    assert "Suppression test" in [each.title for each in happenings(history, Answered)]


def test_it_names_what_it_cannot_play(game):
    aims = Objective("A", "Rescue the governor", 5), Objective("B", "Survive", 1, counts="survivors")
    rules = (Paragraph("The flood", "The river rises.", is_rule=True),)
    squad = unit(model(game, "Marine", "Bolt gun", "Bolt pistol", "Jump pack", "Communicator"))
    request = staged(game, [(squad, (36, 30))], [(rabble(game), (36, 10))], None, 1, objectives=aims, paragraphs=rules)

    left_out = by_heading(summary_of(request, 1).left_out)
    assert left_out["Objectives that only a GM can score"] == ["Rescue the governor (5 for A)"]
    assert left_out["Objectives not counted, since another side has none that can be"] == ["Survive (B)"]
    assert left_out["The scenario's special rules"] == ["The flood"]
    assert left_out["Weapons that were never fired"] == ["Bolt pistol"]
    assert left_out["Rules and gear that are played only in part"] == ["Communicator"]
    assert "Jump packs" in left_out["Procedures that are never used"]


def test_a_game_that_raises_is_reported_and_not_counted(game, monkeypatch):
    player = Player(facing(game, [marines(game)], [rabble(game)], turns=1))
    tally = Tally(player.blank())
    tally.add([player.play(0)])
    monkeypatch.setattr(firing, "fire", lambda *_: 1 / 0)
    tally.add([player.play(1)])

    summary = tally.summary()
    assert (summary.games, summary.faults) == (1, {1: "ZeroDivisionError: division by zero"})
    assert str(summary.left_out[0]) == "Games that a fault stopped: 1 (ZeroDivisionError: division by zero)"


def test_who_wins_from_here_begins_with_the_losses_so_far(session):
    for name in ("Cantor", "Marine squad 1", "Marine squad 2", "Marine squad 3", "Sentry 1", "Sentry 2", "Sentry 3"):
        while unit_named(session, name).standing:
            session.do(Wound(unit_named(session, name).id))
    go_to(session, 3, "orks", "Shooting")
    request = replace(Request.of(session.game, session.state.battle), events=session.history.timeline.stored)

    summary = summary_of(request, 2)
    orks, marines = summary.sides
    assert summary.lengths == {3: 2}
    assert "Thrugg" in by_heading(summary.left_out)["Where these stand now, which the map does not show"]
    assert (orks.wins, orks.lost, marines.lost) == (1, 0, 16)


def test_a_replay_of_the_farm_ends_where_its_game_did(session):
    request = replace(Request.of(session.game, session.state.battle), turns=3)

    history, outcome = replayed(request), Player(request).play(0)
    assert happenings(history, Altered)
    assert {u.id for u in history.state.units.values() if u.injuries} == outcome.taken.keys()
    assert all(each.since.turn > 1 for each in history.state.features.values())


def test_harm_is_counted_in_the_victims_points(game):
    request = facing(game, [marines(game, 5)], [rabble(game)], 10, "hold", turns=1)

    summary = summary_of(request, 4)
    ours, theirs = summary.units
    assert ours.done == theirs.taken == pytest.approx(summary.sides[1].lost * theirs.points / 5) != 0


def test_passengers_get_out_of_their_own_units_vehicle(game):
    riders = model(game, "Marine", "Bolt gun", count=3, post="Passenger")
    truck = unit(model(game, "Road-wheeler (medium)"), model(game, "Marine", post="Crew"), riders, name="Truck")
    request = staged(game, [(truck, (56, 24))], [(rabble(game, 20), (68, 24))], ADVANCE, turns=2)

    history, summary = replayed(request), summary_of(request, 1)
    assert ("Shooting", "Truck (detached)") in attacks(history)
    assert called(history, "Truck (detached)").linked(ABOARD) == []
    assert [(each.name, each.done > 0) for each in summary.units] == [("Truck", True), ("Rabble", False)]
    assert (summary.sides[0].models, summary.sides[1].lost) == (5, 20 - len(called(history, "Rabble").standing))


@pytest.mark.parametrize(("guard", "winner"), [((70, 24), "A"), ((25, 24), "B")])
def test_an_objective_that_names_a_marker_goes_to_whoever_has_it_to_themselves(game, guard, winner):
    aims = (
        Objective("A", "The jewels are recovered", 5),
        Objective("A", "Base is told", 2),
        Objective("B", "Survive", 1, counts="survivors"),
    )
    field = table(piece("objective", 20, 24, 2, 2, label="Jewels"))
    sides = [(rabble(game), (12, 24))], [(unit(model(game, "Human")), guard)]
    summary = summary_of(staged(game, *sides, {"B": "hold"}, 1, objectives=aims, battlefield=field), 1)

    assert [each.name for each in summary.sides if each.wins] == [winner]
    assert "only a GM can score: 2 for A and 0 for B" in summary.victory


def test_an_incomplete_unit_is_named_and_takes_no_part(by_the_book):
    game = by_the_book("star-wars")
    ours, theirs = (unit(model(game, "Stormtrooper", "Imperial blaster rifle", count=n)) for n in (20, 1))
    blank = unit(model(game, "Stormtrooper", count=5, save="?"), name="Blanks")

    summary = summary_of(facing(game, [ours], [theirs, blank], 6, "hold", turns=3), 2)
    assert by_heading(summary.left_out)["Units that are incomplete, and took no part"] == ["Blanks"]
    assert [(each.models, each.wins) for each in summary.sides] == [(20, 1), (1, 0)]


@pytest.mark.parametrize(("firer", "victim"), [("Regular FI", "Near"), ("Veteran FI", "Far")])
def test_training_limits_a_squads_choice_of_target(by_the_book, firer, victim):
    game = by_the_book("beamstrike")
    squad = unit(model(game, firer, "Assault rifle", count=4))
    near, far = unit(model(game, "Regular PA"), name="Near"), unit(model(game, "Elite FI", count=9), name="Far")
    request = staged(game, [(squad, (36, 30))], [(near, (36, 21)), (far, (36, 20))], {"A": "hold", "B": "hold"}, 1)

    history = replayed(request)
    assert history.state.units[happenings(history, Resolved)[0].target].name == victim


def test_an_assault_goes_from_cover_to_cover(game):
    swords = unit(model(game, "Human", "Sword", count=3), name="Swords")
    ruin = table(piece("ruin", 39, 39, 3, 3))
    request = staged(game, [(swords, (36, 42))], [(rabble(game), (36, 4))], {"B": "hold"}, 1, battlefield=ruin)

    assert ruin.marks[0].covers(path_of(replayed(request), "Swords")[0])


def test_a_beamstrike_charge_is_fought_as_the_move_ends(by_the_book):
    game = by_the_book("beamstrike")
    swords = unit(model(game, "Regular PA", "Sword", count=4), name="Swords")
    request = staged(game, [(swords, (36, 30))], [(unit(model(game, "Regular FI")), (36, 27))], {"B": "hold"}, 1)

    history = replayed(request)
    assert attacks(history) == [("Hand-to-hand", "Swords")]
    assert summary_of(request, 1).sides[1].lost == 1
