"""Effects in words, the choices from which the GM makes one, and how an entry is said to be handled."""

import re

import pytest

from gm_assistant.errors import UserError
from gm_assistant.games import GAMES
from gm_assistant.rules.book import BookInMemory
from gm_assistant.rules.effect_choices import EffectChoices
from gm_assistant.rules.entry import Effect, Entry, Mode, Origin, Throw
from gm_assistant.rules.handling import handling_of
from gm_assistant.rules.house import HouseRules
from gm_assistant.rules.kinds import FigureSpec, Kind, Use
from gm_assistant.rules.manifest import Manifest
from gm_assistant.rules.pack import Pack
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.sentences import Sentences
from gm_assistant.rules.vocabulary import Vocabulary

TERMS = Vocabulary()
TERMS.amount("pace", "its pace")
TERMS.amount("aim", "its aim", figure_of=("skill",))
TERMS.amount("luck", "its luck")
TERMS.occasion("hit", "on whoever it hits")
TERMS.reminder("shot", "as it shoots")
TERMS.action("run", "running")
TERMS.action("fly", "flying")
TERMS.hazard("gas", "gas")
TERMS.fact("night", "it is night")
TERMS.tags({"large": "a giant", "sealed": "airtight", "rare": "rare"})
TERMS.acts_on("range", "sealed", "rule:Wounding")
KINDS = (
    Kind("rule", "Rules"),
    Kind("creature", "Creatures", Use.PROFILE, (FigureSpec("pace", "Pace"),)),
    Kind("weapon", "Weapons", Use.GEAR, tags=("two-handed",)),
    Kind("skill", "Skills", Use.GEAR),
)
BOOK = [
    Entry("status", "On fire", id="burning", effects=(Effect(forbids="run"),)),
    Entry("status", "Shot", id="shot"),
    Entry("creature", "Troll", tags=("large",)),
    Entry("skill", "Lucky", tags=("sealed", "rare"), effects=(Effect("luck", dice="D4"), Effect("luck", add=1))),
    Entry("skill", "Wings", effects=(Effect(allows="fly", unless=("self:heavy",)),)),
]
RULES = Rulebook(BookInMemory(Pack(BOOK, [], Manifest())), KINDS, HouseRules("test"))
EVERY_GAME = pytest.mark.parametrize("system", [each.id for each in GAMES])


def skill(*effects, **fields):
    return Entry("skill", "Skill", effects=effects, **fields)


@pytest.mark.parametrize(
    ("effect", "sentence"),
    [
        (Effect("aim", add=1, when=("night",)), "+1 to its aim, when it is night"),
        (Effect("aim", add=-0.5, origin=Origin.HOUSE), "−½‡ to its aim"),
        (Effect("aim", figure="sights"), "+2 to its aim"),
        (Effect("aim", dice="D4"), "+D4 to its aim"),
        (Effect("aim"), "No change to its aim"),
        (Effect("pace", times=2, at_most=9), "Multiplies its pace by 2 (at most 9)"),
        (Effect("pace", at_least=1), "Makes its pace at least 1"),
        (Effect("hit", inflicts="burning"), "Inflicts On fire on whoever it hits"),
        (Effect(allows="fly", unless=("self:burning",)), "Allows flying, unless it is marked On fire"),
        (Effect(forbids="run", when=("self:sealed",)), "Forbids running, when it has gear that is airtight"),
        (
            Effect(immune="gas", when=("night | enemy:large", "within:7.5"), unless=("weapon:two-handed",)),
            "Immune to gas, when the range is 7.5″ or less and either it is night or the enemy is a giant, "
            "unless the weapon counts as “two handed”",
        ),
        (Effect("shot", reminds="It twangs.", when=("night",)), "Reminder as it shoots, when it is night: It twangs"),
        (Effect("old_thing", add=1), "+1 to “old thing” (this game does not act on that)"),
    ],
)
def test_an_effect_reads_as_a_sentence(effect, sentence):
    assert Sentences(TERMS, RULES).of(skill(effect, figures={"sights": 2})) == [sentence]


