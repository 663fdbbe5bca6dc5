"""Damage that changes a machine, its crew and passengers, and flight."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from gm_assistant.battle.events import Gauged, ModelStatusSet, Wounded
from gm_assistant.dice.source import TypedDice
from gm_assistant.engine.actions import Answer, Apply, Declare, Give, Jump, RollFor, take
from gm_assistant.engine.position import Position
from gm_assistant.forces import editing
from gm_assistant.forces.roster import Roster
from gm_assistant.games.rogue_trader import statuses
from gm_assistant.games.rogue_trader.profile import score, with_statuses
from gm_assistant.plugin.calculation import Scene
from gm_assistant.rules.house import HouseRules
from gm_assistant.rules.status import IN_MELEE, OFF_TABLE, Status
from gm_assistant.scenarios.battle_setup import battle_of
from gm_assistant.scenarios.scenario import SIDE_COLOURS, Posting, Scenario, Side
from tests.support import SYSTEM, calculate, chances, facts, fielded, model, rolled, scores, stat_line, unit


class Table:
    """A battle with no library: side A's units against one squad of Orks."""

    def __init__(self, game, *own, postings=None, switches=None):
        sides = Side("A", "A", SIDE_COLOURS[0], (), postings=postings or {}), Side("B", "B", SIDE_COLOURS[1], ())
        forces = {"A": own, "B": [unit(model(game, "Ork", "bolt gun", count=5), name="Orks")]}
        scenario = Scenario("Test", SYSTEM, sides, switches={"psychology": False, **(switches or {})})
        battle = battle_of(scenario, forces, HouseRules(SYSTEM), game.manifest, game.tracker.starts_as)
        self.at, self.game = Position.opening(game, battle), game

    def __getitem__(self, name):
        return next(each for each in self.at.state.units.values() if each.name == name)

    def do(self, action, *faces):
        self.at = self.at.after(take(action, self.at, TypedDice(faces))[1])

    def declare(self, *events):
        self.do(Declare("", events))

    def go(self, turn, side, phase):
        self.do(Jump(self.at.state.schedule.stage(side, phase).in_turn(turn)))

    def calculate(self, procedure, name="Unit", target=None, **settings):
        return calculate(self.game, procedure, self[name], self[target or name], self.at.state, **settings)

    def roll(self, procedure, *faces, name="Unit", **settings):
        found = self.calculate(procedure, name, **settings)
        [chosen] = [each for each in self.game.procedures() if each.name == procedure]
        self.do(Apply(chosen, Scene(self[name], self[name], self.at.state), found, rolled(found.resolver, *faces)))

    def owed(self, title):
        return next((each for each in self.at.agenda.due if each.title == title), None)

    def reply(self, title, name):
        self.do(Answer(self.owed(title), next(each for each in self.owed(title).replies if each.name == name)))

    def order(self, title, name="Unit"):
        [found] = [each for each in self.game.tracker.orders(self[name], self.at.state) if each.title == title]
        self.do(Give(self[name].id, found))
        return found.warning

    def slay(self, *places, name="Unit", cause="fire", by=""):
        slain = tuple(self[name].unit.models[place].id for place in places)
        self.declare(Wounded(self[name].id, dict.fromkeys(slain, 1), slain, cause, by and self[by].id))

    def gauge(self, status, value, name="Unit"):
        self.declare(Gauged(self[name].id, self[name].unit.models[0].id, status, value))

    def played(self, name="Unit"):
        return with_statuses(self[name], self[name].unit.models[0], self.game.rules)

    def actors(self):
        return [each.title for each in self.game.tracker.actors(self.at.state)]

    def words(self, name="Unit"):
        return self.game.tracker.words(self[name], self.at.state)


def shown(calculation, strip=0):
    return [str(each) for each in calculation.strips[strip].numbers]


def suit(game, *gear):
    pilot = model(game, "Marine", "bolt pistol", "powered armour", post="Crew", WP=9)
    return unit(model(game, "Imperial Battle Armour", *gear), pilot)


