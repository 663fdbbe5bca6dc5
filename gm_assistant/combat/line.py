"""A unit's models in the order that they fall."""

from bisect import bisect_right
from itertools import accumulate
from typing import TypeAlias

Wounds: TypeAlias = dict[str, int]
"""By model."""


class VictimLine:
    """Damage goes to one model until it is down, so the wounds taken so far give the state of the whole line."""

    def __init__(self, wounds_left: Wounds) -> None:
        self.wounds_left = wounds_left
        self.falls_at = list(accumulate(wounds_left.values()))
        self.capacity = self.falls_at[-1] if wounds_left else 0

    def fallen(self, taken: int) -> int:
        return bisect_right(self.falls_at, taken)

    def left_on_next(self, taken: int) -> int:
        return self.falls_at[self.fallen(taken)] - taken

    def spread(self, taken: int) -> Wounds:
        shares = (
            (model, min(left, taken - (falls_at - left)))
            for (model, left), falls_at in zip(self.wounds_left.items(), self.falls_at, strict=True)
        )
        return {model: share for model, share in shares if share > 0}
