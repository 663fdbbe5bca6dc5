"""Decides where pages break: never after a heading, and so that no page is left nearly empty."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from gm_assistant.combat.cancellation import checkpoint

RULER_HEIGHT = 12 * mm
NEARLY_EMPTY = 0.35
EARLIER_BREAKS = [share / 20 for share in range(19, 6, -1)]
"""Shares of a page at which to try breaking it, where the next would be nearly empty."""
PAGES_AHEAD, SLACK = 3, 0.01


class NewPage(Flowable):
    """What follows begins a page."""


class FreshPage(NewPage):
    """What follows begins a page, unless there is too little of it for one."""


class ToScale(Flowable):
    """Something to cut out. Its page has a ruler at the foot, to check the scale by."""


class Block(NamedTuple):
    """A flowable that has been measured."""

    flowable: Flowable
    height: float


class Leaf(NamedTuple):
    """One page's worth."""

    placed: list[tuple[float, Flowable]]
    """Each with the depth of its foot."""

    @property
    def depth(self) -> float:
        return self.placed[-1][0] if self.placed else 0

    @property
    def has_ruler(self) -> bool:
        return any(isinstance(each, ToScale) for _, each in self.placed)


def _is_heading(flowable: Flowable) -> bool:
    return bool(flowable.getKeepWithNext())  # type: ignore[no-untyped-call]


class Pager(NamedTuple):
    """Shares a story out among pages of one size."""

    width: float
    height: float

    def leaves(self, story: Iterable[Flowable]) -> Iterator[Leaf]:
        """It takes the story a little at a time. Holding 500 pages made the garbage collector stall the window."""
        unread, waiting = iter(story), list[Block]()
        while True:
            ahead = sum(each.height for each in waiting)
            for flowable in unread:
                checkpoint()
                waiting.append(self._measured(flowable))
                ahead += waiting[-1].height
                if ahead > PAGES_AHEAD * self.height and not _is_heading(flowable):
                    break
            if not waiting:
                return
            leaf, waiting = self._best_break(waiting)
            if leaf.placed:
                yield leaf

    def _measured(self, flowable: Flowable) -> Block:
        return Block(flowable, flowable.wrap(self.width, self.height)[1])

    def _best_break(self, blocks: Sequence[Block]) -> tuple[Leaf, list[Block]]:
        leaf, rest = self._filled(blocks, self.height)
        if not rest or type(rest[0].flowable) is NewPage:
            return leaf, rest
        following, beyond = self._filled(rest, self.height)
        if isinstance(rest[0].flowable, FreshPage):
            if self._is_thin(leaf) or self._is_thin(following):
                return self._best_break([each for each in blocks if each is not rest[0]])
        elif self._is_thin(following):
            # The next page may be filled by what would have had a fresh one.
            if (
                beyond
                and isinstance(beyond[0].flowable, FreshPage)
                and self._is_thin(self._filled(beyond, self.height)[0])
            ):
                return self._best_break([each for each in blocks if each is not beyond[0]])
            for share in EARLIER_BREAKS:
                shorter, more = self._filled(blocks, share * self.height)
                fuller, left = self._filled(more, self.height)
                if not (self._is_thin(shorter) or self._is_thin(fuller)) and len(left) <= len(beyond):
                    return shorter, more
        return leaf, rest

    def _is_thin(self, leaf: Leaf) -> bool:
        return leaf.depth < NEARLY_EMPTY * self.height

    def _filled(self, blocks: Sequence[Block], room: float) -> tuple[Leaf, list[Block]]:
        """As much as fits, and the rest."""
        leaf, rest, taken = Leaf([]), list(blocks), list[Block]()
        while rest:
            flowable, height = rest[0]
            if isinstance(flowable, NewPage):
                if taken:
                    return leaf, rest
                rest.pop(0)
                continue
            if isinstance(flowable, ToScale):
                room = min(room, self.height - RULER_HEIGHT)
            top = leaf.depth + max(taken[-1].flowable.getSpaceAfter(), flowable.getSpaceBefore()) if taken else 0
            if top + height > room + SLACK:
                parts = flowable.split(self.width, room - top) if top < room else []
                if parts and top + (first := self._measured(parts[0])).height <= room + SLACK:
                    leaf.placed.append((top + first.height, first.flowable))
                    return leaf, [*map(self._measured, parts[1:]), *rest[1:]]
                if taken:
                    break
                if room < self.height - RULER_HEIGHT:
                    return leaf, rest
            leaf.placed.append((top + height, flowable))
            taken.append(rest.pop(0))
        # Headings go over with what they head, unless they are all that the page has.
        kept = len(taken)
        while rest and kept and _is_heading(taken[kept - 1].flowable):
            kept -= 1
        kept = kept or len(taken)
        return Leaf(leaf.placed[:kept]), [*taken[kept:], *rest]