def bikes(game, count=3):
    return unit(model(game, "Bike", count=count), model(game, "Marine", "bolt pistol", count=count, post="Crew"))


def test_a_vehicles_power_losses_accumulate(game):
    table = Table(game, unit(model(game, "Land Raider")))
    table.roll("Special damage", 6, 5)
    table.roll("Special damage", 6, 6)

    assert (score(table.played(), "land_speed"), table.words()) == (5, ["Power loss", "Power loss 2"])


def test_power_loss_halves_a_dreadnoughts_move_and_costs_d4_initiative_each_time(game):
    table = Table(game, suit(game))
    table.roll("Special damage", 6, 5)
    table.do(RollFor(table.owed("Power loss")), 2)
    assert (shown(table.calculate("Movement"))[0], score(table.played(), "I")) == ("3″", 4)

    table.roll("Special damage", 6, 5)
    table.do(RollFor(table.owed("Power loss")), 2)
    assert (score(table.played(), "I"), table.owed("Power loss")) == (2, None)


@pytest.mark.parametrize("profile", ["Imperial Battle Robot", "Land Raider"])
def test_systems_failure_stops_everything(game, profile):
    table = Table(game, unit(model(game, profile, "bolt gun")))
    table.roll("Special damage", 6, 9)

    assert (table.actors(), table.calculate("Shooting", target="Orks").resolver) == ([], None)


def test_weapons_loss_takes_one_of_two_twins(game):
    table = Table(game, unit(model(game, "Crawler (small)", "2 x las-cannon")))
    table.roll("Special damage", 6, 8)
    table.do(RollFor(table.owed("Weapons loss")), 2)

    assert [str(item) for item in table.played().items("weapon")] == ["Las-cannon"]
    assert "Las-cannon 2 out of action" in table.words()


def test_auxiliary_power_with_no_turret_is_a_loss_of_control(game):
    table = Table(game, unit(model(game, "Land Raider", "bolt gun")))
    table.roll("Special damage", 6, 1)
    table.reply("Auxiliary power", "It has no turret")

    assert table.words() == ["Out of control"]


def test_one_bike_loses_control_by_itself(game):
    table = Table(game, bikes(game))
    table.roll("Overspeed", 6)

    assert table.words() == ["1 × out of control"]


def test_juggernauts_take_no_special_damage_and_half_from_buildings(game):
    table = Table(game, unit(model(game, "Juggernaut (small)")))
    table.declare(Wounded(table["Unit"].id, {table.played().id: 12}, (), "fire"))
    table.go(1, "A", "rallying")

    assert table.owed("Special damage") is None
    assert shown(table.calculate("Collision", speed=10, scenery=1, building=1, toughness=8)) == ["(2D4−2)/2"]


def test_a_dreadnought_has_its_pilots_will_and_his_pistol_stays_inside(game):
    table = Table(game, suit(game))

    assert "9 or less" in scores(table.calculate("Psionics", "Orks", "Unit", power="Mental blow"))
    assert table.calculate("Shooting", target="Orks").resolver is None


def test_the_pilot_of_an_exploding_suit_saves_on_armour_and_of_a_wrecked_one_does_not(game):
    exploded, wrecked = Table(game, suit(game)), Table(game, suit(game))
    exploded.roll("Special damage", 1, damage=12)
    wrecked.slay(0)

    assert [scores(each.calculate("Crew saves")) for each in (exploded, wrecked)] == [["4+"], ["No"]]


@pytest.mark.parametrize(("systems", "moves", "fires"), [((), 0, 0), (("auto-drive",), 1, 0), (("auto-aim",), 0, 1)])
def test_auto_systems_stand_in_for_a_dead_crew(game, systems, moves, fires):
    table = Table(
        game, unit(model(game, "Crawler (small)", "2 x bolt gun", *systems), model(game, "Human", post="Crew"))
    )
    table.slay(1)

    assert (len(table.actors()), sum(item.count for item in table.played().items("weapon"))) == (moves, fires)


def test_only_the_rider_of_the_lost_bike_must_save(game):
    table = Table(game, bikes(game))
    table.slay(1)

    assert list(table.calculate("Crew saves").tallies[0].room) == [table["Unit"].unit.models[4].id]