def test_only_what_the_game_acts_on_is_offered_and_the_likeliest_comes_first():
    choices = EffectChoices("skill", TERMS, RULES)

    assert [term.id for term in choices.terms("add")] == ["luck", "aim", "pace"]
    assert [term.id for term in EffectChoices("weapon", TERMS, RULES).terms("add")] == ["aim", "luck", "pace"]
    assert [term.id for term in choices.terms("allows")] == ["fly"]
    assert [status.id for status in choices.statuses()] == ["burning"]
    assert (choices.operations("aim"), len(choices.operations("pace"))) == (["add"], 5)
    assert {"self:sealed", "self:large", "self:burning", "self:rare"} - {*choices.traits("self")} == {"self:rare"}
    assert EffectChoices("rule", TERMS, RULES).verbs() == []


def test_dice_are_taken_only_where_the_game_rolls_them():
    choices = EffectChoices("skill", TERMS, RULES)

    assert choices.with_amount(Effect("luck", add=1), "add", "+d6") == Effect("luck", dice="D6")
    assert choices.suited(Effect("aim", dice="D6")) == Effect("aim", add=1)
    with pytest.raises(UserError, match="“D6” is not a number"):
        choices.with_amount(Effect("aim", add=1), "add", "d6")


@pytest.mark.parametrize(
    ("entry", "handling"),
    [
        (skill(Effect("aim", add=1), Effect("shot", reminds="Twang")), "applied"),
        (skill(figures={"aim": 1}), "applied"),
        (skill(tags=("sealed",)), "applied"),
        (skill(tags=("heavy",)), "applied"),
        (Entry("weapon", "Bow", modes=(Mode("Far", {"range": 9}),)), "applied"),
        (Entry("rule", "Wounding"), "applied"),
        (skill(Effect("shot", reminds="Twang")), "reminder"),
        (skill(rolls=(Throw("Drift", "D6", every="turn"),)), "reminder"),
        (Entry("rule", "Charging", tags=("built-in",)), "built-in"),
        (Entry("rule", "Orders", tags=("prompted",)), "reminder"),
        (skill(rolls=(Throw("Drift", "D6"),)), "prose"),
        (skill(figures={"points": 3}, tags=("rare",)), "prose"),
        (Entry("weapon", "Bow", figures={"aim": 1}), "prose"),
        (skill(Effect("old_thing", add=1)), "prose"),
    ],
)
def test_handling_follows_from_what_an_entry_declares(entry, handling):
    assert handling_of(entry, TERMS, RULES) == handling


def entries_of(game):
    return [entry for kind in game.rules.kinds for entry in game.rules.entries(kind)]


@EVERY_GAME
def test_no_sentence_of_a_book_shows_an_id_or_syntax(by_the_book, system):
    game = by_the_book(system)
    said = [sentence for entry in entries_of(game) for sentence in game.sentences.of(entry)]

    assert [each for each in said if re.search(r"[_|]|\w:\w|does not act on|No change", each)] == []


@EVERY_GAME
def test_a_status_never_takes_first_place_from_another_entry_of_its_name(by_the_book, system):
    rules = by_the_book(system).rules
    for status in rules.entries("status"):
        found, namesakes = rules.search(status.name), rules.named(status.name)

        assert status in found
        if any(each.kind != "status" for each in namesakes):
            assert "status" not in (found[0].kind, namesakes[0].kind)


@EVERY_GAME
def test_all_that_is_said_to_act_in_play_is_in_the_book_and_is_no_price(by_the_book, system):
    game = by_the_book(system)
    forms = [form for entry in entries_of(game) for form in entry.forms()]
    prices = {spec.key for kind in game.kinds for spec in kind.figures if not spec.in_play}
    known = {name for form in forms for name in (form.ref, *form.figures, *form.tags)}

    assert game.vocabulary.in_play - (known - prices) == set()
