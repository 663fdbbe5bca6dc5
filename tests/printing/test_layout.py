import pytest
from reportlab.platypus import Spacer

from gm_assistant.app.packs import packs_of
from gm_assistant.dice.source import SeededDice
from gm_assistant.handouts.contents import Part, usual_parts
from gm_assistant.handouts.packs import KIT
from gm_assistant.printing.paging import FreshPage, Pager
from gm_assistant.scenarios.scenario import Scenario
from gm_assistant.scenarios.surprises import Surprise, surprise
from tests.printing.packs import PAPERS, ink, layout_faults, pages, text_of
from tests.support import FARM, OUTPOST, PATROL, handout_for, render

SMALLEST_TO_READ = 5.8
"""That of a chart's column headings. The Farm's packs have no charts."""


def test_the_farms_packs_are_short_and_whole_and_their_type_is_its_full_size(app):
    for recipient, most in {"gm": 7, "orks": 4, "marines": 4, KIT: 3}.items():
        handout = handout_for(app, FARM, recipient)
        for paper in PAPERS:
            pdf = render(handout, paper)

            assert len(ink(pdf)) <= most
            assert layout_faults(handout, pdf) == []
            assert "continued" not in text_of(pdf)
            assert recipient == KIT or min(size for page in ink(pdf) for size, _ in page.words) >= 6


def test_the_orks_pack_has_all_that_they_need_once_and_at_its_size(app):
    pdf = render(handout_for(app, FARM, "orks"), "letter")

    sizes = {word["text"]: word["size"] for page in pages(pdf) for word in page.extract_words(extra_attrs=["size"])}
    assert [round(sizes[word], 1) for word in ("twitchy", "7¾", "(knife)", "recharges")] == [9.5, 9, 7.5, 6.5]
    needed = [
        "Get the jewels",
        "The battlefield",
        "Victory points",
        "Thrugg Bullneck ¹☐☐",
        "Fires small explosive shells",
    ]
    assert [text_of(pdf).count(each) for each in needed] == [1] * len(needed)
    assert text_of(pdf).count("☐") == 22


def faults_of(app, scenario, paper, recipients=(), without=()):
    packs = packs_of(app, app.transactions.need(Scenario, scenario))
    for recipient in recipients or packs.recipients:
        handout = packs.request(recipient).only(usual_parts(packs.game) - {*without}).handout()
        pdf = render(handout, paper)
        yield from (f"{scenario}, {recipient}: {fault}" for fault in layout_faults(handout, pdf))
        if any(
            size < SMALLEST_TO_READ
            for page in ink(pdf)
            for size, _ in page.words
            if not page.has_ruler and recipient != KIT
        ):
            yield f"{scenario}, {recipient}: its type is too small"


@pytest.mark.parametrize(("sample", "paper"), [(PATROL, "a4"), (OUTPOST, "letter")])
def test_the_other_games_samples_have_no_thin_page_stranded_heading_or_split_unit(app, sample, paper):
    assert list(faults_of(app, sample, paper)) == []


def test_nor_have_the_further_samples(app):
    """Their matchups take too long to work out."""
    for place, sample in enumerate(app.scenarios.further_samples("beamstrike")):
        app.scenarios.restore_sample(sample)

        assert list(faults_of(app, sample, PAPERS[place % 2], ["gm"], [Part.MATCHUPS])) == []


@pytest.mark.parametrize(
    ("system", "paper"), [("rogue-trader", "letter"), ("beamstrike", "letter"), ("star-wars", "a4")]
)
def test_nor_has_a_rolled_scenario(app, system, paper):
    asked = Surprise(300, heroes=True, third_side=True)
    rolled = app.scenarios.add(surprise(asked, app.registry.game(system), SeededDice(1)))

    assert list(faults_of(app, rolled, paper, without=[Part.MATCHUPS])) == []


def heading():
    made = Spacer(0, 5)
    made.keepWithNext = True
    return made


@pytest.mark.parametrize(
    ("story", "depths"),
    [
        ([30, 30, 30, 15], [60, 45]),
        ([85, heading, 40], [85, 45]),
        ([50, FreshPage, 40], [50, 40]),
        ([50, FreshPage, 10], [60]),
        ([90, 20, FreshPage, 20], [90, 40]),
    ],
    ids=["the last page borrows", "a heading goes over", "a fresh page", "too little for one", "two scraps share"],
)
def test_where_pages_break(story, depths):
    flowables = [each() if callable(each) else Spacer(0, each) for each in story]

    assert [leaf.depth for leaf in Pager(100, 100).leaves(flowables)] == depths