def test_one_rider_of_three_is_a_third_of_a_bike_unit_unless_bikes_are_ruled_to_count(game):
    table = Table(game, bikes(game))
    table.slay(3)
    assert table.owed("Rout test").reason == "Lost 1 of 3 to fire in one turn."

    ruled = game.rules.under(
        HouseRules(SYSTEM, readings={game.rules["ruling:Bikes in a unit's strength"].ref: "Bikes count too"})
    )
    assert not [each for each in Position(game, replace(table.at.state, rules=ruled)).agenda.due if each.test]


def test_a_pillion_passenger_widens_a_bikes_turn(game):
    table = Table(game, unit(*bikes(game, 1).models, model(game, "Human", post="Passenger")))

    assert shown(table.calculate("Movement", speed=10))[0] == "10″"


def test_passengers_ride_from_the_roster_and_come_on_with_their_vehicle(game):
    raider = unit(model(game, "Land Raider", "ejector seat"), name="Raider")
    squad = replace(unit(model(game, "Human", count=2)), aboard=raider.id)
    table = Table(game, raider, squad, postings={raider.id: Posting(statuses=(OFF_TABLE.id,))})
    assert table.words() == ["Off table", "Aboard Raider"]

    table.reply("Off table", "Comes on")
    assert table.words() == ["Aboard Raider"]

    table.slay(0, name="Raider")
    assert table.owed("Crew saves").unit == table["Unit"].id
    assert chances(table.calculate("Crew saves"))[2] == Fraction(1, 4)


def test_the_set_up_overrules_the_roster_and_nobody_rides_in_a_circle(game):
    one, two = (unit(model(game, "Land Raider"), name=name) for name in ("One", "Two"))
    squad = replace(unit(model(game, "Human")), aboard=one.id)

    assert Table(game, one, two, squad, postings={squad.id: Posting(aboard=two.id)}).words() == ["Aboard Two"]
    assert Table(game, one, squad, postings={squad.id: Posting(aboard="")}).words() == []
    assert Table(game, one, squad, postings={one.id: Posting(is_left_out=True)}).words() == []
    assert Table(game, replace(one, aboard=two.id), replace(two, aboard=one.id)).words("One") == []


def test_a_roster_minds_the_seats_and_forgets_a_deleted_vehicle(game):
    raider = unit(model(game, "Land Raider"), name="Raider")
    roster = Roster("", SYSTEM, (raider, replace(unit(model(game, "Human", count=11)), aboard=raider.id)))

    assert [each.text for each in game.army_problems(roster)] == ["Raider: 11 models aboard, with room for 10."]
    assert editing.unit_moved(roster, raider.id, 2).units[0].aboard == raider.id
    assert editing.without(roster, {raider.id}).units[0].aboard == ""


def test_a_power_canopy_stops_passengers_firing_until_they_leave(game):
    table = Table(game, unit(model(game, "Bike", "power canopy"), name="Car"), unit(model(game, "Human", "lasgun")))
    table.order("Car")
    table.order("Canopy on", "Car")
    assert table.calculate("Shooting", target="Orks").resolver is None

    table.order("No longer aboard Car")
    assert table.words() == []


def test_a_robot_mistargets_over_its_int_and_explodes_at_strength_3(game):
    table = Table(game, unit(model(game, "Walker robot (large)")))
    assert shown(table.calculate("Robot targeting")) == ["5 or less", "22½°"]

    table.roll("Special damage", 1, damage=12)
    assert table.owed("Robot explosion")
    assert chances(calculate(game, "Robot explosion", fielded(model(game, "Human"))))[1] == Fraction(1, 2)


def test_a_robots_malfunction_lasts_for_that_turn(game):
    table = Table(game, unit(model(game, "Walker robot (small)")), switches={"robot-malfunction": True})
    table.do(RollFor(table.owed("Malfunction")), 6)
    table.do(RollFor(table.owed("Malfunction")), 9)
    assert table.words() == ["Systems failure"]

    table.go(1, "B", "movement")
    assert table.words() == []


