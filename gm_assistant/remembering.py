"""Caches for questions about things that never change, but cannot be hashed."""

from collections import deque
from collections.abc import Callable
from functools import wraps
from typing import Generic, TypeVar, TypeVarTuple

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


class Recent(Generic[T]):
    """The last few answers, for when an equal question is asked again."""

    def __init__(self, most: int) -> None:
        self._kept = deque[tuple[object, T]](maxlen=most)

    def recall(self, question: object, work: Callable[[], T]) -> T:
        """`question` is all that the answer depends on."""
        for asked, answer in self._kept:
            if asked == question:
                return answer
        answer = work()
        self._kept.appendleft((question, answer))
        return answer
