"""Two names are the same if they differ only in case and spacing. Searches forgive accents, hyphens and plurals too."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import chain, count, islice
from typing import TypeVar

from gm_assistant.errors import UserError
from gm_assistant.wording import listed

PLURAL_ENDINGS = {"s": "", "es": "", "ves": "fe", "ies": "y", "men": "man"}

T = TypeVar("T")


@lru_cache(maxsize=4096)
def identity(name: str) -> str:
    """Equal for names that are the same, and for no others."""
    return " ".join(unicodedata.normalize("NFD", name).casefold().split())


def same(name: str, other: str) -> bool:
    return identity(name) == identity(other)


def words(text: str) -> list[str]:
    decomposed = unicodedata.normalize("NFKD", text.casefold())
    accents = {ord(char): None for char in set(decomposed) if unicodedata.combining(char)}
    return re.findall(r"[^\W_]+", decomposed.translate(accents) if accents else decomposed)


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    """For searching only: different names can have one key."""
    return "".join(words(name))


def slug(name: str) -> str:
    """The id that goes with a label: "off-table" for "Off table"."""
    return "-".join(words(name))


def spellings(name: str) -> list[str]:
    """The keys that a typed name may stand for, the likeliest first."""
    exact = key(name)
    singulars = (exact[: -len(end)] + stem for end, stem in PLURAL_ENDINGS.items() if exact[2:].endswith(end))
    return list(dict.fromkeys([exact, *singulars, exact + "s"]))


def search_words(*names: str) -> list[str]:
    """Each name both in words and run together, so that "lascannon" finds "Las-cannon"."""
    return [word for name in names for word in dict.fromkeys([*words(name), key(name)])]


def search_terms(text: str) -> list[list[str]]:
    """Ways to read a search. An entry matches when every term of one of them begins one of its words."""
    return [words(text), *([spelling] for spelling in spellings(text)[:2])] if key(text) else []


def matches(text: str, index: list[str]) -> bool:
    return any(all(any(word.startswith(term) for word in index) for term in terms) for terms in search_terms(text))


def unused(name: str, taken: Iterable[str]) -> str:
    """The name itself if it is free, and otherwise the whole of it with the first free number."""
    return _first_free(numbered(name), taken)


def numbered(name: str) -> Iterator[str]:
    """The name, and then those that its copies may have: "Orks 2", or "Orks 1500 (2)"."""
    stem = re.sub(r"(?<=[0-9]) \([0-9]{1,2}\)$", "", name)
    yield name
    for number in count(2):
        yield f"{stem} ({number})" if stem[-1:].isdigit() else f"{stem} {number}"


def next_in_series(name: str, taken: Iterable[str]) -> str:
    """For units and sides, where a second "Squad 2" is "Squad 3"."""
    stem = re.sub(r" [0-9]{1,2}$", "", name)
    return _first_free(chain([name], islice(numbered(stem), 1, None)), taken)


def _first_free(candidates: Iterable[str], taken: Iterable[str]) -> str:
    used = set(map(identity, taken))
    return next(each for each in candidates if identity(each) not in used)


def best_matches(typed: str, things: Mapping[T, str]) -> list[T]:
    """Those that have just this name, or else the same name, or else one that it may be a loose spelling of."""
    tiers = chain(
        [[thing for thing, name in things.items() if name.strip() == typed.strip()]],
        [[thing for thing, name in things.items() if same(name, typed)]],
        (
            [thing for thing, name in things.items() if key(name) == spelling and _may_mean(typed, name)]
            for spelling in spellings(typed)
        ),
    )
    return next(filter(None, tiers), [])


def _may_mean(typed: str, name: str) -> bool:
    """Symbols may be left out, but neither they nor numbers may differ."""
    symbols = {char for char in typed if unicodedata.category(char).startswith("S")}
    return bool(key(typed)) and symbols <= set(name) and re.findall("[0-9]+", typed) == re.findall("[0-9]+", name)


def one_called(what: str, typed: str, things: Mapping[T, str]) -> T:
    """`things` gives the name of each. It never chooses between two."""
    found = best_matches(typed, things)
    if not found:
        raise unknown(what, typed, things.values())
    if len(found) == 1:
        return found[0]
    called = dict.fromkeys(f"“{things[each]}”" for each in found)
    if len(called) == 1:
        raise UserError(f"More than one {what} is called {listed(called)}. Rename one of them.")
    raise UserError(f"“{typed}” could be {listed(called, 'or')}. Give the name exactly.")


def nearest(name: str, known: Iterable[str]) -> list[str]:
    import difflib  # Only a misspelling needs it.

    keys = {candidate: key(candidate) for candidate in known}
    closest = difflib.get_close_matches(key(name), set(keys.values()), n=3)
    return [candidate for near in closest for candidate in keys if keys[candidate] == near][:3]


def unknown(what: str, name: str, known: Iterable[str]) -> UserError:
    known = list({identity(candidate): candidate for candidate in known}.values())
    if near := nearest(name, known):
        hint = f" Did you mean {listed((f'“{each}”' for each in near), 'or')}?"
    elif 0 < len(known) <= 12:
        hint = f" Choose from {listed((f'“{each}”' for each in known), 'or')}."
    else:
        hint = ""
    return UserError(f"There is no {what} called “{name}”.{hint}")