def test_a_flight_pack_takes_off_at_its_acceleration_and_lands_at_twice_that(game):
    table = Table(game, unit(model(game, "Human", "flight pack")))
    table.order("Takes off")
    assert shown(table.calculate("Movement")) == ["6″", "0″", "12″"]
    assert shown(table.calculate("Movement", speed=21), 1) == ["2", "3", "12″"]
    assert scores(table.calculate("Movement", loads=3)) == ["5+"]

    table.gauge(statuses.SPEED, 13)
    assert table.order("Lands") == "It can land safely only at up to 12″: roll Crash."


def test_an_aircraft_under_its_least_speed_crashes(game):
    table = Table(game, unit(model(game, "Orgus Flyer")))
    table.gauge(statuses.SPEED, 24)
    assert table.owed("Stall") is None

    table.gauge(statuses.SPEED, 23)
    table.do(RollFor(table.owed("Stall")), 3)
    assert (table.owed("Stall"), table.words()) == (None, ["3 wounds", "Speed 0″"])


def test_beaten_flyers_go_up_a_level_and_beaten_ground_troops_stay(game):
    for loser, winner, retreat in (("Unit", "Orks", "It goes up a level."), ("Orks", "Unit", "It stays where it is.")):
        table = Table(game, unit(model(game, "Human", "flight pack", count=5)))
        table.order("Takes off")
        table.go(1, "A", "hand-to-hand")
        table.slay(0, name=loser, cause="hand-to-hand", by=winner)
        assert table.owed("Rout test").reason.endswith(retreat)

        table.reply("Rout test", "Passed")
        assert table.owed("Test not to follow up") is None
        if loser == "Unit":
            table.reply("Driven off", "Done")
            assert (table["Unit"].linked(IN_MELEE), table.words()[-1]) == ([], "4 × Height +10")


@pytest.mark.parametrize(("over", "longest"), [("troops", "18″"), ("woods", "12″"), ("taller", "6″")])
def test_a_jump_packs_reach(game, over, longest):
    assert shown(calculate(game, "Jump packs", fielded(model(game, "Human", "jump pack")), over=over))[:2] == [
        longest,
        "4+",
    ]


def test_a_jump_strays_by_at_most_half_and_allows_no_reserve_move(game):
    table = Table(game, unit(model(game, "Human", "jump pack")))
    assert rolled(table.calculate("Jump packs", distance=8).resolver, 4, 3, 6).drifts[0].inches == 4

    table.roll("Jump packs", 1)
    table.go(1, "A", "reserves")
    assert table.actors() == []


@pytest.mark.parametrize(
    ("height", "slain"),
    [("attack", Fraction(1, 4)), ("+10", Fraction(2, 9)), ("+20", Fraction(5, 36)), ("+30", Fraction(1, 24))],
)
def test_a_dropped_rock_is_harder_to_aim_and_stronger_from_higher_up(game, height, slain):
    flyer, man = fielded(model(game, "Human", "flight pack")), fielded(model(game, "Human"))

    assert chances(calculate(game, "Dropping things", flyer, man, height=height))[1] == slain


def test_teleporting_back_needs_a_5_then_a_6_and_a_second_1_is_an_accident(game):
    table = Table(game, unit(model(game, "Human", "communicator")))
    assert facts(table.calculate("Teleport").resolver.odds())["Teleported"] == Fraction(1, 3)

    table.roll("Teleport", 1)
    assert facts(table.calculate("Teleport").resolver.odds())["Teleported"] == Fraction(1, 6)

    table.roll("Teleport", 1, 3)
    assert [score(table.played(), key) for key in ("BS", "A")] == [2, 1]
    assert OFF_TABLE in table["Unit"].statuses


def test_a_homer_needs_no_roll_and_a_gravity_chute_breaks_a_fall(game):
    man = fielded(model(game, "Human", "teleport homer", "gravity chute"))

    assert scores(calculate(game, "Teleport", man)) == ["Auto"]
    assert chances(calculate(game, "Crash", man, height="+40")) == {0: 1}


