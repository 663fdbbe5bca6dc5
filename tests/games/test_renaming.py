"""No code goes by an entry's name or by a label: with all of them reworded, every game gives the same numbers."""

import random
from contextlib import closing
from itertools import zip_longest
from unittest.mock import patch

import pytest
from msgspec.structs import replace

from gm_assistant.app.app import App
from gm_assistant.dice.source import SeededDice
from gm_assistant.forces.building import model_from, stock_model
from gm_assistant.forces.pricing import price_of
from gm_assistant.forces.roster import Item
from gm_assistant.games import GAMES
from gm_assistant.generators.interpreter import generate
from gm_assistant.generators.request import GeneratorRequest
from gm_assistant.plugin.calculation import Scene
from gm_assistant.rules.kinds import Use
from tests import renaming
from tests.support import copy_home, fielded


def with_the_same_ids():
    return patch("os.urandom", random.Random(0).randbytes)


@pytest.fixture(scope="module", params=[each for each in GAMES if each.id != "other"], ids=lambda each: each.id)
def apps(request, first_run, tmp_path_factory):
    """One with the game as it ships, and one with it renamed."""
    info, folder = request.param, tmp_path_factory.mktemp("renamed")
    with closing(App([info], copy_home(first_run, folder / "original"))) as original:
        renaming.write_renamed_pack(info.folder, folder / "pack", game_of(original).rules)
        with closing(App([info._replace(folder=folder / "pack")], folder / "renamed")) as renamed:
            yield original, renamed


def game_of(app):
    [system] = app.registry.games
    return app.registry.game(system)


def sample_of(app):
    """Its rosters are made afresh, so that both apps give their units the same ids."""
    scenario_id, sample = next(iter(app.scenarios.samples.items()))
    app.transactions.save("", sample.documents(scenario_id, game_of(app).id, game_of(app).rules))
    return scenario_id


def entries_for(use, game):
    return [entry for kind in game.rules.kinds_for(use) for entry in game.rules.entries(kind)]


def assert_alike(apps, numbers):
    """`numbers` gives pairs of a subject and its numbers."""
    found = []
    for app in apps:
        with with_the_same_ids():
            found.append(dict(numbers(app, game_of(app))))
    original, renamed = found
    assert original
    assert list(renamed) == list(original)
    differing = [subject for subject in original if renamed[subject] != original[subject]]
    for subject in differing:
        assert renamed[subject] == original[subject], f"These differ: {differing[:60]}"


def test_the_renamed_pack_is_sound_and_keeps_no_name(apps):
    original, renamed = (game_of(app).rules for app in apps)

    assert renamed.faults() == []
    for entry in (entry for kind in original.kinds for entry in original.entries(kind)):
        assert renamed[entry.ref].name == renaming.reworded(entry.name)


def test_profiles(apps):
    def numbers(_app, game):
        for entry in entries_for(Use.PROFILE, game):
            yield entry.ref, renaming.numbers_of_unit(game, fielded(stock_model(entry, game.rules)))

    assert_alike(apps, numbers)


def test_the_sample_scenarios_units(apps):
    def numbers(app, game):
        state = app.battles.get(app.battles.start(sample_of(app))).state
        for side in state.battle.sides:
            yield side, len(list(game.army_problems(state.roster(side))))
        for place, unit in enumerate(state.units.values()):
            yield unit.name, renaming.numbers_of_unit(game, unit)
            enemies = [each for each in state.units.values() if each.side != unit.side]
            for procedure in game.procedures():
                target = enemies[place % len(enemies)] if len(procedure.roles) > 1 else unit
                yield (unit.name, procedure.name), renaming.numbers_of_procedure(procedure, Scene(unit, target, state))

    assert_alike(apps, numbers)


def test_each_piece_of_gear_even_as_the_gms_own_copy(apps):
    """The copy has neither the name nor the id, so whatever holds for it holds for the renamed piece too.

    Each piece is alone in shooting and fighting. The many rarer procedures try one piece of every kind at a time.
    """

    def numbers(app, game):
        bearer, other = (replace(model_from(each, game.rules), count=1) for each in game.manifest.stand_ins)
        enemy, procedures = fielded(other), game.procedures()

        def bearing(*entries):
            pieces = (Item(each if app is apps[0] else renaming.own_copy(each)) for each in entries)
            kept = (item for item in bearer.gear if item.entry.kind not in {each.kind for each in entries})
            return fielded(replace(bearer, gear=(*pieces, *kept)))

        def calculated(subject, unit, is_common):
            for procedure in (each for each in procedures if each.is_common == is_common):
                scenes = [Scene(unit, enemy), Scene(enemy, unit)] if len(procedure.roles) > 1 else [Scene(unit, unit)]
                yield (subject, procedure.name), [renaming.numbers_of_procedure(procedure, each) for each in scenes]

        for entry in entries_for(Use.GEAR, game):
            yield entry.ref, renaming.numbers_of_unit(game, unit := bearing(entry))
            yield from calculated(entry.ref, unit, is_common=True)
        for row in zip_longest(*map(game.rules.entries, game.rules.kinds_for(Use.GEAR))):
            entries = list(filter(None, row))
            yield from calculated(tuple(each.ref for each in entries), bearing(*entries), is_common=False)

    assert_alike(apps, numbers)


def test_seeded_generators(apps):
    def numbers(_app, game):
        for seed, source in enumerate(game.rules.entries("generator")):
            result = generate(GeneratorRequest(source), game, SeededDice(seed))
            yield source.ref, ([unit.size for unit in result.units], price_of(result.units, game).total)

    assert_alike(apps, numbers)


def test_a_seeded_battle(apps):
    assert_alike(apps, lambda app, _game: enumerate(renaming.numbers_of_battle(app, sample_of(app), seed=1, steps=80)))
