"""What the names in an army builder's roster say about its models."""

import re
from functools import lru_cache

from gm_assistant.exchange import limits
from gm_assistant.rules import names

RANKS = (
    "sergeant serjeant sgt corporal lieutenant captain commander officer leader chief champion boss nob prime exarch "
    "superior alpha master princeps justicar aspiring tempestor sybarite hekatrix vre"
)
NO_NAMES = frozenset(("w", "with", "and", "of", "the", "in", "on", "squad", "unit", "mob", "team"))
BODIES = frozenset(("model", "miniature", "figure", "man"))
MEASURE = r"(?!(?:mm|cm|inch|in|pounder|pdr|lb|ton|pts|points?)\b)"
COUNT_FIRST = re.compile(
    rf"(?i)(?:(?:additional|extra|unit size:?|unit of) |\+ ?)?([1-9]\d{{0,2}}) ?[x×]? {MEASURE}([^\W\d].*)"
)
COUNT_LAST = re.compile(r"(?i)(.+) (?:[x×] ?([1-9]\d{0,2})|\(x?([1-9]\d{0,2}) (?:models|men)\))")
ALSO = re.compile(r"(?:,| and| &| \+) (\d{1,2}) ")


@lru_cache(maxsize=4096)
def stems(name: str) -> frozenset[str]:
    """Its telling words, alike in the singular and the plural."""
    return frozenset(_stem(word) for word in names.words(name) if word not in NO_NAMES)


def bare(name: str) -> str:
    """Without the gear that it names, as in "Boy w/ slugga"."""
    return re.split(r"(?i) (?:w/|with |\()", name, maxsplit=1)[0]


def is_one_of(name: str, unit: str) -> bool:
    """A "Kroot Carnivore" is one of the "Kroot Carnivores", but a "Kroot rifle" is not."""
    words = names.words(re.split(" of | on | in ", bare(name), maxsplit=1)[0])
    return bool(words) and _stem(words[-1]) in stems(bare(unit)) | BODIES


def ranks_in(name: str) -> frozenset[str]:
    return stems(bare(name)) & stems(RANKS)


def block_in(name: str) -> tuple[int, str]:
    """How many a name such as "10 Daemonettes" or "1 Sergeant and 9 Troopers" stands for, and of what."""
    if found := COUNT_FIRST.fullmatch(name):
        others = sum(map(int, ALSO.findall(bare(name))))
        return int(found[1]) + others, name if others else found[2]
    if found := COUNT_LAST.fullmatch(name):
        return int(found[2] or found[3]), found[1]
    return 1, name


def usable(name: str) -> str:
    """As the name of an entry."""
    return name[: limits.NAME.most] if names.key(name) else f"Unnamed {name}"


def _stem(word: str) -> str:
    return re.sub("(?<=...)(?:ies|es|[szey])$", "", re.sub("(?<=y)[sz]$", "", re.sub("men$", "man", word)))
