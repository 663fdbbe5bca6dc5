"""The resolvers that procedures are put together from."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Iterator
from fractions import Fraction
from typing import TypeAlias

from msgspec import Struct

from gm_assistant.battle.events import Event, ModelStatusSet
from gm_assistant.combat import roll_off
from gm_assistant.combat.harm import Harm, Landed
from gm_assistant.combat.line import Wounds
from gm_assistant.combat.odds import Fact, Histogram, Odds, exact_or_estimated
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.dice.cup import Cup
from gm_assistant.dice.distribution import Distribution
from gm_assistant.dice.goal import Goal
from gm_assistant.dice.notation import odds_of
from gm_assistant.plugin.calculation import Calculation, Outcome, Readout, Result, Strip, Tally
from gm_assistant.rules.entry import Throw
from gm_assistant.rules.presentation import row_title
from gm_assistant.rules.status import Status


class CasualtyRoll(Struct, frozen=True):
    """A harm, and how it is counted."""

    tally: Tally
    harm: Harm
    name: str
    """Of the unit that suffers it."""
    thresholds: tuple[tuple[str, range], ...] = ()
    """What so many casualties would lead to."""
    leaves: tuple[Tally, ...] = ()
    """The statuses left on those who are hit and survive."""
    throws: tuple[Throw, ...] = ()
    """Rolled for each model that is affected."""

    def odds(self) -> Odds:
        room, every = self.tally.room, sum(self.tally.room.values())
        # For one tough target, the damage says more than whether it falls.
        of_wounds = len(room) == 1 < every

        def trial(cup: Cup) -> int:
            wounds = self.harm.land(cup).wounds
            return sum(wounds.values()) if of_wounds else len(self.fallen(Landed(wounds)))

        odds, is_estimate = exact_or_estimated(lambda: self.harm.odds(of_wounds), trial)
        subject = self.tally.label if self.tally.status or of_wounds else f"Losses in {self.name}"
        thresholds = ((f"{self.name} falls", range(every, every + 1)),) if of_wounds else self.thresholds
        facts = tuple(Fact(label, odds.at_least(span.start) - odds.at_least(span.stop)) for label, span in thresholds)
        return Odds((Histogram(subject, odds, self.tally.unit),), facts, is_estimate)

    def fallen(self, landed: Landed) -> list[str]:
        return [model for model, wounds in landed.wounds.items() if wounds == self.tally.room[model]]


class Casualties(Struct, frozen=True):
    tolls: tuple[CasualtyRoll, ...]

    @property
    def tallies(self) -> tuple[Tally, ...]:
        return tuple({tally.key: tally for toll in self.tolls for tally in (toll.tally, *toll.leaves)}.values())

    def odds(self) -> Odds:
        return sum((toll.odds() for toll in self.tolls), Odds())

    def roll(self, cup: Cup) -> Outcome:
        counts, remarks, events = dict[str, Wounds](), list[str](), list[Event]()
        are_several, strengths = len({toll.name for toll in self.tolls}) > 1, dict[str, int]()
        for toll in self.tolls:
            landed = toll.harm.land(cup.about(f"At {toll.name}") if are_several else cup)
            counts[toll.tally.key] = landed.wounds
            remarks += landed.remarks
            strengths.update(landed.strengths)
            for left in toll.leaves:
                slain = () if toll.tally.status else toll.fallen(landed)
                counts[left.key] = counts.get(left.key, {}) | marked(left, landed.struck, slain)
            for throw in toll.throws if landed.wounds else ():
                results = [followed(thrown(throw, toll.tally.unit, model), cup) for model in landed.wounds]
                remarks.append(f"{throw.name}: {'; '.join(result.headline for result in results)}")
                events += (event for result in results for event in result.events)
        remarked = Result(". ".join(remarks), events=tuple(events)) if remarks else None
        return Outcome(counts, remarked, strengths=strengths)


def marked(left: Tally, struck: Container[tuple[str, str]], slain: Container[str]) -> Wounds:
    """The survivors of a hit that leaves the tally's status."""
    assert left.status
    return {model: 1 for model in left.room if (model, left.status.key) in struck and model not in slain}


class Fork(Struct, frozen=True):
    """A roll, and what follows from each total."""

    purpose: str
    dice: str
    then: Callable[[int], "Node"]
    goal: Goal | None = None
    """Which totals are successes, where some are."""


class Trial(Struct, frozen=True):
    test: TargetNumber
    passed: "Node"
    failed: "Node"


Node: TypeAlias = Result | Fork | Trial


