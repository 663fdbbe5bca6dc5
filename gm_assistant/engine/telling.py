"""Puts a roll into words: for the GM, and for players who must not learn the other side's names and ranks."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from gm_assistant.battle.events import Rolled
from gm_assistant.battle.open_rolls import names_in, tells
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.dice.goal import HIT, SAVE
from gm_assistant.dice.steps import Step, successes_in_words
from gm_assistant.plugin.calculation import Calculation, Outcome, Tally
from gm_assistant.plugin.game import Game
from gm_assistant.wording import counted, listed

WEAPONS = ("weapon", "melee")
MACHINES = ("vehicle", "building")


def in_words(
    steps: Sequence[Step],
    calculation: Calculation,
    outcome: Outcome,
    units: Mapping[str, UnitState],
    game: Game,
    side_names: Mapping[str, str] | None = None,
) -> str:
    """Such as "4 hits, 2 wounds, 1 dead". With `side_names`, a unit goes by that of its side."""
    losses: dict[str, Counter[str]] = {}
    for tally in calculation.tallies:
        if unit := units.get(tally.unit):
            who = side_names[unit.side] if side_names else unit.name
            losses.setdefault(who, Counter()).update(_losses(tally, outcome, unit, game))
    if len(losses) > 1:
        return " · ".join(f"{who}: {_suffered(each)}" for who, each in losses.items())
    return ", ".join([*successes_in_words(steps), *map(_suffered, losses.values())])


def _losses(tally: Tally, outcome: Outcome, unit: UnitState, game: Game) -> Iterable[str]:
    """A word for each model that suffers."""
    counts = outcome.counts.get(tally.key, {})
    for model in (unit.bearing_statuses(each, game.rules) for each in unit.standing if counts.get(each.id)):
        is_machine = model.profile.kind in MACHINES
        if tally.status:
            yield game.rules.label(tally.status).lower()
        elif tally.is_outright or unit.wounds_on(model) + counts[model.id] >= game.wounds(model):
            yield "destroyed" if is_machine else "dead"
        else:
            yield "damaged" if is_machine else "hurt"


def _suffered(losses: Counter[str]) -> str:
    words = (counted(count, word, "" if word.endswith(HIT) else word) for word, count in losses.items())
    return ", ".join(words) or "no losses"


def for_players(
    rolls: Sequence[Rolled],
    procedure: str,
    concerned: Sequence[UnitState],
    calculation: Calculation,
    outcome: Outcome,
    state: BattleState,
    game: Game,
) -> list[Rolled]:
    """The first of those concerned is the one that acts. A roll that has a result of its own was made on the side."""
    sides, units = state.battle.side_names, {unit.id: unit for unit in concerned}
    gear = {item.entry.name: item.entry.kind for unit in concerned for model in unit.unit.models for item in model.gear}
    private = names_in(state.units.values())
    weapons = [name for name, kind in gear.items() if kind in WEAPONS and not tells(name, private)]
    private += (name for name, kind in gear.items() if kind not in WEAPONS)

    def fit(words: str) -> str:
        return "" if tells(words, private) else words

    def seen(step: Step) -> Step:
        unit = _named(step.subject, [each.name for each in concerned])
        owners = {sides[each.side] for each in concerned if each.name == unit}
        side = listed(sorted(owners), "or")
        if unit and tells(step.subject, [f"at {unit}"]):
            side = f"At {side}"
        subject = ", ".join(filter(None, [side, _named(step.subject, weapons)]))
        return replace(step, seen_as=(subject, SAVE if step.noun == SAVE else fit(step.name)))

    def result(roll: Rolled) -> str:
        if roll.result:
            return fit(roll.result)
        headline = fit(outcome.result.headline) if outcome.result else ""
        return " · ".join(filter(None, [in_words(roll.steps, calculation, outcome, units, game, sides), headline]))

    heading = f"{sides[concerned[0].side]}, {procedure.lower()}"
    return [replace(roll, public=heading, steps=tuple(map(seen, roll.steps)), result=result(roll)) for roll in rolls]


def _named(text: str, names: Iterable[str]) -> str:
    """The longest, so that "Ork squad 2" is not taken for "Ork squad"."""
    return max((name for name in names if tells(text, [name])), key=len, default="")
