import pytest
from msgspec.structs import replace

from gm_assistant.app.game_registry import house_rules_id
from gm_assistant.app.rosters import Force
from gm_assistant.errors import UserError
from gm_assistant.forces import updates
from gm_assistant.rules.entry import Entry, Origin
from gm_assistant.rules.house import HouseRules
from gm_assistant.rules.rulebook import Rulebook
from tests.support import FARM, SYSTEM, calculate, fielded, model, stat_line

BOLT_GUN = "weapon:boltgun"


def current(app):
    return app.registry.game(SYSTEM)


def test_a_figure_is_changed_marked_and_reverted(app):
    app.house_rules.set_figure(SYSTEM, BOLT_GUN, "points", "2½")
    assert str(current(app).price(model(current(app), "Marine", "bolter"))) == "10½‡"
    assert current(app).rules.without_house_rules(BOLT_GUN).figures["points"] == 2

    app.house_rules.set_figure(SYSTEM, BOLT_GUN, "points", "2")
    assert app.registry.house_rules(SYSTEM) == HouseRules(SYSTEM)


def test_modes_charts_and_effects_can_be_changed_too(app):
    app.house_rules.set_figure(SYSTEM, "weapon:heavyplasmagun", "Maximal/damage", "d12")
    app.house_rules.set_figure(SYSTEM, "rule:wounding", "Score to wound/4/4", "2")
    app.house_rules.set_figure(SYSTEM, "mutation:metalbody", "T/add", "2")
    game = current(app)

    firer, target = fielded(model(game, "Ork", "bolter")), fielded(model(game, "Human"))
    wound = calculate(game, "Shooting", firer, target).targets()[1]
    assert (str(wound), wound.reasons) == ("2+", ["S 4 against T 3‡"])
    assert [form.figures["damage"] for form in game.rules["weapon:Heavy plasma gun"].forms()] == ["D4", "D12"]
    assert stat_line(game, model(game, "Human", "metal body"))["T"] == "5‡"


def test_a_house_ruled_profile_is_priced_by_the_formula(app):
    app.house_rules.set_figure(SYSTEM, "creature:marine", "T", "4")

    assert current(app).price(model(current(app), "Marine")).total == 9


@pytest.mark.parametrize(
    ("place", "text", "cause"),
    [
        ("points", "lots", "Points: “lots” is not a number"),
        ("damage", "2D", "Cannot read “2D”"),
        ("long", "-4", "between"),
    ],
)
def test_a_bad_figure_is_refused_and_changes_nothing(app, place, text, cause):
    with pytest.raises(UserError, match=cause):
        app.house_rules.set_figure(SYSTEM, BOLT_GUN, place, text)

    assert app.registry.house_rules(SYSTEM) == HouseRules(SYSTEM)


def test_an_entry_of_ones_own_is_found_fielded_and_outlives_its_deletion(app):
    ref = app.house_rules.add(SYSTEM, current(app).rules[BOLT_GUN])
    ref = app.house_rules.describe(SYSTEM, ref, name="Krâk-blaster")
    app.house_rules.set_figure(SYSTEM, ref, "strength", "6")
    armed = model(current(app), "Ork", "krak blasters")

    assert [entry.name for entry in current(app).rules.search("krakbl")] == ["Krâk-blaster"]
    assert (armed.gear[0].entry.figures["strength"], armed.gear[0].entry.origin) == (6, Origin.HOUSE)

    app.house_rules.revert(SYSTEM, ref)
    assert current(app).rules.get(ref) is None
    assert current(app).price(armed).total == 7.25


def test_a_name_that_is_taken_is_refused(app):
    ref = app.house_rules.add(SYSTEM, current(app).rules[BOLT_GUN])

    with pytest.raises(UserError, match="already a weapon called “Las-cannon”"):
        app.house_rules.describe(SYSTEM, ref, name="Las cannon")


def test_a_roster_keeps_its_copy_until_it_is_updated(app):
    ruling = current(app).rules["ruling:Refractor field over armour"]
    app.house_rules.choose_reading(SYSTEM, ruling, "+1 to the armour save")
    game, roster = current(app), app.rosters.get(Force(f"{FARM}/marines"))
    fresh = updates.updated(roster, game.rules)

    assert (updates.outdated(roster, game.rules), updates.outdated(fresh, game.rules)) == (["Refractor field"], [])
    assert [stat_line(game, next(each.models()))["save"] for each in (roster, fresh)] == ["4+/5+", "3+"]


def test_house_rules_lie_over_an_upgraded_book(game):
    class Corrected:
        manifest = game.manifest

        def get(self, ref):
            entry = game.rules.book.get(ref)
            return replace(entry, figures=entry.figures | {"long": 30})

    rules = Rulebook(Corrected(), game.kinds, HouseRules(SYSTEM, figures={BOLT_GUN: {"strength": 5}}))

    assert (rules[BOLT_GUN].figures["strength"], rules[BOLT_GUN].figures["long"]) == (5, 30)


def test_a_broken_house_rule_is_reported_and_the_rest_apply(app):
    figures = {BOLT_GUN: {"short": "near"}, "weapon:gone": {"points": 1}, "weapon:lasgun": {"points": 3}}
    app.transactions.save("", {house_rules_id(SYSTEM): HouseRules(SYSTEM, figures=figures)})
    rules = current(app).rules

    assert list(map(str, rules.faults())) == [
        "House rules: Bolt gun: short: “near” is not a number or “unlimited”",
        "House rules: weapon:gone: name: the book has no such entry",
    ]
    assert (rules[BOLT_GUN].figures["short"], rules["weapon:Lasgun"].figures["points"]) == (12, 3)


def test_a_table_that_another_uses_is_neither_renamed_nor_deleted(app):
    inner = app.house_rules.write_table(SYSTEM, Entry("table", ""), "Inner", "", "Teeth")
    outer = app.house_rules.write_table(SYSTEM, Entry("table", ""), "Outer", "", "A bag of [inner]")

    with pytest.raises(UserError, match="“Outer” uses “Inner”"):
        app.house_rules.revert(SYSTEM, inner)
    with pytest.raises(UserError, match="“Outer” uses “Inner”"):
        app.house_rules.describe(SYSTEM, inner, name="Other")
    app.house_rules.revert(SYSTEM, outer)
    app.house_rules.revert(SYSTEM, inner)

    assert app.registry.house_rules(SYSTEM).entries == ()
