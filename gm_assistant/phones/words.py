"""Prose, dice and ids in the form that a phone is sent them."""

import hashlib
from collections.abc import Iterable
from functools import lru_cache

from gm_assistant import markup
from gm_assistant.dice.steps import Step, successes_in_words
from gm_assistant.phones.views import Block, Dice, Run, Toss


@lru_cache(maxsize=512)
def id_of(*texts: str) -> str:
    """Short, and the same after a restart. The key of a reminder, say, would tell a player too much."""
    return hashlib.blake2s("\0".join(texts).encode(), digest_size=8).hexdigest()


@lru_cache(maxsize=256)
def prose(text: str) -> tuple[Block, ...]:
    return tuple(
        Block("table", rows=tuple(tuple(map(_runs, row)) for row in each.rows))
        if isinstance(each, markup.TextTable)
        else Block(each.sort.name.lower(), _runs(each.spans), each.marker, each.depth)
        for each in markup.blocks(text)
    )


def dice_of(steps: Iterable[Step]) -> tuple[Dice, ...]:
    return tuple(
        Dice(
            ", ".join(filter(None, [step.subject, step.name])),
            step.needs,
            "".join(successes_in_words([step])),
            tuple(Toss(each.sides, each.faces, each.total, each.success) for each in step.tosses),
            step.opposing,
        )
        for step in steps
    )


def _runs(spans: Iterable[markup.TextRun]) -> tuple[Run, ...]:
    return tuple(Run(each.text, each.tags) for each in spans)
