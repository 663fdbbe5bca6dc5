import pytest

from gm_assistant.handouts.contents import Part
from gm_assistant.handouts.packs import KIT
from gm_assistant.plugin.printables import duel
from gm_assistant.plugin.trials import matchup
from tests.printing.packs import (
    INCH,
    PAPERS,
    TOLERANCE,
    misplaced_text,
    pack_of,
    page_texts,
    paths,
    templates_of,
    text_of,
)
from tests.support import PATROL, handout_for, model, render


@pytest.mark.parametrize("paper", PAPERS)
def test_cones_and_blasts_are_their_printed_sizes(game, paper):
    pdf = templates_of(game, paper)
    drawn = [path for page in paths(pdf) for path in page]

    sides = sorted(path.size[::-1] for path in drawn if len(path.points) == 2 and min(path.size) > 1)[::2]
    circles = sorted(path.size[0] for path in drawn if path.is_curved)

    cones = [3, 1.65 / 2, 4, 1.35 / 2, 6, 1.65 / 2]
    assert [each for side in sides for each in side] == pytest.approx([each * INCH for each in cones], abs=TOLERANCE)
    assert circles == pytest.approx([each * INCH for each in (2, 2, 3.5, 5, 6)], abs=TOLERANCE)
    assert "3″ long, 1.65″† wide" in text_of(pdf)
    assert misplaced_text(pdf) == []


def test_a_pack_has_just_the_templates_that_its_weapons_need(game):
    def titles(profile, *gear):
        return [each.title for each in game.templates([model(game, profile, *gear)])]

    assert titles("Regular LA", "Laser rifle") == []
    assert titles("Regular LA", "Infantry grenade pack") == ["Blast 2"]
    assert titles("Fire support module") == ["Blast 1", "Blast 2", "Blast 3", "Blast 4", "Crater"]


def test_a_players_pack_has_its_sheets_and_none_of_the_enemy_and_the_kit_has_the_aids(app):
    pdf = render(handout_for(app, PATROL, "imperials"), "a4")
    text, kit = text_of(pdf), text_of(render(handout_for(app, PATROL, KIT), "a4"))

    sheets = ["500 points. Morale 18", "Captain Varga (Hero LA, leader)", "Loyalty ___", "☐ Immobilised"]
    aids = ["Quick reference", "Reinforced cover −4", "Score to penetrate"]
    counters = ["Glancing hit", "Suppressed", "No crew", "Army broken"]
    assert [each for each in sheets if each not in text] + [each for each in aids + counters if each not in kit] == []
    assert [secret for secret in ("Sable", "Zealots", "Egor", "Raid leader") if secret in text] == []
    assert misplaced_text(pdf) == []


@pytest.mark.parametrize("paper", PAPERS)
def test_the_quick_reference_fits_two_pages_with_its_figures_in_words(game, paper):
    first, second = page_texts(pack_of(game, parts={Part.REFERENCE}, paper=paper))

    assert "Weapon not deployed −2" in first
    assert "3 Rider Immobilised Driver Immobilised" in second


def test_a_matchup_has_the_calculators_scores_and_leaves_out_what_cannot_harm(game):
    trooper = model(game, "Regular LA", "Laser rifle")

    shot, fight = matchup(game, duel(trooper, model(game, "Regular UA")), game.attacks())

    rifle = game.rules["weapon:Laser rifle"].figures["point_blank"]
    assert shot.to_hit[0] == ("to 4″", f"{rifle}+/{rifle + 1}+/{rifle + 2}+/{rifle + 4}+")
    assert shot.covers == ("Open", "Soft", "Hard", "Reinforced")
    assert [name for name, _ in fight.then] == ["Attacker", "Defender"]
    assert list(matchup(game, duel(trooper, model(game, "Heavy tank")), game.attacks())) == []
