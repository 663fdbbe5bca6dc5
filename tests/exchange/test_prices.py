"""Ways in which other army builders have got an imported price wrong."""

import os
import subprocess
import sys
from fractions import Fraction

from msgspec.structs import replace

from gm_assistant.app.importing import games_on, take_in
from gm_assistant.app.previews import sections
from gm_assistant.exchange.writers.roster import roster_rows
from gm_assistant.forces.pricing import price_of
from gm_assistant.forces.roster import Roster
from gm_assistant.scenarios.scenario import Scenario, Side
from tests.exchange.samples import LIST, checked, roster_xml, selection
from tests.support import handout_for, pdf_text, render


def test_half_points_are_kept_on_screen_on_disk_and_in_print(app):
    """Three Regular FI at 7, and three vibro swords at 1½."""
    contents, game = checked(games_on(app.registry), "3 x Regular FI: vibro sword"), app.registry.game("beamstrike")
    [stored] = take_in(contents, app.transactions, app.registry)
    app.transactions.save("", {"s": Scenario("S", game.id, (Side("a", "A", "#000000", (stored.id,)),))})

    assert next(sections(contents, game)).about.endswith("25½ points")
    assert roster_rows(app.library.get(Roster, stored.id), game)[1][4] == 25.5
    assert "3 models, 25½ points" in pdf_text(render(handout_for(app, "s", "a"), "a4"))


def test_thirds_of_a_price_add_up_to_the_whole(games):
    squads = selection("Thirty", "model", 3, 30), selection("Ten", "model", 3, 10), selection("Dust", "model", 3, 0.1)

    [roster] = checked(games, roster_xml(*squads)).rosters

    assert [price_of([unit], games[-1]).total for unit in roster.units] == [30, 10, Fraction(1, 10)]


def test_resizing_changes_what_each_model_pays_and_not_what_the_unit_does(games):
    troopers = selection("Trooper", "model", 5, 50, selection("Rifle", "upgrade", 5, 10))
    [squad] = checked(games, roster_xml(selection("Squad", "unit", 1, 15, troopers))).rosters[0].units

    prices = []
    for count in (5, 10, 5):
        squad = replace(squad, models=(replace(squad.models[0], count=count),))
        prices.append(price_of([squad], games[-1]).total)

    assert prices == [75, 135, 75]


def test_a_cyrillic_name_goes_out_and_in_under_a_locale_that_is_not_utf_8(app, tmp_path):
    take_in(checked(games_on(app.registry), LIST.replace("Première", "Вариант №1")), app.transactions, app.registry)
    script = "from gm_assistant.cli.main import gma\nfor each in (%r, %r): gma(each, standalone_mode=False)"
    commands = ["export", "army", "-o", (path := str(tmp_path / "a.csv"))], ["import", path]

    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": "ascii:replace"}
    subprocess.run([sys.executable, "-c", script % commands], env=os.environ | locale, check=True, capture_output=True)

    assert app.transactions.need(Roster, app.transactions.id_named(Roster, "army 2")).units[0].name == "Вариант №1"
