"""After a battle of a campaign: recovery, injuries, prisoners and advances."""

from collections.abc import Iterator
from functools import partial, reduce

from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.forces.editing import equipped, unequipped, with_figure
from gm_assistant.forces.roster import Item, Model
from gm_assistant.games.rogue_trader import vocabulary
from gm_assistant.games.rogue_trader.kinds import LIFELESS, PERSONAL
from gm_assistant.games.rogue_trader.profile import best_of_race, is_psyker
from gm_assistant.games.rogue_trader.salvage import Salvage
from gm_assistant.rules.entry import Entry, reference
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.status import OFF_TABLE
from gm_assistant.scenarios.aftermath import ESCAPES, Fate, Judge, casualties
from gm_assistant.scenarios.recovery import lasting_until
from gm_assistant.wording import counted

KNOCKED_OUT, INJURED, DEAD = "Knocked out", "Injured", "Dead"
SHARES = (KNOCKED_OUT, KNOCKED_OUT, INJURED, DEAD)
CARE = {"A medi-pack or better": "", "Emergency care: days × D6": "D6", "None: days × D10": "D10"}
RANKS = {"champion", "minor-hero", "major-hero"}
NO_ADVANCE = "No advance"
PSYKERS_LIMIT = 10


def fates(state: BattleState, judge: Judge, rules: Rulebook) -> Iterator[Fate]:
    care = {army.id: _care(army.id, state, judge) for army in state.battle.armies}
    salvage = Salvage(state, judge, rules)
    for side in state.battle.sides:
        units = state.units_of(side)
        fallen = (model for _, model in casualties(units) if model.profile.kind not in LIFELESS)
        shares = _shares([model for model in fallen if not is_character(model)], judge)
        for unit, model in ((each, model) for each in units for model in each.unit.models):
            if model.profile.kind in LIFELESS:
                yield from salvage.machine(unit, model)
            elif unit.is_slain(model):
                yield _casualty(unit, model, shares.get(model.id, ""), care, salvage)
            elif is_character(model):
                yield _advanced(unit, model, judge, rules)


def is_character(model: Model) -> bool:
    return model.post == "Personality" or not RANKS.isdisjoint(model.profile.tags)


def _care(side: str, state: BattleState, judge: Judge) -> str:
    """The dice that multiply the days of anyone whom this side treats."""
    models = (model for unit in state.units_of(side) for model in unit.unit.models)
    has_medic = any(model.effects.allowed(vocabulary.MEDICAL_CARE) for model in models)
    best, emergency, _ = CARE
    question = f"Medical care, {state.battle.army(side).name}"
    return CARE[judge.term(question, f"care/{side}", list(CARE), best if has_medic else emergency)]


