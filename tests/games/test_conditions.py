"""The editor offers a condition only where a procedure tells the evaluator about it."""

from collections import defaultdict

import pytest

from gm_assistant.combat.form import Control, Form, answered
from gm_assistant.engine.actions import Wound
from gm_assistant.plugin.calculation import Scene
from gm_assistant.rules.effect_choices import EffectChoices
from gm_assistant.rules.effects import Effects
from gm_assistant.rules.entry import Effect
from gm_assistant.rules.situation import Cover, Situation
from gm_assistant.rules.vocabulary import ENEMY, RANGE, SITUATION, WEAPON, Sense
from tests.support import FARM, OUTPOST, PATROL

CLOSE = Situation(2, Cover.HARD)


@pytest.fixture
def told(monkeypatch):
    """By term, all that the evaluator knew at any time that it was asked.

    A part of the situation counts only if it held. A game's own fact counts if it was given, true or false.
    """
    found, active, given = defaultdict(set), Effects._active, Effects.given

    def granting(effects, facts):
        return given(effects, {fact: holds or fact not in SITUATION for fact, holds in facts.items()})

    def noting(effects, term):
        parts = {RANGE: effects.inches, ENEMY: effects.enemy, WEAPON: effects.weapon}
        found[term].update(part.id for part, known in parts.items() if known is not None)
        found[term].update(effects.facts)
        return active(effects, term)

    monkeypatch.setattr(Effects, "given", granting)
    monkeypatch.setattr(Effects, "_active", noting)
    return found


def try_every_control(procedure, attacker, target, state, tried):
    procedure.calculate(Scene(attacker, target, state, CLOSE), form := Form())
    for control in form.inputs:
        values = range(control.high + 1) if control.control is Control.CHOICE else [control.high]
        for value in values:
            if (sort := (procedure.name, control.label, value and control.options[value:][:1])) not in tried:
                tried.add(sort)
                situation = answered(CLOSE, control.key, min(value, 3)) or CLOSE
                procedure.calculate(Scene(attacker, target, state, situation), Form({control.key: value}))


def play(app, sample):
    session, tried = app.battles.get(app.battles.start(sample)), set()
    if sample == FARM:
        # Thrugg, since only a firer who is wounded is told so.
        session.do(Wound(next(iter(session.state.units))))
    state, units = session.state, list(session.state.units.values())
    for place, unit in enumerate(units):
        enemies = [each for each in units if each.side != unit.side]
        for procedure in session.game.procedures():
            target = enemies[place % len(enemies)] if len(procedure.roles) > 1 else unit
            try_every_control(procedure, unit, target, state, tried)
    list(session.game.tracker.reminders(state))
    return session.game


@pytest.mark.parametrize("sample", [FARM, PATROL, OUTPOST])
def test_all_that_a_vocabulary_says_is_told_reaches_the_evaluator(app, sample, told):
    vocabulary = play(app, sample).vocabulary

    untold = {term.id: vocabulary.told_about(term) - told[term] for term in vocabulary.terms}

    assert {term: facts for term, facts in untold.items() if facts} == {}
    assert any(map(vocabulary.told_about, vocabulary.terms))


def test_a_change_of_term_keeps_only_the_conditions_that_can_still_hold(game):
    choices, conditions = EffectChoices("mutation", game.vocabulary, game.rules), ("within:12", "self:frenzied")

    assert choices.suited(Effect("hit_long", add=1, when=conditions)).when == conditions
    assert choices.suited(Effect("move", add=1, when=conditions)).when == ("self:frenzied",)
    assert choices.suited(Effect(forbids="shooting", unless=("in-cover",))).unless == ()


def test_star_wars_takes_no_dice_since_it_rolls_none(by_the_book):
    game = by_the_book("star-wars")
    choices = EffectChoices("ability", game.vocabulary, game.rules)

    assert not any(map(choices.takes_dice, game.vocabulary.of(Sense.AMOUNT)))


def test_each_of_beamstrikes_tags_that_is_offered_has_words(by_the_book):
    game = by_the_book("beamstrike")
    choices = EffectChoices("skill", game.vocabulary, game.rules)
    offered = map(game.sentences.condition, choices.traits("self") + choices.traits("weapon"))

    assert [each for each in offered if "counts as" in each] == []
