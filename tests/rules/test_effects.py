"""The one evaluator of special rules."""

from fractions import Fraction

import pytest

from gm_assistant.rules.effects import Effects, Source
from gm_assistant.rules.entry import Effect, Entry, Origin
from gm_assistant.rules.reasons import Breakdown, Reason
from gm_assistant.rules.situation import Cover, Situation
from gm_assistant.rules.vocabulary import Vocabulary

TERMS = Vocabulary()
AIM, PACE = TERMS.amount("aim", "its aim", figure_of=("skill",)), TERMS.amount("pace", "its pace")
HIT = TERMS.occasion("hit", "whoever it hits", figure_of=("weapon",))
RUN, GAS = TERMS.action("run", "running"), TERMS.hazard("gas", "gas")
NIGHT, RAIN = TERMS.fact("night", "it is night"), TERMS.fact("rain", "it rains")
BOW, TROLL = Entry("weapon", "Bow", tags=("missile",)), Entry("creature", "Troll", tags=("large",))


def skill(*effects, name="Skill", **fields):
    return Entry("skill", name, effects=effects, **fields)


def of(*entries):
    return Effects().plus(*entries)


def test_operations_apply_in_a_fixed_order_whatever_the_order_of_the_entries():
    effects = Effect("pace", at_most=12), Effect("pace", add=3), Effect("pace", times=2), Effect("pace", set=5)
    pace = of(*map(skill, effects)).changed(PACE, Breakdown((Reason("Pace", 4),)))

    assert [each.value for each in pace.reasons] == [4, 1, 5, 3, -1]


def test_a_reason_has_its_entrys_reference_and_its_effects_label_and_origin():
    keen = skill(Effect("aim", add=1), Effect("aim", add=2, label="sights", origin=Origin.HOUSE), name="Keen", id="eye")

    assert of(keen).modifiers(AIM) == (
        Reason("Keen", 1, id="skill:eye"),
        Reason("sights", 2, Origin.HOUSE, id="skill:eye"),
    )
    assert of(keen).modifiers(PACE) == ()


def test_each_copy_counts_and_so_do_rolled_effects():
    assert Effects((Source(skill(Effect("aim", add=1)), 3, (Effect("aim", add=10),)),)).total(AIM) == 33


def test_a_figure_is_short_for_an_effect_only_in_the_kinds_declared():
    assert of(skill(figures={"aim": 2}), Entry("creature", "Elf", figures={"aim": 5})).total(AIM) == 2


def test_an_effect_puts_its_conditions_on_a_figure_that_it_uses():
    owl = of(skill(Effect("aim", figure="aim", when=("night",)), figures={"aim": 2}))

    assert [owl.given({NIGHT: is_night}).total(AIM) for is_night in (True, False)] == [2, 0]


@pytest.mark.parametrize(
    ("conditions", "totals"),
    [
        ({"when": ("night", "rain")}, [0, 0, 0, 1]),
        ({"when": ("night | rain",)}, [0, 1, 1, 1]),
        ({"unless": ("night", "rain")}, [1, 0, 0, 0]),
        ({"when": ("night",), "unless": ("rain",)}, [0, 0, 1, 0]),
    ],
)
def test_every_when_must_hold_and_no_unless(conditions, totals):
    effects = of(skill(Effect("aim", add=1, **conditions)))

    assert [effects.given({NIGHT: a, RAIN: b}).total(AIM) for a in (0, 1) for b in (0, 1)] == totals
    assert effects.depends_on(NIGHT)
    assert not of(skill(Effect("aim", add=1))).depends_on(NIGHT)


@pytest.mark.parametrize(
    ("condition", "holding", "failing"),
    [
        ("self:large", lambda it: it.plus(TROLL), lambda it: it.facing(of(TROLL))),
        ("enemy:large", lambda it: it.facing(of(TROLL)), lambda it: it.plus(TROLL)),
        ("enemy:creature", lambda it: it.facing(of(TROLL)), lambda it: it.facing(of(BOW))),
        ("self:prone", lambda it: it.plus(Entry("status", "Flat", id="prone")), lambda it: it.plus(skill(id="prone"))),
        ("weapon:missile", lambda it: it.using(BOW), lambda it: it.plus(BOW)),
        ("weapon:missile", lambda it: it.struck_by(BOW), lambda it: it.struck_by(Entry("weapon", "Axe"))),
        ("within:6", lambda it: it.at(Situation(Fraction(6))), lambda it: it.at(Situation(Fraction(13, 2)))),
        ("within:6", lambda it: it.at(Situation(Fraction(1))), lambda it: it.at(Situation())),
        ("in-cover", lambda it: it.at(Situation(cover=Cover.HARD)), lambda it: it.at(Situation())),
        ("in-hard-cover", lambda it: it.at(Situation(cover=Cover.REINFORCED)), lambda it: it.at(Situation(cover=1))),
        ("out-of-sight", lambda it: it.at(Situation(in_sight=False)), lambda it: it.at(Situation())),
        ("target-moved", lambda it: it.at(Situation(target_moved=4)), lambda it: it.at(Situation(firer_moved=True))),
    ],
)
def test_conditions(condition, holding, failing):
    effects = of(skill(Effect("aim", add=1, when=(condition,))))

    assert (holding(effects).total(AIM), failing(effects).total(AIM)) == (1, 0)


def test_only_the_weapon_in_use_counts():
    sling, rifle = (Entry("weapon", f"Gun {n}", effects=(Effect("aim", add=n),)) for n in (1, 10))

    assert of(sling, rifle, skill(Effect("aim", add=100))).using(rifle).total(AIM) == 110


def test_forbidding_beats_allowing():
    swift, lame = skill(Effect(allows="run")), skill(Effect(forbids="run"), name="Lame")

    assert [of(*each).allowed(RUN) for each in ([], [swift], [swift, lame])] == [None, swift, None]
    assert [of(*each).forbidden(RUN) for each in ([swift], [swift, lame])] == [None, lame]


def test_immunity_may_have_conditions():
    mask = skill(Effect(immune="gas", unless=("rain",)))

    assert [of(mask).given({RAIN: is_wet}).immune(GAS) for is_wet in (False, True)] == [mask, None]


def test_dice_are_kept_apart_from_the_total():
    effects = of(skill(Effect("aim", dice="D4"), Effect("aim", add=1)))

    assert (effects.dice(AIM), effects.total(AIM)) == (["D4"], 1)


def test_each_status_is_inflicted_once():
    torch = Entry("weapon", "Torch", figures={"hit": "burning"})
    cruel = skill(Effect("hit", inflicts="burning"), Effect("hit", inflicts="prone"))

    assert of(cruel).using(torch).inflicted(HIT) == ["burning", "prone"]
    assert of().using(torch).inflicted(HIT) == ["burning"]


def test_a_reminder_comes_once_on_its_occasion_and_conditions_and_changes_nothing():
    shot = TERMS.reminder("aim", "when it shoots")
    noisy = skill(Effect("aim", reminds="Sentries hear it", when=("night",)), name="Noisy")
    at_night = of(noisy, noisy).given({NIGHT: True})

    assert (of(noisy).reminders(shot), at_night.reminders(shot)) == ([], ["Noisy: Sentries hear it"])
    assert (at_night.modifiers(AIM), at_night.inflicted(shot)) == ((), [])
