import errno
import os
import re
from concurrent.futures import ThreadPoolExecutor

import pypdfium2 as pdfium
import pytest
from msgspec.structs import replace

from gm_assistant.app.output import printed, save_pack, save_packs
from gm_assistant.app.packs import packs_of
from gm_assistant.app.rosters import Force
from gm_assistant.battle.audience import EVERYONE
from gm_assistant.combat.cancellation import CancelledError, giving_up_when
from gm_assistant.errors import UserError
from gm_assistant.exchange.outbox import Outbox
from gm_assistant.forces.pricing import problems_of
from gm_assistant.handouts.contents import Part, handout
from gm_assistant.handouts.packs import KIT
from gm_assistant.printing.options import PrintOptions
from gm_assistant.scenarios.scenario import Posting, Scenario
from tests.printing.packs import INCH, MM, bookmarks, misplaced_text, outlines, page_texts, paths, text_of
from tests.support import FARM, PATROL, handout_for, model, render, unit, view_of

SECRET_FROM = {
    "orks": "marine|cantor|crimson|sentr|sergeant|missile|powered armour|power glove|refractor|rynn|blip|4\\+D6",
    "marines": "thrugg|hruk|jewel|treasure|squad leader|chainsword|plasma pistol|flak|ork squad|4\\+D6",
}


def farm(app, recipient, *parts, paper="a4", **options):
    packs = packs_of(app, app.transactions.need(Scenario, FARM))
    request = packs.request(recipient)._replace(parts=frozenset(parts)) if parts else None
    return render(request.handout() if request else handout_for(app, FARM, recipient), paper, PrintOptions(**options))


def everything_in(pdf):
    return f"{text_of(pdf)} {pdfium.PdfDocument(pdf).get_metadata_dict()} {bookmarks(pdf)}"


def post(app, place, name, posting):
    scenario = app.transactions.need(Scenario, FARM)
    side, sides = scenario.sides[place], list(scenario.sides)
    [unit] = [each for each in app.scenarios.forces(scenario)[side.id] if each.name == name]
    sides[place] = replace(side, postings=side.postings | {unit.id: posting})
    app.scenarios.edit(FARM, "posting", lambda each: replace(each, sides=tuple(sides)))


@pytest.mark.parametrize("side", SECRET_FROM)
def test_a_players_pack_holds_none_of_the_other_sides_secrets(app, side):
    pdf = farm(app, side, *Part)

    assert re.findall(SECRET_FROM[side], everything_in(pdf), re.IGNORECASE) == []
    assert ("1½″ radius" in text_of(pdf)) == (side == "marines")


@pytest.mark.parametrize(("paper", "width"), [("a4", 595), ("letter", 612)])
def test_the_gms_pack_has_every_secret_on_numbered_and_bookmarked_pages(app, paper, width):
    pdf = farm(app, "gm", paper=paper)
    texts, marks = page_texts(pdf), bookmarks(pdf)

    secrets = "|".join(SECRET_FROM.values()).split("|")
    assert [word for word in secrets if not re.search(word, " ".join(texts), re.IGNORECASE)] == []
    assert round(pdfium.PdfDocument(pdf)[0].get_width()) == width
    assert all(f"Page {number}" in text and len(text) > 200 for number, text in enumerate(texts, 1))
    assert {"Brief", "Orks: record sheets", "Sentry 1, Sentry 2 and Sentry 3", "Turn monitor"} <= {
        mark[1] for mark in marks
    }
    assert all(title in texts[page] for _, title, page in marks[1:])
    assert misplaced_text(pdf) == []
    assert b"/PrintScaling /None" in pdf
    assert b"Helvetica" not in pdf


def test_the_marines_get_their_brief_sheets_and_gear_and_the_count_of_orks(app):
    text = text_of(farm(app, "marines"))

    assert "21 Orks on foot" in text
    assert "4 6 6 4 4 3 6 3 9 9 9 9 4+/5+ 142*" in text
    assert "Missile launcher: plasma 20″ 72″ – – 5 1 −2 1½″ 1″" in text
    assert "* suggested, not the book's" in text


@pytest.mark.parametrize(
    ("recipient", "models", "blips"), [(KIT, 21, 0), ("marines", 16, 7), ("orks", 0, 0), ("gm", 0, 0)]
)
def test_each_model_has_one_counter_in_the_kit_or_with_its_side(app, recipient, models, blips):
    assert len(outlines(farm(app, recipient, Part.COUNTERS), 25 * MM)) == models + blips


