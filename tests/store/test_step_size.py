"""An undo step costs what it changed, whatever the size of the document."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from gm_assistant.app.rosters import Force
from gm_assistant.battle.events import Noted
from gm_assistant.battle.setup import Paragraph
from gm_assistant.errors import UserError
from gm_assistant.forces import editing
from gm_assistant.forces.roster import Item, Roster, Unit
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.house import HouseRules
from gm_assistant.scenarios.scenario import Scenario
from gm_assistant.store.differences import difference, rebuilt
from tests.battles import battle
from tests.store.files import NAME, run_sql
from tests.support import FARM, SYSTEM, model, unit

SMALL = 1000
"""Bytes. The documents here are hundreds of times larger."""


def file_size(home):
    run_sql(home, "pragma wal_checkpoint(truncate)")
    return (home / NAME).stat().st_size


def last_step(home):
    return run_sql(home, "select length(patch) from history order by id desc limit 1")[0][0]


def squads(marine, count=100):
    return tuple(editing.copied(unit(*[marine] * 10, name=f"Squad {number}")) for number in range(count))


def renaming(ids, name):
    return lambda roster: editing.with_models(roster, ids, lambda each: replace(each, name=name))


@pytest.fixture
def marine(game):
    return model(game, "Marine", "powered armour", "bolt gun", "bolt pistol", "knife")


def test_600_renames_in_a_roster_of_1000_models_add_under_2_mb(app, home, game):
    # A brief profile keeps this quick. Whole copies of even this roster would add 60 MB.
    bare = replace(model(game, "Marine"), profile=Entry("creature", "Marine", figures={"points": 8}))
    key = app.rosters.add(Roster("Host", SYSTEM, squads(bare)))
    units, chance, before = list(app.transactions.need(Roster, key).units), random.Random(1), file_size(home)

    for number in range(600):
        place = chance.randrange(100)
        rename = renaming({chance.choice(units[place].models).id}, f"Brother {number}")
        [units[place]] = rename(Roster("", SYSTEM, (units[place],))).units
        app.transactions.save("rename", {key: Roster("Host", SYSTEM, tuple(units))})

    assert file_size(home) - before < 600 * SMALL < 2_000_000


def test_edits_anywhere_in_a_large_roster_are_small_and_so_are_their_undoing_and_its_deletion(app, home, marine):
    force = Force(app.rosters.add(Roster("Host", SYSTEM, squads(marine))))
    whole = app.rosters.get(force)
    first, last = whole.units[0], whole.units[-1]
    changes = [
        lambda: app.rosters.edit(force, "far apart", renaming({first.models[0].id, last.models[-1].id}, "Ælfric")),
        lambda: app.rosters.edit(force, "move", lambda roster: editing.unit_moved(roster, first.id, 80)),
        lambda: app.rosters.edit(
            force, "move", lambda roster: editing.model_moved(roster, last.models[3].id, first.id)
        ),
        lambda: app.rosters.edit(force, "delete", lambda roster: editing.without(roster, {last.models[0].id})),
        lambda: app.delete(force.document, "Host"),
        lambda: app.bin.restore(app.bin.named("Host").id),
    ]
    for change in changes:
        change()
        assert last_step(home) < SMALL
    for _ in changes:
        app.transactions.undo()

    assert app.rosters.get(force) == whole
    assert run_sql(home, "select max(length(patch)) from history")[0][0] < SMALL


def test_two_changes_far_apart_in_house_rules(app, home):
    entries = tuple(Entry("weapon", f"Gun {number}", figures={"range": number}) for number in range(2000))
    app.transactions.save("many", {"house": HouseRules(SYSTEM, entries=entries)})

    app.transactions.save(
        "two", {"house": HouseRules(SYSTEM, entries=(entries[-1], *entries[1:900], *entries[901:-1]))}
    )

    assert last_step(home) < SMALL


def test_typing_at_both_ends_of_a_long_brief_is_one_small_step(app, home):
    chance, words = random.Random(1), ["the", "orks", "hold", "a", "farm.", "and", "wait", "dawn,", "Rynn’s"]
    story = " ".join(chance.choices(words, k=20_000))

    def write(text, typing_in=""):
        app.scenarios.edit(FARM, "brief", lambda each: replace(each, paragraphs=(Paragraph("", text),)), typing_in)

    write(story)
    for length in range(1, 9):
        write("At dawn "[:length] + story[:-length], "text")

    assert last_step(home) < SMALL
    app.transactions.undo()
    assert app.transactions.need(Scenario, FARM).paragraphs[0].text == story


def test_a_battle_with_a_long_log_goes_to_the_bin_and_back_in_small_steps(app, home, session):
    notes = [Noted(f"Note {number}\n\u2028 of many") for number in range(2000)]
    session.record("notes", *notes)

    for change in (lambda: app.delete(session.id, "it"), app.transactions.undo, app.transactions.redo):
        change()
        assert last_step(home) < SMALL
    app.bin.restore(app.bin.listing()[0].id)

    assert (last_step(home) < SMALL, app.library.events(session.id)[1:]) == (True, notes)


def test_an_edit_of_an_army_in_battle_logs_only_what_it_changed(app, home, game, marine):
    horde = Unit("horde", "Horde", (replace(marine, count=200),))
    session = battle(app, [horde, *squads(marine, 80)], squads(marine, 1))
    force, seen = Force(session.id, "A"), [session.state]
    big, *_, one, other = app.rosters.get(force).units
    sword = Item(Entry("weapon", "Sword"))
    changes = [
        renaming({big.models[0].id, other.models[-1].id}, "Ælfric"),
        renaming({big.models[0].id}, ""),
        lambda roster: editing.with_unit(roster, big.id, lambda each: replace(each, name="Host")),
        lambda roster: editing.with_models(roster, {one.models[0].id}, lambda each: editing.equipped(each, sword)),
        lambda roster: editing.with_models(roster, {one.models[1].id}, lambda each: editing.with_figure(each, "t", 5)),
        lambda roster: editing.model_moved(roster, one.models[0].id, other.id),
    ]
    for change in changes:
        expected = change(app.rosters.get(force))
        app.rosters.edit(force, "edit", change)
        assert app.rosters.get(force) == expected
        seen.append(session.state)

    assert run_sql(home, "select max(length(body)) from events")[0][0] < SMALL
    for expected in reversed(seen[:-1]):
        app.transactions.undo()
        assert session.state == expected


def test_a_step_is_refused_once_the_row_that_it_draws_on_is_damaged(app, home):
    app.scenarios.edit(FARM, "rename", lambda each: replace(each, name="Mine"))
    run_sql(home, "update documents set body = replace(body, 'Ork', 'Elk')")
    before = run_sql(home, "select * from documents")

    with pytest.raises(UserError, match=r"“rename” in .* is damaged"):
        app.transactions.undo()
    assert run_sql(home, "select * from documents") == before


TEXTS = st.lists(st.sampled_from(["{", "}", ",", ". ", " ", "\\n", "a", "bc", "兵"]), max_size=40).map("".join)


@settings(derandomize=True, database=None, deadline=None)
@given(TEXTS, TEXTS)
def test_any_text_is_rebuilt_from_any_other(text, source):
    assert rebuilt(difference(text, source), source) == text
