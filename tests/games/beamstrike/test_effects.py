"""A species, a skill or a weapon that the code has never heard of works from its effects alone."""

from fractions import Fraction
from pathlib import Path

import pytest

from gm_assistant.games import beamstrike
from gm_assistant.games.beamstrike import vocabulary
from gm_assistant.rules.entry import Effect, Entry
from gm_assistant.rules.situation import Situation
from tests.games.beamstrike.firing_range import fire, row, shown, squad, suffered, to_hit
from tests.support import calculate, model, rolled, stat_line, with_entries


@pytest.fixture
def alien(game):
    def make(*effects, **figures):
        own = with_entries(game, Entry("trait", "Zorg", tags=("species",), figures=figures, effects=effects))
        return own, squad(own, "Regular LA", "Zorg", "Laser rifle", "Sword"), squad(own, "Regular LA", "Laser rifle")

    return make


def test_its_size_makes_it_easier_to_hit(alien):
    game, zorg, human = alien(target=2)
    assert [to_hit(fire(game, human, each, "to 20″")) for each in (human, zorg)] == ["6+", "4+"]


def test_a_bonus_at_close_range_cuts_the_grid_there(alien):
    game, zorg, human = alien(Effect("hit", add=2, when=("within:12",)))
    scores = row(fire(game, zorg, human))
    assert (scores["to 12″"], scores["to 20″"]) == ("4+", "6+")


def test_it_sees_in_the_dark(alien):
    game, zorg, human = alien(Effect("hit", add=1, when=("night",)))
    assert [to_hit(fire(game, each, human, "to 20″", night=1)) for each in (human, zorg)] == ["7+", "6+"]


def test_a_bonus_against_one_sort_of_enemy_reaches_melee(alien):
    game, zorg, human = alien(Effect("melee", add=3, when=("enemy:robot",)))
    foes = human, squad(game, "Security robot")
    assert [shown(calculate(game, "Hand-to-hand", zorg, each))["Attacker"] for each in foes] == ["D10+2", "D10+5"]


def test_its_characteristics_show_on_the_stat_line_and_in_the_calculator(alien):
    game, zorg, _ = alien(Effect("troop_roll", add=-1), Effect("open", add=2), Effect("morale", times=2))
    line = stat_line(game, zorg.standing[0])

    assert (line["troop_roll"], line["move"], line["morale"]) == ("4+", "5/6/3/3/2", "2")
    assert shown(calculate(game, "Troop roll", zorg)) == {"Troop roll": "4+"}
    assert shown(calculate(game, "Movement", zorg)) == {"This move": "6″"}


def test_its_shots_stun_those_whom_they_do_not_kill(alien):
    game, zorg, human = alien(Effect("hit-and-survives", inflicts="stunned"))
    shot = fire(game, zorg, human, "to 20″")
    results = [suffered(shot, rolled(shot.resolver, *faces)) for faces in ((1, 1), (4, 4, 1), (4, 4, 6))]
    assert results == [{}, {"Stunned": 1}, {"Killed": 1}]


def test_it_cannot_be_suppressed_or_made_to_fight(alien):
    game, zorg, human = alien(Effect(immune="suppression"), Effect(forbids="attacking"))
    assert calculate(game, "Suppression", zorg).resolver is None
    assert calculate(game, "Hand-to-hand", zorg, human).resolver is None


def test_a_rule_of_the_gms_own_bears_on_everyone(game):
    game = with_entries(game, Entry("rule", "Thin air", effects=(Effect("hit", add=-1),)))
    human = squad(game, "Regular LA", "Laser rifle")
    assert to_hit(fire(game, human, human, "to 20″")) == "7+"


def test_beyond_every_span_is_out_of_range(game):
    human = squad(game, "Regular LA", "Laser pistol")
    shot = calculate(game, "Shooting", human, human, situation=Situation(Fraction(90)))
    assert (to_hit(shot), shot.resolver.killed().mean()) == ("No", 0)


@pytest.mark.parametrize(("gear", "places"), [((), "12"), (("Sensor array",), "6"), (("Command array",), "0")])
def test_an_array_takes_room_from_a_carriers_stat_line(game, gear, places):
    assert stat_line(game, model(game, "APC", *gear))["capacity"] == places


def test_the_manual_lists_every_term():
    page = (Path(beamstrike.__file__).parents[3] / "docs" / "beamstrike-pack.md").read_text(encoding="utf-8")
    assert [each.id for each in vocabulary.VOCABULARY.terms if f"`{each.id}`" not in page] == []