def _shares(troops: list[Model], judge: Judge) -> dict[str, str]:
    """Each full four divides as the book says. Those left over are rolled for, which gives the same odds."""

    def dealt(seed: int) -> dict[str, str]:
        shuffled = sorted(troops, key=lambda model: judge.roll(f"{model.id}/order", "D100", seed))
        return dict(zip((model.id for model in shuffled), SHARES * (len(troops) // len(SHARES)), strict=False))

    # Those who are rolled for again take their part of a new deal, which leaves the others as they were.
    deals = {seed: dealt(seed) for seed in {judge.seed_of(model.id) for model in troops}}
    return {model.id: deals[judge.seed_of(model.id)].get(model.id, "") for model in troops}


def _casualty(unit: UnitState, model: Model, share: str, care: dict[str, str], salvage: Salvage) -> Fate:
    judge, rules = salvage.judge, salvage.rules
    chart = rules["rule:Campaign casualties"]
    scores = dict(zip((KNOCKED_OUT, INJURED, DEAD), (row.scores for row in chart.rows), strict=True))
    found = judge.decide(model.id, list(scores), share) if share else judge.on_chart(model.id, chart.dice, scores)
    if found == DEAD:
        spoils = salvage.weapons(unit, model)
        return Fate(unit, model, None, judge.verdicts(), spoils=spoils)
    captor = ""
    is_beaten = judge.winner not in ("", unit.side)
    if is_beaten and judge.decide(f"{model.id}/taken", ("Prisoner", ESCAPES), "Prisoner") != ESCAPES:
        captor = judge.winner
    after = _injured(model, care[captor or unit.side], judge, rules) if found == INJURED else model
    return Fate(unit, model, after, judge.verdicts(), captor)


def _injured(model: Model, care: str, judge: Judge, rules: Rulebook) -> Model:
    injury = _from_chart(f"{model.id}/injury", rules["rule:Injuries"], judge, rules)
    days = judge.number(f"{model.id}/days", str(injury.figures.get("days", 1)), partial(counted, noun="day"))
    if care:
        days *= judge.number(f"{model.id}/care", care, "× {}".format)
    items, per_cent = [lasting_until(injury, judge.day + days)], int(rules["rule:Injuries"].number("complications"))
    if "limb" in injury.tags and judge.chance(f"{model.id}/limb", per_cent, "Limb lost", "Limb kept"):
        items.append(Item(rules["injury:Lost limb"], note=str(injury.figures.get("limb", ""))))
    if "head" in injury.tags and judge.chance(f"{model.id}/head", per_cent, "Further harm", "No further harm"):
        items.append(Item(_from_chart(f"{model.id}/organ", rules["rule:Head injuries"], judge, rules)))
    if "leg" in injury.tags and len({_lasting(each) for each in (injury, *model.entries) if "leg" in each.tags}) > 1:
        items.append(Item(rules["injury:Both legs useless"]))
    # A limb is lost only once. One that was useless already is so again when it has mended.
    old = [item for item in model.gear if "limb" in injury.tags and item.entry.ref == _lasting(injury)]
    new = (item for item in items if "once" not in item.entry.tags or str(item) not in map(str, model.gear))
    return equipped(reduce(unequipped, old, model), *new)


def _lasting(injury: Entry) -> str:
    """The reference of what it is once it has mended."""
    return reference(f"injury:{injury.figures['leaves']}") if "leaves" in injury.figures else injury.ref


def _from_chart(key: str, chart: Entry, judge: Judge, rules: Rulebook) -> Entry:
    rows = {rules[row.entry].name: row for row in chart.rows}
    return rules[rows[judge.on_chart(key, chart.dice, {name: row.scores for name, row in rows.items()})].entry]


def _advanced(unit: UnitState, model: Model, judge: Judge, rules: Rulebook) -> Fate:
    """The player chooses. Until then it is rolled, as for a random hero."""
    chart, limit = rules["table:Hero advances"], best_of_race(model, rules)

    def has_room(key: str) -> bool:
        is_psychic = key in PERSONAL and is_psyker(model)
        highest = PSYKERS_LIMIT if is_psychic or limit is None else limit.number(key)
        return not isinstance(model.figures.get(key), str) and model.figure(key) < highest

    rows = {f"+1 {effect.on}": row.scores for row in chart.rows for effect in row.effects if has_room(effect.on)}
    key, usual, why = f"{model.id}/advance", NO_ADVANCE, "at the limit"
    if unit.condition(model.id).injuries:
        why = "wounded"
    elif OFF_TABLE in unit.statuses and OFF_TABLE not in unit.ended:
        why = "never came on"
    elif rows:
        totals = (judge.roll(f"{key}/{again}", chart.dice) for again in range(1000))
        usual, why = next((name, f"{chart.dice}: {total}") for total in totals for name in rows if total in rows[name])
    chosen = judge.decide(key, [*rows, NO_ADVANCE], usual, why)
    if chosen == NO_ADVANCE:
        return Fate(unit, model, model, judge.verdicts())
    raised = next(effect.on for row in chart.rows if row.scores == rows[chosen] for effect in row.effects)
    return Fate(unit, model, with_figure(model, raised, model.figure(raised) + 1), judge.verdicts(), news=chosen)