def test_only_the_pages_to_cut_out_have_the_check_ruler(app):
    pdf = farm(app, "marines", Part.SUMMARY, Part.COUNTERS, Part.TEMPLATES)
    first, *others = ([path.length for path in page] for page in paths(pdf))

    assert pytest.approx(4 * INCH) not in first
    assert others
    assert all(pytest.approx(4 * INCH) in page for page in others)
    ticks = sorted(path.centre[0] for path in paths(pdf)[1] if path.size == (0, 4) and path.centre[1] < 20 * MM)
    assert ticks[-1] - ticks[0] == pytest.approx(100 * MM, abs=0.01)


def test_a_known_enemy_has_a_profile_and_a_matchup_but_no_points_boxes_counter_or_template(app):
    post(app, 1, "Marine squad 1", Posting(audience=(EVERYONE,)))

    pdf = farm(app, "orks", Part.SHEETS, Part.MATCHUPS, Part.COUNTERS, Part.TEMPLATES)
    known, _, rest = text_of(pdf).partition("Known enemy forces: Marines")[2].partition("Matchup cards")

    assert "Marine 4 4 4 4 3 1 4 1 8 8 8 8 4+" in known
    assert "Powered armour" in known
    assert re.findall("☐|points|Pts|Hidden|Blip", known) == []
    # BS 3 hits on 4+, and a bolt gun has +1 at short range. S 4 wounds T 3 on 3+, and takes 1 off a 4+ save.
    assert "Bolt gun to 12″ 3+/4+/5+ to 24″ 4+/5+/6 To wound 3+ Save 5+" in rest
    assert outlines(pdf, 25 * MM) == []
    assert re.findall("Cantor|Sentry|squad [23] and Marine|Marine squad [23]|″ radius", everything_in(pdf)) == []


def test_the_key_to_the_blips_agrees_between_packs_whatever_the_enemy_hides(app):
    def key(reader):
        text = text_of(farm(app, reader, Part.COUNTERS)).partition("Marines: key to the blips")[2]
        return dict(re.findall(r"(\d) (Cantor|Sentry \d|Marine squad \d)", text))

    before = key("marines")
    post(app, 0, "Thrugg", Posting(statuses=("hidden",), arrives="3"))

    assert sorted(before) == list("1234567")
    assert key("marines") == before
    noted = re.findall(
        r"(Cantor|Sentry \d|Marine squad \d) Secret: for Marines only. Hidden. Blip (\d)", text_of(farm(app, "gm"))
    )
    assert {blip: name for name, blip in noted} == before
    assert "Thrugg Secret: for Orks. Hidden. Arrives in turn 3. Blip 1" in text_of(farm(app, "orks", Part.SHEETS))


def test_a_house_rule_shows_in_the_quick_reference_but_a_changed_enemy_weapon_does_not(app):
    app.house_rules.set_figure("rogue-trader", "rule:shootingtohit", "hard_cover", "-3")
    app.house_rules.set_figure("rogue-trader", "weapon:chainsword", "strength", "5")

    text = text_of(farm(app, KIT, Part.REFERENCE))

    assert "Hard cover −3‡" in text
    assert "Soft cover −1 " in text
    assert "chainsword" not in text.lower()


def test_saving_ink_leaves_no_colour_and_less_ink(app):
    def pixels(**options):
        page = pdfium.PdfDocument(farm(app, KIT, Part.COUNTERS, **options))[0]
        picture = page.render(0.5).to_pil()
        return picture.convert("HSV").getextrema()[1][1], sum(picture.convert("L").histogram()[:200])

    (saturation, ink), (thrifty_saturation, thrifty_ink) = pixels(), pixels(saves_ink=True)

    assert thrifty_saturation == 0 < saturation
    assert thrifty_ink < 0.9 * ink


def test_secrets_say_whom_they_are_for(app):
    gm, orks = (page_texts(farm(app, each)) for each in ("gm", "orks"))

    assert all("Secret: for the GM only" in text for text in gm)
    assert all("Secret: for Orks only" in text for text in orks)
    marked = ["What is really going on Secret: for the GM only", "Ork orders Secret: for Orks only"]
    marked += ["Timers Secret: for the GM only", "Cantor survives 5 Secret: for Marines only", "The ground A ruined"]
    assert [each for each in marked if each not in " ".join(gm)] == []
    assert " ".join(gm).count("Victory points Side For") == 1
    marked = ["Ork orders Secret: for Orks Get", "The battlefield Secret: for Orks", "The ground A ruined"]
    assert [each for each in marked if each not in " ".join(orks)] == []


def test_the_kit_names_nobody_and_has_nothing_of_a_hidden_side(app):
    pdf = farm(app, KIT)

    assert (
        re.findall(
            "marine|cantor|thrugg|hruk|jewel|squad leader|missile launcher|1½″ radius|secret",
            everything_in(pdf),
            re.IGNORECASE,
        )
        == []
    )
    assert all(each in text_of(pdf) for each in ("Quick reference", "Orks: 21 counters", "Status markers"))


