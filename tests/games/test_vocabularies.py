"""A GM who picks a term for an effect is right to expect that some rule asks about it."""

import ast
import sys
from pathlib import Path

import pytest

from gm_assistant.games import GAMES
from gm_assistant.rules.vocabulary import Sense, Term, Vocabulary


def names_used(file):
    nodes = list(ast.walk(ast.parse(file.read_text(encoding="utf-8"))))
    names = {each.id for each in nodes if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Load)}
    return names | {each.attr for each in nodes if isinstance(each, ast.Attribute)}


def terms_in(value):
    """A name may stand for one term, or for a collection of them."""
    if isinstance(value, Term):
        return [value]
    parts = [*value, *value.values()] if isinstance(value, dict) else value if isinstance(value, (tuple, list)) else ()
    return [term for part in parts for term in terms_in(part)]


@pytest.mark.parametrize("info", GAMES, ids=lambda each: each.id)
def test_every_term_that_a_game_declares_is_used_by_its_code(info):
    game = info.opened()
    package = sys.modules[game.__module__.rpartition(".")[0]]
    files = [file for file in Path(package.__file__).parent.rglob("*.py") if file.name != "vocabulary.py"]
    used = set().union(*map(names_used, files))
    named = vars(package.vocabulary) if hasattr(package, "vocabulary") else {}
    asked = {term for name in used & named.keys() for term in terms_in(named[name])} | {*Vocabulary().terms}

    assert [term.id for term in game.vocabulary.terms if term.sense is not Sense.TAG and term not in asked] == []
