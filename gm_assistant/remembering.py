"""A cache for questions about things that never change, but cannot be hashed."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar, TypeVarTuple

Subjects = TypeVarTuple("Subjects")
T = TypeVar("T")


def by_identity(most: int) -> Callable[[Callable[[*Subjects], T]], Callable[[*Subjects], T]]:
    """Keeps the latest answers, for when the very same objects are asked about again."""

    def decorate(work: Callable[[*Subjects], T]) -> Callable[[*Subjects], T]:
        # The subjects are kept too, so that nothing else can take their ids.
        known: dict[tuple[int, ...], tuple[T, tuple[*Subjects]]] = {}

        @wraps(work)
        def remembered(*subjects: *Subjects) -> T:
            key = tuple(map(id, subjects))
            if (found := known.get(key)) is None:
                if len(known) >= most:
                    known.clear()
                found = known[key] = work(*subjects), subjects
            return found[0]

        return remembered

    return decorate
