import re
from fractions import Fraction
from html import unescape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from gm_assistant.app.output import save_report
from gm_assistant.battle import score
from gm_assistant.battle.events import Scored
from gm_assistant.engine.actions import Note
from gm_assistant.errors import UserError
from gm_assistant.exchange.outbox import Outbox
from gm_assistant.wording import as_markdown
from tests.battles import go_to, lose, reply
from tests.briefs import AS_TYPED, jumbles
from tests.support import pdf_text

NOTE = "1. <b>Ж</b> | *bold* [x](y) `z` & <img src=x> ~~a~~"


@pytest.fixture
def fought(session):
    lose(session, "Sentry 1")
    go_to(session, 2, "marines", "Shooting")
    lose(session, "Ork squad 2", 2)
    reply(session, "Failed")
    go_to(session, 3, "orks", "Movement")
    reply(session, "Left the table")
    session.do(Note(NOTE))
    return session


def test_the_farm_scores_itself_and_the_gm_can_overrule_it(fought):
    # Thrugg 3, Hruk 2 and 17 troopers at ½; Cantor 5 and 14 troopers.
    assert score.totals(fought.state) == {"orks": Fraction(27, 2), "marines": 19}

    fought.record("score", Scored(0, 1), Scored(3, 14))
    assert score.totals(fought.state)["orks"] == 17

    for name, wounds in (("Thrugg", 2), ("Hruk's squad", 5), ("Ork squad 3", 5), ("Ork squad 4", 5)):
        lose(fought, name, wounds)
    assert score.totals(fought.state)["marines"] == 19 + 3


def test_strength_counts_the_slain_and_the_fled_turn_by_turn(fought):
    report = fought.report()

    assert [side.strength for side in report.sides] == [[21, 21, 19, 16], [16, 15, 15, 15]]
    assert [turn.losses for turn in report.turns] == [f"Slain or fled: {x}." for x in ("Marines 1", "Orks 2", "Orks 3")]


def test_the_pdf_has_the_score_the_chart_and_each_turn(fought, tmp_path):
    save_report(fought.report(), "letter", tmp_path / "report.PDF", Outbox(tmp_path))

    text = pdf_text((tmp_path / "report.PDF").read_bytes())

    for part in ("Marines (Orks 13½, Marines 19)", "End of turn", "Orks: 21 to 16", "Rout test failed", NOTE):
        assert part in text


def test_in_markdown_a_note_stays_text(fought, tmp_path):
    save_report(fought.report(), "a4", tmp_path / "report.md", Outbox(tmp_path))

    tokens = MarkdownIt("gfm-like", {"linkify": False}).parse((tmp_path / "report.md").read_text(encoding="utf-8"))

    lines = [[(part.type, part.content) for part in token.children] for token in tokens if token.children]
    assert [("text", NOTE)] in lines
    assert [("text", "█" * 15 + " 16")] in lines


def test_another_ending_is_refused(fought, tmp_path):
    with pytest.raises(UserError, match=r"\.pdf, \.md"):
        save_report(fought.report(), "a4", tmp_path / "report.docx", Outbox(tmp_path))


@settings(max_examples=80, derandomize=True, deadline=None, database=None)
@given(jumbles | st.sampled_from(AS_TYPED))
def test_a_markdown_reader_shows_a_note_or_a_name_as_typed(typed):
    line = as_markdown(typed)
    reader = MarkdownIt("commonmark").enable(["table", "strikethrough"])

    for source in (line, f"# {line}", f"- {line}", f"| {line} |\n|---|"):
        shown = unescape(re.sub("<[^>]*>", "", reader.render(source)))
        assert shown.split() == typed.split()
