"""Balance, Compare and the matchup cards give the calculator's own numbers."""

from fractions import Fraction
from functools import cache, partial
from itertools import cycle, groupby, permutations, product

import pytest
from msgspec.structs import replace

from gm_assistant.analysis.comparison import Opponents, unit_trials, weapons_compared
from gm_assistant.combat.form import Form
from gm_assistant.handouts.contents import Part, handout
from gm_assistant.plugin.calculation import Scene
from gm_assistant.plugin.printables import duel
from gm_assistant.plugin.trials import matchup
from gm_assistant.rules.situation import Cover, Situation
from gm_assistant.scenarios.battle_setup import on_paper
from gm_assistant.scenarios.scenario import Scenario
from gm_assistant.scenarios.view import GM
from tests.printing.packs import text_of
from tests.support import FARM, OUTPOST, PATROL, render, view_of

samples = pytest.mark.parametrize("sample", [FARM, PATROL, OUTPOST])


def opened(app, sample):
    scenario = app.transactions.need(Scenario, sample)
    return app.scenarios.game(scenario), on_paper(scenario, app.scenarios.forces(scenario))


def enemies(units):
    return [(one, other) for one, other in permutations(units, 2) if one.side != other.side]


def covers(game):
    return list(Cover)[: len(game.manifest.covers)]


def row_at(grid, inches):
    """The calculator's cells for that distance, as the GM reads them off. None beyond them all."""
    rows = zip(grid.spans, grid.cells, strict=True)
    return next((cells for span, cells in rows if span.inches is None or inches <= span.inches), None)


def at_each_edge(grid, distances):
    """The nearest and the furthest of those that fall in each row, and of those beyond them all."""
    for _, together in groupby(distances, key=lambda inches: id(row_at(grid, inches))):
        within = list(together)
        yield from dict.fromkeys((within[0], within[-1]))


def first_form(procedure, scene):
    procedure.calculate(scene, form := Form())
    return form


def picked_by_hand(procedure, scene, form, weapon):
    """The calculator, once the GM has picked that weapon from the form's lists and told the others to hold fire."""
    settings = {"covered": 1}
    for each in (each for each in form.inputs if each.key.removeprefix("once/").startswith("weapon")):
        titled = (at for at, title in enumerate(each.options) if weapon in (title, title.partition(": ")[2]))
        settings[each.key] = next(titled, each.high)
    return procedure.calculate(scene, Form(settings))


def test_veterans_against_militia_in_reinforced_cover_at_four_inches(app):
    game, units = opened(app, PATROL)
    veterans, militia = (next(each for each in units if name in each.name) for name in ("Veteran", "Militia"))

    found = Opponents(game.attacks()[0], units).losses(veterans, militia, Situation(Fraction(4), Cover.REINFORCED))

    assert f"{float(found.mean):.2f}" == "3.54"


def test_a_unit_is_out_of_range_only_when_all_its_weapons_are(app):
    game, units = opened(app, PATROL)
    veterans, walker = (next(each for each in units if name in each.name) for name in ("Veteran", "Walker"))

    found = (
        Opponents(game.attacks()[0], units).losses(veterans, walker, Situation(Fraction(each))) for each in (40, 81)
    )

    assert [each.obstacle for each in found] == ["", "out of range"]  # Their heavy laser reaches 80″.


@samples
def test_the_heat_map_has_every_cell_of_every_pairs_grid(app, sample):
    game, units = opened(app, sample)
    for procedure in game.attacks():
        opponents = Opponents(procedure, units)
        offered, needed, each_cover = opponents.distances(), set(), cycle(covers(game))
        for pair in enemies(units):
            if not (grid := procedure.calculate(Scene(*pair), Form()).grid):
                continue
            needed |= {span.inches for span in grid.spans if span.inches}
            # Each calculation has a cell for every cover, so the one that is picked can change with the range.
            for inches in at_each_edge(grid, offered):
                cover, row = next(each_cover), row_at(grid, inches)
                shown = opponents.calculate(*pair, Situation(inches, cover)).grid
                assert shown.cover == cover
                if row:
                    assert list(map(str, shown.cells[shown.span])) == list(map(str, row))
                else:
                    assert shown.chosen.reasons == ["out of range"]
        assert list(offered) == sorted(needed)


@samples
def test_compare_tries_each_weapon_as_the_calculator_does(app, sample):
    game, units = opened(app, sample)
    for turn, pair in enumerate({one.id: (one, other) for one, other in enemies(units)}.values()):
        tried, cover = unit_trials(game, Scene(*pair)), covers(game)[turn % len(covers(game))]
        _, rows = weapons_compared(tried, cover)
        for trial in tried:
            form = first_form(trial.procedure, trial.scene)
            grid = picked_by_hand(trial.procedure, trial.scene, form, trial.weapon.name).grid
            for span, cells in zip(grid.spans, grid.cells, strict=True) if grid else ():
                if shown := span.inches and rows[trial.weapon.name][span.limit]:
                    assert shown.scores.split(" / ")[0] == str(cells[cover])


@samples
def test_matchup_cards_have_the_calculators_scores_to_hit(app, sample):
    game, units = opened(app, sample)
    sorts = [
        {repr((model.profile.name, list(map(str, model.gear)))): model for unit in side for model in unit.standing}
        for side in ([unit for unit in units if unit.side == each] for each in dict.fromkeys(u.side for u in units))
    ]
    checked = 0
    for ours, theirs in permutations(sorts, 2):
        for attacker, target in product(ours.values(), theirs.values()):
            scene = duel(replace(attacker, post=""), replace(target, post=""))
            procedures = game.attacks()
            form_of = cache(partial(first_form, scene=scene))
            for line in (line for line in matchup(game, scene, procedures) if line.to_hit):
                name = line.attack.removesuffix(", from the front")
                procedure = next(each for each in procedures if name in form_of(each).offered)
                grid = picked_by_hand(procedure, scene, form_of(procedure), name).grid
                rows = {
                    span.limit: "/".join(map(str, cells)) for span, cells in zip(grid.spans, grid.cells, strict=True)
                }
                assert [plain(text) for _, text in line.to_hit] == [rows[limit] for limit, _ in line.to_hit]
                checked += 1
    assert checked > 20


def plain(text):
    return " ".join(text.split()).replace(" then ", ", ").translate(str.maketrans("", "", "*†‡"))


def test_a_printed_card_has_the_bolt_guns_scores(app):
    game, _ = opened(app, FARM)

    printed = text_of(render(handout(view_of(app, FARM, GM), game, [Part.MATCHUPS]), "a4"))

    assert "Bolt gun to 12″ 2+/3+/4+ to 24″ 3+/4+/5+" in " ".join(printed.split())  # BS 4, and +1 at short range.
