"""Every secret gets a word of its own, and no such word may reach a side that was not told."""

import random
import re
from itertools import count

import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from gm_assistant.battle.battlefield import Battlefield, MapItem, MapItemKind
from gm_assistant.battle.setup import Objective, Paragraph, Timer
from gm_assistant.handouts.contents import handout
from gm_assistant.scenarios.editing import with_added, with_posting, with_side
from gm_assistant.scenarios.leaks import leaks
from gm_assistant.scenarios.scenario import Posting, Scenario, Side
from gm_assistant.scenarios.view import view_for
from tests.support import FARM, OUTPOST, PATROL, model, render, unit

SIDES = ("a", "b", "c")
WEAPONS = ["Multi-melta", "Shuriken catapult", "Melta-gun", "Web gun", "Graviton gun", "Las-cannon"]


def secretive(game, chance):
    """A scenario, its forces, and who may read each word."""
    readers, numbers = {}, count(100)

    def audience():
        return chance.choice([(), ("*",), *[tuple(chance.sample(SIDES, chance.randint(1, 2)))] * 3])

    def word(told, text=""):
        text = text or f"zq{next(numbers)}x"
        readers[text] = set(SIDES if "*" in told else told)
        return text

    sides, forces, weapons = [], {}, iter(chance.sample(WEAPONS, len(WEAPONS)))
    for side in SIDES:
        told = [audience() for _ in range(2)]
        forces[side] = [
            unit(model(game, "Human", word(each, next(weapons)), name=word(each)), name=word(each)) for each in told
        ]
        postings = {
            each.id: Posting(audience, chance.choice([(), ("hidden",)]), chance.choice(["", "3"]))
            for each, audience in zip(forces[side], told, strict=True)
        }
        sides.append(Side(side, f"Side {side}", "#3f8f3a", (), deployment=word((side,)), postings=postings))
    three = range(3)
    paragraphs = [
        Paragraph(word(told), f"# {word(told)}\n- **{word(told)}**", told, chance.random() < 0.3)
        for told in (audience() for _ in three)
    ]
    objectives = [Objective(chance.choice(SIDES), word(told), 1, told) for told in (audience() for _ in three)]
    timers = [Timer(word(told), "a", "movement", "2", word(()), bool(told)) for told in ((), ("*",))]
    marks = [
        MapItem(
            str(place),
            chance.choice(list(MapItemKind)),
            12 + 24 * place,
            24,
            6,
            4,
            0,
            word(told),
            told,
            chance.choice(SIDES),
        )
        for place, told in enumerate(audience() for _ in three)
    ]
    parts = tuple(paragraphs), tuple(objectives), tuple(timers)
    return Scenario("Raid", game.id, tuple(sides), *parts, battlefield=Battlefield(marks=tuple(marks))), forces, readers


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.integers())
def test_a_view_holds_just_what_its_side_was_told(game, seed):
    scenario, forces, readers = secretive(game, random.Random(seed))

    for side in SIDES:
        view = view_for(side, scenario, forces, game.rules)
        gear = {item.entry.name for force in view.forces for each in force.units for item in each.models[0].gear}
        found = readers.keys() & (gear | set(re.findall(r"zq\d+x", repr(view))))
        assert found == {word for word, told in readers.items() if side in told}


@pytest.mark.parametrize("seed", range(5))
def test_no_secret_is_in_another_sides_text_bookmarks_or_metadata(game, seed):
    scenario, forces, readers = secretive(game, random.Random(seed))

    for side in (*SIDES, "gm"):
        pdf = render(handout(view_for(side, scenario, forces, game.rules), game), "a4")
        document = pypdfium2.PdfDocument(pdf)
        pages = [page.get_textpage().get_text_bounded() for page in document]
        bookmarks = [each.get_title() for each in document.get_toc()]
        everything = " ".join(
            " ".join([*pages, *bookmarks, str(document.get_metadata_dict()), pdf.decode("latin-1")]).split()
        )
        found = {word for word in readers if word in everything}
        assert found == {word for word, told in readers.items() if side in (*told, "gm")}


def warnings(app, scenario):
    return [each.text for each in leaks(scenario, app.scenarios.forces(scenario), app.scenarios.game(scenario).rules)]


@pytest.mark.parametrize("sample", [FARM, PATROL, OUTPOST])
def test_the_samples_give_nothing_away(app, sample):
    scenario = app.transactions.need(Scenario, sample)

    assert [
        each.text
        for each in leaks(scenario, app.scenarios.forces(scenario), app.scenarios.game(scenario).rules)
        if each.key not in scenario.waived
    ] == []


@pytest.mark.parametrize(
    ("text", "reader", "named", "what"),
    [
        ("Beware of *CANTOR*.", "orks", "Cantor", "unit"),
        ("There may be a marine about.", "orks", "Marines", "side"),
        ("Their leader is called Bullneck.", "marines", "Bullneck", "character"),
        ("Somebody hid a jewel here.", "marines", "Jewels", "mark on the map"),
        ("A relief force is coming.", "marines", "Relief force", "timer"),
    ],
)
def test_naming_something_hidden_is_warned_of(app, text, reader, named, what):
    farm = app.transactions.need(Scenario, FARM)

    [warning] = warnings(app, with_added(farm, Paragraph("Rumours", text, (reader,))))

    assert warning == f"{reader.title()} can read “{named}” in “Rumours”, but that {what} is hidden from them."
    assert warnings(app, with_added(farm, Paragraph("Rumours", text))) == []


def test_a_unit_that_a_side_knows_of_may_be_named(app):
    farm = with_added(app.transactions.need(Scenario, FARM), Paragraph("", "Thrugg Bullneck leads them.", ("marines",)))
    thrugg = app.scenarios.forces(farm)["orks"][0]

    assert warnings(app, farm) != []
    assert warnings(app, with_posting(farm, "orks", thrugg.id, audience=("*",))) == []
    assert warnings(app, replace(farm, paragraphs=(Paragraph("", "A decantor.", ("orks",)),))) == []


def test_an_open_objective_does_not_name_a_side_that_starts_unseen(app):
    farm = replace(
        app.transactions.need(Scenario, FARM), objectives=(Objective("marines", "Hold the farm", 1, ("*",)),)
    )
    forces, late = app.scenarios.forces(farm), with_side(farm, "marines", statuses=())

    def named(scenario, reader="orks"):
        return view_for(reader, scenario, forces, app.scenarios.game(scenario).rules).brief.aims[0].side

    assert [named(farm), named(farm, "marines"), named(farm, "gm"), named(late)] == ["Unseen side", *["Marines"] * 3]
    for each in forces["marines"]:
        late = with_posting(late, "marines", each.id, arrives="3")
    assert named(late) == "Unseen side"
    assert named(with_posting(late, "marines", each.id, audience=("*",))) == "Marines"
