"""Ways in which one side harms another. Each gives exact odds, and lands with dice."""

import operator
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from itertools import islice, product
from math import comb, prod
from typing import NamedTuple, Protocol

from msgspec import Struct
from msgspec.structs import replace

from gm_assistant.combat.attack import Attack, Struck
from gm_assistant.combat.blow import Blow
from gm_assistant.combat.cancellation import checkpoint
from gm_assistant.combat.line import VictimLine, Wounds
from gm_assistant.combat.odds import OutOfReachError
from gm_assistant.combat.target_number import TargetNumber, ways_to_pass
from gm_assistant.dice.cup import Cup
from gm_assistant.dice.distribution import Distribution
from gm_assistant.dice.notation import odds_of

MOST_CASES = 500
NOTHING = Distribution({0: 1})


class Landed(NamedTuple):
    """The wounds that a rolled harm caused."""

    wounds: Wounds
    struck: frozenset[tuple[str, str]] = frozenset()
    """Every model that was hit, harmed or not, with each mark that this left."""
    remarks: tuple[str, ...] = ()
    """What else the dice decided, such as where a marker went."""
    strengths: tuple[tuple[str, int], ...] = ()
    """The dice and the total, for each marker whose strength was rolled."""


class Harm(Protocol):
    """Anything that wounds models, and has exact odds."""

    def odds(self, of_wounds: bool = False) -> Distribution:
        """Of the models removed, or else of the wounds taken."""

    def land(self, cup: Cup) -> Landed: ...


class Volley(Struct, frozen=True):
    """Attacks made one after another on one line of models."""

    line: VictimLine
    attacks: tuple[Attack, ...]

    def odds(self, of_wounds: bool = False) -> Distribution:
        weights = {0: 1}
        for attack in self.attacks:
            weights = attack.odds_after(self.line, weights)
        taken = Distribution(weights)
        return taken if of_wounds or self.line.capacity == len(self.line.falls_at) else taken.map(self.line.fallen)

    def land(self, cup: Cup) -> Landed:
        taken, struck, models = 0, Struck(), list(self.line.wounds_left)
        for attack in self.attacks:
            taken = attack.land(self.line, taken, cup, struck)
        return Landed(self.line.spread(taken), frozenset((models[place], mark) for place, mark in struck))

    @property
    def volleys(self) -> tuple["Volley", ...]:
        return (self,)

    def against(self, left: Wounds) -> "Volley":
        """At just those of its line who are left, with the wounds that they have left."""
        models = list(self.line.wounds_left)
        places = [place for place, model in enumerate(models) if model in left]
        line = VictimLine({models[place]: left[models[place]] for place in places})
        return Volley(line, self.in_order(places).attacks)

    def in_order(self, places: Sequence[int]) -> "Volley":
        models = list(self.line.wounds_left.items())
        attacks = (replace(attack, blows=tuple(attack.blows[place] for place in places)) for attack in self.attacks)
        return Volley(VictimLine(dict(models[place] for place in places)), tuple(attacks))

    def with_counts(self, counts: Sequence[int]) -> "Volley":
        return Volley(self.line, tuple(replace(each, count=n) for each, n in zip(self.attacks, counts, strict=True)))


class Together(Struct, frozen=True):
    """Harms to separate models."""

    harms: tuple[Harm, ...]

    def odds(self, of_wounds: bool = False) -> Distribution:
        each = (harm.odds(of_wounds) for harm in self.harms)
        return reduce(lambda one, other: one.combine(other, operator.add), each, NOTHING)

    def land(self, cup: Cup) -> Landed:
        landed = [harm.land(cup) for harm in self.harms]
        wounds = {model: lost for each in landed for model, lost in each.wounds.items()}
        return Landed(wounds, frozenset().union(*(each.struck for each in landed)))


def blast(name: str, wounds_left: Wounds, blows: Sequence[Blow]) -> Together:
    """One blow at each model, with nothing passed from one to the next."""
    victims = zip(wounds_left.items(), blows, strict=True)
    return Together(
        tuple(Volley(VictimLine({model: left}), (Attack(name, 1, (blow,)),)) for (model, left), blow in victims)
    )


class Gated(Struct, frozen=True):
    """A harm that happens only if one test is passed first."""

    test: TargetNumber
    harm: Harm

    def odds(self, of_wounds: bool = False) -> Distribution:
        passing, total = ways_to_pass(self.test.checks)
        return Distribution.mixed([(passing, self.harm.odds(of_wounds)), (total - passing, NOTHING)])

    def land(self, cup: Cup) -> Landed:
        return self.harm.land(cup) if self.test.attempt(cup) else Landed({})