class Branches(Struct, frozen=True):
    """A procedure small enough to be written as a tree of rolls."""

    root: Node

    @property
    def results(self) -> tuple[Result, ...]:
        """One for each headline, whatever its chance: the GM may rule that it happened."""
        return tuple({result.headline: result for result in ends_of(self.root)}.values())

    def odds(self) -> Odds:
        return Odds(facts=tuple(Fact(headline, chance) for headline, chance in chances_of(self.root).items() if chance))

    def roll(self, cup: Cup) -> Outcome:
        return Outcome(result=followed(self.root, cup))

    def showing(self, *numbers: TargetNumber | Readout, notes: Iterable[str] = ()) -> Calculation:
        return Calculation(strips=(Strip("", numbers),), notes=tuple(notes), resolver=self, results=self.results)


class Tries(Struct, frozen=True):
    """One test made several times, of which only the number passed matters."""

    test: TargetNumber
    count: int
    noun: str

    @property
    def results(self) -> tuple[Result, ...]:
        return tuple(Result(f"{self.noun}: {passed}") for passed in range(self.count + 1))

    def odds(self) -> Odds:
        return Odds((Histogram(self.noun, Distribution.of_tries([self.test.chance] * self.count)),))

    def roll(self, cup: Cup) -> Outcome:
        return Outcome(result=self.results[sum(self.test.attempt(cup) for _ in range(self.count))])


class RollOff(Struct, frozen=True):
    """Two units each roll a D6 and add a bonus."""

    names: tuple[str, str]
    bonuses: tuple[int, int]
    results: tuple[Result, ...]
    """For the first winning, and the second. With no third, for a tie, ties are rolled again."""

    def odds(self) -> Odds:
        win, tie, loss = roll_off.chances(*self.bonuses)
        chances = (win, loss, tie) if self.results[2:] else (win / (1 - tie), loss / (1 - tie))
        return Odds(facts=tuple(map(Fact, (each.headline for each in self.results), chances)))

    def roll(self, cup: Cup) -> Outcome:
        if not self.results[2:]:
            return Outcome(result=self.results[roll_off.winner(self.bonuses, cup, self.names)])
        ahead = roll_off.leaders(self.bonuses, cup, self.names)
        return Outcome(result=self.results[ahead[0] if len(ahead) == 1 else 2])


def chances_of(node: Node) -> defaultdict[str, Fraction]:
    """By headline."""
    chances: defaultdict[str, Fraction] = defaultdict(Fraction)
    for result, chance in _leaves(node, Fraction(1)):
        chances[result.headline] += chance
    return chances


def ends_of(node: Node) -> Iterator[Result]:
    """Whatever their chances, which take far longer to work out."""
    if isinstance(node, Result):
        yield node
    elif isinstance(node, Trial):
        yield from ends_of(node.passed)
        yield from ends_of(node.failed)
    else:
        for branch in {id(each): each for each in map(node.then, odds_of(node.dice).weights)}.values():
            yield from ends_of(branch)


def chance_that(node: Node, holds: Callable[[Result], object]) -> Fraction:
    return Fraction(sum(chance for result, chance in _leaves(node, Fraction(1)) if holds(result)))


def followed(node: Node, cup: Cup) -> Result:
    while not isinstance(node, Result):
        if isinstance(node, Trial):
            node = node.passed if node.test.attempt(cup) else node.failed
        else:
            node = node.then(cup.about(node.purpose).total(node.dice, node.goal))
    return node


def extended(node: Node, then: Callable[[Result], Node]) -> Node:
    """The same rolls, with each result replaced by what follows from it."""
    if isinstance(node, Trial):
        return Trial(node.test, extended(node.passed, then), extended(node.failed, then))
    if isinstance(node, Fork):
        return Fork(node.purpose, node.dice, lambda total: extended(node.then(total), then), node.goal)
    return then(node)


def thrown(throw: Throw, unit: str = "", model: str = "") -> Fork:
    """Where it is rolled for a model, that gets any status that the row inflicts."""

    def result(total: int) -> Result:
        if not (row := next((row for row in throw.rows if total in row.scores), None)):
            return Result(str(total))
        given = (Status(effect.inflicts) for effect in row.effects if model and effect.inflicts)
        return Result(row_title(row).rstrip("."), events=tuple(ModelStatusSet(unit, (model,), each) for each in given))

    return Fork(throw.name, throw.dice, result)


def _leaves(node: Node, chance: Fraction) -> Iterator[tuple[Result, Fraction]]:
    if isinstance(node, Result):
        yield node, chance
    elif isinstance(node, Trial):
        yield from _leaves(node.passed, chance * node.test.chance)
        yield from _leaves(node.failed, chance * (1 - node.test.chance))
    else:
        odds, ways = odds_of(node.dice), Counter[int]()
        branches = {total: node.then(total) for total in odds.weights}
        for total, branch in branches.items():
            ways[id(branch)] += odds.weights[total]
        # Many totals lead to the very same branch, which is followed once.
        for key, branch in {id(each): each for each in branches.values()}.items():
            yield from _leaves(branch, chance * Fraction(ways[key], odds.total))