@pytest.mark.parametrize(
    ("posting", "holder"),
    [(Posting(), KIT), (Posting(statuses=("hidden",)), "orks"), (Posting(arrives="2"), "orks"), (Posting(()), "gm")],
)
def test_a_secret_units_counters_and_templates_stay_out_of_the_kit(app, game, posting, holder):
    def seen(recipient):
        return text_of(farm(app, recipient, Part.COUNTERS, Part.TEMPLATES))

    before, roster = seen(KIT), Force(app.transactions.need(Scenario, FARM).sides[0].rosters[0])
    burners = unit(model(game, "Ork", "Flamer"), name="Burners")
    app.rosters.edit(roster, "add", lambda each: replace(each, units=(burners, *each.units)))
    post(app, 0, "Burners", posting)

    texts = {each: seen(each) for each in (KIT, "orks", "gm")}

    assert [each for each, text in texts.items() if "Flamer" in text] == [holder]
    assert [each for each, text in texts.items() if "″ radius" in text] == [holder]
    assert (texts[KIT] == before) == (holder != KIT)


def test_reinforcements_by_the_games_own_rules_stay_out_of_the_kit(app):
    kit, own = (handout_for(app, PATROL, each).counters[0].counters for each in (KIT, "imperials"))

    assert [each.weapon for each in own] == ["Auto-gyrobolter"] * 4
    assert "Auto-gyrobolter" not in {each.weapon for each in kit}


def test_unwaived_warnings_print_for_those_who_know_of_their_cause(app, game):
    def warned():
        return [each for each in ("gm", "orks", "marines") if "Stray bike:" in text_of(farm(app, each, Part.SHEETS))]

    roster = Force(app.transactions.need(Scenario, FARM).sides[0].rosters[0])
    crowd = unit(model(game, "Bike"), model(game, "Ork", count=9, post="Passenger"), name="Stray bike")
    app.rosters.edit(roster, "add", lambda each: replace(each, units=(*each.units, crowd)))

    post(app, 0, "Stray bike", Posting((EVERYONE,)))
    assert warned() == ["gm", "orks"]
    post(app, 0, "Stray bike", Posting(()))
    assert warned() == ["gm"]
    app.rosters.edit(roster, "waive", lambda each: replace(each, waived=tuple(p.key for p in problems_of(each, game))))
    assert warned() == []


def test_packs_made_at_the_same_time_do_not_disturb_each_other(app):
    game = app.registry.game("rogue-trader")
    made = [handout(view_of(app, FARM, side), game, {Part.SUMMARY}) for side in SECRET_FROM]
    made[0] = made[0]._replace(title="\U00013000")

    with ThreadPoolExecutor(2) as pool:
        together = list(pool.map(lambda each: printed(each, "a4"), made))

    assert [text_of(each.pdf) for each in together] == [text_of(render(each, "a4")) for each in made]
    assert [bool(each.warning) for each in together] == [True, False]


@pytest.mark.parametrize(("step", "code"), [("fsync", errno.ENOSPC), ("replace", errno.EACCES)])
def test_a_full_disk_or_a_locked_file_leaves_the_old_file(app, tmp_path, monkeypatch, step, code):
    def fail(*_):
        raise OSError(code, os.strerror(code))

    (folder := tmp_path / "out").mkdir()
    (path := folder / "pack.pdf").write_bytes(b"%PDF-old")
    brief = handout(view_of(app, FARM, "orks"), app.registry.game("rogue-trader"), {Part.BRIEF})
    monkeypatch.setattr(os, step, fail)

    with pytest.raises(UserError, match=f"pack.pdf: {os.strerror(code)}"):
        save_pack(brief, "a4", path, Outbox(app.home))

    assert [(each.name, each.read_bytes()) for each in folder.iterdir()] == [("pack.pdf", b"%PDF-old")]


def test_cancelling_part_way_through_the_packs_writes_none(app, tmp_path):
    (folder := tmp_path / "out").mkdir()
    game, shares = app.registry.game("rogue-trader"), [0]
    made = [handout(view_of(app, FARM, side), game, {Part.SHEETS}) for side in SECRET_FROM]

    with pytest.raises(CancelledError), giving_up_when(lambda: shares[-1] > 0.6):
        save_packs(made, "a4", folder, Outbox(app.home), on_progress=shares.append)

    assert shares == sorted(shares)
    assert shares[-1] < 1
    assert list(folder.iterdir()) == []