class Varying(Struct, frozen=True):
    """A harm that depends on one roll made for all its victims."""

    purpose: str
    dice: str
    harm_for: Callable[[int], Harm]

    def odds(self, of_wounds: bool = False) -> Distribution:
        cases = odds_of(self.dice).weights.items()
        return Distribution.mixed((ways, self.harm_for(total).odds(of_wounds)) for total, ways in cases)

    def land(self, cup: Cup) -> Landed:
        return self.harm_for(cup.about(self.purpose).total(self.dice)).land(cup)


class Divided(Struct, frozen=True):
    """Each attack goes to the first volley's line if it passes the test, and otherwise to the second's."""

    test: TargetNumber
    first: Volley
    second: Volley

    def odds(self, of_wounds: bool = False) -> Distribution:
        passing, total = ways_to_pass(self.test.checks)
        counts = [attack.count for attack in self.first.attacks]
        if prod(count + 1 for count in counts) > MOST_CASES:
            raise OutOfReachError

        def ways(shares: Sequence[int]) -> int:
            each = zip(counts, shares, strict=True)
            return prod(comb(count, n) * passing**n * (total - passing) ** (count - n) for count, n in each)

        cases = product(*(range(count + 1) for count in counts))
        return Distribution.mixed((ways(shares), Together(self._shared(shares)).odds(of_wounds)) for shares in cases)

    def land(self, cup: Cup) -> Landed:
        return self.split(cup).land(cup)

    @property
    def volleys(self) -> tuple[Volley, ...]:
        return self.first, self.second

    def against(self, left: Wounds) -> "Divided":
        return Divided(self.test, self.first.against(left), self.second.against(left))

    def split(self, cup: Cup) -> Together:
        """Rolls for where each attack goes."""
        shares = [
            sum(self.test.attempt(cup.about(attack.name)) for _ in range(attack.count)) for attack in self.first.attacks
        ]
        first, second = self._shared(shares)
        # Under one name, the dice for the two lines would be taken for one handful.
        apart = tuple(replace(attack, name=f"{attack.name}, the rest") for attack in second.attacks)
        return Together((first, Volley(second.line, apart)))

    def _shared(self, shares: Sequence[int]) -> tuple[Volley, Volley]:
        rest = [attack.count - share for attack, share in zip(self.first.attacks, shares, strict=True)]
        return self.first.with_counts(shares), self.second.with_counts(rest)


class AtRandom(Struct, frozen=True):
    """A volley whose victims come in a random order."""

    volley: Volley

    def odds(self, of_wounds: bool = False) -> Distribution:
        wounds = list(self.volley.line.wounds_left.values())
        # Models that need the same scores are interchangeable, which leaves few orders to try.
        sorts = [
            (left, [attack.blows[place].ways() for attack in self.volley.attacks]) for place, left in enumerate(wounds)
        ]
        orders = list(islice(_orders(Counter(map(sorts.index, sorts))), MOST_CASES + 1))
        if len(orders) > MOST_CASES:
            raise OutOfReachError
        return Distribution.mixed((1, self._standing_in(order).odds(of_wounds)) for order in orders)

    def land(self, cup: Cup) -> Landed:
        waiting, order = list(range(len(self.volley.line.wounds_left))), list[int]()
        attacks = self.volley.attacks
        most_victims = len(waiting) if any(each.follows for each in attacks) else sum(each.count for each in attacks)
        while len(waiting) > 1 and len(order) < most_victims:
            order.append(waiting.pop(cup.about(f"Victim {len(order) + 1}").roll(len(waiting)) - 1))
        return self.volley.in_order(order + waiting).land(cup)

    @property
    def volleys(self) -> tuple[Volley, ...]:
        return (self.volley,)

    def against(self, left: Wounds) -> "AtRandom":
        return AtRandom(self.volley.against(left))

    def _standing_in(self, order: Sequence[int]) -> Volley:
        """One model may stand for several of its sort."""
        wounds = list(self.volley.line.wounds_left.values())
        line = VictimLine({str(position): wounds[place] for position, place in enumerate(order)})
        return Volley(line, self.volley.in_order(order).attacks)


def _orders(counts: Counter[int]) -> Iterator[list[int]]:
    """Every distinct arrangement, in lexical order."""
    order = sorted(counts.elements())
    while True:
        checkpoint()
        yield order.copy()
        pivot = next((place for place in range(len(order) - 2, -1, -1) if order[place] < order[place + 1]), None)
        if pivot is None:
            return
        swap = next(place for place in range(len(order) - 1, pivot, -1) if order[place] > order[pivot])
        order[pivot], order[swap] = order[swap], order[pivot]
        order[pivot + 1 :] = reversed(order[pivot + 1 :])
