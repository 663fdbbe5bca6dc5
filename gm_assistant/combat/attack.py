"""A number of like attacks on a line. `odds_after` and `land` work apart, from the same blows."""

from math import comb, gcd, lcm

from msgspec import Struct

from gm_assistant.combat.blow import Blow, Ways
from gm_assistant.combat.cancellation import checkpoint
from gm_assistant.combat.line import VictimLine
from gm_assistant.dice.cup import Cup

Weights = dict[int, int]
"""Integer weights, by the wounds that a line has taken."""

Struck = set[tuple[int, str]]
"""The place in its line of each model that was hit, with each mark that this left."""

Step = tuple[int, list[tuple[int, int]]]
"""From one state: the weight of staying, and that of each state further on."""


class Attack(Struct, frozen=True):
    """A number of like shots or blows against a line of models."""

    name: str
    count: int
    blows: tuple[Blow, ...]
    """What is needed against each model of the line."""
    follows: bool = False
    """Whether each attack repeats for as long as it wounds."""

    def land(self, line: VictimLine, taken: int, cup: Cup, struck: Struck, hits: "list[Attack] | None" = None) -> int:
        """Gives the wounds taken afterwards. A hit adds its marks to `struck`, and the attack to `hits`."""
        cup, to_make = cup.about(self.name), self.count
        while to_make and taken < line.capacity:
            place = line.fallen(taken)
            landing = self.blows[place].land(cup)
            if landing.hit:
                struck.update((place, mark) for mark in self.blows[place].marks)
            if landing.hit and hits is not None:
                hits.append(self)
            taken += min(landing.damage, line.left_on_next(taken))
            if not (self.follows and landing.wounded and _can_end(self.blows[place].ways())):
                to_make -= 1
        return taken

    def odds_after(self, line: VictimLine, before: Weights) -> Weights:
        if not (self.count and line.capacity):
            return before
        first = self.blows[0]
        if before.keys() == {0} and line.capacity == len(self.blows) == self.blows.count(first):
            return _on_like_single_wounds(self, first.ways(), line.capacity)
        steps, total = self._steps(line)
        weights = [before.get(taken, 0) for taken in range(line.capacity + 1)]
        weights = (_following if self.follows else _one_each)(weights, steps, total, self.count)
        return {taken: weight for taken, weight in enumerate(weights) if weight}

    def _steps(self, line: VictimLine) -> tuple[list[Step], int]:
        """A step from each state but the last, all over one total weight."""
        known = {id(blow): blow for blow in self.blows}
        endings = {key: _endings(blow.ways(), self.follows) for key, blow in known.items()}
        total = lcm(*(staying + sum(harming.values()) for staying, harming in endings.values()))
        shapes: dict[tuple[int, int], Step] = {}
        steps = []
        for blow, wounds in zip(self.blows, line.wounds_left.values(), strict=True):
            for left in range(wounds, 0, -1):
                if (id(blow), left) not in shapes:
                    shapes[id(blow), left] = _step(*endings[id(blow)], left, total)
                steps.append(shapes[id(blow), left])
        return steps, total


def _can_end(ways: Ways) -> bool:
    return ways.harmless < ways.total


def _endings(ways: Ways, follows: bool) -> tuple[int, dict[int, int]]:
    """A harmless wound only earns following fire the same shot again, so that series sums to leaving it out."""
    staying = ways.failing if follows and _can_end(ways) else ways.failing + ways.harmless
    common = gcd(staying, *ways.harming.values())
    return staying // common, {damage: weight // common for damage, weight in ways.harming.items()}


def _step(staying: int, harming: dict[int, int], left: int, total: int) -> Step:
    scale = total // (staying + sum(harming.values()))
    falling = sum(weight for damage, weight in harming.items() if damage >= left)
    onward = [(damage, weight * scale) for damage, weight in harming.items() if damage < left]
    return staying * scale, [*onward, (left, falling * scale)] if falling else onward


def _one_each(weights: list[int], steps: list[Step], total: int, count: int) -> list[int]:
    """In place from the far end, since a state only ever feeds later ones."""
    last = len(steps)
    stride = max((onward[-1][0] for _, onward in steps if onward), default=0)
    furthest = max(taken for taken, weight in enumerate(weights) if weight)
    for _ in range(count):
        checkpoint()
        weights[last] *= total
        for taken in range(min(furthest, last - 1), -1, -1):
            if weight := weights[taken]:
                staying, onward = steps[taken]
                weights[taken] = weight * staying
                for wounds, share in onward:
                    weights[taken + wounds] += weight * share
        furthest += stride
    return weights


def _following(weights: list[int], steps: list[Step], total: int, count: int) -> list[int]:
    """A burst has no fixed number of shots. So weights are held over one more `total` for each wound taken."""
    last = len(steps)
    powers = [total**taken for taken in range(last + 1)]
    weights = [weight * power for weight, power in zip(weights, powers, strict=True)]
    scaled = [
        (staying, [(wounds, share * powers[wounds - 1]) for wounds, share in onward]) for staying, onward in steps
    ]
    for _ in range(count):
        checkpoint()
        for taken, (staying, onward) in enumerate(scaled):
            if weight := weights[taken]:
                weights[taken] = weight * staying
                for wounds, share in onward:
                    weights[taken + wounds] += weight * share
        weights[last] *= total
    return [weight * power for weight, power in zip(weights, reversed(powers), strict=True)]


def _on_like_single_wounds(attack: Attack, ways: Ways, models: int) -> Weights:
    """The usual case has a closed form: binomial, or for following fire negative binomial."""
    staying, harming = _endings(ways, attack.follows)
    count, killing = attack.count, sum(harming.values())
    total = staying + killing
    if attack.follows:
        stopped = staying**count
        short = [comb(count + k - 1, k) * killing**k * total ** (models - k) * stopped for k in range(models)]
        everything = total ** (count + models)
    else:
        short = [comb(count, k) * killing**k * staying ** (count - k) for k in range(min(models, count + 1))]
        everything = total**count
    return {killed: weight for killed, weight in (*enumerate(short), (models, everything - sum(short))) if weight}