def test_a_riderless_bike_does_not_silence_the_others(game):
    riders = model(game, "Marine", count=3, post="Crew")
    table = Table(game, unit(model(game, "Bike", "bolt gun", count=3), riders))
    table.slay(3)

    assert max(chances(table.calculate("Shooting", target="Orks"))) == 2
    assert table.words()[-1] == "1 × crewless"


def test_a_bikes_speed_gauge_is_the_penalty_to_hit_it_unless_the_gm_says_otherwise(game):
    table = Table(game, bikes(game, 1))
    table.gauge(statuses.SPEED, 32)

    # BS 3 needs 4, a bolt gun has +1 at short range, and 32″ is -3.
    assert scores(table.calculate("Shooting", "Orks", "Unit"))[0] == "6"
    assert scores(table.calculate("Shooting", "Orks", "Unit", target_moved=0))[0] == "3+"


def test_a_dropped_grenade_still_rolls_to_hit(game):
    flyer, man = fielded(model(game, "Human", "flight pack", "frag grenade")), fielded(model(game, "Human"))

    assert chances(calculate(game, "Dropping things", flyer, man))[1] == Fraction(1, 4)


@pytest.mark.parametrize(("structure", "falls_in"), [("Hut or shack", True), ("Barricade", False)])
def test_a_building_with_no_damage_points_collapses_on_those_inside(game, structure, falls_in):
    table = Table(game, unit(model(game, structure)))
    table.slay(0)

    assert bool(table.owed("Collapse")) == falls_in


def test_the_gm_is_told_that_passengers_of_a_closed_vehicle_cannot_be_shot(game):
    table = Table(game, unit(model(game, "Land Raider"), name="Raider"), unit(model(game, "Human")))
    table.order("Raider")

    assert any("shut inside Raider" in note for note in table.calculate("Shooting", "Orks", "Unit").notes)


@pytest.mark.parametrize(("speed", "systems", "hit"), [(0, (), "3+"), (8, (), "5+"), (8, ("auto-drive",), "4+")])
def test_a_driver_shoots_at_minus_1_on_top_of_the_minus_1_for_riding(game, speed, systems, hit):
    table = Table(game, unit(model(game, "Bike", *systems), model(game, "Human", "bolt pistol", post="Crew", BS=2)))
    table.gauge(statuses.SPEED, speed)

    assert scores(table.calculate("Shooting", target="Orks"))[0] == hit


def test_only_the_driver_takes_the_penalty_for_driving(game):
    aboard = (model(game, "Human", "bolt pistol", post=post) for post in ("Passenger", "Crew"))
    table = Table(game, unit(model(game, "Land Raider"), *aboard))
    table.gauge(statuses.SPEED, 8)

    hits = (each for each in table.calculate("Shooting", target="Orks").targets() if each.name.lower().endswith("hit"))
    assert sorted(map(str, hits)) == ["3+", "4+"]


@pytest.mark.parametrize(("target", "hit"), [("Walker robot (large)", "2+"), ("Grox", "2+"), ("Horse (riding)", "3+")])
def test_anything_over_3_metres_is_a_large_target(game, target, hit):
    firer = fielded(model(game, "Human", "bolt gun"))

    assert scores(calculate(game, "Shooting", firer, fielded(model(game, target))))[0] == hit


def test_robots_take_no_rout_test_under_a_living_leader(game):
    table = Table(game, unit(model(game, "Imperial Battle Robot", count=3), model(game, "Human", leader=True)))
    table.slay(0, 1)

    assert table.owed("Rout test") is None


def test_an_aura_adds_to_armour_in_the_stat_line_a_wreck_and_a_collapse(game):
    table = Table(game, unit(model(game, "Human", "mesh armour")))
    table.declare(ModelStatusSet(table["Unit"].id, (table.played().id,), Status("aura-of-protection")))

    saves = [scores(table.calculate(each))[0] for each in ("Crew saves", "Building collapse")]
    assert [stat_line(game, table.played())["save"], *saves] == ["3+"] * 3
