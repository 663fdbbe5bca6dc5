"""Short ways to say what tests need."""

import os
import shutil
from collections import Counter
from fractions import Fraction
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace

from msgspec.structs import replace

from gm_assistant.app.output import printed
from gm_assistant.app.packs import packs_of
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.form import ONCE, Form, answered
from gm_assistant.combat.line import VictimLine
from gm_assistant.dice.cup import Cup
from gm_assistant.dice.source import SeededDice, TypedDice
from gm_assistant.engine.actions import Apply
from gm_assistant.forces.building import model_from
from gm_assistant.forces.editing import in_single_rows
from gm_assistant.forces.roster import Unit, new_id
from gm_assistant.generators.interpreter import generate
from gm_assistant.generators.request import GeneratorRequest, read_options
from gm_assistant.handouts.contents import usual_parts
from gm_assistant.plugin.calculation import Outcome, Scene
from gm_assistant.rules.entry import Member
from gm_assistant.rules.house import HouseRules
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.situation import Situation
from gm_assistant.scenarios.scenario import Scenario
from tests import pdf_reader

SYSTEM = "rogue-trader"
FARM = "rogue-trader/farm"
PATROL = "beamstrike/patrol"
OUTPOST = "star-wars/outpost"
# Qt's own off-screen display is too narrow for three columns. The path is relative, since Qt splits it at a colon.
LAPTOP = f"offscreen:configfile={os.path.relpath(Path(__file__).with_name('laptop_screen.json'))}"


def copy_home(source, folder):
    """Compiled rules are replaced whole and never written to, so the copy shares them."""
    shutil.copytree(source, folder, ignore=shutil.ignore_patterns("rules-*"))
    for rules in source.glob("rules-*"):
        os.link(rules, folder / rules.name)
    return folder


def view_of(app, scenario, recipient):
    return packs_of(app, app.transactions.need(Scenario, scenario)).view(recipient)


def handout_for(app, scenario, recipient):
    packs = packs_of(app, app.transactions.need(Scenario, scenario))
    return packs.request(recipient).only(usual_parts(packs.game)).handout()


def render(*job):
    return printed(*job).pdf


def model(game, profile, *gear, count=1, name="", leader=False, post="", **edits):
    return replace(model_from(Member(profile, count, name, leader, post, gear), game.rules), edits=edits)


def unit(*models, name="Unit"):
    return Unit(new_id(), name, models)


def fielded(*models, name="Unit", **state):
    return UnitState("side", in_single_rows(unit(*models, name=name)), **state)


def unit_named(session, name):
    [found] = [each for each in session.state.units.values() if each.name == name]
    return found


def calculate(game, procedure, attacker, target=None, state=None, /, **settings):
    """A setting is named by the end of its key, with underscores for spaces: `shots_0` is "shots 0".

    `situation` is a Situation. Its controls, such as `inches`, can be set by their keys too.
    """
    [found] = [each for each in game.procedures() if each.name == procedure]
    scene, chosen = Scene(attacker, target or attacker, state, settings.pop("situation", Situation())), {}
    # Some questions are asked only once others have been answered.
    for _ in range(3):
        calculation = found.calculate(scene, form := Form(chosen))
        for asked in form.inputs:
            name = asked.key.removeprefix(f"{attacker.id}/").removeprefix(ONCE).replace(" ", "_")
            if name in settings:
                value = settings[name]
                chosen[asked.key] = (
                    next(n for n, text in enumerate(asked.options) if value in text)
                    if isinstance(value, str)
                    else value
                )
        chosen |= {key: value for key, value in settings.items() if "/" in key}
        for key, value in chosen.items():
            scene = replace(scene, situation=answered(scene.situation, key, value) or scene.situation)
    assert len(chosen) == len(settings), f"{procedure} does not ask about all of {list(settings)}."
    return calculation


def scores(calculation):
    return list(map(str, calculation.targets()))


def chances(calculation, chart=0):
    return calculation.resolver.odds().charts[chart].distribution.chances()


def facts(odds):
    return {fact.label: fact.chance for fact in odds.facts}


def rolled(resolver, *faces):
    return resolver.roll(Cup.of(TypedDice(faces)))


def by_the_handful(handfuls):
    """A cup that takes the faces for each purpose from a list of its own."""
    dice = {purpose: TypedDice(faces) for purpose, faces in handfuls.items()}
    return Cup(lambda call: call.tossed(dice[call.purpose]))


def apply(session, procedure, attacker, target, *counts, faces=None, **settings):
    """With the counts of its tallies entered, or else rolled with these faces."""
    calculation = calculate(session.game, procedure, attacker, target, session.state, **settings)
    entered = {
        tally.key: VictimLine(tally.room).spread(count)
        for tally, count in zip(calculation.tallies, counts, strict=False)
    }
    outcome = Outcome(entered) if faces is None else rolled(calculation.resolver, *faces)
    [found] = [each for each in session.game.procedures() if each.name == procedure]
    session.do(Apply(found, Scene(attacker, target, session.state), calculation, outcome))


class OutOfFacesError(Exception):
    pass


def every_roll(roll, deepest=30):
    """Each result of `roll(cup)` with its chance, by brute force, and the chance left beyond the depth limit."""
    found, beyond, waiting = Counter(), Fraction(0), [((), 1)]
    while waiting:
        faces, one_in = waiting.pop()
        script = iter(faces)

        def next_face(sides, script=script):
            if (face := next(script, None)) is None:
                raise OutOfFacesError(sides)
            return face

        try:
            found[roll(Cup.of(SimpleNamespace(roll=next_face)))] += Fraction(1, one_in)
        except OutOfFacesError as more:
            [sides] = more.args
            if len(faces) == deepest:
                beyond += Fraction(1, one_in)
            else:
                waiting += [((*faces, face), one_in * sides) for face in range(1, sides + 1)]
    return found, beyond


def generated(game, name, dice, *options, **order):
    """`dice` is a seed, or a list of faces."""
    source = game.rules.find(name, ["generator", "table"])
    dice = SeededDice(dice) if isinstance(dice, int) else TypedDice(dice)
    return generate(GeneratorRequest(source, *read_options(source, game.rules, options), **order), game, dice)


def with_entries(game, *entries):
    return type(game)(Rulebook(game.rules.book, game.kinds, HouseRules(game.id, entries=entries)))


def stat_line(game, subject):
    return {stat.spec.key: stat.text for stat in game.stats(subject)}


def pdf_text(pdf):
    """With single spaces, so that a phrase is found wherever its line broke."""
    pairs = pairwise([None, *pdf_reader.characters(pdf)])
    text = "".join(each.text if before and each.runs_on_from(before) else f" {each.text}" for before, each in pairs)
    return " ".join(text.split())
